//! The record format and its variants.

use proptest::prelude::*;

use crate::{KIT, check, trigger};

const TWO_TRIGGERS: &str = "\
* Cellar
#100
Drips~
2 b 20
~
%echo% Water drips.
%echo% %actor.name% shivers.~

#101 stray text
Rats~
2 64 100 more stray text
~
if %direction% = north
end
~
$~
";

#[test]
fn every_way_of_saving_gives_the_same_findings() {
    let expected = [(7, "unbound-variable"), (13, "unknown-operator")];
    let ends = |end| TWO_TRIGGERS.replace('\n', end).into_bytes();
    let terminators = ["$", "$~", "#99999", "#99999\n$~"]
        .map(|end| TWO_TRIGGERS.replace("$~\n", end).into_bytes());
    let latin1 = TWO_TRIGGERS.bytes().map(|byte| if byte == b'W' { 0xc9 } else { byte }).collect();
    for file in [ends("\n"), ends("\r\n"), ends("\r"), latin1].into_iter().chain(terminators) {
        let found = KIT.ignoring(&["undecoded-text"]).lines(&file);
        assert_eq!(found, expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_stray_carriage_return_ends_a_command() {
    let file = trigger("2 g 100", "if %actor.is_pc%\r%echo% Hello.\rend");
    assert_eq!(KIT.lines(file), []);
}

#[test]
fn a_byte_order_mark_is_named_and_the_rest_is_read() {
    let rules: Vec<_> =
        KIT.lines(format!("\u{feff}{TWO_TRIGGERS}")).iter().map(|found| found.1).collect();
    assert_eq!(rules, ["engine-misreads-file", "unbound-variable", "unknown-operator"]);
}

#[test]
fn the_manuals_layout_is_read_as_printed() {
    let file = "    #100\n    pay~\n    c 0\n    pay~\n    say Thanks.~\n    #99999\n    $~";
    let compilation = KIT.compile(file);
    assert_eq!(KIT.lines(file), [(1, "manual-style-record")]);
    assert_eq!(compilation.modules[0].target, "dg-manual");
    assert!(KIT.show(file).contains("is a mob's trigger"));
}

#[test]
fn a_two_field_header_takes_its_kind_from_its_owner() {
    let room = "//- 1.wld\n#100\nCellar~\n~\n1 0 0\nS\nT 100\n$~\n";
    KIT.errors_and_warnings().check(trigger("g 100", "wecho Water drips.") + room);
}

#[test]
fn a_two_field_header_with_no_owner_takes_its_kind_from_its_commands() {
    for (body, owner) in [
        ("wait 1\n%echo% Cold.\nosend %actor% It bites.", "an object"),
        ("wecho Water drips.", "a room"),
        ("%echo% Cold.", "a mob"),
        ("say Hello.\nwecho Water drips.", "a mob"),
        ("w", "a mob"),
    ] {
        assert!(
            KIT.show(trigger("g 100", body)).contains(&format!("is {owner}'s trigger")),
            "{body}"
        );
    }
}

#[test]
fn each_lost_tilde_is_one_finding_and_the_next_trigger_is_read() {
    let next = "#101\nNext~\n2 b 10\n~\nsay Hello.\n~\n$~\n";
    for (first, line) in [
        ("#100\nName\n2 b 10\n~\n%echo% Hello.\n~\n", 2),
        ("#100\nName~ \n2 b 10\n~\n%echo% Hello.\n~\n", 2),
        ("#100\nName~\n2 b 10\n%echo% Hello.\n~\n", 4),
        ("#100\nName~\n2 c 10\npull\n%echo% Hello.\n~\n", 4),
        ("#100\nName~\n2 b 10\n~\n%echo% Hello.\n", 5),
        ("#100\nName~\n2 b 10\n~\n%echo% Hello.\n~\t\n", 6),
    ] {
        let say = first.lines().count() as u32 + 5;
        assert_eq!(
            KIT.lines(format!("{first}{next}")),
            [(line, "missing-tilde"), (say, "wrong-owner-command")],
            "{first}"
        );
    }
}

#[test]
fn records_that_were_pasted_into_a_body_are_its_text() {
    let pasted = "#100\nGuard \ng 100\n \nsay Halt.\n#99999\n$ ";
    let file = format!("#1\nA~\n0 g 100\n~\n{pasted}\n~\n#2\nB~\n0 g 100\n~\nsay Hi.\n~\n$~\n");
    assert_eq!(KIT.compile(&file).triggers, 2);
    assert!(KIT.lines(file).iter().all(|found| found.1 != "missing-tilde"));
}

#[test]
fn a_body_that_runs_into_the_terminator_is_mended() {
    assert_eq!(
        KIT.fixed("#1\nA~\n2 b 1\n~\n%echo% Hi.\n$~\n"),
        "#1\nA~\n2 b 1\n~\n%echo% Hi.~\n$~\n"
    );
    assert_eq!(KIT.lines("#1\nA~\n2 b 1\n~\n%echo% Hi."), [(5, "missing-tilde")]);
}

#[test]
fn patch_level_7_ends_a_string_at_its_first_tilde() {
    let file = "#1\nA~ old name\n2 b 1\n~ unused\n%echo% Hi.~ the end\n$~\n";
    assert_eq!(KIT.target("dg-pl7").lines(file), []);
}

#[test]
fn a_trigger_past_the_games_buffer_is_refused_unread() {
    let file = trigger("2 b 10", &"nonsense\n".repeat(6000));
    assert_eq!(KIT.lines(file), [(5, "trigger-too-long")]);
}

#[test]
fn headers() {
    let rules = |header| {
        KIT.lines(trigger(header, "%echo% Hi.")).iter().map(|found| found.1).collect::<Vec<_>>()
    };
    assert_eq!(rules("2 gb 100"), [""; 0]);
    assert_eq!(rules("2 g0 100"), [""; 0]);
    assert_eq!(rules("0  0"), ["trigger-never-fires"]);
    assert_eq!(rules("0 a 100"), ["trigger-never-fires"]);
    assert_eq!(rules("0 bg 0"), ["trigger-never-fires"]);
    assert_eq!(rules("0 t 24"), ["trigger-never-fires"]);
    assert_eq!(rules("0 g h 100"), ["spaced-type-letters"]);
    assert_eq!(rules("1 d 100"), ["unknown-trigger-type"]);
    assert_eq!(rules("2 g1 100"), ["unknown-trigger-type"]);
    assert_eq!(rules("0 d 0\n*"), ["unmatchable-argument-list"]);
    assert_eq!(rules("2 d 0\n*"), [""; 0]);
    assert_eq!(rules("0 de 1"), ["unmatchable-argument-list"]);
}

#[test]
fn the_manual_has_fewer_types_and_insists_on_the_number() {
    let manual = KIT.target("dg-manual");
    assert_eq!(manual.lines(trigger("0 q 100", "say Stay.")), [(3, "unknown-trigger-type")]);
    check("0 q 100", "say Stay.");
    assert!(manual.compile(trigger("1 j", "%echo% Hi.")).has_errors());
    assert!(!KIT.compile(trigger("1 j", "%echo% Hi.")).has_errors());
}

const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n", " ", "%", "%%", ".", "(", ")", "\"", "~\n", "#7\n", "$", "@", "\r", "é", "1",
    "-", "*", "!", "=", "||", "if ", "elseif ", "else", "end", "while ", "switch ", "case ",
    "default", "break", "done", "set ", "eval ", "remote ", "global ", "wait ", "return ", "halt",
    "%echo%", "%at% ", "%force% ", "%door% ", "%load% ", "%actor", "%arg", ".gold", ".car", "x",
    "2 c 1\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The kit also asserts that the IR is valid, and that a check and a build agree.
    #[test]
    fn findings_stay_inside_any_file(parts in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..80)) {
        let file = trigger("0 c 1\nx", &parts.concat());
        for finding in KIT.findings(&file) {
            prop_assert!(finding.span.range().end <= file.len());
        }
    }
}

#[test]
fn a_kind_written_as_a_word_is_one_finding() {
    for (header, command) in
        [("mob g 100", "say Hi"), ("Obj g 100", "oecho Hi"), ("room 64 100", "wecho Hi")]
    {
        assert_eq!(KIT.lines(trigger(header, command)), [(3, "malformed-header")], "{header}");
    }
}

#[test]
fn only_the_first_trigger_after_the_terminator_is_reported() {
    let file = trigger("2 g 100", "%echo% Hello.");
    assert_eq!(KIT.lines(file.repeat(3)), [(8, "trigger-after-terminator")]);
    assert_eq!(KIT.lines(file + "#1 on the list of things to do\n#99999\n$~\n"), []);
}
