/* reference_heat.c's sweeps, a vector of cells at a time, and only where the grid is both awake and
   near something warm. */
#pragma once

#include "sim/heat/conduction.h"
#include "sim/heat/phase.h"
#include "sim/kernel/vector_row.h"
#include "sim/kernel/words.h"

/* A material's numbers, in one load. */
struct heat_numbers {
    int16_t coldest;
    int16_t hottest;
    int16_t conduction; /* its conductivity, and 256 times its fluidity */
    int16_t cooling;    /* its share for a face, or -1 if it holds its temperature */
};

/* A row while a sweep is at it: reference_heat.c's cells, column by column. */
struct heat_row {
    int y;
    uint64_t taken;      /* the regions that the columns hold */
    uint64_t off;        /* of those, the ones with a material that cannot be at the ambient */
    uint64_t conductive; /* and those with a good conductor */
    int16_t temperature[MAX_SIDE + WORD_COUNT];
    int16_t latent[MAX_SIDE + WORD_COUNT];
    int16_t share[MAX_SIDE + WORD_COUNT];
    int16_t fluidity[MAX_SIDE + WORD_COUNT];
    int16_t cooling[MAX_SIDE + WORD_COUNT];
};

struct heat_sweep {
    const struct step *step;
    int number;
    struct heat_numbers numbers[MATERIAL_IDS];
    uint64_t poor[MAX_SIDE]; /* by row: where the first sweep found no good conductor */
    struct heat_row rows[2];
};

/* Runs the statement after it with `x` at each vector of words in the region from `first`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `x` is declared. */
#define FOR_EACH_WORDS(x, first) for (int x = (first); x < (first) + REGION_WIDTH; x += WORD_COUNT)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int first_cell(uint64_t regions)
{
    return __builtin_ctzll(regions) * REGION_WIDTH;
}

struct number_words {
    words coldest;
    words hottest;
    words conduction;
    words cooling;
};

/* The even or the odd words of two vectors, one after the other. */
#if WORD_COUNT == 16
#define EVERY_OTHER(a, b, i)                                                                      \
    __builtin_shufflevector(a, b, i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12,      \
                            (i) + 14, (i) + 16, (i) + 18, (i) + 20, (i) + 22, (i) + 24, (i) + 26, \
                            (i) + 28, (i) + 30)
#else
#define EVERY_OTHER(a, b, i)                                                                 \
    __builtin_shufflevector(a, b, i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12, \
                            (i) + 14)
#endif

/* Turns the numbers of WORD_COUNT cells into a vector of each kind. */
static inline struct number_words by_kind(const struct heat_numbers *cells)
{
    words quarters[4];
    memcpy(quarters, cells, sizeof quarters);
    const words even[] = {EVERY_OTHER(quarters[0], quarters[1], 0),
                          EVERY_OTHER(quarters[2], quarters[3], 0)};
    const words odd[] = {EVERY_OTHER(quarters[0], quarters[1], 1),
                         EVERY_OTHER(quarters[2], quarters[3], 1)};
    return (struct number_words){EVERY_OTHER(even[0], even[1], 0), EVERY_OTHER(odd[0], odd[1], 0),
                                 EVERY_OTHER(even[0], even[1], 1), EVERY_OTHER(odd[0], odd[1], 1)};
}

