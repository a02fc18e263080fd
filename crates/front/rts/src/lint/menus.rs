//! A `JUMP_ON` that does not fit its menu.

use trigc_diagnostics::Diagnostic;

use super::Lint;
use crate::rules::MENU_MISMATCH;
use crate::syntax::Script;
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
