//! What an archive holds beside programs: the manual, examples, completions and editors' files.

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap_complete::{Generator, Shell};
use trigc_driver::paths::relative;

use super::{Contents, copy, manual, read};
use crate::packages::files_in;

/// The script of the authors' guide, which has a mistake to find.
pub(super) const FIRST_SCRIPT: &str = "examples/bridge.rts";

pub(super) fn all() -> Result<Contents> {
    let (root, mut contents) = (crate::root(), Contents::new());
    for part in ["README.md", "CHANGELOG.md", "docs"] {
        for path in files_in(&root.join(part))? {
            contents.insert(relative(root, &path), read(&path)?);
        }
    }
    contents.extend(manual::as_web_pages(&contents));

    let guide = str::from_utf8(&contents["docs/authors.md"])?;
    let script = guide.split_once("title=\"bridge.rts\"\n").and_then(|it| it.1.split_once("```"));
    contents.insert(FIRST_SCRIPT.into(), script.context("the guide has no script")?.0.into());
    contents.extend([copy(&root.join("corpus/ini/valley.map"), "examples")?]);
    for file in files_in(&root.join("grammars/editors"))? {
        contents.extend([copy(&file, "share/editors")?]);
    }
    for &shell in Shell::value_variants() {
        let script = contents.entry(format!("share/completions/{}", shell.file_name("trigc")));
        clap_complete::generate(shell, &mut trigc::command(), "trigc", script.or_default());
    }
    let mut command = trigc::command().disable_help_subcommand(true);
    command.build();
    for command in command.get_subcommands().chain([&command]) {
        let page = clap_mangen::Man::new(command.clone())
            .source(concat!("trigc ", env!("CARGO_PKG_VERSION")));
        page.render(
            contents.entry(format!("share/man/man1/{}", page.get_filename())).or_default(),
        )?;
    }
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_has_its_documents() -> Result<()> {
        let contents = all()?;
        for (name, words) in [
            ("docs/dialects/rts.md", "RTS"),
            ("README.html", "href=\"docs/authors.html\""),
            ("docs/configuration.html", "<h2 id=\"trigctoml\">"),
            ("docs/reference/trigc.schema.json", "deny-warnings"),
            (FIRST_SCRIPT, "ENABLE_SCRIPT brige"),
            ("share/editors/EDGE_RTS.cfg", "RADIUS_TRIGGER"),
            ("share/completions/_trigc.ps1", "--write-baseline"),
            ("share/man/man1/trigc.1", r"trigc\-check(1)"),
            ("share/man/man1/trigc-check.1", r"write\-baseline"),
        ] {
            let text = String::from_utf8_lossy(contents.get(name).context(name)?);
            assert!(text.contains(words), "{name}");
        }
        Ok(())
    }
}
