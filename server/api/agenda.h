/* Commands that wait for their tick. They are kept as JSON, far smaller than a struct command. */
#pragma once

#include "base/bytes.h"

struct agenda_entry;

/* All zeroes is an empty agenda. */
struct agenda {
    struct agenda_entry *entries; /* once sorted, the next one due is last */
    size_t count;
    size_t capacity;
    uint64_t added;
    bool is_sorted;
};

void agenda_free(struct agenda *agenda);
void agenda_add(struct agenda *agenda, uint64_t tick, struct bytes command);

/* Takes out the earliest added command of `tick`, which the caller frees. False if there is none.
   Ask for the ticks in order. */
bool agenda_take(struct agenda *agenda, uint64_t tick, struct buffer *command);
