//! Scripts that are not in UTF-8, through every verb.

use trigc_diagnostics::Charset;

use crate::sandbox::{Sandbox, dg, rts};

/// Each with two names. Some hold bytes that look like ASCII, and some are valid UTF-8 by chance.
const NAMES: [(&str, &str, &str); 5] = [
    ("koi8-r", "её", "замок"),
    ("windows-1251", "дверь", "замок"),
    ("latin1", "café", "cafè"),
    ("gbk", "模式", "門口"),
    ("shift_jis", "ドア", "ロック"),
];

pub(crate) fn saved_as(label: &str, text: &str) -> Vec<u8> {
    label.parse::<Charset>().unwrap().encode_exactly(text).unwrap().into_owned()
}

fn project(label: &str, name: &str, script: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("trigc.toml", &format!("encoding = '{label}'"))]);
    sandbox.write(name, saved_as(label, script));
    sandbox
}

#[test]
fn messages_keys_and_columns_are_in_characters_in_every_format() {
    for (label, name, other) in NAMES {
        let script = rts(&format!("NAME {name}\nTIP \"{name}\" soon\nENABLE_SCRIPT {other}"));
        let sandbox = project(label, "a.rts", &script);
        let found = sandbox.expect(1, "check --format json").json();
        let [first, second] = [0, 1].map(|index| &found["diagnostics"][index]);
        let column = name.chars().count() + 8;
        assert_eq!(first["column"], column, "{label}");
        assert_eq!(first["trigger"], format!("MAP01/{name}"));
        assert!(second["message"].as_str().unwrap().contains(&format!("`{other}`")), "{second}");
        for format in ["human", "short", "github", "junit"] {
            let out = sandbox.expect(1, &format!("check --format {format}")).out;
            assert!(out.contains(&format!("a.rts:4:{column}")) && out.contains(other), "{out}");
        }
    }
}

#[test]
fn text_reaches_the_game_as_written_and_people_as_it_reads() {
    for (label, name, other) in NAMES {
        let sandbox = project(label, "a.rts", &rts(&format!("NAME {name}\nTIP \"{other}\"")));
        sandbox.expect(0, "build -o a.bin");
        let written = saved_as(label, other);
        assert!(sandbox.read("a.bin").windows(written.len()).any(|it| it == written));
        for verb in ["run", "run a.bin", "run --format json", &format!("run --why {name}")] {
            let out = sandbox.expect(0, verb).out;
            assert!(out.contains(name) && out.contains(other), "{label} {verb}\n{out}");
        }
        let page = sandbox.expect(0, "graph --format html").out;
        assert!(page.contains(name) && page.contains(other), "{label}");
    }
}

#[test]
fn a_scenario_speaks_to_scripts_in_their_encoding() {
    for (label, name, other) in NAMES {
        let sandbox = project(label, "a.rts", &rts(&format!("NAME {name}\nTIP \"{other}\"")));
        let lines = format!("expect tip \"{other}\" trigger={name}\nexpect no tip \"{name}\"\n");
        sandbox.write("a.scenario", &lines);
        sandbox.write("b.scenario", saved_as(label, &lines));
        sandbox.expect(0, "test --record");
        assert!(String::from_utf8(sandbox.read("a.trace")).unwrap().contains(other));
        sandbox.expect(0, "test");
        sandbox.write("a.scenario", format!("expect no tip \"{other}\"\n"));
        sandbox.expect(1, "test");
    }
}

#[test]
fn an_expectation_that_could_never_match_does_not_pass() {
    let sandbox = project("latin1", "a.rts", &rts("TIP \"café\""));
    sandbox.write("a.scenario", "expect no tip \"дверь\"\n");
    assert!(sandbox.expect(1, "test").out.contains("windows-1252, which has no `д`"));
    sandbox.write("a.scenario", "expect no tip \"café\"\n");
    assert!(sandbox.expect(1, "test --no-config").out.contains("--encoding"));
    sandbox.write("a.scenario", "expect tip \"caf\\xe9\"\n");
    sandbox.expect(0, "test --no-config");
    sandbox.expect(0, "test");
}

