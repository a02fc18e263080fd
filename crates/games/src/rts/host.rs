//! What scripts can ask of the level and do to it. Any other action is only traced.

use trigc_diagnostics::text;
use trigc_runtime::areas::Body;
use trigc_runtime::hosts::rts;
use trigc_runtime::{Context, Entity, Linker, Players, Symbol, TriggerId};

use super::level::{Level, Notice};
use super::player::{self, Benefit, HEALTH, LIMIT, Player};
use super::sectors::Part;
use super::things::Thing;

type Cx<'a> = Context<'a, Level>;

/// The tics that `GOTOMAP`, `HUB_EXIT` and an exit line take.
const MAP_CHANGE_DELAY: i64 = 5;

pub(super) fn linker() -> Linker<Level> {
    let mut linker = Linker::new(rts::INTERFACE);
    queries(&mut linker);
    player_actions(&mut linker);
    thing_actions(&mut linker);
    map_actions(&mut linker);
    game_actions(&mut linker);
    linker
}

pub(super) fn pass_on_notices(cx: &mut Cx) {
    while let Some(notice) = cx.host.notices.pop_front() {
        let of = |number: u32| Some((i64::from(number), cx.host.players.get(&number)?));
        match notice {
            Notice::Joined(number) => cx.call(rts::PlayerJoined { player: number.into() }),
            Notice::Left(number) => cx.call(rts::PlayerLeft { player: number.into() }),
            Notice::Moved(number) => {
                let Some((player, it)) = of(number) else { continue };
                let Body { x, y, z, radius, height, sector, sector_tag } =
                    cx.host.body(it.position, player::SIZE);
                cx.call(rts::PlayerMoved { player, x, y, z, radius, height, sector, sector_tag });
            }
            Notice::Life(number) => {
                let Some((player, it)) = of(number) else { continue };
                cx.call(rts::PlayerLifeChanged { player, alive: it.is_alive() });
            }
            Notice::UseKey(number) => {
                let Some((player, it)) = of(number) else { continue };
                cx.call(rts::UseKeyChanged { player, held: it.holds_use });
            }
            Notice::Amounts => cx.call(rts::AmountsChanged {}),
            Notice::Heights => cx.call(rts::HeightsChanged {}),
            Notice::Things => cx.call(rts::ThingsChanged {}),
            Notice::Killed(thing) => cx.call(rts::ThingKilled { thing }),
        }
    }
}

/// Things think after triggers, so an arrival is first seen in the next tic.
pub(super) fn follow_paths(cx: &mut Cx) {
    for id in std::mem::take(&mut cx.host.things.on_the_move) {
        let node = cx
            .host
            .things
            .get(id)
            .filter(|it| it.health > 0.0)
            .map(|it| it.node)
            .unwrap_or_default();
        if node != TriggerId::default() && cx.host.is_in(id, node) {
            let next = cx.call(rts::NodeReached { node, thing: id });
            cx.host.things.get_mut(id).into_iter().for_each(|thing| thing.node = next);
        }
    }
}

/// Defines actions that change the level, and passes on what has changed before the script goes on.
macro_rules! actions {
    ($linker:ident; $($($action:ident)|+ => |$level:ident, $args:pat_param| $body:expr;)*) => {$(
        actions!(@each $linker; $($action)+; |$level, $args| $body);
    )*};
    (@each $linker:ident; $($action:ident)+; |$level:ident, $args:pat_param| $body:expr) => {$(
        $linker.define(|cx, $args: rts::$action| {
            let $level = &mut *cx.host;
            $body;
            pass_on_notices(cx);
        });
    )+};
}

fn queries(linker: &mut Linker<Level>) {
    linker
        .define(|cx, _: rts::SkillLevel| cx.host.skill)
        .define(|cx, _: rts::GameMode| cx.host.mode as i64)
        .define(|cx, _: rts::PlayersInGame| cx.host.players.keys().copied().collect())
        .define(|cx, _: rts::LocalPlayer| cx.host.players.keys().take(1).copied().collect())
        .define(|cx, it: rts::FloorHeight| cx.host.sectors.get(it.sector).floor)
        .define(|cx, it: rts::CeilingHeight| cx.host.sectors.get(it.sector).ceiling)
        .define(|cx, it: rts::SectorAt| cx.host.sectors.at(it.x, it.y))
        .define(|cx, it: rts::HasExisted| cx.host.things.has_existed(cx.host.name_of(it.thing)))
        .define(|cx, it: rts::LivingCount| cx.host.things.count(cx.host.name_of(it.thing)) as i64)
        .define(|cx, it: rts::NextLivingThing| {
            // Only `WAIT_UNTIL_DEAD` asks.
            let id = cx
                .host
                .next_in(cx.host.name_of(it.thing), it.area, it.after)
                .unwrap_or(Entity::NONE);
            cx.host.things.get_mut(id).into_iter().for_each(|thing| thing.is_awaited = true);
            id
        })
        .define(|cx, it: rts::PlayerAmount| {
            let player =
                u32::try_from(it.player).ok().and_then(|number| cx.host.players.get(&number));
            player.map_or(0.0, |player| player.amount(cx.host.name_of(it.item)))
        })
        .define(|_, _: rts::ReleaseVoice| {});
}

fn name(level: &Level, symbol: Symbol) -> Vec<u8> {
    level.name_of(symbol).to_vec()
}

