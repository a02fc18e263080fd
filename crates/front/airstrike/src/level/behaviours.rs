//! What each trigger and generator waits for, and what it then does.

use trigc_ir::Wording;
use trigc_ir::level::{Behaviour, Clause, Effect, Need, Start, Step, Use, Value};

use super::Triggers;
use super::items::Items;
use crate::analysis::census::{Census, demand};
use crate::analysis::names::{Names, Receiver};
use crate::rules;
use crate::syntax::{Command, Event, Generator, GeneratorKind, Statement, Trigger, Word};
use crate::vocabulary::{Form, Special, TERMS};

pub(super) struct Behaviours<'a, 'b> {
    names: &'a Names<'a>,
    census: &'a Census<'a>,
    triggers: &'b Triggers,
    items: &'b mut Items<'a>,
    /// How many `player` generators there have been.
    players: i64,
}

impl<'a, 'b> Behaviours<'a, 'b> {
    pub(super) fn new(
        names: &'a Names<'a>,
        census: &'a Census<'a>,
        triggers: &'b Triggers,
        items: &'b mut Items<'a>,
    ) -> Self {
        Self { names, census, triggers, items, players: 0 }
    }

    /// Takes the lines in the file's order.
    pub(super) fn of(&mut self, line: &Statement) -> Behaviour {
        let behaviour = match &line.command {
            Command::Trigger(trigger) => self.trigger(line, trigger),
            Command::Generator(generator) => self.generator(line, generator),
            _ => Behaviour::default(),
        };
        Behaviour { start: self.start(line), ..behaviour }
    }

    /// One that a reported mistake may have been meant to switch on is given the benefit of the doubt.
    fn start(&self, line: &Statement) -> Start {
        let is_excused = line.command.name().is_some_and(|name| {
            let is_generator = matches!(line.command, Command::Generator(_));
            self.names.is_on_skipped_line(&name.value)
                || Special::named(&name.value).is_some()
                || (is_generator && self.names.is_activated(name))
        });
        match (self.names.starts_on(line), is_excused) {
            (true, _) => Start::On,
            (false, true) => Start::Standby,
            (false, false) => Start::Off,
        }
    }

    fn trigger(&mut self, line: &Statement, trigger: &Trigger) -> Behaviour {
        let mut event = Clause::new(Use { span: trigger.event.span, ..self.items.says(line) });
        if let Some(needs) = self.counted_need(&trigger.event.value) {
            event.needs = needs;
        }
        let mut steps: Vec<_> =
            trigger.targets.iter().map(|it| Step::new(self.message(line, trigger, it))).collect();
        // Of a trigger's endings, only the last counts.
        let is_ending = |step: &&mut Step| matches!(step.effects[..], [Effect::End(_)]);
        steps.iter_mut().rev().filter(is_ending).skip(1).for_each(|step| step.effects.clear());

        let wins =
            trigger.targets.iter().any(|it| Special::named(&it.value) == Some(Special::Done));
        let never_enabled =
            Wording::new(rules::NEVER_ENABLED, "nothing switches the trigger {trigger} on")
                .label(if wins { "so it never ends the level" } else { "so it never fires" })
                .help(match line.signature.form {
                    Form::Mail => {
                        "add an `activate` line for it, or make it another trigger's target"
                    }
                    _ => "drop `active=0`, or give it a `tag=` that another trigger targets",
                });
        Behaviour {
            when: vec![event],
            steps: steps.into_iter().collect(),
            traits: Vec::from_iter(
                trigger.repeats().then(|| Use::new(&TERMS["stays_on"], line.head)),
            ),
            // One that has a name can be switched on again.
            repeats: trigger.repeats() || trigger.name.is_some(),
            never_enabled: Some(never_enabled),
            ..Behaviour::default()
        }
    }

    /// What an event that counts sprites or players needs.
    fn counted_need(&mut self, event: &Event) -> Option<Need> {
        if let Event::Players { alive, dead } = event {
            let Census { players, mortal_players, .. } = *self.census;
            let can_hold = players - mortal_players <= alive.value
                || mortal_players >= dead.value
                || self.names.is_on_skipped_line("player");
            return (!can_hold).then_some(Need::Never);
        }
        let (sprites, wanted) = demand(event).filter(|(_, wanted)| wanted.value > 0)?;
        Some(match self.census.most(sprites.value, self.names) {
            Some(most) if most < wanted.value => Need::Never,
            _ => Need::Exists(self.items.sprite_type(sprites.value)),
        })
    }

    fn message(&self, line: &Statement, trigger: &Trigger, target: &Word) -> Use {
        let says = |term: &str| Use::new(&TERMS[term], target.span);
        let sprite = || self.items.sprite(target).map_or(Value::Invalid, Value::Item);
        let sets_target = matches!(trigger.event.value, Event::Nearest(_));
        match (self.names.receiver(line.signature.form, target), sets_target) {
            (_, true) if self.names.sprite(target).is_some() => says("set_target").with(sprite()),
            (Some(Receiver::Sprite), false) => says("activate_sprite").with(sprite()),
            (None, _) | (_, true) => says("lost_message").with(Value::Invalid),
            (Some(Receiver::Special(special)), _) => match &trigger.message {
                Some(text) if special != Special::Winner => {
                    says(special.name()).with_at(Value::Text((*text.value).into()), text.span)
                }
                _ => says(special.name()),
            },
            (Some(Receiver::Object(object)), _) => {
                let runs_once =
                    matches!(&object.command, Command::Generator(it) if !it.runs_by_itself());
                says(if runs_once { "run_generator" } else { "switch_on" })
                    .with(Value::Trigger(self.triggers[&object.span]))
            }
        }
    }

    fn generator(&mut self, line: &Statement, generator: &Generator) -> Behaviour {
        let says = |term: &str| Use::new(&TERMS[term], line.head);
        let ty = generator.seed.ty.value;
        let mut event = Clause::new(match generator.kind {
            GeneratorKind::Mail | GeneratorKind::Singleshot => says("activated"),
            GeneratorKind::Singleton => says("has_none"),
            GeneratorKind::Player => {
                self.players += 1;
                says("player_has_none").with(Value::Int(self.players))
            }
            GeneratorKind::Multi => says("too_few")
                .with(Value::Item(self.items.sprite_type(ty)))
                .with(Value::Int(generator.count.map_or(0, |count| count.value.into()))),
        });
        if generator.limit() == Some(0) {
            event.needs = Need::Never;
        }
        let message = "no trigger that can fire activates the generator {trigger}";
        let never_enabled = Wording::new(rules::NEVER_ENABLED, message)
            .label(format!("so it creates no {}", ty.name))
            .help(match generator.name {
                Some(_) => "make it a trigger's target",
                None => "give it a `gentag=`, and make that a trigger's target",
            });
        Behaviour {
            when: vec![event],
            steps: [Step::new(self.items.says(line))].into_iter().collect(),
            repeats: generator.limit().is_none_or(|most| most > 1),
            never_enabled: Some(never_enabled),
            ..Behaviour::default()
        }
    }
}
