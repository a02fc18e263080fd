//! Areas that are not what they seem, and actions that depend on them.

use trigc_diagnostics::{Diagnostic, Fix, Safety};

use super::Lint;
use crate::rules::{MISSED_PLAYER, MISSING_POSITION, OUTSIDE_AREA, REVERSED_RANGE, WRONG_SECTOR};
use crate::syntax::{Script, Statement, Value, is_by_tag};
use crate::vocabulary::{Context, Op};

/// The half width up to which an area is taken for a placeholder: about one room.
const SMALL: f32 = 256.0;

pub(super) fn wrong_area(cx: &mut Lint, script: &Script) {
    let Some(opener) = &script.opener else { return };
    if opener.op() == Op::Rect {
        reversed(cx, opener, "x", 0, 2);
        reversed(cx, opener, "y", 1, 3);
    }
    reversed(cx, opener, "height", opener.args.len() - 2, opener.args.len() - 1);
    let Some(number) = opener.int(0) else { return };
    if opener.op() == Op::SectorTag && !is_by_tag(opener, cx.sources) {
        cx.report(
            Diagnostic::new(
                WRONG_SECTOR,
                opener.word,
                "this command needs its underscores exactly",
            )
            .label(format!("as it stands, it covers the sector with index {number}"))
            .did_you_mean(Some(&opener.command.name)),
        );
    } else if script.area.sectors.is_none() {
        cx.report(
            Diagnostic::new(WRONG_SECTOR, opener.span_of(0), format!("{number} picks no sector"))
                .label("so the trigger covers the whole map")
                .help("tags count from 1 and indices from 0; for the whole map, write `RADIUS_TRIGGER 0 0 -1`"),
        );
    }
}

fn reversed(cx: &mut Lint, opener: &Statement, axis: &str, low: usize, high: usize) {
    let Some((from, to)) = opener.float(low).zip(opener.float(high)).filter(|(from, to)| from > to)
    else {
        return;
    };
    let (low, high) = (opener.span_of(low), opener.span_of(high));
    // Any two opposite corners give a box, but heights out of order are as likely a mistyped number.
    let safety = if axis == "height" { Safety::Unsafe } else { Safety::Safe };
    let swap = Fix::replace(safety, low, cx.sources.slice(high)).and(high, cx.sources.slice(low));
    cx.report(
        Diagnostic::new(
            REVERSED_RANGE,
            low,
            format!("the {axis} range runs from {from} down to {to}"),
        )
        .label("it works, but the game logs a warning, and with `ddf_strict` it quits")
        .help("write the lower one first")
        .fix(swap),
    );
}

pub(super) fn action_outside_area(cx: &mut Lint, script: &Script) {
    let [x, y, _] = script.area.centre;
    let is_small = script.area.half[..2].iter().all(|half| (0.0..=SMALL).contains(half));
    if !script.properties.is_immediate || !is_small {
        return;
    }
    for step in &script.steps {
        let context = &step.command.context;
        // Away from the origin, a small area is how a script picks out some things.
        let picks_things = context.contains(&Context::Area) || step.op() == Op::WaitUntilDead;
        let label =
            match (context.contains(&Context::Occupants), picks_things && (x, y) == (0.0, 0.0)) {
                (true, _) => "in EDGE-Classic it misses every player outside it",
                (_, true) => "so it misses every thing outside it",
                _ => continue,
            };
        let message = format!(
            "`{}` keeps to the trigger's small area, even in an immediate script",
            step.command.name
        );
        cx.report(
            Diagnostic::new(OUTSIDE_AREA, step.word, message)
                .label(label)
                .related(script.head, "the area")
                .help("for the whole map, give the trigger a radius of `-1`"),
        );
    }
}

/// A centre away from the origin was chosen, even if the radius was not.
pub(super) fn has_no_centre(script: &Script) -> bool {
    script.area.half[0] < 0.0 && script.area.centre[..2] == [0.0, 0.0]
}

pub(super) fn missed_player(cx: &mut Lint, script: &Script) {
    /// Map units in a tic, at a walk.
    const PACE: f32 = 8.0;
    let half = script.area.half[0].min(script.area.half[1]);
    if !script.properties.is_independent || !script.needs_touch() || script.is_damaged {
        return;
    }
    // A sector is taken for a room, and an area of many rooms is not left by chance.
    let half = if script.area.sectors.is_some() { SMALL } else { half };
    if !(0.0..=4.0 * SMALL).contains(&half) {
        return;
    }
    let (mut tics, mut pause, mut is_latched) = (0.0, None, true);
    for step in &script.steps {
        match step.op() {
            Op::Retrigger => is_latched = false,
            Op::Wait | Op::WaitUntilDead | Op::Sleep if !is_latched => {
                (tics, pause, is_latched) = (0.0, None, true);
            }
            Op::Wait => tics += step.int(0).unwrap_or_default() as f32,
            Op::WaitUntilDead | Op::Sleep => tics = f32::INFINITY,
            // What follows is reached in some other way.
            Op::Jump if step.float(1) == Some(1.0) => (tics, pause) = (0.0, None),
            // Damage that can be dodged is how a trap works.
            Op::Give | Op::Lose | Op::Heal | Op::Armour => {
                let Some(pause) = pause else { continue };
                let message = "EDGE-Classic does this only to a player who is still in the area";
                return cx.report(
                    Diagnostic::new(cx.in_engine(MISSED_PLAYER), step.word, message)
                        .label("so there it misses one who has walked off")
                        .related(pause, "the script goes on by itself after this")
                        .help("do it before the pause, or in a script with a radius of `-1` that this one enables"),
                );
            }
            _ => {}
        }
        pause = pause.or((tics * PACE > half + 2.0 * PACE).then_some(step.span));
    }
}

pub(super) fn missing_position(cx: &mut Lint, script: &Script) {
    if !has_no_centre(script) || script.opener.as_ref().is_none_or(|it| !it.is_valid()) {
        return;
    }
    for step in script
        .steps
        .iter()
        .filter(|step| *step.value(1) == Value::Absent && *step.value(2) == Value::Absent)
    {
        let (label, help) = match step.op() {
            Op::Spawn => {
                ("so the thing appears at 0,0, or not at all if it does not fit", "add its x and y")
            }
            Op::Sound => (
                "so it comes from 0,0, and is not heard far from there",
                "add its x and y, or use `PLAYSOUND_BOSSMAN`",
            ),
            _ => continue,
        };
        let message = "this has no position, and the trigger has no centre of its own";
        cx.report(Diagnostic::new(MISSING_POSITION, step.span, message).label(label).help(help));
    }
}
