/* What a game and the scripts of the `airstrike` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_AIRSTRIKE_H
#define TRIGC_AIRSTRIKE_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The rate of the `number` that `frame` takes. */
#define TRIGC_AIRSTRIKE_FRAMES_PER_SECOND 33

/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {
  /* Pixels from the left edge. */
  float (*sprite_x)(void *user, trigc_game *game, trigc_entity sprite);
  /* Pixels from the top edge. */
  float (*sprite_y)(void *user, trigc_game *game, trigc_entity sprite);
  /* The controller of a player, from 1 to 4. */
  trigc_symbol (*player_controller)(void *user, trigc_game *game, int64_t player);
  /* Sets the level's title. */
  void (*level_name)(void *user, trigc_game *game, trigc_text text);
  /* Tells the player the goal. */
  void (*description)(void *user, trigc_game *game, trigc_text text);
  /* Sets gravity. */
  void (*gravity)(void *user, trigc_game *game, float amount);
  /* Sets how much the ground bounces. */
  void (*bounce)(void *user, trigc_game *game, float amount);
  /* Sets the ground's friction. */
  void (*ground_friction)(void *user, trigc_game *game, float amount);
  /* Replaces the bonuses on offer with these, between spaces. */
  void (*bonuses)(void *user, trigc_game *game, trigc_text names);
  /* Sets the resolution. */
  void (*display)(void *user, trigc_game *game, int64_t width, int64_t height);
  /* Creates a sprite and gives its id, which is not 0. The program counts it, so do not report it.
   * */
  trigc_entity (*sprite)(void *user, trigc_game *game, trigc_symbol kind, float x, float y,
      float vx, float vy, trigc_text tag);
  /* Gives a sprite a controller. */
  void (*ai)(void *user, trigc_game *game, trigc_symbol controller, trigc_entity sprite);
  /* Makes a sprite chase another, or nothing. */
  void (*ai_target)(void *user, trigc_game *game, trigc_entity sprite, trigc_entity target);
  /* Sends a sprite the activate message. */
  void (*activate)(void *user, trigc_game *game, trigc_entity sprite);
  /* Records the winner. The level goes on. */
  void (*level_winner)(void *user, trigc_game *game, trigc_players winner);
  /* Ends the level as won. */
  void (*level_done)(void *user, trigc_game *game, trigc_text message);
  /* Ends the level as lost. */
  void (*level_fail)(void *user, trigc_game *game, trigc_text message);
  /* Ends the level, to be started again. */
  void (*level_restart)(void *user, trigc_game *game, trigc_text message);
} trigc_airstrike_callbacks;

/* Defines each callback that is not NULL, in a linker for "airstrike". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_airstrike_define(
    trigc_linker *linker, const trigc_airstrike_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */

/* Runs one frame, given the time since the level began and the frame's number at 33 a second.
 * Game-form lines run only when the number has grown. */
TRIGC_INLINE trigc_status trigc_airstrike_frame(trigc_game *game, trigc_ticks milliseconds,
    trigc_ticks number);

/* Reports a sprite that the game made by itself, and the player to credit, if any. */
TRIGC_INLINE trigc_status trigc_airstrike_sprite_created(trigc_game *game, trigc_entity sprite,
    trigc_symbol kind, trigc_players by);

/* Reports that a sprite is gone, and the player to credit, if any. */
TRIGC_INLINE trigc_status trigc_airstrike_sprite_died(trigc_game *game, trigc_entity sprite,
    trigc_players by);

/* Reports that the game gave a sprite another controller. */
TRIGC_INLINE trigc_status trigc_airstrike_controller_changed(trigc_game *game, trigc_entity sprite,
    trigc_symbol controller);

/* How many sprites of a type this level has had. */
TRIGC_INLINE trigc_status trigc_airstrike_created_count(trigc_game *game, trigc_symbol kind,
    int64_t *result);

/* How many sprites of a type have died in this level. */
TRIGC_INLINE trigc_status trigc_airstrike_killed_count(trigc_game *game, trigc_symbol kind,
    int64_t *result);

/* How many sprites of a type are alive. */
TRIGC_INLINE trigc_status trigc_airstrike_live_count(trigc_game *game, trigc_symbol kind,
    int64_t *result);

/* The console's `activate` and `inactivate`. False if there is no such trigger. */
TRIGC_INLINE trigc_status trigc_airstrike_switch_trigger(trigc_game *game, trigc_symbol name,
    int on, int *result);

/* The console's `aim`. */
TRIGC_INLINE trigc_status trigc_airstrike_aim(trigc_game *game, trigc_symbol kind,
    trigc_symbol tag, trigc_symbol controller);

/* Tables. Each function gives every row of one to `row`. */

/* The rest of this file defines the functions above. */

TRIGC_INLINE void trigc_airstrike_adapt_esfffft(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_symbol, float, float, float, float,
      trigc_text);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].real,
      args[2].real, args[3].real, args[4].real, args[5].text);
}

