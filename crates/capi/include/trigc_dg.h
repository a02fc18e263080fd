/* What a game and the scripts of the `dg` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_DG_H
#define TRIGC_DG_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A pulse is DG's tick. */
#define TRIGC_DG_PULSES_PER_SECOND 10
/* An hour of the game's clock. */
#define TRIGC_DG_PULSES_PER_HOUR 750
/* The kind of an entity that does not exist. */
#define TRIGC_DG_KIND_NONE (-1)
/* The kind of a mob, and of a trigger that is written for one. */
#define TRIGC_DG_KIND_MOB 0
/* The kind of an object. */
#define TRIGC_DG_KIND_OBJECT 1
/* The kind of a room. */
#define TRIGC_DG_KIND_ROOM 2
/* The kind of a player, who has globals and no triggers. */
#define TRIGC_DG_KIND_PLAYER 3
/* An event's result when no trigger ran. The game goes ahead. */
#define TRIGC_DG_VERDICT_NONE (-1)
/* An event's result when a trigger returned 0. The game calls the action off. */
#define TRIGC_DG_VERDICT_REFUSED 0
/* An event's result when triggers ran and none refused. */
#define TRIGC_DG_VERDICT_ALLOWED 1
/* For `on_command`: the object is worn by whoever types. */
#define TRIGC_DG_PLACE_WORN 1
/* For `on_command`: the object is in their inventory. */
#define TRIGC_DG_PLACE_CARRIED 2
/* For `on_command`: the object lies in their room. */
#define TRIGC_DG_PLACE_FLOOR 4

/* THE INTERPRETER, for a MUD that has DG Scripts already. It needs nothing else in this file. */

/* Why a run stopped. */
typedef enum {
  /* It has ended. Drop its locals. */
  TRIGC_DG_DONE = 0,
  /* Resume it after `pulses`. */
  TRIGC_DG_WAITING = 1,
  /* It waits for ever, as after a `wait` with no time. It keeps its trigger busy. */
  TRIGC_DG_STUCK = 2,
  /* It was cancelled while it ran, so its owner may be gone. */
  TRIGC_DG_CANCELLED = 3,
  /* Never given. It keeps the type as wide as an int. */
  TRIGC_DG_STATE_MAX = 2147483647
} trigc_dg_state;

/* The triggers of a world, and their runs. It stays on the thread that made it. */
typedef struct trigc_dg trigc_dg;

/* A reference that only the game can answer: %name.field(argument)%. */
typedef struct {
  /* In lower case: a built-in variable such as self, random or echo, or any other variable. */
  const char *name;
  /* Unless this is NULL, answer as if a local with that name held it. */
  const char *value;
  /* In lower case; empty for %name%. */
  const char *field;
  /* What is between the parentheses, substituted. */
  const char *argument;
} trigc_dg_field;

/*
 What the game lends its scripts. Only the last two members may be NULL.

 `context` is what the run was begun with. The strings that you get last until you return, and one
 that you return is copied at once. An entity's text is } and then its id. `command`, `field`
 and the functions of `direct` may call trigc_dg_* again; from the others that is TRIGC_BUSY. None is called for a run that has
 been cancelled.
 */
typedef struct {
  /* Set this to sizeof(trigc_dg_host), so that a later version can add members. */
  size_t size;
  /* How long the game's hour is, for `wait 2 t` and `wait until`. 0 is TRIGC_DG_PULSES_PER_HOUR. */
  int pulses_per_hour;
  /*
   Carries out a whole substituted line. It may be any command, a fork's own included, or any
   statement but set, eval, nop, return, wait and halt. It may be of any length.
   */
  void (*command)(void *user, void *context, const char *line);
  /* The value of a reference; NULL or empty if there is none. */
  const char *(*field)(void *user, void *context, const trigc_dg_field *field);
  /* A local of the run, such as one that its event made; NULL if there is none. */
  const char *(*get_local)(void *user, void *context, const char *name);
  /* A global of the run's owner that its script's context can see; NULL if there is none. */
  const char *(*get_global)(void *user, void *context, const char *name);
  /* Sets a local. A run keeps most of its own, and hands them over when the game could look. */
  void (*set_local)(void *user, void *context, const char *name, const char *value);
  /* How many pulses old the game's day is, for `wait until`. */
  long (*pulse_of_day)(void *user);
  /*
   Logs what the engine's own interpreter would, and any fault that stops a run. `command` is as
   in trigc_dg_place.
   */
  void (*script_error)(void *user, int vnum, int command, const char *message);
  /*
   Sets a global of the run's owner in its script's context, and drops any local of that name.
   Without it, you get set_local and then the command `global name`.
   */
  void (*set_global)(void *user, void *context, const char *name, const char *value);
  /*
   A linker for "dg", which is copied. Its functions for fields, and for echo, asound, log, send,
   echoaround, damage, say and emote, take the references and lines whose parts are known, so that
   no text is made or read for those. Their `game` is NULL.
   */
  const trigc_linker *direct;
} trigc_dg_host;

/*
 One run of a trigger, from its first line to its end. Once that is over it names nothing, and is
 safe to pass. 0 is never a run.
 */
typedef uint64_t trigc_dg_run;

/* How far a run got. */
typedef struct {
  trigc_dg_state state;
  /* What it returned, or 1. The engine heeds this only up to the first wait. */
  int result;
  int64_t pulses;
} trigc_dg_step;

/* Where a run is. */
typedef struct {
  int vnum;
  /*
   The command that is running, or the one after which it waits. Commands are the lines that are
   not empty, from 1. It is 0 before the first, in a stripped program, and while another run
   has interrupted this one.
   */
  int command;
} trigc_dg_place;

/* Makes an interpreter with no triggers yet. `host` is copied. `user` is yours, and may be NULL. */
trigc_status trigc_dg_new(const trigc_dg_host *host, void *user, trigc_dg **dg);

/*
 Adds a program's triggers, each in the place of any with its vnum. It is for the whole world at
 boot, and for one trigger from an editor. Runs that are under way go on as they began. You may
 free the program at once.
 */
trigc_status trigc_dg_load(const trigc_dg *dg, const trigc_program *program);

/* Takes away the trigger with this vnum. Its runs go on. */
trigc_status trigc_dg_remove(const trigc_dg *dg, int vnum);

/*
 Makes a run of a trigger, and runs nothing yet. `kind` is the owner's: TRIGC_DG_KIND_MOB, _OBJECT
 or _ROOM. `owner` is its id. `context` is yours, and may be NULL.
 */
trigc_status trigc_dg_begin(const trigc_dg *dg,
                            int vnum,
                            int kind,
                            int64_t owner,
                            void *context,
                            trigc_dg_run *run);

/* Runs it up to its next wait or its end. Set the event's locals before the first time. */
trigc_status trigc_dg_resume(const trigc_dg *dg, trigc_dg_run run, trigc_dg_step *step);

/*
 Ends a run, even one that is running: that stops as soon as you return to it. Call it wherever
 the game frees an attached trigger. It does nothing to a run that is over.
 */
trigc_status trigc_dg_cancel(const trigc_dg *dg, trigc_dg_run run);

/* Where a run is. TRIGC_NOT_FOUND if it is over. */
trigc_status trigc_dg_where(const trigc_dg *dg, trigc_dg_run run, trigc_dg_place *place);

/*
 Its runs end with it. NULL is allowed. From inside one of your functions this is TRIGC_BUSY, and
 frees nothing.
 */
trigc_status trigc_dg_free(trigc_dg *dg);

/* THE DISPATCHER, for a game that has no attachments, variables or queue of its own. */

