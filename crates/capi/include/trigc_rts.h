/* What a game and the scripts of the `rts` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_RTS_H
#define TRIGC_RTS_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How often to call `tick`. */
#define TRIGC_RTS_TICS_PER_SECOND 35
/* A `game_mode`: single player. */
#define TRIGC_RTS_MODE_SINGLE 0
/* A `game_mode`: co-op. */
#define TRIGC_RTS_MODE_COOP 1
/* A `game_mode`: deathmatch. */
#define TRIGC_RTS_MODE_DEATHMATCH 2
/* The choice of a player who closes a menu. */
#define TRIGC_RTS_MENU_CANCELLED 0

/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {
  /* From 1 to 5. */
  int64_t (*skill_level)(void *user, trigc_game *game);
  /* 0 for single player, 1 for co-op and 2 for deathmatch. */
  int64_t (*game_mode)(void *user, trigc_game *game);
  /* Those who start the level, all alive. */
  trigc_players (*players_in_game)(void *user, trigc_game *game);
  /* The player at this machine. Only the target edge-classic asks. */
  trigc_players (*local_player)(void *user, trigc_game *game);
  /* The height of a sector's floor. */
  float (*floor_height)(void *user, trigc_game *game, int64_t sector);
  /* The height of a sector's ceiling. */
  float (*ceiling_height)(void *user, trigc_game *game, int64_t sector);
  /* The index of the sector at a point. */
  int64_t (*sector_at)(void *user, trigc_game *game, float x, float y);
  /* Whether this level has ever had a thing of that name or editor number. */
  int (*has_existed)(void *user, trigc_game *game, trigc_symbol thing);
  /* How many things of that name or editor number are alive. */
  int64_t (*living_count)(void *user, trigc_game *game, trigc_symbol thing);
  /* The living thing of that name in the area with the next higher id, or none. Ids start at 1. */
  trigc_entity (*next_living_thing)(void *user, trigc_game *game, trigc_symbol thing,
      trigc_trigger area, trigc_entity after);
  /* How much of an item a player has: tics for a powerup, and 1 or 0 for a key, a weapon or a
   * state. */
  float (*player_amount)(void *user, trigc_game *game, int64_t player, trigc_symbol item);
  /* Stops the sound of a script that has ended. */
  void (*release_voice)(void *user, trigc_game *game, int64_t voice);
  /* Sends a thing that has reached a path node to a state. */
  void (*path_event)(void *user, trigc_game *game, trigc_symbol state, int64_t frame,
      trigc_entity thing);
  /* Shows text in the current slot. */
  void (*tip)(void *user, trigc_game *game, trigc_text text, trigc_ticks time, int sound,
      float scale, trigc_players players, int64_t slot);
  /* Shows a language entry in the current slot. */
  void (*tip_ldf)(void *user, trigc_game *game, trigc_symbol key, trigc_ticks time, int sound,
      float scale, trigc_players players, int64_t slot);
  /* Shows an image in the current slot. */
  void (*tip_graphic)(void *user, trigc_game *game, trigc_symbol image, trigc_ticks time,
      int sound, float scale, trigc_players players, int64_t slot);
  /* Picks the slot, from 1 to 45, for this script's later tips. The first is 1. */
  void (*tip_slot)(void *user, trigc_game *game, int64_t slot, trigc_players players);
  /* Moves the slot. A negative value leaves that axis alone. */
  void (*tip_set_pos)(void *user, trigc_game *game, float x, float y, trigc_players players,
      int64_t slot);
  /* Sets the colour of the slot's text. */
  void (*tip_set_colour)(void *user, trigc_game *game, trigc_symbol colour, trigc_players players,
      int64_t slot);
  /* Sets the slot's opacity, or fades to it over time. */
  void (*tip_set_trans)(void *user, trigc_game *game, float opacity, trigc_ticks time,
      trigc_players players, int64_t slot);
  /* Sets the slot's alignment. */
  void (*tip_set_align)(void *user, trigc_game *game, trigc_symbol align, trigc_players players,
      int64_t slot);
  /* Opens a menu of at most nine options, and suspends all triggers until it closes. */
  void (*show_menu)(void *user, trigc_game *game, trigc_text title, trigc_text option1,
      trigc_text option2, trigc_text option3, trigc_text option4, trigc_text option5,
      trigc_text option6, trigc_text option7, trigc_text option8, trigc_text option9,
      trigc_players players, trigc_symbol style);
  /* Opens a menu as SHOW_MENU does, with a language key for each text. */
  void (*show_menu_ldf)(void *user, trigc_game *game, trigc_symbol title, trigc_text option1,
      trigc_text option2, trigc_text option3, trigc_text option4, trigc_text option5,
      trigc_text option6, trigc_text option7, trigc_text option8, trigc_text option9,
      trigc_players players, trigc_symbol style);
  /* Sets the style of this script's later menus. */
  void (*menu_style)(void *user, trigc_game *game, trigc_symbol style, trigc_players players);
  /* Adds health, up to a limit of at most 200. */
  void (*healplayer)(void *user, trigc_game *game, float amount, float limit,
      trigc_players players);
  /* Adds armour of one colour, capped at the limit less all the armour worn before. */
  void (*givearmour)(void *user, trigc_game *game, trigc_symbol colour, float amount, float limit,
      trigc_players players);
  /* Damages players, with no attacker. */
  void (*damageplayer)(void *user, trigc_game *game, float amount, trigc_players players);
  /* Gives one benefit. */
  void (*give_benefit)(void *user, trigc_game *game, trigc_symbol item, float amount, float limit,
      trigc_symbol class_, trigc_players players);
  /* Takes one benefit away. */
  void (*lose_benefit)(void *user, trigc_game *game, trigc_symbol item, float amount, float limit,
      trigc_symbol class_, trigc_players players);
  /* Selects a weapon. An unknown name does nothing. */
  void (*switch_weapon)(void *user, trigc_game *game, trigc_symbol weapon, trigc_players players);
  /* Swaps one weapon type for another at once. */
  void (*replace_weapon)(void *user, trigc_game *game, trigc_symbol old, trigc_symbol new_,
      trigc_players players);
  /* If the weapon is owned, selects it at once and enters that state. */
  void (*weapon_event)(void *user, trigc_game *game, trigc_symbol weapon, trigc_symbol state,
      int64_t frame, trigc_players players);
  /* Moves the player to the first start, kills whatever stands there, and freezes the player for
   * 30 tics. */
  void (*teleport_to_start)(void *user, trigc_game *game, trigc_players players);
  /* Creates a thing, unless it does not fit. By default it stands at the bottom of the trigger's
   * centre. */
  void (*spawnthing)(void *user, trigc_game *game, trigc_symbol thing, float x, float y,
      float angle, float z, float slope, int64_t tag, trigc_trigger path);
  /* Creates a thing as SPAWNTHING does, with the ambush flag. */
  void (*spawnthing_ambush)(void *user, trigc_game *game, trigc_symbol thing, float x, float y,
      float angle, float z, float slope, int64_t tag, trigc_trigger path);
  /* Creates a thing as SPAWNTHING does, with its type's respawn effect. */
  void (*spawnthing_flash)(void *user, trigc_game *game, trigc_symbol thing, float x, float y,
      float angle, float z, float slope, int64_t tag, trigc_trigger path);
  /* Damages the live monsters in the area that match the type and the tag. */
  void (*damage_monsters)(void *user, trigc_game *game, trigc_symbol thing, float amount,
      int64_t tag, trigc_trigger area);
  /* Sends the matching live things in the area to a state, if they have it. */
  void (*thing_event)(void *user, trigc_game *game, trigc_symbol thing, trigc_symbol state,
      int64_t frame, int64_t tag, trigc_trigger area);
  /* Changes the type of matching things in the area and sends them to IDLE. */
  void (*replace_thing)(void *user, trigc_game *game, trigc_symbol old, trigc_symbol new_,
      trigc_trigger area);
  /* Applies a line special to the sectors or lines with that map tag. */
  void (*activate_linetype)(void *user, trigc_game *game, int64_t line_type, int64_t tag,
      trigc_players activator);
  /* Moves the floor or ceiling of the tagged sectors at once, by or to the amount, unless
   * something blocks it. */
  void (*move_sector)(void *user, trigc_game *game, int64_t tag, float amount, trigc_symbol plane,
      int absolute);
  /* Changes the light of the tagged sectors by or to the amount, rounded. */
  void (*light_sector)(void *user, trigc_game *game, int64_t tag, float amount, int absolute);
  /* Changes the fog of the tagged sectors. An absolute density is from 0 to 100%. */
  void (*fog_sector)(void *user, trigc_game *game, int64_t tag, trigc_symbol colour, float density,
      int absolute);
  /* Moves the floor or ceiling of the sector with this index by the amount. */
  void (*sectorv)(void *user, trigc_game *game, int64_t sector, float amount, trigc_symbol plane);
  /* Changes the light of the sector with this index by the amount. */
  void (*sectorl)(void *user, trigc_game *game, int64_t sector, float amount);
  /* Makes tagged lines block players and monsters. */
  void (*block_lines)(void *user, trigc_game *game, int64_t tag);
  /* Clears movement, sight and shot blocking on tagged two-sided lines. */
  void (*unblock_lines)(void *user, trigc_game *game, int64_t tag);
  /* Changes the texture of the tagged lines or sectors, or of the sky. A subtag other than 0 must
   * match the side's sector, or a line of the sector. */
  void (*change_tex)(void *user, trigc_game *game, trigc_symbol surface, trigc_symbol texture,
      int64_t tag, int64_t subtag);
  /* Plays a sound, by default at the trigger's centre. */
  void (*playsound)(void *user, trigc_game *game, trigc_symbol sound, float x, float y, float z,
      int64_t voice);
  /* Plays a sound at full volume, wherever the listener is. */
  void (*playsound_bossman)(void *user, trigc_game *game, trigc_symbol sound, float x, float y,
      float z, int64_t voice);
  /* Stops this instance's sound. */
  void (*killsound)(void *user, trigc_game *game, int64_t voice);
  /* Loops a playlist entry. */
  void (*change_music)(void *user, trigc_game *game, int64_t entry);
  /* Plays a movie, during which no tic passes. */
  void (*play_movie)(void *user, trigc_game *game, trigc_symbol movie);
  /* Sets the skill, from 1 to 5, and whether monsters respawn and are fast. */
  void (*skill)(void *user, trigc_game *game, int64_t skill, int respawn, int fast);
  /* Ends the level by its normal exit after the delay. The script goes on meanwhile. */
  void (*exitlevel)(void *user, trigc_game *game, trigc_ticks delay);
  /* Ends the level by its secret exit after the delay. */
  void (*secretexit)(void *user, trigc_game *game, trigc_ticks delay);
  /* Leaves for this map in 5 tics. SKIP_ALL leaves out the screens in between. */
  void (*gotomap)(void *user, trigc_game *game, trigc_symbol map, int skip_all);
  /* Leaves in 5 tics for the start with this tag, which is above 0, in another map of the hub. */
  void (*hub_exit)(void *user, trigc_game *game, trigc_symbol map, int64_t tag);
  /* Ends the game and returns to the title screen. */
  void (*exitgame)(void *user, trigc_game *game);
} trigc_rts_callbacks;

