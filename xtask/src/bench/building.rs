//! The suites that measure whole processes, and the files that they make.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::game::{self, Lua};
use super::process::{side_by_side, size};
use super::running::{DG_WORKLOADS, workload};
use super::{Rig, bytes, compared, heading, levels, ratio, row, time};
use crate::install;

const STOCK: &str = "dg/tbamud/trg";
const QDOOM: &str = "rts/edge-classic/mods/qdoom.rts";
/// How often each process runs. The growth suite's are long, and their ratios need less.
const RUNS: u32 = 11;
const GROWTH_RUNS: u32 = 3;

pub(super) fn building(rig: &Rig) -> Result<()> {
    heading("Work", &["trigc", "Lua 5.4", "Ratio"]);
    if let Some(stock) = rig.real(STOCK) {
        let (bin, chunk) = (rig.scratch("stock.bin"), rig.scratch("ports.luac"));
        let source = lua_source(rig, size(&stock)?, size)?;
        let mut commands = [rig.build_command(&stock, &bin), luac(&source, &chunk)];
        let costs = side_by_side(commands.each_mut(), RUNS)?;
        let work = "Building the stock DG triggers, beside `luac5.4` on as many bytes";
        row(work, compared(costs.map(|it| it.elapsed), time));
        row("The same, in processor time", compared(costs.map(|it| it.seconds), time));

        let compiled =
            |source: &Path| game::printed(&mut luac(source, &chunk)).and_then(|_| size(&chunk));
        compiled(&lua_source(rig, size(&bin)?, compiled)?)?;
        let loads = rig.game(Lua::Standard)?.measure([("load", &bin), ("lua-load", &chunk)])?;
        let work = "Loading and verifying that `.bin`, beside loading as many bytes";
        row(work, compared(loads.map(|it| it.seconds), time));
    }
    let [all] = side_by_side([Command::new(&rig.trigc).arg("check").arg(&rig.corpus)], RUNS)?;
    let work = format!("`trigc check` of the whole corpus, {}", bytes(size(&rig.corpus)?));
    row(&work, [format!("{}, {}", time(all.seconds), bytes(all.peak_bytes)), "".into(), "".into()]);
    Ok(())
}

fn luac(source: &Path, chunk: &Path) -> Command {
    let mut luac = Command::new("luac5.4");
    luac.arg("-o").arg(chunk).arg(source);
    luac
}

/// Writes the ports over and over, each as a function, until `size_of` that file is about `wanted`.
fn lua_source(rig: &Rig, wanted: f64, size_of: impl Fn(&Path) -> Result<f64>) -> Result<PathBuf> {
    let ports = DG_WORKLOADS.iter().map(|name| fs::read_to_string(workload(name, "lua")));
    let ports = ports.collect::<Result<Vec<_>, _>>()?;
    let write = |copies| {
        let function = |(index, port): (usize, &String)| {
            let code = port.split_once('\n').map_or("", |(_title, code)| code);
            format!("script{index} = function()\n{code}end\n")
        };
        let text = String::from_iter(ports.iter().cycle().take(copies).enumerate().map(function));
        rig.write("ports.lua", &text)
    };
    let sample = 100 * ports.len();
    write((wanted / size_of(&write(sample)?)? * sample as f64) as usize)
}

pub(super) fn sizes(rig: &Rig) -> Result<()> {
    heading("Size", &["trigc", "Beside", "Ratio"]);
    for (name, path) in [("The stock DG triggers", STOCK), ("`qdoom.rts`", QDOOM)] {
        let Some(scripts) = rig.real(path) else { continue };
        let sizes = [size(&rig.build(&scripts, &["--strip"])?)?, size(&scripts)?];
        row(&format!("{name} with `--strip`, beside the source"), compared(sizes, bytes));
    }
    let program = |source: PathBuf, flags: &[String]| {
        game::compile(&[source], flags, &rig.scratch("program"))?;
        size(&rig.scratch("program"))
    };
    let lua = "#include <lauxlib.h>\n#include <lualib.h>\n\
               int main(int n, char **a) {\n  lua_State *l = luaL_newstate();\n  \
               luaL_openlibs(l);\n  return luaL_dofile(l, a[n - 1]);\n}\n";
    let empty = program(rig.write("empty.c", "int main(void) {}")?, &[])?;
    let lua = program(rig.write("lua.c", lua)?, &Lua::Standard.flags().map(String::from))? - empty;
    for (name, test, dialect) in [
        ("The runtime for DG, in a game", "released.c", Some("dg")),
        ("The runtime for RTS, in a game that saves", "api.c", Some("rts")),
        ("The runtime for every dialect, in that game", "api.c", None),
    ] {
        let built = dialect.map_or_else(install::build_runtime, install::build_runtime_for)?;
        let source = crate::root().join("crates/capi/tests").join(test);
        let ours = program(source, &game::runtime_flags(&built))? - empty;
        row(&format!("{name}, beside Lua"), compared([ours, lua], bytes));
    }
    Ok(())
}

pub(super) fn growth(rig: &Rig) -> Result<()> {
    heading("Generated triggers", &["2,000", "20,000", "Ratio of time", "Of memory"]);
    let measure = |shape: &str, file_name: &str, text: &dyn Fn(u32) -> String| {
        let build = |triggers: u32| {
            let script = rig.write(&format!("{triggers}.{file_name}"), &text(triggers))?;
            anyhow::Ok(rig.build_command(&script, &rig.scratch("grown.bin")))
        };
        let [few, many] = side_by_side([&mut build(2_000)?, &mut build(20_000)?], GROWTH_RUNS)?;
        let costs = [few, many].map(|it| format!("{}, {}", time(it.seconds), bytes(it.peak_bytes)));
        let ratios = [many.seconds / few.seconds, many.peak_bytes / few.peak_bytes].map(ratio);
        row(&format!("`{file_name}`{shape}"), costs.into_iter().chain(ratios));
        anyhow::Ok(())
    };
    for level in levels::ALL {
        measure("", level.file_name, &level.with_triggers)?;
    }
    for chain in levels::CHAINS {
        for (shape, after_last) in [(", in a chain", None), (", in a ring", Some(0))] {
            measure(shape, chain.file_name, &|count| (chain.with_triggers)(count, after_last))?;
        }
    }
    Ok(())
}
