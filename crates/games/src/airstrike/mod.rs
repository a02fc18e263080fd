//! A stand-in game for Airstrike levels. It has no physics: a sprite stays where it is created until a
//! scenario moves it, and dies only when one says so.

mod moves;
mod phrases;

use std::collections::{BTreeMap, BTreeSet};

use trigc_diagnostics::text;
use trigc_ir::level;
use trigc_runtime::hosts::airstrike as ports;
use trigc_runtime::{Context, Entity, Game, Linker, Players, Symbol, Ticks};

use trigc_scenario::{Flow, Host, Naming, Outcome, Phrases, Renumbering, Stage, World};

const GAME_FRAMES_PER_SECOND: u64 = 33;

pub(super) struct AirstrikeWorld {
    stage: Stage,
    air: Air,
    game: Option<Game<Air>>,
    /// Ticks from one of the host's frames to the next.
    frame_length: u64,
}

#[derive(Default)]
pub(super) struct Air {
    /// The live sprites, by entity, which is in order of age.
    sprites: BTreeMap<Entity, Sprite>,
    /// What the trace calls each sprite that there has been.
    names: Vec<String>,
    /// The live sprites that answer to each name, and those of each type.
    by_name: BTreeMap<String, BTreeSet<Entity>>,
    by_type: BTreeMap<String, BTreeSet<Entity>>,
    /// The velocity of each sprite that moves, in pixels a second.
    moving: BTreeMap<Entity, [f32; 2]>,
    winner: Players,
    outcome: Option<level::Outcome>,
}

#[derive(Default)]
struct Sprite {
    kind: Symbol,
    position: [f32; 2],
    controller: Symbol,
    target: Entity,
}

impl World for AirstrikeWorld {
    type Host = Air;

    const DIALECT: &'static str = "airstrike";
    const TICKS_PER_SECOND: u32 = 100;

    fn phrases(table: &mut Phrases<Self>) {
        phrases::events(table);
        phrases::checks(table);
    }

    fn new(stage: &Stage) -> Outcome<Self> {
        Ok(Self { stage: stage.clone(), air: Air::default(), game: None, frame_length: 1 })
    }

    fn begin(&mut self) -> Outcome {
        self.game = Some(self.stage.launch(linker(self.stage.players), &mut self.air)?);
        Ok(())
    }

    fn tick(&mut self, now: u64) -> Outcome<Flow> {
        for (entity, velocity) in &self.air.moving {
            let Some(sprite) = self.air.sprites.get_mut(entity) else { continue };
            let step = velocity.map(|speed| speed / Self::TICKS_PER_SECOND as f32);
            sprite.position = [0, 1].map(|axis| sprite.position[axis] + step[axis]);
        }
        if now.is_multiple_of(self.frame_length) {
            let per_second =
                |rate| Ticks((now.saturating_mul(rate) / u64::from(Self::TICKS_PER_SECOND)) as i64);
            let frame = ports::Frame {
                milliseconds: per_second(1000),
                number: per_second(GAME_FRAMES_PER_SECOND),
            };
            self.playing()?.call(frame);
        }
        Ok(match self.game.as_ref().is_none_or(Game::is_idle) {
            _ if self.air.outcome.is_some() => Flow::Ended,
            true if self.air.moving.is_empty() => Flow::Idle,
            _ => Flow::Busy,
        })
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        let Naming { action, role, name } = naming;
        // A sprite with no name goes by its type and number.
        let kind = name.bytes.split(|&byte| byte == b'#').next().unwrap_or_default();
        let lexicon = &self.stage.lexicon;
        match action.and(Some(role)) {
            Some("kind") => lexicon.require("sprite type", name),
            Some("controller") => lexicon.require("controller", name),
            Some("sprite" | "target" | "tag")
                if !lexicon.has(kind) && !lexicon.is_mentioned(kind) =>
            {
                lexicon.require("sprite", name)
            }
            _ => Ok(()),
        }
    }

