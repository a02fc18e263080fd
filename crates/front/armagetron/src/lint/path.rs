//! A file that is not where its `Resource` says.

use trigc_diagnostics::{Diagnostic, Source, quote};

use crate::rules;
use crate::syntax::Map;
use crate::vocabulary::Kind;

pub(super) fn unexpected(map: &Map, source: &Source) -> Option<Diagnostic> {
    let resource = map.root.child(Kind::Resource).filter(|it| !it.is_faulty)?;
    let [author, category, name] = ["author", "category", "name"].map(|it| resource.text(it));
    let version = resource.given("version").map_or("1.0", |it| &it.text.value);
    let file = format!("{name}-{version}.aamap.xml");
    let folders: Vec<_> = [author, category]
        .iter()
        .flat_map(|it| it.split('/'))
        .filter(|it| !it.is_empty())
        .collect();

    let path: Vec<_> = source.name.split(['/', '\\', '!']).collect();
    let (&actual_file, actual_folders) = path.split_last()?;
    let message = if actual_file == format!("{name}.aamap.xml") {
        // A working copy, which gets its version and its folder when it is published.
        return None;
    } else if actual_file != file {
        format!("the game expects this map to be named {}", quote(&file))
    } else if actual_folders.contains(&author) && !actual_folders.ends_with(&folders) {
        // Only the author's folder shows that this is a tree which the game loads from.
        format!("the game expects this map in {}", quote(folders.join("/")))
    } else {
        return None;
    };
    let finding = Diagnostic::new(rules::RESOURCE_PATH, resource.span, message);
    Some(finding.label("it warns as it loads the map").help(
        "a map is kept at `author/category/name-version.aamap.xml`; move it, or change these attributes",
    ))
}
