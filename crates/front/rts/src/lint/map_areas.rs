//! Areas and positions that do not lie in the level.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, Span};
use trigc_doom_map::Bounds;

use super::Lint;
use super::areas::has_no_centre;
use crate::analysis::terrain::{Terrain, Terrains};
use crate::rules::{IMPOSSIBLE_CONDITION, MISPLACED_SPAWN, UNREACHABLE_AREA, WRONG_MAP};
use crate::syntax::{Mod, Script, Sectors, Statement};
use crate::vocabulary::Op;

/// A place is outside only if it is so by more than this, which rounding cannot explain.
const MARGIN: f32 = 1.0;

pub(super) fn misplaced(cx: &mut Lint, script: &Script, terrain: &Terrain) {
    cx.findings.extend(placements(script, terrain).into_iter().flatten());
}

/// A script given with only the game's WAD may be for a map that takes the place of the game's.
pub(crate) fn drop_wrong_maps(tree: &Mod, terrains: &mut Terrains, findings: &mut Findings) {
    const FEWEST_MISFITS: usize = 12;
    let mut tallies = vec![(0, 0, None::<Span>); terrains.all.len()];
    for (index, script) in tree.scripts.iter().enumerate() {
        let terrain = terrains.of_script(index).filter(|it| it.is_borrowed);
        let Some((at, terrain)) = terrains.index_of(index).zip(terrain) else { continue };
        let (tried, missed, start) = &mut tallies[at];
        let placements = placements(script, terrain);
        *tried += placements.len();
        *missed += placements.iter().flatten().count();
        start.get_or_insert(tree.maps[script.map.0].span);
    }
    // One such map shows that the file is for a mod with maps of its own.
    let mut files = FxHashSet::default();
    for (terrain, &(tried, missed, start)) in terrains.all.iter().zip(&tallies) {
        if let (Some(Terrain { name, .. }), Some(span)) = (terrain, start)
            && missed >= FEWEST_MISFITS
            && 3 * missed > tried
            && files.insert(span.file)
        {
            let message =
                format!("{missed} of {tried} places here lie outside the game's own {name}");
            findings.push(
                Diagnostic::new(WRONG_MAP, span, message)
                    .label("so this file seems to be for other maps, and is not checked against the game's")
                    .help("give trigc the WAD that holds its maps"),
            );
        }
    }
    for (terrain, (.., start)) in terrains.all.iter_mut().zip(tallies) {
        terrain.take_if(|_| start.is_some_and(|span| files.contains(&span.file)));
    }
}

/// For the script's area and each of its spawns, what is wrong with where it lies.
fn placements(script: &Script, terrain: &Terrain) -> Vec<Option<Diagnostic>> {
    let is_sound = script.opener.as_ref().is_some_and(Statement::is_valid);
    let area = (script.needs_touch() && is_sound).then(|| unreachable_area(script, terrain));
    // A spawn at the centre of an area that is outside has the same cause.
    let has_centre = is_sound && !has_no_centre(script) && !matches!(area, Some(Some(_)));
    let spawns = script.steps.iter().filter(|step| step.op() == Op::Spawn && step.is_valid());
    let spawns = spawns.filter(|step| has_centre || step.written(1).and(step.written(2)).is_some());
    area.into_iter().chain(spawns.map(|step| misplaced_spawn(script, step, terrain))).collect()
}

