//! A run passes only if it has read what it was given.

use crate::sandbox::{Sandbox, dg, rts};

fn beside_a_good_script(name: &str, text: &str) -> Sandbox {
    Sandbox::with(&[("good.rts", &rts("TIP \"Hi\"")), (name, text)])
}

#[test]
fn a_file_that_looks_like_a_script_fails_the_job() {
    let cases = [
        ("b.scr", rts("WAIT 1").replace("START_MAP", "STRAT_MAP")),
        ("b.scr", format!("/* heading */\n{}", rts("WAIT 1"))),
        ("empty.map", String::new()),
        ("empty.lvl", "\n".into()),
        ("zeros.map", "\0".repeat(64)),
        ("zeros.rts", "\0".repeat(64)),
        ("zeros.scr", "\0".repeat(64)),
        ("cut.map", "[Basic]\nName=Cut short\nPla".into()),
        ("cut.yrm", "[Basic]\nName=Cut short\n[Houses]\n0=GDI\n".into()),
        ("cut.mpr", "[Basic]\nName=x\n[Map]\nSize=0,0,9,9\n[IsoMapPack5]\n1=CAAAIAAA\n".into()),
    ];
    for (name, text) in cases {
        let sandbox = beside_a_good_script(name, &text);
        for arguments in ["check".to_owned(), format!("check good.rts {name}")] {
            assert!(sandbox.expect(1, &arguments).out.contains(name), "{arguments}");
        }
    }
}

#[test]
fn what_git_leaves_in_place_of_a_script_gets_one_finding_that_cannot_be_hidden() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    let conflict = "<<<<<<< HEAD\r\nName=Ours\r\n=======\r\nName=Theirs\r\n>>>>>>> new\r\n";
    let map = include_str!("../../../../corpus/ini/valley.map");
    for (name, text, cause) in [
        ("a.map", pointer.to_owned(), "Git LFS"),
        ("a.scr", pointer.to_owned(), "Git LFS"),
        ("a.trg", pointer.to_owned(), "Git LFS"),
        ("a.map", format!("{map}[Notes]\n{conflict}"), "merge conflict"),
        ("a.rts", rts(conflict), "merge conflict"),
    ] {
        let sandbox = beside_a_good_script(name, &text);
        sandbox.run("check --write-baseline");
        let out = sandbox.expect(1, "check --lenient --format short").out;
        assert!(out.contains(cause) && out.matches("error[").count() == 1, "{out}");
    }
    beside_a_good_script("a.rts", "// <<<<<<< The way back\n").expect(0, "check");
}

#[test]
fn an_empty_scenario_passes_only_with_a_trace() {
    let sandbox = beside_a_good_script("good.scenario", "\r\n");
    assert!(sandbox.expect(1, "test").out.contains("this file is empty"));
    sandbox.expect(0, "test --record");
    sandbox.expect(0, "test");
}

#[test]
fn a_map_that_only_adds_to_another_is_whole() {
    let sandbox =
        beside_a_good_script("easy.map", "[INISystem]\nBasedOn=hard.map\n[Basic]\nName=Easy");
    assert!(sandbox.expect(0, "check").out.contains("in 2 files"));
}

#[test]
fn a_map_with_terrain_may_lack_its_last_line_end_but_not_its_last_sections() {
    let start = "[Basic]\nName=x\n[Map]\nSize=0,0,9,9\n[IsoMapPack5]\n1=CAAAIAAAAAAAAAAA\n[Waypoints]\n0=5005";
    assert!(beside_a_good_script("a.map", start).expect(1, "check").out.contains("cut-short-map"));
    beside_a_good_script("a.map", &format!("{start}\n[Digest]\n1=AAAA")).expect(0, "check");
}

#[test]
fn an_editors_map_that_is_cut_at_any_line_end_fails() {
    let pack = "1=CAAAIAAAAAAAAAAA";
    let terrain = format!(
        "[Basic]\nCarryOverCap=0\n[Map]\nSize=0,0,9,9\n[IsoMapPack5]\n{pack}\n[OverlayPack]\n{pack}\n\
         [OverlayDataPack]\n{pack}\n[CellTags]\n9009=tag2\n"
    );
    let triggers =
        "[Triggers]\none=Neutral,<none>,One,0,1,1,1,0\ntwo=Neutral,<none>,Two,0,1,1,1,0\n";
    let events = "[Events]\none=1,13,0,5\ntwo=1,13,0,9\n";
    let actions = "[Actions]\none=1,17,0,2,0,0,0,0,A\ntwo=1,17,0,0,0,0,0,0,A\n";
    let tags = "[Tags]\ntag1=0,One,one\ntag2=0,Two,two\n";
    let waypoints = "[Waypoints]\n0=9009\n1=9010\n2=9011\n";
    for rest in [
        [waypoints, triggers, events, actions, tags],
        [actions, events, tags, triggers, waypoints],
        [waypoints, tags, triggers, actions, events],
    ] {
        let whole = terrain.clone() + &rest.concat();
        let out = beside_a_good_script("a.map", &whole).expect(0, "check").out;
        assert!(out.contains("may be cut short"), "{out}");
        let out =
            beside_a_good_script("a.map", &format!("{whole}[Digest]\n")).expect(0, "check").out;
        assert!(!out.contains("cut short"), "{out}");
        for (end, _) in whole.trim_end().match_indices('\n') {
            beside_a_good_script("a.map", &whole[..=end]).expect(1, "check");
        }
    }
}

