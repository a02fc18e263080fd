//! Triggers: what carries them, what their events need, and their actions.

use rustc_hash::FxHashSet;
use trigc_ir::level::{
    self, Behaviour, Cases, Clause, Control, Effect, Need, Outcome, Start, Use, Value,
};
use trigc_ir::{Groups, IdVec, TriggerId};

use super::teams::difficulties;
use super::{Builder, PLACE, fact, operands, string, undefined};
use crate::analysis::{ANYONE, Event, Link, Map, Persistence, TagId, Trigger, Variable};
use crate::vocabulary::{self, Attach, Comparison, Kind, Quirk, Test};

/// What names a trigger, and so gives it an instance.
#[derive(Clone, Copy)]
enum Carrier {
    Tag(TagId),
    Link(TriggerId),
}

/// The triggers that the lists examine frame after frame, in the order of their tags.
pub(super) fn turns(map: &Map) -> Vec<TriggerId> {
    let (tags, mut seen) = (map.tags_in_list_order().into_iter(), FxHashSet::default());
    let polled = tags.filter(|&tag| map.reach.tags[tag].offers.meets(Attach::POLLED));
    polled.filter_map(|tag| map.tags[tag].trigger.target()).filter(|&id| seen.insert(id)).collect()
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn triggers(&mut self) -> IdVec<TriggerId, level::Trigger> {
        let map = self.map;
        let tags =
            map.tags.iter().filter_map(|(id, it)| Some((it.trigger.target()?, Carrier::Tag(id))));
        let links =
            map.triggers.iter().filter_map(|(id, it)| Some((it.link.target()?, Carrier::Link(id))));
        let carriers = Groups::new(map.triggers.len(), &tags.chain(links).collect::<Vec<_>>());
        map.triggers.ids().map(|id| self.trigger(id, carriers.get(id))).collect()
    }

    fn trigger(&mut self, id: TriggerId, carriers: &[Carrier]) -> level::Trigger {
        let (map, trigger) = (self.map, &self.map.triggers[id]);
        let reach = map.reach.triggers[id];
        let mut guard: Vec<_> = trigger.events.list.iter().map(|it| self.event(id, it)).collect();
        let mut steps: Vec<_> = trigger.actions.list.iter().map(|it| self.action(it)).collect();
        let garbled = &mut steps[trigger.actions.sound_count..];
        garbled.iter_mut().for_each(|step| step.effects.retain(|it| *it != Effect::Anything));
        steps.extend(self.unread_actions(trigger));
        let flags = Cases(trigger.difficulties.into());
        let is_flagged =
            trigger.difficulties != Trigger::ALL_DIFFICULTIES && trigger.has_sound_row();
        let behaviour = Behaviour {
            place: Some(PLACE),
            cases: if is_flagged && map.heeds_difficulty() { flags } else { Cases::ALL },
            start: match trigger.starts_disabled {
                false => Start::On,
                true if trigger.has_sound_row() => Start::Off,
                true => Start::Standby,
            },
            carriers: self.carriers(id, carriers),
            when: guard.drain(..guard.len().min(1)).collect(),
            guard,
            steps: steps.into_iter().collect(),
            repeats: !reach.persistent_offers.is_empty(),
            traits: self.traits(id, (is_flagged && !map.heeds_difficulty()).then_some(flags)),
            ..Behaviour::default()
        };
        let head = trigger.field(Trigger::DISABLED).filter(|_| trigger.starts_disabled);
        let own_tag = reach.tag.map(|tag| &map.tags[tag]);
        let own_tag = own_tag.filter(|tag| tag.trigger.target() == Some(id));
        let rows = [trigger.events.entry, trigger.actions.entry, own_tag.map(|tag| tag.entry)];
        let key = trigger.id.text.escape_ascii().to_string();
        let head = head.unwrap_or(trigger.id).span;
        level::Trigger {
            parts: rows.into_iter().flatten().map(|entry| entry.span()).collect(),
            behaviour,
            ..level::Trigger::new(key, string(trigger.name), trigger.span(), head)
        }
    }

    fn traits(&mut self, id: TriggerId, ignored_flags: Option<Cases>) -> Vec<Use> {
        let trigger = &self.map.triggers[id];
        let (span, link) = (trigger.span(), trigger.field(Trigger::LINK));
        let link = link.filter(|_| trigger.link.is_dangling());
        let traits = [
            trigger.owner.map(|owner| fact("owner", owner.span, [self.owner(id)])),
            ignored_flags.map(|flags| fact("ignored_flags", span, [difficulties(flags)])),
            trigger.transfers.then(|| fact("transfers", span, [])),
            link.map(|link| fact("links_to", link.span, [undefined("trigger", link)])),
        ];
        traits.into_iter().flatten().collect()
    }

    fn carriers(&mut self, id: TriggerId, carriers: &[Carrier]) -> Vec<Clause> {
        let (map, reach) = (self.map, self.map.reach.triggers[id]);

        let are_known = map.shows("Tags") && !map.ini.includes_others();
        let clause = |carrier: &Carrier| match *carrier {
            Carrier::Tag(tag) => Clause {
                says: fact("tag", map.tags[tag].entry.span(), [Value::Item(self.tag(tag))]),
                needs: self.firing(tag),
            },
            Carrier::Link(from) => Clause {
                says: fact("link", map.triggers[from].span(), [Value::Trigger(from)]),
                needs: match reach.tag {
                    Some(tag) if !reach.is_shared => self.firing(tag),
                    None if are_known => Need::Never,
                    _ => Need::Nothing,
                },
            },
        };
        let mut clauses: Vec<_> = carriers.iter().map(clause).collect();
        if clauses.is_empty() && are_known {
            let says = fact("untagged", map.triggers[id].span(), []);
            clauses.push(Clause { says, needs: Need::Never });
        }
        clauses
    }

    /// What it takes for a tag to fire its triggers.
    fn firing(&mut self, id: TagId) -> Need {
        match self.map.tags[id].persistence {
            _ if self.map.reach.tags[id].chain.is_doubtful => Need::Nothing,
            None => Need::Never,
            Some(Persistence::SemiPersistent) => self.holder(id, Attach::HOLDERS),
            Some(_) => Need::Exists(self.tag(id)),
        }
    }

    fn event(&mut self, id: TriggerId, event: &Event<'a>) -> Clause {
        let (map, reach) = (self.map, self.map.reach.triggers[id]);
        let attach = event.meaning().map(|meaning| meaning.attach).unwrap_or_default();
        let Clause { says, needs } = Clause::new(self.say(event, attach, operands::of_event));
        let needs = match event.test() {
            _ if event.position.index >= map.triggers[id].events.sound_count => Need::Nothing,
            Test::Never => Need::Never,
            Test::MissionTimer => Need::Variable(self.timer(), level::Test::NotEqual, 0),
            Test::CompareAsWritten => self.comparison(event).unwrap_or_default(),
            Test::Compare(..) if event.arguments.len() > 1 => {
                self.comparison(event).unwrap_or(needs)
            }
            Test::Offer(_) if names_nobody(map, event) => Need::Never,
            Test::Offer(_) if event.has(Quirk::BaseAttack) && reach.offers.meets(Attach::HOUSE) => {
                needs
            }
            Test::Offer(_) if attach.meets(Attach::HOLDERS) && !attach.meets(Attach::GENERAL) => {
                let tag = reach.tag.filter(|_| !reach.is_shared);
                tag.map_or(needs, |tag| self.holder(tag, attach))
            }
            _ => needs,
        };
        Clause { says, needs }
    }

    /// The need of an event that compares a variable with a number.
    fn comparison(&mut self, event: &Event) -> Option<Need> {
        use level::Operand::Argument;
        let (sign, other) = match *event.test() {
            Test::Compare(Argument(0), sign, Argument(other)) => (sign, other),
            Test::CompareAsWritten => (Comparison::numbered(event.number(1))?.0, 2),
            _ => return None,
        };
        let other = event.arguments.get(other).filter(|it| it.variable().is_none())?;
        let variable = self.variable(event.first()?.variable()?);
        Some(Need::Variable(variable, sign.test()?, other.number().into()))
    }

    /// The part of a row that is garbled or past its count, which may have been meant to do much.
    fn unread_actions(&mut self, trigger: &Trigger<'a>) -> Option<level::Step> {
        const FEWEST_FIELDS: usize = 7;
        let (map, row) = (self.map, &trigger.actions);
        let has_more = row.surplus.is_some_and(|(_, fields)| fields >= FEWEST_FIELDS);
        let entry = row.entry.filter(|_| !row.is_sound() || has_more)?;
        let start = row.sound().last().map_or(0, |action| action.span.end);
        let mut fields = entry.value.split().list;
        fields.retain(|field| field.span.start >= start);
        let span = fields.first()?.span.to(entry.value.span);
        let mut effects = vec![Effect::End(Outcome::Win), Effect::UnlockInput];
        for field in fields {
            let local = Variable { is_global: false, index: field.number() };
            let trigger = map.trigger_names.with_id(field.text);
            effects.extend(trigger.map(|it| Effect::Switch(Control::Enable, it.into())));
            if let Link::To(team) = map.teams.names.by_id(field) {
                effects.push(Effect::Create(self.team(team)));
            } else if field.is_number() && map.has_variable(local) {
                effects.push(Effect::Write(self.variable(local), None));
            }
        }
        let says = fact("unread", span, [Value::Compound(Box::new(Use::as_written(span)))]);
        Some(level::Step { effects, ..level::Step::new(says) })
    }
}

/// Whether an event waits for something that a house does which surely never plays.
fn names_nobody(map: &Map, event: &Event) -> bool {
    let Test::Offer(vocabulary::Subject::By(index)) = *event.test() else { return false };
    let (houses, house) = (&map.houses, event.number(index));
    match event.arguments[index].parameter.kind {
        Kind::HouseSlot => house == ANYONE,
        _ => house >= 0 && houses.is_never_live(house) && !houses.is_doubtful(house),
    }
}
