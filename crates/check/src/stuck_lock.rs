//! Input that is locked, when nothing that can happen gives it back.

use rustc_hash::FxHashSet;
use trigc_ir::PlaceId;
use trigc_ir::level::{Effect, Outcome, Subject, Words};

use crate::{Flow, Influences, Obstacle, Obstacles, Site};

/// A step that takes the player's input for good.
#[derive(Clone, Debug)]
pub struct StuckLock {
    pub site: Site,
    /// " on hard", or nothing if it is so wherever the step runs.
    pub when: String,
    /// Why the first step that would unlock it cannot run; empty if there is none.
    pub chain: Vec<Obstacle>,
}

impl StuckLock {
    /// A closing scene may keep the input, so a lock that has a part in an ending is left out.
    pub fn all(flow: &Flow, place: PlaceId, words: Words) -> Vec<Self> {
        let (level, unlocks) = (flow.level(), flow.can(Effect::UnlockInput, place));
        let sites = |effect| Site::with_effect(level, effect, place);
        let stuck = sites(Effect::LockInput)
            .map(|site| (site, flow.reaches(site) & !unlocks & level.all_cases()));
        let stuck: Vec<_> =
            stuck.filter_map(|(site, cases)| Some((site, cases, cases.first()?))).collect();
        if stuck.is_empty() {
            return Vec::new();
        }
        let influences = &Influences::of(level);
        let endings =
            [Outcome::Win, Outcome::Lose].into_iter().flat_map(|it| sites(Effect::End(it)));
        let closing: FxHashSet<_> = influences.causes(level, endings);
        // The steps of a scene are often timed from one variable, and do not start each other.
        let shares_a_cue = |subject| {
            let is_cue = |it: &Subject| {
                matches!(it, Subject::Item(id) if level.items[*id].is_variable())
                    && closing.contains(it)
            };
            influences.direct_causes(level, subject).iter().any(is_cue)
        };
        let open = stuck
            .into_iter()
            .filter(|it| !closing.contains(&it.0.subject) && !shares_a_cue(it.0.subject));
        let unlock = sites(Effect::UnlockInput).next();
        let explain = |(site, cases, case)| {
            let when = words.cases(cases).filter(|_| !(flow.reaches(site) & unlocks).is_empty());
            let chain =
                unlock.map(|it| Obstacles { flow, influences, words, case }.before_step(it));
            Self {
                site,
                when: when.map(|it| format!(" on {it}")).unwrap_or_default(),
                chain: chain.unwrap_or_default(),
            }
        };
        open.map(explain).collect()
    }
}
