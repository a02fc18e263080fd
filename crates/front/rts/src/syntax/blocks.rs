//! Groups lines into maps and triggers. Any order of lines parses: a missing opener or closer is
//! a hole in the tree, so one slip cannot put the rest of the file at the wrong depth.

use std::ops::Range;

use chumsky::prelude::*;

use crate::vocabulary::{Command, Kind, Op, Scope};

/// What a line does for the shape of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    StartMap,
    EndMap,
    Opener,
    Closer,
    /// Belongs in a trigger.
    Inner,
    /// Belongs outside every map.
    Outer,
    /// Unknown to the engine, which skips it wherever it stands.
    Skipped,
}

impl Role {
    pub(super) fn of(command: &Command) -> Self {
        match (command.op, command.kind, command.scope) {
            (Op::StartMap, ..) => Self::StartMap,
            (Op::EndMap, ..) => Self::EndMap,
            (_, Kind::Open, _) => Self::Opener,
            (_, Kind::Close, _) => Self::Closer,
            (.., Scope::Trigger) => Self::Inner,
            _ => Self::Outer,
        }
    }

    /// Whether a line in this role is just what is missing between these two.
    pub(super) fn is_needed_between(self, before: Option<Self>, after: Option<Self>) -> bool {
        let in_trigger = matches!(before, Some(Self::Opener | Self::Inner));
        let in_map = matches!(before, Some(Self::StartMap | Self::Closer));
        match self {
            Self::StartMap => {
                !in_trigger && !in_map && matches!(after, Some(Self::Opener | Self::EndMap))
            }
            Self::EndMap => in_map && matches!(after, None | Some(Self::StartMap | Self::Outer)),
            Self::Opener => !in_trigger && matches!(after, Some(Self::Inner | Self::Closer)),
            Self::Closer => in_trigger && !matches!(after, Some(Self::Inner | Self::Closer)),
            _ => false,
        }
    }
}

/// Numbers are positions in the list of lines.
#[derive(Clone, Debug)]
pub(super) enum Item {
    Map(Block<Vec<Item>>),
    Trigger(Block<Range<usize>>),
    Line(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Block<T> {
    pub opener: Option<usize>,
    pub body: T,
    pub closer: Option<usize>,
    pub lines: Range<usize>,
}

pub(super) fn parse(roles: &[Role]) -> Vec<Item> {
    file().parse(roles).into_output().unwrap_or_default()
}

fn file<'a>() -> impl Parser<'a, &'a [Role], Vec<Item>> {
    use Role::*;
    let ahead = |roles| one_of(roles).rewind().to(None);

    // A run of directives is inside a block only if the block goes on after it.
    let directives = |before: &'static [Role]| {
        let run = just(Outer).then(one_of([Outer, Skipped]).repeated());
        run.then(one_of(before).rewind()).ignored()
    };

    let statement = one_of([Inner, Skipped]).ignored().or(directives(&[Inner, Closer]));
    let trigger = block(
        line(Opener).map(Some).or(ahead(&[Inner][..])),
        statement.repeated().to_span().map(|span: SimpleSpan| span.into_range()),
        Closer,
    )
    .map(Item::Trigger);

    let loose = line(Skipped).or(line(Closer)).map(Item::Line).or(trigger).map(|item| vec![item]);
    let misplaced = directives(&[Opener, EndMap]).to_span();
    let misplaced = misplaced.map(|span: SimpleSpan| span.into_range().map(Item::Line).collect());
    let map = block(
        line(StartMap).map(Some).or(ahead(&[Opener, Inner][..])),
        loose.or(misplaced).repeated().collect::<Vec<_>>().map(|items| items.concat()),
        EndMap,
    )
    .map(Item::Map);

    let other = any().map_with(|_, extra| Item::Line(start(extra.span())));
    map.or(other).repeated().collect()
}

fn block<'a, T>(
    opener: impl Parser<'a, &'a [Role], Option<usize>> + Clone,
    body: impl Parser<'a, &'a [Role], T> + Clone,
    closer: Role,
) -> impl Parser<'a, &'a [Role], Block<T>> + Clone {
    group((opener, body, line(closer).or_not())).map_with(|(opener, body, closer), extra| {
        let span: SimpleSpan = extra.span();
        Block { opener, body, closer, lines: span.into_range() }
    })
}

fn line<'a>(role: Role) -> impl Parser<'a, &'a [Role], usize> + Copy {
    just(role).to_span().map(start)
}

fn start(span: SimpleSpan) -> usize {
    span.start
}
