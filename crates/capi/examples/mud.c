/* A MUD of three rooms, built as CircleMUD is: it keeps its own attachments, variables, commands and
 * event queue, and trigc runs the lines of its triggers. Only the part marked "trigc" is a port's work.
 *
 *   cargo xtask install target/prefix
 *   cmake -S crates/capi/examples -B target/mud -DCMAKE_PREFIX_PATH="$PWD/target/prefix"
 *   cmake --build target/mud
 *   target/mud/mud crates/capi/examples/gate.trg target/mud/player.txt
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef char bool; /* as old engines have it */

#include "trigc_compiler.h"
#include "trigc_dg.h"

enum { WORD = 64, LINE = 512, BODY = 4096, MOST_TRIGGERS = 32, PULSES_IN_A_TURN = 5 };
enum { ROAD, GATE, TOWN, GONE };
enum { PLAYER, WARDEN, GONG, THINGS };

typedef struct Variable {
    char name[WORD], value[LINE];
    struct Variable *next;
} Variable;

typedef struct {
    int vnum, kind;
    char name[WORD], type, argument[WORD], commands[BODY];
} Trigger;

/* One trigger on one owner. */
typedef struct Attached {
    const Trigger *trigger;
    struct Thing *owner;
    Variable *locals;
    trigc_dg_run run; /* 0 while it is idle */
    long wakes_at;    /* 0 unless it waits for a pulse */
    struct Attached *next;
} Attached;

typedef struct Thing {
    const char *name, *title;
    int kind, room, gold;
    Variable *globals;
    Attached *triggers;
} Thing;

static const char *const ROOMS[] = {
    "A dusty road. The town wall is to the north.",
    "The town gate, with its warden and a gong.",
    "The market square. You are in!",
};
static Thing things[THINGS] = {
    {"stranger", "of the hills", TRIGC_DG_KIND_PLAYER, ROAD, 12, NULL, NULL},
    {"warden", "of the gate", TRIGC_DG_KIND_MOB, GATE, 0, NULL, NULL},
    {"gong", "of brass", TRIGC_DG_KIND_OBJECT, GATE, 0, NULL, NULL},
};
static Trigger triggers[MOST_TRIGGERS];
static int trigger_count;
static long pulse;
static bool gate_is_open;
static trigc_dg *interpreter;
static trigc_compiler *compiler;

static void obey(Thing *actor, const char *line);
static int drive(Attached *attached);

static bool is(const char *left, const char *right) { return strcmp(left, right) == 0; }
static int id_of(const Thing *thing) { return (int)(thing - things) + 1; }

static void copy(char *to, size_t room, const char *from) {
    *to = '\0';
    strncat(to, from, room - 1);
}

/* Cuts off a line's first word, and gives the rest. */
static const char *take_word(const char *line, char word[WORD]) {
    size_t length;
    line += strspn(line, " ");
    length = strcspn(line, " ");
    copy(word, length < WORD ? length + 1 : WORD, line);
    return line + length + strspn(line + length, " ");
}

/* By name, by id, or by "}id". */
static Thing *find_thing(const char *name) {
    Thing *thing;
    for (thing = things; thing < things + THINGS; thing++) {
        bool is_named = is(name, thing->name) || atoi(name + (*name == '}')) == id_of(thing);
        if (is_named && thing->room != GONE) return thing;
    }
    return NULL;
}

/* Variables. */

static Variable **find_variable(Variable **list, const char *name) {
    while (*list && !is((*list)->name, name)) list = &(*list)->next;
    return list;
}

static const char *value_in(Variable *list, const char *name) {
    const Variable *found = *find_variable(&list, name);
    return found ? found->value : NULL;
}

static void set_variable(Variable **list, const char *name, const char *value) {
    Variable **place = find_variable(list, name);
    if (!*place && !(*place = calloc(1, sizeof **place))) abort();
    copy((*place)->name, WORD, name);
    if (value != (*place)->value) copy((*place)->value, LINE, value);
}

