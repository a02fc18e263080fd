//! What a scenario can say about an RTS level.

mod players;
mod scripts;
mod sectors;
mod things;

pub(super) use self::players::item_name;
use super::RtsWorld;
use super::level::Mode;
use trigc_scenario::{Phrases, Verdict};

type Table = Phrases<RtsWorld>;

pub(super) fn all(table: &mut Table) {
    game(table);
    players::add(table);
    things::add(table);
    sectors::add(table);
    scripts::add(table);
}

fn game(table: &mut Table) {
    table.setup("skill <n>", "From 1 to 5; it is 3 unless set.", |w, skill: i64| {
        w.level.skill =
            Some(skill).filter(|it| (1..=5).contains(it)).ok_or("skills go from 1 to 5")?;
        Ok(())
    });
    let doc = "It is single with one player and coop with more, unless set.";
    table.setup("mode <single|coop|deathmatch>", doc, |w, mode: String| {
        w.level.mode = match mode.as_str() {
            "single" => Mode::Single,
            "coop" => Mode::Coop,
            _ => Mode::Deathmatch,
        };
        Ok(())
    });
    let doc = "The level is empty, though the scripts came with a map. Write it first.";
    table.setup("level has no map", doc, |w, ()| {
        w.level.forget_map();
        Ok(())
    });
    table.check("level has ended", "An exit has taken effect.", |w, ()| {
        let has_ended = matches!(w.level.exit_in, Some(..=0));
        Ok(Verdict::new(
            has_ended,
            if has_ended { "the level has ended" } else { "the level goes on" },
        ))
    });
}
