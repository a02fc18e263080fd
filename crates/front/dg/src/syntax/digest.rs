//! What the checks need of a file. A digest borrows nothing, so that it can be kept while other
//! files are edited.

use trigc_diagnostics::{Diagnostic, Findings, Span, Spanned};

use super::{Attachment, Kind, Trigger, Vnum, World, Zone};
use crate::rules;

#[derive(Debug, Default)]
pub(crate) struct Digest {
    pub(crate) owners: Vec<Named>,
    pub(crate) attachments: Vec<Attachment>,
    /// The names that `V` lines set.
    pub(crate) variables: Vec<Spanned<Vec<u8>>>,
    pub(crate) cut: Option<Cut>,
    /// Whether it is in a fork's own format, and so may hold anything.
    pub(crate) is_opaque: bool,
    /// These three only of a `.trg` file, for an editor.
    pub(super) triggers: Vec<Trigger<'static>>,
    pub(super) comments: Vec<Span>,
    pub(super) findings: Findings,
}

/// Where a file has lost some of its text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cut {
    /// Its last line, which is not the terminator.
    End(Span),
    Record(Kind, Spanned<Vnum>),
}

impl Cut {
    pub(super) fn finding(self) -> Diagnostic {
        let (span, message) = match self {
            Self::End(span) => (span, "this file is cut short: it does not end with `$`".into()),
            Self::Record(kind, Spanned { value, span }) => {
                (span, format!("{} {value} is cut short: its last lines are missing", kind.noun()))
            }
        };
        Diagnostic::new(rules::MISSING_TERMINATOR, span, message)
            .stops_reading()
            .label("the game does not boot, and what is lost was not checked")
            .help("restore the file from a copy, or save the zone again in the game's editor")
    }
}

/// A mob, object or room.
#[derive(Debug)]
pub(crate) struct Named {
    pub(crate) kind: Kind,
    pub(crate) vnum: Spanned<Vnum>,
    pub(crate) name: Vec<u8>,
}

impl Digest {
    pub(super) fn of(part: &World<'_>, cut: Option<Cut>) -> Self {
        let mut digest = Self { cut, ..Self::default() };
        for prototype in &part.prototypes {
            let (kind, vnum) = (prototype.kind, prototype.vnum);
            digest.owners.push(Named { kind, vnum, name: prototype.name.to_vec() });
            let attachment =
                |&trigger| Attachment { trigger, kind, owner: Some(vnum), is_by_reset: false };
            digest.attachments.extend(prototype.triggers.iter().map(attachment));
        }
        digest.attachments.extend(part.zones.iter().flat_map(Zone::attachments));
        let variables =
            part.zones.iter().flat_map(|zone| &zone.resets).filter_map(|it| it.variable);
        digest.variables.extend(variables.map(|(name, _)| name.map(<[u8]>::to_vec)));
        digest
    }
}
