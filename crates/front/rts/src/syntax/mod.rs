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

use trigc_diagnostics::{FileId, Findings, Sources, Span, suggest};

use crate::analysis::ddf::Definitions;
use crate::target::Target;
use crate::vocabulary::Vocabulary;
pub(crate) use benefits::{Benefit, Condition, Test};
pub(crate) use net_mode::{NetMode, Quorum};
use reader::Reader;
pub(crate) use script::is_by_tag;
pub(crate) use tree::*;
pub(crate) use value::SURFACES;
pub(crate) use when::When;

/// What is known before any script is read.
pub(crate) struct Known<'a, 'd> {
    pub sources: &'a Sources,
    pub vocabulary: &'a Vocabulary,
    pub ddf: &'d Definitions,
    pub target: Target,
    /// Apart, so that a mod with many weapons of its own does not use up the hints for commands.
    pub command_budget: suggest::Budget,
    pub item_budget: suggest::Budget,
}

pub(crate) fn parse<'a>(
    files: impl Iterator<Item = FileId>,
    known: &Known<'a, '_>,
    findings: &mut Findings,
    comments: &mut Vec<Span>,
) -> Mod<'a> {
    let mut reader = Reader::new(known, findings);
    for file in files {
        let Reader { findings, tree, .. } = &mut reader;
        let bytes = encoding::readable(file, &known.sources[file], findings);
        let lines = lexer::read(file, bytes, &mut lexer::Output { findings, comments });
        let entries = command_lines::classify(lines, known, tree, findings);
        reader.add_file(entries);
    }
    reader.tree
}
