//! The archive of a release: the binary, the C library, and what goes with them.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use clap_complete::{Generator, Shell};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::install;
use crate::packages::{self, Packages};

#[derive(Args)]
pub(crate) struct Dist {
    /// Cargo's profile
    #[arg(long, default_value = "release")]
    profile: String,
    /// The system to build for [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

/// The bytes of each file, by its path in the archive.
type Contents = BTreeMap<String, Vec<u8>>;

impl Dist {
    pub(crate) fn run(&self) -> Result<()> {
        let target = self.target.clone().map_or_else(packages::host, Ok)?;
        let packages = Packages::for_target(&target)?;
        let mut contents = self.build()?;
        contents.extend(documents()?);
        contents.extend(licences(&packages)?);

        let name = format!("trigc-{}-{target}", env!("CARGO_PKG_VERSION"));
        let folder = packages.target_directory.join("dist");
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{name}.zip"));
        let mut archive = zip::ZipWriter::new(File::create(&path)?);
        for (inside, bytes) in contents {
            let mode = if inside.starts_with("bin/") { 0o755 } else { 0o644 };
            let options = SimpleFileOptions::default().unix_permissions(mode);
            archive.start_file(format!("{name}/{inside}"), options)?;
            archive.write_all(&bytes)?;
        }
        archive.finish()?;
        println!("wrote {}", path.display());
        Ok(())
    }

    /// Cargo says what it made, since each system names its libraries differently.
    fn build(&self) -> Result<Contents> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--locked", "--message-format=json-render-diagnostics"]);
        cargo.args(["--package=trigc", "--profile", &self.profile]).args(install::PACKAGES);
        cargo.args(self.target.iter().map(|target| format!("--target={target}")));
        let mut contents = Contents::new();
        for line in packages::output(&mut cargo)?.lines() {
            let message: Value = serde_json::from_str(line)?;
            let (folder, files) = match message["target"]["name"].as_str() {
                Some("trigc") => ("bin", vec![message["executable"].clone()]),
                Some(name) if install::LIBRARIES.contains(&name) => {
                    ("lib", serde_json::from_value(message["filenames"].clone())?)
                }
                _ => continue,
            };
            for file in files.iter().filter_map(Value::as_str) {
                contents.extend([copy(Path::new(file), folder)?]);
            }
        }
        Ok(contents)
    }
}

/// The headers, the package files, the manual and the completions.
fn documents() -> Result<Contents> {
    let root = crate::root();
    let mut contents = install::support_files()?;
    let pages = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"].map(|name| root.join(name));
    for path in pages.into_iter().chain(packages::files_in(&root.join("docs"))?) {
        contents.insert(trigc_driver::paths::relative(root, &path), fs::read(&path)?);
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

/// A list of the crates that are built in, and the licence files that each one carries.
fn licences(packages: &Packages) -> Result<Contents> {
    packages.check_licences()?;
    let mut list = "trigc and its C library hold the Rust standard library (MIT OR Apache-2.0) \
                    and code from these crates.\n\n"
        .to_owned();
    let mut contents = Contents::new();
    for package in packages.shipped() {
        let name = format!("{}-{}", package.name, package.version);
        writeln!(list, "{name}: {}", package.license.as_deref().unwrap_or_default())?;
        for credit in package.authors.iter().chain(&package.repository) {
            writeln!(list, "    {credit}")?;
        }
        for entry in fs::read_dir(package.folder())? {
            let path = entry?.path();
            if is_licence(&path) {
                for file in packages::files_in(&path)? {
                    contents.extend([copy(&file, &format!("licenses/{name}"))?]);
                }
            }
        }
    }
    contents.insert("licenses/README.txt".into(), list.into());
    Ok(contents)
}

fn is_licence(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    ["LICEN", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.starts_with(it))
}

/// A file, to go under its own name in `folder`.
fn copy(file: &Path, folder: &str) -> Result<(String, Vec<u8>)> {
    let name = PathBuf::from(file.file_name().unwrap_or_default());
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok((format!("{folder}/{}", name.display()), bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_has_its_documents_and_licences() -> Result<()> {
        let mut contents = documents()?;
        contents.extend(licences(&Packages::for_target(&packages::host()?)?)?);
        for (name, words) in [
            ("include/trigc.h", "trigc_program_load"),
            ("lib/pkgconfig/trigc.pc", env!("CARGO_PKG_VERSION")),
            ("docs/dialects/rts.md", "RTS"),
            ("share/completions/_trigc.ps1", "--write-baseline"),
            ("share/man/man1/trigc.1", r"trigc\-check(1)"),
            ("share/man/man1/trigc-check.1", r"write\-baseline"),
            ("licenses/README.txt", "bincode-2.0.1: MIT"),
            ("licenses/bincode-2.0.1/LICENSE.md", "Copyright"),
        ] {
            let text = String::from_utf8_lossy(contents.get(name).context(name)?);
            assert!(text.contains(words), "{name}");
        }
        Ok(())
    }
}
