//! The C libraries with their headers, laid out as CMake and pkg-config expect.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use trigc_driver::paths::relative;

use crate::packages::files_in;

pub(crate) const PACKAGES: [&str; 2] = ["--package=trigc-capi", "--package=trigc-compiler-capi"];
pub(crate) const LIBRARIES: [&str; 2] = ["trigc_c", "trigc_compiler_c"];

/// The headers and the package files, by their paths under a prefix.
pub(crate) fn support_files() -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for (from, to) in
        [("capi/include", "include"), ("compiler-capi/include", "include"), ("capi/package", "lib")]
    {
        let from = crate::root().join("crates").join(from);
        for file in files_in(&from)? {
            let bytes = fs::read(&file)?.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
            files.insert(format!("{to}/{}", relative(&from, &file)), bytes);
        }
    }
    Ok(files)
}

/// Installs the libraries that Cargo has left in `built`.
pub(crate) fn install(built: &Path, prefix: &Path) -> Result<()> {
    for (name, bytes) in support_files()? {
        let path = prefix.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    for library in LIBRARIES {
        let shared = format!("{DLL_PREFIX}{library}{DLL_SUFFIX}");
        ensure!(built.join(&shared).exists(), "{shared} was not built");
        let (unix, msvc) =
            (|name: &str| format!("lib{name}.a"), |name: &str| format!("{name}.lib"));
        let import = format!("{library}.dll");
        let names = [unix(library), msvc(library), unix(&import), msvc(&import), shared];
        for name in names.iter().filter(|name| built.join(name).exists()) {
            // Writing into a shared library would crash whatever has it loaded.
            let path = prefix.join("lib").join(name);
            let _ = fs::remove_file(&path);
            fs::copy(built.join(name), path)?;
        }
    }
    Ok(())
}