#[test]
fn what_the_first_release_stored_holds_whatever_is_stated() {
    let script = rts("NAME дверь\nTIP \"да\"\nENABLE_SCRIPT замок");
    let sandbox = project("koi8-r", "a.rts", &script);
    let lost = "\u{fffd}".repeat(5);
    let rows = format!("a.rts\tMAP01/{lost}\tundefined-script\t{lost}\t8a74bb2e\n");
    let heading = "// trigc baseline 1\nfile\ttrigger\trule\ttext\tcontext\n";
    sandbox.write("trigc.baseline", format!("{heading}{rows}"));
    sandbox.write("a.scenario", "ticks 1\n");
    sandbox.write(
        "a.trace",
        format!(r#"at 0 tip "\xc4\xc1" 105 false 1 players=1 slot=1 trigger="MAP01/{lost}""#),
    );
    for setting in ["", "--no-config"] {
        sandbox.expect(0, &format!("check --deny-warnings {setting}"));
        sandbox.expect(0, &format!("test {setting}"));
    }
    sandbox
        .write("a.rts", saved_as("koi8-r", &script.replace("замок", "рычаг").replace("да", "ад")));
    for setting in ["", "--no-config"] {
        assert!(
            sandbox.expect(1, &format!("check --deny-warnings {setting}")).out.contains("a.rts:5")
        );
        sandbox.expect(1, &format!("test {setting}"));
    }
}

#[test]
fn with_none_stated_bytes_are_the_identity_and_one_note_says_so() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.rts", saved_as("koi8-r", &rts("ENABLE_SCRIPT дверь")));
    sandbox.write("b.trg", saved_as("koi8-r", &dg("%echo% да")));
    let out = sandbox.expect(0, "check --notes --format short").out;
    assert!(out.contains(r"`\xc4\xd7\xc5\xd2\xd8`"), "{out}");
    assert_eq!(out.matches("undecoded-text").count(), 1, "{out}");
    sandbox.expect(0, "check --write-baseline");
    sandbox.expect(0, "check --deny-warnings --encoding koi8-r");
    sandbox.write("a.rts", saved_as("koi8-r", &rts("ENABLE_SCRIPT замок")));
    assert!(sandbox.expect(1, "check --deny-warnings").out.contains("undefined-script"));
}

#[test]
fn a_fix_is_offered_to_other_programs_only_where_its_column_is_sure() {
    let sandbox = project("gbk", "a.trg", &dg("%echo% 你好 %actor.nmae%"));
    let fix = |setting| {
        let found = sandbox.run(&format!("check --format json {setting}")).json();
        found["diagnostics"][0]["fix"].clone()
    };
    assert_eq!(fix("")["edits"][0]["column"], 18);
    assert!(fix("--no-config").is_null());
    sandbox.expect(0, "check --no-config --fix --unsafe-fixes");
    assert_eq!(sandbox.read("a.trg"), saved_as("gbk", &dg("%echo% 你好 %actor.name%")));
}

#[test]
fn a_vocabulary_in_utf8_declares_words_of_the_scripts() {
    let script = dg("кивнуть\nwтрясти 1").replace("2 g", "0 g").replace("wт", "mт");
    let sandbox = project("koi8-r", "a.trg", &script);
    let rows = "table\tname\tof\ttakes\nplayer-command\tкивнуть\tsocial\ncommand\tтрясти\t\ttext\n";
    sandbox.write("dg.tsv", rows);
    sandbox.expect(0, "check --deny-warnings");
}

#[test]
fn a_vocabulary_binds_variables_in_the_scripts_encoding() {
    for (label, name, other) in NAMES {
        let sandbox = project(label, "a.trg", &dg(&format!("%echo% %{name}.name% %{other}%")));
        let rows = format!("binding\t{name}\troom\tg\tchar");
        sandbox.write("dg.tsv", format!("table\tname\tof\tletter\tgives\n{rows}\n"));
        let out = sandbox.expect(0, "check --format short").out;
        assert!(out.contains(&format!("nothing sets `{other}`")), "{out}");
        assert!(!out.contains(&format!("nothing sets `{name}`")), "{out}");
    }
}

