use serde_json::json;

use crate::sandbox::{Outcome, Sandbox, dg, rts};

#[test]
fn json_has_the_promised_fields_and_counts_characters() {
    let sandbox = Sandbox::with(&[("mod/é.rts", &rts("TIP \"éé\" 3 maybe"))]);
    let absolute = Outcome::of(sandbox.command("check --format json").arg(sandbox.path("mod")));
    let report = sandbox.expect(1, "check ./mod/ --format json").json();
    let finding = &report["diagnostics"][0];
    let found = ["severity", "file", "line", "column"].map(|field| finding[field].clone());
    assert_eq!(json!(found), json!(["error", "mod/é.rts", 3, 12]));
    let counts =
        ["files", "triggers", "errors", "warnings"].map(|it| report["summary"][it].clone());
    assert_eq!(json!(counts), json!([1, 1, 1, 0]));
    // The temporary folder may itself be reached through a link.
    assert!(absolute.json() == report || !cfg!(target_os = "linux"));
}

#[test]
fn a_job_that_cannot_be_done_exits_with_2_and_says_why() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("TIP \"Hi\"")), ("empty/notes.txt", "")]);
    sandbox.write("broken/trigc.toml", "input = []");
    let cases = [
        ("check gone.rts", "cannot read `gone.rts`"),
        ("check empty", "no script found in `empty`"),
        ("check a.rts --dialect rst", "invalid value 'rst'"),
        ("check a.rts --target edge", "invalid value 'edge'"),
        ("check a.rts --target rts-rules --target edge-classic", "both targets of rts"),
        ("check a.rts --baseline gone", "cannot read `gone`"),
        ("check a.rts --unsafe-fixes", "--fix"),
        ("check broken", "did you mean `inputs`?"),
    ];
    for (arguments, reason) in cases {
        let outcome = sandbox.expect(2, arguments);
        assert!(outcome.out.is_empty() && outcome.err.contains(reason), "{outcome:?}");
    }
}

#[test]
fn leniency_spares_only_what_the_game_loads() {
    let sandbox =
        Sandbox::with(&[("loads.trg", &dg("%ehco% Hi.")), ("stops.rts", &rts("TIP \"Hi"))]);
    sandbox.expect(1, "check loads.trg");
    assert!(sandbox.expect(0, "check loads.trg --lenient").out.starts_with("warning["));
    sandbox.expect(1, "--lenient check loads.trg --deny-warnings");
    sandbox.expect(1, "check stops.rts --lenient");
}

#[test]
fn notes_are_shown_on_request_and_never_fail() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("FROB"))]);
    sandbox.write("trigc.toml", "deny-warnings = true\nrules.unknown-command = 'note'");
    assert!(!sandbox.expect(0, "check").out.contains("FROB"));
    let shown = sandbox.expect(0, "check --notes --format short").out;
    assert!(shown.contains("a.rts:3:1: note[unknown-command]"), "{shown}");
    sandbox.expect(1, "check --no-config");
}

#[test]
fn statistics_count_by_rule_and_leave_a_document_whole() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("FROB\nFROB"))]);
    assert!(
        sandbox.expect(1, "check --statistics").out.starts_with("     2  error    unknown-command")
    );
    let for_gitlab = sandbox.expect(1, "check --statistics --format gitlab");
    assert_eq!(for_gitlab.json().as_array().unwrap().len(), 2);
    assert!(for_gitlab.err.contains("unknown-command"));
}

#[test]
fn colour_follows_the_option_and_the_environment() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("FROB"))]);
    let has_colour = |arguments, variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        Outcome::of(sandbox.command(arguments).envs(variables)).out.contains('\x1b')
    };
    assert!(!has_colour("check", &[]));
    assert!(has_colour("check", &["CLICOLOR_FORCE"]));
    assert!(!has_colour("check", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!has_colour("check --color never", &["CLICOLOR_FORCE"]));
    assert!(has_colour("check --color always", &["NO_COLOR"]));
    assert!(!has_colour("check --color always --format github", &[]));
}

