//! Things that appear, move and die.

use trigc_diagnostics::text;
use trigc_runtime::Entity;

use super::Table;
use crate::rts::level::Level;
use crate::rts::things::{Thing, USUAL_HEALTH};
use crate::rts::{RtsWorld, loose};
use trigc_scenario::{Amount, Outcome, Verdict};

pub(super) fn add(table: &mut Table) {
    things(table);
    thing_checks(table);
}

fn things(table: &mut Table) {
    type Appearance = (String, Option<String>, f32, f32, Option<f32>, Option<i64>, Option<f32>);
    table.change(
        "thing <type> [named <name>] at <x> <y> [<z>] [tag <tag>] [health <health>]",
        "A thing is there, with 100 health unless told. Other phrases take its name, or a type for the oldest living one.",
        |w, (kind, name, x, y, z, tag, health): Appearance| {
            let health = Some(health.unwrap_or(USUAL_HEALTH)).filter(|&it| it > 0.0).ok_or("a thing starts alive")?;
            let thing = Thing::new(name.unwrap_or(kind.clone()), &loose(kind), z.map_or(w.level.on_floor([x, y]), |z| [x, y, z]));
            w.level.spawn(Thing { tag: tag.unwrap_or_default(), health, ..thing });
            w.change(|_| Ok(()))
        },
    );
    let doc = "Scripts may call the type by this editor number. Write it before any such thing.";
    table.setup("type <new-type> has number <number>", doc, |w, (kind, number): (String, u32)| {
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

fn with_thing(w: &mut RtsWorld, name: &str, change: impl FnOnce(&mut Level, Entity)) -> Outcome {
    w.level.place_things();
    w.change(|level| level.things.find(name).map(|id| change(level, id)))
}

fn move_thing(level: &mut Level, id: Entity, to: [f32; 3]) {
    level.things.get_mut(id).into_iter().for_each(|thing| thing.position = to);
    level.things.on_the_move.push(id);
}

fn thing_checks(table: &mut Table) {
    fn find<'w>(w: &'w RtsWorld, name: &str) -> Outcome<&'w Thing> {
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
