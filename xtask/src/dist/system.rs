//! The systems that packages are made for, and what each kind of package calls them.

use anyhow::{Result, bail};

use super::VERSION;

pub(crate) struct System {
    pub triple: String,
    pub os: Os,
    is_arm: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Os {
    Linux,
    Mac,
    Windows,
}

impl System {
    pub(crate) fn named(triple: &str) -> Result<Self> {
        let (processor, os) = match Vec::from_iter(triple.split('-'))[..] {
            [processor, _, "linux", _] => (processor, Os::Linux),
            [processor, "apple", "darwin"] => (processor, Os::Mac),
            [processor, _, "windows", _] => (processor, Os::Windows),
            _ => bail!("there are packages for Linux, macOS and Windows, but none for {triple}"),
        };
        let is_arm = match processor {
            "x86_64" => false,
            "aarch64" => true,
            _ => bail!("there are packages for x86_64 and aarch64, but none for {processor}"),
        };
        Ok(Self { triple: triple.to_owned(), os, is_arm })
    }

    pub(super) fn needs_wine(&self) -> bool {
        self.os == Os::Windows && !cfg!(windows)
    }

    pub(super) fn is_msvc(&self) -> bool {
        self.triple.ends_with("-msvc")
    }

    pub(super) fn command_name(&self) -> &'static str {
        if self.os == Os::Windows { "trigc.exe" } else { "trigc" }
    }

    /// On Windows it is the first thing that someone who opens the folder sees.
    pub(super) fn path_in_archive(&self) -> String {
        if self.os == Os::Windows { "trigc.exe" } else { "bin/trigc" }.to_owned()
    }

    /// The name of the archive, and of the one folder in it.
    pub(super) fn archive_name(&self) -> String {
        format!("trigc-{VERSION}-{}", self.triple)
    }

    /// A static program runs with any C library.
    pub(super) fn wheel_platforms(&self) -> &'static [&'static str] {
        match (self.os, self.is_arm) {
            (Os::Linux, false) => {
                &["manylinux2014_x86_64", "manylinux_2_17_x86_64", "musllinux_1_1_x86_64"]
            }
            (Os::Linux, true) => {
                &["manylinux2014_aarch64", "manylinux_2_17_aarch64", "musllinux_1_1_aarch64"]
            }
            (Os::Mac, false) => &["macosx_10_12_x86_64"],
            (Os::Mac, true) => &["macosx_11_0_arm64"],
            (Os::Windows, false) => &["win_amd64"],
            (Os::Windows, true) => &["win_arm64"],
        }
    }

    pub(super) fn vscode_platform(&self) -> String {
        let os = match self.os {
            Os::Linux => "linux",
            Os::Mac => "darwin",
            Os::Windows => "win32",
        };
        format!("{os}-{}", if self.is_arm { "arm64" } else { "x64" })
    }
}
