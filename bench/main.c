/* usage: bench SIDE=FILE...
 *
 * Checks that the sides do the same, times them in turns, and prints the seconds and the bytes of
 * each on a line. A side of `idle` has a number of triggers after its name, as in `rts-idle:100`.
 * With RUNS in the environment it only runs each side that often, for a profiler. */

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

enum { MOST_SIDES = 8, ROUNDS = 25, CHECKED_EVENTS = 30 };
static const double ROUND_SECONDS = 0.005;

void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) fail("calloc", "out of memory");
  return memory;
}

size_t bytes_allocated(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

const char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) fail(path, "cannot be read");
  *size = (size_t)ftell(file);
  char *bytes = allocate(*size + 1);
  rewind(file);
  if (fread(bytes, 1, *size, file) != *size) fail(path, "cannot be read");
  fclose(file);
  return bytes;
}

/* Also gives how many runs make a transcript worth comparing. */
static Side make_side(char *name, const char *file, int *checked_runs) {
  char *colon = strchr(name, ':');
  long triggers = colon ? (*colon = 0, atol(colon + 1)) : 0;
  LuaMode mode = strncmp(name, "jit-", 4) ? INTERPRETED : (name += 4, COMPILED);
#define SIDE(wanted, runs, side) \
  if (!strcmp(name, wanted)) return *checked_runs = runs, side
  SIDE("dg-started", CHECKED_EVENTS, dg_started_by_game(file));
  SIDE("dg-lines", CHECKED_EVENTS, dg_started_by_game_with_lines(file));
  SIDE("dg-dispatched", CHECKED_EVENTS, dg_dispatched(file));
  SIDE("lua-room", CHECKED_EVENTS, lua_room_event(file, mode));
  SIDE("ini-cell", CHECKED_EVENTS, ini_cell_event(file));
  SIDE("lua-cell", CHECKED_EVENTS, lua_cell_event(file, mode));
  SIDE("dg-sleepers", 1, dg_sleepers(file));
  SIDE("rts-sleepers", 1, rts_sleepers(file));
  SIDE("lua-sleepers-c", 1, lua_sleepers_scheduled_in_c(file, mode));
  SIDE("lua-sleepers", 1, lua_sleepers_scheduled_in_lua(file, mode));
  SIDE("dg-wasteful", 0, dg_wasteful(file));
  SIDE("dg-idle", CHECKED_EVENTS, dg_idle(file, triggers));
  SIDE("ini-idle", CHECKED_EVENTS, ini_idle(file, triggers));
  SIDE("rts-idle", CHECKED_EVENTS, rts_idle(file, triggers));
  SIDE("load", 0, trigc_loading(file));
  SIDE("lua-load", 0, lua_loading(file));
  fail(name, "there is no such side");
}

static double seconds_for(Side side, long runs) {
  struct timespec start, end;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  while (runs--) side.run(side.state);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}

int main(int argc, char **argv) {
  int count = argc - 1;
  Side sides[MOST_SIDES];
  long runs[MOST_SIDES];
  double best[MOST_SIDES];
  uint64_t wanted = 0;
  if (count < 1 || count > MOST_SIDES) fail("usage", "bench SIDE=FILE...");

  for (int i = 0; i < count; i++) {
    char *name = argv[i + 1], *file = strchr(name, '=');
    int checked_runs;
    if (!file) fail(name, "has no file");
    *file++ = 0;
    sides[i] = make_side(name, file, &checked_runs);
    uint64_t done = transcript(sides[i], checked_runs);
    if (checked_runs && !done) fail(name, "does nothing");
    if (i && done != wanted) fail(name, "does something else than the first side");
    wanted = done;
  }
  if (sides[0].runs_once) return printf("%g 0\n", seconds_for(sides[0], 1)) < 0;
  if (getenv("RUNS")) {
    for (int i = 0; i < count; i++) seconds_for(sides[i], atol(getenv("RUNS")));
    return 0;
  }

  for (int i = 0; i < count; i++) {
    for (runs[i] = 1; (best[i] = seconds_for(sides[i], runs[i])) < ROUND_SECONDS;) runs[i] *= 2;
  }
  /* Other work on the machine only ever adds time, so each side counts its best round. */
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < count; i++) {
      double seconds = seconds_for(sides[i], runs[i]);
      if (seconds < best[i]) best[i] = seconds;
    }
  }
  for (int i = 0; i < count; i++) printf("%g %zu\n", best[i] / (double)runs[i], sides[i].bytes);
  return 0;
}
