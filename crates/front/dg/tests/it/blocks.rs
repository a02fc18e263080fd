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

fn faults(body: &str) -> Vec<(u32, &'static str)> {
    let lines = crate::KIT
        .errors_and_warnings()
        .lines(crate::trigger("2 g 100", &body.replace("; ", "\n")));
    lines.into_iter().map(|(line, rule)| (line - 4, rule)).collect()
}

const ONE_FAULT: [(&str, u32, &str); 8] = [
    ("switch %actor.id%; case 1; if %actor%; case 2; done", 4, "crossed-blocks"),
    ("switch %actor.id%; case 1; if %actor%; case 2; end; done", 4, "crossed-blocks"),
    ("while %actor.fighting%; if %actor%; done; end", 3, "crossed-blocks"),
    ("while %actor.fighting%; wait 1; end", 3, "crossed-blocks"),
    ("if %actor%; wait 1; done", 3, "stray-keyword"),
    ("if %actor%; end; else; wait 1; end", 3, "stray-keyword"),
    ("if %actor%; if %direction%; else; else; end", 4, "stray-keyword"),
    ("case 1; break; case 2; break; done", 1, "stray-keyword"),
];

#[test]
fn a_nesting_fault_is_one_finding_and_hides_no_later_one() {
    for (body, line, rule) in ONE_FAULT {
        assert_eq!(faults(body), [(line, rule)], "{body}");
        let next = body.split("; ").count() as u32 + 1;
        for (more, second) in
            [("if %actor%; wait 1", "unclosed-block"), ("case 9", "stray-keyword")]
        {
            let body = format!("{body}; {more}");
            assert_eq!(faults(&body), [(line, rule), (next, second)], "{body}");
        }
    }
}

#[test]
fn each_block_that_is_left_open_is_reported() {
    let body = "if %actor%;   if %direction%;     wait 1; end; if %actor%;   wait 1";
    assert_eq!(faults(body), [(2, "unclosed-block"), (5, "unclosed-block")]);
}

#[test]
fn flow_is_checked_in_spite_of_a_nesting_fault() {
    assert_eq!(faults("end; wait 1; return 0"), [(1, "stray-keyword"), (3, "return-after-wait")]);
    assert_eq!(faults("end; halt; wait 1"), [(1, "stray-keyword"), (3, "line-after-end")]);
    assert_eq!(faults("if(%actor%); halt; end; wait 1"), [(1, "keyword-without-space")]);
    assert_eq!(faults("set n 1; while %n% < 3; wait 1"), [(2, "unclosed-block")]);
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
