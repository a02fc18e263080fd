//! DG's text rules, and late evaluation of text that a script makes while it runs.

mod variables;

use alloc::vec::Vec;

use trigc_dg_text::value::{self, is_numeric};
use trigc_dg_text::{
    Operator, Owner, ScriptCommand, Statement, TextField, Variables, Verb, Wait, Words, arglist,
};
use trigc_vm::{Handle, Vm};

use crate::hosts::dg::*;
use crate::linker::Functions;
use crate::support::borrowing::define_borrowing;
use crate::{Context, Text, Ticks, Unit};

pub(super) fn functions<H: 'static>(unit: &Unit) -> Functions<H> {
    let mut functions = Functions::default();
    variables::define(&mut functions, unit.module());
    macro_rules! pure {
        ($($port:ident { $($field:ident),* } => $result:expr;)*) => {$(
            define_borrowing!(functions, |cx, $port { $($field),* }| {
                cx.vm.spend(CALL_WORK $(+ $field.cost())*)?;
                $result
            });
        )*};
    }
    pure! {
        TextSkipSpaces { text } => part(text, value::skip_spaces);
        TextTrim { text } => part(text, value::trim);
        TextCar { text } => part(text, TextField::car);
        TextCdr { text } => part(text, TextField::cdr);
        TextRaise { text } => raise(text);
        TextLower { text } => lower(&text.bytes());
        TextArgument { text } => optional(Some(Words::new(&text.bytes()).argument()).filter(|it| !it.is_empty()));
        TextAfterArgument { text } => part(text, |text| {
            let mut words = Words::new(text);
            words.argument();
            words.rest()
        });
        TextInt { text } => (long(text) as i32).into();
        TextLong { text } => long(text);
        TextCaseNumber { text } => compared_number(text).map_or(1 << 32, i64::from);
        TextIsTrue { text } => text.number().map_or_else(|| value::is_true(&text.bytes()), |it| it != 0);
        TextIsInert { text } => text.number().map_or_else(|| trigc_dg_text::is_inert(&text.bytes()), |it| it >= 0);
        TextHas { text, part } => value::find(&text.bytes(), &part.bytes()).is_some();
        TextEqual { left, right } => left == right || operate(Operator::Equal, left, right) != 0;
        TextOperate { operator, left, right } => nth(&Operator::ALL, operator).map_or(0, |it| operate(it, left, right));
        TextVerb { line } => Verb::of(&line.bytes()) as i64;
        TextName { line } => lower(&line.bytes()[Statement::parse(&line.bytes()).name]);
        TextRest { line } => part(line, |line| &line[Statement::parse(line).rest]);
        TextScriptCommand { kind, word } => nth(&Owner::ALL, kind).and_then(|it| it.command(&word.bytes())).map_or(-1, |it| it as i64);
        TextAlias { kind, name } => alias(kind, &name.bytes()).unwrap_or_default().as_slice().into();
        TextDelay { text, pulse_of_day } => Wait::parse(&text.bytes()).delay(pulse_of_day).unwrap_or(-1);
        TextExtract { text } => optional(Statement::extracted(&text.bytes()).as_deref());
        TextLetter { text } => optional(Statement::letter(&text.bytes()));
        TextIsKeyword { word, keywords } => trigc_dg_text::is_keyword_of(&word.bytes(), &keywords.bytes());
        TextMatchesCommand { arglist, word } => arglist::matches_command(&arglist.bytes(), &word.bytes());
    }
    functions.define(|cx, TextMatchesText { arglist, narg, text }| {
        // Each word of the list may be sought in the whole text.
        let words = if narg == 0 { 1 } else { arglist::phrases(&arglist.bytes()).count() };
        cx.vm
            .spend(words.saturating_mul(CALL_WORK + text.cost()).saturating_add(arglist.cost()))?;
        Ok(match narg {
            0 => arglist::matches_phrase(&arglist.bytes(), &text.bytes()),
            _ => arglist::matches_any(&arglist.bytes(), &text.bytes()),
        })
    });
    // These three pay as they go. The last `spend` is the fault, if the fuel ran out on the way.
    functions.define(|cx, TextCalculate { expression }| {
        let result = trigc_dg_text::evaluate(&expression.bytes(), &mut NoVariables(cx.vm));
        cx.vm.spend(0).map(|()| value::int(&result).into())
    });
    functions.define(|cx, TextEvaluate { expression }| {
        let result = trigc_dg_text::evaluate(&expression.bytes(), &mut Trigger(cx));
        cx.vm.spend(0).map(|()| result.as_slice().into())
    });
    functions.define(|cx, TextSubstitute { text }| {
        let result = trigc_dg_text::substitute(&text.bytes(), &mut Trigger(cx));
        cx.vm.spend(0).map(|()| result.as_slice().into())
    });
    functions.define(|cx, WakeTime { instance }| {
        Ok(Ticks(cx.vm.state.sleeper(Handle(instance)).map_or(-1, |(time, _)| time)))
    });
    // An interpreter puts its own in their place, and no other game's scripts get as far as these.
    macro_rules! unhosted {
        ($($port:ident)*) => {$(functions.define(|_, _: $port| Ok(Default::default()));)*};
    }
    unhosted! {
        HostedDefine HostedCommand HostedAlias HostedField HostedEntityField HostedEntity
        HostedSetLocal HostedDelay HostedLog
    }
    functions
}

