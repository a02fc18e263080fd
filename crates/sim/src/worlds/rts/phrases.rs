//! What a scenario can say about an RTS level.

use trigc_diagnostics::text;
use trigc_runtime::hosts::rts;
use trigc_runtime::{Entity, Players};

use super::level::{Level, Mode, Notice};
use super::player::{HEALTH, unit_of};
use super::sectors::Part;
use super::things::{Thing, USUAL_HEALTH};
use super::{Rts, loose};
use crate::{Amount, Outcome, Phrases, Verdict};

type Table = Phrases<Rts>;

pub(super) fn all(table: &mut Table) {
    game(table);
    players(table);
    belongings(table);
    things(table);
    thing_checks(table);
    sectors(table);
    switches(table);
    menus(table);
}

fn game(table: &mut Table) {
    table.setup("skill <n>", "From 1 to 5; it is 3 unless set.", |w, skill: i64| {
        w.level.skill =
            Some(skill).filter(|it| (1..=5).contains(it)).ok_or("skills go from 1 to 5")?;
        Ok(())
    });
    let doc = "It is single with one player and coop with more, unless set.";
    table.setup("mode <single|coop|deathmatch>", doc, |w, mode: String| {
        w.level.mode = match mode.as_str() {
            "single" => Mode::Single,
            "coop" => Mode::Coop,
            _ => Mode::Deathmatch,
        };
        Ok(())
    });
    table.check("level has ended", "An exit has taken effect.", |w, ()| {
        let has_ended = matches!(w.level.exit_in, Some(..=0));
        Ok(Verdict::new(
            has_ended,
            if has_ended { "the level has ended" } else { "the level goes on" },
        ))
    });
}

