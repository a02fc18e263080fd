//! Houses, waypoints, variables and tags.

use std::collections::BTreeMap;

use trigc_diagnostics::{quote, text};
use trigc_ir::ItemId;
use trigc_ir::level::{Area, Item, ItemKind, Need, Use, Value};

use super::{Builder, Thing, fact, name, string, undefined, words};
use crate::analysis::{Cell, Link, Map, Mode, Persistence, TagId, Variable};
use crate::syntax::{Field, Section};
use crate::vocabulary::Attach;

/// The keys of a house's section that bear on what its triggers wait for.
const HOUSE_SETTINGS: [&str; 4] = ["Credits", "IQ", "PlayerControl", "TechLevel"];
/// How many types a mention of a tag's holders names.
const MOST_LISTED: usize = 4;

/// The holders of a tag in a few words, empty where it has none of that kind.
pub(super) struct Holders {
    cells: String,
    objects: String,
}

impl Holders {
    pub(super) fn of(map: &Map, tag: TagId) -> Self {
        let reach = &map.reach.tags[tag];
        let cells = reach.cells.iter().map(|&it| map.cell_tags[it].cell);
        let cells = match (reach.cells.len(), cells.min()) {
            (_, None) => String::new(),
            (1, Some(cell)) => format!("the cell {cell}"),
            (count, Some(cell)) => format!("one of {count} cells from {cell}"),
        };
        let objects = match (&reach.objects[..], &reach.teams[..]) {
            ([], []) => String::new(),
            (&[only], []) => {
                let it = &map.objects[only];
                format!("the {} {} at {}", it.kind.word(), type_name(it.type_name), it.cell)
            }
            ([], &[team]) => {
                let title = quote(map.teams.list[team].body.title().text);
                format!("a member of team {}", title.replace('`', "\""))
            }
            (objects, teams) => {
                let mut counts = BTreeMap::<_, usize>::new();
                let types = objects.iter().map(|&it| type_name(map.objects[it].type_name));
                types.for_each(|it| *counts.entry(it).or_default() += 1);
                let listed = counts.iter().take(MOST_LISTED);
                let mut parts: Vec<_> = listed.map(|(it, count)| format!("{count} {it}")).collect();
                let rest: usize = counts.values().skip(MOST_LISTED).sum();
                parts.extend((rest > 0).then(|| format!("{rest} more")));
                parts.extend(match teams.len() {
                    0 => None,
                    1 => Some("the members of a team".into()),
                    count => Some(format!("the members of {count} teams")),
                });
                format!("one of {}", parts.join(", "))
            }
        };
        Self { cells, objects }
    }

    /// Those that an event which attaches to these can happen to.
    pub(super) fn among(&self, attach: Attach) -> String {
        let all = [(Attach::OBJECT, &self.objects), (Attach::CELL, &self.cells)].into_iter();
        let found = all.filter(|(kind, words)| attach.meets(*kind) && !words.is_empty());
        found.map(|it| &**it.1).collect::<Vec<_>>().join(" or ")
    }
}

/// The engine keeps no more of a type's name, and ignores its case.
pub(super) fn type_name(field: Field) -> String {
    text(&field.text[..field.text.len().min(24)]).to_ascii_uppercase()
}

fn point(cell: Cell) -> Value {
    Value::Area(Box::new(Area::Point([cell.x as f32, cell.y as f32])))
}

