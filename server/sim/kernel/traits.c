#include "sim/kernel/traits.h"

#include "sim/rules/rules.h"

enum {
    STEPS_KEPT = 32,
    MOST_COMMON = 32, /* materials: a bit for each */
    OWN_TRAITS = 6,
    TRAIT_OF_THE_REST = 1 << OWN_TRAITS,
};

/* The materials that a sample of the awake cells holds, commonest first. */
struct census {
    uint8_t materials[MOST_COMMON];
    int count;
};

static struct census take_census(const struct grid *grid)
{
    enum { SKEW = 13 }; /* or an upright wall would fill the sample */
    int cells[MATERIAL_IDS] = {0};
    for (int y = 0; y < grid->height; y++) {
        for (uint64_t left = grid_awake_regions(grid, y); left != 0; left &= left - 1) {
            const int x = __builtin_ctzll(left) * REGION_WIDTH + y * SKEW % REGION_WIDTH;
            cells[grid_material(grid, x, y)]++;
        }
    }
    struct census it = {0};
    while (it.count < MOST_COMMON) {
        int commonest = 0;
        for (int id = 0; id < MATERIAL_IDS; id++) {
            commonest = cells[id] > cells[commonest] ? id : commonest;
        }
        if (cells[commonest] == 0) {
            break;
        }
        cells[commonest] = 0;
        it.materials[it.count++] = (uint8_t)commonest;
    }
    return it;
}

static bool is_headroom(uint8_t other, uint8_t sides)
{
    return other == EMPTY && sides == SIDE_ABOVE;
}

/* A bit for each material of the census that reacts with `other`. */
static uint32_t seekers_of(const struct rules *rules, const struct census *census, uint8_t other)
{
    uint32_t seekers = 0;
    for (int i = 0; i < census->count; i++) {
        const uint8_t sides = rules->pair_sides[census->materials[i]][other];
        seekers |= (uint32_t)(sides != 0 && !is_headroom(other, sides)) << i;
    }
    return seekers;
}

/* Common materials with the same common seekers share a trait, for as long as the traits last. */
static void deal_out(struct traits *traits, const struct rules *rules, const struct census *census)
{
    uint32_t seekers[OWN_TRAITS + 1];
    int dealt = 0;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        traits->has[id] = TRAIT_OF_THE_REST;
    }
    for (int i = 0; i < census->count; i++) {
        seekers[dealt] = seekers_of(rules, census, census->materials[i]);
        int trait = 0;
        while (seekers[trait] != seekers[dealt]) {
            trait++;
        }
        traits->has[census->materials[i]] = (uint8_t)(1U << trait);
        dealt += trait == dealt && dealt < OWN_TRAITS;
    }
}

void traits_update(struct traits *traits, const struct grid *grid, const struct rules *rules)
{
    if (traits->steps_left-- > 0) {
        return;
    }
    *traits = (struct traits){.steps_left = STEPS_KEPT};
    const struct census census = take_census(grid);
    deal_out(traits, rules, &census);
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        traits->seeks[it->self] |=
            is_headroom(it->other, it->sides) ? TRAIT_HEADROOM : traits->has[it->other];
    }
    traits->has[EMPTY] |= TRAIT_HEADROOM;
}
