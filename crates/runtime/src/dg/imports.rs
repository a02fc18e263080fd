//! Carries the imports of a hosted program to its [`Host`].

use alloc::format;
use alloc::vec::Vec;
use core::mem::take;

use trigc_dg_text::Wait;
use trigc_dg_text::value::ENTITY_MARK;
use trigc_vm::Handle;

use super::{Definition, Field, Host, Interpreter, Session};
use crate::hosts::dg::*;
use crate::{Context, Entity, FaultKind, Linker, Port, Text, Type, Value};

/// The name under which a game is shown a value that has none.
const UNNAMED: &[u8] = trigc_dg_text::CHAIN_VARIABLE;

type Cx<'a, H> = Context<'a, Interpreter<H>>;

pub(super) fn linker<H: Host>() -> Linker<Interpreter<H>> {
    let mut linker = Linker::<Interpreter<H>>::new(INTERFACE);
    linker.functions.define(|cx, HostedResume { instance }| cx.resume(Handle(instance)));
    linker.functions.define(|_, HostedEntity { text }| match (entity(&text), &*text.bytes()) {
        (None, [0..b' ', b'0'..=b'9', ..]) => Err(FaultKind::Raised(
            "the game's entities start with a control character, where trigc needs `}`".into(),
        )),
        (found, _) => Ok(found.unwrap_or_default()),
    });
    linker
        .define(|cx, HostedDefine { definition, trigger, vnum, kind }| {
            let record = Handle(definition);
            cx.host.announced.push(Definition { program: 0, record, trigger, vnum, kind });
        })
        .define(|cx, HostedCommand { line }| command(cx, &[&line.bytes()]))
        .define(|cx, HostedAlias { name, rest }| {
            let word = field(cx, &name.bytes(), None, b"", b"");
            command(cx, &[&word.bytes(), b" ", &rest.bytes()]);
        })
        .define(|cx, HostedField { name, value, field: asked, argument }| {
            let (name, bytes) = (name.bytes(), value.bytes());
            let name = if name.is_empty() && value.is_set() { UNNAMED } else { &name };
            field(cx, name, value.is_set().then_some(&bytes), &asked.bytes(), &argument.bytes())
        })
        .define(|cx, HostedEntityField { thing, field, argument }| {
            entity_field(cx, thing, &field.bytes(), &argument.bytes())
        })
        .define(|cx, HostedLocal { name }| ask(cx, |host, it| host.local(it, &name.bytes())))
        .define(|cx, HostedVariable { name, or_built_in }| variable(cx, &name.bytes(), or_built_in))
        .define(|cx, HostedSetLocal { name, value }| {
            if value.is_set() {
                ask(cx, |host, it| host.set_local(it, &name.bytes(), &value.bytes()));
            }
        })
        .define(|cx, HostedDelay { text }| {
            let (hour, now) = (cx.host.host.pulses_per_hour(), cx.host.host.pulse_of_day());
            Wait::parse_for(&text.bytes(), hour).delay_for(now, hour).unwrap_or(-1)
        })
        .define(|cx, HostedLog { message }| log(cx, &message.bytes()))
        // A body calls these without asking whether it is hosted, since their arguments lose nothing.
        .define(|cx, it: Command| command(cx, &[&it.text.bytes()]))
        .define(|cx, it: Say| command(cx, &[b"say ", &it.text.bytes()]))
        .define(|cx, it: Emote| command(cx, &[b"emote ", &it.text.bytes()]))
        .define(|cx, it: Cast| command(cx, &[b"dg_cast ", &it.text.bytes()]))
        .define(|cx, FullCommand { word }| {
            field(cx, UNNAMED, Some(&word.bytes()), b"mudcommand", b"")
        })
        .define_with(typed_field)
        // The rest are the dispatcher's, and no hosted script reaches them.
        .ignore_other_actions()
        .ignore_other_queries();
    linker
}

