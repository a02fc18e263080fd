//! What an event tests, where its tag must be, and whether it is remembered.

use trigc_diagnostics::table::{Read, Row};

use trigc_ir::level::{self, Meaning, Operand, Value};

use super::{Details, Kind, Parameter, is_name, mistake, parameter_index};

#[derive(Clone, Debug)]
pub(crate) struct EventTerm {
    pub attach: Attach,
    pub test: Test,
    /// Once true while the trigger remembers, it stays true.
    pub marked: bool,
    /// When true, it turns remembering on for itself and the events written before it.
    pub starts_remembering: bool,
    /// It is about the trigger's owner.
    pub uses_owner: bool,
}

/// A set of the holders and lists through which a tag gets offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attach(u8);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Never,
    Always,
    /// It needs an offer that the engine never makes.
    Unoffered,
    /// It needs an offer that names it, and whose subject fits.
    Offer(Subject),
    /// The object of any offer is of the house and the type that the parameters give, as this query tells.
    Object(&'static str),
    Countdown,
    RandomCountdown,
    Clock,
    MissionTimer,
    /// Each side is a number, a parameter or a query, to which the owner is the argument after the last.
    Compare(Operand, Comparison, Operand),
    /// The first parameter against the third, by the comparison that the second gives.
    CompareAsWritten,
}

/// What an offer must carry, by the position of the parameter that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Any,
    By(usize),
    Of(usize),
    Near(usize),
}

/// By its number in Vinifera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison(usize);

impl Details for EventTerm {
    fn implied_meaning(&self) -> Option<Meaning> {
        match &self.test {
            Test::Never | Test::Unoffered => Some(Meaning::Never),
            &Test::Compare(
                Operand::Argument(variable),
                sign,
                Operand::Constant(Value::Int(number)),
            ) => Some(Meaning::Tests(variable, sign.test()?, number)),
            _ => None,
        }
    }

    fn uses_owner(&self) -> bool {
        self.uses_owner
    }

    fn routine(&self, _: &str, parameters: &[&Parameter]) -> Operand {
        use Operand::Argument;
        let happens = |test| Operand::prelude("happens", [test]);
        let offer = |name, index| happens(Operand::prelude(name, [Argument(index)]));
        match &self.test {
            Test::Always => Operand::Missing,
            Test::Never | Test::Unoffered => Operand::prelude("never_happens", []),
            Test::Countdown | Test::RandomCountdown => {
                Operand::prelude("reaches_frame", [Operand::prelude("countdown_end", [])])
            }
            Test::Clock => Operand::prelude("reaches_frame", [Argument(0)]),
            Test::MissionTimer => Operand::prelude("timer_expires", []),
            Test::Offer(Subject::Any) => happens(Operand::prelude("is_offered", [])),
            &Test::Offer(Subject::Of(index)) => offer("is_offered_of", index),
            &Test::Offer(Subject::Near(index)) => offer("is_offered_near", index),
            &Test::Offer(Subject::By(index)) => {
                let is_entry = Operand::bool(parameters[index].kind == Kind::HouseOrAny);
                happens(Operand::prelude("is_offered_by", [Argument(index), is_entry]))
            }
            &Test::Object(query) => {
                let object = Operand::prelude("offered_object", []);
                happens(Operand::Import(query.into(), vec![object, Argument(0), Argument(1)]))
            }
            Test::Compare(left, sign, right) => Operand::prelude(
                "compares",
                [left.clone(), Operand::int(sign.0 as i64), right.clone()],
            ),
            Test::CompareAsWritten => Operand::prelude("compares", [0, 1, 2].map(Argument)),
        }
    }

    fn from_row(row: &Row, parameters: &[&'static Parameter]) -> Read<Self> {
        let mut places = row.get("attach").split_whitespace().map(Attach::named);
        let attach = places.try_fold(Attach::default(), |all, place| Some(all | place?));
        let remembers = |word| row.get("memory").split(' ').any(|written| written == word);
        Ok(Self {
            attach: attach.ok_or_else(|| mistake(row, "attach", "a list of holders and lists"))?,
            test: Test::parse(row.get("test"), parameters)
                .ok_or_else(|| mistake(row, "test", "a test of these parameters"))?,
            marked: remembers("marked"),
            starts_remembering: remembers("starts"),
            uses_owner: row.get("test").split(['(', ',', ')']).skip(1).any(|word| word == "owner"),
        })
    }
}

impl EventTerm {
    pub(crate) fn is_countdown(&self) -> bool {
        matches!(self.test, Test::Countdown | Test::RandomCountdown)
    }