#[test]
fn a_named_folder_with_no_script_is_mentioned() {
    let out = beside_a_good_script("art/a.png", "").expect(0, "check good.rts art").out;
    assert!(out.contains("passed over as holding no script: art/"), "{out}");
}

#[test]
fn a_listed_file_that_goes_unread_is_one_finding() {
    let attaches = dg("attach 200 %self.id%");
    let files = [
        ("trg/1.trg", &*attaches),
        ("trg/2.trg", "#\x002\x000\x000\x00"),
        ("trg/index", "1.trg 2.trg $"),
    ];
    let report = Sandbox::with(&files).expect(1, "check --format json").json();
    assert_eq!(report["statistics"].as_array().unwrap().len(), 1, "{report}");
}

#[cfg(unix)]
#[test]
fn two_dots_after_a_link_lead_where_the_system_says() {
    let sandbox = beside_a_good_script("real/good.rts", &rts("FROB"));
    sandbox.write("real/inner/notes.txt", "");
    std::os::unix::fs::symlink("real/inner", sandbox.path("link")).unwrap();
    sandbox.expect(1, "check link/../good.rts");
}

#[test]
fn show_lists_what_it_could_read_and_fails_for_the_rest() {
    let sandbox = beside_a_good_script("b.zip", "torn");
    let shown = crate::sandbox::Outcome::of(sandbox.command("show").env_remove("GIT_EXEC_PATH"));
    assert!(
        shown.status == 1 && shown.out.contains("Hi") && shown.err.contains("b.zip"),
        "{shown:?}"
    );
}

#[test]
fn a_named_file_is_read_or_fails_the_job() {
    let sandbox = beside_a_good_script("30.txt", &dg("%echo% Hi."));
    assert!(sandbox.expect(1, "check good.rts 30.txt").out.contains("error[unread-file]"));
    sandbox.expect(1, "check good.rts --reference 30.txt");
    sandbox.expect(0, "check 30.txt --dialect dg");
}

#[test]
fn a_world_file_that_the_index_lists_has_to_be_read() {
    let files =
        [("trg/1.trg", &*dg("%echo% Hi.")), ("mob/1.mob", "3001\n"), ("mob/index", "1.mob $")];
    assert!(Sandbox::with(&files).expect(1, "check").out.contains("mob/1.mob"));
}

#[test]
fn a_search_says_what_it_passed_over() {
    let sandbox = beside_a_good_script("trigc.toml", "exclude = ['drafts']\nreferences = ['base']");
    sandbox.write(".gitignore", "build/\n");
    let others = ["a.rts.bak", "base/a.rts", "build/a.rts", "drafts/a.rts", "linker.map", "a.png"];
    others.iter().for_each(|name| sandbox.write(name, "FROB"));
    let expected = "Checked 1 trigger in 1 file: no mistakes found.
  passed over as excluded in trigc.toml: drafts/
  passed over as ignored by .gitignore: build/
  passed over as references: base/
  passed over as hidden or backups: a.rts.bak
  passed over as holding no script: linker.map
  passed over as other kinds of file: *.png
";
    assert_eq!(sandbox.expect(0, "check").out, expected);
    let listed = &sandbox.expect(0, "check --format json").json()["passed_over"];
    assert_eq!(listed.as_array().unwrap().len(), 6);
}

#[test]
fn a_finding_that_stops_the_reading_cannot_be_hidden() {
    let long = dg(&"%echo% Hello there.\n".repeat(3000));
    let cases = [
        ("a.aamap.xml", "malformed-xml", "<!-- a -- b -->".to_owned()),
        ("a.trg", "trigger-too-long", long),
        ("a.trg", "text-between-records", dg("%echo% Hi.").replace("#100", "#l00")),
        (
            "a.rts",
            "engine-misreads-file",
            "// trigc: allow-file engine-misreads-file\n\0FROB".into(),
        ),
        ("a.map", "unread-file", String::new()),
    ];
    for (name, rule, text) in cases {
        let sandbox = beside_a_good_script(name, &text);
        sandbox.write("trigc.toml", format!("lenient = true\n[rules]\n{rule} = 'off'"));
        let out = sandbox.expect(1, "check --write-baseline").out;
        assert!(out.contains(&format!("error[{rule}]")), "{out}");
        sandbox.expect(1, "build -o a.bin");
    }
}

#[test]
fn a_spare_index_with_an_archives_name_is_passed_over() {
    let index = "1.trg\n$\n";
    let files = [("trg/1.trg", &*dg("%echo% Hi.")), ("trg/index", index), ("trg/index.zip", index)];
    let sandbox = Sandbox::with(&files);
    assert!(sandbox.expect(0, "check").out.contains("holding no script: trg/index.zip"));
    sandbox.expect(0, "check trg/*");
    sandbox.write("trg/index.zip", "PK\x03\x04 cut short $");
    assert!(sandbox.expect(1, "check").out.contains("bad-archive"));
}
