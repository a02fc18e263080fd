//! `trigc init` learns a MUD from its source.

use crate::sandbox::Sandbox;

const ENGINE: &str = include_str!("../../../../corpus/engines/lantern.c");
const TRIGGERS: &str = "lib/world/trg/1.trg";

/// A MUD whose one trigger has its body from line 5.
fn mud(header: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("src/lantern.c", ENGINE),
        ("lib/misc/socials.new", "~bail bail 0 5\nYou bail.\n$\n"),
    ]);
    sandbox.write(TRIGGERS, format!("#100000\nTest~\n{header}\n~\n{body}\n~\n$~\n"));
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// The rule of each error and warning.
fn rules(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let out = sandbox.run(&format!("check --format short {path}")).out;
    let rule = |line: &str| Some(line.split_once('[')?.1.split_once(']')?.0.to_owned());
    out.lines().filter_map(rule).collect()
}

#[test]
fn what_the_engine_has_is_no_mistake() {
    let cases = [
        ("0 g 100", "row\nbail\n%splash% %vessel% %moon.phase% %actor.knot3%\n%actor.soak(2)%"),
        ("0 g 100", "dg_cast 'sea fog'\nif %actor.class% == Pilot\nnop %actor.pearls(1)%\nend"),
        ("0 u 50", "foreach hand crew\nsay %hand% %depth% %self.last_port%\ndone"),
        ("1 l 100", "set afloat %self.buoyant%"),
        ("2 g 100", "wdoor 500001 fore purge\nwtel %actor% 500002"),
        ("2 d 100", "wecho %passed_on%"),
        ("0 g 100", "%actor.gold(5)%\ndg_cast 'brume légère'"),
        ("0 g 100", "dg_cast 'sea fog'\nsay %actor.skill(splice)%"),
        ("3 b 100", "sanchor"),
        ("0 g 100", "%hail% %actor% now\nmload ship 7 docked\nmpurge gull It flies off."),
        ("0 g 100", "eval left 9 - %actor.gold% - 1\nif %left% // 2\nend"),
    ];
    for (header, body) in cases {
        let sandbox = mud(header, body);
        sandbox.write("lib/world/wld/1.wld", "#1\nQuay~\n~\n0 0 0\nS\n$~\n");
        sandbox.write("lib/world/wld/index", "1.wld\n$\n");
        assert!(!rules(&sandbox, "").is_empty(), "{body}");
        sandbox.expect(0, "init");
        assert_eq!(rules(&sandbox, ""), [""; 0], "{body}");
        assert_eq!(rules(&sandbox, TRIGGERS), [""; 0], "{body}");
    }
}

#[test]
fn what_the_engine_lacks_is_found() {
    let cases = [
        ("0 g 100", "swim", "unknown-command"),
        ("0 g 100", "dive", "unknown-command"),
        ("0 g 100", "mfollow %actor%", "unknown-command"),
        ("0 g 100", "becalm", "wrong-owner-command"),
        ("0 g 100", "say %actor.mana%", "unknown-field"),
        ("0 g 100", "say %actor.buoyant%", "unknown-field"),
        ("0 g 100", "%actor.pearls(1)%", "missing-nop"),
        ("0 g 100", "dg_cast 'armor'", "unknown-value"),
        ("0 g 100", "if %actor.class% == Cleric\nend", "unknown-value"),
        ("0 g 100", "mload raft 7", "bad-argument"),
        ("0 k 100", "say Ha.", "unknown-trigger-type"),
        ("2 g 100", "wdoor 500001 east purge", "bad-argument"),
    ];
    for (header, body, rule) in cases {
        let sandbox = mud(header, body);
        sandbox.expect(0, "init --engine src");
        assert_eq!(rules(&sandbox, ""), [rule], "{body}");
    }
}

#[test]
fn it_says_what_it_learnt_and_what_it_could_not() {
    let sandbox = mud("0 g 100", "row");
    let out = sandbox.expect(0, "init lib/world").out;
    for part in [
        "target is dg-pl7",
        "2 player commands, 1 staff command, 1 social",
        "Not found: the object commands",
    ] {
        assert!(out.contains(part), "{out}");
    }
    assert!(text(&sandbox, "lib/world/trigc.toml").contains("\"dg-pl7\","));
    assert!(text(&sandbox, "lib/world/dg.tsv").contains("\nplayer-command\trow\tplayer\t"));
}