fn player_actions(linker: &mut Linker<Level>) {
    actions! { linker;
        Damageplayer => |level, it| level.alter_living(it.players, |player| player.lose(HEALTH, it.amount));
        Healplayer => |level, it| {
            level.alter_living(it.players, |player| player.top_up(HEALTH, it.amount, it.limit))
        };
        Givearmour => |level, it| {
            let colour = name(level, it.colour);
            level.alter_living(it.players, |player| player.give_armour(&colour, it.amount, it.limit))
        };
        GiveBenefit => |level, it| {
            apply(level, it.players, [it.item, it.class], [it.amount, it.limit], Player::give)
        };
        LoseBenefit => |level, it| {
            apply(level, it.players, [it.item, it.class], [it.amount, it.limit], Player::take)
        };
        ReplaceWeapon => |level, it| {
            let (old, new) = (name(level, it.old), name(level, it.new));
            level.alter_living(it.players, |player| player.replace_weapon(&old, &new))
        };
        TeleportToStart => |level, it| teleport(level, it.players, level.start);
    }
}

fn apply(
    level: &mut Level,
    players: Players,
    names: [Symbol; 2],
    [amount, limit]: [f32; 2],
    change: fn(&mut Player, &Benefit),
) {
    let [item, class] = &names.map(|it| name(level, it));
    let capacity = level.limits.get(item.strip_suffix(LIMIT).unwrap_or(item)).copied();
    let benefit = Benefit { item, class, amount, limit, capacity };
    level.alter_living(players, |player| change(player, &benefit));
}

fn teleport(level: &mut Level, players: Players, to: [f32; 3]) {
    level.alter_living(players, |player| player.position = to);
}

fn thing_actions(linker: &mut Linker<Level>) {
    actions! { linker;
        Spawnthing | SpawnthingAmbush | SpawnthingFlash => |level, it| {
            let (kind, floor) = (name(level, it.thing), level.sectors.get(level.sectors.at(it.x, it.y)).floor);
            let thing = Thing::new(text(&kind).into_owned(), &kind, [it.x, it.y, it.z.max(floor)]);
            level.spawn(Thing { tag: it.tag, node: it.path, ..thing })
        };
        DamageMonsters => |level, it| {
            for id in level.matching(level.name_of(it.thing), it.tag, it.area) {
                if level.things.get(id).is_some_and(|thing| thing.is_monster) {
                    level.damage(id, it.amount);
                }
            }
        };
        ThingEvent => |level, it| {
            for id in level.matching(level.name_of(it.thing), it.tag, it.area) {
                enter_state(level, id, it.state);
            }
        };
        ReplaceThing => |level, it| {
            let old = level.name_of(it.old);
            for id in [level.matching(old, 0, it.area), level.corpses(old, it.area)].concat() {
                level.replace(id, &name(level, it.new));
            }
        };
        PathEvent => |level, it| enter_state(level, it.thing, it.state);
    }
}

fn enter_state(level: &mut Level, id: Entity, state: Symbol) {
    let state = name(level, state);
    if let Some(thing) = level.things.get_mut(id) {
        thing.state = state;
    }
}

fn map_actions(linker: &mut Linker<Level>) {
    actions! { linker;
        MoveSector => |level, it| {
            let part = Part::named(level.name_of(it.plane));
            for index in level.sectors.tagged(it.tag) {
                level.adjust(index, part, it.amount, it.absolute);
            }
        };
        Sectorv => |level, it| level.adjust(it.sector, Part::named(level.name_of(it.plane)), it.amount, false);
        LightSector => |level, it| {
            for index in level.sectors.tagged(it.tag) {
                level.adjust(index, Part::Light, it.amount, it.absolute);
            }
        };
        Sectorl => |level, it| level.adjust(it.sector, Part::Light, it.amount, false);
    }
    linker.define(|cx, it: rts::ActivateLinetype| match it.line_type {
        // The stock line types that switch scripts.
        418..=421 | 440 | 441 | 454..=461 => {
            cx.call(rts::SwitchNumber {
                tag: it.tag,
                enable: it.line_type < 457,
                by: it.activator,
            });
        }
        // And those that end the level.
        11 | 51 | 52 | 124 | 197 | 198 => cx.host.exit_after(MAP_CHANGE_DELAY),
        _ => {
            cx.host.start_movers(it.line_type, it.tag);
            let is_teleport = matches!(it.line_type, 39 | 97 | 174 | 195 | 207..=210);
            let of_map = cx.host.map.as_ref().and_then(|map| map.teleports.get(&it.tag));
            if let Some(&to) = cx.host.teleports.get(&it.tag).or(of_map.filter(|_| is_teleport)) {
                teleport(cx.host, it.activator, to);
                pass_on_notices(cx);
            }
        }
    });
}

fn game_actions(linker: &mut Linker<Level>) {
    actions! { linker;
        ShowMenu | ShowMenuLdf => |level, it| level.menu_shown_to = it.players;
        Skill => |level, it| level.skill = it.skill;
        Exitlevel | Secretexit => |level, it| level.exit_after(it.delay.0);
        Gotomap | HubExit => |level, _| level.exit_after(MAP_CHANGE_DELAY);
        Exitgame => |level, _| level.exit_after(0);
    }
}
