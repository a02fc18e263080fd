//! Our licences, a list of what else is built in, and the licence files that each crate carries.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{Contents, Os, System, copy, read};
use crate::packages::{self, Packages};

pub(super) fn all(packages: &Packages, system: &System) -> Result<Contents> {
    of_crates(packages, &format!("{}trigc and its C libraries hold", c_runtime(system)))
}

/// As one text, in which each wording stands once under the names of all that have it.
pub(crate) fn for_page(packages: &Packages) -> Result<String> {
    let mut by_text = BTreeMap::<_, Vec<_>>::new();
    for (name, bytes) in of_crates(packages, "The page's compiler may hold")? {
        by_text.entry(bytes).or_default().push(name.replace("licenses/", ""));
    }
    let notice = |(text, names): (Vec<u8>, Vec<String>)| {
        format!("==== {}\n\n{}\n", names.join(", "), String::from_utf8_lossy(&text))
    };
    Ok(by_text.into_iter().map(notice).collect())
}

/// `opening` begins the sentence that leads their list.
fn of_crates(packages: &Packages, opening: &str) -> Result<Contents> {
    packages.check_licences()?;
    let mut contents = Contents::new();
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        contents.insert(name.into(), read(&crate::root().join(name))?);
    }
    let mut list = format!(
        "{opening} the Rust standard library (MIT OR Apache-2.0) and code from these crates.\n\n"
    );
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

fn c_runtime(system: &System) -> &'static str {
    match system.os {
        Os::Linux if system.triple.ends_with("-gnu") => {
            "The command, but neither C library, holds parts of the GNU C Library \
             (LGPL-2.1-or-later, https://sourceware.org/glibc). To link it with another copy, run \
             `cargo xtask dist` in trigc's source.\n\n"
        }
        Os::Windows if !system.is_msvc() => {
            "The command and the DLLs hold parts of the MinGW-w64 runtime \
             (https://www.mingw-w64.org) and of GCC's (GPL-3.0 with the runtime exception).\n\n"
        }
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_crate_is_listed_with_its_licence() -> Result<()> {
        let host = packages::host()?;
        let contents = all(&Packages::for_target(&host)?, &System::named(&host)?)?;
        let text = |name: &str| String::from_utf8_lossy(&contents[name]);
        assert!(text("licenses/README.txt").contains("bincode-2.0.1: MIT"));
        assert!(text("licenses/bincode-2.0.1/LICENSE.md").contains("Copyright"));
        Ok(())
    }
}
