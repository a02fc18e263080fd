//! The names that a mod's DDF files define, on top of the engine's own.
//!
//! A kind of name is *closed* once a file of that kind is given: only then is an unknown one sure
//! to be a mistake.

mod details;
mod kind;
mod reader;
mod stock;

use std::collections::BTreeMap;

use trigc_diagnostics::{FileId, Span, text};

pub(crate) use details::{BOOM_LINE_TYPES, LineAction, Uses};
use details::{Details, Effects};
pub(crate) use kind::Kind;
pub(crate) use stock::stock_names;

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    kinds: [Names; Kind::COUNT],
    /// The states of every thing and weapon entry, replaced ones too, which templates may copy.
    states: Vec<States>,
    pub effects: Effects,
    /// The editor number and the name of each thing that has one.
    pub numbered: Vec<(i32, Vec<u8>)>,
}

#[derive(Clone, Debug, Default)]
struct Names {
    by_key: BTreeMap<Vec<u8>, Definition>,
    closed: bool,
    /// Something that was not read defines more of them.
    is_extended: bool,
    without_stock: bool,
}

#[derive(Clone, Debug)]
struct Definition {
    name: Vec<u8>,
    span: Span,
    states: usize,
    details: Details,
}

#[derive(Clone, Debug)]
struct States {
    labels: Vec<Vec<u8>>,
    inherits: Inherits,
}

#[derive(Clone, Copy, Debug)]
enum Inherits {
    Nothing,
    From(usize),
    /// From an entry that was not given.
    Unseen,
}

/// A name that scripts may use, and where it is defined unless it is the engine's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usable<'a> {
    pub name: &'a [u8],
    pub span: Option<Span>,
}

impl Definitions {
    /// Reads one file; later files win.
    pub(crate) fn read(&mut self, file: FileId, bytes: &[u8]) {
        let file = reader::read(file, bytes, &mut self.effects);
        let Some(kind) = file.kind else { return };
        if file.clears && kind.can_be_cleared() {
            self.kinds[kind as usize] = Names { without_stock: true, ..Names::default() };
        }
        for entry in file.entries {
            let span = entry.name.span;
            let parent = entry.template.as_ref().or(entry.extends.then_some(&entry.name.value));
            let inherits = parent.map_or(Inherits::Nothing, |parent| {
                self.given(kind, parent).map_or(Inherits::Unseen, |it| Inherits::From(it.states))
            });
            if kind == Kind::Thing {
                entry.number.iter().for_each(|it| _ = self.define(Kind::ThingNumber, it, span));
                let number = entry.number.as_deref().and_then(|it| text(it).parse().ok());
                self.numbered.extend(number.map(|number| (number, entry.name.value.clone())));
                entry.states.iter().for_each(|it| _ = self.define(Kind::ThingState, it, span));
            }
            // An image's header is `[gfx:NAME]`.
            let name = entry.number.as_ref().filter(|_| kind == Kind::Image);
            let details = match self.details(kind, &entry.name.value) {
                Some(earlier) if entry.extends => entry.details.over(earlier),
                _ => entry.details,
            };
            self.define(kind, name.unwrap_or(&entry.name.value), span).details = details;
            self.states.push(States { labels: entry.states, inherits });
        }
        let is_the_base = self.holds_the_base(kind);
        for &kind in kind.with_its_parts() {
            self.kinds[kind as usize].closed = true;
            self.kinds[kind as usize].without_stock |= is_the_base;
        }
    }

    /// Notes that something which trigc does not read, such as a DeHackEd patch, adds names.
    pub(crate) fn reopen(&mut self, kind: Kind) {
        for &kind in kind.with_its_parts() {
            let names = &mut self.kinds[kind as usize];
            (names.closed, names.is_extended) = (false, true);
        }
    }

    fn define(&mut self, kind: Kind, name: &[u8], span: Span) -> &mut Definition {
        let (states, details) = (self.states.len(), Details::default());
        let definition = Definition { name: name.to_vec(), span, states, details };
        self.kinds[kind as usize].by_key.entry(kind.key(name)).insert_entry(definition).into_mut()
    }

