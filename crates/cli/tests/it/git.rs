//! Projects that are kept in git.

use crate::sandbox::{Sandbox, rts};

#[test]
fn a_search_honours_gitignore_but_a_named_path_is_read() {
    let sandbox = Sandbox::with(&[("mod/a.rts", &rts("TIP \"Hi\""))]);
    sandbox.write(".gitignore", "\u{feff}build/\r\nout/*\r\n*.tmp.rts\r\n");
    let ignored = ["build/x/b.rts", "out/b.rts", "mod/b.tmp.rts"];
    ignored.iter().for_each(|name| sandbox.write(name, rts("FROB")));
    ["check", "check mod"].iter().for_each(|arguments| _ = sandbox.expect(0, arguments));
    for named in ["build", "build/x", "out", "mod/b.tmp.rts"] {
        sandbox.expect(1, &format!("check {named}"));
    }
    sandbox.write("mod/.gitignore", "!b.tmp.rts");
    sandbox.expect(1, "check");
}

#[cfg(unix)]
#[test]
fn the_manuals_hook_checks_what_is_staged() {
    use std::os::unix::fs::PermissionsExt;
    let (good, bad) = (rts("TIP \"Hi\""), rts("FROB"));
    let sandbox = Sandbox::with(&[
        ("trigc.toml", "references = ['game']"),
        (".gitignore", "game/"),
        ("game/things.ddf", "<THINGS>\n"),
    ]);
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_trigc")).parent().unwrap();
    let search_path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let git = |arguments: &str| {
        let mut git = std::process::Command::new("git");
        git.env_clear().env("PATH", &search_path).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        git.args(arguments.split(' '))
            .current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(git("init"));
    let manual = include_str!("../../../../docs/ci.md");
    let hook = manual.split("```").find_map(|block| block.strip_prefix("sh\n#!")).unwrap();
    sandbox.write(".git/hooks/pre-commit", format!("#!{hook}"));
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(sandbox.path(".git/hooks/pre-commit"), executable).unwrap();

    sandbox.write("my maps/a.rts", &bad);
    assert!(git("add ."));
    sandbox.write("my maps/a.rts", &good);
    assert!(!git("commit -m staged-mistake"));
    std::fs::remove_file(sandbox.path("my maps/a.rts")).unwrap();
    sandbox.write("untracked.rts", &good);
    assert!(!git("commit -m still-staged"));

    sandbox.write("my maps/a.rts", &good);
    sandbox.write("untracked.rts", &bad);
    assert!(git("add --update"));
    sandbox.write("my maps/a.rts", &bad);
    assert!(git("commit -m unstaged-mistakes"));
    assert!(!git("commit --all -m everything"));
}
