//! Blocks that are not closed, that cross, or whose keywords stand outside them.
//!
//! A fault has several explanations, such as a lost `end` or a spare one, and each is followed from
//! there on. A later keyword is a second fault only if none of them accounts for it.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Span};

use super::Context;
use super::keywords::{self, Slip};
use crate::analysis::{Action, Parsed, Script};
use crate::rules;
use crate::syntax::{Keyword, Line, LineKind};
use crate::vocabulary::Quirk;

/// Each fault copies the open blocks, so this bounds the work for one trigger.
const MOST_FAULTS: usize = 200;
const MOST_READINGS: usize = 16;
/// How many blocks a closer is taken to be out by, at most.
const MOST_SKIPPED: usize = 8;

/// Returns whether the blocks are what they seem.
pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) -> bool {
    let mut readings = vec![Reading::default()];
    let (mut faults, mut is_as_it_seems, mut may_be_forked) = (Vec::new(), true, false);
    for line in &script.lines {
        let slip = keywords::slip(line);
        let action = line.calls.first().map(|call| call.action);
        let (keyword, is_in_doubt) = match (slip, action) {
            (Some(Slip::Unspaced(keyword, length)), _) => {
                (Some(keyword), length == line.bytes().len())
            }
            (Some(Slip::Misspelt(keyword, _)), _) => (Some(keyword), false),
            (Some(Slip::ElseIf(_) | Slip::ElseText), _) => (Some(Keyword::ElseIf), false),
            (Some(Slip::Swallowed(_)), _) => (line.line.keyword, true),
            (None, Some(Action::Statement(_, statement))) => (statement.opens, false),
            (None, _) => (line.line.keyword, false),
        };
        is_as_it_seems &= slip.is_none() && keyword == line.line.keyword;
        // An unknown command may be a fork's statement that opens a loop.
        may_be_forked |= keyword.is_none() && matches!(action, Some(Action::Unknown));
        let Some(keyword) = keyword else { continue };
        if let Some(Slip::ElseIf(_)) = slip {
            readings.iter_mut().for_each(|it| it.spare_ends += 1);
        }
        if is_in_doubt {
            // Another check names the cause. It may be meant as a command, or as the keyword.
            let mut taken = readings[0].clone();
            readings.truncate(MOST_READINGS);
            readings.extend(taken.take(keyword, line).is_ok().then_some(taken));
            faults.push(None);
        } else if let Some(fault) = take(&mut readings, keyword, line) {
            let is_excused = may_be_forked && matches!(keyword, Keyword::Break | Keyword::Done);
            faults.push((!is_excused).then(|| fault.finding(cx, keyword, line)));
            readings = readings
                .iter()
                .flat_map(|it| it.repairs(keyword, line))
                .take(MOST_READINGS)
                .collect();
        }
        if faults.len() == MOST_FAULTS {
            let message = "this trigger has too many faults in its blocks to go on";
            let finding = Diagnostic::new(rules::CROSSED_BLOCKS, line.line.span(), message);
            faults.push(Some(finding.stops_reading().label("the rest of them were not checked")));
            readings.clear();
            break;
        }
    }
    let unclosed = readings.iter().map(Reading::unclosed).min_by_key(Vec::len);
    faults.extend(unclosed.into_iter().flatten().map(|block| Some(block.finding())));
    let is_sound = is_as_it_seems && faults.is_empty();
    for fault in faults.into_iter().flatten().filter(|_| script.trigger.is_whole) {
        let is_harmless = is_harmless(script, &fault);
        cx.report(fault.harmless_if(is_harmless));
    }
    is_sound
}

/// Keeps the readings that the line fits. If it fits none, gives the first one's fault.
fn take<'a>(
    readings: &mut Vec<Reading<'a>>,
    keyword: Keyword,
    line: &'a Parsed<'a>,
) -> Option<Fault<'a>> {
    if let [only] = &mut readings[..] {
        return only.take(keyword, line).err();
    }
    let fits: Vec<_> = readings.iter_mut().map(|it| it.take(keyword, line)).collect();
    if fits.iter().all(Result::is_err) {
        return fits.into_iter().next()?.err();
    }
    let mut fits = fits.iter();
    readings.retain(|_| fits.next().is_some_and(Result::is_ok));
    None
}

