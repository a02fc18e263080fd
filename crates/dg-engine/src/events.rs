//! Kinds of owner, their types of trigger, and the variables that each type starts with.

use rustc_hash::FxHashMap;

use crate::code::{Code, contains, name};
use crate::index::Index;
use crate::{Engine, Name};

/// A header has a letter for this many types.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// More variables than any event has.
const MOST_BINDINGS: usize = 32;

#[derive(Debug)]
pub struct OwnerKind {
    pub name: Name,
    /// Its number in a header.
    pub number: i64,
    /// The first letter of its commands.
    pub letter: u8,
}

#[derive(Debug, Default)]
pub struct Event {
    /// The letter of its kind of owner.
    pub owner: u8,
    /// Its letter in a header.
    pub letter: u8,
    /// The end of its constant's name, such as `GREET_ALL`.
    pub name: Name,
    /// Whether the code that starts it was found. If not, its variables are unknown.
    pub is_raised: bool,
    pub bindings: Vec<Name>,
    pub is_by_chance: bool,
    pub uses_result: bool,
}

pub(crate) fn read<'a>(index: &Index<'a>, engine: &mut Engine) {
    let mut places = FxHashMap::default();
    for &(constant, value) in &index.defines.rows {
        if let [owner, b'T', b'R', b'I', b'G', b'_', name @ ..] = constant
            && let Some(&letter) = bit(index, value).and_then(|bit| LETTERS.get(bit))
        {
            places.insert(constant, engine.events.len());
            let (owner, name) = (owner.to_ascii_lowercase(), name.to_vec());
            engine.events.push(Event { owner, letter, name, ..Event::default() });
        }
    }
    // The editor's lists may name a type that has no constant.
    for (owner, list) in [(b'm', "trig_types"), (b'o', "otrig_types"), (b'w', "wtrig_types")] {
        let titles = index.array(list).unwrap_or_default().strings().take_while(|it| *it != b"\\n");
        for (title, &letter) in titles.zip(LETTERS) {
            let is_known = engine.events.iter().any(|it| (it.owner, it.letter) == (owner, letter));
            let name =
                name(&title.to_ascii_uppercase()).filter(|it| !is_known && !contains(it, "UNUSED"));
            engine.events.extend(name.map(|name| Event {
                owner,
                letter,
                name,
                ..Event::default()
            }));
        }
    }
    for body in index.all_functions().map(|it| it.body).filter(|it| it.has("script_driver")) {
        let mut raised: Vec<_> = body.words().filter_map(|it| places.get(it).copied()).collect();
        raised.sort_unstable();
        raised.dedup();
        let found = raising(body);
        for place in raised {
            let event = &mut engine.events[place];
            let known = std::mem::take(&mut event.bindings);
            event.bindings = distinct(known.into_iter().chain(found.bindings.iter().cloned()));
            // A type that only alters others, as for a charmed mob, is named wherever they start.
            event.is_by_chance = found.is_by_chance && (event.is_by_chance || !event.is_raised);
            event.is_raised = true;
            event.uses_result |= found.uses_result;
        }
    }
    for &(constant, _) in &index.defines.rows {
        if let Some(name) = constant.strip_suffix(b"_TRIGGER").map(<[u8]>::to_ascii_lowercase)
            && let Some(number) = index.number(constant).filter(|number| (3..32).contains(number))
            && let Some(&letter) = name.first().filter(|letter| !b"mow".contains(letter))
            && engine.kinds.iter().all(|kind| kind.letter != letter)
            && engine.events.iter().any(|event| event.owner == letter)
        {
            engine.kinds.push(OwnerKind { name, number, letter });
        }
    }
}

pub(crate) fn globals(index: &Index<'_>) -> Vec<Name> {
    let calls = index.all_functions().flat_map(|it| it.body.calls());
    let stores = calls.filter(|(function, _)| function.starts_with(b"add_var"));
    let stored = |(_, arguments): (&[u8], Code<'_>)| match arguments.items()[..] {
        [list, named, ..] if list.has("global_vars") => name(named.strings().next()?),
        _ => None,
    };
    stores.filter_map(stored).collect()
}

/// The 5 of `(1 << 5)` or `BIT(5)`.
fn bit<'a>(index: &Index<'a>, value: Code<'a>) -> Option<usize> {
    let at = value.find("<<").or(value.find("BIT (").map(|at| at + 1))?;
    usize::try_from(index.number(value.at(at + 1))?).ok()
}

/// What a function that starts triggers shows of their event.
fn raising(body: Code<'_>) -> Event {
    let sets_variable = |function: &[u8]| {
        let function = function.to_ascii_lowercase();
        function.starts_with(b"add_") && contains(&function, "var")
    };
    let setters = body.calls().filter(|(function, _)| sets_variable(function));
    Event {
        bindings: distinct(setters.filter_map(|(_, arguments)| name(arguments.strings().next()?))),
        is_by_chance: body.has("( 1 , 100 )"),
        uses_result: body.has_any(&["= script_driver", "return script_driver", "( script_driver"]),
        ..Event::default()
    }
}

fn distinct(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut kept = Vec::new();
    for name in names {
        if kept.len() < MOST_BINDINGS && !kept.contains(&name) {
            kept.push(name);
        }
    }
    kept
}
