/* The game's side of RTS and INI. */

#include "start.h"
#include "trigc_ini.h"
#include "trigc_rts.h"

static int64_t house_position(CALLBACK, int64_t house) { return house; }
static void show_text(CALLBACK, trigc_text text) { act(SHOW_TEXT, 0, text.data, text.size); }
static void play_sound(CALLBACK, trigc_text name) { act(PLAY_SOUND, 0, name.data, name.size); }

static trigc_game *start_ini(const char *bin) {
  static const trigc_ini_callbacks callbacks = {
      .house_position = house_position, .show_text = show_text, .play_sound = play_sound};
  trigc_linker *linker = new_linker("ini");
  check(trigc_ini_define(linker, &callbacks));
  return start_game(linker, load_program(bin));
}

static void enter_cell(void *game) {
  int64_t object = next_actor();
  check(trigc_ini_enter_cell(game, object, object / PLAYER_COUNT, TAGGED_CELL, 0, 0, 0, 0));
}

Side ini_cell_event(const char *bin) { return (Side){enter_cell, start_ini(bin), 0}; }

static void ini_frame(void *game) {
  check(trigc_ini_general_pass(game));
  check(trigc_ini_house_pass(game));
  check(trigc_ini_end_frame(game));
}

Side ini_idle(const char *bin, long triggers) { return (Side){ini_frame, start_ini(bin), 0}; }

static trigc_players one_player(CALLBACK) { return 1; }
static void heal_player(CALLBACK, float amount, float limit, trigc_players players) { heal(amount); }
static void tip(CALLBACK, trigc_text text, trigc_ticks time, int sound, float scale,
                trigc_players viewers, int64_t slot) {
  act(SHOW_TEXT, 0, text.data, text.size);
}

static trigc_game *start_rts(const trigc_program *program) {
  static const trigc_rts_callbacks callbacks = {
      .players_in_game = one_player, .healplayer = heal_player, .tip = tip};
  trigc_linker *linker = new_linker("rts");
  check(trigc_rts_define(linker, &callbacks));
  return start_game(linker, program);
}

static void run_tics(void *game) {
  for (int tic = 0; tic < TICS; tic++) check(trigc_rts_tick(game));
}

Side rts_sleepers(const char *bin) {
  trigc_program *program = load_program(bin);
  size_t before = bytes_allocated();
  trigc_game *game = start_rts(program);
  run_tics(game);
  return (Side){run_tics, game, bytes_allocated() - before};
}

/* A player walks along the aisle between two columns of triggers, which stand ten to a row. */
static void walk(void *state) {
  enum { COLUMNS = 10, SPACING = 200 };
  Level *level = state;
  float y = (float)(level->now++ * 7 % (level->triggers / COLUMNS * SPACING));
  check(trigc_rts_player_moved(level->game, 1, SPACING * 4.5f, y, 0, 16, 56, 0, 0));
  check(trigc_rts_tick(level->game));
}

Side rts_idle(const char *bin, long triggers) {
  return (Side){walk, new_level(start_rts(load_program(bin)), triggers), 0};
}

static void load(void *state) {
  String *bin = state;
  trigc_program *program;
  check(trigc_program_load(bin->text, bin->size, NULL, &program));
  trigc_program_free(program);
}

Side trigc_loading(const char *bin) {
  String *bytes = allocate(sizeof *bytes);
  bytes->text = read_file(bin, &bytes->size);
  return (Side){load, bytes, 0};
}
