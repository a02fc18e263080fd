/* What a game and the scripts of the `armagetron` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_ARMAGETRON_H
#define TRIGC_ARMAGETRON_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most players in a match. */
#define TRIGC_ARMAGETRON_MOST_PLAYERS 64

/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {
  /* The number of a player's team. Teams claim ids in the order of their numbers. */
  int64_t (*player_team)(void *user, trigc_game *game, int64_t player);
  /* The players whose cycles are alive. */
  trigc_players (*live_players)(void *user, trigc_game *game);
  /* Where a live cycle is, to the right. */
  float (*cycle_x)(void *user, trigc_game *game, int64_t player);
  /* Where a live cycle is, upwards. */
  float (*cycle_y)(void *user, trigc_game *game, int64_t player);
  /* The value of a setting such as `FORTRESS_CONQUEST_RATE`, or `usual`. Asked as each round
   * starts. */
  float (*server_setting)(void *user, trigc_game *game, trigc_symbol name, float usual);
  /* A team has claimed a team id. */
  void (*claim_team_id)(void *user, trigc_game *game, trigc_symbol id, trigc_players team);
  /* A player has claimed a player id. */
  void (*claim_player_id)(void *user, trigc_game *game, trigc_symbol id, trigc_players player);
  /* Gives one player a live cycle here. */
  void (*spawn)(void *user, trigc_game *game, float x, float y, float xdir, float ydir,
      trigc_players player);
  /* A team wins the round. It happens at most once a round. */
  void (*win)(void *user, trigc_game *game, trigc_text description, trigc_players team);
  /* Kills these cycles. */
  void (*death)(void *user, trigc_game *game, trigc_text description, trigc_players who);
  /* Adds to each of these players' scores. */
  void (*point)(void *user, trigc_game *game, int64_t score, trigc_text description,
      trigc_players who);
  /* Fills these cycles' brakes. */
  void (*brakerecharge)(void *user, trigc_game *game, trigc_text description, trigc_players who);
  /* Gives these cycles all their rubber back. */
  void (*rubberrecharge)(void *user, trigc_game *game, trigc_text description, trigc_players who);
  /* Adds to these cycles' acceleration. */
  void (*acceleration)(void *user, trigc_game *game, float value, trigc_text description,
      trigc_players who);
  /* The map asks for a setting to change. Whether to obey is the game's choice. */
  void (*setting)(void *user, trigc_game *game, trigc_text name, trigc_text value,
      trigc_text description);
  /* These cycles are in a zone with a fork's effect, whose attributes are in `zone_attribute`. */
  void (*fork_effect)(void *user, trigc_game *game, trigc_symbol effect, trigc_trigger zone,
      trigc_players who);
  /* These players defend a fortress this round. */
  void (*fortress_assigned)(void *user, trigc_game *game, trigc_trigger zone,
      trigc_players defenders);
  /* A fortress has fallen to these teams. */
  void (*fortress_conquered)(void *user, trigc_game *game, trigc_trigger zone,
      trigc_players attackers);
  /* Adds to a team's score. */
  void (*team_point)(void *user, trigc_game *game, int64_t score, trigc_players team);
  /* A zone has shrunk to nothing, or a fortress has no team. */
  void (*zone_vanished)(void *user, trigc_game *game, trigc_trigger zone);
  /* A zone has a new centre, in map units. */
  void (*zone_position)(void *user, trigc_game *game, trigc_trigger zone, float x, float y);
  /* A zone has a new scale. */
  void (*zone_scale)(void *user, trigc_game *game, trigc_trigger zone, float scale);
  /* A zone has a new angle and turns at a new speed, in radians. */
  void (*zone_rotation)(void *user, trigc_game *game, trigc_trigger zone, float angle, float speed);
  /* A zone has a new colour. */
  void (*zone_color)(void *user, trigc_game *game, trigc_trigger zone, float red, float green,
      float blue, float alpha);
} trigc_armagetron_callbacks;

/* Defines each callback that is not NULL, in a linker for "armagetron". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_armagetron_define(
    trigc_linker *linker, const trigc_armagetron_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */

/* Deals the map's ids to players 1 to `players`, 64 at most. The policies are `wingman` or
 * `common`; `same` or `new`; `one`, `balanced` or `all`; and `document` or `sorted`. */
