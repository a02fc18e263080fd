//! Scripts and maps that are legal but idle or fragile.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, quote};

use super::Lint;
use crate::rules::{EMPTY_SCRIPT, SECTOR_INDEX, SPLIT_MAP};
use crate::syntax::{Mod, Script};
use crate::vocabulary::Op;

pub(super) fn empty_script(cx: &mut Lint, tree: &Mod) {
    for (index, script) in tree.scripts.iter().enumerate() {
        if script.steps.is_empty()
            && !script.is_damaged
            && !cx.setting.paths.may_be_node(index, script)
        {
            cx.report(
                Diagnostic::new(EMPTY_SCRIPT, script.head, "this script has no actions")
                    .label("so the game leaves it out")
                    .help("add what it should do, or remove it"),
            );
        }
    }
}

/// One note a script, because a script that has one of these often has dozens.
pub(super) fn sector_index(cx: &mut Lint, script: &Script) {
    let mut uses = script.steps.iter().filter(|step| step.op() == Op::ByIndex);
    let Some(first) = uses.next() else { return };
    let finding = Diagnostic::new(
        SECTOR_INDEX,
        first.word,
        format!("`{}` picks a sector by its index", first.command.name),
    )
    .label("a map editor may renumber it")
    .help("tag the sector, and use `MOVE_SECTOR` or `LIGHT_SECTOR`");
    cx.report(match uses.next_back() {
        Some(last) => finding.related(last.word, "so do others, down to here"),
        None => finding,
    });
}

pub(super) fn split_map(cx: &mut Lint, tree: &Mod) {
    let mut firsts = FxHashMap::default();
    for block in &tree.blocks {
        let (map, span) = (&tree.maps[block.map.0], block.opener.span);
        let first = *firsts.entry((span.file, block.map)).or_insert(span);
        if first != span && !map.is_all() && !map.name.is_empty() {
            cx.report(
                Diagnostic::new(
                    SPLIT_MAP,
                    span,
                    format!("{} is started a second time", quote(&map.name)),
                )
                .label("before EDGE-Classic 1.37, this erased the scripts above")
                .related(first, "first started here")
                .help("put all of the map's triggers in one block"),
            );
        }
    }
}
