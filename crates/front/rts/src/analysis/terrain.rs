//! The map that each script plays on, indexed for the questions that scripts raise.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Diagnostic, FileId, Findings, Severity, quote};
use trigc_doom_map::{Damage, Geometry, Map};

use super::assets::Assets;
use super::ddf::{Definitions, Kind, LineAction, Uses};
use super::population::{Population, ThingTypes};
use crate::rules::DAMAGED_MAP;
use crate::syntax::{MapBlock, MapId, Mod, Script, ScriptTag};
use crate::vocabulary::Op;

/// The engine's own scripts move the sectors with these tags when bosses die.
const BOSS_TAGS: [i32; 2] = [666, 667];
/// Boom's stairs, which alone can lower floors that have no tag.
const BOOM_STAIRS: std::ops::Range<i32> = 0x3000..0x3400;
/// The stairs and donuts that only raise them.
const STAIRS: [i32; 12] = [7, 8, 9, 100, 127, 146, 155, 191, 256, 257, 258, 259];

pub(crate) struct Terrain {
    /// The name of its lump.
    pub name: String,
    pub map: Map,
    pub geometry: Geometry,
    /// Whether it is the game's own, and not in one file with the scripts.
    pub is_borrowed: bool,
    pub population: Population,
    sectors_by_tag: FxHashMap<i32, Vec<usize>>,
    /// Each tag of a line, and whether such a line has two sides.
    line_tags: FxHashMap<i32, bool>,
    /// Each script tag that a line may enable, and how often the best of them can.
    pub enabled_tags: FxHashMap<i32, Uses>,
    pub disabled_tags: FxHashSet<i32>,
    /// For each sector, whether nothing can change its heights.
    is_fixed: Vec<bool>,
    /// Whether a floor that is otherwise fixed may rise.
    pub has_stairs: bool,
    /// Whether the level can end without a script.
    pub has_exit: bool,
}

#[derive(Default)]
pub(crate) struct Terrains {
    pub all: Vec<Option<Terrain>>,
    /// The place in `all` for each script.
    of_script: Vec<Option<usize>>,
    /// The same for each `START_MAP` name: the one that its last block plays on.
    of_map: FxHashMap<MapId, usize>,
    /// The mod's own maps, for the scripts that each file has under `START_MAP ALL`.
    of_all: FxHashMap<(MapId, FileId), Vec<usize>>,
}

/// The lump that holds a map.
pub(crate) fn lump_of<'a>(map: &'a [u8], ddf: &'a Definitions) -> &'a [u8] {
    ddf.details(Kind::Map, map).and_then(|it| it.lump.as_deref()).unwrap_or(map)
}

impl Terrains {
    pub(crate) fn new(
        tree: &Mod,
        assets: &Assets,
        ddf: &Definitions,
        types: &ThingTypes,
        findings: &mut Findings,
    ) -> Self {
        let mut terrains = Self::default();
        if assets.maps.is_empty() {
            return terrains;
        }
        let (mut by_map, mut shared) = (vec![Vec::new(); tree.maps.len()], Changes::default());
        for script in &tree.scripts {
            match &tree.maps[script.map.0] {
                map if map.is_all() && !map.is_discarded => shared.add(script, types),
                _ => by_map[script.map.0].push(script),
            }
        }
        let (mut read, mut of_block) = (FxHashMap::default(), FxHashMap::default());
        let mut load = |block: &MapBlock, name: &[u8], stored: usize| {
            let (file_map, mut own) = (&assets.maps[stored], Changes::default());
            by_map[block.map.0].iter().for_each(|script| own.add(script, types));
            let terrain = file_map.read().map(|map| Terrain {
                name: trigc_diagnostics::text(name).into_owned(),
                is_borrowed: file_map.is_in_game && !assets.is_beside(stored, block.span.file),
                ..Terrain::new(map, [&own, &shared], ddf, types)
            });
            findings.extend(terrain.as_ref().err().map(|it| damaged(block, file_map.path, it)));
            terrains.all.push(terrain.ok());
            terrains.all.len() - 1
        };
        let blocks = tree.blocks.iter().filter(|block| !tree.maps[block.map.0].is_discarded);
        let (for_all, for_one): (Vec<_>, Vec<_>) =
            blocks.partition(|block| tree.maps[block.map.0].is_all());
        for block in for_one {
            let (name, file) = (lump_of(&tree.maps[block.map.0].name, ddf), block.span.file);
            let Some(stored) = assets.map_for(name, file) else { continue };
            let index =
                *read.entry((block.map, stored)).or_insert_with(|| load(block, name, stored));
            of_block.insert((block.map, file), index);
            terrains.of_map.insert(block.map, index);
        }
        let mut read: FxHashMap<_, _> =
            read.into_iter().map(|(key, index)| (key.1, index)).collect();
        for block in for_all {
            let index =
                |(name, stored)| *read.entry(stored).or_insert_with(|| load(block, name, stored));
            let own = || assets.own_maps(block.span.file).into_iter().map(index).collect();
            terrains.of_all.entry((block.map, block.span.file)).or_insert_with(own);
        }
        let of_script = |script: &Script| of_block.get(&(script.map, script.span.file)).copied();
        terrains.of_script = tree.scripts.iter().map(of_script).collect();
        terrains
    }

