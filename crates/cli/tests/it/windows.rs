//! What only Windows has: its paths, its disregard of case, and its locks.

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::Path;

use crate::portable::files_in;
use crate::run::LEVER;
use crate::sandbox::{Outcome, Sandbox, rts};
use crate::watch::Watcher;

const NAME: &str = "Mes Cartes/Été.rts";
/// What a program that holds a file lets others do.
const SHARE_NOTHING: u32 = 0;
const SHARE_READ: u32 = 1;
const SHARE_WRITE: u32 = 2;

fn sandbox() -> Sandbox {
    Sandbox::with(&[(NAME, &rts("FROB")), ("trigc.toml", "")])
}

/// The same folder through its drive's own share, as `\\localhost\C$\...`.
pub(crate) fn shared(folder: &Path) -> String {
    format!(r"\\localhost\{}", folder.display().to_string().replacen(':', "$", 1))
}

fn held(sandbox: &Sandbox, name: &str, share: u32) -> File {
    File::options().read(true).write(true).share_mode(share).open(sandbox.path(name)).unwrap()
}

#[test]
fn a_file_has_one_name_however_it_is_typed() {
    let sandbox = sandbox();
    let whole = sandbox.path(r"Mes Cartes\Été.rts").display().to_string();
    let spellings = [
        r"Mes Cartes\Été.rts".to_owned(),
        r".\mes cartes\..\MES CARTES\éTÉ.RTS".to_owned(),
        r"mes cartes\*.RTS".to_owned(),
        format!(r"{}Mes Cartes\", &whole[..2]),
        whole[2..].to_owned(),
        whole.to_lowercase(),
        format!(r"\\?\{whole}"),
    ];
    let check = || sandbox.command("check --format json");
    for spelling in &spellings {
        assert_eq!(files_in(&Outcome::of(check().arg(spelling))), [NAME], "{spelling}");
    }
    assert_eq!(files_in(&Outcome::of(check().args(&spellings))), [NAME]);
    assert_eq!(files_in(&Outcome::of(check().raw_arg(r#"".\Mes Cartes\""#))), [NAME]);
    let shouted = sandbox.path("").display().to_string().to_uppercase();
    assert_eq!(files_in(&Outcome::of(check().current_dir(shouted).arg(&whole))), [NAME]);
}

#[test]
fn a_configuration_in_another_case_is_one_project() {
    let config = "inputs = ['SCRIPTS']\nexclude = ['scripts\\OLD']\nreferences = ['Scripts/Base']";
    let bad = rts("FROB");
    let sandbox = Sandbox::with(&[
        ("Trigc.TOML", config),
        ("scripts/a.rts", &bad),
        ("scripts/old/b.rts", &bad),
        ("scripts/base/c.rts", &bad),
    ]);
    for paths in ["", ".", "Scripts"] {
        let outcome = sandbox.run(&format!("check --format json {paths}"));
        assert_eq!(files_in(&outcome), ["scripts/a.rts"], "{paths}");
    }
}

#[test]
fn a_project_on_a_share_is_named_in_full_and_keeps_its_baseline() {
    let sandbox = sandbox();
    let share = shared(&sandbox.path(""));
    let from_afar = |arguments| Outcome::of(sandbox.command(arguments).arg(&share));
    let [name] = &files_in(&from_afar("check --format json"))[..] else { panic!() };
    assert!(name.starts_with("//localhost/") && name.ends_with(NAME), "{name}");
    assert!(from_afar("check --format sarif").out.contains("\"file://localhost/"));

    from_afar("check --write-baseline");
    sandbox.expect(0, "check --deny-warnings");
    assert_eq!(from_afar("check --deny-warnings").status, 0);
}

#[test]
fn a_path_outside_the_working_folder_keeps_its_drive() {
    let sandbox = sandbox();
    let from_afar = |arguments| {
        let mut command = sandbox.command(arguments);
        Outcome::of(command.arg(sandbox.path(NAME)).current_dir(env!("CARGO_MANIFEST_DIR")))
    };
    let [name] = &files_in(&from_afar("check --no-config --format json"))[..] else { panic!() };
    assert!(name[1..].starts_with(":/") && Path::new(name).is_file(), "{name}");
    let uri = format!("\"file:///{}", &name[..3]);
    assert!(from_afar("check --no-config --format sarif").out.contains(&uri));
}

#[test]
fn a_program_has_the_same_bytes_however_its_scripts_are_typed() {
    let sandbox = Sandbox::with(&[("Mod/Sub/a.rts", LEVER), ("Mod/b.rts", &rts("TIP \"Hi\""))]);
    sandbox.expect(0, "build Mod/Sub/a.rts Mod/b.rts -o plain.bin");
    sandbox.expect(0, r"build mod\sub\A.RTS MOD\B.rts -o odd.bin");
    assert_eq!(sandbox.read("plain.bin"), sandbox.read("odd.bin"));
    sandbox.expect(2, r"build Mod -o MOD\B.RTS");
    sandbox.expect(0, "build Mod -o NUL");
}

#[test]
fn a_file_that_an_editor_holds_is_fixed_if_the_editor_lets_it_be() {
    let misspelt = rts("NAME door\nENABLE_SCRIPT dor");
    let sandbox = Sandbox::with(&[("a.rts", &misspelt)]);
    fs::hard_link(sandbox.path("a.rts"), sandbox.path("linked.txt")).unwrap();

    let editor = held(&sandbox, "a.rts", SHARE_READ);
    let said = sandbox.expect(2, "check --fix --unsafe-fixes").err;
    assert!(said.contains("`a.rts`: another program has it open"), "{said}");
    assert_eq!(sandbox.read("a.rts"), misspelt.as_bytes());
    drop(editor);

    let _editor = held(&sandbox, "a.rts", SHARE_READ | SHARE_WRITE);
    sandbox.expect(0, "check --fix --unsafe-fixes");
    assert_eq!(sandbox.read("linked.txt"), misspelt.replace("dor", "door").as_bytes());
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn a_locked_file_fails_the_job_and_is_checked_once_it_is_let_go() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER), ("b.rts", "")]);
    let mut editor = held(&sandbox, "b.rts", SHARE_NOTHING);
    editor.write_all(b"FROB").unwrap();
    let watcher = Watcher::start(&sandbox, "");
    watcher.sees("b.rts:1:1: error[unread-file]");
    drop(editor);
    watcher.sees("`FROB`");
}