TRIGC_INLINE trigc_status trigc_armagetron_start_match(trigc_game *game, int64_t players,
    float size, float speed, trigc_symbol overflow, trigc_symbol respawn, trigc_symbol grab,
    trigc_symbol id_order);

/* Resets the zones and monitors, and places every player. It ends in a fault if someone has no
 * place. */
TRIGC_INLINE trigc_status trigc_armagetron_start_round(trigc_game *game);

/* Runs the zones and then the monitors, given the time since the last tick. */
TRIGC_INLINE trigc_status trigc_armagetron_tick(trigc_game *game, trigc_ticks milliseconds);

/* Places those of these players who are dead again. */
TRIGC_INLINE trigc_status trigc_armagetron_respawn(trigc_game *game, trigc_players who);

/* Tables. Each function gives every row of one to `row`. */

/* The map's settings, in order. trigc does not act on them. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_map_setting(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, trigc_text value));

/* How many driving directions there are. Unless evenly spaced they are in `axis`, and any that it
 * lacks point along +x. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_axes(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t count, int evenly_spaced));

/* The listed driving directions. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_axis(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float xdir, float ydir));

/* Each straight piece of wall, in map units. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_wall_segment(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t wall, float height, float x1, float y1, float x2,
        float y2));

/* The team ids, in order of first appearance. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_team_id(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name));

/* The player ids, each with the row of its team id, or -1. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_player_id(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, int64_t team_id));

/* The spawns, with the rows of their ids, or -1. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_spawn_point(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float x, float y, float xdir, float ydir,
        int64_t team_id, int64_t player_id, int at_start, int at_respawn));

/* A fork's places for the second and later users of a spawn. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_spawn_seat(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t spawn_point, float x, float y, float xdir,
        float ydir));

/* Each zone as a round starts. A version 2 zone has no effect, and a polygon no radius. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, trigc_symbol effect, float x,
        float y, float radius, float growth, float scale, float red, float green, float blue,
        float alpha));

/* The vertices of each polygon, from its centre. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone_vertex(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, float x, float y, float x_speed,
        float y_speed));

/* What the map writes on each zone that has a fork's effect, and on the elements inside it. */
TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone_attribute(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, trigc_symbol element,
        trigc_symbol name, trigc_text text, float number));

/* The rest of this file defines the functions above. */

TRIGC_INLINE void trigc_armagetron_adapt_fi(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef float (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).real = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_fsf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef float (*typed)(void *, trigc_game *, trigc_symbol, float);
  (void)args, (void)result;
  (*result).real = ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_ii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_p(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_players (*typed)(void *, trigc_game *);
  (void)args, (void)result;
  (*result).integer = (int64_t)((typed)callback)(user, game);
}

TRIGC_INLINE void trigc_armagetron_adapt_vff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vffffiibb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, float, float, int64_t, int64_t, int,
      int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, args[2].real, args[3].real,
      args[4].integer, args[5].integer, (int)args[6].integer, (int)args[7].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vffffp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, float, float, float, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].real, args[2].real, args[3].real,
      (trigc_players)args[4].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vftp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float, trigc_text, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real, args[1].text, (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vg(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, args[1].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, args[1].real, args[2].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgffff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, float, float, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, args[1].real, args[2].real,
      args[3].real, args[4].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgsfffffffff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, trigc_symbol, float, float, float,
      float, float, float, float, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, (trigc_symbol)args[1].integer,
      args[2].real, args[3].real, args[4].real, args[5].real, args[6].real, args[7].real,
      args[8].real, args[9].real, args[10].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vgsstf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, trigc_symbol, trigc_symbol,
      trigc_text, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, (trigc_symbol)args[1].integer,
      (trigc_symbol)args[2].integer, args[3].text, args[4].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vib(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_viffff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, float, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, args[2].real, args[3].real,
      args[4].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vifffff(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, float, float, float, float, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].real, args[2].real, args[3].real,
      args[4].real, args[5].real);
}

TRIGC_INLINE void trigc_armagetron_adapt_vip(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vitp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vsgp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_trigger, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_trigger)args[1].integer,
      (trigc_players)args[2].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vsp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE void trigc_armagetron_adapt_vti(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vtp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, (trigc_players)args[1].integer);
}

TRIGC_INLINE void trigc_armagetron_adapt_vtt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].text);
}

TRIGC_INLINE void trigc_armagetron_adapt_vttt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text, trigc_text, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text, args[1].text, args[2].text);
}