fn players(table: &mut Table) {
    type Place = (u32, f32, f32, Option<f32>);
    let put = |w: &mut Rts, (n, x, y, z): Place| {
        w.change(|level| level.alter(n, |it| it.position = [x, y, z.unwrap_or_default()]))
    };
    table.setup("player <n> starts at <x> <y> [<z>]", "Players start at 0 0 0 unless told.", put);
    table.event("player <n> moves to <x> <y> [<z>]", "At once, touching nothing on the way.", put);
    table.event("player <n> presses use", "The use key is down for this one tic.", |w, n: u32| {
        w.change(|level| level.alter(n, |it| (it.holds_use, it.taps_use) = (true, true)))
    });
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
        "At 0 0 0, with 100 health and nothing else.",
        |w, n: u32| w.change(|level| level.alter(n, |it| it.respawn([0.0; 3]))),
    );
    table.change("player <n> joins", "A new player, at 0 0 0.", |w, n: u32| {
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
    fn set(w: &mut Rts, n: u32, item: &str, amount: f32) -> Outcome {
        let item = item_name(item);
        if [&b"ARMOUR"[..], b"USING"].contains(&&item[..]) {
            return Err("this follows from the rest; set one colour of armour, or hold use".into());
        }
        w.change(|level| level.alter(n, |it| it.set(&item, amount * unit_of(&item))))
    }
    let doc = "Sets health, ammo, armour, a key, a weapon or a powerup's seconds; the amount is 1 unless given.";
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
fn item_name(item: &str) -> Vec<u8> {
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

fn things(table: &mut Table) {
    type Appearance = (String, Option<String>, f32, f32, Option<f32>, Option<i64>, Option<f32>);
    table.change(
        "thing <type> [named <name>] at <x> <y> [<z>] [tag <tag>] [health <health>]",
        "A thing is there, with 100 health unless told. Other phrases take its name, or a type for the oldest living one.",
        |w, (kind, name, x, y, z, tag, health): Appearance| {
            let health = Some(health.unwrap_or(USUAL_HEALTH)).filter(|&it| it > 0.0).ok_or("a thing starts alive")?;
            let thing = Thing::new(name.unwrap_or(kind.clone()), &loose(kind), [x, y, z.unwrap_or_default()]);
            w.level.spawn(Thing { tag: tag.unwrap_or_default(), health, ..thing });
            w.change(|_| Ok(()))
        },
    );
    let doc = "Scripts may call the type by this editor number. Write it before any such thing.";
    table.setup("type <type> has number <number>", doc, |w, (kind, number): (String, u32)| {
        w.level.things.number(&kind, number);
        Ok(())
    });
    let doc = "It is killed, or goes without being killed.";
    table.change("thing <name> <dies|vanishes>", doc, |w, (name, verb): (String, String)| {
        with_thing(w, &name, |level, id| level.remove(id, verb == "dies"))
    });
    table.event(
        "every <type> dies",
        "All living things of the type are killed.",
        |w, kind: String| {
            w.level.things.find(&kind)?;
            let all = w.level.things.living(&loose(kind)).cloned().unwrap_or_default();
            all.into_iter().for_each(|id| w.level.remove(id, true));
            w.change(|_| Ok(()))
        },
    );
    table.event(
        "thing <name> moves to <x> <y> [<z>]",
        "On a path, it may reach its node.",
        |w, (name, x, y, z): (String, f32, f32, Option<f32>)| {
            with_thing(w, &name, |level, id| move_thing(level, id, [x, y, z.unwrap_or_default()]))
        },
    );
    table.event(
        "thing <name> follows its path",
        "It moves to the centre of its next node.",
        |w, name: String| {
            let thing = w.level.things.get(w.level.things.find(&name)?).filter(|it| it.node.0 != 0);
            let thing = thing.ok_or_else(|| format!("{name} is not on a path"))?;
            let to = w
                .level
                .areas
                .get(thing.node)
                .map_or(thing.position, |area| [area.x, area.y, area.z]);
            with_thing(w, &name, |level, id| move_thing(level, id, to))
        },
    );
}

fn with_thing(w: &mut Rts, name: &str, change: impl FnOnce(&mut Level, Entity)) -> Outcome {
    w.change(|level| level.things.find(name).map(|id| change(level, id)))
}

fn move_thing(level: &mut Level, id: Entity, to: [f32; 3]) {
    level.things.get_mut(id).into_iter().for_each(|thing| thing.position = to);
    level.things.on_the_move.push(id);
}

fn thing_checks(table: &mut Table) {
    fn find<'w>(w: &'w Rts, name: &str) -> Outcome<&'w Thing> {
        Ok(w.level.things.get(w.level.things.find(name)?).ok_or("that thing is gone")?)
    }
    table.check(
        "level has <count> living <type>",
        "How many things of a type are alive.",
        |w, (count, kind): (Amount, String)| {
            let found = w.level.things.count(&loose(&kind)) as u32;
            Ok(Verdict::new(count.accepts(found), format!("the level has {found} living {kind}")))
        },
    );
    table.check(
        "thing <name> has <amount> health",
        "What a living thing has left.",
        |w, (name, amount): (String, Amount)| {
            let health = find(w, &name)?.health;
            Ok(Verdict::new(amount.accepts(health), format!("{name} has {health} health")))
        },
    );
    table.check(
        "thing <name> is in state <state>",
        "The last state that it was sent to.",
        |w, (name, state): (String, String)| {
            let found = &find(w, &name)?.state;
            Ok(Verdict::new(*found == loose(state), format!("{name} is in state {}", text(found))))
        },
    );
    table.check(
        "thing <name> is at <x> <y>",
        "Where it is.",
        |w, (name, x, y): (String, Amount, Amount)| {
            let [at_x, at_y, _] = find(w, &name)?.position;
            Ok(Verdict::new(
                x.accepts(at_x) && y.accepts(at_y),
                format!("{name} is at {at_x} {at_y}"),
            ))
        },
    );
}

fn sectors(table: &mut Table) {
    let doc = "A rectangle of the map. Sector 0 is wherever no other is.";
    table.setup(
        "sector <index> covers <x1> <y1> <x2> <y2>",
        doc,
        |w, (index, x1, y1, x2, y2): (u32, f32, f32, f32, f32)| {
            w.level.sectors.cover(index.into(), [x1, y1, x2, y2]);
            Ok(())
        },
    );
    table.setup(
        "sector <index> has tag <tag>",
        "For commands that pick sectors by tag.",
        |w, (index, tag): (u32, i64)| {
            w.level.sectors.get_mut(index.into()).tag = tag;
            Ok(())
        },
    );
    const PART: &str = "sector <index> has <floor|ceiling|light> <value>";
    table.change(
        PART,
        "Unless set, these are 0, 128 and 160.",
        |w, (index, part, value): (u32, String, f32)| {
            w.level.sectors.get_mut(index.into()).adjust(Part::named(part.as_bytes()), value, true);
            w.level.notices.push_back(Notice::Heights);
            w.change(|_| Ok(()))
        },
    );
    table.check(
        PART,
        "A sector's height or light.",
        |w, (index, part, value): (u32, String, Amount)| {
            let found = *w.level.sectors.get(index.into()).part(Part::named(part.as_bytes()));
            Ok(Verdict::new(value.accepts(found), format!("sector {index} has {part} {found}")))
        },
    );
    let doc = "ACTIVATE_LINETYPE with this tag moves its activator there.";
    table.setup("tag <tag> teleports to <x> <y>", doc, |w, (tag, x, y): (i64, f32, f32)| {
        w.level.teleports.insert(tag, [x, y, 0.0]);
        Ok(())
    });
}

fn switches(table: &mut Table) {
    let doc = "A linedef with a script-switching type is crossed or used.";
    table.event(
        "player <n> crosses|uses a line that <enables|disables> tag <tag>",
        doc,
        |w, (n, verb, tag): (u32, String, u32)| switch(w, Some(n), &verb, "tag", &tag.to_string()),
    );
    table.event(
        "a monster crosses|uses a line that <enables|disables> tag <tag>",
        "The same, with no player.",
        |w, (verb, tag): (String, u32)| switch(w, None, &verb, "tag", &tag.to_string()),
    );
    let doc = "A player's thing does it, as in a weapon's state or with an inventory item.";
    table.event(
        "player <n> <enables|disables> <tag|script> <name>",
        doc,
        |w, (n, verb, by, name): (u32, String, String, String)| {
            switch(w, Some(n), &verb, &by, &name)
        },
    );
    table.event(
        "a thing <enables|disables> <tag|script> <name>",
        "A thing that is not a player does it.",
        |w, (verb, by, name): (String, String, String)| switch(w, None, &verb, &by, &name),
    );
    table.check(
        "tag <word> is enabled",
        "A script with that word for a tag remains and is enabled.",
        |w, word: String| {
            let tag = w
                .stage
                .unit
                .symbol(word.to_ascii_uppercase())
                .ok_or_else(|| format!("no script has the word {word} for a tag"))?;
            let is_enabled = w.call(|cx| cx.call(rts::IsWordEnabled { tag })).unwrap_or_default();
            Ok(Verdict::new(
                is_enabled,
                format!(
                    "{} script with tag {word} is enabled",
                    if is_enabled { "a" } else { "no" }
                ),
            ))
        },
    );
}

fn switch(w: &mut Rts, player: Option<u32>, verb: &str, noun: &str, name: &str) -> Outcome {
    player.map(|number| w.level.player(number)).transpose()?;
    let (enable, by): (_, Players) = (verb == "enables", player.into_iter().collect());
    let symbol = |key: Vec<u8>| {
        w.stage.unit.symbol(key).ok_or_else(|| format!("the scripts have no {noun} {name}"))
    };
    match (noun, name.parse::<u32>()) {
        ("tag", Ok(tag)) => w.call(|cx| cx.call(rts::SwitchNumber { tag: tag.into(), enable, by })),
        ("tag", Err(_)) => {
            let tag = symbol(name.to_ascii_uppercase().into_bytes())?;
            w.call(|cx| cx.call(rts::SwitchWord { tag, enable, by }))
        }
        _ => {
            let name = symbol(loose(name))?;
            w.call(|cx| cx.call(rts::SwitchName { name, enable, by }))
        }
    };
    Ok(())
}

fn menus(table: &mut Table) {
    fn answer(w: &mut Rts, n: u32, choice: u32) -> Outcome {
        if !w.level.menu_shown_to.iter().any(|it| it == n) {
            return Err(format!("player {n} sees no menu").into());
        }
        if w.call(|cx| cx.call(rts::MenuAnswered { player: n.into(), choice: choice.into() }))
            != Some(true)
        {
            return Err(format!("the menu has no option {choice}").into());
        }
        w.level.menu_shown_to = Players::default();
        Ok(())
    }
    table.event(
        "player <n> picks <option>",
        "Answers the open menu; options count from 1.",
        |w, (n, option): (u32, u32)| answer(w, n, option),
    );
    table.event("player <n> cancels the menu", "Closes it with no answer.", |w, n: u32| {
        answer(w, n, 0)
    });
    table.check("player <n> sees a menu", "A menu is open for the player.", |w, n: u32| {
        w.level.player(n)?;
        let sees = w.level.menu_shown_to.iter().any(|it| it == n);
        Ok(Verdict::new(sees, format!("player {n} sees {} menu", if sees { "a" } else { "no" })))
    });
}
