//! Blocks that are not closed, that cross, or whose keywords stand outside them.
//!
//! Only a trigger's first fault is reported, since every keyword after it is out of step.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Span};

use super::Context;
use super::keywords::{self, Slip};
use crate::analysis::{Action, Parsed, Script};
use crate::rules;
use crate::syntax::{Keyword, Line, LineKind};
use crate::vocabulary::Quirk;

/// Returns whether the blocks are what they seem, so that the trigger's flow can be trusted.
pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) -> bool {
    let mut nesting = Nesting { is_as_it_seems: true, ..Nesting::default() };
    let fault = script
        .lines
        .iter()
        .try_for_each(|line| nesting.step(cx, line))
        .and_then(|()| nesting.finish());
    match fault {
        Ok(()) => nesting.is_as_it_seems,
        Err(finding) => {
            let finding = finding.filter(|_| script.trigger.is_whole);
            cx.found.findings.extend(finding.map(|it| {
                let is_harmless = is_harmless(script, &it);
                it.harmless_if(is_harmless)
            }));
            false
        }
    }
}

/// Whether the trigger runs as its layout shows, in spite of this fault.
fn is_harmless(script: &Script<'_>, fault: &Diagnostic) -> bool {
    let lines = script.lines.iter().map(|parsed| parsed.line);
    let code = lines.filter(|line| line.kind != LineKind::Comment && !line.text.bytes.is_empty());
    let mut rest = code.skip_while(|line| !line.span().contains(fault.span));
    let Some(first) = rest.next() else { return false };
    let is_closer = |line: &Line<'_>| matches!(line.keyword, Some(Keyword::End | Keyword::Done));
    match first.keyword {
        _ if fault.rule == rules::STRAY_KEYWORD => is_closer(first) && rest.all(is_closer),
        _ if fault.rule == rules::BREAK_OUTSIDE_LOOP => {
            rest.all(|it| it.keyword != Some(Keyword::Done))
        }
        // The end of the trigger closes it.
        Some(Keyword::If | Keyword::Switch) if fault.rule == rules::UNCLOSED_BLOCK => {
            rest.all(|it| {
                it.indent > first.indent
                    || (it.keyword.is_some() && it.keyword != Some(Keyword::If))
            })
        }
        _ => false,
    }
}

/// `Err(None)` gives up without a finding, where another check names the cause.
type Step = Result<(), Option<Box<Diagnostic>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    If,
    Loop,
    Switch,
}

#[derive(Clone, Copy)]
struct Block<'a> {
    shape: Shape,
    opener: &'a Parsed<'a>,
    last_else: Option<&'a Parsed<'a>>,
    /// Whether it is, or is inside, a loop or a switch.
    can_break: bool,
}

#[derive(Default)]
struct Nesting<'a> {
    open: Vec<Block<'a>>,
    /// The first block that was closed by a line further left than its own.
    closed_from_outside: Option<Block<'a>>,
    /// The `end` of the `if` that was closed last.
    last_end: Option<&'a Parsed<'a>>,
    /// Whoever writes `else if` may also write an `end` for it.
    spare_ends: usize,
    /// An unknown command may be a fork's statement that opens a loop.
    has_unknown_command: bool,
    is_as_it_seems: bool,
}

