/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Note,
    Warning,
    /// A mistake that the engine loads anyway. `--lenient` makes it a warning.
    Error,
    /// The engine could not load the file. It prints as an error, and stays one under `--lenient`.
    Fatal,
}

impl Severity {
    pub fn is_error(self) -> bool {
        self >= Self::Error
    }

    /// The word that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error | Self::Fatal => "error",
        }
    }
}

/// A kind of mistake. Declare them with [`rules!`](crate::rules).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Kebab-case, and a lasting promise: configs and baselines hold it.
    pub name: &'static str,
    /// The usual severity; one finding may be rated otherwise.
    pub severity: Severity,
    pub summary: &'static str,
}

/// Declares a constant for each rule, and `ALL` to list them.
///
/// ```
/// trigc_diagnostics::rules! {
///     UNUSED_LABEL = Warning "unused-label" "Nothing jumps to a label";
/// }
/// assert_eq!(ALL, [UNUSED_LABEL]);
/// ```
#[macro_export]
macro_rules! rules {
    ($($constant:ident = $severity:ident $name:literal $summary:literal;)*) => {
        $(pub(crate) const $constant: &$crate::Rule = &$crate::Rule {
            name: $name,
            severity: $crate::Severity::$severity,
            summary: $summary,
        };)*
        pub(crate) const ALL: &[&$crate::Rule] = &[$($constant),*];
    };
}

/// Reported once, in place of the findings past a file's limit.
pub const TOO_MANY_FINDINGS: &Rule = &Rule {
    name: "too-many-findings",
    severity: Severity::Fatal,
    summary: "A file has more findings than trigc reports",
};

/// Reported at an entry of a baseline that no finding matches.
pub const STALE_BASELINE_ENTRY: &Rule = &Rule {
    name: "stale-baseline-entry",
    severity: Severity::Warning,
    summary: "The baseline records a finding that is gone",
};

/// Every reader may refuse a file with this.
pub const FILE_TOO_LARGE: &Rule = &Rule {
    name: "file-too-large",
    severity: Severity::Fatal,
    summary: "A file or an archive is larger than trigc reads",
};