/// `has Key=value`, for each of `keys` that the section has.
pub(super) fn settings(section: &Section, keys: &[&str]) -> Vec<Use> {
    let setting = |&key: &&str| {
        let value = section.get(key)?;
        let shown = match value.is_number() {
            true => Value::Int(value.number().into()),
            false => words(if value.is_yes() { "yes" } else { "no" }),
        };
        Some(fact("setting", value.span, [words(key), shown]))
    };
    keys.iter().filter_map(setting).collect()
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn declare_items(&mut self) {
        let map = self.map;
        if map.houses.mode == Mode::Campaign {
            self.live_houses();
        }
        for waypoint in &map.waypoints {
            self.waypoint(waypoint.number);
        }
        for local in &map.locals {
            self.variable(Variable { is_global: false, index: local.index });
        }
        map.tags.ids().for_each(|tag| self.fill_tag(tag));
    }

    pub(super) fn house(&mut self, number: i32) -> ItemId {
        let houses = &self.map.houses;
        self.item(Thing::House(number), || {
            let name = houses.name(number).unwrap_or_default();
            Item {
                is_proper_name: !name.is_empty(),
                name,
                ..Item::new("house", number.to_string(), None)
            }
        })
    }

    /// The house with this number, or else the name that stands for none.
    pub(super) fn house_or(&mut self, number: Option<i32>, written: Field) -> Value {
        number.map_or_else(|| undefined("house", written), |it| Value::Item(self.house(it)))
    }

    fn live_houses(&mut self) {
        let houses = &self.map.houses;
        for house in &houses.live {
            let item = self.house(house.country);
            let Some(span) = house.section.map(|it| it.name).or(house.listed).map(|it| it.span)
            else {
                continue;
            };
            let is_player = houses.player().is_some_and(|player| std::ptr::eq(player, house));
            let mut facts = Vec::from_iter(is_player.then(|| fact("player", span, [])));
            if let Some(section) = house.section {
                let mut allies = section.get("Allies").map(Field::split).unwrap_or_default().list;
                allies.sort_by_key(|ally| ally.trimmed().text.to_ascii_lowercase());
                let allies = allies.into_iter().map(Field::trimmed).filter(|it| !it.is_none());
                let allies = allies.map(|it| (houses.number_of_house(it), it));
                let allies: Vec<_> = (allies.filter(|it| it.0 != Some(house.country)))
                    .map(|(number, ally)| self.house_or(number, ally))
                    .collect();
                facts.extend(
                    (!allies.is_empty()).then(|| fact("allies", span, [Value::List(allies)])),
                );
                facts.extend(settings(section, &HOUSE_SETTINGS));
            }
            self.items[item].span.get_or_insert(span);
            self.items[item].facts.extend(facts);
        }
    }

    pub(super) fn waypoint(&mut self, number: i32) -> ItemId {
        let placed = self.map.waypoint(number);
        self.item(Thing::Waypoint(number), || Item {
            facts: Vec::from_iter(placed.map(|it| fact("at", it.entry.span(), [point(it.cell)]))),
            ..Item::new("waypoint", number.to_string(), placed.map(|it| it.entry.span()))
        })
    }

    /// Earlier missions and launchers set globals, and one that the engine lacks reads as anything.
    pub(super) fn variable(&mut self, variable: Variable) -> ItemId {
        let map = self.map;
        self.item(Thing::Variable(variable), || {
            let local = map.local(variable.index).filter(|_| !variable.is_global);
            let (span, initial) =
                (local.map(|it| it.entry.span()), local.map_or(0, |it| it.initial));
            let is_known =
                !variable.is_global && map.has_variable(variable) && !map.ini.includes_others();
            let starts_as = |span| fact("starts_as", span, [Value::Int(initial.into())]);
            let noun = if variable.is_global { "global" } else { "local" };
            Item {
                name: map.variable_name(variable).map(string).unwrap_or_default(),
                kind: ItemKind::Variable(is_known.then_some(initial.into())),
                facts: Vec::from_iter(span.map(starts_as)),
                ..Item::new(noun, variable.index.to_string(), span)
            }
        })
    }

    pub(super) fn timer(&mut self) -> ItemId {
        let ini = self.map.ini;
        self.item(Thing::Timer, || {
            let is_inherited = ini.get("Basic", "TimerInherit").is_some_and(Field::is_yes);
            Item {
                is_proper_name: true,
                kind: ItemKind::Variable((!is_inherited && !ini.includes_others()).then_some(0)),
                ..Item::new("timer", "the mission timer", None)
            }
        })
    }

    pub(super) fn tag(&mut self, id: TagId) -> ItemId {
        let tag = &self.map.tags[id];
        self.item(Thing::Tag(id), || Item {
            name: string(tag.name),
            ..Item::new("tag", string(tag.entry.key), tag.entry.span())
        })
    }

    /// The tag that a field names, or else the name that stands for none.
    pub(super) fn tag_or(&mut self, link: Link<TagId>, written: Field) -> Value {
        match link {
            Link::To(tag) | Link::Position(Some(tag)) => Value::Item(self.tag(tag)),
            Link::Nothing => words("no tag"),
            _ => undefined("tag", written),
        }
    }

    fn fill_tag(&mut self, id: TagId) {
        let map = self.map;
        let (tag, reach) = (&map.tags[id], &map.reach.tags[id]);
        let span = tag.entry.span();
        let (persistence, how_often) = match (tag.persistence, tag.fields.list.first()) {
            (Some(Persistence::Volatile), _) => (fact("volatile", span, []), "once"),
            (Some(Persistence::SemiPersistent), _) => {
                (fact("semi_persistent", span, []), "for its last holder")
            }
            (Some(Persistence::Persistent), _) => (fact("persistent", span, []), "repeats"),
            (None, field) => {
                (fact("persistence", span, [field.map_or(Value::Absent, |&it| name(it))]), "never")
            }
        };
        let mut facts = vec![persistence];
        let dangling = tag.trigger_field().filter(|_| tag.trigger.is_dangling());
        facts.extend(dangling.map(|field| fact("holds", span, [undefined("trigger", field)])));

        let mut objects: Vec<_> = reach.objects.iter().map(|&it| &map.objects[it]).collect();
        objects.sort_by_cached_key(|it| (it.cell, type_name(it.type_name), it.owner.text));
        for it in objects {
            let owner = self.house_or(map.houses.number_of_house(it.owner), it.owner);
            let parts =
                [words(it.kind.word()), words(type_name(it.type_name)), owner, point(it.cell)];
            facts.push(fact("on_object", it.key.span, parts));
        }
        let mut cells: Vec<_> = reach.cells.iter().map(|&it| map.cell_tags[it].cell).collect();
        let watched = cells.last().filter(|_| reach.chain.crossings.zone);
        facts.extend(watched.map(|&cell| fact("zone_cell", span, [point(cell)])));
        cells.sort();
        for column in cells.chunk_by(|one, next| one.x == next.x) {
            let points = column.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
            facts.push(fact("on_cells", span, [words(points)]));
        }

        let is_listed = reach.offers.meets(Attach::LISTS);
        let exists = if is_listed { Need::Nothing } else { self.holder(id, Attach::HOLDERS) };
        let (item, holders) = (self.tag(id), self.holders[id].among(Attach::HOLDERS));
        let item = &mut self.items[item];
        item.detail = match holders.is_empty() {
            true => how_often.into(),
            false => format!("{how_often}; on {holders}"),
        };
        (item.facts, item.exists) = (facts, exists);
    }

    /// What it takes for a tag to have a holder of one of these kinds.
    pub(super) fn holder(&mut self, tag: TagId, kinds: Attach) -> Need {
        /// A need that lists more teams than this is taken as met, to keep the level linear.
        const MOST_TEAMS: usize = 64;
        let (map, reach) = (self.map, &self.map.reach.tags[tag]);
        let teams = if kinds.meets(Attach::OBJECT) { &reach.teams[..] } else { &[] };
        let is_on_cell = kinds.meets(Attach::CELL) && reach.offers.meets(Attach::CELL);
        let is_on_object =
            kinds.meets(Attach::OBJECT) && (!reach.objects.is_empty() || !map.is_whole());
        if is_on_cell || is_on_object || teams.len() > MOST_TEAMS {
            return Need::Nothing;
        }
        let mut needs: Vec<_> = teams.iter().map(|&team| Need::Exists(self.team(team))).collect();
        if needs.len() > 1 { Need::Any(needs) } else { needs.pop().unwrap_or(Need::Never) }
    }
}
