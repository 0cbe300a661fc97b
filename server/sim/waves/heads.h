/* The equations for a pool's heads. A head is the height to which a column's pressure would lift
   its liquid. Each column takes in `storage` times its own head, and passes to each neighbour their
   `coupling` times the difference of their heads; the sum must be `supply`. */
#pragma once

#include "sim/waves/network.h"

static const float least_pivot = 1e-12F;

struct head_equation {
    float storage;
    float supply;
    float head; /* the answer; what is there before stands for a pool that is sealed and full */
    int band;   /* how many of the couplings are in use */
    float couplings[MOST_BAND]; /* to the columns after this one */
};

static inline void couple(struct head_equation *it, int ahead, float coupling)
{
    if (ahead > it->band) {
        for (int k = it->band; k < ahead - 1; k++) {
            it->couplings[k] = 0;
        }
        it->couplings[ahead - 1] = coupling;
        it->band = ahead;
    } else {
        it->couplings[ahead - 1] += coupling;
    }
}

/* Eliminates a run of columns that are each coupled to the next alone, as most are, and gives the
   column after it. Each waits for the one before, so what it passes on stays out of memory. */
static inline struct head_equation *eliminate_chain(struct head_equation *it)
{
    float storage = it->storage;
    float supply = it->supply;
    for (; it->band == 1 && storage + it->couplings[0] >= least_pivot; it++) {
        const float share = it->couplings[0] / (storage + it->couplings[0]);
        it->head = supply / (storage + it->couplings[0]);
        it->couplings[0] = share;
        storage = it[1].storage + share * storage;
        supply = it[1].supply + share * supply;
    }
    it->storage = storage;
    it->supply = supply;
    return it;
}

/* Gaussian elimination. Kept in this form it only ever adds, so a long pipe loses no precision. */
static inline void solve_heads(struct head_equation *all, int count)
{
    for (struct head_equation *it = all; it < all + count; it++) {
        it = eliminate_chain(it);
        float pivot = it->storage;
        for (int k = 0; k < it->band; k++) {
            pivot += it->couplings[k];
        }
        if (pivot < least_pivot) {
            it->band = 0;
            continue;
        }
        const float inverse = 1 / pivot;
        for (int k = 0; k < it->band; k++) {
            struct head_equation *later = it + k + 1;
            const float share = it->couplings[k] * inverse;
            later->storage += share * it->storage;
            later->supply += share * it->supply;
            for (int m = k + 1; m < it->band && share > 1e-12F; m++) {
                couple(later, m - k, share * it->couplings[m]);
            }
            it->couplings[k] = share;
        }
        it->head = it->supply * inverse;
    }
    float next_head = 0;
    for (int i = count - 1; i >= 0; i--) {
        float head = all[i].head;
        for (int k = 1; k < all[i].band; k++) {
            head += all[i].couplings[k] * all[i + k + 1].head;
        }
        all[i].head = next_head = all[i].band > 0 ? head + all[i].couplings[0] * next_head : head;
    }
}
