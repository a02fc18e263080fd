//! What a game and the scripts of the `airstrike` dialect offer each other.
// Written by `cargo xtask generate` from the front-ends' tables.

interface! {
    "airstrike"
    imports {
        /// Query `sprite_x`. Pixels from the left edge.
        pub SpriteX "sprite_x" { sprite: crate::Entity } -> f32;
        /// Query `sprite_y`. Pixels from the top edge.
        pub SpriteY "sprite_y" { sprite: crate::Entity } -> f32;
        /// Query `player_controller`. The controller of a player, from 1 to 4.
        pub PlayerController "player_controller" { player: i64 } -> crate::Symbol;
        /// Action `level_name`. Sets the level's title.
        pub LevelName "level_name" { text: crate::Text } -> ();
        /// Action `description`. Tells the player the goal.
        pub Description "description" { text: crate::Text } -> ();
        /// Action `gravity`. Sets gravity.
        pub Gravity "gravity" { amount: f32 } -> ();
        /// Action `bounce`. Sets how much the ground bounces.
        pub Bounce "bounce" { amount: f32 } -> ();
        /// Action `ground_friction`. Sets the ground's friction.
        pub GroundFriction "ground_friction" { amount: f32 } -> ();
        /// Action `bonuses`. Replaces the bonuses on offer with these, between spaces.
        pub Bonuses "bonuses" { names: crate::Text } -> ();
        /// Action `display`. Sets the resolution.
        pub Display "display" { width: i64, height: i64 } -> ();
        /// Action `sprite`. Creates a sprite and gives its id, which is not 0. The program counts it, so do not report it.
        pub Sprite "sprite" { kind: crate::Symbol, x: f32, y: f32, vx: f32, vy: f32, tag: crate::Text } -> crate::Entity;
        /// Action `ai`. Gives a sprite a controller.
        pub Ai "ai" { controller: crate::Symbol, sprite: crate::Entity } -> ();
        /// Action `ai_target`. Makes a sprite chase another, or nothing.
        pub AiTarget "ai_target" { sprite: crate::Entity, target: crate::Entity } -> ();
        /// Action `activate`. Sends a sprite the activate message.
        pub Activate "activate" { sprite: crate::Entity } -> ();
        /// Action `level_winner`. Records the winner. The level goes on.
        pub LevelWinner "level_winner" { winner: crate::Players } -> ();
        /// Action `level_done`. Ends the level as won.
        pub LevelDone "level_done" { message: crate::Text } -> ();
        /// Action `level_fail`. Ends the level as lost.
        pub LevelFail "level_fail" { message: crate::Text } -> ();
        /// Action `level_restart`. Ends the level, to be started again.
        pub LevelRestart "level_restart" { message: crate::Text } -> ();
    }
    exports {
        /// Export `frame`. Runs one frame, given the time since the level began and the frame's number at 33 a second. Game-form lines run only when the number has grown.
        pub Frame "frame" { milliseconds: crate::Ticks, number: crate::Ticks } -> () = 0;
        /// Export `sprite_created`. Reports a sprite that the game made by itself, and the player to credit, if any.
        pub SpriteCreated "sprite_created" { sprite: crate::Entity, kind: crate::Symbol, by: crate::Players } -> () = 1;
        /// Export `sprite_died`. Reports that a sprite is gone, and the player to credit, if any.
        pub SpriteDied "sprite_died" { sprite: crate::Entity, by: crate::Players } -> () = 2;
        /// Export `controller_changed`. Reports that the game gave a sprite another controller.
        pub ControllerChanged "controller_changed" { sprite: crate::Entity, controller: crate::Symbol } -> () = 3;
        /// Export `created_count`. How many sprites of a type this level has had.
        pub CreatedCount "created_count" { kind: crate::Symbol } -> i64 = 4;
        /// Export `killed_count`. How many sprites of a type have died in this level.
        pub KilledCount "killed_count" { kind: crate::Symbol } -> i64 = 5;
        /// Export `live_count`. How many sprites of a type are alive.
        pub LiveCount "live_count" { kind: crate::Symbol } -> i64 = 6;
        /// Export `switch_trigger`. The console's `activate` and `inactivate`. False if there is no such trigger.
        pub SwitchTrigger "switch_trigger" { name: crate::Symbol, on: bool } -> bool = 7;
        /// Export `aim`. The console's `aim`.
        pub Aim "aim" { kind: crate::Symbol, tag: crate::Symbol, controller: crate::Symbol } -> () = 8;
    }
    tables {
    }
}

/// The rate of the `number` that `frame` takes.
pub const FRAMES_PER_SECOND: i64 = 33;