/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {
  /* Shows text to everyone in the owner's room. */
  void (*echo)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* Shows text to one character. */
  void (*send)(void *user, trigc_game *game, trigc_entity owner, trigc_entity target,
      trigc_text text);
  /* Shows text to everyone else in a character's room. */
  void (*echoaround)(void *user, trigc_game *game, trigc_entity owner, trigc_entity target,
      trigc_text text);
  /* Shows text in the rooms next to the owner's. */
  void (*asound)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* Shows text in the zone that holds a room. */
  void (*zoneecho)(void *user, trigc_game *game, trigc_entity owner, int64_t room, trigc_text text);
  /* Shows text in a range of rooms. */
  void (*recho)(void *user, trigc_game *game, trigc_entity owner, int64_t first, int64_t last,
      trigc_text text);
  /* Creates a mob or an object. The game sets the owner's global `lastloaded` and calls `on_load`.
   * */
  void (*load)(void *user, trigc_game *game, trigc_entity owner, trigc_text kind, trigc_text vnum,
      trigc_text target, trigc_text slot);
  /* Destroys a mob or an object, or with no target all in the room but the owner. The game calls
   * `destroy` for each. */
  void (*purge)(void *user, trigc_game *game, trigc_entity owner, trigc_text target);
  /* Moves a character, or `all`. */
  void (*teleport)(void *user, trigc_game *game, trigc_entity owner, trigc_text target,
      trigc_text room);
  /* Makes a character, or `all`, type a command. */
  void (*force)(void *user, trigc_game *game, trigc_entity owner, trigc_text target,
      trigc_text command);
  /* Takes hit points, or heals if the amount is negative. */
  void (*damage)(void *user, trigc_game *game, trigc_entity owner, trigc_entity target,
      int64_t amount);
  /* Makes, changes or removes an exit. */
  void (*door)(void *user, trigc_game *game, trigc_entity owner, trigc_text room,
      trigc_text direction, trigc_text field, trigc_text text);
  /* Gives a command somewhere else. A mob types it; for other owners the game calls `run_command`.
   * */
  void (*at)(void *user, trigc_game *game, trigc_entity owner, trigc_text room, trigc_text command);
  /* Turns the owner into another mob or object. */
  void (*transform)(void *user, trigc_game *game, trigc_entity owner, int64_t vnum);
  /* Moves an object, or `all`. An object moves `self`. */
  void (*move)(void *user, trigc_game *game, trigc_entity owner, trigc_text object,
      trigc_text room);
  /* Writes to the game's log. */
  void (*log)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* The mob attacks. */
  void (*kill)(void *user, trigc_game *game, trigc_entity owner, trigc_entity target);
  /* The mob destroys something that it holds. */
  void (*junk)(void *user, trigc_game *game, trigc_entity owner, trigc_text object);
  /* The mob goes to a room. */
  void (*goto_)(void *user, trigc_game *game, trigc_entity owner, trigc_text room);
  /* The mob starts to hunt a character. */
  void (*hunt)(void *user, trigc_game *game, trigc_entity owner, trigc_text target);
  /* The mob follows a character. */
  void (*follow)(void *user, trigc_game *game, trigc_entity owner, trigc_entity target);
  /* The mob remembers a character, for its Memory trigger or for this command. */
  void (*remember)(void *user, trigc_game *game, trigc_entity owner, trigc_text target,
      trigc_text command);
  /* The mob forgets a character. */
  void (*forget)(void *user, trigc_game *game, trigc_entity owner, trigc_text target);
  /* Sets the object's timer. */
  void (*timer)(void *user, trigc_game *game, trigc_entity owner, int64_t hours);
  /* Sets one of the object's values. */
  void (*setval)(void *user, trigc_game *game, trigc_entity owner, int64_t index, int64_t value);
  /* The mob speaks. */
  void (*say)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* The mob acts. */
  void (*emote)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* `dg_cast`: casts `'spell' target`. */
  void (*cast)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* `dg_affect`: puts an affect on a character. */
  void (*affect)(void *user, trigc_game *game, trigc_entity owner, trigc_text target,
      trigc_text property, trigc_text value, int64_t hours);
  /* Any other line. A mob types it as a player would; for other owners it is an unknown command.
   * */
  void (*command)(void *user, trigc_game *game, trigc_entity owner, trigc_text text);
  /* What an entity is, or -1 if it does not exist. */
  int64_t (*kind)(void *user, trigc_game *game, trigc_entity thing);
  /* What a variable with this value stands for: an `}id`, a keyword, or else a room vnum. */
  trigc_entity (*find)(void *user, trigc_game *game, trigc_entity owner, trigc_text name);
  /* The character that a command of this owner would take for its target. */
  trigc_entity (*find_character)(void *user, trigc_game *game, trigc_entity owner, trigc_text name);
  /* `makeuid`: the mob or object of this name near the owner, or for kind 2 the owner's room. */
  trigc_entity (*find_near)(void *user, trigc_game *game, trigc_entity owner, int64_t kind,
      trigc_text name);
  /* Any field, by its lower-case name. Unset if the entity has none, and then its global is read.
   * */
  trigc_text (*field)(void *user, trigc_game *game, trigc_entity owner, trigc_entity thing,
      trigc_text name, trigc_text argument);
  /* Someone in the owner's room: the one at `roll` modulo their number. */
  trigc_entity (*random_character)(void *user, trigc_game *game, trigc_entity owner, int64_t roll);
  /* An exit of the owner's room: the one at `roll` modulo their number. */
  trigc_text (*random_direction)(void *user, trigc_game *game, trigc_entity owner, int64_t roll);
  /* The game's `hour`, `day`, `month` or `year`; empty for any other unit. */
  trigc_text (*calendar)(void *user, trigc_game *game, trigc_text unit);
  /* How many characters are in a room, or -1 if there is no such room. */
  int64_t (*count_people)(void *user, trigc_game *game, int64_t room);
  /* How many mobs with this vnum are in a room. Players have vnum -1. */
  int64_t (*count_mobs)(void *user, trigc_game *game, int64_t room, int64_t vnum);
  /* How many objects with this vnum, keyword or id are in a room. */
  int64_t (*count_objects)(void *user, trigc_game *game, int64_t room, trigc_text name);
  /* The bonus for `qp`, `exp` or `gold`; otherwise the time left. */
  int64_t (*happy_hour)(void *user, trigc_game *game, trigc_text bonus);
  /* The first game command that starts with a word. */
  trigc_text (*full_command)(void *user, trigc_game *game, trigc_text word);
  /* Tells the game whether an owner needs `on_random` and `on_time`, and whether also in a zone
   * with no players. */
  void (*watch_clock)(void *user, trigc_game *game, trigc_entity owner, int wanted,
      int without_players);
  /* `%thing.name%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_name)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.alias%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_alias)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.sex%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_sex)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.heshe%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_heshe)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.himher%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_himher)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.hisher%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_hisher)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.id%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_id)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.armor%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_armor)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.weight%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_weight)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.quest%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_quest)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.vnum%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_vnum)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.is_pc%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_is_pc)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.room%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_room)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.fighting%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_fighting)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.master%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_master)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.follower%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_follower)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.next_in_room%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_next_in_room)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.inventory%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_inventory)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.eq%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_eq)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.affect%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_affect)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.has_item%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_has_item)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.npcflag%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_npcflag)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.pref%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_pref)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.questdone%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_questdone)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.skill%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_skill)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.hitp%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_hitp)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.mana%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_mana)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.move%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_move)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.gold%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_gold)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.saving_para%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_saving_para)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.saving_rod%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_saving_rod)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.saving_petri%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_saving_petri)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.saving_breath%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_saving_breath)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.saving_spell%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_saving_spell)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.maxhitp%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_maxhitp)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.maxmana%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_maxmana)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.maxmove%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_maxmove)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.hitroll%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_hitroll)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.damroll%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_damroll)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.prac%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_prac)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.exp%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_exp)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.str%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_str)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.dex%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_dex)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.con%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_con)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.int%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_int)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.wis%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_wis)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.cha%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_cha)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.stradd%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_stradd)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.questpoints%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_questpoints)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.qp%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_qp)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.qpnts%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_qpnts)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.align%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_align)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.hunger%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_hunger)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.thirst%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_thirst)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.drunk%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_drunk)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.level%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_level)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.class%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_class)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.pos%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_pos)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.title%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_title)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.is_killer%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_is_killer)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.is_thief%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_is_thief)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.wait%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_wait)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.skillset%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_skillset)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.shortdesc%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_shortdesc)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.type%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_type)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.timer%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_timer)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.val0%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_val0)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.val1%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_val1)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.val2%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_val2)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.val3%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_val3)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.cost%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_cost)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.cost_per_day%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_cost_per_day)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.carried_by%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_carried_by)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.worn_by%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_worn_by)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.contents%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_contents)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.next_in_list%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_next_in_list)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.is_inroom%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_is_inroom)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.count%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_count)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.has_in%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_has_in)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.affects%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_affects)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.wearflag%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_wearflag)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.extra%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_extra)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.oset%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_oset)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.sector%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_sector)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.zonename%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_zonename)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.weather%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_weather)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.zonenumber%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_zonenumber)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.people%`. Nothing if the entity is gone or has no such field. */
  trigc_entity (*field_people)(void *user, trigc_game *game, trigc_entity thing);
  /* `%thing.roomflag%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_roomflag)(void *user, trigc_game *game, trigc_entity thing,
      trigc_text argument);
  /* `%thing.north%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_north)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.east%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_east)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.south%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_south)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.west%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_west)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.up%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_up)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
  /* `%thing.down%`. Nothing if the entity is gone or has no such field. */
  trigc_text (*field_down)(void *user, trigc_game *game, trigc_entity thing, trigc_text argument);
} trigc_dg_callbacks;

