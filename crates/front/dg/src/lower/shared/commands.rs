//! Hands a game command to its import, split into that import's parameters.

use trigc_dg_text::{Owner, ScriptCommand};
use trigc_ir::{Type, Value, values};

use super::Code;
use crate::interface;
use crate::lower::value::{Term, Traits};

/// The kind that the game gives for a player, after the three kinds of owner.
pub(in crate::lower) const PLAYER: i32 = 3;

/// The player commands that mobs give so often that they have imports of their own.
pub(in crate::lower) const MOB_SPEECH: [&str; 2] = ["say", "emote"];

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
                let mut arguments = vec![owner];
                for param in params {
                    if takes_rest(&param.name) {
                        arguments.push(rest);
                        break;
                    }
                    let word = c.host("text_argument", &[rest]);
                    rest = c.host("text_after_argument", &[rest]);
                    arguments.push(match param.ty {
                        Type::Entity => c.host("find_character", &[owner, word]),
                        Type::Int => c.host("text_int", &[word]),
                        _ => word,
                    });
                }
                c.host(name, &arguments);
            },
        );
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
