//! Which files are levels.

use trigc_diagnostics::Source;
use trigc_ir::Role;

use crate::syntax;

pub(crate) fn claims(file_name: &str) -> bool {
    file_name.ends_with(".lvl") || file_name == "settings"
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    let is_named_so = source.file_name().to_ascii_lowercase().ends_with(".lvl");
    (is_named_so || syntax::looks_like_a_level(source.bytes())).then_some(Role::Script)
}
