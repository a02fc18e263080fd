use crate::toy::check;

const NONE: [&str; 0] = [];

#[test]
fn a_misspelling_is_one_finding_with_the_nearest_name() {
    assert_eq!(
        check("vault_door off\nswitch +vault_dor"),
        ["2: no `vault_dor` for `switch` | did you mean `vault_door`?"]
    );
    assert_eq!(check("a #lights\nb *lihgts"), ["2: no group `lihgts` | did you mean `lights`?"]);
}

#[test]
fn scopes_meet_when_equal_or_everywhere() {
    assert_eq!(check("a @1\nb\nc @1 +a +b\nd +a"), NONE);
    assert_eq!(
        check("door @1\nc @2 +door"),
        ["2: no `door` for `c` | 1: this trigger is out of its reach"]
    );
    assert_eq!(check("doors @1\nc @2 +door"), ["2: no `door` for `c`"]);
}

#[test]
fn the_best_presence_decides() {
    assert_eq!(check("a maybe\nb +a"), ["2: `a` may be missing"]);
    assert_eq!(check("a never\nb\nc !a"), ["3: only `b` and `c`"]);
    assert_eq!(check("a never\na\nb +a"), NONE);
}

#[test]
fn an_open_namespace_gives_a_note() {
    assert_eq!(check("a ?bell"), ["1: no sound `bell` | note"]);
}

#[test]
fn braces_in_a_name_are_not_placeholders() {
    assert_eq!(check("a +{trigger}"), ["1: no `{trigger}` for `a`"]);
}

#[test]
fn duplicates_must_overlap() {
    assert_eq!(check("a %1\na %2\nb @1\nb @2"), NONE);
    assert_eq!(check("a @1\na"), ["2: `a` twice | 1: first defined here"]);
    assert_eq!(
        check("a %1\na %3\na %2"),
        ["2: `a` twice | 1: first defined here", "3: `a` twice | 2: first defined here"]
    );
}

#[test]
fn an_unused_name_is_reported_once() {
    assert_eq!(check("a #x\nb #x\nc #y *y"), ["1: `x` unused"]);
}

#[test]
fn a_link_has_one_end() {
    assert_eq!(check("a =red =red\nb =blue"), NONE);
    assert_eq!(
        check("a =red =blue =blue"),
        ["1: `a` is in `red` and `blue` | 1: first linked to `red` here"]
    );
}

#[test]
fn the_one_orphan_is_what_the_one_undefined_name_meant() {
    assert_eq!(check("t off\nb +tt"), ["2: no `tt` for `b` | did you mean `t`?"]);
    assert_eq!(check("a #x\nb *y"), ["2: no group `y` | did you mean `x`?"]);
}

#[test]
fn an_orphan_that_is_in_doubt_is_still_reported() {
    assert_eq!(check("a #x #z\nb *y"), ["2: no group `y`", "1: `x` unused", "1: `z` unused"]);
    assert_eq!(check("a #x\nb *y *z"), ["2: no group `y`", "2: no group `z`", "1: `x` unused"]);
    assert_eq!(check("t @1 off\nb @2 +u"), ["2: no `u` for `b`", "1: `t` stays off"]);
    assert_eq!(check("t off\nb !u"), ["2: only `t` and `b`", "1: `t` stays off"]);
}
