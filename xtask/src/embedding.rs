//! Builds and plays the example games, and tests the C library from C.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use trigc_driver::{BuildOptions, Project};
use trigc_ir::Goal;

const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Icrates/capi/include"];

pub(crate) fn run() -> anyhow::Result<()> {
    let built = crate::root().join("target/debug");
    let out = built.join("embedding");
    fs::create_dir_all(&out)?;
    let bin = |script: &str| build(script, &out);
    let cargo = ["build", "--quiet", "--workspace", "--lib", "--examples"];
    output(Command::new(env!("CARGO")).args(cargo).arg("--target-dir=target"), "")?;

    let crypt = bin("crates/runtime/examples/crypt/crypt.rts")?;
    let game = || {
        let mut game = Command::new(built.join("examples/crypt"));
        game.arg(&crypt);
        game
    };
    let won = "sse Sddww ............ L ddww dd ss ddd ww de ddd";
    expect(
        &mut game(),
        won,
        &["gate rises", "crashes down", "gold key", "key turns", "You escape"],
    )?;
    expect(&mut game(), "sseddwwddsd.........", &["Spikes", "You die"])?;

    for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11")] {
        let header = ["-fsyntax-only", "-x", language, standard, "crates/capi/include/trigc.h"];
        output(Command::new(compiler).args(STRICT).args(header), "")?;
    }
    let compile = |source: &Path, library: &str| -> anyhow::Result<Command> {
        let program = out.join(source.file_stem().unwrap_or_default());
        let mut cc = Command::new("cc");
        cc.args(STRICT).args(["-std=c99", "-g"]).arg(source).arg(built.join(library));
        output(cc.args(["-lm", "-lpthread", "-ldl", "-o"]).arg(&program), "")?;
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--leak-check=full", "--error-exitcode=9"]).arg(program);
        Ok(valgrind)
    };
    let mut mud = compile(Path::new("crates/capi/examples/mud.c"), "libtrigc_c.a")?;
    mud.arg(bin("crates/capi/examples/gate.trg")?);
    let paid = "north\nnorth\ngive 7\ngive 10\nnorth\n";
    expect(
        &mut mud,
        paid,
        &["Halt, stranger", "is shut", "3 too few", "swings open", "You are in"],
    )?;
    let dawdled = "north\nsay heron\nwait\nwait\nnorth\n";
    expect(&mut mud, dawdled, &["glances", "swings open", "bangs shut", "is shut"])?;

    let shared = format!("libtrigc_c{}", std::env::consts::DLL_SUFFIX);
    let mut api = compile(Path::new("crates/capi/tests/api.c"), &shared)?;
    api.args([bin("crates/capi/tests/first.rts")?, bin("crates/capi/tests/second.rts")?]);
    expect(&mut api, "", &["ok"])?;

    let guide = fs::read_to_string(crate::root().join("docs/embedding.md"))?;
    let snippet = guide.split("```c").nth(1).and_then(|rest| rest.split("```").next());
    fs::write(out.join("guide.c"), snippet.context("the guide has no C")?)?;
    let mut guide = compile(&out.join("guide.c"), "libtrigc_c.a")?;
    expect(guide.arg(bin("crates/capi/tests/second.rts")?), "", &["n\na\nb\n"])?;
    println!("the examples and the C library work");
    Ok(())
}

fn build(script: &str, out: &Path) -> anyhow::Result<PathBuf> {
    let compilation = Project::new(crate::root(), vec![script.into()]).compile(Goal::Build)?;
    ensure!(!compilation.has_errors(), "{script} has errors");
    let bin = out.join(Path::new(script).with_extension("bin").file_name().unwrap_or_default());
    fs::write(&bin, compilation.build(BuildOptions::default())?)?;
    Ok(bin)
}

/// Types `input`, and looks for each of `phrases` after the one before.
fn expect(command: &mut Command, input: &str, phrases: &[&str]) -> anyhow::Result<()> {
    let printed = output(command, input)?;
    phrases.iter().try_fold(&printed[..], |rest, phrase| {
        let found = rest.split_once(phrase).map(|split| split.1);
        found.with_context(|| format!("{command:?} does not go on with {phrase:?}:\n{printed}"))
    })?;
    Ok(())
}

fn output(command: &mut Command, input: &str) -> anyhow::Result<String> {
    command.current_dir(crate::root()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    child.stdin.take().context("no pipe")?.write_all(input.as_bytes())?;
    let done = child.wait_with_output()?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    ensure!(done.status.success(), "{command:?} failed:\n{printed}");
    Ok(printed)
}
