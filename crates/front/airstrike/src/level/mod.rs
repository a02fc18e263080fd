//! A level in its author's terms. Triggers and generators are behaviours; sprites, their types and
//! the settings are items.

mod behaviours;
mod items;
mod symbols;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Source, Span, suggest, text};
use trigc_ir::level::{Objective, Place};
use trigc_ir::{Keys, Level, Trigger, TriggerId};

use self::behaviours::Behaviours;
use self::items::Items;
use crate::analysis::census::Census;
use crate::analysis::names::Names;
use crate::syntax::{self, Command, Statement};
use crate::vocabulary::Special;

/// The IR's trigger for each `trigger` and `generator` line, by the line's span.
pub(crate) type Triggers = FxHashMap<Span, TriggerId>;

pub(crate) fn build<'a>(
    tree: &'a syntax::Level<'a>,
    names: &'a Names<'a>,
    census: &'a Census<'a>,
    source: &Source,
) -> (Level, Triggers) {
    let mut level = Level { is_ordered: true, ..Level::default() };
    let (mut triggers, mut keys) = (Triggers::default(), Keys::default());
    for statement in &tree.statements {
        let Some(key) = key(statement, source) else { continue };
        let head = statement.command.name().map_or(statement.head, |name| name.span);
        let trigger = Trigger::new(keys.unique(key.clone()), key, statement.span, head);
        triggers.insert(statement.span, level.triggers.push(trigger));
    }
    let mut items = Items::of(tree, names, census);
    let mut behaviours = Behaviours::new(names, census, &triggers, &mut items);
    for statement in &tree.statements {
        if let Some(&id) = triggers.get(&statement.span) {
            level.triggers[id].behaviour = behaviours.of(statement);
        }
    }
    level.items = items.all;
    level.places.push(Place {
        name: unit_name(source).to_owned(),
        span: tree.statements.first().map_or(tree.start, |first| first.span),
        objective: objective(tree, names),
    });
    symbols::declare(tree, names, &triggers, &mut level.symbols);
    (level, triggers)
}

/// The file's stem, or its folder for the game's `levels/N/settings`.
pub(crate) fn unit_name(source: &Source) -> &str {
    let mut parts = source.portable_name.rsplit(['/', '\\', '!']);
    match (parts.next().unwrap_or_default(), parts.next()) {
        ("settings", Some(folder)) if !folder.starts_with('.') => folder,
        (name, _) => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
    }
}

/// The name of a trigger or a generator, or else what sets it apart. `None` for other lines.
fn key(statement: &Statement, source: &Source) -> Option<String> {
    if let Some(name) = statement.command.name() {
        return Some(text(&name.value).into_owned());
    }
    match &statement.command {
        Command::Trigger(trigger) => {
            let targets: Vec<_> = trigger.targets.iter().map(|it| text(&it.value)).collect();
            let event = text(&source.bytes()[trigger.event.span.range()]);
            let words: Vec<_> = event.split_whitespace().collect();
            Some(format!("{}>{}", words.join(":"), targets.join(",")))
        }
        Command::Generator(generator) => {
            let (ty, [x, y]) = (generator.seed.ty.value.name, generator.seed.position);
            Some(format!("{}:{ty}@{x},{y}", statement.signature.name))
        }
        _ => None,
    }
}

/// A level that never names `level-done` is free play. Where it is misspelt, or on a line that the
/// game skips, that mistake is the one finding, so nothing is claimed about winning.
pub(crate) fn objective(tree: &syntax::Level, names: &Names) -> Objective {
    let done = Special::Done.name();
    let targets = tree.triggers().flat_map(|(_, trigger)| &trigger.targets);
    let unknown = targets.filter(|it| names.object(it).is_none() && names.sprite(it).is_none());
    let (right, misspelt): (Vec<_>, Vec<_>) = unknown
        .filter(|target| suggest::nearest(&target.value, [done]).is_some())
        .partition(|target| *target.value == *done.as_bytes());
    match right[..] {
        _ if !misspelt.is_empty() || names.is_on_skipped_line(done) => Objective::Open,
        [] => Objective::None,
        _ => Objective::Scripted,
    }
}
