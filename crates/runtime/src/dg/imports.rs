//! Carries the imports of a hosted program to its [`Host`].

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use trigc_dg_text::Wait;
use trigc_dg_text::value::ENTITY_MARK;
use trigc_vm::Handle;

use super::{Field, Header, Host, Interpreter, Phase, Session};
use crate::hosts::dg::*;
use crate::support::borrowing::define_borrowing;
use crate::{Context, Entity, FaultKind, Lent, LentCall, Linker, Port, Text, Type};

/// The name under which a game is shown a value that has none.
const UNNAMED: &[u8] = trigc_dg_text::CHAIN_VARIABLE;

type Cx<'a, H> = Context<'a, Interpreter<H>>;

/// Defines whatever the game has not.
pub(super) fn complete<H: Host>(linker: &mut Linker<Interpreter<H>>) {
    macro_rules! library {
        ($(|$cx:ident, $port:ident $fields:tt| $result:expr;)*) => {$(
            define_borrowing!(linker.functions, |$cx, $port $fields| $result);
        )*};
    }
    library! {
        |_cx, HostedEntity { text }| hosted_entity(text.stored_bytes())?;
        |cx, HostedCommand { line }| command(cx, |it| it.extend_from_slice(&line.bytes()));
        |cx, HostedAlias { name, rest }| aliased(cx, &name.bytes(), |it| append(it, &rest.bytes()));
        |cx, HostedField { name, value, field, argument }| {
            let (name, bytes) = (name.bytes(), value.bytes());
            let name = if name.is_empty() && value.is_set() { UNNAMED } else { &name };
            ask_field(cx, name, value.is_set().then_some(&bytes), &field.bytes(), &argument.bytes())
        };
        |cx, HostedEntityField { thing, field, argument }| {
            entity_field(cx, thing, &field.bytes(), &argument.bytes())
        };
        |cx, ReadVariable { instance, name, is_bare }| {
            variable(cx, name, is_bare)
        };
        |cx, HostedSetLocal { name, value }| if let Some(context) = context(cx).filter(|_| value.is_set()) {
            cx.host.host.set_local(context, name, value);
        };
        |cx, MakeGlobal { instance, name, value }| {
            match Session::calling(cx) {
                Some((mut session, context)) if value.is_set() => {
                    H::set_global(&mut session, context, name, value);
                }
                Some((mut session, context)) => session.make_global(context, name),
                None => {}
            }
        };
        |cx, HostedDelay { text }| {
            let (hour, now) = (cx.host.host.pulses_per_hour(), cx.host.host.pulse_of_day());
            Wait::parse_for(&text.bytes(), hour).delay_for(now, hour).unwrap_or(-1)
        };
        |cx, HostedLog { message }| log(cx, &message.bytes());
    }
    linker
        .define(|cx, HostedDefine { definition, body, trigger, vnum, kind, variables }| {
            let (record, body) = (Handle(definition), body.wrapping_sub(1) as u32);
            let variables = variables as u32;
            cx.host.announced.push(Header { record, body, trigger, vnum, kind, variables });
        })
        .define_lending(as_line)
        .define_lending(as_field)
        // The rest are the dispatcher's, and no hosted script reaches them.
        .ignore_other_actions()
        .ignore_other_queries();
}

/// A body calls these commands without asking whether it is hosted, since their arguments lose
/// nothing of the line.
fn as_line<H: Host>(
    port: Port<'_>,
) -> Option<impl Fn(&mut Cx<'_, H>, &mut LentCall<'_, '_>) + use<H>> {
    const ALIASES: [&str; 6] = ["echo", "asound", "log", "send", "echoaround", "damage"];
    const WORDS: [(&str, &str); 4] =
        [("command", ""), ("say", "say"), ("emote", "emote"), ("cast", "dg_cast")];
    let alias = ALIASES.into_iter().find(|&name| name == port.name());
    let word = alias.or_else(|| Some(WORDS.iter().find(|it| it.0 == port.name())?.1))?;
    Some(move |cx: &mut Cx<'_, H>, call: &mut LentCall<'_, '_>| {
        let args = call.arguments();
        // After the owner comes any target, and then the text or the amount.
        let count = args.len();
        let rest = |line: &mut Vec<u8>| {
            for (index, argument) in args.enumerate().skip(1) {
                match argument {
                    Lent::Text(text) => append(line, &text.bytes()),
                    Lent::Word(id) if index + 1 < count => append(line, mark(id, &mut [0; 21])),
                    Lent::Word(amount) => append(line, &Text::from(amount).bytes()),
                }
            }
        };
        match alias {
            Some(_) => aliased(cx, word.as_bytes(), rest),
            None => command(cx, |line| {
                line.extend_from_slice(word.as_bytes());
                rest(line);
                line.drain(..usize::from(word.is_empty()).min(line.len()));
            }),
        }
    })
}

fn append(line: &mut Vec<u8>, part: &[u8]) {
    line.push(b' ');
    line.extend_from_slice(part);
}

/// An entity's text. The room is for the mark, and the most digits that an id has with its sign.
fn mark(id: i64, room: &mut [u8; 21]) -> &[u8] {
    let id = Text::from(id);
    let id = id.bytes();
    room[0] = ENTITY_MARK;
    room[1..=id.len()].copy_from_slice(&id);
    &room[..=id.len()]
}

