//! Expands `*` and `?` in paths, which Windows' shells leave to the program.
//!
//! Brackets stand for themselves, since maps have names such as `[2] Arena.map`.

use std::path::{Component, Path, PathBuf};

use crate::disk::lower_case;
use crate::{Error, Project};

impl Project {
    /// Replaces each pattern with the paths that it matches, in the order of a POSIX shell.
    pub fn expand(&self, given: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for path in given {
            let is_literal = !path.components().any(is_pattern) || self.exists(path);
            let found = if is_literal { vec![path.clone()] } else { self.matching(path) };
            if found.is_empty() {
                return Err(Error::NoMatch { pattern: self.name(path) });
            }
            paths.extend(found);
        }
        Ok(paths)
    }

    fn exists(&self, path: &Path) -> bool {
        self.disk.has(&self.absolute(path))
    }

    fn matching(&self, pattern: &Path) -> Vec<PathBuf> {
        let mut found = vec![PathBuf::new()];
        for part in pattern.components() {
            if !is_pattern(part) {
                found.iter_mut().for_each(|path| path.push(part));
                continue;
            }
            let wanted = lower_case(part.as_os_str());
            let inside = |folder: PathBuf| {
                let names = self.disk.list(&self.absolute(&folder)).unwrap_or_default().into_keys();
                let names = names.filter(|name| matches(&wanted, &lower_case(name)));
                names.map(move |name| folder.join(name))
            };
            found = found.into_iter().flat_map(inside).collect();
        }
        found.retain(|path| self.exists(path));
        found
    }
}

fn is_pattern(part: Component) -> bool {
    matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

/// As in a shell, a hidden name matches only a pattern that begins with a dot.
fn matches(pattern: &str, name: &str) -> bool {
    if name.starts_with('.') && !pattern.starts_with('.') {
        return false;
    }
    let name = Vec::from_iter(name.chars());
    // For each length of the name's start, whether the pattern so far matches it.
    let mut fits = Vec::from_iter((0..=name.len()).map(|length| length == 0));
    for wanted in pattern.chars() {
        if wanted == '*' {
            let shortest = fits.iter().position(|&it| it).unwrap_or(fits.len());
            fits[shortest..].fill(true);
        } else {
            let longer =
                name.iter().zip(&fits).map(|(&it, &was)| was && [it, '?'].contains(&wanted));
            fits = [false].into_iter().chain(longer).collect();
        }
    }
    fits[name.len()]
}
