//! Builds and plays the example games, and tests the C libraries from C. They are installed outside
//! the checkout first, and found as a game's build would find them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use trigc_driver::{BuildOptions, FRONTENDS, Project};
use trigc_ir::Goal;

use crate::packages::files_in;

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-pedantic"];
const SANITIZED: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

pub(crate) fn run() -> Result<()> {
    let built = crate::root().join("target/debug");
    let cargo = ["build", "--quiet", "--workspace", "--lib", "--bins", "--examples"];
    output(Command::new(env!("CARGO")).args(cargo).arg("--target-dir=target"), "")?;
    let prefix = tempfile::tempdir()?;
    let out = prefix.path();
    crate::install::install([&crate::install::build_runtime()?, &built], out)?;

    play_crypt(&built, out)?;
    compile_headers(out)?;
    play_mud(out)?;
    test_libraries(out)?;
    if cfg!(target_os = "linux") {
        crate::bench::check_workloads(&built.join("trigc"))?;
    }
    println!("the examples and the C libraries work");
    Ok(())
}

fn play_crypt(built: &Path, out: &Path) -> Result<()> {
    let crypt = build("crates/runtime/examples/crypt/crypt.rts", out)?;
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
    expect(&mut game(), "sseddwwddsd.........", &["Spikes", "You die"])
}

fn compile_headers(out: &Path) -> Result<()> {
    let names = FRONTENDS.iter().map(|frontend| frontend.name()).chain(["compiler"]);
    let all = String::from_iter(names.map(|name| format!("#include \"trigc_{name}.h\"\n")));
    let assigning = |ty| {
        format!(
            "{all}{ty} skill(void *, trigc_game *);\nvoid set(trigc_rts_callbacks *it) {{ it->skill_level = skill; }}\n"
        )
    };
    for (compiler, language, standard) in
        [("cc", "c", "c89"), ("cc", "c", "c11"), ("c++", "c++", "c++98"), ("c++", "c++", "c++17")]
    {
        let compile = |source: &str| {
            let mut command = Command::new(compiler);
            command.args(STRICT).args([
                "-fsyntax-only",
                "-x",
                language,
                &format!("-std={standard}"),
            ]);
            command.arg("-I").arg(out.join("include")).arg("-");
            output(&mut command, source)
        };
        let own_bool = if language == "c" { "typedef char bool;\n" } else { "" };
        compile(&format!("{}{own_bool}", assigning("int64_t")))?;
        ensure!(compile(&assigning("float")).is_err(), "a wrong type compiles as {standard}");
    }
    Ok(())
}

fn play_mud(out: &Path) -> Result<()> {
    let (source, built) = (out.join("mud"), out.join("mud/build"));
    fs::create_dir(&source)?;
    for file in files_in(&crate::root().join("crates/capi/examples"))? {
        fs::copy(&file, source.join(file.file_name().unwrap_or_default()))?;
    }
    let mut cmake = Command::new("cmake");
    cmake.arg("-S").arg(&source).arg("-B").arg(&built);
    cmake.arg(format!("-DCMAKE_PREFIX_PATH={}", out.display()));
    output(
        cmake.arg(format!("-DCMAKE_C_FLAGS={}", [&STRICT[..], &SANITIZED].concat().join(" "))),
        "",
    )?;
    output(Command::new("cmake").arg("--build").arg(&built), "")?;
    play_sessions(|| {
        let mut mud = Command::new(built.join("mud"));
        mud.arg(source.join("gate.trg")).arg(out.join("player"));
        mud
    })
}

/// Each session is what the MUD prints, which has each command after `> `. The lines after `| ` are
/// typed into its editor. One player file serves them all, in order.
pub(crate) fn play_sessions(mud: impl Fn() -> Command) -> Result<()> {
    let mut sessions = files_in(&crate::root().join("crates/capi/tests/sessions"))?;
    sessions.sort();
    for session in sessions {
        let text = fs::read_to_string(&session)?;
        let lines = || text.split_inclusive('\n');
        let typed = String::from_iter(
            lines().filter_map(|it| it.strip_prefix("> ").or(it.strip_prefix("| "))),
        );
        let wanted = String::from_iter(lines().filter(|line| !line.starts_with("| ")));
        let printed = output(&mut mud(), &typed)?.replace("\r\n", "\n");
        let difference =
            similar::TextDiff::from_lines(&wanted, &printed).unified_diff().to_string();
        ensure!(printed == wanted, "{} went differently:\n{difference}", session.display());
    }
    Ok(())
}