impl<'a> Nesting<'a> {
    fn step(&mut self, cx: &Context<'_>, line: &'a Parsed<'a>) -> Step {
        let slip = keywords::slip(line);
        self.is_as_it_seems &= slip.is_none();
        let keyword = match slip {
            Some(Slip::Unspaced(Keyword::If | Keyword::While | Keyword::Switch, length))
                if length == line.bytes().len() =>
            {
                return Err(None);
            }
            Some(Slip::Unspaced(keyword, _) | Slip::Misspelt(keyword, _)) => Some(keyword),
            Some(Slip::ElseIf(_) | Slip::ElseText) => Some(Keyword::ElseIf),
            Some(Slip::Swallowed(_)) => return Err(None),
            None => line.line.keyword,
        };
        self.spare_ends += usize::from(matches!(slip, Some(Slip::ElseIf(_))));
        match keyword {
            Some(Keyword::If) => self.push(Shape::If, line),
            Some(Keyword::While) => self.push(Shape::Loop, line),
            Some(Keyword::Switch) => self.push(Shape::Switch, line),
            Some(Keyword::Else | Keyword::ElseIf) => {
                return self.arm(cx, line, keyword == Some(Keyword::Else));
            }
            Some(Keyword::End) => return self.end(cx, line),
            Some(Keyword::Done) => return self.done(cx, line),
            Some(Keyword::Case | Keyword::Default) => return self.case(cx, line),
            Some(Keyword::Break) if !self.can_break() => {
                return self.fault_unless_forked(stray_break(line));
            }
            Some(Keyword::Don) if self.can_break() => {
                let word =
                    line.calls.first().map_or(line.line.span(), |call| line.span(&call.head.range));
                return Err(Some(keywords::swallowed(cx, word, "done").into()));
            }
            _ => match line.calls.first().map(|call| call.action) {
                Some(Action::Statement(_, statement)) if statement.opens.is_some() => {
                    self.is_as_it_seems = false;
                    let is_loop = statement.opens == Some(Keyword::While);
                    self.push(if is_loop { Shape::Loop } else { Shape::If }, line);
                }
                Some(Action::Unknown) => self.has_unknown_command = true,
                _ => {}
            },
        }
        Ok(())
    }

    fn can_break(&self) -> bool {
        self.open.last().is_some_and(|block| block.can_break)
    }

    fn push(&mut self, shape: Shape, opener: &'a Parsed<'a>) {
        let can_break = shape != Shape::If || self.can_break();
        self.open.push(Block { shape, opener, last_else: None, can_break });
    }

    fn pop(&mut self, closer: &Parsed<'_>) {
        let closed = self.open.pop().filter(|block| closer.line.indent < block.opener.line.indent);
        self.closed_from_outside =
            self.closed_from_outside.or(closed).filter(|_| !self.open.is_empty());
    }

    fn arm(&mut self, cx: &Context<'_>, line: &'a Parsed<'a>, is_last: bool) -> Step {
        match self.open.last().copied() {
            Some(Block { shape: Shape::If, last_else: Some(earlier), .. }) => {
                let finding = Diagnostic::new(rules::STRAY_KEYWORD, line.line.span(), "this `if` already has its `else`")
                    .label("this arm never runs")
                    .related(earlier.line.span(), "this one takes every case that is left")
                    .help("make the earlier one an `elseif`, or add the `end` of an inner `if` before this line");
                Err(Some(finding.into()))
            }
            Some(block @ Block { shape: Shape::If, .. }) => {
                self.open.pop();
                self.open.push(Block { last_else: is_last.then_some(line), ..block });
                Ok(())
            }
            _ if self.is_inside(Shape::If) => self.crossed(cx, line),
            _ => {
                let finding = stray(cx, line, "if").label(unless_it_halts(
                    cx,
                    "the game ignores it, so the lines after it always run",
                ));
                Err(Some(
                    match self.last_end {
                        Some(end) => finding
                            .related(end.line.span(), "the last `if` ends here")
                            .help("move that `end` below this arm"),
                        None => finding,
                    }
                    .into(),
                ))
            }
        }
    }

    fn end(&mut self, cx: &Context<'_>, line: &'a Parsed<'a>) -> Step {
        match self.open.last().map(|block| block.shape) {
            Some(Shape::If) => {
                self.pop(line);
                self.last_end = Some(line);
            }
            _ if self.spare_ends > 0 => self.spare_ends -= 1,
            Some(_) => return self.crossed(cx, line),
            None => {
                return Err(Some(
                    stray(cx, line, "if")
                        .label(unless_it_halts(cx, "the game logs an error each time it gets here"))
                        .into(),
                ));
            }
        }
        Ok(())
    }