fn unreachable_area(script: &Script, terrain: &Terrain) -> Option<Diagnostic> {
    let ([x, y, z], [half_x, half_y, half_z]) = (script.area.centre, script.area.half);
    let mut sectors: Box<dyn Iterator<Item = usize>> = match script.area.sectors {
        // One that does not exist is reported as that.
        Some(Sectors::Tagged(tag)) => Box::new(terrain.sectors_with(tag).iter().copied()),
        Some(Sectors::Index(index)) => Box::new(std::iter::once(index as usize)),
        None if script.area.is_whole_map() => Box::new(0..terrain.map.sectors.len()),
        None => {
            let bounds = Bounds::around([x, y], [half_x + MARGIN, half_y + MARGIN]);
            Box::new(terrain.geometry.sectors_in(bounds))
        }
    };
    let finding = |message| {
        Diagnostic::new(UNREACHABLE_AREA, script.head, message).label("so nobody can touch it")
    };
    let Some(first) = sectors.next() else {
        let finding = finding(format!("this area lies outside {}", terrain.name));
        return script.area.sectors.is_none().then(|| finding.help(extent(terrain)));
    };
    let (mut lowest, mut highest) = terrain.fixed_heights(first).filter(|_| half_z >= 0.0)?;
    let (low, high) = (z - half_z, z + half_z);
    for sector in std::iter::once(first).chain(sectors) {
        let (floor, ceiling) =
            terrain.fixed_heights(sector).filter(|it| high < it.0 || low > it.1)?;
        (lowest, highest) = (lowest.min(floor), highest.max(ceiling));
    }
    let side = if low > highest {
        "above the ceiling"
    } else if high < lowest {
        "below the floor"
    } else {
        "outside every room"
    };
    Some(finding(format!("heights {low} to {high} are {side} here")).help(format!(
        "the level is from {lowest} to {highest} high there; heights do not count from the floor"
    )))
}

fn misplaced_spawn(script: &Script, spawn: &Statement, terrain: &Terrain) -> Option<Diagnostic> {
    let [x, y] = [0, 1].map(|axis| spawn.float(axis + 1).unwrap_or(script.area.centre[axis]));
    let mut sectors = terrain.geometry.sectors_in(Bounds::around([x, y], [MARGIN; 2])).peekable();
    if sectors.peek().is_none() {
        return Some(
            Diagnostic::new(
                MISPLACED_SPAWN,
                spawn.span,
                format!("{x},{y} is outside {}", terrain.name),
            )
            .label("so the thing appears where nobody can reach it, or not at all")
            .help(extent(terrain)),
        );
    }
    let z = spawn.float(4)?;
    let ceiling = sectors
        .try_fold(f32::MIN, |highest, it| Some(highest.max(terrain.fixed_heights(it)?.1)))?;
    (z > ceiling).then(|| {
        Diagnostic::new(
            MISPLACED_SPAWN,
            spawn.span_of(4),
            format!("{z} is above the ceiling, which is at {ceiling}"),
        )
        .label("so the thing does not appear there")
        .help("the angle comes before the height; leave the height out for the floor")
    })
}

fn extent(terrain: &Terrain) -> String {
    let Bounds { low: [left, bottom], high: [right, top] } =
        terrain.geometry.bounds().unwrap_or(Bounds::EVERYWHERE);
    format!(
        "take the place from the map editor; the rooms lie within {left},{bottom} and {right},{top}"
    )
}

/// A height condition on a sector that nothing moves.
pub(super) fn fixed_height(cx: &mut Lint, script: &Script, terrain: &Terrain) {
    let [x, y, _] = script.area.centre;
    for test in script.conditions().filter(|it| matches!(it.op(), Op::OnFloor | Op::OnCeiling)) {
        let index = test.int(2).and_then(|index| usize::try_from(index).ok());
        let sector = index.or_else(|| terrain.geometry.sector_at([x, y]));
        let heights = sector.and_then(|sector| terrain.fixed_heights(sector));
        let (Some(sector), Some((floor, ceiling))) = (sector, heights) else { continue };
        let (plane, height) =
            if test.op() == Op::OnFloor { ("floor", floor) } else { ("ceiling", ceiling) };
        let range = test.float(0).zip(test.float(1)).filter(|(low, high)| low <= high);
        // Stairs raise floors that have no tag.
        let may_rise = test.op() == Op::OnFloor && terrain.has_stairs;
        if range.is_some_and(|(low, high)| height > high || (height < low && !may_rise)) {
            let message =
                format!("the {plane} of sector {sector} is at {height}, and nothing moves it");
            cx.report(
                Diagnostic::new(IMPOSSIBLE_CONDITION, test.span, message)
                    .label("so the script never runs")
                    .help("give the index of the sector that moves as a third argument"),
            );
        }
    }
}