    pub(crate) fn is_offered(&self) -> bool {
        matches!(self.test, Test::Offer(_))
    }

    /// The questions that it asks the game, each with its name and the positions of its arguments.
    pub(crate) fn queries(&self) -> impl Iterator<Item = (&Operand, &str, Vec<usize>)> {
        let sides =
            if let Test::Compare(left, _, right) = &self.test { vec![left, right] } else { vec![] };
        sides.into_iter().filter_map(|side| {
            let Operand::Import(name, operands) = side else { return None };
            let position =
                |it: &Operand| if let Operand::Argument(at) = *it { Some(at) } else { None };
            Some((side, &**name, operands.iter().filter_map(position).collect()))
        })
    }
}

impl Attach {
    pub(crate) const CELL: Self = Self(1);
    pub(crate) const OBJECT: Self = Self(2);
    pub(crate) const ZONE: Self = Self(4);
    pub(crate) const HOUSE: Self = Self(8);
    pub(crate) const GENERAL: Self = Self(16);
    pub(crate) const HOLDERS: Self = Self(Self::CELL.0 | Self::OBJECT.0);
    /// The lists that are walked whatever happens.
    pub(crate) const POLLED: Self = Self(Self::HOUSE.0 | Self::GENERAL.0);
    pub(crate) const LISTS: Self = Self(Self::POLLED.0 | Self::ZONE.0);

    /// Whether the sets share a member.
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn named(name: &str) -> Option<Self> {
        let position =
            ["cell", "object", "zone", "house", "general"].iter().position(|&n| n == name);
        position.map(|bit| Self(1 << bit))
    }
}

impl std::ops::BitOr for Attach {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Attach {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Test {
    fn parse(text: &str, parameters: &[&'static Parameter]) -> Option<Self> {
        let index = |word| parameter_index(word, parameters);
        let kind = |index: usize| parameters.get(index).map(|parameter| parameter.kind);
        let timed = |test| (kind(0) == Some(Kind::Seconds)).then_some(test);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["never"] => Some(Self::Never),
            ["always"] => Some(Self::Always),
            ["unoffered"] => Some(Self::Unoffered),
            ["mission_timer"] => Some(Self::MissionTimer),
            ["countdown"] => timed(Self::Countdown),
            ["random_countdown"] => timed(Self::RandomCountdown),
            ["clock"] => timed(Self::Clock),
            ["offer"] => Some(Self::Offer(Subject::Any)),
            ["offer", "by", house] => Some(Self::Offer(Subject::By(index(house)?))),
            ["offer", "of", thing] => Some(Self::Offer(Subject::Of(index(thing)?))),
            ["offer", "near", place] => Some(Self::Offer(Subject::Near(index(place)?))),
            ["object", "is", "p2"] => kind(1).map(|_| Self::Object("object_is")),
            ["object", "in", "p2"] => kind(1).map(|_| Self::Object("object_is_listed")),
            ["p1", "p2", "p3"] => (kind(1) == Some(Kind::Comparison) && kind(2).is_some())
                .then_some(Self::CompareAsWritten),
            [left, sign, right] => Some(Self::Compare(
                side(left, parameters)?,
                Comparison(Comparison::SIGNS.iter().position(|&it| it == sign)?),
                side(right, parameters)?,
            )),
            _ => None,
        }
    }
}

fn side(word: &str, parameters: &[&'static Parameter]) -> Option<Operand> {
    let parameter = |word| parameter_index(word, parameters).map(Operand::Argument);
    let Some((name, arguments)) = word.strip_suffix(')').and_then(|call| call.split_once('('))
    else {
        return parameter(word).or_else(|| word.parse::<i32>().ok().map(Operand::int));
    };
    let argument = |word| {
        if word == "owner" { Some(Operand::Argument(parameters.len())) } else { parameter(word) }
    };
    let arguments = arguments.split_terminator(',').map(argument).collect::<Option<_>>()?;
    is_name(name).then(|| Operand::Import(name.into(), arguments))
}

impl Comparison {
    const SIGNS: [&str; 9] = [">", "<", "==", "!=", ">=", "<=", "&", "|", "^"];

    /// `None` for those that go by bits. An exclusive or is true of any two that differ.
    pub(crate) fn test(self) -> Option<level::Test> {
        let sign = Self::SIGNS[self.0].replace('^', "!=");
        level::Test::SIGNS.iter().find(|it| it.0 == sign).map(|it| it.1)
    }

    pub(crate) fn numbered(number: i32) -> Option<(Self, &'static str)> {
        let index = usize::try_from(number).ok()?;
        Some((Self(index), Self::SIGNS.get(index)?))
    }
}
