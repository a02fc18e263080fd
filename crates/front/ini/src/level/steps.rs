//! What one event, action or script step says, and what an action or a step does.

use trigc_diagnostics::table::Spelt;
use trigc_ir::level::{self, Control, Duration, Effect, Meaning, Operand, Outcome, Use, Value};
use trigc_ir::{ItemId, TriggerId};

use super::items::type_name;
use super::{Builder, Thing, fact, name, operands, phrase, string, undefined, words};
use crate::analysis::{self, ANYONE, Action, Argument, FRAMES_PER_SECOND, Link, Map, Step};
use crate::vocabulary::{self, Attach, Comparison, Implicit, Kind, Operation, Quirk, TimerChange};

impl<'a> Builder<'_, 'a> {
    /// `attach` is what the step can happen to, if it is an event.
    pub(super) fn say<T>(
        &mut self,
        step: &Step<'a, T>,
        attach: Attach,
        operand: fn(&Map, &Step<'a, T>, usize) -> Option<Operand>,
    ) -> Use {
        let Some(opcode) = step.term else {
            let fields =
                Use::as_written(step.span.slice(step.id.text.len() + 1..step.span.range().len()));
            let (noun, id) =
                (words(step.position.role.word()), Value::Int(step.id.number().into()));
            return fact("unknown", step.span, [noun, id, Value::Compound(Box::new(fields))]);
        };
        let mut says = Use::new(&opcode.term, step.span);
        let (map, is_built) = (self.map, self.is_built);
        for (index, argument) in step.arguments.iter().enumerate() {
            let operand = is_built.then(|| operand(map, step, index)).flatten();
            says = says.with_at(self.value(argument), argument.field.span).played_as(operand);
        }
        let trigger = step.position.trigger();
        for implicit in &opcode.implicit {
            says = says.with(match implicit {
                Implicit::Owner => trigger.map_or(words("its house"), |id| self.owner(id)),
                Implicit::Holder => self.holders_of(trigger, attach),
                Implicit::Origin => self.origin(step).unwrap_or(Value::Absent),
            });
            let owner = trigger.filter(|_| is_built && *implicit == Implicit::Owner);
            says =
                says.played_as(owner.map(|id| operands::house(map, map.triggers[id].owner_number)));
        }
        says
    }

    pub(super) fn owner(&mut self, id: TriggerId) -> Value {
        let trigger = &self.map.triggers[id];
        trigger.owner.map_or(words("the owner"), |it| self.house_or(trigger.owner_number, it))
    }

    fn holders_of(&mut self, trigger: Option<TriggerId>, attach: Attach) -> Value {
        let reach = trigger.map(|id| self.map.reach.triggers[id]).filter(|it| !it.is_shared);
        let nobody = || words("a holder of its tag");
        let Some(tag) = reach.and_then(|reach| reach.tag) else { return nobody() };
        let holders = Some(self.holders[tag].among(attach)).filter(|it| !it.is_empty());
        Value::Through(self.tag(tag), Box::new(holders.map_or_else(nobody, words)))
    }

    fn origin<T>(&mut self, step: &Step<T>) -> Option<Value> {
        let team = step.first()?.team()?;
        let letters = self.map.teams.list[team].body.get("Waypoint")?;
        let number = Some(self.map.lettered_waypoint(letters)).filter(|&number| number >= 0)?;
        Some(Value::Through(self.team(team), Box::new(Value::Item(self.waypoint(number)))))
    }

    fn value(&mut self, argument: &Argument<'a>) -> Value {
        let (map, field) = (self.map, argument.field);
        match argument.value {
            _ if argument.is_lost => Value::Invalid,
            analysis::Value::Number(number) => self.number(argument, number),
            analysis::Value::Name(_) if argument.parameter.noun.is_empty() => {
                match argument.parameter.lists.is_empty() {
                    true => name(field),
                    false => words(type_name(field)),
                }
            }
            analysis::Value::Name(_) => self.resource(argument, name(field)),
            analysis::Value::Variable(variable) => Value::Item(self.variable(variable)),
            analysis::Value::Tag(link) => self.tag_or(link, field),
            analysis::Value::Trigger(Link::To(id) | Link::Position(Some(id))) => Value::Trigger(id),
            analysis::Value::Trigger(Link::Nothing) => words("no trigger"),
            analysis::Value::Trigger(_) => undefined("trigger", field),
            analysis::Value::Team(Link::Undefined) if map.library.ai.is_empty() => {
                let thing = Thing::UnknownTeam(field.text.to_ascii_uppercase());
                Value::Item(self.item(thing, || level::Item::new("team", string(field), None)))
            }
            analysis::Value::Team(link) => self.team_or(link, field),
        }
    }

    fn number(&mut self, argument: &Argument<'a>, number: i32) -> Value {
        let (map, parameter) = (self.map, argument.parameter);
        let time =
            |ticks| Value::Duration(Duration { ticks, per_second: FRAMES_PER_SECOND as u32 });
        let code = |words: &str| Value::Code(number.into(), words.into());
        let at_position = || map.houses.live.get(usize::try_from(number).ok()?);
        match parameter.kind {
            Kind::HouseOrAny if number == ANYONE => code("anyone"),
            Kind::HouseSlot if map.counts_attackers_by_position() => match at_position() {
                Some(house) => Value::Item(self.house(house.country)),
                None => code(&format!("house {number}")),
            },
            Kind::LooseHouse if let Some(words) = parameter.value(map.target.family, !number) => {
                code(words)
            }
            kind if kind.is_house() || kind == Kind::LooseHouse => Value::Item(self.house(number)),
            kind if kind.is_waypoint() => Value::Item(self.waypoint(number)),
            Kind::Switch | Kind::Scope => Value::Bool(number != 0),
            Kind::Seconds => time(i64::from(number) * FRAMES_PER_SECOND),
            Kind::Frames => time(number.into()),
            Kind::FloatBits => Value::Float(f32::from_bits(number.cast_unsigned())),
            Kind::Comparison => {
                Comparison::numbered(number).map_or(Value::Invalid, |it| code(it.1))
            }
            kind if kind.is_operation() => {
                Operation::numbered(kind, number).map_or(Value::Invalid, |it| code(it.1))
            }
            Kind::TypeIndex | Kind::AssetIndex => {
                let sure = map.list(parameter.list()).map(|list| &list.names[..list.sure]);
                match sure.and_then(|names| names.get(usize::try_from(number).ok()?)) {
                    Some(&listed) if parameter.kind == Kind::TypeIndex => code(&type_name(listed)),
                    Some(&listed) => code(&format!("{} {}", parameter.noun, string(listed))),
                    None => code(&format!("{} {number}", parameter.noun)),
                }
            }
            _ => match parameter.value(map.target.family, number) {
                Some(words) => code(words),
                None => self.resource(argument, Value::Int(number.into())),
            },
        }
    }

    /// `written` after its noun, or what the game's lists have under it.
    fn resource(&self, argument: &Argument<'a>, written: Value) -> Value {
        let (map, parameter, span) = (self.map, argument.parameter, argument.field.span);
        let list = parameter.lists.first();
        match list.and_then(|list| map.library.resource(map.ini, list, argument.field)) {
            _ if parameter.noun.is_empty() => written,
            Some(it) if parameter.noun == "text" => {
                phrase("numbered_text", span, [written, Value::Text(it.text.into())])
            }
            found => phrase("labelled", span, [words(parameter.noun), found.map_or(written, name)]),
        }
    }

    pub(super) fn action(&mut self, action: &Action<'a>) -> level::Step {
        let mut step = level::Step::new(self.say(action, Attach::HOLDERS, operands::of_action));
        match action.effect() {
            // The target makes nothing of it, but the map may be for an engine that we do not know.
            _ if action.term.is_none() || action.has(Quirk::Opaque) => {
                step.effects.push(Effect::Anything);
            }
            _ if action.lacks_variable => step.effects.clear(),
            vocabulary::Effect::Verdict => step.effects = self.verdict(action),
            vocabulary::Effect::Timer(TimerChange::Start | TimerChange::Set) => {
                step.effects.push(Effect::Write(self.timer(), Some(1)));
            }
            _ if action.has(Quirk::ChangesTeam) => {
                step.effects.push(Effect::Create(self.any_team()));
            }
            _ if action.first().and_then(Argument::team).is_some_and(|it| self.is_void(it)) => {
                step.effects.clear();
            }
            // Force passes over a trigger's tag, but there has to be an instance to force.
            vocabulary::Effect::Force
                if action.trigger().is_some_and(|it| self.lacks_instance(it)) =>
            {
                step.effects.clear()
            }
            _ => step.effects.extend(self.as_meant(action)),
        }
        let is_written = action.effect().writes_variable();
        let read = action.variables().skip(usize::from(is_written)).collect::<Vec<_>>();
        step.effects.extend(read.into_iter().map(|it| Effect::Read(self.variable(it))));
        step
    }

    fn lacks_instance(&self, id: TriggerId) -> bool {
        let reach = &self.map.reach;
        self.map.shows("Tags") && !reach.has_instance(id) && !reach.chains[id].is_doubtful
    }

    /// The game only compares the house with the player's, so another's win is the player's loss.
    fn verdict(&self, action: &Action) -> Vec<Effect> {
        let named = action.meanings().iter().find_map(|meaning| match *meaning {
            Meaning::Ends(outcome, Some(house)) => Some((outcome, action.number(house))),
            _ => None,
        });
        let wins = named.and_then(|(outcome, house)| {
            Some(self.map.houses.is_player(house)? == (outcome == Outcome::Win))
        });
        let outcomes = [(Outcome::Win, true), (Outcome::Lose, false)].into_iter();
        outcomes.filter(|it| wins != Some(!it.1)).map(|it| Effect::End(it.0)).collect()
    }

    /// A mistyped id or a wrong code is one mistake, and not also a trigger that nothing enables.
    fn as_meant(&self, action: &Action<'a>) -> Option<Effect> {
        let argument = action.first()?;
        let target = match argument.trigger_link()? {
            Link::Mistyped(meant) => meant,
            _ if argument.is_lost => self.map.trigger_names.with_id(argument.field.text)?,
            _ => return None,
        };
        let control = action.meanings().iter().find_map(|meaning| match meaning {
            Meaning::Switches(control @ (Control::Enable | Control::Force), _) => Some(*control),
            _ => None,
        });
        Some(Effect::Switch(control?, target.into()))
    }

    fn any_team(&mut self) -> ItemId {
        self.item(Thing::AnyTeam, || level::Item {
            is_proper_name: true,
            exists: level::Need::Never,
            ..level::Item::new("team", "a team that a script changes to", None)
        })
    }
}
