//! The areas of RTS triggers.

use trigc_runtime::TriggerId;
use trigc_runtime::areas::{Body, TriggerAreas};

use crate::game::GameHandle;
use crate::pointers::required;
use crate::status::guard_value;
use crate::value::{RawTrigger, Truth};

/// Where a player or a thing is in an RTS level, and how much room it takes.
#[repr(C)]
pub struct RawBody {
    /// The middle of its feet.
    pub x: f32,
    pub y: f32,
    pub z: f32,
    /// Half the side of its square.
    pub radius: f32,
    pub height: f32,
    /// The index of the sector under its middle, and that sector's tag.
    pub sector: i64,
    pub sector_tag: i64,
}

/// Whether a body touches the area of an RTS trigger, for the actions that keep to one. Edges count,
/// and a trigger with no area is everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_touches(
    game: Option<&GameHandle>,
    area: RawTrigger,
    body: Option<&RawBody>,
) -> Truth {
    guard_value(|| {
        let (game, &RawBody { x, y, z, radius, height, sector, sector_tag }) =
            (required(game)?, required(body)?);
        let body = Body { x, y, z, radius, height, sector, sector_tag };
        game.with(|cx| {
            game.areas.get_or_init(|| TriggerAreas::new(cx.unit())).touches(TriggerId(area), &body)
        })
    })
}