/// In instructions: what any of these functions costs, and a byte at worst, as in a search that
/// starts to match everywhere.
const CALL_WORK: usize = 16;
const BYTE_WORK: usize = 4;

/// The fuel that reading an argument takes, beyond what every call pays.
trait Cost {
    fn cost(&self) -> usize;
}

impl Cost for i64 {
    fn cost(&self) -> usize {
        0
    }
}

impl Cost for Text {
    #[inline]
    fn cost(&self) -> usize {
        BYTE_WORK * self.stored_bytes().map_or(0, <[u8]>::len)
    }
}

/// The trigger that is evaluating, which the program answers for.
struct Trigger<'a, 'b, H>(&'a mut Context<'b, H>);

impl<H> Variables for Trigger<'_, '_, H> {
    fn look_up(&mut self, name: &[u8], field: &[u8], argument: &[u8], out: &mut Vec<u8>) {
        let found = self.0.call(LookUp {
            name: lower(name),
            field: lower(field),
            argument: argument.into(),
        });
        out.extend_from_slice(&found.bytes());
    }

    fn set_chain_variable(&mut self, value: &[u8]) {
        self.0.call(SetChainVariable { value: value.into() });
    }

    fn spend(&mut self, work: usize) -> bool {
        self.0.vm.spend(work).is_ok()
    }
}

struct NoVariables<'a>(&'a mut Vm);

impl Variables for NoVariables<'_> {
    fn look_up(&mut self, _: &[u8], _: &[u8], _: &[u8], _: &mut Vec<u8>) {}
    fn set_chain_variable(&mut self, _: &[u8]) {}

    fn spend(&mut self, work: usize) -> bool {
        self.0.spend(work).is_ok()
    }
}

/// A part of a text, which is shared and not copied when it is the whole. It is never unset.
fn part(text: &Text, cut: impl Fn(&[u8]) -> &[u8]) -> Text {
    let bytes = text.bytes();
    match cut(&bytes) {
        part if part.len() == bytes.len() && text.is_set() => text.clone(),
        part => part.into(),
    }
}

fn raise(text: &Text) -> Text {
    let (bytes, mut short) = (text.bytes(), [0; 64]);
    let Some(raised) = short.get_mut(..bytes.len()) else {
        let mut raised = Vec::new();
        TextField::ToUpper.apply(&bytes, &[], &mut raised);
        return raised.as_slice().into();
    };
    raised.copy_from_slice(&bytes);
    raised.first_mut().into_iter().for_each(u8::make_ascii_uppercase);
    (&*raised).into()
}

fn lower(text: &[u8]) -> Text {
    match text.iter().any(u8::is_ascii_uppercase) {
        true => text.to_ascii_lowercase().as_slice().into(),
        false => text.into(),
    }
}

fn optional(text: Option<&[u8]>) -> Text {
    text.map_or(Text::UNSET, Text::from)
}

fn nth<T: Copy>(all: &[T], index: i64) -> Option<T> {
    all.get(usize::try_from(index).ok()?).copied()
}

fn long(text: &Text) -> i64 {
    text.number().unwrap_or_else(|| value::long(&text.bytes()))
}

/// The number that a comparison reads, if it reads one.
fn compared_number(text: &Text) -> Option<i32> {
    (text.number().is_some() || is_numeric(value::trim(&text.bytes()))).then(|| long(text) as i32)
}

fn operate(operator: Operator, left: &Text, right: &Text) -> i64 {
    let numbers = left.number().zip(right.number());
    match numbers.and_then(|(left, right)| operator.compare_numbers(left as i32, right as i32)) {
        Some(holds) => holds.into(),
        None => operator.apply(&left.bytes(), &right.bytes()).into(),
    }
}

fn alias(kind: i64, name: &[u8]) -> Option<Vec<u8>> {
    let owner = nth(&Owner::ALL, kind)?;
    let command = owner.aliased(ScriptCommand::from_alias(name)?);
    Some([&[owner.letter()], command.name().as_bytes(), b" "].concat())
}
