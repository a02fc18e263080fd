//! A map that is not for the engine, the mode or the rules that it was taken for. Each is one
//! finding, and the other checks read the map as it was meant.

use trigc_diagnostics::table::Spelt;
use trigc_diagnostics::{Cause, Diagnostic, Fix, Safety, Severity, Span};

use super::{Lint, finding};
use crate::analysis::{Extension, Feature, Houses, Map, Numbering};
use crate::rules;
use crate::syntax::Field;
use crate::target::Target;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    lint.findings.extend(map.other_game.map(|asked| other_game(map, asked)));
    lint.findings.extend(map.extension.as_ref().and_then(|it| extension(map, it)));
    lint.findings.extend(map.houses.stray_flag.map(|flag| stray_flag(map, flag)));
    match map.houses.numbering {
        Numbering::Rules | Numbering::OwnList => {}
        Numbering::OtherRules(name) => lint.report(other_rules(
            name.span,
            format!("the map's list of houses differs from the rules' at {}", name.quoted()),
            "with these rules its house numbers stand for other houses",
        )),
        Numbering::OtherMod(name) => lint.report(missing_type(name)),
        Numbering::Unknown(name) => {
            let message = match Houses::is_stock(name) {
                true => format!("this map lists a mod's houses, but also uses {}", name.quoted()),
                false => format!("this map is for a mod, since the game has no {}", name.quoted()),
            };
            let label = "only the mod's rules can tell what its house numbers stand for";
            let found = finding(rules::UNKNOWN_RULES, name.span, message, label);
            let found = found.help("give the mod's rules file with `--reference`");
            lint.report(found.caused_by(Cause::Setting("rules")));
        }
    }
}

/// For the first of many types that the rules lack.
pub(super) fn missing_type(name: Field) -> Diagnostic {
    let message = format!("the rules lack the type {}, which the map uses", name.quoted());
    other_rules(name.span, message, "with these rules the game has no such type")
}

fn other_rules(span: Span, message: String, label: &str) -> Diagnostic {
    let found = finding(rules::MISMATCHED_RULES, span, message, label).help(
        "if the map is played with another version of the rules, give that with `--reference`",
    );
    found.caused_by(Cause::Setting("references"))
}

/// Names the setting, which is one for all the maps of a project.
pub(super) fn needs_target(found: Diagnostic, wanted: &'static Target) -> Diagnostic {
    let Target { name, title, .. } = wanted;
    found.caused_by(Cause::Setting(name)).help(format!(
        "if the maps are for {title}, use `--target {name}`, or write `targets = [\"{name}\"]` in trigc.toml"
    ))
}

fn other_game(map: &Map, asked: &Target) -> Diagnostic {
    let span = map.ini.sections.first().map_or(Span::new(map.ini.file, 0..0), |it| it.name.span);
    let message =
        format!("this map is for {}, and the target is {}", map.target.title, asked.title);
    finding(rules::WRONG_TARGET, span, message, "that game misreads its rows and its houses")
        .help(format!("use `--target {}`, as it has been checked", map.target.name))
}

/// It goes by the rule that the first such feature breaks.
fn extension(map: &Map, extension: &Extension) -> Option<Diagnostic> {
    let Extension { lacking, wanted, uses, .. } = extension;
    let rule = |feature| match feature {
        Feature::Opcode(role, _) => role.unknown(),
        Feature::Waypoint(_) => rules::WAYPOINT_OUT_OF_RANGE,
        Feature::Variable(_) => rules::VARIABLE_OUT_OF_RANGE,
        Feature::Starts(_) | Feature::StartAsOwner => rules::UNDEFINED_HOUSE,
    };
    let &(first, span) = uses.iter().rev().max_by_key(|it| rule(it.0).severity)?;
    let what = match first {
        Feature::Opcode(role, id) => {
            let name = map.vocabulary.name(role, wanted, id).unwrap_or_default();
            format!("{} {id} (`{name}`)", role.word())
        }
        Feature::Waypoint(number) => format!("waypoint {number}"),
        Feature::Variable(it) => {
            format!("{} {}", if it.is_global { "global" } else { "local" }, it.index)
        }
        Feature::Starts(_) => "a start position as a house".into(),
        Feature::StartAsOwner => "a start position as a trigger's owner".into(),
    };
    let more = match uses.len() - 1 {
        0 => String::new(),
        1 => " and one more thing".into(),
        count => format!(" and {count} more things"),
    };
    let message = format!("this map uses {what}{more}, which {} lacks", lacking.title);
    let others = uses.iter().filter(|it| it.1 != span).take(3);
    let found = others.fold(Diagnostic::new(rule(first), span, message), |found, it| {
        found.related(it.1, "it lacks this too")
    });
    let found = needs_target(found, wanted);
    // With no target given, the retail game was only our guess.
    Some(match std::ptr::eq(map.target, *wanted) {
        true => found
            .severity(Severity::Warning)
            .label(format!("it is taken for a map for {}, which has it", wanted.title)),
        false => found.label(format!("only {} can play it", wanted.title)),
    })
}

fn stray_flag(map: &Map, flag: Field) -> Diagnostic {
    let message = "this map says `MultiplayerOnly`, but is made like a mission".into();
    let label = "it is taken for a mission; in a lobby it would lack its houses or start positions";
    let found = finding(rules::STRAY_MULTIPLAYER_FLAG, flag.span, message, label)
        .help("write `MultiplayerOnly=0`, or remove `Player=` if it is a multiplayer map")
        .fix(Fix::replace(Safety::Unsafe, flag.span, "0"));
    let player = map.houses.player().and_then(|house| house.section);
    let is_plain = player.is_some_and(|section| section.is_yes("PlayerControl"));
    if is_plain { found.severity(Severity::Note) } else { found }
}