/* Fills the row's columns for one region, and tells whether any of its cells has latent heat. */
static bool take_region(const struct heat_sweep *sweep, struct heat_row *row, int first)
{
    const struct grid *grid = sweep->step->grid;
    const uint8_t *materials = &grid->materials[grid_index(grid, first, row->y)];
    const int16_t *heats = &grid->heat[grid_index(grid, 0, row->y)];
    struct heat_numbers cells[REGION_WIDTH];
#pragma GCC unroll 8
    for (int i = 0; i < REGION_WIDTH; i++) {
        cells[i] = sweep->numbers[materials[i]];
    }
    const words ambient = splat_word(sweep->step->heat.ambient);
    words is_off = {0};
    words is_good = {0};
    words has_latent = {0};
    FOR_EACH_WORDS (x, first) {
        const struct number_words it = by_kind(&cells[x - first]);
        const words heat = load_words(&heats[x]) + ambient;
        const words temperature = greater_word(it.coldest, lesser_word(heat, it.hottest));
        const words conductivity = it.conduction & UINT8_MAX;
        const words excess = greater_word(conductivity - GOOD_CONDUCTIVITY, splat_word(0));
        store_words(&row->temperature[x], temperature);
        store_words(&row->latent[x], heat - temperature);
        store_words(&row->share[x], sweep->number == 0
                                        ? conductivity * conductivity * SHARE_PER_SQUARE
                                        : excess * SHARE_PER_EXCESS);
        store_words(&row->fluidity[x], sweep->number == 0 ? it.conduction >> 8 : splat_word(0));
        store_words(&row->cooling[x], it.cooling);
        is_off |= (ambient < it.coldest) | (ambient > it.hottest);
        is_good |= excess;
        has_latent |= heat - temperature;
    }
    row->taken |= region_of(first);
    row->off |= region_if(any_word(is_off), first);
    row->conductive |= region_if(any_word(is_good), first);
    return any_word(has_latent);
}

static void change_phases(const struct heat_sweep *sweep, struct heat_row *row, int first)
{
    const uint32_t key = step_key(sweep->step, PURPOSE_PHASE);
    bool has_changed = false;
    FOR_EACH_WORDS (x, first) {
        /* A word has two bits here. */
        uint32_t left = bits((lanes)(load_words(&row->latent[x]) != 0)) & 0x55555555;
        for (; left != 0; left &= left - 1) {
            has_changed |= change_phase(sweep->step, key, x + __builtin_ctz(left) / 2, row->y);
        }
    }
    if (has_changed) {
        take_region(sweep, row, first);
    }
}

static void put_back(const struct step *step, const struct heat_row *row)
{
    struct grid *grid = step->grid;
    int16_t *heats = &grid->heat[grid_index(grid, 0, row->y)];
    uint64_t warm = row->off;
    for (uint64_t left = row->taken; left != 0; left &= left - 1) {
        words has_heat = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            words heat = add_within(load_words(&row->temperature[x]), load_words(&row->latent[x]));
            heat = greater_word(splat_word(LEAST_HEAT), lesser_word(heat, splat_word(MOST_HEAT)));
            heat -= splat_word(step->heat.ambient);
            store_words(&heats[x], heat);
            has_heat |= heat;
        }
        warm |= region_if(any_word(has_heat), first_cell(left));
    }
    grid->warm[row->y] = (grid->warm[row->y] & ~row->taken) | warm;
}

static inline words size_of(words a)
{
    return greater_word(a, -a);
}

static inline words share_of(words difference, words share, words rolls)
{
    const words size = size_of(difference);
    const lane_pairs rounding = (lane_pairs)rolls * ROUNDING_STEP + ROUNDING_START;
    const words rounds_up = (lane_pairs)size * (lane_pairs)share > ~rounding;
    const words is_negative = difference < 0;
    return ((high_product(size, share) - rounds_up) ^ is_negative) - is_negative;
}

/* Each of these gives a mask of the cells that some roll would change. */
static inline words lose_to_air(const struct step *step, struct heat_row *row, words rolls, int x)
{
    const uint8_t *at = &step->grid->materials[grid_index(step->grid, x, row->y)];
    const ptrdiff_t stride = step->grid->stride;
    const words faces = -((widen(at - 1) == 0) + (widen(at + 1) == 0) + (widen(at - stride) == 0) +
                          (widen(at + stride) == 0));
    const words is_falling_liquid =
        (splat_word(step->fall) > 0) & (load_words(&row->fluidity[x]) > 0) &
        (widen(at) >= splat_word(step->rules->first_liquid)) & (widen(at + stride) == 0);
    const words share =
        faces * greater_word(load_words(&row->cooling[x]), splat_word(0)) & ~is_falling_liquid;
    const words temperature = load_words(&row->temperature[x]);
    const words difference = temperature - splat_word(step->heat.ambient);
    store_words(&row->temperature[x], temperature - share_of(difference, share, rolls));
    return (share != 0) & (difference != 0);
}

