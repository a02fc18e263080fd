//! Which trigger of the new build each saved one is, and whether it is as it was.

use alloc::vec;
use alloc::vec::Vec;

use trigc_bytecode::{DIGESTS_OF_COMMANDS, Digest, Module};

use super::index::{Index, Key};
use super::show;
use crate::{Changes, Saved};

/// A key, and the digest of the commands.
type Trigger<'a> = (&'a [u8], Digest);

/// The ways to recognise a trigger, surest first.
///
/// Triggers that would have one key are told apart by a suffix after `#`, which may pass to another
/// when one of them is added or removed. So among those the commands count before the key.
const LIKENESSES: [fn(Trigger<'_>) -> Trigger<'_>; 5] = [
    |(key, commands)| (key, commands),
    |(key, commands)| (stem(key), commands),
    |(key, _)| (key, IGNORED),
    |(_, commands)| (b"", commands),
    |(key, _)| (stem(key), IGNORED),
];

const IGNORED: Digest = Digest([0; 4]);

fn stem(key: &[u8]) -> &[u8] {
    key.split(|&byte| byte == b'#').next().unwrap_or(key)
}

pub(super) struct Matching {
    /// For each saved trigger, its index in the new build.
    pub places: Vec<Option<u32>>,
    /// Whether each trigger of the new build is as it was.
    pub kept: Vec<bool>,
    pub changes: Changes,
}

impl Matching {
    pub(super) fn new(saved: &Saved<'_>, module: &Module) -> Self {
        let (tables, old) = (module.tables(), &saved.triggers);
        let new = Vec::from_iter(tables.triggers.iter().map(|it| (module.text(it.key), it.digest)));
        let is_mark = |name: &[u8]| name == DIGESTS_OF_COMMANDS.as_bytes();
        // Where edits cannot be seen none is assumed, since starting every trigger again would
        // ruin the game.
        let shows_edits = saved.globals.iter().any(|it| is_mark(it.0))
            == tables.globals.iter().any(|it| is_mark(module.text(it.name)));

        let places = pair(old, &new);
        let (mut changes, mut kept) = (Changes::default(), vec![None; new.len()]);
        for (&(key, commands), place) in old.iter().zip(&places) {
            match place.map(|it| it as usize) {
                Some(place) => kept[place] = Some(!shows_edits || commands == new[place].1),
                None => changes.dropped.push(show(key)),
            }
        }
        for (&(key, _), kept) in new.iter().zip(&kept) {
            match kept {
                None => changes.added.push(show(key)),
                Some(false) => changes.restarted.push(show(key)),
                Some(true) => {}
            }
        }
        Self { places, kept: kept.into_iter().map(|it| it == Some(true)).collect(), changes }
    }
}

/// Triggers that are equally alike pair off in order.
fn pair(old: &[Trigger<'_>], new: &[Trigger<'_>]) -> Vec<Option<u32>> {
    if old == new {
        return (0..old.len() as u32).map(Some).collect();
    }
    let (mut places, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    let mut pair_by = |of_old: &Likeness<'_>, of_new: &Likeness<'_>| {
        let free = (0..).zip(new).filter(|&(index, _)| !is_taken[index as usize]);
        let mut free = Index::new(&mut free.filter_map(|(index, &it)| Some((of_new(it)?, index))));
        for (&trigger, place) in old.iter().zip(&mut places).filter(|it| it.1.is_none()) {
            *place = of_old(trigger).and_then(|key| free.take(key));
            place.inspect(|&index| is_taken[index as usize] = true);
        }
    };
    for likeness in LIKENESSES {
        let key: &Likeness<'_> = &|trigger| {
            let (key, Digest(commands)) = likeness(trigger);
            Some((u32::from_le_bytes(commands).into(), key, &[]))
        };
        pair_by(key, key);
    }
    // Release 0.1 wrote U+FFFD for the bytes of a key that were not UTF-8, and other digests.
    let start: &Likeness<'_> = &|(key, _)| Some((0, before_other_letters(key)?, &[]));
    let is_lossy = |key: &[u8]| key.windows(3).any(|it| it == "\u{fffd}".as_bytes());
    pair_by(&|trigger| start(trigger).filter(|_| is_lossy(trigger.0)), start);
    places
}

/// What two triggers must share to be paired, or `None` for one that is left out.
type Likeness<'f> = dyn for<'a> Fn(Trigger<'a>) -> Option<Key<'a>> + 'f;

/// The start of a key, up to its first letter that is not ASCII or is written as `\xNN`.
fn before_other_letters(key: &[u8]) -> Option<&[u8]> {
    Some(&key[..key.iter().position(|&byte| !byte.is_ascii() || byte == b'\\')?])
}
