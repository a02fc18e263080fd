//! The queries and actions that scripts ask of the MUD.

use trigc_dg_text::{Owner, Words};
use trigc_runtime::hosts::dg;
use trigc_runtime::{self as runtime, Context, Entity, Linker, Text};

use trigc_scenario::Stage;

use super::model::names::DIRECTIONS;
use super::model::{Id, Mud, Value, Vnum};
use super::play::Play;

/// The kind of entity that follows the three kinds of owner.
const PLAYER: i64 = 3;

impl From<Entity> for Id {
    fn from(entity: Entity) -> Self {
        Self(entity.0.try_into().unwrap_or_default())
    }
}

impl From<Id> for Entity {
    fn from(id: Id) -> Self {
        Self(id.0.into())
    }
}

pub(super) fn entity(id: Option<Id>) -> Entity {
    id.unwrap_or_default().into()
}

pub(super) fn linker(stage: &Stage) -> Linker<Mud> {
    let mut linker = Linker::new(dg::INTERFACE);
    define_actions(&mut linker, stage);
    define_queries(&mut linker);
    define_fields(&mut linker);
    linker
}

/// A charmed mob cannot give script commands. `log` and `hunt` are only traced. The words after
/// `else` are the script error for an action that fails.
fn define_actions(linker: &mut Linker<Mud>, stage: &Stage) {
    macro_rules! actions {
        (|$play:ident, $owner:ident, $it:ident| $($port:ident => $action:expr $(, else $error:literal)?;)*) => {$(
            let _log = stage.logger();
            linker.define(move |cx, $it: dg::$port| {
                let (mut $play, $owner) = (Play(cx), Id::from($it.owner));
                if !$play.is_charmed($owner) {
                    let _ = $action$(.ok_or_else(|| _log($error)))?;
                }
            });
        )*};
    }
    actions! { |play, owner, it|
        Echo => play.echo(owner, &it.text.bytes());
        Send => play.address(it.target.into(), true, &it.text.bytes()), else "`send` finds nobody to send to";
        Echoaround => play.address(it.target.into(), false, &it.text.bytes()), else "`echoaround` finds nobody to show it around";
        Asound => play.sound_next_door(owner, &it.text.bytes());
        Zoneecho => play.echo_in_zone(it.room as Vnum, &it.text.bytes());
        Recho => play.echo_in_range(it.first as Vnum, it.last as Vnum, &it.text.bytes());
        Load => play.load(owner, &it.kind.bytes(), &it.vnum.bytes(), &it.target.bytes(), &it.slot.bytes()), else "`load` finds no such mob, object or room";
        Purge => play.purge(owner, &it.target.bytes()), else "`purge` finds no such mob or object";
        Teleport => play.teleport_named(owner, &it.target.bytes(), &it.room.bytes()), else "`teleport` finds no such character or room";
        Force => play.force(owner, &it.target.bytes(), &it.command.bytes()), else "`force` finds nobody to force";
        Damage => play.damage(it.target.into(), it.amount as i32), else "`damage` finds nobody to harm";
        Door => play.change_exit(&it.room.bytes(), &it.direction.bytes(), &it.field.bytes(), &it.text.bytes()), else "`door` finds no such room, direction or field";
        At => play.at(owner, &it.room.bytes(), &it.command.bytes()), else "`at` finds no such room";
        Transform => play.transform(owner, it.vnum as Vnum), else "`transform` finds no such vnum";
        Move => play.move_objects(owner, &it.object.bytes(), &it.room.bytes()), else "`move` finds no such room";
        Kill => play.kill(owner, it.target.into()), else "`kill` finds nobody whom it may attack";
        Junk => play.junk(owner, &it.object.bytes());
        Goto => play.teleport_named(owner, b"self", &it.room.bytes()), else "`goto` finds no such room";
        Follow => play.start_following(owner, it.target.into());
        Remember => play.remember(owner, &it.target.bytes(), Some(&it.command.bytes())), else "`remember` finds nobody to remember";
        Forget => play.remember(owner, &it.target.bytes(), None), else "`forget` finds nobody to forget";
        Timer => play.set_field(owner, "timer", it.hours.to_string().as_bytes());
        Setval => play.set_field(owner, &format!("val{}", it.index), it.value.to_string().as_bytes());
        Cast => play.cast(owner, &it.text.bytes());
        Affect => play.affect(owner, &it.target.bytes(), &it.property.bytes(), &it.value.bytes(), it.hours);
    }
    linker
        .define(|cx, it: dg::Say| {
            Play(cx).interpret(it.owner.into(), &[b"say ", &*it.text.bytes()].concat())
        })
        .define(|cx, it: dg::Emote| {
            Play(cx).interpret(it.owner.into(), &[b"emote ", &*it.text.bytes()].concat())
        })
        .define(|cx, it: dg::Command| Play(cx).interpret(it.owner.into(), &it.text.bytes()));
}