fn test_libraries(out: &Path) -> Result<()> {
    let compile = |source: &Path, options: &[&str], packages: &[&str]| -> Result<PathBuf> {
        let mut pkg_config = Command::new("pkg-config");
        pkg_config.env("PKG_CONFIG_PATH", out.join("lib/pkgconfig"));
        let flags = output(pkg_config.args(["--cflags", "--libs"]).args(packages), "")?;
        let program = out.join(source.file_stem().unwrap_or_default());
        let mut cc = Command::new("cc");
        cc.args(STRICT).args(options).arg(source).args(flags.split_whitespace());
        output(cc.arg(format!("-Wl,-rpath,{}/lib", out.display())).arg("-o").arg(&program), "")?;
        Ok(program)
    };
    let tests = Path::new("crates/capi/tests");
    let sanitized = |standard| [&SANITIZED[..], &[standard]].concat();
    let typed =
        compile(&tests.join("typed.c"), &sanitized("-std=c89"), &["trigc", "trigc-compiler"])?;
    expect(&mut Command::new(typed), "", &["ok"])?;

    // AddressSanitizer sees only the C side's accesses, and valgrind the library's too.
    let second = build("crates/capi/tests/second.rts", out)?;
    let mut api = Command::new("valgrind");
    api.args(["--quiet", "--leak-check=full", "--error-exitcode=9"]);
    api.arg(compile(&tests.join("api.c"), &["-std=c99"], &["trigc"])?);
    expect(api.arg(build("crates/capi/tests/first.rts", out)?).arg(&second), "", &["ok"])?;

    let mut released =
        Command::new(compile(&tests.join("released.c"), &sanitized("-std=c99"), &["trigc"])?);
    released.arg(build("crates/capi/tests/released.trg", out)?);
    let paid = "north\nnorth\ngive 7\ngive 10\nnorth\n";
    expect(
        &mut released,
        paid,
        &["Halt, stranger", "is shut", "3 too few", "swings open", "You are in"],
    )?;

    let guide = fs::read_to_string(crate::root().join("docs/embedding.md"))?;
    let snippets = guide.split("```c\n").skip(1).filter_map(|rest| rest.split("```").next());
    let whole = snippets.into_iter().find(|it| it.contains("int main"));
    fs::write(out.join("guide.c"), whole.context("the guide has no C program")?)?;
    let guide = compile(&out.join("guide.c"), &sanitized("-std=c99"), &["trigc"])?;
    expect(Command::new(guide).arg(second), "", &["n\na\nb\n"])
}

fn build(script: &str, out: &Path) -> Result<PathBuf> {
    let compilation = Project::new(crate::root(), vec![script.into()]).compile(Goal::Build)?;
    ensure!(!compilation.has_errors(), "{script} has errors");
    let bin = out.join(Path::new(script).with_extension("bin").file_name().unwrap_or_default());
    fs::write(&bin, compilation.build(BuildOptions::default())?)?;
    Ok(bin)
}

/// Types `input`, and looks for each of `phrases` after the one before.
fn expect(command: &mut Command, input: &str, phrases: &[&str]) -> Result<()> {
    let printed = output(command, input)?;
    phrases.iter().try_fold(&printed[..], |rest, phrase| {
        let found = rest.split_once(phrase).map(|split| split.1);
        found.with_context(|| format!("{command:?} does not go on with {phrase:?}:\n{printed}"))
    })?;
    Ok(())
}

fn output(command: &mut Command, input: &str) -> Result<String> {
    command
        .current_dir(crate::root())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    child.stdin.take().context("no pipe")?.write_all(input.as_bytes())?;
    let done = child.wait_with_output()?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    let errors = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{command:?} failed:\n{printed}{errors}");
    Ok(printed)
}
