/* Starting a program, for every dialect. */

#ifndef START_H
#define START_H

#include "bench.h"
#include "trigc.h"

#define TEXT(literal) ((trigc_text){literal, sizeof literal - 1})

static inline void check(trigc_status status) {
  if (status) fail("trigc", trigc_error_message());
}

static inline trigc_program *load_program(const char *bin) {
  trigc_program *program;
  size_t size;
  const char *bytes = read_file(bin, &size);
  check(trigc_program_load(bytes, size, NULL, &program));
  return program;
}

static inline trigc_linker *new_linker(const char *dialect) {
  trigc_linker *linker;
  check(trigc_linker_new(dialect, &linker));
  return linker;
}

static inline trigc_game *start_game(trigc_linker *linker, const trigc_program *program) {
  trigc_game *game;
  check(trigc_linker_ignore_other_actions(linker));
  check(trigc_linker_ignore_other_queries(linker));
  check(trigc_game_start(linker, program, NULL, NULL, 0, &game));
  return game;
}

/* A game, with the count of its ticks. */
typedef struct {
  trigc_game *game;
  int64_t now;
  long triggers;
} Level;

static inline Level *new_level(trigc_game *game, long triggers) {
  Level *level = allocate(sizeof *level);
  *level = (Level){game, 0, triggers};
  return level;
}

/* Every callback of a typed header starts with these. */
#define CALLBACK void *user, trigc_game *game

#endif
