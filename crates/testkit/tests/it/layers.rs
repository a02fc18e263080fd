//! Who may depend on whom, as the architecture says.

use std::fs;

/// Each folder of `crates`, with the other crates of ours that it may use. `front` is all five.
const ALLOWED: &[(&str, &[&str])] = &[
    ("diagnostics", &[]),
    ("dg-text", &[]),
    ("doom-map", &[]),
    ("dg-engine", &[]),
    ("bytecode", &[]),
    ("ir", &["diagnostics"]),
    ("prelude", &["diagnostics", "ir"]),
    ("front/airstrike", &["diagnostics", "ir", "check", "prelude"]),
    ("front/armagetron", &["diagnostics", "ir", "check", "prelude"]),
    ("front/dg", &["diagnostics", "ir", "check", "prelude", "dg-text", "dg-engine"]),
    ("front/ini", &["diagnostics", "ir", "check", "prelude"]),
    ("front/rts", &["diagnostics", "ir", "check", "prelude", "doom-map"]),
    ("check", &["diagnostics", "ir"]),
    ("codegen", &["diagnostics", "ir", "bytecode"]),
    ("vm", &["bytecode"]),
    ("runtime", &["bytecode", "vm", "dg-text"]),
    ("capi", &["runtime"]),
    ("report", &["diagnostics"]),
    ("explore", &["diagnostics", "ir", "check", "scenario"]),
    ("scenario", &["diagnostics", "ir", "runtime"]),
    ("games", &["diagnostics", "ir", "runtime", "dg-text", "doom-map", "scenario"]),
    ("listing", &["diagnostics", "ir", "check"]),
    ("graph", &["diagnostics", "ir", "check", "listing", "report"]),
    ("driver", &["diagnostics", "ir", "front", "check", "codegen", "bytecode", "report"]),
    (
        "runner",
        &[
            "diagnostics",
            "ir",
            "check",
            "listing",
            "driver",
            "explore",
            "report",
            "runtime",
            "scenario",
            "games",
        ],
    ),
    ("compiler", &["diagnostics", "ir", "bytecode", "driver"]),
    ("compiler-capi", &["compiler"]),
    ("lsp", &["diagnostics", "ir", "check", "listing", "driver"]),
    (
        "cli",
        &[
            "diagnostics",
            "ir",
            "bytecode",
            "driver",
            "explore",
            "games",
            "graph",
            "listing",
            "lsp",
            "runner",
            "report",
            "runtime",
            "scenario",
            "games",
        ],
    ),
    (
        "web",
        &[
            "diagnostics",
            "ir",
            "driver",
            "explore",
            "games",
            "graph",
            "listing",
            "runner",
            "report",
            "runtime",
            "scenario",
        ],
    ),
    (
        "testkit",
        &[
            "diagnostics",
            "ir",
            "bytecode",
            "vm",
            "listing",
            "driver",
            "runner",
            "report",
            "runtime",
            "scenario",
        ],
    ),
    ("fuzz", &["testkit"]),
];

fn our_dependencies(folder: &str) -> Vec<String> {
    let path = trigc_testkit::corpus().join("../crates").join(folder).join("Cargo.toml");
    let manifest: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    let names =
        manifest.get("dependencies").into_iter().flat_map(|it| it.as_table().unwrap().keys());
    names.filter_map(|name| name.strip_prefix("trigc-").map(String::from)).collect()
}

fn folders(under: &str) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(trigc_testkit::corpus().join("../crates").join(under)).unwrap();
    entries.map(move |it| format!("{under}{}", it.unwrap().file_name().display()))
}

#[test]
fn each_crate_uses_only_the_layers_below_it() {
    for folder in folders("").filter(|it| it != "front").chain(folders("front/")) {
        let listed = ALLOWED.iter().find(|it| it.0 == folder);
        let (_, allowed) = listed.unwrap_or_else(|| panic!("{folder} is not listed"));
        for used in our_dependencies(&folder) {
            let layer = if used.starts_with("front-") { "front" } else { &used };
            assert!(allowed.contains(&layer), "{folder} may not use {used}");
        }
    }
}

#[test]
fn the_driver_knows_every_front_end() {
    let known = our_dependencies("driver");
    for folder in folders("front/") {
        assert!(known.contains(&folder.replace('/', "-")), "the driver lacks {folder}");
    }
}
