//! Matches the tokens of a line to the parameters of its command.

use std::borrow::Cow;

use trigc_diagnostics::{Diagnostic, Severity, Span, quote, suggest};

use super::lexer::{Line, Token};
use super::tree::{Arg, Statement, Value};
use super::{Known, benefits, net_mode, value};
use crate::rules::{BAD_ARGUMENT, EXTRA_ARGUMENT, MISSING_ARGUMENT, QUITS, ZERO_WAIT};
use crate::vocabulary::{Command, Fallback, Op, Param, Presence, Type};

/// The statement has a value for each parameter, whatever is wrong with the line.
pub(super) fn bind<'a>(
    command: &'a Command,
    line: &Line<'a>,
    known: &Known,
) -> (Statement<'a>, Vec<Diagnostic>) {
    let params = &command.signature.params;
    let unwritten =
        |param| Arg { value: fallback(param, known), span: line.word.span, is_written: false };
    let args = params.iter().map(unwritten).collect();
    let statement = Statement { command, word: line.word.span, span: line.span(), args };
    let mut binder = Binder { statement, line, known, mistakes: Vec::new() };
    match binder.spaced_keyword() {
        Some(span) => binder.refuse_spaced_keyword(span),
        None => {
            let positional = binder.keywords();
            binder.positional(positional);
        }
    }
    (binder.statement, binder.mistakes)
}

fn fallback<'a>(param: &'a Param, known: &Known) -> Value<'a> {
    match &param.fallback {
        Fallback::Written(text) => {
            let token = Token {
                text: Cow::Borrowed(text.as_bytes()),
                span: Span::default(),
                definition: None,
            };
            value::read(param, &token, known).value.unwrap_or(Value::Absent)
        }
        _ if param.presence == Presence::Required => Value::Invalid,
        _ if param.ty == Type::Flag => Value::Bool(false),
        _ => Value::Absent,
    }
}

struct Binder<'a, 'b> {
    statement: Statement<'a>,
    line: &'b Line<'a>,
    known: &'b Known<'b, 'b>,
    mistakes: Vec<Diagnostic>,
}

