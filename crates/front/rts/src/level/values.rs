//! A statement's arguments, as an author thinks of them.

use std::sync::LazyLock;

use trigc_diagnostics::Span;
use trigc_ir::level::{self, Area, Duration, Terms, Use, Value};
use trigc_ir::{Id, TriggerId};

use super::Describer;
use super::groups::Address;
use super::operands::operand;
use crate::syntax::{self, Arg, Benefit, Condition, Script, Sectors, Statement, Test, When};
use crate::vocabulary::items::Class;
use crate::vocabulary::{Fallback, Named, Op, Param, Type};

pub(crate) const TICS_PER_SECOND: u32 = 35;

static PARTS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../../tables/parts.tsv"), |_| None));

/// A use of a row of `tables/parts.tsv`.
pub(super) fn part(name: &str, span: Span) -> Use {
    Use::new(&PARTS[name], span)
}

pub(super) fn duration(tics: i32) -> Value {
    Value::Duration(Duration { ticks: tics.into(), per_second: TICS_PER_SECOND })
}

fn compound(says: Use) -> Value {
    Value::Compound(Box::new(says))
}

pub(super) fn name(name: impl AsRef<[u8]>) -> Value {
    Value::Name(name.as_ref().into())
}

pub(super) fn area(script: &Script) -> Value {
    let (span, [x, y, z], [half_x, half_y, half_z]) =
        (script.head, script.area.centre, script.area.half);
    let ground = match script.area.sectors {
        Some(Sectors::Tagged(tag)) => part("tagged_sectors", span).with(Value::Int(tag.into())),
        Some(Sectors::Index(index)) => part("sector", span).with(Value::Int(index.into())),
        None if script.area.is_whole_map() => part("whole_map", span),
        None => {
            let (low, high) = ([x - half_x, y - half_y], [x + half_x, y + half_y]);
            part("box", span).with(Value::Area(Box::new(Area::Rectangle { low, high })))
        }
    };
    let [low, high] = [z - half_z, z + half_z].map(Value::Float);
    let heights = (half_z >= 0.0).then(|| compound(part("heights", span).with(low).with(high)));
    compound(ground.with(heights.unwrap_or(Value::Absent)))
}

impl Describer<'_> {
    pub(super) fn says(&mut self, script: &Script, statement: &Statement) -> Use {
        let params = &statement.command.signature.params;
        let mut says = Use::new(&statement.command.term, statement.span);
        says.arguments.reserve_exact(params.len());
        for (index, (param, arg)) in params.iter().zip(&statement.args).enumerate() {
            let mut value = |arg| self.value(script, statement.op(), param, arg);
            let value = match &statement.args[index..] {
                all @ [_, _, ..] if param.repeats > 1 => {
                    Value::List(all.iter().map(value).collect())
                }
                _ => value(arg),
            };
            let operand = || operand(script, statement, (index, param), self.setting.ddf);
            says = says
                .with_at(value, statement.written(index))
                .played_as(self.is_built.then(operand).flatten());
        }
        says
    }

    fn value(&mut self, script: &Script, op: Op, param: &Param, arg: &Arg) -> Value {
        use syntax::Value as Written;
        let [x, y, _] = script.area.centre;
        match (&arg.value, param.ty) {
            (Written::Absent, _) if param.fallback == Fallback::CentreX => Value::Float(x),
            (Written::Absent, _) if param.fallback == Fallback::CentreY => Value::Float(y),
            (Written::Absent, _) => Value::Absent,
            (Written::Invalid, _) => Value::Invalid,
            (&Written::Bool(flag), _) => Value::Bool(flag),
            (&Written::Int(number), _) => Value::Int(number.into()),
            (&Written::Float(share), Type::Percent | Type::AnyPercent | Type::Density) => {
                let percent = (f64::from(share) * 1e6).round() / 1e4;
                compound(part("percent", arg.span).with(Value::Float(percent as f32)))
            }
            (&Written::Float(number), _) => Value::Float(number),
            (&Written::Tics(tics), _) => duration(tics),
            (Written::Text(text), _) => Value::Text(text[..].into()),
            (Written::Name(next), _) if op == Op::Path => {
                (self.setting.paths.find(script.map, next))
                    .map_or_else(|| name(next), |it| Value::Trigger(TriggerId::from_index(it)))
            }
            (Written::Name(other), Type::Name(Named::Script)) => {
                self.addressed(script.map, Address::name(other)).unwrap_or_else(|| name(other))
            }
            (Written::Name(word), Type::Plane | Type::Surface | Type::Choice) => {
                name(word.to_ascii_lowercase())
            }
            // Case never counts, so a change of it is no change.
            (Written::Name(word), _) => name(word.to_ascii_uppercase()),
            (Written::Tag(tag), _) => (self.addressed(script.map, Address::tag(tag)))
                .unwrap_or_else(|| name([b"tag ", &tag.spelling()[..]].concat())),
            (Written::State(state), _) => {
                match (name(state.label.to_ascii_uppercase()), state.frame) {
                    (label, 1) => label,
                    (label, frame) => {
                        compound(part("state", arg.span).with(label).with(Value::Int(frame.into())))
                    }
                }
            }
            (&Written::When(when), _) => modes(when),
            (Written::Benefit(it), _) => compound(benefit(it, arg.span)),
            (Written::Condition(it), _) => compound(condition(it, arg.span)),
        }
    }
}

/// The skills are the level's cases, and are not said again.
fn modes(when: When) -> Value {
    let all = ["single player", "co-op", "deathmatch"].into_iter().enumerate();
    let modes: Vec<_> = all.filter(|it| when.modes >> it.0 & 1 == 1).map(|it| it.1).collect();
    if when.modes == When::ALWAYS.modes { Value::Absent } else { name(level::list(&modes, "and")) }
}

fn benefit(&Benefit { ref item, amount, limit }: &Benefit, span: Span) -> Use {
    let given = |is_given: bool| is_given.then_some(span);
    let is_usual_limit = limit == item.limit.unwrap_or(amount);
    match item.class {
        Class::Capacity => {
            let item = name(item.name.trim_end_matches(".LIMIT"));
            part("capacity", span).with(item).with(Value::Float(amount))
        }
        Class::Powerup if is_usual_limit => part("powerup", span)
            .with(name(&item.name))
            .with_at(duration((amount * TICS_PER_SECOND as f32) as i32), given(amount != limit)),
        class => part("benefit", span)
            .with(name(&item.name))
            .with_at(Value::Float(amount), given(!class.is_yes_or_no() || amount != 1.0))
            .with_at(Value::Float(limit), given(!is_usual_limit)),
    }
}

fn condition(&Condition { ref item, test, amount, negated }: &Condition, span: Span) -> Use {
    let about = |term| part(term, span).with(name(&item.name));
    let comparison = name(match (test, negated) {
        (Test::AtLeast, false) => "at least",
        (Test::AtLeast, true) => "less than",
        (Test::MoreThan, false) => "more than",
        (Test::MoreThan, true) => "at most",
        (Test::Exactly, _) => "exactly",
    });
    match item.class {
        Class::State => about("is").with(Value::Bool(!negated)),
        Class::Powerup if test == Test::Exactly || amount > 1.0 => {
            about("time_left").with(comparison).with(duration(amount as i32))
        }
        Class::Key | Class::Weapon | Class::Powerup => about("has").with(Value::Bool(!negated)),
        _ => about("amount").with(comparison).with(Value::Float(amount)),
    }
}
