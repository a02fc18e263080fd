//! The late path: text that is made at run time is parsed by the support library, which calls
//! back here for each reference.

use trigc_dg_text::{CHAIN_VARIABLE, TextField, Verb};
use trigc_ir::{Type, Value};

use super::{Code, Program};
use crate::lower::built_ins::BuiltIn;
use crate::lower::value::{Term, Traits};

/// What a late line asks of the trigger. Any other number is a wait, as [`Code::wait`] takes it.
pub(in crate::lower) struct Outcome;

impl Outcome {
    pub(in crate::lower) const GO_ON: i32 = 0;
    pub(in crate::lower) const HALT: i32 = -2;
}

impl Program<'_> {
    pub(super) fn export_callbacks(&self) {
        if self.imports("text_evaluate") || self.imports("text_substitute") {
            let evaluating = self.prelude.global("evaluating");
            self.export_one("look_up", |c, [name, field, argument]| {
                c.ret(c.look_up(c.get(evaluating), name, field, argument));
            });
            self.export_one("set_chain_variable", |c, [value]| {
                c.set_local(c.get(evaluating), c.text(CHAIN_VARIABLE), value);
            });
        }
    }
}

impl Code<'_> {
    /// Evaluates `text` in a trigger that keeps some of its locals in registers.
    pub(in crate::lower) fn evaluate_with(
        self,
        instance: Value,
        text: Value,
        locals: &[Value],
    ) -> Value {
        if locals.is_empty() {
            return self.evaluate(instance, text);
        }
        let arguments = [&[instance, text], locals].concat();
        self.shared_variadic(
            &format!("evaluate.{}", locals.len()),
            &arguments,
            Some(Type::Text),
            |c| {
                let all: Vec<Value> =
                    (0..arguments.len() as u32).map(|index| c.param(index).into()).collect();
                c.lend(all[0], all[1], &all[2..]);
                c.ret(c.evaluate(all[0], all[1]));
            },
        )
    }

    /// Copies registers to where late evaluation looks, if `text` could name one. `locals` is their
    /// names in one text, and then their values. Late code never writes such a name.
    pub(in crate::lower) fn lend(self, instance: Value, text: Value, locals: &[Value]) {
        if locals.is_empty() {
            return;
        }
        let arguments = [&[instance, text], locals].concat();
        self.shared_variadic(&format!("lend.{}", locals.len()), &arguments, None, |c| {
            let (instance, names) = (c.param(0).into(), c.param(2));
            c.unless(c.host("text_has", &[c.param(1).into(), c.text("%")]), || c.ret_nothing());
            for index in 3..arguments.len() as u32 {
                c.assign(
                    names,
                    c.prelude("lend", &[instance, names.into(), c.param(index).into()]),
                );
            }
        });
    }

    /// `%name.field(argument)%`, with nothing known in advance. Both names are in lower case.
    pub(in crate::lower) fn look_up(
        self,
        instance: Value,
        name: Value,
        field: Value,
        argument: Value,
    ) -> Value {
        let arguments = [instance, name, field, argument];
        self.shared(
            "look_up",
            arguments,
            Some(Type::Text),
            |c, [instance, name, field, argument]| {
                c.answer_if_hosted(|| c.hosted_field(name, Value::UNSET, field, argument));
                let running = c.running(instance);
                let give_if = |text: Value, known: &str, term: &dyn Fn() -> Term| {
                    c.when(c.eq(text, c.text(known)), || c.ret(c.text_of(&term())));
                };
                let (found, has_field) = (c.read(instance, name), c.text_length(field));
                let (field_name, argument) = (Term::unknown(field), Term::unknown(argument));
                c.when(c.text_is_set(found), || {
                    c.unless(has_field, || c.ret(found));
                    let value = Term::Computed(found, Traits::EXISTS);
                    for known in
                        TextField::ALL.map(TextField::name).into_iter().chain(["mudcommand"])
                    {
                        give_if(field, known, &|| {
                            c.variable_field(running, name, &value, known.as_bytes(), &argument)
                        });
                    }
                    c.ret(c.named_field(running, name, found, &field_name, &argument));
                });
                c.unless(has_field, || {
                    for (known, built_in) in BuiltIn::NAMED {
                        give_if(name, known, &|| c.built_in(running, built_in));
                    }
                    c.ret(c.alias(instance, name));
                });
                c.when(c.eq(name, c.text("random")), || {
                    for known in ["char", "dir"] {
                        give_if(field, known, &|| {
                            c.random_field(running.owner, &Term::Known(known.into()))
                        });
                    }
                });
                for (known, built_in) in BuiltIn::NAMED {
                    give_if(name, known, &|| {
                        c.built_in_field(running, built_in, &field_name, &argument)
                    });
                }
            },
        )
    }

    /// Runs a substituted line, whatever it turns out to be, and gives an [`Outcome`].
    pub(in crate::lower) fn run_line(self, instance: Value, line: Value) -> Value {
        self.shared("run_line", [instance, line], Some(Type::Int), |c, [instance, line]| {
            let (name, rest) = (c.host("text_name", &[line]), c.host("text_rest", &[line]));
            let (blocks, game) = (Verb::PREFIXES.map(|_| c.block()), c.block());
            c.switch(c.host("text_verb", &[line]), &blocks, game);
            for ((verb, _), block) in Verb::PREFIXES.into_iter().zip(blocks) {
                c.enter(block);
                match verb {
                    Verb::Nop => {}
                    Verb::Halt => c.ret(Outcome::HALT),
                    Verb::Wait => c.ret(c.delay(rest)),
                    _ => c.perform(verb, instance, name, rest),
                }
                c.ret(Outcome::GO_ON);
            }
            c.enter(game);
            c.game_line(c.field(c.program.owner, instance), line);
        })
    }
}
