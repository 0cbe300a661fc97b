/* One of the cells that became a pressing gas in this step. There is none between steps. */
#pragma once

#include "sim/commands/command.h"
#include "sim/dice.h"

struct new_gas {
    uint64_t rank; /* 0 if there is none */
    struct point at;
};

/* The dice choose among the cells, so the order in which a kernel finds them does not matter. */
static inline void new_gas_offer(struct new_gas *it, uint32_t key, int x, int y)
{
    const uint64_t rank = (uint64_t)dice_at(key, x, y) << 32 | (uint32_t)(y * 0x10000 + x + 1);
    if (rank > it->rank) {
        *it = (struct new_gas){rank, {(int16_t)x, (int16_t)y}};
    }
}
