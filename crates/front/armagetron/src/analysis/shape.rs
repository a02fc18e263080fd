//! A zone's shape, with the notations resolved.

use crate::syntax::Element;
use crate::vocabulary::Kind;

/// The plain coefficients of a polynomial, lowest power first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve(pub Vec<f32>);

/// Each curve is in seconds since the round began.
pub(crate) struct Shape<'a> {
    pub element: &'a Element,
    pub centre: [Curve; 2],
    pub scale: Curve,
    pub rotation: Curve,
    pub outline: Outline,
}

pub(crate) enum Outline {
    Circle { radius: Curve },
    Polygon { vertices: Vec<[Curve; 2]> },
}

impl<'a> Shape<'a> {
    pub(crate) fn of(zone: &'a Element) -> Option<Self> {
        let is_shape =
            |it: &&Element| matches!(it.kind, Kind::PlainCircle | Kind::Circle | Kind::Polygon);
        let element = zone.children.iter().find(is_shape)?;
        let points =
            element.children.iter().filter(|it| matches!(it.kind, Kind::Point | Kind::MovingPoint));
        let mut points = points.map(|point| ["x", "y"].map(|name| Curve(point.terms(name))));
        let centre = points.next()?;
        let outline = match element.kind {
            Kind::Polygon => Outline::Polygon { vertices: points.collect() },
            _ => {
                let is_written = element.given("radius").is_some();
                let radius = if is_written { element.number("radius") } else { 1.0 };
                Outline::Circle { radius: Curve(vec![radius, element.number("growth")]) }
            }
        };
        // `rotation` lists a value and its derivatives.
        let mut factorial = 1.0;
        let rotation =
            element.terms("rotation").into_iter().enumerate().map(|(power, derivative)| {
                factorial *= power.max(1) as f32;
                derivative / factorial
            });
        let rotation = Curve(rotation.collect());
        Some(Self { element, centre, scale: Curve(element.terms("scale")), rotation, outline })
    }

    /// Whether no cycle can ever be inside, whatever influences do to it.
    pub(crate) fn is_always_empty(&self) -> bool {
        match &self.outline {
            Outline::Circle { radius } => radius.term(0) <= 0.0 && radius.term(1) <= 0.0,
            Outline::Polygon { vertices } => vertices.len() < 3,
        }
    }

    /// Whether a point is inside as the round begins.
    pub(crate) fn starts_around(&self, point: [f32; 2]) -> bool {
        let scale = self.scale.term(0);
        let [dx, dy] = [0, 1].map(|axis| (point[axis] - self.centre[axis].term(0)) / scale);
        scale > 0.0
            && match &self.outline {
                Outline::Circle { radius } => libm::hypotf(dx, dy) < radius.term(0),
                Outline::Polygon { vertices } => {
                    let (sin, cos) = libm::sincosf(self.rotation.term(0));
                    let [x, y] = [dx * cos + dy * sin, dy * cos - dx * sin];
                    let corners = vertices.iter().map(|[x, y]| (x.term(0), y.term(0)));
                    let crosses = |&((x1, y1), (x2, y2)): &((f32, f32), (f32, f32))| {
                        (y1 > y) != (y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
                    };
                    corners.clone().zip(corners.cycle().skip(1)).filter(crosses).count() % 2 == 1
                }
            }
    }
}

impl Curve {
    /// `P(t) + Q(t) t`: what a formula means under a zone's event, where time drives it.
    pub(crate) fn driven_by_time(element: &Element) -> Self {
        let formula = element.formula();
        let (p, q) = (Self(formula.p), Self([vec![0.0], formula.q].concat()));
        Self((0..p.0.len().max(q.0.len())).map(|power| p.term(power) + q.term(power)).collect())
    }

    pub(crate) fn term(&self, power: usize) -> f32 {
        self.0.get(power).copied().unwrap_or(0.0)
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.0.iter().skip(1).all(|&term| term == 0.0)
    }

    pub(crate) fn slope(&self) -> Self {
        Self((1..self.0.len()).map(|power| self.0[power] * power as f32).collect())
    }
}
