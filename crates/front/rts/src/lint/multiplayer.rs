//! Scripts that misbehave with more than one player.

use trigc_diagnostics::{Diagnostic, Spanned};

use super::Lint;
use crate::rules::{ONCE_PER_PLAYER, SPECIFIC_ABSOLUTE};
use crate::syntax::{Mod, NetMode, Script};
use crate::target::Target;
use crate::vocabulary::{Context, Kind, Op};

pub(super) fn player_specific_absolute(cx: &mut Lint, script: &Script) {
    if let Some(span) = script.properties.player_specific
        && let Some(Spanned { value: NetMode::Absolute(_), span: mode }) =
            script.properties.net_mode
    {
        cx.report(
            Diagnostic::new(
                SPECIFIC_ABSOLUTE,
                span,
                "only a `SEPARATE` script can be player-specific",
            )
            .label("there is no copy for each player to pick from")
            .related(mode, "this makes one copy for everyone")
            .help("remove one of the two lines"),
        );
    }
}

/// Nearly every script written for one player would be reported, so this is off until a mod shows,
/// by a `NET_MODE` anywhere, that it cares.
pub(super) fn once_per_player(cx: &mut Lint, tree: &Mod) {
    if cx.target != Target::Rules || tree.scripts.iter().all(|it| it.properties.net_mode.is_none())
    {
        return;
    }
    for script in &tree.scripts {
        let properties = &script.properties;
        let has_copies = match properties.net_mode.map_or(NetMode::DEFAULT, |mode| mode.value) {
            NetMode::Separate(players) => players.count_ones() > 1,
            NetMode::Absolute(_) => false,
        };
        let mut changes = script.steps.iter().filter(|step| {
            // A line is often a teleport, and a sound is meant to be heard each time.
            let is_personal =
                step.op() == Op::ActivateLine || step.command.context.contains(&Context::Voice);
            step.command.kind == Kind::World && !is_personal
        });
        if has_copies
            && properties.when.allows_multiplayer()
            && properties.player_count.1 > 1
            && properties.player_specific.is_none()
            && let Some(change) = changes.next()
        {
            cx.report(
                Diagnostic::new(
                    ONCE_PER_PLAYER,
                    change.word,
                    "each player has a copy of this script",
                )
                .label("so this happens once for each who sets it off")
                .help("to do it once, add `NET_MODE ABSOLUTE`"),
            );
        }
    }
}
