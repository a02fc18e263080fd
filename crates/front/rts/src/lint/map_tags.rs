//! Indices and tags that the map does not have.

use trigc_diagnostics::{Diagnostic, Severity, Span};

use super::Lint;
use crate::analysis::ddf::LineAction;
use crate::analysis::terrain::Terrain;
use crate::rules::{UNDEFINED_MAP_TAG, UNDEFINED_SECTOR};
use crate::syntax::{Script, Sectors, Statement};
use crate::vocabulary::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearer {
    Sector,
    Line,
    TwoSidedLine,
}

pub(super) fn undefined_sector(cx: &mut Lint, script: &Script, terrain: &Terrain) {
    let count = terrain.map.sectors.len();
    for statement in script.statements() {
        let at = match (statement.op(), script.area.sectors) {
            (Op::ByIndex, _) | (Op::SectorIndex | Op::SectorTag, Some(Sectors::Index(_))) => 0,
            (Op::OnFloor | Op::OnCeiling, _) => 2,
            _ => continue,
        };
        let index = statement.int(at).and_then(|index| usize::try_from(index).ok());
        let Some(index) = index.filter(|&index| index >= count) else { continue };
        let message = format!("{} has no sector {index}", terrain.name);
        let finding = Diagnostic::new(UNDEFINED_SECTOR, statement.span_of(at), message)
            .help(format!("its sectors are 0 to {}; an index is not a tag", count - 1));
        cx.report(match statement.op() {
            Op::ByIndex | Op::OnFloor | Op::OnCeiling => {
                finding.label("the game quits when it gets here")
            }
            _ if index == count => {
                finding.severity(Severity::Warning).label("so nobody can touch the area")
            }
            _ => finding.label("so in EDGE-Classic the trigger covers the whole map"),
        });
    }
}

pub(super) fn undefined_map_tag(cx: &mut Lint, script: &Script, terrain: &Terrain) {
    for statement in script.statements() {
        for &(at, bearer) in tags_of(cx, script, statement) {
            let Some(tag) = statement.int(at).filter(|&tag| tag != 0) else { continue };
            let (has_sectors, lines) =
                (!terrain.sectors_with(tag).is_empty(), terrain.lines_with(tag));
            let (noun, other) = match (bearer, lines) {
                (Bearer::Sector, _) if !has_sectors => ("sector", lines.map(|_| "a line")),
                (Bearer::Line | Bearer::TwoSidedLine, None) => {
                    ("line", has_sectors.then_some("a sector"))
                }
                (Bearer::TwoSidedLine, Some(false)) => ("two-sided line", Some("a solid wall")),
                _ => continue,
            };
            let is_area = matches!(statement.op(), Op::SectorTag);
            let finding = undefined(terrain, noun, tag, statement.span_of(at), other);
            cx.report(if is_area {
                finding.label("so nobody can touch the area")
            } else {
                finding
            });
        }
        let tag = statement.thing_tag().filter(|_| statement.op() != Op::Spawn);
        if let Some(tag) = tag.filter(|tag| !terrain.population.has_tag(tag.value)) {
            let finding = undefined(terrain, "thing", tag.value, tag.span, None);
            cx.report(
                finding.help("give the thing that `TAG=` where it is spawned, or that id in UDMF"),
            );
        }
    }
}

/// The arguments that are map tags, and what must have each.
fn tags_of(cx: &Lint, script: &Script, statement: &Statement) -> &'static [(usize, Bearer)] {
    use Bearer::*;
    match statement.op() {
        Op::SectorTag if matches!(script.area.sectors, Some(Sectors::Tagged(_))) => &[(0, Sector)],
        Op::MoveSector | Op::LightSector | Op::Fog => &[(0, Sector)],
        Op::BlockLines => &[(0, Line)],
        Op::UnblockLines => &[(0, TwoSidedLine)],
        Op::ChangeTexture => match statement.name(0) {
            Some(b"SKY") | None => &[],
            Some(b"FLOOR" | b"CEILING") => &[(2, Sector), (3, Line)],
            Some(_) => &[(2, Line), (3, Sector)],
        },
        Op::ActivateLine => match statement.int(0).map(|it| cx.setting.ddf.line_action(it)) {
            Some(LineAction::NeedsSectors) => &[(1, Sector)],
            Some(LineAction::NeedsLines) => &[(1, Line)],
            _ => &[],
        },
        _ => &[],
    }
}

fn undefined(
    terrain: &Terrain,
    noun: &str,
    tag: i32,
    span: Span,
    other: Option<&str>,
) -> Diagnostic {
    let aside = other.map(|other| format!("only {other} has it; ")).unwrap_or_default();
    Diagnostic::new(
        UNDEFINED_MAP_TAG,
        span,
        format!("no {noun} of {} has the tag {tag}", terrain.name),
    )
    .label("so this does nothing")
    .help(format!("{aside}give it to the {noun} that is meant, in the map editor"))
}
