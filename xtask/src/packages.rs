//! What Cargo knows of our packages and of those that they use.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The packages that a release is built from.
const PRODUCTS: [&str; 4] = ["trigc", "trigc-capi", "trigc-compiler-capi", "trigc-web"];

/// Licences that ask no more of a game that links trigc than to keep their notices.
const PERMISSIVE: [&str; 9] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// The answer of `cargo metadata`.
#[derive(Deserialize)]
pub(crate) struct Packages {
    packages: Vec<Package>,
    resolve: Resolution,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub repository: Option<String>,
    /// `None` for one of ours.
    source: Option<String>,
    manifest_path: PathBuf,
    #[cfg(test)]
    description: Option<String>,
    #[cfg(test)]
    publish: Option<Vec<String>>,
    #[cfg(test)]
    dependencies: Vec<tests::Declared>,
}

#[derive(Deserialize)]
struct Resolution {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    pkg: String,
    dep_kinds: Vec<Purpose>,
}

#[derive(Deserialize)]
struct Purpose {
    /// `dev` or `build`; `None` for one that is linked.
    kind: Option<String>,
}

impl Packages {
    pub(crate) fn for_target(triple: &str) -> Result<Self> {
        let arguments = ["metadata", "--locked", "--format-version=1", "--filter-platform", triple];
        Ok(serde_json::from_str(&output(Command::new(env!("CARGO")).args(arguments))?)?)
    }

    /// Other people's packages that a release holds.
    pub(crate) fn shipped(&self) -> impl Iterator<Item = &Package> {
        let nodes: HashMap<_, _> = self.resolve.nodes.iter().map(|it| (&it.id, &it.deps)).collect();
        let products = self.packages.iter().filter(|it| PRODUCTS.contains(&it.name.as_str()));
        let (mut waiting, mut reached) =
            (Vec::from_iter(products.map(|it| &it.id)), BTreeSet::new());
        while let Some(id) = waiting.pop() {
            if reached.insert(id) {
                let is_linked = |it: &&Dependency| it.dep_kinds.iter().any(|it| it.kind.is_none());
                waiting.extend(nodes[id].iter().filter(is_linked).map(|it| &it.pkg));
            }
        }
        self.packages.iter().filter(move |it| it.source.is_some() && reached.contains(&it.id))
    }

    pub(crate) fn check_licences(&self) -> Result<()> {
        self.shipped().try_for_each(|Package { name, license, .. }| {
            let license = license.as_deref().unwrap_or("no stated licence");
            ensure!(is_permissive(license), "{name} cannot be shipped under {license}");
            Ok(())
        })
    }
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }
}

/// Reads an SPDX expression as if `AND` bound least, which can only make it stricter.
fn is_permissive(expression: &str) -> bool {
    let is_choice = |word| PERMISSIVE.contains(&word);
    expression.split(" AND ").all(|choices| choices.split([' ', '/', '(', ')']).any(is_choice))
}

/// The target triple of this machine.
pub(crate) fn host() -> Result<String> {
    let about = output(Command::new(env!("CARGO")).arg("-vV"))?;
    Ok(about.lines().find_map(|line| line.strip_prefix("host: ")).context("no host")?.into())
}

/// Runs a command, at the top of the repository unless it has a folder of its own.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    if command.get_current_dir().is_none() {
        command.current_dir(crate::root());
    }
    let done = command.stderr(Stdio::inherit()).output();
    let done = done.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(done.status.success(), "{command:?} failed");
    Ok(String::from_utf8(done.stdout)?)
}

/// Every file at or under `path`, in order.
pub(crate) fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(files_in(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use regex::bytes::Regex;
    use trigc_driver::paths::absolute;

    use super::*;

    #[derive(Deserialize)]
    pub(super) struct Declared {
        name: String,
        rename: Option<String>,
        kind: Option<String>,
    }

    /// Declared only to hold back its version.
    const PINNED: &str = "idna_adapter";

    fn ours() -> Vec<Package> {
        let mut packages = Packages::for_target(&host().unwrap()).unwrap().packages;
        packages.retain(|package| package.source.is_none());
        packages
    }

    fn rust_in(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
        let files = files_in(folder).unwrap().into_iter();
        let files = files.filter(|file| file.extension().is_some_and(|it| it == "rs"));
        files.map(|file| (file.clone(), fs::read_to_string(file).unwrap()))
    }

    #[test]
    fn only_permissive_licences_are_shipped() -> Result<()> {
        assert!(is_permissive("(MIT OR Apache-2.0) AND Unicode-3.0"));
        assert!(!is_permissive("MIT AND GPL-3.0-only"));
        Packages::for_target(&host()?)?.check_licences()
    }

    #[test]
    fn every_dependency_is_used() {
        let mut unused = Vec::new();
        for package in ours() {
            let code = |folder: &Path| String::from_iter(rust_in(folder).map(|(_, text)| text));
            let (whole, shipped) = (code(package.folder()), code(&package.folder().join("src")));
            for Declared { name, rename, kind } in &package.dependencies {
                let name = rename.as_ref().unwrap_or(name);
                let code = if kind.is_none() { &shipped } else { &whole };
                if name != PINNED && !code.contains(&format!("{}::", name.replace('-', "_"))) {
                    unused.push(format!("{name} in {}", package.name));
                }
            }
        }
        assert!(unused.is_empty(), "{unused:?}");
    }

    #[test]
    fn a_published_package_is_whole_and_says_if_it_is_internal() {
        let included = Regex::new(r#"(?-u)include(?:_str|_bytes)?!\(\s*"([^"]+)""#).unwrap();
        for package in ours().iter().filter(|package| package.publish.is_none()) {
            let is_public = [&PRODUCTS[..], &["trigc-runtime", "trigc-compiler"]]
                .concat()
                .contains(&&*package.name);
            let is_marked = package.description.as_ref().unwrap().starts_with("Internal to trigc");
            assert_ne!(is_public, is_marked, "{}", package.name);

            let (home, tests) = (package.folder(), package.folder().join("tests"));
            for (file, text) in rust_in(home).filter(|(file, _)| !file.starts_with(&tests)) {
                for found in included.captures_iter(text.as_bytes()) {
                    let name = String::from_utf8_lossy(&found[1]);
                    let path = absolute(file.parent().unwrap(), Path::new(&*name));
                    let is_packed = path.starts_with(home) && !path.starts_with(&tests);
                    assert!(is_packed, "{} includes {name}", file.display());
                }
            }
        }
    }
}