    pub(crate) fn index_of(&self, script: usize) -> Option<usize> {
        *self.of_script.get(script)?
    }

    pub(crate) fn of_script(&self, script: usize) -> Option<&Terrain> {
        self.all[self.index_of(script)?].as_ref()
    }

    /// Its own map, or each of the mod's if it is for all.
    pub(crate) fn played_by(&self, index: usize, script: &Script) -> Vec<&Terrain> {
        let all = self.of_all.get(&(script.map, script.span.file)).into_iter().flatten().copied();
        let all = all.chain(self.index_of(index)).map(|it| self.all[it].as_ref());
        // One that cannot be read may have anything.
        all.collect::<Option<_>>().unwrap_or_default()
    }

    pub(crate) fn of_map(&self, map: MapId) -> Option<&Terrain> {
        self.all[*self.of_map.get(&map)?].as_ref()
    }
}

fn damaged(block: &MapBlock, path: &str, damage: &Damage) -> Diagnostic {
    let message = format!("cannot read {}: {}", quote(path), damage.message);
    let finding = Diagnostic::new(DAMAGED_MAP, block.opener.span_of(0), message)
        .help("open the map in an editor, and save it again in Doom's format or UDMF");
    match damage.stops_game {
        true => finding.label("the game quits when it gets to this map"),
        false => {
            finding.severity(Severity::Warning).label("so its scripts are not checked against it")
        }
    }
}

/// What some scripts do to the map that they play on.
#[derive(Default)]
struct Changes {
    moved_tags: FxHashSet<i32>,
    moved_sectors: FxHashSet<i32>,
    line_types: FxHashSet<i32>,
    population: Population,
}

impl Changes {
    fn add(&mut self, script: &Script, types: &ThingTypes) {
        for step in script.steps.iter().chain(&script.guesses) {
            match step.op() {
                Op::MoveSector => self.moved_tags.extend(step.int(0)),
                Op::ByIndex if step.args.len() > 2 => self.moved_sectors.extend(step.int(0)),
                Op::ActivateLine => {
                    self.moved_tags.extend(step.int(1));
                    self.line_types.extend(step.int(0));
                }
                _ => self.population.add_step(step, types),
            }
        }
    }
}

