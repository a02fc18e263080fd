//! What a trigger's conditions look for, read from their text.

use trigc_dg_text::value::canonical_int;
use trigc_diagnostics::Sources;
use trigc_ir::level::Behaviour;

use crate::dg::model::{Mud, Vnum};

/// No more of each kind are tried.
const MOST_CLUES: usize = 40;
/// The fields that a scenario can give a player.
const FIELDS: &str =
    "level gold align class sex hitp maxhitp mana move exp str int wis dex con cha questpoints";
/// Those whose argument a scenario can give a player.
const MARKS: [&str; 3] = ["pref", "affect", "questdone"];
/// A die with more sides is taken for a chance, which a few rolls meet.
const MOST_SIDES: u64 = 25;

#[derive(Default)]
pub(super) struct Clues {
    /// Words that it compares something with.
    pub words: Vec<String>,
    pub objects: Vec<Vnum>,
    /// Fields of the player, with values on either side of what it tests them for.
    pub fields: Vec<(&'static str, String)>,
    pub hours: Vec<i32>,
    /// How many seconds its waits add up to.
    pub seconds: u64,
    /// The sides of the largest die that it rolls.
    pub sides: u64,
    /// Whether it asks who or where its owner is, so that each owner is worth a visit.
    pub tells_owners_apart: bool,
}

impl Clues {
    pub(super) fn of(behaviour: &Behaviour, sources: &Sources, mud: &Mud) -> Self {
        let (mut clues, mut switched) = (Self::default(), String::new());
        for step in behaviour.steps.values() {
            let line = sources.text(step.says.span).to_lowercase();
            let (keyword, rest) = line.trim().split_once(' ').unwrap_or_default();
            let dice = after(&line, "%random.").filter_map(leading_number);
            clues.sides = dice.fold(clues.sides, u64::max).min(MOST_SIDES);
            clues.tells_owners_apart |= line.contains("%self.vnum") || line.contains("%self.room");
            match keyword {
                "wait" => {
                    let count = leading_number(rest.trim()).unwrap_or(0);
                    let seconds = if rest.contains('s') { count } else { count.div_ceil(10) };
                    clues.seconds = clues.seconds.saturating_add(seconds);
                }
                "if" | "elseif" | "while" => clues.condition(rest, mud),
                "switch" => switched = rest.to_owned(),
                "case" => clues.condition(&format!("{switched} == {rest}"), mud),
                _ => {}
            }
        }
        clues
    }

    fn condition(&mut self, text: &str, mud: &Mud) {
        for test in text.split(['&', '|']) {
            let numbers = test
                .split(|it: char| !it.is_ascii_digit())
                .filter_map(|it| canonical_int(it.as_bytes()));
            // Small numbers are counts far more often than they are objects.
            let is_about_objects =
                ["vnum", "has_item", "inventory"].iter().any(|it| test.contains(it));
            numbers
                .filter(|it| {
                    (*it > 100 || is_about_objects) && mud.object_prototypes.contains_key(it)
                })
                .for_each(|it| add(&mut self.objects, it));
            arguments(test, ".contains(").for_each(|it| add(&mut self.words, it));
            for mark in MARKS {
                arguments(test, &format!("%actor.{mark}("))
                    .for_each(|it| add(&mut self.fields, (mark, it)));
            }
            // Every other piece lies between two `%`.
            let literal = test.split('%').step_by(2).collect::<Vec<_>>().join(" ");
            let mut pieces = literal.split(|it: char| "=!<>/()".contains(it)).map(str::trim);
            if let Some(literal) = pieces.rfind(|it| !it.is_empty()) {
                self.comparison(test, literal);
            }
        }
    }

    fn comparison(&mut self, test: &str, literal: &str) {
        let field = FIELDS.split(' ').find(|field| test.contains(&format!("%actor.{field}%")));
        let around = |number: i32| [1, 0, -1].map(|it| number.saturating_add(it));
        match (field, literal.parse::<i32>()) {
            (Some(field), Ok(number)) => {
                around(number).iter().for_each(|it| add(&mut self.fields, (field, it.to_string())));
            }
            (Some(field), Err(_)) => add(&mut self.fields, (field, literal.to_owned())),
            (None, Ok(hour)) if test.contains("%time.hour%") => {
                around(hour).iter().for_each(|it| add(&mut self.hours, it.rem_euclid(24)));
            }
            (None, Ok(_)) if test.contains('.') => {}
            (None, _) => add(&mut self.words, literal.to_owned()),
        }
    }
}

/// What follows each `opening` in a text.
fn after<'a>(text: &'a str, opening: &str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1)
}

/// The arguments of a field that are written out.
fn arguments(text: &str, opening: &str) -> impl Iterator<Item = String> {
    let all = after(text, opening).filter_map(|it| Some(it.split_once(')')?.0.trim()));
    all.filter(|it| !it.is_empty() && !it.contains('%')).map(String::from)
}

fn leading_number(text: &str) -> Option<u64> {
    text.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

fn add<T: PartialEq>(all: &mut Vec<T>, clue: T) {
    if all.len() < MOST_CLUES && !all.contains(&clue) {
        all.push(clue);
    }
}