/* Defines each callback that is not NULL, in a linker for "dg". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_dg_define(
    trigc_linker *linker, const trigc_dg_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */

/* Resumes the triggers whose wait is over. Call it at the start of each pulse. */
TRIGC_INLINE trigc_status trigc_dg_tick(trigc_game *game, trigc_ticks now);

/* Gives an owner a trigger. False if there is no such trigger. */
TRIGC_INLINE trigc_status trigc_dg_attach(trigc_game *game, trigc_entity owner, int64_t vnum,
    int *result);

/* Takes a trigger away, as the `detach` statement does. */
TRIGC_INLINE trigc_status trigc_dg_detach(trigc_game *game, trigc_entity owner, trigc_text which);

/* Attaches a trigger and runs it now, with no event variables but those of `bind_for_start`. Gives
 * its result. */
TRIGC_INLINE trigc_status trigc_dg_start(trigc_game *game, trigc_entity owner,
    trigc_trigger trigger, int64_t *result);

/* Which of its event's variables a trigger reads: the sum of 1 for `actor`, 2 for `victim` and 4
 * for `object`. */
TRIGC_INLINE trigc_status trigc_dg_start_variables(trigc_game *game, trigc_trigger trigger,
    int64_t *result);

/* Gives these variables to each trigger that `start` runs, until the next event. */
TRIGC_INLINE trigc_status trigc_dg_bind_for_start(trigc_game *game, trigc_entity actor,
    trigc_entity victim, trigc_entity object);

/* The owner has left the game: cancels its triggers and drops its globals. */
TRIGC_INLINE trigc_status trigc_dg_destroy(trigc_game *game, trigc_entity owner);

/* The vnum of the trigger with this name, in any case, or -1. */
TRIGC_INLINE trigc_status trigc_dg_find_trigger(trigc_game *game, trigc_text name, int64_t *result);

/* The kind of owner that a trigger is written for, or -1 if an earlier trigger hides it. */
TRIGC_INLINE trigc_status trigc_dg_trigger_kind(trigc_game *game, trigc_trigger trigger,
    int64_t *result);

/* An owner's global, in any context; unset if there is none. */
TRIGC_INLINE trigc_status trigc_dg_get_global(trigc_game *game, trigc_entity owner,
    trigc_text name, trigc_text *result);

/* Sets a global of a player, or of an owner that has triggers. */
TRIGC_INLINE trigc_status trigc_dg_set_global(trigc_game *game, trigc_entity owner,
    trigc_text name, trigc_text value, int64_t context);

/* Removes an owner's newest global of this name, in any context. False if there is none. */
TRIGC_INLINE trigc_status trigc_dg_delete_global(trigc_game *game, trigc_entity owner,
    trigc_text name, int *result);

/* The name of an owner's global, from 0 and newest first; unset past the last. */
TRIGC_INLINE trigc_status trigc_dg_global_name(trigc_game *game, trigc_entity owner, int64_t index,
    trigc_text *result);

/* The value of that global. */
TRIGC_INLINE trigc_status trigc_dg_global_value(trigc_game *game, trigc_entity owner,
    int64_t index, trigc_text *result);

/* The context that it was made in. */
TRIGC_INLINE trigc_status trigc_dg_global_context(trigc_game *game, trigc_entity owner,
    int64_t index, int64_t *result);

/* The vnum of an owner's trigger, from 0 and in the order of attachment; -1 past the last. */
TRIGC_INLINE trigc_status trigc_dg_attached_vnum(trigc_game *game, trigc_entity owner,
    int64_t index, int64_t *result);

/* The pulses until that trigger goes on: 0 if it is not waiting, and -1 if it waits for ever. */
TRIGC_INLINE trigc_status trigc_dg_wait_left(trigc_game *game, trigc_entity owner, int64_t index,
    trigc_ticks *result);

/* Runs one game command as if a script of this owner had given it. */
TRIGC_INLINE trigc_status trigc_dg_run_command(trigc_game *game, trigc_entity owner,
    trigc_text line);

/* Every 13 seconds. */
TRIGC_INLINE trigc_status trigc_dg_on_random(trigc_game *game, trigc_entity owner);

/* Someone types a command. `place` is 1 for a worn object, 2 for a carried one and 4 on the floor.
 * True if the command is swallowed. */
TRIGC_INLINE trigc_status trigc_dg_on_command(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text cmd, trigc_text arg, int64_t place, int *result);

/* Someone says something to a mob or in a room. */
TRIGC_INLINE trigc_status trigc_dg_on_speech(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text speech);

/* A mob sees a game message. */
TRIGC_INLINE trigc_status trigc_dg_on_act(trigc_game *game, trigc_entity owner, trigc_entity actor,
    trigc_entity victim, trigc_entity object, trigc_entity target, trigc_text arg);

/* A mob is killed. A refusal stops its death cry. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_death(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result);

/* Someone has come into a mob's room. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_greet(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int seen, int64_t *result);

/* A mob walks into a room. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_entry(trigc_game *game, trigc_entity owner, int64_t *result);

/* A mob is given an object. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_receive(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity object, int64_t *result);

/* A mob makes an attack. */
TRIGC_INLINE trigc_status trigc_dg_on_fight(trigc_game *game, trigc_entity owner,
    trigc_entity actor);

/* A mob has been attacked and has this share of its hit points left. */
TRIGC_INLINE trigc_status trigc_dg_on_hit_percent(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t percent);

