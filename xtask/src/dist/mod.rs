//! The packages of a release. docs/releasing.md describes them.

mod archive;
mod documents;
mod extension;
pub(crate) mod licences;
mod manual;
mod programs;
mod system;
mod trial;
mod wheel;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sha2::{Digest, Sha256};

use crate::packages::{self, Packages};
use crate::toolchain::{MINGW, Toolchain, WINDOWS, both, require};
use crate::{install, web, wine};
pub(crate) use programs::Programs;
use system::Os;
pub(crate) use system::System;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECKSUMS: &str = "SHA256SUMS";

#[derive(Args)]
pub(crate) struct Dist {
    /// Make the wheel and the VS Code extension as well as the archive; on Linux, for Windows too
    #[arg(long)]
    all: bool,
    /// Install each package outside the checkout, and check a script with it
    #[arg(long = "try")]
    tries: bool,
    /// The only system to build for [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Cargo's profile
    #[arg(long, default_value = "release")]
    profile: String,
}

/// The bytes of each file, by its path in a package.
pub(crate) type Contents = BTreeMap<String, Vec<u8>>;

/// The files that were made for one system.
struct Made {
    archive: PathBuf,
    wheel: Option<PathBuf>,
    extension: Option<PathBuf>,
}

impl Dist {
    pub(crate) fn run(&self) -> Result<()> {
        let systems = self.systems()?;
        self.check_tools(&systems)?;
        let folder = crate::root().join("target/dist");
        fs::create_dir_all(&folder)?;
        let mut common = install::support_files()?;
        common.extend(documents::all()?);
        // The host's archive can be made with nothing but Rust.
        match web::tools() {
            Ok(_) => common.extend(web::files(&self.profile)?),
            Err(lack) => eprintln!("The archive will lack the web page: {lack}\n"),
        }
        if self.all {
            extension::build()?;
        }
        for system in &systems {
            let made = self.make(system, &common, &folder)?;
            for path in [&made.archive].into_iter().chain(&made.wheel).chain(&made.extension) {
                let megabytes = path.metadata()?.len() as f64 / 1e6;
                println!("wrote {} ({megabytes:.1} MB)", path.display());
            }
            write_checksums(&folder)?;
            if self.tries {
                trial::run(system, &made)?;
            }
        }
        Ok(())
    }

    fn systems(&self) -> Result<Vec<System>> {
        let first = System::named(&self.target.clone().map_or_else(packages::host, Ok)?)?;
        let adds_windows = self.all && self.target.is_none() && first.os == Os::Linux;
        [Ok(first)].into_iter().chain(adds_windows.then(|| System::named(WINDOWS))).collect()
    }

    /// Says all that is missing before the long builds, and not after them.
    fn check_tools(&self, systems: &[System]) -> Result<()> {
        let mut triples = Vec::from_iter(systems.iter().map(|it| it.triple.as_str()));
        let mut needs = Vec::new();
        if systems.iter().any(|it| it.os != Os::Mac) {
            needs.push(("objdump", "binutils"));
        }
        if self.all {
            triples.push(web::WASM);
            needs.push((extension::NPM, "npm"));
        }
        if self.all && self.tries {
            needs.push((trial::PYTHON, "python3-venv"));
        }
        if systems.iter().any(System::needs_wine) {
            needs.extend(wine::NEEDS.iter().filter(|it| self.tries || it.0 == MINGW));
        }
        both(Toolchain::require(&triples), require(&needs))
    }

    fn make(&self, system: &System, common: &Contents, folder: &Path) -> Result<Made> {
        let programs = Programs::build(system, &self.profile)?;
        let command = read(&programs.command)?;
        let licences = licences::all(&Packages::for_target(&system.triple)?, system)?;

        let mut contents = common.clone();
        contents.extend(licences.clone());
        contents.extend(programs.library_files()?);
        contents.insert(system.path_in_archive(), command.clone());
        if system.os == Os::Windows {
            contents.retain(|name, _| !name.starts_with("share/man/"));
        }
        let archive = archive::write(system, &contents, folder)?;
        let wheel = self.all.then(|| wheel::write(system, &command, &licences, folder));
        let extension = self.all.then(|| extension::write(system, &command, &licences, folder));
        Ok(Made { archive, wheel: wheel.transpose()?, extension: extension.transpose()? })
    }
}

/// In the format of `sha256sum`, for every package in the folder.
fn write_checksums(folder: &Path) -> Result<()> {
    let mut list = String::new();
    for path in packages::files_in(folder)? {
        let name = trigc_driver::paths::relative(folder, &path);
        if name != CHECKSUMS {
            list += &format!("{:x}  {name}\n", Sha256::digest(read(&path)?));
        }
    }
    Ok(fs::write(folder.join(CHECKSUMS), list)?)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A file, to go under its own name in `folder`.
fn copy(file: &Path, folder: &str) -> Result<(String, Vec<u8>)> {
    Ok((format!("{folder}/{}", file.file_name().unwrap_or_default().display()), read(file)?))
}

pub(crate) fn write_all(contents: &Contents, folder: &Path) -> Result<()> {
    for (name, bytes) in contents {
        let path = folder.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
