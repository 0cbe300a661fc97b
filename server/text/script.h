/* A script: one world command a line, each with the tick at which it applies. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

struct script_line {
    uint64_t tick;
    int number;
    struct bytes text;
};

enum { MAX_SCRIPT_WARNINGS = 8 };

/* A key that is passed over, and the first line that has it. */
struct script_warning {
    int line;
    struct error error;
};

/* The lines in order of tick, and in the file's order within a tick. They point into its text. */
struct script {
    struct script_line *lines;
    size_t count;
    size_t capacity;
    size_t next;
    struct script_warning warnings[MAX_SCRIPT_WARNINGS];
    int warning_count;
};

/* Checks every line, so that a fault shows before any stepping. Free the script either way. */
bool script_parse(struct script *script, struct bytes text, const struct rules *rules,
                  struct error *error);
void script_free(struct script *script);

bool script_has_next(const struct script *script, uint64_t tick);

/* Takes the next command of `tick` and gives its line's number, or 0 when there is none left. */
int script_next(struct script *script, uint64_t tick, const struct rules *rules,
                struct command *command);
