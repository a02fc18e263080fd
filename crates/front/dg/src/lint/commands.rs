//! Lines that are no command for their owner.

use bstr::ByteSlice;
use trigc_dg_text::value::skip_spaces;
use trigc_dg_text::{ScriptCommand, Verb};
use trigc_diagnostics::suggest::{self, Typo};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, Span, quote};

use super::Context;
use super::repeats::Manner;
use crate::analysis::{Action, Call, Found, Holds, Origin, Parsed, Route, Script, Use, is_typo};
use crate::rules;
use crate::syntax::{Kind, LONGEST_LINE};
use crate::vocabulary::{Argument, Audience, Command, Holder, PlayerCommand, Quirk};

/// A line of text that an editor has wrapped is at least this long.
const WRAPPED_LENGTH: usize = 60;
/// Comes with text that is pasted from a web page.
const NO_BREAK_SPACE: &str = "\u{a0}";

pub(super) fn check(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    previous: Option<&Parsed<'_>>,
) -> bool {
    line.calls.iter().enumerate().any(|(index, call)| {
        let at = Site {
            script,
            line,
            call,
            span: line.span(&call.head.range),
            previous: previous.filter(|_| index == 0),
        };
        if let Some(finding) =
            at.colour_as_command().filter(|_| cx.vocabulary.has(Quirk::ColourCodes))
        {
            return cx.report(finding);
        }
        match (call.action, line.sole_use(&call.head.range)) {
            (Action::Script(command), found) => at.script_command(cx, command, found),
            (Action::Computed, Some(found)) => at.computed(cx, found),
            (Action::Computed, None) => at.escaped_alias(cx),
            (Action::Unknown, _) => at.unknown(cx),
            (Action::Player, _) => index == 0 && at.mistyped_statement(cx),
            (Action::Statement(Verb::Game, statement), _) => at.fork_statement(cx, statement),
            (Action::Statement(..), _) => false,
        }
    })
}

/// The first word of a command.
struct Site<'a> {
    script: &'a Script<'a>,
    line: &'a Parsed<'a>,
    call: &'a Call<'a>,
    span: Span,
    previous: Option<&'a Parsed<'a>>,
}