static inline words carried_latent(const struct heat_row *row, int x)
{
    return lesser_word(greater_word(load_words(&row->latent[x]), splat_word(0)),
                       splat_word(MOST_CARRIED_LATENT));
}

/* Each cell works out its own side of its pair's exchange. */
static inline words exchange_across(struct heat_row *row, const uint8_t *materials,
                                    const uint8_t *rolls, int x)
{
    const words temperature = load_words(&row->temperature[x]);
    const words own_share = load_words(&row->share[x]);
    const words material = widen(&materials[x]);
    const words fluidity = load_words(&row->fluidity[x]);
    const words mixing = lesser_word(fluidity, swap_word_pairs(fluidity)) * SHARE_PER_FLUIDITY &
                         (material == swap_word_pairs(material));
    const words warmth = temperature + (carried_latent(row, x) & (mixing != 0));
    const words difference = warmth - swap_word_pairs(warmth);
    const words share = greater_word(lesser_word(own_share, swap_word_pairs(own_share)), mixing);
    const words could =
        (size_of(difference) > 1) & (share != 0) & (load_words(&row->cooling[x]) >= 0);
    const word_pairs first_rolls = (word_pairs)widen(&rolls[x]) & UINT16_MAX;
    const words flow = share_of(difference, share, (words)(first_rolls | first_rolls << 16));
    store_words(&row->temperature[x], temperature - (flow & could));
    return could;
}

static inline words exchange_down(const struct grid *grid, struct heat_row *upper,
                                  struct heat_row *lower, words rolls, int x)
{
    const uint8_t *materials = &grid->materials[grid_index(grid, x, upper->y)];
    const words above = load_words(&upper->temperature[x]);
    const words below = load_words(&lower->temperature[x]);
    const words difference = above - below;
    const words lift = carried_latent(lower, x) - carried_latent(upper, x) - difference;
    const words fluidity = load_words(&lower->fluidity[x]) & (lift > 1) &
                           (widen(materials) == widen(materials + grid->stride));
    const words rises = rolls + rolls < fluidity;
    const words share = lesser_word(load_words(&upper->share[x]), load_words(&lower->share[x]));
    const words conducts = (size_of(difference) > 1) & (share != 0);
    const words flow = choose_words(rises, -lift, share_of(difference, share, rolls) & conducts);
    const words is_upper_free = load_words(&upper->cooling[x]) >= 0;
    const words is_lower_free = load_words(&lower->cooling[x]) >= 0;
    store_words(&upper->temperature[x], above - (flow & is_upper_free));
    store_words(&lower->temperature[x], below + (flow & is_lower_free));
    return fluidity | (conducts & (is_upper_free | is_lower_free));
}

static void begin_row(const struct heat_sweep *sweep, struct heat_row *row, const uint8_t *rolls,
                      uint64_t regions)
{
    const struct step *step = sweep->step;
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        if (take_region(sweep, row, first_cell(left)) && sweep->number == 0) {
            change_phases(sweep, row, first_cell(left));
        }
    }
    /* The last odd pair of a run of regions reaches into one that is not taken, and needs no step.
     */
    for (uint64_t left = regions & ~(regions >> 1); left != 0; left &= left - 1) {
        const int beyond = first_cell(left) + REGION_WIDTH;
        row->temperature[beyond] = row->share[beyond] = row->fluidity[beyond] = 0;
        row->latent[beyond] = row->cooling[beyond] = 0;
    }
    const uint8_t *materials = &step->grid->materials[grid_index(step->grid, 0, row->y)];
    uint64_t restless = 0;
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            if (sweep->number == 0) {
                could |= lose_to_air(step, row, widen(&rolls[x]), x);
            }
            could |= exchange_across(row, materials, rolls, x);
        }
        restless |= region_if(any_word(could), first_cell(left));
    }
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            could |= exchange_across(row, materials, rolls, x + 1);
        }
        restless |= region_if(any_word(could), first_cell(left));
    }
    grid_stir(step->grid, row->y, restless);
}

