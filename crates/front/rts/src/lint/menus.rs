//! Menus, and the `JUMP_ON` that acts on the answer.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Diagnostic;

use super::Lint;
use super::use_key::adds_up;
use crate::name;
use crate::rules::{MENU_FALL_THROUGH, MENU_MISMATCH, MENU_REOPENS, REPEATED_ON_CANCEL};
use crate::syntax::{Script, Statement};
use crate::vocabulary::Op;

pub(super) fn menu_mismatch(cx: &mut Lint, script: &Script) {
    if script.is_damaged {
        return;
    }
    let menus = script.steps.iter().filter(|step| step.op() == Op::Menu).count();
    let mut latest = None;
    // A jump may arrive at a label from any of the script's menus.
    let mut may_be_another = false;
    for step in &script.steps {
        match (step.op(), latest) {
            (Op::Menu, _) => (latest, may_be_another) = (Some(step), false),
            (Op::Label, _) => may_be_another = menus > usize::from(latest.is_some()),
            (Op::JumpOn, _) if may_be_another => {}
            (Op::JumpOn, None) => cx.report(
                Diagnostic::new(MENU_MISMATCH, step.span, "no menu has been shown by this point")
                    .label("so the game acts as if the player had cancelled one")
                    .help("put a `SHOW_MENU` above it, in the same trigger"),
            ),
            (Op::JumpOn, Some(menu)) => {
                let (labels, options) = (step.args.len() - 1, menu.menu_options());
                let label = match labels.cmp(&options) {
                    std::cmp::Ordering::Less => "so the last options fall through to the next line",
                    std::cmp::Ordering::Greater => "so the last labels are never picked",
                    std::cmp::Ordering::Equal => continue,
                };
                let message =
                    format!("the number of labels is {labels}, but that of options is {options}");
                let finding = Diagnostic::new(MENU_MISMATCH, step.span, message).label(label);
                cx.report(
                    finding.related(menu.word, "the menu").help("give each option one label"),
                );
            }
            _ => {}
        }
    }
}

pub(super) fn menu_reopens(cx: &mut Lint, script: &Script) {
    use Op::*;
    /// The tics that a player needs to close a menu and step away.
    const ESCAPE: i64 = 18;
    let Some(menu) = script.steps.iter().find(|step| step.op() == Menu) else { return };
    let stops = script.may_stop() || script.has_step(&[WaitUntilDead]);
    if !script.is_endless() || script.is_damaged || stops {
        return;
    }
    // A line may be a teleport, and an exit ends the matter.
    let is_held = script.properties.needs_use
        || script.conditions().next().is_some()
        || script.has_step(&[ActivateLine])
        || script.ends_the_level();
    let (label, help) = match script.retests() {
        false => ("wherever the player goes", "end each pass with `RETRIGGER`"),
        true if is_held || (script.needs_touch() && script.period() > ESCAPE) => return,
        true => (
            "before the player can step away",
            "add `TAGGED_USE`, or a rest as in `TAGGED_REPEATABLE 0 2`",
        ),
    };
    let message = "this menu opens again after every answer";
    cx.report(Diagnostic::new(MENU_REOPENS, menu.word, message).label(label).help(help));
}

pub(super) fn menu_fall_through(cx: &mut Lint, script: &Script) {
    if script.is_damaged || !script.has_step(&[Op::JumpOn]) {
        return;
    }
    let targets = |op| -> FxHashSet<_> {
        let jumps = script.steps.iter().filter(|step| step.op() == op);
        let labels = jumps.flat_map(|it| (0..it.args.len()).filter_map(|index| it.name(index)));
        labels.map(name::loose).collect()
    };
    let (options, joins) = (targets(Op::JumpOn), targets(Op::Jump));
    let label_of = |block: &[Statement]| {
        block[0].name(0).filter(|_| block[0].op() == Op::Label).map(name::loose)
    };
    let is_option = |block| label_of(block).is_some_and(|label| options.contains(&label));
    let blocks: Vec<_> = script.steps.chunk_by(|_, next| next.op() != Op::Label).collect();
    for &[block, next] in blocks.array_windows().filter(|it| it.iter().all(|&it| is_option(it))) {
        let ends = |step: &Statement| match step.op() {
            Op::Jump => step.float(1) == Some(1.0),
            op => op == Op::JumpOn || step.may_stop(),
        };
        // A last option such as "Leave" is often the way out that all of them share.
        let is_shared = label_of(next).is_some_and(|label| joins.contains(&label))
            || !next.iter().any(|step| step.command.is_for_the_game() || step.tag().is_some());
        if let [_, .., last] = block
            && !is_shared
            && !block.iter().any(ends)
        {
            cx.report(
                Diagnostic::new(MENU_FALL_THROUGH, last.span, "this option runs on into the next")
                    .label("so picking it does both")
                    .related(next[0].span, "the next option starts here")
                    .help("end it with a `JUMP` to a label below the last option"),
            );
        }
    }
}

pub(super) fn repeated_on_cancel(cx: &mut Lint, script: &Script) {
    let position = |wanted: fn(&Statement) -> bool| script.steps.iter().position(wanted);
    let Some(jump) = position(|it| it.op() == Op::JumpOn && it.args.len() > 2) else { return };
    let Some(menu) = position(|it| it.op() == Op::Menu).filter(|&menu| menu < jump) else { return };
    let mut above = script.steps[..menu].iter().take_while(|step| step.op() != Op::Jump);
    if let Some(step) = above.find(|step| adds_up(step)) {
        cx.report(
            Diagnostic::new(
                REPEATED_ON_CANCEL,
                step.word,
                "cancelling the menu below runs this again",
            )
            .label("as often as the player likes")
            .related(script.steps[jump].word, "on a cancel, this goes back to the top")
            .help("move the line under an option, or into a script of its own"),
        );
    }
}
