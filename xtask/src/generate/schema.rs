//! The JSON schema of `trigc.toml`, by which an editor completes and checks it.

use serde_json::{Value, json};
use trigc_driver::{Config, FRONTENDS, known_rules};

use super::Generated;

pub(super) fn files() -> Vec<Generated> {
    let dialects = Vec::from_iter(FRONTENDS.iter().map(|frontend| frontend.name()));
    let targets = Vec::from_iter(FRONTENDS.iter().flat_map(|frontend| frontend.targets()));
    let (text, flag) = (json!({ "type": "string" }), json!({ "type": "boolean" }));
    let named = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let overridden = section(
        &["paths", "rules"],
        [
            ("paths", named("texts"), "The files, as patterns like those of .gitignore."),
            ("rules", named("levels"), "A level for any rule, in those files."),
        ],
    );
    let allowed = section(
        &["rules", "triggers"],
        [
            ("rules", one_or_more(named("rule")), "The rules that may be broken."),
            ("triggers", named("texts"), "The keys of the triggers that may break them."),
            ("paths", named("texts"), "Only in these files, as patterns like those of .gitignore."),
            ("reason", text.clone(), "Why, for whoever reads this file."),
        ],
    );
    let vocabularies = table(json!({ "enum": dialects }), named("texts"));
    let settings = [
        ("inputs", named("texts"), "Files, folders and archives to read, in load order."),
        ("exclude", named("texts"), "What a search passes over, written as in .gitignore."),
        ("references", named("texts"), "Files and folders that are read only for their names."),
        ("vocabulary", vocabularies, "For a dialect, tables of a fork's own commands."),
        ("dialect", json!({ "enum": dialects }), "The only dialect to read."),
        ("targets", one_or_more(json!({ "enum": targets })), "An engine for each dialect."),
        ("encoding", text.clone(), "How the scripts are saved, such as koi8-r, gbk or latin1."),
        ("baseline", text.clone(), "The baseline file, if it is not trigc.baseline."),
        ("lenient", flag.clone(), "Turn errors that the game loads anyway into warnings."),
        ("deny-warnings", flag, "Fail on warnings too."),
        ("rules", named("levels"), "A level for any rule. `trigc explain` lists the rules."),
        ("overrides", one_or_more(overridden), "Levels for some paths. A later section wins."),
        ("allow", one_or_more(allowed), "Rules that some triggers may break."),
    ];
    assert!(settings.iter().map(|it| &it.0).eq(Config::SETTINGS), "the settings have changed");

    let mut schema = section(&[], settings);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("trigc.toml");
    schema["definitions"] = json!({
        "texts": one_or_more(text),
        "rule": { "enum": known_rules() },
        "levels": table(named("rule"), json!({ "enum": ["error", "warning", "note", "off"] })),
    });
    vec![("docs/reference/trigc.schema.json".into(), format!("{schema:#}\n"))]
}

/// One value stands for a list of one.
fn one_or_more(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

fn table(keys: Value, values: Value) -> Value {
    json!({ "type": "object", "propertyNames": keys, "additionalProperties": values })
}

fn section<const N: usize>(required: &[&str], settings: [(&str, Value, &str); N]) -> Value {
    let described = |(name, kind, description): (&str, Value, &str)| {
        // In this draft, a `$ref` would hide whatever stood beside it.
        let mut kind = if kind["$ref"].is_string() { json!({ "allOf": [kind] }) } else { kind };
        kind["description"] = json!(description);
        (name.to_owned(), kind)
    };
    let properties = serde_json::Map::from_iter(settings.map(described));
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}