/* Defines each callback that is not NULL, in a linker for "rts". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_rts_define(
    trigc_linker *linker, const trigc_rts_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */

/* Runs the triggers for one tic, unless a menu is open. */
TRIGC_INLINE trigc_status trigc_rts_tick(trigc_game *game);

/* A player enters the level after its start. Tell where next. */
TRIGC_INLINE trigc_status trigc_rts_player_joined(trigc_game *game, int64_t player);

/* A player leaves the game. */
TRIGC_INLINE trigc_status trigc_rts_player_left(trigc_game *game, int64_t player);

/* A player dies or respawns. */
TRIGC_INLINE trigc_status trigc_rts_player_life_changed(trigc_game *game, int64_t player,
    int alive);

/* Where a player's body is: once after the start, and whenever that changes. */
TRIGC_INLINE trigc_status trigc_rts_player_moved(trigc_game *game, int64_t player, float x,
    float y, float z, float radius, float height, int64_t sector, int64_t sector_tag);

/* A player presses or releases the use key. */
TRIGC_INLINE trigc_status trigc_rts_use_key_changed(trigc_game *game, int64_t player, int held);

/* Some answer of player_amount may have changed. Calling too often is harmless. */
TRIGC_INLINE trigc_status trigc_rts_amounts_changed(trigc_game *game);

