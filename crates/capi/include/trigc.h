/* The trigc runtime: loads a .bin and runs its triggers. Link libtrigc_c, static or shared.
 * This header binds any dialect by name; trigc_rts.h and its like give one dialect C types.
 * `cargo xtask generate` writes this file.
 *
 * Pointers. One that you pass is borrowed for that call alone, unless its function says otherwise.
 * It must be valid, and may be NULL only where that is stated; any other NULL is
 * TRIGC_INVALID_ARGUMENT. An object from a *_new, *_load, *_start or *_restore is yours until you
 * give it to its *_free, in any order. Text that you get back belongs to trigc, for as long as its
 * function says.
 *
 * Errors. A function that can fail returns a trigc_status, leaves its outputs alone if it does, and
 * sets trigc_error_message(). No panic leaves the library. Your own functions must return normally:
 * no longjmp and no exception may pass through trigc.
 *
 * Threads. A program may be shared. A linker, and the games that it starts, stay on one thread.
 *
 * Signatures name the types of the parameters, and then that of any result: "entity text -> bool".
 * The types are bool, int, ticks, float, text, entity, players, symbol and trigger.
 */

#ifndef TRIGC_H
#define TRIGC_H

#include <stddef.h>
#include <stdint.h>

/* An engine with a bool of its own defines TRIGC_NO_STDBOOL first, as the typed headers do. */
#if defined(__cplusplus)
typedef bool trigc_bool;
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L
#ifndef TRIGC_NO_STDBOOL
#include <stdbool.h>
#endif
typedef _Bool trigc_bool;
#else
typedef unsigned char trigc_bool;
#endif

/* Your own id for something in your world. 0 is nothing. */
typedef int64_t trigc_entity;
/* A time or a delay, in the dialect's own ticks. */
typedef int64_t trigc_ticks;
/* A set of players, in which bit 0 is player 1. */
typedef uint64_t trigc_players;
/* A name that a unit knows by number; see trigc_game_symbol. */
typedef uint32_t trigc_symbol;

/* How the typed headers define their functions. */
#if defined(__GNUC__)
#define TRIGC_INLINE static __inline__ __attribute__((__unused__))
#elif defined(_MSC_VER)
#define TRIGC_INLINE static __inline
#else
#define TRIGC_INLINE static
#endif

/* The keys of triggers that are new, and start as they would with the level. */
#define TRIGC_ADDED 0

/* The keys of triggers that were edited, and start again. */
#define TRIGC_RESTARTED 1

/* The keys of triggers that are gone. */
#define TRIGC_DROPPED 2

/* Other state that held something, and has no place in the new build. */
#define TRIGC_LOST 3

/* Rises with each release that adds to this header. Nothing is ever taken from it. */
#define TRIGC_API_LEVEL 2

/* How a call went. Later versions may add codes. */
typedef enum {
  TRIGC_OK = 0,
  /* A pointer is NULL, or a signature or a count is wrong. */
  TRIGC_INVALID_ARGUMENT = 1,
  /* There is no dialect, unit, export or table with that name. */
  TRIGC_NOT_FOUND = 2,
  /* The bytes are another kind of file. */
  TRIGC_WRONG_KIND = 3,
  TRIGC_TRUNCATED = 4,
  /* The file's checksum does not match. */
  TRIGC_DAMAGED = 5,
  /* The file is from a later version of trigc. */
  TRIGC_NEWER = 6,
  /* The file is past the limit of size. */
  TRIGC_TOO_LARGE = 7,
  /* The checksum matches, but the file does not verify. */
  TRIGC_MALFORMED = 8,
  /* Imports are missing or mistyped. The message lists them all. */
  TRIGC_LINK_FAILED = 9,
  /* The saved game cannot move to this program. */
  TRIGC_INCOMPATIBLE = 10,
  /* This cannot be done from inside one of the game's own functions. */
  TRIGC_BUSY = 11,
  /*
   trigc has a bug. Free the objects that the call was given. The library of the profile
   `embedded` cannot unwind, so it prints the bug and aborts.
   */
  TRIGC_INTERNAL_ERROR = 12,
  /* Never given. It keeps the type wide enough for later codes. */
  TRIGC_STATUS_MAX = 2147483647
} trigc_status;

