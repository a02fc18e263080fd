//! Armagetron's geometry, its dealing of ids, and its placing of cycles.
//!
//! The map comes from the unit's tables. What a match changes is in the program's own lists.

mod claims;
mod geometry;
mod seating;

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::vec::Vec;

use trigc_bytecode::arithmetic::to_float;
use trigc_vm::{Handle, Heap, Vm};

use self::claims::{Claims, Grab, Ids, Order, Set};
use self::geometry::{Placement, Point, Pose, Vertex};
use self::seating::{Ledger, Overflow, Respawn, Seat, Seating, Spawn};
use crate::hosts::armagetron as ports;
use crate::linker::Functions;
use crate::{FaultKind, Players, Symbol, Unit};

/// Work that may be done for each player is charged for this many.
const PLAYERS: usize = 64;

pub(super) fn functions<H: 'static>(unit: &Unit) -> Functions<H> {
    let mut functions = Functions::default();
    define_dealing(unit, &mut functions);
    define_seating(unit, &mut functions);
    define_geometry(unit, &mut functions);
    functions
}

fn define_dealing<H: 'static>(unit: &Unit, functions: &mut Functions<H>) {
    let ids = Ids {
        teams: unit.rows().map(|it: ports::TeamId| it.name.bytes().to_vec()).collect(),
        players: unit.rows().map(|it: ports::PlayerId| it.name.bytes().to_vec()).collect(),
        links: unit.rows().map(|it: ports::PlayerId| index(it.team_id)).collect(),
    };
    functions.define(move |cx, args: ports::DealIds| {
        cx.vm.spend(PLAYERS * (ids.teams.len() + ids.players.len() + PLAYERS))?;
        spend_on_lists(cx.vm, &[args.team_numbers])?;
        let grabs = [("one", Grab::One), ("balanced", Grab::Balanced), ("all", Grab::All)];
        let grab = policy(cx.unit(), args.grab, &grabs)?;
        let order = policy(
            cx.unit(),
            args.id_order,
            &[("document", Order::Document), ("sorted", Order::Sorted)],
        )?;
        let heap = &mut cx.vm.state.heap;
        let Claims { mates, teams, players } =
            claims::deal(&ids, heap.list(args.team_numbers)?, grab, order);
        let lists = [(args.mates, mates), (args.team_claims, teams), (args.player_claims, players)];
        lists
            .into_iter()
            .try_for_each(|(list, sets)| fill(heap, list, sets.into_iter().map(Set::cast_signed)))
    });
}

fn define_seating<H: 'static>(unit: &Unit, functions: &mut Functions<H>) {
    const OVERFLOWS: [(&str, Overflow); 2] =
        [("wingman", Overflow::Wingman), ("common", Overflow::Common)];
    let all_spawns: Rc<[Spawn]> = spawns(unit).into();

    let spawns = all_spawns.clone();
    functions.define(move |cx, args: ports::SeatPlayers| {
        // Each player may look through the spawns of each team-mate.
        cx.vm.spend(PLAYERS * PLAYERS * (spawns.len() + 1))?;
        spend_on_lists(cx.vm, &[args.mates, args.team_claims, args.player_claims, args.ledger])?;
        let overflow = policy(cx.unit(), args.overflow, &OVERFLOWS)?;
        let heap = &mut cx.vm.state.heap;
        let claims = &read_claims(heap, [args.mates, args.team_claims, args.player_claims])?;
        let ledger = Seating { spawns: &spawns, claims, overflow }.start_round();
        write_ledger(heap, args.ledger, &ledger)?;
        Ok((1..).zip(&ledger.latest).filter_map(|(number, seat)| seat.and(Some(number))).collect())
    });

    let spawns = all_spawns.clone();
    functions.define(move |cx, args: ports::ReseatPlayer| {
        cx.vm.spend(PLAYERS * (spawns.len() + PLAYERS))?;
        spend_on_lists(cx.vm, &[args.mates, args.team_claims, args.player_claims, args.ledger])?;
        let overflow = policy(cx.unit(), args.overflow, &OVERFLOWS)?;
        let respawn =
            policy(cx.unit(), args.respawn, &[("same", Respawn::Same), ("new", Respawn::New)])?;
        let heap = &mut cx.vm.state.heap;
        let claims = &read_claims(heap, [args.mates, args.team_claims, args.player_claims])?;
        let mut ledger = read_ledger(heap.list(args.ledger)?, spawns.len());
        let seating = Seating { spawns: &spawns, claims, overflow };
        let has_place =
            index(args.player).is_some_and(|it| seating.respawn(&mut ledger, it, respawn));
        write_ledger(heap, args.ledger, &ledger)?;
        Ok(has_place)
    });

    functions.define(move |cx, args: ports::SeatCoordinate| {
        spend_on_lists(cx.vm, &[args.ledger])?;
        let ledger = read_ledger(cx.vm.state.heap.list(args.ledger)?, all_spawns.len());
        let coordinate = || {
            let seat = (*ledger.latest.get(index(args.player)?)?)?;
            let pose = all_spawns.get(seat.spawn)?.pose_after(seat.earlier, args.size, args.speed);
            [pose.position, pose.direction].as_flattened().get(index(args.part)?).copied()
        };
        coordinate().ok_or(FaultKind::Misuse("asked where a player with no place is"))
    });
}