/* Some floor or ceiling may have moved. Calling too often is harmless. */
TRIGC_INLINE trigc_status trigc_rts_heights_changed(trigc_game *game);

/* Some thing has appeared, gone or changed type. Calling too often is harmless. */
TRIGC_INLINE trigc_status trigc_rts_things_changed(trigc_game *game);

/* A thing has been killed. */
TRIGC_INLINE trigc_status trigc_rts_thing_killed(trigc_game *game, trigc_entity thing);

/* A player picks an option from 1, or cancels with 0. Whether that closed the menu. */
TRIGC_INLINE trigc_status trigc_rts_menu_answered(trigc_game *game, int64_t player, int64_t choice,
    int *result);

/* A thing on a path touches its node's area. The next node, or none. */
TRIGC_INLINE trigc_status trigc_rts_node_reached(trigc_game *game, trigc_trigger node,
    trigc_entity thing, trigc_trigger *result);

/* Enables or disables the scripts with a number for a tag, as a linedef does. A monster is no
 * players. */
TRIGC_INLINE trigc_status trigc_rts_switch_number(trigc_game *game, int64_t tag, int enable,
    trigc_players by);

/* The same for a word, in capitals. */
TRIGC_INLINE trigc_status trigc_rts_switch_word(trigc_game *game, trigc_symbol tag, int enable,
    trigc_players by);