    fn running(&mut self) -> Option<(&mut Game<Air>, &mut Air)> {
        Some((self.game.as_mut()?, &mut self.air))
    }

    fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.stage.unit = numbers.new.clone();
        for sprite in self.air.sprites.values_mut() {
            sprite.kind = numbers.symbol(sprite.kind);
            sprite.controller = numbers.symbol(sprite.controller);
        }
    }
}

impl AirstrikeWorld {
    fn playing(&mut self) -> Outcome<Context<'_, Air>> {
        Ok(self.game.as_mut().ok_or("the level has not begun")?.with(&mut self.air))
    }
}

impl Air {
    /// A sprite with no name is called by its type and number, as in `bird#4`.
    fn add(&mut self, sprite: Sprite, kind: &[u8], name: Option<String>) -> Entity {
        let number = self.names.len() + 1;
        let (entity, kind) = (Entity(number as i64), text(kind).into_owned());
        let name = name.unwrap_or_else(|| format!("{kind}#{number}"));
        self.by_name.entry(name.clone()).or_default().insert(entity);
        self.by_type.entry(kind).or_default().insert(entity);
        self.names.push(name);
        self.sprites.insert(entity, sprite);
        entity
    }

    fn remove(&mut self, entity: Entity) {
        let namesakes = self.name(entity).and_then(|name| self.by_name.get_mut(&name));
        namesakes
            .into_iter()
            .chain(self.by_type.values_mut())
            .for_each(|it| _ = it.remove(&entity));
        self.moving.remove(&entity);
        self.sprites.remove(&entity);
    }

    /// The oldest live sprite with this name, or else of this type.
    fn find(&self, name: &str) -> Option<Entity> {
        [&self.by_name, &self.by_type].iter().find_map(|index| index.get(name)?.first().copied())
    }

    fn position(&self, sprite: Entity) -> [f32; 2] {
        self.sprites.get(&sprite).map(|it| it.position).unwrap_or_default()
    }
}

impl Host for Air {
    fn name(&self, entity: Entity) -> Option<String> {
        self.names.get(usize::try_from(entity.0).ok()?.checked_sub(1)?).cloned()
    }
}

fn linker(players: u32) -> Linker<Air> {
    let mut linker = Linker::<Air>::new(ports::INTERFACE);
    linker
        .define(|cx, it: ports::SpriteX| cx.host.position(it.sprite)[0])
        .define(|cx, it: ports::SpriteY| cx.host.position(it.sprite)[1])
        .define(move |cx, it: ports::PlayerController| {
            let person = cx.unit().symbol(format!("player{}", it.player));
            person
                .filter(|_| it.player <= players.into())
                .or(cx.unit().symbol("koala"))
                .unwrap_or_default()
        })
        .define(|cx, it: ports::Sprite| {
            let sprite = Sprite { kind: it.kind, position: [it.x, it.y], ..Sprite::default() };
            let tag = it.tag.is_set().then(|| crate::spelt(&it.tag));
            let kind = cx.unit().symbol_name(it.kind);
            cx.host.add(sprite, kind, tag)
        })
        .define(|cx, it: ports::Ai| {
            cx.host.sprites.entry(it.sprite).and_modify(|sprite| sprite.controller = it.controller);
        })
        .define(|cx, it: ports::AiTarget| {
            cx.host.sprites.entry(it.sprite).and_modify(|sprite| sprite.target = it.target);
        })
        .define(|cx, it: ports::LevelWinner| cx.host.winner = it.winner)
        .define(|cx, _: ports::LevelDone| cx.host.outcome = Some(level::Outcome::Win))
        .define(|cx, _: ports::LevelFail| cx.host.outcome = Some(level::Outcome::Lose))
        .define(|cx, _: ports::LevelRestart| cx.host.outcome = Some(level::Outcome::Lose));
    linker
}
