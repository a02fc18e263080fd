//! What an event tests, where its tag must be, and whether it is remembered.

use trigc_diagnostics::table::{Read, Row};

use trigc_ir::level::{self, Meaning};

use super::{Details, Kind, Parameter, is_name, mistake, parameter_index};

#[derive(Clone, Debug)]
pub(crate) struct EventTerm {
    pub attach: Attach,
    pub test: Test,
    /// Once true while the trigger remembers, it stays true.
    pub marked: bool,
    /// When true, it turns remembering on for itself and the events written before it.
    pub starts_remembering: bool,
}

/// A set of the holders and lists through which a tag gets offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attach(u8);

#[derive(Clone, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Constant(i32),
    /// A parameter's number, or the value of the variable that it names.
    Parameter(usize),
    Query(Query),
}

/// A number that the game knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Query {
    pub name: String,
    /// The positions of the parameters to pass; `None` is the trigger's owner.
    pub arguments: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Greater,
    Less,
    Equal,
    NotEqual,
    AtLeast,
    AtMost,
    SharesBits,
    EitherHasBits,
}

impl Details for EventTerm {
    fn implied_meaning(&self) -> Option<Meaning> {
        match &self.test {
            Test::Never | Test::Unoffered => Some(Meaning::Never),
            Test::Compare(Operand::Parameter(variable), sign, Operand::Constant(number)) => {
                Some(Meaning::Tests(*variable, sign.test()?, (*number).into()))
            }
            _ => None,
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

    /// Whether the event is about the trigger's owner.
    pub(crate) fn uses_owner(&self) -> bool {
        self.queries().any(|query| query.arguments.contains(&None))
    }

    pub(crate) fn queries(&self) -> impl Iterator<Item = &Query> {
        let operands = match &self.test {
            Test::Compare(left, _, right) => Some([left, right]),
            _ => None,
        };
        operands.into_iter().flatten().filter_map(|operand| match operand {
            Operand::Query(query) => Some(query),
            _ => None,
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
                Operand::parse(left, parameters)?,
                Comparison::ALL.iter().find(|(_, written)| *written == sign)?.0,
                Operand::parse(right, parameters)?,
            )),
            _ => None,
        }
    }
}

impl Operand {
    fn parse(word: &str, parameters: &[&'static Parameter]) -> Option<Self> {
        let Some((name, arguments)) = word.strip_suffix(')').and_then(|call| call.split_once('('))
        else {
            let parameter = parameter_index(word, parameters).map(Self::Parameter);
            return parameter.or_else(|| word.parse().ok().map(Self::Constant));
        };
        let argument = |word| match word {
            "owner" => Some(None),
            _ => parameter_index(word, parameters).map(Some),
        };
        let arguments = arguments.split_terminator(',').map(argument).collect::<Option<_>>()?;
        is_name(name).then(|| Self::Query(Query { name: name.into(), arguments }))
    }
}

impl Comparison {
    /// In the order of Vinifera's numbers. The last is its exclusive or.
    const ALL: [(Self, &str); 9] = [
        (Self::Greater, ">"),
        (Self::Less, "<"),
        (Self::Equal, "=="),
        (Self::NotEqual, "!="),
        (Self::AtLeast, ">="),
        (Self::AtMost, "<="),
        (Self::SharesBits, "&"),
        (Self::EitherHasBits, "|"),
        (Self::NotEqual, "^"),
    ];

    /// `None` for those that go by bits.
    pub(crate) fn test(self) -> Option<level::Test> {
        let sign = Self::ALL.iter().find(|it| it.0 == self)?.1;
        level::Test::SIGNS.iter().find(|it| it.0 == sign).map(|it| it.1)
    }

    pub(crate) fn numbered(number: i32) -> Option<(Self, &'static str)> {
        Self::ALL.get(usize::try_from(number).ok()?).copied()
    }
}
