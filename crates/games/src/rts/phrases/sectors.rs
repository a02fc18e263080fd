//! The sectors and teleports of the map.

use super::Table;
use crate::rts::sectors::Part;
use trigc_scenario::{Amount, Verdict};

pub(super) fn add(table: &mut Table) {
    let doc = "A rectangle of the map. Sector 0 is wherever no other is.";
    table.setup(
        "sector <index> covers <x1> <y1> <x2> <y2>",
        doc,
        |w, (index, x1, y1, x2, y2): (u32, f32, f32, f32, f32)| {
            w.level.sectors.cover(index.into(), [x1, y1, x2, y2]);
            Ok(())
        },
    );
    table.setup(
        "sector <index> has tag <tag>",
        "For commands that pick sectors by tag.",
        |w, (index, tag): (u32, i64)| {
            w.level.sectors.get_mut(index.into()).tag = tag;
            Ok(())
        },
    );
    const PART: &str = "sector <index> has <floor|ceiling|light> <value>";
    table.change(
        PART,
        "Unless set, these are the map's, or with no map 0, 128 and 160.",
        |w, (index, part, value): (u32, String, f32)| {
            w.level.adjust(index.into(), Part::named(part.as_bytes()), value, true);
            w.change(|_| Ok(()))
        },
    );
    table.check(
        PART,
        "A sector's height or light.",
        |w, (index, part, value): (u32, String, Amount)| {
            let found = *w.level.sectors.get(index.into()).part(Part::named(part.as_bytes()));
            Ok(Verdict::new(value.accepts(found), format!("sector {index} has {part} {found}")))
        },
    );
    let doc = "ACTIVATE_LINETYPE with this tag moves its activator there.";
    table.setup("tag <tag> teleports to <x> <y>", doc, |w, (tag, x, y): (i64, f32, f32)| {
        w.level.teleports.insert(tag, [x, y, 0.0]);
        Ok(())
    });
}
