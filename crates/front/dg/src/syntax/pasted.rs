//! Reads a trigger as a builder copies it: a record, what `tstat` prints, or only the commands.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, Line, Span, Spanned, quote, suggest};

use super::cursor::Cursor;
use super::lexer::marked_number;
use super::tree::kind_by_commands;
use super::{File, Grammar, Header, Kind, Text, Trigger, Types, Vnum, World, triggers};
use crate::rules;
use crate::target::Target;
use crate::vocabulary::{Filter, Vocabulary};

/// Adds the pasted triggers to `world`, in place of any that have their vnums.
pub(crate) fn paste<'a>(
    world: &mut World<'a>,
    file: File<'a>,
    (target, vocabulary, grammar): (Target, &Vocabulary, &Grammar),
    findings: &mut Findings,
) {
    let cursor = Cursor::new(file.id, file.source.bytes(), target, grammar.clone());
    let mut part = World::default();
    let first = cursor.plain_from(0).and_then(|ahead| cursor.peek(ahead));
    if first.is_some_and(|line| marked_number(line.trimmed(), b'#').is_some()) {
        let mut found = Findings::default();
        triggers::read(cursor, &mut part, &mut found);
        findings.extend(found.into_iter().filter(|it| it.rule != rules::MISSING_TERMINATOR));
    } else {
        // Bare commands get the free vnum that a script is least likely to name.
        let taken: FxHashSet<_> = world.triggers.iter().map(|it| it.vnum.value).collect();
        let unused = (0..=vocabulary.highest_vnum).rev().map(Vnum).find(|it| !taken.contains(it));
        part.add(listed(cursor, unused.unwrap_or(Vnum(0)), vocabulary, findings));
    }
    let key = |it: &Trigger<'_>| (it.vnum.value, target.numbers_kinds_apart().then_some(it.kind));
    let replaced: FxHashSet<_> = part.triggers.iter().map(key).collect();
    let gone: Vec<_> = world.triggers.extract_if(.., |it| replaced.contains(&key(it))).collect();
    world.comments.retain(|&comment| !gone.iter().any(|it| it.span.contains(comment)));
    world.append(part);
    world.settle_kinds();
}

/// What `tstat` says of a trigger. Any of it may be left out.
#[derive(Default)]
struct Listing<'a> {
    name: Option<Line<'a>>,
    vnum: Option<Line<'a>>,
    kind: Option<Line<'a>>,
    types: Option<Line<'a>>,
    number: Option<Line<'a>>,
    arglist: Option<Line<'a>>,
    commands: Vec<Line<'a>>,
}

impl<'a> Listing<'a> {
    fn take(&mut self, whole: Line<'a>) {
        let line = whole.trimmed();
        let starts = |label: &str| line.bytes.starts_with(label.as_bytes());
        if starts("Name: '") {
            self.name = between(line, "Name: '", "',  VNum:");
            self.vnum = between(line, "VNum: [", "]");
        } else if starts("Trigger Intended Assignment:") {
            self.kind = between(line, ":", ",");
        } else if starts("Trigger Type:") {
            self.types = between(line, ":", ",").filter(|it| !it.bytes.is_empty()).or(self.types);
            self.number = between(line, ", Numeric Arg:", ",").or(self.number);
            self.arglist = between(line, ", Arg list:", "\n").or(self.arglist);
        } else if line.bytes == b"Commands:" {
            // What came before was the prompt.
            self.commands.clear();
        } else if !starts("[ Return to continue") && !matches!(line.bytes, b"~" | b"$~") {
            self.commands.push(without_number(whole));
        }
    }
}

/// The game's editor can list a line as `  12: text`.
fn without_number(line: Line<'_>) -> Line<'_> {
    let is_number = |bytes: &[u8]| !bytes.is_empty() && bytes.iter().all(u8::is_ascii_digit);
    match line.bytes.split_once_str(":") {
        Some((start, _)) if is_number(start.trim_ascii()) => {
            between(line, ":", "\n").unwrap_or(line)
        }
        _ => line,
    }
}

/// What follows `label`, up to `end` or else the end of the line.
fn between<'a>(line: Line<'a>, label: &str, end: &str) -> Option<Line<'a>> {
    let start = line.bytes.find(label)? + label.len();
    let end = line.bytes[start..].find(end).map_or(line.bytes.len(), |length| start + length);
    Some(
        Line { bytes: &line.bytes[start..end], span: line.span.slice(start..end), ..line }
            .trimmed(),
    )
}