static void join_rows(const struct heat_sweep *sweep, struct heat_row *row, struct heat_row *before,
                      const uint8_t *rolls)
{
    struct grid *grid = sweep->step->grid;
    struct heat_row *upper = row->y < before->y ? row : before;
    struct heat_row *lower = row->y < before->y ? before : row;
    uint64_t restless = 0;
    for (uint64_t left = row->taken; left != 0; left &= left - 1) {
        if ((before->taken & region_of(first_cell(left))) == 0) {
            take_region(sweep, before, first_cell(left));
        }
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            could |= exchange_down(grid, upper, lower, widen(&rolls[x]), x);
        }
        restless |= region_if(any_word(could), first_cell(left));
    }
    stir_rows(grid, row->y, before->y, restless);
}

static void sweep_rows(struct heat_sweep *sweep)
{
    const struct step *step = sweep->step;
    const struct grid *grid = step->grid;
    const int direction = sweep_direction(step, sweep->number);
    const uint32_t key = sweep_key(step, sweep->number);
    int y = direction > 0 ? 0 : grid->height - 1;
    sweep->rows[1].taken = 0;
    for (int n = 0; n < grid->height; n++, y += direction) {
        struct heat_row *row = &sweep->rows[n % 2];
        struct heat_row *before = &sweep->rows[1 - n % 2];
        row->y = y;
        row->taken = row->off = row->conductive = 0;
        /* Heat may have come into the row before, which is not yet put back. */
        const uint64_t warm = grid->warm[y] | grid->warm[y - direction] |
                              (before->taken & grid->recent[y - direction]);
        const uint64_t regions = grid_awake_regions(grid, y) & grid_with_neighbours(grid, warm) &
                                 (sweep->number == 0 ? UINT64_MAX : ~sweep->poor[y]);
        if (regions != 0) {
            const uint8_t *rolls = noise_row(step->noise, key, y);
            begin_row(sweep, row, rolls, regions);
            if (n > 0) {
                join_rows(sweep, row, before, rolls);
            }
        }
        if (sweep->number == 0) {
            sweep->poor[y] = row->taken & ~row->conductive;
        }
        if (before->taken != 0) {
            put_back(step, before);
        }
    }
    put_back(step, &sweep->rows[(grid->height - 1) % 2]);
}

static bool is_cold_or_asleep(const struct grid *grid)
{
    uint64_t warm = 0;
    uint64_t recent = 0;
    for (int y = 0; y < grid->height; y++) {
        warm |= grid->warm[y];
        recent |= grid->recent[y];
    }
    return warm == 0 || recent == 0;
}

static void step_heat(const struct step *step)
{
    if (is_cold_or_asleep(step->grid)) {
        return;
    }
    struct heat_sweep sweep;
    sweep.step = step;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct thermal *it = &step->rules->thermals[id];
        sweep.numbers[id] = (struct heat_numbers){
            .coldest = (int16_t)coldest_of(it),
            .hottest = (int16_t)hottest_of(it),
            .conduction = (int16_t)(fluidity_of(step->rules, id) << 8 | it->conductivity),
            .cooling = (int16_t)(it->kind == HEAT_HELD ? -1 : it->cooling * SHARE_PER_COOLING),
        };
    }
    for (sweep.number = 0; sweep.number < HEAT_SWEEPS; sweep.number++) {
        sweep_rows(&sweep);
    }
}
