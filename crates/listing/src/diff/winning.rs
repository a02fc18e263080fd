//! The places that could be won in one version, and provably cannot in the next.

use trigc_check::{Flow, Influences, Unwinnable};
use trigc_ir::level::{Effect, Level, Objective, Outcome, Quotes, Words};

#[derive(Clone, Debug)]
pub struct LostWin {
    pub file: String,
    pub unit: String,
    pub message: String,
    pub(super) title: String,
}

pub(super) fn lost(before: &Level, words: Words, by_place: bool) -> Vec<LostWin> {
    let (after, words) = (words.level, Words { quotes: Quotes::Back, ..words });
    let places = after.places.iter().filter(|(_, place)| place.objective != Objective::None);
    let flows = std::cell::LazyCell::new(|| [before, after].map(Flow::of));
    let influences = std::cell::LazyCell::new(|| Influences::of(after));
    let lost = places.filter_map(|(id, place)| {
        let (old, _) = before.places.iter().find(|(_, it)| !by_place || it.name == place.name)?;
        let could = flows[0].can(Effect::End(Outcome::Win), old);
        let proof =
            (!could.is_empty()).then(|| Unwinnable::prove(&flows[1], &influences, id, words))??;
        let cases = Some(proof.cases & could).filter(|it| !it.is_empty())?;
        let when = words.cases(cases).map(|it| format!(" on {it}")).unwrap_or_default();
        let how = if place.objective == Objective::Open { " by its scripts" } else { "" };
        let message = format!("can no longer be won{how}{when}: {}", proof.reason());
        let (file, unit) = (words.sources[place.span.file].name.clone(), place.name.clone());
        Some(LostWin {
            title: if by_place { unit.clone() } else { file.clone() },
            file,
            unit,
            message,
        })
    });
    lost.collect()
}
