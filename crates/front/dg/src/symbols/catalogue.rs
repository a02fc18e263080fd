//! Which vnums a world's files define, and whether they are all the files there are.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::FileId;
use trigc_ir::{Listing, TriggerId};

use crate::syntax::{FileKind, Kind, Trigger, Vnum, World};
use crate::target::Target;

/// A set of vnums: those of triggers, mobs, objects or rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shelf {
    Triggers,
    Prototypes(Kind),
}

pub(crate) struct Catalogue<'w> {
    pub(crate) world: &'w World<'w>,
    pub(crate) target: Target,
    listings: FxHashMap<FileId, Listing>,
    complete: FxHashSet<Shelf>,
    /// The kinds of file of which one is cut short or opaque, and so may have held any vnum or attachment.
    damaged: Vec<FileKind>,
    /// The zones, by the hundreds of their vnums, of which some record is given.
    zones: FxHashSet<(Shelf, i32)>,
    triggers: FxHashMap<Vnum, Vec<(Kind, TriggerId)>>,
    /// The first trigger with each name, in lower case, if `attach` takes names.
    by_name: FxHashMap<Vec<u8>, Vnum>,
    /// The vnums that a trigger may have been meant to have, where it repeats the one before it.
    displaced: FxHashSet<Vnum>,
}

impl<'w> Catalogue<'w> {
    pub(crate) fn new(
        world: &'w World<'w>,
        files: &[(FileId, FileKind, Listing)],
        target: Target,
    ) -> Self {
        let listed = files.iter().filter(|(.., listing)| *listing == Listing::Listed);
        let shelf = |&(_, kind, _): &(_, FileKind, _)| match kind {
            FileKind::Triggers => Some(Shelf::Triggers),
            FileKind::Prototypes(kind) => Some(Shelf::Prototypes(kind)),
            FileKind::Zone => None,
        };
        let pasted = files.iter().find(|it| it.2 == Listing::Pasted).map(|it| it.0);
        let stored = world.triggers.iter().filter(|trigger| Some(trigger.span.file) != pasted);
        let of_triggers = stored.map(|trigger| (Shelf::Triggers, trigger.vnum.value));
        let of_prototypes = world
            .digests()
            .flat_map(|digest| &digest.owners)
            .map(|known| (Shelf::Prototypes(known.kind), known.vnum.value));
        let mut triggers = FxHashMap::<_, Vec<(Kind, TriggerId)>>::default();
        let mut by_name = FxHashMap::default();
        for (trigger, id) in world.triggers.iter().zip((0..).map(TriggerId)) {
            let known = triggers.entry(trigger.vnum.value).or_default();
            if known.len() < Kind::STOCK.len() && known.iter().all(|it| it.0 != trigger.kind) {
                known.push((trigger.kind, id));
            }
            if target.attaches_by_name() {
                by_name
                    .entry(trigger.name.bytes.to_ascii_lowercase())
                    .or_insert(trigger.vnum.value);
            }
        }
        let cut =
            world.digests.iter().filter(|(_, digest)| digest.cut.is_some() || digest.is_opaque);
        let cut: FxHashSet<_> = cut.map(|&(file, _)| file).collect();
        let mut damaged = Vec::new();
        for &(_, kind, _) in files.iter().filter(|it| cut.contains(&it.0)) {
            damaged.extend((!damaged.contains(&kind)).then_some(kind));
        }
        let is_excerpt = files.iter().any(|(.., listing)| *listing == Listing::Excerpt);
        let vnums = of_triggers.filter(|_| !is_excerpt).chain(of_prototypes);
        let mut zones = Vec::from_iter(vnums.map(|(shelf, vnum)| (shelf, vnum.0 / 100)));
        zones.dedup();
        Self {
            damaged,
            world,
            target,
            listings: files.iter().map(|&(file, _, listing)| (file, listing)).collect(),
            complete: listed.filter_map(shelf).collect(),
            zones: zones.into_iter().collect(),
            triggers,
            by_name,
            displaced: displaced(&world.triggers, target),
        }
    }

    pub(crate) fn listing(&self, file: FileId) -> Listing {
        self.listings.get(&file).copied().unwrap_or(Listing::Loose)
    }

    pub(crate) fn is_complete(&self, shelf: Shelf) -> bool {
        self.complete.contains(&shelf)
    }

    /// Whether the file that would define `vnum` is among those given, or does not exist.
    pub(crate) fn can_decide(&self, shelf: Shelf, vnum: Vnum) -> bool {
        !matches!(shelf, Shelf::Prototypes(kind) if self.damaged.contains(&FileKind::Prototypes(kind)))
            && (self.is_complete(shelf) || self.zones.contains(&(shelf, vnum.0 / 100)))
    }

    /// Whether a trigger of this vnum may be missing only because of a `duplicate-vnum`.
    pub(crate) fn is_displaced(&self, shelf: Shelf, vnum: Vnum) -> bool {
        shelf == Shelf::Triggers && self.displaced.contains(&vnum)
    }

    /// Whether the file that would attach `trigger` is among those given.
    pub(crate) fn knows_owners_of(&self, trigger: &Trigger<'_>) -> bool {
        self.can_decide(Shelf::Prototypes(trigger.kind), trigger.vnum.value)
            && !self.damaged.contains(&FileKind::Zone)
            && self.listing(trigger.span.file) != Listing::Pasted
    }

    /// The trigger that an owner of this kind gets for `vnum`.
    pub(crate) fn trigger_id(&self, vnum: Vnum, kind: Kind) -> Option<TriggerId> {
        let all = self.triggers.get(&vnum)?;
        Some(all.iter().find(|it| it.0 == kind).or(all.first())?.1)
    }

    pub(crate) fn trigger(&self, vnum: Vnum, kind: Kind) -> Option<&'w Trigger<'w>> {
        self.world.triggers.get(self.trigger_id(vnum, kind)?.0 as usize)
    }

    pub(crate) fn vnum_named(&self, name: &[u8]) -> Option<Vnum> {
        self.by_name.get(&name.to_ascii_lowercase()).copied()
    }
}

fn displaced(triggers: &[Trigger<'_>], target: Target) -> FxHashSet<Vnum> {
    const ZONE: i32 = 100;
    let mut vnums = FxHashSet::default();
    for (index, pair) in triggers.windows(2).enumerate() {
        let Vnum(vnum) = pair[0].vnum.value;
        let is_apart = target.numbers_kinds_apart() && pair[0].kind != pair[1].kind;
        if pair[1].vnum.value.0 == vnum && !is_apart {
            let next = triggers.get(index + 2).map_or(i32::MAX, |next| next.vnum.value.0);
            let gap = (vnum..next).skip(1).take_while(|later| later / ZONE == vnum / ZONE);
            vnums.extend(gap.map(Vnum));
        }
    }
    vnums
}
