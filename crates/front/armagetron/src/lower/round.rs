//! The exports that start a round and play a tick of it.

use trigc_ir::{FunctionId, ModuleBuilder, Type, values};

use super::{Item, Lowering, ensure_list};
use crate::vocabulary::Kind;

/// Gives the function that starts a match.
pub(super) fn define(m: &ModuleBuilder, lowering: &Lowering, items: &[Item]) -> FunctionId {
    let (monitors, zones): (Vec<_>, Vec<_>) =
        items.iter().partition(|it| it.element.kind == Kind::Monitor);
    let mut steps: Vec<_> = zones.iter().filter_map(|zone| lowering.zone(zone)).collect();
    steps.extend(lowering.fortresses.iter().map(|fortresses| fortresses.check_survivor));
    steps.extend(monitors.iter().map(|monitor| lowering.monitor(monitor)));
    let lobby = &lowering.lobby;
    let (is_playing, elapsed) =
        (m.global("is_playing", Type::Bool), m.global("elapsed", Type::Ticks));
    let reset = reset(m, lowering, &zones);
    m.export("start_round", |b| {
        b.set(is_playing, true);
        b.set(elapsed, 0);
        b.set(lowering.time, 0);
        let is_everyone_placed = lobby.start_round(b);
        b.call(reset, &[]);
        b.unless(is_everyone_placed, || {
            b.fault(m.text("the map has no spawn that every player may use"))
        });
    });
    m.export("tick", |b| {
        b.unless(b.get(is_playing), || b.ret_nothing());
        let seconds = |milliseconds| b.div(b.int_to_float(b.cast(Type::Int, milliseconds)), 1000);
        b.set(elapsed, b.add(b.get(elapsed), b.param(0)));
        b.set(lowering.time, seconds(b.get(elapsed)));
        b.set(lowering.step, seconds(b.param(0).into()));
        if !zones.is_empty() {
            lobby.locate_cycles(b);
        }
        lowering.monitors.values().for_each(|monitor| monitor.start_tick(b));
        steps.iter().for_each(|&step| _ = b.call(step, &[]));
    });
    // This also fits a match from another build to this one.
    m.function("init", &[], None, |b| {
        lobby.create_lists(b);
        lowering.monitors.values().for_each(|monitor| ensure_list(b, monitor.contributions));
        lowering.fortresses.iter().for_each(|fortresses| fortresses.create(b, &zones));
        b.when(b.get(is_playing), || {
            lobby.choose_seats(b);
            b.call(reset, &[]);
        });
    })
}

/// Puts zones, monitors and settings as they are when a round starts.
fn reset(m: &ModuleBuilder, lowering: &Lowering, zones: &[&Item]) -> FunctionId {
    let deal_fortresses = lowering.fortresses.as_ref().map(|fortresses| {
        m.function("deal_fortresses", &[], None, |b| fortresses.deal(b, lowering, zones))
    });
    // In a reload this spares the zones and monitors that are as they were.
    m.function("reset", &[], None, |b| {
        for &(item, global, value) in lowering.resets.borrow().iter() {
            b.unless(b.is_kept(item), || b.set(global, value));
        }
        for (name, usual, global) in lowering.settings.borrow().iter() {
            b.set(*global, b.host("server_setting", values![m.symbol(name), *usual]));
        }
        deal_fortresses.into_iter().for_each(|deal| _ = b.call(deal, &[]));
    })
}
