/* The equations for a pool's heads. A head is the height to which a column's pressure would lift
   its liquid. Each column takes in `storage` times its own head, and passes to each neighbour their
   `coupling` times the difference of their heads; the sum must be `supply`. */
#pragma once

#include "sim/waves/network.h"

struct head_equation {
    float storage;
    float supply;
    float head; /* the answer; what is there before stands for a pool that is sealed and full */
    int band;   /* how many of the couplings are in use */
    float couplings[MOST_BAND]; /* to the columns after this one */
};

static inline void couple(struct head_equation *it, int ahead, float coupling)
{
    while (it->band < ahead) {
        it->couplings[it->band++] = 0;
    }
    it->couplings[ahead - 1] += coupling;
}

/* Gaussian elimination. Kept in this form it only ever adds, so a long pipe loses no precision. */
static inline void solve_heads(struct head_equation *all, int count)
{
    for (struct head_equation *it = all; it < all + count; it++) {
        float pivot = it->storage;
        for (int k = 0; k < it->band; k++) {
            pivot += it->couplings[k];
        }
        if (pivot < 1e-12F) {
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
    for (int i = count - 1; i >= 0; i--) {
        for (int k = 0; k < all[i].band; k++) {
            all[i].head += all[i].couplings[k] * all[i + k + 1].head;
        }
    }
}
