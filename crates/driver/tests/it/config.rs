use insta::assert_snapshot;
use trigc_diagnostics::{Encoding, Severity};
use trigc_driver::{Error, Mistakes, Project, encode};
use trigc_report::Report;

use crate::{KIT, RTS, check, dg, errors, names, project};

fn configured(config: &[u8], files: &[(&str, &[u8])]) -> Result<Project, Error> {
    let mut project = project(&[files, &[("trigc.toml", config)]].concat());
    project.find_config().map(|()| project)
}

fn mistakes(config: &[u8]) -> String {
    match configured(config, &[("maps/a.rts", RTS.as_bytes())]) {
        Err(Error::Mistakes(Mistakes { sources, findings })) => {
            Report::new(&sources, &findings).render()
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_mistake_gets_a_span_and_a_suggestion() {
    assert_snapshot!(mistakes(
        br#"inputs = ["mapz"]
exlude = ["old"]
targets = ["edge-clasic", "tbamud", "dg-manual"]
lenient = "yes"

[rules]
duplicate-vnums = "off"
undefined-house = "warn"

[[overrides]]
paths = ["[old"]

[[allow]]
rule = ["undefined-house"]
triggers = [1]
"#
    ));
}

#[test]
fn text_that_is_not_toml_is_named() {
    assert!(mistakes(b"inputs = [\n").contains("not valid TOML"));
    assert!(
        mistakes(b"\nexclude = 'caf\xe9'\n")
            .contains("not in UTF-8, which TOML requires\n   ╭─[ trigc.toml:2:11")
    );
    for windows_path in [r#"inputs = ["maps\old"]"#, r#"exclude = ["maps\test"]"#] {
        assert!(mistakes(windows_path.as_bytes()).contains("write a path with `/`"));
    }
    let unmarked = &encode(Encoding::Utf16Le, b"lenient = true")[2..];
    assert!(configured(unmarked, &[]).unwrap_err().to_string().contains("UTF-16 without"));
    assert!(mistakes(format!("a = {}", "[".repeat(200_000)).as_bytes()).contains("not valid TOML"));
}

#[test]
fn inputs_and_excludes_choose_the_files_however_the_config_is_saved() {
    let text = "inputs = ['b', 'a\\sub']\r\n\r\n\texclude = ['drafts/', './b/x*']\t# é";
    let files = ["a/0.rts", "a/sub/1.rts", "b/2.rts", "b/x.rts", "b/drafts/3.rts"];
    let files = files.map(|name| (name, RTS.as_bytes()));
    for encoding in [Encoding::Plain, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be] {
        let project = configured(&encode(encoding, text.as_bytes()), &files).unwrap();
        assert_eq!(names(&check(&project)), ["b/2.rts", "a/sub/1.rts"]);
    }
}

#[test]
fn the_config_is_found_above_the_paths_and_names_stay_relative() {
    let mut project = project(&[("trigc.toml", b"inputs = ['a']"), ("a/1.rts", RTS.as_bytes())]);
    project.folder.push("b");
    project.find_config().unwrap();
    assert_eq!(names(&check(&project)), ["../a/1.rts"]);
}

#[test]
fn a_later_level_overrides_an_earlier_one_by_path() {
    let config = b"[[overrides]]\npaths = ['old']\nrules.unknown-command = 'note'
[[overrides]]\npaths = ['old/z.rts']\nrules.unknown-command = 'off'
[rules]\nunknown-command = 'warning'";
    let files = ["a.rts", "old/y.rts", "old/z.rts"].map(|name| (name, &b"FROB"[..]));
    let findings = check(&configured(config, &files).unwrap()).findings;
    let levels: Vec<_> = findings.iter().map(|finding| finding.severity).collect();
    assert_eq!(levels, [Severity::Warning, Severity::Note]);
}

#[test]
fn a_file_that_went_unread_cannot_be_hidden() {
    let project = configured(b"rules.bad-archive = 'off'", &[("a.wad", b"")]).unwrap();
    assert_eq!(errors(&check(&project)), ["bad-archive"]);
}

#[test]
fn the_command_line_overrides_the_target_of_its_own_dialect_only() {
    let world = dg(&[1]);
    let files = [("a.rts", RTS.as_bytes()), ("b.trg", world.as_bytes())];
    let mut project = configured(b"targets = ['edge-classic', 'dg-manual']", &files).unwrap();
    project.targets.push("tbamud".into());
    let mut targets: Vec<_> = check(&project).modules.iter().map(|module| module.target).collect();
    targets.sort_unstable();
    assert_eq!(targets, ["edge-classic", "tbamud"]);
}

#[test]
fn a_rule_is_allowed_by_trigger_key() {
    KIT.check(
        "//- trigc.toml
[[allow]]
rules = ['undefined-house']
triggers = ['first', 'gone']
                     ^^^^^^ unused-allow
//- a.map
[Basic]
Player=GDI
[Houses]
0=GDI
[Triggers]
FIRST=GDI,<none>,One,0,1,1,1,0
SECOND=GDI,<none>,Two,0,1,1,1,0
[Events]
FIRST=1,9,0,7
SECOND=1,9,0,7
             ^ undefined-house
[Actions]
FIRST=1,11,0,100,0,0,0,0,A
SECOND=1,11,0,100,0,0,0,0,A
[Tags]
T1=0,One,FIRST
T2=0,Two,SECOND
",
    );
}

#[test]
fn part_of_a_project_calls_no_allowance_unused() {
    let script = format!("// trigc: allow-file duplicate-vnum\n{RTS}");
    let mut project = configured(b"", &[("a.rts", script.as_bytes())]).unwrap();
    let is_reported =
        |it: &Project| check(it).findings.iter().any(|f| f.rule.name == "unused-allow");
    assert!(is_reported(&project));
    project.paths.push("a.rts".into());
    assert!(!is_reported(&project));
}

#[test]
fn a_legacy_comment_and_the_case_of_a_name_change_nothing() {
    let files = ["a.rts", "DRAFTS/B.RTS"].map(|name| (name, RTS.as_bytes()));
    let project = configured(b"# caf\xe9\nexclude = ['drafts/*.rts']", &files).unwrap();
    assert_eq!(names(&check(&project)), ["a.rts"]);
}
