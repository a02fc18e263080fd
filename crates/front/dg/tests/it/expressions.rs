//! Conditions and sums.

use crate::{KIT, check, trigger};

#[test]
fn odd_sums_show_the_engines_reading_and_offer_the_usual_one() {
    for (written, read, meant) in [
        ("20 - 5 - 1", "20 - (5 - 1)", "(20 - 5) - 1"),
        ("20 - 5 + 1", "20 - (5 + 1)", "(20 - 5) + 1"),
        ("60 / 6 * 2", "60 / (6 * 2)", "(60 / 6) * 2"),
        ("60 / 6 / 2", "60 / (6 / 2)", "(60 / 6) / 2"),
        ("4 * -3", "(4 * 0) - 3", "4 * (-3)"),
        ("-4 + 1", "0 - (4 + 1)", "(-4) + 1"),
        ("1 + 8 / 2 * 3 - 4", "(1 + (8 / (2 * 3))) - 4", "(1 + (8 / 2) * 3) - 4"),
    ] {
        let file = |sum| trigger("2 b 9", &format!("eval x {sum}"));
        assert_eq!(
            KIT.findings(file(written))[0].message,
            format!("the game reads this as `{read}`")
        );
        assert_eq!(KIT.fixed(file(written)), file(meant));
    }
}

#[test]
fn sums_that_come_out_as_usual_pass() {
    for sum in [
        "1 + 2 - 3",
        "9 * 3 / 2",
        "9 - 3 * 2",
        "9 - (3 + 2)",
        "9 + -3",
        "9 - -3",
        "-9",
        "1 + 2 + 3",
    ] {
        check("2 b 9", &format!("eval x {sum}"));
    }
}

#[test]
fn operators_of_other_languages() {
    check(
        "2 d 1\n*",
        "
if %speech% =/ rope
            ^^ unknown-operator
elseif %actor.level% => 3
                     ^^ unknown-operator
elseif %actor.is_pc% & %actor.fighting%
                     ^ unknown-operator
elseif (%actor.level% > 3) and (%actor.level% < 9)
                           ^^^ unknown-operator
elseif (%actor.level% > 3) (%actor.level% < 9)
                           ^^^^^^^^^^^^^^^^^^^ unknown-operator
elseif %speech% == trick or treat || %speech% == salt & pepper
end",
    );
}

#[test]
fn conditions_that_never_change() {
    check(
        "2 c 1\npush",
        "
if %arg% == red || blue
                   ^^^^ constant-condition
elseif arg /= green
       ^^^^^^^^^^^^ constant-condition
elseif %arg% green
       ^^^^^^^^^^^ constant-condition
elseif %arg% && !%actor.fighting% && lever /= %arg%
else
  return 0
end",
    );
}

#[test]
fn an_entity_is_not_its_vnum() {
    check(
        "0 j 100",
        "
if %object% == 3001
   ^^^^^^^^ entity-as-number
elseif %actor.room% == %self.room% || %actor.fighting% > 0
end",
    );
}

#[test]
fn operators_inside_text() {
    check(
        "2 d 1\n*",
        "
if %speech% == open sesame!
               ^^^^^^^^^^^^ text-cut-by-operator
end
eval colour &Rred
set mood well-fed",
    );
}

#[test]
fn then_does_harm_only_where_it_joins_a_value() {
    check(
        "0 d 1\n*",
        "
if (%actor.level% > 3) then
                       ^^^^ note: unknown-operator
elseif %actor.level% > 2 then
                         ^^^^ error: unknown-operator
elseif %speech% == now and then
end",
    );
}

#[test]
fn quotes_matter_on_either_side_but_not_round_what_is_searched() {
    check(
        "0 d 1\n*",
        r#"
if "%speech%" == yes
   ^^^^^^^^^^ quoted-comparison
elseif %speech% == 'no'
                   ^^^^ quoted-comparison
elseif "%speech%" == "maybe"
elseif "north-east south" /= %speech%
end"#,
    );
}

#[test]
fn numbers_and_commands_are_never_phrases() {
    check(
        "0 c 100\n*",
        "
return 0
if %cmd% == open or close
                 ^^ unknown-operator
elseif %actor.level% == 1 | 2
                          ^ unknown-operator
elseif %arg% == trick or treat
end",
    );
}