impl Site<'_> {
    /// Never garbles the line.
    fn fork_statement(&self, cx: &mut Context<'_>, statement: &Command) -> bool {
        let place = (self.script.trigger.span, self.span);
        cx.report_word(
            Manner::Known,
            rules::NOT_COMPILED,
            statement.name.as_bytes(),
            place,
            |cx| {
                let message =
                    format!("trigc checks {}, but cannot compile it", cx.quote(self.span));
                Diagnostic::new(rules::NOT_COMPILED, self.span, message).label(
                    match statement.opens {
                        Some(_) => {
                            "the line goes to the game as a command, and its block runs once"
                        }
                        None => "the line goes to the game as a command",
                    },
                )
            },
        );
        false
    }

    fn script_command(
        &self,
        cx: &mut Context<'_>,
        command: &Command,
        alias: Option<&Use<'_>>,
    ) -> bool {
        let (kind, is_hidden) =
            (self.script.kind(), alias.is_some_and(|it| matches!(it.origin, Origin::Local)));
        if !is_hidden && !self.call.is_typed() && command.owners.contains(&kind) {
            return false;
        }
        let word = cx.quote(self.span);
        if is_hidden {
            let message =
                format!("{word} is not the command here, because a variable has the same name");
            let spelt = cx
                .vocabulary
                .command_letter(kind)
                .map(|letter| format!("{}{}", char::from(letter), command.name));
            return cx.report(self.not_run(message).did_you_mean(spelt));
        }
        if self.call.is_typed() {
            let is_for_mobs = match alias {
                Some(_) => kind == Kind::Mob,
                None => cx
                    .vocabulary
                    .script_command(Kind::Mob, self.line.text(&self.call.head.range))
                    .is_some(),
            };
            if is_for_mobs && cx.vocabulary.has(Quirk::TypedMobCommands) {
                return false;
            }
            let finding = Diagnostic::new(
                rules::SCRIPT_COMMAND_TYPED,
                self.span,
                format!("{word} is a script command, and only player commands work here"),
            )
            .label("nothing happens, and nothing is logged");
            let is_at = self.call.route == Route::TypedByOwner;
            return cx.report(finding.help(if is_at {
                "in a mob, go there with `mgoto`, give the command, and come back"
            } else {
                "give the command on a line of its own"
            }));
        }
        if kind.owner().is_some() && !command.owners.contains(&kind) {
            let finding = Diagnostic::new(
                rules::WRONG_OWNER_COMMAND,
                self.span,
                format!("{} cannot use {word}", kind.with_article()),
            );
            let stock = kind.owner().zip(ScriptCommand::from_alias(command.name.as_bytes()));
            let is_echoed = stock.is_some_and(|(owner, alias)| owner.aliased(alias) != alias);
            return cx.report(finding.label(match is_echoed {
                true => "the rest of the line is shown to the room instead",
                false => self.consequence(),
            }));
        }
        false
    }

    /// A colour code is a TAB, before which an object or a room finds an empty command word. That
    /// matches the blank first row of their command table.
    fn colour_as_command(&self) -> Option<Diagnostic> {
        let Self { script, line, call, .. } = *self;
        let is_coloured = |text: &[u8]| skip_spaces(text).starts_with(b"\t");
        if call.is_typed() || !matches!(script.kind(), Kind::Object | Kind::Room) {
            return None;
        }
        let head = line.uses_in(&call.head.range).next().filter(|found| {
            found.reference.range.start == call.head.range.start && found.steps.is_empty()
        });
        let starts_with_colour = match head.map(|found| (found.origin, &found.reference)) {
            Some((Origin::Local, reference)) => {
                let writers =
                    script.lines.iter().filter(|it| it.writes(line.text(&reference.name)));
                let mut values =
                    writers.filter_map(|it| Some(it.text(&it.assigned_value()?.range)));
                values.any(is_coloured)
            }
            Some((Origin::Nowhere, reference)) => is_coloured(&line.bytes()[reference.range.end..]),
            _ => is_coloured(line.text(&call.head.range)),
        };
        let help = match head.map(|found| found.origin) {
            Some(Origin::Nowhere) => {
                "this variable is empty; start with a command such as `%echo%`"
            }
            _ => "start with a command such as `%echo%`",
        };
        starts_with_colour.then(|| {
            Diagnostic::new(
                rules::COLOUR_AS_COMMAND,
                self.span,
                "this command starts with a colour code",
            )
            .label("the game crashes")
            .help(help)
        })
    }

    fn computed(&self, cx: &mut Context<'_>, found: &Use<'_>) -> bool {
        let (word, step) = (cx.quote(self.span), found.reference.steps.last());
        match (found.origin, found.steps.last()) {
            (_, Some((_, Found::Field(field))))
                if field.mutates() && step.is_some_and(|step| step.argument.is_some()) =>
            {
                let finding = Diagnostic::new(
                    rules::MISSING_NOP,
                    self.span,
                    format!("what {word} gives is run as a command"),
                )
                .label("the change is made, and then the new value fails as a command")
                .help("start the line with `nop`")
                .harmless_if(true);
                !self.call.is_typed()
                    && !field.is_quiet
                    && cx.vocabulary.statements.get(b"nop").is_some()
                    && cx.report(finding.fix(Fix::replace(
                        Safety::Unsafe,
                        self.span.before(),
                        "nop ",
                    )))
            }
            (_, Some((_, Found::Field(field))))
                if matches!(field.holder, Holder::Char | Holder::Object | Holder::Room) =>
            {
                cx.report(
                    self.wrapped(cx)
                        .unwrap_or_else(|| self.not_run(format!("{word} is not a command"))),
                )
            }
            (Origin::Nowhere, None)
                if cx
                    .vocabulary
                    .types_binding(self.line.text(&found.reference.name))
                    .next()
                    .is_none() =>
            {
                self.unknown_alias(cx, found)
            }
            _ if found.holds.is_only(Holds::ENTITY | Holds::NUMBER) => {
                let holds = found.holds.describe().unwrap_or_default();
                cx.report(self.not_run(format!("{word} is {holds}, not a command")))
            }
            _ => false,
        }
    }

    /// `wit 5` is short for `withdraw 5`, but nobody means that.
    fn mistyped_statement(&self, cx: &mut Context<'_>) -> bool {
        let word = self.line.text(&self.call.head.range);
        let Some(statement) = self.call.mistyped_statement else { return false };
        let Some(command) = cx.vocabulary.player_command(word) else { return false };
        let message = format!("{} is short for the player command `{}`", quote(word), command.name);
        let finding = Diagnostic::new(rules::UNKNOWN_COMMAND, self.span, message)
            .severity(Severity::Warning)
            .label("the mob types it as a player would");
        cx.report(finding.did_you_mean(Some(&statement.name)))
    }

    fn unknown_alias(&self, cx: &mut Context<'_>, found: &Use<'_>) -> bool {
        let name = self.line.text(&found.reference.name);
        if self.script.written.contains(name) || !found.reference.closed {
            return false;
        }
        cx.report_word(
            Manner::Unknown,
            rules::UNKNOWN_COMMAND,
            self.line.text(&self.call.head.range),
            (self.script.trigger.span, self.span),
            |cx| {
                let aliases = cx.vocabulary.commands.iter().filter(|command| command.has_alias);
                let near = suggest::nearest(name, aliases.map(|command| &command.name))
                    .map(|name| format!("%{name}%"));
                let bare = self
                    .spelling_of(cx, name)
                    .or_else(|| cx.vocabulary.statements.get(name).map(|known| known.name.clone()));
                let finding = Diagnostic::new(
                    rules::UNKNOWN_COMMAND,
                    self.span,
                    format!("there is no command {}", cx.quote(self.span)),
                )
                .label("it gives nothing, so the next word is tried as the command");
                if bare.is_some() { finding.did_you_mean(bare) } else { cx.suggest(finding, near) }
            },
        )
    }

    /// `%%send%%` gives `%send%`, which is not substituted again.
    fn escaped_alias(&self, cx: &mut Context<'_>) -> bool {
        let word = self.line.text(&self.call.head.range);
        let [b'%', b'%', name @ .., b'%', b'%'] = word else { return false };
        let finding = self.not_run(format!(
            "{} is not a command, because `%%` is a plain percent sign",
            quote(word)
        ));
        cx.report(
            finding.did_you_mean(
                cx.vocabulary.alias(name).map(|command| format!("%{}%", command.name)),
            ),
        )
    }

    fn unknown(&self, cx: &mut Context<'_>) -> bool {
        let (word, kind) = (self.line.text(&self.call.head.range), self.script.kind());
        let is_typed = kind == Kind::Mob || self.call.is_typed();
        if is_typed && cx.custom_commands.answers_to(word) {
            return false;
        }
        if kind.owner().is_none()
            && cx.vocabulary.fork_kind(kind).is_none()
            && !self.call.is_typed()
        {
            // Nothing is known about this owner's commands, and its kind has been reported.
            return true;
        }
        if let Some(at) = word.find(NO_BREAK_SPACE) {
            let space = self.span.slice(at..at + NO_BREAK_SPACE.len());
            let finding = self.not_run(format!(
                "{} has a no-break space, which is not a space to the game",
                quote(word)
            ));
            return cx.report(finding.help("type a plain space").fix(Fix::replace(
                Safety::Unsafe,
                space,
                " ",
            )));
        }
        let place = (self.script.trigger.span, self.span);
        let is_of = |kind| cx.vocabulary.command_in_full(kind, word).is_some();
        if let Some(finding) = self.wrapped(cx).filter(|_| !Kind::STOCK.into_iter().any(is_of)) {
            let place = (place.0, finding.span);
            return cx
                .report_word(Manner::Unknown, rules::UNKNOWN_COMMAND, word, place, |_| finding);
        }
        if cx.vocabulary.statements.get(word).is_some() {
            let message = format!("{} is a statement, which no other command can run", quote(word));
            return cx.report(self.not_run(message).help("give it a line of its own"));
        }
        if let Some(whose) = self.rightful_owner(cx, word) {
            let key = [kind.noun().as_bytes(), b" ", word].concat();
            return cx.report_word(
                Manner::Misplaced,
                rules::WRONG_OWNER_COMMAND,
                &key,
                place,
                |cx| {
                    let message = format!(
                        "{} is a command for {whose}, which {} cannot use",
                        quote(word),
                        kind.with_article()
                    );
                    let stem = word.get(1..).filter(|_| whose != "players" && whose != "the staff");
                    let finding = Diagnostic::new(rules::WRONG_OWNER_COMMAND, self.span, message)
                        .label(self.consequence());
                    finding.did_you_mean(self.spelling_of(cx, stem.unwrap_or(word)))
                },
            );
        }
        cx.report_word(Manner::Unknown, rules::UNKNOWN_COMMAND, word, place, |cx| {
            let finding = self.not_run(format!("there is no command {}", quote(word)));
            let stem = || {
                let stem = suggest::nearest(
                    word.get(1..)?,
                    cx.vocabulary.commands.iter().map(|it| &it.name),
                )?;
                let is_ours =
                    cx.vocabulary.command_letter(kind) == Some(word[0].to_ascii_lowercase());
                self.spelling_of(cx, stem.as_bytes())
                    .filter(|_| is_ours && is_typo(&word[1..], stem))
            };
            match (self.spelling_of(cx, word), self.nearest(cx, word, is_typed)) {
                (None, near @ Some(_)) => cx.suggest(finding, near),
                (spelt, _) => finding.did_you_mean(spelt.or_else(stem)),
            }
        })
    }

    fn rightful_owner(&self, cx: &Context<'_>, word: &[u8]) -> Option<&'static str> {
        let is_named = |kind: &Kind| cx.vocabulary.command_in_full(*kind, word).is_some();
        if let Some(owner) = Kind::STOCK.iter().position(is_named) {
            return Some(["mobs", "objects", "rooms"][owner]);
        }
        let known = cx.vocabulary.player_commands.get(word)?;
        Some(if known.audience == Audience::Staff { "the staff" } else { "players" })
    }

    /// How this owner writes the script command `name`.
    fn spelling_of(&self, cx: &Context<'_>, name: &[u8]) -> Option<String> {
        let kind = self.script.kind();
        let command = cx.vocabulary.command_for(kind, name).filter(|_| !self.call.is_typed())?;
        let letter = char::from(cx.vocabulary.command_letter(kind)?);
        Some(if command.has_alias {
            format!("%{}%", command.name)
        } else {
            format!("{letter}{}", command.name)
        })
    }

    fn nearest(&self, cx: &Context<'_>, word: &[u8], is_typed: bool) -> Option<String> {
        let vocabulary = cx.vocabulary;
        let keywords =
            ["else", "elseif", "while", "switch", "case", "default", "break", "done"].into_iter();
        let statements = keywords
            .chain(vocabulary.statements.iter().map(|known| &*known.name))
            .filter(|_| !self.call.is_typed());
        // There are so many player commands and socials that most words are near one of them.
        let is_likely = |known: &&PlayerCommand| match known.audience {
            Audience::Player => is_typo(word, &known.name),
            Audience::Social => suggest::typo(word, known.name.as_bytes()) == Some(Typo::Swapped),
            Audience::Staff => false,
        };
        let typed = || vocabulary.player_commands.iter().filter(|_| is_typed).find(is_likely);
        let near = cx.suggestions.nearest(word, statements);
        near.or_else(|| Some(&*typed()?.name)).map(str::to_owned)
    }

    /// The finding for a line that reads as the rest of the text on the line before it.
    fn wrapped(&self, cx: &Context<'_>) -> Option<Diagnostic> {
        let previous = self.previous?;
        let is_text = previous.calls.last().is_some_and(|call| match call.action {
            Action::Script(_) => {
                call.argument(Argument::Text).or(call.argument(Argument::Rest)).is_some()
            }
            Action::Statement(verb, _) => verb == Verb::Set,
            Action::Player | Action::Computed | Action::Unknown => true,
        });
        let text = previous.bytes().trim_ascii_end();
        let is_unfinished =
            text.last().is_some_and(|last| last.is_ascii_alphabetic() || b",%".contains(last));
        let gap = Span { start: previous.line.span().end, ..self.span.before() };
        (is_text && is_unfinished && text.len() >= WRAPPED_LENGTH).then(|| {
            let finding = self
                .not_run(format!(
                    "{} starts a line, so it is run as a command",
                    cx.quote(self.span)
                ))
                .label("players see the text above cut short")
                .help("join it to the line above, or give it a command of its own");
            let fits = previous.line.indent + text.len() + self.line.bytes().len() < LONGEST_LINE;
            if fits { finding.fix(Fix::replace(Safety::Unsafe, gap, " ")) } else { finding }
        })
    }

    fn not_run(&self, message: String) -> Diagnostic {
        Diagnostic::new(rules::UNKNOWN_COMMAND, self.span, message).label(self.consequence())
    }

    fn consequence(&self) -> &'static str {
        match self.script.kind() {
            _ if self.call.is_typed() => "the game answers it as it does any unknown word",
            Kind::Mob => "nothing happens, and nothing is logged",
            _ => "the game logs an error and goes on",
        }
    }
}