TRIGC_INLINE void trigc_airstrike_adapt_fe(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef float (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  (*result).real = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_si(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_symbol (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_ve(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_vee(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_vf(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, float);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].real);
}

TRIGC_INLINE void trigc_airstrike_adapt_vii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_vp(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_players);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_players)args[0].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_vse(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_symbol, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_symbol)args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_airstrike_adapt_vt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE trigc_status trigc_airstrike_define(
    trigc_linker *linker, const trigc_airstrike_callbacks *callbacks) {
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
  if (!status) status = trigc_typed_define(linker, "airstrike", "sprite_x", "entity -> float",
      trigc_airstrike_adapt_fe, (trigc_typed_callback)callbacks->sprite_x);
  if (!status) status = trigc_typed_define(linker, "airstrike", "sprite_y", "entity -> float",
      trigc_airstrike_adapt_fe, (trigc_typed_callback)callbacks->sprite_y);
  if (!status) status = trigc_typed_define(linker, "airstrike", "player_controller",
      "int -> symbol", trigc_airstrike_adapt_si,
      (trigc_typed_callback)callbacks->player_controller);
  if (!status) status = trigc_typed_define(linker, "airstrike", "level_name", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->level_name);
  if (!status) status = trigc_typed_define(linker, "airstrike", "description", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->description);
  if (!status) status = trigc_typed_define(linker, "airstrike", "gravity", "float",
      trigc_airstrike_adapt_vf, (trigc_typed_callback)callbacks->gravity);
  if (!status) status = trigc_typed_define(linker, "airstrike", "bounce", "float",
      trigc_airstrike_adapt_vf, (trigc_typed_callback)callbacks->bounce);
  if (!status) status = trigc_typed_define(linker, "airstrike", "ground_friction", "float",
      trigc_airstrike_adapt_vf, (trigc_typed_callback)callbacks->ground_friction);
  if (!status) status = trigc_typed_define(linker, "airstrike", "bonuses", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->bonuses);
  if (!status) status = trigc_typed_define(linker, "airstrike", "display", "int int",
      trigc_airstrike_adapt_vii, (trigc_typed_callback)callbacks->display);
  if (!status) status = trigc_typed_define(linker, "airstrike", "sprite",
      "symbol float float float float text -> entity", trigc_airstrike_adapt_esfffft,
      (trigc_typed_callback)callbacks->sprite);
  if (!status) status = trigc_typed_define(linker, "airstrike", "ai", "symbol entity",
      trigc_airstrike_adapt_vse, (trigc_typed_callback)callbacks->ai);
  if (!status) status = trigc_typed_define(linker, "airstrike", "ai_target", "entity entity",
      trigc_airstrike_adapt_vee, (trigc_typed_callback)callbacks->ai_target);
  if (!status) status = trigc_typed_define(linker, "airstrike", "activate", "entity",
      trigc_airstrike_adapt_ve, (trigc_typed_callback)callbacks->activate);
  if (!status) status = trigc_typed_define(linker, "airstrike", "level_winner", "players",
      trigc_airstrike_adapt_vp, (trigc_typed_callback)callbacks->level_winner);
  if (!status) status = trigc_typed_define(linker, "airstrike", "level_done", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->level_done);
  if (!status) status = trigc_typed_define(linker, "airstrike", "level_fail", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->level_fail);
  if (!status) status = trigc_typed_define(linker, "airstrike", "level_restart", "text",
      trigc_airstrike_adapt_vt, (trigc_typed_callback)callbacks->level_restart);
  return status;
}

TRIGC_INLINE trigc_status trigc_airstrike_frame(trigc_game *game, trigc_ticks milliseconds,
    trigc_ticks number) {
  static trigc_typed_export called_ = {"airstrike", "frame", "ticks ticks", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = milliseconds;
  values_[1].integer = number;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_sprite_created(trigc_game *game, trigc_entity sprite,
    trigc_symbol kind, trigc_players by) {
  static trigc_typed_export called_ = {"airstrike", "sprite_created", "entity symbol players", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = sprite;
  values_[1].integer = kind;
  values_[2].integer = (int64_t)by;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_sprite_died(trigc_game *game, trigc_entity sprite,
    trigc_players by) {
  static trigc_typed_export called_ = {"airstrike", "sprite_died", "entity players", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = sprite;
  values_[1].integer = (int64_t)by;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_controller_changed(trigc_game *game, trigc_entity sprite,
    trigc_symbol controller) {
  static trigc_typed_export called_ = {"airstrike", "controller_changed", "entity symbol", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = sprite;
  values_[1].integer = controller;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_created_count(trigc_game *game, trigc_symbol kind,
    int64_t *result) {
  static trigc_typed_export called_ = {"airstrike", "created_count", "symbol -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = kind;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_killed_count(trigc_game *game, trigc_symbol kind,
    int64_t *result) {
  static trigc_typed_export called_ = {"airstrike", "killed_count", "symbol -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = kind;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_live_count(trigc_game *game, trigc_symbol kind,
    int64_t *result) {
  static trigc_typed_export called_ = {"airstrike", "live_count", "symbol -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = kind;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_switch_trigger(trigc_game *game, trigc_symbol name,
    int on, int *result) {
  static trigc_typed_export called_ = {"airstrike", "switch_trigger", "symbol bool -> bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = name;
  values_[1].integer = on;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (int)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_airstrike_aim(trigc_game *game, trigc_symbol kind,
    trigc_symbol tag, trigc_symbol controller) {
  static trigc_typed_export called_ = {"airstrike", "aim", "symbol symbol symbol", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = kind;
  values_[1].integer = tag;
  values_[2].integer = controller;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

#ifdef __cplusplus
}
#endif

#endif