/* The same for a script's name, in capitals and without underscores. */
TRIGC_INLINE trigc_status trigc_rts_switch_name(trigc_game *game, trigc_symbol name, int enable,
    trigc_players by);

/* Whether a script with that word for a tag remains and is enabled. */
TRIGC_INLINE trigc_status trigc_rts_is_word_enabled(trigc_game *game, trigc_symbol tag,
    int *result);

/* Whether some copy of that script remains and is enabled. */
TRIGC_INLINE trigc_status trigc_rts_is_trigger_enabled(trigc_game *game, trigc_trigger trigger,
    int *result);

/* Tables. Each function gives every row of one to `row`. */

/* The area of each trigger that is not everywhere. A negative half size or sector, or a sector tag
 * of 0, sets no bound. */
TRIGC_INLINE trigc_status trigc_rts_each_of_areas(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger trigger, float x, float y, float z,
        float half_x, float half_y, float half_z, int64_t sector, int64_t sector_tag));

/* The sectors of the unit's map in order, if the map was compiled with it. Like the next four, it
 * is for a game that has no level of its own. */
TRIGC_INLINE trigc_status trigc_rts_each_of_map_sectors(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float floor, float ceiling, float light, int64_t tag));

/* The map's lines that bound a sector or may switch a script tag. A side with no sector is -1, and
 * no tag is 0. */
TRIGC_INLINE trigc_status trigc_rts_each_of_map_lines(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float x1, float y1, float x2, float y2, int64_t front,
        int64_t back, int64_t enables, int64_t disables));

/* The map's things. The height counts from the floor, and the sets have skill 1 and single player
 * in bit 0. */
TRIGC_INLINE trigc_status trigc_rts_each_of_map_things(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, float x, float y, float z, int64_t tag,
        int64_t skills, int64_t modes));

/* The types that the map places or a script calls by number. */
TRIGC_INLINE trigc_status trigc_rts_each_of_thing_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol thing, int64_t number, float health,
        int is_monster));

/* How much a new player can carry of each kind of ammo, inventory item and counter that a script
 * gives or takes. */
TRIGC_INLINE trigc_status trigc_rts_each_of_player_limits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol item, float limit));

/* The rest of this file defines the functions above. */

TRIGC_INLINE void trigc_rts_adapt_bs(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int (*typed)(void *, trigc_game *, trigc_symbol);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, (trigc_symbol)args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_esge(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_symbol, trigc_trigger, trigc_entity);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, (trigc_symbol)args[0].integer,
      (trigc_trigger)args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_fi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef float (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).real = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_fis(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef float (*typed)(void *, trigc_game *, int64_t, trigc_symbol);
  (void)args, (void)result;
  (*result).real = ((typed)callback)(user, game, args[0].integer, (trigc_symbol)args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_i(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_rts_adapt_iff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, float, float);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].real, args[1].real);
}

