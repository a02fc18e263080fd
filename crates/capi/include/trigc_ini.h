/* What a game and the scripts of the `ini` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_INI_H
#define TRIGC_INI_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A `difficulty`. */
#define TRIGC_INI_DIFFICULTY_EASY 0
/* A `difficulty`. */
#define TRIGC_INI_DIFFICULTY_NORMAL 1
/* A `difficulty`. */
#define TRIGC_INI_DIFFICULTY_HARD 2
/* A cell is y times this, plus x. */
#define TRIGC_INI_CELLS_PER_ROW 1000
/* The cell of something that is not on the map. */
#define TRIGC_INI_NO_CELL 0
/* The position of no house. */
#define TRIGC_INI_NO_POSITION (-1)

/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {
  /* 0 for easy, 1 for normal and 2 for hard. */
  int64_t (*difficulty)(void *user, trigc_game *game);
  /* The position of the first live house of a type or at a start position, or -1. */
  int64_t (*house_position)(void *user, trigc_game *game, int64_t house);
  /* A number that stands for the house at a position. */
  int64_t (*house_number)(void *user, trigc_game *game, int64_t position);
  /* Takes a tag off an object, and tells whether the object held it. */
  int (*take_tag)(void *user, trigc_game *game, trigc_entity object, trigc_entity tag);
  /* Whether a cell is in the playfield but outside the playable area. */
  int (*is_outside_play)(void *user, trigc_game *game, int64_t cell);
  /* Whether two cells are connected for a movement zone. */
  int (*same_zone)(void *user, trigc_game *game, int64_t movement_zone, int64_t from, int64_t to);
  /* Whether an object is within five cells of a waypoint. */
  int (*is_near_waypoint)(void *user, trigc_game *game, trigc_entity object, int64_t waypoint);
  /* 1 once the player has seen anything of a house. */
  int64_t (*is_discovered)(void *user, trigc_game *game, int64_t house);
  /* How many vehicles and infantry a house has. Aircraft do not count. */
  int64_t (*unit_count)(void *user, trigc_game *game, int64_t house);
  /* How many buildings a house has. */
  int64_t (*building_count)(void *user, trigc_game *game, int64_t house);
  /* How many buildings, vehicles and infantry a house has. */
  int64_t (*holding_count)(void *user, trigc_game *game, int64_t house);
  /* How many ships a house has. */
  int64_t (*naval_count)(void *user, trigc_game *game, int64_t house);
  /* How many of a house's vehicles and infantry are not ships. */
  int64_t (*land_count)(void *user, trigc_game *game, int64_t house);
  /* How many of a house's buildings produce something. */
  int64_t (*factory_count)(void *user, trigc_game *game, int64_t house);
  /* A house's money. */
  int64_t (*credits)(void *user, trigc_game *game, int64_t house);
  /* The power that a house makes, less what it uses. */
  int64_t (*power_surplus)(void *user, trigc_game *game, int64_t house);
  /* How many buildings a house has lost. */
  int64_t (*buildings_lost)(void *user, trigc_game *game, int64_t house);
  /* How many units a house has lost. */
  int64_t (*units_lost)(void *user, trigc_game *game, int64_t house);
  /* The index of the building type that a house built last, or -1. */
  int64_t (*last_building)(void *user, trigc_game *game, int64_t house);
  /* The index of the vehicle type that a house built last, or -1. */
  int64_t (*last_vehicle)(void *user, trigc_game *game, int64_t house);
  /* The index of the infantry type that a house trained last, or -1. */
  int64_t (*last_infantry)(void *user, trigc_game *game, int64_t house);
  /* The index of the aircraft type that a house built last, or -1. */
  int64_t (*last_aircraft)(void *user, trigc_game *game, int64_t house);
  /* How many buildings of a type a house has. */
  int64_t (*buildings_of_type)(void *user, trigc_game *game, int64_t house, int64_t index);
  /* How many objects of a type a house has. */
  int64_t (*owned_count)(void *user, trigc_game *game, int64_t house, trigc_symbol name);
  /* How many objects of a type exist. */
  int64_t (*type_count)(void *user, trigc_game *game, trigc_symbol name);
  /* How many objects of a type stand at a waypoint. */
  int64_t (*type_count_at)(void *user, trigc_game *game, int64_t waypoint, trigc_symbol name);
  /* How many objects at a waypoint are of a type in one of the rules' target lists. */
  int64_t (*listed_count_at)(void *user, trigc_game *game, int64_t waypoint, trigc_symbol list);
  /* 1 once a house has reverse-engineered a type. */
  int64_t (*has_reverse_engineered)(void *user, trigc_game *game, int64_t house, trigc_symbol name);
  /* The ambient light, in hundredths. */
  int64_t (*light)(void *user, trigc_game *game);
  /* Whether an object is of a type, and belongs to the house at `position` unless that is -1. */
  int (*object_is)(void *user, trigc_game *game, trigc_entity object, int64_t position,
      trigc_symbol name);
  /* The same, for any type in one of the rules' target lists. */
  int (*object_is_listed)(void *user, trigc_game *game, trigc_entity object, int64_t position,
      trigc_symbol list);
  /* `house` wins. */
  void (*winner_is)(void *user, trigc_game *game, int64_t house);
  /* `house` loses. */
  void (*loser_is)(void *user, trigc_game *game, int64_t house);
  /* `house` begins production. */
  void (*begin_production)(void *user, trigc_game *game, int64_t house);
  /* Create `team`. */
  void (*create_team)(void *user, trigc_game *game, trigc_symbol team);
  /* Disband `team`. */
  void (*disband_team)(void *user, trigc_game *game, trigc_symbol team);
  /* All of `house` hunt. */
  void (*all_hunt)(void *user, trigc_game *game, int64_t house);
  /* Reinforce with `team`. */
  void (*reinforce)(void *user, trigc_game *game, trigc_symbol team);
  /* Light a flare at `waypoint_letters`. */
  void (*flare)(void *user, trigc_game *game, int64_t waypoint);
  /* `house` sells everything. */
  void (*fire_sale)(void *user, trigc_game *game, int64_t house);
  /* Play `movie_index`. */
  void (*play_movie)(void *user, trigc_game *game, int64_t movie);
  /* Show `csf_label`. */
  void (*show_text)(void *user, trigc_game *game, trigc_text text);
  /* `house` begins to create teams. */
  void (*autocreate)(void *user, trigc_game *game, int64_t house);
  /* Give the attached objects to `house`. */
  void (*change_owner)(void *user, trigc_game *game, trigc_entity tag, int64_t house);
  /* Reveal the whole map. */
  void (*reveal_all)(void *user, trigc_game *game);
  /* Reveal around `waypoint_number`. */
  void (*reveal_around)(void *user, trigc_game *game, int64_t waypoint);
  /* Reveal the zone of `waypoint_number`. */
  void (*reveal_zone)(void *user, trigc_game *game, int64_t waypoint);
  /* Play `sound_name`. */
  void (*play_sound)(void *user, trigc_game *game, trigc_text sound);
  /* Play `theme_name`. */
  void (*play_music)(void *user, trigc_game *game, trigc_text music);
  /* Play `speech_name`. */
  void (*play_speech)(void *user, trigc_game *game, trigc_text speech);
  /* Turn the owner's base building `bool`. */
  void (*base_building)(void *user, trigc_game *game, int64_t owner, int on);
  /* Grow the shroud. */
  void (*grow_shroud)(void *user, trigc_game *game);
  /* Destroy the attached objects. */
  void (*destroy_attached)(void *user, trigc_game *game, trigc_entity tag, int64_t cell);
  /* Give the owner `superweapon_index` once. */
  void (*grant_superweapon_once)(void *user, trigc_game *game, int64_t owner, int64_t superweapon);
  /* Give the owner `superweapon_index`. */
  void (*grant_superweapon)(void *user, trigc_game *game, int64_t owner, int64_t superweapon);
  /* Aim the owner's superweapons at `quarry`. */
  void (*preferred_target)(void *user, trigc_game *game, int64_t owner, int64_t quarry);
  /* Give all that the owner has to `house`. */
  void (*change_owner_all)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Ally the owner with `house`. */
  void (*make_ally)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Set the owner against `house`. */
  void (*make_enemy)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Change the zoom to `int`. */
  void (*change_zoom)(void *user, trigc_game *game, int64_t value);
  /* Make the playable area `int`,`int`,`int`,`int`. */
  void (*resize_playable_area)(void *user, trigc_game *game, int64_t x, int64_t y, int64_t w,
      int64_t h);
  /* Play `anim_index` at `waypoint_letters`. */
  void (*play_anim)(void *user, trigc_game *game, int64_t anim, int64_t waypoint);
  /* Explode `weapon_index` at `waypoint_letters`. */
  void (*explosion)(void *user, trigc_game *game, int64_t weapon, int64_t waypoint);
  /* Drop `voxelanim_index` at `waypoint_letters`. */
  void (*voxel_anim)(void *user, trigc_game *game, int64_t voxelanim, int64_t waypoint);
  /* Start a storm of `seconds`. */
  void (*storm_start)(void *user, trigc_game *game, trigc_ticks time);
  /* Stop the storm. */
  void (*storm_stop)(void *user, trigc_game *game);
  /* Lock the player's input. */
  void (*lock_input)(void *user, trigc_game *game);
  /* Unlock the player's input. */
  void (*unlock_input)(void *user, trigc_game *game);
  /* Scroll to `waypoint_letters` `scroll_speed`. */
  void (*scroll_camera)(void *user, trigc_game *game, int64_t scroll_speed, int64_t waypoint);
  /* Zoom in. */
  void (*zoom_in)(void *user, trigc_game *game);
  /* Zoom out. */
  void (*zoom_out)(void *user, trigc_game *game);
  /* Shroud the whole map. */
  void (*reshroud)(void *user, trigc_game *game);
  /* Make the attached spotlights `spotlight_mode`. */
  void (*spotlight_mode)(void *user, trigc_game *game, trigc_entity tag, int64_t spotlight_mode);
  /* Show a radar event for `radar_event` at `waypoint_letters`. */
  void (*radar_event)(void *user, trigc_game *game, int64_t radar_event, int64_t waypoint);
  /* Drop a meteor shower of `shower_size` at `waypoint_letters`. */
  void (*meteor_shower)(void *user, trigc_game *game, int64_t shower_size, int64_t waypoint);
  /* Reduce the Tiberium around `waypoint_number`. */
  void (*reduce_tiberium)(void *user, trigc_game *game, int64_t waypoint);
  /* Sell the attached buildings. */
  void (*sell_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Turn the attached buildings off. */
  void (*power_off_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Turn the attached buildings on. */
  void (*power_on_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Deal damage at `waypoint_number`. */
  void (*damage_at)(void *user, trigc_game *game, int64_t waypoint);
  /* Show a small flash at `waypoint_number`. */
  void (*flash_small)(void *user, trigc_game *game, int64_t waypoint);
  /* Show a medium flash at `waypoint_number`. */
  void (*flash_medium)(void *user, trigc_game *game, int64_t waypoint);
  /* Show a large flash at `waypoint_number`. */
  void (*flash_large)(void *user, trigc_game *game, int64_t waypoint);
  /* Announce a win. */
  void (*announce_win)(void *user, trigc_game *game);
  /* Announce a loss. */
  void (*announce_lose)(void *user, trigc_game *game);
  /* End the mission. */
  void (*force_end)(void *user, trigc_game *game);
  /* Change the light in steps of `float_bits`. */
  void (*light_step)(void *user, trigc_game *game, float value);
  /* Change the light every `float_bits` minutes. */
  void (*light_rate)(void *user, trigc_game *game, float value);
  /* Set the ambient light to `int`. */
  void (*light_level)(void *user, trigc_game *game, int64_t value);
  /* Start the AI triggers of `house`. */
  void (*ai_triggers_on)(void *user, trigc_game *game, int64_t house);
  /* Stop the AI triggers of `house`. */
  void (*ai_triggers_off)(void *user, trigc_game *game, int64_t house);
  /* Make `int`% of the owner's teams by AI trigger. */
  void (*ratio_ai_trigger_teams)(void *user, trigc_game *game, int64_t owner, int64_t value);
  /* Make `int`% of the owner's aircraft for teams. */
  void (*ratio_team_aircraft)(void *user, trigc_game *game, int64_t owner, int64_t value);
  /* Make `int`% of the owner's infantry for teams. */
  void (*ratio_team_infantry)(void *user, trigc_game *game, int64_t owner, int64_t value);
  /* Make `int`% of the owner's vehicles for teams. */
  void (*ratio_team_vehicles)(void *user, trigc_game *game, int64_t owner, int64_t value);
  /* Reinforce with `team` at `waypoint_letters`. */
  void (*reinforce_at)(void *user, trigc_game *game, trigc_symbol team, int64_t waypoint);
  /* Wake the attached objects. */
  void (*wake_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Wake all sleeping units. */
  void (*wake_sleepers)(void *user, trigc_game *game, int64_t owner);
  /* Wake all harmless units. */
  void (*wake_harmless)(void *user, trigc_game *game, int64_t owner);
  /* Wake group `int`. */
  void (*wake_group)(void *user, trigc_game *game, int64_t value);
  /* Turn vein growth `bool`. */
  void (*vein_growth)(void *user, trigc_game *game, int on);
  /* Turn resource growth `bool`. */
  void (*resource_growth)(void *user, trigc_game *game, int on);
  /* Turn ice growth `bool`. */
  void (*ice_growth)(void *user, trigc_game *game, int on);
  /* Start `particlesystem_index` at `waypoint_letters`. */
  void (*add_particles)(void *user, trigc_game *game, int64_t particlesystem, int64_t waypoint);
  /* Remove the particles at `waypoint_letters`. */
  void (*remove_particles)(void *user, trigc_game *game, int64_t waypoint);
  /* Strike `waypoint_letters` with lightning. */
  void (*lightning_bolt)(void *user, trigc_game *game, int64_t waypoint);
  /* Send the attached infantry berserk. */
  void (*berserk_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Raise the owner's firestorm wall. */
  void (*firestorm_on)(void *user, trigc_game *game, int64_t owner);
  /* Lower the owner's firestorm wall. */
  void (*firestorm_off)(void *user, trigc_game *game, int64_t owner);
  /* Fire the ion cannon at `waypoint_letters`. */
  void (*ion_cannon)(void *user, trigc_game *game, int64_t waypoint);
  /* Fire a missile at `waypoint_letters`. */
  void (*missile_strike)(void *user, trigc_game *game, int64_t waypoint);
  /* Fire a chemical missile at `waypoint_letters`. */
  void (*chem_missile)(void *user, trigc_game *game, int64_t waypoint);
  /* Toggle train cargo. */
  void (*toggle_train_cargo)(void *user, trigc_game *game);
  /* Play `sound_name` at a random waypoint. */
  void (*play_sound_random)(void *user, trigc_game *game, trigc_text sound);
  /* Play `sound_name` at `waypoint_letters`. */
  void (*play_sound_at)(void *user, trigc_game *game, trigc_text sound, int64_t waypoint);
  /* Play `movie_index` on the radar. */
  void (*play_radar_movie)(void *user, trigc_game *game, int64_t movie);
  /* Flash `team` for `frames`. */
  void (*flash_team)(void *user, trigc_game *game, trigc_symbol team, trigc_ticks time);
  /* Turn speech off. */
  void (*speech_off)(void *user, trigc_game *game);
  /* Turn speech on. */
  void (*speech_on)(void *user, trigc_game *game);
  /* Put the object in group `int`. */
  void (*set_group)(void *user, trigc_game *game, trigc_entity object, int64_t value);
  /* Show talk bubble `int` over `team`. */
  void (*talk_bubble)(void *user, trigc_game *game, trigc_symbol team, int64_t value);
  /* Give `house` `int` credits. */
  void (*give_credits)(void *user, trigc_game *game, int64_t house, int64_t value);
  /* Turn the short game on. */
  void (*short_game_on)(void *user, trigc_game *game);
  /* Turn the short game off. */
  void (*short_game_off)(void *user, trigc_game *game);
  /* Print the difficulty. */
  void (*print_difficulty)(void *user, trigc_game *game);
  /* Give `house` `building_index` at `waypoint_letters`. */
  void (*create_building_at)(void *user, trigc_game *game, int64_t house, int64_t building, int on,
      int64_t waypoint);
  /* Defeat `house`. */
  void (*defeat_house)(void *user, trigc_game *game, int64_t house);
  /* Make the attached objects elite. */
  void (*promote_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Let allies share their sight. */
  void (*ally_reveal_on)(void *user, trigc_game *game);
  /* Stop allies sharing their sight. */
  void (*ally_reveal_off)(void *user, trigc_game *game);
  /* Save the game. */
  void (*autosave)(void *user, trigc_game *game);
  /* Remove the attached objects. */
  void (*remove_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Order all units of the owner to `mission`. */
  void (*assign_mission_all)(void *user, trigc_game *game, int64_t owner, int64_t mission);
  /* Ally the owner with `house`, one way. */
  void (*ally_one_way)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Set the owner against `house`, one way. */
  void (*enemy_one_way)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Print `global`. */
  void (*print_global)(void *user, trigc_game *game, int64_t global);
  /* Print `local`. */
  void (*print_local)(void *user, trigc_game *game, int64_t local);
  /* Keep `text_label` on screen in `color`. */
  void (*enable_templated_text)(void *user, trigc_game *game, trigc_text text, int64_t color);
  /* Take the kept text off screen. */
  void (*disable_templated_text)(void *user, trigc_game *game);
  /* Change the owner's modifier `int` by `int`%. */
  void (*adjust_house_modifier)(void *user, trigc_game *game, int64_t owner, int64_t value,
      int64_t x);
  /* Put the attached objects under the iron curtain. */
  void (*apply_iron_curtain)(void *user, trigc_game *game, trigc_entity tag, int on);
  /* Stop the sounds at `waypoint_letters`. */
  void (*stop_sounds_at)(void *user, trigc_game *game, int64_t waypoint);
  /* Make the attached objects give off `sound_index`. */
  void (*attach_sound)(void *user, trigc_game *game, trigc_entity tag, trigc_text sound);
  /* Silence the attached objects. */
  void (*detach_sound)(void *user, trigc_game *game, trigc_entity tag);
  /* Shroud around `waypoint_number`. */
  void (*reshroud_around)(void *user, trigc_game *game, int64_t waypoint);
  /* Start a lightning storm at `waypoint_letters`. */
  void (*lightning_storm)(void *user, trigc_game *game, int64_t waypoint);
  /* Label the mission timer with `csf_label`. */
  void (*timer_text)(void *user, trigc_game *game, trigc_text text);
  /* Give `techno_name` tech level `int`. */
  void (*set_tech_level)(void *user, trigc_game *game, trigc_text name, int64_t value);
  /* Teleport `team` in at `waypoint_letters`. */
  void (*reinforce_by_chrono)(void *user, trigc_game *game, trigc_symbol team, int64_t waypoint);
  /* Put crate `int` at `waypoint_letters`. */
  void (*create_crate)(void *user, trigc_game *game, int64_t value, int64_t waypoint);
  /* Cast the iron curtain at `waypoint_letters`. */
  void (*iron_curtain)(void *user, trigc_game *game, int64_t waypoint);
  /* Pause the game for `int` seconds. */
  void (*pause_game)(void *user, trigc_game *game, int64_t value);
  /* Empty the attached buildings. */
  void (*evict_attached)(void *user, trigc_game *game, trigc_entity tag);
  /* Jump the view to `waypoint_letters`. */
  void (*jump_camera)(void *user, trigc_game *game, int64_t waypoint);
  /* Make `house` cheer. */
  void (*cheer)(void *user, trigc_game *game, int64_t house);
  /* Open sidebar tab `int`. */
  void (*sidebar_tab)(void *user, trigc_game *game, int64_t value);
  /* Flash the cameo of `techno_name` for `frames`. */
  void (*flash_cameo)(void *user, trigc_game *game, trigc_text name, trigc_ticks time);
  /* Pause and play `movie_index` on the radar. */
  void (*play_radar_movie_paused)(void *user, trigc_game *game, int64_t movie);
  /* Clear smudges. */
  void (*clear_smudges)(void *user, trigc_game *game);
  /* Destroy all that `house` has. */
  void (*destroy_all)(void *user, trigc_game *game, int64_t house);
  /* Destroy the buildings of `house`. */
  void (*destroy_buildings)(void *user, trigc_game *game, int64_t house);
  /* Destroy the land units of `house`. */
  void (*destroy_land_units)(void *user, trigc_game *game, int64_t house);
  /* Destroy the ships of `house`. */
  void (*destroy_naval_units)(void *user, trigc_game *game, int64_t house);
  /* Put the base of `house` under the owner's control. */
  void (*mind_control_base)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Give `house` its base back. */
  void (*release_base)(void *user, trigc_game *game, int64_t owner, int64_t house);
  /* Give the owner `building_name` at `waypoint_letters`. */
  void (*create_building)(void *user, trigc_game *game, int64_t owner, trigc_text name,
      int64_t waypoint);
  /* Restore the starting units of `house`. */
  void (*restore_start_units)(void *user, trigc_game *game, int64_t house);
  /* Show the chrono effect for `int` frames. */
  void (*chrono_screen)(void *user, trigc_game *game, int64_t value);
  /* Teleport the owner's units to `waypoint_letters`. */
  void (*teleport_all)(void *user, trigc_game *game, int64_t owner, int64_t waypoint);
  /* Charge `superweapon_index` to `int`%. */
  void (*superweapon_charge)(void *user, trigc_game *game, int64_t owner, int64_t superweapon,
      int64_t value);
  /* Restore the starting buildings of `house`. */
  void (*restore_start_buildings)(void *user, trigc_game *game, int64_t house);
  /* Flash every `building_name` for `frames`. */
  void (*flash_buildings)(void *user, trigc_game *game, int64_t owner, trigc_text name,
      trigc_ticks time);
  /* Make `superweapon_index` recharge in `int` frames. */
  void (*superweapon_recharge_time)(void *user, trigc_game *game, int64_t owner,
      int64_t superweapon, int64_t value);
  /* Restore the recharge time of `superweapon_index`. */
  void (*superweapon_recharge_reset)(void *user, trigc_game *game, int64_t owner,
      int64_t superweapon);
  /* Reset `superweapon_index`. */
  void (*superweapon_reset)(void *user, trigc_game *game, int64_t owner, int64_t superweapon);
  /* Aim the owner's superweapons at `waypoint_letters`. */
  void (*set_target_cell)(void *user, trigc_game *game, int64_t owner, int64_t waypoint);
  /* Clear the owner's target cell. */
  void (*clear_target_cell)(void *user, trigc_game *game, int64_t owner);
  /* Centre the owner's base on `waypoint_letters`. */
  void (*set_base_cell)(void *user, trigc_game *game, int64_t owner, int64_t waypoint);
  /* Clear the owner's base centre. */
  void (*clear_base_cell)(void *user, trigc_game *game, int64_t owner);
  /* Black out the owner's radar for `int` frames. */
  void (*radar_blackout)(void *user, trigc_game *game, int64_t owner, int64_t value);
  /* Have the owner defend `waypoint_letters`. */
  void (*set_defense_cell)(void *user, trigc_game *game, int64_t owner, int64_t waypoint);
  /* Clear the owner's defended cell. */
  void (*clear_defense_cell)(void *user, trigc_game *game, int64_t owner);
  /* Set the red tint to `int`. */
  void (*tint_red)(void *user, trigc_game *game, int64_t value);
  /* Set the green tint to `int`. */
  void (*tint_green)(void *user, trigc_game *game, int64_t value);
  /* Set the blue tint to `int`. */
  void (*tint_blue)(void *user, trigc_game *game, int64_t value);
  /* Jump the view home. */
  void (*camera_home)(void *user, trigc_game *game);
  /* Give `house` `int` extra power. */
  void (*add_aux_power)(void *user, trigc_game *game, int64_t house, int64_t value);
  /* Kill the attached vehicles' drivers and give them to `house_or_any`. */
  void (*kill_driver)(void *user, trigc_game *game, trigc_entity tag, int64_t house);
  /* Use announcer `int`. */
  void (*eva_voice)(void *user, trigc_game *game, int64_t value);
  /* Save the game as `csf_label`. */
  void (*save_game)(void *user, trigc_game *game, trigc_text text);
  /* Print `variable`. */
  void (*print_variable_value)(void *user, trigc_game *game, int64_t variable, int is_global);
  /* Have `phobos_house` fire `superweapon_index` at `int`,`int`. */
  void (*run_super_weapon_at_location)(void *user, trigc_game *game, int64_t superweapon,
      int64_t phobos_house, int64_t w, int64_t h);
  /* Have `phobos_house` fire `superweapon_index` at `waypoint_number`. */
  void (*run_super_weapon_at_waypoint)(void *user, trigc_game *game, int64_t superweapon,
      int64_t phobos_house, int64_t waypoint);
  /* Turn MCV redeploying `bool`. */
  void (*toggle_mcv_redeploy)(void *user, trigc_game *game, int on);
  /* Change the anger of the owner at `phobos_house` by `int`, with operation `int`. */
  void (*edit_anger_node)(void *user, trigc_game *game, int64_t owner, int64_t phobos_house,
      int64_t x, int64_t y);
  /* Clear the anger at `phobos_house`. */
  void (*clear_anger_node)(void *user, trigc_game *game, int64_t owner, int64_t phobos_house);
  /* Make `phobos_house` the owner's enemy. */
  void (*set_force_enemy)(void *user, trigc_game *game, int64_t owner, int64_t phobos_house);
  /* Show banner `int` as `name` at `int`,`int` with `local`. */
  void (*create_banner_local)(void *user, trigc_game *game, trigc_text name, int64_t x, int64_t y,
      int64_t w, int64_t local);
  /* Show banner `int` as `name` at `int`,`int` with `global`. */
  void (*create_banner_global)(void *user, trigc_game *game, trigc_text name, int64_t x, int64_t y,
      int64_t w, int64_t global);
  /* Remove banner `banner_id`. */
  void (*delete_banner)(void *user, trigc_game *game, trigc_text name);
} trigc_ini_callbacks;

/* Defines each callback that is not NULL, in a linker for "ini". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_ini_define(
    trigc_linker *linker, const trigc_ini_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */

/* Offers to the general list. Call it first in each frame. */
TRIGC_INLINE trigc_status trigc_ini_general_pass(trigc_game *game);

/* Offers to each house's list. Call it after teams and objects have had their turn. */
TRIGC_INLINE trigc_status trigc_ini_house_pass(trigc_game *game);

/* Frees what has died, and moves the clock on. */
TRIGC_INLINE trigc_status trigc_ini_end_frame(trigc_game *game);

/* The instance of a tag that the map's objects share, or 0. */
TRIGC_INLINE trigc_status trigc_ini_shared_tag(trigc_game *game, trigc_symbol tag,
    trigc_entity *result);

/* A fresh instance of a team type's tag for a new team, or 0. */
TRIGC_INLINE trigc_status trigc_ini_team_tag(trigc_game *game, trigc_symbol team,
    trigc_entity *result);

/* A team has ended. Its tag dies if nothing holds it. */
TRIGC_INLINE trigc_status trigc_ini_team_gone(trigc_game *game, trigc_entity tag);

/* An object takes a tag. */
TRIGC_INLINE trigc_status trigc_ini_attach(trigc_game *game, trigc_entity tag);

/* An object gives up its tag. Do not call it for one that is destroyed, which still counts. */
TRIGC_INLINE trigc_status trigc_ini_detach(trigc_game *game, trigc_entity tag);

/* Whether a tag passes to surviving crew and to what its holder captures. */
TRIGC_INLINE trigc_status trigc_ini_transfers(trigc_game *game, trigc_entity tag, int *result);

/* Something has happened to an object that holds a tag, at the hands of the house at `position` or
 * -1. Tells whether the tag fired. */
TRIGC_INLINE trigc_status trigc_ini_offer(trigc_game *game, trigc_entity tag, int64_t event,
    trigc_entity object, int64_t position, trigc_symbol subject, int *result);

/* Something has happened to a cell, such as its bridge falling. */
TRIGC_INLINE trigc_status trigc_ini_offer_to_cell(trigc_game *game, int64_t cell, int64_t event,
    trigc_entity object, int64_t position);

/* Something has happened to the house at position `owner`, such as an attack on its base. */
TRIGC_INLINE trigc_status trigc_ini_offer_to_house(trigc_game *game, int64_t owner, int64_t event,
    trigc_entity object, int64_t position, trigc_symbol subject);

/* Something has happened that the general list hears of, such as a team leaving the map. */
TRIGC_INLINE trigc_status trigc_ini_offer_to_all(trigc_game *game, int64_t event,
    trigc_symbol subject);

/* Anyone has picked up a crate. */
TRIGC_INLINE trigc_status trigc_ini_crate_picked(trigc_game *game);

/* The number of a type's `MovementZone=`, or -1 if the engine does not know it. */
TRIGC_INLINE trigc_status trigc_ini_movement_zone(trigc_game *game, trigc_text name,
    int64_t *result);

/* An object has reached the centre of a cell. Makes the cell, line and zone offers. */
TRIGC_INLINE trigc_status trigc_ini_enter_cell(trigc_game *game, trigc_entity object,
    int64_t position, int64_t cell, int64_t movement_zone, int cloaked, int flying,
    int under_bridge);

/* The value of a local or a global. */
TRIGC_INLINE trigc_status trigc_ini_variable(trigc_game *game, int is_global, int64_t index,
    int64_t *result);

/* Writes a local or a global, for a team's script, a launcher or an earlier mission. */
TRIGC_INLINE trigc_status trigc_ini_set_variable(trigc_game *game, int is_global, int64_t index,
    int64_t value);

/* The frames left on the mission timer, or -1 while it is stopped. */
TRIGC_INLINE trigc_status trigc_ini_mission_timer(trigc_game *game, trigc_ticks *result);

/* Whether an Allow Win still keeps a house from winning. */
TRIGC_INLINE trigc_status trigc_ini_victory_is_held(trigc_game *game, int64_t position,
    int *result);

/* Whether what an object holds is an instance of a tag. */
TRIGC_INLINE trigc_status trigc_ini_is_tag(trigc_game *game, trigc_entity instance,
    trigc_symbol tag, int *result);

/* Makes the change to a variable that a step of a team type's script orders. The first line is 0.
 * */
TRIGC_INLINE trigc_status trigc_ini_run_script_step(trigc_game *game, trigc_symbol team,
    int64_t line);

/* Tables. Each function gives every row of one to `row`. */

/* One row: the map as a whole. `player` is a position, and a width of 0 means that the map gives
 * no size. */
TRIGC_INLINE trigc_status trigc_ini_each_of_battlefield(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int campaign, int64_t player, int64_t width,
        int64_t height, int64_t play_left, int64_t play_top, int64_t play_width, int64_t play_height,
        int64_t light));

/* The types of house, and whether a lobby offers each. */
TRIGC_INLINE trigc_status trigc_ini_each_of_house_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t house, trigc_text name, int playable));

/* The houses that always play, in order of position. */
TRIGC_INLINE trigc_status trigc_ini_each_of_houses(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, int64_t house, int64_t credits,
        int human));

/* The types of object that the map or the rules name. `index` is -1 without rules. */
TRIGC_INLINE trigc_status trigc_ini_each_of_object_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol name, trigc_symbol kind, int64_t index,
        trigc_text movement_zone, int naval, int factory, int transport, int64_t power));

/* The objects that the map places. Health is out of 256. */
TRIGC_INLINE trigc_status trigc_ini_each_of_objects(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text key, trigc_symbol kind, int64_t house,
        trigc_symbol name, int64_t health, int64_t cell, trigc_symbol tag));

