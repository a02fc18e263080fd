//! The names and tags by which scripts reach each other.

use trigc_diagnostics::Span;
use trigc_ir::{
    Effect, Namespace, NamespaceId, Openness, Presence, Relation, RelationId, Scope, Symbols,
    Wording,
};

use super::trigger;
use crate::analysis::paths::Paths;
use crate::name::{self, unquoted};
use crate::rules::{DUPLICATE_NAME, UNDEFINED_PATH_NODE, UNDEFINED_SCRIPT, UNDEFINED_TAG};
use crate::syntax::{MOST_PLAYERS, Mod, Script, ScriptTag, Statement};
use crate::vocabulary::Op;

pub(super) fn declare(tree: &Mod, paths: &Paths, symbols: &mut Symbols) {
    // Scripts on either side of a `#CLEARALL` never meet, so each era has names of its own.
    let mut current: Option<(usize, Era)> = None;
    for (index, script) in tree.scripts.iter().enumerate() {
        let map = &tree.maps[script.map.0];
        let era =
            current.filter(|era| era.0 == map.era).map_or_else(|| Era::new(symbols), |era| era.1);
        current = Some((map.era, era));
        let scope =
            if map.is_all() { Scope::Everywhere } else { Scope::Within(script.map.0 as u32) };
        let mut writer = Writer { symbols, era, script, index, scope, paths };
        script
            .facts
            .iter()
            .chain(&script.steps)
            .for_each(|statement| writer.statement(statement, true));
        script.guesses.iter().for_each(|statement| writer.statement(statement, false));
    }
}

#[derive(Clone, Copy)]
struct Era {
    names: Switchable,
    words: Switchable,
    numbers: Switchable,
    path: RelationId,
    /// To a script that a path cannot reach, though an enable could.
    stray_path: RelationId,
}

#[derive(Clone, Copy)]
struct Switchable {
    namespace: NamespaceId,
    enable: RelationId,
    disable: RelationId,
    /// For a misspelt command, which is reported already.
    guessed_enable: RelationId,
}

impl Switchable {
    fn new(symbols: &mut Symbols, namespace: Namespace, undefined: Wording) -> Self {
        let namespace = symbols.namespaces.push(namespace);
        let enable = Relation::new(namespace, "enables", Effect::Enable);
        let disable = Relation::new(namespace, "disables", Effect::Disable);
        Self {
            namespace,
            guessed_enable: symbols.relations.push(enable.clone()),
            enable: symbols
                .relations
                .push(enable.undefined(undefined.clone().label("so this starts nothing"))),
            disable: symbols
                .relations
                .push(disable.undefined(undefined.label("so this stops nothing"))),
        }
    }
}

impl Era {
    fn new(symbols: &mut Symbols) -> Self {
        let duplicate = Wording::new(DUPLICATE_NAME, "another script on this map is named {name}")
            .label("enabling and disabling reach only the first that is left")
            .help("rename one, or give both a `TAG` to reach them together");
        let names = Switchable::new(
            symbols,
            Namespace { duplicate: Some(duplicate), ..Namespace::new("script", Openness::Closed) },
            Wording::new(UNDEFINED_SCRIPT, "no script on this map is named {name}")
                .help("give that `NAME` to the script that is meant, or remove the line"),
        );
        let mut tags = |suggest| {
            let undefined = Wording::new(UNDEFINED_TAG, "no script on this map has the tag {name}")
                .help("unless another file has it, give that `TAG` to the script that is meant");
            Switchable::new(
                symbols,
                Namespace { suggest, ..Namespace::new("tag", Openness::Closed) },
                undefined,
            )
        };
        let (words, numbers) = (tags(true), tags(false));
        let nowhere = symbols.namespaces.push(Namespace::new("path node", Openness::Closed));
        let mut path = |namespace, help: &'static str| {
            let undefined = Wording::new(
                UNDEFINED_PATH_NODE,
                "no script under this `START_MAP` name is named {name}",
            )
            .label("the game quits when a thing turns towards it")
            .help(help);
            symbols
                .relations
                .push(Relation::new(namespace, "leads to", Effect::Enable).undefined(undefined))
        };
        Self {
            names,
            words,
            numbers,
            path: path(names.namespace, "give that `NAME` to the next node of the path"),
            stray_path: path(nowhere, "a path cannot cross between `ALL` and one map"),
        }
    }
}

struct Writer<'w> {
    symbols: &'w mut Symbols,
    era: Era,
    script: &'w Script<'w>,
    index: usize,
    scope: Scope,
    paths: &'w Paths,
}

impl Writer<'_> {
    fn statement(&mut self, statement: &Statement, is_sure: bool) {
        let span = statement.span_of(0);
        let (group, key) = match (statement.name(0), statement.tag()) {
            (_, Some(ScriptTag::Number(0))) | (None, None) => return,
            (_, Some(tag @ ScriptTag::Number(_))) => (self.era.numbers, tag.spelling()),
            (_, Some(ScriptTag::Word(word))) => (self.era.words, unquoted(word).to_vec()),
            (Some(name), _) => (self.era.names, name::loose(unquoted(name))),
        };
        let relation = match statement.op() {
            // A second `NAME` is reported as that, and is no second script.
            Op::Name if self.repeats_the_name(statement) => return,
            Op::Name | Op::Tag => return self.define(group.namespace, key, span),
            Op::EnableScript | Op::EnableTagged | Op::Path if !is_sure => group.guessed_enable,
            Op::EnableScript | Op::EnableTagged => group.enable,
            Op::DisableScript | Op::DisableTagged if is_sure => group.disable,
            Op::Path if self.paths.is_stray(self.script.map, &key) => self.era.stray_path,
            Op::Path => self.era.path,
            _ => return,
        };
        let reference = self.symbols.refer(relation, key, span);
        (reference.scope, reference.from) = (self.scope, trigger(self.index));
    }

    fn repeats_the_name(&self, statement: &Statement) -> bool {
        let names = self.script.properties.name.as_ref().zip(statement.name(0));
        names.is_some_and(|(first, this)| {
            first.span != statement.span_of(0) && name::same(&first.value, this)
        })
    }

    fn define(&mut self, namespace: NamespaceId, key: Vec<u8>, span: Span) {
        let properties = &self.script.properties;
        let (least, most) = properties.player_count;
        let counts = (least.max(1)..=most.min(MOST_PLAYERS)).fold(0, |set, count| set | 1 << count);
        let definition = self.symbols.define(namespace, key, span);
        definition.scope = self.scope;
        definition.presence = Presence::Sometimes([
            properties.when.skills.into(),
            properties.when.modes.into(),
            counts,
        ]);
        definition.trigger = trigger(self.index);
    }
}
