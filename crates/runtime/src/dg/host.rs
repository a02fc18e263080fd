//! What an interpreter needs of its game.

use super::{Place, Session};
use crate::Text;

/// A reference that only the game can answer: `%name.field(argument)%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field<'a> {
    /// In lower case: a built-in variable such as `self`, `random` or `echo`, or any other variable.
    pub name: &'a [u8],
    /// If there is one, the game should answer as if a local with that name held it.
    pub value: Option<&'a [u8]>,
    /// In lower case; empty for `%name%`.
    pub field: &'a [u8],
    /// What is between the parentheses, substituted.
    pub argument: &'a [u8],
}

/// A game that keeps its own variables and commands.
///
/// An entity's text is `}` and then its id. No function is called for a run that has been cancelled.
pub trait Host: Sized + 'static {
    /// What the game gave to [`Session::begin`], such as its own record of the attached trigger.
    type Context: Copy;

    /// Carries out a whole substituted line. It may be any command, a fork's own included, or any
    /// statement but `set`, `eval`, `nop`, `return`, `wait` and `halt`.
    fn command(session: &mut Session<'_, Self>, context: Self::Context, line: &[u8]);

    /// The value of a reference; unset or empty if there is none.
    fn field(session: &mut Session<'_, Self>, context: Self::Context, field: Field<'_>) -> Text;

    /// A local of the run, such as one that its event made.
    fn local(&mut self, context: Self::Context, name: &Text) -> Option<&[u8]>;

    /// A global of the run's owner that its context can see.
    fn global(&mut self, context: Self::Context, name: &Text) -> Option<&[u8]>;

    /// Sets a local. A run keeps most of its own, and hands them over when the game could look.
    fn set_local(&mut self, context: Self::Context, name: &Text, value: &Text);

    /// Makes a global of the run's owner, in its script's context, and drops any local of that name.
    /// A game that does this itself is spared reading the line `global name`.
    fn set_global(
        session: &mut Session<'_, Self>,
        context: Self::Context,
        name: &Text,
        value: &Text,
    ) {
        session.set_local_and_make_global(context, name, value);
    }

    /// How many pulses old the game's day is, for `wait until`.
    fn pulse_of_day(&mut self) -> i64;

    /// How long the game's hour is, for `wait 2 t` and `wait until`.
    fn pulses_per_hour(&self) -> i64 {
        crate::hosts::dg::PULSES_PER_HOUR
    }

    /// Logs what the engine's own interpreter would, and any fault that stops a run.
    fn script_error(&mut self, place: Place, message: &[u8]);
}
