//! How much input is read. Each limit is far above any real project; docs/limits.md lists them.

const MIB: u64 = 1 << 20;

/// The size of one script, reference or configuration file. The largest real map is about 1 MiB.
pub(crate) const FILE_BYTES: u64 = 32 * MIB;
/// A built program. The runtime has a limit of its own, which a game may lower.
pub(crate) const PROGRAM_BYTES: u64 = 64 * MIB;
pub(crate) const LINE_BYTES: u64 = MIB;
/// In one file. A whole DG world of 9,000 triggers has about a tenth as many.
pub(crate) const LINES: usize = 2_000_000;
/// What is unpacked from one archive in all. Members of no interest are never unpacked.
pub(crate) const UNPACKED_BYTES: u64 = 256 * MIB;
/// The lines of all that is read from one archive, which is what the time to check it goes by.
pub(crate) const UNPACKED_LINES: usize = 4 * LINES;
/// The members of a zip, or the lumps of a WAD.
pub(crate) const ARCHIVE_MEMBERS: usize = 200_000;

/// A limit as a message gives it.
pub(crate) fn size(bytes: u64) -> String {
    format!("{} MiB", bytes / MIB)
}
