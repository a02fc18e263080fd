//! A Python wheel that holds only the command. An installer puts it on the `PATH` as it is.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use super::{Contents, System, VERSION, archive};

pub(super) fn write(
    system: &System,
    command: &[u8],
    licences: &Contents,
    folder: &Path,
) -> Result<PathBuf> {
    let platforms = system.wheel_platforms();
    let metadata = format!(
        "Metadata-Version: 2.1\nName: trigc\nVersion: {VERSION}\n\
         Summary: Checks, compiles and plays game trigger scripts\nLicense: {}\n",
        env!("CARGO_PKG_LICENSE")
    );
    let tags = String::from_iter(platforms.iter().map(|it| format!("Tag: py3-none-{it}\n")));
    let wheel = format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\n{tags}");

    let about = format!("trigc-{VERSION}.dist-info");
    let mut files = vec![
        (format!("trigc-{VERSION}.data/scripts/{}", system.command_name()), command),
        (format!("{about}/METADATA"), metadata.as_bytes()),
        (format!("{about}/WHEEL"), wheel.as_bytes()),
    ];
    let licence = |name: &str| format!("{about}/licenses/{}", name.trim_start_matches("licenses/"));
    files.extend(licences.iter().map(|(name, bytes)| (licence(name), &bytes[..])));
    let row = |(name, bytes): &(String, &[u8])| {
        let hash = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes));
        format!("{name},sha256={hash},{}\n", bytes.len())
    };
    let record = String::from_iter(files.iter().map(row)) + &format!("{about}/RECORD,,\n");
    files.push((format!("{about}/RECORD"), record.as_bytes()));

    let path = folder.join(format!("trigc-{VERSION}-py3-none-{}.whl", platforms.join(".")));
    archive::zip(files.into_iter(), &path).map(|()| path)
}
