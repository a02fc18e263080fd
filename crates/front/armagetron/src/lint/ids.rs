//! Ids that a list cuts differently from how they look.

use trigc_diagnostics::{Diagnostic, Findings, Severity, quote};

use crate::analysis::ownership::{Id, Ownership, Series, empty_id, punctuated};
use crate::rules;
use crate::syntax::{Attribute, Map};
use crate::vocabulary::Kind;

pub(super) fn check(map: &Map, ownership: &Ownership, findings: &mut Findings) {
    for element in map.root.descendants() {
        for series in Series::BOTH {
            let is_group = element.kind == Kind::EffectGroup;
            let name = if is_group { series.group_attribute() } else { series.attribute() };
            let Some(ids) = element.given(name) else { continue };
            findings.extend(match element.kind {
                Kind::EffectGroup | Kind::TeamOwnership => {
                    match ownership.cut_by(element, series)[..] {
                        [lost, ..] => Some(
                            split(lost)
                                .severity(Severity::Error)
                                .label("so the group does not get this owner"),
                        ),
                        [] => punctuated(ids).next().map(split),
                    }
                }
                Kind::Team | Kind::Player | Kind::Spawn => comma(ids),
                _ => ids.split(|it| it == ',').any(|id| id.value.is_empty()).then(|| empty_id(ids)),
            });
        }
    }
}

fn split(id: Id) -> Diagnostic {
    let mark = id.value.chars().find(char::is_ascii_punctuation).unwrap_or_default();
    let message = format!("the game cuts {} at `{mark}`", quote(id.value));
    Diagnostic::new(rules::SPLIT_ID, id.span, message)
        .label("each piece is an id of its own")
        .help("use letters and digits, with commas between ids")
}

fn comma(id: &Attribute) -> Option<Diagnostic> {
    id.text.value.contains(',').then(|| {
        Diagnostic::new(
            rules::SPLIT_ID,
            id.text.span,
            format!("{} is one id with a comma in it", quote(&id.text.value)),
        )
        .label("a list would cut it in two, so no zone can name it")
        .help("a spawn has at most one id of each series")
    })
}