    fn done(&mut self, cx: &Context<'_>, line: &'a Parsed<'a>) -> Step {
        match self.open.last().map(|block| block.shape) {
            Some(Shape::Loop | Shape::Switch) => {
                self.pop(line);
                Ok(())
            }
            Some(Shape::If) if self.can_break() && !self.has_unknown_command => {
                self.crossed(cx, line)
            }
            open => {
                let finding = stray(cx, line, "while` or `switch").label("it closes nothing");
                self.fault_unless_forked(if open.is_some() {
                    finding.help("an `if` is closed by `end`")
                } else {
                    finding
                })
            }
        }
    }

    fn case(&mut self, cx: &Context<'_>, line: &'a Parsed<'a>) -> Step {
        match self.open.last().map(|block| block.shape) {
            Some(Shape::Switch) => Ok(()),
            _ if self.is_inside(Shape::Switch) => self.crossed(cx, line),
            _ => Err(Some(
                stray(cx, line, "switch")
                    .label("nothing chooses it, so the lines under it always run")
                    .into(),
            )),
        }
    }

    fn is_inside(&self, shape: Shape) -> bool {
        self.open.iter().any(|block| block.shape == shape)
    }

    fn fault_unless_forked(&self, finding: Diagnostic) -> Step {
        Err((!self.has_unknown_command).then(|| finding.into()))
    }

    /// The innermost block is still open at a keyword that belongs to another.
    fn crossed(&self, cx: &Context<'_>, line: &Parsed<'_>) -> Step {
        let Some(&block) = self.open.last() else { return Ok(()) };
        let (opener, closer) = words(block.shape);
        let message = format!(
            "{} comes before the `{closer}` of the `{opener}` that is open",
            cx.quote(first_word(line))
        );
        let finding = Diagnostic::new(rules::CROSSED_BLOCKS, first_word(line), message)
            .label("the game jumps to other lines than the layout shows")
            .related(block.opener.line.span(), format!("this `{opener}` is still open"))
            .help(format!("close it with `{closer}` first"));
        Err(Some(finding.into()))
    }

    fn finish(&self) -> Step {
        let Some(&last) = self.open.last() else { return Ok(()) };
        let block =
            self.closed_from_outside.filter(|block| block.shape == last.shape).unwrap_or(last);
        let (opener, closer) = words(block.shape);
        let label = match block.shape {
            Shape::If => "the arm that is skipped takes the rest of the trigger with it",
            Shape::Loop => "the loop runs once at most",
            Shape::Switch => "`break` skips the rest of the trigger",
        };
        let finding = Diagnostic::new(
            rules::UNCLOSED_BLOCK,
            block.opener.line.span(),
            format!("this `{opener}` has no `{closer}`"),
        );
        Err(Some(finding.label(label).help(format!("add `{closer}` after its last line")).into()))
    }
}

/// What an `end` or `else` outside any `if` does.
fn unless_it_halts(cx: &Context<'_>, consequence: &'static str) -> &'static str {
    match cx.vocabulary.has(Quirk::StrayEndHalts) {
        true => "the trigger ends here, and nothing is logged",
        false => consequence,
    }
}

fn words(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::If => ("if", "end"),
        Shape::Loop => ("while", "done"),
        Shape::Switch => ("switch", "done"),
    }
}

fn first_word(line: &Parsed<'_>) -> Span {
    line.span(&(0..line.bytes().iter().take_while(|byte| byte.is_ascii_alphabetic()).count()))
}

fn stray(cx: &Context<'_>, line: &Parsed<'_>, opener: &str) -> Diagnostic {
    let message = format!("this {} belongs to no `{opener}`", cx.quote(first_word(line)));
    Diagnostic::new(rules::STRAY_KEYWORD, first_word(line), message)
        .help("remove it, or add the line that it belongs to")
}

fn stray_break(line: &Parsed<'_>) -> Diagnostic {
    Diagnostic::new(
        rules::BREAK_OUTSIDE_LOOP,
        first_word(line),
        "this `break` is in no `while` or `switch`",
    )
    .label("the game jumps past the next `done`, or else ends the trigger")
    .help("write `halt` to end the trigger")
    .fix(Fix::replace(Safety::Unsafe, first_word(line), "halt"))
}
