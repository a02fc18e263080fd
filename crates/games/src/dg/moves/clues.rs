//! What a trigger's conditions look for, read from their text.

use trigc_dg_text::value::canonical_int;
use trigc_diagnostics::Sources;
use trigc_ir::level::Behaviour;

use crate::dg::model::{Mud, Vnum};

/// No more of each kind are tried.
const MOST_CLUES: usize = 12;
/// The fields that a scenario can give a player.
const FIELDS: [&str; 16] = [
    "level",
    "gold",
    "align",
    "class",
    "sex",
    "hitp",
    "mana",
    "move",
    "exp",
    "str",
    "int",
    "wis",
    "dex",
    "con",
    "cha",
    "questpoints",
];
const KEYWORDS: [&str; 5] = ["if", "elseif", "while", "switch", "case"];

#[derive(Default)]
pub(super) struct Clues {
    /// Words that it compares something with.
    pub words: Vec<String>,
    pub objects: Vec<Vnum>,
    /// Fields of the player, with values on either side of what it tests them for.
    pub fields: Vec<(&'static str, String)>,
    /// How many seconds its waits add up to.
    pub seconds: u64,
    /// Whether it rolls dice, so that it is worth running again.
    pub is_random: bool,
}

impl Clues {
    pub(super) fn of(behaviour: &Behaviour, sources: &Sources, mud: &Mud) -> Self {
        let mut clues = Self::default();
        for step in behaviour.steps.values() {
            let line = sources.text(step.says.span).to_lowercase();
            let words: Vec<_> = line.split_whitespace().collect();
            clues.is_random |= line.contains("%random.") && !line.contains("%random.char");
            match words[..] {
                ["wait", time, ref unit @ ..] => {
                    let count: u64 =
                        time.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0);
                    let is_seconds =
                        time.ends_with('s') || unit.first().is_some_and(|it| it.starts_with('s'));
                    clues.seconds = clues.seconds.saturating_add(if is_seconds {
                        count
                    } else {
                        count.div_ceil(10)
                    });
                }
                [keyword, ref rest @ ..] if KEYWORDS.contains(&keyword) => {
                    clues.condition(&rest.join(" "), mud)
                }
                _ => {}
            }
        }
        clues
    }

    fn condition(&mut self, text: &str, mud: &Mud) {
        let numbers = text
            .split(|it: char| !it.is_ascii_digit())
            .filter_map(|it| canonical_int(it.as_bytes()));
        // Small numbers are counts far more often than they are objects.
        numbers
            .filter(|it| *it > 100 && mud.object_prototypes.contains_key(it))
            .for_each(|it| add(&mut self.objects, it));
        for test in text.split(['&', '|']) {
            // Every other piece lies between two `%`.
            let literal = test.split('%').step_by(2).collect::<Vec<_>>().join(" ");
            let literal = literal
                .split(|it: char| "=!<>/()".contains(it))
                .map(str::trim)
                .rfind(|it| !it.is_empty());
            let Some(literal) = literal else { continue };
            let field = FIELDS.into_iter().find(|field| test.contains(&format!("%actor.{field}%")));
            match (field, literal.parse::<i32>()) {
                (Some(field), Ok(number)) => {
                    [1, 0, -1].into_iter().for_each(|it| {
                        add(&mut self.fields, (field, number.saturating_add(it).to_string()))
                    });
                }
                (Some(field), Err(_)) => add(&mut self.fields, (field, literal.to_owned())),
                (None, Ok(_)) if test.contains('.') => {}
                (None, _) => add(&mut self.words, literal.to_owned()),
            }
        }
    }
}

fn add<T: PartialEq>(all: &mut Vec<T>, clue: T) {
    if all.len() < MOST_CLUES && !all.contains(&clue) {
        all.push(clue);
    }
}
