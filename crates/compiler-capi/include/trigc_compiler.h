/* The trigc compiler: script text in, findings and a .bin out. Link libtrigc_compiler_c, static or
 * shared. It needs nothing of the runtime, and the runtime nothing of it.
 * `cargo xtask generate` writes this file.
 *
 * A pointer that you pass is borrowed for that call alone. It must be valid, and may be NULL only
 * where that is stated. The compiler opens no file, prints nothing and starts no thread. Use each
 * compiler from one thread at a time, and not from inside its own `report`.
 */

#ifndef TRIGC_COMPILER_H
#define TRIGC_COMPILER_H

#include <stddef.h>
#include <stdint.h>

/* How a call went. Later versions may add codes. */
typedef enum {
  TRIGC_COMPILER_OK = 0,
  /* A pointer is NULL, or a size is wrong. */
  TRIGC_COMPILER_INVALID_ARGUMENT = 1,
  /* There is no dialect, target or source with that name. */
  TRIGC_COMPILER_NOT_FOUND = 2,
  /* Some findings are errors. */
  TRIGC_COMPILER_ERRORS = 3,
  /* The sources cannot be compiled at all, as when none is a script. */
  TRIGC_COMPILER_UNUSABLE = 4,
  /* trigc has a bug. The compiler can still be used. */
  TRIGC_COMPILER_INTERNAL_ERROR = 5,
  /* Never given. It keeps the type wide enough for later codes. */
  TRIGC_COMPILER_STATUS_MAX = 2147483647
} trigc_compiler_status;

typedef enum {
  TRIGC_SEVERITY_NOTE = 0,
  TRIGC_SEVERITY_WARNING = 1,
  /* A mistake, which keeps the scripts from building. */
  TRIGC_SEVERITY_ERROR = 2,
  /* Never given. It keeps the type as wide as an int. */
  TRIGC_SEVERITY_MAX = 2147483647
} trigc_severity;

/* The sources of a mod or a world, and how to compile them. */
typedef struct trigc_compiler trigc_compiler;

/* A mistake in a script. Its strings are UTF-8 with no control characters, and none is NULL. */
typedef struct {
  trigc_severity severity;
  /* The name that `trigc explain` takes. */
  const char *rule;
  /* What is wrong. */
  const char *message;
  /* What follows from it in play, and what to do about it. Either may be empty. */
  const char *label;
  const char *help;
  /* The name of its source. */
  const char *file;
  /* From 1. In a trigc_dg_trigger it counts the commands, and 0 is the header. */
  uint32_t line;
  uint32_t column;
  /* The text of that line. */
  const char *excerpt;
} trigc_finding;

/* Takes one finding, which lasts until you return. */
typedef void (*trigc_report)(void *user, const trigc_finding *finding);

/*
 The bytes of a .bin, for trigc_program_load. They last until their compiler builds again or is
 freed.
 */
typedef struct {
  const void *data;
  size_t size;
} trigc_bin;

/* The fields of a DG trigger, as a game's own editor holds them. A NULL string is empty. */
typedef struct {
  int vnum;
  const char *name;
  /* What it is written for: 0 for a mob, 1 for an object and 2 for a room. */
  int kind;
  /* Its types as a bit mask, in which bit 0 is the letter a. */
  uint64_t types;
  /* Its numeric argument, and its argument list. */
  int number;
  const char *arguments;
  /* Its commands, a line each. */
  const char *commands;
} trigc_dg_trigger;

#ifdef __cplusplus
extern "C" {
#endif /* __cplusplus */

/*
 `dialect` and `target` are as --dialect and --target name them; a NULL target is the default.
 If `lenient` is not 0, errors become warnings, and a script with one does what its engine would.
 */
trigc_compiler_status trigc_compiler_new(const char *dialect,
                                         const char *target,
                                         int lenient,
                                         trigc_compiler **compiler);

/*
 Copies a source, to come after the others or in the place of the one with its name.

 The name's extension counts as a file's would, so a source may also be a vocabulary, a file of
 definitions or an archive. One with any other name is a script. A source may also be a .bin
 of RTS that is not stripped, which then stands for the files that it was built from.
 */
trigc_compiler_status trigc_compiler_add(trigc_compiler *compiler,
                                         const char *name,
                                         const void *text,
                                         size_t size);

/* Takes a source away. */
trigc_compiler_status trigc_compiler_remove(trigc_compiler *compiler, const char *name);

/*
 Gives `report` each finding in the sources, in order, and builds them if none is an error.
 `report` and `user` may be NULL. With a NULL `bin` it only checks, which is faster.
 */
trigc_compiler_status trigc_compile(trigc_compiler *compiler,
                                    trigc_report report,
                                    void *user,
                                    trigc_bin *bin);

/* As trigc_compile, for one DG trigger. Of the compiler's sources, only vocabularies count. */
trigc_compiler_status trigc_compile_dg_trigger(trigc_compiler *compiler,
                                               const trigc_dg_trigger *trigger,
                                               trigc_report report,
                                               void *user,
                                               trigc_bin *bin);

/* NULL is allowed. */
void trigc_compiler_free(trigc_compiler *compiler);

/*
 What went wrong in this thread's last call that failed. Never NULL, and valid until the next one
 fails.
 */
const char *trigc_compiler_error_message(void);

#ifdef __cplusplus
}
#endif /* __cplusplus */

#endif  /* TRIGC_COMPILER_H */
