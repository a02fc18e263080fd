//! Enabling and disabling: by tag, by name, and for only some players.

use trigc_ir::{Builder, Loop, MapId, Type, Value};

use super::Lowering;
use super::state::Trait;
use crate::name;
use crate::syntax::{ScriptTag, Statement};
use crate::vocabulary::Op;

/// The ways of picking scripts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Group {
    Name,
    Word,
    Number,
}

/// Who asks for a change, which is all that a player-specific script and a story need to know.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub players: Value,
    /// None if it is the game.
    pub trigger: Value,
}

impl Cause {
    pub(super) fn game(players: Value) -> Self {
        Self { players, trigger: Type::Trigger.zero() }
    }
}

impl Lowering<'_> {
    pub(super) fn name_key(&self, name: &[u8]) -> (Group, Value) {
        (Group::Name, self.m.symbol(name::loose(name)))
    }

    pub(super) fn tag_key(&self, tag: &ScriptTag) -> (Group, Value) {
        match tag {
            &ScriptTag::Number(number) => (Group::Number, number.into()),
            ScriptTag::Word(word) => (Group::Word, self.m.symbol(word)),
        }
    }

    fn members(&self, group: Group) -> MapId {
        match group {
            Group::Name => self.s.by_name,
            Group::Word => self.s.by_word,
            Group::Number => self.s.by_number,
        }
    }

    /// After a reload, a group may hold scripts that are gone.
    fn for_members(&self, b: &Builder, group: Group, key: Value, visit: impl FnOnce(Value, Loop)) {
        b.for_group(self.members(group), key, |script, exits| {
            b.when(b.is_alive(script), || visit(script, exits))
        });
    }

    pub(super) fn join_group(&self, b: &Builder, script: Value, (group, key): (Group, Value)) {
        self.call_shared(
            b,
            &format!("join_{group:?}").to_lowercase(),
            [script, key],
            None,
            |b, [script, key]| {
                // What a reload has left in the group goes when its first new member comes.
                let (members, stays) = (b.map_get(self.members(group), key), b.block());
                b.jump_unless(members, stays);
                let first = b.list_get(members, 0);
                b.when(b.is_alive(first), || {
                    b.jump_unless(b.field(self.s.script.is_old, first), stays)
                });
                b.list_truncate(members, 0);
                b.enter(stays);
                b.group_add(self.members(group), key, script);
            },
        );
    }

    /// `ENABLE_SCRIPT`, `DISABLE_TAGGED` and their like.
    pub(super) fn switch_statement(&self, b: &Builder, me: Value, statement: &Statement) {
        let it = &self.s.instance;
        let key = statement.tag().map(|tag| self.tag_key(tag));
        let Some((group, key)) = key.or(statement.name(0).map(|name| self.name_key(name))) else {
            return;
        };
        let enable = matches!(statement.op(), Op::EnableScript | Op::EnableTagged);
        let name =
            format!("{}_{group:?}", if enable { "enable" } else { "disable" }).to_lowercase();
        self.call_shared(b, &name, [me, key], None, |b, [me, key]| {
            let trigger = b.field(self.s.script.trigger, b.field(it.script, me));
            self.switch_group(
                b,
                group,
                key,
                enable.into(),
                Cause { players: b.field(it.players, me), trigger },
            );
        });
    }

    pub(super) fn switch_group(
        &self,
        b: &Builder,
        group: Group,
        key: Value,
        enable: Value,
        cause: Cause,
    ) {
        let of = &self.s.script;
        let args = [key, enable, cause.players, cause.trigger];
        self.call_shared(
            b,
            &format!("switch_{group:?}").to_lowercase(),
            args,
            None,
            |b, [key, enable, players, trigger]| {
                let cause = Cause { players, trigger };
                let Group::Name = group else {
                    return self.for_members(b, group, key, |script, _| {
                        self.switch_script(b, script, enable, cause)
                    });
                };
                // A name reaches only the first script in load order that has not ended.
                let (first, order) = (b.local(Type::Record(of.record)), b.variable(i64::MAX));
                self.for_members(b, group, key, |script, exits| {
                    b.jump_unless(b.list_length(b.field(of.instances, script)), exits.next);
                    b.jump_unless(b.lt(b.field(of.first_key, script), order), exits.next);
                    b.assign(first, script);
                    b.assign(order, b.field(of.first_key, script));
                });
                b.when(first, || self.switch_script(b, first.into(), enable, cause));
            },
        );
    }

    pub(super) fn switch_script(&self, b: &Builder, script: Value, enable: Value, cause: Cause) {
        let it = &self.s.instance;
        let args = [script, enable, cause.players, cause.trigger];
        self.call_shared(b, "switch_script", args, None, |b, [script, enable, players, by]| {
            b.for_each(b.field(self.s.script.instances, script), |instance, exits| {
                let owners = b.field(it.owners, instance);
                b.when(self.has(b, script, Trait::PlayerSpecific), || {
                    b.unless(b.and(owners, players), || {
                        self.tell(
                            b,
                            instance,
                            "is player-specific, and {} had no part in switching it",
                            &[owners],
                        );
                        b.jump(exits.next);
                    });
                });
                b.jump_if(b.ne(b.field(it.disabled, instance), enable), exits.next);
                b.set_field(it.disabled, instance, b.not(enable));
                self.wake(b, instance);
                let tell = |state: &str| {
                    let by_script =
                        || self.tell(b, instance, &format!("is {state} by {{}}"), &[by]);
                    b.if_else(by, by_script, || {
                        self.tell(b, instance, &format!("is {state} by the game"), &[])
                    });
                };
                b.if_else(enable, || tell("enabled"), || tell("disabled"));
            });
        });
    }

    pub(super) fn is_word_enabled(&self, b: &Builder, word: Value) {
        self.for_members(b, Group::Word, word, |script, _| {
            b.for_each(b.field(self.s.script.instances, script), |instance, _| {
                b.unless(b.field(self.s.instance.disabled, instance), || b.ret(true));
            });
        });
    }

    /// `SLEEP`, which stops only its own instance.
    pub(super) fn sleep(&self, b: &Builder, me: Value) {
        b.set_field(self.s.instance.disabled, me, true);
        self.tell(b, me, "sleeps until it is enabled", &[]);
    }
}
