//! Worlds of engines that have words of their own.

use trigc_testkit::Kit;

use crate::{KIT, trigger};

/// Triggers that each use a fork's kind, type, statement, command, variable, field and operator.
fn world(triggers: u32) -> String {
    let record = |index| {
        let header = if index % 2 == 0 { "0 z 100" } else { "5 b 100" };
        format!(
            "#{}\nTest~\n{header}\n~
foreach each %party%
  if %each.clan% ~= wolves
    break
  end
  %scale% %each.clan%
done
~\n",
            100_000 + index
        )
    };
    (0..triggers).map(record).collect::<String>() + "$~\n"
}

const VOCABULARY: &str = "//- dg.tsv
table\tname\tof\tletter\ttakes\tgives\teffect
highest-vnum\t999999
kind\tvehicle\t\tv\t5
type\tRandom\tvehicle\tb\tchance
type\tRally\tmob\tz\tchance\tactor:char
statement\tforeach\t\t\tname text\t\tloop
command\tscale\t\t\ttext\t\talias
variable\tparty
field\tclan\tchar\t\t\ttext
operator\t~=
";

#[test]
fn each_unknown_word_is_reported_once() {
    let compilation = KIT.compile(world(40));
    let messages: Vec<_> =
        compilation.findings.iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(compilation.modules[0].level.triggers.len(), 40);
    assert_eq!(
        messages,
        [
            "`#100000` is past 65534, the highest vnum that the game can hold (in 40 triggers)",
            "`z` is not a type of mob trigger (in 20 triggers)",
            "there is no command `foreach` (in 20 triggers)",
            "`~=` is not an operator (in 40 triggers)",
            "there is no command `%scale%` (in 40 triggers)",
            "there is no kind of owner numbered 5 (in 20 triggers)",
        ]
    );
}

#[test]
fn a_vocabulary_file_makes_the_words_known() {
    assert_eq!(KIT.lines(world(4) + VOCABULARY), [(5, "not-compiled")]);
}

#[test]
fn declared_words_are_checked_like_any_other() {
    let file = trigger("0 z 100", "%scale%\nsay %actor.clna% %speech%");
    assert_eq!(
        KIT.lines(file + VOCABULARY),
        [(5, "bad-argument"), (6, "unknown-field"), (6, "unbound-variable")]
    );
}

#[test]
fn a_slip_in_a_few_triggers_is_reported_in_each() {
    let record = |vnum| format!("#{vnum}\nTest~\n2 b 9\n~\n%ehco% Hello.\n~\n");
    assert_eq!(
        KIT.lines(record(1) + &record(2) + "$~\n"),
        [(5, "unknown-command"), (11, "unknown-command")]
    );
}

#[test]
fn what_a_whole_world_does_is_summed_up() {
    let record = |vnum| format!("#{vnum}\nTest~\n2 g 9\n~\n%actor.gold(5)%\n~\n");
    let mut compilation = KIT.compile((1..=70).map(record).collect::<String>() + "$~\n");
    assert_eq!(compilation.findings.len(), 70);
    compilation.sum_up_widespread();
    let findings = compilation.findings;
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert!(finding.message.ends_with("(and 69 more like it)"));
}

#[test]
fn each_engine_has_its_own_fields() {
    let file =
        trigger("0 g 100", "say %actor.race%\nsay %actor.mana%\nif %actor.room% == 100\nend");
    assert_eq!(KIT.lines(&file), [(5, "unknown-field"), (7, "entity-as-number")]);
    assert_eq!(
        KIT.target("luminari").lines(&file),
        [(6, "unknown-field"), (7, "entity-as-number")]
    );
    assert_eq!(KIT.target("dg-pl7").lines(&file), [(5, "unknown-field")]);
}

#[test]
fn luminari_has_wide_vnums() {
    let file = crate::trigger("0 g 100", "wait 1").replace("#100", "#70010");
    assert_eq!(KIT.lines(&file), [(1, "vnum-too-large")]);
    assert_eq!(KIT.target("luminari").lines(&file), []);
}

#[test]
fn a_forks_records_may_have_a_string_fewer_or_messages_of_their_own() {
    let mob = |vnum| format!("#{vnum}\nrat~\na rat~\nA rat is here.\n~\n1 1 0\nS\n");
    let object = |vnum| format!("#{vnum}\npie~\na pie~\nA pie.~\n~\n1 0\nM\n5\n$n eats $p.~\nS\n");
    let mobs = [101, 102, 103].map(mob).concat();
    let objects = [101, 102].map(object).concat();
    let loads = "%load% mob 102\n%load% mob 103\n%load% obj 102\n%load% obj 103";
    let world = format!("//- 1.mob\n{mobs}$\n//- 1.obj\n{objects}$~\n");
    let files = crate::trigger("2 g 100", loads) + &world;
    assert_eq!(KIT.errors_and_warnings().lines(files), [(8, "undefined-vnum")]);
}

