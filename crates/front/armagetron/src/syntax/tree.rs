//! A map as elements of known kinds, whose attributes hold typed values.

use trigc_diagnostics::{Span, Spanned};

use crate::vocabulary::{Absent, Kind};

#[derive(Debug)]
pub(crate) struct Map {
    pub root: Element,
    /// The file holds only the children of a `Field`, as the wiki's examples do.
    pub is_fragment: bool,
    pub skipped: Skipped,
    pub comments: Vec<Span>,
}

/// What was in the markup that had to be left out. Checks keep quiet about its absence.
#[derive(Debug, Default)]
pub(crate) struct Skipped {
    pub elements: bool,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Element {
    pub kind: Kind,
    /// The name in its opening tag.
    pub span: Span,
    pub whole: Span,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// Whether anything at all, even white space, stands between its tags.
    pub has_content: bool,
    /// Whether a mistake in its attributes or children has been reported, so that what it holds
    /// may not be what the author meant.
    pub is_faulty: bool,
}

#[derive(Debug)]
pub(crate) struct Attribute {
    /// The vocabulary's spelling.
    pub name: &'static str,
    /// From the name to the closing quote.
    pub whole: Span,
    pub text: Spanned<String>,
    pub numbers: Driven,
}

/// `P:Q`, two lists of coefficients. A plain number is a `P` of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Driven {
    pub p: Vec<f32>,
    pub q: Vec<f32>,
}

impl Map {
    pub(crate) fn field(&self) -> Option<&Element> {
        self.root.descendants().find(|element| element.kind == Kind::Field)
    }

    /// The children of the field.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Element> + Clone {
        self.field().into_iter().flat_map(|field| &field.children)
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = &Element> + Clone {
        self.items().filter(|item| matches!(item.kind, Kind::Wall | Kind::ObstacleWall))
    }
}

impl Element {
    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = &Element> + Clone {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub(crate) fn child(&self, kind: Kind) -> Option<&Element> {
        self.all(kind).next()
    }

    /// This element and all inside it, in document order.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// The attribute, if the author wrote it.
    pub(crate) fn given(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Where the attribute is written, or else the element's name.
    pub(crate) fn span_of(&self, name: &str) -> Span {
        self.given(name).map_or(self.span, |attribute| attribute.whole)
    }

    /// The attribute's text, or its default.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.given(name).map_or_else(|| self.default(name), |attribute| &attribute.text.value)
    }

    /// The attribute's first number, or its default, or 0.
    pub(crate) fn number(&self, name: &str) -> f32 {
        match self.given(name) {
            Some(attribute) => attribute.numbers.p.first().copied().unwrap_or(0.0),
            None => self.default(name).parse().unwrap_or(0.0),
        }
    }

    pub(crate) fn int(&self, name: &str) -> i32 {
        self.text(name).trim().parse().unwrap_or(self.number(name) as i32)
    }

    /// The attribute's `;` list, or its default.
    pub(crate) fn terms(&self, name: &str) -> Vec<f32> {
        self.given(name).map_or_else(|| vec![self.number(name)], |it| it.numbers.p.clone())
    }

    /// The `name` attribute, unless it is empty.
    pub(crate) fn name(&self) -> Option<Spanned<&str>> {
        let Spanned { value, span } = &self.given("name")?.text;
        (!value.is_empty()).then(|| Spanned::new(value.as_str(), *span))
    }

    pub(crate) fn position(&self) -> [f32; 2] {
        [self.number("x"), self.number("y")]
    }

    /// The direction of a spawn or an axis, if it has one.
    pub(crate) fn direction(&self) -> Option<[f32; 2]> {
        if self.given("angle").is_some() {
            let (sin, cos) = libm::sincos(f64::from(self.number("angle")).to_radians());
            // The cosine of a right angle should be 0, and not what rounding leaves of it.
            let exact = |part: f64| if part.abs() < 1e-12 { 0.0 } else { part as f32 };
            return Some([cos, sin].map(|part| exact(part) * self.number("length")));
        }
        self.given("xdir").or(self.given("ydir"))?;
        Some([self.number("xdir"), self.number("ydir")])
    }

    /// The formula of a `Rotation` or a `MonitorInfluence`, in the newer spelling or the older.
    pub(crate) fn formula(&self) -> Driven {
        let [both, p, q] = match self.kind {
            Kind::Rotation => ["rotation", "rotationAngle", "rotationSpeed"],
            _ => ["influence", "influenceAdd", "influenceSlide"],
        };
        let older = || Driven { p: self.terms(p), q: self.terms(q) };
        self.given(both).map_or_else(older, |attribute| attribute.numbers.clone())
    }

    /// A `Color`'s red, green, blue and alpha, from 0 to 1. The forks count from 0 to 15.
    pub(crate) fn colour(&self) -> [f32; 4] {
        let mut channels = ["red", "green", "blue", "alpha"].map(|name| self.number(name));
        if ["r", "g", "b"].iter().any(|name| self.given(name).is_some()) {
            channels[..3].copy_from_slice(&["r", "g", "b"].map(|name| self.number(name) / 15.0));
        }
        let hex = self.given("hexCode").map_or(&[][..], |hex| &hex.numbers.p);
        channels.iter_mut().zip(hex).for_each(|(channel, value)| *channel = *value);
        channels
    }

    /// Whether the attribute is left out, or written as its default.
    pub(crate) fn has_default(&self, name: &str) -> bool {
        let (text, default) = (self.text(name).trim(), self.default(name));
        text == default || default.parse::<f32>().is_ok_and(|number| text.parse() == Ok(number))
    }

    fn default(&self, name: &str) -> &'static str {
        match self.kind.rules().attributes.iter().find(|it| it.name == name).map(|it| it.absent) {
            Some(Absent::Means(default)) => default,
            _ => "",
        }
    }
}

impl Attribute {
    /// The parts of the text between separators, trimmed, with empty ones included.
    pub(crate) fn split(
        &self,
        is_separator: fn(char) -> bool,
    ) -> impl Iterator<Item = Spanned<&str>> {
        let Spanned { value: text, span } = &self.text;
        // An entity or a legacy encoding makes offsets in the text differ from those in the file.
        let is_verbatim = text.len() == span.range().len();
        let mut start = 0;
        text.split(is_separator).map(move |part| {
            let from = start + part.len() - part.trim_start().len();
            start += part.len() + 1;
            let part = part.trim();
            Spanned::new(
                part,
                if is_verbatim { span.slice(from..from + part.len()) } else { *span },
            )
        })
    }
}
