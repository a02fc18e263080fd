//! Reads the line `attach flags narg`, or the manual's `flags narg`.

use chumsky::prelude::*;
use trigc_diagnostics::{Diagnostic, Findings, Fix, Line, Safety, Severity, Span, Spanned, quote};

use super::lexer::{Token, tokens};
use super::{Header, Kind, Types};
use crate::rules;
use crate::target::Target;

type Field<'a> = Spanned<Token<'a>>;

/// A header as it is written, before the engine's reading of it is worked out.
struct Fields<'a> {
    kind: Option<Spanned<i32>>,
    flags: Field<'a>,
    /// Words between the flags and the number, at which the engine stops reading.
    strays: Vec<Field<'a>>,
    narg: Option<Spanned<i32>>,
}

fn grammar<'t, 'a: 't>() -> impl Parser<'t, &'t [Field<'a>], Fields<'a>> {
    let number =
        any().filter_map(|field: Field<'a>| Some(Spanned::new(field.value.number()?, field.span)));
    let word = any().filter(|field: &Field<'a>| field.value.number().is_none());
    let start = number.map(Some).then(any()).or(word.map(|flags| (None, flags)));
    start
        .then(word.repeated().collect())
        .then(number.or_not())
        .then_ignore(any().repeated())
        .map(|(((kind, flags), strays), narg)| Fields { kind, flags, strays, narg })
}

/// Whether `line` is a header beyond doubt, which tells the reader where it is after a fault.
pub(super) fn is_header(line: Line<'_>) -> bool {
    let is_flags = |word: &[u8]| word.iter().all(u8::is_ascii_alphanumeric);
    match tokens(line).map(|token| token.value).take(4).collect::<Vec<_>>()[..] {
        [Token::Number(0..=9), Token::Word(flags), Token::Number(_), ..] => is_flags(flags),
        [Token::Number(0..=9), Token::Number(_), ..] => true,
        [Token::Word(flags), Token::Number(_)] => flags.len() <= 3 && is_flags(flags),
        _ => false,
    }
}

pub(super) fn read(line: Line<'_>, target: Target, findings: &mut Findings) -> Header {
    let found: Vec<_> = tokens(line).collect();
    if let Some((kind, finding)) = kind_as_word(&found) {
        findings.push(finding);
        return Header { span: line.span, kind: Some(kind), is_faulty: true, ..Header::default() };
    }
    let Some(fields) = grammar().parse(&found).into_output() else {
        findings.push(malformed(line.span));
        return Header { span: line.span, is_faulty: true, ..Header::default() };
    };
    let types = types(fields.flags.value);
    let fault = fault(line, &fields, types, target);
    let narg = fields.narg.filter(|_| fields.strays.is_empty());
    let header = Header {
        span: line.span,
        kind: fields.kind.map(|kind| kind.map(Kind::numbered)),
        types,
        types_span: fields.flags.span,
        narg: narg.map_or(0, |narg| narg.value),
        narg_span: narg.map(|narg| narg.span),
        is_faulty: fault.is_some(),
        lacks_arglist: false,
    };
    findings.extend(fault);
    header
}

pub(super) fn malformed(span: Span) -> Diagnostic {
    Diagnostic::new(
        rules::MALFORMED_HEADER,
        span,
        "this trigger's header is not `kind types number`",
    )
    .label("the trigger never runs")
    .help("write, for example, `0 g 100`: a mob (0) greets (g) every time (100)")
}

/// `mob g 100`. With only two fields, `mob` is three type letters in the manual's form.
fn kind_as_word(fields: &[Field<'_>]) -> Option<(Spanned<Kind>, Diagnostic)> {
    let [Spanned { value: Token::Word(word), span }, _, _, ..] = *fields else { return None };
    let number = match &word.to_ascii_lowercase()[..] {
        b"mob" | b"mobile" => 0,
        b"obj" | b"object" => 1,
        b"room" | b"wld" => 2,
        _ => return None,
    };
    let message = format!("the kind of owner is a number, not {}", quote(word));
    let finding = Diagnostic::new(rules::MALFORMED_HEADER, span, message)
        .label("the trigger never runs")
        .help(format!("write `{number}`: 0 is a mob, 1 an object and 2 a room"))
        .fix(Fix::replace(Safety::Unsafe, span, number.to_string()));
    Some((Spanned::new(Kind::numbered(number), span), finding))
}

fn types(flags: Token<'_>) -> Types {
    match flags {
        Token::Number(mask) => Types { mask: mask as u64, has_further_words: false },
        Token::Word(letters) => Types {
            mask: letters.iter().fold(0, |mask, &letter| mask | Types::bit(letter)),
            has_further_words: letters.iter().any(|byte| matches!(byte, b'1'..=b'9')),
        },
    }
}

fn fault(line: Line<'_>, fields: &Fields<'_>, types: Types, target: Target) -> Option<Diagnostic> {
    let words = || fields.strays.iter().map(|stray| slice(line, stray.span));
    match (fields.strays.last(), fields.narg) {
        (Some(last), Some(_)) if words().flatten().all(u8::is_ascii_alphabetic) => {
            let span = fields.flags.span.to(last.span);
            let joined = [slice(line, fields.flags.span)].into_iter().chain(words());
            let joined: Vec<u8> = joined.flatten().copied().collect();
            let finding = Diagnostic::new(
                rules::SPACED_TYPE_LETTERS,
                span,
                "there is a space between the type letters",
            )
            .label("the game drops the letters after the space, and reads the number as 0")
            .help(format!("write {}", quote(&joined)));
            Some(finding.fix(Fix::replace(Safety::Unsafe, span, joined)))
        }
        (Some(last), _) => {
            let message =
                format!("{} is in the place of the header's number", quote(slice(line, last.span)));
            let finding = Diagnostic::new(rules::MALFORMED_HEADER, last.span, message);
            Some(
                finding
                    .label("the game reads the number as 0")
                    .help("write the type letters as one word, and then a whole number"),
            )
        }
        (None, None) if fields.kind.is_none() => Some(malformed(line.span)),
        (None, None) if types.mask != 0 || target == Target::Manual => {
            let finding = Diagnostic::new(
                rules::MISSING_NARG,
                line.span,
                "the header has no number after its types",
            )
            .label("the game takes 0, which is no chance at all for most types")
            .help("add the number, such as `100`; a type that has no use for it still needs one");
            Some(if target == Target::Manual { finding.severity(Severity::Error) } else { finding })
        }
        _ => None,
    }
}

fn slice(line: Line<'_>, span: Span) -> &[u8] {
    &line.bytes[(span.start - line.span.start) as usize..(span.end - line.span.start) as usize]
}