impl Terrain {
    fn new(map: Map, changes: [&Changes; 2], ddf: &Definitions, types: &ThingTypes) -> Self {
        let mut population = Population::of(&map, types);
        changes.iter().for_each(|it| population.absorb(&it.population));
        let is_deadly = |special: i32| special & 31 == 11 || special >= 4096;
        let mut terrain = Self {
            name: String::new(),
            geometry: Geometry::new(map.lines.iter().map(|line| line.wall)),
            is_borrowed: false,
            has_exit: ddf.effects.has_exits
                || population.may_end_the_level()
                || map.sectors.iter().any(|sector| is_deadly(sector.special)),
            population,
            sectors_by_tag: FxHashMap::default(),
            line_tags: FxHashMap::default(),
            enabled_tags: FxHashMap::default(),
            disabled_tags: FxHashSet::default(),
            is_fixed: Vec::new(),
            has_stairs: false,
            map: Map::default(),
        };
        let mut moved_tags = FxHashSet::from_iter(BOSS_TAGS);
        let (mut doors, mut actions) = (FxHashSet::default(), FxHashMap::default());
        for line in &map.lines {
            *terrain.line_tags.entry(line.tag).or_default() |= line.wall.back.is_some();
            if line.special == 0 {
                continue;
            }
            let action =
                *actions.entry(line.special).or_insert_with(|| ddf.line_action(line.special));
            terrain.add_action(action, line.target);
            if !matches!(action, LineAction::Enables(_) | LineAction::Disables | LineAction::Exits)
            {
                moved_tags.insert(line.target);
                doors.extend(line.wall.back);
            }
        }
        let mut line_types = actions.keys().chain(changes.iter().flat_map(|it| &it.line_types));
        terrain.has_stairs = line_types.clone().any(|it| STAIRS.contains(it));
        let all_may_move = map.has_slopes || line_types.any(|it| BOOM_STAIRS.contains(it));
        for (index, sector) in map.sectors.iter().enumerate() {
            terrain.sectors_by_tag.entry(sector.tag).or_default().push(index);
            let is_moved = |it: &&Changes| {
                it.moved_sectors.contains(&(index as i32))
                    || (sector.tag != 0 && it.moved_tags.contains(&sector.tag))
            };
            // Two sector types are doors that move by themselves.
            let moves = matches!(sector.special & 31, 10 | 14)
                || (sector.tag != 0 && moved_tags.contains(&sector.tag))
                || doors.contains(&index)
                || changes.iter().any(is_moved);
            terrain.is_fixed.push(!(moves || all_may_move));
        }
        Self { map, ..terrain }
    }

    fn add_action(&mut self, action: LineAction, tag: i32) {
        let uses = match action {
            LineAction::Enables(uses) => Some(uses),
            LineAction::Unknown => Some(Uses::Unknown),
            _ => None,
        };
        if let Some(uses) = uses.filter(|_| tag > 0) {
            let best = self.enabled_tags.entry(tag).or_insert(uses);
            *best = uses.max(*best);
        }
        if matches!(action, LineAction::Disables | LineAction::Unknown) {
            self.disabled_tags.insert(tag);
        }
        self.has_exit |= matches!(action, LineAction::Exits | LineAction::Unknown);
    }

    pub(crate) fn sectors_with(&self, tag: i32) -> &[usize] {
        self.sectors_by_tag.get(&tag).map_or(&[], Vec::as_slice)
    }

    /// Whether a line has the tag, and if so whether one of them has two sides.
    pub(crate) fn lines_with(&self, tag: i32) -> Option<bool> {
        self.line_tags.get(&tag).copied()
    }

    /// A sector's floor and ceiling, if nothing can move them.
    pub(crate) fn fixed_heights(&self, index: usize) -> Option<(f32, f32)> {
        let sector = self.map.sectors.get(index).filter(|_| self.is_fixed[index])?;
        Some((sector.floor, sector.ceiling))
    }

    /// Whether a line of the map, a state in DDF, an inventory item or Lua may enable the tag.
    pub(crate) fn may_enable(&self, tag: &ScriptTag, ddf: &Definitions, assets: &Assets) -> bool {
        ddf.effects.enables(&tag.spelling())
            || match tag {
                ScriptTag::Number(number) => self.enabled_tags.contains_key(number),
                ScriptTag::Word(word) => assets.has_code || word.starts_with(b"INVENTORY"),
            }
    }
}
