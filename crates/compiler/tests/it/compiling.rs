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

#[test]
fn source_is_added_to_a_built_mod_as_to_its_files() {
    let things = "<THINGS>\n[MY_IMP:7000]\nSPAWNHEALTH=5;\n";
    let script = MAP.replace("TIP \"a\"", "SPAWNTHING MY_IMP\nENABLE_SCRIPT boss");
    let boss = MAP.replace("door", "boss").replace("TIP \"a\"", "SPAWNTHING MY_IMP");
    let mut whole = Compiler::new("rts").unwrap();
    whole.target("edge-classic").unwrap().add("DDFTHING", things).add("RSCRIPT", script);
    let built = whole.lenient(true).build(|_| {}).unwrap();

    let mut added = Compiler::new("rts").unwrap();
    added.add("mod.bin", &built);
    // The script that it enables is missing, and that was accepted when the mod was built.
    assert_eq!(added.build(|it| panic!("{it}")).unwrap(), built);
    let [wanted, found] = [&mut whole, &mut added].map(|it| it.add("boss", &boss).build(|_| {}));
    assert_eq!(found.unwrap(), wanted.unwrap());

    let mut files = Vec::new();
    let outcome =
        added.add("boss", MAP.replace("TIP", "TYP")).build(|it| files.push(it.file.clone()));
    assert!(outcome.is_err() && files.iter().all(|file| file == "boss"), "{files:?}");
}

#[test]
fn a_built_mod_without_its_sources_is_refused() {
    let old = include_bytes!("../../../../corpus/golden/v1/rts.bin");
    let outcome = Compiler::new("rts").unwrap().add("old.bin", old).add("more", MAP).build(|_| {});
    assert!(matches!(outcome, Err(Error::Unusable(why)) if why.contains("`--strip`")));
}
