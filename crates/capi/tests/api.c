/* What the header promises, beyond what the example shows. Takes two builds of a script. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trigc.h"

#define EXPECT(holds) \
    ((holds) ? (void)0 : (printf("line %d: %s\n%s\n", __LINE__, #holds, trigc_error_message()), exit(1)))
#define OK(call) EXPECT((call) == TRIGC_OK)

static trigc_export tick, switch_number;
static int areas;

static bool is(trigc_text text, const char *string) {
    return text.data && text.size == strlen(string) && memcmp(text.data, string, text.size) == 0;
}

static void players_in_game(trigc_game *game, const trigc_value *args, trigc_value *result) {
    (void)game, (void)args;
    result->integer = 1;
}

static void tip(trigc_game *game, const trigc_value *args, trigc_value *result) {
    char *heard = trigc_game_user(game);
    const void *saved;
    size_t size;
    (void)result;
    strncat(heard, args[0].text.data, args[0].text.size);
    EXPECT(args[1].integer == 105 && args[3].real == 1.0f);
    EXPECT(trigc_game_free(game) == TRIGC_BUSY && trigc_game_save(game, &saved, &size) == TRIGC_BUSY);
    if (is(args[0].text, "a")) {
        trigc_value enable[] = {{.integer = 7}, {.integer = 1}, {.integer = 1}};
        OK(trigc_game_call(game, switch_number, enable, 3, NULL));
    } else if (is(args[0].text, "!")) {
        OK(trigc_game_fail(game, "refused"));
    }
}

static void area(trigc_game *game, const trigc_value *cells) {
    areas += is(trigc_game_trigger_key(game, cells[0].integer), "M/far") && cells[1].real == 900.0f;
}

static void play(trigc_game *game, int ticks) {
    while (ticks-- > 0) {
        OK(trigc_game_call(game, tick, NULL, 0, NULL));
    }
}

static trigc_program *load(const char *path) {
    static char bytes[1 << 16];
    trigc_program *program = NULL;
    trigc_limits small = {.size = sizeof small, .file_size = 30}, unsized = {.file_size = 30};
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    EXPECT(trigc_program_load(bytes, size, &unsized, &program) == TRIGC_INVALID_ARGUMENT);
    EXPECT(trigc_program_load("a script", 8, NULL, &program) == TRIGC_WRONG_KIND);
    EXPECT(trigc_program_load(bytes, size - 1, NULL, &program) == TRIGC_TRUNCATED);
    EXPECT(trigc_program_load(bytes, size + 1, NULL, &program) == TRIGC_DAMAGED);
    EXPECT(trigc_program_load(bytes, size, &small, &program) == TRIGC_TOO_LARGE);
    EXPECT(trigc_program_load(NULL, size, NULL, &program) == TRIGC_INVALID_ARGUMENT && !program);
    OK(trigc_program_load(bytes, size, NULL, &program));
    return program;
}

int main(int argc, char **argv) {
    EXPECT(argc == 3 && trigc_api_level() == TRIGC_API_LEVEL);
    trigc_program *first = load(argv[1]), *second = load(argv[2]);
    trigc_linker *linker;
    trigc_game *game = NULL, *moved;
    const void *saved;
    size_t size;
    trigc_fault fault;
    char heard[32] = "";

    EXPECT(is(trigc_program_unit(first, 0), "M") && !trigc_program_unit(first, 9).data);
    EXPECT(trigc_linker_new("basic", &linker) == TRIGC_NOT_FOUND);
    OK(trigc_linker_new("rts", &linker));
    EXPECT(trigc_linker_export(linker, "tick", "int", &tick) == TRIGC_INVALID_ARGUMENT);
    OK(trigc_linker_export(linker, "tick", "", &tick));
    OK(trigc_linker_export(linker, "switch_number", "int bool players", &switch_number));

    /* Every missing or mistyped import is reported at once. */
    OK(trigc_linker_define(linker, "tip", "text", tip));
    EXPECT(trigc_game_start(linker, first, "m", heard, 0, &game) == TRIGC_LINK_FAILED && !game);
    EXPECT(strstr(trigc_error_message(), "players_in_game") && strstr(trigc_error_message(), "tip is \"text ticks"));
    OK(trigc_linker_define(linker, "tip", "text ticks bool float players int", tip));
    OK(trigc_linker_define(linker, "players_in_game", "-> players", players_in_game));
    OK(trigc_linker_ignore_other_actions(linker));
    /* A map with no scripts of its own gets the unit that every map shares. */
    OK(trigc_game_start(linker, first, "other", heard, 0, &game));
    OK(trigc_game_free(game));
    OK(trigc_game_start(linker, first, "m", heard, 0, &game));
    trigc_program_free(first);

    OK(trigc_game_rows(game, "areas", "trigger float float float float float float int int", area));
    EXPECT(areas == 1);
    trigc_text imp = {"IMP", 3};
    EXPECT(is(trigc_game_symbol_name(game, trigc_game_symbol(game, imp)), "IMP"));
    EXPECT(trigc_game_call(game, switch_number, NULL, 0, NULL) == TRIGC_INVALID_ARGUMENT);

    /* The first tip calls back to enable the second script, which the game then stops. */
    play(game, 5);
    EXPECT(strcmp(heard, "a!") == 0);
    EXPECT(trigc_game_next_fault(game, &fault) && is(fault.message, "refused") && fault.line == 13);
    EXPECT(is(fault.trigger, "M/second") && is(fault.file, "first.rts"));
    EXPECT(fault.kind == TRIGC_FAULT_RAISED && !trigc_game_next_fault(game, &fault));
    EXPECT(trigc_game_fail(game, "too late") == TRIGC_INVALID_ARGUMENT);

    /* The first script is in mid-wait, and goes on in the other build. */
    OK(trigc_game_save(game, &saved, &size));
    EXPECT(trigc_game_restore(linker, second, saved, 21, heard, &moved) == TRIGC_TRUNCATED);
    OK(trigc_game_restore(linker, second, saved, size, heard, &moved));
    OK(trigc_game_free(game));
    trigc_linker_free(linker);
    trigc_program_free(second);
    EXPECT(is(trigc_game_change(moved, TRIGC_ADDED, 0), "M/new") && !trigc_game_change(moved, TRIGC_ADDED, 1).data);
    EXPECT(is(trigc_game_change(moved, TRIGC_DROPPED, 0), "M/second"));
    play(moved, 10);
    EXPECT(strcmp(heard, "a!nb") == 0);
    OK(trigc_game_free(moved));
    puts("ok");
    return 0;
}
