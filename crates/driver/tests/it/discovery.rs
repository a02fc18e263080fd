use trigc_driver::{BuildOptions, Error, Project};
use trigc_ir::{Goal, Listing};

use crate::{RTS, check, dg, errors, names, project};

#[test]
fn a_folder_is_read_in_natural_order_without_its_litter() {
    let litter = ["2.rts.old", "2.rts~", "rscript.bak", ".git/3.rts", "._2.rts", "notes.txt"];
    let files = ["10.rts", "B/1.RTS", "2.rts", "a.scr"].iter().chain(&litter);
    let files: Vec<_> = files.map(|&name| (name, RTS.as_bytes())).collect();
    assert_eq!(names(&check(&project(&files))), ["2.rts", "10.rts", "a.scr", "B/1.RTS"]);
}

#[test]
fn arguments_come_first_and_a_file_is_read_once() {
    let mut project = project(&[("a.rts", RTS.as_bytes()), ("b.rts", RTS.as_bytes())]);
    project.paths = vec!["./b.rts".into(), ".".into(), "b.rts".into()];
    assert_eq!(names(&check(&project)), ["b.rts", "a.rts"]);
}

#[test]
fn an_index_orders_its_folder() {
    let (first, second, third) = (dg(&[1]), dg(&[2]), dg(&[3]));
    let compilation = check(&project(&[
        ("index", b"z.trg\r\nm.trg\r\n$\r\na.trg\r\n"),
        ("a.trg", third.as_bytes()),
        ("M.TRG", second.as_bytes()),
        ("z.trg", first.as_bytes()),
    ]));
    assert_eq!(names(&compilation), ["z.trg", "M.TRG", "a.trg"]);
    let listings: Vec<_> = compilation.inputs.iter().map(|(_, input)| input.listing).collect();
    assert_eq!(listings, [Listing::Listed, Listing::Listed, Listing::Unlisted]);
    assert_eq!(errors(&compilation), [""; 0]);
}

#[test]
fn dialects_mix_unless_one_is_chosen() {
    let world = dg(&[1]);
    let mut project = project(&[("a.rts", RTS.as_bytes()), ("b.trg", world.as_bytes())]);
    assert_eq!(check(&project).triggers, 2);
    project.dialect = Some("dg".into());
    assert_eq!(names(&check(&project)), ["b.trg"]);
}

#[test]
fn a_named_file_may_have_any_name() {
    let mut project = project(&[("script.txt", RTS.as_bytes())]);
    assert!(matches!(project.compile(Goal::Check), Err(Error::NoScript { .. })));
    project.paths.push("script.txt".into());
    project.dialect = Some("rts".into());
    assert_eq!(check(&project).triggers, 1);
}

#[test]
fn references_alone_are_no_script() {
    let project = project(&[("things.ddf", b"<THINGS>\n[IMP:3001]\n")]);
    assert!(matches!(project.compile(Goal::Check), Err(Error::NoScript { .. })));
}

#[test]
fn scripts_among_references_are_not_checked() {
    let mut project = project(&[
        ("mod/a.rts", RTS.as_bytes()),
        ("base/rscript.rts", RTS.as_bytes()),
        ("base/things.ddf", b"<THINGS>\n[IMP:3001]\n"),
    ]);
    (project.paths, project.references) = (vec!["mod".into()], vec!["base".into()]);
    assert_eq!(names(&check(&project)), ["base/things.ddf", "mod/a.rts"]);
}

#[test]
fn a_build_does_not_depend_on_the_folder_or_the_threads() {
    let corpus = trigc_testkit::corpus().join("conformance");
    let build = |folder: &std::path::Path, path: &std::path::Path, threads| {
        let mut project = Project::new(folder, vec![path.to_owned()]);
        project.lenient = true;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| project.compile(Goal::Build)?.build(BuildOptions::default())).unwrap()
    };
    let from_inside = build(&corpus, ".".as_ref(), 1);
    assert!(from_inside == build(&std::env::temp_dir(), &corpus, 4));
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_ends() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    std::fs::create_dir(at("maps")).unwrap();
    std::fs::write(at("maps/a.rts"), RTS).unwrap();
    symlink("..", at("maps/up")).unwrap();
    symlink("a.rts", at("maps/same.rts")).unwrap();
    symlink("itself", at("itself")).unwrap();
    let project = Project::new(folder.path(), vec![]);
    assert_eq!(names(&check(&project)), ["maps/a.rts"]);

    symlink("ring.rts", at("ring.rts")).unwrap();
    symlink("nowhere", at("gone")).unwrap();
    let compilation = check(&project);
    assert_eq!((compilation.triggers, errors(&compilation)), (1, vec!["unread-file"; 2]));
}
