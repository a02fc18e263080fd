//! Moves that teams make.

use trigc_diagnostics::bytes_of;
use trigc_ir::ItemId;
use trigc_ir::level::{Level, Need, Use};
use trigc_runtime::Symbol;
use trigc_scenario::{Move, Word};

use crate::ini::teams::TeamType;
use crate::ini::{IniWorld, scripts};

/// The tag, if this is the fact that a team gives its members one.
pub(super) fn tag_given(fact: &Use) -> Option<ItemId> {
    fact.item(0).filter(|_| fact.name() == "team_tag")
}

/// The teams that give their members this tag.
pub(super) fn bearing(level: &Level, tag: ItemId) -> impl Iterator<Item = ItemId> {
    let bears = move |fact| tag_given(fact) == Some(tag);
    level.items.iter().filter(move |(_, item)| item.facts.iter().any(bears)).map(|it| it.0)
}

impl IniWorld {
    pub(super) fn team_of(&self, level: &Level, item: ItemId) -> Option<Symbol> {
        let team = self
            .stage
            .unit
            .symbol(bytes_of(&Some(&level.items[item]).filter(|it| it.noun == "team")?.key));
        team.filter(|team| self.field.team_types.contains_key(team))
    }

    /// Its name where that says which team is meant, and else its id.
    pub(super) fn team_name(&self, kind: &TeamType) -> String {
        let name = crate::spelt(&kind.row.name);
        if self.team(&name).ok() == Some(kind.row.team) { name } else { kind.id.clone() }
    }

    fn team_word(&self, level: &Level, item: ItemId) -> String {
        let kind = self.team_of(level, item).and_then(|it| self.field.team_types.get(&it));
        Word::spell(&kind.map(|it| self.team_name(it)).unwrap_or_default())
    }

    /// Has the computer build a team that waits for its members, or that the AI may build itself.
    /// `None` if the team has members already, or nothing has asked for it.
    pub(super) fn muster(&self, level: &Level, item: ItemId) -> Option<Move> {
        let team = self.team_of(level, item)?;
        let (all, waiting) = (self.field.teams_of(team).len(), self.field.waiting(team).count());
        let is_wanted =
            all == waiting && (waiting > 0 || level.items[item].exists == Need::Nothing);
        let word = is_wanted.then(|| self.team_word(level, item))?;
        // The first is refused unless a script has asked for the team, so a route keeps what asks.
        let how = if waiting > 0 { "gets its missing members" } else { "is created" };
        let phrase = format!("team {word} {how}");
        Some(Move::new(format!("let the computer build team {word}"), [phrase]).by_the_game())
    }

    /// What gets a team further along its script.
    pub(super) fn team_moves(&self, level: &Level, item: ItemId) -> Vec<Move> {
        let teams =
            self.team_of(level, item).map(|team| self.field.teams_of(team)).unwrap_or_default();
        let line = teams
            .iter()
            .find(|&&id| scripts::is_fighting(&self.field, id))
            .map(|id| self.field.teams[id].progress.line);
        let fight = line.map(|line| {
            let word = self.team_word(level, item);
            Move::new(
                format!("let team {word} fight its way through step {} of its script", line + 1),
                [format!("team {word} finishes its step")],
            )
            .by_the_game()
        });
        vec![self.muster(level, item).or(fight).unwrap_or_default()]
    }

    pub(super) fn departures(&self, level: &Level, item: ItemId) -> Vec<Move> {
        let has_members =
            self.team_of(level, item).is_some_and(|it| !self.field.members(it).is_empty());
        let word = self.team_word(level, item);
        let leave = Move::new(
            format!("see team {word} off the map"),
            [format!("team {word} leaves the map")],
        )
        .by_the_game();
        self.team_moves(level, item).into_iter().chain(has_members.then_some(leave)).collect()
    }

    pub(super) fn team_accidents(&self, level: &Level, item: ItemId) -> Vec<Move> {
        let first =
            self.team_of(level, item).and_then(|team| self.field.members(team).first().copied());
        let kill = first.and_then(|it| self.threat_to(level, it)).map(|foe| {
            let (word, foe) = (self.team_word(level, item), self.house_word(foe));
            Move::new(
                format!("{foe} destroys team {word} before its script is over"),
                [format!("team {word} is destroyed by {foe}")],
            )
        });
        kill.into_iter().collect()
    }
}