/* For each row of `objects`, its group, and whether ordinary and `Autocreate` teams may recruit
 * it. */
TRIGC_INLINE trigc_status trigc_ini_each_of_placements(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t group, int recruitable, int by_autocreate));

/* The types that do not count towards a house, or that deploy. */
TRIGC_INLINE trigc_status trigc_ini_each_of_type_traits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol name, int insignificant,
        trigc_symbol deploys_into));

/* The placed waypoints. */
TRIGC_INLINE trigc_status trigc_ini_each_of_waypoints(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, int64_t cell));

/* The team types. With `transports_only`, only transports take the team's tag. */
TRIGC_INLINE trigc_status trigc_ini_each_of_teams(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, trigc_text name, int64_t house,
        int64_t waypoint, int transports_only));

/* Each team type's task force. */
TRIGC_INLINE trigc_status trigc_ini_each_of_members(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int64_t count, trigc_symbol name));

/* How each team type recruits. */
TRIGC_INLINE trigc_status trigc_ini_each_of_recruiting(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int64_t priority, int64_t group,
        int recruiter, int autocreate, int lends_members));

/* Each team type's script. A step that is not known has no name, and one that `writes` is for
 * `run_script_step`. */
TRIGC_INLINE trigc_status trigc_ini_each_of_script_steps(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, trigc_text name, int64_t argument,
        int writes));

