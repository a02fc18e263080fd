//! House types, and which of them play.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use trigc_diagnostics::table::{self, Row};
use trigc_diagnostics::{Span, clipped_text};
use trigc_ir::Presence;

use super::{Library, Mode, Names, Numbering, mode, numbering};
use crate::syntax::{Field, Ini, Section};
use crate::target::{Family, Target, Trait};

/// In entry events, any house.
pub(crate) const ANYONE: i32 = -1;
/// In actions, the house that last satisfied one of the trigger's entry events.
pub(crate) const ENTERING_HOUSE: i32 = 8997;

static STOCK: LazyLock<Vec<Row>> =
    LazyLock::new(|| table::built_in(include_str!("../../tables/houses.tsv")).collect());

pub(crate) struct Houses<'a> {
    pub mode: Mode,
    /// The `MultiplayerOnly` of a map that is a mission all the same.
    pub stray_flag: Option<Field<'a>>,
    pub numbering: Numbering<'a>,
    /// A house parameter is a position in this list.
    pub types: Vec<HouseType<'a>>,
    /// How many of the types come from the rules.
    pub from_rules: usize,
    /// The last of the types, which only a `Country=` names.
    pub blank_types: Vec<Field<'a>>,
    /// The houses that always play, in the engine's order.
    pub live: Vec<House<'a>>,
    /// `[Basic] Player=`.
    pub player_name: Option<Field<'a>>,
    target: &'static Target,
    type_names: Names<'a, i32>,
    house_names: Names<'a, usize>,
    /// Numbers that may be right after all, and are not reported.
    doubtful: FxHashSet<i32>,
    /// The player's number in another reading of the map.
    other_player: Option<i32>,
}

pub(crate) struct HouseType<'a> {
    pub name: &'a [u8],
    /// Where a file lists it.
    pub span: Option<Span>,
    pub presence: Presence,
}

pub(crate) struct House<'a> {
    pub name: &'a [u8],
    /// Its type.
    pub country: i32,
    /// Its entry in the map's `[Houses]`.
    pub listed: Option<Field<'a>>,
    pub section: Option<&'a Section<'a>>,
}

/// Whoever starts at one of the waypoints 0 to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    pub position: u8,
    /// What an engine needs to understand this spelling.
    pub spelling: Trait,
}

impl<'a> Houses<'a> {
    pub(super) fn read(
        ini: &'a Ini<'a>,
        library: &Library<'a>,
        target: &'static Target,
        trusts_own_list: bool,
    ) -> Self {
        let player_name = ini.get("Basic", "Player");
        let stray_flag = mode::stray_flag(ini);
        let mut houses = Self {
            mode: if stray_flag.is_some() { Mode::Campaign } else { Mode::of(ini) },
            stray_flag,
            numbering: Numbering::Rules,
            other_player: None,
            types: Vec::new(),
            from_rules: 0,
            blank_types: Vec::new(),
            live: Vec::new(),
            player_name,
            target,
            type_names: Names::default(),
            house_names: Names::default(),
            doubtful: FxHashSet::default(),
        };
        if library.rules.is_empty() {
            houses.add_stock_types();
        }
        let listed = |ini: &'a Ini<'a>| ini.entries(target.family.house_list()).iter();
        for entry in library.rules.iter().copied().flat_map(listed) {
            houses.add_listed_type(entry.value, false, ini, library);
        }
        let has_rules = !library.rules.is_empty();
        let own = numbering::own_list(ini, &houses, target.family, has_rules);
        if let Some((list, numbering)) = own.filter(|_| trusts_own_list) {
            houses.types.clear();
            (houses.type_names, houses.numbering) = (Names::default(), numbering);
            list.into_iter().for_each(|name| houses.add_listed_type(name, true, ini, library));
        }
        houses.from_rules = houses.types.len();
        listed(ini).for_each(|entry| houses.add_listed_type(entry.value, false, ini, library));
        if !has_rules && houses.numbering.is_sure() {
            for name in numbering::unknown_types(ini, library, &houses, target.family) {
                if houses.numbering.is_sure() {
                    houses.numbering = Numbering::Unknown(name);
                }
                houses.add_listed_type(name, true, ini, library);
            }
        }
        if has_rules && houses.mode == Mode::Multiplayer && houses.numbering == Numbering::Rules {
            let foreign = numbering::type_of_a_mod(ini, library);
            houses.numbering = foreign.map_or(Numbering::Rules, Numbering::OtherMod);
        }
        if target.family == Family::RedAlert2 && houses.mode != Mode::Multiplayer {
            houses.add_blank_types(ini);
        }
        houses.add_live_houses(ini);
        houses
    }

    pub(super) fn is_red_alert_country(name: Field) -> bool {
        let is_its_own =
            |row: &&Row| row.get("engines") != "ts" && row.get("multiplayer") == "playable";
        STOCK.iter().filter(is_its_own).any(|row| name.is(row.get("name")))
    }

    pub(crate) fn is_stock(name: Field) -> bool {
        STOCK.iter().any(|row| name.is(row.get("name")))
    }

