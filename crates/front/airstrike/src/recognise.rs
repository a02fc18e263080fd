//! Which files are levels.

use trigc_diagnostics::Source;
use trigc_ir::Role;

use crate::syntax;

pub(crate) fn claims(file_name: &str) -> bool {
    file_name.ends_with(".lvl") || file_name == "settings"
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    let is_empty = source.bytes().trim_ascii().is_empty();
    (!is_empty && (is_named_as_a_level(source) || syntax::looks_like_a_level(source.bytes())))
        .then_some(Role::Script)
}

pub(crate) fn is_named_as_a_level(source: &Source) -> bool {
    source.file_name().to_ascii_lowercase().ends_with(".lvl")
}