static bool remove_variable(Variable **list, const char *name) {
    Variable **place = find_variable(list, name), *found = *place;
    if (!found) return 0;
    *place = found->next;
    free(found);
    return 1;
}

static void clear_variables(Variable **list) {
    while (*list) remove_variable(list, (*list)->name);
}

static void list_variables(FILE *out, const char *indent, const Variable *each) {
    for (; each; each = each->next) fprintf(out, "%s%s %s\n", indent, each->name, each->value);
}

/* Attachments, events and the queue. */

static Trigger *find_trigger(int vnum) {
    int index = 0;
    while (index < trigger_count && triggers[index].vnum != vnum) index++;
    return index < trigger_count ? &triggers[index] : NULL;
}

static bool attach(Thing *owner, const Trigger *trigger) {
    Attached **end;
    if (!owner || !trigger) return 0;
    for (end = &owner->triggers; *end;) end = &(*end)->next;
    if (!(*end = calloc(1, sizeof **end))) abort();
    (*end)->trigger = trigger;
    (*end)->owner = owner;
    return 1;
}

static void stop(Attached *attached) {
    trigc_dg_cancel(interpreter, attached->run);
    clear_variables(&attached->locals);
    attached->run = 0;
    attached->wakes_at = 0;
}

static bool detach(Thing *owner, int vnum) {
    Attached **place, *found;
    if (!owner) return 0;
    for (place = &owner->triggers; *place && (*place)->trigger->vnum != vnum;) place = &(*place)->next;
    if (!(found = *place)) return 0;
    *place = found->next;
    stop(found);
    free(found);
    return 1;
}

static void purge(Thing *thing) {
    while (thing->triggers) detach(thing, thing->triggers->trigger->vnum);
    clear_variables(&thing->globals);
    thing->room = GONE;
}

/* Runs the first idle trigger in the actor's room that takes this event. -1 if none does. */
static int fire(const Thing *actor, char type, const char *variable, const char *value) {
    Thing *owner;
    Attached *each;
    char id[WORD];
    for (owner = things; owner < things + THINGS; owner++) {
        for (each = owner->triggers; each; each = each->next) {
            if (owner == actor || owner->room != actor->room || each->run) continue;
            if (each->trigger->type != type || !strstr(value, each->trigger->argument)) continue;
            sprintf(id, "}%d", id_of(actor));
            set_variable(&each->locals, "actor", id);
            set_variable(&each->locals, variable, value);
            return drive(each);
        }
    }
    return -1;
}

static Attached *next_due(void) {
    Thing *owner;
    Attached *each;
    for (owner = things; owner < things + THINGS; owner++) {
        for (each = owner->triggers; each; each = each->next) {
            if (each->wakes_at == pulse) return each;
        }
    }
    return NULL;
}

static void pass_time(int pulses) {
    Attached *due;
    while (pulses-- > 0) {
        for (pulse++; (due = next_due()) != NULL;) drive(due);
    }
}

/* What only scripts can do. */

static void run_statement(Attached *self, const char *line) {
    char verb[WORD], first[WORD];
    const char *rest = take_word(line, verb), *second = take_word(rest, first);
    const char *local = value_in(self->locals, first);
    Thing *owner = self->owner, *target = find_thing(second);
    if (is(verb, "global") && local) {
        set_variable(&owner->globals, first, local);
        remove_variable(&self->locals, first);
    } else if (is(verb, "remote") && local && target) {
        set_variable(&target->globals, first, local);
    } else if (is(verb, "unset")) {
        if (!remove_variable(&owner->globals, first)) remove_variable(&self->locals, first);
    } else if (is(verb, "attach")) {
        attach(target, find_trigger(atoi(first)));
    } else if (is(verb, "detach")) {
        detach(target, atoi(first));
    } else if (is(verb, "mecho") || is(verb, "oecho")) {
        if (owner->room == things[PLAYER].room) puts(rest);
    } else if ((is(verb, "mforce") || is(verb, "oforce")) && find_thing(first)) {
        obey(find_thing(first), second);
    } else if ((is(verb, "mpurge") || is(verb, "opurge")) && find_thing(first)) {
        purge(find_thing(first));
    } else if (is(verb, "oring") && *first) { /* This game's own command. */
        printf("The %s rings, for time number %d.\n", owner->name, atoi(first));
    } else if (owner->kind == TRIGC_DG_KIND_MOB) {
        obey(owner, line);
    } else {
        printf("[the %s cannot '%s']\n", owner->name, line);
    }
}

