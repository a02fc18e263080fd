//! The front-ends. A new dialect is one more line here.

use trigc_ir::Frontend;

use crate::Error;

/// In the order in which they are offered a file, and in which their modules are built.
#[rustfmt::skip]
pub const FRONTENDS: &[&dyn Frontend] = &[
    &trigc_front_rts::Rts,
    &trigc_front_airstrike::Airstrike,
    &trigc_front_armagetron::Armagetron,
    &trigc_front_dg::Dg,
    &trigc_front_ini::Ini,
];

/// The front-end that `--dialect name` means.
pub fn frontend(name: &str) -> Result<&'static dyn Frontend, Error> {
    let found = FRONTENDS.iter().find(|frontend| frontend.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| Error::unknown("dialect", name, dialect_names()))
}

pub(crate) fn dialect_names() -> Vec<&'static str> {
    FRONTENDS.iter().map(|frontend| frontend.name()).collect()
}

pub(crate) fn target_names() -> Vec<&'static str> {
    FRONTENDS.iter().flat_map(|frontend| frontend.targets()).collect()
}

/// The one of `names` that is a target of `frontend`.
pub(crate) fn target_among(
    frontend: &dyn Frontend,
    names: &[String],
) -> Result<Option<&'static str>, Error> {
    let is_named = |target: &&str| names.iter().any(|name| name.eq_ignore_ascii_case(target));
    let mut named = frontend.targets().into_iter().filter(is_named);
    match (named.next(), named.next()) {
        (Some(first), Some(second)) => {
            Err(Error::TwoTargets { dialect: frontend.name(), first, second })
        }
        (first, _) => Ok(first),
    }
}