#[cfg(unix)]
#[test]
fn escapes_in_a_script_or_its_name_reach_no_terminal() {
    let script = rts("NAME \x1b[2Jx\nTIP \"\x1b[2J\" 3\nWAITT 1");
    let sandbox = Sandbox::with(&[("\x1b[2J.rts", &script), ("b.trg", &dg("%ehco% \x1b[2J"))]);
    for arguments in [
        "check --notes",
        "check --format short",
        "check --format json",
        "check --format github",
        "check --format junit",
        "check --diff --unsafe-fixes",
        "check \x1b[2Jgone",
        "dump --lenient --ir --asm --imports",
    ] {
        let Outcome { out, err, .. } = sandbox.run(arguments);
        assert!((out.clone() + &err).contains("2J"), "{arguments}: {out}{err}");
        assert!(!out.contains('\x1b') && !err.contains('\x1b'), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_status_and_says_nothing() {
    let sandbox = Sandbox::with(&[("a.rts", &rts(&"FROB\n".repeat(3000)))]);
    for (arguments, status) in
        [("check --format short", 1), ("check --format json", 1), ("explain", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(sandbox.command(arguments).stdout(writer));
        assert_eq!((outcome.status, outcome.err.as_str()), (status, ""), "{arguments}");
    }
}

#[test]
fn part_of_a_world_may_read_what_the_rest_stores() {
    let reader = crate::sandbox::dg("%echo% %weather_now% %actor.quest_stage% %actr%");
    let writer = "#900\nSet~\n2 g 9\n~\nset weather_now 1\nglobal weather_now\n~\n$~\n";
    let files = [("index", "1.trg\n9.trg\n$\n"), ("1.trg", &reader), ("9.trg", writer)];
    let sandbox = Sandbox::with(&files);
    let shown = |paths: &str| {
        let out = sandbox.run(&format!("check --format short {paths}")).out;
        ["`weather_now`", "`quest_stage`", "`actr`"].map(|name| out.contains(name))
    };
    for paths in ["1.trg", "1.trg --notes", "1.trg 9.trg", "."] {
        assert_eq!(shown(paths), [false, true, true], "{paths}");
    }
}

#[test]
fn a_file_alone_is_judged_with_its_worlds_commands_and_vocabulary() {
    let user = crate::sandbox::dg("%force% %actor% xyzzy\n%echo% %actor.clan%");
    let other = "#900\nMagic~\n2 c 100\nxyzzy~\n%ehco% Poof.\n~\n$~\n";
    let sandbox = Sandbox::with(&[
        ("dg.tsv", "table\tname\tof\nfield\tclan\tchar\n"),
        ("trg/index", "1.trg\n9.trg\n$\n"),
        ("trg/1.trg", &user),
        ("trg/9.trg", other),
    ]);
    let out = sandbox.run("check --notes trg/1.trg").out;
    assert!(out.contains("Checked 1 trigger in 1 file: no mistakes found"), "{out}");
    // The other file's findings stay in the baseline, though it was read.
    sandbox.run("check --write-baseline");
    sandbox.run("check --write-baseline trg/1.trg");
    assert!(sandbox.run("check").out.contains("no new mistakes found"));
}

#[test]
fn what_players_would_notice_comes_first() {
    let sandbox = Sandbox::with(&[("1.trg", &crate::sandbox::dg("%actor.gold(5)%\n%ehco% Hi."))]);
    let out = sandbox.run("check").out;
    let at = |text| out.find(text).unwrap_or_else(|| panic!("{out}"));
    assert!(
        at("unknown-command") < at("would not notice")
            && at("would not notice") < at("missing-nop")
    );
    assert_eq!(sandbox.run("check --format json").out.matches("\"harmless\": true").count(), 1);
}
