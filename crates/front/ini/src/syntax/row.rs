//! The rows of `[Events]` and `[Actions]`: a count, then that many runs of fields.

use chumsky::prelude::*;

use super::Field;

/// What a row holds, and what is left once its count is met.
#[derive(Debug)]
pub(crate) struct Row<'f, 'a, T> {
    pub count: Field<'a>,
    pub items: Vec<T>,
    pub rest: &'f [Field<'a>],
}

#[derive(Debug)]
pub(crate) struct EventRow<'f, 'a> {
    pub id: Field<'a>,
    pub code: Field<'a>,
    pub parameters: &'f [Field<'a>],
}

#[derive(Debug)]
pub(crate) struct ActionRow<'f, 'a> {
    pub id: Field<'a>,
    pub code: Field<'a>,
    /// `value`, `x`, `y`, `w`, `h` and `last`, which only the row's final action may lack.
    pub slots: &'f [Field<'a>],
}

type Counting = extra::Context<usize>;

impl<T> Row<'_, '_, T> {
    /// Whether the engine would read past the last field.
    pub(crate) fn is_short(&self) -> bool {
        usize::try_from(self.count.number()) != Ok(self.items.len())
    }
}

/// `width` gives the number of parameters from an event's id and code.
pub(crate) fn parse_events<'f, 'a>(
    fields: &'f [Field<'a>],
    width: impl Fn(i32, i32) -> usize + 'f,
) -> Option<Row<'f, 'a, EventRow<'f, 'a>>> {
    let head = any::<&[Field], Counting>().then(any());
    let parameters = any::<_, extra::Context<(Field, Field)>>()
        .repeated()
        .configure(move |run, (id, code): &(Field, Field)| {
            run.exactly(width(id.number(), code.number()))
        })
        .to_slice();
    let event = head.then_with_ctx(parameters).map(|((id, code), parameters)| EventRow {
        id,
        code,
        parameters,
    });
    parse_counted(fields, event)
}

pub(crate) fn parse_actions<'f, 'a>(
    fields: &'f [Field<'a>],
) -> Option<Row<'f, 'a, ActionRow<'f, 'a>>> {
    let slots = any().repeated().at_least(5).at_most(6).to_slice();
    let action =
        group((any(), any(), slots)).map(|(id, code, slots)| ActionRow { id, code, slots });
    parse_counted(fields, action)
}

fn parse_counted<'f, 'a, T>(
    fields: &'f [Field<'a>],
    item: impl Parser<'f, &'f [Field<'a>], T, Counting>,
) -> Option<Row<'f, 'a, T>> {
    let count = any::<&[Field], extra::Default>()
        .map(|count: Field| usize::try_from(count.number()).unwrap_or(0));
    let items = item.repeated().configure(|run, &count| run.at_most(count)).collect();
    let row = count.ignore_with_ctx(items).then(any().repeated().to_slice());
    let (items, rest) = row.parse(fields).into_output()?;
    Some(Row { count: *fields.first()?, items, rest })
}
