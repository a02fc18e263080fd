//! One DG trigger, as a game's own editor holds it.

use trigc_ir::Goal;

use crate::{Compiler, Error, Finding};

/// The lines of a record that come before its commands.
const HEADER_LINES: u32 = 4;

/// The fields of a DG trigger. The texts are bytes, as the game holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DgTrigger<'a> {
    /// Its number.
    pub vnum: i32,
    /// Its name.
    pub name: &'a [u8],
    /// What it is written for: 0 for a mob, 1 for an object and 2 for a room.
    pub kind: i32,
    /// Its types as a bit mask, in which bit 0 is the letter `a`.
    pub types: u64,
    /// Its numeric argument.
    pub number: i32,
    /// Its argument list.
    pub arguments: &'a [u8],
    /// Its commands, a line each.
    pub commands: &'a [u8],
}

impl DgTrigger<'_> {
    /// The file that the game would save it in.
    fn file(&self) -> Result<Vec<u8>, Error> {
        let Self { vnum, name, kind, types, number, arguments, commands } = *self;
        let is_line_end = |byte: &u8| b"\r\n".contains(byte);
        let (name, arguments) = (name.trim_ascii_end(), arguments.trim_ascii_end());
        if name.iter().chain(arguments).any(is_line_end) {
            return Err(Error::Unusable(
                "a trigger's name and argument list take one line each".into(),
            ));
        }
        let mut lines = commands.split(is_line_end).chain([name, arguments]);
        if lines.any(|line| line.trim_ascii_end().ends_with(b"~")) {
            return Err(Error::Unusable(
                "a line ends in `~`, which would cut the trigger's file short".into(),
            ));
        }
        let letters = ('a'..='z').chain('A'..='Z').enumerate();
        let letters: String =
            letters.filter(|(bit, _)| types >> bit & 1 == 1).map(|it| it.1).collect();
        let letters = if letters.is_empty() { "0" } else { &letters };
        let (first, header) = (format!("#{vnum}\n"), format!("~\n{kind} {letters} {number}\n"));
        let end: &[u8] =
            if commands.last().is_none_or(is_line_end) { b"~\n$~\n" } else { b"\n~\n$~\n" };
        Ok([first.as_bytes(), name, header.as_bytes(), arguments, b"~\n", commands, end].concat())
    }
}

impl Compiler {
    /// As [`check`](Self::check), for one DG trigger. Of the sources, only vocabularies count.
    pub fn check_dg_trigger(
        &self,
        trigger: &DgTrigger<'_>,
        mut report: impl FnMut(&Finding),
    ) -> Result<(), Error> {
        self.compile_dg_trigger(trigger, Goal::Check, &mut report).map(drop)
    }

    /// As [`check_dg_trigger`](Self::check_dg_trigger), and gives a `.bin` that holds that trigger.
    pub fn build_dg_trigger(
        &self,
        trigger: &DgTrigger<'_>,
        mut report: impl FnMut(&Finding),
    ) -> Result<Vec<u8>, Error> {
        self.compile_dg_trigger(trigger, Goal::Build, &mut report)
    }

    fn compile_dg_trigger(
        &self,
        trigger: &DgTrigger<'_>,
        goal: Goal,
        report: &mut dyn FnMut(&Finding),
    ) -> Result<Vec<u8>, Error> {
        if self.dialect != "dg" {
            return Err(Error::Unusable(format!("this compiler is for {}, not dg", self.dialect)));
        }
        let vocabularies = self.sources.iter().filter(|source| source.name.ends_with("dg.tsv"));
        let mut alone =
            Self { sources: vocabularies.cloned().collect(), is_excerpt: true, ..*self };
        let name = format!("{}.trg", trigger.vnum);
        alone.add(&name, trigger.file()?).compile(goal, &mut |mut finding| {
            if finding.file == name {
                finding.line = finding.line.saturating_sub(HEADER_LINES);
            }
            report(&finding);
        })
    }
}