/* Why a script was stopped. Later versions may add kinds. */
typedef enum {
  /* Past script_fuel or call_fuel. */
  TRIGC_FAULT_OUT_OF_FUEL = 1,
  /* Past depth or nesting. */
  TRIGC_FAULT_TOO_DEEP = 2,
  TRIGC_FAULT_TEXT_TOO_LONG = 3,
  TRIGC_FAULT_TOO_MANY_INSTANCES = 4,
  TRIGC_FAULT_OUT_OF_MEMORY = 5,
  /* The program, or a value that the game gave it, makes no sense. */
  TRIGC_FAULT_MISUSE = 6,
  /* By trigc_game_fail, or by the script itself. */
  TRIGC_FAULT_RAISED = 7,
  /* Never given. It keeps the type wide enough for later kinds. */
  TRIGC_FAULT_MAX = 2147483647
} trigc_fault_kind;

/* A unit that is running. */
typedef struct trigc_game trigc_game;

/* The functions that your game offers to the scripts of one dialect. */
typedef struct trigc_linker trigc_linker;

/* A verified .bin. */
typedef struct trigc_program trigc_program;

/* A trigger's number, or 0 for none; see trigc_game_trigger_key. */
typedef uint32_t trigc_trigger;

/* Where a player or a thing is in an RTS level, and how much room it takes. */
typedef struct {
  /* The middle of its feet. */
  float x;
  float y;
  float z;
  /* Half the side of its square. */
  float radius;
  float height;
  /* The index of the sector under its middle, and that sector's tag. */
  int64_t sector;
  int64_t sector_tag;
} trigc_body;

/* Bytes in the script's own encoding, with no NUL after them. `data` is NULL for unset text. */
typedef struct {
  const char *data;
  size_t size;
} trigc_text;

/* A script that was stopped. */
typedef struct {
  trigc_fault_kind kind;
  trigc_text message;
  /* The key of its trigger; empty if it had none. */
  trigc_text trigger;
  /* Empty, with line 0, if the program is stripped. */
  trigc_text file;
  uint32_t line;
} trigc_fault;

/* One of a dialect's exports. It is good for every game of that dialect. */
typedef struct {
  /* Not for you to read. */
  uint32_t id;
} trigc_export;

/* One argument or result. Its signature says which member holds it. */
typedef union {
  /*
   Every type but the other two. A bool is 0 or 1. In players, bit 0 is player 1. An entity is
   your own id for it, with 0 for none.
   */
  int64_t integer;
  float real;
  trigc_text text;
} trigc_value;

/* A place in the scripts. */
typedef struct {
  /* 0, with an empty key and name, where no trigger runs, as while a unit starts. */
  trigc_trigger trigger;
  /* The same in every build. In DG it is the vnum. */
  trigc_text key;
  /* What its author calls the trigger. */
  trigc_text name;
  /* Empty, with line 0, if the program is stripped. */
  trigc_text file;
  uint32_t line;
} trigc_caller;

/* A function that scripts need of their game. */
typedef struct {
  const char *name;
  /* As trigc_linker_define takes it. */
  const char *signature;
  /* The names of its parameters, between spaces. */
  const char *parameters;
  /* Whether it changes the game. If not, it is a query. */
  trigc_bool is_action;
} trigc_import;

/* As trigc_function, for any import. `import` lasts until you return. */
typedef void (*trigc_fallback)(trigc_game *game,
                               const trigc_import *import,
                               const trigc_value *args,
                               trigc_value *result);

/*
 Your side of an import. `args` follows its signature and lasts until you return. `result` starts
 as zero or unset; text that you put there is copied after you return, so it cannot be on your
 stack. You may call the game from here.
 */
typedef void (*trigc_function)(trigc_game *game, const trigc_value *args, trigc_value *result);

/* How much a program may take. A member that is 0 has its default. */
typedef struct {
  /* Set this to sizeof(trigc_limits), so that a later version can add members. */
  size_t size;
  /* Bytes in a .bin. */
  size_t file_size;
  /* Instructions that one script may run before it waits or ends. */
  uint32_t script_fuel;
  /* Instructions that one trigc_game_call may run, over all scripts. */
  uint32_t call_fuel;
  /* Functions that may be running at once. */
  size_t depth;
  /* Scripts that may be running at once, each set off by the one before. */
  size_t nesting;
  /* Bytes in a text that a script joins. */
  size_t text_size;
  /* Records and lists. */
  size_t instances;
  /* Bytes that the scripts' state may hold. */
  size_t memory;
} trigc_limits;

