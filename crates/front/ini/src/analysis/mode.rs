//! Telling a mission from a multiplayer map, which in the end only the way of launching it decides.

use rustc_hash::FxHashSet;

use super::{Folded, Houses, ObjectKind, Start, numbering};
use crate::syntax::{Field, Ini};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Campaign,
    Multiplayer,
    /// An excerpt that says nothing of its houses.
    Unknown,
}

impl Mode {
    pub(super) fn of(ini: &Ini) -> Self {
        let has = |section| ini.section(section).is_some();
        // A launcher may start a map as a multiplayer one whatever it says.
        if multiplayer_flag(ini).is_some()
            || !has("Houses") && has("Map") && has_teams_of_starts(ini)
        {
            Self::Multiplayer
        } else if ini.get("Basic", "Player").is_some() && (has("Houses") || has("Map")) {
            Self::Campaign
        } else if has("Map") {
            Self::Multiplayer
        } else if has("Houses") {
            Self::Campaign
        } else {
            Self::Unknown
        }
    }
}

fn has_teams_of_starts(ini: &Ini) -> bool {
    let mut houses =
        ini.entries("TeamTypes").iter().filter_map(|it| ini.get(it.value.text, "House"));
    houses.any(|house| Start::named(house).is_some())
}

fn multiplayer_flag<'a>(ini: &Ini<'a>) -> Option<Field<'a>> {
    ini.get("Basic", "MultiplayerOnly").filter(|flag| flag.is_yes())
}

/// Editors leave `MultiplayerOnly` in a mission that began as a skirmish map, and the game does not
/// mind. Such a map has a player, and lacks start positions or relies on houses of its own.
pub(super) fn stray_flag<'a>(ini: &Ini<'a>) -> Option<Field<'a>> {
    const HANDFUL: usize = 5;
    let (flag, player) = (multiplayer_flag(ini)?, ini.get("Basic", "Player")?);
    let listed: Vec<_> = ini.entries("Houses").iter().map(|entry| entry.value).collect();
    let sections = ObjectKind::ALL.map(ObjectKind::section).into_iter().chain(["Triggers"]);
    let rows = sections.flat_map(|section| ini.entries(section));
    let owners: Vec<_> = rows.filter_map(|row| row.value.split().list.first().copied()).collect();
    if !listed.iter().any(|name| name.is_like(player))
        || owners.iter().any(|&owner| Start::named(owner).is_some())
    {
        return None;
    }
    // The rules' houses come first, and end with Neutral and Special.
    let added = listed.iter().rev().take_while(|&&name| !numbering::always_plays(name));
    let own: FxHashSet<_> =
        added.filter(|&&name| !Houses::is_stock(name)).map(|name| Folded(name.text)).collect();
    let uses = owners.iter().filter(|owner| own.contains(&Folded(owner.text))).count();
    let has_control = ini.get(player.text, "PlayerControl").is_some_and(Field::is_yes);
    let lacks_starts =
        ini.is_whole() && ["0", "1"].iter().any(|it| ini.get("Waypoints", it).is_none());
    (lacks_starts || uses > if has_control { 0 } else { HANDFUL }).then_some(flag)
}
