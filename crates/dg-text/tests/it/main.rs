use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trigc_dg_text::*;

struct Locals(HashMap<Vec<u8>, Vec<u8>>);

impl Variables for Locals {
    fn look_up(&mut self, name: &[u8], field: &[u8], argument: &[u8], out: &mut Vec<u8>) {
        match (self.0.get(name), TextField::from_name(field)) {
            (Some(value), Some(field)) => field.apply(value, argument, out),
            (Some(value), None) if field.is_empty() => out.extend(value),
            _ => {}
        }
    }

    fn set_chain_variable(&mut self, value: &[u8]) {
        self.0.insert(CHAIN_VARIABLE.into(), value.into());
    }
}

fn locals() -> Locals {
    let pairs = [
        ("s", "abcdefghijklmnop"),
        ("n", "3"),
        ("sum", "sum 2+3"),
        ("loop", "%loop.trim.trim%+%loop.trim.trim%"),
    ];
    Locals(pairs.map(|(name, value)| (name.into(), value.into())).into())
}

#[track_caller]
fn assert_values(run: fn(&[u8], &mut dyn Variables) -> Vec<u8>, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let value = run(text.as_bytes(), &mut locals());
        assert_eq!(String::from_utf8_lossy(&value), *expected, "{text}");
    }
}

#[test]
fn each_operator_has_its_own_level_and_groups_to_the_right() {
    let cases = [
        ("20 - 5 - 1", "16"),
        ("20 - 5 + 1", "14"),
        ("60 / 6 * 2", "5"),
        ("9 * 3 / 2", "13"),
        ("4 * -3", "-3"),
        ("-4 + 1", "-5"),
        ("(2 + 57", "7"),
        ("(1 + 1) dropped", "2"),
        ("\"a - b\" ", "\"a - b\" "),
        ("(", ""),
    ];
    assert_values(evaluate, &cases);
}

#[test]
fn text_compares_with_the_engines_quirks() {
    let cases = [
        ("a != d", "-3"),
        ("%unset% >= 5", "1"),
        ("007 == 7", "1"),
        ("007 || 0.5", "0"),
        ("mississippi /= issip", "0"),
        ("Hello /= ELL", "1"),
        ("!word", "0"),
        ("99999999999999999999 + 0", "-1"),
        ("2147483648 / (0 - 1)", "-2147483648"),
    ];
    assert_values(evaluate, &cases);
}

#[test]
fn arguments_pile_up_and_chains_evaluate() {
    let cases = [
        ("%s.charat(1)% %s.charat(2)%", "a l"),
        ("%s.charat(%n%)% %s.charat(1)%", "c c"),
        ("%sum.cdr.car%", "5"),
        ("%s.charat(%n%).toupper%", "c"),
        ("%%item%n%%% 100%", "%item3% 100"),
        ("50% off", "50"),
    ];
    assert_values(substitute, &cases);
}

#[test]
fn self_reference_and_deep_nesting_end() {
    assert_values(substitute, &[("%loop.trim.trim%", "")]);
    assert_values(evaluate, &[(&"1 * ".repeat(5_000), "1")]);
}

#[test]
fn statements_drop_filler_words() {
    let line = b"SET to north  wall ";
    let Statement { verb, name, rest } = Statement::parse(line);
    assert_eq!((verb, &line[name], &line[rest]), (Verb::Set, &b"north"[..], &b"wall "[..]));
    assert_eq!(Verb::of(b"wait"), Verb::Game);
    assert_eq!(Verb::of(b"halting"), Verb::Halt);
    assert_eq!(Statement::extracted(b"2 One TWO"), Some(b"two".into()));
    assert_eq!(Statement::extracted(b"0 one"), None);
}

#[test]
fn only_objects_and_rooms_abbreviate_commands() {
    assert_eq!(Owner::Room.command(b"wec"), Some(ScriptCommand::Echo));
    assert_eq!(Owner::Object.command(b"OA"), Some(ScriptCommand::Asound));
    assert_eq!(Owner::Mob.command(b"mec"), None);
    assert_eq!(Owner::Mob.command(b"wecho"), None);
    for (index, (command, _)) in ScriptCommand::ALL.into_iter().enumerate() {
        assert_eq!(command as usize, index);
    }
}

