//! Which trigger or item of one version is which of the other, whatever their ids have become.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};
use trigc_diagnostics::Sources;
use trigc_ir::level::{Level, Quotes, Subject, Words};

use crate::rows::{Section, rows};

/// How many steps along mentions are looked at, to tell look-alikes apart.
const DEPTH: usize = 3;

/// What one subject can be recognised by.
struct Marks {
    subject: Subject,
    /// Its noun and place. Subjects of different kinds are never paired.
    kind: u64,
    key: String,
    name: Option<String>,
    /// Whether nothing but its key says what it is, as with a global or a tag on the map.
    is_bare: bool,
    /// What starts it, and what it does, without whom they mention.
    halves: [u64; 2],
    /// Its name and both halves; then those and its neighbours', and so on.
    colours: [u64; DEPTH + 1],
}

/// Each pair, old and new.
pub(super) fn pair(sides: [(&Level, &Sources); 2], by_place: bool) -> Vec<[Subject; 2]> {
    let marks = sides.map(|(level, sources)| marks(level, sources, by_place));
    let mut pairing =
        Pairing { left: marks.each_ref().map(|it| it.iter().collect()), pairs: Vec::new() };
    pairing.by(Ties::InOrder, |it| it.is_bare.then(|| hash(&it.key)));
    pairing.left.iter_mut().for_each(|side| side.retain(|it| !it.is_bare));
    for depth in (0..=DEPTH).rev() {
        pairing.by(Ties::InOrder, |it| Some(hash((it.colours[depth], &it.key))));
        pairing.by(Ties::InOrder, |it| Some(it.colours[depth]));
    }
    pairing.by(Ties::InOrder, |it| Some(hash((it.name.as_ref()?, &it.key))));
    pairing.by(Ties::Left, |it| it.name.as_ref().map(hash));
    pairing.by(Ties::InOrder, |it| Some(hash(&it.key)));
    pairing.by(Ties::Left, |it| Some(hash(it.halves)));
    for half in [1, 0] {
        pairing.by(Ties::Left, |it| {
            it.name.is_none().then_some(it.halves[half]).filter(|&it| it != 0)
        });
    }
    pairing.by(Ties::InOrder, |it| it.name.as_ref().map(hash));
    pairing.pairs
}

/// What to do with several subjects that share a mark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ties {
    InOrder,
    Left,
}

struct Pairing<'a> {
    left: [Vec<&'a Marks>; 2],
    pairs: Vec<[Subject; 2]>,
}

impl Pairing<'_> {
    fn by(&mut self, ties: Ties, mark: impl Fn(&Marks) -> Option<u64>) {
        let mut alike = FxHashMap::<_, [Vec<usize>; 2]>::default();
        for (side, all) in self.left.iter().enumerate() {
            for (index, it) in all.iter().enumerate() {
                if let Some(mark) = mark(it) {
                    alike.entry((it.kind, mark)).or_default()[side].push(index);
                }
            }
        }
        let mut taken = self.left.each_ref().map(|side| vec![false; side.len()]);
        for [old, new] in alike.into_values() {
            if ties == Ties::InOrder || (old.len(), new.len()) == (1, 1) {
                for (old, new) in old.into_iter().zip(new) {
                    self.pairs.push([self.left[0][old].subject, self.left[1][new].subject]);
                    (taken[0][old], taken[1][new]) = (true, true);
                }
            }
        }
        for (side, taken) in self.left.iter_mut().zip(taken) {
            let mut taken = taken.into_iter();
            side.retain(|_| taken.next() == Some(false));
        }
    }
}

fn marks(level: &Level, sources: &Sources, by_place: bool) -> Vec<Marks> {
    let words =
        Words { mentions: Some(&|_| String::new()), ..Words::new(level, sources, Quotes::Double) };
    let mut all: Vec<_> =
        level.subjects().map(|subject| own_marks(&words, subject, by_place)).collect();
    let position = |subject| match subject {
        Subject::Trigger(id) => id.0 as usize,
        Subject::Item(id) => level.triggers.len() + id.0 as usize,
    };
    let mut mentions = Vec::new();
    for (from, subject) in level.subjects().enumerate() {
        let facts = if let Subject::Item(id) = subject { &level.items[id].facts[..] } else { &[] };
        let uses = level.behaviour(subject).into_iter().flat_map(|it| it.uses());
        for (place, says) in facts.iter().chain(uses).enumerate() {
            says.mentions(&mut |to| mentions.push((from, place, position(to))));
        }
    }
    for depth in 0..DEPTH {
        all.iter_mut().for_each(|it| it.colours[depth + 1] = it.colours[depth]);
        // A sum, since the order of those who mention it means nothing.
        for &(from, place, to) in &mentions {
            for (one, other, is_outward) in [(from, to, true), (to, from, false)] {
                let more = hash((is_outward, place, all[other].colours[depth]));
                let colour = &mut all[one].colours[depth + 1];
                *colour = colour.wrapping_add(more);
            }
        }
    }
    all
}

fn own_marks(words: &Words, subject: Subject, by_place: bool) -> Marks {
    let (level, rows) = (words.level, rows(words, subject));
    let (noun, key, name) = identity(level, subject);
    let is_bare = match subject {
        Subject::Trigger(_) => false,
        Subject::Item(id) => name.is_none() && (rows.is_empty() || level.items[id].span.is_none()),
    };
    let place = level.place_of(subject).filter(|_| by_place).map(|id| &level.places[id].name);
    let (starts, does) = rows.split_at(rows.partition_point(|row| row.section != Section::Step));
    let halves = [starts, does].map(|half| if half.is_empty() { 0 } else { hash(half) });
    let colour = hash((noun, name, halves, is_bare.then_some(key)));
    let (key, name) = (key.to_owned(), name.map(str::to_owned));
    Marks { subject, kind: hash((noun, place)), key, name, is_bare, halves, colours: [colour; _] }
}

/// Its noun, its key, and the name that its author gave it.
pub(super) fn identity(level: &Level, subject: Subject) -> (&'static str, &str, Option<&str>) {
    let [key, name] = level.key_and_name(subject);
    let noun = if let Subject::Item(id) = subject { level.items[id].noun } else { "trigger" };
    (noun, key, Some(name).filter(|name| !name.is_empty() && *name != key))
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
