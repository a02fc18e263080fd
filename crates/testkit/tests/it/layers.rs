//! Who may depend on whom, as the architecture says.

use std::fs;

/// Each folder of `crates`, with the other crates of ours that it may use.
const ALLOWED: &[(&str, &[&str])] = &[
    ("diagnostics", &[]),
    ("dg-text", &[]),
    ("bytecode", &[]),
    ("ir", &["diagnostics"]),
    ("front/airstrike", &["diagnostics", "ir"]),
    ("front/armagetron", &["diagnostics", "ir"]),
    ("front/dg", &["diagnostics", "ir", "dg-text"]),
    ("front/rts", &["diagnostics", "ir"]),
    ("front/westwood", &["diagnostics", "ir"]),
    ("check", &["diagnostics", "ir"]),
    ("codegen", &["diagnostics", "ir", "bytecode"]),
    ("vm", &["bytecode"]),
    ("runtime", &["bytecode", "vm", "dg-text"]),
    ("capi", &["runtime"]),
    ("report", &["diagnostics"]),
    ("sim", &["diagnostics", "runtime", "dg-text"]),
    ("graph", &["diagnostics", "ir", "check"]),
];

fn our_dependencies(folder: &str) -> Vec<String> {
    let path = trigc_testkit::corpus().join("../crates").join(folder).join("Cargo.toml");
    let manifest: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    let names =
        manifest.get("dependencies").into_iter().flat_map(|it| it.as_table().unwrap().keys());
    names.filter_map(|name| name.strip_prefix("trigc-").map(String::from)).collect()
}

#[test]
fn each_crate_uses_only_the_layers_below_it() {
    for (folder, allowed) in ALLOWED {
        for used in our_dependencies(folder) {
            assert!(allowed.contains(&used.as_str()), "{folder} may not use {used}");
        }
    }
}

#[test]
fn only_the_driver_knows_the_front_ends() {
    let folders = |under: &'static str| {
        let entries = fs::read_dir(trigc_testkit::corpus().join("../crates").join(under)).unwrap();
        entries.map(move |it| format!("{under}{}", it.unwrap().file_name().display()))
    };
    let known = our_dependencies("driver");
    for folder in folders("front/") {
        assert!(ALLOWED.iter().any(|it| it.0 == folder), "{folder} is not listed");
        assert!(known.contains(&folder.replace('/', "-")), "the driver lacks {folder}");
    }
    for folder in folders("").filter(|it| it != "front" && it != "driver") {
        assert!(!our_dependencies(&folder).iter().any(|it| it.starts_with("front-")), "{folder}");
    }
}
