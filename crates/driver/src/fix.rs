//! Applies fixes, leaving every other byte of a file as it was.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Edit, FileId, Fix, Source};
use trigc_ir::Goal;

use crate::{Compilation, Disk, Error, Project, encode, write_atomically};

/// A fix that touches another waits for the next round. Real files settle in two or three.
const ROUNDS: usize = 64;

/// A project after its fixes.
#[derive(Debug)]
pub struct Fixed {
    pub changes: Vec<Change>,
    /// Why other files were left as they are, though they have fixes.
    pub failures: Vec<Error>,
    /// What is left.
    pub compilation: Compilation,
}

/// One file before and after its fixes.
#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: Source,
    /// Decoded, as the bytes of `before` are.
    pub after: Vec<u8>,
    /// How many fixes that took.
    pub count: usize,
}

impl Fixed {
    /// How many fixes were applied.
    pub fn count(&self) -> usize {
        self.changes.iter().map(|change| change.count).sum()
    }
}

impl Project {
    /// Applies the fix of each finding that is `chosen` to the stored files. One that cannot be
    /// written keeps its findings, and does not stop the others.
    pub fn fix(&self, chosen: &dyn Fn(&Diagnostic) -> bool) -> Result<Fixed, Error> {
        let mut fixed = self.fix_in_memory(chosen)?;
        let planned = fixed.changes.len();
        fixed.changes.retain(|change| change.write().map_err(|it| fixed.failures.push(it)).is_ok());
        if fixed.changes.len() < planned {
            fixed.compilation = self.compile(Goal::Check)?;
        }
        Ok(fixed)
    }

    /// As [`fix`](Self::fix), but writes nothing.
    pub fn fix_in_memory(&self, chosen: &dyn Fn(&Diagnostic) -> bool) -> Result<Fixed, Error> {
        let mut project = self.clone();
        // By real path, each with a hash of what it has held.
        let mut changes: BTreeMap<PathBuf, (Change, Vec<u64>)> = BTreeMap::new();
        let (mut unsettled, mut failures, hasher) =
            (HashSet::new(), Vec::new(), RandomState::new());
        loop {
            let compilation = project.compile(Goal::Check)?;
            let mut is_settled = true;
            for (real, (file, fixes)) in fixes_by_file(&compilation, chosen) {
                let (source, path) = (&compilation.sources[file], &compilation.origins[file].path);
                let is_stale = |(change, _): &(Change, _)| change.after != source.bytes();
                if unsettled.contains(&real) || changes.get(&real).is_some_and(is_stale) {
                    continue;
                }
                let (change, history) = changes.entry(real.clone()).or_insert_with(|| {
                    let (path, before) = (path.clone(), source.clone());
                    (Change { path, before, after: Vec::new(), count: 0 }, Vec::new())
                });
                let (after, applied) = apply_fixes(source.bytes(), fixes);
                history.push(hasher.hash_one(source.bytes()));
                (change.after, change.count) = (after, change.count + applied);
                let is_endless =
                    history.len() > ROUNDS || history.contains(&hasher.hash_one(&change.after[..]));
                let bytes = if is_endless { change.before.bytes() } else { &change.after };
                project.disk.overlay(path.clone(), encode(source.encoding, bytes));
                if is_endless {
                    failures.push(Error::Unsettled { name: source.name.clone() });
                    changes.remove(&real);
                    unsettled.insert(real);
                }
                is_settled = false;
            }
            if is_settled {
                let changes = changes.into_values().map(|(change, _)| change).collect();
                return Ok(Fixed { changes, failures, compilation });
            }
        }
    }
}

/// By real path. Where two projects read one file, the fixes of the first are taken.
fn fixes_by_file<'a>(
    compilation: &'a Compilation,
    chosen: &dyn Fn(&Diagnostic) -> bool,
) -> BTreeMap<PathBuf, (FileId, Vec<&'a Fix>)> {
    let mut by_source: BTreeMap<FileId, Vec<&Fix>> = BTreeMap::new();
    let findings = compilation.findings.iter().filter(|finding| chosen(finding));
    for fix in findings.filter_map(|finding| finding.fix.as_ref()) {
        fix.edits.first().inspect(|edit| by_source.entry(edit.span.file).or_default().push(fix));
    }
    let keyed =
        |(file, fixes)| (crate::paths::real(&compilation.origins[file].path), (file, fixes));
    by_source.into_iter().rev().map(keyed).collect()
}

