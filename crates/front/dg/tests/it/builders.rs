//! Mistakes that builders really make, and the idioms that only look like them.

use crate::{KIT, check, trigger};

fn rules(header: &str, body: &str) -> Vec<&'static str> {
    KIT.lines(trigger(header, body)).into_iter().map(|(_, rule)| rule).collect()
}

fn condition(text: &str) -> Vec<&'static str> {
    rules("0 g 100", &format!("set o %actor.inventory%\nset class %actor.class%\nif {text}\nend"))
}

#[test]
fn a_name_has_to_be_in_its_set() {
    for text in [
        "%actor.affect(SANCTUM)%",
        "%class% != Wariror",
        "woman == %actor.sex%",
        "%o.type% == WEPON",
        "%direction% == n",
        "%actor.eq(helmet)%",
        "%actor.skill(bakstab)% > 10",
        "%o.extra(glow)%",
        "%actor.class% /= mage",
        "%actor.room.north(door)%",
    ] {
        assert_eq!(condition(text), ["unknown-value"], "{text}");
    }
    for line in [
        "dg_cast 'cure lihgt' %actor%",
        "dg_cast 'group heal'",
        "dg_affect %actor% STRENGHT 1 5",
        "nop %actor.pos(dead)%",
        "nop %actor.skillset(kcik 80)%",
        "%load% obj 1 %actor% wielded",
        "switch %actor.sex%\ncase nuetral\ndone",
    ] {
        assert_eq!(rules("0 g 100", line), ["unknown-value"], "{line}");
    }
}

#[test]
fn a_name_is_looked_up_as_the_game_does() {
    for text in [
        "%actor.affect(sanc)%",
        "%class% == magic user || %actor.class% /= magic",
        "%direction% == none",
        "%actor.eq(16)% || %actor.eq(*)%",
        "%o.extra(GLOW)%",
        "%actor.npcflag(aggr)%",
    ] {
        assert_eq!(condition(text), [""; 0], "{text}");
    }
    check(
        "0 g 100",
        "dg_cast 'cu li' %actor%\ndg_affect %actor% sanct on 1\n%load% obj 1 %actor% inv",
    );
    check("0 g 100", "nop %actor.skillset(\"pick lock\" 80)%\nnop %actor.pos(sit)%");
}

#[test]
fn mudcommand_gives_whole_commands_and_no_socials() {
    let body = |word| format!("if %cmd.mudcommand% == {word}\n  smile\nelse\n  return 0\nend");
    assert_eq!(rules("0 c 100\n*", &body("open")), [""; 0]);
    for word in ["op", "smile", "pull"] {
        assert_eq!(rules("0 c 100\n*", &body(word)), ["unknown-value"], "{word}");
    }
}

#[test]
fn a_fork_adds_to_a_set_and_until_then_hears_only_of_typos() {
    let file = trigger(
        "0 g 100",
        "if %actor.class% == Paladin\nelseif %actor.class% == Theif\nelseif %actor.class% == Bard\nend",
    );
    let lines = |found: Vec<(u32, _)>| Vec::from_iter(found.into_iter().map(|it| it.0));
    let extended = format!("{file}//- dg.tsv\ntable\tof\tname\nvalue\tclass\tPaladin\n");
    assert_eq!(lines(KIT.lines(&file)), [5, 6, 7]);
    assert_eq!(lines(KIT.lines(&extended)), [6, 7]);
    assert_eq!(lines(KIT.target("dg-pl7").lines(&file)), [6]);
    assert_eq!(lines(KIT.target("dg-pl7").lines(&extended)), [6, 7]);
}

#[test]
fn a_roll_has_to_fit_what_it_picks_from() {
    let table = |sides| {
        format!(
            "set n %random.{sides}%\nset t1 a\nset t2 b\nset out %%t%n%%%\neval out %out%\nsay %out%"
        )
    };
    let switch = |labels: &[u8]| {
        let arms: String = labels.iter().map(|it| format!("case {it}\nsmile\nbreak\n")).collect();
        format!("switch %random.4%\n{arms}done")
    };
    for body in [
        table(1),
        table(3),
        switch(&[0, 1, 2, 3]),
        switch(&[1, 2, 4]),
        "if %random.6% > 6\nend".into(),
        "extract word %random.3% red blue\nsay %word%".into(),
    ] {
        assert_eq!(rules("0 b 9", &body), ["roll-does-not-fit"], "{body}");
    }
    for body in [table(2), switch(&[1, 2]), "if %random.6% >= 6\nend".into()] {
        assert_eq!(rules("0 b 9", &body), [""; 0], "{body}");
    }
}

