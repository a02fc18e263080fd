//! A trigger's events, as one function, and its countdown.

use trigc_ir::{BlockId, Builder, FunctionId, Local, NEVER, TriggerId, Type, Value, values};

use super::{Lower, variable_key};
use crate::analysis::{self, ANYONE, Argument, ENTERING_HOUSE, Event, FRAMES_PER_SECOND, Mode};
use crate::target::Trait;
use crate::vocabulary::{Comparison, Kind, Operand, Subject, Test};

/// The test of one trigger, while it is being written.
struct Examiner<'e, 'l, 'a> {
    lower: &'e Lower<'l, 'a>,
    b: &'e Builder<'e>,
    id: TriggerId,
    trigger: Local,
    /// The latest frame that any false event has to wait for, or 0 while all are true.
    wait: Local,
    remembers: Local,
}

pub(super) fn frames(seconds: i32) -> Value {
    Value::ticks(i64::from(seconds) * FRAMES_PER_SECOND)
}

impl Lower<'_, '_> {
    pub(super) fn define_test(&self, id: TriggerId, name: &str) -> FunctionId {
        let (params, definition) = ([self.prelude.record("Trigger")], &self.map.triggers[id]);
        self.m.function(format!("{name}.test"), &params, Some(Type::Ticks), |b| {
            b.belongs_to(id);
            b.at(definition.span());
            let trigger = b.param(0);
            let remembers = b.variable(self.of_trigger(b, "remembers"));
            let examiner =
                Examiner { lower: self, b, id, trigger, wait: b.local(Type::Ticks), remembers };
            // Last written first, and none is left out: a failed offer still sets marks.
            for (place, event) in definition.events.list.iter().rev().enumerate() {
                examiner.event(event, 1 << (place % 32));
            }
            b.when(examiner.wait, || b.ret(examiner.wait));
            if definition.has_countdown() {
                b.when(remembers, || _ = self.prelude.call(b, "restart", values![trigger]));
            }
        })
    }

    /// Every countdown is loaded in turn into the trigger's one timer, so the first written wins.
    pub(super) fn define_delay(&self, id: TriggerId, name: &str) -> Option<FunctionId> {
        let definition = Some(&self.map.triggers[id]).filter(|trigger| trigger.has_countdown())?;
        Some(self.m.function(format!("{name}.delay"), &[], Some(Type::Ticks), |b| {
            b.belongs_to(id);
            let delays = definition.events.list.iter().rev().filter_map(|event| {
                let seconds = event.number(0);
                match event.test() {
                    Test::Countdown => Some(frames(seconds)),
                    Test::RandomCountdown => {
                        Some(b.mul(frames(1), b.add(b.random(i64::from(seconds) + 1), seconds / 2)))
                    }
                    _ => None,
                }
            });
            b.ret(delays.fold(frames(0), |_, delay| delay));
        }))
    }

    /// The number that an argument stands for. A variable that the engine lacks reads as clear.
    pub(super) fn number(&self, b: &Builder, argument: Option<&Argument>) -> Value {
        match argument.and_then(Argument::variable) {
            Some(variable) => self.prelude.call(b, "variable", &[variable_key(variable)]),
            None => argument.map_or(0, Argument::number).into(),
        }
    }
}

