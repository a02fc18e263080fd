//! Houses that always play, never do, or are up to the lobby.

use trigc_ir::{BlockId, Builder, Presence, Value, values};

use super::Lower;
use crate::analysis::Start;
use crate::target::Trait;

impl Lower<'_, '_> {
    pub(super) fn define_houses(&self) {
        self.m.define(self.routines.live_house, |b| {
            let house = b.param(0);
            b.when(b.ge(b.host("house_position", values![house]), 0), || b.ret(house));
            let neutral = self
                .map
                .houses
                .types
                .iter()
                .position(|kind| kind.name.eq_ignore_ascii_case(b"Neutral"));
            if let Some(neutral) =
                neutral.filter(|_| self.map.target.has(Trait::EmptyStartIsNeutral))
            {
                let first_start = Start { position: 0, spelling: Trait::SpawnHouses }.number();
                b.when(b.ge(house, first_start), || b.ret(neutral));
            }
            b.ret(-1);
        });
    }

    /// The house that `number` stands for. If it does not play, control goes to `absent`.
    pub(super) fn house_or_jump(&self, b: &Builder, number: Option<i32>, absent: BlockId) -> Value {
        let number = number.unwrap_or(-1);
        match self.map.houses.presence(number) {
            Presence::Always | Presence::Sometimes(_) => {}
            Presence::Contingent => {
                let house = b.call(self.routines.live_house, values![number]);
                b.jump_if(b.lt(house, 0), absent);
                return house;
            }
            Presence::Never => b.jump(absent),
        }
        number.into()
    }

    /// Runs `body` with the house that `number` stands for, if it plays.
    pub(super) fn with_house(&self, b: &Builder, number: Option<i32>, body: impl FnOnce(Value)) {
        let absent = b.block();
        body(self.house_or_jump(b, number, absent));
        b.enter(absent);
    }
}