impl<'a, 'b> Binder<'a, 'b> {
    fn params(&self) -> &'a [Param] {
        &self.statement.command.signature.params
    }

    /// The `KEY = value`, `KEY= value` or `KEY =value` of a command that has keywords.
    fn spaced_keyword(&self) -> Option<Span> {
        let is_cut =
            |[left, right]: &&[Token; 2]| left.text.ends_with(b"=") || right.text.starts_with(b"=");
        let has_keywords = self.params().iter().any(Param::is_keyword);
        let [left, right] = has_keywords.then(|| self.line.args.array_windows().find(is_cut))??;
        Some(left.span.to(right.span))
    }

    fn refuse_spaced_keyword(&mut self, span: Span) {
        self.statement.args.iter_mut().for_each(|arg| arg.value = Value::Invalid);
        let finding = Diagnostic::new(BAD_ARGUMENT, span, "there is a space beside this `=`");
        self.fatal(finding.help("write a keyword and its value as one word, as in `TAG=3`"));
    }

    /// Takes `KEY=value` tokens off the end, so that the leftmost wins, and gives the rest.
    fn keywords(&mut self) -> &'b [Token<'a>] {
        let mut tokens = &self.line.args[..];
        // These read their one keyword by its place, and pass over what follows it.
        let count = self.params().len();
        if matches!(self.statement.op(), Op::ThingEvent | Op::DamageMonsters)
            && let Some((read @ [.., keyword], rest @ [first, ..])) = tokens.split_at_checked(count)
            && keyword.text.contains(&b'=')
        {
            tokens = read;
            self.mistakes.push(self.surplus(first.span.to(rest.last().unwrap_or(first).span)));
        }
        let keywords = self.params().iter().enumerate().filter(|(_, param)| param.is_keyword());
        while keywords.clone().next().is_some()
            && tokens.len() > self.statement.command.signature.required()
            && let [before @ .., token] = tokens
            && let Some(equals) = token.text.iter().position(|&byte| byte == b'=')
        {
            tokens = before;
            let key = &token.text[..equals];
            let is_key =
                |(_, param): &(usize, &Param)| key.eq_ignore_ascii_case(param.name.as_bytes());
            if let Some((index, _)) = keywords.clone().find(is_key) {
                let text = Cow::Owned(token.text[equals + 1..].to_vec());
                let span = if token.definition.is_some() {
                    token.span
                } else {
                    token.span.slice(equals + 1..token.text.len())
                };
                self.overwrite(index, &Token { text, span, definition: token.definition });
                continue;
            }
            let names = keywords.clone().map(|(_, param)| param.name.as_str());
            let list: Vec<_> = names.clone().map(|name| format!("`{name}=`")).collect();
            let corrected = suggest::nearest(key, names)
                .map(|name| [name.as_bytes(), &token.text[equals..]].concat());
            let finding = value::not_a(token, &format!("a keyword of `{}`", self.name()));
            self.fatal(
                finding
                    .help(format!("it takes {}, with no spaces", list.join(", ")))
                    .did_you_mean(corrected),
            );
        }
        if self.statement.op() == Op::DamageMonsters && tokens.len() + 1 == self.line.args.len() {
            let span = self.statement.span;
            let keyword = self.line.args.last().map_or(span, |token| token.span);
            self.mistakes.push(
                Diagnostic::new(
                    EXTRA_ARGUMENT,
                    keyword,
                    "the game counts this as one argument too many",
                )
                .label("it works, but logs a warning, and with `ddf_strict` the game quits")
                .help("pick the monsters by type and area instead, if you can"),
            );
        }
        tokens
    }

    fn positional(&mut self, all: &'b [Token<'a>]) {
        let mut tokens = all;
        let mut params = self.params().iter().enumerate();
        while let Some((index, param)) = params.next() {
            match param.presence {
                Presence::KeywordOnly => continue,
                Presence::Optional { .. } if tokens.is_empty() => break,
                Presence::Optional { together, skippable: true } if tokens.len() < together => {
                    params.by_ref().take(together - 1).for_each(drop);
                    continue;
                }
                Presence::Optional { together, .. } if tokens.len() < together => {
                    return self.missing(&self.params()[index + tokens.len()]);
                }
                _ => {}
            }
            let Some((taken, rest)) = tokens.split_at_checked(tokens.len().clamp(1, param.repeats))
            else {
                return self.missing(param);
            };
            for (offset, token) in taken.iter().enumerate() {
                self.overwrite(index + offset, token);
            }
            // The other words of unquoted text are not arguments.
            if param.ty == Type::String && self.statement.args[index].value == Value::Invalid {
                return;
            }
            tokens = rest;
        }
        if let [first, ..] = tokens {
            self.extra(first.span.to(all.last().unwrap_or(first).span));
        }
    }

    fn overwrite(&mut self, index: usize, token: &Token<'a>) {
        let Some(param) = self.statement.command.signature.param(index) else { return };
        if let Some(loser) = self.statement.args.get(index).filter(|arg| arg.is_written) {
            let message = format!("the {} is given twice", param.plain_name());
            let finding = Diagnostic::new(EXTRA_ARGUMENT, loser.span, message)
                .label("the game ignores this one");
            self.mistakes.push(finding.related(token.span, "and takes this one"));
        }
        let value = self.read(param, token);
        let arg = Arg { value, span: token.span, is_written: true };
        match self.statement.args.get_mut(index) {
            Some(slot) => *slot = arg,
            None => self.statement.args.push(arg),
        }
    }

    fn read(&mut self, param: &'a Param, token: &Token<'a>) -> Value<'a> {
        let op = self.statement.command.op;
        let reading = value::read(param, token, self.known);
        let mut mistake = reading.mistake.map(|mistake| *mistake);
        // The engine only warns about these words, and goes on as if they were not there.
        if op == Op::TipAlign || (param.ty == Type::Flag && op != Op::Fog) {
            mistake = mistake.map(|it| it.severity(Severity::Error).label("the game ignores it"));
        }
        if let (Op::Wait, Some(Value::Tics(..=0))) = (op, &reading.value) {
            let message = format!("{} is less than one tic", quote(&token.text));
            let finding = Diagnostic::new(ZERO_WAIT, token.span, message).label(QUITS);
            mistake = Some(finding.help("wait `1T` or more, or remove the line"));
        }
        let is_fatal = mistake.as_ref().is_some_and(|it| it.severity == Severity::Fatal);
        self.mistakes.extend(mistake);
        match reading.value {
            _ if is_fatal => Value::Invalid,
            Some(value) => value,
            // Its default applies only when the time is left out.
            None if op == Op::Repeatable => Value::Tics(0),
            None => fallback(param, self.known),
        }
    }

    fn missing(&mut self, param: &Param) {
        let usage = self.statement.command.usage();
        let has_commas = self.line.args.iter().any(|token| token.text.contains(&b','));
        let aside = if has_commas { "; spaces separate arguments, commas do not" } else { "" };
        let message = format!("`{}` lacks its {}", self.name(), param.plain_name());
        // With one left out, the others may stand in the wrong places and only seem wrong.
        self.mistakes.clear();
        self.statement.args.iter_mut().for_each(|arg| arg.value = Value::Invalid);
        let finding = Diagnostic::new(MISSING_ARGUMENT, self.statement.span, message);
        self.fatal(finding.help(format!("write `{usage}`{aside}")));
    }

    fn extra(&mut self, span: Span) {
        let command = self.statement.command;
        let last = self.params().last();
        if let Some(param) = last.filter(|it| matches!(it.ty, Type::Benefit | Type::Condition))
            && let Some(finding) = benefits::spaced(param.ty, &self.line.args)
        {
            self.mistakes = vec![finding];
            return;
        }
        if command.op == Op::NetMode
            && let Some(finding) = net_mode::spaced_players(&self.line.args)
        {
            self.statement.args[1].value = Value::Invalid;
            return self.mistakes.push(finding);
        }
        let is_fatal = matches!(command.op, Op::SectorTag | Op::SectorIndex)
            || last
                .is_some_and(|it| it.presence == Presence::KeywordOnly && command.op != Op::Spawn);
        if let Some(param) = last.filter(|param| param.repeats > 1) {
            let message =
                format!("`{}` takes at most {} {}s", self.name(), param.repeats, param.name);
            self.fatal(
                Diagnostic::new(BAD_ARGUMENT, span, message).help("spread them over two commands"),
            );
        } else if is_fatal {
            let message = format!("`{}` cannot take this", self.name());
            self.fatal(Diagnostic::new(BAD_ARGUMENT, span, message).help(self.usage()));
        } else if self.mistakes.iter().all(|mistake| !mistake.severity.is_error()) {
            self.mistakes.push(self.surplus(span));
        }
    }

    fn surplus(&self, span: Span) -> Diagnostic {
        Diagnostic::new(EXTRA_ARGUMENT, span, format!("this is more than `{}` takes", self.name()))
            .label("the game ignores it")
            .help(self.usage())
    }

    fn usage(&self) -> String {
        format!("write `{}`, and put `//` before a remark", self.statement.command.usage())
    }

    fn name(&self) -> &'a str {
        &self.statement.command.name
    }

    fn fatal(&mut self, finding: Diagnostic) {
        self.mistakes.push(finding.label(QUITS));
    }
}