    /// Whether the engine's own file is among those given, in one version or another. It then
    /// says better than our table which names there are.
    fn holds_the_base(&self, kind: Kind) -> bool {
        let given = &self.kinds[kind as usize].by_key;
        let base = stock::names(kind).iter().filter(|(_, name)| name.in_every_game);
        let (found, all) = base.fold((0, 0), |(found, all), (key, _)| {
            (found + usize::from(given.contains_key(key)), all + 1)
        });
        found * 100 >= all * 95
    }

    pub(crate) fn is_closed(&self, kind: Kind) -> bool {
        self.kinds[kind as usize].closed
    }

    pub(crate) fn is_extended(&self, kind: Kind) -> bool {
        self.kinds[kind as usize].is_extended
    }

    /// Whether the files given, if any, only add to others, so that some of those may be missing.
    pub(crate) fn may_be_partial(&self, kind: Kind) -> bool {
        !self.is_extended(kind) && !self.kinds[kind as usize].without_stock
    }

    fn given(&self, kind: Kind, name: &[u8]) -> Option<&Definition> {
        self.kinds[kind as usize].by_key.get(&kind.key(name))
    }

    fn stock(&self, kind: Kind) -> Option<&'static stock::Stock> {
        (!self.kinds[kind as usize].without_stock).then(|| stock::names(kind))
    }

    pub(crate) fn find(&self, kind: Kind, name: &[u8]) -> Option<Usable<'_>> {
        if kind == Kind::Sound && name.contains(&b'?') {
            return self.all(kind).find(|sound| sound_matches(name, sound.name));
        }
        let stock = || self.stock(kind)?.get(&kind.key(name)).map(Usable::from);
        self.given(kind, name).map(Usable::from).or_else(stock)
    }

    /// Whether the engine has this name in some game, even if this mod has cleared it.
    pub(crate) fn is_stock(kind: Kind, name: &[u8]) -> bool {
        stock::names(kind).contains_key(&kind.key(name))
    }

    /// Every name of a kind, some of them twice.
    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = Usable<'_>> {
        let given = self.kinds[kind as usize].by_key.values().map(Usable::from);
        given.chain(self.stock(kind).into_iter().flat_map(|stock| stock.values()).map(Usable::from))
    }

    /// The state labels of a thing or weapon, its own and inherited, if all of them were seen.
    pub(crate) fn states(&self, kind: Kind, owner: &[u8]) -> Option<Vec<&[Vec<u8>]>> {
        const LONGEST_ANCESTRY: usize = 32;
        let mut next = self.given(kind, owner)?.states;
        let mut labels = Vec::new();
        while labels.len() < LONGEST_ANCESTRY {
            let states = self.states.get(next)?;
            labels.push(&states.labels[..]);
            match states.inherits {
                Inherits::Nothing => return Some(labels),
                Inherits::From(parent) => next = parent,
                Inherits::Unseen => break,
            }
        }
        None
    }
}

/// `?` matches any byte, and also the end of the other name.
fn sound_matches(pattern: &[u8], sound: &[u8]) -> bool {
    for index in 0..Kind::SOUND_BYTES {
        match (pattern.get(index), sound.get(index)) {
            (Some(b'?') | None, None) => return true,
            (Some(b'?'), Some(_)) => {}
            (Some(one), Some(other)) if one.eq_ignore_ascii_case(other) => {}
            _ => return false,
        }
    }
    true
}

impl<'a> From<&'a Definition> for Usable<'a> {
    fn from(definition: &'a Definition) -> Self {
        Self { name: &definition.name, span: Some(definition.span) }
    }
}

impl<'a> From<&'a stock::StockName> for Usable<'a> {
    fn from(stock: &'a stock::StockName) -> Self {
        Self { name: stock.name.as_bytes(), span: None }
    }
}
