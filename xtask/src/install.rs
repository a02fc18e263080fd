//! The C libraries with their headers, laid out as CMake and pkg-config expect.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use trigc_driver::paths::relative;

use crate::packages::files_in;

pub(crate) const LIBRARIES: [&str; 2] = ["trigc_c", "trigc_compiler_c"];

/// How one of [`LIBRARIES`] is built for a game. Each needs a `cargo build` of its own.
#[derive(Clone, Copy)]
pub(crate) struct Recipe<'a> {
    /// With `None`, the profile is that of the command.
    pub own_profile: Option<&'static str>,
    pub args: &'a [&'a str],
}

impl Recipe<'_> {
    pub(crate) const COMPILER: Self =
        Self { own_profile: None, args: &["--package=trigc-compiler-capi"] };

    pub(crate) fn runtime(is_for_linux: bool) -> Self {
        let small =
            &["--package=trigc-capi", "--no-default-features", "--features=armagetron,dg,rts"];
        match is_for_linux {
            true => Self { own_profile: Some("embedded"), args: small },
            false => Self { own_profile: None, args: &["--package=trigc-capi"] },
        }
    }
}

fn build(Recipe { own_profile, args }: Recipe) -> Result<PathBuf> {
    let profile = own_profile.unwrap_or("release");
    let target = crate::root().join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--profile", profile]).args(args);
    cargo.arg("--target-dir").arg(&target).current_dir(crate::root());
    ensure!(cargo.status()?.success(), "{cargo:?} failed");
    Ok(target.join(profile))
}

/// Builds the runtime for this machine, and gives the folder that it is in.
pub(crate) fn build_runtime() -> Result<PathBuf> {
    build(Recipe::runtime(cfg!(target_os = "linux")))
}

/// As [`build_runtime`] on Linux, with only this dialect's support library.
pub(crate) fn build_runtime_for(dialect: &str) -> Result<PathBuf> {
    let args = &["--package=trigc-capi", "--no-default-features", "--features", dialect];
    build(Recipe { args, ..Recipe::runtime(true) })
}

pub(crate) fn run(prefix: &Path) -> Result<()> {
    install([&build_runtime()?, &build(Recipe::COMPILER)?], prefix)
}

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

/// Installs the libraries that Cargo has left in these folders.
pub(crate) fn install(folders: [&Path; 2], prefix: &Path) -> Result<()> {
    for (name, bytes) in support_files()? {
        let path = prefix.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    for (library, built) in LIBRARIES.into_iter().zip(folders) {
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
