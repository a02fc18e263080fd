//! The original format: a lump of fixed-size records for each kind of part.

use crate::{Damage, Map, Sector, StoredLine, Thing, presence};

const NO_SIDE: usize = 0xffff;
/// Some old editors set every unused flag, which this one gives away.
const RESERVED_FLAG: usize = 0x100;

/// `lump` gives the map's lump with a name.
pub fn read<'a>(lump: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Map, Damage> {
    if lump("BEHAVIOR").is_some() {
        return Err(Damage::fatal("it is in Hexen's format, which EDGE does not load"));
    }
    let vertices = records::<4>(&lump, "VERTEXES")?.iter().map(|it| point(it)).collect::<Vec<_>>();
    let sides: Vec<_> = records::<30>(&lump, "SIDEDEFS")?.iter().map(|it| index(it, 28)).collect();
    let sectors = records::<26>(&lump, "SECTORS")?.iter().map(|it| Sector {
        floor: signed(it, 0).into(),
        ceiling: signed(it, 2).into(),
        light: signed(it, 20).into(),
        special: positive(it, 22),
        tag: positive(it, 24),
    });
    let things = records::<10>(&lump, "THINGS")?;
    let has_junk = things.iter().any(|it| index(it, 8) & RESERVED_FLAG != 0);
    let things = things.iter().map(|it| {
        let flags = index(it, 8) & if has_junk { 0x1f } else { 0xffff };
        let (skills, modes) =
            presence([1, 2, 4].map(|it| flags & it != 0), [16, 64, 32].map(|it| flags & it == 0));
        let [x, y] = point(it);
        Thing { position: [x, y, 0.0], number: index(it, 6) as i32, tag: 0, skills, modes }
    });
    let lines = records::<14>(&lump, "LINEDEFS")?.iter().map(|it| StoredLine {
        vertices: [index(it, 0), index(it, 2)],
        sides: [10, 12].map(|at| Some(index(it, at)).filter(|&side| side != NO_SIDE)),
        special: positive(it, 6),
        tag: positive(it, 8),
        target: positive(it, 8),
    });
    Map { sectors: sectors.collect(), things: things.collect(), ..Map::default() }
        .link(lines, &vertices, &sides)
}

/// The names in a `TEXTURE1` or `TEXTURE2` lump, up to any damage.
pub fn texture_names(lump: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut numbers = lump.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize);
    let count = numbers.next().unwrap_or_default();
    numbers
        .take(count)
        .map_while(|offset| lump.get(offset..)?.get(..8)?.split(|&it| it == 0).next())
}

fn records<'a, const SIZE: usize>(
    lump: &impl Fn(&str) -> Option<&'a [u8]>,
    name: &str,
) -> Result<&'a [[u8; SIZE]], Damage> {
    match lump(name).filter(|it| !it.is_empty()).map(<[u8]>::as_chunks) {
        Some((records, [])) => Ok(records),
        Some(_) => {
            let message = format!("its {name} lump ends in the middle of an entry");
            Err(Damage { message, stops_game: false })
        }
        None => Err(Damage::fatal(format!("its {name} lump is missing, empty or cut off"))),
    }
}

fn signed(record: &[u8], at: usize) -> i16 {
    i16::from_le_bytes([record[at], record[at + 1]])
}

fn index(record: &[u8], at: usize) -> usize {
    signed(record, at).cast_unsigned().into()
}

fn positive(record: &[u8], at: usize) -> i32 {
    signed(record, at).max(0).into()
}

fn point(record: &[u8]) -> [f32; 2] {
    [signed(record, 0).into(), signed(record, 2).into()]
}