    /// The number that a type's name, or a start position's, stands for.
    pub(crate) fn number_of(&self, name: Field<'a>) -> Option<i32> {
        let start = Start::named(name).map(Start::number);
        let country = self.type_names.with_id_or_title(name.text);
        if self.mode == Mode::Campaign { country.or(start) } else { start.or(country) }
    }

    /// The number of the house that an object row or `Allies=` names.
    pub(crate) fn number_of_house(&self, name: Field<'a>) -> Option<i32> {
        let house = self.named(name).map(|house| house.country);
        let goes_by_type = self.mode != Mode::Campaign || self.target.family == Family::TiberianSun;
        house.or_else(|| self.number_of(name).filter(|_| goes_by_type))
    }

    pub(crate) fn named(&self, name: Field<'a>) -> Option<&House<'a>> {
        self.house_names.with_id(name.text).map(|index| &self.live[index])
    }

    pub(crate) fn player(&self) -> Option<&House<'a>> {
        self.named(self.player_name.filter(|_| self.mode == Mode::Campaign)?)
    }

    pub(crate) fn type_numbered(&self, number: i32) -> Option<&HouseType<'a>> {
        self.types.get(usize::try_from(number).ok()?)
    }

    /// The start position that `number` stands for, unless a campaign has a house of that number.
    pub(crate) fn start(&self, number: i32) -> Option<Start> {
        let is_type = self.mode == Mode::Campaign && self.type_numbered(number).is_some();
        Start::all().find(|start| start.number() == number && !is_type)
    }

    pub(crate) fn presence(&self, number: i32) -> Presence {
        match self.start(number) {
            Some(start) if self.mode != Mode::Campaign && self.target.has(start.spelling) => {
                Presence::Contingent
            }
            Some(_) => Presence::Never,
            None => self.type_numbered(number).map_or(Presence::Never, |country| country.presence),
        }
    }

    pub(crate) fn is_never_live(&self, number: i32) -> bool {
        self.presence(number) == Presence::Never
    }

    pub(crate) fn is_doubtful(&self, number: i32) -> bool {
        self.doubtful.contains(&number)
            || matches!(self.numbering, Numbering::Unknown(_) | Numbering::OtherMod(_))
    }

    /// Whether a name that is no type's is surely wrong, which it is not if the rules are another mod's.
    pub(crate) fn knows_every_type(&self) -> bool {
        !matches!(self.numbering, Numbering::OtherMod(_))
    }

    /// Whether a number stands for the player's house; `None` if there is no telling.
    pub(crate) fn is_player(&self, number: i32) -> Option<bool> {
        let is_player = self.player().filter(|_| self.numbering.is_sure())?.country == number;
        (is_player || self.other_player != Some(number)).then_some(is_player)
    }

    /// What a number is called, if it stands for anything.
    pub(crate) fn name(&self, number: i32) -> Option<String> {
        match (self.start(number), self.type_numbered(number)) {
            (Some(start), _) => Some(start.name()),
            (None, Some(country)) => Some(country.title()),
            _ if number == ENTERING_HOUSE && self.target.has(Trait::EnteringHouse) => {
                Some("the entering house".into())
            }
            _ => None,
        }
    }

    /// The houses that always play, by name, and if `numbered` by number too.
    pub(crate) fn in_words(&self, numbered: bool) -> String {
        const MOST: usize = 24;
        let always = (0..).zip(&self.types).filter(|(_, it)| it.presence == Presence::Always);
        let word = |(number, country): (i32, &HouseType)| match numbered {
            true => format!("{number} {}", country.title()),
            false => country.title(),
        };
        let mut words: Vec<_> = always.take(MOST + 1).map(word).collect();
        if let Some(last) = words.get_mut(MOST) {
            *last = "…".into();
        }
        words.join(", ")
    }

    /// Gives the benefit of the doubt to the numbers that play in another reading of the map.
    pub(super) fn accept_numbers_of(&mut self, other: &Houses) {
        let numbers = (0..).zip(&other.types);
        let likelier = numbers.filter(|&(number, country)| {
            country.presence != Presence::Never && self.is_never_live(number)
        });
        self.doubtful.extend(likelier.map(|(number, _)| number).collect::<Vec<_>>());
        self.other_player = other.player().map(|house| house.country);
    }

    /// Every type name in the map's own house sections.
    pub(super) fn mentions(&self) -> impl Iterator<Item = Field<'a>> {
        let sections = self.live.iter().filter_map(|house| house.section);
        sections
            .flat_map(|section| ["Country", "ParentCountry"].map(|key| section.get(key)))
            .flatten()
    }

    fn add_stock_types(&mut self) {
        for row in STOCK.iter().filter(|row| self.target.includes(row.get("engines"))) {
            let presence = match row.get("multiplayer") {
                "always" => Presence::Always,
                "playable" => Presence::Contingent,
                _ => Presence::Never,
            };
            let alias = Some(row.get("alias").as_bytes());
            self.add_type(
                HouseType { name: row.get("name").as_bytes(), span: None, presence },
                alias,
            );
        }
    }

    /// A type `of_a_mod` is taken to be playable unless something says otherwise.
    fn add_listed_type(
        &mut self,
        name: Field<'a>,
        of_a_mod: bool,
        map: &Ini<'a>,
        library: &Library<'a>,
    ) {
        let value = |key| library.value(map, name.text, key);
        let presence = if numbering::always_plays(name) {
            Presence::Always
        } else if value("Multiplay").map_or(of_a_mod, Field::is_yes) {
            Presence::Contingent
        } else {
            Presence::Never
        };
        let country = HouseType { name: name.text, span: Some(name.span), presence };
        match self.type_names.with_id(name.text) {
            None => self.add_type(country, value("Name").map(|alias| alias.text)),
            Some(known) => self.types[known as usize].span = Some(name.span),
        }
    }

    fn add_type(&mut self, country: HouseType<'a>, alias: Option<&'a [u8]>) {
        self.type_names.add(country.name, alias, self.types.len() as i32);
        self.types.push(country);
    }

    /// The game makes up a country that a house names and nothing lists.
    fn add_blank_types(&mut self, ini: &Ini<'a>) {
        for name in ini.entries("Houses").iter().filter_map(|it| ini.get(it.value.text, "Country"))
        {
            if self.type_names.with_id_or_title(name.text).is_none() && !name.text.is_empty() {
                let presence = Presence::Always;
                self.add_type(HouseType { name: name.text, span: Some(name.span), presence }, None);
                self.blank_types.push(name);
            }
        }
    }

    fn add_live_houses(&mut self, ini: &'a Ini<'a>) {
        let listed: Vec<_> = ini.entries("Houses").iter().map(|entry| entry.value).collect();
        let of_type = |(country, kind): (i32, &HouseType<'a>)| House {
            name: kind.name,
            country,
            listed: listed.get(country as usize).copied(),
            section: ini.section(kind.name),
        };
        let types = (0..).zip(&self.types);
        self.live = match (self.mode, self.target.family) {
            (Mode::Multiplayer, _) => {
                let always = types.filter(|(_, kind)| kind.presence == Presence::Always);
                always.map(|kind| House { listed: None, ..of_type(kind) }).collect()
            }
            _ if listed.is_empty() => types.map(of_type).collect(),
            (_, Family::TiberianSun) => types.take(listed.len()).map(of_type).collect(),
            (_, Family::RedAlert2) => {
                listed.iter().map(|&name| self.red_alert_house(ini, name)).collect()
            }
        };
        if self.mode != Mode::Multiplayer {
            self.types.iter_mut().for_each(|kind| kind.presence = Presence::Never);
        }
        for (index, house) in self.live.iter().enumerate() {
            self.house_names.add(house.name, None, index);
            if let Some(kind) = self.types.get_mut(house.country as usize) {
                kind.presence = Presence::Always;
            }
        }
        if self.mode == Mode::Campaign && self.target.family == Family::TiberianSun {
            // A list out of order is one mistake, however many rows use the houses that it loses.
            let meant = listed.iter().filter_map(|name| self.type_names.with_id(name.text));
            self.doubtful = meant.filter(|&number| self.is_never_live(number)).collect();
            let is_player = |name: &Field| self.player_name.is_some_and(|it| it.is_like(*name));
            self.other_player = listed.iter().position(is_player).map(|row| row as i32);
        }
    }

    fn red_alert_house(&self, ini: &'a Ini<'a>, name: Field<'a>) -> House<'a> {
        let section = ini.section(name.text);
        let country = section.and_then(|section| section.get("Country"));
        let country = country.and_then(|country| self.type_names.with_id_or_title(country.text));
        House { name: name.text, country: country.unwrap_or(0), listed: Some(name), section }
    }
}

impl HouseType<'_> {
    /// The engine keeps no more of a name than this.
    fn title(&self) -> String {
        clipped_text(self.name, 48).into_owned()
    }
}

impl Start {
    /// The lowest number that stands for one.
    pub(super) const FIRST: i32 = 50;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let spellings = [Trait::SpawnHouses, Trait::PlayerAtHouses].into_iter();
        spellings.flat_map(|spelling| (0..8).map(move |position| Self { position, spelling }))
    }

    pub(crate) fn number(self) -> i32 {
        i32::from(self.position)
            + if self.spelling == Trait::SpawnHouses { Self::FIRST } else { 4475 }
    }

    pub(crate) fn name(self) -> String {
        match self.spelling {
            Trait::SpawnHouses => format!("Spawn{}", self.position + 1),
            _ => format!("<Player @ {}>", char::from(b'A' + self.position)),
        }
    }

    pub(crate) fn named(name: Field) -> Option<Self> {
        let is_shaped_so = name.text.starts_with(b"<") || name.slice(0..5).is("Spawn");
        Self::all().take_while(|_| is_shaped_so).find(|start| name.is(&start.name()))
    }
}