TRIGC_INLINE void trigc_rts_adapt_is(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, trigc_symbol);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, (trigc_symbol)args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_p(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_players (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  (*result).integer = (int64_t)((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_rts_adapt_v(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  ((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_rts_adapt_vffffiiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, float, float, int64_t, int64_t,
      int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, args[2].real, args[3].real,
      args[4].integer, args[5].integer, args[6].integer, args[7].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vfffi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, float, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, args[2].real, args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vffp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vffpi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, trigc_players, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, (trigc_players)args[2].integer,
      args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vfkpi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, trigc_ticks, trigc_players, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].integer, (trigc_players)args[2].integer,
      args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vfp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vgffffffii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, float, float, float, float, float,
      float, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, args[1].real, args[2].real,
      args[3].real, args[4].real, args[5].real, args[6].real, args[7].integer, args[8].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vibb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer, (int)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vif(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real);
}

TRIGC_INLINE void trigc_rts_adapt_vifb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, (int)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vifffiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, float, float, int64_t, int64_t,
      int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, args[2].real, args[3].real,
      args[4].integer, args[5].integer, args[6].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vifs(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, (trigc_symbol)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vifsb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, trigc_symbol, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, (trigc_symbol)args[2].integer,
      (int)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_viip(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vip(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_visfb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_symbol, float, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (trigc_symbol)args[1].integer, args[2].real,
      (int)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vk(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_ticks);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_players)args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vs(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (int)args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real);
}

TRIGC_INLINE void trigc_rts_adapt_vsfffffig(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float, float, float, float, float,
      int64_t, trigc_trigger);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real, args[2].real,
      args[3].real, args[4].real, args[5].real, args[6].integer, (trigc_trigger)args[7].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsfffi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float, float, float, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real, args[2].real,
      args[3].real, args[4].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsffp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float, float, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real, args[2].real,
      (trigc_players)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsffsp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float, float, trigc_symbol,
      trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real, args[2].real,
      (trigc_symbol)args[3].integer, (trigc_players)args[4].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsfig(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, float, int64_t, trigc_trigger);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real, args[2].integer,
      (trigc_trigger)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsie(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsifb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, int64_t, float, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer, args[2].real,
      (int)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vskbfpi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_ticks, int, float, trigc_players,
      int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer,
      (int)args[2].integer, args[3].real, (trigc_players)args[4].integer, args[5].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vsp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vspi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_players, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_players)args[1].integer,
      args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vssg(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, trigc_trigger);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      (trigc_trigger)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vssii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      args[2].integer, args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vssiig(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, int64_t, int64_t,
      trigc_trigger);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      args[2].integer, args[3].integer, (trigc_trigger)args[4].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vssip(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, int64_t, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      args[2].integer, (trigc_players)args[3].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vssp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_symbol, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_symbol)args[1].integer,
      (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vstttttttttps(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_text, trigc_text, trigc_text,
      trigc_text, trigc_text, trigc_text, trigc_text, trigc_text, trigc_text, trigc_players,
      trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].text, args[2].text,
      args[3].text, args[4].text, args[5].text, args[6].text, args[7].text, args[8].text,
      args[9].text, (trigc_players)args[10].integer, (trigc_symbol)args[11].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vtkbfpi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_ticks, int, float, trigc_players,
      int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer, (int)args[2].integer, args[3].real,
      (trigc_players)args[4].integer, args[5].integer);
}

TRIGC_INLINE void trigc_rts_adapt_vttttttttttps(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_text, trigc_text, trigc_text,
      trigc_text, trigc_text, trigc_text, trigc_text, trigc_text, trigc_text, trigc_players,
      trigc_symbol);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].text, args[2].text, args[3].text,
      args[4].text, args[5].text, args[6].text, args[7].text, args[8].text, args[9].text,
      (trigc_players)args[10].integer, (trigc_symbol)args[11].integer);
}

TRIGC_INLINE trigc_status trigc_rts_define(
    trigc_linker *linker, const trigc_rts_callbacks *callbacks) {
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
  if (!status) status = trigc_typed_define(linker, "rts", "skill_level", "-> int",
      trigc_rts_adapt_i, (trigc_typed_callback)callbacks->skill_level);
  if (!status) status = trigc_typed_define(linker, "rts", "game_mode", "-> int", trigc_rts_adapt_i,
      (trigc_typed_callback)callbacks->game_mode);
  if (!status) status = trigc_typed_define(linker, "rts", "players_in_game", "-> players",
      trigc_rts_adapt_p, (trigc_typed_callback)callbacks->players_in_game);
  if (!status) status = trigc_typed_define(linker, "rts", "local_player", "-> players",
      trigc_rts_adapt_p, (trigc_typed_callback)callbacks->local_player);
  if (!status) status = trigc_typed_define(linker, "rts", "floor_height", "int -> float",
      trigc_rts_adapt_fi, (trigc_typed_callback)callbacks->floor_height);
  if (!status) status = trigc_typed_define(linker, "rts", "ceiling_height", "int -> float",
      trigc_rts_adapt_fi, (trigc_typed_callback)callbacks->ceiling_height);
  if (!status) status = trigc_typed_define(linker, "rts", "sector_at", "float float -> int",
      trigc_rts_adapt_iff, (trigc_typed_callback)callbacks->sector_at);
  if (!status) status = trigc_typed_define(linker, "rts", "has_existed", "symbol -> bool",
      trigc_rts_adapt_bs, (trigc_typed_callback)callbacks->has_existed);
  if (!status) status = trigc_typed_define(linker, "rts", "living_count", "symbol -> int",
      trigc_rts_adapt_is, (trigc_typed_callback)callbacks->living_count);
  if (!status) status = trigc_typed_define(linker, "rts", "next_living_thing",
      "symbol trigger entity -> entity", trigc_rts_adapt_esge,
      (trigc_typed_callback)callbacks->next_living_thing);
  if (!status) status = trigc_typed_define(linker, "rts", "player_amount", "int symbol -> float",
      trigc_rts_adapt_fis, (trigc_typed_callback)callbacks->player_amount);
  if (!status) status = trigc_typed_define(linker, "rts", "release_voice", "int",
      trigc_rts_adapt_vi, (trigc_typed_callback)callbacks->release_voice);
  if (!status) status = trigc_typed_define(linker, "rts", "path_event", "symbol int entity",
      trigc_rts_adapt_vsie, (trigc_typed_callback)callbacks->path_event);
  if (!status) status = trigc_typed_define(linker, "rts", "tip",
      "text ticks bool float players int", trigc_rts_adapt_vtkbfpi,
      (trigc_typed_callback)callbacks->tip);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_ldf",
      "symbol ticks bool float players int", trigc_rts_adapt_vskbfpi,
      (trigc_typed_callback)callbacks->tip_ldf);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_graphic",
      "symbol ticks bool float players int", trigc_rts_adapt_vskbfpi,
      (trigc_typed_callback)callbacks->tip_graphic);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_slot", "int players",
      trigc_rts_adapt_vip, (trigc_typed_callback)callbacks->tip_slot);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_set_pos", "float float players int",
      trigc_rts_adapt_vffpi, (trigc_typed_callback)callbacks->tip_set_pos);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_set_colour", "symbol players int",
      trigc_rts_adapt_vspi, (trigc_typed_callback)callbacks->tip_set_colour);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_set_trans",
      "float ticks players int", trigc_rts_adapt_vfkpi,
      (trigc_typed_callback)callbacks->tip_set_trans);
  if (!status) status = trigc_typed_define(linker, "rts", "tip_set_align", "symbol players int",
      trigc_rts_adapt_vspi, (trigc_typed_callback)callbacks->tip_set_align);
  if (!status) status = trigc_typed_define(linker, "rts", "show_menu",
      "text text text text text text text text text text players symbol",
      trigc_rts_adapt_vttttttttttps, (trigc_typed_callback)callbacks->show_menu);
  if (!status) status = trigc_typed_define(linker, "rts", "show_menu_ldf",
      "symbol text text text text text text text text text players symbol",
      trigc_rts_adapt_vstttttttttps, (trigc_typed_callback)callbacks->show_menu_ldf);
  if (!status) status = trigc_typed_define(linker, "rts", "menu_style", "symbol players",
      trigc_rts_adapt_vsp, (trigc_typed_callback)callbacks->menu_style);
  if (!status) status = trigc_typed_define(linker, "rts", "healplayer", "float float players",
      trigc_rts_adapt_vffp, (trigc_typed_callback)callbacks->healplayer);
  if (!status) status = trigc_typed_define(linker, "rts", "givearmour",
      "symbol float float players", trigc_rts_adapt_vsffp,
      (trigc_typed_callback)callbacks->givearmour);
  if (!status) status = trigc_typed_define(linker, "rts", "damageplayer", "float players",
      trigc_rts_adapt_vfp, (trigc_typed_callback)callbacks->damageplayer);
  if (!status) status = trigc_typed_define(linker, "rts", "give_benefit",
      "symbol float float symbol players", trigc_rts_adapt_vsffsp,
      (trigc_typed_callback)callbacks->give_benefit);
  if (!status) status = trigc_typed_define(linker, "rts", "lose_benefit",
      "symbol float float symbol players", trigc_rts_adapt_vsffsp,
      (trigc_typed_callback)callbacks->lose_benefit);
  if (!status) status = trigc_typed_define(linker, "rts", "switch_weapon", "symbol players",
      trigc_rts_adapt_vsp, (trigc_typed_callback)callbacks->switch_weapon);
  if (!status) status = trigc_typed_define(linker, "rts", "replace_weapon",
      "symbol symbol players", trigc_rts_adapt_vssp,
      (trigc_typed_callback)callbacks->replace_weapon);
  if (!status) status = trigc_typed_define(linker, "rts", "weapon_event",
      "symbol symbol int players", trigc_rts_adapt_vssip,
      (trigc_typed_callback)callbacks->weapon_event);
  if (!status) status = trigc_typed_define(linker, "rts", "teleport_to_start", "players",
      trigc_rts_adapt_vp, (trigc_typed_callback)callbacks->teleport_to_start);
  if (!status) status = trigc_typed_define(linker, "rts", "spawnthing",
      "symbol float float float float float int trigger", trigc_rts_adapt_vsfffffig,
      (trigc_typed_callback)callbacks->spawnthing);
  if (!status) status = trigc_typed_define(linker, "rts", "spawnthing_ambush",
      "symbol float float float float float int trigger", trigc_rts_adapt_vsfffffig,
      (trigc_typed_callback)callbacks->spawnthing_ambush);
  if (!status) status = trigc_typed_define(linker, "rts", "spawnthing_flash",
      "symbol float float float float float int trigger", trigc_rts_adapt_vsfffffig,
      (trigc_typed_callback)callbacks->spawnthing_flash);
  if (!status) status = trigc_typed_define(linker, "rts", "damage_monsters",
      "symbol float int trigger", trigc_rts_adapt_vsfig,
      (trigc_typed_callback)callbacks->damage_monsters);
  if (!status) status = trigc_typed_define(linker, "rts", "thing_event",
      "symbol symbol int int trigger", trigc_rts_adapt_vssiig,
      (trigc_typed_callback)callbacks->thing_event);
  if (!status) status = trigc_typed_define(linker, "rts", "replace_thing", "symbol symbol trigger",
      trigc_rts_adapt_vssg, (trigc_typed_callback)callbacks->replace_thing);
  if (!status) status = trigc_typed_define(linker, "rts", "activate_linetype", "int int players",
      trigc_rts_adapt_viip, (trigc_typed_callback)callbacks->activate_linetype);
  if (!status) status = trigc_typed_define(linker, "rts", "move_sector", "int float symbol bool",
      trigc_rts_adapt_vifsb, (trigc_typed_callback)callbacks->move_sector);
  if (!status) status = trigc_typed_define(linker, "rts", "light_sector", "int float bool",
      trigc_rts_adapt_vifb, (trigc_typed_callback)callbacks->light_sector);
  if (!status) status = trigc_typed_define(linker, "rts", "fog_sector", "int symbol float bool",
      trigc_rts_adapt_visfb, (trigc_typed_callback)callbacks->fog_sector);
  if (!status) status = trigc_typed_define(linker, "rts", "sectorv", "int float symbol",
      trigc_rts_adapt_vifs, (trigc_typed_callback)callbacks->sectorv);
  if (!status) status = trigc_typed_define(linker, "rts", "sectorl", "int float",
      trigc_rts_adapt_vif, (trigc_typed_callback)callbacks->sectorl);
  if (!status) status = trigc_typed_define(linker, "rts", "block_lines", "int", trigc_rts_adapt_vi,
      (trigc_typed_callback)callbacks->block_lines);
  if (!status) status = trigc_typed_define(linker, "rts", "unblock_lines", "int",
      trigc_rts_adapt_vi, (trigc_typed_callback)callbacks->unblock_lines);
  if (!status) status = trigc_typed_define(linker, "rts", "change_tex", "symbol symbol int int",
      trigc_rts_adapt_vssii, (trigc_typed_callback)callbacks->change_tex);
  if (!status) status = trigc_typed_define(linker, "rts", "playsound",
      "symbol float float float int", trigc_rts_adapt_vsfffi,
      (trigc_typed_callback)callbacks->playsound);
  if (!status) status = trigc_typed_define(linker, "rts", "playsound_bossman",
      "symbol float float float int", trigc_rts_adapt_vsfffi,
      (trigc_typed_callback)callbacks->playsound_bossman);
  if (!status) status = trigc_typed_define(linker, "rts", "killsound", "int", trigc_rts_adapt_vi,
      (trigc_typed_callback)callbacks->killsound);
  if (!status) status = trigc_typed_define(linker, "rts", "change_music", "int",
      trigc_rts_adapt_vi, (trigc_typed_callback)callbacks->change_music);
  if (!status) status = trigc_typed_define(linker, "rts", "play_movie", "symbol",
      trigc_rts_adapt_vs, (trigc_typed_callback)callbacks->play_movie);
  if (!status) status = trigc_typed_define(linker, "rts", "skill", "int bool bool",
      trigc_rts_adapt_vibb, (trigc_typed_callback)callbacks->skill);
  if (!status) status = trigc_typed_define(linker, "rts", "exitlevel", "ticks", trigc_rts_adapt_vk,
      (trigc_typed_callback)callbacks->exitlevel);
  if (!status) status = trigc_typed_define(linker, "rts", "secretexit", "ticks",
      trigc_rts_adapt_vk, (trigc_typed_callback)callbacks->secretexit);
  if (!status) status = trigc_typed_define(linker, "rts", "gotomap", "symbol bool",
      trigc_rts_adapt_vsb, (trigc_typed_callback)callbacks->gotomap);
  if (!status) status = trigc_typed_define(linker, "rts", "hub_exit", "symbol int",
      trigc_rts_adapt_vsi, (trigc_typed_callback)callbacks->hub_exit);
  if (!status) status = trigc_typed_define(linker, "rts", "exitgame", "", trigc_rts_adapt_v,
      (trigc_typed_callback)callbacks->exitgame);
  return status;
}

