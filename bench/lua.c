/* The game's side of Lua 5.4 or LuaJIT. It checks no argument's type, and keeps what it calls on
 * the stack, which is as fast as Lua's API goes. */

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "bench.h"

#if LUA_VERSION_NUM == 501
#include <luajit.h>
#endif

static int act_on_text(lua_State *lua, Action action, int64_t number, int index) {
  size_t size;
  const char *text = lua_tolstring(lua, index, &size);
  act(action, number, text, size);
  return 0;
}

static int give(lua_State *lua, String string) {
  lua_pushlstring(lua, string.text, string.size);
  return 1;
}

static int64_t first(lua_State *lua) { return lua_tointeger(lua, 1); }

static int echo(lua_State *lua) { return act_on_text(lua, ECHO, 0, 1); }
static int send(lua_State *lua) { return act_on_text(lua, SEND, first(lua), 2); }
static int echoaround(lua_State *lua) { return act_on_text(lua, ECHO_AROUND, first(lua), 2); }
static int show_text(lua_State *lua) { return act_on_text(lua, SHOW_TEXT, 0, 1); }
static int play_sound(lua_State *lua) { return act_on_text(lua, PLAY_SOUND, 0, 1); }
static int damage(lua_State *lua) {
  act(DAMAGE, first(lua) << 32 | lua_tointeger(lua, 2), NULL, 0);
  return 0;
}
static int heal_player(lua_State *lua) { return heal(lua_tonumber(lua, 1)), 0; }
static int is_pc(lua_State *lua) { return lua_pushboolean(lua, first(lua) != ROOM), 1; }
static int name(lua_State *lua) { return give(lua, player(first(lua))->name); }
static int class(lua_State *lua) { return give(lua, player(first(lua))->class); }
static int level(lua_State *lua) { return lua_pushinteger(lua, player(first(lua))->level), 1; }
static int house_position(lua_State *lua) { return lua_pushinteger(lua, first(lua)), 1; }

static const luaL_Reg FUNCTIONS[] = {
    {"send", send}, {"echoaround", echoaround}, {"show_text", show_text},
    {"play_sound", play_sound}, {"damage", damage}, {"heal", heal_player}, {"is_pc", is_pc},
    {"name", name}, {"class", class}, {"level", level}, {"house_position", house_position},
    {NULL, NULL},
};

static void check(lua_State *lua, int status) {
  if (status) fail("Lua", lua_tostring(lua, -1));
}

/* Leaves what the script returns on the stack. */
static lua_State *start(const char *script, LuaMode mode) {
  lua_State *lua = luaL_newstate();
  size_t size;
  const char *source = read_file(script, &size);
  luaL_openlibs(lua);
  for (const luaL_Reg *it = FUNCTIONS; it->name; it++) lua_register(lua, it->name, it->func);
#ifdef LUAJIT_VERSION
  luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | (mode == COMPILED ? LUAJIT_MODE_ON : LUAJIT_MODE_OFF));
  /* It has no integer division. */
  source = luaL_gsub(lua, source, "(x // 1009)", "math.floor(x / 1009)");
  check(lua, luaL_loadstring(lua, source));
  lua_remove(lua, -2);
#else
  if (mode == COMPILED) fail(script, "this Lua has no compiler");
  check(lua, luaL_loadstring(lua, source));
#endif
  check(lua, lua_pcall(lua, 0, LUA_MULTRET, 0));
  return lua;
}

static void enter_room(void *lua) {
  enum { SCRIPT = 1, ECHO_FUNCTION, NORTH };
  lua_pushvalue(lua, SCRIPT);
  lua_pushvalue(lua, ECHO_FUNCTION);
  lua_pushinteger(lua, next_actor());
  lua_pushvalue(lua, NORTH);
  check(lua, lua_pcall(lua, 3, 1, 0));
  lua_pop(lua, 1);
}

Side lua_room_event(const char *script, LuaMode mode) {
  lua_State *lua = start(script, mode);
  lua_pushcfunction(lua, echo);
  lua_pushliteral(lua, "north");
  return (Side){enter_room, lua, 0};
}

static void enter_cell(void *lua) {
  int64_t object = next_actor();
  lua_pushvalue(lua, 1);
  lua_pushinteger(lua, object);
  lua_pushinteger(lua, object / PLAYER_COUNT);
  lua_pushinteger(lua, TAGGED_CELL);
  check(lua, lua_pcall(lua, 3, 0, 0));
}

