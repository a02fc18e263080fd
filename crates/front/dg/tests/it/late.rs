//! Compiled code against late evaluation. [`Kit::play`](trigc_testkit::Kit::play) also builds each
//! script with every line parsed as it runs, and requires the same trace.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::KIT;

type Text = BoxedStrategy<String>;

fn one_of(words: &'static [&'static str]) -> Text {
    select(words).prop_map(String::from).boxed()
}

/// Strategies, one after the other.
macro_rules! text {
    ($format:literal, $($part:ident = $strategy:expr),*) => {
        ($($strategy,)*).prop_map(|($($part,)*)| format!($format)).boxed()
    };
}

fn name() -> Text {
    one_of(&["a", "b", "c", "n", "N", "a1"])
}

fn literal() -> Text {
    one_of(&[
        "0",
        "1",
        "2",
        "7",
        "-3",
        "007",
        "2147483647",
        "4294967297",
        "",
        "-",
        "the",
        "word",
        "Two words ",
        "1+2",
        "(4",
        "\"q\"",
        "%%a%%",
        "@n",
        "=",
    ])
}

fn reference() -> Text {
    let field = || {
        one_of(&[
            "strlen",
            "car",
            "cdr",
            "trim",
            "toupper",
            "charat(2)",
            "charat(%n%)",
            "contains(o)",
            "vnum",
            "id",
            "b",
        ])
    };
    prop_oneof![
        8 => text!("%{name}%", name = name()),
        4 => text!("%{name}.{field}%", name = name(), field = field()),
        1 => text!("%{name}.{first}.{second}%", name = name(), first = field(), second = field()),
        2 => one_of(&[
            "%self%", "%self.id%", "%self.room%", "%self.room.vnum%", "%self.room.people.name%", "%self.master%",
            "%self.master.name%", "%self.gold(3)%", "%self.gold%", "%self.a%", "%self.varexists(a)%", "%random.5%", "%time.hour%",
            "%%a%n%%%", "%echo%",
        ]),
    ]
    .boxed()
}

fn expression() -> Text {
    let operator = || {
        one_of(&["||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "+", "/", "*", "*"])
    };
    prop_oneof![1 => literal(), 2 => reference()]
        .prop_recursive(3, 6, 2, move |inner| {
            prop_oneof![
                4 => text!("{a} {operator} {b}", a = inner.clone(), operator = operator(), b = inner.clone()),
                1 => text!("{a}{operator}{b}", a = inner.clone(), operator = operator(), b = inner.clone()),
                1 => text!("{a} {b}", a = inner.clone(), b = inner.clone()),
                2 => text!("({a})", a = inner.clone()),
                1 => text!("!{a}", a = inner),
            ]
        })
        .boxed()
}

fn line() -> Text {
    prop_oneof![
        8 => text!("set {name} {value}", name = name(), value = prop_oneof![literal(), reference()]),
        10 => text!("eval {name} {value}", name = name(), value = expression()),
        8 => text!("%echo% {a}[{b}]", a = reference(), b = expression()),
        3 => text!("global {name}", name = name()),
        2 => text!("eval {name} {value}\nglobal {name}", name = name(), value = expression()),
        1 => text!("context {value}", value = 0..3),
        1 => text!("unset {name}", name = name()),
        1 => text!("{verb} {name} %self.id%", verb = one_of(&["remote", "rdelete"]), name = name()),
        2 => text!("{verb} {value}", verb = one_of(&["wait", "context", "set a%n%", "extract b 2", "%send% %self%", "say", "mecho"]), value = reference()),
        1 => one_of(&["wait 1", "break", "else", "end", "done", "case 1", "%a% 1"]),
    ]
    .boxed()
}

fn lines(each: Text) -> Text {
    prop::collection::vec(each, 1..5).prop_map(|lines| lines.join("\n")).boxed()
}

fn body() -> Text {
    let statement = line().prop_recursive(3, 16, 4, |inner| {
        let block = || lines(inner.clone());
        prop_oneof![
            text!("if {test}\n{a}\nend", test = expression(), a = block()),
            text!("if {test}\n{a}\nelseif {other}\n{b}\nelse\n{c}\nend", test = expression(), a = block(), other = expression(), b = block(), c = block()),
            text!("while {test}\n{a}\ndone", test = expression(), a = block()),
            text!("set i 0\nwhile %i% < {passes}\n{a}\neval i %i% + 1\ndone", passes = 0..45, a = block()),
            text!("switch {value}\ncase 1\n{a}\nbreak\ncase word\ncase 2\ncase 0\n{b}\ndefault\n{c}\ndone", value = expression(), a = block(), b = block(), c = block()),
        ]
    });
    text!(
        "{start}\n{rest}\n%echo% end %a%|%b%|%c%|%n%",
        start = lines(line()),
        rest = lines(statement.boxed())
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::with_cases(64)
    })]

    /// The trigger runs twice, since globals and a loop's pass count outlive a run.
    #[test]
    fn compiled_code_does_what_late_evaluation_does(body in body()) {
        let script = format!("#1\ngenerated~\n0 d 1\n*~\n{body}\n~\n$~\n");
        let scenario = "lenient\nticks 60\nroom 1\nmob 1 word in room 1 with 1\nplayer Ann in room 1\n\
                        at 1 Ann says go\nat 30 Ann says go";
        let run = KIT.run(&script, scenario);
        // A value that doubles in a loop passes the limit on texts, at a line that may differ.
        prop_assume!(run.faults.is_empty());
        KIT.play(&script, scenario);
    }
}