#[test]
fn waits_count_pulses() {
    let delay = |text: &str| Wait::parse(text.as_bytes()).delay(750);
    let cases = [("0", 1), ("2 sec", 20), ("2s", 20), ("2 S", 2), ("1.5 s", 1), ("1 t", 750)];
    let times = [("until 2:30", 1125), ("until 0230", 1125), ("until 100", 18_000), ("soon", 1)];
    for (text, pulses) in cases.into_iter().chain(times) {
        assert_eq!(delay(text), Some(pulses), "{text}");
    }
    assert_eq!(delay(""), None);
}

#[test]
fn argument_lists_match_whole_words() {
    assert!(arglist::matches_command(b"en", b"enter"));
    assert!(!arglist::matches_command(b"enter", b"en"));
    assert!(arglist::matches_phrase(b"key", b"The KEY!"));
    assert!(!arglist::matches_phrase(b"key", b"monkey key"));
    assert!(arglist::matches_any(b"hi \"good day\"", b"a good day to you"));
    assert!(!arglist::matches_any(b"hi \"good day\"", b"this is good"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn an_inert_value_is_cut_like_a_digit(
        before in r#"[-+*<=!|()"\\ a1]{0,8}"#,
        value in r"[a1}.][a1}. ]{0,3}",
        after in r#"[-+*<=!|()"\\ a1]{0,8}"#,
    ) {
        prop_assert!(is_inert(value.as_bytes()));
        let parse = |value: &str| Expr::parse(format!("{before}{value}{after}").as_bytes());
        prop_assert_eq!(parse(&value), parse(&"7".repeat(value.len())));
    }

    #[test]
    fn pieces_stay_in_order_inside_the_text(text in r#"[%.()"\\ sn-]{0,24}"#) {
        let mut end = 0;
        for piece in Template::parse(text.as_bytes()).pieces {
            let (Piece::Literal(range) | Piece::Reference(Reference { range, .. })) = piece;
            prop_assert!(end <= range.start && range.end <= text.len());
            end = range.end;
        }
        evaluate(text.as_bytes(), &mut locals());
        prop_assert!(arglist::phrases(text.as_bytes()).all(|phrase| phrase.end <= text.len()));
    }
}

/// A `.bin` and the runtime pass these to each other as numbers.
#[test]
fn stored_numbers_keep_their_meaning() {
    use trigc_dg_text::{Operator, Owner, ScriptCommand, Verb};
    fn in_order<T: std::fmt::Debug>(all: impl Iterator<Item = (T, usize)>) -> String {
        let names = all.enumerate().map(|(place, (it, number))| {
            assert_eq!(place, number, "{it:?}");
            format!("{it:?}")
        });
        names.collect::<Vec<_>>().join(" ")
    }
    assert_eq!(in_order(Owner::ALL.into_iter().map(|it| (it, it as usize))), "Mob Object Room");
    assert_eq!(
        in_order(Operator::ALL.into_iter().map(|it| (it, it as usize))),
        "Or And Equal NotEqual LessOrEqual GreaterOrEqual Less Greater Contains Subtract Add \
         Divide Multiply Not"
    );
    let verbs = Verb::PREFIXES.into_iter().map(|it| it.0).chain([Verb::Game]);
    assert_eq!(
        in_order(verbs.map(|it| (it, it as usize))),
        "Eval Nop Extract Letter MakeUid Halt Cast Affect Global Context Remote RemoteDelete \
         Return Set Unset Wait Attach Detach Game"
    );
    assert_eq!(
        in_order(ScriptCommand::ALL.into_iter().map(|it| (it.0, it.0 as usize))),
        "Echo Send EchoAround Asound ZoneEcho Recho Load Purge Teleport Force Damage Door At \
         Transform Move Log Kill Junk Goto Hunt Follow Remember Forget Timer SetValue"
    );
}