#[test]
fn a_byte_order_mark_or_a_declaration_wins() {
    let sandbox = project("koi8-r", "a.rts", &rts("ENABLE_SCRIPT дверь"));
    sandbox.write("b.rts", format!("\u{feff}{}", rts("ENABLE_SCRIPT замок").replace("01", "02")));
    let map = "<?xml version='1.0' encoding='Shift_JIS'?>\n\
        <spawn teamId='表示' x='1' y='1' angel='0'/>";
    sandbox.write("c.aamap.xml", saved_as("shift_jis", map));
    let out = sandbox.expect(1, "check --format short").out;
    assert!(["`дверь`", "`замок`", "c.aamap.xml:2:32"].iter().all(|it| out.contains(it)), "{out}");
    sandbox.run("check c.aamap.xml --fix --unsafe-fixes");
    assert_eq!(sandbox.read("c.aamap.xml"), saved_as("shift_jis", &map.replace("angel", "angle")));
    for label in ["bogus", "UTF-16"] {
        sandbox.write("c.aamap.xml", map.replace("Shift_JIS", label));
        assert!(sandbox.expect(1, "check c.aamap.xml").out.contains("malformed-xml"));
    }
}

#[test]
fn init_records_the_encoding_and_a_wrong_one_is_refused() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.rts", saved_as("windows-1251", &rts("ENABLE_SCRIPT дверь")));
    assert!(sandbox.expect(2, "init --encoding russian").err.contains("`koi8-r`"));
    sandbox.expect(0, "init --encoding cp1251");
    assert!(sandbox.expect(0, "check").out.contains("`дверь`"));
    sandbox.write("trigc.toml", "encoding = 'utf-16'");
    assert!(sandbox.expect(2, "check").err.contains("trigc.toml:1:12"));
}

#[test]
fn every_verb_says_the_same_of_every_dialect_in_any_encoding() {
    let verbs = [
        "check --notes",
        "show",
        "graph --format json",
        "test --coverage",
        "run rts.scenario --why замок",
        "run dg.scenario --why Стража",
        "run ini.scenario --why 01000001",
        "run airstrike.scenario --why залп",
    ];
    let said = |label: &str| {
        let sandbox = Sandbox::with(&[("trigc.toml", &format!("encoding = '{label}'"))]);
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/names")).unwrap()
        {
            let path = entry.unwrap().path();
            let (name, text) = (path.file_name().unwrap(), std::fs::read_to_string(&path).unwrap());
            let label = if path.extension().unwrap() == "scenario" { "utf-8" } else { label };
            sandbox.write(name.to_str().unwrap(), saved_as(label, &text));
        }
        verbs.map(|verb| sandbox.expect(0, verb).out)
    };
    let in_utf8 = said("utf-8");
    for label in ["koi8-r", "gbk"] {
        said(label).iter().zip(&in_utf8).for_each(|(said, wanted)| assert_eq!(said, wanted));
    }
}

#[test]
fn a_saved_trigger_whose_key_had_lost_its_letters_is_still_known() {
    let script =
        |name, tip| rts(&format!("NAME {name}\nTAG 7\nTAGGED_DISABLED\nWAIT 1\nTIP \"{tip}\""));
    let sandbox = Sandbox::with(&[("a.rts", &script("\u{fffd}\u{fffd}", "old"))]);
    sandbox.write("new/a.rts", saved_as("koi8-r", &script("да", "new")));
    let lines =
        "script a.rts\nat 0 player 1 enables tag 7\nat 2 reload new/a.rts\nexpect tip new\n";
    sandbox.write("a.scenario", lines);
    sandbox.expect(0, "test a.scenario");
}

#[test]
fn a_second_byte_that_the_game_takes_for_a_mark_is_named_as_the_cause() {
    let sandbox = project("gbk", "a.trg", &dg("%echo% 你亊\n%echo% after"));
    assert!(sandbox.expect(1, "check").out.contains("the second half of `亊` for `~`"));
}
