//! Conditions and filters that no game can meet.

use rustc_hash::FxHashMap;
use trigc_check::first_clash;
use trigc_diagnostics::{Diagnostic, Span};
use trigc_ir::level::Test::{AtLeast, AtMost};

use super::Lint;
use crate::analysis::ddf::Kind;
use crate::rules::{ABOVE_LIMIT, IMPOSSIBLE_CONDITION};
use crate::syntax::{Condition, MOST_PLAYERS, Mod, NetMode, Quorum, Script, Test, Value};
use crate::target::Target;
use crate::vocabulary::Op;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quantity<'a> {
    Item(&'a str),
    Height(Op, Option<i32>),
    Players,
}

pub(super) fn impossible_condition(cx: &mut Lint, script: &Script) {
    let mut tests = Vec::new();
    let mut within = |quantity, [low, high]: [f32; 2], span| {
        tests
            .extend([(quantity, AtLeast, low.into(), span), (quantity, AtMost, high.into(), span)]);
    };
    for fact in script.facts.iter().filter(|fact| fact.is_valid()) {
        let span = Some(fact.span);
        match (fact.op(), fact.condition(), fact.float(0).zip(fact.float(1))) {
            (Op::Use, ..) => within(Quantity::Item("USING"), [1.0; 2], span),
            (_, Some(it), _) => {
                within(Quantity::Item(&it.item.name), [0.0, f32::MAX], None);
                within(Quantity::Item(&it.item.name), passing(it), span);
            }
            // Heights out of order are reported as that.
            (op, _, Some((low, high))) if low <= high => {
                within(Quantity::Height(op, fact.int(2)), [low, high], span)
            }
            _ => {}
        }
    }
    within(Quantity::Players, [1.0, MOST_PLAYERS as f32], None);
    for ((least, most), span) in player_counts(script, cx.target) {
        within(Quantity::Players, [least as f32, most as f32], Some(span));
    }
    let Some((other, Some(span))) = first_clash(tests) else { return };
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

fn passing(&Condition { test, amount, negated, .. }: &Condition) -> [f32; 2] {
    match (test, negated) {
        (Test::Exactly, _) => [amount; 2],
        (Test::AtLeast, false) => [amount, f32::MAX],
        (Test::AtLeast, true) => [f32::MIN, amount.next_down()],
        (Test::MoreThan, false) => [amount.next_up(), f32::MAX],
        (Test::MoreThan, true) => [f32::MIN, amount],
    }
}

/// The numbers of players that each line leaves possible, in the order written.
fn player_counts(script: &Script, target: Target) -> Vec<((i32, i32), Span)> {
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
    ranges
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
