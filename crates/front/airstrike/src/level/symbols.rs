//! Definitions and references, for the shared checks on names.

use trigc_ir::{
    Effect, Namespace, NamespaceId, Openness, Relation, RelationId, Symbols, TriggerId, Wording,
};

use super::Triggers;
use crate::analysis::names::{Names, Receiver};
use crate::rules;
use crate::syntax::{Command, Event, Level, Statement, Word};
use crate::vocabulary::{Form, Special};

pub(super) fn declare(level: &Level, names: &Names, triggers: &Triggers, symbols: &mut Symbols) {
    let mut declarer = Declarer::new(symbols, names);
    for statement in &level.statements {
        let trigger = triggers.get(&statement.span).copied();
        declarer.definitions(statement, trigger);
        declarer.references(statement, trigger);
    }
}

struct Declarer<'a> {
    symbols: &'a mut Symbols,
    names: &'a Names<'a>,
    sprites: NamespaceId,
    objects: NamespaceId,
    activates: RelationId,
    names_object: RelationId,
    names_sprite: RelationId,
    outlives: RelationId,
}

impl<'a> Declarer<'a> {
    fn new(symbols: &'a mut Symbols, names: &'a Names<'a>) -> Self {
        let duplicate = Wording::new(rules::DUPLICATE_NAME, "the name {name} is already taken")
            .label("nothing can reach this one")
            .help("give it a name of its own");
        let [sprites, objects] = ["sprite", "trigger or generator"].map(|noun| {
            let duplicate = Some(duplicate.clone());
            symbols
                .namespaces
                .push(Namespace { duplicate, ..Namespace::new(noun, Openness::Closed) })
        });
        for special in Special::ALL {
            symbols.define(objects, special.name(), None);
        }
        let mut relation = |namespace, verb, effect, label| {
            let message = match namespace == sprites {
                true => "no sprite is tagged {name}",
                false => "no trigger or generator is named {name}",
            };
            let undefined = Wording::new(rules::UNDEFINED_NAME, message).label(label);
            symbols.relations.push(Relation::new(namespace, verb, effect).undefined(undefined))
        };
        let activates = relation(objects, "activates", Effect::Enable, "so the message is lost");
        let names_object = relation(objects, "names", Effect::Use, "so this does nothing");
        let names_sprite = relation(sprites, "names", Effect::Use, "so this does nothing");
        let outlives =
            relation(sprites, "watches", Effect::Use, "so this fires on the first frame");
        Self { symbols, names, sprites, objects, activates, names_object, names_sprite, outlives }
    }

    fn definitions(&mut self, statement: &Statement, trigger: Option<TriggerId>) {
        let is_free = |word: &&Word| Special::named(&word.value).is_none();
        if let Some(tag) = statement.command.sprite_tag().filter(is_free) {
            // A generator's tag is free whenever its sprite is dead, so sharing one is no clash.
            let is_placed = |it: &Statement| matches!(it.command, Command::Sprite { .. });
            let first = self.names.sprite(tag).unwrap_or(statement);
            if first.span == statement.span || (is_placed(first) && is_placed(statement)) {
                self.symbols.define(self.sprites, &tag.value, tag.span);
            } else {
                self.symbols.refer(self.names_sprite, &tag.value, tag.span);
            }
        }
        if let Some(name) = statement.command.name().filter(is_free) {
            self.symbols.define(self.objects, &name.value, name.span).trigger = trigger;
            if statement.signature.form == Form::Mail && self.names.sprite(name).is_some() {
                self.symbols.define(self.sprites, &name.value, name.span);
            }
        }
    }

    fn references(&mut self, statement: &Statement, from: Option<TriggerId>) {
        for tag in statement.command.sprites_used() {
            let fires = matches!(&statement.command, Command::Trigger(it) if matches!(it.event.value, Event::Absent(_)));
            self.refer(if fires { self.outlives } else { self.names_sprite }, tag, from);
        }
        match &statement.command {
            Command::Switch { trigger, on } => {
                // A later `inactivate` undoes it, and it does nothing to a generator.
                let works = self.names.object(trigger).is_none_or(|it| self.names.starts_on(it));
                self.refer(
                    if *on && works { self.activates } else { self.names_object },
                    trigger,
                    from,
                );
            }
            Command::Trigger(trigger) => {
                let sets_target = matches!(trigger.event.value, Event::Nearest(_));
                for target in trigger.targets.iter().filter(|it| !it.value.is_empty()) {
                    let relation = match (
                        self.names.receiver(statement.signature.form, target),
                        sets_target,
                    ) {
                        (Some(Receiver::Sprite), _) | (None, true) => self.names_sprite,
                        (Some(_), true) => self.names_object,
                        (_, false) => self.activates,
                    };
                    self.refer(relation, target, from);
                }
            }
            _ => {}
        }
    }

    /// Leaves out a name of the wrong kind and one that a skipped line may define: both are reported.
    fn refer(&mut self, relation: RelationId, word: &Word, from: Option<TriggerId>) {
        let receiver = self.names.receiver(Form::Mail, word);
        let is_defined = match self.symbols.relations[relation].namespace == self.sprites {
            true => self.names.sprite(word).is_some(),
            false => self.names.receiver(Form::Game, word).is_some(),
        };
        if is_defined || (receiver.is_none() && !self.names.is_on_skipped_line(&word.value)) {
            self.symbols.refer(relation, &word.value, word.span).from = from;
        }
    }
}
