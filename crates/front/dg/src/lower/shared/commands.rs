//! Hands a game command to its import, split into that import's parameters.

use trigc_dg_text::{Owner, ScriptCommand};
use trigc_ir::{Type, Value, values};

use super::{Code, Program};
use crate::interface;
use crate::lower::fields::Running;
use crate::lower::value::{Term, Traits};
use crate::syntax::Kind;
use crate::vocabulary::{Argument, Command};

/// The player commands that mobs give so often that they have imports of their own.
pub(in crate::lower) const MOB_SPEECH: [&str; 2] = ["say", "emote"];

/// The commands with an alias that take nothing but a text.
const MESSAGES: [ScriptCommand; 3] =
    [ScriptCommand::Echo, ScriptCommand::Asound, ScriptCommand::Log];

impl Program<'_> {
    fn may_hide_an_alias(&self) -> bool {
        ScriptCommand::ALL.iter().any(|(_, name)| {
            ScriptCommand::from_alias(name.as_bytes()).is_some()
                && self.global_names.contains(name.as_bytes())
        })
    }

    /// Whether `%name%` always stands for its import. The runtime makes a line of that call again,
    /// for a game that wants one.
    fn is_direct(&self, alias: ScriptCommand) -> bool {
        !self.global_names.contains(alias.name().as_bytes())
            && Owner::ALL.iter().all(|kind| kind.aliased(alias) == alias)
    }

    /// The row that says how an owner of this kind reads the arguments of the import `name`.
    fn argument_rules(&self, name: &str, kind: Kind) -> Option<&Command> {
        let statement = || self.vocabulary.statements.get(format!("dg_{name}").as_bytes());
        self.vocabulary.command_for(kind, name.as_bytes()).or_else(statement)
    }
}

