//! Vnums across the files of a world.

use crate::{KIT, trigger};

fn record(vnum: u32, kind: u8) -> String {
    format!("#{vnum}\nTest~\n{kind} b 10\n~\n%echo% Hello.\n~\n$~\n")
}

fn rules(kit: trigc_testkit::Kit, fixture: &str) -> Vec<&'static str> {
    kit.lines(fixture).iter().map(|found| found.1).collect()
}

#[test]
fn a_duplicate_points_at_both_files() {
    let compilation =
        KIT.compile(format!("//- a.trg\n{}//- b.trg\n{}", record(5, 0), record(5, 0)));
    let [finding] = &compilation.findings[..] else { panic!("{:?}", compilation.findings) };
    let name = |span: trigc_diagnostics::Span| compilation.sources[span.file].file_name();
    assert_eq!(finding.rule.name, "duplicate-vnum");
    assert_eq!((name(finding.span), name(finding.related[0].span)), ("b.trg", "a.trg"));
}

#[test]
fn the_manual_numbers_each_kind_apart() {
    let manual = KIT.target("dg-manual");
    let two_files = format!("//- a.trg\n{}//- b.trg\n{}", record(5, 0), record(5, 2));
    assert_eq!(rules(KIT, &two_files), ["duplicate-vnum"]);
    assert_eq!(rules(manual, &two_files), [""; 0]);
    assert_eq!(rules(manual, &record(5, 0).replace("$~\n", &record(5, 2))), ["vnum-out-of-order"]);
    assert_eq!(rules(manual, &record(5, 0).replace("$~\n", &record(5, 0))), ["duplicate-vnum"]);
}

#[test]
fn only_an_index_gives_the_order_of_files() {
    let files = format!("//- trg/1.trg\n{}//- trg/2.trg\n{}", record(200, 0), record(100, 0));
    assert_eq!(rules(KIT, &files), [""; 0]);
    assert_eq!(
        rules(KIT, &format!("{files}//- trg/index\n1.trg\n2.trg\n$\n")),
        ["vnum-out-of-order"]
    );
    assert_eq!(rules(KIT, &format!("{files}//- trg/index\n2.trg\n1.trg\n$\n")), [""; 0]);
}

#[test]
fn a_file_that_the_index_leaves_out_duplicates_nothing() {
    let files =
        format!("//- trg/1.trg\n{0}//- trg/old.trg\n{0}//- trg/index\n1.trg\n$\n", record(100, 0));
    assert_eq!(rules(KIT, &files), ["unindexed-file"]);
}

#[test]
fn a_vnum_is_missing_only_if_its_file_would_have_been_seen() {
    let script =
        trigger("2 g 100", "%load% obj 101\n%load% obj 901\n%load% obj 100\n%load% obj 101");
    let objects = "//- obj/1.obj\n#100\nlamp~\na lamp~\nA lamp.~\n~\n1 0 1\n0 0 0 0\n1 1 0\n$~\n";
    assert_eq!(KIT.lines(&script), []);
    assert_eq!(KIT.lines(format!("{script}{objects}")), [(5, "undefined-vnum")]);
    let indexed = format!("{script}{objects}//- obj/index\n1.obj\n$\n");
    assert_eq!(KIT.lines(indexed), [(5, "undefined-vnum"), (6, "undefined-vnum")]);
}

#[test]
fn every_kind_of_reference() {
    KIT.check(
        "\
#100
Test~
0 g 100
~
%load% mob 101 102
           ^^^ undefined-vnum
               ^^^ undefined-vnum
               ^^^ bad-argument
%door% 100 north room 103
                      ^^^ undefined-vnum
if %actor.vnum% == 104 || %actor.vnum% == -1 || %self.hasattached(105)%
                   ^^^ undefined-vnum
                                                                  ^^^ undefined-vnum
  say %findmob.106(107)%
               ^^^ undefined-vnum
                   ^^^ undefined-vnum
end
say %self.mood%
~
$~
//- 1.mob
#100
guard~
the guard~
T 198
~
#199
~
0 0 0 S
T 100
T 108
  ^^^ undefined-vnum
$~
//- 1.wld
#100
Cellar~
~
1 0 0
D0
T 197
~
~
0 -1 100
S
$~
//- 1.zon
#1
Cellars~
100 199 15 2
M 0 100 1 100
V 1 0 0 100 mood grim
T 1 2 100 100
      ^^^ wrong-kind-attached
S
$
",
    );
}

#[test]
fn the_manual_attaches_by_name() {
    let file = trigger("0 g 100", "attach test %self.id%");
    assert_eq!(rules(KIT.target("dg-manual"), &file), [""; 0]);
    assert_eq!(rules(KIT, &file), ["bad-argument"]);
    let misspelt = format!(
        "//- trg/1.trg\n{}//- trg/index\n1.trg\n$\n",
        file.replace("attach test", "attach tset")
    );
    assert_eq!(rules(KIT.target("dg-manual"), &misspelt), ["undefined-vnum"]);
}

#[test]
fn a_repeated_vnum_is_not_also_missed_under_the_number_that_it_should_have() {
    let record = |vnum, body| format!("#{vnum}\nTest~\n2 g 100\n~\n{body}\n~\n");
    let attaches = "attach 101 %self.id%\nattach 103 %self.id%";
    let file = [record(100, attaches), record(100, "wait 1"), record(102, "wait 1")].concat();
    assert_eq!(KIT.lines(file + "$~\n"), [(6, "undefined-vnum"), (8, "duplicate-vnum")]);
}

#[test]
fn a_world_file_that_is_cut_anywhere_is_unread_and_no_vnum_is_missed() {
    let mob = |vnum| {
        format!(
            "#{vnum}\nrat~\na rat~\nA rat.\n~\nIt is grey.\n~\n8 0 0 S\n1 20 9 1d1+1 1d2+0\n0 0\n8 8 0\n"
        )
    };
    let object = |vnum| format!("#{vnum}\nlamp~\na lamp~\nA lamp.~\n~\n1 0 1\n0 0 0 0\n1 1 0\n");
    let room = |vnum| format!("#{vnum}\nCellar~\nDamp.\n~\n1 0 0\nS\n");
    let script = trigger("2 g 100", "%load% mob 101\n%load% obj 101\n%teleport% %actor% 101");
    let unread = |name: &str, text: &str| {
        let found = KIT.errors_and_warnings().findings(format!("{script}//- 1.{name}\n{text}"));
        found.iter().map(|it| it.stops_reading).collect::<Vec<_>>()
    };
    let zone = "#1\nTown~\n100 199 30 2\nM 0 100 1 100\n".to_owned();
    for (name, text) in [
        ("mob", mob(100) + &mob(101)),
        ("obj", object(100) + &object(101)),
        ("wld", room(100) + &room(101)),
        ("zon", zone),
    ] {
        assert_eq!(unread(name, &format!("{text}$\n")), [false; 0], "{name}");
        for length in 2..=text.len() {
            assert_eq!(unread(name, &text[..length]), [true], "{}", &text[..length]);
        }
        if name != "zon" {
            let (start, _) = text.trim_end().rsplit_once('\n').unwrap();
            assert_eq!(unread(name, &format!("{start}\n$\n")), [true], "{name}");
        }
    }
}
