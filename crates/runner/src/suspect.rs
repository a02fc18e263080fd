//! Picks the trigger whose story is most likely to explain a failure.

use bstr::ByteSlice;
use trigc_diagnostics::{Sources, bytes_of};
use trigc_driver::Compilation;
use trigc_ir::Trigger;
use trigc_ir::level::{Effect, Outcome, Quotes, Words};
use trigc_scenario::{Failure, Run};

use crate::Performance;

/// Shorter words turn up in any trigger.
const SHORTEST_CLUE: usize = 3;

/// Its key; `None` only if the unit has no triggers. `scenario` holds the failure's line.
pub(crate) fn suspect<'a>(
    failure: &'a Failure,
    run: &'a Run,
    performance: &Performance,
    compilation: &'a Compilation,
    scenario: &Sources,
) -> Option<&'a str> {
    if let Some(key) = &failure.suspect {
        return Some(key);
    }
    let (level, sources) = (&performance.module_in(compilation)?.level, &compilation.sources);
    let (words, unit) = (Words::new(level, sources, Quotes::Double), performance.stage.unit.name());
    let is_here = |it: &&Trigger| {
        level.places.len() == 1
            || it.behaviour.place.is_none_or(|place| level.places[place].name == unit)
    };
    let line = scenario.slice(failure.finding.span).to_ascii_lowercase();
    let ending = line.fields_with(char::is_whitespace).find_map(|word| match word {
        b"won" | b"winner" | b"ended" => Some(Effect::End(Outcome::Win)),
        b"lost" => Some(Effect::End(Outcome::Lose)),
        _ => None,
    });
    let likelihood = |trigger: &Trigger| {
        let steps = trigger.behaviour.steps.values();
        let does_it = steps.iter().any(|step| match &failure.action {
            Some(action) => performance.action_of(step) == Some(action),
            None => ending.is_some_and(|it| step.effects.contains(&it)),
        });
        let said = steps.iter().map(|step| words.say(&step.says) + "\n").collect::<String>();
        let mut text = bytes_of(&said).into_owned();
        trigger
            .parts
            .iter()
            .chain([&trigger.span])
            .for_each(|&span| text.extend(sources.slice(span)));
        text.make_ascii_lowercase();
        let clues = failure
            .clues
            .iter()
            .map(Vec::as_slice)
            .chain(failure.action.as_deref().map(str::as_bytes));
        (
            does_it,
            clues.filter(|clue| clue.len() >= SHORTEST_CLUE && text.contains_str(clue)).count(),
        )
    };
    // Of equals, `max_by_key` takes the last.
    let triggers = level.triggers.values().iter().filter(is_here).rev();
    let (likelihood, likeliest) = triggers.map(|it| (likelihood(it), it)).max_by_key(|it| it.0)?;
    let earlier = &run.trace[..run.trace.partition_point(|action| action.tick <= failure.tick)];
    let last_to_act = earlier.iter().rev().find_map(|action| action.trigger.as_deref());
    last_to_act.filter(|_| likelihood == (false, 0)).or(Some(&likeliest.key))
}
