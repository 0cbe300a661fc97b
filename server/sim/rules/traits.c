#include "sim/rules/traits.h"

#include "sim/rules/rules.h"

enum { SHARED_TRAITS = 7 };

/* A set of materials: those that react to one other. */
struct seekers {
    uint64_t words[MATERIAL_IDS / 64];
};

static int difference(const struct seekers *a, const struct seekers *b)
{
    int count = 0;
    for (int i = 0; i < MATERIAL_IDS / 64; i++) {
        count += __builtin_popcountll(a->words[i] ^ b->words[i]);
    }
    return count;
}

/* Each trait is founded by the material that fits the earlier ones worst, and is joined by all
   that it fits better. */
static void share_out(const struct seekers seekers[MATERIAL_IDS], uint8_t has[MATERIAL_IDS])
{
    int misfits[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_IDS; id++) {
        misfits[id] = difference(&seekers[id], &(struct seekers){0}) > 0 ? MATERIAL_IDS + 1 : 0;
    }
    for (int trait = 0; trait < SHARED_TRAITS; trait++) {
        int founder = 0;
        for (int id = 0; id < MATERIAL_IDS; id++) {
            founder = misfits[id] > misfits[founder] ? id : founder;
        }
        for (int id = 0; id < MATERIAL_IDS; id++) {
            const int misfit = difference(&seekers[id], &seekers[founder]);
            if (misfit < misfits[id]) {
                misfits[id] = misfit;
                has[id] = (uint8_t)(1U << trait);
            }
        }
    }
}

struct traits traits_of(const struct rules *rules)
{
    struct seekers seekers[MATERIAL_IDS] = {0};
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        seekers[it->other].words[it->self / 64] |= UINT64_C(1) << it->self % 64;
    }
    struct traits traits = {0};
    share_out(seekers, traits.has);
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        const bool needs_headroom = it->other == EMPTY && it->sides == SIDE_ABOVE;
        traits.seeks[it->self] |= needs_headroom ? TRAIT_HEADROOM : traits.has[it->other];
    }
    traits.has[EMPTY] |= TRAIT_HEADROOM;
    return traits;
}
