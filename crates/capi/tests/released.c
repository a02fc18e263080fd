/* A game written for trigc 0.1, on the dispatcher and trigc.h alone. It has to keep working as it is.
 * Takes a build of released.trg.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trigc.h"

enum { PLAYER = 1, WARDEN = 10000000 }; /* entities, in DG's ranges for players and mobs */
enum { KIND_MOB = 0, KIND_PLAYER = 3 };
enum { ROAD, GATE, TOWN };
enum { PULSES_IN_A_TURN = 20 };

static const char *const ROOMS[] = {
    "A dusty road. The town wall is to the north.",
    "The town gate, with its warden.",
    "The market square. You are in!",
};

typedef struct {
    int room, gold;
    bool gate_is_open;
    int64_t pulse;
    char digits[16]; /* a text result has to outlive the function that gives it */
} World;

static struct {
    trigc_export tick, attach, on_greet, on_bribe, on_speech;
} exports;

static void check(trigc_status status) {
    if (status != TRIGC_OK) {
        fprintf(stderr, "%s\n", trigc_error_message());
        exit(1);
    }
}

static trigc_text text(const char *string) {
    trigc_text result = {string, strlen(string)};
    return result;
}

static bool is(trigc_text left, const char *right) {
    return left.size == strlen(right) && memcmp(left.data, right, left.size) == 0;
}

/* What the scripts may ask of the game, and do to it. */

static void tell(trigc_game *game, const char *before, trigc_text words, const char *after) {
    const World *world = trigc_game_user(game);
    if (world->room == GATE && words.size > 0) {
        printf("%s%.*s%s\n", before, (int)words.size, words.data, after);
    }
}

static void say(trigc_game *game, const trigc_value *args, trigc_value *result) {
    (void)result;
    tell(game, "The warden says, \"", args[1].text, "\"");
}

static void echo(trigc_game *game, const trigc_value *args, trigc_value *result) {
    (void)result;
    tell(game, "", args[1].text, "");
}

static void command(trigc_game *game, const trigc_value *args, trigc_value *result) {
    World *world = trigc_game_user(game);
    (void)result;
    if (is(args[1].text, "open gate") || is(args[1].text, "close gate")) {
        world->gate_is_open = is(args[1].text, "open gate");
        tell(game, "The gate ", text(world->gate_is_open ? "swings open" : "bangs shut"), ".");
    }
}

static void kind(trigc_game *game, const trigc_value *args, trigc_value *result) {
    (void)game;
    result->integer = args[0].integer == WARDEN ? KIND_MOB : args[0].integer == PLAYER ? KIND_PLAYER : -1;
}

static void field_name(trigc_game *game, const trigc_value *args, trigc_value *result) {
    (void)game;
    result->text = text(args[0].integer == WARDEN ? "the warden" : "stranger");
}

static void field_gold(trigc_game *game, const trigc_value *args, trigc_value *result) {
    World *world = trigc_game_user(game);
    trigc_text added = args[1].text;
    if (added.size > 0) {
        snprintf(world->digits, sizeof world->digits, "%.*s", (int)added.size, added.data);
        world->gold += atoi(world->digits);
    }
    snprintf(world->digits, sizeof world->digits, "%d", world->gold);
    result->text = text(world->digits);
}

static trigc_linker *make_linker(void) {
    trigc_linker *linker;
    check(trigc_linker_new("dg", &linker));
    check(trigc_linker_define(linker, "say", "entity text", say));
    check(trigc_linker_define(linker, "echo", "entity text", echo));
    check(trigc_linker_define(linker, "command", "entity text", command));
    check(trigc_linker_define(linker, "kind", "entity -> int", kind));
    check(trigc_linker_define(linker, "field_name", "entity -> text", field_name));
    check(trigc_linker_define(linker, "field_gold", "entity text -> text", field_gold));
    /* Text that a script makes as it runs could ask anything, and this game has no more to tell. */
    check(trigc_linker_ignore_other_queries(linker));

    check(trigc_linker_export(linker, "tick", "ticks", &exports.tick));
    check(trigc_linker_export(linker, "attach", "entity int -> bool", &exports.attach));
    check(trigc_linker_export(linker, "on_greet", "entity entity text bool -> int", &exports.on_greet));
    check(trigc_linker_export(linker, "on_bribe", "entity entity int", &exports.on_bribe));
    check(trigc_linker_export(linker, "on_speech", "entity entity text", &exports.on_speech));
    return linker;
}

/* What the player may do. */

static void walk(trigc_game *game, World *world, int step) {
    int to = world->room + step;
    if (to < ROAD || (to == TOWN && !world->gate_is_open)) {
        puts(to < ROAD ? "You have come too far to turn back." : "The gate is shut.");
        return;
    }
    puts(ROOMS[world->room = to]);
    if (to == GATE) {
        trigc_value args[] = {{.integer = WARDEN}, {.integer = PLAYER}, {.text = text("south")}, {.integer = 1}};
        check(trigc_game_call(game, exports.on_greet, args, 4, NULL));
    }
}

static void obey(trigc_game *game, World *world, const char *line) {
    trigc_value args[3] = {{.integer = WARDEN}, {.integer = PLAYER}};
    int coins;
    if (strcmp(line, "north") == 0 || strcmp(line, "south") == 0) {
        walk(game, world, line[0] == 'n' ? 1 : -1);
    } else if (strncmp(line, "say ", 4) == 0 && world->room == GATE) {
        args[2].text = text(line + 4);
        check(trigc_game_call(game, exports.on_speech, args, 3, NULL));
    } else if (sscanf(line, "give %6d", &coins) == 1 && world->room == GATE && coins > 0 && coins <= world->gold) {
        world->gold -= coins;
        args[2].integer = coins;
        check(trigc_game_call(game, exports.on_bribe, args, 3, NULL));
    } else if (strcmp(line, "wait") != 0) {
        printf("You have %d coins. Try north, south, give COINS, say WORDS or wait.\n", world->gold);
    }
}

static void pass_time(trigc_game *game, World *world, int pulses) {
    trigc_fault fault;
    while (pulses-- > 0) {
        trigc_value now = {.integer = world->pulse++};
        check(trigc_game_call(game, exports.tick, &now, 1, NULL));
    }
    while (trigc_game_next_fault(game, &fault)) {
        fprintf(stderr, "line %u: %.*s\n", (unsigned)fault.line, (int)fault.message.size, fault.message.data);
    }
}

static trigc_program *load(const char *path) {
    static char bytes[1 << 20];
    trigc_program *program;
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file) {
        fputs("usage: mud FILE.bin\n", stderr);
        exit(2);
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    check(trigc_program_load(bytes, size, NULL, &program));
    return program;
}

int main(int argc, char **argv) {
    World world = {.room = ROAD, .gold = 12};
    trigc_program *program = load(argc == 2 ? argv[1] : NULL);
    trigc_linker *linker = make_linker();
    trigc_game *game;
    char line[128];

    check(trigc_game_start(linker, program, NULL, &world, 0, &game));
    for (int vnum = 10; vnum <= 12; vnum++) {
        trigc_value args[] = {{.integer = WARDEN}, {.integer = vnum}};
        check(trigc_game_call(game, exports.attach, args, 2, NULL));
    }
    puts(ROOMS[world.room]);
    pass_time(game, &world, 1);
    while (world.room != TOWN && fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        obey(game, &world, line);
        pass_time(game, &world, PULSES_IN_A_TURN);
    }

    check(trigc_game_free(game));
    trigc_linker_free(linker);
    trigc_program_free(program);
    return 0;
}
