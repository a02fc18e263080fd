//! Reads a `.trg` file.
//!
//! A string runs to its `~` however far away that is, so one lost `~` would swallow the next
//! record. This reader looks for the start of that record, reports the `~`, and goes on from there.

use std::borrow::Cow;

use trigc_diagnostics::{Diagnostic, Findings, Fix, Line, Safety, Span, Spanned, quote};

use super::cursor::{Cursor, is_filler};
use super::lexer::marked_number;
use super::{Body, Header, Kind, Text, Trigger, Vnum, World, header};
use crate::rules;
use crate::vocabulary::Quirk;

/// The engine cuts a longer line of a string into pieces of this size.
pub(crate) const LONGEST_LINE: usize = 511;
/// The same for a line outside a string, which needs room for its line end.
const LONGEST_PLAIN_LINE: usize = 254;
const STRING_LIMIT: usize = 49_152;
const USUAL_LINES: usize = 24;

pub(super) fn read<'a>(cursor: Cursor<'a>, world: &mut World<'a>, findings: &mut Findings) {
    Reader { cursor, world, findings, indent: &[], has_noted_manual_form: false }.file();
}

/// Commands that stand in no record, and whether all of them were taken.
pub(super) fn commands<'a>(
    cursor: Cursor<'a>,
    lines: &[Line<'a>],
    findings: &mut Findings,
) -> (Body<'a>, bool) {
    let world = &mut World::default();
    let mut reader = Reader { cursor, world, findings, indent: &[], has_noted_manual_form: false };
    let mut texts = Vec::new();
    lines.iter().for_each(|line| reader.push_cut(line.bytes, line.span, &mut texts));
    let size = lines.iter().map(|line| line.bytes.len() + "\r\n".len()).sum();
    let Lines { texts, is_closed } =
        reader.bounded(Lines { texts, is_closed: true }, size, Part::Body);
    (Body::new(texts, &reader.cursor.grammar), is_closed)
}

struct Reader<'a, 'r> {
    cursor: Cursor<'a>,
    world: &'r mut World<'a>,
    findings: &'r mut Findings,
    /// The white space before the current record's `#`, which its other lines share.
    indent: &'a [u8],
    has_noted_manual_form: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Name,
    Arglist,
    Body,
}

impl Part {
    fn noun(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Arglist => "argument list",
            Self::Body => "commands",
        }
    }
}

/// The lines of a string, without its `~`.
struct Lines<'a> {
    texts: Vec<Text<'a>>,
    is_closed: bool,
}

