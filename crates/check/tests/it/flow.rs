use crate::toy::check;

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
    assert_eq!(check("a +b sleep -\nb off"), ["1: `a` stays off"]);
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
fn a_run_of_dead_steps_is_one_finding() {
    assert_eq!(check("a - stop - -"), ["1: `-` never runs | 1: nothing down to here runs either"]);
}

fn only_message(text: &str) -> String {
    let [found] = &check(text)[..] else { panic!("{:?}", check(text)) };
    found.split(" | ").next().unwrap().to_owned()
}

#[test]
fn a_win_is_followed_back_to_what_is_missing() {
    assert!(check("a >gate\nb <gate +c\nc off win").is_empty());
    assert_eq!(
        only_message("a <key >gate\nb <gate +c\nc off win"),
        "3: this level cannot be won: `c` starts disabled, and only `b` enables it; `b` waits until gate; \
         only `a` makes it so; `a` waits until key; nothing makes it so"
    );
}

#[test]
fn variables_that_wait_for_each_other_win_nothing() {
    assert!(only_message("a <x >y\nb <y >x win").ends_with("so they wait for each other"));
}

#[test]
fn a_cause_that_has_its_own_finding_gets_no_second() {
    let found = check("a off +b\nb <never\nc -\nd off win");
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[1].starts_with("4: `d` stays off | 4: so the level cannot be won"), "{found:?}");
    assert_eq!(only_message("a +finsh\nfinish off win"), "1: no `finsh` for `a`");
}
