//! Who may depend on whom, as the architecture says.

use std::fs;

const FRONT_ENDS: [&str; 5] =
    ["front-airstrike", "front-armagetron", "front-dg", "front-rts", "front-westwood"];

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
    for folder in ["cli", "lsp", "playtest"] {
        let used = our_dependencies(folder);
        assert!(!FRONT_ENDS.iter().any(|name| used.contains(&name.to_string())), "{folder}");
    }
    let used = our_dependencies("driver");
    assert!(FRONT_ENDS.iter().all(|name| used.contains(&name.to_string())));
}
