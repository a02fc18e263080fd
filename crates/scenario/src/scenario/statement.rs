//! Reads setup lines, events and expectations.

use std::collections::BTreeMap;

use trigc_diagnostics::{Diagnostic, Span, Spanned, quote, suggest};
use trigc_runtime::Program;

use super::action::ActionPattern;
use super::header::USAGE;
use super::words::span_of;
use super::{ActionExpectation, Event, Scenario, StateExpectation, Window};
use crate::clock::Unit;
use crate::phrase::{Cue, Form, Kind, explain_miss};
use crate::rules::{PAST_LAST_TICK, SCENARIO_SYNTAX, UNKNOWN_PHRASE};
use crate::{Amount, Catalogue, Clock, Game, Hole, Ticks, Word};

pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

pub(super) struct Reader<'a> {
    forms: Vec<Form>,
    clock: Clock,
    catalogue: &'a Catalogue,
    builds: &'a BTreeMap<Span, Program>,
    scenario: Scenario,
    /// What `+1s` counts from.
    previous_time: u64,
    /// The window that `then` carries on in.
    previous_window: Option<Window>,
}

/// How a line begins.
#[derive(Clone, Copy)]
enum When {
    Untimed,
    At(u64),
    During(Window),
    By(u64),
    Then,
}

/// The unread rest of a line.
struct Words<'w> {
    rest: &'w [Word],
    line: Span,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        game: &Game,
        catalogue: &'a Catalogue,
        builds: &'a BTreeMap<Span, Program>,
    ) -> Self {
        Self {
            forms: (game.forms)(),
            clock: game.clock,
            catalogue,
            builds,
            scenario: Scenario::default(),
            previous_time: 0,
            previous_window: None,
        }
    }

    pub(super) fn limit(&mut self, ticks: &Spanned<String>) -> Read<()> {
        self.scenario.ticks = Some(self.duration(&ticks.value, ticks.span)?);
        Ok(())
    }

    pub(super) fn line(&mut self, words: &[Word]) -> Read<()> {
        let Some(line) = span_of(words) else { return Ok(()) };
        let mut words = Words { rest: words, line };
        let when = self.when(&mut words)?;
        if words.take("expect") {
            return self.expectation(when, words);
        }
        match when {
            When::Untimed => {
                let cue = self.cue(Kind::Setup, &words)?;
                self.scenario.setup.push(Spanned::new(cue, line));
            }
            When::At(tick) => {
                let event = match self.builds.get(&words.span()) {
                    Some(program) => Event::Reload(program.clone()),
                    None => Event::Phrase(self.cue(Kind::Event, &words)?),
                };
                self.scenario.events.push((tick, Spanned::new(event, words.span())));
            }
            _ => {
                let finding =
                    syntax(words.span(), "only an expectation can cover a stretch of time");
                return Err(finding.help("write `expect` here, or `at TIME` for an event").into());
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Scenario {
        self.scenario.events.sort_by_key(|&(tick, _)| tick);
        self.scenario
    }

    fn when(&mut self, words: &mut Words<'_>) -> Read<When> {
        Ok(if words.take("at") {
            When::At(self.time(words)?)
        } else if words.take("by") {
            When::By(self.time(words)?)
        } else if words.take("from") {
            let first = self.time(words)?;
            let last = if words.take("to") { Some(self.time(words)?) } else { None };
            if let Some(last) = last.filter(|&last| last < first) {
                let message = format!("tick {last} comes before tick {first}");
                return Err(syntax(words.line, message)
                    .help("write the earlier time first")
                    .into());
            }
            When::During(Window { first, last })
        } else if words.take("then") {
            When::Then
        } else {
            When::Untimed
        })
    }

    fn time(&mut self, words: &mut Words<'_>) -> Read<u64> {
        let is_unit = |word: &Word| !word.is_quoted() && Unit::read(&word.text()).is_some();
        let length = match words.rest {
            [] => {
                return Err(syntax(words.line, "this line ends where a time should follow").into());
            }
            [_, unit, ..] if is_unit(unit) => 2,
            _ => 1,
        };
        let (time, rest) = words.rest.split_at(length);
        let span = span_of(time).unwrap_or(words.line);
        let text: String = time.iter().map(Word::text).collect();
        let tick = match text.starts_with('+') {
            true => self.duration(&format!("{}{text}", self.previous_time), span)?.0,
            false => self.duration(&text, span)?.0,
        };
        (words.rest, self.previous_time) = (rest, tick);
        if let Some(Ticks(limit)) = self.scenario.ticks.filter(|limit| limit.0 <= tick) {
            let message = format!("a run of {limit} ticks never reaches tick {tick}");
            let help = format!("ticks count from 0, so this needs `ticks {}`", tick + 1);
            return Err(Diagnostic::new(PAST_LAST_TICK, span, message).help(help).into());
        }
        self.scenario.last_time = self.scenario.last_time.max(tick);
        Ok(tick)
    }

    fn duration(&self, text: &str, span: Span) -> Read<Ticks> {
        self.clock.read(text).ok_or_else(|| {
            let help = format!(
                "write ticks (`35`) or a time with a unit (`1.5s`, `500ms`, `2min`), up to {} ticks",
                Ticks::LIMIT.0
            );
            syntax(span, format!("{} is not a time", quote(text))).help(help).into()
        })
    }

    fn expectation(&mut self, when: When, mut words: Words<'_>) -> Read<()> {
        let count = self.count(&mut words)?;
        let negated = count == Some(Amount::NONE);
        if words.rest.is_empty() {
            let finding = syntax(words.line, "this line does not say what to expect");
            return Err(finding.help("name an action or a state of the world").into());
        }
        let check = Cue::find(&self.forms, Kind::Check, words.rest, self.clock);
        if let Some(cue) = check.filter(|_| count.is_none() || negated) {
            let window = match when {
                When::Untimed => None,
                When::At(tick) | When::By(tick) => Some(Window { first: tick, last: Some(tick) }),
                When::During(window) => Some(window),
                When::Then => {
                    let finding = syntax(words.line, "`then` orders actions, and this is a state");
                    return Err(finding.help("write `at TIME expect`").into());
                }
            };
            let span = words.line;
            self.scenario.checks.push(StateExpectation {
                span,
                window,
                should_hold: !negated,
                cue,
            });
            return Ok(());
        }
        let window = match when {
            When::Untimed => Window::WHOLE_RUN,
            When::At(tick) => Window { first: tick, last: Some(tick) },
            When::By(tick) => Window { first: 0, last: Some(tick) },
            When::During(window) => window,
            When::Then => self.previous_window.ok_or_else(|| {
                syntax(words.line, "`then` has no expected action before it to follow")
            })?,
        };
        self.previous_window = Some(window);
        let (count, pattern) = match (count, words.rest) {
            (None, [word]) if word.is("nothing") => (Amount::NONE, ActionPattern::default()),
            _ => (count.unwrap_or(Amount::SOME), self.action(&words)?),
        };
        let (span, follows) = (words.line, matches!(when, When::Then));
        self.scenario.actions.push(ActionExpectation { span, window, follows, count, pattern });
        Ok(())
    }

    fn count(&self, words: &mut Words<'_>) -> Read<Option<Amount>> {
        // A world's own check may begin with "no".
        if Cue::find(&self.forms, Kind::Check, words.rest, self.clock).is_some() {
            return Ok(None);
        }
        if words.take("no") || words.take("not") {
            return Ok(Some(Amount::NONE));
        }
        match words.rest {
            [count, times, rest @ ..] if times.is("times") || times.is("time") => {
                words.rest = rest;
                let message = || format!("{} is not {}", quote(&count.bytes), Amount::WANTS);
                Ok(Some(
                    Amount::read(count, self.clock).ok_or_else(|| syntax(count.span, message()))?,
                ))
            }
            _ => Ok(None),
        }
    }

    fn action(&self, words: &Words<'_>) -> Read<ActionPattern> {
        if let Some(pattern) = ActionPattern::read(words.rest, self.catalogue, self.clock)? {
            return Ok(pattern);
        }
        let name = &words.rest[0];
        let near = suggest::nearest(&name.bytes, self.catalogue.action_names());
        let mut keywords = self.forms.iter().flat_map(|form| form.pattern.keywords());
        let is_phrase =
            keywords.any(|keyword| words.rest.iter().take(3).any(|word| word.is(keyword)));
        if is_phrase && (near.is_none() || self.begins_a_phrase(name)) {
            return Err(explain_miss(
                &self.forms,
                Kind::Check,
                words.rest,
                words.span(),
                self.clock,
            )
            .into());
        }
        Err(self.catalogue.unknown_action(name, near).into())
    }

    fn begins_a_phrase(&self, word: &Word) -> bool {
        self.forms.iter().any(|form| form.pattern.keywords().next().is_some_and(|it| word.is(it)))
    }

    fn cue(&self, place: Kind, words: &Words<'_>) -> Read<Cue> {
        if let Some(cue) = Cue::find(&self.forms, place, words.rest, self.clock) {
            return Ok(cue);
        }
        let Some(first) = words.rest.first() else {
            return Err(syntax(words.line, "this line does not say what happens").into());
        };
        if !self.begins_a_phrase(first) {
            if first.is("reload") {
                return Err(
                    syntax(words.line, "this is written `at TIME reload PATH [as PATH]`").into()
                );
            }
            if let Some((_, usage)) = USAGE.iter().find(|(keyword, _)| first.is(keyword)) {
                let finding = syntax(words.line, format!("this setting is written `{usage}`"));
                return Err(finding
                    .help("give it a line of its own, and quote a value with spaces")
                    .into());
            }
            let keywords =
                ["expect", "from", "then"].into_iter().chain(USAGE.map(|(word, _)| word));
            if let Some(near) = suggest::nearest(&first.bytes, keywords) {
                let message = format!("{} begins no scenario line", quote(&first.bytes));
                return Err(Diagnostic::new(UNKNOWN_PHRASE, first.span, message)
                    .did_you_mean(Some(near))
                    .into());
            }
        }
        Err(explain_miss(&self.forms, place, words.rest, words.span(), self.clock).into())
    }
}

impl Words<'_> {
    fn take(&mut self, keyword: &str) -> bool {
        let found = self.rest.first().is_some_and(|word| word.is(keyword));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn span(&self) -> Span {
        span_of(self.rest).unwrap_or(self.line)
    }
}

fn syntax(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(SCENARIO_SYNTAX, span, message)
}
