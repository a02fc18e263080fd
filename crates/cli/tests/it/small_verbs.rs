use crate::sandbox::{Sandbox, dg, rts};

#[test]
fn init_writes_a_config_that_changes_no_finding() {
    let sandbox =
        Sandbox::with(&[("p/mod/a.rts", &rts("FROB")), ("p/world/1.trg", &dg("%echo% Hi."))]);
    let before = sandbox.expect(1, "check p --notes").out;
    assert!(sandbox.expect(0, "init p").out.contains("--write-baseline"));
    let config = String::from_utf8(sandbox.read("p/trigc.toml")).unwrap();
    assert!(config.contains("\"rts-rules\",") && config.contains("\"tbamud\","), "{config}");
    assert_eq!(sandbox.expect(1, "check p --notes").out, before);
    assert!(sandbox.expect(2, "init p").err.contains("there already"));
    sandbox.expect(0, "init p --force");
}

#[test]
fn init_leaves_each_map_to_show_its_own_engine() {
    let map = include_str!("../golden/project-1/maps/bridge.map");
    let sandbox = Sandbox::with(&[("a.map", map)]);
    sandbox.expect(0, "init");
    let config = String::from_utf8(sandbox.read("trigc.toml")).unwrap();
    assert!(config.contains("targets = [\n    # ini, by each file"), "{config}");
}

#[test]
fn init_never_hides_a_configuration_that_applies() {
    let sandbox =
        Sandbox::with(&[("Trigc.toml", "lenient = true"), ("maps/a.rts", &rts("WAIT 1"))]);
    for arguments in ["init", "init maps", "init maps --force"] {
        assert!(sandbox.expect(2, arguments).err.contains("`Trigc.toml`"), "{arguments}");
    }
    sandbox.expect(0, "init --force");
    assert!(sandbox.read("Trigc.toml").starts_with(b"# Settings"));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn init_needs_a_script() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.expect(2, "init").err.contains("no script found"));
    assert!(!sandbox.path("trigc.toml").exists());
}

#[test]
fn explain_gives_a_page_with_both_examples() {
    let sandbox = Sandbox::with(&[]);
    let list = sandbox.expect(0, "explain").out;
    for rule in ["undefined-house", "duplicate-vnum", "player-team-conflict"] {
        let page = sandbox.expect(0, &format!("explain {rule}")).out;
        assert!(list.contains(rule) && page.starts_with(rule), "{page}");
        assert!(page.contains("\nBad") && page.contains("\nGood"), "{page}");
    }
    assert!(sandbox.expect(2, "explain duplicate-vum").err.contains("`duplicate-vnum`?"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::with(&[]).expect(0, &format!("completions {shell}")).out;
        assert!(script.contains("write-baseline"), "{shell}");
    }
}
