//! Keywords, nesting and cases.

use crate::check;

#[test]
fn the_layout_tells_which_if_lacks_its_end() {
    check(
        "2 g 100",
        "
if %actor.is_pc%
  if %direction% == north
  ^ unclosed-block
    %echo% A draught.
end",
    );
}

#[test]
fn only_the_first_nesting_fault_is_reported() {
    check(
        "2 g 100",
        "
switch %random.2%
  case 1
    if %actor.is_pc%
      %echo% A draught.
  case 2
  ^^^^ crossed-blocks
end
end
else",
    );
}

#[test]
fn else_if_is_one_mistake_with_one_end_or_two() {
    for ends in ["end", "end\nend"] {
        let file = crate::trigger(
            "2 g 100",
            &format!("if %actor.is_pc%\nelse if %actor.level% > 3\nelse\n{ends}"),
        );
        assert_eq!(crate::KIT.lines(file), [(6, "else-with-condition")]);
    }
}

#[test]
fn keywords_match_as_prefixes() {
    check(
        "0 g 100",
        "
IF %actor.is_pc%
  donate bread
else * nobody is here
endif
endure
^^^^^^ command-read-as-keyword
halted
^^^^^^ command-read-as-keyword",
    );
}

#[test]
fn a_keyword_without_its_space_still_pairs_up() {
    check(
        "2 g 100",
        "
while(%actor.hitp% > 9)
^^^^^ keyword-without-space
  switch %random.9%
    case5
    ^^^^ keyword-without-space
  done
done",
    );
}

#[test]
fn cases_that_are_never_chosen() {
    check(
        "2 g 100",
        "
switch %random.9%
  case 1
  case 01
       ^^ unreachable-case
  case 2:
       ^^ unreachable-case
  default
  case 3
  ^^^^^^ unreachable-case
done
switch %actor.class%
  case Magic User
  case half-elf
       ^^^^^^^^ unknown-value
done",
    );
}

#[test]
fn a_misspelt_keyword_is_one_finding() {
    check(
        "0 g 100",
        "
iff %actor.is_pc%
^^^ unknown-command
  fi %actor.level% > 3
  ^^ unknown-command
    f %actor%
  edn
  ^^^ unknown-command
end
swich %random.2%
^^^^^ unknown-command
  case 1
    break
done",
    );
}

#[test]
fn a_label_is_plain_text_and_comes_once() {
    for label in ["%name", "ann|bob", "a + b"] {
        let file = crate::trigger("0 g 100", &format!("switch %actor.name%\ncase {label}\ndone"));
        assert_eq!(crate::KIT.lines(file), [(6, "unreachable-case")]);
    }
    check(
        "0 g 100",
        "switch %actor.name%\ncase 50%\ndefault\ndefault\n^^^^^^^ unreachable-case\ndone",
    );
}
