/* Command-line flags, described once for parsing, for the environment and for --help. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "cli/subcommands.h"

enum { MAX_FLAGS = 64 };

/* Of `text`, `number`, `seconds` and `choice` one is set. It holds the default until the flag is
   given. */
struct flag {
    const char *name;        /* without the dashes: "admin-key" */
    const char *placeholder; /* "KEY" */
    const char *help;
    const char *heading; /* in the help, starts a group of flags with this one */

    const char **text; /* NULL for no default */
    int *number;       /* from `min` to `max` */
    int min;
    int max;
    int *seconds;          /* given as 90s, 45m, 12h or 30d */
    const char *zero_word; /* stands for 0 seconds; without it there must be at least 1 */
    int *choice;           /* an index into `choices`, which ends with NULL */
    const char *const *choices;
};

struct usage {
    const char *subcommand;
    const char *program; /* set instead by a program of its own, as in the benchmarks */
    const char *summary;
    const struct flag *flags; /* ends with a flag that has no name */
    const char **file;        /* takes the one FILE that is required, unless it is NULL */
    void (*print_more)(void); /* adds to the help, unless it is NULL */
    bool from_environment;    /* --admin-key is also SANDTABLE_ADMIN_KEY */
};

/* Sets the flags' values. False if the program should end with `*status`: the help or a complaint
   has then been printed. */
bool flags_parse(const struct usage *usage, int argc, char **argv, enum exit_status *status);

/* These print the error to standard error, and return EXIT_USAGE and EXIT_FAILED. */
enum exit_status report_usage(const struct usage *usage, const struct error *error);
enum exit_status report_failure(const struct error *error);

/* flag_values.c */

/* Fails with "usage" if the text is not of the flag's kind. */
bool flag_set(const struct flag *flag, const char *text, struct error *error);

/* Prints " (default: ...)", if it has one. */
void flag_print_default(const struct flag *flag);

/* Reads the value of --`name` as a whole number. */
bool flag_integer(const char *name, const char *text, int64_t min, int64_t max, int64_t *value,
                  struct error *error);
