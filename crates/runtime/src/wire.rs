//! How typed values and the ports of [`hosts`](crate::hosts) cross into and out of registers.
//!
//! The traits here are sealed: their working parts are public only inside this private module.

use trigc_bytecode::{self as stored, Module, arithmetic};
use trigc_vm::{Arguments, Handle, Registers, Site};

use crate::{Entity, Players, Symbol, Text, Ticks, TriggerId};

/// The arguments of a function that a game provides. [`Linker::define`](crate::Linker::define)
/// takes one.
pub trait Import: Fields {}

/// The arguments of a function that a program provides. [`Game::call`](crate::Game::call) takes one.
pub trait Export: Fields {
    #[doc(hidden)]
    const DIALECT: &'static str;
    #[doc(hidden)]
    const INDEX: usize;
}

/// One row of a unit's data. [`Unit::rows`](crate::Unit::rows) gives them.
pub trait Row: Fields {}

/// What a dialect's programs may export and hold. Each module of [`hosts`](crate::hosts) has one.
#[derive(Clone, Copy, Debug)]
pub struct Interface {
    pub(crate) dialect: &'static str,
    pub(crate) exports: &'static [Spec],
    pub(crate) tables: &'static [Spec],
}

pub trait Fields: Sized {
    /// The result.
    type Output: Wire;
    #[doc(hidden)]
    const SPEC: Spec;
    #[doc(hidden)]
    fn take(source: &mut impl Source) -> Self;
    #[doc(hidden)]
    fn put(self, sink: &mut impl Sink);
}

/// A port's name and types, as this runtime knows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    pub(crate) name: &'static str,
    pub(crate) params: &'static [Option<stored::Type>],
    pub(crate) result: Option<stored::Type>,
}

impl Spec {
    pub(crate) fn names(&self, module: &Module, port: &stored::Port) -> bool {
        module.text(port.name) == self.name.as_bytes()
    }

    pub(crate) fn fits(&self, port: &stored::Port) -> bool {
        let params = port.params.iter().map(|param| Some(param.ty));
        params.eq(self.params.iter().copied()) && port.result == self.result
    }
}

/// Gives the next value of each bank.
pub trait Source {
    fn word(&mut self) -> i64;
    fn text(&mut self) -> Text;
}

/// Takes the next value of each bank.
pub trait Sink {
    fn put_word(&mut self, word: i64);
    fn put_text(&mut self, text: Text);
}

impl Source for Arguments<'_> {
    #[inline(always)]
    fn word(&mut self) -> i64 {
        Arguments::word(self)
    }

    #[inline(always)]
    fn text(&mut self) -> Text {
        Arguments::text(self).clone()
    }
}

impl Sink for Site<'_> {
    #[inline(always)]
    fn put_word(&mut self, word: i64) {
        self.give_word(word);
    }

    #[inline(always)]
    fn put_text(&mut self, text: Text) {
        self.give_text(text);
    }
}

/// An export's result.
impl Source for Registers {
    #[inline]
    fn word(&mut self) -> i64 {
        self.words[0]
    }

    #[inline]
    fn text(&mut self) -> Text {
        core::mem::take(&mut self.texts[0])
    }
}

/// An export's parameters, with the next of each bank.
pub(crate) struct Parameters<'a> {
    registers: &'a mut Registers,
    word: u8,
    text: u8,
}

impl<'a> Parameters<'a> {
    #[inline]
    pub(crate) fn new(registers: &'a mut Registers) -> Self {
        Self { registers, word: 0, text: 0 }
    }
}

impl Sink for Parameters<'_> {
    #[inline]
    fn put_word(&mut self, word: i64) {
        self.registers.words[usize::from(self.word)] = word;
        self.word = self.word.wrapping_add(1);
    }

    #[inline]
    fn put_text(&mut self, text: Text) {
        self.registers.texts[usize::from(self.text)] = text;
        self.text = self.text.wrapping_add(1);
    }
}

/// A type that one register holds, or `()`.
pub trait Wire: Default {
    const TYPE: Option<stored::Type>;
    fn take(source: &mut impl Source) -> Self;
    fn put(self, sink: &mut impl Sink);
}

impl Wire for () {
    const TYPE: Option<stored::Type> = None;
    fn take(_: &mut impl Source) {}
    fn put(self, _: &mut impl Sink) {}
}

impl Wire for Text {
    const TYPE: Option<stored::Type> = Some(stored::Type::Text);

    #[inline(always)]
    fn take(source: &mut impl Source) -> Self {
        source.text()
    }

    #[inline]
    fn put(self, sink: &mut impl Sink) {
        sink.put_text(self);
    }
}

macro_rules! words {
    ($($rust:ty = $stored:expr, |$word:ident| $take:expr, |$value:ident| $put:expr;)*) => {$(
        impl Wire for $rust {
            const TYPE: Option<stored::Type> = Some($stored);

            #[inline]
            fn take(source: &mut impl Source) -> Self {
                let $word = source.word();
                $take
            }

            #[inline]
            fn put(self, sink: &mut impl Sink) {
                let $value = self;
                sink.put_word($put);
            }
        }
    )*};
}

words! {
    bool = stored::Type::Bool, |word| word != 0, |value| value.into();
    i64 = stored::Type::Int, |word| word, |value| value;
    f32 = stored::Type::Float, |word| arithmetic::to_float(word), |it| arithmetic::from_float(it);
    Ticks = stored::Type::Ticks, |word| Ticks(word), |value| value.0;
    Entity = stored::Type::Entity, |word| Entity(word), |value| value.0;
    Players = stored::Type::Players, |word| Players(word as u64), |value| value.0 as i64;
    Symbol = stored::Type::Symbol, |word| Symbol(word as u32), |value| value.0.into();
    TriggerId = stored::Type::Trigger, |word| TriggerId(word as u32), |value| value.0.into();
    Handle = stored::Type::List(0), |word| Handle(word), |value| value.0;
}
