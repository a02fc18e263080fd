//! Reads `.mob`, `.obj` and `.wld` files.
//!
//! Every fork adds to these formats, and they are not scripts, so this reader takes what it knows
//! and passes over the rest. It only sees to it that the file is whole.

use trigc_diagnostics::{Line, Spanned};

use super::cursor::Cursor;
use super::lexer::{marked_number, numbers};
use super::{Cut, Exit, Kind, Prototype, Vnum, World};

/// Gives the place where the file is cut short, if it is.
pub(super) fn read<'a>(cursor: Cursor<'a>, kind: Kind, world: &mut World<'a>) -> Option<Cut> {
    let mut cursor = cursor.without_padding();
    let mut record: Option<Prototype<'a>> = None;
    let mut is_stock = true;
    while cursor.plain_from(0).is_some_and(|ahead| !is_end(&cursor, ahead))
        && let Some(line) = cursor.next_plain()
    {
        if let Some((vnum, span)) = marked_number(line, b'#') {
            let vnum = Spanned::new(Vnum(vnum), span);
            world.prototypes.extend(record.replace(opening_strings(&mut cursor, kind, vnum)));
            match lacks_last_string(&cursor) {
                true => is_stock = false,
                false => _ = cursor.string(),
            }
        } else if let Some(record) = &mut record {
            read_part(&mut cursor, line, record);
        }
    }
    world.prototypes.extend(record);
    // In a fork whose records have a string fewer, the last string takes in the terminator.
    if cursor.plain_from(0).is_none() && !cursor.ends_with_dollar() {
        return Some(Cut::End(cursor.previous()));
    }
    // A fork's records may have fewer rows, so only one among others that are whole is cut.
    let mut short = world.prototypes.iter().filter(|it| !has_every_row(it));
    let only = short.next().filter(|_| world.prototypes.len() > 1 && short.next().is_none());
    only.filter(|_| is_stock && world.prototypes.iter().all(starts_as_stock))
        .map(|it| Cut::Record(it.kind, it.vnum))
}

/// A stock mob's first row ends with the letter of its format.
fn starts_as_stock(record: &Prototype<'_>) -> bool {
    record.kind != Kind::Mob
        || record.rows.first().is_none_or(|row| row.ends_with(b" E") || row.ends_with(b" S"))
}

fn has_every_row(record: &Prototype<'_>) -> bool {
    match record.kind {
        Kind::Mob => record.rows.len() >= 4,
        Kind::Object => record.rows.len() >= 3,
        Kind::Room | Kind::Fork(_) => record.rows.iter().any(|row| row.starts_with(b"S")),
    }
}

/// A string of a fork's own may start with a code such as `$n`.
fn is_end(cursor: &Cursor<'_>, ahead: usize) -> bool {
    let is_message = |line: Line<'_>| matches!(line.bytes, [b'$', b'A'..=b'Z' | b'a'..=b'z', ..]);
    cursor.is_terminator(ahead) && !cursor.peek(ahead).is_some_and(is_message)
}

/// Whether the next `~` is another record's, as in a fork whose records have a string fewer. A
/// description that only looks so is followed by numbers, not by a second string.
fn lacks_last_string(cursor: &Cursor<'_>) -> bool {
    let has_tilde = |ahead| cursor.peek(ahead).map(|line| cursor.tilde(line).is_some());
    let Some(first) = (0..).map_while(has_tilde).position(|has| has) else { return false };
    let before = first.checked_sub(1).and_then(|ahead| cursor.peek(ahead));
    before.is_some_and(|line| marked_number(line, b'#').is_some())
        && has_tilde(first + 1) == Some(true)
}

/// All but the last, which some forks lack.
fn opening_strings<'a>(cursor: &mut Cursor<'a>, kind: Kind, vnum: Spanned<Vnum>) -> Prototype<'a> {
    let keywords = if kind == Kind::Room { &[][..] } else { cursor.string() };
    let name = cursor.string();
    if kind != Kind::Room {
        cursor.string();
    }
    let (rows, exits, triggers) = Default::default();
    Prototype { kind, vnum, keywords, name, rows, exits, triggers }
}

/// Strings are read as strings, since a description may hold a line that looks like any other.
fn read_part<'a>(cursor: &mut Cursor<'a>, line: Line<'a>, record: &mut Prototype<'a>) {
    if line.bytes.starts_with(b"T ") {
        record.triggers.extend(numbers(line, 1).next().map(|vnum| vnum.map(Vnum)));
    } else if line.bytes == b"E" && record.kind != Kind::Mob {
        cursor.string();
        cursor.string();
    } else if let (Kind::Room, Some((direction, _))) = (record.kind, marked_number(line, b'D')) {
        record.exits.extend(exit(cursor, direction));
    } else {
        record.rows.push(line.bytes);
    }
}

fn exit<'a>(cursor: &mut Cursor<'a>, direction: i32) -> Option<Exit<'a>> {
    cursor.string();
    let keywords = cursor.string();
    let mut numbers = numbers(cursor.next_plain()?, 0).map(|number| number.value);
    let (door, key, to) = (numbers.next()?, Vnum(numbers.next()?), Vnum(numbers.next()?));
    Some(Exit { direction, keywords, door, key, to })
}
