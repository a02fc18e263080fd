//! What a scenario can do to the world, and ask of it.
//!
//! A `<sprite>` is a tag, a name from `new`, or a type, which means its oldest live sprite.

use trigc_diagnostics::quote;
use trigc_runtime::hosts::airstrike as ports;
use trigc_runtime::{Entity, Players, Symbol};

use super::{AirstrikeWorld, Sprite};
use trigc_scenario::{Amount, Host, Outcome, Phrases, Refusal, Ticks, Verdict};

/// A level's own lines can credit this many, whoever flies them.
const MOST_PLAYERS: u32 = 4;

pub(super) fn events(table: &mut Phrases<AirstrikeWorld>) {
    table.setup(
        "frames last <time>",
        "The game runs its scripts only this often, and not in every tick.",
        |world, time: Ticks| {
            world.frame_length = time.0.max(1);
            Ok(())
        },
    );
    table.event(
        "new <type> at <x> <y> [named <name>] [by player <n>]",
        "The game itself creates a sprite, as a plane drops a bomb.",
        |world, (kind, x, y, name, by): (String, f32, f32, Option<String>, Option<u32>)| {
            let (symbol, by) = (world.symbol("sprite type", &kind)?, world.player(by)?);
            let sprite = Sprite { kind: symbol, position: [x, y], ..Sprite::default() };
            let sprite = world.air.add(sprite, kind.as_bytes(), name);
            world.playing()?.call(ports::SpriteCreated { sprite, kind: symbol, by });
            Ok(())
        },
    );
    table.event(
        "player <n> shoots <sprite>",
        "A sprite dies, and that player is credited.",
        |world, (by, name): (u32, String)| world.kill(&name, Some(by)),
    );
    table.event("<sprite> dies", "A sprite dies with no killer.", |world, name: String| {
        world.kill(&name, None)
    });
    table.event(
        "<sprite> moves to <x> <y>",
        "A sprite is there at once.",
        |world, (name, x, y): (String, f32, f32)| {
            world.sprite(&name).map(|it| it.position = [x, y])
        },
    );
    table.event(
        "<sprite> flies at <vx> <vy>",
        "A sprite keeps moving, in pixels a second.",
        |world, (name, vx, vy): (String, f32, f32)| {
            let sprite = world.find(&name)?;
            match [vx, vy] {
                [0.0, 0.0] => world.air.moving.remove(&sprite),
                velocity => world.air.moving.insert(sprite, velocity),
            };
            Ok(())
        },
    );
    table.event(
        "<sprite> gets controller <controller>",
        "The game gives a sprite another controller, as when a player takes it over.",
        |world, (name, controller): (String, String)| {
            let (sprite, controller) =
                (world.find(&name)?, world.symbol("controller", &controller)?);
            world.sprite(&name)?.controller = controller;
            world.playing()?.call(ports::ControllerChanged { sprite, controller });
            Ok(())
        },
    );
    table.event(
        "console <activate|inactivate> <trigger>",
        "Someone types this command in the game's shell.",
        |world, (verb, trigger): (String, String)| {
            let switch = ports::SwitchTrigger {
                name: world.symbol("trigger", &trigger)?,
                on: verb == "activate",
            };
            let exists = world.playing()?.call(switch);
            exists.then_some(()).ok_or(format!("{} is not a trigger", quote(trigger)).into())
        },
    );
    table.event(
        "console aim <type> <tag> [<controller>]",
        "Someone types this command in the game's shell.",
        |world, (kind, tag, controller): (String, String, Option<String>)| {
            let controller =
                world.symbol("controller", controller.as_deref().unwrap_or("zombie"))?;
            let aim = ports::Aim {
                kind: world.symbol("sprite type", &kind)?,
                tag: world.symbol("tag", &tag)?,
                controller,
            };
            world.playing()?.call(aim);
            Ok(())
        },
    );
}

