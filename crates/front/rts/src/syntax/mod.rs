//! From bytes to a [`Mod`]: lines, then blocks, then typed statements.
//!
//! What stops the engine loading a file is reported here. Any input gives a tree.

mod arguments;
mod benefits;
mod blocks;
mod command_lines;
mod defines;
mod encoding;
mod lexer;
mod net_mode;
mod number;
mod reader;
mod scalar;
mod script;
mod tree;
mod unknown;
mod value;
mod when;

use std::ops::Deref;

use rayon::prelude::*;
use trigc_diagnostics::{FileId, Findings, Sources, Span, suggest};

use crate::analysis::ddf::Definitions;
use crate::target::Target;
use crate::vocabulary::Vocabulary;
pub(crate) use benefits::{Benefit, Condition, Test};
use command_lines::CommandLine;
pub(crate) use net_mode::{NetMode, Quorum};
use reader::Reader;
pub(crate) use script::is_by_tag;
pub(crate) use tree::*;
pub(crate) use value::SURFACES;
pub(crate) use when::When;

/// What is known before any script is read.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a, 'd> {
    pub sources: &'a Sources,
    pub vocabulary: &'a Vocabulary,
    pub ddf: &'d Definitions,
    pub target: Target,
}

/// The same, for reading one file.
struct Known<'a, 'd> {
    given: Given<'a, 'd>,
    /// Apart, so that a mod with many weapons of its own does not use up the hints for commands.
    command_budget: suggest::Budget,
    item_budget: suggest::Budget,
}

impl<'a, 'd> Deref for Known<'a, 'd> {
    type Target = Given<'a, 'd>;

    fn deref(&self) -> &Self::Target {
        &self.given
    }
}

/// What a file gives without the others.
struct Part<'a> {
    lines: Vec<CommandLine<'a>>,
    /// Only its `#DEFINE`s.
    tree: Mod<'a>,
    findings: Findings,
    comments: Vec<Span>,
}

pub(crate) fn parse<'a>(
    files: &[FileId],
    given: Given<'a, '_>,
    findings: &mut Findings,
    comments: &mut Vec<Span>,
) -> Mod<'a> {
    let parts: Vec<_> = files.par_iter().map(|&file| read(file, given)).collect();
    let mut reader = Reader::new(given, findings);
    for mut part in parts {
        comments.append(&mut part.comments);
        reader.findings.extend(part.findings);
        reader.tree.defines.append(&mut part.tree.defines);
        reader.tree.define_uses.append(&mut part.tree.define_uses);
        reader.tree.directives.append(&mut part.tree.directives);
        reader.add_file(part.lines);
    }
    reader.tree
}

fn read<'a>(file: FileId, given: Given<'a, '_>) -> Part<'a> {
    let (mut tree, mut findings, mut comments) = Default::default();
    let bytes = encoding::readable(file, &given.sources[file], &mut findings);
    let [command_budget, item_budget] = [bytes.len(); 2].map(suggest::Budget::for_text);
    let known = Known { given, command_budget, item_budget };
    let out = &mut lexer::Output { findings: &mut findings, comments: &mut comments };
    let lines = lexer::read(file, bytes, out);
    let mut lines = command_lines::classify(lines, &known, &mut tree, &mut findings);
    command_lines::bind(&mut lines, &known, &mut findings);
    Part { lines, tree, findings, comments }
}
