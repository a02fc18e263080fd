/* A game in C that runs the same scripts under trigc and under Lua. `cargo xtask bench` builds it
 * once for each Lua, and docs/performance.md has the method. */

#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>
#include <stdint.h>

/* One way to do a piece of work. */
typedef struct {
  void (*run)(void *state);
  void *state;
  /* What its scripts hold while they wait, where that is measured. */
  size_t bytes;
  /* Whether one run is long enough to time, and leaves nothing to run again. */
  int runs_once;
} Side;

/* main.c */

_Noreturn void fail(const char *what, const char *why);
/* The bytes are never freed, and have a NUL after them. */
const char *read_file(const char *path, size_t *size);
void *allocate(size_t size);
size_t bytes_allocated(void);

/* world.c: what both sides are scripts of. */

typedef struct {
  const char *text;
  size_t size;
} String;
#define STRING(literal) {literal, sizeof literal - 1}

typedef struct {
  String name, class;
  int level;
  /* `}` and the id, as a DG variable holds it. */
  const char *reference;
} Player;

enum { PLAYER_COUNT = 3, ROOM = 20000001, VNUM = 100, TAGGED_CELL = 10010 };
enum { SLEEPERS = 10000, TICS = 240, PERIOD_COUNT = 7, LONGEST_PERIOD = 24 };

/* Each divides TICS, so every run of the sleepers does the same work. */
extern const int PERIODS[PERIOD_COUNT];

/* Ids count from 1. */
const Player *player(int64_t id);
/* The players take turns. */
int64_t next_actor(void);

typedef enum { ECHO, SEND, ECHO_AROUND, DAMAGE, SHOW_TEXT, PLAY_SOUND } Action;
/* These do next to nothing, but for keeping a transcript while one is asked for. */
void act(Action action, int64_t number, const char *text, size_t size);
void heal(double amount);
/* A digest of what so many runs do, or 0 if they do nothing. */
uint64_t transcript(Side side, int runs);

/* lua.c */

typedef enum { INTERPRETED, COMPILED } LuaMode;
Side lua_room_event(const char *script, LuaMode mode);
Side lua_cell_event(const char *script, LuaMode mode);
Side lua_sleepers_scheduled_in_c(const char *script, LuaMode mode);
Side lua_sleepers_scheduled_in_lua(const char *script, LuaMode mode);
Side lua_loading(const char *chunk);

/* dg.c */

Side dg_started_by_game(const char *bin);
Side dg_started_by_game_with_lines(const char *bin);
Side dg_dispatched(const char *bin);
Side dg_sleepers(const char *bin);
Side dg_wasteful(const char *bin);
Side dg_idle(const char *bin, long triggers);

/* levels.c */

Side ini_cell_event(const char *bin);
Side ini_idle(const char *bin, long triggers);
Side rts_sleepers(const char *bin);
Side rts_idle(const char *bin, long triggers);
Side trigc_loading(const char *bin);

#endif