/// The bytes after each fix that touches no earlier one, and how many those are.
pub fn apply_fixes<'a>(bytes: &[u8], fixes: impl IntoIterator<Item = &'a Fix>) -> (Vec<u8>, usize) {
    let mut taken: BTreeMap<(u32, u32, usize), &Edit> = BTreeMap::new();
    let mut applied = 0;
    for fix in fixes {
        let is_free = |edit: &Edit| {
            let nearest = taken.range(..=(edit.span.end, u32::MAX, usize::MAX)).next_back();
            nearest.is_none_or(|(_, other)| !collide(other, edit))
                && (taken.range(..(edit.span.end, 0, 0)).next_back())
                    .is_none_or(|(_, other)| !collide(other, edit))
        };
        if fix.edits.iter().all(is_free) {
            applied += 1;
            let keyed =
                |(order, edit): (usize, &'a Edit)| ((edit.span.start, edit.span.end, order), edit);
            taken.extend(fix.edits.iter().enumerate().map(keyed));
        }
    }
    let line_end = line_end(bytes);
    let (mut result, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for edit in taken.values() {
        let range = edit.span.range();
        result.extend_from_slice(bytes.get(copied..range.start).unwrap_or_default());
        // A fix writes LF where it adds a line; any CR in it was copied from the file.
        match edit.replacement.contains(&b'\r') {
            true => result.extend_from_slice(&edit.replacement),
            false => result.extend(edit.replacement.replace("\n", line_end)),
        }
        copied = copied.max(range.end);
    }
    result.extend_from_slice(bytes.get(copied..).unwrap_or_default());
    (result, applied)
}

/// Two replacements may meet, but an insertion at another edit's edge has no sure order.
fn collide(a: &Edit, b: &Edit) -> bool {
    let (a, b) = (a.span, b.span);
    match a.start == a.end || b.start == b.end {
        true => a.start <= b.end && b.start <= a.end,
        false => a.start < b.end && b.start < a.end,
    }
}

/// How the file ends its first line.
fn line_end(bytes: &[u8]) -> &[u8] {
    let first = trigc_diagnostics::lines(FileId::default(), bytes).next();
    let end = first.map(|line| &bytes[line.span.end as usize..line.next as usize]);
    end.filter(|end| !end.is_empty()).unwrap_or(b"\n")
}

impl Change {
    /// Replaces the stored file, unless that would change more than the fixes do.
    fn write(&self) -> Result<(), Error> {
        let Self { path, before, after, .. } = self;
        let write = || {
            if Disk::default().read(path)? != encode(before.encoding, before.bytes()) {
                return Err(io::Error::other("it changed meanwhile, or is damaged UTF-16"));
            }
            write_atomically(path, &encode(before.encoding, after))
        };
        write().map_err(Error::unwritable(&before.name))
    }
}

#[cfg(test)]
mod tests {
    use trigc_diagnostics::{Safety, Span};

    use super::*;

    fn fix(range: std::ops::Range<usize>, text: &str) -> Fix {
        Fix::replace(Safety::Safe, Span::new(FileId(0), range), text)
    }

    #[test]
    fn a_fix_that_overlaps_an_earlier_one_waits() {
        let fixes =
            [fix(0..2, "X"), fix(2..3, "Y"), fix(1..2, "no"), fix(3..3, "no"), fix(4..4, "Z")];
        assert_eq!(apply_fixes(b"abcd", &fixes), (b"XYdZ".to_vec(), 3));
    }

    #[test]
    fn added_lines_end_as_the_file_does() {
        let fixes = [fix(0..0, "new\n")];
        assert_eq!(apply_fixes(b"a\r\nb", &fixes).0, b"new\r\na\r\nb");
        assert_eq!(apply_fixes(b"a\rb", &fixes).0, b"new\ra\rb");
        assert_eq!(apply_fixes(b"a", &fixes).0, b"new\na");
    }
}