Side lua_cell_event(const char *script, LuaMode mode) {
  return (Side){enter_cell, start(script, mode), 0};
}

enum { SLEEPER_SCRIPT = 1, SLEEPER_SCHEDULE };

/* LuaJIT has an allocator of its own. */
static size_t bytes_held(lua_State *lua) {
  lua_gc(lua, LUA_GCCOLLECT, 0);
#ifdef LUAJIT_VERSION
  return bytes_allocated() + (size_t)lua_gc(lua, LUA_GCCOUNT, 0) * 1024;
#else
  return bytes_allocated();
#endif
}

typedef struct Sleeper {
  lua_State *thread;
  struct Sleeper *next;
} Sleeper;

/* A list of sleepers for each tic to come. */
typedef struct {
  lua_State *lua;
  Sleeper all[SLEEPERS], *due[LONGEST_PERIOD + 1];
  int now;
} Calendar;

static void resume(lua_State *thread, lua_State *from, int arguments) {
#ifdef LUAJIT_VERSION
  int status = ((void)from, lua_resume(thread, arguments));
#else
  int results, status = lua_resume(thread, from, arguments, &results);
#endif
  check(thread, status != LUA_YIELD);
}

static void file_under(Calendar *calendar, Sleeper *sleeper, int delay) {
  Sleeper **list = &calendar->due[(calendar->now + delay) % (LONGEST_PERIOD + 1)];
  sleeper->next = *list;
  *list = sleeper;
}

static void run_calendar(void *state) {
  Calendar *calendar = state;
  for (int tic = 0; tic < TICS; tic++) {
    Sleeper *sleeper = calendar->due[calendar->now], *next;
    for (calendar->due[calendar->now] = NULL; sleeper; sleeper = next) {
      next = sleeper->next;
      resume(sleeper->thread, calendar->lua, 0);
      file_under(calendar, sleeper, (int)lua_tointeger(sleeper->thread, -1));
      lua_pop(sleeper->thread, 1);
    }
    calendar->now = (calendar->now + 1) % (LONGEST_PERIOD + 1);
  }
}

Side lua_sleepers_scheduled_in_c(const char *script, LuaMode mode) {
  lua_State *lua = start(script, mode);
  size_t before = bytes_held(lua);
  Calendar *calendar = allocate(sizeof *calendar);
  calendar->lua = lua;
  lua_createtable(lua, SLEEPERS, 0);
  for (int i = 0; i < SLEEPERS; i++) {
    lua_State *thread = calendar->all[i].thread = lua_newthread(lua);
    lua_rawseti(lua, -2, i + 1);
    lua_pushvalue(lua, SLEEPER_SCRIPT);
    lua_xmove(lua, thread, 1);
    lua_pushinteger(thread, PERIODS[i % PERIOD_COUNT]);
    resume(thread, lua, 1);
    file_under(calendar, &calendar->all[i], 0);
  }
  run_calendar(calendar);
  return (Side){run_calendar, calendar, bytes_held(lua) - before};
}

static void run_ticks(void *lua) {
  for (int tic = 0; tic < TICS; tic++) {
    lua_pushvalue(lua, SLEEPER_SCHEDULE);
    check(lua, lua_pcall(lua, 0, 0, 0));
  }
}

Side lua_sleepers_scheduled_in_lua(const char *script, LuaMode mode) {
  lua_State *lua = start(script, mode);
  size_t before = bytes_held(lua);
  lua_createtable(lua, SLEEPERS, 0);
  for (int i = 0; i < SLEEPERS; i++) {
    lua_pushinteger(lua, PERIODS[i % PERIOD_COUNT]);
    lua_rawseti(lua, -2, i + 1);
  }
  check(lua, lua_pcall(lua, 1, 1, 0));
  run_ticks(lua);
  return (Side){run_ticks, lua, bytes_held(lua) - before};
}

typedef struct {
  lua_State *lua;
  String chunk;
} Loading;

/* Both sides pay for freeing what they load. */
static void load(void *state) {
  Loading *it = state;
  check(it->lua, luaL_loadbuffer(it->lua, it->chunk.text, it->chunk.size, "chunk"));
  lua_pop(it->lua, 1);
  lua_gc(it->lua, LUA_GCCOLLECT, 0);
}

Side lua_loading(const char *chunk) {
  Loading *it = allocate(sizeof *it);
  it->lua = luaL_newstate();
  it->chunk.text = read_file(chunk, &it->chunk.size);
  return (Side){load, it, 0};
}
