//! Ids that a list cuts differently from how they look.

use trigc_diagnostics::{Diagnostic, Findings, quote};

use crate::ownership::{Series, empty_id};
use crate::rules;
use crate::syntax::{Attribute, Map};
use crate::vocabulary::Kind;

pub(super) fn check(map: &Map, findings: &mut Findings) {
    for element in map.root.descendants() {
        let name = |series: Series| match element.kind {
            Kind::EffectGroup => series.group_attribute(),
            _ => series.attribute(),
        };
        let attributes = Series::BOTH.into_iter().filter_map(|series| element.given(name(series)));
        findings.extend(attributes.filter_map(|attribute| {
            match element.kind {
                Kind::EffectGroup | Kind::TeamOwnership => punctuation(attribute),
                Kind::Team | Kind::Player | Kind::Spawn => comma(attribute),
                _ => attribute
                    .split(|it| it == ',')
                    .any(|id| id.value.is_empty())
                    .then(|| empty_id(attribute)),
            }
        }));
    }
}

fn punctuation(list: &Attribute) -> Option<Diagnostic> {
    let mut ids = list.split(|it| it == ',' || it.is_ascii_whitespace());
    let (id, mark) =
        ids.find_map(|id| Some((id, id.value.chars().find(char::is_ascii_punctuation)?)))?;
    let finding = Diagnostic::new(
        rules::SPLIT_ID,
        id.span,
        format!("the game cuts {} at `{mark}`", quote(id.value)),
    );
    Some(
        finding
            .label("each piece is an id of its own")
            .help("use letters and digits, with commas between ids"),
    )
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