fn typed_field<H: Host>(
    port: Port<'_>,
) -> Option<impl Fn(&mut Cx<'_, H>, &[Value]) -> Option<Value> + use<H>> {
    let name = alloc::string::String::from(port.name().strip_prefix("field_")?);
    let gives_entity = port.result() == Some(Type::Entity);
    Some(move |cx: &mut Cx<'_, H>, args: &[Value]| {
        let answer = match args {
            [Value::Entity(thing)] => entity_field(cx, *thing, name.as_bytes(), b""),
            [Value::Entity(thing), Value::Text(argument)] => {
                entity_field(cx, *thing, name.as_bytes(), &argument.bytes())
            }
            _ => return None,
        };
        if !gives_entity {
            return Some(answer.into());
        }
        if entity(&answer).is_none() && !answer.bytes().is_empty() {
            let message = format!(
                "The field `{name}` gave '{answer}', where this --target expects an entity."
            );
            log(cx, message.as_bytes());
        }
        entity(&answer).map(Value::from)
    })
}

/// The session for a call of the game's, and the context of the run that makes it.
fn session<'a, H: Host>(cx: &'a mut Cx<'_, H>) -> Option<(Session<'a, H>, H::Context)> {
    let (program, context) = cx.host.running().map(|run| (run.definition.program, run.context))?;
    Some((Session { interpreter: cx.host, in_hand: Some((program, cx.vm)) }, context))
}

fn ask<H: Host, T: Default>(
    cx: &mut Cx<'_, H>,
    question: impl FnOnce(&mut H, H::Context) -> T,
) -> T {
    let context = cx.host.running().map(|run| run.context);
    context.map(|context| question(&mut cx.host.host, context)).unwrap_or_default()
}

fn command<H: Host>(cx: &mut Cx<'_, H>, parts: &[&[u8]]) {
    let mut line: Vec<u8> = take(&mut cx.host.spare_line);
    line.clear();
    parts.iter().for_each(|part| line.extend_from_slice(part));
    if let Some((mut session, context)) = session(cx) {
        H::command(&mut session, context, &line);
    }
    cx.host.spare_line = line;
}

fn field<H: Host>(
    cx: &mut Cx<'_, H>,
    name: &[u8],
    value: Option<&[u8]>,
    field: &[u8],
    argument: &[u8],
) -> Text {
    let Some((mut session, context)) = session(cx) else { return Text::UNSET };
    H::field(&mut session, context, Field { name, value, field, argument })
}

fn entity_field<H: Host>(cx: &mut Cx<'_, H>, thing: Entity, asked: &[u8], argument: &[u8]) -> Text {
    if cx.host.running().is_some_and(|run| run.owner == thing) {
        return field(cx, b"self", None, asked, argument);
    }
    // The mark, and the most digits that an id has with its sign.
    let mut text = [ENTITY_MARK; 21];
    let id = Text::from(thing.0);
    let id = id.bytes();
    text[1..=id.len()].copy_from_slice(&id);
    let value = if thing == Entity::NONE { &[] } else { &text[..=id.len()] };
    field(cx, UNNAMED, Some(value), asked, argument)
}

fn variable<H: Host>(cx: &mut Cx<'_, H>, name: &[u8], or_built_in: bool) -> Text {
    let found = ask(cx, |host, context| match host.local(context, name) {
        local if local.is_set() => local,
        _ => host.global(context, name),
    });
    if found.is_set() || !or_built_in {
        return found;
    }
    Some(field(cx, name, None, b"", b"")).filter(|it| !it.bytes().is_empty()).unwrap_or_default()
}

fn log<H: Host>(cx: &mut Cx<'_, H>, message: &[u8]) {
    let current = cx.host.current;
    if let Some(((mut session, _), index)) = session(cx).zip(current)
        && let Some(place) = session.place_of(index)
    {
        session.host().script_error(place, message);
    }
}

fn entity(text: &Text) -> Option<Entity> {
    let bytes = text.bytes();
    str::from_utf8(bytes.strip_prefix(&[ENTITY_MARK])?).ok()?.parse().ok().map(Entity)
}