impl Code<'_> {
    /// Calls the import `name` for a command with this text after it.
    pub(in crate::lower) fn command(self, name: &str, owner: Value, text: &Term) {
        let params =
            interface::BUILT_IN.get(name).and_then(|port| port.params.get(1..)).unwrap_or_default();
        let takes_rest = |name: &str| name == "text" || name == "command";
        let is_message = matches!(params, [only] if takes_rest(&only.name));
        if is_message && text.has(Traits::FILLED) {
            self.host(name, &[owner, self.text_of(text)]);
            return;
        }
        self.shared(
            &format!("command.{name}"),
            [owner, self.text_of(text)],
            None,
            |c, [owner, text]| {
                match name {
                    "command" => c.hand_over_line(&[text]),
                    "cast" | "affect" => c.hand_over_line(&[c.text(format!("dg_{name} ")), text]),
                    "say" | "emote" => c.hand_over_line(&[c.text(format!("{name} ")), text]),
                    _ => {}
                }
                let mut rest = c.host("text_skip_spaces", &[text]);
                if is_message {
                    c.when(c.text_length(rest), || _ = c.host(name, &[owner, rest]));
                    return;
                }
                let rules = Kind::STOCK.map(|kind| c.program.argument_rules(name, kind));
                let keeps_fillers = rules.map(|it| it.is_some_and(|it| it.is_verbatim));
                let mut arguments = vec![owner];
                for (index, param) in params.iter().enumerate() {
                    if takes_rest(&param.name) {
                        arguments.push(rest);
                        break;
                    }
                    let word;
                    (word, rest) = c.first_argument(rest, owner, keeps_fillers);
                    arguments.push(match param.ty {
                        Type::Entity => c.host("find_character", &[owner, word]),
                        Type::Int => {
                            let mut rows = rules.iter().flatten();
                            let rule = rows.find_map(|it| it.parameters.get(index));
                            c.number_argument(word, rule.map_or(Argument::Int, |it| it.argument))
                        }
                        _ => word,
                    });
                }
                c.host(name, &arguments);
            },
        );
    }

    /// The first argument in `text` and what follows it. `keeps_fillers` is by kind of owner.
    fn first_argument(self, text: Value, owner: Value, keeps_fillers: [bool; 3]) -> (Value, Value) {
        let (word, rest) = (self.local(Type::Text), self.local(Type::Text));
        let take = |is_verbatim| {
            if is_verbatim {
                self.assign(word, self.host("text_car", &[text]));
                let after = self.text_slice(text, self.text_length(word), i32::MAX);
                self.assign(rest, self.host("text_skip_spaces", &[after]));
            } else {
                self.assign(word, self.host("text_argument", &[text]));
                self.assign(rest, self.host("text_after_argument", &[text]));
            }
        };
        match keeps_fillers {
            [mob, object, room] if mob == object && object == room => take(mob),
            _ => self.for_kind_of(owner, |kind| take(keeps_fillers[kind as usize])),
        }
        (word.into(), rest.into())
    }

    /// An import cannot tell a missing or refused number from 0, so then it is not called at all.
    fn number_argument(self, word: Value, rule: Argument) -> Value {
        let initial = self.text_byte(word, 0);
        let is_digit =
            || self.and(self.ge(initial, i32::from(b'0')), self.le(initial, i32::from(b'9')));
        let is_taken = match rule {
            Argument::Whole => self.lt(self.host("text_case_number", &[word]), 1i64 << 32),
            Argument::Count => is_digit(),
            Argument::OwnKind => self.or(is_digit(), self.eq(initial, i32::from(b'-'))),
            _ => self.text_length(word),
        };
        self.unless(is_taken, || self.ret_nothing());
        self.host("text_int", &[word])
    }

    /// `%name%` and then an entity. `rest` is already the import's last argument: a text that
    /// starts visibly, or an int.
    pub(in crate::lower) fn address(
        self,
        alias: ScriptCommand,
        running: Running,
        target: Value,
        rest: Value,
    ) {
        let (name, arguments) = (alias.name(), [running.instance, running.owner, target, rest]);
        let divert = |c: Code<'_>, [instance, _, target, rest]: [Value; 4]| {
            c.divert(alias, instance, || c.concat(&[c.entity_text(target), c.text(" "), rest]));
        };
        // With no entity that word is empty, and the game takes the next one for the target.
        let to_nobody = |c: Code<'_>, params @ [_, owner, _, rest]: [Value; 4]| {
            divert(c, params);
            c.command(name, owner, &Term::unknown(rest));
        };
        // Mostly this is only the import, which then takes the place of the call.
        let to_someone = |c: Code<'_>, params: [Value; 4]| {
            if !c.program.is_direct(alias) {
                divert(c, params);
            }
            c.host(name, &params[1..]);
        };
        self.if_else(
            self.eq(target, 0),
            || _ = self.shared(&format!("address.{name}.nobody"), arguments, None, to_nobody),
            || _ = self.shared(&format!("address.{name}.someone"), arguments, None, to_someone),
        );
    }

    /// A line that starts with `%name%`.
    pub(in crate::lower) fn aliased_line(
        self,
        alias: ScriptCommand,
        running: Running,
        text: &Term,
    ) {
        let is_filled = text.has(Traits::FILLED);
        let function = format!("line.{}{}", alias.name(), if is_filled { ".filled" } else { "" });
        let arguments = [running.instance, running.owner, self.text_of(text)];
        self.shared(&function, arguments, None, |c, [instance, owner, text]| {
            if c.program.is_direct(alias) && MESSAGES.contains(&alias) {
                let call = || {
                    c.host(alias.name(), &[owner, text]);
                    c.ret_nothing();
                };
                if is_filled {
                    return call();
                }
                c.when(c.gt(c.text_byte(text, 0), i32::from(b' ')), call);
            }
            c.divert(alias, instance, || text);
            let text = Term::Computed(text, Traits::FILLED.when(is_filled));
            c.aliased_command(alias, owner, &text);
        });
    }

    /// Ends a shared function where `%name%` is not the command that it usually stands for.
    fn divert(self, alias: ScriptCommand, instance: Value, rest: impl Fn() -> Value) {
        self.delegate_if_hosted("hosted_alias", || vec![self.text(alias.name()), rest()]);
        self.if_hidden(instance, alias.name(), |value| {
            self.game_line(
                self.running(instance).owner,
                self.concat(&[value, self.text(" "), rest()]),
            );
            self.ret_nothing();
        });
    }

    /// What `%name%` runs for whatever kind of owner this is.
    fn aliased_command(self, alias: ScriptCommand, owner: Value, text: &Term) {
        if Owner::ALL.iter().all(|kind| kind.aliased(alias) == alias) {
            return self.command(alias.name(), owner, text);
        }
        self.shared(
            &format!("alias.{}", alias.name()),
            [owner, self.text_of(text)],
            None,
            |c, [owner, text]| {
                c.for_kind_of(owner, |kind| {
                    c.script_command(kind, kind.aliased(alias), owner, text)
                });
            },
        );
    }

    /// A command that is spelt for one kind of owner, such as `mecho`. Others do not know it.
    pub(in crate::lower) fn spelt_command(
        self,
        kind: Owner,
        command: ScriptCommand,
        spelling: &[u8],
        owner: Value,
        text: &Term,
    ) {
        self.shared(
            &format!("spelt.{}", spelling.escape_ascii()),
            [owner, self.text_of(text)],
            None,
            |c, [owner, text]| {
                c.hand_over_line(&[c.text(spelling), c.text(" "), text]);
                c.if_else(
                    c.eq(c.host("kind", &[owner]), kind as i32),
                    || c.script_command(kind, command, owner, text),
                    || {
                        _ = c.host(
                            "command",
                            &[owner, c.concat(&[c.text(spelling), c.text(" "), text])],
                        )
                    },
                );
            },
        );
    }

    fn script_command(self, kind: Owner, command: ScriptCommand, owner: Value, text: Value) {
        let moves_itself = (kind, command) == (Owner::Object, ScriptCommand::Move);
        let text = if moves_itself { self.concat(&[self.text("self "), text]) } else { text };
        self.command(command.name(), owner, &Term::unknown(text));
    }

    fn for_kind_of(self, owner: Value, emit: impl Fn(Owner)) {
        let kind = self.host("kind", &[owner]);
        for each in Owner::ALL {
            self.when(self.eq(kind, each as i32), || emit(each));
        }
    }

    /// A game command whose first word is only known now.
    pub(super) fn game_line(self, owner: Value, line: Value) {
        self.shared("game_line", [owner, line], None, |c, [owner, line]| {
            c.hand_over_line(&[line]);
            let line = c.host("text_skip_spaces", &[line]);
            let (kind, word) = (c.host("kind", &[owner]), c.host("text_car", &[line]));
            let rest = c.text_slice(line, c.text_length(word), i32::MAX);
            let (blocks, other) = (ScriptCommand::ALL.map(|_| c.block()), c.block());
            c.switch(c.host("text_script_command", values![kind, word]), &blocks, other);
            for ((command, name), block) in ScriptCommand::ALL.into_iter().zip(blocks) {
                c.enter(block);
                match command {
                    ScriptCommand::Move => c.aliased_command(command, owner, &Term::unknown(rest)),
                    _ => c.command(name, owner, &Term::unknown(rest)),
                }
                c.ret_nothing();
            }
            c.enter(other);
            let speech = MOB_SPEECH.map(|name| (name, vec![name.to_owned()]));
            let abbreviated = Owner::Mob
                .commands()
                .iter()
                .map(|it| (it.name(), c.program.vocabulary.mob_abbreviations(it.name())));
            for (name, spellings) in speech.into_iter().chain(abbreviated) {
                let tests =
                    spellings.iter().map(|it| c.text_equal_folded(word, c.text(it.as_str())));
                let Some(is_spelt) = tests.reduce(|any, one| c.or(any, one)) else { continue };
                c.when(c.and(c.eq(kind, Owner::Mob as i32), is_spelt), || {
                    c.command(name, owner, &Term::unknown(rest));
                    c.ret_nothing();
                });
            }
            c.command("command", owner, &Term::unknown(line));
        });
    }

    /// The value of `%echo%` and its like; empty for any other name.
    pub(in crate::lower) fn alias(self, instance: Value, name: Value) -> Value {
        self.shared("alias", [instance, name], Some(Type::Text), |c, [instance, name]| {
            c.answer_if_hosted(|| c.hosted_field(name, Value::UNSET, Value::UNSET, Value::UNSET));
            if c.program.may_hide_an_alias() {
                let value = c.read(instance, name);
                c.when(c.text_is_set(value), || c.ret(value));
            }
            let kind = c.host("kind", &[c.field(c.program.owner, instance)]);
            c.ret(c.host("text_alias", &[kind, name]));
        })
    }
}
