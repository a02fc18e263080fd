//! Where players are, and what they have.

use super::Table;
use crate::rts::player::{HEALTH, unit_of};
use crate::rts::{RtsWorld, loose};
use trigc_scenario::{Amount, Outcome, Ticks, Verdict};

pub(super) fn add(table: &mut Table) {
    players(table);
    belongings(table);
}

fn players(table: &mut Table) {
    type Place = (u32, f32, f32, Option<f32>);
    let put = |w: &mut RtsWorld, (n, x, y, z): Place| {
        let to = z.map_or(w.level.on_floor([x, y]), |z| [x, y, z]);
        w.change(|level| level.alter(n, |it| it.position = to))
    };
    let doc = "Unless told, players start where the map says, or with no map at 0 0 0.";
    table.setup("player <n> starts at <x> <y> [<z>]", doc, put);
    let doc = "At once, touching nothing on the way. With no height, onto the map's floor.";
    table.event("player <n> moves to <x> <y> [<z>]", doc, put);
    let doc = "Moves to a place in the area of the trigger with that key or name.";
    table.change("player <n> enters <trigger>", doc, |w, (n, trigger): (u32, String)| {
        let trigger = w.trigger(&trigger)?;
        w.change(|level| level.enter(n, trigger))
    });
    let doc = "Moves out of that area: back, if it can. One that covers the level cannot be left.";
    table.change("player <n> leaves <trigger>", doc, |w, (n, trigger): (u32, String)| {
        let trigger = w.trigger(&trigger)?;
        w.change(|level| level.step_out(n, trigger))
    });
    fn press(w: &mut RtsWorld, n: u32, tics: u64) -> Outcome {
        w.change(|level| level.alter(n, |it| (it.holds_use, it.press_left) = (true, Some(tics))))
    }
    let doc = "The use key is down for this one tic.";
    table.event("player <n> presses use", doc, |w, n: u32| press(w, n, 1));
    let doc = "The use key is down for that long.";
    table.event("player <n> holds use for <time>", doc, |w, (n, time): (u32, Ticks)| {
        press(w, n, time.0)
    });
    let doc = "The use key is down for as long as a finger keeps it, which is 6 tics.";
    table.event("player <n> taps use", doc, |w, n: u32| press(w, n, 6));
    table.change(
        "player <n> <holds|releases> use",
        "The use key stays so.",
        |w, (n, verb): (u32, String)| {
            w.change(|level| level.alter(n, |it| it.set_use(verb == "holds")))
        },
    );
    table.change("player <n> dies", "The body stays where it is.", |w, n: u32| {
        w.change(|level| level.alter(n, |it| it.set(HEALTH, 0.0)))
    });
    table.event(
        "player <n> respawns",
        "At the map's start or 0 0 0, with 100 health and nothing else.",
        |w, n: u32| {
            let start = w.level.start_of(n);
            w.change(|level| level.alter(n, |it| it.respawn(start)))
        },
    );
    table.change("player <n> joins", "A new player, at the map's start or 0 0 0.", |w, n: u32| {
        w.change(|level| level.join(n))
    });
    table.change("player <n> leaves", "The player's own scripts go too.", |w, n: u32| {
        w.change(|level| level.leave(n))
    });
    table.check(
        "player <n> is <alive|dead>",
        "Whether the player has any health.",
        |w, (n, state): (u32, String)| {
            let found = if w.level.player(n)?.is_alive() { "alive" } else { "dead" };
            Ok(Verdict::new(found == state, format!("player {n} is {found}")))
        },
    );
    table.check(
        "player <n> is at <x> <y>",
        "Where the player is.",
        |w, (n, x, y): (u32, Amount, Amount)| {
            let [at_x, at_y, _] = w.level.player(n)?.position;
            Ok(Verdict::new(
                x.accepts(at_x) && y.accepts(at_y),
                format!("player {n} is at {at_x} {at_y}"),
            ))
        },
    );
}

fn belongings(table: &mut Table) {
    fn set(w: &mut RtsWorld, n: u32, item: &str, amount: f32) -> Outcome {
        let item = item_name(item);
        if [&b"ARMOUR"[..], b"USING"].contains(&&item[..]) {
            return Err("this follows from the rest; set one colour of armour, or hold use".into());
        }
        w.change(|level| level.alter(n, |it| it.set(&item, amount * unit_of(&item))))
    }
    let doc = "Sets health, ammo, armour, a key, a weapon, a powerup's seconds or a limit such as SHELLS.LIMIT; the amount is 1 unless given.";
    table.change(
        "player <n> has [<amount>] <item>",
        doc,
        |w, (n, amount, item): (u32, Option<f32>, String)| set(w, n, &item, amount.unwrap_or(1.0)),
    );
    let doc = "A state that ONCONDITION tests, such as crouching or swimming.";
    table.change(
        "player <n> <starts|stops> <state>",
        doc,
        |w, (n, verb, state): (u32, String, String)| set(w, n, &state, (verb == "starts").into()),
    );
    let doc = "How much of it the player has; any at all, unless an amount is given.";
    table.check(
        "player <n> has [<amount>] <item>",
        doc,
        |w, (n, amount, item): (u32, Option<Amount>, String)| {
            let name = item_name(&item);
            let has = w.level.player(n)?.amount(&name) / unit_of(&name);
            Ok(Verdict::new(
                amount.map_or(has > 0.0, |it| it.accepts(has)),
                format!("player {n} has {has} {item}"),
            ))
        },
    );
}

/// The name under which scripts hand an item over, for those that have two.
pub(in crate::rts) fn item_name(item: &str) -> Vec<u8> {
    const AMMO: [&str; 8] =
        ["BULLETS", "SHELLS", "ROCKETS", "CELLS", "PELLETS", "NAILS", "GRENADES", "GAS"];
    const COUNTERS: [&str; 4] = ["LIVES", "SCORE", "MONEY", "EXPERIENCE"];
    let name = loose(item);
    let nth = |names: &[&str], digit: u8| names.get(usize::from(digit - b'1')).map(loose);
    let other = match (
        name.strip_prefix(b"AMMO"),
        name.strip_prefix(b"COUNTER0"),
        name.strip_prefix(b"KEY"),
    ) {
        (Some(&[digit @ b'1'..=b'9']), ..) => nth(&AMMO, digit),
        (_, Some(&[digit @ b'1'..=b'9']), _) => nth(&COUNTERS, digit),
        (.., Some(key)) if key.ends_with(b"CARD") || key.ends_with(b"SKULL") => Some(key.to_vec()),
        _ => None,
    };
    other.unwrap_or(name)
}
