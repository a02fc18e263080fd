//! Names of a kind for which no DDF file was given, and which only the engine's own can vouch for.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::suggest::Budget;
use trigc_diagnostics::{Diagnostic, FileId, Severity, Span, quote};

use super::ddf_names::undefined;
use crate::analysis::assets::Assets;
use crate::analysis::ddf::{Definitions, Kind};
use crate::rules::UNCHECKED_NAME;

/// So short a name is as near to several others as to the one that it is a slip of.
const SHORT_NAME: usize = 5;

pub(super) struct StockNames<'a> {
    ddf: &'a Definitions,
    assets: &'a Assets<'a>,
    budget: Budget,
    nearest: FxHashMap<(Kind, Vec<u8>), Option<&'a [u8]>>,
    /// A doubt is raised once in a file.
    noted: FxHashSet<(FileId, Kind, Vec<u8>)>,
}

/// A stock name, which compares by its key.
struct Candidate<'a>(Vec<u8>, &'a [u8]);

impl AsRef<[u8]> for Candidate<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<'a> StockNames<'a> {
    pub(super) fn new(ddf: &'a Definitions, assets: &'a Assets<'a>) -> Self {
        let (budget, nearest, noted) = Default::default();
        Self { ddf, assets, budget, nearest, noted }
    }

    pub(super) fn check(&mut self, kind: Kind, name: &[u8], span: Span) -> Option<Diagnostic> {
        let ddf = self.ddf;
        if ddf.is_closed(kind) || ddf.is_extended(kind) || ddf.find(kind, name).is_some() {
            return None;
        }
        let key = kind.key(name);
        let near = *self.nearest.entry((kind, key.clone())).or_insert_with(|| {
            let slip = ddf
                .all(kind)
                .map(|it| it.name)
                .filter(|_| key.len() <= SHORT_NAME || kind == Kind::Map)
                .find(|it| kind.is_slip(name, it));
            let titled = ddf.find(kind, &[b"THE_", name].concat()).map(|it| it.name);
            let candidates = ddf.all(kind).map(|it| Candidate(kind.key(it.name), it.name));
            let is_number = name.iter().all(u8::is_ascii_digit);
            titled.or(slip).or_else(|| {
                self.budget.nearest(&key, candidates).filter(|_| !is_number).map(|it| it.1)
            })
        });
        let (noun, wording) = (kind.noun(), undefined(kind));
        let slip = near.filter(|near| kind.is_slip(name, near));
        // With the game's own WAD given too, nothing is left that could hold a sound or a map.
        if slip.is_some() || (matches!(kind, Kind::Sound | Kind::Map) && self.assets.has_game) {
            let message = format!("the game has no {noun} {}", quote(name));
            let finding = Diagnostic::new(wording.rule, span, message).severity(Severity::Warning);
            return Some(finding.label(wording.label?).help(wording.help?).did_you_mean(near));
        }
        if !self.noted.insert((span.file, kind, key)) {
            return None;
        }
        let hint = near.map(|near| format!("the nearest is {}; ", quote(near))).unwrap_or_default();
        Some(
            Diagnostic::new(UNCHECKED_NAME, span, format!("{} is no stock {noun}", quote(name)))
                .label("so it works only if a mod defines it")
                .help(format!("{hint}to check it, give the mod's `{}` too", kind.file_name())),
        )
    }
}
