/* The cells of explosive that were lit in this step. It is empty between steps. */
#pragma once

#include "base/memory.h"
#include "sim/commands/command.h"

struct charge {
    struct point at;
    uint8_t explosive;
    bool is_spent; /* in the blast of another */
};

struct charges {
    struct charge *items;
    size_t count;
    size_t capacity;
};

static inline void charges_add(struct charges *charges, int x, int y, uint8_t explosive)
{
    charges->items =
        reserve(charges->items, &charges->capacity, charges->count + 1, sizeof *charges->items);
    charges->items[charges->count++] = (struct charge){{(int16_t)x, (int16_t)y}, explosive, false};
}
