//! RTS's vocabulary, as the language files of SLADE and Ultimate Doom Builder.

use std::collections::BTreeMap;

use super::Generated;

const HEADING: &str =
    "// Written by `cargo xtask generate`. docs/map-editors.md says where it goes.\n";

pub(super) fn files() -> Vec<Generated> {
    let terms = trigc_driver::frontend("rts").expect("RTS is a dialect").terms();
    let is_word = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    let terms = terms.iter().filter(|term| is_word(&term.name));
    let terms = BTreeMap::from_iter(terms.map(|term| (&term.name, term)));

    let names = Vec::from_iter(terms.keys().map(|name| format!("\t\t{name}"))).join(",\n");
    let slade = format!(
        "{HEADING}\nedge_rts\n{{\n\tname = \"EDGE RTS\";\n\tcomment_line = \"//\", \";\";\n\t\
         preprocessor = \"#\";\n\tcase_sensitive = false;\n\n\tkeywords =\n\t{{\n{names}\n\t}}\n}}\n"
    );
    let tips = String::from_iter(terms.values().map(|term| {
        let tip = format!("{}\n{}", term.signature, term.doc);
        format!("\t{} = {};\n", term.name, serde_json::Value::from(tip))
    }));
    let builder = format!(
        "{HEADING}\ndescription = \"EDGE RTS\";\ncodepage = 0;\nextensions = \"rts,scr\";\n\
         casesensitive = false;\ninsertcase = 2;\nlexer = 35;\n\nkeywords\n{{\n{tips}}}\n"
    );
    vec![
        ("grammars/editors/edge_rts.txt".into(), slade),
        ("grammars/editors/EDGE_RTS.cfg".into(), builder),
    ]
}