TRIGC_INLINE trigc_status trigc_armagetron_define(
    trigc_linker *linker, const trigc_armagetron_callbacks *callbacks) {
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
  if (!status) status = trigc_typed_define(linker, "armagetron", "player_team", "int -> int",
      trigc_armagetron_adapt_ii, (trigc_typed_callback)callbacks->player_team);
  if (!status) status = trigc_typed_define(linker, "armagetron", "live_players", "-> players",
      trigc_armagetron_adapt_p, (trigc_typed_callback)callbacks->live_players);
  if (!status) status = trigc_typed_define(linker, "armagetron", "cycle_x", "int -> float",
      trigc_armagetron_adapt_fi, (trigc_typed_callback)callbacks->cycle_x);
  if (!status) status = trigc_typed_define(linker, "armagetron", "cycle_y", "int -> float",
      trigc_armagetron_adapt_fi, (trigc_typed_callback)callbacks->cycle_y);
  if (!status) status = trigc_typed_define(linker, "armagetron", "server_setting",
      "symbol float -> float", trigc_armagetron_adapt_fsf,
      (trigc_typed_callback)callbacks->server_setting);
  if (!status) status = trigc_typed_define(linker, "armagetron", "claim_team_id", "symbol players",
      trigc_armagetron_adapt_vsp, (trigc_typed_callback)callbacks->claim_team_id);
  if (!status) status = trigc_typed_define(linker, "armagetron", "claim_player_id",
      "symbol players", trigc_armagetron_adapt_vsp,
      (trigc_typed_callback)callbacks->claim_player_id);
  if (!status) status = trigc_typed_define(linker, "armagetron", "spawn",
      "float float float float players", trigc_armagetron_adapt_vffffp,
      (trigc_typed_callback)callbacks->spawn);
  if (!status) status = trigc_typed_define(linker, "armagetron", "win", "text players",
      trigc_armagetron_adapt_vtp, (trigc_typed_callback)callbacks->win);
  if (!status) status = trigc_typed_define(linker, "armagetron", "death", "text players",
      trigc_armagetron_adapt_vtp, (trigc_typed_callback)callbacks->death);
  if (!status) status = trigc_typed_define(linker, "armagetron", "point", "int text players",
      trigc_armagetron_adapt_vitp, (trigc_typed_callback)callbacks->point);
  if (!status) status = trigc_typed_define(linker, "armagetron", "brakerecharge", "text players",
      trigc_armagetron_adapt_vtp, (trigc_typed_callback)callbacks->brakerecharge);
  if (!status) status = trigc_typed_define(linker, "armagetron", "rubberrecharge", "text players",
      trigc_armagetron_adapt_vtp, (trigc_typed_callback)callbacks->rubberrecharge);
  if (!status) status = trigc_typed_define(linker, "armagetron", "acceleration",
      "float text players", trigc_armagetron_adapt_vftp,
      (trigc_typed_callback)callbacks->acceleration);
  if (!status) status = trigc_typed_define(linker, "armagetron", "setting", "text text text",
      trigc_armagetron_adapt_vttt, (trigc_typed_callback)callbacks->setting);
  if (!status) status = trigc_typed_define(linker, "armagetron", "fork_effect",
      "symbol trigger players", trigc_armagetron_adapt_vsgp,
      (trigc_typed_callback)callbacks->fork_effect);
  if (!status) status = trigc_typed_define(linker, "armagetron", "fortress_assigned",
      "trigger players", trigc_armagetron_adapt_vgp,
      (trigc_typed_callback)callbacks->fortress_assigned);
  if (!status) status = trigc_typed_define(linker, "armagetron", "fortress_conquered",
      "trigger players", trigc_armagetron_adapt_vgp,
      (trigc_typed_callback)callbacks->fortress_conquered);
  if (!status) status = trigc_typed_define(linker, "armagetron", "team_point", "int players",
      trigc_armagetron_adapt_vip, (trigc_typed_callback)callbacks->team_point);
  if (!status) status = trigc_typed_define(linker, "armagetron", "zone_vanished", "trigger",
      trigc_armagetron_adapt_vg, (trigc_typed_callback)callbacks->zone_vanished);
  if (!status) status = trigc_typed_define(linker, "armagetron", "zone_position",
      "trigger float float", trigc_armagetron_adapt_vgff,
      (trigc_typed_callback)callbacks->zone_position);
  if (!status) status = trigc_typed_define(linker, "armagetron", "zone_scale", "trigger float",
      trigc_armagetron_adapt_vgf, (trigc_typed_callback)callbacks->zone_scale);
  if (!status) status = trigc_typed_define(linker, "armagetron", "zone_rotation",
      "trigger float float", trigc_armagetron_adapt_vgff,
      (trigc_typed_callback)callbacks->zone_rotation);
  if (!status) status = trigc_typed_define(linker, "armagetron", "zone_color",
      "trigger float float float float", trigc_armagetron_adapt_vgffff,
      (trigc_typed_callback)callbacks->zone_color);
  return status;
}