/* For the typed headers: a callback of any type. */
typedef void (*trigc_typed_callback)(void);

/* For the typed headers: casts `callback` back to its type, and calls it. */
typedef void (*trigc_typed_adapter)(trigc_typed_callback callback,
                                    void *user,
                                    trigc_game *game,
                                    const trigc_value *args,
                                    trigc_value *result);

/* For the typed headers: an export, which is looked up when it is first called. */
typedef struct {
  const char *dialect;
  const char *name;
  const char *signature;
  uint32_t id;
} trigc_typed_export;

/* Takes one row of a table. `cells` follows its signature and lasts until you return. */
typedef void (*trigc_row_function)(trigc_game *game, const trigc_value *cells);

#ifdef __cplusplus
extern "C" {
#endif /* __cplusplus */

/*
 Whether a body touches the area of an RTS trigger, for the actions that keep to one. Edges count,
 and a trigger with no area is everywhere.
 */
trigc_bool trigc_game_touches(const trigc_game *game, trigc_trigger area, const trigc_body *body);

/* From inside one of your functions: stops the script that called it, once you return. */
trigc_status trigc_game_fail(const trigc_game *game, const char *message);

/*
 Takes the oldest fault, if there is one and no script is running. Its texts last until the next
 call of this function on this game.
 */
trigc_bool trigc_game_next_fault(const trigc_game *game, trigc_fault *fault);

/*
 Binds a unit's imports and runs its start-up code, which may already call your functions.

 `unit` is a name in any case, or NULL for the first of the linker's dialect. An RTS map that has
 no scripts of its own gets those that all maps share. `user` is yours, and may be NULL.
 */
trigc_status trigc_game_start(const trigc_linker *linker,
                              const trigc_program *program,
                              const char *unit,
                              void *user,
                              uint64_t seed,
                              trigc_game **game);

/* The pointer that you started or restored it with. */
void *trigc_game_user(const trigc_game *game);

/*
 Runs an export now: a tick, an event or a command.

 `result` may be NULL. It is zero or unset if the unit has no use for the export, or if the script
 faults. Its text lasts until the next call of this function on this game.
 */
trigc_status trigc_game_call(const trigc_game *game,
                             trigc_export called,
                             const trigc_value *args,
                             size_t count,
                             trigc_value *result);

/* Whether no script is waiting for a time to come. */
trigc_bool trigc_game_is_idle(const trigc_game *game);

/*
 From inside one of your functions: the trigger and the line that called it. The texts last until
 the next call of this function on this game.
 */
trigc_status trigc_game_caller(const trigc_game *game, trigc_caller *caller);

/* NULL is allowed. From inside one of the game's own functions this is TRIGC_BUSY, and frees nothing. */
trigc_status trigc_game_free(trigc_game *game);

/*
 Sends `function` the calls of every import that is not defined, even those that you have asked
 to ignore. NULL takes it away again.
 */
trigc_status trigc_linker_fallback(trigc_linker *linker, trigc_fallback function);

/*
 Describes import `index` of the unit at `unit`, both from 0. False past the last. The strings
 last as long as the program.
 */
trigc_bool trigc_program_import(const trigc_program *program,
                                size_t unit,
                                size_t index,
                                trigc_import *import);

/* `dialect` is "rts", "dg", "ini", "airstrike" or "armagetron". */
trigc_status trigc_linker_new(const char *dialect, trigc_linker **linker);

/*
 Provides an import. The signature is held against the program's when a game starts. A NULL
 `function` does nothing, and gives zero or unset.
 */
trigc_status trigc_linker_define(trigc_linker *linker,
                                 const char *name,
                                 const char *signature,
                                 trigc_function function);

/* Lets every import that gives no result, and is not defined, do nothing. */
trigc_status trigc_linker_ignore_other_actions(trigc_linker *linker);

/* Lets every import that has a result, and is not defined, give zero or unset. */
trigc_status trigc_linker_ignore_other_queries(trigc_linker *linker);

/* Finds an export, and checks that it has this signature. */
trigc_status trigc_linker_export(const trigc_linker *linker,
                                 const char *name,
                                 const char *signature,
                                 trigc_export *found_export);

/* Games that it started go on. NULL is allowed. */
void trigc_linker_free(trigc_linker *linker);

/* Copies and verifies a .bin. `limits` may be NULL, for the defaults. */
trigc_status trigc_program_load(const void *bytes,
                                size_t size,
                                const trigc_limits *limits,
                                trigc_program **program);

/* The name of the unit at `index`, from 0, or unset past the last. It lasts as long as the program. */
trigc_text trigc_program_unit(const trigc_program *program, size_t index);

/* Games that were started from it go on. NULL is allowed. */
void trigc_program_free(trigc_program *program);

/* The whole state of the scripts. The bytes last until the next call of this function on this game. */
trigc_status trigc_game_save(const trigc_game *game, const void **saved, size_t *size);

/*
 Goes on with a saved game, in the build that saved it or in another.

 In another, unchanged triggers keep their state, trigc_game_change lists the rest, your functions
 may be called, and you must look your symbols up again. `user` is yours, and may be NULL.
 */
trigc_status trigc_game_restore(const trigc_linker *linker,
                                const trigc_program *program,
                                const void *saved,
                                size_t size,
                                void *user,
                                trigc_game **game);

/*
 Item `index`, from 0, of one list of what a restore changed, or unset past the last. `list` is
 TRIGC_ADDED, TRIGC_RESTARTED, TRIGC_DROPPED or TRIGC_LOST. It lasts as long as the game.
 */
trigc_text trigc_game_change(const trigc_game *game, uint32_t list, size_t index);

/*
 What went wrong in this thread's last call that failed. Never NULL, and valid until the next one
 fails.
 */
const char *trigc_error_message(void);

/* For the typed headers: as trigc_linker_define, but a NULL `callback` defines nothing. */
trigc_status trigc_typed_define(trigc_linker *linker,
                                const char *dialect,
                                const char *name,
                                const char *signature,
                                trigc_typed_adapter adapter,
                                trigc_typed_callback callback);

/* For the typed headers: as trigc_game_call. */
trigc_status trigc_typed_call(const trigc_game *game,
                              trigc_typed_export *called,
                              const trigc_value *args,
                              size_t count,
                              trigc_value *result);

/* For the typed headers: as trigc_game_rows. */
trigc_status trigc_typed_rows(const trigc_game *game,
                              const char *table,
                              const char *signature,
                              trigc_typed_adapter adapter,
                              trigc_typed_callback callback);

/* The number of a name, or 0 if the scripts do not use it. It differs from one build to the next. */
int64_t trigc_game_symbol(const trigc_game *game, trigc_text name);

/* How many names the scripts use. They are numbered from 0, which is the empty name. */
size_t trigc_game_symbol_count(const trigc_game *game);

/* The name with this number, or empty. It lasts as long as the game. */
trigc_text trigc_game_symbol_name(const trigc_game *game, int64_t symbol);

/*
 The key of the trigger with this number, or empty. It lasts until the next call of this function
 on this game.
 */
trigc_text trigc_game_trigger_key(const trigc_game *game, int64_t trigger);

/* Gives each row of one of the unit's tables to `function`, which may call the game. */
trigc_status trigc_game_rows(const trigc_game *game,
                             const char *table,
                             const char *signature,
                             trigc_row_function function);

/* The TRIGC_API_LEVEL of the library that is running. It serves any header up to that level. */
uint32_t trigc_api_level(void);

#ifdef __cplusplus
}
#endif /* __cplusplus */

#endif  /* TRIGC_H */

#ifndef TRIGC_NUMBER
#define TRIGC_NUMBER
/* The text that spells a number, to give to trigc with no need to print it. It has no bytes to read. */
TRIGC_INLINE trigc_text trigc_number(int32_t number) {
  trigc_text text;
  text.data = (const char *)(intptr_t)-1;
  text.size = (size_t)number;
  return text;
}
#endif