fn listed<'a>(
    mut cursor: Cursor<'a>,
    unused: Vnum,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Trigger<'a> {
    let (start, mut listing) = (Span::new(cursor.file, 0..0), Listing::default());
    std::iter::from_fn(|| cursor.next()).for_each(|line| listing.take(line));
    let span = start.to(cursor.previous());
    let grammar = cursor.grammar.clone();
    let (body, is_whole) = triggers::commands(cursor, &listing.commands, findings);
    let kind = match listing.kind.map(|it| (kind_named(it.bytes, vocabulary), it)) {
        Some((Some(kind), line)) => Spanned::new(kind, line.span),
        Some((None, line)) => {
            let message = format!("there is no kind of owner called {}", quote(line.bytes));
            let finding = Diagnostic::new(rules::UNKNOWN_OWNER_KIND, line.span, message);
            findings.push(finding.help("write `mob`, `object` or `room`"));
            Spanned::new(kind_by_commands(&body), line.span)
        }
        None => {
            let likeliest = [kind_by_commands(&body)].into_iter().chain(Kind::STOCK);
            let fits = |&kind: &Kind| {
                listing.types.is_none_or(|names| types(names, kind, vocabulary).is_ok())
            };
            Spanned::new(likeliest.into_iter().find(fits).unwrap_or(Kind::Mob), start)
        }
    };
    let header = header(&listing, kind, vocabulary, findings);
    let text = |line: Line<'a>| match line.bytes {
        b"None" => Text { span: line.span.before(), ..Text::default() },
        bytes => Text::read(bytes, line.span, &grammar),
    };
    let vnum = listing.vnum.and_then(number).map(|it| it.map(Vnum));
    Trigger {
        span,
        vnum: vnum.unwrap_or(Spanned::new(unused, start)),
        name: listing.name.map_or(Text { bytes: b"stdin".into(), span: start }, text),
        kind: kind.value,
        header,
        arglist: listing.arglist.map_or(Text { span: start, ..Text::default() }, text),
        body,
        is_whole,
    }
}

/// It may stand between colour codes, each of which runs from an escape to an `m`.
fn number(line: Line<'_>) -> Option<Spanned<i32>> {
    let mut words = line.bytes.split(|byte| b"\x1bm ".contains(byte));
    Some(Spanned::new(words.find_map(|word| word.to_str().ok()?.parse().ok())?, line.span))
}

fn kind_named(name: &[u8], vocabulary: &Vocabulary) -> Option<Kind> {
    let name = name.to_ascii_lowercase();
    let stock = [("mob", Kind::Mob), ("obj", Kind::Object), ("room", Kind::Room)];
    let forks = vocabulary.kinds.iter().map(|it| (it.name.as_str(), it.kind));
    stock.into_iter().chain(forks).find(|it| name.starts_with(it.0.as_bytes())).map(|it| it.1)
}

/// Without types the header counts as faulty, so that nothing is concluded from it.
fn header(
    listing: &Listing<'_>,
    kind: Spanned<Kind>,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Header {
    let span = listing.types.map_or(kind.span, |it| it.span);
    let types = listing.types.map(|names| types(names, kind.value, vocabulary));
    let types = types.and_then(|types| types.map_err(|finding| findings.push(*finding)).ok());
    let given = listing.number.and_then(number);
    let first = types.and_then(|types| {
        let mut filters = vocabulary.types_of(kind.value, types).map(|it| it.filter);
        filters.find(|filter| matches!(filter, Filter::Places | Filter::Hour))
    });
    let always = match first {
        Some(Filter::Places) => 7,
        Some(_) => 12,
        None => 100,
    };
    Header {
        span,
        kind: Some(kind),
        types: types.unwrap_or_default(),
        types_span: span,
        narg: given.map_or(always, |it| it.value),
        narg_span: given.map(|it| it.span),
        is_faulty: types.is_none(),
        lacks_arglist: listing.arglist.is_none(),
    }
}

/// Names such as `Global Random`, some of which have two words.
fn types(names: Line<'_>, kind: Kind, vocabulary: &Vocabulary) -> Result<Types, Box<Diagnostic>> {
    let known = || vocabulary.types.iter().filter(|known| known.kind == kind);
    let (mut types, mut rest) = (Types::default(), names.bytes);
    while !rest.is_empty() && rest != b"NOBITS" {
        let comes_next = |name: &str| {
            rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
                && rest.get(name.len()).is_none_or(u8::is_ascii_whitespace)
        };
        let Some(found) = known().find(|known| comes_next(&known.name)) else {
            let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest);
            let at = names.bytes.len() - rest.len();
            let message = format!("{} is not a type of {} trigger", quote(word), kind.noun());
            let all: Vec<_> = known().map(|known| known.name.as_str()).collect();
            let span = names.span.slice(at..at + word.len());
            let finding = Diagnostic::new(rules::UNKNOWN_TRIGGER_TYPE, span, message)
                .help(format!("the types are: {}", all.join(", ")));
            return Err(finding.did_you_mean(suggest::nearest(word, all)).into());
        };
        types.mask |= Types::bit(found.letter);
        rest = rest[found.name.len()..].trim_ascii_start();
    }
    Ok(types)
}
