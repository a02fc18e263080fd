//! What a game and the scripts of the `ini` dialect offer each other.
// Written by `cargo xtask generate` from the front-ends' tables.

interface! {
    "ini"
    imports {
        /// Library `report_lost`. Names state that a reload cannot carry over.
        pub(crate) ReportLost "report_lost" { what: crate::Text } -> ();
        /// Query `difficulty`. 0 for easy, 1 for normal and 2 for hard.
        pub Difficulty "difficulty" {  } -> i64;
        /// Query `house_position`. The position of the first live house of a type or at a start position, or -1.
        pub HousePosition "house_position" { house: i64 } -> i64;
        /// Query `house_number`. A number that stands for the house at a position.
        pub HouseNumber "house_number" { position: i64 } -> i64;
        /// Query `take_tag`. Takes a tag off an object, and tells whether the object held it.
        pub TakeTag "take_tag" { object: crate::Entity, tag: crate::Entity } -> bool;
        /// Query `is_outside_play`. Whether a cell is in the playfield but outside the playable area.
        pub IsOutsidePlay "is_outside_play" { cell: i64 } -> bool;
        /// Query `same_zone`. Whether two cells are connected for a movement zone.
        pub SameZone "same_zone" { movement_zone: i64, from: i64, to: i64 } -> bool;
        /// Query `is_near_waypoint`. Whether an object is within five cells of a waypoint.
        pub IsNearWaypoint "is_near_waypoint" { object: crate::Entity, waypoint: i64 } -> bool;
        /// Query `is_discovered`. 1 once the player has seen anything of a house.
        pub IsDiscovered "is_discovered" { house: i64 } -> i64;
        /// Query `unit_count`. How many vehicles and infantry a house has. Aircraft do not count.
        pub UnitCount "unit_count" { house: i64 } -> i64;
        /// Query `building_count`. How many buildings a house has.
        pub BuildingCount "building_count" { house: i64 } -> i64;
        /// Query `holding_count`. How many buildings, vehicles and infantry a house has.
        pub HoldingCount "holding_count" { house: i64 } -> i64;
        /// Query `naval_count`. How many ships a house has.
        pub NavalCount "naval_count" { house: i64 } -> i64;
        /// Query `land_count`. How many of a house's vehicles and infantry are not ships.
        pub LandCount "land_count" { house: i64 } -> i64;
        /// Query `factory_count`. How many of a house's buildings produce something.
        pub FactoryCount "factory_count" { house: i64 } -> i64;
        /// Query `credits`. A house's money.
        pub Credits "credits" { house: i64 } -> i64;
        /// Query `power_surplus`. The power that a house makes, less what it uses.
        pub PowerSurplus "power_surplus" { house: i64 } -> i64;
        /// Query `buildings_lost`. How many buildings a house has lost.
        pub BuildingsLost "buildings_lost" { house: i64 } -> i64;
        /// Query `units_lost`. How many units a house has lost.
        pub UnitsLost "units_lost" { house: i64 } -> i64;
        /// Query `last_building`. The index of the building type that a house built last, or -1.
        pub LastBuilding "last_building" { house: i64 } -> i64;
        /// Query `last_vehicle`. The index of the vehicle type that a house built last, or -1.
        pub LastVehicle "last_vehicle" { house: i64 } -> i64;
        /// Query `last_infantry`. The index of the infantry type that a house trained last, or -1.
        pub LastInfantry "last_infantry" { house: i64 } -> i64;
        /// Query `last_aircraft`. The index of the aircraft type that a house built last, or -1.
        pub LastAircraft "last_aircraft" { house: i64 } -> i64;
        /// Query `buildings_of_type`. How many buildings of a type a house has.
        pub BuildingsOfType "buildings_of_type" { house: i64, index: i64 } -> i64;
        /// Query `owned_count`. How many objects of a type a house has.
        pub OwnedCount "owned_count" { house: i64, name: crate::Symbol } -> i64;
        /// Query `type_count`. How many objects of a type exist.
        pub TypeCount "type_count" { name: crate::Symbol } -> i64;
        /// Query `type_count_at`. How many objects of a type stand at a waypoint.
        pub TypeCountAt "type_count_at" { waypoint: i64, name: crate::Symbol } -> i64;
        /// Query `listed_count_at`. How many objects at a waypoint are of a type in one of the rules' target lists.
        pub ListedCountAt "listed_count_at" { waypoint: i64, list: crate::Symbol } -> i64;
        /// Query `has_reverse_engineered`. 1 once a house has reverse-engineered a type.
        pub HasReverseEngineered "has_reverse_engineered" { house: i64, name: crate::Symbol } -> i64;
        /// Query `light`. The ambient light, in hundredths.
        pub Light "light" {  } -> i64;
        /// Query `object_is`. Whether an object is of a type, and belongs to the house at `position` unless that is -1.
        pub ObjectIs "object_is" { object: crate::Entity, position: i64, name: crate::Symbol } -> bool;
        /// Query `object_is_listed`. The same, for any type in one of the rules' target lists.
        pub ObjectIsListed "object_is_listed" { object: crate::Entity, position: i64, list: crate::Symbol } -> bool;
        /// Action `winner_is`. `house` wins.
        pub WinnerIs "winner_is" { house: i64 } -> ();
        /// Action `loser_is`. `house` loses.
        pub LoserIs "loser_is" { house: i64 } -> ();
        /// Action `begin_production`. `house` begins production.
        pub BeginProduction "begin_production" { house: i64 } -> ();
        /// Action `create_team`. Create `team`.
        pub CreateTeam "create_team" { team: crate::Symbol } -> ();
        /// Action `disband_team`. Disband `team`.
        pub DisbandTeam "disband_team" { team: crate::Symbol } -> ();
        /// Action `all_hunt`. All of `house` hunt.
        pub AllHunt "all_hunt" { house: i64 } -> ();
        /// Action `reinforce`. Reinforce with `team`.
        pub Reinforce "reinforce" { team: crate::Symbol } -> ();
        /// Action `flare`. Light a flare at `waypoint_letters`.
        pub Flare "flare" { waypoint: i64 } -> ();
        /// Action `fire_sale`. `house` sells everything.
        pub FireSale "fire_sale" { house: i64 } -> ();
        /// Action `play_movie`. Play `movie_index`.
        pub PlayMovie "play_movie" { movie: i64 } -> ();
        /// Action `show_text`. Show `csf_label`.
        pub ShowText "show_text" { text: crate::Text } -> ();
        /// Action `autocreate`. `house` begins to create teams.
        pub Autocreate "autocreate" { house: i64 } -> ();
        /// Action `change_owner`. Give the attached objects to `house`.
        pub ChangeOwner "change_owner" { tag: crate::Entity, house: i64 } -> ();
        /// Action `reveal_all`. Reveal the whole map.
        pub RevealAll "reveal_all" {  } -> ();
        /// Action `reveal_around`. Reveal around `waypoint_number`.
        pub RevealAround "reveal_around" { waypoint: i64 } -> ();
        /// Action `reveal_zone`. Reveal the zone of `waypoint_number`.
        pub RevealZone "reveal_zone" { waypoint: i64 } -> ();
        /// Action `play_sound`. Play `sound_name`.
        pub PlaySound "play_sound" { sound: crate::Text } -> ();
        /// Action `play_music`. Play `theme_name`.
        pub PlayMusic "play_music" { music: crate::Text } -> ();
        /// Action `play_speech`. Play `speech_name`.
        pub PlaySpeech "play_speech" { speech: crate::Text } -> ();
        /// Action `base_building`. Turn the owner's base building `bool`.
        pub BaseBuilding "base_building" { owner: i64, on: bool } -> ();
        /// Action `grow_shroud`. Grow the shroud.
        pub GrowShroud "grow_shroud" {  } -> ();
        /// Action `destroy_attached`. Destroy the attached objects.
        pub DestroyAttached "destroy_attached" { tag: crate::Entity, cell: i64 } -> ();
        /// Action `grant_superweapon_once`. Give the owner `superweapon_index` once.
        pub GrantSuperweaponOnce "grant_superweapon_once" { owner: i64, superweapon: i64 } -> ();
        /// Action `grant_superweapon`. Give the owner `superweapon_index`.
        pub GrantSuperweapon "grant_superweapon" { owner: i64, superweapon: i64 } -> ();
        /// Action `preferred_target`. Aim the owner's superweapons at `quarry`.
        pub PreferredTarget "preferred_target" { owner: i64, quarry: i64 } -> ();
        /// Action `change_owner_all`. Give all that the owner has to `house`.
        pub ChangeOwnerAll "change_owner_all" { owner: i64, house: i64 } -> ();
        /// Action `make_ally`. Ally the owner with `house`.
        pub MakeAlly "make_ally" { owner: i64, house: i64 } -> ();
        /// Action `make_enemy`. Set the owner against `house`.
        pub MakeEnemy "make_enemy" { owner: i64, house: i64 } -> ();
        /// Action `change_zoom`. Change the zoom to `int`.
        pub ChangeZoom "change_zoom" { value: i64 } -> ();
        /// Action `resize_playable_area`. Make the playable area `int`,`int`,`int`,`int`.
        pub ResizePlayableArea "resize_playable_area" { x: i64, y: i64, w: i64, h: i64 } -> ();
        /// Action `play_anim`. Play `anim_index` at `waypoint_letters`.
        pub PlayAnim "play_anim" { anim: i64, waypoint: i64 } -> ();
        /// Action `explosion`. Explode `weapon_index` at `waypoint_letters`.
        pub Explosion "explosion" { weapon: i64, waypoint: i64 } -> ();
        /// Action `voxel_anim`. Drop `voxelanim_index` at `waypoint_letters`.
        pub VoxelAnim "voxel_anim" { voxelanim: i64, waypoint: i64 } -> ();
        /// Action `storm_start`. Start a storm of `seconds`.
        pub StormStart "storm_start" { time: crate::Ticks } -> ();
        /// Action `storm_stop`. Stop the storm.
        pub StormStop "storm_stop" {  } -> ();
        /// Action `lock_input`. Lock the player's input.
        pub LockInput "lock_input" {  } -> ();
        /// Action `unlock_input`. Unlock the player's input.
        pub UnlockInput "unlock_input" {  } -> ();
        /// Action `scroll_camera`. Scroll to `waypoint_letters` `scroll_speed`.
        pub ScrollCamera "scroll_camera" { scroll_speed: i64, waypoint: i64 } -> ();
        /// Action `zoom_in`. Zoom in.
        pub ZoomIn "zoom_in" {  } -> ();
        /// Action `zoom_out`. Zoom out.
        pub ZoomOut "zoom_out" {  } -> ();
        /// Action `reshroud`. Shroud the whole map.
        pub Reshroud "reshroud" {  } -> ();
        /// Action `spotlight_mode`. Make the attached spotlights `spotlight_mode`.
        pub SpotlightMode "spotlight_mode" { tag: crate::Entity, spotlight_mode: i64 } -> ();
        /// Action `radar_event`. Show a radar event for `radar_event` at `waypoint_letters`.
        pub RadarEvent "radar_event" { radar_event: i64, waypoint: i64 } -> ();
        /// Action `meteor_shower`. Drop a meteor shower of `shower_size` at `waypoint_letters`.
        pub MeteorShower "meteor_shower" { shower_size: i64, waypoint: i64 } -> ();
        /// Action `reduce_tiberium`. Reduce the Tiberium around `waypoint_number`.
        pub ReduceTiberium "reduce_tiberium" { waypoint: i64 } -> ();
        /// Action `sell_attached`. Sell the attached buildings.
        pub SellAttached "sell_attached" { tag: crate::Entity } -> ();
        /// Action `power_off_attached`. Turn the attached buildings off.
        pub PowerOffAttached "power_off_attached" { tag: crate::Entity } -> ();
        /// Action `power_on_attached`. Turn the attached buildings on.
        pub PowerOnAttached "power_on_attached" { tag: crate::Entity } -> ();
        /// Action `damage_at`. Deal damage at `waypoint_number`.
        pub DamageAt "damage_at" { waypoint: i64 } -> ();
        /// Action `flash_small`. Show a small flash at `waypoint_number`.
        pub FlashSmall "flash_small" { waypoint: i64 } -> ();
        /// Action `flash_medium`. Show a medium flash at `waypoint_number`.
        pub FlashMedium "flash_medium" { waypoint: i64 } -> ();
        /// Action `flash_large`. Show a large flash at `waypoint_number`.
        pub FlashLarge "flash_large" { waypoint: i64 } -> ();
        /// Action `announce_win`. Announce a win.
        pub AnnounceWin "announce_win" {  } -> ();
        /// Action `announce_lose`. Announce a loss.
        pub AnnounceLose "announce_lose" {  } -> ();
        /// Action `force_end`. End the mission.
        pub ForceEnd "force_end" {  } -> ();
        /// Action `light_step`. Change the light in steps of `float_bits`.
        pub LightStep "light_step" { value: f32 } -> ();
        /// Action `light_rate`. Change the light every `float_bits` minutes.
        pub LightRate "light_rate" { value: f32 } -> ();
        /// Action `light_level`. Set the ambient light to `int`.
        pub LightLevel "light_level" { value: i64 } -> ();
        /// Action `ai_triggers_on`. Start the AI triggers of `house`.
        pub AiTriggersOn "ai_triggers_on" { house: i64 } -> ();
        /// Action `ai_triggers_off`. Stop the AI triggers of `house`.
        pub AiTriggersOff "ai_triggers_off" { house: i64 } -> ();
        /// Action `ratio_ai_trigger_teams`. Make `int`% of the owner's teams by AI trigger.
        pub RatioAiTriggerTeams "ratio_ai_trigger_teams" { owner: i64, value: i64 } -> ();
        /// Action `ratio_team_aircraft`. Make `int`% of the owner's aircraft for teams.
        pub RatioTeamAircraft "ratio_team_aircraft" { owner: i64, value: i64 } -> ();
        /// Action `ratio_team_infantry`. Make `int`% of the owner's infantry for teams.
        pub RatioTeamInfantry "ratio_team_infantry" { owner: i64, value: i64 } -> ();
        /// Action `ratio_team_vehicles`. Make `int`% of the owner's vehicles for teams.
        pub RatioTeamVehicles "ratio_team_vehicles" { owner: i64, value: i64 } -> ();
        /// Action `reinforce_at`. Reinforce with `team` at `waypoint_letters`.
        pub ReinforceAt "reinforce_at" { team: crate::Symbol, waypoint: i64 } -> ();
        /// Action `wake_attached`. Wake the attached objects.
        pub WakeAttached "wake_attached" { tag: crate::Entity } -> ();
        /// Action `wake_sleepers`. Wake all sleeping units.
        pub WakeSleepers "wake_sleepers" { owner: i64 } -> ();
        /// Action `wake_harmless`. Wake all harmless units.
        pub WakeHarmless "wake_harmless" { owner: i64 } -> ();
        /// Action `wake_group`. Wake group `int`.
        pub WakeGroup "wake_group" { value: i64 } -> ();
        /// Action `vein_growth`. Turn vein growth `bool`.
        pub VeinGrowth "vein_growth" { on: bool } -> ();
        /// Action `resource_growth`. Turn resource growth `bool`.
        pub ResourceGrowth "resource_growth" { on: bool } -> ();
        /// Action `ice_growth`. Turn ice growth `bool`.
        pub IceGrowth "ice_growth" { on: bool } -> ();
        /// Action `add_particles`. Start `particlesystem_index` at `waypoint_letters`.
        pub AddParticles "add_particles" { particlesystem: i64, waypoint: i64 } -> ();
        /// Action `remove_particles`. Remove the particles at `waypoint_letters`.
        pub RemoveParticles "remove_particles" { waypoint: i64 } -> ();
        /// Action `lightning_bolt`. Strike `waypoint_letters` with lightning.
        pub LightningBolt "lightning_bolt" { waypoint: i64 } -> ();
        /// Action `berserk_attached`. Send the attached infantry berserk.
        pub BerserkAttached "berserk_attached" { tag: crate::Entity } -> ();
        /// Action `firestorm_on`. Raise the owner's firestorm wall.
        pub FirestormOn "firestorm_on" { owner: i64 } -> ();
        /// Action `firestorm_off`. Lower the owner's firestorm wall.
        pub FirestormOff "firestorm_off" { owner: i64 } -> ();
        /// Action `ion_cannon`. Fire the ion cannon at `waypoint_letters`.
        pub IonCannon "ion_cannon" { waypoint: i64 } -> ();
        /// Action `missile_strike`. Fire a missile at `waypoint_letters`.
        pub MissileStrike "missile_strike" { waypoint: i64 } -> ();
        /// Action `chem_missile`. Fire a chemical missile at `waypoint_letters`.
        pub ChemMissile "chem_missile" { waypoint: i64 } -> ();
        /// Action `toggle_train_cargo`. Toggle train cargo.
        pub ToggleTrainCargo "toggle_train_cargo" {  } -> ();
        /// Action `play_sound_random`. Play `sound_name` at a random waypoint.
        pub PlaySoundRandom "play_sound_random" { sound: crate::Text } -> ();
        /// Action `play_sound_at`. Play `sound_name` at `waypoint_letters`.
        pub PlaySoundAt "play_sound_at" { sound: crate::Text, waypoint: i64 } -> ();
        /// Action `play_radar_movie`. Play `movie_index` on the radar.
        pub PlayRadarMovie "play_radar_movie" { movie: i64 } -> ();
        /// Action `flash_team`. Flash `team` for `frames`.
        pub FlashTeam "flash_team" { team: crate::Symbol, time: crate::Ticks } -> ();
        /// Action `speech_off`. Turn speech off.
        pub SpeechOff "speech_off" {  } -> ();
        /// Action `speech_on`. Turn speech on.
        pub SpeechOn "speech_on" {  } -> ();
        /// Action `set_group`. Put the object in group `int`.
        pub SetGroup "set_group" { object: crate::Entity, value: i64 } -> ();
        /// Action `talk_bubble`. Show talk bubble `int` over `team`.
        pub TalkBubble "talk_bubble" { team: crate::Symbol, value: i64 } -> ();
        /// Action `give_credits`. Give `house` `int` credits.
        pub GiveCredits "give_credits" { house: i64, value: i64 } -> ();
        /// Action `short_game_on`. Turn the short game on.
        pub ShortGameOn "short_game_on" {  } -> ();
        /// Action `short_game_off`. Turn the short game off.
        pub ShortGameOff "short_game_off" {  } -> ();
        /// Action `print_difficulty`. Print the difficulty.
        pub PrintDifficulty "print_difficulty" {  } -> ();
        /// Action `create_building_at`. Give `house` `building_index` at `waypoint_letters`.
        pub CreateBuildingAt "create_building_at" { house: i64, building: i64, on: bool, waypoint: i64 } -> ();
        /// Action `defeat_house`. Defeat `house`.
        pub DefeatHouse "defeat_house" { house: i64 } -> ();
        /// Action `promote_attached`. Make the attached objects elite.
        pub PromoteAttached "promote_attached" { tag: crate::Entity } -> ();
        /// Action `ally_reveal_on`. Let allies share their sight.
        pub AllyRevealOn "ally_reveal_on" {  } -> ();
        /// Action `ally_reveal_off`. Stop allies sharing their sight.
        pub AllyRevealOff "ally_reveal_off" {  } -> ();
        /// Action `autosave`. Save the game.
        pub Autosave "autosave" {  } -> ();
        /// Action `remove_attached`. Remove the attached objects.
        pub RemoveAttached "remove_attached" { tag: crate::Entity } -> ();
        /// Action `assign_mission_all`. Order all units of the owner to `mission`.
        pub AssignMissionAll "assign_mission_all" { owner: i64, mission: i64 } -> ();
        /// Action `ally_one_way`. Ally the owner with `house`, one way.
        pub AllyOneWay "ally_one_way" { owner: i64, house: i64 } -> ();
        /// Action `enemy_one_way`. Set the owner against `house`, one way.
        pub EnemyOneWay "enemy_one_way" { owner: i64, house: i64 } -> ();
        /// Action `print_global`. Print `global`.
        pub PrintGlobal "print_global" { global: i64 } -> ();
        /// Action `print_local`. Print `local`.
        pub PrintLocal "print_local" { local: i64 } -> ();
        /// Action `enable_templated_text`. Keep `text_label` on screen in `color`.
        pub EnableTemplatedText "enable_templated_text" { text: crate::Text, color: i64 } -> ();
        /// Action `disable_templated_text`. Take the kept text off screen.
        pub DisableTemplatedText "disable_templated_text" {  } -> ();
        /// Action `adjust_house_modifier`. Change the owner's modifier `int` by `int`%.
        pub AdjustHouseModifier "adjust_house_modifier" { owner: i64, value: i64, x: i64 } -> ();
        /// Action `apply_iron_curtain`. Put the attached objects under the iron curtain.
        pub ApplyIronCurtain "apply_iron_curtain" { tag: crate::Entity, on: bool } -> ();
        /// Action `stop_sounds_at`. Stop the sounds at `waypoint_letters`.
        pub StopSoundsAt "stop_sounds_at" { waypoint: i64 } -> ();
        /// Action `attach_sound`. Make the attached objects give off `sound_index`.
        pub AttachSound "attach_sound" { tag: crate::Entity, sound: crate::Text } -> ();
        /// Action `detach_sound`. Silence the attached objects.
        pub DetachSound "detach_sound" { tag: crate::Entity } -> ();
        /// Action `reshroud_around`. Shroud around `waypoint_number`.
        pub ReshroudAround "reshroud_around" { waypoint: i64 } -> ();
        /// Action `lightning_storm`. Start a lightning storm at `waypoint_letters`.
        pub LightningStorm "lightning_storm" { waypoint: i64 } -> ();
        /// Action `timer_text`. Label the mission timer with `csf_label`.
        pub TimerText "timer_text" { text: crate::Text } -> ();
        /// Action `set_tech_level`. Give `techno_name` tech level `int`.
        pub SetTechLevel "set_tech_level" { name: crate::Text, value: i64 } -> ();
        /// Action `reinforce_by_chrono`. Teleport `team` in at `waypoint_letters`.
        pub ReinforceByChrono "reinforce_by_chrono" { team: crate::Symbol, waypoint: i64 } -> ();
        /// Action `create_crate`. Put crate `int` at `waypoint_letters`.
        pub CreateCrate "create_crate" { value: i64, waypoint: i64 } -> ();
        /// Action `iron_curtain`. Cast the iron curtain at `waypoint_letters`.
        pub IronCurtain "iron_curtain" { waypoint: i64 } -> ();
        /// Action `pause_game`. Pause the game for `int` seconds.
        pub PauseGame "pause_game" { value: i64 } -> ();
        /// Action `evict_attached`. Empty the attached buildings.
        pub EvictAttached "evict_attached" { tag: crate::Entity } -> ();
        /// Action `jump_camera`. Jump the view to `waypoint_letters`.
        pub JumpCamera "jump_camera" { waypoint: i64 } -> ();
        /// Action `cheer`. Make `house` cheer.
        pub Cheer "cheer" { house: i64 } -> ();
        /// Action `sidebar_tab`. Open sidebar tab `int`.
        pub SidebarTab "sidebar_tab" { value: i64 } -> ();
        /// Action `flash_cameo`. Flash the cameo of `techno_name` for `frames`.
        pub FlashCameo "flash_cameo" { name: crate::Text, time: crate::Ticks } -> ();
        /// Action `play_radar_movie_paused`. Pause and play `movie_index` on the radar.
        pub PlayRadarMoviePaused "play_radar_movie_paused" { movie: i64 } -> ();
        /// Action `clear_smudges`. Clear smudges.
        pub ClearSmudges "clear_smudges" {  } -> ();
        /// Action `destroy_all`. Destroy all that `house` has.
        pub DestroyAll "destroy_all" { house: i64 } -> ();
        /// Action `destroy_buildings`. Destroy the buildings of `house`.
        pub DestroyBuildings "destroy_buildings" { house: i64 } -> ();
        /// Action `destroy_land_units`. Destroy the land units of `house`.
        pub DestroyLandUnits "destroy_land_units" { house: i64 } -> ();
        /// Action `destroy_naval_units`. Destroy the ships of `house`.
        pub DestroyNavalUnits "destroy_naval_units" { house: i64 } -> ();
        /// Action `mind_control_base`. Put the base of `house` under the owner's control.
        pub MindControlBase "mind_control_base" { owner: i64, house: i64 } -> ();
        /// Action `release_base`. Give `house` its base back.
        pub ReleaseBase "release_base" { owner: i64, house: i64 } -> ();
        /// Action `create_building`. Give the owner `building_name` at `waypoint_letters`.
        pub CreateBuilding "create_building" { owner: i64, name: crate::Text, waypoint: i64 } -> ();
        /// Action `restore_start_units`. Restore the starting units of `house`.
        pub RestoreStartUnits "restore_start_units" { house: i64 } -> ();
        /// Action `chrono_screen`. Show the chrono effect for `int` frames.
        pub ChronoScreen "chrono_screen" { value: i64 } -> ();
        /// Action `teleport_all`. Teleport the owner's units to `waypoint_letters`.
        pub TeleportAll "teleport_all" { owner: i64, waypoint: i64 } -> ();
        /// Action `superweapon_charge`. Charge `superweapon_index` to `int`%.
        pub SuperweaponCharge "superweapon_charge" { owner: i64, superweapon: i64, value: i64 } -> ();
        /// Action `restore_start_buildings`. Restore the starting buildings of `house`.
        pub RestoreStartBuildings "restore_start_buildings" { house: i64 } -> ();
        /// Action `flash_buildings`. Flash every `building_name` for `frames`.
        pub FlashBuildings "flash_buildings" { owner: i64, name: crate::Text, time: crate::Ticks } -> ();
        /// Action `superweapon_recharge_time`. Make `superweapon_index` recharge in `int` frames.
        pub SuperweaponRechargeTime "superweapon_recharge_time" { owner: i64, superweapon: i64, value: i64 } -> ();
        /// Action `superweapon_recharge_reset`. Restore the recharge time of `superweapon_index`.
        pub SuperweaponRechargeReset "superweapon_recharge_reset" { owner: i64, superweapon: i64 } -> ();
        /// Action `superweapon_reset`. Reset `superweapon_index`.
        pub SuperweaponReset "superweapon_reset" { owner: i64, superweapon: i64 } -> ();
        /// Action `set_target_cell`. Aim the owner's superweapons at `waypoint_letters`.
        pub SetTargetCell "set_target_cell" { owner: i64, waypoint: i64 } -> ();
        /// Action `clear_target_cell`. Clear the owner's target cell.
        pub ClearTargetCell "clear_target_cell" { owner: i64 } -> ();
        /// Action `set_base_cell`. Centre the owner's base on `waypoint_letters`.
        pub SetBaseCell "set_base_cell" { owner: i64, waypoint: i64 } -> ();
        /// Action `clear_base_cell`. Clear the owner's base centre.
        pub ClearBaseCell "clear_base_cell" { owner: i64 } -> ();
        /// Action `radar_blackout`. Black out the owner's radar for `int` frames.
        pub RadarBlackout "radar_blackout" { owner: i64, value: i64 } -> ();
        /// Action `set_defense_cell`. Have the owner defend `waypoint_letters`.
        pub SetDefenseCell "set_defense_cell" { owner: i64, waypoint: i64 } -> ();
        /// Action `clear_defense_cell`. Clear the owner's defended cell.
        pub ClearDefenseCell "clear_defense_cell" { owner: i64 } -> ();
        /// Action `tint_red`. Set the red tint to `int`.
        pub TintRed "tint_red" { value: i64 } -> ();
        /// Action `tint_green`. Set the green tint to `int`.
        pub TintGreen "tint_green" { value: i64 } -> ();
        /// Action `tint_blue`. Set the blue tint to `int`.
        pub TintBlue "tint_blue" { value: i64 } -> ();
        /// Action `camera_home`. Jump the view home.
        pub CameraHome "camera_home" {  } -> ();
        /// Action `add_aux_power`. Give `house` `int` extra power.
        pub AddAuxPower "add_aux_power" { house: i64, value: i64 } -> ();
        /// Action `kill_driver`. Kill the attached vehicles' drivers and give them to `house_or_any`.
        pub KillDriver "kill_driver" { tag: crate::Entity, house: i64 } -> ();
        /// Action `eva_voice`. Use announcer `int`.
        pub EvaVoice "eva_voice" { value: i64 } -> ();
        /// Action `save_game`. Save the game as `csf_label`.
        pub SaveGame "save_game" { text: crate::Text } -> ();
        /// Action `print_variable_value`. Print `variable`.
        pub PrintVariableValue "print_variable_value" { variable: i64, is_global: bool } -> ();
        /// Action `run_super_weapon_at_location`. Have `phobos_house` fire `superweapon_index` at `int`,`int`.
        pub RunSuperWeaponAtLocation "run_super_weapon_at_location" { superweapon: i64, phobos_house: i64, w: i64, h: i64 } -> ();
        /// Action `run_super_weapon_at_waypoint`. Have `phobos_house` fire `superweapon_index` at `waypoint_number`.
        pub RunSuperWeaponAtWaypoint "run_super_weapon_at_waypoint" { superweapon: i64, phobos_house: i64, waypoint: i64 } -> ();
        /// Action `toggle_mcv_redeploy`. Turn MCV redeploying `bool`.
        pub ToggleMcvRedeploy "toggle_mcv_redeploy" { on: bool } -> ();
        /// Action `edit_anger_node`. Change the anger of the owner at `phobos_house` by `int`, with operation `int`.
        pub EditAngerNode "edit_anger_node" { owner: i64, phobos_house: i64, x: i64, y: i64 } -> ();
        /// Action `clear_anger_node`. Clear the anger at `phobos_house`.
        pub ClearAngerNode "clear_anger_node" { owner: i64, phobos_house: i64 } -> ();
        /// Action `set_force_enemy`. Make `phobos_house` the owner's enemy.
        pub SetForceEnemy "set_force_enemy" { owner: i64, phobos_house: i64 } -> ();
        /// Action `create_banner_local`. Show banner `int` as `name` at `int`,`int` with `local`.
        pub CreateBannerLocal "create_banner_local" { name: crate::Text, x: i64, y: i64, w: i64, local: i64 } -> ();
        /// Action `create_banner_global`. Show banner `int` as `name` at `int`,`int` with `global`.
        pub CreateBannerGlobal "create_banner_global" { name: crate::Text, x: i64, y: i64, w: i64, global: i64 } -> ();
        /// Action `delete_banner`. Remove banner `banner_id`.
        pub DeleteBanner "delete_banner" { name: crate::Text } -> ();
    }
    exports {
        /// Export `general_pass`. Offers to the general list. Call it first in each frame.
        pub GeneralPass "general_pass" {  } -> () = 0;
        /// Export `house_pass`. Offers to each house's list. Call it after teams and objects have had their turn.
        pub HousePass "house_pass" {  } -> () = 1;
        /// Export `end_frame`. Frees what has died, and moves the clock on.
        pub EndFrame "end_frame" {  } -> () = 2;
        /// Export `shared_tag`. The instance of a tag that the map's objects share, or 0.
        pub SharedTag "shared_tag" { tag: crate::Symbol } -> crate::Entity = 3;
        /// Export `team_tag`. A fresh instance of a team type's tag for a new team, or 0.
        pub TeamTag "team_tag" { team: crate::Symbol } -> crate::Entity = 4;
        /// Export `team_gone`. A team has ended. Its tag dies if nothing holds it.
        pub TeamGone "team_gone" { tag: crate::Entity } -> () = 5;
        /// Export `attach`. An object takes a tag.
        pub Attach "attach" { tag: crate::Entity } -> () = 6;
        /// Export `detach`. An object gives up its tag. Do not call it for one that is destroyed, which still counts.
        pub Detach "detach" { tag: crate::Entity } -> () = 7;
        /// Export `transfers`. Whether a tag passes to surviving crew and to what its holder captures.
        pub Transfers "transfers" { tag: crate::Entity } -> bool = 8;
        /// Export `offer`. Something has happened to an object that holds a tag, at the hands of the house at `position` or -1. Tells whether the tag fired.
        pub Offer "offer" { tag: crate::Entity, event: i64, object: crate::Entity, position: i64, subject: crate::Symbol } -> bool = 9;
        /// Export `offer_to_cell`. Something has happened to a cell, such as its bridge falling.
        pub OfferToCell "offer_to_cell" { cell: i64, event: i64, object: crate::Entity, position: i64 } -> () = 10;
        /// Export `offer_to_house`. Something has happened to the house at position `owner`, such as an attack on its base.
        pub OfferToHouse "offer_to_house" { owner: i64, event: i64, object: crate::Entity, position: i64, subject: crate::Symbol } -> () = 11;
        /// Export `offer_to_all`. Something has happened that the general list hears of, such as a team leaving the map.
        pub OfferToAll "offer_to_all" { event: i64, subject: crate::Symbol } -> () = 12;
        /// Export `crate_picked`. Anyone has picked up a crate.
        pub CratePicked "crate_picked" {  } -> () = 13;
        /// Export `movement_zone`. The number of a type's `MovementZone=`, or -1 if the engine does not know it.
        pub MovementZone "movement_zone" { name: crate::Text } -> i64 = 14;
        /// Export `enter_cell`. An object has reached the centre of a cell. Makes the cell, line and zone offers.
        pub EnterCell "enter_cell" { object: crate::Entity, position: i64, cell: i64, movement_zone: i64, cloaked: bool, flying: bool, under_bridge: bool } -> () = 15;
        /// Export `variable`. The value of a local or a global.
        pub Variable "variable" { is_global: bool, index: i64 } -> i64 = 16;
        /// Export `set_variable`. Writes a local or a global, for a team's script, a launcher or an earlier mission.
        pub SetVariable "set_variable" { is_global: bool, index: i64, value: i64 } -> () = 17;
        /// Export `mission_timer`. The frames left on the mission timer, or -1 while it is stopped.
        pub MissionTimer "mission_timer" {  } -> crate::Ticks = 18;
        /// Export `victory_is_held`. Whether an Allow Win still keeps a house from winning.
        pub VictoryIsHeld "victory_is_held" { position: i64 } -> bool = 19;
        /// Export `is_tag`. Whether what an object holds is an instance of a tag.
        pub IsTag "is_tag" { instance: crate::Entity, tag: crate::Symbol } -> bool = 20;
        /// Export `run_script_step`. Makes the change to a variable that a step of a team type's script orders. The first line is 0.
        pub RunScriptStep "run_script_step" { team: crate::Symbol, line: i64 } -> () = 21;
    }
    tables {
        /// Table `battlefield`. One row: the map as a whole. `player` is a position, and a width of 0 means that the map gives no size.
        pub Battlefield "battlefield" { campaign: bool, player: i64, width: i64, height: i64, play_left: i64, play_top: i64, play_width: i64, play_height: i64, light: i64 };
        /// Table `house_types`. The types of house, and whether a lobby offers each.
        pub HouseTypes "house_types" { house: i64, name: crate::Text, playable: bool };
        /// Table `houses`. The houses that always play, in order of position.
        pub Houses "houses" { name: crate::Text, house: i64, credits: i64, human: bool };
        /// Table `object_types`. The types of object that the map or the rules name. `index` is -1 without rules.
        pub ObjectTypes "object_types" { name: crate::Symbol, kind: crate::Symbol, index: i64, movement_zone: crate::Text, naval: bool, factory: bool, transport: bool, power: i64 };
        /// Table `objects`. The objects that the map places. Health is out of 256.
        pub Objects "objects" { key: crate::Text, kind: crate::Symbol, house: i64, name: crate::Symbol, health: i64, cell: i64, tag: crate::Symbol };
        /// Table `placements`. For each row of `objects`, its group, and whether ordinary and `Autocreate` teams may recruit it.
        pub Placements "placements" { group: i64, recruitable: bool, by_autocreate: bool };
        /// Table `type_traits`. The types that do not count towards a house, or that deploy.
        pub TypeTraits "type_traits" { name: crate::Symbol, insignificant: bool, deploys_into: crate::Symbol };
        /// Table `waypoints`. The placed waypoints.
        pub Waypoints "waypoints" { number: i64, cell: i64 };
        /// Table `teams`. The team types. With `transports_only`, only transports take the team's tag.
        pub Teams "teams" { team: crate::Symbol, name: crate::Text, house: i64, waypoint: i64, transports_only: bool };
        /// Table `members`. Each team type's task force.
        pub Members "members" { team: crate::Symbol, count: i64, name: crate::Symbol };
        /// Table `recruiting`. How each team type recruits.
        pub Recruiting "recruiting" { team: crate::Symbol, priority: i64, group: i64, recruiter: bool, autocreate: bool, lends_members: bool };
        /// Table `script_steps`. Each team type's script. A step that is not known has no name, and one that `writes` is for `run_script_step`.
        pub ScriptSteps "script_steps" { team: crate::Symbol, name: crate::Text, argument: i64, writes: bool };
        /// Table `script_writes`. The variables that each team type's script writes, in order.
        pub ScriptWrites "script_writes" { team: crate::Symbol, is_global: bool, index: i64, value: i64 };
        /// Table `tags`. The names of the tags.
        pub Tags "tags" { tag: crate::Symbol, name: crate::Text };
        /// Table `locals`. The names of the locals.
        pub Locals "locals" { index: i64, name: crate::Text };
        /// Table `events`. The number that this engine gives each event that can be offered.
        pub Events "events" { event: i64, name: crate::Text };
    }
}

/// A `difficulty`.
pub const DIFFICULTY_EASY: i64 = 0;

/// A `difficulty`.
pub const DIFFICULTY_NORMAL: i64 = 1;

/// A `difficulty`.
pub const DIFFICULTY_HARD: i64 = 2;

/// A cell is y times this, plus x.
pub const CELLS_PER_ROW: i64 = 1000;

/// The cell of something that is not on the map.
pub const NO_CELL: i64 = 0;

/// The position of no house.
pub const NO_POSITION: i64 = -1;
