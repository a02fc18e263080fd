//! Text in, findings and programs out.

use trigc_compiler::{Compiler, DgTrigger, Error, Finding, Severity};
use trigc_runtime::Program;

const MAP: &str =
    "START_MAP M\nRADIUS_TRIGGER 0 0 64\nNAME door\nTIP \"a\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";

fn keys(compiler: &Compiler) -> Vec<String> {
    let program = Program::load(&compiler.build(|_| {}).unwrap()).unwrap();
    program.unit("M").unwrap().triggers().map(|it| it.key.into_owned()).collect()
}

fn findings(commands: &str) -> (Vec<Finding>, Result<(), Error>) {
    let commands = commands.as_bytes();
    let trigger =
        DgTrigger { vnum: 5, name: b"x", types: 1 << 6, number: 100, commands, ..<_>::default() };
    let mut found = Vec::new();
    let outcome =
        Compiler::new("dg").unwrap().check_dg_trigger(&trigger, |it| found.push(it.clone()));
    found.retain(|it| it.severity > Severity::Note);
    (found, outcome)
}

#[test]
fn sources_are_added_replaced_and_removed_by_name() {
    let mut compiler = Compiler::new("rts").unwrap();
    compiler.add("RSCRIPT", MAP).add("boss", MAP.replace("door", "boss"));
    assert_eq!(keys(&compiler), ["M/door", "M/boss"]);
    assert_eq!(keys(compiler.add("RSCRIPT", MAP.replace("door", "gate"))), ["M/gate", "M/boss"]);
    assert!(compiler.remove("boss") && !compiler.remove("boss"));
    assert_eq!(keys(&compiler), ["M/gate"]);
}

#[test]
fn an_error_is_reported_and_stops_the_build_unless_lenient() {
    let (mut compiler, mut lines) = (Compiler::new("dg").unwrap(), Vec::new());
    compiler.add("1.trg", "#1\nx~\n0 g 100\n~\nif %actor.is_pc%\nsay hi\n~\n$~\n");
    assert_eq!(compiler.build(|it| lines.push(it.to_string())), Err(Error::Errors(1)));
    assert!(lines[0].starts_with("1.trg:5:1: error[unclosed-block]: "), "{lines:?}");
    assert!(compiler.lenient(true).build(|it| assert_eq!(it.severity, Severity::Warning)).is_ok());
}

#[test]
fn a_triggers_findings_count_its_own_lines() {
    let (found, outcome) = findings("say hi\r\nif %actor.is_pc%\r\n  say ho");
    let [only] = &found[..] else { panic!("{found:?}") };
    assert_eq!((only.rule, only.line, &*only.excerpt), ("unclosed-block", 2, "if %actor.is_pc%"));
    assert_eq!(outcome, Err(Error::Errors(1)));
}

#[test]
fn one_trigger_is_not_blamed_for_what_the_rest_of_its_world_may_have() {
    assert_eq!(findings("say %stage% %actor.my_quest%\nattach 6 %self.id%\n"), (vec![], Ok(())));
}

#[test]
fn a_trigger_that_its_file_could_not_hold_is_refused() {
    assert!(matches!(findings("say so~ \nsay more\n").1, Err(Error::Unusable(_))));
}

#[test]
fn unknown_names_are_refused() {
    assert!(matches!(Compiler::new("basic"), Err(Error::Unknown(_))));
    assert!(matches!(Compiler::new("dg").unwrap().target("edge-classic"), Err(Error::Unknown(_))));
}
