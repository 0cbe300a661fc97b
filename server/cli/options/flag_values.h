/* One flag, and the kinds of value that it may take. */
#pragma once

#include <stdint.h>

#include "base/error.h"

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

/* Fails with "usage" if the text is not of the flag's kind. */
bool flag_set(const struct flag *flag, const char *text, struct error *error);

/* Prints " (default: ...)", if it has one. */
void flag_print_default(const struct flag *flag);

/* Reads the value of --`name` as a whole number. */
bool flag_integer(const char *name, const char *text, int64_t min, int64_t max, int64_t *value,
                  struct error *error);