TRIGC_INLINE trigc_status trigc_armagetron_start_match(trigc_game *game, int64_t players,
    float size, float speed, trigc_symbol overflow, trigc_symbol respawn, trigc_symbol grab,
    trigc_symbol id_order) {
  static trigc_typed_export called_ = {"armagetron", "start_match", "int float float symbol symbol symbol symbol", 0};
  trigc_value values_[8];
  trigc_status status_;
  values_[0].integer = players;
  values_[1].real = size;
  values_[2].real = speed;
  values_[3].integer = overflow;
  values_[4].integer = respawn;
  values_[5].integer = grab;
  values_[6].integer = id_order;
  status_ = trigc_typed_call(game, &called_, values_, 7, &values_[7]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_armagetron_start_round(trigc_game *game) {
  static trigc_typed_export called_ = {"armagetron", "start_round", "", 0};
  trigc_value values_[1];
  trigc_status status_;
  status_ = trigc_typed_call(game, &called_, NULL, 0, &values_[0]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_armagetron_tick(trigc_game *game, trigc_ticks milliseconds) {
  static trigc_typed_export called_ = {"armagetron", "tick", "ticks", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = milliseconds;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_armagetron_respawn(trigc_game *game, trigc_players who) {
  static trigc_typed_export called_ = {"armagetron", "respawn", "players", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = (int64_t)who;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_map_setting(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, trigc_text value)) {
  return trigc_typed_rows(game, "map_setting", "text text", trigc_armagetron_adapt_vtt,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_axes(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t count, int evenly_spaced)) {
  return trigc_typed_rows(game, "axes", "int bool", trigc_armagetron_adapt_vib,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_axis(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float xdir, float ydir)) {
  return trigc_typed_rows(game, "axis", "float float", trigc_armagetron_adapt_vff,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_wall_segment(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t wall, float height, float x1, float y1, float x2,
        float y2)) {
  return trigc_typed_rows(game, "wall_segment", "int float float float float float",
      trigc_armagetron_adapt_vifffff, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_team_id(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name)) {
  return trigc_typed_rows(game, "team_id", "text", trigc_armagetron_adapt_vt,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_player_id(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text name, int64_t team_id)) {
  return trigc_typed_rows(game, "player_id", "text int", trigc_armagetron_adapt_vti,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_spawn_point(trigc_game *game,
    void (*row)(void *user, trigc_game *game, float x, float y, float xdir, float ydir,
        int64_t team_id, int64_t player_id, int at_start, int at_respawn)) {
  return trigc_typed_rows(game, "spawn_point", "float float float float int int bool bool",
      trigc_armagetron_adapt_vffffiibb, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_spawn_seat(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t spawn_point, float x, float y, float xdir,
        float ydir)) {
  return trigc_typed_rows(game, "spawn_seat", "int float float float float",
      trigc_armagetron_adapt_viffff, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, trigc_symbol effect, float x,
        float y, float radius, float growth, float scale, float red, float green, float blue,
        float alpha)) {
  return trigc_typed_rows(game, "zone",
      "trigger symbol float float float float float float float float float",
      trigc_armagetron_adapt_vgsfffffffff, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone_vertex(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, float x, float y, float x_speed,
        float y_speed)) {
  return trigc_typed_rows(game, "zone_vertex", "trigger float float float float",
      trigc_armagetron_adapt_vgffff, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_armagetron_each_of_zone_attribute(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger zone, trigc_symbol element,
        trigc_symbol name, trigc_text text, float number)) {
  return trigc_typed_rows(game, "zone_attribute", "trigger symbol symbol text float",
      trigc_armagetron_adapt_vgsstf, (trigc_typed_callback)row);
}

#ifdef __cplusplus
}
#endif

#endif
