/* The game's side of DG: with trigc's dispatcher, and as a MUD that starts triggers itself. */

#include <string.h>

#include "start.h"
#include "trigc_dg.h"

/* A function for each command and field, as Lua has. */

static trigc_text text_of(String string) { return (trigc_text){string.text, string.size}; }

static void echo(CALLBACK, trigc_entity owner, trigc_text text) {
  act(ECHO, 0, text.data, text.size);
}
static void send(CALLBACK, trigc_entity owner, trigc_entity target, trigc_text text) {
  act(SEND, target, text.data, text.size);
}
static void echoaround(CALLBACK, trigc_entity owner, trigc_entity target, trigc_text text) {
  act(ECHO_AROUND, target, text.data, text.size);
}
static void damage(CALLBACK, trigc_entity owner, trigc_entity target, int64_t amount) {
  act(DAMAGE, target << 32 | amount, NULL, 0);
}
static void say(CALLBACK, trigc_entity owner, trigc_text text) {
  heal(text.size == 1 ? text.data[0] - '0' : (text.data[0] - '0') * 10 + text.data[1] - '0');
}
static int64_t kind(CALLBACK, trigc_entity thing) {
  return thing >= ROOM ? TRIGC_DG_KIND_ROOM : TRIGC_DG_KIND_MOB;
}
static trigc_text is_pc(CALLBACK, trigc_entity thing) { return trigc_number(thing != ROOM); }
static trigc_text name(CALLBACK, trigc_entity thing) { return text_of(player(thing)->name); }
static trigc_text class(CALLBACK, trigc_entity thing, trigc_text argument) {
  return text_of(player(thing)->class);
}
static trigc_text level(CALLBACK, trigc_entity thing, trigc_text argument) {
  return trigc_number(player(thing)->level);
}

static trigc_linker *functions(void) {
  static const trigc_dg_callbacks callbacks = {
      .echo = echo, .send = send, .echoaround = echoaround, .damage = damage, .say = say,
      .kind = kind, .field_is_pc = is_pc, .field_name = name, .field_class = class,
      .field_level = level};
  trigc_linker *linker = new_linker("dg");
  check(trigc_dg_define(linker, &callbacks));
  return linker;
}

/* With the dispatcher. */

static void attach(trigc_game *game, trigc_entity owner, int vnum) {
  int is_attached;
  check(trigc_dg_attach(game, owner, vnum, &is_attached));
  if (!is_attached) fail("attach", "there is no such trigger");
}

static void enter(trigc_game *game, trigc_entity room, trigc_entity actor) {
  int64_t verdict;
  check(trigc_dg_on_enter(game, room, actor, TEXT("north"), &verdict));
}

/* DG makes a long loop wait a pulse after every 30 passes, which a port does not. */
static void dispatch(void *state) {
  Level *world = state;
  enter(world->game, ROOM, next_actor());
  while (!trigc_game_is_idle(world->game)) check(trigc_dg_tick(world->game, ++world->now));
}

Side dg_dispatched(const char *bin) {
  trigc_game *game = start_game(functions(), load_program(bin));
  attach(game, ROOM, VNUM);
  return (Side){dispatch, new_level(game, 1), 0};
}

/* DG ends a loop after 100 passes, so each script is written out, and is started in every run. */
static void run_pulses(void *state) {
  Level *world = state;
  for (int pulse = 0; pulse < TICS; pulse++) {
    check(trigc_dg_tick(world->game, world->now++));
    for (int mob = 1; !pulse && mob <= SLEEPERS; mob++) check(trigc_dg_on_load(world->game, mob));
  }
}

Side dg_sleepers(const char *bin) {
  trigc_program *program = load_program(bin);
  size_t before = bytes_allocated();
  Level *world = new_level(start_game(functions(), program), SLEEPERS);
  for (int i = 0; i < SLEEPERS; i++) attach(world->game, i + 1, PERIODS[i % PERIOD_COUNT]);
  run_pulses(world);
  return (Side){run_pulses, world, bytes_allocated() - before};
}

static void pulse(void *state) {
  Level *world = state;
  check(trigc_dg_tick(world->game, world->now++));
  enter(world->game, ROOM, 1);
}

/* A hundred triggers are spread over that many rooms, and every one is in mid-wait. */
Side dg_idle(const char *bin, long triggers) {
  trigc_game *game = start_game(functions(), load_program(bin));
  attach(game, ROOM, 1);
  for (long i = 1; i <= triggers; i++) {
    attach(game, ROOM + i, (int)(2 + i % 100));
    enter(game, ROOM + i, 1);
  }
  return (Side){pulse, new_level(game, triggers), 0};
}

static void waste(void *game) {
  trigc_fault fault = {0};
  check(trigc_dg_tick(game, 1));
  while (trigc_game_next_fault(game, &fault)) continue;
  if (fault.kind != TRIGC_FAULT_OUT_OF_FUEL) fail("the tick", "did not end for want of fuel");
}

/* More rooms than one call has fuel for are all due to go on from a wait. */
Side dg_wasteful(const char *bin) {
  enum { ROOMS = 20000 };
  trigc_game *game = start_game(functions(), load_program(bin));
  for (int i = 0; i < ROOMS; i++) attach(game, ROOM + i, VNUM), enter(game, ROOM + i, 1);
  return (Side){waste, game, 0, 1};
}

