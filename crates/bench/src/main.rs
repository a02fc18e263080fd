//! Prints the table of `docs/performance.md`.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use trigc_bench::process::{self, copies_for, lua_source, size};
use trigc_bench::scripts::WORKLOADS;
use trigc_bench::timing::side_by_side;
use trigc_bench::{Mode, idle, levels, sleepers};
use trigc_runtime::Program;

#[derive(Parser)]
struct Options {
    parts: Vec<Part>,
    /// The release build of trigc, with the C library beside it
    #[arg(long)]
    trigc: PathBuf,
    /// A folder of real scripts
    #[arg(long)]
    corpus: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    // A child's peak memory starts at its parent's, so these come while this process is small.
    Growth,
    Compiling,
    Footprint,
    Running,
    Idle,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scratch = tempfile::tempdir()?;
    if cfg!(feature = "luajit") {
        println!("\n| Work | trigc | LuaJIT | Ratio |\n|---|--:|--:|--:|");
        running(Mode::Interpreter, ", JIT off")?;
        return running(Mode::Jit, ", JIT on");
    }
    println!("| Work | trigc | Beside | Ratio |\n|---|--:|--:|--:|");
    let parts = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    parts.iter().try_for_each(|part| match part {
        Part::Running => running(Mode::Interpreter, ", beside Lua").and_then(|()| memory()),
        Part::Idle => idle(),
        Part::Compiling => options.compiling(scratch.path()),
        Part::Growth => options.growth(scratch.path()),
        Part::Footprint => options.footprint(scratch.path()),
    })
}

fn time(seconds: f64) -> String {
    match Duration::from_secs_f64(seconds) {
        short if seconds < 1e-6 => format!("{short:?}"),
        long => format!("{long:.2?}"),
    }
}

fn bytes(count: f64) -> String {
    if count < 1e6 { format!("{:.0} kB", count / 1e3) } else { format!("{:.1} MB", count / 1e6) }
}

fn row(work: &str, [ours, theirs]: [f64; 2], show: fn(f64) -> String) {
    println!("| {work} | {} | {} | {:.2} |", show(ours), show(theirs), ours / theirs);
}

fn running(mode: Mode, beside: &str) -> Result<()> {
    for workload in WORKLOADS {
        row(&format!("`{}`{beside}", workload.name), side_by_side(workload.pair(mode)?), time);
    }
    for crowd in &sleepers::CROWDS {
        let work = format!("10,000 {} sleepers for {} ticks{beside}", crowd.name, sleepers::TICS);
        row(&work, side_by_side(sleepers::pair(crowd, mode)?), time);
    }
    Ok(())
}

fn memory() -> Result<()> {
    let printed = Command::new(std::env::current_exe()?.with_file_name("memory")).output()?.stdout;
    let held: Vec<f64> =
        String::from_utf8(printed)?.split_whitespace().flat_map(str::parse).collect();
    let (&lua, ours) = held.split_last().context("no figures")?;
    for (crowd, &ours) in sleepers::CROWDS.iter().zip(ours) {
        row(&format!("The {} sleepers' memory, beside Lua", crowd.name), [ours, lua], bytes);
    }
    Ok(())
}

fn idle() -> Result<()> {
    for (name, tick) in [("RTS", idle::rts as fn(_) -> _), ("DG", idle::dg), ("INI", idle::ini)] {
        let [few, more, most] = side_by_side([tick(100)?, tick(10_000)?, tick(100_000)?]);
        row(&format!("{name} tick with 10,000 idle triggers, beside 100"), [more, few], time);
        row(&format!("{name} tick with 100,000 idle triggers, beside 100"), [most, few], time);
    }
    Ok(())
}

impl Options {
    fn build(&self, scripts: &Path, bin: &Path) -> Command {
        let mut trigc = Command::new(&self.trigc);
        trigc.args(["build", "--lenient", "--format", "short"]).arg(scripts).arg("-o").arg(bin);
        trigc
    }

    /// A path in the corpus, unless this corpus lacks it.
    fn real(&self, path: &str) -> Option<PathBuf> {
        let found = Some(self.corpus.join(path)).filter(|path| path.exists());
        found.or_else(|| (eprintln!("passing over {path}, which the corpus lacks"), None).1)
    }