pub(super) fn checks(table: &mut Phrases<AirstrikeWorld>) {
    table.check(
        "<count> <type> <alive|created|killed>",
        "The level's own counters for a sprite type.",
        |world, (count, name, counter): (Amount, String, String)| {
            let kind = world.symbol("sprite type", &name)?;
            let mut game = world.playing()?;
            let found = match counter.as_str() {
                "alive" => game.call(ports::LiveCount { kind }),
                "created" => game.call(ports::CreatedCount { kind }),
                _ => game.call(ports::KilledCount { kind }),
            };
            Ok(Verdict::new(count.accepts(found as f64), format!("the count is {found}")))
        },
    );
    table.check(
        "every <type> chases <target>",
        "There are live sprites of a type, and all have this target.",
        |world, (name, target): (String, String)| {
            let (kind, target) = (world.symbol("sprite type", &name)?, world.target(&target)?);
            let all = world.air.sprites.values().filter(|it| it.kind == kind);
            let (count, chasing) =
                (all.clone().count(), all.filter(|it| it.target == target).count());
            Ok(Verdict::new(count > 0 && chasing == count, format!("{chasing} of {count} do")))
        },
    );
    table.check(
        "<sprite> chases <target>",
        "A sprite's target, which may be `nothing`.",
        |world, (name, target): (String, String)| {
            let found = world.sprite(&name)?.target;
            let called = world.air.name(found).map_or("nothing".into(), quote);
            Ok(Verdict::new(found == world.target(&target)?, format!("it chases {called}")))
        },
    );
    table.check(
        "<sprite> is under <controller>",
        "A sprite's controller.",
        |world, (name, controller): (String, String)| {
            let found = world.sprite(&name)?.controller;
            let facts = match world.stage.unit.symbol_name(found) {
                b"" => "it has no controller".into(),
                found => format!("its controller is {}", quote(found)),
            };
            Ok(Verdict::new(found == world.symbol("controller", &controller)?, facts))
        },
    );
    table.check(
        "<sprite> is at <x> <y>",
        "Where a sprite is.",
        |world, (name, x, y): (String, Amount, Amount)| {
            let [at_x, at_y] = world.sprite(&name)?.position;
            Ok(Verdict::new(x.accepts(at_x) && y.accepts(at_y), format!("it is at {at_x} {at_y}")))
        },
    );
    table.check(
        "player <n> is the winner",
        "Whom `level-winner` last recorded.",
        |world, player: u32| {
            if !(1..=MOST_PLAYERS).contains(&player) {
                world.player(Some(player))?;
            }
            let winner = world.air.winner.iter().next();
            let facts = winner
                .map_or("there is no winner".into(), |it| format!("player {it} is the winner"));
            Ok(Verdict::new(winner == Some(player), facts))
        },
    );
}

impl AirstrikeWorld {
    fn symbol(&self, noun: &str, name: &str) -> Outcome<Symbol> {
        let unit = &self.stage.unit;
        unit.symbol(trigc_diagnostics::bytes_of(name))
            .ok_or_else(|| Refusal::unknown(noun, name, unit.symbols()))
    }

    fn player(&self, number: Option<u32>) -> Outcome<Players> {
        match number {
            Some(number) if !(1..=self.stage.players).contains(&number) => Err(format!(
                "there is no player {number}; a `players` line says how many there are"
            )
            .into()),
            _ => Ok(number.into_iter().collect()),
        }
    }

    fn find(&self, name: &str) -> Outcome<Entity> {
        self.air.find(name).ok_or_else(|| {
            let known = self.air.by_name.iter().chain(&self.air.by_type);
            Refusal::unknown(
                "live sprite",
                name,
                known.filter(|it| !it.1.is_empty()).map(|it| it.0),
            )
        })
    }

    fn sprite(&mut self, name: &str) -> Outcome<&mut Sprite> {
        let entity = self.find(name)?;
        Ok(self.air.sprites.entry(entity).or_default())
    }

    fn target(&self, name: &str) -> Outcome<Entity> {
        if name == "nothing" { Ok(Entity::NONE) } else { self.find(name) }
    }

    fn kill(&mut self, name: &str, by: Option<u32>) -> Outcome {
        let (sprite, by) = (self.find(name)?, self.player(by)?);
        self.air.remove(sprite);
        self.playing()?.call(ports::SpriteDied { sprite, by });
        Ok(())
    }
}
