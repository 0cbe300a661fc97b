/* World commands as bytes: the one encoding for turns, logs and files. docs/formats.md has it. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sim/commands/command.h"

/* What one sender's commands so far let the next leave out. It starts as all zeroes, and writer and
   reader each keep their own. */
struct trail {
    struct paint paint; /* of the last brush */
    int radius;
    struct point point; /* the last one of any command */
};

void command_write(struct buffer *out, const struct command *command, struct trail *trail);

/* Gives only commands that world_apply() can safely take. Fails with "bad_log" or "too_new". */
bool command_read(struct reader *in, struct command *command, struct trail *trail,
                  struct error *error);

/* Where the command ends, which is where its sender points. False if it has no place. */
bool command_last_point(const struct command *command, struct point *point);

/* A point, as its distance from the trail's, which then moves there. */
void put_point(struct buffer *out, struct point point, struct trail *trail);
struct point get_point(struct reader *in, struct trail *trail);