    fn compiling(&self, scratch: &Path) -> Result<()> {
        let (bin, source) = (scratch.join("a.bin"), scratch.join("a.lua"));
        let stock = self.real("dg/tbamud/trg");
        if let Some(stock) = &stock {
            fs::write(&source, lua_source(copies_for(size(stock)?, |text| Ok(text.len()))?))?;
            let mut luac = Command::new("luac5.4");
            luac.arg("-o").arg(scratch.join("a.luac")).arg(&source);
            let costs = process::side_by_side([&mut self.build(stock, &bin), &mut luac])?;
            row(
                "Building the stock DG triggers, beside `luac5.4`",
                costs.map(|it| it.seconds),
                time,
            );

            let (lua, program) = (mlua::Lua::new(), fs::read(&bin)?);
            let dump = |text: &str| anyhow::Ok(lua.load(text).into_function()?.dump(false));
            let chunk =
                dump(&lua_source(copies_for(program.len() as f64, |it| Ok(dump(it)?.len()))?))?;
            let ours = || drop(black_box(Program::load(&program).expect("a build loads")));
            let theirs = || {
                drop(lua.load(&chunk).into_function().expect("a dump loads"));
                // Both sides pay for freeing what they loaded.
                lua.gc_collect().expect("it collects");
            };
            let times = side_by_side([Box::new(ours), Box::new(theirs)]);
            row("Loading and verifying them, beside Lua's loading", times, time);
        }
        let qdoom = self.real("rts/edge-classic/mods/qdoom.rts");
        for (name, scripts) in [("The stock DG triggers", stock), ("`qdoom.rts`", qdoom)] {
            let Some(scripts) = scripts else { continue };
            let [cost] = process::side_by_side([self.build(&scripts, &bin).arg("--strip")])?;
            let work =
                format!("{name} stripped (built in {}), beside the source", time(cost.seconds));
            row(&work, [size(&bin)?, size(&scripts)?], bytes);
        }
        let [all] =
            process::side_by_side([Command::new(&self.trigc).arg("check").arg(&self.corpus)])?;
        let work = format!("`trigc check` of the whole corpus, {}", bytes(size(&self.corpus)?));
        println!("| {work} | {}, {} | | |", time(all.seconds), bytes(all.peak_bytes));
        Ok(())
    }

    fn growth(&self, scratch: &Path) -> Result<()> {
        let measure = |shape: &str, file_name: &str, text: &dyn Fn(u32) -> String| {
            let build = |triggers: u32| -> Result<Command> {
                let script = scratch.join(format!("{triggers}.{file_name}"));
                fs::write(&script, text(triggers))?;
                Ok(self.build(&script, &scratch.join("a.bin")))
            };
            let costs = process::side_by_side([&mut build(20_000)?, &mut build(2_000)?])?;
            let work = format!("Building `{file_name}` with {shape}20,000 triggers, beside 2,000");
            row(&work, costs.map(|it| it.seconds), time);
            row("Its peak memory", costs.map(|it| it.peak_bytes), bytes);
            anyhow::Ok(())
        };
        for level in levels::ALL {
            measure("", level.file_name, &level.with_triggers)?;
        }
        for chain in levels::CHAINS {
            for (shape, after_last) in [("a chain of ", None), ("a ring of ", Some(0))] {
                measure(shape, chain.file_name, &|count| (chain.with_triggers)(count, after_last))?;
            }
        }
        Ok(())
    }

    fn footprint(&self, scratch: &Path) -> Result<()> {
        let capi = Path::new(env!("CARGO_MANIFEST_DIR")).join("../capi");
        let include = format!("-I{}", capi.join("include").display());
        let library = self.trigc.with_file_name("libtrigc_c.a").display().to_string();
        let mud = fs::read_to_string(capi.join("tests/released.c"))?;
        let lua = "#include <lua5.4/lauxlib.h>\n#include <lua5.4/lualib.h>\n\
                   int main(int n, char **a) {\n  lua_State *l = luaL_newstate();\n  \
                   luaL_openlibs(l);\n  return luaL_dofile(l, a[n - 1]);\n}\n";
        let program =
            |name, source, flags| size(&process::c_program(scratch, name, source, flags)?);
        let empty = program("empty", "int main(void) {}", &[])?;
        let flags = [&include[..], &library];
        let sizes = [program("mud", &mud, &flags)?, program("lua", lua, &["-l:liblua5.4.a"])?];
        row(
            "What the runtime adds to a stripped C program, beside Lua",
            sizes.map(|it| it - empty),
            bytes,
        );
        Ok(())
    }
}