/* As a MUD, which keeps its own variables and its own queue. */

typedef struct {
  char name[32], value[128];
} Variable;

typedef struct {
  Variable all[16];
  int count;
} Variables;

typedef struct {
  trigc_dg *interpreter;
  /* Of the one room and its one run. */
  Variables globals, locals;
  const Player *actor;
} Mud;

static int is(const char *text, const char *wanted) {
  return *text == *wanted && !strcmp(text, wanted);
}

static Variable *find(Variables *variables, const char *wanted) {
  for (int i = 0; i < variables->count; i++) {
    if (is(variables->all[i].name, wanted)) return &variables->all[i];
  }
  return NULL;
}

static const char *get(Variables *variables, const char *wanted) {
  Variable *found = find(variables, wanted);
  return found ? found->value : NULL;
}

static void set(Variables *variables, const char *wanted, const char *value) {
  Variable *variable = find(variables, wanted);
  if (!variable) strcpy((variable = &variables->all[variables->count++])->name, wanted);
  strcpy(variable->value, value);
}

static const char *get_local(void *user, void *context, const char *wanted) {
  Mud *mud = user;
  if (is(wanted, "actor")) return mud->actor->reference;
  return is(wanted, "direction") ? "north" : get(&mud->locals, wanted);
}
static const char *get_global(void *user, void *context, const char *wanted) {
  return get(&((Mud *)user)->globals, wanted);
}
static void set_local(void *user, void *context, const char *wanted, const char *value) {
  set(&((Mud *)user)->locals, wanted, value);
}
static void set_global(void *user, void *context, const char *wanted, const char *value) {
  Mud *mud = user;
  Variable *local = find(&mud->locals, wanted);
  if (local) *local = mud->locals.all[--mud->locals.count];
  set(&mud->globals, wanted, value);
}

static int64_t read_number(const char **text) {
  int64_t number = 0;
  while (**text >= '0' && **text <= '9') number = number * 10 + *(*text)++ - '0';
  return number;
}

static const char *decimal(int number) {
  static char digits[12];
  char *first = digits + sizeof digits - 1;
  do *--first = (char)('0' + number % 10);
  while (number /= 10);
  return first;
}

static const char *field(void *user, void *context, const trigc_dg_field *asked) {
  if (!asked->value) {
    if (is(asked->name, "echo")) return "wecho";
    if (is(asked->name, "send")) return "wsend";
    if (is(asked->name, "damage")) return "wdamage";
    return is(asked->name, "echoaround") ? "wechoaround" : NULL;
  }
  const char *digits = asked->value + 1;
  int64_t id = read_number(&digits);
  if (is(asked->field, "name")) return player(id)->name.text;
  if (is(asked->field, "is_pc")) return decimal(id != ROOM);
  if (is(asked->field, "level")) return decimal(player(id)->level);
  return is(asked->field, "class") ? player(id)->class.text : NULL;
}

/* Steps over a command's name, if the line starts with it. */
#define TAKES(line, word) (!strncmp(line, word " ", sizeof word) && (line += sizeof word))

static void command(void *user, void *context, const char *line) {
  Action action = TAKES(line, "wecho")         ? ECHO
                  : TAKES(line, "wsend")       ? SEND
                  : TAKES(line, "wdamage")     ? DAMAGE
                  : TAKES(line, "wechoaround") ? ECHO_AROUND
                                               : (fail(line, "there is no such command"), ECHO);
  int64_t target = 0;
  if (action != ECHO) line++, target = read_number(&line), line++;
  if (action == DAMAGE) act(action, target << 32 | read_number(&line), NULL, 0);
  else act(action, target, line, strlen(line));
}

static long pulse_of_day(void *user) { return 0; }
static void script_error(void *user, int vnum, int line, const char *why) { fail("DG", why); }

static void start_trigger(void *state) {
  Mud *mud = state;
  trigc_dg_run run;
  trigc_dg_step step;
  mud->actor = player(next_actor());
  check(trigc_dg_begin(mud->interpreter, VNUM, TRIGC_DG_KIND_ROOM, ROOM, NULL, &run));
  do check(trigc_dg_resume(mud->interpreter, run, &step));
  while (step.state == TRIGC_DG_WAITING);
  mud->locals.count = 0;
}

static Side start_mud(const char *bin, const trigc_linker *direct) {
  trigc_dg_host host = {
      .size = sizeof host, .command = command, .field = field, .get_local = get_local,
      .get_global = get_global, .set_local = set_local, .pulse_of_day = pulse_of_day,
      .script_error = script_error, .set_global = set_global, .direct = direct};
  Mud *mud = allocate(sizeof *mud);
  check(trigc_dg_new(&host, mud, &mud->interpreter));
  check(trigc_dg_load(mud->interpreter, load_program(bin)));
  return (Side){start_trigger, mud, 0};
}

Side dg_started_by_game(const char *bin) { return start_mud(bin, functions()); }
Side dg_started_by_game_with_lines(const char *bin) { return start_mud(bin, NULL); }
