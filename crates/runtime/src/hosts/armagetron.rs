//! What a game and the scripts of the `armagetron` dialect offer each other.
// Written by `cargo xtask generate` from the front-ends' tables.

interface! {
    "armagetron"
    imports {
        /// Query `player_team`. The number of a player's team. Teams claim ids in the order of their numbers.
        pub PlayerTeam "player_team" { player: i64 } -> i64;
        /// Query `live_players`. The players whose cycles are alive.
        pub LivePlayers "live_players" {  } -> crate::Players;
        /// Query `cycle_x`. Where a live cycle is, to the right.
        pub CycleX "cycle_x" { player: i64 } -> f32;
        /// Query `cycle_y`. Where a live cycle is, upwards.
        pub CycleY "cycle_y" { player: i64 } -> f32;
        /// Query `server_setting`. The value of a setting such as `FORTRESS_CONQUEST_RATE`, or `usual`. Asked as each round starts.
        pub ServerSetting "server_setting" { name: crate::Symbol, usual: f32 } -> f32;
        /// Action `claim_team_id`. A team has claimed a team id.
        pub ClaimTeamId "claim_team_id" { id: crate::Symbol, team: crate::Players } -> ();
        /// Action `claim_player_id`. A player has claimed a player id.
        pub ClaimPlayerId "claim_player_id" { id: crate::Symbol, player: crate::Players } -> ();
        /// Action `spawn`. Gives one player a live cycle here.
        pub Spawn "spawn" { x: f32, y: f32, xdir: f32, ydir: f32, player: crate::Players } -> ();
        /// Action `win`. A team wins the round. It happens at most once a round.
        pub Win "win" { description: crate::Text, team: crate::Players } -> ();
        /// Action `death`. Kills these cycles.
        pub Death "death" { description: crate::Text, who: crate::Players } -> ();
        /// Action `point`. Adds to each of these players' scores.
        pub Point "point" { score: i64, description: crate::Text, who: crate::Players } -> ();
        /// Action `brakerecharge`. Fills these cycles' brakes.
        pub Brakerecharge "brakerecharge" { description: crate::Text, who: crate::Players } -> ();
        /// Action `rubberrecharge`. Gives these cycles all their rubber back.
        pub Rubberrecharge "rubberrecharge" { description: crate::Text, who: crate::Players } -> ();
        /// Action `acceleration`. Adds to these cycles' acceleration.
        pub Acceleration "acceleration" { value: f32, description: crate::Text, who: crate::Players } -> ();
        /// Action `setting`. The map asks for a setting to change. Whether to obey is the game's choice.
        pub Setting "setting" { name: crate::Text, value: crate::Text, description: crate::Text } -> ();
        /// Action `fork_effect`. These cycles are in a zone with a fork's effect, whose attributes are in `zone_attribute`.
        pub ForkEffect "fork_effect" { effect: crate::Symbol, zone: crate::TriggerId, who: crate::Players } -> ();
        /// Action `fortress_assigned`. These players defend a fortress this round.
        pub FortressAssigned "fortress_assigned" { zone: crate::TriggerId, defenders: crate::Players } -> ();
        /// Action `fortress_conquered`. A fortress has fallen to these teams.
        pub FortressConquered "fortress_conquered" { zone: crate::TriggerId, attackers: crate::Players } -> ();
        /// Action `team_point`. Adds to a team's score.
        pub TeamPoint "team_point" { score: i64, team: crate::Players } -> ();
        /// Action `zone_vanished`. A zone has shrunk to nothing, or a fortress has no team.
        pub ZoneVanished "zone_vanished" { zone: crate::TriggerId } -> ();
        /// Action `zone_position`. A zone has a new centre, in map units.
        pub ZonePosition "zone_position" { zone: crate::TriggerId, x: f32, y: f32 } -> ();
        /// Action `zone_scale`. A zone has a new scale.
        pub ZoneScale "zone_scale" { zone: crate::TriggerId, scale: f32 } -> ();
        /// Action `zone_rotation`. A zone has a new angle and turns at a new speed, in radians.
        pub ZoneRotation "zone_rotation" { zone: crate::TriggerId, angle: f32, speed: f32 } -> ();
        /// Action `zone_color`. A zone has a new colour.
        pub ZoneColor "zone_color" { zone: crate::TriggerId, red: f32, green: f32, blue: f32, alpha: f32 } -> ();
        /// Library `deal_ids`. Fills the last three lists with sets of players: each player's team, and each id's claimant.
        pub(crate) DealIds "deal_ids" { team_numbers: trigc_vm::Handle, mates: trigc_vm::Handle, team_claims: trigc_vm::Handle, player_claims: trigc_vm::Handle, grab: crate::Symbol, id_order: crate::Symbol } -> ();
        /// Library `seat_players`. Chooses where everyone starts, and gives those who have a place.
        pub(crate) SeatPlayers "seat_players" { ledger: trigc_vm::Handle, mates: trigc_vm::Handle, team_claims: trigc_vm::Handle, player_claims: trigc_vm::Handle, overflow: crate::Symbol } -> crate::Players;
        /// Library `reseat_player`. Chooses where a player respawns; false if nowhere.
        pub(crate) ReseatPlayer "reseat_player" { ledger: trigc_vm::Handle, mates: trigc_vm::Handle, team_claims: trigc_vm::Handle, player_claims: trigc_vm::Handle, overflow: crate::Symbol, respawn: crate::Symbol, player: i64 } -> bool;
        /// Library `seat_coordinate`. The x, y, xdir or ydir of a player's place.
        pub(crate) SeatCoordinate "seat_coordinate" { ledger: trigc_vm::Handle, player: i64, part: i64, size: f32, speed: f32 } -> f32;
        /// Library `in_circle`. Those who are inside a circle.
        pub(crate) InCircle "in_circle" { positions: trigc_vm::Handle, among: crate::Players, x: f32, y: f32, radius: f32 } -> crate::Players;
        /// Library `in_polygon`. Those who are inside the polygon that `zone_vertex` gives a zone.
        pub(crate) InPolygon "in_polygon" { positions: trigc_vm::Handle, among: crate::Players, zone: crate::TriggerId, time: f32, x: f32, y: f32, scale: f32, angle: f32 } -> crate::Players;
        /// Library `nearest_player`. The index of the one nearest to a point, or -1.
        pub(crate) NearestPlayer "nearest_player" { positions: trigc_vm::Handle, among: crate::Players, x: f32, y: f32 } -> i64;
    }
    exports {
        /// Export `start_match`. Deals the map's ids to players 1 to `players`, 64 at most. The policies are `wingman` or `common`; `same` or `new`; `one`, `balanced` or `all`; and `document` or `sorted`.
        pub StartMatch "start_match" { players: i64, size: f32, speed: f32, overflow: crate::Symbol, respawn: crate::Symbol, grab: crate::Symbol, id_order: crate::Symbol } -> () = 0;
        /// Export `start_round`. Resets the zones and monitors, and places every player. It ends in a fault if someone has no place.
        pub StartRound "start_round" {  } -> () = 1;
        /// Export `tick`. Runs the zones and then the monitors, given the time since the last tick.
        pub Tick "tick" { milliseconds: crate::Ticks } -> () = 2;
        /// Export `respawn`. Places those of these players who are dead again.
        pub Respawn "respawn" { who: crate::Players } -> () = 3;
    }
    tables {
        /// Table `map_setting`. The map's settings, in order. trigc does not act on them.
        pub MapSetting "map_setting" { name: crate::Text, value: crate::Text };
        /// Table `axes`. How many driving directions there are. Unless evenly spaced they are in `axis`, and any that it lacks point along +x.
        pub Axes "axes" { count: i64, evenly_spaced: bool };
        /// Table `axis`. The listed driving directions.
        pub Axis "axis" { xdir: f32, ydir: f32 };
        /// Table `wall_segment`. Each straight piece of wall, in map units.
        pub WallSegment "wall_segment" { wall: i64, height: f32, x1: f32, y1: f32, x2: f32, y2: f32 };
        /// Table `team_id`. The team ids, in order of first appearance.
        pub TeamId "team_id" { name: crate::Text };
        /// Table `player_id`. The player ids, each with the row of its team id, or -1.
        pub PlayerId "player_id" { name: crate::Text, team_id: i64 };
        /// Table `spawn_point`. The spawns, with the rows of their ids, or -1.
        pub SpawnPoint "spawn_point" { x: f32, y: f32, xdir: f32, ydir: f32, team_id: i64, player_id: i64, at_start: bool, at_respawn: bool };
        /// Table `spawn_seat`. A fork's places for the second and later users of a spawn.
        pub SpawnSeat "spawn_seat" { spawn_point: i64, x: f32, y: f32, xdir: f32, ydir: f32 };
        /// Table `zone`. Each zone as a round starts. A version 2 zone has no effect, and a polygon no radius.
        pub Zone "zone" { zone: crate::TriggerId, effect: crate::Symbol, x: f32, y: f32, radius: f32, growth: f32, scale: f32, red: f32, green: f32, blue: f32, alpha: f32 };
        /// Table `zone_vertex`. The vertices of each polygon, from its centre.
        pub ZoneVertex "zone_vertex" { zone: crate::TriggerId, x: f32, y: f32, x_speed: f32, y_speed: f32 };
        /// Table `zone_attribute`. What the map writes on each zone that has a fork's effect, and on the elements inside it.
        pub ZoneAttribute "zone_attribute" { zone: crate::TriggerId, element: crate::Symbol, name: crate::Symbol, text: crate::Text, number: f32 };
    }
}

/// The most players in a match.
pub const MOST_PLAYERS: i64 = 64;
