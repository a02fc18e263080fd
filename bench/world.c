/* The world that the scripts act on. It is compiled apart, so neither side can have it inlined. */

#include "bench.h"

const int PERIODS[PERIOD_COUNT] = {2, 3, 4, 6, 8, 12, LONGEST_PERIOD};

static const Player PLAYERS[PLAYER_COUNT] = {
    {STRING("Aud"), STRING("Warrior"), 25, "}1"},
    {STRING("Bram"), STRING("Cleric"), 12, "}2"},
    {STRING("Cole"), STRING("Warrior"), 4, "}3"},
};

static int64_t last_actor;
static int is_transcribing;
static uint64_t digest;

const Player *player(int64_t id) { return &PLAYERS[id - 1]; }

int64_t next_actor(void) { return last_actor = last_actor == PLAYER_COUNT ? 1 : last_actor + 1; }

static void transcribe(uint64_t item) { digest = (digest + item + 1) * 0x100000001b3; }

void act(Action action, int64_t number, const char *text, size_t size) {
  if (!is_transcribing) return;
  transcribe(action);
  transcribe((uint64_t)number);
  while (size--) transcribe((unsigned char)*text++);
}

/* Sleepers that are due together may wake in any order. */
void heal(double amount) { digest += (uint64_t)(int)amount; }

uint64_t transcript(Side side, int runs) {
  last_actor = 0, digest = 0, is_transcribing = 1;
  while (runs--) side.run(side.state);
  is_transcribing = 0;
  return digest;
}
