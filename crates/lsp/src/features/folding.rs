//! Folds: each trigger, and the blocks that the front-end names.

use std::collections::BTreeMap;

use lsp_types::{FoldingRange, FoldingRangeParams};

use super::View;
use crate::workspace::Workspace;

pub(super) fn folds(
    workspace: &Workspace,
    params: FoldingRangeParams,
) -> Option<Vec<FoldingRange>> {
    let (view, file) = View::of(workspace, &params.text_document)?;
    let triggers =
        view.analysis.modules().flat_map(|it| it.level.triggers.values()).map(|it| it.span);
    let blocks = view.analysis.outlines().flat_map(|it| it.folds.iter().copied());
    // An editor has room for one fold on a line.
    let mut last_lines = BTreeMap::new();
    for span in triggers.chain(blocks).filter(|span| span.file == file) {
        let range = view.analysis.range(span);
        let last = range.end.line.saturating_sub(u32::from(range.end.character == 0));
        let known = last_lines.entry(range.start.line).or_insert(last);
        *known = last.max(*known);
    }
    let fold = |(start_line, end_line)| FoldingRange { start_line, end_line, ..Default::default() };
    Some(
        last_lines
            .into_iter()
            .filter(|(first, last)| first < last)
            .map(fold)
            .take(workspace.support.most_folds())
            .collect(),
    )
}