#[test]
fn a_forks_statement_can_have_a_meaning() {
    let vocabulary = "//- dg.tsv\ntable\tname\tparams\tmeaning\tdoc
statement\tworlds\tflag:variable\tset flag\tStores a variable for the whole world.\n";
    let file = trigger("0 g 100", "set tide high\nworlds tide\nsay %global.tide% %global.wind%");
    assert_eq!(KIT.lines(file + vocabulary), [(6, "not-compiled"), (7, "unknown-field")]);
}

fn with_behaviour(name: &str) -> String {
    format!("//- dg.tsv\ntable\tname\nbehaviour\t{name}\n")
}

fn echoes(kit: &Kit, files: String, scenario: &str) -> Vec<String> {
    let trace = kit.play(files, &format!("lenient\n{scenario}"));
    let echoes = trace.iter().filter(|action| &*action.name == "echo");
    echoes.map(|action| action.arguments[0].value.plain()).collect()
}

#[test]
fn a_vocabulary_can_state_a_forks_behaviour() {
    let cases = [
        ("blank-bodies", "0 g 100", ""),
        ("command-word-lists", "0 c 0\npull tug", "say Stop."),
        ("command-abbreviations", "0 c 0\npour water", "say Stop."),
        ("mobs-use-staff-commands", "0 g 100", "zreset 1"),
        ("star-with-zero", "0 d 0\n*", "say Hush."),
        ("double-tilde", "0 g 100", "say One ~~\nsay Two."),
        ("typed-mob-commands", "0 g 100", "mat 1 mecho Hush."),
        ("own-arithmetic", "0 g 100", "eval left 9 - %actor.level% - 1\nsay %left%"),
        ("bracket-arguments", "0 g 100", "set a[1] kick\nsay %actor.skill[kick]% [%a[1]%]"),
        ("separate-arguments", "0 g 100", "say %actor.skill(kick)% %actor.skill(bash)%"),
        ("entities-as-ids", "0 g 100", "detach all %self%"),
        ("entities-as-rooms", "2 g 100", "%teleport% %actor% %self%\n%teleport% %actor% i7"),
        ("repeat-counts", "0 g 100", "4e"),
        ("numbers-end-at-space", "0 g 100", "if %actor.fighting% == 0\nsay Peace.\nend"),
    ];
    for (name, header, body) in cases {
        let file = trigger(header, body);
        assert_ne!(KIT.lines(&file), [], "{name}");
        assert_eq!(KIT.lines(file + &with_behaviour(name)), [], "{name}");
    }
    let file = trigger("0 g 100", "mecho ~~%actor.name% fades.\nsay Gone.");
    assert_eq!(KIT.target("dg-pl7").lines(file + &with_behaviour("double-tilde")), []);
}

#[test]
fn a_forks_argument_lists_match_in_play() {
    let scenario = "room 1\nplayer Ann in room 1\nmob 1 elf in room 1 with 100\nat 1 Ann says tug";
    let file = trigger("0 d 0\n*", "%echo% Heard.") + &with_behaviour("star-with-zero");
    assert_eq!(echoes(&KIT, file, scenario), ["Heard."]);
    let file = trigger("0 c 0\nask say", "%echo% Caught.") + &with_behaviour("command-word-lists");
    assert_eq!(echoes(&KIT, file, scenario), ["Caught."]);
    let file = trigger("0 c 0\nsaying", "%echo% Cut.") + &with_behaviour("command-abbreviations");
    assert_eq!(echoes(&KIT, file, scenario), ["Cut."]);
}

#[test]
fn a_forks_blocks_nest_with_the_others() {
    let vocabulary = "//- dg.tsv\ntable\tname\tparams\teffect
statement\tforeach\tname text\tloop\nstatement\tunless\ttext\tblock\n";
    let body = "switch %random.2%\ncase 1\nforeach a b\nunless %a%\nsay x\nend\ndone\nbreak\ncase 2\nsay y\ndone";
    let kit = KIT.errors_and_warnings();
    assert_eq!(kit.lines(trigger("0 g 100", body) + vocabulary), []);
    assert_eq!(
        kit.lines(trigger("0 g 100", "foreach a b\nsay %a%") + vocabulary),
        [(5, "unclosed-block")]
    );
}

#[test]
fn old_engines_run_by_their_own_rules() {
    let cases: [(_, &[_], &[_]); 4] = [
        ("mecho One\nend\nmecho Two", &["One"], &["One", "Two"]),
        ("mech One", &["One"], &[]),
        ("set a 4\nif %a% < 30 then\nmecho One\nend", &["One"], &[]),
        ("set a 0\nwhile %a% < 150\neval a %a% + 1\ndone\nmecho %a%", &["150"], &[]),
    ];
    for (body, old, stock) in cases {
        let file = || trigger("0 g 100", body);
        assert_eq!(echoes(&KIT.target("dg-pl7"), file(), "ticks 50\nstart 100"), old, "{body}");
        assert_eq!(echoes(&KIT, file(), "ticks 50\nstart 100"), stock, "{body}");
        let findings = KIT.target("dg-pl7").findings(file());
        assert!(
            findings.iter().all(|it| it.label.as_ref().is_some_and(|it| it.contains("ends here")))
        );
    }
}

