//! The findings that only one version has.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Severity, Span};

use super::{Owner, Version};

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub file: String,
    pub line: u32,
}

/// The errors and warnings of each version that have no like in the other.
pub(super) fn unpaired(versions: [&Version; 2], mut owners: [Vec<Owner>; 2]) -> [Vec<Finding>; 2] {
    owners.iter_mut().for_each(|side| side.sort_by_key(|owner| owner.span));
    let mut left = [0, 1].map(|side| {
        let shown = versions[side].findings.iter().filter(|it| it.severity > Severity::Note);
        shown.map(|finding| (finding, owner_of(&owners[side], finding.span))).collect::<Vec<_>>()
    });
    cancel(&mut left, |finding, _| Some(finding.message.clone()));
    // A message may hold an id that has been renumbered.
    cancel(&mut left, |finding, owner| match owner {
        Some(owner) => (!owner.is_changed).then(String::new),
        None => Some(finding.message.replace(|it: char| it.is_ascii_hexdigit(), "")),
    });
    [0, 1].map(|side| {
        let sources = versions[side].sources;
        let describe = |&(finding, _): &Owned| Finding {
            rule: finding.rule.name,
            severity: finding.severity,
            message: finding.message.clone(),
            file: sources[finding.span.file].name.clone(),
            line: sources.line_number(finding.span),
        };
        left[side].iter().map(describe).collect()
    })
}

type Owned<'a> = (&'a Diagnostic, Option<Owner>);

fn owner_of(owners: &[Owner], span: Span) -> Option<Owner> {
    let before =
        owners.partition_point(|it| (it.span.file, it.span.start) <= (span.file, span.start));
    owners[..before].last().copied().filter(|owner| owner.span.contains(span))
}

/// Takes out the pairs that have one rule, one owner and one mark.
fn cancel(left: &mut [Vec<Owned>; 2], mark: impl Fn(&Diagnostic, Option<Owner>) -> Option<String>) {
    let key = |&(finding, owner): &Owned| {
        Some((finding.rule.name, owner.map(|it| it.number), mark(finding, owner)?))
    };
    let mut counts = FxHashMap::<_, [usize; 2]>::default();
    for (side, findings) in left.iter().enumerate() {
        findings.iter().filter_map(key).for_each(|key| counts.entry(key).or_default()[side] += 1);
    }
    for (side, findings) in left.iter_mut().enumerate() {
        findings.retain(|finding| {
            let Some(counts) = key(finding).and_then(|key| counts.get_mut(&key)) else {
                return true;
            };
            let unclaimed = &mut counts[1 - side];
            unclaimed.checked_sub(1).map(|fewer| *unclaimed = fewer).is_none()
        });
    }
}
