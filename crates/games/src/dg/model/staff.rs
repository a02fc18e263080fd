//! Which members of the staff scripts may not touch.

use super::{Id, Mud};

const IMMORTAL: i32 = 31;
const GREATER_GOD: i32 = 33;

impl Mud {
    fn staff_level(&self, id: Id) -> Option<i32> {
        let player = self.characters.get(&id).filter(|it| it.is_player())?;
        Some(player.number("level")).filter(|&level| level >= IMMORTAL)
    }

    pub(crate) fn is_staff(&self, id: Id) -> bool {
        self.staff_level(id).is_some()
    }

    pub(crate) fn has_no_hassle(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|it| it.marks.contains(&("pref", b"no_hass".into())))
    }

    /// Whether a script may find, greet or move this character.
    pub(crate) fn is_target(&self, id: Id) -> bool {
        !(self.is_staff(id) && self.has_no_hassle(id))
    }

    /// Whether a script may also force this character, or take over what they type.
    pub(crate) fn can_be_controlled(&self, id: Id) -> bool {
        self.is_target(id) && self.staff_level(id) < Some(GREATER_GOD)
    }
}