/* A mob is given coins. */
TRIGC_INLINE trigc_status trigc_dg_on_bribe(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t amount);

/* A mob or an object has been created. */
TRIGC_INLINE trigc_status trigc_dg_on_load(trigc_game *game, trigc_entity owner);

/* A mob meets someone that it remembers. */
TRIGC_INLINE trigc_status trigc_dg_on_memory(trigc_game *game, trigc_entity owner,
    trigc_entity actor);

/* A spell is cast at a mob or an object. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_cast(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t spell, trigc_text spellname, int64_t *result);

/* Someone is about to leave a room, or the room of a mob. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_leave(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result);

/* Someone works a door. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_door(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text cmd, trigc_text direction, int64_t *result);

/* The game's clock reaches an hour. */
TRIGC_INLINE trigc_status trigc_dg_on_time(trigc_game *game, trigc_entity owner, int64_t time);

/* A mob is about to be hurt. Gives the damage to do, or -1 to cancel the hit. */
TRIGC_INLINE trigc_status trigc_dg_on_damage(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, int64_t damage, trigc_text attacktype,
    int64_t *result);

/* An object's timer runs out. */
TRIGC_INLINE trigc_status trigc_dg_on_timer(trigc_game *game, trigc_entity owner);

/* An object is picked up. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_get(trigc_game *game, trigc_entity owner, trigc_entity actor,
    int64_t *result);

/* An object is dropped or put in a container. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_drop(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result);

/* An object is given away. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_give(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, int64_t *result);

/* An object is put on. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_wear(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result);

/* An object is taken off. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_remove(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result);

/* Someone is about to leave the room where an object lies. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_object_leave(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result);

/* An object is eaten, drunk from or quaffed. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_consume(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text command, int64_t *result);

/* A room's zone resets. */
TRIGC_INLINE trigc_status trigc_dg_on_reset(trigc_game *game, trigc_entity owner);

/* Someone comes into a room. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_enter(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result);

/* Something is dropped in a room. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_room_drop(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity object, int64_t *result);

/* A spell is cast in a room. Gives a verdict. */
TRIGC_INLINE trigc_status trigc_dg_on_room_cast(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, trigc_entity object, int64_t spell,
    trigc_text spellname, int64_t *result);

/* A player enters the game in a room. */
TRIGC_INLINE trigc_status trigc_dg_on_login(trigc_game *game, trigc_entity owner,
    trigc_entity actor);

/* Tables. Each function gives every row of one to `row`. */

/* The game's commands in order, between spaces, if a script can ask for them. */
TRIGC_INLINE trigc_status trigc_dg_each_of_game_commands(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text names));

/* The words, between spaces, that are script commands when a mob types them under `at` or `force`,
 * as in old engines. The game gives such a line to `run_command`. */
TRIGC_INLINE trigc_status trigc_dg_each_of_mob_commands(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text names));

/* A zone, with the minutes between its resets. */
TRIGC_INLINE trigc_status trigc_dg_each_of_zones(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, trigc_text name, int64_t lifespan,
        int64_t mode));

/* A line of a zone file. */
TRIGC_INLINE trigc_status trigc_dg_each_of_resets(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t zone, trigc_text letter, int conditional,
        int64_t first, int64_t second, int64_t third, trigc_text name, trigc_text value));

/* A room. */
TRIGC_INLINE trigc_status trigc_dg_each_of_rooms(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text name, int64_t zone,
        int64_t flags, int64_t sector));

/* An exit. `door` is 0 for none, 1 for a door and 2 for one that cannot be picked. */
TRIGC_INLINE trigc_status trigc_dg_each_of_exits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t room, int64_t direction, trigc_text keywords,
        int64_t door, int64_t key, int64_t to));

/* A mob's prototype, with average hit points. */
TRIGC_INLINE trigc_status trigc_dg_each_of_mobs(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text keywords, trigc_text name,
        int64_t flags, int64_t affects, int64_t alignment, int64_t level, int64_t armor,
        int64_t hit_points, int64_t damroll, int64_t gold, int64_t experience, int64_t position,
        int64_t sex));

/* An object's prototype. */
TRIGC_INLINE trigc_status trigc_dg_each_of_objects(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text keywords, trigc_text name,
        int64_t kind, int64_t flags, int64_t wear, int64_t affects, int64_t value0, int64_t value1,
        int64_t value2, int64_t value3, int64_t weight, int64_t cost, int64_t rent, int64_t timer));

/* A trigger that a room, or every mob or object with this vnum, starts with. */
TRIGC_INLINE trigc_status trigc_dg_each_of_attachments(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t kind, int64_t vnum, int64_t trigger));

/* From this line of its file on, a trigger's commands are numbered from this one. Empty lines have
 * no number. */
TRIGC_INLINE trigc_status trigc_dg_each_of_command_lines(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger trigger, int64_t line, int64_t command));

/* The rest of this file defines the functions above. */

TRIGC_INLINE void trigc_dg_adapt_ee(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_dg_adapt_eei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_entity, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_dg_adapt_eeit(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_entity, int64_t, trigc_text);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].text);
}

TRIGC_INLINE void trigc_dg_adapt_eet(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_entity (*typed)(void *, trigc_game *, trigc_entity, trigc_text);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_dg_adapt_ie(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_dg_adapt_ii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_dg_adapt_iii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t, int64_t);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_dg_adapt_iit(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, int64_t, trigc_text);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_dg_adapt_it(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef int64_t (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  (*result).integer = ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE void trigc_dg_adapt_te(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_text (*typed)(void *, trigc_game *, trigc_entity);
  (void)args, (void)result;
  (*result).text = ((typed)callback)(user, game, args[0].integer);
}

TRIGC_INLINE void trigc_dg_adapt_teett(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_text (*typed)(void *, trigc_game *, trigc_entity, trigc_entity, trigc_text,
      trigc_text);
  (void)args, (void)result;
  (*result).text = ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].text,
      args[3].text);
}

TRIGC_INLINE void trigc_dg_adapt_tei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_text (*typed)(void *, trigc_game *, trigc_entity, int64_t);
  (void)args, (void)result;
  (*result).text = ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_dg_adapt_tet(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_text (*typed)(void *, trigc_game *, trigc_entity, trigc_text);
  (void)args, (void)result;
  (*result).text = ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_dg_adapt_tt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef trigc_text (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  (*result).text = ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE void trigc_dg_adapt_vebb(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int, int);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, (int)args[1].integer, (int)args[2].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vee(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_entity);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_dg_adapt_veei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_entity, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_dg_adapt_veet(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_entity, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].text);
}

TRIGC_INLINE void trigc_dg_adapt_vei(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer);
}

TRIGC_INLINE void trigc_dg_adapt_veii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_dg_adapt_veiit(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int64_t, int64_t, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer, args[3].text);
}

TRIGC_INLINE void trigc_dg_adapt_veit(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, int64_t, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].text);
}

TRIGC_INLINE void trigc_dg_adapt_vet(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text);
}

TRIGC_INLINE void trigc_dg_adapt_vett(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_text, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].text);
}

TRIGC_INLINE void trigc_dg_adapt_vettti(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_text, trigc_text, trigc_text,
      int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].text, args[3].text,
      args[4].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vetttt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_entity, trigc_text, trigc_text, trigc_text,
      trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].text, args[3].text,
      args[4].text);
}

TRIGC_INLINE void trigc_dg_adapt_vgii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_trigger, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, (trigc_trigger)args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_dg_adapt_viii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].integer);
}