static const char *field_of(Thing *thing, const char *field, const char *argument) {
    static char digits[WORD]; /* an answer has to outlive the function that gives it */
    if (is(field, "name")) return thing->name;
    if (is(field, "title")) return thing->title;
    if (is(field, "varexists")) return value_in(thing->globals, argument) ? "1" : "0";
    if (is(field, "gold")) sprintf(digits, "%d", thing->gold += atoi(argument));
    else if (is(field, "id")) sprintf(digits, "%d", id_of(thing));
    else return value_in(thing->globals, field);
    return digits;
}

/* trigc: what the scripts are lent. */

static void on_command(void *user, void *self, const char *line) {
    (void)user;
    run_statement(self, line);
}

static const char *on_get_local(void *user, void *self, const char *name) {
    (void)user;
    return value_in(((Attached *)self)->locals, name);
}

static const char *on_get_global(void *user, void *self, const char *name) {
    (void)user;
    return value_in(((Attached *)self)->owner->globals, name);
}

static void on_set_local(void *user, void *self, const char *name, const char *value) {
    (void)user;
    set_variable(&((Attached *)self)->locals, name, value);
}

static const char *on_field(void *user, void *self, const trigc_dg_field *asked) {
    static char answer[WORD];
    const char *name = asked->name, *value = asked->value;
    Thing *thing = ((Attached *)self)->owner;
    if (!value) value = on_get_local(user, self, name);
    if (!value) value = on_get_global(user, self, name);
    if (value && !*asked->field) return value;
    if (value || (is(name, "self") && *asked->field)) {
        if (value) thing = find_thing(value);
        return thing ? field_of(thing, asked->field, asked->argument) : NULL;
    }
    if (is(name, "self")) sprintf(answer, "}%d", id_of(thing));
    else if (is(name, "echo") || is(name, "force") || is(name, "purge"))
        sprintf(answer, "%c%s ", "mow"[thing->kind], name);
    else return NULL;
    return answer;
}

static long on_pulse_of_day(void *user) {
    (void)user;
    return pulse % (24 * TRIGC_DG_PULSES_PER_HOUR);
}

static void on_script_error(void *user, int vnum, int command, const char *message) {
    (void)user;
    printf("[trigger %d, command %d: %s]\n", vnum, command, message);
}

/* trigc: where the engine's own interpreter was. */

static void check(trigc_status status) {
    if (status == TRIGC_OK) return;
    fprintf(stderr, "%s\n", trigc_error_message());
    exit(1);
}

static int drive(Attached *attached) {
    const Thing *owner = attached->owner;
    trigc_dg_step step;
    if (!attached->run) {
        int vnum = attached->trigger->vnum;
        check(trigc_dg_begin(interpreter, vnum, owner->kind, id_of(owner), attached, &attached->run));
    }
    attached->wakes_at = 0;
    check(trigc_dg_resume(interpreter, attached->run, &step));
    /* After TRIGC_DG_CANCELLED, `attached` may have been freed. */
    if (step.state == TRIGC_DG_WAITING) attached->wakes_at = pulse + (long)step.pulses;
    if (step.state == TRIGC_DG_DONE) stop(attached);
    return step.result;
}

static void show_finding(void *user, const trigc_finding *finding) {
    (void)user;
    if (finding->severity == TRIGC_SEVERITY_NOTE) return;
    printf("Line %u: %s [%s]\n", (unsigned)finding->line, finding->message, finding->rule);
}

static void load(trigc_bin bin) {
    trigc_program *program;
    check(trigc_program_load(bin.data, bin.size, NULL, &program));
    check(trigc_dg_load(interpreter, program));
    trigc_program_free(program);
}

