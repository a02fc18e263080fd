//! The suites that run scripts, in the C game.

use std::path::PathBuf;

use anyhow::Result;

use super::game::{Lua, Measure, Side};
use super::{Rig, bytes, compared, heading, levels, ratio, row, time};

pub(super) const DG_WORKLOADS: [&str; 6] = [
    "string_fields",
    "quest_dialogue",
    "arith_loop",
    "guild_guard",
    "ambient_switch",
    "host_calls",
];
const INI_WORKLOAD: &str = "cell_entry";

pub(super) fn workload(name: &str, extension: &str) -> PathBuf {
    crate::root().join("bench/workloads").join(name).with_extension(extension)
}

/// A workload's `.bin`, and its port.
fn scripts(rig: &Rig, name: &str, extension: &str) -> Result<[PathBuf; 2]> {
    Ok([rig.build(&workload(name, extension), &[])?, workload(name, "lua")])
}

fn dg_sides([bin, port]: &[PathBuf; 2]) -> [Side<'_>; 4] {
    [("dg-started", bin), ("dg-lines", bin), ("dg-dispatched", bin), ("lua-room", port)]
}

fn ini_sides([bin, port]: &[PathBuf; 2]) -> [Side<'_>; 2] {
    [("ini-cell", bin), ("lua-cell", port)]
}

pub(super) fn check(rig: &Rig) -> Result<()> {
    let game = rig.game(Lua::Standard)?;
    for name in DG_WORKLOADS {
        game.check(&dg_sides(&scripts(rig, name, "trg")?))?;
    }
    game.check(&ini_sides(&scripts(rig, INI_WORKLOAD, "map")?))
}

pub(super) fn events(rig: &Rig) -> Result<()> {
    let (standard, jit) = (rig.game(Lua::Standard)?, rig.game(Lua::Jit)?);
    let seconds = |it: Measure| it.seconds;
    heading(
        "Workload",
        &[
            "Lua 5.4",
            "Started by the game",
            "The same, with lines",
            "Dispatched",
            "Started, over LuaJIT with its JIT off",
            "With it on",
        ],
    );
    let mut products = [1.0; 5];
    for name in DG_WORKLOADS {
        let scripts = scripts(rig, name, "trg")?;
        let sides @ [ours, .., port] = dg_sides(&scripts);
        let [started, lines, dispatched, lua] = standard.measure(sides)?.map(seconds);
        let [again, off, on] = jit.measure([ours, port, ("jit-lua-room", port.1)])?.map(seconds);
        let ratios = [started / lua, lines / lua, dispatched / lua, again / off, again / on];
        products.iter_mut().zip(ratios).for_each(|(product, ratio)| *product *= ratio);
        row(&format!("`{name}`"), [time(lua)].into_iter().chain(ratios.map(ratio)));
    }
    let means = products.map(|it: f64| ratio(it.powf(1.0 / DG_WORKLOADS.len() as f64)));
    row("Geometric mean", [String::new()].into_iter().chain(means));

    let scripts = scripts(rig, INI_WORKLOAD, "map")?;
    let sides @ [ours, port] = ini_sides(&scripts);
    let [dispatched, lua] = standard.measure(sides)?.map(seconds);
    let [again, off, on] = jit.measure([ours, port, ("jit-lua-cell", port.1)])?.map(seconds);
    let ratios = [dispatched / lua, again / off, again / on].map(ratio);
    let cells = [time(lua), String::new(), String::new()].into_iter().chain(ratios);
    row(&format!("`{INI_WORKLOAD}` (INI, always dispatched)"), cells);
    Ok(())
}

pub(super) fn sleepers(rig: &Rig) -> Result<()> {
    let rts = rig.build(&rig.write("sleepers.rts", &levels::rts_sleepers())?, &[])?;
    let dg = rig.build(&rig.write("sleepers.trg", &levels::dg_sleepers())?, &[])?;
    let port = workload("sleepers", "lua");
    heading(
        "10,000 sleepers for 240 ticks",
        &["trigc", "Lua", "Ratio", "Memory", "Lua's", "Ratio"],
    );
    for (lua, name, [in_c, in_lua]) in [
        (Lua::Standard, "Lua 5.4", ["lua-sleepers-c", "lua-sleepers"]),
        (Lua::Jit, "LuaJIT", ["jit-lua-sleepers-c", "jit-lua-sleepers"]),
    ] {
        let sides = [("rts-sleepers", &*rts), ("dg-sleepers", &dg), (in_c, &port), (in_lua, &port)];
        let [rts, dg, in_c, in_lua] = rig.game(lua)?.measure(sides)?;
        for (dialect, ours) in [("RTS", rts), ("DG", dg)] {
            // Lua gets the better of its two schedulers in each column.
            let times = compared([ours.seconds, in_c.seconds.min(in_lua.seconds)], time);
            let held = compared([ours.bytes, in_c.bytes.min(in_lua.bytes)], bytes);
            row(&format!("{dialect}, beside {name}"), times.into_iter().chain(held));
        }
    }
    Ok(())
}

pub(super) fn idle(rig: &Rig) -> Result<()> {
    const COUNTS: [u32; 3] = [100, 10_000, 100_000];
    heading("Dialect", &["A tick with 100 idle triggers", "Ratio with 10,000", "With 100,000"]);
    for (dialect, level) in [("rts", levels::RTS), ("dg", levels::DG), ("ini", levels::INI)] {
        let mut made = Vec::new();
        for count in COUNTS {
            // A DG world gives the same few triggers to many rooms.
            let text = (level.with_triggers)(if dialect == "dg" { COUNTS[0] } else { count });
            let script = rig.write(&format!("idle-{count}.{}", level.file_name), &text)?;
            made.push((format!("{dialect}-idle:{count}"), rig.build(&script, &[])?));
        }
        let sides = [0, 1, 2].map(|index| (&*made[index].0, &*made[index].1));
        let [few, more, most] = rig.game(Lua::Standard)?.measure(sides)?.map(|it| it.seconds);
        row(&dialect.to_uppercase(), [time(few), ratio(more / few), ratio(most / few)]);
    }
    Ok(())
}
