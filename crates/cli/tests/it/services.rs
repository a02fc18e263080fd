//! What CI services are given.

use crate::sandbox::{Sandbox, rts};

/// A WAD whose one lump is a script.
fn wad(script: &str) -> Vec<u8> {
    let number = |value: usize| (value as u32).to_le_bytes();
    let (script, size) = (script.as_bytes(), script.len());
    [b"PWAD", &number(1), &number(12 + size), script, &number(12), &number(size), b"RSCRIPT\0"]
        .concat()
}

#[test]
fn a_finding_in_an_archive_is_placed_on_the_archive() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("mod.wad", wad(&rts("TIPP \"a\"")));
    let github = sandbox.expect(1, "check --format github").out;
    assert!(github.starts_with("::error file=mod.wad,line=1,"), "{github}");
    assert!(github.contains("::mod.wad!RSCRIPT:3:1: "), "{github}");
    let gitlab = &sandbox.expect(1, "check --format gitlab").json()[0];
    assert_eq!(gitlab["location"]["path"], "mod.wad");
    assert!(gitlab["description"].as_str().unwrap().starts_with("RSCRIPT:3:1: "));
    let sarif = &sandbox.expect(1, "check --format sarif").json()["runs"][0]["results"][0];
    assert_eq!(sarif["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "mod.wad");
    assert!(sarif["message"]["text"].as_str().unwrap().starts_with("RSCRIPT:3:1: "));
}

#[test]
fn coverage_of_a_member_is_placed_on_the_archive() {
    let sandbox = Sandbox::with(&[("a.scenario", "script mod.wad\nexpect tip")]);
    sandbox.write("mod.wad", wad(&rts("NAME door\nTIP \"a\"")));
    sandbox.expect(0, "test --coverage");
    let lcov = String::from_utf8(sandbox.read("lcov.info")).unwrap();
    assert!(lcov.contains("\nSF:mod.wad\nFN:2,RSCRIPT: MAP01/door\n"), "{lcov}");
}

#[test]
fn a_bad_configuration_is_a_finding_in_each_format() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("")), ("trigc.toml", "\nlenint = true")]);
    let github = sandbox.expect(2, "check --format github").out;
    assert!(github.starts_with("::error file=trigc.toml,line=2,"), "{github}");
    let gitlab = sandbox.expect(2, "build -o a.bin --format gitlab").json();
    assert_eq!(gitlab[0]["check_name"], "bad-config");
}

#[test]
fn sarif_carries_the_page_of_each_rule() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("ENABLE_SCRIPT door"))]);
    let log = sandbox.expect(0, "check --format sarif").json();
    let help = log["runs"][0]["tool"]["driver"]["rules"][0]["help"]["markdown"].as_str().unwrap();
    let page = sandbox.expect(0, "explain undefined-script").out;
    assert!(page.lines().skip(2).all(|line| help.contains(line.trim())), "{help}");
}

#[cfg(unix)]
#[test]
fn no_control_goes_out_raw_and_no_name_starts_a_command() {
    const CONTROLS: &str = "\u{9b}\u{85}\u{202e}\u{2066}\u{200f}\u{61c}\x7f";
    let script = rts(&format!("NAME a{CONTROLS}\nTIP \"{CONTROLS}\"\nENABLE_SCRIPT b{CONTROLS}"));
    let name = format!("::error::{CONTROLS}");
    let sandbox = Sandbox::with(&[
        (&format!("{name}.rts"), &script.replace("MAP01", "::warning::")),
        (&format!("{name}.scenario"), "at 0 player 1 dies\nexpect no tip"),
    ]);
    let checks = ["human", "short", "json", "sarif", "gitlab", "junit", "github"];
    let checks = checks.map(|format| format!("check --format {format}"));
    let graphs =
        ["dot", "mermaid", "json", "html"].map(|format| format!("graph --format {format}"));
    let others =
        ["run", "run --format json", "test --coverage", "test --format junit", "dump --ir"];
    for verb in checks.iter().chain(&graphs).map(String::as_str).chain(others) {
        let outcome = sandbox.run(verb);
        let shown = outcome.out + &outcome.err;
        assert!(
            outcome.status < 2 && !shown.contains(|it| CONTROLS.contains(it)),
            "{verb}\n{shown}"
        );
        let mut commands = shown.lines().filter(|line| line.trim_start().starts_with("::"));
        let is_ours = |line: &str| verb.ends_with("github") && line.contains(" file=");
        assert!(commands.all(is_ours), "{verb}\n{shown}");
    }
}