static bool compile_trigger(const Trigger *edited) {
    trigc_dg_trigger trigger;
    trigc_bin bin;
    trigger.vnum = edited->vnum;
    trigger.name = edited->name;
    trigger.kind = edited->kind;
    trigger.types = 1u << (edited->type - 'a');
    trigger.number = edited->type == 'c' ? TRIGC_DG_PLACE_FLOOR : 100;
    trigger.arguments = edited->argument;
    trigger.commands = edited->commands;
    if (trigc_compile_dg_trigger(compiler, &trigger, show_finding, NULL, &bin)) return 0;
    load(bin);
    return 1;
}

static void start_trigc(const char *world) {
    static const char own_words[] = "table\tname\tof\ttakes\tgives\n"
                                    "command\tring\tobject\tint\n"
                                    "field\ttitle\tchar\t\ttext\n";
    static const trigc_dg_host host = {
        sizeof host, TRIGC_DG_PULSES_PER_HOUR, on_command, on_field, on_get_local, on_get_global,
        on_set_local, on_pulse_of_day, on_script_error, NULL, NULL,
    };
    trigc_bin bin;
    check(trigc_dg_new(&host, NULL, &interpreter));
    if (trigc_compiler_new("dg", NULL, 1, &compiler)
        || trigc_compiler_add(compiler, "dg.tsv", own_words, strlen(own_words))
        || trigc_compiler_add(compiler, "world.trg", world, strlen(world))
        || trigc_compile(compiler, NULL, NULL, &bin)) {
        fprintf(stderr, "%s\n", trigc_compiler_error_message());
        exit(1);
    }
    load(bin);
}

/* The staff's commands. */

static void show_state(const Thing *thing) {
    const Attached *each;
    trigc_dg_place place;
    list_variables(stdout, "global ", thing->globals);
    for (each = thing->triggers; each; each = each->next) {
        printf("trigger %d, %s\n", each->trigger->vnum, each->trigger->name);
        if (!each->wakes_at) continue;
        check(trigc_dg_where(interpreter, each->run, &place));
        printf("  waits %ld pulses after command %d\n", each->wakes_at - pulse, place.command);
        list_variables(stdout, "  local ", each->locals);
    }
}

/* `trigedit VNUM KIND TYPE ARGUMENT`, and then the commands, up to a line with one dot. */
static void edit(const char *header) {
    Trigger edited, *old;
    Thing *owner;
    Attached *each;
    char line[LINE];
    memset(&edited, 0, sizeof edited);
    sscanf(header, "%9d %1d %c %63s", &edited.vnum, &edited.kind, &edited.type, edited.argument);
    while (fgets(line, sizeof line, stdin) && *line != '.') {
        strncat(edited.commands, line, BODY - 1 - strlen(edited.commands));
    }
    old = find_trigger(edited.vnum);
    copy(edited.name, WORD, old ? old->name : "new");
    if (edited.type < 'a' || edited.type > 'z' || (!old && trigger_count == MOST_TRIGGERS)
        || !compile_trigger(&edited)) {
        puts("Not saved.");
        return;
    }
    for (owner = things; owner < things + THINGS; owner++) {
        for (each = owner->triggers; each; each = each->next) {
            if (each->trigger == old) stop(each);
        }
    }
    *(old ? old : &triggers[trigger_count++]) = edited;
    puts("Saved.");
}

static bool obey_staff(const char *line) {
    char verb[WORD], first[WORD];
    const char *rest = take_word(line, verb);
    Thing *target = find_thing(take_word(rest, first));
    const Trigger *trigger = find_trigger(atoi(first));
    if (is(verb, "stat") && find_thing(first)) show_state(find_thing(first));
    else if (is(verb, "tstat") && trigger) fputs(trigger->commands, stdout);
    else if (is(verb, "attach")) puts(attach(target, trigger) ? "Attached." : "No.");
    else if (is(verb, "detach")) puts(detach(target, atoi(first)) ? "Detached." : "No.");
    else if (is(verb, "vdelete") && target) puts(remove_variable(&target->globals, first) ? "Deleted." : "No.");
    else if (is(verb, "trigedit")) edit(rest);
    else return 0;
    return 1;
}