#[test]
fn a_flag_has_to_be_stored_somewhere() {
    check(
        "0 g 100",
        "set met_smith 1\nremote met_smith %actor.id%\nrdelete met_smit %actor.id%\n        ^^^^^^^^ never-stored",
    );
    check(
        "0 g 100",
        "set seen%actor.vnum% 1\nglobal seen%actor.vnum%\nif %self.varexists(seen5)%\nend",
    );
    check("0 g 100", "set local 1\nunset local");
}

#[test]
fn a_local_may_start_out_empty_on_purpose() {
    check("0 g 100", "say %mood%\n     ^^^^ read-before-set\nset mood fine");
    check("0 g 100", "if %actor.is_pc%\n  set tint\nend\nsay %tint% Hello.");
    check("0 g 100", "eval sum %sum% + %actor.str%\neval sum %sum% + %actor.dex%\nsay %sum%");
}

#[test]
fn a_computed_line_may_set_any_local() {
    let body = "if %speech% /= mood\n  %speech%\n  global mood\n  say %tone%\nend";
    assert_eq!(rules("0 d 1\nset", body), ["player-text-executed"]);
    assert_eq!(
        rules("0 d 1\nset", "%ehco% Hi.\nsay %tone%"),
        ["unknown-command", "undefined-variable"]
    );
}

#[test]
fn a_loop_on_the_game_or_on_a_global_can_end() {
    check("0 k 100", "while %self.fighting%\n  wait 5\ndone");
    check("0 g 100", "set busy 1\nglobal busy\nwhile %busy%\n  wait 5\ndone");
    check(
        "0 g 100",
        "set i 0\nwhile %i% < 3\n^^^^^^^^^^^^^ loop-never-advances\n  eval j %i% + 1\ndone",
    );
}

#[test]
fn what_corrupts_or_crashes_the_engine() {
    check("2 g 100", "set x 1\nglobal x\nset x 2\nremote x %self.id%\nremote x %actor.id%");
    check("2 g 100", "%at% 100 @RHello\n         ^^^^^^^ colour-as-command");
    check("1 g 100", "%ehco% @RHello\n^^^^^^ colour-as-command");
    assert_eq!(rules("0 g 100", "set tint @Rdusk\n%tint% falls"), [""; 0]);
}

#[test]
fn text_grows_along_one_path() {
    let grow = format!("set tale %tale% {}", "word ".repeat(60));
    let apart = format!("set tale\nif %actor.is_pc%\n{grow}\nelse\n{grow}\nend\nsay %tale%");
    assert_eq!(rules("0 g 100", &apart), [""; 0]);
    assert_eq!(rules("0 g 100", &format!("set tale\n{grow}\n{grow}")), ["line-overruns-buffer"]);
}

#[test]
fn what_only_looks_surplus_reversed_or_deaf() {
    check(
        "2 g 100",
        "return 0 * keeps them out\n%door% }20000100 north purge\nwait 120 s\n%echo% It shuts.",
    );
    check("2 g 100", "%damage% %actor% 5 * 2\n                   ^^^ surplus-argument");
    check("0 d 1\ny", "if yes /= %speech%\nend");
    check("1 g 100", "wait 120 s\n%send% %actor% It is heavy.");
    let body = "if %arg% /= archway\n  %echo% In.\nelse\n  return 0\nend";
    assert_eq!(rules("2 c 100\nen", body), ["reversed-substring"]);
    assert_eq!(rules("2 c 100\nenter", body), [""; 0]);
}

#[test]
fn a_mistake_is_harmless_where_play_is_the_same_without_it() {
    let is_harmless = |file: String| KIT.errors_and_warnings().findings(file)[0].is_harmless;
    let body = |text| trigger("2 g 100", text);
    assert!(is_harmless(body("if %actor.is_pc%\n  %echo% Hi.")));
    assert!(!is_harmless(body("if %actor.is_pc%\n  %echo% Hi.\n%echo% All see this.")));
    assert!(is_harmless(body("%echo% Hi.\nend")));
    assert!(!is_harmless(body("%echo% Hi.\nend\n%echo% Bye.")));
    let room = |attached| format!("//- 1.wld\n#100\nCellar~\n~\n1 0 0\nS\n{attached}\n$~\n");
    assert!(is_harmless(body("%teleport% %actor% 105") + &room("")));
    assert!(!is_harmless(body("%teleport% %actor% 105") + &room("T 100")));
}
