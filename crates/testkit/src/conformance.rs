//! Runs a folder of `ok-*` and `bad-*` cases.

use std::fs;
use std::path::Path;

use crate::{Kit, assert_no_problems, corpus, fixes, render};

impl Kit {
    /// Checks each case in `corpus/conformance/SUITE` by itself, with no dialect given.
    ///
    /// `ok-NAME.*` has no error. `bad-NAME.*` has one, on a line that `bad-NAME.line` lists.
    #[track_caller]
    pub fn assert_conformance(&self, suite: &str) {
        let folder = corpus().join("conformance").join(suite);
        let entries = fs::read_dir(&folder).unwrap_or_else(|_| panic!("{folder:?} is a folder"));
        let mut names: Vec<_> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter(|name| name.starts_with("ok-") || name.starts_with("bad-"))
            .filter(|name| !name.ends_with(".line") && !name.ends_with(".scenario"))
            .collect();
        names.sort();
        assert!(!names.is_empty(), "{folder:?} holds no case");
        let problems: Vec<_> = names.iter().flat_map(|name| self.try_case(&folder, name)).collect();
        assert_no_problems(&problems);
    }

    fn try_case(&self, folder: &Path, name: &str) -> Vec<String> {
        let mut project = Kit { dialect: None, ..*self }.project_in(folder.to_owned());
        project.paths.push(name.into());
        let compilation = self.compile_project(&project);
        let errors = compilation.findings.iter().filter(|finding| finding.severity.is_error());
        let lines: Vec<_> =
            errors.map(|error| compilation.sources.line_number(error.span)).collect();
        let (holds, expected) = if name.starts_with("ok-") {
            (lines.is_empty(), "no error".to_owned())
        } else {
            let stem = name.split('.').next().unwrap_or(name);
            let listed =
                fs::read_to_string(folder.join(format!("{stem}.line"))).expect("its lines");
            let allowed: Vec<u32> = listed.split_whitespace().flat_map(str::parse).collect();
            let holds = matches!(lines[..], [line] if allowed.contains(&line));
            (holds, format!("one error, on a line among {allowed:?}"))
        };
        match holds {
            true => fixes::problems(&project, &compilation),
            false => vec![format!("{name} should have {expected}\n{}", render(&compilation))],
        }
    }
}
