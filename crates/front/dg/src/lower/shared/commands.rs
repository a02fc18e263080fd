//! Hands a game command to its import, split into that import's parameters.

use trigc_dg_text::{Owner, ScriptCommand};
use trigc_ir::{Type, Value, values};

use super::{Code, Program};
use crate::interface;
use crate::lower::value::{Term, Traits};
use crate::syntax::Kind;
use crate::vocabulary::{Argument, Command};

/// The kind that the game gives for a player, after the three kinds of owner.
pub(in crate::lower) const PLAYER: i32 = 3;

/// The player commands that mobs give so often that they have imports of their own.
pub(in crate::lower) const MOB_SPEECH: [&str; 2] = ["say", "emote"];

impl Program<'_> {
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

    /// A command whose first word is an entity, and whose `rest` is already its import's last
    /// argument: a text that starts visibly, or an int.
    pub(in crate::lower) fn address(self, name: &str, owner: Value, target: Value, rest: Value) {
        // With no entity that word is empty, and the game takes the next one for the target.
        self.if_else(
            self.eq(target, 0),
            || self.command(name, owner, &Term::unknown(rest)),
            || _ = self.host(name, &[owner, target, rest]),
        );
    }

    /// As [`address`](Self::address), in less code and more time.
    pub(in crate::lower) fn address_by_call(
        self,
        name: &str,
        owner: Value,
        target: Value,
        rest: Value,
    ) {
        let arguments = [owner, target, rest];
        self.shared(&format!("address.{name}"), arguments, None, |c, [owner, target, rest]| {
            c.address(name, owner, target, rest);
        });
    }

    /// What `%name%` runs for whatever kind of owner this is.
    pub(in crate::lower) fn aliased_command(self, alias: ScriptCommand, owner: Value, text: &Term) {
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
        owner: Value,
        text: &Term,
    ) {
        let spelling = format!("{}{}", char::from(kind.letter()), command.name());
        self.shared(
            &format!("spelt.{spelling}"),
            [owner, self.text_of(text)],
            None,
            |c, [owner, text]| {
                c.if_else(
                    c.eq(c.host("kind", &[owner]), kind as i32),
                    || c.script_command(kind, command, owner, text),
                    || {
                        _ = c.host(
                            "command",
                            &[owner, c.concat(&[c.text(&spelling), c.text(" "), text])],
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
            for name in MOB_SPEECH {
                c.when(
                    c.and(c.eq(kind, Owner::Mob as i32), c.text_equal_folded(word, c.text(name))),
                    || {
                        c.command(name, owner, &Term::unknown(rest));
                        c.ret_nothing();
                    },
                );
            }
            c.command("command", owner, &Term::unknown(line));
        });
    }

    /// The value of `%echo%` and its like; empty for any other name.
    pub(in crate::lower) fn alias(self, instance: Value, name: Value) -> Value {
        self.shared("alias", [instance, name], Some(Type::Text), |c, [instance, name]| {
            let kind = c.host("kind", &[c.field(c.program.instance.owner, instance)]);
            c.ret(c.host("text_alias", &[kind, name]));
        })
    }
}
