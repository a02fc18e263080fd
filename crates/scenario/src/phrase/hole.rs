//! The typed holes in a phrase, filled from a function's parameter types.

use std::fmt;

use crate::{Clock, Ticks, Word};

/// A value that is written as one word. A world may add its own.
pub trait Hole: Sized {
    /// What the author should type, as in "`x` is not {WANTS}".
    const WANTS: &'static str;

    fn read(word: &Word, clock: Clock) -> Option<Self>;
}

macro_rules! integer_holes {
    ($wants:literal: $($integer:ty)*) => {$(
        impl Hole for $integer {
            const WANTS: &'static str = $wants;

            fn read(word: &Word, _: Clock) -> Option<Self> {
                word.text().parse().ok()
            }
        }
    )*};
}
integer_holes!("a whole number": i32 i64);
integer_holes!("a whole number from 0 up": u32 u64 usize);

impl Hole for f64 {
    const WANTS: &'static str = "a number";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        number(&word.text())
    }
}

impl Hole for f32 {
    const WANTS: &'static str = f64::WANTS;

    fn read(word: &Word, _: Clock) -> Option<Self> {
        word.text().parse().ok().filter(|number: &f32| number.is_finite())
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Hole for String {
    const WANTS: &'static str = "a word or quoted text";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        Some(word.text().into_owned())
    }
}

/// The word itself, for text whose bytes must reach a script as written.
impl Hole for Word {
    const WANTS: &'static str = String::WANTS;

    fn read(word: &Word, _: Clock) -> Option<Self> {
        Some(word.clone())
    }
}

impl Hole for Ticks {
    const WANTS: &'static str = "a time such as `35`, `2s` or `500ms`";

    fn read(word: &Word, clock: Clock) -> Option<Self> {
        clock.read(&word.text())
    }
}

/// The numbers that an expectation accepts: `5`, `200..600`, `5..` or `..5`, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub least: f64,
    pub most: f64,
}

impl Amount {
    pub(crate) const NONE: Self = Self { least: 0.0, most: 0.0 };
    pub(crate) const SOME: Self = Self { least: 1.0, most: f64::INFINITY };

    pub(crate) fn exactly(number: f64) -> Self {
        Self { least: number, most: number }
    }

    /// Games compute in 32-bit floats, so a fraction need only agree to about their precision.
    pub fn accepts(self, number: impl Into<f64>) -> bool {
        let number = number.into();
        let slack = if number.fract() == 0.0 { 0.0 } else { 1e-6 * number.abs().max(1.0) };
        self.least - slack <= number && number <= self.most + slack
    }
}

impl Hole for Amount {
    const WANTS: &'static str = "a number or a rising range such as `2..5`";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        let text = word.text();
        let (least, most) = match text.split_once("..").unwrap_or((&text, &text)) {
            ("", most) => (f64::NEG_INFINITY, number(most)?),
            (least, "") => (number(least)?, f64::INFINITY),
            (least, most) => (number(least)?, number(most)?),
        };
        (least <= most).then_some(Self { least, most })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, most) if least == most => write!(f, "{least}"),
            (least, f64::INFINITY) => write!(f, "at least {least}"),
            (f64::NEG_INFINITY, most) => write!(f, "at most {most}"),
            (least, most) => write!(f, "{least} to {most}"),
        }
    }
}

/// What the matcher has to know of a parameter's type.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) wants: &'static str,
    pub(super) accepts: fn(&Word, Clock) -> bool,
    pub(super) may_be_absent: bool,
    pub(super) may_repeat: bool,
}

impl Shape {
    const fn of<T: Hole>() -> Self {
        Self {
            wants: T::WANTS,
            accepts: |word, clock| T::read(word, clock).is_some(),
            may_be_absent: false,
            may_repeat: false,
        }
    }
}

/// One parameter: a [`Hole`], an `Option` or `Vec` of one, or a `bool`.
pub trait Parameter: Sized {
    const SHAPE: Shape;

    fn fill(words: &[Word], clock: Clock) -> Option<Self>;
}

impl<T: Hole> Parameter for T {
    const SHAPE: Shape = Shape::of::<T>();

    fn fill(words: &[Word], clock: Clock) -> Option<Self> {
        T::read(words.first()?, clock)
    }
}

impl<T: Hole> Parameter for Option<T> {
    const SHAPE: Shape = Shape { may_be_absent: true, ..Shape::of::<T>() };

    fn fill(words: &[Word], clock: Clock) -> Option<Self> {
        Some(T::fill(words, clock))
    }
}

impl<T: Hole> Parameter for Vec<T> {
    const SHAPE: Shape = Shape { may_be_absent: true, may_repeat: true, ..Shape::of::<T>() };

    fn fill(words: &[Word], clock: Clock) -> Option<Self> {
        words.iter().map(|word| T::read(word, clock)).collect()
    }
}

const YES: [&str; 3] = ["on", "yes", "true"];
const NO: [&str; 3] = ["off", "no", "false"];

/// In a hole, `on` or `off`; for optional words, whether they are there.
impl Parameter for bool {
    const SHAPE: Shape = Shape {
        wants: "`on` or `off`",
        accepts: |word, _| YES.iter().chain(&NO).any(|answer| word.is(answer)),
        may_be_absent: true,
        may_repeat: false,
    };

    fn fill(words: &[Word], _: Clock) -> Option<Self> {
        Some(matches!(words, [word] if !NO.iter().any(|no| word.is(no))))
    }
}

/// All parameters of a phrase: `()`, one [`Parameter`], or a tuple of them.
pub trait Parameters: Sized {
    const SHAPES: &'static [Shape];

    fn fill_all(holes: &[Vec<Word>], clock: Clock) -> Option<Self>;
}

impl Parameters for () {
    const SHAPES: &'static [Shape] = &[];

    fn fill_all(_: &[Vec<Word>], _: Clock) -> Option<Self> {
        Some(())
    }
}

impl<T: Parameter> Parameters for T {
    const SHAPES: &'static [Shape] = &[T::SHAPE];

    fn fill_all(holes: &[Vec<Word>], clock: Clock) -> Option<Self> {
        T::fill(holes.first()?, clock)
    }
}

macro_rules! tuples {
    ($(($($name:ident)*))*) => {$(
        impl<$($name: Parameter),*> Parameters for ($($name,)*) {
            const SHAPES: &'static [Shape] = &[$($name::SHAPE),*];

            fn fill_all(holes: &[Vec<Word>], clock: Clock) -> Option<Self> {
                let mut holes = holes.iter();
                Some(($($name::fill(holes.next()?, clock)?,)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