TRIGC_INLINE void trigc_dg_adapt_viitiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, int64_t, trigc_text, int64_t, int64_t,
      int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].integer, args[2].text, args[3].integer,
      args[4].integer, args[5].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vitbiiitt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, int, int64_t, int64_t, int64_t,
      trigc_text, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, (int)args[2].integer,
      args[3].integer, args[4].integer, args[5].integer, args[6].text, args[7].text);
}

TRIGC_INLINE void trigc_dg_adapt_vitii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].integer, args[3].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vitiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].integer, args[3].integer,
      args[4].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vittiiiiiiiiiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, trigc_text, int64_t, int64_t,
      int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].text, args[3].integer,
      args[4].integer, args[5].integer, args[6].integer, args[7].integer, args[8].integer,
      args[9].integer, args[10].integer, args[11].integer, args[12].integer, args[13].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vittiiiiiiiiiiii(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, int64_t, trigc_text, trigc_text, int64_t, int64_t,
      int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].integer, args[1].text, args[2].text, args[3].integer,
      args[4].integer, args[5].integer, args[6].integer, args[7].integer, args[8].integer,
      args[9].integer, args[10].integer, args[11].integer, args[12].integer, args[13].integer,
      args[14].integer);
}

TRIGC_INLINE void trigc_dg_adapt_vt(trigc_typed_callback callback, void *user,
    trigc_game *game, const trigc_value *args, trigc_value *result) {
  typedef void (*typed)(void *, trigc_game *, trigc_text);
  (void)args, (void)result;
  ((typed)callback)(user, game, args[0].text);
}

