//! The few fields of DDF entries that bear on what scripts can do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definitions, Kind};
use crate::name;
use crate::vocabulary::engine::{self, Limit, Set};
use crate::vocabulary::items;

/// The line types that the engine works out from their bits, all of which move sectors.
pub(crate) const BOOM_LINE_TYPES: std::ops::RangeInclusive<i32> = 12160..=32767;

/// Of one entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    /// The lump of a map or a sound.
    pub lump: Option<Vec<u8>>,
    pub health: Option<f32>,
    /// Whether it is a thing that says what it is, and is no monster.
    pub is_lifeless: bool,
    action: Option<LineAction>,
    has_count: bool,
}

/// What a line type does with its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineAction {
    Enables(Uses),
    Disables,
    Exits,
    NeedsSectors,
    NeedsLines,
    /// Nothing that scripts depend on.
    Other,
    /// It may do any of these.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Uses {
    /// Its type is not known, so it may not enable anything.
    Unknown,
    Once,
    Repeated,
    /// It is a switch that pops out again.
    Switch,
}

/// Of all entries together, since it does not matter which has the effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    /// Every name in a value, any of which may be a thing that is dropped or spawned.
    mentioned: FxHashSet<Vec<u8>>,
    enabled_tags: FxHashSet<Vec<u8>>,
    first_limits: FxHashMap<&'static str, f32>,
    highest_limits: FxHashMap<&'static str, f32>,
    pub has_exits: bool,
}

fn number(text: &[u8]) -> Option<f32> {
    trigc_diagnostics::number::float(text).map(|it| it.0)
}

impl Details {
    /// For an entry that adds to an earlier one.
    pub(super) fn over(self, earlier: &Self) -> Self {
        Self {
            lump: self.lump.or_else(|| earlier.lump.clone()),
            health: self.health.or(earlier.health),
            is_lifeless: earlier.is_lifeless,
            action: self.action.or(earlier.action),
            has_count: self.has_count || earlier.has_count,
        }
    }

    pub(super) fn take_field(&mut self, field: &[u8], value: &[u8]) {
        match field {
            b"LUMPNAME" => self.lump = Some(value.to_ascii_uppercase()),
            b"SPAWNHEALTH" => self.health = number(value),
            b"SPECIAL" => {
                let flags = name::loose(value);
                let has = |flag: &[u8]| flags.windows(flag.len()).any(|it| it == flag);
                self.is_lifeless = !has(b"COUNTASKILL") && !has(b"MONSTER");
            }
            b"COUNT" => self.has_count = true,
            b"RADIUSTRIGGER" if name::same(value, "DISABLE_TAGGED") => {
                self.action = Some(LineAction::Disables);
            }
            b"RADIUSTRIGGER" => self.action = Some(LineAction::Enables(Uses::Repeated)),
            b"TEMPLATE" | b"NEWTRIGGER" => self.action = self.action.or(Some(LineAction::Unknown)),
            _ => {}
        }
    }
}

impl Effects {
    pub(super) fn take_word(&mut self, field: &[u8], word: &[u8]) {
        if field == b"TEMPLATE" {
            return;
        }
        // In a state, only the argument of its action can be a name.
        let mut parts = word.split(|byte| matches!(byte, b'(' | b')'));
        let head = parts.next().unwrap_or_default();
        let mut parts = parts.peekable();
        if let Some(item) = name::loose(head).strip_suffix(b".LIMIT").and_then(items::find)
            && let Some(limit) = parts.peek().copied().and_then(number)
        {
            let highest = self.highest_limits.entry(&item.name).or_default();
            *highest = highest.max(limit);
            self.first_limits.extend((field == b"INITIALBENEFIT").then_some((&*item.name, limit)));
        }
        self.mentioned
            .extend(parts.chain((!head.contains(&b':')).then_some(head)).map(name::loose));
    }

    pub(super) fn take_field(&mut self, field: &[u8], value: &[u8]) {
        self.has_exits |= matches!(field, b"EXIT" | b"HUBEXIT");
        let value = name::loose(value);
        let mut before = &[][..];
        for part in value.split(|byte| matches!(byte, b'(' | b')')) {
            if before.ends_with(b"RTSENABLETAGGED") {
                self.enabled_tags.insert(Kind::LineType.key(part));
            }
            // A name may be written with spaces, or in quotes.
            if field != b"TEMPLATE" && !part.contains(&b':') {
                self.mentioned.insert(part.to_vec());
            }
            before = part;
        }
    }

    /// Whether some entry names it, and so may spawn the thing or give the benefit.
    pub(crate) fn mentions(&self, word: &[u8]) -> bool {
        self.mentioned.contains(&name::loose(word))
    }

    /// Whether a state of some thing or weapon enables the scripts with this tag.
    pub(crate) fn enables(&self, tag: &[u8]) -> bool {
        self.enabled_tags.contains(&Kind::LineType.key(&name::loose(tag)))
    }

    /// A player's `INITIAL_BENEFIT` takes the place of the stock one.
    pub(crate) fn limit(&self, item: &str) -> Limit {
        let stock = engine::limit(item);
        let start = self.first_limits.get(item).copied();
        Limit {
            start: start.unwrap_or(if self.first_limits.is_empty() { stock.start } else { 0.0 }),
            most: self.highest_limits.get(item).map_or(stock.most, |it| it.max(stock.most)),
        }
    }
}

impl Definitions {
    pub(crate) fn details(&self, kind: Kind, name: &[u8]) -> Option<&Details> {
        self.given(kind, name).map(|it| &it.details)
    }

    pub(crate) fn line_action(&self, line_type: i32) -> LineAction {
        use LineAction::*;
        let number = line_type.to_string();
        let classes = [
            (Set::EnablingOnce, Enables(Uses::Once)),
            (Set::EnablingSwitch, Enables(Uses::Switch)),
            (Set::Enabling, Enables(Uses::Repeated)),
            (Set::Disabling, Disables),
            (Set::Exit, Exits),
            (Set::Sectors, NeedsSectors),
            (Set::Lines, NeedsLines),
        ];
        let stock = classes.into_iter().find(|it| it.0.has(&number)).map(|it| it.1);
        // With the engine's own file among those given, an entry is most likely the stock one.
        let is_stock = self.kinds[Kind::LineType as usize].without_stock;
        match (self.details(Kind::LineType, number.as_bytes()), stock) {
            (Some(Details { action: Some(Enables(_)), has_count: true, .. }), _) => {
                Enables(Uses::Once)
            }
            (Some(Details { action: Some(Enables(_)), .. }), Some(action @ Enables(_))) => action,
            (Some(&Details { action: Some(action), .. }), _) => action,
            (Some(_), Some(action @ (Exits | NeedsSectors | NeedsLines))) if is_stock => action,
            (Some(_), _) => Other,
            (None, Some(action)) => action,
            _ if BOOM_LINE_TYPES.contains(&line_type) => NeedsSectors,
            _ if line_type == 0 || Self::is_stock(Kind::LineType, number.as_bytes()) => Other,
            _ => Unknown,
        }
    }
}
