//! Scripts that depend on which engine runs them. Some such findings stand with their subject.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Diagnostic, number, quote};

use super::Lint;
use crate::rules::{NEWER_COMMAND, TARGET_DIFFERENCE};
use crate::syntax::{Mod, NetMode, Quorum, Script};
use crate::vocabulary::Op;

pub(super) fn heights_everywhere(cx: &mut Lint, script: &Script) {
    let is_bounded = script.area.is_whole_map() && !script.area.is_everywhere();
    if is_bounded && script.facts_of(Op::Immediate).next().is_none() && !script.is_damaged {
        cx.report(
            Diagnostic::new(
                TARGET_DIFFERENCE,
                script.head,
                "only EDGE-Classic keeps a radius of -1 to its heights",
            )
            .label("under `rts-rules` it holds for a player at any height")
            .help("for the same on both, give it a radius that covers the map"),
        );
    }
}

/// Once a file, since a mod that has one such line has many.
pub(super) fn ignored_net_mode(cx: &mut Lint, tree: &Mod) {
    let mut files = FxHashSet::default();
    for properties in tree.scripts.iter().filter(|it| !it.is_damaged).map(|it| &it.properties) {
        let mode =
            properties.net_mode.filter(|it| it.value != NetMode::Absolute(Quorum::AtLeast(1)));
        let span = mode.map(|mode| mode.span).or(properties.player_specific);
        if let Some(span) = span.filter(|span| files.insert(span.file)) {
            cx.report(
                Diagnostic::new(
                    TARGET_DIFFERENCE,
                    span,
                    "EDGE-Classic ignores this line, and any like it",
                )
                .label("there each script has one copy, which any player sets off")
                .help("test with several players under the target that the mod is for"),
            );
        }
    }
}

/// Once for each command of a file.
pub(super) fn newer_command(cx: &mut Lint, tree: &Mod) {
    let versions = tree.directives.iter().filter(|it| it.op() == Op::Version);
    let versions: FxHashMap<_, _> = versions
        .filter_map(|it| Some((it.span.file, (it, number::float(it.name(0)?)?.0))))
        .collect();
    let mut seen = FxHashSet::default();
    for statement in tree.scripts.iter().flat_map(Script::statements) {
        let (command, file) = (statement.command, statement.span.file);
        // EDGE-Classic has numbers of its own, and does not read `#VERSION`.
        let since = command.since.strip_prefix('E').and_then(|it| it.parse::<f32>().ok());
        if let Some(((stated, version), since)) = versions.get(&file).zip(since)
            && since > *version
            && seen.insert((file, &command.name))
        {
            let message = format!("{} came with EDGE {since}", quote(&command.name));
            cx.report(
                Diagnostic::new(NEWER_COMMAND, statement.word, message)
                    .label("so an engine of the stated version does not have it")
                    .related(stated.span, "the file says that this is enough")
                    .help(format!("write `#VERSION {since}`")),
            );
        }
    }
}