/// Whether the trigger runs as its layout shows, in spite of this fault.
fn is_harmless(script: &Script<'_>, fault: &Diagnostic) -> bool {
    let from = script.lines.partition_point(|it| it.line.text.span.end < fault.span.start);
    let lines = script.lines[from..].iter().map(|parsed| parsed.line);
    let mut rest = lines.filter(|it| it.kind != LineKind::Comment && !it.text.bytes.is_empty());
    let Some(first) = rest.next() else { return false };
    let is_closer = |line: &Line<'_>| matches!(line.keyword, Some(Keyword::End | Keyword::Done));
    match first.keyword {
        _ if fault.rule == rules::STRAY_KEYWORD => is_closer(first) && rest.all(is_closer),
        _ if fault.rule == rules::BREAK_OUTSIDE_LOOP => {
            rest.all(|it| it.keyword != Some(Keyword::Done))
        }
        // The end of the trigger closes it.
        Some(Keyword::If | Keyword::Switch) if fault.rule == rules::UNCLOSED_BLOCK => rest
            .all(|it| it.indent > first.indent || it.keyword.is_some_and(|it| it != Keyword::If)),
        _ => false,
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    /// `If`, `While` or `Switch`.
    keyword: Keyword,
    opener: &'a Parsed<'a>,
    last_else: Option<&'a Parsed<'a>>,
    /// Whether it is, or is inside, a loop or a switch.
    can_break: bool,
    /// Whether it stands for a first line that is lost, which has been reported.
    is_assumed: bool,
    /// Whether the layout shows a closer for it, which went to an inner block.
    seems_closed: bool,
}

/// One way to pair the keywords so far.
#[derive(Clone, Default)]
struct Reading<'a> {
    open: Vec<Block<'a>>,
    /// The blocks that were closed by a line further left than their own.
    closed_from_outside: Vec<Block<'a>>,
    /// The `end` of the `if` that was closed last.
    last_end: Option<&'a Parsed<'a>>,
    /// Whoever writes `else if` may also write an `end` for it.
    spare_ends: usize,
}

enum Fault<'a> {
    /// With the earlier one.
    SecondElse(&'a Parsed<'a>),
    /// This block is still open at a keyword that belongs to another.
    Crossed(Block<'a>),
    /// With the `end` of the last `if`, and whether any block is open.
    Stray(Option<&'a Parsed<'a>>, bool),
}

/// Whether `keyword` is an arm or the closer of the block that `opener` starts.
fn belongs(keyword: Keyword, opener: Keyword) -> bool {
    use Keyword::*;
    matches!(
        (keyword, opener),
        (Else | ElseIf | End, If) | (Done, While | Switch) | (Case | Default, Switch)
    )
}

impl<'a> Reading<'a> {
    /// Changes nothing if the line does not fit.
    fn take(&mut self, keyword: Keyword, line: &'a Parsed<'a>) -> Result<(), Fault<'a>> {
        use Keyword::*;
        let stray = Fault::Stray(self.last_end, !self.open.is_empty());
        match (keyword, self.open.last().copied()) {
            (If | While | Switch, _) => self.push(keyword, line, false),
            (Break, _) if !self.is_in_loop() => return Err(stray),
            (Don, _) if self.is_in_loop() => return Err(stray),
            (Comment | Break | Don | SwitchWithoutSpace | CaseWithoutSpace, _) => {}
            (_, Some(block)) if belongs(keyword, block.keyword) => match (keyword, block.last_else)
            {
                (End | Done, _) => self.close(line),
                (Else | ElseIf, Some(earlier)) => return Err(Fault::SecondElse(earlier)),
                (Else, None) => {
                    self.open.last_mut().into_iter().for_each(|it| it.last_else = Some(line))
                }
                _ => {}
            },
            (End, _) if self.spare_ends > 0 => self.spare_ends -= 1,
            (_, Some(block)) if keyword == End || self.owner_of(keyword).is_some() => {
                return Err(Fault::Crossed(block));
            }
            _ => return Err(stray),
        }
        Ok(())
    }

    fn is_in_loop(&self) -> bool {
        self.open.last().is_some_and(|block| block.can_break)
    }

    /// The place of the innermost block, but for the last, that `keyword` can belong to.
    fn owner_of(&self, keyword: Keyword) -> Option<usize> {
        self.open.split_last()?.1.iter().rposition(|block| belongs(keyword, block.keyword))
    }

    fn push(&mut self, keyword: Keyword, opener: &'a Parsed<'a>, is_assumed: bool) {
        let can_break = keyword != Keyword::If || self.is_in_loop();
        let (last_else, seems_closed) = (None, false);
        self.open.push(Block { keyword, opener, last_else, can_break, is_assumed, seems_closed });
    }

    fn close(&mut self, closer: &'a Parsed<'a>) {
        let Some(block) = self.open.pop() else { return };
        let indent = closer.line.indent;
        if block.keyword == Keyword::If {
            self.last_end = Some(closer);
        }
        if self.open.is_empty() {
            self.closed_from_outside.clear();
        } else if indent < block.opener.line.indent {
            self.closed_from_outside.extend((!block.seems_closed).then_some(block));
            let mut around = self.open.iter_mut().rev().take(MOST_SKIPPED);
            if let Some(meant) = around.find(|it| it.opener.line.indent == indent) {
                meant.seems_closed = true;
            }
        }
    }

    /// The ways to go on after a line that does not fit, the likeliest first.
    fn repairs(&self, keyword: Keyword, line: &'a Parsed<'a>) -> Vec<Self> {
        use Keyword::*;
        let changed = |change: &dyn Fn(&mut Self)| {
            let mut reading = self.clone();
            change(&mut reading);
            reading
        };
        let is_closer = matches!(keyword, End | Done | Don);
        let mut repairs = Vec::new();
        if let Some(owner) = self.owner_of(keyword) {
            // The inner blocks lack their closers, or those come too late.
            repairs.push(changed(&|it| {
                it.open.truncate(owner + 1);
                _ = it.take(keyword, line);
            }));
            repairs.extend(is_closer.then(|| changed(&|it| _ = it.open.remove(owner))));
        }
        // The line is one too many.
        repairs.push(self.clone());
        repairs.push(changed(&|it| match keyword {
            // It is the wrong closer, or its block has lost its first line.
            End | Done | Don => it.close(line),
            Else | ElseIf => it.push(If, line, true),
            Case | Default => it.push(Switch, line, true),
            _ => {
                it.push(While, line, true);
                it.open.rotate_right(1);
                it.open[0].can_break = false;
            }
        }));
        repairs
    }

    /// As many blocks as are still open, and first those that the layout blames.
    fn unclosed(&self) -> Vec<Block<'a>> {
        let mut open: Vec<_> =
            self.open.iter().rev().filter(|it| !it.is_assumed).copied().collect();
        let count = open.len();
        let is_alike =
            |block: &&Block<'_>| open.first().is_some_and(|it| it.keyword == block.keyword);
        let blamed: Vec<_> = self.closed_from_outside.iter().filter(is_alike).copied().collect();
        open.sort_by_key(|it| it.seems_closed && !blamed.is_empty());
        blamed.into_iter().filter(|it| !it.is_assumed).chain(open).take(count).collect()
    }
}

