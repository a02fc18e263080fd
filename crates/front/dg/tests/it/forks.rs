//! Worlds of engines that have words of their own.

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
    assert_eq!(KIT.lines(world(4) + VOCABULARY), []);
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
    assert_eq!(KIT.lines(file + vocabulary), [(7, "unknown-field")]);
}