#[test]
fn another_run_keeps_the_builders_rows_and_settings() {
    let sandbox = mud("0 g 100", "scull\nwhistle\nrow");
    sandbox.write("trigc.toml", "targets = [\"tbamud\"] # not \"tbamud\"\nlenient = true\n");
    sandbox.write(
        "dg.tsv",
        "name\ttable\r\n// From a special procedure.\r\nwhistle\tplayer-command\r\n",
    );
    sandbox.expect(0, "init --engine src");
    let edited = text(&sandbox, "dg.tsv")
        .replace("becalm\tplayer-command\tstaff", "becalm\tplayer-command\tplayer");
    sandbox.write("dg.tsv", edited);
    sandbox.write("src/lantern.c", ENGINE.replace("\"row\"", "\"scull\""));
    assert!(sandbox.expect(0, "init --engine src").out.contains("kept 2 rows of your own"));

    let (vocabulary, config) = (text(&sandbox, "dg.tsv"), text(&sandbox, "trigc.toml"));
    assert!(vocabulary.contains("// From a special procedure.\nwhistle\t"), "{vocabulary}");
    assert_eq!(vocabulary.matches("becalm").count(), 1);
    assert!(
        config.ends_with("targets = [\"dg-pl7\"] # not \"tbamud\"\nlenient = true\n"),
        "{config}"
    );
    assert_eq!(rules(&sandbox, ""), ["unknown-command"]);
    sandbox.expect(0, "init --engine src");
    assert_eq!((text(&sandbox, "dg.tsv"), text(&sandbox, "trigc.toml")), (vocabulary, config));
}

#[test]
fn line_ends_change_nothing_that_is_learnt() {
    let learnt = ["\n", "\r\n", "\r"].map(|end| {
        let sandbox = mud("0 g 100", "row");
        sandbox.write("src/lantern.c", ENGINE.replace('\n', end));
        sandbox.write("lib/misc/socials.new", "bail\n0 5\n#\nhaul\n0 5\n#\n".replace('\n', end));
        sandbox.expect(0, "init --engine src");
        text(&sandbox, "dg.tsv")
    });
    assert!(learnt[0].contains("haul") && learnt.iter().all(|it| *it == learnt[0]));
}

#[test]
fn a_folder_with_no_engine_is_refused_or_passed_over() {
    let sandbox = mud("0 g 100", "say Hi.");
    sandbox.write("src/lantern.c", "int main(void) { return 0; }");
    assert!(sandbox.expect(2, "init --engine src").err.contains("script_driver"));
    assert!(sandbox.expect(2, "init --engine nowhere").err.contains("nowhere"));
    assert!(!sandbox.path("trigc.toml").exists());
    sandbox.expect(0, "init");
    assert!(!sandbox.path("dg.tsv").exists());
}

#[test]
fn names_in_a_legacy_encoding_match_with_or_without_the_setting() {
    let latin1 = |text: &str| text.chars().map(|it| it as u8).collect::<Vec<_>>();
    for arguments in ["init", "init --encoding latin1"] {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("src/lantern.c", latin1(ENGINE));
        sandbox.write("lib/misc/socials", latin1("héler hail\n5 8\nYou hail.\n#\n"));
        sandbox.write(TRIGGERS, latin1("#1\nA~\n0 g 9\n~\nhél\ndg_cast 'brume légère'\n~\n$~\n"));
        sandbox.expect(0, arguments);
        assert_eq!(rules(&sandbox, ""), [""; 0], "{arguments}");
    }
}

#[test]
fn a_build_names_what_it_cannot_compile() {
    let sandbox = mud("0 g 100", "foreach hand crew\nsay %hand%\ndone");
    sandbox.expect(0, "init");
    let out = sandbox.expect(0, "build -o world.bin").out;
    assert!(out.contains("1.trg:5: trigc checks `foreach`, but cannot compile it"), "{out}");
}
