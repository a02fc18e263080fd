//! What starts one trigger, and its lines as steps.

use trigc_dg_text::arglist;
use trigc_ir::level::{Behaviour, Cases, Clause, Effect, Meaning, Next, Step, Use, Value};
use trigc_ir::{IdVec, StepId, TermKind, Wording};

use super::says;
use crate::analysis::{Action, Name, Parsed, Script};
use crate::lint::places;
use crate::rules;
use crate::syntax::{Keyword, Kind, LineId, LineKind, Trigger};
use crate::vocabulary::{Argument, Filter, TriggerType};

/// All but its carriers, and the effects that name something else in the world. `is_sound` says
/// that its blocks are what they seem.
pub(crate) fn behaviour(script: &Script<'_>, is_sound: bool) -> Behaviour {
    let trigger = script.trigger;
    let written_for = says("written-for", trigger.header.span)
        .with(Value::Name(trigger.kind.with_article().as_bytes().into()));
    let (mut when, mut traits) = (Vec::new(), vec![written_for]);
    for known in &script.types {
        match known.term.kind {
            TermKind::Event => when.push(Clause::new(event(trigger, known))),
            _ => traits.push(Use::new(&known.term, trigger.header.types_span)),
        }
    }
    let header = &trigger.header;
    if header.is_faulty
        || header.types.has_further_words
        || script.types.len() < header.types.letters().count()
    {
        when.push(Clause::new(Use::as_written(header.span)));
    } else if when.is_empty() {
        when.push(Clause::new(says("no-event", header.span)));
    }
    let unreachable = Wording::new(rules::LINE_AFTER_END, "nothing leads to this line")
        .label("this never runs")
        .help("move it above the `halt`, `break` or purge that comes before it");
    Behaviour {
        when,
        traits,
        steps: steps(script, is_sound),
        repeats: true,
        unreachable: trigger.is_whole.then_some(unreachable),
        ..Behaviour::default()
    }
}

/// The event, with what the header's number and the argument list ask of it.
fn event(trigger: &Trigger<'_>, known: &TriggerType) -> Use {
    let (header, list) = (&trigger.header, &*trigger.arglist.bytes);
    let plain = Use::new(&known.term, header.types_span);
    let filtered = |name| says(name, header.span).with(Value::Compound(Box::new(plain.clone())));
    let (number, text) = (Value::Int(header.narg.into()), |text: &[u8]| Value::Text(text.into()));
    let is_starred = list.starts_with(b"*");
    match known.filter {
        Filter::Chance if header.narg < 100 => filtered("chance").with(number),
        Filter::Health => filtered("health").with(number),
        Filter::Coins => filtered("coins").with(number),
        Filter::Hour => filtered("hour").with(number),
        Filter::Command | Filter::Places => {
            let start = if is_starred { Value::Absent } else { text(list) };
            let places = match known.filter {
                Filter::Places => {
                    let places = places(header.narg).unwrap_or_else(|| "nowhere".into());
                    Value::Name(places.into_bytes().into())
                }
                _ => Value::Absent,
            };
            filtered("command").with_at(start, trigger.arglist.span).with(places)
        }
        Filter::Phrases if is_starred && (header.narg != 0 || trigger.kind == Kind::Room) => plain,
        Filter::Phrases => {
            let phrases: Vec<_> = arglist::phrases(list).map(|range| text(&list[range])).collect();
            let (name, value) = match &phrases[..] {
                _ if header.narg == 0 => ("phrase", text(list)),
                [only] => ("phrase", only.clone()),
                _ => ("phrases", Value::List(phrases)),
            };
            filtered(name).with_at(value, trigger.arglist.span)
        }
        Filter::Chance | Filter::None => plain,
    }
}

/// One for each line that is not a comment or blank.
fn steps(script: &Script<'_>, is_sound: bool) -> IdVec<StepId, Step> {
    let is_step =
        |line: &Parsed<'_>| line.line.kind != LineKind::Comment && !line.bytes().is_empty();
    let mut count = script.lines.iter().filter(|line| is_step(line)).count() as u32;
    let mut steps = IdVec::default();
    steps.reserve(count as usize);
    // For each line, the step that a run which gets there takes next.
    let mut step_at = vec![StepId(count); script.lines.len() + 1];
    for (id, line) in script.iter().rev() {
        count -= u32::from(is_step(line));
        step_at[id.0] = match script.flow.after(id) {
            [onward] if !is_step(line) => step_at[onward.0],
            _ => StepId(count),
        };
    }
    let mut blocks = Blocks::default();
    let structure = &super::TERMS["structure"];
    for (id, line) in script.iter().filter(|(_, line)| is_step(line)) {
        let span = line.line.span();
        let says = if line.is_work() { Use::as_written(span) } else { Use::new(structure, span) };
        let effects = Vec::from_iter(is_opaque(line).then_some(Effect::Anything));
        let next = next(script, id, &step_at, is_sound);
        steps.push(Step { says, next, effects, depth: blocks.depth(line), cases: Cases::ALL });
    }
    steps
}

fn next(script: &Script<'_>, id: LineId, step_at: &[StepId], is_sound: bool) -> Next {
    let (line, following) = (&script.lines[id.0], StepId(step_at[id.0].0 + 1));
    let ways = script.flow.after(id);
    let goes_on = |way: &LineId| step_at[way.0] == following;
    // Where blocks nest badly, a line that follows a keyword may be meant to run though it cannot.
    let mut later = script.lines[id.0 + 1..].iter().filter(|it| it.line.kind != LineKind::Comment);
    let is_sound =
        is_sound || line.ends_trigger() && later.next().is_none_or(crate::lint::is_plain_command);
    match ways {
        _ if line.ends_trigger() && is_sound => Next::Stop,
        [only] if goes_on(only) && line.meaning().contains(&Meaning::Waits) => Next::Wait,
        [only] if goes_on(only) => Next::Continue,
        [only] if is_sound => Next::Jump(step_at[only.0]),
        [holds, fails] if goes_on(holds) => Next::Branch(step_at[fails.0]),
        _ => {
            let ways = ways.iter().map(|way| step_at[way.0]);
            Next::Choose(ways.chain((!is_sound).then_some(following)).collect())
        }
    }
}

/// Whether the command, the trigger that it attaches or the global that it stores is only known
/// at run time.
fn is_opaque(line: &Parsed<'_>) -> bool {
    matches!(line.calls.first().map(|call| call.action), Some(Action::Computed))
        || line.statement_argument(Argument::Trigger).is_some_and(|word| !word.is_literal)
        || matches!(line.written_global(), Some(Name::Computed { .. }))
}

/// The depth of the lines in each block that is open, and that of its first and last line.
#[derive(Default)]
struct Blocks(Vec<(u8, u8)>);

impl Blocks {
    fn depth(&mut self, line: &Parsed<'_>) -> u8 {
        use Keyword::*;
        let (inner, outer) = self.0.last().copied().unwrap_or_default();
        match line.line.keyword {
            Some(If | While) => self.0.push((inner.saturating_add(1), inner)),
            Some(Switch) => self.0.push((inner.saturating_add(2), inner)),
            Some(Else | ElseIf | Case | Default) => return inner.saturating_sub(1),
            Some(End | Done) => {
                self.0.pop();
                return outer;
            }
            _ => {}
        }
        inner
    }
}