impl<'a> Reader<'a, '_> {
    fn file(&mut self) {
        let mut is_complete = true;
        while !self.findings.is_full(self.cursor.file) {
            self.skip_filler();
            if self.cursor.is_terminator(0) {
                return self.past_terminator();
            }
            let Some(line) = self.cursor.next() else { break };
            if let Some((vnum, span)) = marked_number(line.trimmed(), b'#') {
                self.indent = &line.bytes[..(span.start - line.span.start) as usize];
                let trigger = self.record(Spanned::new(Vnum(vnum), span));
                is_complete = trigger.is_whole;
                self.world.add(trigger);
            } else {
                self.junk(line);
            }
        }
        if is_complete {
            self.missing_terminator();
        }
    }

    fn record(&mut self, vnum: Spanned<Vnum>) -> Trigger<'a> {
        let name = self.string(Part::Name);
        let header = self.header();
        let mut is_whole = header.is_some();
        let header = header.unwrap_or_else(|| {
            self.findings.extend(name.is_closed.then(|| header::malformed(vnum.span)));
            Header { span: vnum.span, is_faulty: true, ..Header::default() }
        });
        let (arglist, body) = self.arglist_and_body(vnum, &mut is_whole);
        if !self.indent.is_empty() || (header.kind.is_none() && !header.is_faulty) {
            self.note_manual_form(if self.indent.is_empty() { header.span } else { vnum.span });
        }
        Trigger {
            span: vnum.span.to(self.cursor.previous()),
            vnum,
            name: joined(name.texts),
            kind: header.kind.map_or(Kind::Mob, |kind| kind.value),
            header,
            arglist: joined(arglist),
            body: Body::new(body, &self.cursor.grammar),
            is_whole,
        }
    }

    fn header(&mut self) -> Option<Header> {
        self.skip_filler();
        let line = self.cursor.peek(0)?;
        if self.is_record_boundary(0) || self.cursor.tilde(line).is_some() {
            return None;
        }
        self.cursor.next();
        Some(header::read(line.trimmed(), self.cursor.target, self.findings))
    }

    fn arglist_and_body(
        &mut self,
        vnum: Spanned<Vnum>,
        is_whole: &mut bool,
    ) -> (Vec<Text<'a>>, Vec<Text<'a>>) {
        if !*is_whole && self.is_at_record_boundary() {
            return Default::default();
        }
        let mut arglist = self.string(Part::Arglist);
        if self.is_at_record_boundary()
            && self.cursor.peek(0).is_none_or(|line| {
                !line.bytes.ends_with(b"~") || line.trimmed().bytes.starts_with(b"$")
            })
        {
            // One string stands where two should, so the commands were read as the argument list.
            if arglist.is_closed && *is_whole {
                let span = arglist.texts.first().map_or(vnum.span, |text| text.span);
                let message = format!(
                    "trigger {} has no `~` between its argument list and its commands",
                    vnum.value
                );
                let help = "end the argument list with `~`; if there is none, put `~` on a line of its own after the header";
                self.findings.push(
                    Diagnostic::new(rules::MISSING_TILDE, span, message)
                        .stops_reading()
                        .label(SWALLOWS)
                        .help(help),
                );
            }
            *is_whole = false;
            arglist.texts.truncate(1);
            return (arglist.texts, Vec::new());
        }
        let body = self.string(Part::Body);
        *is_whole &= body.is_closed || self.cursor.peek(0).is_some();
        let may_be_blank = self.cursor.grammar.quirks.has(Quirk::BlankBodies);
        if body.is_closed && !may_be_blank && body.texts.iter().all(|text| text.bytes.is_empty()) {
            let finding = Diagnostic::new(
                rules::EMPTY_BODY,
                vnum.span,
                format!("trigger {} has no commands", vnum.value),
            );
            self.findings.push(
                finding
                    .label("the game crashes when it boots")
                    .help("add a line, even a comment such as `* not written yet`"),
            );
        }
        (arglist.texts, body.texts)
    }

    fn string(&mut self, part: Part) -> Lines<'a> {
        let texts = Vec::with_capacity(if part == Part::Body { USUAL_LINES } else { 1 });
        let mut lines = Lines { texts, is_closed: false };
        let mut size = 0;
        while let Some(line) = self.cursor.peek(0)
            && !self.is_past_string(part, lines.texts.is_empty())
        {
            self.cursor.next();
            let tilde = self.cursor.tilde(line).or_else(|| self.tilde_before_spaces(line, part));
            let start = if !self.indent.is_empty() && line.bytes.starts_with(self.indent) {
                self.indent.len()
            } else {
                0
            };
            let end = tilde.unwrap_or(line.bytes.len()).max(start);
            size += end - start + "\r\n".len();
            self.push_cut(&line.bytes[start..end], line.span.slice(start..end), &mut lines.texts);
            if tilde.is_some() {
                lines.is_closed = true;
                break;
            }
        }
        if !lines.is_closed {
            self.missing_tilde(part);
        }
        self.bounded(lines, size, part)
    }

    fn bounded(&mut self, mut lines: Lines<'a>, size: usize, part: Part) -> Lines<'a> {
        if let Some(first) = lines.texts.first().filter(|_| size >= STRING_LIMIT) {
            let message = format!(
                "this trigger has {size} bytes in its {}, and the game holds under {STRING_LIMIT}",
                part.noun()
            );
            let finding =
                Diagnostic::new(rules::TRIGGER_TOO_LONG, first.span, message).stops_reading();
            self.findings.push(finding.label(STOPS_BOOT).help("split it into two triggers"));
            // The checks take a body's size to be bounded.
            lines = Lines { texts: Vec::new(), is_closed: false };
        }
        lines
    }

    /// Whether the next line plainly belongs to what follows the string.
    fn is_past_string(&self, part: Part, is_first_line: bool) -> bool {
        let is_header = || {
            self.cursor
                .peek(0)
                .is_some_and(|line| header::is_header(line) && self.cursor.tilde(line).is_none())
        };
        self.is_record_boundary(0) || (part == Part::Name && !is_first_line && is_header())
    }

    /// A `~` with spaces after it is text, but where a string has to end it is meant as the end.
    fn tilde_before_spaces(&mut self, line: Line<'a>, part: Part) -> Option<usize> {
        let tilde = line.bytes.trim_ascii_end().strip_suffix(b"~")?.len();
        if part == Part::Body && (is_filler(line) || !self.is_at_record_boundary()) {
            return None;
        }
        let spaces = line.span.slice(tilde + 1..line.bytes.len());
        let message = format!("the `~` after the {} has white space after it", part.noun());
        let finding = Diagnostic::new(
            rules::MISSING_TILDE,
            line.span.slice(tilde..line.bytes.len()),
            message,
        )
        .label("it ends a string only as the last character of a line, so the game does not boot")
        .help("remove the white space");
        self.findings.push(finding.fix(Fix::replace(Safety::Safe, spaces, "")));
        Some(tilde)
    }

    fn push_cut(&mut self, bytes: &'a [u8], span: Span, texts: &mut Vec<Text<'a>>) {
        if bytes.len() <= LONGEST_LINE {
            return texts.push(Text::read(bytes, span, &self.cursor.grammar));
        }
        let message = format!(
            "this line is {} bytes long, and the game reads {LONGEST_LINE} at most",
            bytes.len()
        );
        let finding =
            Diagnostic::new(rules::SPLIT_LINE, span.slice(LONGEST_LINE..bytes.len()), message);
        self.findings.push(
            finding
                .label("this part runs as a command of its own")
                .help("split it into two commands"),
        );
        for (index, piece) in bytes.chunks(LONGEST_LINE).enumerate() {
            let start = index * LONGEST_LINE;
            let span = span.slice(start..start + piece.len());
            texts.push(Text::read(piece, span, &self.cursor.grammar));
        }
    }

    fn is_at_record_boundary(&self) -> bool {
        self.cursor.plain_from(0).is_none_or(|ahead| self.is_record_boundary(ahead))
    }

    /// Whether the line `ahead` starts a record or ends the file, beyond doubt: a line of text may
    /// start with `#` or `$` too.
    fn is_record_boundary(&self, ahead: usize) -> bool {
        let Some(line) = self.cursor.peek(ahead) else { return true };
        if !matches!(line.bytes.trim_ascii_start(), [b'#' | b'$', ..]) {
            return false;
        }
        let line = line.trimmed();
        let is_ended =
            |it: Line<'a>| self.cursor.tilde(it).is_some() || it.trimmed().bytes.ends_with(b"~");
        let has_tilde = |at| self.cursor.peek(at).is_some_and(is_ended);
        match line.bytes {
            b"$" | b"$~" => !has_tilde(ahead + 1),
            [b'#', ..] if marked_number(line, b'#').is_some() => {
                let is_header = |at| self.cursor.peek(at).is_some_and(header::is_header);
                let header = self.cursor.plain_from(ahead + 2).filter(|&at| is_header(at));
                // Records that were pasted into an editor have had every `~` taken out.
                match header {
                    Some(header) => has_tilde(ahead + 1) || has_tilde(header + 1),
                    None => self.cursor.is_terminator(ahead) && !has_tilde(ahead + 2),
                }
            }
            _ => false,
        }
    }

    fn skip_filler(&mut self) {
        while let Some(line) = self.cursor.peek(0).filter(|&line| is_filler(line)) {
            self.cursor.next();
            let trimmed = line.trimmed();
            if !trimmed.bytes.is_empty() {
                self.world.add_comment(trimmed.span);
            }
            let next_is_indented = || {
                self.cursor
                    .peek(0)
                    .is_some_and(|next| next.bytes.starts_with(b" ") && !is_filler(next))
            };
            if line.bytes.first().is_some_and(|&byte| byte != b'*')
                && self.indent.is_empty()
                && !next_is_indented()
            {
                let spaces = line.span.before().to(trimmed.span.before());
                let finding = Diagnostic::new(
                    rules::TEXT_BETWEEN_RECORDS,
                    line.span,
                    "a blank line or comment outside the commands starts with white space",
                );
                self.findings.push(
                    finding.label(STOPS_BOOT).help("remove the white space").fix(Fix::replace(
                        Safety::Safe,
                        spaces,
                        "",
                    )),
                );
            } else if line.bytes.len() > LONGEST_PLAIN_LINE {
                let message = format!(
                    "a comment outside the commands may be {LONGEST_PLAIN_LINE} bytes long at most"
                );
                let finding = Diagnostic::new(rules::TEXT_BETWEEN_RECORDS, line.span, message);
                self.findings.push(finding.label(STOPS_BOOT).help("split it into two comments"));
            }
        }
    }

    /// Reports one run of lines that belong to no record.
    fn junk(&mut self, first: Line<'a>) {
        let early_tilde = self
            .world
            .triggers
            .last()
            .map(|trigger| trigger.span)
            .filter(|span| span.file == first.span.file);
        let message = format!("{} is outside any trigger", quote(first.trimmed().bytes));
        let mut finding =
            Diagnostic::new(rules::TEXT_BETWEEN_RECORDS, first.trimmed().span, message)
                .label(STOPS_BOOT)
                .help("a trigger starts with `#` and its vnum, and a comment with `*`");
        if let Some(span) = early_tilde {
            finding = finding
                .related(Span { start: span.end - 1, ..span }, "the trigger before it ends here");
        }
        while self.cursor.peek(0).is_some_and(|line| marked_number(line.trimmed(), b'#').is_none())
            && !self.cursor.is_terminator(0)
        {
            finding.stops_reading |= self.cursor.next().is_some_and(|line| !is_filler(line));
        }
        self.findings.push(finding);
    }

    fn missing_tilde(&mut self, part: Part) {
        let last = self.cursor.previous();
        let finding = Diagnostic::new(
            rules::MISSING_TILDE,
            last,
            format!("there is no `~` after this trigger's {}", part.noun()),
        )
        .label(SWALLOWS)
        .help("add `~` at the end");
        // At the end of the file, the trigger's commands are not checked.
        let finding = Diagnostic { stops_reading: self.cursor.peek(0).is_none(), ..finding };
        let is_certain = part != Part::Arglist && self.cursor.peek(0).is_some();
        self.findings.push(if is_certain {
            finding.fix(Fix::replace(Safety::Safe, last.after(), "~"))
        } else {
            finding
        });
    }

    fn missing_terminator(&mut self) {
        let (last, end) = (self.cursor.previous(), self.cursor.end_of_file());
        let terminator = if last.end == end.end && end.end > 0 { "\n$~\n" } else { "$~\n" };
        let finding =
            Diagnostic::new(rules::MISSING_TERMINATOR, last, "the file does not end with `$~`")
                .stops_reading()
                .label(STOPS_BOOT)
                .help("add a last line that says `$~`");
        // A file with no trigger in it may have lost them all, which a terminator would hide.
        let safety = if self.world.triggers.is_empty() { Safety::Unsafe } else { Safety::Safe };
        self.findings.push(finding.fix(Fix::replace(safety, end, terminator)));
    }

    /// Reports the first record after the line that ends the file.
    fn past_terminator(&mut self) {
        let Some(end) = self.cursor.next() else { return };
        while let Some(line) = self.cursor.peek(0) {
            if let Some((vnum, span)) = marked_number(line.trimmed(), b'#')
                && !self.cursor.is_terminator(0)
                && self.is_record_boundary(0)
            {
                let message = format!("trigger {vnum} comes after the end of the file");
                let finding = Diagnostic::new(rules::TRIGGER_AFTER_TERMINATOR, span, message)
                    .stops_reading()
                    .label("the game loads nothing from here on")
                    .related(end.span, "the file ends here")
                    .help("move the line that ends the file below the last trigger");
                return self.findings.push(finding);
            }
            self.cursor.next();
        }
    }

    fn note_manual_form(&mut self, span: Span) {
        if !std::mem::replace(&mut self.has_noted_manual_form, true) {
            let finding = Diagnostic::new(rules::MANUAL_STYLE_RECORD, span, "this file is laid out as the DG Scripts manual prints its example")
                .label("tbaMUD refuses an indented `#`, and reads a header of two fields as no type at all")
                .help("for tbaMUD, start each record in the first column, and put 0 (mob), 1 (object) or 2 (room) before the type letters");
            self.findings.push(finding);
        }
    }
}

const STOPS_BOOT: &str = "the game does not boot";
const SWALLOWS: &str = "the game reads on into what follows, and does not boot";

/// A name or an argument list, which the engine holds with a CR and LF between its lines.
fn joined(mut texts: Vec<Text<'_>>) -> Text<'_> {
    match &texts[..] {
        [first, .., last] => {
            let lines: Vec<&[u8]> = texts.iter().map(|text| &*text.bytes).collect();
            Text { bytes: Cow::Owned(lines.join(&b"\r\n"[..])), span: first.span.to(last.span) }
        }
        _ => texts.pop().unwrap_or_default(),
    }
}
