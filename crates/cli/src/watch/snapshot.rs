//! What the watched files looked like at one moment.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use trigc_driver::{Disk, Error, Mistakes};

/// FAT keeps times to two seconds, so for this long another save may leave the time as it is.
const COARSE_TIME: Duration = Duration::from_secs(3);
/// A larger file takes longer than that to save.
const HASHED_BYTES: u64 = 8 << 20;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Snapshot {
    /// Those that are there.
    files: BTreeMap<PathBuf, State>,
    /// Why they could not be listed.
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    stamp: Stamp,
    /// Windows lets an editor lock a file, and letting go changes no time.
    is_locked: bool,
    /// Of the contents, where the stamp cannot be trusted.
    hash: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    modified: Option<SystemTime>,
    size: u64,
    /// Tells a copy that was given the old time from the old file.
    version: Version,
}

impl Snapshot {
    /// Opens only the files that have changed, since an open file can make an editor's save fail.
    pub(super) fn next(&self, files: Result<Vec<PathBuf>>) -> Self {
        let examined =
            |path: PathBuf| Some((path.clone(), State::of(&path, self.files.get(&path))?));
        let describe = |error: anyhow::Error| match error.downcast_ref() {
            Some(Error::Mistakes(Mistakes { findings, .. })) => format!("{findings:?}"),
            _ => error.to_string(),
        };
        match files {
            Ok(files) => {
                Self { files: files.into_iter().filter_map(examined).collect(), failure: None }
            }
            Err(error) => Self { files: BTreeMap::new(), failure: Some(describe(error)) },
        }
    }

    /// Whether a file has gone, been emptied or been locked since `earlier`.
    pub(super) fn may_be_mid_save(&self, earlier: &Self) -> bool {
        let is_unready = |(path, now): (&PathBuf, &State)| {
            (now.is_locked || now.stamp.size == 0) && earlier.files.get(path) != Some(now)
        };
        earlier.files.keys().any(|path| !self.files.contains_key(path))
            || self.files.iter().any(is_unready)
    }
}

impl State {
    fn of(path: &Path, before: Option<&Self>) -> Option<Self> {
        let found = path.metadata().ok()?;
        let stamp =
            Stamp { modified: found.modified().ok(), size: found.len(), version: version(&found) };
        let same = before.filter(|before| before.stamp == stamp);
        let is_locked =
            same.is_none_or(|it| it.is_locked) && found.is_file() && File::open(path).is_err();
        let is_small = found.is_file() && found.len() <= HASHED_BYTES;
        let hash = match is_small && stamp.modified.is_some_and(is_coarse_and_recent) {
            true => Disk::default().read(path).ok().map(hash),
            false => same.and_then(|it| it.hash),
        };
        Some(Self { stamp, is_locked, hash })
    }
}

fn is_coarse_and_recent(time: SystemTime) -> bool {
    // A file server's clock may be ahead of ours.
    let age = time.elapsed().unwrap_or_default();
    age < COARSE_TIME
        && time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() == 0)
}

fn hash(bytes: Vec<u8>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
}

#[cfg(unix)]
type Version = (u64, i64, i64);

#[cfg(unix)]
fn version(file: &Metadata) -> Version {
    use std::os::unix::fs::MetadataExt;
    (file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
type Version = Option<SystemTime>;

#[cfg(not(unix))]
fn version(file: &Metadata) -> Version {
    file.created().ok()
}
