//! Triggers, definitions and references for the shared checks.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Source, Span, text};
use trigc_ir::{
    Activity, Effect, Keys, Module, Namespace, NamespaceId, Openness, Relation, RelationId,
    Symbols, Trigger, TriggerId, Wording,
};

use crate::analysis::names::{Names, Receiver};
use crate::rules;
use crate::syntax::{Command, Event, Level, Statement, Word};
use crate::vocabulary::{Form, Special};

/// The IR's trigger for each `trigger` and `generator` line, by the line's span.
pub(crate) type Triggers = FxHashMap<Span, TriggerId>;

pub(crate) fn declare(
    level: &Level,
    names: &Names,
    source: &Source,
    module: &mut Module,
) -> Triggers {
    let mut triggers = Triggers::default();
    let mut keys = Keys::default();
    for statement in &level.statements {
        let Some(mut trigger) = describe(statement, source) else { continue };
        trigger.key = keys.unique(trigger.key);
        let is_excused = statement.command.name().is_some_and(|name| {
            // `activate` is refused for a generator, and reported as that.
            let is_generator = matches!(statement.command, Command::Generator(_));
            names.is_on_skipped_line(&name.value)
                || Special::named(&name.value).is_some()
                || (is_generator && names.is_activated(name))
        });
        if !names.starts_on(statement) {
            trigger.activity = if is_excused { Activity::Standby } else { Activity::Dormant };
        }
        triggers.insert(statement.span, module.level.triggers.push(trigger));
    }
    let mut declarer = Declarer::new(&mut module.level.symbols, names);
    for statement in &level.statements {
        let trigger = triggers.get(&statement.span).copied();
        declarer.definitions(statement, trigger);
        declarer.references(statement, trigger);
    }
    triggers
}

fn describe(statement: &Statement, source: &Source) -> Option<Trigger> {
    let word = statement.signature.name;
    let is_mail = statement.signature.form == Form::Mail;
    let never = |message| Wording::new(rules::NEVER_ENABLED, message);
    let (description, summary, wording) = match &statement.command {
        Command::Trigger(trigger) => {
            let targets: Vec<_> = trigger.targets.iter().map(|it| text(&it.value)).collect();
            let wins = targets.iter().any(|target| target == Special::Done.name());
            let wording = never("nothing switches the trigger {trigger} on")
                .label(if wins { "so it never ends the level" } else { "so it never fires" })
                .help(match is_mail {
                    true => "add an `activate` line for it, or make it another trigger's target",
                    false => "drop `active=0`, or give it a `tag=` that another trigger targets",
                });
            let event = text(&source.bytes()[trigger.event.span.range()]);
            let words: Vec<_> = event.split_whitespace().collect();
            (format!("{}>{}", words.join(":"), targets.join(",")), words.join(" "), wording)
        }
        Command::Generator(generator) => {
            let ty = generator.seed.ty.value.name;
            let wording = never("no trigger that can fire activates the generator {trigger}")
                .label(format!("so it creates no {ty}"))
                .help(match generator.name {
                    Some(_) => "make it a trigger's target",
                    None => "give it a `gentag=`, and make that a trigger's target",
                });
            let [x, y] = generator.seed.position;
            (format!("{word}:{ty}@{x},{y}"), format!("{word} of {ty}"), wording)
        }
        _ => return None,
    };
    let name = statement.command.name();
    let key = name.map_or(description, |it| text(&it.value).into_owned());
    let head = name.map_or(statement.head, |name| name.span);
    let trigger = Trigger::new(&key, &key, statement.span, head);
    Some(Trigger { summary, never_enabled: Some(wording), ..trigger })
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