fn as_field<H: Host>(
    port: Port<'_>,
) -> Option<impl Fn(&mut Cx<'_, H>, &mut LentCall<'_, '_>) + use<H>> {
    let name = port.name();
    let name = if name == "full_command" { "mudcommand" } else { name.strip_prefix("field_")? };
    let (name, gives_entity) = (String::from(name), port.result() == Some(Type::Entity));
    Some(move |cx: &mut Cx<'_, H>, call: &mut LentCall<'_, '_>| {
        let (asked, mut args) = (name.as_bytes(), call.arguments());
        let answer = match (args.next(), args.next()) {
            (Some(Lent::Word(thing)), Some(Lent::Text(argument))) => {
                entity_field(cx, Entity(thing), asked, &argument.bytes())
            }
            (Some(Lent::Word(thing)), _) => entity_field(cx, Entity(thing), asked, b""),
            (Some(Lent::Text(word)), _) => ask_field(cx, UNNAMED, Some(&word.bytes()), asked, b""),
            (None, _) => Text::UNSET,
        };
        drop(args);
        if !gives_entity {
            return call.give_text(answer);
        }
        let found = entity(answer.stored_bytes());
        if found.is_none() && !answer.bytes().is_empty() {
            let message = format!(
                "The field `{name}` gave '{answer}', where this --target expects an entity."
            );
            log(cx, message.as_bytes());
        }
        call.give_word(found.unwrap_or_default().0);
    })
}

impl<'a, H: Host> Session<'a, H> {
    /// For a function that was given to [`Interpreter::with_functions`]: its session, and the context
    /// of the run that calls it. `None` if that run has been cancelled.
    #[inline(always)]
    pub fn calling(cx: &'a mut Cx<'_, H>) -> Option<(Self, H::Context)> {
        let context = context(cx)?;
        Some((Session { interpreter: cx.host, in_hand: Some(cx.vm) }, context))
    }

    /// What [`Host::set_global`] does unless a game has a shorter way.
    pub fn set_local_and_make_global(&mut self, context: H::Context, name: &Text, value: &Text) {
        self.host().set_local(context, name, value);
        self.make_global(context, name);
    }

    fn make_global(&mut self, context: H::Context, name: &Text) {
        self.command(context, |line| {
            line.extend_from_slice(b"global ");
            line.extend_from_slice(&name.bytes());
        });
    }

    fn command(&mut self, context: H::Context, write: impl FnOnce(&mut Vec<u8>)) {
        let mut line = take(&mut self.interpreter.spare_line);
        line.clear();
        write(&mut line);
        H::command(self, context, &line);
        self.interpreter.spare_line = line;
    }
}

/// That of the run that is calling, unless it has been cancelled.
#[inline(always)]
fn context<H: Host>(cx: &Cx<'_, H>) -> Option<H::Context> {
    cx.host.running().filter(|run| run.phase == Phase::Running).map(|run| run.context)
}

fn command<H: Host>(cx: &mut Cx<'_, H>, write: impl FnOnce(&mut Vec<u8>)) {
    if let Some((mut session, context)) = Session::calling(cx) {
        session.command(context, write);
    }
}

/// A line that starts with a variable such as `echo`.
fn aliased<H: Host>(cx: &mut Cx<'_, H>, name: &[u8], write_rest: impl FnOnce(&mut Vec<u8>)) {
    let word = ask_field(cx, name, None, b"", b"");
    command(cx, |line| {
        line.extend_from_slice(&word.bytes());
        write_rest(line);
    });
}

fn ask_field<H: Host>(
    cx: &mut Cx<'_, H>,
    name: &[u8],
    value: Option<&[u8]>,
    field: &[u8],
    argument: &[u8],
) -> Text {
    let Some((mut session, context)) = Session::calling(cx) else { return Text::UNSET };
    H::field(&mut session, context, Field { name, value, field, argument })
}

fn entity_field<H: Host>(cx: &mut Cx<'_, H>, thing: Entity, asked: &[u8], argument: &[u8]) -> Text {
    if cx.host.running().is_some_and(|run| run.owner == thing) {
        return ask_field(cx, b"self", None, asked, argument);
    }
    let mut room = [0; 21];
    let value = if thing == Entity::NONE { &[] } else { mark(thing.0, &mut room) };
    ask_field(cx, UNNAMED, Some(value), asked, argument)
}

#[inline(always)]
fn variable<H: Host>(cx: &mut Cx<'_, H>, name: &Text, or_built_in: bool) -> Text {
    let Some(context) = context(cx) else { return Text::UNSET };
    if let Some(local) = cx.host.host.local(context, name) {
        return local.into();
    }
    match cx.host.host.global(context, name) {
        Some(global) => global.into(),
        None if or_built_in => built_in(cx, name),
        None => Text::UNSET,
    }
}

#[inline(never)]
fn built_in<H: Host>(cx: &mut Cx<'_, H>, name: &Text) -> Text {
    let value = ask_field(cx, &name.bytes(), None, b"", b"");
    if value.bytes().is_empty() { Text::UNSET } else { value }
}

fn log<H: Host>(cx: &mut Cx<'_, H>, message: &[u8]) {
    if let Some(run) = cx.host.running().filter(|run| run.phase == Phase::Running) {
        let place = run.program.place(&run.header, cx.vm.place(cx.unit().module()).pc);
        cx.host.host.script_error(place, message);
    }
}

#[inline(always)]
fn entity(text: Option<&[u8]>) -> Option<Entity> {
    let [ENTITY_MARK, digits @ ..] = text? else { return None };
    let append = |id: i64, &digit: &u8| {
        id.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty()).map(Entity)
}

/// The entity that the game's text stands for, or none.
#[inline(always)]
pub(super) fn hosted_entity(text: Option<&[u8]>) -> Result<Entity, FaultKind> {
    match (entity(text), text) {
        (None, Some([0..b' ', b'0'..=b'9', ..])) => Err(FaultKind::Raised(
            "the game's entities start with a control character, where trigc needs `}`".into(),
        )),
        (found, _) => Ok(found.unwrap_or_default()),
    }
}
