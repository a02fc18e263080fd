//! The DDF entries that scripts need, and whether the files given can be all that define them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, Severity, Span, quote};

use crate::analysis::ddf::{BOOM_LINE_TYPES, Definitions, Kind};
use crate::name::{self, unquoted};
use crate::rules::MISSING_DDF;
use crate::syntax::{Arg, Mod, Script, Statement, Value};
use crate::vocabulary::{Named, Param, Type};

/// More different unknown names of one kind than slips would explain.
const TOO_MANY_SLIPS: usize = 10;

/// Whether the engine would quit at this statement, for want of a thing or a weapon.
pub(crate) fn names_the_unknown(statement: &Statement, ddf: &Definitions) -> bool {
    statement.params().filter_map(|(param, arg)| wanted(param, arg)).any(|(kind, name)| {
        matches!(kind, Kind::Thing | Kind::ThingNumber | Kind::Weapon)
            && ddf.is_closed(kind)
            && ddf.find(kind, &name).is_none()
    })
}

/// The DDF entry that an argument needs, if it needs one.
pub(crate) fn wanted(param: &Param, arg: &Arg) -> Option<(Kind, Vec<u8>)> {
    let Type::Name(named) = param.ty else { return None };
    let name = match &arg.value {
        Value::Name(name) => unquoted(name).to_vec(),
        Value::Int(number @ 1..)
            if named != Named::LineType || !BOOM_LINE_TYPES.contains(number) =>
        {
            number.to_string().into_bytes()
        }
        _ => return None,
    };
    let is = |words: &[&str]| words.iter().any(|word| name::same(&name, word));
    let kind = match named {
        Named::Thing | Named::AnyThing if matches!(arg.value, Value::Int(_)) => Kind::ThingNumber,
        Named::AnyThing if is(&["ANY"]) => return None,
        Named::ThingName if name::is_number(&name) => return None,
        Named::Thing | Named::AnyThing | Named::ThingName => Kind::Thing,
        Named::Sound if !is(&["NULL", "SECRET"]) => Kind::Sound,
        Named::FogColour if is(&["SAME", "CLEAR"]) => return None,
        Named::Colour | Named::FogColour if !name.starts_with(b"#") => Kind::Colour,
        Named::Map if !is(&["ALL"]) && !is_map_number(&name) => Kind::Map,
        Named::Weapon => Kind::Weapon,
        Named::LanguageKey => Kind::LanguageKey,
        Named::Style => Kind::Style,
        Named::Movie => Kind::Movie,
        Named::LineType => Kind::LineType,
        Named::Music => Kind::Music,
        _ => return None,
    };
    Some((kind, name))
}

/// An exit may give a map by its last digits, as `5` for `MAP05` or `E1M5`.
pub(crate) fn is_map_number(name: &[u8]) -> bool {
    (1..=2).contains(&name.len()) && name::is_number(name)
}

/// An add-on has a few entries of its own, and takes the rest from a mod that was not given. A kind
/// of which most names are unknown is therefore reported once, and then not checked.
pub(crate) fn reopen_partial_kinds(tree: &Mod, ddf: &mut Definitions, findings: &mut Findings) {
    let mut by_file = BTreeMap::<Kind, Tally>::new();
    let mut seen = FxHashSet::default();
    for (param, arg) in tree.scripts.iter().flat_map(Script::statements).flat_map(Statement::params)
    {
        let Some((kind, name)) = wanted(param, arg) else { continue };
        if ddf.may_be_partial(kind) && seen.insert((kind, kind.key(&name))) {
            let tally = by_file.entry(if kind == Kind::ThingNumber { Kind::Thing } else { kind });
            let tally = tally.or_default();
            match ddf.find(kind, &name) {
                Some(_) => tally.known += 1,
                None => tally.unknown.push((name, arg.span)),
            }
        }
    }
    for (kind, Tally { known, unknown }) in by_file {
        if unknown.len() >= TOO_MANY_SLIPS && unknown.len() > known {
            // With no file of the kind at all, the author has not asked for this check.
            let severity = if ddf.is_closed(kind) { Severity::Warning } else { Severity::Note };
            ddf.reopen(kind);
            let (name, span) = &unknown[0];
            let (others, noun) = (unknown.len() - 1, kind.noun());
            let message = format!("no file defines the {noun} {}, or {others} others", quote(name));
            let repeats = unknown[1..].iter().map(|&(_, span)| span).collect();
            findings.push(
                Diagnostic { repeats, ..Diagnostic::new(MISSING_DDF, *span, message) }
                    .severity(severity)
                    .label(format!("so a file seems to be missing, and no {noun} is checked"))
                    .help(format!("give trigc the `{}` that this builds on", kind.file_name())),
            );
        }
    }
}

/// The different names of one kind that scripts use.
#[derive(Default)]
struct Tally {
    known: usize,
    unknown: Vec<(Vec<u8>, Span)>,
}
