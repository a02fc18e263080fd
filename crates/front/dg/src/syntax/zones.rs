//! Reads a `.zon` file, passing over what a fork has added.

use trigc_diagnostics::{Line, Spanned};

use super::cursor::Cursor;
use super::lexer::{marked_number, numbers, tokens};
use super::{Cut, Reset, Vnum, World, Zone, is_version};

/// Gives the place where the file is cut short, if it is.
pub(super) fn read<'a>(mut cursor: Cursor<'a>, world: &mut World<'a>) -> Option<Cut> {
    let first = std::iter::from_fn(|| cursor.next_plain()).find(|&line| !is_version(line))?;
    let (number, span) = marked_number(first, b'#')?;
    let mut zone = Zone {
        number: Spanned::new(number, span),
        name: &[],
        first_room: Vnum(number.saturating_mul(100)),
        last_room: Vnum(number.saturating_mul(100).saturating_add(99)),
        lifespan: 0,
        reset_mode: 0,
        resets: Vec::new(),
    };
    // Older files have no line for the builders, so the name is the last of the strings.
    while let Some(line) = cursor.next_plain() {
        if let Some(name) = line.bytes.strip_suffix(b"~") {
            zone.name = name;
        } else {
            if let [first, last, lifespan, mode, ..] = numbers(line, 0).collect::<Vec<_>>()[..] {
                (zone.first_room, zone.last_room) = (Vnum(first.value), Vnum(last.value));
                (zone.lifespan, zone.reset_mode) = (lifespan.value, mode.value);
            }
            break;
        }
    }
    let mut is_closed = false;
    while !is_closed && let Some(line) = cursor.next_plain() {
        is_closed = matches!(line.bytes, [b'S'] | [b'$', ..]);
        zone.resets.extend(reset(line));
    }
    world.zones.push(zone);
    (!is_closed).then(|| Cut::End(cursor.previous()))
}

fn reset(line: Line<'_>) -> Option<Reset<'_>> {
    let &[letter, b' ', ..] = line.bytes else { return None };
    let mut found = numbers(line, 1);
    let is_conditional = found.next()?.value != 0;
    let absent = Spanned::new(-1, line.span.after());
    let numbers = [found.next()?, found.next()?, found.next().unwrap_or(absent)];
    let variable = if letter == b'V' { variable(line) } else { None };
    Some(Reset { letter, is_conditional, numbers, variable })
}

fn variable(line: Line<'_>) -> Option<(Spanned<&[u8]>, &[u8])> {
    let span = tokens(line).nth(5)?.span;
    let (start, end) =
        ((span.start - line.span.start) as usize, (span.end - line.span.start) as usize);
    Some((Spanned::new(&line.bytes[start..end], span), line.bytes[end..].trim_ascii_start()))
}
