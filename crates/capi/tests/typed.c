/* The typed headers, the compiler and the calls for imports that a game learns of, in C89. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef char bool;

#include "trigc_compiler.h"
#include "trigc_dg.h"
#include "trigc_rts.h"

#define EXPECT(holds) \
    ((holds) ? (void)0 : (printf("line %d: %s\n%s\n", __LINE__, #holds, trigc_error_message()), exit(1)))
#define OK(call) EXPECT((call) == 0)

static const char MOD[] = "START_MAP M\nRADIUS_TRIGGER 0 0 -1\nNAME first\nTAGGED_IMMEDIATE\nTIP \"a\"\n"
                          "WAIT 10T\nTIP \"b\"\nSPAWNTHING IMP 1 2\nEND_RADIUS_TRIGGER\nEND_MAP\n";
static const char ADDED[] = "START_MAP M\nRADIUS_TRIGGER 900 0 8\nNAME far\nTIP \"c\"\n"
                            "END_RADIUS_TRIGGER\nEND_MAP\n";
static const char WORLD[] = "#7\nbell~\n2 f 100\n~\nset peals 3\nglobal peals\nwait 2 s\n%echo% dong\n~\n$~\n";

static char heard[128];
static trigc_trigger far_area;

static bool is(trigc_text text, const char *string) {
    return text.data && text.size == strlen(string) && memcmp(text.data, string, text.size) == 0;
}

static trigc_text text(const char *string) {
    trigc_text result;
    result.data = string;
    result.size = strlen(string);
    return result;
}

static trigc_players players_in_game(void *user, trigc_game *game) {
    (void)user, (void)game;
    return 1;
}

static void tip(void *user, trigc_game *game, trigc_text words, trigc_ticks time, int sound,
                float scale, trigc_players who, int64_t slot) {
    trigc_caller caller;
    (void)sound, (void)slot;
    EXPECT(user == heard && time == 3 * TRIGC_RTS_TICS_PER_SECOND && scale == 1.0f && who == 1);
    OK(trigc_game_caller(game, &caller));
    sprintf(heard + strlen(heard), "%.*s@%.*s:%u ", (int)words.size, words.data, (int)caller.file.size,
            caller.file.data, (unsigned)caller.line);
    EXPECT(is(caller.key, is(words, "c") ? "M/far" : "M/first"));
}

static void other(trigc_game *game, const trigc_import *import, const trigc_value *args, trigc_value *result) {
    (void)result;
    if (!import->is_action) return;
    EXPECT(strncmp(import->signature, "symbol float", 12) == 0);
    EXPECT(is(trigc_game_symbol_name(game, args[0].integer), "IMP"));
    strcat(strcat(heard, import->name), " ");
}

static void area(void *user, trigc_game *game, trigc_trigger trigger, float x, float y, float z,
                 float half_x, float half_y, float half_z, int64_t sector, int64_t sector_tag) {
    (void)user, (void)game, (void)y, (void)z, (void)half_y, (void)half_z, (void)sector, (void)sector_tag;
    EXPECT(x == 900.0f && half_x == 8.0f);
    far_area = trigger;
}

static void count_errors(void *user, const trigc_finding *finding) {
    if (finding->severity < TRIGC_SEVERITY_ERROR) return;
    EXPECT(strcmp(finding->file, "added.rts") == 0 && finding->line == 3);
    EXPECT(strcmp(finding->excerpt, "TIPP \"c\"") == 0 && finding->severity == TRIGC_SEVERITY_ERROR);
    ++*(int *)user;
}

static trigc_program *build(trigc_compiler *compiler, const char *name, const char *source) {
    trigc_program *program;
    trigc_bin bin;
    OK(trigc_compiler_add(compiler, name, source, strlen(source)));
    OK(trigc_compile(compiler, NULL, NULL, &bin));
    OK(trigc_program_load(bin.data, bin.size, NULL, &program));
    return program;
}

static bool imports(const trigc_program *program, const char *name, const char *signature) {
    trigc_import import;
    size_t index;
    for (index = 0; trigc_program_import(program, 0, index, &import); index++) {
        if (strcmp(import.name, name) == 0) return strcmp(import.signature, signature) == 0;
    }
    return 0;
}

static void play(trigc_game *game, int tics) {
    while (tics-- > 0) OK(trigc_rts_tick(game));
}

static void rts_source_is_added_to_a_running_mod(void) {
    static const char misspelt[] = "START_MAP M\nRADIUS_TRIGGER 0 0 8\nTIPP \"c\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";
    static trigc_rts_callbacks callbacks;
    trigc_body body = {890.0f, 0.0f, 0.0f, 16.0f, 56.0f, 0, 0};
    trigc_compiler *compiler;
    trigc_program *program;
    trigc_linker *linker;
    trigc_game *game, *grown;
    trigc_caller caller;
    const void *saved;
    size_t size;
    int errors = 0;

    EXPECT(trigc_compiler_new("rts", "quake", 0, &compiler) == TRIGC_COMPILER_NOT_FOUND);
    OK(trigc_compiler_new("rts", NULL, 0, &compiler));
    EXPECT(trigc_compile(compiler, NULL, NULL, NULL) == TRIGC_COMPILER_UNUSABLE);
    program = build(compiler, "RSCRIPT", MOD);
    EXPECT(imports(program, "players_in_game", "-> players") && !imports(program, "tick", ""));

    callbacks.players_in_game = players_in_game;
    callbacks.tip = tip;
    OK(trigc_linker_new("rts", &linker));
    OK(trigc_rts_define(linker, &callbacks));
    EXPECT(trigc_game_start(linker, program, "M", heard, 0, &game) == TRIGC_LINK_FAILED);
    OK(trigc_linker_fallback(linker, other));
    OK(trigc_game_start(linker, program, "M", heard, 0, &game));
    trigc_program_free(program);
    EXPECT(trigc_dg_tick(game, 0) == TRIGC_INVALID_ARGUMENT);
    EXPECT(trigc_game_caller(game, &caller) == TRIGC_INVALID_ARGUMENT);
    play(game, 5);

    OK(trigc_compiler_add(compiler, "added.rts", misspelt, strlen(misspelt)));
    EXPECT(trigc_compile(compiler, count_errors, &errors, NULL) == TRIGC_COMPILER_ERRORS && errors == 1);
    program = build(compiler, "added.rts", ADDED);
    OK(trigc_game_save(game, &saved, &size));
    OK(trigc_game_restore(linker, program, saved, size, heard, &grown));
    OK(trigc_game_free(game));
    play(grown, 10);
    OK(trigc_rts_player_moved(grown, 1, body.x, body.y, body.z, body.radius, body.height, 0, 0));
    play(grown, 2);
    EXPECT(strcmp(heard, "a@RSCRIPT:5 b@RSCRIPT:7 spawnthing c@added.rts:4 ") == 0);

    OK(trigc_rts_each_of_areas(grown, area));
    EXPECT(trigc_game_touches(grown, far_area, &body));
    body.x = 870.0f;
    EXPECT(!trigc_game_touches(grown, far_area, &body));
    EXPECT(trigc_game_symbol(grown, text("IMP")) < (int64_t)trigc_game_symbol_count(grown));

    OK(trigc_game_free(grown));
    trigc_program_free(program);
    trigc_linker_free(linker);
    trigc_compiler_free(compiler);
}

static int64_t kind(void *user, trigc_game *game, trigc_entity thing) {
    (void)user, (void)game, (void)thing;
    return TRIGC_DG_KIND_ROOM;
}

static void the_dispatcher_lists_its_state(void) {
    static trigc_dg_callbacks callbacks;
    trigc_compiler *compiler;
    trigc_program *program;
    trigc_linker *linker;
    trigc_game *game;
    trigc_text found;
    int64_t number;
    int done;

    OK(trigc_compiler_new("dg", NULL, 0, &compiler));
    program = build(compiler, "world.trg", WORLD);
    callbacks.kind = kind;
    OK(trigc_linker_new("dg", &linker));
    OK(trigc_dg_define(linker, &callbacks));
    OK(trigc_linker_ignore_other_actions(linker));
    OK(trigc_game_start(linker, program, NULL, NULL, 0, &game));
    EXPECT(!trigc_dg_attach(game, 5, 7, &done) && done);
    EXPECT(!trigc_dg_attached_vnum(game, 5, 0, &number) && number == 7);
    EXPECT(!trigc_dg_attached_vnum(game, 5, 1, &number) && number == -1);
    EXPECT(!trigc_dg_wait_left(game, 5, 0, &number) && number == 0);

    OK(trigc_dg_on_reset(game, 5));
    OK(trigc_dg_tick(game, 4));
    EXPECT(!trigc_dg_wait_left(game, 5, 0, &number) && number == 16);
    OK(trigc_dg_set_global(game, 5, text("Mood"), text("calm"), 9));
    EXPECT(!trigc_dg_global_name(game, 5, 0, &found) && is(found, "mood"));
    EXPECT(!trigc_dg_global_context(game, 5, 0, &number) && number == 9);
    EXPECT(!trigc_dg_global_value(game, 5, 1, &found) && is(found, "3"));
    EXPECT(!trigc_dg_delete_global(game, 5, text("PEALS"), &done) && done);
    EXPECT(!trigc_dg_delete_global(game, 5, text("peals"), &done) && !done);
    EXPECT(!trigc_dg_global_name(game, 5, 1, &found) && !found.data);

    OK(trigc_game_free(game));
    trigc_program_free(program);
    trigc_linker_free(linker);
    trigc_compiler_free(compiler);
}

int main(void) {
    rts_source_is_added_to_a_running_mod();
    the_dispatcher_lists_its_state();
    puts("ok");
    return 0;
}
