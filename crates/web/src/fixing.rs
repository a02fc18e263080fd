//! Applies fixes to the files in memory, members of archives included.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use trigc_diagnostics::{Diagnostic, FileId, Fix, Safety};
use trigc_driver::{Compilation, apply_fixes};

use crate::Workspace;

/// A fix that touches another waits for the next round. Real files settle in two or three.
const ROUNDS: usize = 8;

/// The command line changes no archive, but the page gives a copy to download.
pub(crate) fn offer_fixes_in_archives(compilation: &mut Compilation) {
    let key = |it: &Diagnostic| (it.span, it.rule.name, it.message.clone());
    let withheld = compilation.fixable_in_archives.drain(..);
    let mut fixes: HashMap<_, _> = withheld.map(|it| (key(&it), it.fix)).collect();
    for finding in compilation.findings.iter_mut().filter(|it| it.fix.is_none()) {
        finding.fix = fixes.remove(&key(finding)).flatten();
    }
}

impl Workspace {
    /// Gives how many fixes were made.
    pub(crate) fn fix(&mut self, finding: Option<usize>) -> Result<usize> {
        if let Some(index) = finding {
            let compilation = &self.checked()?.compilation;
            let fix = compilation.findings.get(index).and_then(|it| it.fix.as_ref());
            let fixed = fixed(compilation, [fix.context("this finding has no fix")?]);
            return self.take(fixed);
        }
        let mut count = 0;
        for _ in 0..ROUNDS {
            let compilation = self.findings()?;
            let fixes = compilation.findings.iter().filter_map(|it| it.fix.as_ref());
            match self.take(fixed(&compilation, fixes.filter(|it| it.safety == Safety::Safe)))? {
                0 => break,
                more => count += more,
            }
        }
        Ok(count)
    }

    fn take(&mut self, fixed: Vec<Fixed>) -> Result<usize> {
        let mut total = 0;
        for Fixed { name, before, after, count } in fixed {
            let document = self.document(&name)?;
            anyhow::ensure!(
                document.source.bytes() == before,
                "`{name}` has changed since it was checked"
            );
            self.store(document, &after)?;
            total += count;
        }
        Ok(total)
    }
}

struct Fixed {
    name: String,
    before: Vec<u8>,
    after: Vec<u8>,
    count: usize,
}

fn fixed<'a>(compilation: &Compilation, fixes: impl IntoIterator<Item = &'a Fix>) -> Vec<Fixed> {
    let mut by_file: BTreeMap<FileId, Vec<&Fix>> = BTreeMap::new();
    for fix in fixes {
        fix.edits.first().inspect(|edit| by_file.entry(edit.span.file).or_default().push(fix));
    }
    let apply = |(file, fixes): (FileId, _)| {
        let source = &compilation.sources[file];
        let (after, count) = apply_fixes(source.bytes(), fixes);
        Fixed { name: source.name.clone(), before: source.bytes().to_vec(), after, count }
    };
    by_file.into_iter().map(apply).collect()
}
