//! What a game and the scripts of the `rts` dialect offer each other.
// Written by `cargo xtask generate` from the front-ends' tables.

interface! {
    "rts"
    imports {
        /// Query `skill_level`. From 1 to 5.
        pub SkillLevel "skill_level" {  } -> i64;
        /// Query `game_mode`. 0 for single player, 1 for co-op and 2 for deathmatch.
        pub GameMode "game_mode" {  } -> i64;
        /// Query `players_in_game`. Those who start the level, all alive.
        pub PlayersInGame "players_in_game" {  } -> crate::Players;
        /// Query `local_player`. The player at this machine. Only the target edge-classic asks.
        pub LocalPlayer "local_player" {  } -> crate::Players;
        /// Query `floor_height`. The height of a sector's floor.
        pub FloorHeight "floor_height" { sector: i64 } -> f32;
        /// Query `ceiling_height`. The height of a sector's ceiling.
        pub CeilingHeight "ceiling_height" { sector: i64 } -> f32;
        /// Query `sector_at`. The index of the sector at a point.
        pub SectorAt "sector_at" { x: f32, y: f32 } -> i64;
        /// Query `has_existed`. Whether this level has ever had a thing of that name or editor number.
        pub HasExisted "has_existed" { thing: crate::Symbol } -> bool;
        /// Query `living_count`. How many things of that name or editor number are alive.
        pub LivingCount "living_count" { thing: crate::Symbol } -> i64;
        /// Query `next_living_thing`. The living thing of that name in the area with the next higher id, or none. Ids start at 1.
        pub NextLivingThing "next_living_thing" { thing: crate::Symbol, area: crate::TriggerId, after: crate::Entity } -> crate::Entity;
        /// Query `player_amount`. How much of an item a player has: tics for a powerup, and 1 or 0 for a key, a weapon or a state.
        pub PlayerAmount "player_amount" { player: i64, item: crate::Symbol } -> f32;
        /// Query `release_voice`. Stops the sound of a script that has ended.
        pub ReleaseVoice "release_voice" { voice: i64 } -> ();
        /// Action `path_event`. Sends a thing that has reached a path node to a state.
        pub PathEvent "path_event" { state: crate::Symbol, frame: i64, thing: crate::Entity } -> ();
        /// Library `cross_areas`. Makes inside the triggers whose area a body touches, and crossed those that it has entered or left.
        pub(crate) CrossAreas "cross_areas" { inside: trigc_vm::Handle, crossed: trigc_vm::Handle, x: f32, y: f32, z: f32, radius: f32, height: f32, sector: i64, sector_tag: i64 } -> ();
        /// Library `touches_area`. Whether a body touches one trigger's area.
        pub(crate) TouchesArea "touches_area" { area: crate::TriggerId, x: f32, y: f32, z: f32, radius: f32, height: f32, sector: i64, sector_tag: i64 } -> bool;
        /// Action `tip`. Shows text in the current slot.
        pub Tip "tip" { text: crate::Text, time: crate::Ticks, sound: bool, scale: f32, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_ldf`. Shows a language entry in the current slot.
        pub TipLdf "tip_ldf" { key: crate::Symbol, time: crate::Ticks, sound: bool, scale: f32, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_graphic`. Shows an image in the current slot.
        pub TipGraphic "tip_graphic" { image: crate::Symbol, time: crate::Ticks, sound: bool, scale: f32, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_slot`. Picks the slot, from 1 to 45, for this script's later tips. The first is 1.
        pub TipSlot "tip_slot" { slot: i64, players: crate::Players } -> ();
        /// Action `tip_set_pos`. Moves the slot. A negative value leaves that axis alone.
        pub TipSetPos "tip_set_pos" { x: f32, y: f32, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_set_colour`. Sets the colour of the slot's text.
        pub TipSetColour "tip_set_colour" { colour: crate::Symbol, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_set_trans`. Sets the slot's opacity, or fades to it over time.
        pub TipSetTrans "tip_set_trans" { opacity: f32, time: crate::Ticks, players: crate::Players, slot: i64 } -> ();
        /// Action `tip_set_align`. Sets the slot's alignment.
        pub TipSetAlign "tip_set_align" { align: crate::Symbol, players: crate::Players, slot: i64 } -> ();
        /// Action `show_menu`. Opens a menu of at most nine options, and suspends all triggers until it closes.
        pub ShowMenu "show_menu" { title: crate::Text, option1: crate::Text, option2: crate::Text, option3: crate::Text, option4: crate::Text, option5: crate::Text, option6: crate::Text, option7: crate::Text, option8: crate::Text, option9: crate::Text, players: crate::Players, style: crate::Symbol } -> ();
        /// Action `show_menu_ldf`. Opens a menu as SHOW_MENU does, with a language key for each text.
        pub ShowMenuLdf "show_menu_ldf" { title: crate::Symbol, option1: crate::Text, option2: crate::Text, option3: crate::Text, option4: crate::Text, option5: crate::Text, option6: crate::Text, option7: crate::Text, option8: crate::Text, option9: crate::Text, players: crate::Players, style: crate::Symbol } -> ();
        /// Action `menu_style`. Sets the style of this script's later menus.
        pub MenuStyle "menu_style" { style: crate::Symbol, players: crate::Players } -> ();
        /// Action `healplayer`. Adds health, up to a limit of at most 200.
        pub Healplayer "healplayer" { amount: f32, limit: f32, players: crate::Players } -> ();
        /// Action `givearmour`. Adds armour of one colour, capped at the limit less all the armour worn before.
        pub Givearmour "givearmour" { colour: crate::Symbol, amount: f32, limit: f32, players: crate::Players } -> ();
        /// Action `damageplayer`. Damages players, with no attacker.
        pub Damageplayer "damageplayer" { amount: f32, players: crate::Players } -> ();
        /// Action `give_benefit`. Gives one benefit.
        pub GiveBenefit "give_benefit" { item: crate::Symbol, amount: f32, limit: f32, class: crate::Symbol, players: crate::Players } -> ();
        /// Action `lose_benefit`. Takes one benefit away.
        pub LoseBenefit "lose_benefit" { item: crate::Symbol, amount: f32, limit: f32, class: crate::Symbol, players: crate::Players } -> ();
        /// Action `switch_weapon`. Selects a weapon. An unknown name does nothing.
        pub SwitchWeapon "switch_weapon" { weapon: crate::Symbol, players: crate::Players } -> ();
        /// Action `replace_weapon`. Swaps one weapon type for another at once.
        pub ReplaceWeapon "replace_weapon" { old: crate::Symbol, new: crate::Symbol, players: crate::Players } -> ();
        /// Action `weapon_event`. If the weapon is owned, selects it at once and enters that state.
        pub WeaponEvent "weapon_event" { weapon: crate::Symbol, state: crate::Symbol, frame: i64, players: crate::Players } -> ();
        /// Action `teleport_to_start`. Moves the player to the first start, kills whatever stands there, and freezes the player for 30 tics.
        pub TeleportToStart "teleport_to_start" { players: crate::Players } -> ();
        /// Action `spawnthing`. Creates a thing, unless it does not fit. By default it stands at the bottom of the trigger's centre.
        pub Spawnthing "spawnthing" { thing: crate::Symbol, x: f32, y: f32, angle: f32, z: f32, slope: f32, tag: i64, path: crate::TriggerId } -> ();
        /// Action `spawnthing_ambush`. Creates a thing as SPAWNTHING does, with the ambush flag.
        pub SpawnthingAmbush "spawnthing_ambush" { thing: crate::Symbol, x: f32, y: f32, angle: f32, z: f32, slope: f32, tag: i64, path: crate::TriggerId } -> ();
        /// Action `spawnthing_flash`. Creates a thing as SPAWNTHING does, with its type's respawn effect.
        pub SpawnthingFlash "spawnthing_flash" { thing: crate::Symbol, x: f32, y: f32, angle: f32, z: f32, slope: f32, tag: i64, path: crate::TriggerId } -> ();
        /// Action `damage_monsters`. Damages the live monsters in the area that match the type and the tag.
        pub DamageMonsters "damage_monsters" { thing: crate::Symbol, amount: f32, tag: i64, area: crate::TriggerId } -> ();
        /// Action `thing_event`. Sends the matching live things in the area to a state, if they have it.
        pub ThingEvent "thing_event" { thing: crate::Symbol, state: crate::Symbol, frame: i64, tag: i64, area: crate::TriggerId } -> ();
        /// Action `replace_thing`. Changes the type of matching things in the area and sends them to IDLE.
        pub ReplaceThing "replace_thing" { old: crate::Symbol, new: crate::Symbol, area: crate::TriggerId } -> ();
        /// Action `activate_linetype`. Applies a line special to the sectors or lines with that map tag.
        pub ActivateLinetype "activate_linetype" { line_type: i64, tag: i64, activator: crate::Players } -> ();
        /// Action `move_sector`. Moves the floor or ceiling of the tagged sectors at once, by or to the amount, unless something blocks it.
        pub MoveSector "move_sector" { tag: i64, amount: f32, plane: crate::Symbol, absolute: bool } -> ();
        /// Action `light_sector`. Changes the light of the tagged sectors by or to the amount, rounded.
        pub LightSector "light_sector" { tag: i64, amount: f32, absolute: bool } -> ();
        /// Action `fog_sector`. Changes the fog of the tagged sectors. An absolute density is from 0 to 100%.
        pub FogSector "fog_sector" { tag: i64, colour: crate::Symbol, density: f32, absolute: bool } -> ();
        /// Action `sectorv`. Moves the floor or ceiling of the sector with this index by the amount.
        pub Sectorv "sectorv" { sector: i64, amount: f32, plane: crate::Symbol } -> ();
        /// Action `sectorl`. Changes the light of the sector with this index by the amount.
        pub Sectorl "sectorl" { sector: i64, amount: f32 } -> ();
        /// Action `block_lines`. Makes tagged lines block players and monsters.
        pub BlockLines "block_lines" { tag: i64 } -> ();
        /// Action `unblock_lines`. Clears movement, sight and shot blocking on tagged two-sided lines.
        pub UnblockLines "unblock_lines" { tag: i64 } -> ();
        /// Action `change_tex`. Changes the texture of the tagged lines or sectors, or of the sky. A subtag other than 0 must match the side's sector, or a line of the sector.
        pub ChangeTex "change_tex" { surface: crate::Symbol, texture: crate::Symbol, tag: i64, subtag: i64 } -> ();
        /// Action `playsound`. Plays a sound, by default at the trigger's centre.
        pub Playsound "playsound" { sound: crate::Symbol, x: f32, y: f32, z: f32, voice: i64 } -> ();
        /// Action `playsound_bossman`. Plays a sound at full volume, wherever the listener is.
        pub PlaysoundBossman "playsound_bossman" { sound: crate::Symbol, x: f32, y: f32, z: f32, voice: i64 } -> ();
        /// Action `killsound`. Stops this instance's sound.
        pub Killsound "killsound" { voice: i64 } -> ();
        /// Action `change_music`. Loops a playlist entry.
        pub ChangeMusic "change_music" { entry: i64 } -> ();
        /// Action `play_movie`. Plays a movie, during which no tic passes.
        pub PlayMovie "play_movie" { movie: crate::Symbol } -> ();
        /// Action `skill`. Sets the skill, from 1 to 5, and whether monsters respawn and are fast.
        pub Skill "skill" { skill: i64, respawn: bool, fast: bool } -> ();
        /// Action `exitlevel`. Ends the level by its normal exit after the delay. The script goes on meanwhile.
        pub Exitlevel "exitlevel" { delay: crate::Ticks } -> ();
        /// Action `secretexit`. Ends the level by its secret exit after the delay.
        pub Secretexit "secretexit" { delay: crate::Ticks } -> ();
        /// Action `gotomap`. Leaves for this map in 5 tics. SKIP_ALL leaves out the screens in between.
        pub Gotomap "gotomap" { map: crate::Symbol, skip_all: bool } -> ();
        /// Action `hub_exit`. Leaves in 5 tics for the start with this tag, which is above 0, in another map of the hub.
        pub HubExit "hub_exit" { map: crate::Symbol, tag: i64 } -> ();
        /// Action `exitgame`. Ends the game and returns to the title screen.
        pub Exitgame "exitgame" {  } -> ();
    }
    exports {
        /// Export `tick`. Runs the triggers for one tic, unless a menu is open.
        pub Tick "tick" {  } -> () = 0;
        /// Export `player_joined`. A player enters the level after its start. Tell where next.
        pub PlayerJoined "player_joined" { player: i64 } -> () = 1;
        /// Export `player_left`. A player leaves the game.
        pub PlayerLeft "player_left" { player: i64 } -> () = 2;
        /// Export `player_life_changed`. A player dies or respawns.
        pub PlayerLifeChanged "player_life_changed" { player: i64, alive: bool } -> () = 3;
        /// Export `player_moved`. Where a player's body is: once after the start, and whenever that changes.
        pub PlayerMoved "player_moved" { player: i64, x: f32, y: f32, z: f32, radius: f32, height: f32, sector: i64, sector_tag: i64 } -> () = 4;
        /// Export `use_key_changed`. A player presses or releases the use key.
        pub UseKeyChanged "use_key_changed" { player: i64, held: bool } -> () = 5;
        /// Export `amounts_changed`. Some answer of player_amount may have changed. Calling too often is harmless.
        pub AmountsChanged "amounts_changed" {  } -> () = 6;
        /// Export `heights_changed`. Some floor or ceiling may have moved. Calling too often is harmless.
        pub HeightsChanged "heights_changed" {  } -> () = 7;
        /// Export `things_changed`. Some thing has appeared, gone or changed type. Calling too often is harmless.
        pub ThingsChanged "things_changed" {  } -> () = 8;
        /// Export `thing_killed`. A thing has been killed.
        pub ThingKilled "thing_killed" { thing: crate::Entity } -> () = 9;
        /// Export `menu_answered`. A player picks an option from 1, or cancels with 0. Whether that closed the menu.
        pub MenuAnswered "menu_answered" { player: i64, choice: i64 } -> bool = 10;
        /// Export `node_reached`. A thing on a path touches its node's area. The next node, or none.
        pub NodeReached "node_reached" { node: crate::TriggerId, thing: crate::Entity } -> crate::TriggerId = 11;
        /// Export `switch_number`. Enables or disables the scripts with a number for a tag, as a linedef does. A monster is no players.
        pub SwitchNumber "switch_number" { tag: i64, enable: bool, by: crate::Players } -> () = 12;
        /// Export `switch_word`. The same for a word, in capitals.
        pub SwitchWord "switch_word" { tag: crate::Symbol, enable: bool, by: crate::Players } -> () = 13;
        /// Export `switch_name`. The same for a script's name, in capitals and without underscores.
        pub SwitchName "switch_name" { name: crate::Symbol, enable: bool, by: crate::Players } -> () = 14;
        /// Export `is_word_enabled`. Whether a script with that word for a tag remains and is enabled.
        pub IsWordEnabled "is_word_enabled" { tag: crate::Symbol } -> bool = 15;
        /// Export `is_trigger_enabled`. Whether some copy of that script remains and is enabled.
        pub IsTriggerEnabled "is_trigger_enabled" { trigger: crate::TriggerId } -> bool = 16;
    }
    tables {
        /// Table `areas`. The area of each trigger that is not everywhere. A negative half size or sector, or a sector tag of 0, sets no bound.
        pub Areas "areas" { trigger: crate::TriggerId, x: f32, y: f32, z: f32, half_x: f32, half_y: f32, half_z: f32, sector: i64, sector_tag: i64 };
        /// Table `map_sectors`. The sectors of the unit's map in order, if the map was compiled with it. Like the next four, it is for a game that has no level of its own.
        pub MapSectors "map_sectors" { floor: f32, ceiling: f32, light: f32, tag: i64 };
        /// Table `map_lines`. The map's lines that bound a sector or may switch a script tag. A side with no sector is -1, and no tag is 0.
        pub MapLines "map_lines" { x1: f32, y1: f32, x2: f32, y2: f32, front: i64, back: i64, enables: i64, disables: i64 };
        /// Table `map_things`. The map's things. The height counts from the floor, and the sets have skill 1 and single player in bit 0.
        pub MapThings "map_things" { number: i64, x: f32, y: f32, z: f32, tag: i64, skills: i64, modes: i64 };
        /// Table `thing_types`. The types that the map places or a script calls by number.
        pub ThingTypes "thing_types" { thing: crate::Symbol, number: i64, health: f32, is_monster: bool };
        /// Table `player_limits`. How much a new player can carry of each kind of ammo, inventory item and counter that a script gives or takes.
        pub PlayerLimits "player_limits" { item: crate::Symbol, limit: f32 };
    }
}

/// How often to call `tick`.
pub const TICS_PER_SECOND: i64 = 35;

/// A `game_mode`: single player.
pub const MODE_SINGLE: i64 = 0;

/// A `game_mode`: co-op.
pub const MODE_COOP: i64 = 1;

/// A `game_mode`: deathmatch.
pub const MODE_DEATHMATCH: i64 = 2;

/// The choice of a player who closes a menu.
pub const MENU_CANCELLED: i64 = 0;
