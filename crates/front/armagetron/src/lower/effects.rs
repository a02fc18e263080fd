//! Effect groups: if the filter passes, select targets and apply effects.

use trigc_ir::{Builder, Value, values};
use trigc_prelude::Context;

use super::{Item, Lowering};
use crate::analysis::ownership::Series;
use crate::syntax::Element;
use crate::vocabulary::{Among, Kind, Selector};

/// Who set a group off, and how.
pub(super) struct Cause<'a> {
    pub item: &'a Item<'a>,
    pub player: Value,
    /// The same player, as a set.
    pub one: Value,
    /// By series, the owners of a group that lists none.
    pub zone_owners: [Value; 2],
    /// The monitor's value, under one of its rules.
    pub monitor: Option<Value>,
    /// What the player did to that monitor.
    pub contribution: Option<Value>,
}

impl Lowering<'_> {
    pub(super) fn effect_group(&self, b: &Builder, group: &Element, cause: &Cause) {
        let item = cause.item;
        let owners = Series::BOTH.map(|series| match series.listed_by(group) {
            Some(ids) => self.claimants(b, series, &ids),
            None => cause.zone_owners[series as usize],
        });
        let [teams, players] = owners;
        for user in &group.children {
            let (filtered_out, done) = (b.block(), b.block());
            match user.text("user") {
                "owner" => b.jump_unless(b.and(players, cause.one), filtered_out),
                "ownerTeam" => b.jump_unless(b.and(teams, cause.one), filtered_out),
                "allButOwner" => b.jump_if(b.and(players, cause.one), filtered_out),
                "allButTeamOwner" => b.jump_if(b.and(teams, cause.one), filtered_out),
                _ => {}
            }
            if let Some(contribution) = cause.contribution {
                b.jump_if(super::monitors::is_filtered_out(b, user, contribution), filtered_out);
            }
            // This order holds whatever the map's is.
            for target in user.all(Kind::Target) {
                self.within_count(b, target, item, || self.target(b, target, cause, owners));
            }
            for influence in user.all(Kind::MonitorInfluence) {
                match cause.monitor {
                    Some(value) => self.influence_from_rule(b, influence, value),
                    None => self.influence_from_zone(b, influence, cause.player),
                }
            }
            for influence in user.all(Kind::ZoneInfluence) {
                self.influence_zone(b, influence, item, cause.monitor);
            }
            b.jump(done);
            b.enter(filtered_out);
            b.tell(
                item.id,
                "filters out {}: a `User` with `{}` does not pass them",
                &[cause.one, b.text(user.text("user"))],
            );
            b.enter(done);
        }
    }

    /// Runs `then` while the element's `count` for the round lasts.
    fn within_count(&self, b: &Builder, element: &Element, item: &Item, then: impl FnOnce()) {
        let count = element.int("count");
        if count == -1 {
            return then();
        }
        let spent = self.round_state(item, &format!("spent{}", item.serial()), 0);
        let spend = || {
            b.set(spent, b.add(b.get(spent), 1));
            then();
        };
        let refuse = || b.tell(item.id, "has used up a `count` of {}", values![count]);
        b.if_else(b.lt(b.get(spent), count), spend, refuse);
    }

    fn target(&self, b: &Builder, target: &Element, cause: &Cause, [teams, players]: [Value; 2]) {
        let Some(selector) = Selector::named(target.text("target")) else { return };
        let (everyone, team) =
            (|| self.get(b, "everyone"), || self.prelude.call(b, "team", &[cause.player]));
        let among = match selector.among {
            Among::Oneself => cause.one,
            Among::Mates => b.without(team(), cause.one),
            Among::Team => team(),
            Among::Others => b.without(everyone(), cause.one),
            Among::Rivals => b.without(everyone(), team()),
            Among::Everyone => everyone(),
            Among::Owners => players,
            Among::OwningTeams => teams,
        };
        let candidates = match selector.alive {
            Some(true) => b.and(among, self.get(b, "alive")),
            Some(false) => b.without(among, self.get(b, "alive")),
            None => among,
        };
        let selected = if selector.picks_one {
            self.prelude.call(b, "pick", &[candidates])
        } else {
            candidates
        };
        b.tell(cause.item.id, "selects {} as `{}`", &[selected, b.text(selector.name)]);
        for effect in &target.children {
            self.within_count(b, effect, cause.item, || {
                self.effect(b, effect, &[("who", selected)])
            });
        }
    }

    /// Carries out the step that the level has for an element. Only a DTD that we do not know can
    /// have an effect with no term.
    pub(super) fn effect(&self, b: &Builder, element: &Element, context: Context) {
        b.statement(element.span);
        if let Some(says) = self.actions.get(&element.span) {
            self.shared.call(b, &format!("do_{}", says.name()), says, context);
        }
    }
}
