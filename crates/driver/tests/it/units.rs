//! The order and the names of units.

use trigc_driver::Project;
use trigc_ir::Goal;

fn units(paths: &[&str]) -> Vec<String> {
    let folder = std::env::temp_dir().join("in-memory");
    let mut project = Project::new(folder, paths.iter().map(Into::into).collect());
    for path in paths {
        let text = match path.ends_with(".rts") {
            true => {
                "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nTIP \"Hi\"\nEND_RADIUS_TRIGGER\nEND_MAP\n"
            }
            false => "trigger level-done timer 1 1 1\n",
        };
        project.disk.overlay(project.folder.join(path), text.as_bytes());
    }
    let modules = project.compile(Goal::Build).unwrap().modules;
    modules.iter().flat_map(|module| module.code.units.values()).map(|it| it.name.clone()).collect()
}

#[test]
fn units_follow_the_arguments_across_dialects() {
    assert_eq!(units(&["sky.lvl", "hall.rts"]), ["sky", "MAP01", "ALL"]);
    assert_eq!(units(&["hall.rts", "sky.lvl"]), ["MAP01", "ALL", "sky"]);
}

#[test]
fn files_that_would_share_a_unit_name_go_by_their_paths() {
    assert_eq!(units(&["u/a.lvl", "u/sub/A.lvl", "u/b.lvl"]), ["a.lvl", "sub/A.lvl", "b"]);
    assert_eq!(units(&["map01.lvl", "hall.rts"]), ["map01.lvl", "MAP01", "ALL"]);
}