fn define_queries(linker: &mut Linker<Mud>) {
    macro_rules! queries {
        (|$mud:ident, $it:ident| $($port:ident => $answer:expr;)*) => {$(
            linker.define(|cx, $it: dg::$port| {
                let $mud = &mut *cx.host;
                $answer
            });
        )*};
    }
    queries! { |mud, it|
        Kind => match mud.kind(it.thing.into()) {
            Some(kind) => kind as i64,
            None if mud.exists(it.thing.into()) => PLAYER,
            None => -1,
        };
        Find => entity(mud.resolve(it.owner.into(), &it.name.bytes()));
        FindCharacter => entity(mud.target(it.owner.into(), &it.name.bytes()));
        FindNear => entity(match it.kind {
            kind if kind == Owner::Mob as i64 => mud.character_near(it.owner.into(), &it.name.bytes()),
            kind if kind == Owner::Object as i64 => mud.object_near(it.owner.into(), &it.name.bytes()),
            _ => mud.room_of(it.owner.into()),
        });
        Field => text(mud.field(it.owner.into(), it.thing.into(), &it.name.to_string(), &it.argument.bytes()));
        RandomCharacter => {
            let (owner, people) = (it.owner.into(), mud.people_near(it.owner.into()).into_iter());
            entity(pick(people.filter(|&other| other != owner && mud.can_see(owner, other) && mud.is_target(other)), it.roll))
        };
        RandomDirection => {
            let exits = (0..6).filter(|&direction| mud.exit(it.owner.into(), direction).is_some());
            pick(exits, it.roll).map_or("", |direction| DIRECTIONS.name(direction)).into()
        };
        Calendar => text(mud.calendar(&it.unit.bytes()).map(Value::Number));
        CountPeople => mud.room(it.room as Vnum).map_or(-1, |room| mud.people_near(room).len() as i64);
        CountMobs => {
            let people = mud.people_near(Id::room(it.room as Vnum));
            let vnums = people.iter().filter_map(|id| mud.characters.get(id)).map(|one| one.vnum.unwrap_or(-1));
            vnums.filter(|&vnum| i64::from(vnum) == it.vnum).count() as i64
        };
        CountObjects => mud.count_objects(mud.floor_near(Id::room(it.room as Vnum)), &it.name.bytes()).into();
        FullCommand => {
            let mut names = Words::new(&mud.command_names);
            let names = std::iter::repeat_with(|| names.word());
            // The game's list starts with a placeholder, which is what empty text finds.
            let mut names = [&b"RESERVED"[..]].into_iter().chain(names.take_while(|name| !name.is_empty()));
            names.find(|name| name.starts_with(&it.word.bytes())).unwrap_or_default().into()
        };
        WatchClock => match it.wanted && mud.started_by_hand != Some(it.owner.into()) {
            true => _ = mud.clocked.insert(it.owner.into(), it.without_players),
            false => _ = mud.clocked.remove(&it.owner.into()),
        };
    }
    // It is never happy hour.
    linker.define(|_, _: dg::HappyHour| 0);
}

/// Each field has an import of its own, and the model answers them all by name.
fn define_fields(linker: &mut Linker<Mud>) {
    linker.define_with(|port| {
        let field = port.name().strip_prefix("field_")?.to_owned();
        let gives_entity = port.result() == Some(runtime::Type::Entity);
        Some(move |cx: &mut Context<'_, Mud>, arguments: &[runtime::Value]| {
            let (thing, argument) = match arguments {
                [runtime::Value::Entity(thing)] => (*thing, &Text::UNSET),
                [runtime::Value::Entity(thing), runtime::Value::Text(argument)] => {
                    (*thing, argument)
                }
                _ => return None,
            };
            match cx.host.field(thing.into(), thing.into(), &field, &argument.bytes()) {
                Some(Value::Thing(id)) if gives_entity => Some(entity(id).into()),
                value => (!gives_entity).then(|| text(value).into()),
            }
        })
    });
}

fn text(value: Option<Value>) -> Text {
    match value {
        None => Text::UNSET,
        Some(Value::Number(number)) => i64::from(number).into(),
        Some(value) => value.into_bytes().as_slice().into(),
    }
}

fn pick<T>(choices: impl Iterator<Item = T>, roll: i64) -> Option<T> {
    let choices: Vec<T> = choices.collect();
    let index = usize::try_from(roll).ok()?.checked_rem(choices.len())?;
    choices.into_iter().nth(index)
}
