/* Commands that wait for their tick. They are kept as JSON, far smaller than a struct command. */
#pragma once

#include "base/bytes.h"

struct scheduled_command;

/* All zeroes is an empty schedule. */
struct command_schedule {
    struct scheduled_command *entries; /* once sorted, the next one due is last */
    size_t count;
    size_t capacity;
    uint64_t added;
    bool is_sorted;
};

void schedule_free(struct command_schedule *schedule);
void schedule_add(struct command_schedule *schedule, uint64_t tick, struct bytes command);

/* Takes out the earliest added command of `tick`, which the caller frees. False if there is none.
   Ask for the ticks in order. */
bool schedule_take(struct command_schedule *schedule, uint64_t tick, struct buffer *command);