fn define_geometry<H: 'static>(unit: &Unit, functions: &mut Functions<H>) {
    functions.define(|cx, args: ports::InCircle| {
        spend_on_players(cx.vm, args.among, 1)?;
        let cycles = cycles(cx.vm.state.heap.list(args.positions)?, args.among);
        let inside =
            cycles.filter(|it| geometry::circle_holds([args.x, args.y], args.radius, it.1));
        Ok(inside.map(|it| it.0).collect())
    });

    let mut polygons = BTreeMap::<_, Vec<_>>::new();
    for it in unit.rows::<ports::ZoneVertex>() {
        let vertex = Vertex { start: [it.x, it.y], velocity: [it.x_speed, it.y_speed] };
        polygons.entry(it.zone).or_default().push(vertex);
    }
    functions.define(move |cx, args: ports::InPolygon| {
        let vertices = polygons.get(&args.zone).map_or(&[][..], Vec::as_slice);
        spend_on_players(cx.vm, args.among, 4 + vertices.len())?;
        let at = Placement {
            time: args.time,
            centre: [args.x, args.y],
            scale: args.scale,
            angle: args.angle,
        };
        let holds = geometry::polygon(vertices, at);
        let cycles = cycles(cx.vm.state.heap.list(args.positions)?, args.among);
        Ok(cycles.filter(|it| holds(it.1)).map(|it| it.0).collect())
    });

    functions.define(|cx, args: ports::NearestPlayer| {
        spend_on_players(cx.vm, args.among, 2)?;
        let distance = |it: &(u32, Point)| geometry::distance_squared([args.x, args.y], it.1);
        let cycles = cycles(cx.vm.state.heap.list(args.positions)?, args.among);
        let nearest = cycles.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        Ok(nearest.map_or(-1, |it| i64::from(it.0) - 1))
    });
}

/// Pays for a number of steps of geometry, for each of these players.
fn spend_on_players(vm: &mut Vm, players: Players, steps: usize) -> Result<(), FaultKind> {
    vm.spend(2 * steps * (1 + players.0.count_ones() as usize))
}

fn spend_on_lists(vm: &mut Vm, lists: &[Handle]) -> Result<(), FaultKind> {
    lists.iter().try_for_each(|&list| vm.spend(4 * vm.state.heap.list(list)?.len()))
}

fn spawns(unit: &Unit) -> Vec<Spawn> {
    let spawn = |it: ports::SpawnPoint| Spawn {
        pose: Pose { position: [it.x, it.y], direction: [it.xdir, it.ydir] },
        team_id: index(it.team_id),
        player_id: index(it.player_id),
        at_start: it.at_start,
        at_respawn: it.at_respawn,
        seats: Vec::new(),
    };
    let mut spawns: Vec<_> = unit.rows().map(spawn).collect();
    for seat in unit.rows::<ports::SpawnSeat>() {
        if let Some(spawn) = index(seat.spawn_point).and_then(|row| spawns.get_mut(row)) {
            spawn
                .seats
                .push(Pose { position: [seat.x, seat.y], direction: [seat.xdir, seat.ydir] });
        }
    }
    spawns
}

/// The choice that the game named. The empty symbol is the first, which is the default.
fn policy<T: Copy>(unit: &Unit, name: Symbol, choices: &[(&str, T)]) -> Result<T, FaultKind> {
    let name = unit.symbol_name(name);
    let choice = choices.iter().find(|it| name.is_empty() || it.0.as_bytes() == name);
    choice.map(|it| it.1).ok_or(FaultKind::Misuse("was given a policy that does not exist"))
}

/// The number and the position of each of these players.
fn cycles(positions: &[i64], among: Players) -> impl Iterator<Item = (u32, Point)> {
    let (pairs, _) = positions.as_chunks();
    among.iter().filter_map(|number| Some((number, pairs.get(number as usize - 1)?.map(to_float))))
}

/// Tables and lists write "none" as -1.
fn index(word: i64) -> Option<usize> {
    usize::try_from(word).ok()
}

fn fill(
    heap: &mut Heap,
    list: Handle,
    mut words: impl Iterator<Item = i64>,
) -> Result<(), FaultKind> {
    heap.truncate(list, 0)?;
    words.try_for_each(|word| heap.push(list, word))
}

fn read_claims(heap: &Heap, lists: [Handle; 3]) -> Result<Claims, FaultKind> {
    let sets =
        |list| heap.list(list).map(|words| words.iter().map(|it| it.cast_unsigned()).collect());
    Ok(Claims { mates: sets(lists[0])?, teams: sets(lists[1])?, players: sets(lists[2])? })
}

/// A ledger is a word for each spawn, and then two seats for each player.
fn write_ledger(heap: &mut Heap, list: Handle, ledger: &Ledger) -> Result<(), FaultKind> {
    let words =
        |seat: &Option<Seat>| seat.map_or([-1; 2], |it| [it.spawn as i64, it.earlier as i64]);
    let seats =
        ledger.started.iter().zip(&ledger.latest).flat_map(|(started, latest)| [started, latest]);
    fill(heap, list, ledger.last_used.iter().copied().chain(seats.flat_map(words)))
}

fn read_ledger(words: &[i64], spawns: usize) -> Ledger {
    let (last_used, seats) = words.split_at_checked(spawns).unwrap_or_default();
    let seat = |spawn, earlier| Some(Seat { spawn: index(spawn)?, earlier: index(earlier)? });
    let seats = seats.as_chunks().0.iter().map(|&[a, b, c, d]| (seat(a, b), seat(c, d)));
    let (started, latest) = seats.unzip();
    Ledger { started, latest, last_used: last_used.to_vec() }
}
