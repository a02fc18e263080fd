use trigc_diagnostics::{FileId, lines};
use trigc_ir::{Interface, ModuleBuilder};

use crate::toy::{check, report, wording};

#[test]
fn being_enabled_is_transitive() {
    assert!(check("a +b\nb off *g\nc off #g\nd off #g").is_empty());
    assert_eq!(
        check("a off +b\nb off +a\nc off +c"),
        [
            "1: `a` stays off | 2: `b` would enable it, but never runs",
            "2: `b` stays off | 1: `a` would enable it, but never runs",
            "3: `c` stays off | 3: it cannot enable itself while it is off",
        ]
    );
}

#[test]
fn a_pausing_trigger_enables_others_but_needs_enabling() {
    assert_eq!(check("a pauses +b\nb off"), ["1: `a` stays off"]);
}

#[test]
fn each_ring_is_reported_once() {
    assert!(check("a !b !c\nb !d\nc !d\nd +a").is_empty());
    assert_eq!(
        check("in !a\na !b\nb !c !out\nc !a !a\nout !out"),
        ["2: `a` → `b` → `c` → `a` | 3: `b` forces `c` | 4: `c` forces `a`", "5: `out` → `out`"]
    );
}

#[test]
fn long_chains_and_large_groups_are_no_trouble() {
    const COUNT: usize = 30_000;
    let line = |n| format!("t{n} off #all *all !t{}\n", (n + 1) % COUNT);
    let found = check(&((0..COUNT).map(line).collect::<String>() + "start +t7"));
    assert_eq!(found.len(), 1);
    assert!(found[0].contains("`t7` → 29992 more → `t0`"), "{}", found[0]);
}

#[test]
fn a_run_of_dead_statements_is_one_finding() {
    let text = "jump\ndead\ndead too\nlabel\nhalt\nlast";
    let spans: Vec<_> = lines(FileId(0), text.as_bytes()).map(|line| line.span).collect();
    let interface = Interface::default();
    let m = ModuleBuilder::new("toy", "any", &interface);
    m.function("body", &[], None, |b| {
        b.report_unreachable(wording("{name} never runs").unwrap());
        let label = b.block();
        b.statement(spans[0]);
        b.jump(label);
        spans[1..4].iter().for_each(|&span| b.statement(span));
        b.enter(label);
        spans[3..5].iter().for_each(|&span| b.statement(span));
        b.ret_nothing();
        b.statement(spans[5]);
    });
    assert_eq!(
        report(&m.finish(), text),
        ["2: `dead` never runs | 3: nothing down to here runs either", "6: `last` never runs"]
    );
}
