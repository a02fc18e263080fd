//! The functions of one trigger or generator, from its behaviour.

use trigc_ir::level::{Meaning, Start, Step};
use trigc_ir::{Builder, TriggerId, Type, Value, values};

use super::Writer;
use crate::syntax::{Event, Generator, GeneratorKind, Statement, Trigger};
use crate::vocabulary::Form;

impl Writer<'_> {
    /// Gives the function that sets a trigger up.
    pub(super) fn trigger(
        &self,
        id: TriggerId,
        line: &Statement,
        trigger: &Trigger,
        order: usize,
    ) -> Value {
        let (shared, event) = (self.shared, &trigger.event.value);
        let (name, is_mail) = (line.signature.name, line.signature.form == Form::Mail);
        let of_form = format!("{}_{name}", if is_mail { "mail" } else { "game" });
        let name = if shared.has(&of_form) { &of_form } else { name };
        let behaviour = &shared.level.triggers[id].behaviour;
        let says = &behaviour.when[0].says;

        let examine = self.on_clock(id, "examine", |b, me| {
            if !is_mail {
                b.when(self.prelude.call(b, "is_between_frames", &[]), || b.ret(0));
            }
            let mut context = vec![("me", me), ("words", b.say(id, 0))];
            context.extend(self.extra_context(id, trigger));
            shared.for_each(b, name, (says, &context), |by| {
                b.tell(id, "fires", &[]);
                behaviour.steps.iter().for_each(|(_, step)| self.message(b, id, step, [me, by[0]]));
            })
        });
        let begins = Some(format!("{name}_begins")).filter(|it| shared.has(it));
        let begin = begins
            .map(|it| self.on_clock(id, "begin", |b, me| shared.call(b, &it, says, &[("me", me)])));

        // The game's timers come after all its generators.
        let counts_frames = matches!(event, Event::Timer { .. });
        let order = order + usize::from(counts_frames) * self.script.level.statements.len();
        let is_first =
            |name: &&_| self.script.names.object(name).is_some_and(|it| it.span == line.span);
        self.set_up(id, order, self.subject(event), |b, me| {
            self.prelude.call(b, "give_task", values![me, examine, counts_frames]);
            begin.inspect(|&it| b.set_field(self.prelude.field("Object", "begin"), me, it));
            if let Some(name) = trigger.name.as_ref().filter(is_first) {
                self.prelude.call(b, "give_name", &[me, self.m.symbol(&name.value)]);
            }
        })
    }

    /// The type or tag whose changes can make an event happen.
    fn subject(&self, event: &Event) -> Value {
        match event {
            Event::Killed(it, _)
            | Event::Created(it, _)
            | Event::LiveWithin(it, _)
            | Event::LiveOutside(it, _) => self.m.symbol(it.value.name),
            Event::Players { .. } => self.m.symbol("dead players"),
            event => self.tag(event.tag())[0],
        }
    }

    /// What two of the events need to know that is not among their arguments.
    fn extra_context(&self, id: TriggerId, trigger: &Trigger) -> Option<(&'static str, Value)> {
        match trigger.event.value {
            Event::Controlled(wanted, _) => Some(("pilot", ((1 << wanted.player) >> 1).into())),
            Event::Nearest(_) => {
                let signature = (&[Type::Symbol][..], Some(Type::Bool));
                let is_target = self.shared.function(id, "is_target", signature, |b| {
                    for target in trigger.targets.iter().filter(|it| !it.value.is_empty()) {
                        b.when(b.eq(b.param(0), self.m.symbol(&target.value)), || b.ret(true));
                    }
                });
                Some(("is_target", is_target))
            }
            _ => None,
        }
    }

    /// An ending waits for the end of the frame, and a later one takes its place.
    fn message(&self, b: &Builder, id: TriggerId, step: &Step, [me, by]: [Value; 2]) {
        if !matches!(step.says.meaning(), [Meaning::Ends(..)]) {
            return self.shared.step(b, step, &[("me", me), ("by", by)]);
        }
        let role = step.says.term.as_ref().map_or("", |term| &term.name);
        let ending =
            self.shared.function(id, role, (&[], None), |b| self.shared.step(b, step, &[]));
        b.set(self.prelude.global("ending"), ending);
    }

    /// Gives the function that sets a generator up. A `player` one serves the player numbered `slot`.
    pub(super) fn generator(
        &self,
        id: TriggerId,
        line: &Statement,
        generator: &Generator,
        [order, slot]: [usize; 2],
    ) -> Value {
        let (shared, field) = (self.shared, |name| self.prelude.field("Object", name));
        let says = &shared.level.triggers[id].behaviour.steps.values()[0].says;
        let [own_tag, label] = self.tag(generator.sprite_tag.as_ref());
        let is_mail = Value::from(generator.kind == GeneratorKind::Mail);
        let run = |b: &Builder, kind, me, extra| {
            shared.for_each(b, kind, (says, &[("me", me), extra]), |made| {
                let fixed =
                    [("me", me), ("is_mail", is_mail), ("own_tag", own_tag), ("label", label)];
                let context = [&fixed[..], &[("controller", made[0]), ("by", made[1])]].concat();
                b.statement(line.span);
                shared.call(b, "generate", says, &context);
            })
        };
        if !generator.runs_by_itself() {
            let params = [self.prelude.record("Object"), Type::Players];
            let activate = shared.function(id, "activate", (&params, None), |b| {
                run(b, "on_message", b.param(0).into(), ("by", b.param(1).into()));
            });
            return self
                .set_up(id, order, 0.into(), |b, me| b.set_field(field("activate"), me, activate));
        }
        let examine = self.on_clock(id, "examine", |b, me| {
            run(b, line.signature.name, me, ("slot", slot.into()))
        });
        self.set_up(id, order, self.m.symbol(generator.seed.ty.value.name), |b, me| {
            self.prelude.call(b, "give_task", values![me, examine, true]);
            b.set_field(field("is_player"), me, generator.is_player());
        })
    }

    /// A function that takes the object and gives a time.
    fn on_clock(
        &self,
        id: TriggerId,
        role: &str,
        body: impl FnOnce(&Builder, Value) -> Value,
    ) -> Value {
        let signature = (&[self.prelude.record("Object")][..], Some(Type::Ticks));
        self.shared.function(id, role, signature, |b| b.ret(body(b, b.param(0).into())))
    }

    fn set_up(
        &self,
        id: TriggerId,
        order: usize,
        subject: Value,
        finish: impl FnOnce(&Builder, Value),
    ) -> Value {
        let starts_on = self.shared.level.triggers[id].behaviour.start == Start::On;
        self.shared.function(id, "set_up", (&[], Some(self.prelude.record("Object"))), |b| {
            let me = self.prelude.call(b, "set_up", values![id, order, subject, starts_on]);
            finish(b, me);
            b.ret(me);
        })
    }
}