TRIGC_INLINE trigc_status trigc_rts_tick(trigc_game *game) {
  static trigc_typed_export called_ = {"rts", "tick", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_player_joined(trigc_game *game, int64_t player) {
  static trigc_typed_export called_ = {"rts", "player_joined", "int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = player;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_player_left(trigc_game *game, int64_t player) {
  static trigc_typed_export called_ = {"rts", "player_left", "int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = player;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_player_life_changed(trigc_game *game, int64_t player,
    int alive) {
  static trigc_typed_export called_ = {"rts", "player_life_changed", "int bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = player;
  values_[1].integer = alive;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_player_moved(trigc_game *game, int64_t player, float x,
    float y, float z, float radius, float height, int64_t sector, int64_t sector_tag) {
  static trigc_typed_export called_ = {"rts", "player_moved", "int float float float float float int int", 0};
  trigc_value values_[9];
  trigc_status status_;
  values_[0].integer = player;
  values_[1].real = x;
  values_[2].real = y;
  values_[3].real = z;
  values_[4].real = radius;
  values_[5].real = height;
  values_[6].integer = sector;
  values_[7].integer = sector_tag;
  status_ = trigc_typed_call(game, &called_, values_, 8, &values_[8]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_use_key_changed(trigc_game *game, int64_t player, int held) {
  static trigc_typed_export called_ = {"rts", "use_key_changed", "int bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = player;
  values_[1].integer = held;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_amounts_changed(trigc_game *game) {
  static trigc_typed_export called_ = {"rts", "amounts_changed", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_heights_changed(trigc_game *game) {
  static trigc_typed_export called_ = {"rts", "heights_changed", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_things_changed(trigc_game *game) {
  static trigc_typed_export called_ = {"rts", "things_changed", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_thing_killed(trigc_game *game, trigc_entity thing) {
  static trigc_typed_export called_ = {"rts", "thing_killed", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = thing;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_menu_answered(trigc_game *game, int64_t player, int64_t choice,
    int *result) {
  static trigc_typed_export called_ = {"rts", "menu_answered", "int int -> bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = player;
  values_[1].integer = choice;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (int)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_node_reached(trigc_game *game, trigc_trigger node,
    trigc_entity thing, trigc_trigger *result) {
  static trigc_typed_export called_ = {"rts", "node_reached", "trigger entity -> trigger", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = node;
  values_[1].integer = thing;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (trigc_trigger)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_switch_number(trigc_game *game, int64_t tag, int enable,
    trigc_players by) {
  static trigc_typed_export called_ = {"rts", "switch_number", "int bool players", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = tag;
  values_[1].integer = enable;
  values_[2].integer = (int64_t)by;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_switch_word(trigc_game *game, trigc_symbol tag, int enable,
    trigc_players by) {
  static trigc_typed_export called_ = {"rts", "switch_word", "symbol bool players", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = tag;
  values_[1].integer = enable;
  values_[2].integer = (int64_t)by;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_switch_name(trigc_game *game, trigc_symbol name, int enable,
    trigc_players by) {
  static trigc_typed_export called_ = {"rts", "switch_name", "symbol bool players", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = name;
  values_[1].integer = enable;
  values_[2].integer = (int64_t)by;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_is_word_enabled(trigc_game *game, trigc_symbol tag,
    int *result) {
  static trigc_typed_export called_ = {"rts", "is_word_enabled", "symbol -> bool", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = tag;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = (int)values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_is_trigger_enabled(trigc_game *game, trigc_trigger trigger,
    int *result) {
  static trigc_typed_export called_ = {"rts", "is_trigger_enabled", "trigger -> bool", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = trigger;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = (int)values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_rts_each_of_areas(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger trigger, float x, float y, float z,
        float half_x, float half_y, float half_z, int64_t sector, int64_t sector_tag)) {
  return trigc_typed_rows(game, "areas", "trigger float float float float float float int int",
      trigc_rts_adapt_vgffffffii, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_rts_each_of_map_sectors(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float floor, float ceiling, float light, int64_t tag)) {
  return trigc_typed_rows(game, "map_sectors", "float float float int", trigc_rts_adapt_vfffi,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_rts_each_of_map_lines(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float x1, float y1, float x2, float y2, int64_t front,
        int64_t back, int64_t enables, int64_t disables)) {
  return trigc_typed_rows(game, "map_lines", "float float float float int int int int",
      trigc_rts_adapt_vffffiiii, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_rts_each_of_map_things(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, float x, float y, float z, int64_t tag,
        int64_t skills, int64_t modes)) {
  return trigc_typed_rows(game, "map_things", "int float float float int int int",
      trigc_rts_adapt_vifffiii, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_rts_each_of_thing_types(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol thing, int64_t number, float health,
        int is_monster)) {
  return trigc_typed_rows(game, "thing_types", "symbol int float bool", trigc_rts_adapt_vsifb,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_rts_each_of_player_limits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_symbol item, float limit)) {
  return trigc_typed_rows(game, "player_limits", "symbol float", trigc_rts_adapt_vsf,
      (trigc_typed_callback)row);
}

#ifdef __cplusplus
}
#endif

#endif