impl Block<'_> {
    /// Its opener, its closer, and what happens without that.
    fn words(self) -> [&'static str; 3] {
        match self.keyword {
            Keyword::While => ["while", "done", "the loop runs once at most"],
            Keyword::Switch => ["switch", "done", "`break` skips the rest of the trigger"],
            _ => ["if", "end", "the arm that is skipped takes the rest of the trigger with it"],
        }
    }

    fn finding(self) -> Diagnostic {
        let [opener, closer, label] = self.words();
        let message = format!("this `{opener}` has no `{closer}`");
        Diagnostic::new(rules::UNCLOSED_BLOCK, self.opener.line.span(), message)
            .label(label)
            .help(format!("add `{closer}` after its last line"))
    }
}

impl Fault<'_> {
    fn finding(self, cx: &Context<'_>, keyword: Keyword, line: &Parsed<'_>) -> Diagnostic {
        use Keyword::*;
        let letters = line.bytes().iter().take_while(|byte| byte.is_ascii_alphabetic());
        let word: Span = line.span(&(0..letters.count()));
        let stray = |opener: &str, label: &str| {
            let halts = opener == "if" && cx.vocabulary.has(Quirk::StrayEndHalts);
            let message = format!("this {} belongs to no `{opener}`", cx.quote(word));
            Diagnostic::new(rules::STRAY_KEYWORD, word, message)
                .label(if halts { "the trigger ends here, and nothing is logged" } else { label })
                .help("remove it, or add the line that it belongs to")
        };
        match (self, keyword) {
            (Self::SecondElse(earlier), _) => {
                Diagnostic::new(rules::STRAY_KEYWORD, line.line.span(), "this `if` already has its `else`")
                    .label("this arm never runs")
                    .related(earlier.line.span(), "this one takes every case that is left")
                    .help("make the earlier one an `elseif`, or add the `end` of an inner `if` before this line")
            }
            (Self::Crossed(block), _) => {
                let ([opener, closer, _], quoted) = (block.words(), cx.quote(word));
                let message = format!("{quoted} comes before the `{closer}` of the `{opener}` that is open");
                Diagnostic::new(rules::CROSSED_BLOCKS, word, message)
                    .label("the game jumps to other lines than the layout shows")
                    .related(block.opener.line.span(), format!("this `{opener}` is still open"))
                    .help(format!("close it with `{closer}` first"))
            }
            (_, Break) => {
                Diagnostic::new(rules::BREAK_OUTSIDE_LOOP, word, "this `break` is in no `while` or `switch`")
                    .label("the game jumps past the next `done`, or else ends the trigger")
                    .help("write `halt` to end the trigger")
                    .fix(Fix::replace(Safety::Unsafe, word, "halt"))
            }
            (_, Don) => keywords::swallowed(cx, line.calls.first().map_or(word, |it| line.span(&it.head.range)), "done"),
            (_, End) => stray("if", "the game logs an error each time it gets here"),
            (Self::Stray(_, true), Done) => {
                stray("while` or `switch", "it closes nothing").help("an `if` is closed by `end`")
            }
            (_, Done) => stray("while` or `switch", "it closes nothing"),
            (Self::Stray(last_end, _), Else | ElseIf) => {
                let finding = stray("if", "the game ignores it, so the lines after it always run");
                let Some(end) = last_end else { return finding };
                finding
                    .related(end.line.span(), "the last `if` ends here")
                    .help("move that `end` below this arm")
            }
            _ => stray("switch", "nothing chooses it, so the lines under it always run"),
        }
    }
}
