//! A route as a person reads it, and as `trigc test` plays it.

use std::fmt::Write;

use trigc_diagnostics::printable;
use trigc_ir::TriggerId;
use trigc_ir::level::{Effect, Need, list};

use crate::play::{Aim, Context};
use crate::route::Route;

/// How many triggers a chapter names.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Walkthrough {
    pub chapters: Vec<Chapter>,
    /// A scenario, but for the lines that say which scripts it plays.
    pub scenario: String,
}

#[derive(Clone, Debug)]
pub struct Chapter {
    /// A move, or a wait.
    pub deed: String,
    /// What it sets off; may be empty.
    pub result: String,
}

/// `ending` is what the scenario expects. If it is empty, the scenario only plays.
pub(crate) fn narrate(cx: &Context, route: &Route, aim: &Aim, ending: &str) -> Walkthrough {
    let firings = cx.replay(route, aim).map(|play| play.progress.firings).unwrap_or_default();
    let relevant = cx.influences.causes(cx.level, aim.sites().iter().copied());
    let mut seen = rustc_hash::FxHashSet::default();
    let firings: Vec<_> = firings.into_iter().filter(|it| seen.insert(it.1)).collect();
    let between = |from: u64, to: u64| firings.iter().filter(move |it| (from..to).contains(&it.0));

    let mut writer = Writer { cx, told: Walkthrough::default() };
    let text = &mut writer.told.scenario;
    route.setting.players.into_iter().for_each(|count| _ = writeln!(text, "players {count}"));
    (cx.seed != 0).then(|| writeln!(text, "seed {}", cx.seed));
    _ = writeln!(text, "ticks {}", time(cx, route.length.max(1)));
    route.setting.phrases.iter().for_each(|phrase| _ = writeln!(text, "{phrase}"));
    for inherited in &route.inherited {
        writer.chapter(inherited.words.clone(), &[]);
        inherited.phrases.iter().for_each(|it| _ = writeln!(writer.told.scenario, "{}", it.0));
    }
    let mut told_to = 0;
    for (start, next) in
        route.moves.iter().map(|it| (it.0, Some(&it.1))).chain([(route.length, None)])
    {
        let awaited: Vec<_> =
            between(told_to, start).filter(|it| relevant.contains(&it.1.into())).collect();
        if let Some(&&(tick, _)) = awaited.last().filter(|it| it.0 >= cx.seconds(1)) {
            let seconds = (tick - told_to) / cx.seconds(1) + 1;
            let fired: Vec<_> = awaited.iter().map(|it| it.1).collect();
            writer.chapter(format!("wait {seconds} s{}", until(cx, &fired)), &fired);
        }
        let Some(next) = next else { break };
        let end = start + next.ticks() + cx.seconds(1);
        told_to =
            route.moves.iter().map(|it| it.0).find(|&it| it > start).map_or(end, |it| it.min(end));
        let mut fired: Vec<_> = between(start, told_to).map(|it| it.1).collect();
        if fired.iter().any(|&it| relevant.contains(&it.into())) {
            fired.retain(|&it| relevant.contains(&it.into()));
        }
        writer.chapter(next.words.clone(), &fired);
        let mut tick = start;
        for (phrase, pause) in &next.phrases {
            _ = writeln!(writer.told.scenario, "at {} {phrase}", time(cx, tick));
            tick += pause;
        }
    }
    if !ending.is_empty() {
        _ = writeln!(writer.told.scenario, "\nexpect {ending}");
    }
    writer.told
}

struct Writer<'a> {
    cx: &'a Context<'a>,
    told: Walkthrough,
}

impl Writer<'_> {
    fn chapter(&mut self, deed: String, fired: &[TriggerId]) {
        let cx = self.cx;
        let skipped = fired.len().saturating_sub(MOST_NAMED);
        let mut names: Vec<_> =
            fired[skipped..].iter().map(|&it| cx.words.name(it.into())).collect();
        names.extend((skipped > 0).then(|| format!("{skipped} more")));
        let effects = fired.iter().flat_map(|&id| cx.level.triggers[id].behaviour.effects());
        let ending = effects
            .filter(|it| matches!(it.1, Effect::End(_)))
            .map(|it| cx.words.say(&it.0.says))
            .last();
        let result = match (names.is_empty(), ending) {
            (true, _) => String::new(),
            (false, None) => format!("fires {}", list(&names, "and")),
            (false, Some(ending)) => format!("fires {}: {ending}", list(&names, "and")),
        };
        let (number, gap) =
            (self.told.chapters.len() + 1, if result.is_empty() { "" } else { ", which " });
        _ = writeln!(
            self.told.scenario,
            "\n# {}",
            printable(&format!("{number}. {deed}{gap}{result}"))
        );
        self.told.chapters.push(Chapter { deed, result });
    }
}

/// `, until team "Evacuation" leaves the map`: the first thing that these triggers wait for and
/// that is more than a time.
fn until(cx: &Context, fired: &[TriggerId]) -> String {
    let behaviours = fired.iter().map(|&id| &cx.level.triggers[id].behaviour);
    let mut events = behaviours.flat_map(|it| it.when.iter().chain(&it.guard));
    let event = events.find(|it| matches!(it.needs, Need::Exists(_)));
    event.map(|it| format!(", until {}", cx.words.say(&it.says))).unwrap_or_default()
}

/// Whole seconds and the ticks beyond them: `12s+3`.
fn time(cx: &Context, tick: u64) -> String {
    match (tick / cx.seconds(1), tick % cx.seconds(1)) {
        (0, ticks) => ticks.to_string(),
        (seconds, 0) => format!("{seconds}s"),
        (seconds, ticks) => format!("{seconds}s+{ticks}"),
    }
}
