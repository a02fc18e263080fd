//! Rename. The edit is compiled before it is offered, and refused if it would break a script or
//! make two things one: so each dialect's rules for names apply without being known here.

use std::collections::HashMap;

use bstr::ByteSlice;
use lsp_types::{
    PrepareRenameParams, PrepareRenameResult, RenameParams, TextDocumentPositionParams, TextEdit,
    WorkspaceEdit,
};
use trigc_diagnostics::{Diagnostic, FileId, Fix, Safety, Severity, Sources, Span, quote};
use trigc_driver::apply_fixes;
use trigc_ir::{Module, Output};

use super::View;
use super::navigation::spans;
use crate::names::{self, Occurrence};
use crate::workspace::Workspace;

const STATE_IT: &str = "state it in trigc.toml, as in `encoding = \"gbk\"`";

pub(super) fn prepare(
    workspace: &Workspace,
    params: PrepareRenameParams,
) -> Result<PrepareRenameResult, String> {
    let (view, here, _) = places(workspace, &params.text_document_position_params)?;
    Ok(PrepareRenameResult::Range(view.analysis.range(here)))
}

pub(super) fn rename(workspace: &Workspace, params: RenameParams) -> Result<WorkspaceEdit, String> {
    let (view, _, places) = places(workspace, &params.text_document_position_params)?;
    let name = params.new_name.trim();
    try_out(view, &places, name)?;
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for location in places.into_iter().filter_map(|span| view.location(span)) {
        changes
            .entry(location.uri)
            .or_default()
            .push(TextEdit { range: location.range, new_text: name.into() });
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

/// The name at the cursor, and each place where it is written, in order.
fn places<'a>(
    workspace: &'a Workspace,
    cursor: &TextDocumentPositionParams,
) -> Result<(View<'a>, Span, Vec<Span>), String> {
    const NO_NAME: &str = "there is no name here";
    let (view, cursor) = View::at(workspace, cursor).ok_or(NO_NAME)?;
    let (span, here) =
        written_at(view.analysis.modules(), view.sources(), cursor).ok_or(NO_NAME)?;
    let family = names::family(view.analysis.modules(), here);
    if family.iter().all(|it| it.definition.is_none()) {
        return Err(format!("no script defines {}", quote(view.sources().slice(span))));
    }
    family.iter().try_for_each(|occurrence| can_change(view, occurrence))?;
    let places = spans(&family).into_iter().map(|span| bare(view.sources(), span, &family));
    Ok((view, bare(view.sources(), span, &family), places.collect()))
}

fn can_change(view: View, occurrence: &Occurrence) -> Result<(), String> {
    let name = quote(occurrence.spelling(view.sources()));
    let span = occurrence.span.ok_or_else(|| format!("the game defines {name}"))?;
    let (written, place) = (view.sources().slice(span), view.place_name(span));
    if view.analysis.origin(span.file).member.is_some() {
        Err(format!("{place} holds {name}, and is inside an archive"))
    } else if view.sources().portable_edit(span, b"").is_none() {
        Err(format!("{place} holds {name} on a line whose encoding is not known; {STATE_IT}"))
    } else if occurrence.definition.is_some() && view.analysis.frontend(span.file).is_none() {
        Err(format!("{place} defines {name}, and more than scripts may use it"))
    } else if !is_spelt_out(occurrence, written) {
        let key = quote(&occurrence.module.level.symbols.names[occurrence.key]);
        Err(format!(
            "at {place}, {} stands for {key}, so this has to be done by hand",
            quote(written)
        ))
    } else {
        Ok(())
    }
}

/// Where a constant stands for a name, it is the constant that is written.
fn written_at<'a>(
    modules: impl Iterator<Item = &'a Module>,
    sources: &Sources,
    place: Span,
) -> Option<(Span, Vec<Occurrence<'a>>)> {
    let (span, here) = names::at(modules, place)?;
    let (spelt, others): (Vec<_>, _) =
        here.iter().partition(|it| is_spelt_out(it, sources.slice(span)));
    Some((span, if spelt.is_empty() { others } else { spelt }))
}

fn is_spelt_out(occurrence: &Occurrence, written: &[u8]) -> bool {
    letters(written).eq(letters(&occurrence.module.level.symbols.names[occurrence.key]))
}

/// What is left of a name in the loosest way that an engine compares them.
fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
    let kept = name.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    kept.map(u8::to_ascii_lowercase).skip_while(|&byte| byte == b'0')
}

/// The span without any marks around its name, such as quotes, which are no part of its key.
pub(super) fn bare(sources: &Sources, span: Span, of: &[Occurrence]) -> Span {
    let is_in_key =
        |mark| of.iter().any(|it| it.module.level.symbols.names[it.key].contains(&mark));
    let is_mark = |it: char| it.is_ascii_punctuation() && it != '_' && !is_in_key(it as u8);
    let written = sources.slice(span);
    let start = written.len() - written.trim_start_with(is_mark).len();
    span.slice(start..start + written.trim_with(is_mark).len())
}

fn try_out(view: View, places: &[Span], name: &str) -> Result<(), String> {
    let spelt = |file: FileId| {
        let source = &view.sources()[file];
        let charset = source.charset();
        if source.first_undecoded().is_some() && !name.is_ascii() {
            return Err(format!("the encoding of {} is not known; {STATE_IT}", source.name));
        }
        let bytes = charset.encode_exactly(name);
        bytes.ok_or_else(|| format!("{} cannot be written in {}", quote(name), charset.label()))
    };
    let rewritten = |of_file: &[Span]| -> Result<_, String> {
        let (file, name) = (of_file[0].file, spelt(of_file[0].file)?);
        let fixes: Vec<_> =
            of_file.iter().map(|&span| Fix::replace(Safety::Unsafe, span, &name)).collect();
        Ok((file, apply_fixes(view.analysis.bytes(file), &fixes).0))
    };
    let rewritten = places.chunk_by(|a, b| a.file == b.file).map(rewritten);
    let preview = view.analysis.preview(rewritten.collect::<Result<_, _>>()?);

    let mut known: HashMap<&str, usize> = HashMap::new();
    for finding in preview.before.iter().copied().flat_map(mistakes) {
        *known.entry(finding.rule.name).or_default() += 1;
    }
    for finding in preview.after.iter().flat_map(mistakes) {
        let count = known.entry(finding.rule.name).or_default();
        *count =
            count.checked_sub(1).ok_or_else(|| format!("with that name, {}", finding.message))?;
    }

    // Nothing before the first place has moved.
    let Some(first) = places.first() else { return Ok(()) };
    let modules = preview.after.iter().flat_map(|output| &output.modules);
    let renamed = Span { end: first.start + spelt(first.file)?.len() as u32, ..*first };
    match written_at(modules.clone(), &preview.sources, renamed)
        .map(|(_, here)| spans(&names::family(modules, here)).len())
    {
        Some(count) if count == places.len() => Ok(()),
        Some(count) if count > places.len() => Err(format!("{} is in use already", quote(name))),
        _ => Err(format!("{} cannot be a name here", quote(name))),
    }
}

fn mistakes(output: &Output) -> impl Iterator<Item = &Diagnostic> {
    output.findings.as_slice().iter().filter(|finding| finding.severity > Severity::Note)
}
