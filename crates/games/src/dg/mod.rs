//! A small MUD for DG Scripts: rooms, mobs, objects and players, and what they can do to each other.
//!
//! It raises every event as tbaMUD does, but has no dice of its own: mobs do not wander or pick
//! fights, and every blow lands.

mod imports;
mod load;
mod model;
mod moves;
mod names;
mod phrases;
mod play;
mod traced;

use trigc_dg_text::Owner;
use trigc_runtime::hosts::dg;
use trigc_runtime::{Game, Ticks, TriggerId};

use imports::entity;
use model::{Character, Id, Mud, Object, Place, Room, Vnum};
use play::Play;
use trigc_scenario::{Flow, Naming, Outcome, Phrases, Refusal, Renumbering, Stage, World};

pub(super) struct DgWorld {
    stage: Stage,
    mud: Mud,
    game: Game<Mud>,
    /// The last pulse whose heartbeat has run.
    pulse: u64,
    atlas: std::cell::OnceCell<moves::Atlas>,
}

impl World for DgWorld {
    type Host = Mud;

    const DIALECT: &'static str = "dg";
    const TICKS_PER_SECOND: u32 = 10;

    fn phrases(table: &mut Phrases<Self>) {
        phrases::add(table);
    }

    /// Boots the world, so that a scenario can name what the zones load. When one trigger is
    /// started by hand, the rooms and prototypes are there but nothing else stirs.
    fn new(stage: &Stage) -> Outcome<Self> {
        Self::boot(stage, |_| true)
    }

    fn begin(&mut self) -> Outcome {
        Ok(())
    }

    fn start(&mut self, key: &str) -> Outcome {
        let triggers = || self.stage.unit.triggers();
        let found = triggers()
            .find(|it| it.key == key)
            .or_else(|| triggers().find(|it| it.name.eq_ignore_ascii_case(key)));
        let known = || triggers().flat_map(|it| [it.key.into_owned(), it.name.into_owned()]);
        let trigger = found.ok_or_else(|| Refusal::unknown("trigger", key, known()))?.id;
        let kind = self.game.call(&mut self.mud, dg::TriggerKind { trigger });
        let kind = usize::try_from(kind).ok().and_then(|kind| Owner::ALL.get(kind));
        let kind =
            kind.ok_or("an earlier trigger has the same vnum, so the game never finds this one")?;

        let room = Id::room((1..).find(|&vnum| self.mud.room(vnum).is_none()).unwrap_or_default());
        self.mud.rooms.insert(room, Room { name: b"An Empty Room".into(), ..Room::default() });
        let owner = match kind {
            Owner::Mob => self.mud.add_character(Character::new(Some(-1), b"mob", b"a mob"), room),
            Owner::Object => {
                self.mud.add_object(Object::new(-1, b"object", b"an object"), Place::Floor(room))
            }
            Owner::Room => room,
        };
        self.mud.started_by_hand = Some(owner);
        self.bind_stand_ins(trigger, room);
        self.game.call(&mut self.mud, dg::Start { owner: owner.into(), trigger });
        Ok(())
    }

    fn tick(&mut self, _: u64) -> Outcome<Flow> {
        self.play(|_| {});
        Ok(if self.game.is_idle() && !self.mud.is_lively() { Flow::Idle } else { Flow::Busy })
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        names::check(self, naming)
    }

    fn running(&mut self) -> Option<(&mut Game<Mud>, &mut Mud)> {
        Some((&mut self.game, &mut self.mud))
    }

    fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.stage.unit = numbers.new.clone();
    }
}

impl DgWorld {
    /// The zones that are not `awake` keep their rooms, but have no triggers and load nothing.
    fn boot(stage: &Stage, awake: impl Fn(Vnum) -> bool) -> Outcome<Self> {
        let mut mud = load::world(&stage.unit);
        mud.zones.retain(|&zone, _| awake(zone));
        let game = stage.launch(imports::linker(stage), &mut mud)?;
        let mut world = Self { stage: stage.clone(), mud, game, pulse: 0, atlas: <_>::default() };
        match stage.starts[..] {
            [_, ..] => world.mud.zones.values_mut().for_each(|zone| zone.mode = 0),
            [] => world.play(|play| load::boot(play, &stage.unit, awake)),
        }
        Ok(world)
    }

    /// Puts in `room` whoever the trigger's event would have brought, if the trigger asks for them.
    fn bind_stand_ins(&mut self, trigger: TriggerId, room: Id) {
        let (mud, game) = (&mut self.mud, &mut self.game);
        let wanted = game.call(mud, dg::StartVariables { trigger });
        let mut player = |name: &[u8]| mud.add_character(Character::new(None, name, name), room);
        let actor = entity((wanted & 1 != 0).then(|| player(b"Actor")));
        let victim = entity((wanted & 2 != 0).then(|| player(b"Victim")));
        let thing = || mud.add_object(Object::new(-1, b"thing", b"a thing"), Place::Floor(room));
        let object = entity((wanted & 4 != 0).then(thing));
        game.call(mud, dg::BindForStart { actor, victim, object });
    }

    /// Acts in the present pulse. The game reads commands after its heartbeat, so that runs first.
    fn play<T>(&mut self, act: impl FnOnce(&mut Play<'_, '_>) -> T) -> T {
        let (now, mut context) = (self.stage.now(), self.game.with(&mut self.mud));
        let mut play = Play(&mut context);
        if std::mem::replace(&mut self.pulse, now) != now {
            play.0.call(dg::Tick { now: Ticks(now.cast_signed()) });
            play.heartbeat(now);
        }
        act(&mut play)
    }
}
