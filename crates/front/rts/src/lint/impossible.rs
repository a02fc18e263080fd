//! Conditions and filters that no game can meet.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Span};

use super::Lint;
use crate::analysis::ddf::Kind;
use crate::rules::{ABOVE_LIMIT, IMPOSSIBLE_CONDITION};
use crate::syntax::{Condition, MOST_PLAYERS, Mod, NetMode, Quorum, Script, Test, Value};
use crate::target::Target;
use crate::vocabulary::Op;

/// The values that pass some tests, and the lines that set each end.
#[derive(Clone, Copy)]
struct Range {
    low: (f32, Option<Span>),
    high: (f32, Option<Span>),
}

#[derive(PartialEq, Eq, Hash)]
enum Quantity<'a> {
    Item(&'a str),
    Height(Op, Option<i32>),
    Players,
}

pub(super) fn impossible_condition(cx: &mut Lint, script: &Script) {
    let mut ranges = FxHashMap::default();
    let mut tests = script
        .facts
        .iter()
        .filter(|fact| fact.is_valid())
        .filter_map(|fact| {
            let (quantity, range) = match fact.op() {
                Op::Use => (Quantity::Item("USING"), (1.0, 1.0)),
                Op::OnCondition => {
                    fact.condition().map(|it| (Quantity::Item(&it.item.name), passing(it)))?
                }
                // Heights out of order are reported as that.
                op @ (Op::OnFloor | Op::OnCeiling) if fact.float(0)? <= fact.float(1)? => {
                    (Quantity::Height(op, fact.int(2)), (fact.float(0)?, fact.float(1)?))
                }
                _ => return None,
            };
            Some((quantity, range, fact.span))
        })
        .chain(
            player_counts(script, cx.target).map(|(range, span)| (Quantity::Players, range, span)),
        );
    let clash = tests.find_map(|(quantity, (low, high), span)| {
        let (least, most) = match quantity {
            Quantity::Item(_) => (0.0, f32::INFINITY),
            Quantity::Height(..) => (f32::NEG_INFINITY, f32::INFINITY),
            Quantity::Players => (1.0, MOST_PLAYERS as f32),
        };
        let range =
            ranges.entry(quantity).or_insert(Range { low: (least, None), high: (most, None) });
        if let Some(other) = [(low > range.high.0, range.high.1), (high < range.low.0, range.low.1)]
            .iter()
            .find(|it| it.0)
        {
            return Some((span, other.1));
        }
        range.low = if low > range.low.0 { (low, Some(span)) } else { range.low };
        range.high = if high < range.high.0 { (high, Some(span)) } else { range.high };
        None
    });
    let Some((span, other)) = clash else { return };
    let finding = |message| {
        Diagnostic::new(IMPOSSIBLE_CONDITION, span, message).label("so the script never runs")
    };
    cx.report(match other {
        Some(other) => finding("this and an earlier line cannot both hold")
            .related(other, "the other line")
            .help(
                "all of a script's conditions must hold at once; for either one, write two scripts",
            ),
        None => finding("this can never hold")
            .help("amounts start at 0, and a game has 1 to 16 players"),
    });
}

fn passing(&Condition { test, amount, negated, .. }: &Condition) -> (f32, f32) {
    match (test, negated) {
        (Test::Exactly, _) => (amount, amount),
        (Test::AtLeast, false) => (amount, f32::INFINITY),
        (Test::AtLeast, true) => (f32::NEG_INFINITY, amount.next_down()),
        (Test::MoreThan, false) => (amount.next_up(), f32::INFINITY),
        (Test::MoreThan, true) => (f32::NEG_INFINITY, amount),
    }
}

/// The numbers of players that each line leaves possible, in the order written.
fn player_counts(script: &Script, target: Target) -> impl Iterator<Item = ((f32, f32), Span)> {
    let properties = &script.properties;
    let last = |op| script.facts_of(op).next_back().map(|fact| fact.span);
    let (least, most) = properties.player_count;
    let counted = last(Op::WhenPlayerNum).filter(|_| (0..=most).contains(&least));
    let alone = last(Op::WhenAppear).filter(|_| !properties.when.allows_multiplayer());
    let quorum =
        properties.net_mode.filter(|_| target == Target::Rules).and_then(|mode| match mode.value {
            NetMode::Absolute(Quorum::AtLeast(count)) => Some(((count, i32::MAX), mode.span)),
            _ => None,
        });
    let mut ranges: Vec<_> = (counted.map(|span| ((least, most), span)).into_iter())
        .chain(alone.map(|span| ((1, 1), span)))
        .chain(quorum)
        .collect();
    ranges.sort_by_key(|it| it.1);
    ranges.into_iter().map(|((low, high), span)| ((low as f32, high as f32), span))
}

pub(super) fn condition_above_limit(cx: &mut Lint, tree: &Mod) {
    let ddf = cx.setting.ddf;
    if ddf.is_extended(Kind::Thing) {
        return;
    }
    let mut raised = FxHashMap::<_, f32>::default();
    for step in tree.scripts.iter().flat_map(|it| it.steps.iter().chain(&it.guesses)) {
        if let (Op::Give, Value::Benefit(it)) = (step.op(), step.value(0))
            && let Some(item) = it.item.name.strip_suffix(".LIMIT")
        {
            let most = raised.entry(item).or_default();
            *most = most.max(it.amount);
        }
    }
    for fact in tree.scripts.iter().flat_map(Script::conditions) {
        let Some(test) = fact.condition().filter(|it| it.item.class.has_capacity()) else {
            continue;
        };
        let item = test.item.name.as_str();
        let most = ddf.effects.limit(item).most.max(raised.get(item).copied().unwrap_or_default());
        if test.amount > most {
            let label = if test.negated { "so this always holds" } else { "so this never holds" };
            let message = format!("a player can carry at most {most} `{item}`");
            cx.report(Diagnostic::new(ABOVE_LIMIT, fact.span_of(0), message).label(label).help(format!(
                "first `GIVE_BENEFIT {item}.LIMIT({})`, or give trigc the `things.ddf` that raises the limit",
                test.amount
            )));
        }
    }
}