#[test]
fn old_engines_count_the_passes_of_a_loop_from_the_last_wait() {
    let lap = "set a 0\nwhile %a% < 21\neval a %a% + 1\ndone";
    let ticks = |kit: &Kit, body: &str| {
        let scenario = "room 1 with 100\nplayer Ann in room 1\nat 1 Ann says go\nat 11 Ann says go";
        let trace = kit.play(trigger("2 d 1\ngo", &format!("{body}\nwecho Done.")), scenario);
        Vec::from_iter(trace.iter().filter(|it| &*it.name == "echo").map(|it| it.tick))
    };
    assert_eq!(ticks(&KIT, lap), [1, 12]);
    let old = KIT.target("dg-pl7");
    assert_eq!(ticks(&old, lap), [1, 11]);
    assert_eq!(ticks(&old, &format!("{lap}\n{lap}")), [2, 12]);
    assert_eq!(ticks(&old, &format!("{lap}\nwait 2\n{lap}")), [3, 13]);
}

#[test]
fn a_forks_own_format_is_not_called_cut_short() {
    let mob = |vnum, more| format!("#{vnum}\nrat~\na rat~\nA rat.\n~\n1 9 d nD\n1 0\n{more}S\n");
    let script = trigger("2 g 100", "%load% mob 101");
    for world in
        [mob(100, "M 1\n") + &mob(101, "") + "$\n", "<?xml version=\"1.0\"?>\n<mobs/>".into()]
    {
        assert_eq!(KIT.errors_and_warnings().lines(format!("{script}//- 1.mob\n{world}")), []);
    }
}

#[test]
fn a_zone_may_start_with_its_version() {
    let zone = "//- 1.zon\n@Version: 2\n#1\nNone.~\nTown~\n100 199 30 2 0 0\nV 0 2 0 100 tide high\nS\n$\n";
    assert_eq!(KIT.errors_and_warnings().lines(trigger("2 g 100", "%echo% %tide%") + zone), []);
}

#[test]
fn a_field_with_any_ending_takes_a_dot_too() {
    let vocabulary = "//- dg.tsv\ntable\tname\tof\nfield\ttally*\tchar\n";
    assert_eq!(KIT.lines(trigger("0 g 100", "say %actor.tally.3001%") + vocabulary), []);
}

#[test]
fn a_worlds_habits_suggest_its_target_once() {
    let record =
        |vnum| format!("#{vnum}\nTest~\n0 g 9\n~\nif %actor.room% == 7\nmat 7 mecho Hi.\nend\n~\n");
    let world = (1..=6).map(record).collect::<String>() + "$~\n";
    assert_eq!(KIT.lines(&world), [(5, "likely-target")]);
    assert_eq!(KIT.target("dg-pl7").lines(&world), []);
    assert_eq!(KIT.target("tbamud").lines(&world).len(), 12);
}

#[test]
fn each_engine_is_told_by_its_own_habits() {
    for (count, header, body, target) in [
        (40, "0 g 9", "if %actor.room% == 7\nmat 7 mecho Hi.\nend", "`dg-pl5`"),
        (40, "0 g 9", "if %actor.room% == 7\n%echo% Hi.\nend", "`dg-pl7`"),
        (6, "0 g 9", "mech Hi.", "`dg-pl7`"),
        (6, "0 q 9", "mat %actor.room.vnum% mecho Hi.", "`dg-pl11`"),
        (6, "0 g 9", "say %actor.subrace1%", "`luminari`"),
    ] {
        let record = |vnum| format!("#{vnum}\nTest~\n{header}\n~\n{body}\n~\n");
        let found = KIT.findings((1..=count).map(record).collect::<String>() + "$~\n");
        assert!(matches!(&found[..], [only] if only.message.contains(target)), "{found:?}");
    }
}

#[test]
fn an_old_mob_can_be_made_to_type_its_script_commands() {
    let scenario = "room 1\nroom 2\nmob 5 cat in room 1 with 100\nmob 6 dog in room 1\nplayer Ann in room 1\nat 1 Ann says hi";
    let file =
        || trigger("0 d 1\nhi", "mat 2 mecho Far.\nmforce dog mech Woof.\nmforce Ann mecho No.");
    assert_eq!(echoes(&KIT.target("dg-pl7"), file(), scenario), ["Far.", "Woof."]);
    assert_eq!(echoes(&KIT, file(), scenario), [""; 0]);
}

#[test]
fn a_double_tilde_is_one_in_play() {
    let file = trigger("2 g 100", "set a x~~y\nwecho %a% %a.strlen% ~~")
        + "//- dg.tsv\ntable\tname\nbehaviour\tdouble-tilde\n";
    assert_eq!(echoes(&KIT, file, "start 100"), ["x~y 3 ~"]);
}

#[test]
fn a_word_of_many_triggers_is_no_error_unless_the_engine_is_known_to_lack_it() {
    let record = |vnum| format!("#{vnum}\nTest~\n2 g 9\n~\nwquake 3\n~\n");
    let world = (1..=6).map(record).collect::<String>() + "$~\n";
    assert!(!KIT.compile(&world).has_errors());
    assert!(KIT.compile(world + "//- dg.tsv\ntable\tname\nengine\ttbamud\n").has_errors());
}
