//! What the engine's INI reader loses: encodings, cases, repeats and the ends of long lines.

use trigc_diagnostics::{Diagnostic, Encoding, Findings, Fix, Safety, Severity, Source, Span};

use super::{Lint, finding, if_used};
use crate::analysis::{Action, Map};
use crate::rules;
use crate::syntax::{Entry, Field, Section};
use crate::target::Trait;

/// The sections that trigger logic is read from.
pub(crate) const SECTIONS: [&str; 19] = [
    "Basic",
    "Map",
    "Houses",
    "Countries",
    "Triggers",
    "Events",
    "Actions",
    "Tags",
    "CellTags",
    "Waypoints",
    "VariableNames",
    "TeamTypes",
    "TaskForces",
    "ScriptTypes",
    "AITriggerTypes",
    "Structures",
    "Units",
    "Infantry",
    "Aircraft",
];

/// The slot of an action's final field, which comes after its id and its code.
const LAST_SLOT: usize = 5;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let teams = map.teams.list.values().iter().map(|team| &team.body);
    let bodies =
        teams.chain(&map.teams.scripts).chain(&map.teams.forces).filter(|body| body.is_own);
    let mut sections: Vec<_> = bodies.filter_map(|body| body.section).collect();
    sections.extend(SECTIONS.iter().filter_map(|name| map.ini.section(name)));
    sections.sort_by_key(|section| section.name.span);
    sections.dedup_by_key(|section| section.name.span);
    for section in sections {
        repeats(lint, section);
        // A map's name or briefing loses only words.
        if !section.name.is("Basic") {
            section.entries.iter().for_each(|&entry| truncated_line(lint, section, entry));
        }
    }
}

pub(crate) fn check_encoding(map: &Map, source: &Source, findings: &mut Findings) {
    let start = Span::new(map.ini.file, 0..0);
    let first = map.ini.sections.first().filter(|section| section.extent.start == 0);
    let (message, label): (String, String) = match (source.encoding, first) {
        (Encoding::Utf16Le | Encoding::Utf16Be, _) => {
            ("this map is saved as UTF-16".into(), "the game finds no section in it".into())
        }
        (Encoding::Utf8Bom, Some(first)) if !map.target.has(Trait::ModernReader) => (
            format!("a byte-order mark stands before the first section, {}", first.name.quoted()),
            format!("{} does not see that section", map.target.title),
        ),
        _ => return,
    };
    let found = finding(rules::ENGINE_MISREADS_FILE, start, message, label);
    findings.push(found.help("save it as ANSI, or as UTF-8 without the mark"));
}

pub(crate) fn miscased_section(written: Field, name: &str) -> Diagnostic {
    let message =
        format!("the game looks for `[{name}]`, and this section is {}", written.quoted());
    finding(rules::MISCASED_SECTION, written.span, message, "nothing in it is loaded")
        .help(format!("write `[{name}]`"))
        .fix(Fix::replace(Safety::Unsafe, written.span, name))
}

fn repeats(lint: &mut Lint, section: &Section) {
    let name = || section.name.quoted();
    for &repeat in section.repeats.iter().filter(|_| !lint.map.target.has(Trait::ModernReader)) {
        let message = format!("section {} is written more than once", name());
        lint.findings.push(
            finding(
                rules::REPEATED_SECTION,
                repeat,
                message,
                "the game reads only one of the copies",
            )
            .related(section.name.span, "first written here")
            .help("move these rows to the first copy"),
        );
    }
    for (earlier, later) in &section.replaced {
        let message = format!("key {} is written more than once in {}", later.key.quoted(), name());
        let found =
            finding(rules::REPEATED_KEY, later.key.span, message, "only one of the rows counts")
                .related(earlier.key.span, "also written here");
        // A numbered row may be a copy that was to get the next number, and a row in another copy
        // of the section may be the one that the game reads.
        let is_numbered = later.key.is_number() && later.key.text.len() < 4;
        let is_spare =
            earlier.value.text == later.value.text && !is_numbered && section.repeats.is_empty();
        let is_harmless = is_spare && section.name.is("Basic");
        let found = found.severity(if_used(!is_harmless));
        lint.report(if is_spare {
            found.help("the rows are alike; remove this one").fix(Fix::replace(
                Safety::Unsafe,
                later.line,
                "",
            ))
        } else {
            found.help("give one of them a key of its own")
        });
    }
}

fn truncated_line<'a>(lint: &mut Lint<'_, 'a>, section: &Section, entry: Entry<'a>) {
    let map = lint.map;
    let Some(limit) = map.target.line_limit else { return };
    let Some(lost) = entry.overflow(limit) else { return };
    let (is_events, is_actions) = (section.name.is("Events"), section.name.is("Actions"));
    let trigger = map.trigger_names.with_id(entry.key.text).filter(|_| is_events || is_actions);
    let trigger = trigger.map(|id| &map.triggers[id]);
    let whose = trigger.map_or(entry.key, |trigger| trigger.name).quoted();
    let length = entry.value.span.end - entry.line.start;
    let message =
        format!("the row of {whose} is {length} characters long, and the game reads {limit}");
    let found = finding(rules::TRUNCATED_LINE, lost.span, message, "this part is lost");
    let is_short = trigger.is_some_and(|trigger| {
        if is_events { trigger.events.is_short } else { trigger.actions.is_short }
    });
    // A row that still has all its steps can only have lost the end of its last field.
    let last = trigger.and_then(|it| it.actions.list.last()).filter(|_| is_actions && !is_short);
    let is_default = |last: &Action| {
        let rest = entry
            .value
            .slice((last.span.start - entry.value.span.start) as usize..entry.value.text.len());
        let is_read = last.term.is_none_or(|it| it.parameters.iter().any(|it| it.0 == LAST_SLOT));
        let written = rest.split().list;
        let height_is_whole =
            written.get(LAST_SLOT + 1).is_some_and(|it| it.span.end <= lost.span.start);
        height_is_whole
            && (!is_read || written.get(LAST_SLOT + 2).is_none_or(|it| it.is("A") || it.is("0")))
    };
    lint.report(if is_short {
        found
            .severity(Severity::Fatal)
            .label("this part is lost, so the game crashes while loading the map")
            .help("move some of the row to a second trigger, and link or force that one")
    } else if last.is_some_and(is_default) {
        found.severity(Severity::Note).label("this part is lost, but is the default or is not read")
    } else if trigger.is_some() {
        found.help("shorten the row")
    } else {
        found.severity(Severity::Warning).help("shorten the row")
    });
}
