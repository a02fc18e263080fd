//! What a statement's arguments come to in play, where that is not what the level says of them.

use trigc_diagnostics::table::Spelt;
use trigc_ir::level::{Operand, Value};

use super::values::name;
use crate::analysis::ddf::Definitions;
use crate::analysis::ddf_uses::names_the_unknown;
use crate::syntax::{Script, ScriptTag, Statement, Test, Value as Written};
use crate::vocabulary::{Fallback, Kind, Op, Param, Type};
use crate::{interface, name};

/// The height that a game takes for "on the floor".
const FLOOR: f32 = f32::NEG_INFINITY;

pub(super) fn operand(
    script: &Script,
    line: &Statement,
    (index, param): (usize, &Param),
    ddf: &Definitions,
) -> Option<Operand> {
    let ([x, y, z], half_z) = (script.area.centre, script.area.half[2]);
    let float = |number| Operand::Constant(Value::Float(number));
    let switches = line.command.kind == Kind::Control;
    Some(match (line.value(index), line.op()) {
        // Where the engine would quit, nothing is done.
        _ if index == 0 && (line.crashing_argument().is_some() || names_the_unknown(line, ddf)) => {
            Operand::Missing
        }
        _ if param.repeats > 1 => {
            Operand::list((index..index + param.repeats).map(|at| match line.value(at) {
                Written::Text(text) | Written::Name(text) => name(text),
                Written::Int(number) => Value::Int((*number).into()),
                _ => Value::Absent,
            }))
        }
        // The game gets a density as a number: none added, or set to none.
        (Written::Name(_), _) if param.ty == Type::Density => float(0.0),
        (_, Op::Fog) if index == 3 => Operand::bool(name::same(line.name(2)?, "CLEAR")),
        (&Written::Int(..0), Op::OnFloor | Op::OnCeiling) => {
            Operand::Import("sector_at".into(), vec![float(x), float(y)])
        }
        (&Written::Int(..0), Op::OnDeath) if index == 1 => Operand::int(0),
        (&Written::Float(number), _) => float(number),
        (Written::Name(other), _) if switches => Operand::name(name::loose(other)),
        (Written::Name(spelt), _) => Operand::name(spelt),
        (&Written::Tag(ScriptTag::Number(tag)), _) if switches => {
            Operand::list([Value::Int(tag.into()), Value::Absent])
        }
        (Written::Tag(tag), _) if switches => Operand::list([Value::Absent, name(tag.spelling())]),
        (Written::Tag(tag), _) => Operand::name(tag.spelling()),
        (Written::State(it), _) => Operand::list([name(&it.label), Value::Int(it.frame.into())]),
        (Written::When(when), _) => Operand::prelude("appearing", [Operand::int(when.bits())]),
        (Written::Benefit(it), _) => {
            let [amount, limit] = [it.amount, it.limit].map(Value::Float);
            Operand::list([
                name(&it.item.name),
                amount,
                limit,
                name(it.item.class.word().to_uppercase()),
            ])
        }
        (Written::Condition(it), Op::OnCondition) => {
            let test = it.test as i64 * 2 + i64::from(it.negated && it.test != Test::Exactly);
            Operand::list([Value::Int(test), name(&it.item.name), Value::Float(it.amount)])
        }
        (Written::Absent | Written::Condition(_), _) => match param.fallback {
            Fallback::CentreX | Fallback::CentreY => return None,
            Fallback::CentreZ | Fallback::Bottom if half_z < 0.0 => float(FLOOR),
            Fallback::CentreZ => float(z),
            Fallback::Bottom => float(z - half_z),
            _ => Operand::list(interface::params(param).iter().map(|_| Value::Absent)),
        },
        _ => return None,
    })
}