impl Examiner<'_, '_, '_> {
    fn event(&self, event: &Event, bit: i64) {
        let (b, lower) = (self.b, self.lower);
        let (marked, starts_remembering) = event
            .meaning()
            .map_or((false, false), |meaning| (meaning.marked, meaning.starts_remembering));
        let done = b.block();
        b.statement(event.span);
        if marked {
            b.jump_if(b.and(lower.of_trigger(b, "marks"), bit), done);
        }
        self.check(event, done);
        if starts_remembering {
            b.assign(self.remembers, true);
        }
        if marked {
            b.when(self.remembers, || {
                self.tell(event, "remembers that {}", &[]);
                lower.prelude.call(b, "mark", values![self.trigger, bit]);
            });
        }
        b.enter(done);
    }

    /// Falls through if the event is true, and otherwise notes its wait and goes to `done`.
    fn check(&self, event: &Event, done: BlockId) {
        let b = self.b;
        let get = |name| b.get(self.lower.prelude.global(name));
        let fail = |until: Value, sentence: &str, details: &[Value]| {
            self.tell(event, sentence, details);
            b.assign(self.wait, b.max(self.wait, until));
            b.jump(done);
        };
        let wait_for = |frame: Value| {
            b.when(b.gt(frame, get("frame")), || {
                fail(frame, "waits until {}, which is on frame {}", &[frame])
            })
        };
        let happens = |test: &dyn Fn(BlockId)| {
            let (missed, passed) = (b.block(), b.block());
            test(missed);
            b.jump(passed);
            b.enter(missed);
            fail(NEVER, "waits until {}", &[]);
            b.enter(passed);
        };
        if self.lower.map.target.has(Trait::EmptyStartIsFalse)
            && matches!(event.test(), Test::Compare(..))
        {
            let houses = event.arguments.iter().filter_map(Argument::house);
            for house in houses.filter(|&house| self.lower.map.houses.start(house).is_some()) {
                happens(&|missed| _ = self.lower.house_or_jump(b, Some(house), missed));
            }
        }
        match event.test() {
            Test::Always => {}
            Test::Never | Test::Unoffered => {
                fail(NEVER, "waits until {}, which never happens", &[])
            }
            Test::Countdown | Test::RandomCountdown => {
                wait_for(self.lower.of_trigger(b, "deadline"))
            }
            Test::Clock => wait_for(frames(event.number(0))),
            Test::MissionTimer => {
                b.unless(get("timer_running"), || {
                    fail(NEVER, "waits until {}, but the timer is stopped", &[])
                });
                wait_for(get("timer"));
            }
            Test::Offer(subject) => happens(&|missed| self.offered(event, *subject, missed)),
            Test::Object(query) => happens(&|missed| self.object_fits(event, query, missed)),
            Test::Compare(left, comparison, right) => self.operand(event, left, |left| {
                self.operand(event, right, |right| {
                    b.unless(compare(b, left, *comparison, right), || {
                        fail(NEVER, "waits until {}; the value is {}", &[left])
                    });
                });
            }),
            Test::CompareAsWritten => {
                let [left, right] =
                    [0, 2].map(|index| self.lower.number(b, event.arguments.get(index)));
                let holds = Comparison::numbered(event.number(1))
                    .map_or(false.into(), |(comparison, _)| compare(b, left, comparison, right));
                b.unless(holds, || fail(NEVER, "waits until {}; the value is {}", &[left]));
            }
        }
    }

    /// A question about a house that does not play is skipped, which leaves the event true.
    fn operand(&self, event: &Event, operand: &Operand, body: impl FnOnce(Value)) {
        match operand {
            Operand::Constant(number) => body((*number).into()),
            Operand::Parameter(index) => {
                body(self.lower.number(self.b, event.arguments.get(*index)))
            }
            Operand::Query(query) => {
                self.lower.ask(self.b, &self.lower.question(self.id, event, query), body)
            }
        }
    }

    fn offered(&self, event: &Event, subject: Subject, missed: BlockId) {
        let (b, lower) = (self.b, self.lower);
        b.jump_unless(b.eq(lower.of_tag(b, "event"), event.id.number()), missed);
        match subject {
            Subject::Any => {}
            Subject::By(index) => {
                self.by_house(&event.arguments[index], lower.of_tag(b, "position"), missed)
            }
            Subject::Near(index) => b.jump_unless(
                b.host("is_near_waypoint", values![lower.of_tag(b, "object"), event.number(index)]),
                missed,
            ),
            Subject::Of(index) => match lower.symbol_of(&event.arguments[index]) {
                Some(wanted) => b.jump_unless(b.eq(lower.of_tag(b, "subject"), wanted), missed),
                None => b.jump(missed),
            },
        }
    }

    /// Below -1 the house is the trigger's owner, and one that does not play is anyone.
    fn object_fits(&self, event: &Event, query: &str, missed: BlockId) {
        let (b, lower) = (self.b, self.lower);
        let Some(name) = lower.symbol_of(&event.arguments[1]) else { return b.jump(missed) };
        let house = match event.number(0) {
            ..ANYONE => lower.map.triggers[self.id].owner_number.unwrap_or(ANYONE),
            number => number,
        };
        let position = b.host("house_position", values![house]);
        b.jump_unless(b.host(query, &[lower.of_tag(b, "object"), position, name]), missed);
    }

    /// Where retail Tiberian Sun crashes on a house that does not play, the event is false.
    fn by_house(&self, argument: &Argument, position: Value, missed: BlockId) {
        let (b, map, number) = (self.b, self.lower.map, argument.number());
        let by_position = map.target.has(Trait::AttackerByPosition)
            && (map.houses.mode == Mode::Campaign || map.houses.start(number).is_none());
        match argument.parameter.kind {
            Kind::HouseOrAny if number == ANYONE => {}
            Kind::HouseSlot if number < 0 => b.jump(missed),
            Kind::HouseSlot if by_position => b.jump_unless(b.eq(position, number), missed),
            _ => {
                let house = self.lower.house_or_jump(b, Some(number), missed);
                b.jump_unless(b.eq(position, b.host("house_position", &[house])), missed);
            }
        }
        let mut arguments =
            map.triggers[self.id].actions.list.iter().flat_map(|action| &action.arguments);
        if argument.parameter.kind == Kind::HouseOrAny
            && arguments.any(|argument| argument.house() == Some(ENTERING_HOUSE))
        {
            b.set_field(
                self.lower.prelude.field("Trigger", "entered"),
                self.trigger,
                b.add(position, 1),
            );
        }
    }

    fn tell(&self, event: &Event, sentence: &str, details: &[Value]) {
        let words = self.b.say(self.id, event.position.index);
        self.b.tell(self.id, sentence, &[&[words], details].concat());
    }
}

impl Lower<'_, '_> {
    /// What the game knows an argument by, or `None` if it names nothing.
    pub(super) fn symbol_of(&self, argument: &Argument) -> Option<Value> {
        match argument.value {
            analysis::Value::Team(analysis::Link::Undefined) if self.map.library.ai.is_empty() => {
                Some(self.m.symbol(argument.field.text))
            }
            analysis::Value::Team(team) => team.target().map(|team| self.team_symbol(team)),
            analysis::Value::Tag(tag) => tag.target().map(|tag| self.tag_symbol(tag)),
            analysis::Value::Trigger(trigger) => {
                trigger.target().map(|id| self.m.symbol(self.map.triggers[id].id.text))
            }
            analysis::Value::Name(name) => (!name.is_empty()).then(|| self.type_symbol(name)),
            analysis::Value::Number(_) | analysis::Value::Variable(_) => {
                Some(self.m.symbol(argument.number().to_string()))
            }
        }
    }
}

fn compare(b: &Builder, left: Value, comparison: Comparison, right: Value) -> Value {
    match comparison {
        Comparison::Greater => b.gt(left, right),
        Comparison::Less => b.lt(left, right),
        Comparison::Equal => b.eq(left, right),
        Comparison::NotEqual => b.ne(left, right),
        Comparison::AtLeast => b.ge(left, right),
        Comparison::AtMost => b.le(left, right),
        Comparison::SharesBits => b.ne(b.and(left, right), 0),
        Comparison::EitherHasBits => b.ne(b.or(left, right), 0),
    }
}
