//! The statements that work on variables by name, or on other entities.

use trigc_dg_text::value::ENTITY_MARK;
use trigc_dg_text::{Owner, Verb};
use trigc_ir::{Type, Value, values};

use super::{Code, Program};
use crate::lower::value::Term;

impl Code<'_> {
    /// Runs a statement that has been split into its lower-case `name` and its `rest`. Those that
    /// change the flow are for the caller.
    pub(in crate::lower) fn perform(self, verb: Verb, instance: Value, name: Value, rest: Value) {
        let function = format!("statement.{verb:?}").to_ascii_lowercase();
        self.shared(&function, [instance, name, rest], None, |c, [instance, name, rest]| {
            let Program { instance: i, script: s, variable: v, result, scripts, .. } = *c.program;
            let prefix = Verb::PREFIXES.iter().find(|it| it.0 == verb).map_or("", |it| it.1);
            let log_bare = || c.log_bare(instance, prefix.trim_end(), prefix.as_bytes());
            match verb {
                Verb::Set | Verb::Eval => c.unless(c.text_length(name), log_bare),
                Verb::Return => c.unless(c.text_length(rest), log_bare),
                Verb::Global | Verb::Unset => c.hand_over_line(&[c.text(prefix), name]),
                Verb::Context | Verb::Cast | Verb::Affect => {
                    c.hand_over_line(&[c.text(prefix), rest])
                }
                _ => {
                    let space = c.text_slice(
                        c.text(" "),
                        0,
                        c.min(c.text_length(name), c.text_length(rest)),
                    );
                    c.hand_over_line(&[c.text(prefix), name, space, rest]);
                }
            }
            let (owner, script) = (c.field(i.owner, instance), c.field(i.script, instance));
            let argument = || c.host("text_argument", &[rest]);
            let named_entity = || c.cast(Type::Entity, c.host("text_int", &[argument()]));
            let first = |chain, holder| c.first_named(c.field(chain, holder), name);
            let require = |condition: Value| c.unless(condition, || c.ret_nothing());
            if !matches!(verb, Verb::Context | Verb::Return | Verb::Cast | Verb::Affect) {
                require(c.text_length(name));
            }
            match verb {
                Verb::Set => c.assign_named(instance, name, rest),
                Verb::Eval => c.assign_named(instance, name, c.evaluate(instance, rest)),
                Verb::Extract => c.assign_named(instance, name, c.host("text_extract", &[rest])),
                Verb::Letter => c.assign_named(instance, name, c.host("text_letter", &[rest])),
                Verb::MakeUid => c.assign_named(instance, name, c.make_uid(instance, owner, rest)),
                Verb::Global => {
                    let local = first(i.locals, instance);
                    require(local);
                    c.write_global(script, name, c.field(v.value, local));
                    c.remove_variable(i.locals, instance, local);
                }
                Verb::Unset => {
                    for (chain, holder) in [(s.globals, script), (i.locals, instance)] {
                        let found = first(chain, holder);
                        c.when(found, || {
                            c.remove_variable(chain, holder, found);
                            c.ret_nothing();
                        });
                    }
                }
                Verb::Context => {
                    require(c.text_length(rest));
                    c.set_field(s.context, script, c.host("text_long", &[rest]));
                }
                Verb::Remote => c.if_visible(instance, name, |found| {
                    let (value, context) = (c.field(v.value, found), c.field(v.context, found));
                    c.set_global_of(named_entity(), name, value, context);
                    c.ret_nothing();
                }),
                Verb::RemoteDelete => {
                    let target = c.map_get(scripts, named_entity());
                    require(target);
                    let found = c.first_in_context(
                        c.field(s.globals, target),
                        name,
                        c.field(s.context, script),
                    );
                    c.when(found, || c.remove_variable(s.globals, target, found));
                }
                Verb::Return => {
                    let word = argument();
                    c.set(
                        result,
                        c.choose(c.text_length(word), || c.host("text_int", &[word]), || 1.into()),
                    );
                }
                Verb::Attach | Verb::Detach => {
                    c.change_triggers(verb, instance, name, c.evaluated_id(instance, rest))
                }
                Verb::Cast => c.command("cast", owner, &Term::unknown(rest)),
                Verb::Affect => c.command("affect", owner, &Term::unknown(rest)),
                Verb::Nop | Verb::Halt | Verb::Wait | Verb::Game => {}
            }
        });
    }

    /// Sets a local, unless there is no value or the name has a dot.
    fn assign_named(self, instance: Value, name: Value, value: Value) {
        self.if_else(
            self.host("text_has", &[name, self.text(".")]),
            || self.refuse_name(name),
            || self.when(self.text_is_set(value), || self.set_local(instance, name, value)),
        );
    }

    /// A name with a dot cannot be set. A game that keeps its own variables says so itself.
    pub(in crate::lower) fn refuse_name(self, name: Value) {
        self.when_hosted(|| _ = self.host("hosted_set_local", &[name, self.text("")]));
    }

    /// An id is an expression that must start with a number other than 0.
    fn evaluated_id(self, instance: Value, text: Value) -> Value {
        let id = self.variable(self.host("text_int", &[text]));
        self.unless(self.text_is_number(text), || {
            self.when(id, || {
                self.assign(id, self.host("text_int", &[self.evaluate(instance, text)]))
            });
        });
        id.into()
    }

    /// `attach` or `detach`, for the entity with this id.
    pub(in crate::lower) fn change_triggers(
        self,
        verb: Verb,
        instance: Value,
        which: Value,
        id: Value,
    ) {
        let owner = self.cast(Type::Entity, id);
        if verb == Verb::Detach {
            return self.detach(instance, owner, which);
        }
        self.shared("attach", [owner, which], None, |c, [owner, which]| {
            c.hand_over_line(&[c.text("attach "), which, c.text(" "), c.cast(Type::Int, owner)]);
            let vnum = c.variable(c.host("text_int", &[which]));
            if c.program.target.attaches_by_name() {
                c.unless(c.text_is_number(which), || c.assign(vnum, c.vnum_named(which)));
            }
            c.attach(owner, vnum.into());
        });
    }

    /// What `makeuid` stores for `id` or `kind keyword`; unset if nothing.
    fn make_uid(self, instance: Value, owner: Value, text: Value) -> Value {
        let uid = self.local(Type::Text);
        let (first, rest) = (self.host("text_car", &[text]), self.host("text_cdr", &[text]));
        self.when(self.host("text_int", &[first]), || {
            let id = self.evaluate(instance, self.lower_case(&Term::unknown(first)));
            self.assign(uid, self.concat(&[self.text([ENTITY_MARK]), id]));
        });
        for (kind, word) in Owner::ALL.into_iter().zip(["mob", "obj", "room"]) {
            let is_named = self.host("text_is_keyword", &[first, self.text(word)]);
            self.when(self.and(is_named, self.ne(self.text_length(rest), 0)), || {
                let found = self
                    .host("find_near", values![owner, kind as i32, self.host("text_car", &[rest])]);
                self.when(found, || self.assign(uid, self.text_of(&Term::entity(found))));
            });
        }
        uid.into()
    }
}
