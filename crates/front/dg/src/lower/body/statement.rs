//! A line that is not a control keyword: a statement or a game command.

use trigc_dg_text::value::skip_spaces;
use trigc_dg_text::{
    Owner, PULSES_PER_HOUR, Piece, Range, ScriptCommand, Statement, Verb, Wait, Words,
};
use trigc_ir::Type;

use super::Body;
use super::template::Outline;
use crate::lower::shared::{MOB_SPEECH, Outcome};
use crate::lower::value::{Term, Traits};
use crate::syntax::{Kind, Line};
use crate::vocabulary::{Argument, Command, lower_case};

impl Body<'_> {
    /// False if the trigger ends here.
    pub(super) fn command_line(&self, line: &Line<'_>) -> bool {
        let text = &*line.text.bytes;
        if self.always_late {
            self.computed_line(text, &self.substitute_late(text));
            return true;
        }
        let pieces = line.parse().passes.first().map_or(&[][..], |(_, whole)| &whole.pieces);
        if let [Piece::Reference(first), rest @ ..] = pieces
            && let name = lower_case(&text[first.name.clone()])
            && let Some(alias) = ScriptCommand::from_alias(&name)
            && first.steps.is_empty()
            && !self.locals.may_hide(&name)
        {
            let outline = self.outline(text, rest);
            if !outline.doubtful.is_empty() {
                self.log_empty_arguments(text, self.c.program.vocabulary.alias(&name), &outline, 0);
            }
            self.aliased(alias, &outline);
            return true;
        }
        let outline = self.outline(text, pieces);
        let Statement { verb, name, rest } = Statement::parse(&outline.bytes);
        if verb == Verb::Halt {
            self.c.ret_nothing();
            return false;
        }
        if !outline.is_known_before(Words::new(&outline.bytes).word_range().end) {
            self.computed_line(text, &self.joined(&outline, outline.all()));
        } else if !outline.is_known_before(name.end) {
            self.late_line(&self.joined(&outline, outline.all()));
        } else if verb == Verb::Wait {
            self.wait(text, &outline, rest.start..outline.bytes.len());
        } else {
            let (vocabulary, word) = (self.c.program.vocabulary, Words::new(&outline.bytes).word());
            let command = match verb {
                _ if outline.doubtful.is_empty() => None,
                Verb::Game => vocabulary.script_command(self.trigger.kind, &lower_case(word)),
                Verb::Remote | Verb::RemoteDelete | Verb::Attach | Verb::Detach | Verb::Affect => {
                    vocabulary.statements.get(&lower_case(word))
                }
                _ => None,
            };
            self.log_empty_arguments(text, command, &outline, 1);
            self.statement(&outline, verb, name, rest);
        }
        true
    }

    /// Has an observed run name each reference that leaves `command` short of an argument. The
    /// arguments follow the first `skipped` words of the outline.
    fn log_empty_arguments(
        &self,
        line: &[u8],
        command: Option<&Command>,
        outline: &Outline,
        skipped: usize,
    ) {
        let Some(command) = command else { return };
        for (at, source, value) in &outline.doubtful {
            let ends_word = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
            let is_word = ends_word(line[..source.start].last()) && ends_word(line.get(source.end));
            let before = outline.bytes[..*at].split(|&byte| byte == b' ');
            let index = before.filter(|word| !word.is_empty()).count().checked_sub(skipped);
            let is_needed =
                index.and_then(|index| command.parameters.get(index)).is_some_and(|it| {
                    !it.is_optional && (it.argument == Argument::Id || !it.argument.takes_rest())
                });
            if is_word && is_needed {
                let (reference, name) = (&line[source.clone()], command.name.as_bytes());
                let error = [b"`", reference, b"` is empty, so `", name, b"` lacks an argument"];
                self.c.log_if_empty(self.id, *value, &error.concat());
            }
        }
    }

    fn statement(&self, outline: &Outline, verb: Verb, name: Range, rest: Range) {
        let (c, instance) = (self.c, self.running.instance);
        // A hole may hold any number of words, so the shared code takes the first argument itself.
        let rest = rest.start..outline.bytes.len();
        let name = lower_case(&outline.bytes[name]);
        let text = || c.skip_spaces(self.joined(outline, rest.clone()));
        let writes =
            matches!(verb, Verb::Set | Verb::Eval | Verb::Extract | Verb::Letter | Verb::MakeUid);
        if writes && !self.locals.has(&name) && !self.assumed.stores_all && !name.is_empty() {
            // The name came from substitution, so nothing was planned for it.
            self.weaken(|assumed| assumed.stores_all = true);
        }
        match verb {
            Verb::Nop | Verb::Halt | Verb::Wait => {}
            Verb::Set if name.is_empty() => c.log_bare(instance, "set", &outline.bytes),
            Verb::Eval if name.is_empty() => c.log_bare(instance, "eval", &outline.bytes),
            Verb::Set => self.write(&name, text()),
            Verb::Eval => self.write(&name, self.evaluate(outline, rest, &name)),
            Verb::Global if let Some(slot) = self.locals.slot(&name) => self.publish(slot, &name),
            Verb::Game => self.game_command(outline, &name, rest),
            Verb::Cast => c.command("cast", self.running.owner, &text()),
            Verb::Affect => c.command("affect", self.running.owner, &text()),
            _ => match text() {
                result if verb == Verb::Return && result.has(Traits::INT) => {
                    c.set(c.program.result, c.int_of(&result))
                }
                id if matches!(verb, Verb::Attach | Verb::Detach)
                    && id.has(Traits::NUMERAL)
                    && !name.is_empty() =>
                {
                    c.change_triggers(verb, instance, c.text(name), c.int_of(&id));
                }
                text => {
                    let evaluates = matches!(verb, Verb::Attach | Verb::Detach | Verb::MakeUid);
                    let rest = c.text_of(&c.existing(text.clone()));
                    if evaluates {
                        c.lend(instance, rest, &self.locals_to_lend());
                    }
                    c.perform(verb, instance, c.text(name), rest);
                }
            },
        }
    }

    fn wait(&self, line: &[u8], outline: &Outline, rest: Range) {
        let c = self.c;
        let parts = outline.parts(rest);
        let fixed = |text| Some(Wait::parse(text)).filter(|wait| !matches!(wait, Wait::Until(_)));
        let pulses = match &parts[..] {
            [] => (-1).into(),
            [Term::Known(text)] if let Some(wait) = fixed(text) => {
                let pulses = wait.delay(0).unwrap_or(-1).into();
                let is_in_hours = Wait::parse_for(text, 1) != wait;
                if is_in_hours { c.delay_in_hours(c.text(text), pulses) } else { pulses }
            }
            [count] if count.has(Traits::INT) => c.max(c.int_of(count), 1),
            [count, Term::Known(unit)] if count.has(Traits::INT) && !unit[0].is_ascii_digit() => {
                let pulses = c.max(c.mul(c.int_of(count), Wait::unit(unit)), 1);
                match Wait::unit(unit) {
                    PULSES_PER_HOUR => c.delay_in_hours(c.text_of(&c.join(&parts)), pulses),
                    _ => pulses,
                }
            }
            _ => {
                let pulses = c.delay(c.text_of(&c.skip_spaces(c.join(&parts))));
                self.log_if_for_ever(line, pulses);
                pulses
            }
        };
        let story = if pulses.as_word() == Some(-1) {
            c.log_bare(self.running.instance, "wait", line);
            "waits for ever: `wait` has no time after it"
        } else {
            "waits {} pulses"
        };
        c.tell(self.id, story, &[pulses]);
        self.suspend(pulses);
        self.note_shown();
    }

    fn log_if_for_ever(&self, line: &[u8], pulses: trigc_ir::Value) {
        self.c.when(self.c.lt(pulses, 0), || self.c.log_bare(self.running.instance, "wait", line));
    }

    fn game_command(&self, outline: &Outline, word: &[u8], rest: Range) {
        let (c, owner) = (self.c, self.running.owner);
        let is_mob = self.trigger.kind == Kind::Mob;
        // Some engines let a mob abbreviate.
        let own =
            c.program.vocabulary.script_command(Kind::Mob, word).filter(|it| is_mob && !it.is_bare);
        let in_full = own.map(|it| format!("m{}", it.name));
        let word =
            in_full.as_ref().filter(|it| it.len() > word.len()).map_or(word, String::as_bytes);
        let spelt = Owner::ALL.into_iter().find_map(|kind| Some((kind, kind.command(word)?)));
        match (spelt, MOB_SPEECH.into_iter().find(|name| is_mob && name.as_bytes() == word)) {
            // A mob's `w` is `west`, though a room would take it for a command of its own.
            (Some((kind, command)), _)
                if !is_mob || kind == Owner::Mob || word.len() > command.name().len() =>
            {
                c.spelt_command(kind, command, word, owner, &self.joined(outline, rest));
            }
            (_, Some(name)) => c.command(name, owner, &self.joined(outline, rest)),
            _ => c.command("command", owner, &self.joined(outline, outline.all())),
        }
    }

    fn aliased(&self, alias: ScriptCommand, outline: &Outline) {
        let c = self.c;
        let address = |target, rest| c.address(alias, self.running, target, rest);
        let rest = Words::new(&outline.bytes).rest_range();
        if outline.holes.is_empty() {
            return c.aliased_line(alias, self.running, &self.joined(outline, rest));
        }
        let mut parts = outline.parts(rest);
        if let (ScriptCommand::Send | ScriptCommand::EchoAround, [target, Term::Known(text), ..]) =
            (alias, &mut parts[..])
            && let Some(target) = target.held_as(Type::Entity)
            && text.starts_with(b" ")
        {
            *text = skip_spaces(text).into();
            let start = if text.is_empty() { 2 } else { 1 };
            let message = c.existing(c.skip_spaces(c.join(&parts[start..])));
            return address(target, c.text_of(&message));
        }
        if let (ScriptCommand::Damage, [target, Term::Known(text), more @ ..]) = (alias, &parts[..])
            && let Some(target) = target.held_as(Type::Entity)
            && text.starts_with(b" ")
        {
            let amount = match (skip_spaces(text), more) {
                ([], [amount]) => amount.clone(),
                (amount, []) => Term::Known(amount.into()),
                _ => Term::EMPTY,
            };
            if amount.has(Traits::INT) {
                return address(target, c.int_of(&amount));
            }
        }
        c.aliased_line(alias, self.running, &c.join(&parts));
    }

    /// A line whose verb is known and whose name is not. It cannot change the flow.
    fn late_line(&self, line: &Term) -> trigc_ir::Value {
        let (c, line) = (self.c, self.c.text_of(line));
        self.line_is_late.set(true);
        c.lend(self.running.instance, line, &self.locals_to_lend());
        c.run_line(self.running.instance, line)
    }

    /// A line that could turn out to be anything, even `wait` or `halt`.
    fn computed_line(&self, source: &[u8], line: &Term) {
        let c = self.c;
        if !self.assumed.stores_all {
            self.weaken(|assumed| assumed.stores_all = true);
        }
        let outcome = self.late_line(line);
        c.when(c.ne(outcome, Outcome::GO_ON), || {
            c.when(c.eq(outcome, Outcome::HALT), || c.ret_nothing());
            self.log_if_for_ever(source, outcome);
            self.suspend(outcome);
        });
    }
}
