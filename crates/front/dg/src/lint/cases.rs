//! Cases that a `switch` can never choose.

use rustc_hash::FxHashMap;
use trigc_dg_text::value;
use trigc_diagnostics::{Diagnostic, Fix, Safety, Span};

use super::Context;
use crate::analysis::{Holds, Parsed, Script};
use crate::rules;
use crate::syntax::{Keyword, LineId, LineKind};

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) {
    for switch in &script.lines {
        let LineKind::Switch { cases, otherwise } = &switch.line.kind else { continue };
        let is_numeric =
            switch.expression.as_ref().is_some_and(|value| switch.value(value) == Holds::NUMBER);
        let mut seen = FxHashMap::default();
        let mut has_reported_label = false;
        for case in cases.iter().map(|case| &script.lines[case.0]) {
            let range = case.trimmed(&(case.line.argument_start..case.bytes().len()));
            let (label, span) = (case.text(&range), case.span(&range));
            let key = case.number(&range).map_or_else(
                || label.to_ascii_lowercase(),
                |number| number.to_string().into_bytes(),
            );
            if let Some(first) = seen.insert(key, span) {
                let finding =
                    never(span, format!("this `switch` already has a case {}", cx.quote(span)));
                cx.report(
                    finding
                        .related(first, "this one is chosen")
                        .help("change the label, or remove the case"),
                );
            } else if !has_reported_label {
                // The other labels of a switch tend to share the misunderstanding.
                has_reported_label = bad_label(cx, label, span, is_numeric)
                    .is_some_and(|finding| cx.report(finding));
            }
        }
        if let Some(default) =
            otherwise.filter(|line| script.lines[line.0].line.keyword == Some(Keyword::Default))
        {
            after_default(cx, script, default);
        }
    }
}

fn never(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(rules::UNREACHABLE_CASE, span, message).label("this case is never chosen")
}

fn bad_label(cx: &Context<'_>, label: &[u8], span: Span, is_numeric: bool) -> Option<Diagnostic> {
    let has = |part: &[u8]| label.windows(part.len()).any(|window| window == part);
    let as_written = |what: &str| {
        never(span, format!("a label is compared as it is written, so {} {what}", cx.quote(span)))
    };
    Some(if label.strip_suffix(b"%").unwrap_or(label).contains(&b'%') {
        as_written("is not substituted").help("test variables with `if` and `elseif`")
    } else if let Some(bare) = label.strip_suffix(b":") {
        as_written("includes the colon").help("remove the colon").fix(Fix::replace(
            Safety::Unsafe,
            span,
            bare,
        ))
    } else if [&b"|"[..], b"&&", b"==", b"!=", b"<", b">", b" + "].into_iter().any(has) {
        as_written("is not worked out")
            .help("give each value a `case` line of its own, one under the other")
    } else if is_numeric && !value::is_numeric(label) {
        as_written("never equals a number").help("write one number, with a `case` line for each")
    } else {
        return None;
    })
}

fn after_default(cx: &mut Context<'_>, script: &Script<'_>, default: LineId) {
    let mut at = default.0 + 1;
    while let Some(line) = script.lines.get(at) {
        match line.line.keyword {
            Some(Keyword::Case | Keyword::Default) => {
                return hidden(cx, line, &script.lines[default.0]);
            }
            // A case after an inner block is rare, and may belong to that block.
            Some(
                Keyword::Done
                | Keyword::Don
                | Keyword::Switch
                | Keyword::SwitchWithoutSpace
                | Keyword::While,
            ) => return,
            _ => at += 1,
        }
    }
}

fn hidden(cx: &mut Context<'_>, case: &Parsed<'_>, default: &Parsed<'_>) {
    let finding = never(case.line.span(), "this case comes after `default`".into())
        .related(default.line.span(), "the search for a case stops here")
        .help("make `default` the last arm");
    cx.report(finding);
}
