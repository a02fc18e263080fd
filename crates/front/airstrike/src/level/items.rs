//! Sprites, their types and the settings, and the arguments that stand for them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use trigc_diagnostics::text;
use trigc_ir::level::{Duration, Item, Need, Use, Value};
use trigc_ir::{IdVec, ItemId, Keys};

use crate::analysis::census::Census;
use crate::analysis::names::Names;
use crate::syntax::{self, Command, Level, Statement, Word};
use crate::vocabulary::{Class, Parameter, Side, SpriteType, Type};

pub(super) struct Items<'a> {
    pub all: IdVec<ItemId, Item>,
    names: &'a Names<'a>,
    census: &'a Census<'a>,
    tagged: FxHashMap<&'a [u8], ItemId>,
    types: FxHashMap<&'static str, ItemId>,
}

impl<'a> Items<'a> {
    pub(super) fn of(level: &'a Level<'a>, names: &'a Names<'a>, census: &'a Census<'a>) -> Self {
        let (all, tagged, types) = Default::default();
        let mut items = Self { all, names, census, tagged, types };
        let mut keys = Keys::default();
        let sprites: Vec<_> =
            level.statements.iter().map(|line| items.add_sprite(line, &mut keys)).collect();
        // Of the lines about one thing, the last counts.
        let (mut facts, mut settings) = (BTreeMap::new(), BTreeMap::new());
        for (line, own) in level.statements.iter().zip(sprites) {
            let mut add_fact = |sprite: Option<ItemId>, rank| {
                facts.extend(sprite.map(|sprite| ((sprite, rank), line)));
            };
            match &line.command {
                Command::Sprite { .. } => add_fact(own, 0),
                Command::Control { tag, .. } => add_fact(items.sprite(tag), 1),
                Command::Chase { tag, .. } => add_fact(items.sprite(tag), 2),
                _ => settings.extend(setting_key(line).map(|key| (key, line))),
            }
        }
        for ((sprite, _), line) in facts {
            let fact = items.says(line);
            items.all[sprite].facts.push(fact);
        }
        for (key, line) in settings {
            let facts = vec![items.says(line)];
            items.all.push(Item { facts, ..Item::new("setting", key, line.span) });
        }
        items
    }

    /// A `sprite` line's sprite, or the one that a generator tags.
    fn add_sprite(&mut self, line: &'a Statement<'a>, keys: &mut Keys) -> Option<ItemId> {
        let (seed, tag) = (line.command.seed()?, line.command.sprite_tag());
        let (ty, [x, y]) = (seed.ty.value.name, seed.position);
        let is_placed = matches!(line.command, Command::Sprite { .. });
        let namesake = tag.and_then(|tag| self.sprite(tag));
        let (key, name) = match (tag, namesake) {
            (Some(tag), None) => (text(&tag.value).into_owned(), text(&tag.value).into_owned()),
            _ if is_placed => (format!("{ty}@{x},{y}"), String::new()),
            _ => return None,
        };
        let is_in_doubt = tag.is_some_and(|tag| self.names.is_on_skipped_line(&tag.value));
        let exists = if is_placed || is_in_doubt { Need::Nothing } else { Need::Never };
        let id = self.all.push(Item {
            name,
            exists,
            ..Item::new("sprite", keys.unique(key), line.span)
        });
        match (tag, namesake) {
            (Some(tag), None) => _ = self.tagged.insert(&tag.value, id),
            // The tag is this sprite's as the level loads, whichever line gave it first.
            (_, Some(namesake)) => self.all[namesake].exists = Need::Nothing,
            (None, None) => {}
        }
        Some(id)
    }

    pub(super) fn sprite(&self, tag: &Word) -> Option<ItemId> {
        self.tagged.get(&*tag.value).copied()
    }

    /// It exists once the level has had a sprite of this type.
    pub(super) fn sprite_type(&mut self, ty: &'static SpriteType) -> ItemId {
        *self.types.entry(ty.name).or_insert_with(|| {
            let is_there = self.census.placed(ty) > 0 || self.census.most(ty, self.names).is_none();
            let exists = if is_there { Need::Nothing } else { Need::Never };
            self.all.push(Item {
                is_proper_name: true,
                exists,
                ..Item::new("sprite type", ty.name, None)
            })
        })
    }

    /// A line as its term and its arguments.
    pub(super) fn says(&mut self, line: &Statement) -> Use {
        let mut says = Use::new(&line.signature.term, line.span);
        for parameter in line.signature.arguments.iter().chain(&line.signature.keywords) {
            let given = line.arguments.find(parameter.name);
            let value = match given {
                Some(given) => self.value(parameter, &given.value, line),
                None if parameter.ty == Type::Num => Value::Float(0.0),
                None => Value::Absent,
            };
            let is_default = match value {
                Value::Float(0.0) | Value::Duration(Duration { ticks: 0, .. }) => {
                    parameter.optional
                }
                // A generator with a COUNT of 0 has no limit.
                Value::Int(0) => line.signature.class == Class::Generator,
                _ => false,
            };
            says = says.with_at(value, given.map(|it| it.span).filter(|_| !is_default));
        }
        says
    }

    fn value(&mut self, parameter: &Parameter, given: &syntax::Value, line: &Statement) -> Value {
        let name = |name: &str| Value::Name(name.as_bytes().into());
        let duration =
            |ticks: i32, per_second| Value::Duration(Duration { ticks: ticks.into(), per_second });
        match (given, parameter.ty) {
            (syntax::Value::Word(word), Type::Text) => Value::Text((*word.value).into()),
            (syntax::Value::Word(tag), Type::Tag) => {
                self.sprite(tag).map_or(Value::Invalid, Value::Item)
            }
            (syntax::Value::Word(word), _) => Value::Name((*word.value).into()),
            (&syntax::Value::Int(count), Type::Milliseconds) => duration(count, 1000),
            (&syntax::Value::Int(count), Type::Tenths) => duration(count, 10),
            (&syntax::Value::Int(number), _) => Value::Int(number.into()),
            (&syntax::Value::Num(number), _) => Value::Float(number),
            (syntax::Value::Sprite(ty), _) => Value::Item(self.sprite_type(ty)),
            (syntax::Value::Controller(controller), _) => name(controller.name),
            (syntax::Value::Bonus(_), _) => {
                let mut bonuses = line.arguments.bonuses();
                bonuses.sort_unstable();
                Value::List(bonuses.into_iter().map(name).collect())
            }
            (syntax::Value::Side(side), _) => match side {
                Side::Around => Value::Absent,
                Side::Above => name("above"),
                Side::Below => name("below"),
                Side::Left => name("left of"),
                Side::Right => name("right of"),
            },
        }
    }
}

fn setting_key(line: &Statement) -> Option<String> {
    match &line.command {
        Command::Description(_) => Some("description".to_owned()),
        Command::Aim { chasers, .. } => Some(format!("aim {}", chasers.value.name)),
        Command::Title(_)
        | Command::Physics { .. }
        | Command::Display { .. }
        | Command::Bonuses(_) => Some(line.signature.name.to_owned()),
        _ => None,
    }
}
