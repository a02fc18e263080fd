//! Runs Windows programs on Linux, in a Wine prefix of our own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::packages::output;
use crate::toolchain::MINGW;

pub(crate) const NEEDS: [(&str, &str); 2] =
    [(MINGW, "gcc-mingw-w64-x86-64-win32"), ("wine", "wine wine64")];

/// Rust takes its random numbers from a library of Windows 10 that Wine 8 lacks.
const RANDOM_NUMBERS: &str = "
    unsigned char __stdcall SystemFunction036(void *, unsigned long);
    __declspec(dllexport) int __stdcall ProcessPrng(void *data, unsigned long long size) {
        return SystemFunction036(data, (unsigned long)size);
    }
";

pub(crate) struct Wine {
    prefix: PathBuf,
}

impl Wine {
    pub(crate) fn start() -> Result<Self> {
        let wine = Self { prefix: crate::root().join("target/cross/wine") };
        fs::create_dir_all(&wine.prefix)?;
        // Wine's own services would otherwise start again for each program, and hold its pipes open.
        let quiet = |command: &mut Command| {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
        };
        _ = quiet(wine.prepare(&mut Command::new("wineserver")).arg("--persistent"));
        ensure!(quiet(&mut wine.command("wineboot"))?.success(), "Wine does not start");

        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = wine.prefix.join("random.c");
            fs::write(&source, RANDOM_NUMBERS)?;
            output(Command::new(MINGW).arg("-shared").arg(source).arg("-o").arg(library))?;
        }
        // Windows shares each drive under its letter, which the tests of UNC paths use.
        let server = wine.prefix.join("dosdevices/unc/localhost");
        if !server.exists() {
            fs::create_dir_all(&server)?;
            output(Command::new("ln").args(["-s", "../../../drive_c"]).arg(server.join("c$")))?;
        }
        Ok(wine)
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("wine");
        self.prepare(&mut command).arg(program);
        command
    }

    /// For a command that will start `wine` itself.
    pub(crate) fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // No windows, no offers to download .NET, and file names in UTF-8.
        command.env_remove("DISPLAY").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command.env("LC_ALL", "C.UTF-8")
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        _ = self.prepare(&mut Command::new("wineserver")).arg("--kill").status();
    }
}

/// The path by which a Windows program finds an absolute one of ours.
pub(crate) fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}