/* The variables that each team type's script writes, in order. */
TRIGC_INLINE trigc_status trigc_ini_each_of_script_writes(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int is_global, int64_t index,
        int64_t value));

/* The names of the tags. */
TRIGC_INLINE trigc_status trigc_ini_each_of_tags(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol tag, trigc_text name));

/* The names of the locals. */
TRIGC_INLINE trigc_status trigc_ini_each_of_locals(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t index, trigc_text name));

/* The number that this engine gives each event that can be offered. */
TRIGC_INLINE trigc_status trigc_ini_each_of_events(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t event, trigc_text name));

/* The rest of this file defines the functions above. */

TRIGC_INLINE void trigc_ini_adapt_bee(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, trigc_entity, trigc_entity);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_bei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, trigc_entity, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_beis(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, trigc_entity, int64_t, trigc_symbol);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer,
      (trigc_symbol)args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_bi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_biii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer,
      args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_i(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_ini_adapt_ii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_iii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_iis(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t, trigc_symbol);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, (trigc_symbol)args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_is(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, trigc_symbol);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, (trigc_symbol)args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_v(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  ((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_ini_adapt_vb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (int)args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vbiiiiiiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int, int64_t, int64_t, int64_t, int64_t, int64_t,
      int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (int)args[0].integer, args[1].integer, args[2].integer,
      args[3].integer, args[4].integer, args[5].integer, args[6].integer, args[7].integer,
      args[8].integer);
}

TRIGC_INLINE void trigc_ini_adapt_ve(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_veb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vet(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_ini_adapt_vf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real);
}

TRIGC_INLINE void trigc_ini_adapt_vi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vib(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vibb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer, (int)args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_viibi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, int, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, (int)args[2].integer,
      args[3].integer);
}

TRIGC_INLINE void trigc_ini_adapt_viii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_viiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer, args[3].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vit(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_ini_adapt_vitb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, (int)args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_viti(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vitk(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, trigc_ticks);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vk(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_ticks);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vs(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsbii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (int)args[1].integer,
      args[2].integer, args[3].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsbs(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (int)args[1].integer,
      (trigc_symbol)args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsiibbb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t, int64_t, int, int, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer, args[2].integer,
      (int)args[3].integer, (int)args[4].integer, (int)args[5].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsis(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer,
      (trigc_symbol)args[2].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vsk(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_ticks);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vssitbbbi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, int64_t, trigc_text, int,
      int, int, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      args[2].integer, args[3].text, (int)args[4].integer, (int)args[5].integer,
      (int)args[6].integer, args[7].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vst(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_ini_adapt_vstib(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_text, int64_t, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].text, args[2].integer,
      (int)args[3].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vstiib(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_text, int64_t, int64_t, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].text, args[2].integer,
      args[3].integer, (int)args[4].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE void trigc_ini_adapt_vti(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vtiib(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, int64_t, int64_t, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer, args[2].integer,
      (int)args[3].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vtiiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, int64_t, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer, args[2].integer, args[3].integer,
      args[4].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vtk(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_ticks);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer);
}

TRIGC_INLINE void trigc_ini_adapt_vtsisiis(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_symbol, int64_t, trigc_symbol,
      int64_t, int64_t, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, (trigc_symbol)args[1].integer, args[2].integer,
      (trigc_symbol)args[3].integer, args[4].integer, args[5].integer,
      (trigc_symbol)args[6].integer);
}

TRIGC_INLINE trigc_status trigc_ini_define(
    trigc_linker *linker, const trigc_ini_callbacks *callbacks) {
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
  if (!status) status = trigc_typed_define(linker, "ini", "difficulty", "-> int",
      trigc_ini_adapt_i, (trigc_typed_callback)callbacks->difficulty);
  if (!status) status = trigc_typed_define(linker, "ini", "house_position", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->house_position);
  if (!status) status = trigc_typed_define(linker, "ini", "house_number", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->house_number);
  if (!status) status = trigc_typed_define(linker, "ini", "take_tag", "entity entity -> bool",
      trigc_ini_adapt_bee, (trigc_typed_callback)callbacks->take_tag);
  if (!status) status = trigc_typed_define(linker, "ini", "is_outside_play", "int -> bool",
      trigc_ini_adapt_bi, (trigc_typed_callback)callbacks->is_outside_play);
  if (!status) status = trigc_typed_define(linker, "ini", "same_zone", "int int int -> bool",
      trigc_ini_adapt_biii, (trigc_typed_callback)callbacks->same_zone);
  if (!status) status = trigc_typed_define(linker, "ini", "is_near_waypoint", "entity int -> bool",
      trigc_ini_adapt_bei, (trigc_typed_callback)callbacks->is_near_waypoint);
  if (!status) status = trigc_typed_define(linker, "ini", "is_discovered", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->is_discovered);
  if (!status) status = trigc_typed_define(linker, "ini", "unit_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->unit_count);
  if (!status) status = trigc_typed_define(linker, "ini", "building_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->building_count);
  if (!status) status = trigc_typed_define(linker, "ini", "holding_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->holding_count);
  if (!status) status = trigc_typed_define(linker, "ini", "naval_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->naval_count);
  if (!status) status = trigc_typed_define(linker, "ini", "land_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->land_count);
  if (!status) status = trigc_typed_define(linker, "ini", "factory_count", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->factory_count);
  if (!status) status = trigc_typed_define(linker, "ini", "credits", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->credits);
  if (!status) status = trigc_typed_define(linker, "ini", "power_surplus", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->power_surplus);
  if (!status) status = trigc_typed_define(linker, "ini", "buildings_lost", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->buildings_lost);
  if (!status) status = trigc_typed_define(linker, "ini", "units_lost", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->units_lost);
  if (!status) status = trigc_typed_define(linker, "ini", "last_building", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->last_building);
  if (!status) status = trigc_typed_define(linker, "ini", "last_vehicle", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->last_vehicle);
  if (!status) status = trigc_typed_define(linker, "ini", "last_infantry", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->last_infantry);
  if (!status) status = trigc_typed_define(linker, "ini", "last_aircraft", "int -> int",
      trigc_ini_adapt_ii, (trigc_typed_callback)callbacks->last_aircraft);
  if (!status) status = trigc_typed_define(linker, "ini", "buildings_of_type", "int int -> int",
      trigc_ini_adapt_iii, (trigc_typed_callback)callbacks->buildings_of_type);
  if (!status) status = trigc_typed_define(linker, "ini", "owned_count", "int symbol -> int",
      trigc_ini_adapt_iis, (trigc_typed_callback)callbacks->owned_count);
  if (!status) status = trigc_typed_define(linker, "ini", "type_count", "symbol -> int",
      trigc_ini_adapt_is, (trigc_typed_callback)callbacks->type_count);
  if (!status) status = trigc_typed_define(linker, "ini", "type_count_at", "int symbol -> int",
      trigc_ini_adapt_iis, (trigc_typed_callback)callbacks->type_count_at);
  if (!status) status = trigc_typed_define(linker, "ini", "listed_count_at", "int symbol -> int",
      trigc_ini_adapt_iis, (trigc_typed_callback)callbacks->listed_count_at);
  if (!status) status = trigc_typed_define(linker, "ini", "has_reverse_engineered",
      "int symbol -> int", trigc_ini_adapt_iis,
      (trigc_typed_callback)callbacks->has_reverse_engineered);
  if (!status) status = trigc_typed_define(linker, "ini", "light", "-> int", trigc_ini_adapt_i,
      (trigc_typed_callback)callbacks->light);
  if (!status) status = trigc_typed_define(linker, "ini", "object_is", "entity int symbol -> bool",
      trigc_ini_adapt_beis, (trigc_typed_callback)callbacks->object_is);
  if (!status) status = trigc_typed_define(linker, "ini", "object_is_listed",
      "entity int symbol -> bool", trigc_ini_adapt_beis,
      (trigc_typed_callback)callbacks->object_is_listed);
  if (!status) status = trigc_typed_define(linker, "ini", "winner_is", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->winner_is);
  if (!status) status = trigc_typed_define(linker, "ini", "loser_is", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->loser_is);
  if (!status) status = trigc_typed_define(linker, "ini", "begin_production", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->begin_production);
  if (!status) status = trigc_typed_define(linker, "ini", "create_team", "symbol",
      trigc_ini_adapt_vs, (trigc_typed_callback)callbacks->create_team);
  if (!status) status = trigc_typed_define(linker, "ini", "disband_team", "symbol",
      trigc_ini_adapt_vs, (trigc_typed_callback)callbacks->disband_team);
  if (!status) status = trigc_typed_define(linker, "ini", "all_hunt", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->all_hunt);
  if (!status) status = trigc_typed_define(linker, "ini", "reinforce", "symbol",
      trigc_ini_adapt_vs, (trigc_typed_callback)callbacks->reinforce);
  if (!status) status = trigc_typed_define(linker, "ini", "flare", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->flare);
  if (!status) status = trigc_typed_define(linker, "ini", "fire_sale", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->fire_sale);
  if (!status) status = trigc_typed_define(linker, "ini", "play_movie", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->play_movie);
  if (!status) status = trigc_typed_define(linker, "ini", "show_text", "text", trigc_ini_adapt_vt,
      (trigc_typed_callback)callbacks->show_text);
  if (!status) status = trigc_typed_define(linker, "ini", "autocreate", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->autocreate);
  if (!status) status = trigc_typed_define(linker, "ini", "change_owner", "entity int",
      trigc_ini_adapt_vei, (trigc_typed_callback)callbacks->change_owner);
  if (!status) status = trigc_typed_define(linker, "ini", "reveal_all", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->reveal_all);
  if (!status) status = trigc_typed_define(linker, "ini", "reveal_around", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->reveal_around);
  if (!status) status = trigc_typed_define(linker, "ini", "reveal_zone", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->reveal_zone);
  if (!status) status = trigc_typed_define(linker, "ini", "play_sound", "text", trigc_ini_adapt_vt,
      (trigc_typed_callback)callbacks->play_sound);
  if (!status) status = trigc_typed_define(linker, "ini", "play_music", "text", trigc_ini_adapt_vt,
      (trigc_typed_callback)callbacks->play_music);
  if (!status) status = trigc_typed_define(linker, "ini", "play_speech", "text",
      trigc_ini_adapt_vt, (trigc_typed_callback)callbacks->play_speech);
  if (!status) status = trigc_typed_define(linker, "ini", "base_building", "int bool",
      trigc_ini_adapt_vib, (trigc_typed_callback)callbacks->base_building);
  if (!status) status = trigc_typed_define(linker, "ini", "grow_shroud", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->grow_shroud);
  if (!status) status = trigc_typed_define(linker, "ini", "destroy_attached", "entity int",
      trigc_ini_adapt_vei, (trigc_typed_callback)callbacks->destroy_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "grant_superweapon_once", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->grant_superweapon_once);
  if (!status) status = trigc_typed_define(linker, "ini", "grant_superweapon", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->grant_superweapon);
  if (!status) status = trigc_typed_define(linker, "ini", "preferred_target", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->preferred_target);
  if (!status) status = trigc_typed_define(linker, "ini", "change_owner_all", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->change_owner_all);
  if (!status) status = trigc_typed_define(linker, "ini", "make_ally", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->make_ally);
  if (!status) status = trigc_typed_define(linker, "ini", "make_enemy", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->make_enemy);
  if (!status) status = trigc_typed_define(linker, "ini", "change_zoom", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->change_zoom);
  if (!status) status = trigc_typed_define(linker, "ini", "resize_playable_area",
      "int int int int", trigc_ini_adapt_viiii,
      (trigc_typed_callback)callbacks->resize_playable_area);
  if (!status) status = trigc_typed_define(linker, "ini", "play_anim", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->play_anim);
  if (!status) status = trigc_typed_define(linker, "ini", "explosion", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->explosion);
  if (!status) status = trigc_typed_define(linker, "ini", "voxel_anim", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->voxel_anim);
  if (!status) status = trigc_typed_define(linker, "ini", "storm_start", "ticks",
      trigc_ini_adapt_vk, (trigc_typed_callback)callbacks->storm_start);
  if (!status) status = trigc_typed_define(linker, "ini", "storm_stop", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->storm_stop);
  if (!status) status = trigc_typed_define(linker, "ini", "lock_input", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->lock_input);
  if (!status) status = trigc_typed_define(linker, "ini", "unlock_input", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->unlock_input);
  if (!status) status = trigc_typed_define(linker, "ini", "scroll_camera", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->scroll_camera);
  if (!status) status = trigc_typed_define(linker, "ini", "zoom_in", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->zoom_in);
  if (!status) status = trigc_typed_define(linker, "ini", "zoom_out", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->zoom_out);
  if (!status) status = trigc_typed_define(linker, "ini", "reshroud", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->reshroud);
  if (!status) status = trigc_typed_define(linker, "ini", "spotlight_mode", "entity int",
      trigc_ini_adapt_vei, (trigc_typed_callback)callbacks->spotlight_mode);
  if (!status) status = trigc_typed_define(linker, "ini", "radar_event", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->radar_event);
  if (!status) status = trigc_typed_define(linker, "ini", "meteor_shower", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->meteor_shower);
  if (!status) status = trigc_typed_define(linker, "ini", "reduce_tiberium", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->reduce_tiberium);
  if (!status) status = trigc_typed_define(linker, "ini", "sell_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->sell_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "power_off_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->power_off_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "power_on_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->power_on_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "damage_at", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->damage_at);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_small", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->flash_small);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_medium", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->flash_medium);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_large", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->flash_large);
  if (!status) status = trigc_typed_define(linker, "ini", "announce_win", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->announce_win);
  if (!status) status = trigc_typed_define(linker, "ini", "announce_lose", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->announce_lose);
  if (!status) status = trigc_typed_define(linker, "ini", "force_end", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->force_end);
  if (!status) status = trigc_typed_define(linker, "ini", "light_step", "float",
      trigc_ini_adapt_vf, (trigc_typed_callback)callbacks->light_step);
  if (!status) status = trigc_typed_define(linker, "ini", "light_rate", "float",
      trigc_ini_adapt_vf, (trigc_typed_callback)callbacks->light_rate);
  if (!status) status = trigc_typed_define(linker, "ini", "light_level", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->light_level);
  if (!status) status = trigc_typed_define(linker, "ini", "ai_triggers_on", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->ai_triggers_on);
  if (!status) status = trigc_typed_define(linker, "ini", "ai_triggers_off", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->ai_triggers_off);
  if (!status) status = trigc_typed_define(linker, "ini", "ratio_ai_trigger_teams", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->ratio_ai_trigger_teams);
  if (!status) status = trigc_typed_define(linker, "ini", "ratio_team_aircraft", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->ratio_team_aircraft);
  if (!status) status = trigc_typed_define(linker, "ini", "ratio_team_infantry", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->ratio_team_infantry);
  if (!status) status = trigc_typed_define(linker, "ini", "ratio_team_vehicles", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->ratio_team_vehicles);
  if (!status) status = trigc_typed_define(linker, "ini", "reinforce_at", "symbol int",
      trigc_ini_adapt_vsi, (trigc_typed_callback)callbacks->reinforce_at);
  if (!status) status = trigc_typed_define(linker, "ini", "wake_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->wake_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "wake_sleepers", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->wake_sleepers);
  if (!status) status = trigc_typed_define(linker, "ini", "wake_harmless", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->wake_harmless);
  if (!status) status = trigc_typed_define(linker, "ini", "wake_group", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->wake_group);
  if (!status) status = trigc_typed_define(linker, "ini", "vein_growth", "bool",
      trigc_ini_adapt_vb, (trigc_typed_callback)callbacks->vein_growth);
  if (!status) status = trigc_typed_define(linker, "ini", "resource_growth", "bool",
      trigc_ini_adapt_vb, (trigc_typed_callback)callbacks->resource_growth);
  if (!status) status = trigc_typed_define(linker, "ini", "ice_growth", "bool", trigc_ini_adapt_vb,
      (trigc_typed_callback)callbacks->ice_growth);
  if (!status) status = trigc_typed_define(linker, "ini", "add_particles", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->add_particles);
  if (!status) status = trigc_typed_define(linker, "ini", "remove_particles", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->remove_particles);
  if (!status) status = trigc_typed_define(linker, "ini", "lightning_bolt", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->lightning_bolt);
  if (!status) status = trigc_typed_define(linker, "ini", "berserk_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->berserk_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "firestorm_on", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->firestorm_on);
  if (!status) status = trigc_typed_define(linker, "ini", "firestorm_off", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->firestorm_off);
  if (!status) status = trigc_typed_define(linker, "ini", "ion_cannon", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->ion_cannon);
  if (!status) status = trigc_typed_define(linker, "ini", "missile_strike", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->missile_strike);
  if (!status) status = trigc_typed_define(linker, "ini", "chem_missile", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->chem_missile);
  if (!status) status = trigc_typed_define(linker, "ini", "toggle_train_cargo", "",
      trigc_ini_adapt_v, (trigc_typed_callback)callbacks->toggle_train_cargo);
  if (!status) status = trigc_typed_define(linker, "ini", "play_sound_random", "text",
      trigc_ini_adapt_vt, (trigc_typed_callback)callbacks->play_sound_random);
  if (!status) status = trigc_typed_define(linker, "ini", "play_sound_at", "text int",
      trigc_ini_adapt_vti, (trigc_typed_callback)callbacks->play_sound_at);
  if (!status) status = trigc_typed_define(linker, "ini", "play_radar_movie", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->play_radar_movie);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_team", "symbol ticks",
      trigc_ini_adapt_vsk, (trigc_typed_callback)callbacks->flash_team);
  if (!status) status = trigc_typed_define(linker, "ini", "speech_off", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->speech_off);
  if (!status) status = trigc_typed_define(linker, "ini", "speech_on", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->speech_on);
  if (!status) status = trigc_typed_define(linker, "ini", "set_group", "entity int",
      trigc_ini_adapt_vei, (trigc_typed_callback)callbacks->set_group);
  if (!status) status = trigc_typed_define(linker, "ini", "talk_bubble", "symbol int",
      trigc_ini_adapt_vsi, (trigc_typed_callback)callbacks->talk_bubble);
  if (!status) status = trigc_typed_define(linker, "ini", "give_credits", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->give_credits);
  if (!status) status = trigc_typed_define(linker, "ini", "short_game_on", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->short_game_on);
  if (!status) status = trigc_typed_define(linker, "ini", "short_game_off", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->short_game_off);
  if (!status) status = trigc_typed_define(linker, "ini", "print_difficulty", "",
      trigc_ini_adapt_v, (trigc_typed_callback)callbacks->print_difficulty);
  if (!status) status = trigc_typed_define(linker, "ini", "create_building_at", "int int bool int",
      trigc_ini_adapt_viibi, (trigc_typed_callback)callbacks->create_building_at);
  if (!status) status = trigc_typed_define(linker, "ini", "defeat_house", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->defeat_house);
  if (!status) status = trigc_typed_define(linker, "ini", "promote_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->promote_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "ally_reveal_on", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->ally_reveal_on);
  if (!status) status = trigc_typed_define(linker, "ini", "ally_reveal_off", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->ally_reveal_off);
  if (!status) status = trigc_typed_define(linker, "ini", "autosave", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->autosave);
  if (!status) status = trigc_typed_define(linker, "ini", "remove_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->remove_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "assign_mission_all", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->assign_mission_all);
  if (!status) status = trigc_typed_define(linker, "ini", "ally_one_way", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->ally_one_way);
  if (!status) status = trigc_typed_define(linker, "ini", "enemy_one_way", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->enemy_one_way);
  if (!status) status = trigc_typed_define(linker, "ini", "print_global", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->print_global);
  if (!status) status = trigc_typed_define(linker, "ini", "print_local", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->print_local);
  if (!status) status = trigc_typed_define(linker, "ini", "enable_templated_text", "text int",
      trigc_ini_adapt_vti, (trigc_typed_callback)callbacks->enable_templated_text);
  if (!status) status = trigc_typed_define(linker, "ini", "disable_templated_text", "",
      trigc_ini_adapt_v, (trigc_typed_callback)callbacks->disable_templated_text);
  if (!status) status = trigc_typed_define(linker, "ini", "adjust_house_modifier", "int int int",
      trigc_ini_adapt_viii, (trigc_typed_callback)callbacks->adjust_house_modifier);
  if (!status) status = trigc_typed_define(linker, "ini", "apply_iron_curtain", "entity bool",
      trigc_ini_adapt_veb, (trigc_typed_callback)callbacks->apply_iron_curtain);
  if (!status) status = trigc_typed_define(linker, "ini", "stop_sounds_at", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->stop_sounds_at);
  if (!status) status = trigc_typed_define(linker, "ini", "attach_sound", "entity text",
      trigc_ini_adapt_vet, (trigc_typed_callback)callbacks->attach_sound);
  if (!status) status = trigc_typed_define(linker, "ini", "detach_sound", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->detach_sound);
  if (!status) status = trigc_typed_define(linker, "ini", "reshroud_around", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->reshroud_around);
  if (!status) status = trigc_typed_define(linker, "ini", "lightning_storm", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->lightning_storm);
  if (!status) status = trigc_typed_define(linker, "ini", "timer_text", "text", trigc_ini_adapt_vt,
      (trigc_typed_callback)callbacks->timer_text);
  if (!status) status = trigc_typed_define(linker, "ini", "set_tech_level", "text int",
      trigc_ini_adapt_vti, (trigc_typed_callback)callbacks->set_tech_level);
  if (!status) status = trigc_typed_define(linker, "ini", "reinforce_by_chrono", "symbol int",
      trigc_ini_adapt_vsi, (trigc_typed_callback)callbacks->reinforce_by_chrono);
  if (!status) status = trigc_typed_define(linker, "ini", "create_crate", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->create_crate);
  if (!status) status = trigc_typed_define(linker, "ini", "iron_curtain", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->iron_curtain);
  if (!status) status = trigc_typed_define(linker, "ini", "pause_game", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->pause_game);
  if (!status) status = trigc_typed_define(linker, "ini", "evict_attached", "entity",
      trigc_ini_adapt_ve, (trigc_typed_callback)callbacks->evict_attached);
  if (!status) status = trigc_typed_define(linker, "ini", "jump_camera", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->jump_camera);
  if (!status) status = trigc_typed_define(linker, "ini", "cheer", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->cheer);
  if (!status) status = trigc_typed_define(linker, "ini", "sidebar_tab", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->sidebar_tab);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_cameo", "text ticks",
      trigc_ini_adapt_vtk, (trigc_typed_callback)callbacks->flash_cameo);
  if (!status) status = trigc_typed_define(linker, "ini", "play_radar_movie_paused", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->play_radar_movie_paused);
  if (!status) status = trigc_typed_define(linker, "ini", "clear_smudges", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->clear_smudges);
  if (!status) status = trigc_typed_define(linker, "ini", "destroy_all", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->destroy_all);
  if (!status) status = trigc_typed_define(linker, "ini", "destroy_buildings", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->destroy_buildings);
  if (!status) status = trigc_typed_define(linker, "ini", "destroy_land_units", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->destroy_land_units);
  if (!status) status = trigc_typed_define(linker, "ini", "destroy_naval_units", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->destroy_naval_units);
  if (!status) status = trigc_typed_define(linker, "ini", "mind_control_base", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->mind_control_base);
  if (!status) status = trigc_typed_define(linker, "ini", "release_base", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->release_base);
  if (!status) status = trigc_typed_define(linker, "ini", "create_building", "int text int",
      trigc_ini_adapt_viti, (trigc_typed_callback)callbacks->create_building);
  if (!status) status = trigc_typed_define(linker, "ini", "restore_start_units", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->restore_start_units);
  if (!status) status = trigc_typed_define(linker, "ini", "chrono_screen", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->chrono_screen);
  if (!status) status = trigc_typed_define(linker, "ini", "teleport_all", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->teleport_all);
  if (!status) status = trigc_typed_define(linker, "ini", "superweapon_charge", "int int int",
      trigc_ini_adapt_viii, (trigc_typed_callback)callbacks->superweapon_charge);
  if (!status) status = trigc_typed_define(linker, "ini", "restore_start_buildings", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->restore_start_buildings);
  if (!status) status = trigc_typed_define(linker, "ini", "flash_buildings", "int text ticks",
      trigc_ini_adapt_vitk, (trigc_typed_callback)callbacks->flash_buildings);
  if (!status) status = trigc_typed_define(linker, "ini", "superweapon_recharge_time",
      "int int int", trigc_ini_adapt_viii,
      (trigc_typed_callback)callbacks->superweapon_recharge_time);
  if (!status) status = trigc_typed_define(linker, "ini", "superweapon_recharge_reset", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->superweapon_recharge_reset);
  if (!status) status = trigc_typed_define(linker, "ini", "superweapon_reset", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->superweapon_reset);
  if (!status) status = trigc_typed_define(linker, "ini", "set_target_cell", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->set_target_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "clear_target_cell", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->clear_target_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "set_base_cell", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->set_base_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "clear_base_cell", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->clear_base_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "radar_blackout", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->radar_blackout);
  if (!status) status = trigc_typed_define(linker, "ini", "set_defense_cell", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->set_defense_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "clear_defense_cell", "int",
      trigc_ini_adapt_vi, (trigc_typed_callback)callbacks->clear_defense_cell);
  if (!status) status = trigc_typed_define(linker, "ini", "tint_red", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->tint_red);
  if (!status) status = trigc_typed_define(linker, "ini", "tint_green", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->tint_green);
  if (!status) status = trigc_typed_define(linker, "ini", "tint_blue", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->tint_blue);
  if (!status) status = trigc_typed_define(linker, "ini", "camera_home", "", trigc_ini_adapt_v,
      (trigc_typed_callback)callbacks->camera_home);
  if (!status) status = trigc_typed_define(linker, "ini", "add_aux_power", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->add_aux_power);
  if (!status) status = trigc_typed_define(linker, "ini", "kill_driver", "entity int",
      trigc_ini_adapt_vei, (trigc_typed_callback)callbacks->kill_driver);
  if (!status) status = trigc_typed_define(linker, "ini", "eva_voice", "int", trigc_ini_adapt_vi,
      (trigc_typed_callback)callbacks->eva_voice);
  if (!status) status = trigc_typed_define(linker, "ini", "save_game", "text", trigc_ini_adapt_vt,
      (trigc_typed_callback)callbacks->save_game);
  if (!status) status = trigc_typed_define(linker, "ini", "print_variable_value", "int bool",
      trigc_ini_adapt_vib, (trigc_typed_callback)callbacks->print_variable_value);
  if (!status) status = trigc_typed_define(linker, "ini", "run_super_weapon_at_location",
      "int int int int", trigc_ini_adapt_viiii,
      (trigc_typed_callback)callbacks->run_super_weapon_at_location);
  if (!status) status = trigc_typed_define(linker, "ini", "run_super_weapon_at_waypoint",
      "int int int", trigc_ini_adapt_viii,
      (trigc_typed_callback)callbacks->run_super_weapon_at_waypoint);
  if (!status) status = trigc_typed_define(linker, "ini", "toggle_mcv_redeploy", "bool",
      trigc_ini_adapt_vb, (trigc_typed_callback)callbacks->toggle_mcv_redeploy);
  if (!status) status = trigc_typed_define(linker, "ini", "edit_anger_node", "int int int int",
      trigc_ini_adapt_viiii, (trigc_typed_callback)callbacks->edit_anger_node);
  if (!status) status = trigc_typed_define(linker, "ini", "clear_anger_node", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->clear_anger_node);
  if (!status) status = trigc_typed_define(linker, "ini", "set_force_enemy", "int int",
      trigc_ini_adapt_vii, (trigc_typed_callback)callbacks->set_force_enemy);
  if (!status) status = trigc_typed_define(linker, "ini", "create_banner_local",
      "text int int int int", trigc_ini_adapt_vtiiii,
      (trigc_typed_callback)callbacks->create_banner_local);
  if (!status) status = trigc_typed_define(linker, "ini", "create_banner_global",
      "text int int int int", trigc_ini_adapt_vtiiii,
      (trigc_typed_callback)callbacks->create_banner_global);
  if (!status) status = trigc_typed_define(linker, "ini", "delete_banner", "text",
      trigc_ini_adapt_vt, (trigc_typed_callback)callbacks->delete_banner);
  return status;
}

TRIGC_INLINE trigc_status trigc_ini_general_pass(trigc_game *game) {
  static trigc_typed_export called_ = {"ini", "general_pass", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_house_pass(trigc_game *game) {
  static trigc_typed_export called_ = {"ini", "house_pass", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_end_frame(trigc_game *game) {
  static trigc_typed_export called_ = {"ini", "end_frame", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_shared_tag(trigc_game *game, trigc_symbol tag,
    trigc_entity *result) {
  static trigc_typed_export called_ = {"ini", "shared_tag", "symbol -> entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_team_tag(trigc_game *game, trigc_symbol team,
    trigc_entity *result) {
  static trigc_typed_export called_ = {"ini", "team_tag", "symbol -> entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = team;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_team_gone(trigc_game *game, trigc_entity tag) {
  static trigc_typed_export called_ = {"ini", "team_gone", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_attach(trigc_game *game, trigc_entity tag) {
  static trigc_typed_export called_ = {"ini", "attach", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_detach(trigc_game *game, trigc_entity tag) {
  static trigc_typed_export called_ = {"ini", "detach", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_transfers(trigc_game *game, trigc_entity tag, int *result) {
  static trigc_typed_export called_ = {"ini", "transfers", "entity -> bool", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = (int)values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_offer(trigc_game *game, trigc_entity tag, int64_t event,
    trigc_entity object, int64_t position, trigc_symbol subject, int *result) {
  static trigc_typed_export called_ = {"ini", "offer", "entity int entity int symbol -> bool", 0};
  trigc_value values_[6];
  trigc_status status_;
  values_[0].integer = tag;
  values_[1].integer = event;
  values_[2].integer = object;
  values_[3].integer = position;
  values_[4].integer = subject;
  status_ = trigc_typed_call(game, &called_, values_, 5, &values_[5]);
  if (!status_ && result) *result = (int)values_[5].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_offer_to_cell(trigc_game *game, int64_t cell, int64_t event,
    trigc_entity object, int64_t position) {
  static trigc_typed_export called_ = {"ini", "offer_to_cell", "int int entity int", 0};
  trigc_value values_[5];
  trigc_status status_;
  values_[0].integer = cell;
  values_[1].integer = event;
  values_[2].integer = object;
  values_[3].integer = position;
  status_ = trigc_typed_call(game, &called_, values_, 4, &values_[4]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_offer_to_house(trigc_game *game, int64_t owner, int64_t event,
    trigc_entity object, int64_t position, trigc_symbol subject) {
  static trigc_typed_export called_ = {"ini", "offer_to_house", "int int entity int symbol", 0};
  trigc_value values_[6];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = event;
  values_[2].integer = object;
  values_[3].integer = position;
  values_[4].integer = subject;
  status_ = trigc_typed_call(game, &called_, values_, 5, &values_[5]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_offer_to_all(trigc_game *game, int64_t event,
    trigc_symbol subject) {
  static trigc_typed_export called_ = {"ini", "offer_to_all", "int symbol", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = event;
  values_[1].integer = subject;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_crate_picked(trigc_game *game) {
  static trigc_typed_export called_ = {"ini", "crate_picked", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_movement_zone(trigc_game *game, trigc_text name,
    int64_t *result) {
  static trigc_typed_export called_ = {"ini", "movement_zone", "text -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].text = name;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_enter_cell(trigc_game *game, trigc_entity object,
    int64_t position, int64_t cell, int64_t movement_zone, int cloaked, int flying,
    int under_bridge) {
  static trigc_typed_export called_ = {"ini", "enter_cell", "entity int int int bool bool bool", 0};
  trigc_value values_[8];
  trigc_status status_;
  values_[0].integer = object;
  values_[1].integer = position;
  values_[2].integer = cell;
  values_[3].integer = movement_zone;
  values_[4].integer = cloaked;
  values_[5].integer = flying;
  values_[6].integer = under_bridge;
  status_ = trigc_typed_call(game, &called_, values_, 7, &values_[7]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_variable(trigc_game *game, int is_global, int64_t index,
    int64_t *result) {
  static trigc_typed_export called_ = {"ini", "variable", "bool int -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = is_global;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_set_variable(trigc_game *game, int is_global, int64_t index,
    int64_t value) {
  static trigc_typed_export called_ = {"ini", "set_variable", "bool int int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = is_global;
  values_[1].integer = index;
  values_[2].integer = value;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_mission_timer(trigc_game *game, trigc_ticks *result) {
  static trigc_typed_export called_ = {"ini", "mission_timer", "-> ticks", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  if (!status_ && result) *result = values_[0].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_victory_is_held(trigc_game *game, int64_t position,
    int *result) {
  static trigc_typed_export called_ = {"ini", "victory_is_held", "int -> bool", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = position;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = (int)values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_is_tag(trigc_game *game, trigc_entity instance,
    trigc_symbol tag, int *result) {
  static trigc_typed_export called_ = {"ini", "is_tag", "entity symbol -> bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = instance;
  values_[1].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (int)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_run_script_step(trigc_game *game, trigc_symbol team,
    int64_t line) {
  static trigc_typed_export called_ = {"ini", "run_script_step", "symbol int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = team;
  values_[1].integer = line;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_ini_each_of_battlefield(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int campaign, int64_t player, int64_t width,
        int64_t height, int64_t play_left, int64_t play_top, int64_t play_width, int64_t play_height,
        int64_t light)) {
  return trigc_typed_rows(game, "battlefield", "bool int int int int int int int int",
      trigc_ini_adapt_vbiiiiiiii, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_house_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t house, trigc_text name, int playable)) {
  return trigc_typed_rows(game, "house_types", "int text bool", trigc_ini_adapt_vitb,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_houses(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, int64_t house, int64_t credits,
        int human)) {
  return trigc_typed_rows(game, "houses", "text int int bool", trigc_ini_adapt_vtiib,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_object_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol name, trigc_symbol kind, int64_t index,
        trigc_text movement_zone, int naval, int factory, int transport, int64_t power)) {
  return trigc_typed_rows(game, "object_types", "symbol symbol int text bool bool bool int",
      trigc_ini_adapt_vssitbbbi, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_objects(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text key, trigc_symbol kind, int64_t house,
        trigc_symbol name, int64_t health, int64_t cell, trigc_symbol tag)) {
  return trigc_typed_rows(game, "objects", "text symbol int symbol int int symbol",
      trigc_ini_adapt_vtsisiis, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_placements(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t group, int recruitable, int by_autocreate)) {
  return trigc_typed_rows(game, "placements", "int bool bool", trigc_ini_adapt_vibb,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_type_traits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol name, int insignificant,
        trigc_symbol deploys_into)) {
  return trigc_typed_rows(game, "type_traits", "symbol bool symbol", trigc_ini_adapt_vsbs,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_waypoints(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, int64_t cell)) {
  return trigc_typed_rows(game, "waypoints", "int int", trigc_ini_adapt_vii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_teams(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, trigc_text name, int64_t house,
        int64_t waypoint, int transports_only)) {
  return trigc_typed_rows(game, "teams", "symbol text int int bool", trigc_ini_adapt_vstiib,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_members(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int64_t count, trigc_symbol name)) {
  return trigc_typed_rows(game, "members", "symbol int symbol", trigc_ini_adapt_vsis,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_recruiting(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int64_t priority, int64_t group,
        int recruiter, int autocreate, int lends_members)) {
  return trigc_typed_rows(game, "recruiting", "symbol int int bool bool bool",
      trigc_ini_adapt_vsiibbb, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_script_steps(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, trigc_text name, int64_t argument,
        int writes)) {
  return trigc_typed_rows(game, "script_steps", "symbol text int bool", trigc_ini_adapt_vstib,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_script_writes(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol team, int is_global, int64_t index,
        int64_t value)) {
  return trigc_typed_rows(game, "script_writes", "symbol bool int int", trigc_ini_adapt_vsbii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_tags(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol tag, trigc_text name)) {
  return trigc_typed_rows(game, "tags", "symbol text", trigc_ini_adapt_vst,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_locals(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t index, trigc_text name)) {
  return trigc_typed_rows(game, "locals", "int text", trigc_ini_adapt_vit,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_ini_each_of_events(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t event, trigc_text name)) {
  return trigc_typed_rows(game, "events", "int text", trigc_ini_adapt_vit,
      (trigc_typed_callback)row);
}

#ifdef __cplusplus
}
#endif

#endif