TRIGC_INLINE trigc_status trigc_dg_define(
    trigc_linker *linker, const trigc_dg_callbacks *callbacks) {
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
  if (!status) status = trigc_typed_define(linker, "dg", "echo", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->echo);
  if (!status) status = trigc_typed_define(linker, "dg", "send", "entity entity text",
      trigc_dg_adapt_veet, (trigc_typed_callback)callbacks->send);
  if (!status) status = trigc_typed_define(linker, "dg", "echoaround", "entity entity text",
      trigc_dg_adapt_veet, (trigc_typed_callback)callbacks->echoaround);
  if (!status) status = trigc_typed_define(linker, "dg", "asound", "entity text",
      trigc_dg_adapt_vet, (trigc_typed_callback)callbacks->asound);
  if (!status) status = trigc_typed_define(linker, "dg", "zoneecho", "entity int text",
      trigc_dg_adapt_veit, (trigc_typed_callback)callbacks->zoneecho);
  if (!status) status = trigc_typed_define(linker, "dg", "recho", "entity int int text",
      trigc_dg_adapt_veiit, (trigc_typed_callback)callbacks->recho);
  if (!status) status = trigc_typed_define(linker, "dg", "load", "entity text text text text",
      trigc_dg_adapt_vetttt, (trigc_typed_callback)callbacks->load);
  if (!status) status = trigc_typed_define(linker, "dg", "purge", "entity text",
      trigc_dg_adapt_vet, (trigc_typed_callback)callbacks->purge);
  if (!status) status = trigc_typed_define(linker, "dg", "teleport", "entity text text",
      trigc_dg_adapt_vett, (trigc_typed_callback)callbacks->teleport);
  if (!status) status = trigc_typed_define(linker, "dg", "force", "entity text text",
      trigc_dg_adapt_vett, (trigc_typed_callback)callbacks->force);
  if (!status) status = trigc_typed_define(linker, "dg", "damage", "entity entity int",
      trigc_dg_adapt_veei, (trigc_typed_callback)callbacks->damage);
  if (!status) status = trigc_typed_define(linker, "dg", "door", "entity text text text text",
      trigc_dg_adapt_vetttt, (trigc_typed_callback)callbacks->door);
  if (!status) status = trigc_typed_define(linker, "dg", "at", "entity text text",
      trigc_dg_adapt_vett, (trigc_typed_callback)callbacks->at);
  if (!status) status = trigc_typed_define(linker, "dg", "transform", "entity int",
      trigc_dg_adapt_vei, (trigc_typed_callback)callbacks->transform);
  if (!status) status = trigc_typed_define(linker, "dg", "move", "entity text text",
      trigc_dg_adapt_vett, (trigc_typed_callback)callbacks->move);
  if (!status) status = trigc_typed_define(linker, "dg", "log", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->log);
  if (!status) status = trigc_typed_define(linker, "dg", "kill", "entity entity",
      trigc_dg_adapt_vee, (trigc_typed_callback)callbacks->kill);
  if (!status) status = trigc_typed_define(linker, "dg", "junk", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->junk);
  if (!status) status = trigc_typed_define(linker, "dg", "goto", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->goto_);
  if (!status) status = trigc_typed_define(linker, "dg", "hunt", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->hunt);
  if (!status) status = trigc_typed_define(linker, "dg", "follow", "entity entity",
      trigc_dg_adapt_vee, (trigc_typed_callback)callbacks->follow);
  if (!status) status = trigc_typed_define(linker, "dg", "remember", "entity text text",
      trigc_dg_adapt_vett, (trigc_typed_callback)callbacks->remember);
  if (!status) status = trigc_typed_define(linker, "dg", "forget", "entity text",
      trigc_dg_adapt_vet, (trigc_typed_callback)callbacks->forget);
  if (!status) status = trigc_typed_define(linker, "dg", "timer", "entity int", trigc_dg_adapt_vei,
      (trigc_typed_callback)callbacks->timer);
  if (!status) status = trigc_typed_define(linker, "dg", "setval", "entity int int",
      trigc_dg_adapt_veii, (trigc_typed_callback)callbacks->setval);
  if (!status) status = trigc_typed_define(linker, "dg", "say", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->say);
  if (!status) status = trigc_typed_define(linker, "dg", "emote", "entity text",
      trigc_dg_adapt_vet, (trigc_typed_callback)callbacks->emote);
  if (!status) status = trigc_typed_define(linker, "dg", "cast", "entity text", trigc_dg_adapt_vet,
      (trigc_typed_callback)callbacks->cast);
  if (!status) status = trigc_typed_define(linker, "dg", "affect", "entity text text text int",
      trigc_dg_adapt_vettti, (trigc_typed_callback)callbacks->affect);
  if (!status) status = trigc_typed_define(linker, "dg", "command", "entity text",
      trigc_dg_adapt_vet, (trigc_typed_callback)callbacks->command);
  if (!status) status = trigc_typed_define(linker, "dg", "kind", "entity -> int",
      trigc_dg_adapt_ie, (trigc_typed_callback)callbacks->kind);
  if (!status) status = trigc_typed_define(linker, "dg", "find", "entity text -> entity",
      trigc_dg_adapt_eet, (trigc_typed_callback)callbacks->find);
  if (!status) status = trigc_typed_define(linker, "dg", "find_character", "entity text -> entity",
      trigc_dg_adapt_eet, (trigc_typed_callback)callbacks->find_character);
  if (!status) status = trigc_typed_define(linker, "dg", "find_near", "entity int text -> entity",
      trigc_dg_adapt_eeit, (trigc_typed_callback)callbacks->find_near);
  if (!status) status = trigc_typed_define(linker, "dg", "field",
      "entity entity text text -> text", trigc_dg_adapt_teett,
      (trigc_typed_callback)callbacks->field);
  if (!status) status = trigc_typed_define(linker, "dg", "random_character",
      "entity int -> entity", trigc_dg_adapt_eei,
      (trigc_typed_callback)callbacks->random_character);
  if (!status) status = trigc_typed_define(linker, "dg", "random_direction", "entity int -> text",
      trigc_dg_adapt_tei, (trigc_typed_callback)callbacks->random_direction);
  if (!status) status = trigc_typed_define(linker, "dg", "calendar", "text -> text",
      trigc_dg_adapt_tt, (trigc_typed_callback)callbacks->calendar);
  if (!status) status = trigc_typed_define(linker, "dg", "count_people", "int -> int",
      trigc_dg_adapt_ii, (trigc_typed_callback)callbacks->count_people);
  if (!status) status = trigc_typed_define(linker, "dg", "count_mobs", "int int -> int",
      trigc_dg_adapt_iii, (trigc_typed_callback)callbacks->count_mobs);
  if (!status) status = trigc_typed_define(linker, "dg", "count_objects", "int text -> int",
      trigc_dg_adapt_iit, (trigc_typed_callback)callbacks->count_objects);
  if (!status) status = trigc_typed_define(linker, "dg", "happy_hour", "text -> int",
      trigc_dg_adapt_it, (trigc_typed_callback)callbacks->happy_hour);
  if (!status) status = trigc_typed_define(linker, "dg", "full_command", "text -> text",
      trigc_dg_adapt_tt, (trigc_typed_callback)callbacks->full_command);
  if (!status) status = trigc_typed_define(linker, "dg", "watch_clock", "entity bool bool",
      trigc_dg_adapt_vebb, (trigc_typed_callback)callbacks->watch_clock);
  if (!status) status = trigc_typed_define(linker, "dg", "field_name", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_name);
  if (!status) status = trigc_typed_define(linker, "dg", "field_alias", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_alias);
  if (!status) status = trigc_typed_define(linker, "dg", "field_sex", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_sex);
  if (!status) status = trigc_typed_define(linker, "dg", "field_heshe", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_heshe);
  if (!status) status = trigc_typed_define(linker, "dg", "field_himher", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_himher);
  if (!status) status = trigc_typed_define(linker, "dg", "field_hisher", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_hisher);
  if (!status) status = trigc_typed_define(linker, "dg", "field_id", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_id);
  if (!status) status = trigc_typed_define(linker, "dg", "field_armor", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_armor);
  if (!status) status = trigc_typed_define(linker, "dg", "field_weight", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_weight);
  if (!status) status = trigc_typed_define(linker, "dg", "field_quest", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_quest);
  if (!status) status = trigc_typed_define(linker, "dg", "field_vnum", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_vnum);
  if (!status) status = trigc_typed_define(linker, "dg", "field_is_pc", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_is_pc);
  if (!status) status = trigc_typed_define(linker, "dg", "field_room", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_room);
  if (!status) status = trigc_typed_define(linker, "dg", "field_fighting", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_fighting);
  if (!status) status = trigc_typed_define(linker, "dg", "field_master", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_master);
  if (!status) status = trigc_typed_define(linker, "dg", "field_follower", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_follower);
  if (!status) status = trigc_typed_define(linker, "dg", "field_next_in_room", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_next_in_room);
  if (!status) status = trigc_typed_define(linker, "dg", "field_inventory",
      "entity text -> entity", trigc_dg_adapt_eet,
      (trigc_typed_callback)callbacks->field_inventory);
  if (!status) status = trigc_typed_define(linker, "dg", "field_eq", "entity text -> entity",
      trigc_dg_adapt_eet, (trigc_typed_callback)callbacks->field_eq);
  if (!status) status = trigc_typed_define(linker, "dg", "field_affect", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_affect);
  if (!status) status = trigc_typed_define(linker, "dg", "field_has_item", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_has_item);
  if (!status) status = trigc_typed_define(linker, "dg", "field_npcflag", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_npcflag);
  if (!status) status = trigc_typed_define(linker, "dg", "field_pref", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_pref);
  if (!status) status = trigc_typed_define(linker, "dg", "field_questdone", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_questdone);
  if (!status) status = trigc_typed_define(linker, "dg", "field_skill", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_skill);
  if (!status) status = trigc_typed_define(linker, "dg", "field_hitp", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_hitp);
  if (!status) status = trigc_typed_define(linker, "dg", "field_mana", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_mana);
  if (!status) status = trigc_typed_define(linker, "dg", "field_move", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_move);
  if (!status) status = trigc_typed_define(linker, "dg", "field_gold", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_gold);
  if (!status) status = trigc_typed_define(linker, "dg", "field_saving_para",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_saving_para);
  if (!status) status = trigc_typed_define(linker, "dg", "field_saving_rod", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_saving_rod);
  if (!status) status = trigc_typed_define(linker, "dg", "field_saving_petri",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_saving_petri);
  if (!status) status = trigc_typed_define(linker, "dg", "field_saving_breath",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_saving_breath);
  if (!status) status = trigc_typed_define(linker, "dg", "field_saving_spell",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_saving_spell);
  if (!status) status = trigc_typed_define(linker, "dg", "field_maxhitp", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_maxhitp);
  if (!status) status = trigc_typed_define(linker, "dg", "field_maxmana", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_maxmana);
  if (!status) status = trigc_typed_define(linker, "dg", "field_maxmove", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_maxmove);
  if (!status) status = trigc_typed_define(linker, "dg", "field_hitroll", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_hitroll);
  if (!status) status = trigc_typed_define(linker, "dg", "field_damroll", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_damroll);
  if (!status) status = trigc_typed_define(linker, "dg", "field_prac", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_prac);
  if (!status) status = trigc_typed_define(linker, "dg", "field_exp", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_exp);
  if (!status) status = trigc_typed_define(linker, "dg", "field_str", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_str);
  if (!status) status = trigc_typed_define(linker, "dg", "field_dex", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_dex);
  if (!status) status = trigc_typed_define(linker, "dg", "field_con", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_con);
  if (!status) status = trigc_typed_define(linker, "dg", "field_int", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_int);
  if (!status) status = trigc_typed_define(linker, "dg", "field_wis", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_wis);
  if (!status) status = trigc_typed_define(linker, "dg", "field_cha", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_cha);
  if (!status) status = trigc_typed_define(linker, "dg", "field_stradd", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_stradd);
  if (!status) status = trigc_typed_define(linker, "dg", "field_questpoints",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_questpoints);
  if (!status) status = trigc_typed_define(linker, "dg", "field_qp", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_qp);
  if (!status) status = trigc_typed_define(linker, "dg", "field_qpnts", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_qpnts);
  if (!status) status = trigc_typed_define(linker, "dg", "field_align", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_align);
  if (!status) status = trigc_typed_define(linker, "dg", "field_hunger", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_hunger);
  if (!status) status = trigc_typed_define(linker, "dg", "field_thirst", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_thirst);
  if (!status) status = trigc_typed_define(linker, "dg", "field_drunk", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_drunk);
  if (!status) status = trigc_typed_define(linker, "dg", "field_level", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_level);
  if (!status) status = trigc_typed_define(linker, "dg", "field_class", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_class);
  if (!status) status = trigc_typed_define(linker, "dg", "field_pos", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_pos);
  if (!status) status = trigc_typed_define(linker, "dg", "field_title", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_title);
  if (!status) status = trigc_typed_define(linker, "dg", "field_is_killer", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_is_killer);
  if (!status) status = trigc_typed_define(linker, "dg", "field_is_thief", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_is_thief);
  if (!status) status = trigc_typed_define(linker, "dg", "field_wait", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_wait);
  if (!status) status = trigc_typed_define(linker, "dg", "field_skillset", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_skillset);
  if (!status) status = trigc_typed_define(linker, "dg", "field_shortdesc", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_shortdesc);
  if (!status) status = trigc_typed_define(linker, "dg", "field_type", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_type);
  if (!status) status = trigc_typed_define(linker, "dg", "field_timer", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_timer);
  if (!status) status = trigc_typed_define(linker, "dg", "field_val0", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_val0);
  if (!status) status = trigc_typed_define(linker, "dg", "field_val1", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_val1);
  if (!status) status = trigc_typed_define(linker, "dg", "field_val2", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_val2);
  if (!status) status = trigc_typed_define(linker, "dg", "field_val3", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_val3);
  if (!status) status = trigc_typed_define(linker, "dg", "field_cost", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_cost);
  if (!status) status = trigc_typed_define(linker, "dg", "field_cost_per_day",
      "entity text -> text", trigc_dg_adapt_tet,
      (trigc_typed_callback)callbacks->field_cost_per_day);
  if (!status) status = trigc_typed_define(linker, "dg", "field_carried_by", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_carried_by);
  if (!status) status = trigc_typed_define(linker, "dg", "field_worn_by", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_worn_by);
  if (!status) status = trigc_typed_define(linker, "dg", "field_contents", "entity text -> entity",
      trigc_dg_adapt_eet, (trigc_typed_callback)callbacks->field_contents);
  if (!status) status = trigc_typed_define(linker, "dg", "field_next_in_list", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_next_in_list);
  if (!status) status = trigc_typed_define(linker, "dg", "field_is_inroom", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_is_inroom);
  if (!status) status = trigc_typed_define(linker, "dg", "field_count", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_count);
  if (!status) status = trigc_typed_define(linker, "dg", "field_has_in", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_has_in);
  if (!status) status = trigc_typed_define(linker, "dg", "field_affects", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_affects);
  if (!status) status = trigc_typed_define(linker, "dg", "field_wearflag", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_wearflag);
  if (!status) status = trigc_typed_define(linker, "dg", "field_extra", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_extra);
  if (!status) status = trigc_typed_define(linker, "dg", "field_oset", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_oset);
  if (!status) status = trigc_typed_define(linker, "dg", "field_sector", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_sector);
  if (!status) status = trigc_typed_define(linker, "dg", "field_zonename", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_zonename);
  if (!status) status = trigc_typed_define(linker, "dg", "field_weather", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_weather);
  if (!status) status = trigc_typed_define(linker, "dg", "field_zonenumber", "entity -> text",
      trigc_dg_adapt_te, (trigc_typed_callback)callbacks->field_zonenumber);
  if (!status) status = trigc_typed_define(linker, "dg", "field_people", "entity -> entity",
      trigc_dg_adapt_ee, (trigc_typed_callback)callbacks->field_people);
  if (!status) status = trigc_typed_define(linker, "dg", "field_roomflag", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_roomflag);
  if (!status) status = trigc_typed_define(linker, "dg", "field_north", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_north);
  if (!status) status = trigc_typed_define(linker, "dg", "field_east", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_east);
  if (!status) status = trigc_typed_define(linker, "dg", "field_south", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_south);
  if (!status) status = trigc_typed_define(linker, "dg", "field_west", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_west);
  if (!status) status = trigc_typed_define(linker, "dg", "field_up", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_up);
  if (!status) status = trigc_typed_define(linker, "dg", "field_down", "entity text -> text",
      trigc_dg_adapt_tet, (trigc_typed_callback)callbacks->field_down);
  return status;
}

