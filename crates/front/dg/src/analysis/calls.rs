//! Reads a command line before substitution: which command it is, and which word is which argument.

use trigc_dg_text::{Range, Template, Verb, is_filler};
use trigc_diagnostics::suggest::{Typo, typo};

use super::words::{Word, Words};
use crate::syntax::{Kind, Line};
use crate::vocabulary::{Argument, Command, Parameter, Quirk, Vocabulary};

/// `%at%` and `%force%` may wrap each other, but nobody goes deeper than this.
const MOST_WRAPPED: usize = 8;

#[derive(Debug)]
pub(crate) struct Call<'w> {
    pub(crate) action: Action<'w>,
    /// The word that names the command.
    pub(crate) head: Word,
    pub(crate) arguments: Vec<(Argument, Word)>,
    /// The first argument that is needed and not there.
    pub(crate) missing: Option<Parameter>,
    /// What follows the last argument.
    pub(crate) surplus: Option<Range>,
    pub(crate) route: Route,
    /// The statement that an abbreviated player command is more likely a typo for.
    pub(crate) mistyped_statement: Option<&'w Command>,
}

/// How a command reaches the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// As the owner's own command.
    Direct,
    /// Typed by the mob that owns the trigger, as under its `%at%`.
    TypedByOwner,
    /// Typed by someone else, who may be a player or one of the staff.
    Forced,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'w> {
    /// The verb is [`Verb::Game`] for a fork's statement.
    Statement(Verb, &'w Command),
    Script(&'w Command),
    Player,
    /// A variable supplies the command.
    Computed,
    Unknown,
}

impl<'w> Call<'w> {
    pub(crate) fn argument(&self, wanted: Argument) -> Option<&Word> {
        self.arguments.iter().find(|(argument, _)| *argument == wanted).map(|(_, word)| word)
    }

    pub(crate) fn command(&self) -> Option<&'w Command> {
        match self.action {
            Action::Statement(_, command) | Action::Script(command) => Some(command),
            _ => None,
        }
    }

    /// Whether only player commands work here.
    pub(crate) fn is_typed(&self) -> bool {
        self.route != Route::Direct
    }

    pub(crate) fn is_script(&self, name: &str) -> bool {
        matches!(self.action, Action::Script(command) if command.name == name)
    }
}

/// The line's command, and then each one that the one before it wraps.
pub(super) fn read<'w>(
    whole: &Line<'_>,
    template: &Template,
    kind: Kind,
    vocabulary: &'w Vocabulary,
) -> Vec<Call<'w>> {
    let line = &*whole.text.bytes;
    let mut words = Words { line, pieces: &template.pieces, at: 0, vocabulary };
    let (mut calls, mut route) = (Vec::with_capacity(1), Route::Direct);
    while calls.len() < MOST_WRAPPED
        && let Some(head) = words.next()
    {
        let action = action(whole, &head, kind, route, calls.is_empty(), vocabulary);
        let may_be_typo =
            matches!(action, Action::Player) && calls.is_empty() && words.rest().is_some();
        let mistyped_statement = may_be_typo
            .then(|| mistyped_statement(&line[head.range.clone()], vocabulary))
            .flatten();
        let mut call = Call {
            action,
            head,
            arguments: Vec::new(),
            missing: None,
            surplus: None,
            route,
            mistyped_statement,
        };
        let wraps = bind(&mut call, &mut words);
        route = match route {
            _ if call.is_script("force") => Route::Forced,
            Route::Direct if kind == Kind::Mob => Route::TypedByOwner,
            route => route,
        };
        calls.push(call);
        if !wraps {
            break;
        }
    }
    calls
}

fn action<'w>(
    line: &Line<'_>,
    head: &Word,
    kind: Kind,
    route: Route,
    is_first: bool,
    vocabulary: &'w Vocabulary,
) -> Action<'w> {
    let word = &line.text.bytes[head.range.clone()];
    if !head.is_literal {
        let alias = word.strip_prefix(b"%").and_then(|name| name.strip_suffix(b"%"));
        let command = alias.filter(|name| !name.contains(&b'.')).and_then(|name| {
            let any = vocabulary.alias(name)?;
            Some(vocabulary.command_for(kind, name).unwrap_or(any))
        });
        return command.map_or(Action::Computed, Action::Script);
    }
    if is_first {
        // A statement with nothing after it goes to the game, but was meant as a statement.
        let name = if line.verb == Verb::Halt { b"halt" } else { word };
        if let Some(statement) = vocabulary.statements.get(name) {
            let is_spaced = line.verb != Verb::Game;
            let verb = if is_spaced { line.verb } else { Verb::of(&[word, b" "].concat()) };
            return Action::Statement(verb, statement);
        }
    }
    let as_player = || {
        let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let word = if vocabulary.has(Quirk::RepeatCounts) { &word[digits..] } else { word };
        // `'hello` is `say hello`: a first byte that is not a letter is a command by itself.
        let length =
            if word.first().is_some_and(u8::is_ascii_punctuation) { 1 } else { word.len() };
        vocabulary.player_command(&word[..length]).map(|_| Action::Player)
    };
    let as_script = || vocabulary.script_command(kind, word).map(Action::Script);
    let found = match kind {
        _ if route != Route::Direct => {
            let staff = vocabulary.player_commands.get(word).filter(|_| route == Route::Forced);
            let as_any_script =
                || Kind::STOCK.into_iter().find_map(|kind| vocabulary.command_in_full(kind, word));
            as_player().or(staff.map(|_| Action::Player)).or_else(|| {
                let short = || vocabulary.script_command(Kind::Mob, word);
                as_any_script().or_else(short).map(Action::Script)
            })
        }
        Kind::Mob => as_script().or_else(as_player),
        _ => as_script(),
    };
    found.unwrap_or(Action::Unknown)
}

fn mistyped_statement<'w>(word: &[u8], vocabulary: &'w Vocabulary) -> Option<&'w Command> {
    // `se` is a direction, which takes no argument.
    if word.len() > 2 && vocabulary.player_commands.get(word).is_some() {
        return None;
    }
    vocabulary.statements.iter().find(|statement| is_typo(word, &statement.name))
}

/// A replaced letter does not count: it makes too many real words.
pub(crate) fn is_typo(word: &[u8], meant: &str) -> bool {
    typo(word, meant.as_bytes()).is_some_and(|typo| typo != Typo::Replaced)
}

/// Fills in the arguments, and tells whether the words that are left are a wrapped command.
fn bind(call: &mut Call<'_>, words: &mut Words<'_>) -> bool {
    let parameters = call.command().map_or(&[][..], |command| &command.parameters);
    // A filler in the place of a statement's name is a mistake, which has to be seen to be reported.
    let keeps_fillers = matches!(call.action, Action::Statement(..))
        || call.command().is_some_and(|command| command.is_verbatim);
    let line = words.line;
    call.arguments.reserve_exact(parameters.len());
    for &parameter in parameters {
        let argument = parameter.argument;
        let word = match argument.takes_rest() {
            true => words.rest(),
            false => words.find(|word| keeps_fillers || !is_filler(&line[word.range.clone()])),
        };
        let Some(word) = word else {
            call.missing = Some(parameter).filter(|parameter| !parameter.is_optional);
            return false;
        };
        call.arguments.push((argument, word));
        if argument.takes_rest() {
            return matches!(argument, Argument::Command | Argument::PlayerCommand);
        }
    }
    call.surplus = parameters.first().and_then(|_| words.rest()).map(|rest| rest.range);
    false
}
