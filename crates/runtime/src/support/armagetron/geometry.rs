//! Points, circles and polygons. The y axis points up.

pub(super) type Point = [f32; 2];

/// A place and a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pose {
    pub position: Point,
    pub direction: Point,
}

/// A polygon's corner, counted from its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub start: Point,
    pub velocity: Point,
}

/// Where a polygon stands at one moment.
pub(super) struct Placement {
    pub time: f32,
    pub centre: Point,
    pub scale: f32,
    pub angle: f32,
}

/// How far each rank of wingmen is behind the last, and to its side, at the usual speed.
const WINGMAN_BACK: f32 = 2.202_896;
const WINGMAN_SIDE: f32 = 2.753_62;

pub(super) fn distance_squared(from: Point, to: Point) -> f32 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    dx * dx + dy * dy
}

pub(super) fn circle_holds(centre: Point, radius: f32, point: Point) -> bool {
    radius > 0.0 && distance_squared(centre, point) < radius * radius
}

/// A test for the polygon, by the even-odd rule.
pub(super) fn polygon(vertices: &[Vertex], at: Placement) -> impl Fn(Point) -> bool {
    let (sin, cos) = libm::sincosf(at.angle);
    move |point| {
        // Moving one point into the polygon's frame is cheaper than moving every corner out of it.
        let [dx, dy] = [0, 1].map(|axis| (point[axis] - at.centre[axis]) / at.scale);
        let [x, y] = [dx * cos + dy * sin, dy * cos - dx * sin];
        let corner = |it: &Vertex| [0, 1].map(|axis| it.start[axis] + it.velocity[axis] * at.time);
        let mut previous = vertices.last().map(corner).unwrap_or_default();
        let mut is_inside = false;
        for [x2, y2] in vertices.iter().map(corner) {
            let [x1, y1] = core::mem::replace(&mut previous, [x2, y2]);
            is_inside ^= (y1 > y) != (y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1);
        }
        is_inside && at.scale > 0.0
    }
}

impl Pose {
    pub(super) fn scaled(self, size: f32) -> Self {
        Self { position: self.position.map(|part| part * size), ..self }
    }

    /// The place of the user who comes after `earlier` others: left and right by turns, ever further back.
    pub(super) fn wingman(self, earlier: usize, speed: f32) -> Self {
        let [dx, dy] = self.direction;
        let side = if earlier % 2 == 1 { WINGMAN_SIDE } else { -WINGMAN_SIDE };
        let rank = earlier.div_ceil(2) as f32 * speed;
        let back = [WINGMAN_BACK * dx + side * dy, WINGMAN_BACK * dy - side * dx];
        Self { position: [0, 1].map(|axis| self.position[axis] - rank * back[axis]), ..self }
    }
}