TRIGC_INLINE trigc_status trigc_dg_tick(trigc_game *game, trigc_ticks now) {
  static trigc_typed_export called_ = {"dg", "tick", "ticks", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = now;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_attach(trigc_game *game, trigc_entity owner, int64_t vnum,
    int *result) {
  static trigc_typed_export called_ = {"dg", "attach", "entity int -> bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = vnum;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (int)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_detach(trigc_game *game, trigc_entity owner, trigc_text which) {
  static trigc_typed_export called_ = {"dg", "detach", "entity text", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].text = which;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_start(trigc_game *game, trigc_entity owner,
    trigc_trigger trigger, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "start", "entity trigger -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = trigger;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_start_variables(trigc_game *game, trigc_trigger trigger,
    int64_t *result) {
  static trigc_typed_export called_ = {"dg", "start_variables", "trigger -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = trigger;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_bind_for_start(trigc_game *game, trigc_entity actor,
    trigc_entity victim, trigc_entity object) {
  static trigc_typed_export called_ = {"dg", "bind_for_start", "entity entity entity", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = actor;
  values_[1].integer = victim;
  values_[2].integer = object;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_destroy(trigc_game *game, trigc_entity owner) {
  static trigc_typed_export called_ = {"dg", "destroy", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_find_trigger(trigc_game *game, trigc_text name, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "find_trigger", "text -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].text = name;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_trigger_kind(trigc_game *game, trigc_trigger trigger,
    int64_t *result) {
  static trigc_typed_export called_ = {"dg", "trigger_kind", "trigger -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = trigger;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_get_global(trigc_game *game, trigc_entity owner,
    trigc_text name, trigc_text *result) {
  static trigc_typed_export called_ = {"dg", "get_global", "entity text -> text", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].text = name;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].text;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_set_global(trigc_game *game, trigc_entity owner,
    trigc_text name, trigc_text value, int64_t context) {
  static trigc_typed_export called_ = {"dg", "set_global", "entity text text int", 0};
  trigc_value values_[5];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].text = name;
  values_[2].text = value;
  values_[3].integer = context;
  status_ = trigc_typed_call(game, &called_, values_, 4, &values_[4]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_delete_global(trigc_game *game, trigc_entity owner,
    trigc_text name, int *result) {
  static trigc_typed_export called_ = {"dg", "delete_global", "entity text -> bool", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].text = name;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = (int)values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_global_name(trigc_game *game, trigc_entity owner, int64_t index,
    trigc_text *result) {
  static trigc_typed_export called_ = {"dg", "global_name", "entity int -> text", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].text;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_global_value(trigc_game *game, trigc_entity owner,
    int64_t index, trigc_text *result) {
  static trigc_typed_export called_ = {"dg", "global_value", "entity int -> text", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].text;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_global_context(trigc_game *game, trigc_entity owner,
    int64_t index, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "global_context", "entity int -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_attached_vnum(trigc_game *game, trigc_entity owner,
    int64_t index, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "attached_vnum", "entity int -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_wait_left(trigc_game *game, trigc_entity owner, int64_t index,
    trigc_ticks *result) {
  static trigc_typed_export called_ = {"dg", "wait_left", "entity int -> ticks", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = index;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_run_command(trigc_game *game, trigc_entity owner,
    trigc_text line) {
  static trigc_typed_export called_ = {"dg", "run_command", "entity text", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].text = line;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_random(trigc_game *game, trigc_entity owner) {
  static trigc_typed_export called_ = {"dg", "on_random", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_command(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text cmd, trigc_text arg, int64_t place, int *result) {
  static trigc_typed_export called_ = {"dg", "on_command", "entity entity text text int -> bool", 0};
  trigc_value values_[6];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = cmd;
  values_[3].text = arg;
  values_[4].integer = place;
  status_ = trigc_typed_call(game, &called_, values_, 5, &values_[5]);
  if (!status_ && result) *result = (int)values_[5].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_speech(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text speech) {
  static trigc_typed_export called_ = {"dg", "on_speech", "entity entity text", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = speech;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_act(trigc_game *game, trigc_entity owner, trigc_entity actor,
    trigc_entity victim, trigc_entity object, trigc_entity target, trigc_text arg) {
  static trigc_typed_export called_ = {"dg", "on_act", "entity entity entity entity entity text", 0};
  trigc_value values_[7];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = victim;
  values_[3].integer = object;
  values_[4].integer = target;
  values_[5].text = arg;
  status_ = trigc_typed_call(game, &called_, values_, 6, &values_[6]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_death(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_death", "entity entity -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_greet(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int seen, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_greet", "entity entity text bool -> int", 0};
  trigc_value values_[5];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = direction;
  values_[3].integer = seen;
  status_ = trigc_typed_call(game, &called_, values_, 4, &values_[4]);
  if (!status_ && result) *result = values_[4].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_entry(trigc_game *game, trigc_entity owner, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_entry", "entity -> int", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  if (!status_ && result) *result = values_[1].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_receive(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity object, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_receive", "entity entity entity -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = object;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_fight(trigc_game *game, trigc_entity owner,
    trigc_entity actor) {
  static trigc_typed_export called_ = {"dg", "on_fight", "entity entity", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_hit_percent(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t percent) {
  static trigc_typed_export called_ = {"dg", "on_hit_percent", "entity entity int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = percent;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_bribe(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t amount) {
  static trigc_typed_export called_ = {"dg", "on_bribe", "entity entity int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = amount;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_load(trigc_game *game, trigc_entity owner) {
  static trigc_typed_export called_ = {"dg", "on_load", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_memory(trigc_game *game, trigc_entity owner,
    trigc_entity actor) {
  static trigc_typed_export called_ = {"dg", "on_memory", "entity entity", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_cast(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t spell, trigc_text spellname, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_cast", "entity entity int text -> int", 0};
  trigc_value values_[5];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = spell;
  values_[3].text = spellname;
  status_ = trigc_typed_call(game, &called_, values_, 4, &values_[4]);
  if (!status_ && result) *result = values_[4].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_leave(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_leave", "entity entity text -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = direction;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_door(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text cmd, trigc_text direction, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_door", "entity entity text text -> int", 0};
  trigc_value values_[5];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = cmd;
  values_[3].text = direction;
  status_ = trigc_typed_call(game, &called_, values_, 4, &values_[4]);
  if (!status_ && result) *result = values_[4].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_time(trigc_game *game, trigc_entity owner, int64_t time) {
  static trigc_typed_export called_ = {"dg", "on_time", "entity int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = time;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_damage(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, int64_t damage, trigc_text attacktype,
    int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_damage", "entity entity entity int text -> int", 0};
  trigc_value values_[6];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = victim;
  values_[3].integer = damage;
  values_[4].text = attacktype;
  status_ = trigc_typed_call(game, &called_, values_, 5, &values_[5]);
  if (!status_ && result) *result = values_[5].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_timer(trigc_game *game, trigc_entity owner) {
  static trigc_typed_export called_ = {"dg", "on_timer", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_get(trigc_game *game, trigc_entity owner, trigc_entity actor,
    int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_get", "entity entity -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_drop(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_drop", "entity entity -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_give(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_give", "entity entity entity -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = victim;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_wear(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_wear", "entity entity -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_remove(trigc_game *game, trigc_entity owner,
    trigc_entity actor, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_remove", "entity entity -> int", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  if (!status_ && result) *result = values_[2].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_object_leave(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_object_leave", "entity entity text -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = direction;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_consume(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text command, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_consume", "entity entity text -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = command;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_reset(trigc_game *game, trigc_entity owner) {
  static trigc_typed_export called_ = {"dg", "on_reset", "entity", 0};
  trigc_value values_[2];
  trigc_status status_;
  values_[0].integer = owner;
  status_ = trigc_typed_call(game, &called_, values_, 1, &values_[1]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_enter(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_text direction, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_enter", "entity entity text -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].text = direction;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_room_drop(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity object, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_room_drop", "entity entity entity -> int", 0};
  trigc_value values_[4];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = object;
  status_ = trigc_typed_call(game, &called_, values_, 3, &values_[3]);
  if (!status_ && result) *result = values_[3].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_room_cast(trigc_game *game, trigc_entity owner,
    trigc_entity actor, trigc_entity victim, trigc_entity object, int64_t spell,
    trigc_text spellname, int64_t *result) {
  static trigc_typed_export called_ = {"dg", "on_room_cast", "entity entity entity entity int text -> int", 0};
  trigc_value values_[7];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  values_[2].integer = victim;
  values_[3].integer = object;
  values_[4].integer = spell;
  values_[5].text = spellname;
  status_ = trigc_typed_call(game, &called_, values_, 6, &values_[6]);
  if (!status_ && result) *result = values_[6].integer;
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_on_login(trigc_game *game, trigc_entity owner,
    trigc_entity actor) {
  static trigc_typed_export called_ = {"dg", "on_login", "entity entity", 0};
  trigc_value values_[3];
  trigc_status status_;
  values_[0].integer = owner;
  values_[1].integer = actor;
  status_ = trigc_typed_call(game, &called_, values_, 2, &values_[2]);
  return status_;
}

TRIGC_INLINE trigc_status trigc_dg_each_of_game_commands(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text names)) {
  return trigc_typed_rows(game, "game_commands", "text", trigc_dg_adapt_vt,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_mob_commands(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_text names)) {
  return trigc_typed_rows(game, "mob_commands", "text", trigc_dg_adapt_vt,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_zones(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t number, trigc_text name, int64_t lifespan,
        int64_t mode)) {
  return trigc_typed_rows(game, "zones", "int text int int", trigc_dg_adapt_vitii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_resets(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t zone, trigc_text letter, int conditional,
        int64_t first, int64_t second, int64_t third, trigc_text name, trigc_text value)) {
  return trigc_typed_rows(game, "resets", "int text bool int int int text text",
      trigc_dg_adapt_vitbiiitt, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_rooms(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text name, int64_t zone,
        int64_t flags, int64_t sector)) {
  return trigc_typed_rows(game, "rooms", "int text int int int", trigc_dg_adapt_vitiii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_exits(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t room, int64_t direction, trigc_text keywords,
        int64_t door, int64_t key, int64_t to)) {
  return trigc_typed_rows(game, "exits", "int int text int int int", trigc_dg_adapt_viitiii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_mobs(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text keywords, trigc_text name,
        int64_t flags, int64_t affects, int64_t alignment, int64_t level, int64_t armor,
        int64_t hit_points, int64_t damroll, int64_t gold, int64_t experience, int64_t position,
        int64_t sex)) {
  return trigc_typed_rows(game, "mobs",
      "int text text int int int int int int int int int int int", trigc_dg_adapt_vittiiiiiiiiiii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_objects(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t vnum, trigc_text keywords, trigc_text name,
        int64_t kind, int64_t flags, int64_t wear, int64_t affects, int64_t value0, int64_t value1,
        int64_t value2, int64_t value3, int64_t weight, int64_t cost, int64_t rent, int64_t timer)) {
  return trigc_typed_rows(game, "objects",
      "int text text int int int int int int int int int int int int",
      trigc_dg_adapt_vittiiiiiiiiiiii, (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_attachments(trigc_game *game,
    void (*row)(void *user, trigc_game *game, int64_t kind, int64_t vnum, int64_t trigger)) {
  return trigc_typed_rows(game, "attachments", "int int int", trigc_dg_adapt_viii,
      (trigc_typed_callback)row);
}

TRIGC_INLINE trigc_status trigc_dg_each_of_command_lines(trigc_game *game,
    void (*row)(void *user, trigc_game *game, trigc_trigger trigger, int64_t line, int64_t command)) {
  return trigc_typed_rows(game, "command_lines", "trigger int int", trigc_dg_adapt_vgii,
      (trigc_typed_callback)row);
}

#ifdef __cplusplus
}
#endif

#endif