/* What anyone may do. */

static void walk(Thing *actor, int step) {
    int to = actor->room + step;
    if (to < ROAD || to > TOWN || (to == TOWN && !gate_is_open)) {
        puts(to == TOWN ? "The gate is shut." : "There is no way on.");
        return;
    }
    puts(ROOMS[actor->room = to]);
    fire(actor, 'g', "direction", step > 0 ? "south" : "north");
}

static void obey(Thing *actor, const char *line) {
    char verb[WORD];
    const char *rest = take_word(line, verb);
    int coins = atoi(rest);
    if (fire(actor, 'c', "cmd", verb) > 0) return;
    if (is(verb, "north") || is(verb, "south")) {
        walk(actor, *verb == 'n' ? 1 : -1);
    } else if (is(verb, "say")) {
        if (actor->room == things[PLAYER].room) printf("The %s says, \"%s\"\n", actor->name, rest);
        fire(actor, 'd', "speech", rest);
    } else if (is(verb, "give") && coins > 0 && coins <= actor->gold) {
        actor->gold -= coins;
        fire(actor, 'm', "amount", rest);
    } else if (actor == &things[WARDEN] && is(rest, "gate")) {
        gate_is_open = is(verb, "open");
        if (things[PLAYER].room == GATE) puts(gate_is_open ? "The gate swings open." : "The gate bangs shut.");
    } else if (is(verb, "wait")) {
        pass_time(coins < 9999 ? coins * TRIGC_DG_PULSES_PER_SECOND : 0);
    } else if (actor == &things[PLAYER]) {
        printf("You have %d coins. Try north, south, give COINS, say WORDS or wait SECONDS.\n", actor->gold);
    }
}

/* The files. */

/* Copies a string that ends in a tilde, and gives the line after it. */
static const char *take_string(const char *text, char *to, size_t room) {
    size_t length = strcspn(text, "~");
    copy(to, length < room ? length + 1 : room, text);
    text += length + (text[length] == '~');
    return text + strspn(text, "\r\n");
}

static void boot(const char *path) {
    static char world[1 << 16];
    const char *at = world;
    int length = 0;
    FILE *file = fopen(path, "rb");
    if (!file || !fread(world, 1, sizeof world - 1, file)) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(2);
    }
    fclose(file);
    start_trigc(world);
    for (; trigger_count < MOST_TRIGGERS; trigger_count++) {
        Trigger *trigger = &triggers[trigger_count];
        if (sscanf(at, "#%9d %n", &trigger->vnum, &length) != 1) break;
        at = take_string(at + length, trigger->name, WORD);
        if (sscanf(at, "%1d %c %*d %n", &trigger->kind, &trigger->type, &length) != 2) break;
        at = take_string(take_string(at + length, trigger->argument, WORD), trigger->commands, BODY);
        attach(&things[trigger->kind == TRIGC_DG_KIND_MOB ? WARDEN : GONG], trigger);
    }
}

int main(int argc, char **argv) {
    Thing *player = &things[PLAYER], *each;
    char line[LINE], name[WORD];
    FILE *file;
    if (argc != 3) {
        fputs("usage: mud WORLD.trg PLAYER_FILE\n", stderr);
        return 2;
    }
    boot(argv[1]);
    if ((file = fopen(argv[2], "r")) != NULL) {
        while (fscanf(file, "%63s %511[^\n]", name, line) == 2) set_variable(&player->globals, name, line);
        fclose(file);
    }

    puts(ROOMS[player->room]);
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        printf("> %s\n", line);
        if (obey_staff(line)) continue;
        obey(player, line);
        pass_time(PULSES_IN_A_TURN);
    }

    if ((file = fopen(argv[2], "w")) != NULL) {
        list_variables(file, "", player->globals);
        fclose(file);
    }
    for (each = things; each < things + THINGS; each++) purge(each);
    check(trigc_dg_free(interpreter));
    trigc_compiler_free(compiler);
    return 0;
}
