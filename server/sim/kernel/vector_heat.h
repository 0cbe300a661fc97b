/* reference_heat.c's sweeps, a vector of cells at a time, and only where the grid is both awake and
   near something warm. */
#pragma once

#include "sim/heat/phase.h"
#include "sim/kernel/vector_heat_numbers.h"
#include "sim/kernel/vector_row.h"

/* A row while a sweep is at it: reference_heat.c's cells, column by column. */
struct heat_row {
    int y;
    uint64_t taken;      /* the regions that the columns hold */
    uint64_t off;        /* of those, the ones with a material that cannot be at the ambient */
    uint64_t conductive; /* and those with a good conductor */
    _Alignas(words) int16_t temperature[MAX_SIDE + WORD_COUNT];
    _Alignas(words) int16_t latent[MAX_SIDE + WORD_COUNT];
    _Alignas(words) int16_t share[MAX_SIDE + WORD_COUNT];
    _Alignas(words) int16_t fluidity[MAX_SIDE + WORD_COUNT];
    _Alignas(words) int16_t cooling[MAX_SIDE + WORD_COUNT];
};

struct heat_sweep {
    const struct step *step;
    int number;
    uint32_t phase_key;
    struct heat_table table;
    /* By material: the latent heat that it holds without a change of phase, owed and in hand. */
    int16_t most_latent[MATERIAL_IDS][2];
    uint64_t poor[MAX_SIDE]; /* by row: where the first sweep found no good conductor */
    struct heat_row rows[2];
};

/* Runs the statement after it with `x` at each vector of words in the region from `first`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `x` is declared. */
#define FOR_EACH_WORDS(x, first) \
    for (int x = (first), end = x + REGION_WIDTH; x < end; x += WORD_COUNT)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int first_cell(uint64_t regions)
{
    return __builtin_ctzll(regions) * REGION_WIDTH;
}

/* Empty space has no heat, and passes none on. */
static inline uint64_t regions_with_matter(const struct grid *grid, int y, uint64_t regions)
{
    const uint8_t *materials = &grid->materials[grid_index(grid, 0, y)];
    uint64_t found = 0;
    for (; regions != 0; regions &= regions - 1) {
        found |= region_if(has_matter(&materials[first_cell(regions)]), first_cell(regions));
    }
    return found;
}

/* Fills the row's columns for one region, and tells whether any of its cells has latent heat. */
static bool take_region(const struct heat_sweep *sweep, struct heat_row *row, int first)
{
    const struct grid *grid = sweep->step->grid;
    const uint8_t *materials = &grid->materials[grid_index(grid, first, row->y)];
    const int16_t *heats = &grid->heat[grid_index(grid, 0, row->y)];
    struct region_numbers numbers;
    look_up_region(&sweep->table, materials, &numbers);
    const bool is_first = sweep->number == 0;
    const words ambient = splat_word(sweep->step->heat.ambient);
    words is_off = {0};
    words is_good = {0};
    words has_latent = {0};
#pragma GCC unroll 4
    for (int i = 0; i < REGION_WIDTH / WORD_COUNT; i++) {
        const int x = first + i * WORD_COUNT;
        const words coldest = numbers.of[NUMBER_COLDEST][i];
        const words hottest = numbers.of[NUMBER_HOTTEST][i];
        const words heat = load_words(&heats[x]) + ambient;
        const words temperature = greater_word(coldest, lesser_word(heat, hottest));
        const words conductivity = numbers.of[NUMBER_CONDUCTION][i] & UINT8_MAX;
        const words excess = greater_word(conductivity - GOOD_CONDUCTIVITY, splat_word(0));
        store_words(&row->temperature[x], temperature);
        store_words(&row->latent[x], heat - temperature);
        store_words(&row->share[x], is_first ? conductivity * conductivity * SHARE_PER_SQUARE
                                             : excess * SHARE_PER_EXCESS);
        store_words(&row->fluidity[x], numbers.of[NUMBER_CONDUCTION][i] >> 8);
        store_words(&row->cooling[x], numbers.of[NUMBER_COOLING][i]);
        is_off |= greater_word(coldest, lesser_word(ambient, hottest)) ^ ambient;
        is_good |= excess;
        has_latent |= heat - temperature;
    }
    row->taken |= region_of(first);
    row->off |= region_if(any_word(is_off), first);
    row->conductive |= region_if(any_word(is_good), first);
    return any_word(has_latent);
}

/* The cells of a region whose latent heat is past what their material holds. */
static uint64_t due_to_change(const struct heat_sweep *sweep, const struct heat_row *row, int first)
{
    const struct grid *grid = sweep->step->grid;
    const uint8_t *materials = &grid->materials[grid_index(grid, first, row->y)];
    const int16_t *latents = &row->latent[first];
    uint64_t left = 0;
    for (int i = 0; i < REGION_WIDTH; i += LANE_COUNT) {
        const mask is_without =
            narrow(load_words(&latents[i]) == 0, load_words(&latents[i + WORD_COUNT]) == 0);
        left |= bits(~is_without) << i;
    }
    uint64_t due = 0;
    for (; left != 0; left &= left - 1) {
        const int i = __builtin_ctzll(left);
        due |=
            (uint64_t)(__builtin_abs(latents[i]) > sweep->most_latent[materials[i]][latents[i] > 0])
            << i;
    }
    return due;
}

static void change_phases(const struct heat_sweep *sweep, struct heat_row *row, int first)
{
    bool has_changed = false;
    for (uint64_t left = due_to_change(sweep, row, first); left != 0; left &= left - 1) {
        has_changed |=
            change_phase(sweep->step, sweep->phase_key, first + __builtin_ctzll(left), row->y);
    }
    if (has_changed) {
        take_region(sweep, row, first);
    }
}

static void put_back(const struct step *step, const struct heat_row *row)
{
    struct grid *grid = step->grid;
    int16_t *heats = &grid->heat[grid_index(grid, 0, row->y)];
    const words ambient = splat_word(step->heat.ambient);
    uint64_t warm = row->off;
    for (uint64_t left = row->taken; left != 0; left &= left - 1) {
        words has_heat = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            words heat = add_within(load_words(&row->temperature[x]), load_words(&row->latent[x]));
            heat = greater_word(splat_word(LEAST_HEAT), lesser_word(heat, splat_word(MOST_HEAT)));
            heat -= ambient;
            store_words(&heats[x], heat);
            has_heat |= heat;
        }
        warm |= region_if(any_word(has_heat), first_cell(left));
    }
    grid->warm[row->y] = (grid->warm[row->y] & ~row->taken) | warm;
}

static inline words share_of(words difference, words share, words rolls)
{
    const words size = size_of(difference);
    const lane_pairs rounding = (lane_pairs)rolls * ROUNDING_STEP + ROUNDING_START;
    const words rounds_up = (lane_pairs)size * (lane_pairs)share > ~rounding;
    const words is_negative = difference < 0;
    return ((high_product(size, share) - rounds_up) ^ is_negative) - is_negative;
}

/* The step's numbers, where no store to a row can be taken to change them. */
struct air_loss {
    words ambient;
    words first_falling; /* no fluid's id is so high if nothing falls */
    ptrdiff_t stride;
};

/* Each of these is not zero at the cells that some roll would change. */
static inline words lose_to_air(const struct air_loss *air, struct heat_row *row,
                                const uint8_t *materials, words rolls, int x)
{
    const uint8_t *at = &materials[x];
    const ptrdiff_t stride = air->stride;
    const words faces = -((widen(at - 1) == 0) + (widen(at + 1) == 0) + (widen(at - stride) == 0) +
                          (widen(at + stride) == 0));
    const words is_falling_liquid = (load_words(&row->fluidity[x]) > 0) &
                                    ((widen(at) & UINT8_MAX) >= air->first_falling) &
                                    (widen(at + stride) == 0);
    const words share =
        faces * greater_word(load_words(&row->cooling[x]), splat_word(0)) & ~is_falling_liquid;
    const words temperature = load_words(&row->temperature[x]);
    const words difference = temperature - air->ambient;
    store_words(&row->temperature[x], temperature - share_of(difference, share, rolls));
    return lesser_word(share, size_of(difference));
}

static inline words carried_latent(const struct heat_row *row, int x)
{
    return lesser_word(greater_word(load_words(&row->latent[x]), splat_word(0)),
                       splat_word(MOST_CARRIED_LATENT));
}

/* Each cell works out its own side of its pair's exchange. Fluids mix in the first sweep only. */
static inline words exchange_across(struct heat_row *row, const uint8_t *materials,
                                    const uint8_t *rolls, int x, bool convects)
{
    const words temperature = load_words(&row->temperature[x]);
    const words own_share = load_words(&row->share[x]);
    words share = lesser_word(own_share, swap_word_pairs(own_share));
    words warmth = temperature;
    if (convects) {
        const words material = widen(&materials[x]);
        const words fluidity = load_words(&row->fluidity[x]);
        const words mixing = lesser_word(fluidity, swap_word_pairs(fluidity)) * SHARE_PER_FLUIDITY &
                             (material == swap_word_pairs(material));
        warmth += carried_latent(row, x) & (mixing != 0);
        share = greater_word(share, mixing);
    }
    const words difference = warmth - swap_word_pairs(warmth);
    share &= (size_of(difference) > 1) & ~(load_words(&row->cooling[x]) >> 15);
    const word_pairs first_rolls = (word_pairs)widen(&rolls[x]) & UINT16_MAX;
    const words flow = share_of(difference, share, (words)(first_rolls | first_rolls << 16));
    store_words(&row->temperature[x], temperature - flow);
    return share;
}

static inline words exchange_down(const uint8_t *materials, ptrdiff_t stride,
                                  struct heat_row *upper, struct heat_row *lower, words rolls,
                                  int x, bool convects)
{
    const words above = load_words(&upper->temperature[x]);
    const words below = load_words(&lower->temperature[x]);
    const words difference = above - below;
    const words share = lesser_word(load_words(&upper->share[x]), load_words(&lower->share[x])) &
                        (size_of(difference) > 1);
    words flow = share_of(difference, share, rolls);
    words fluidity = {0};
    if (convects) {
        const words lift = carried_latent(lower, x) - carried_latent(upper, x) - difference;
        fluidity = load_words(&lower->fluidity[x]) & (lift > 1) &
                   (widen(&materials[x]) == widen(&materials[x + stride]));
        flow = choose_words(rolls + rolls < fluidity, -lift, flow);
    }
    const words is_upper_held = load_words(&upper->cooling[x]) >> 15;
    const words is_lower_held = load_words(&lower->cooling[x]) >> 15;
    store_words(&upper->temperature[x], above - (flow & ~is_upper_held));
    store_words(&lower->temperature[x], below + (flow & ~is_lower_held));
    return fluidity | (share & ~(is_upper_held & is_lower_held));
}

static void begin_row(const struct heat_sweep *sweep, struct heat_row *row, const uint8_t *rolls,
                      uint64_t regions)
{
    const struct step *step = sweep->step;
    const bool is_first = sweep->number == 0;
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        if (take_region(sweep, row, first_cell(left)) && is_first) {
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
    const struct air_loss air = {
        splat_word(step->heat.ambient),
        splat_word(step->fall > 0 ? step->rules->first_liquid : MATERIAL_IDS), step->grid->stride};
    uint64_t restless = 0;
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            if (is_first) {
                could |= lose_to_air(&air, row, materials, widen(&rolls[x]), x);
            }
            could |= exchange_across(row, materials, rolls, x, is_first);
        }
        restless |= region_if(any_word(could), first_cell(left));
    }
    for (uint64_t left = regions; left != 0; left &= left - 1) {
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            could |= exchange_across(row, materials, rolls, x + 1, is_first);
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
    const uint8_t *materials = &grid->materials[grid_index(grid, 0, upper->y)];
    const ptrdiff_t stride = grid->stride;
    const bool is_first = sweep->number == 0;
    uint64_t restless = 0;
    for (uint64_t left = regions_with_matter(grid, before->y, row->taken & ~before->taken);
         left != 0; left &= left - 1) {
        take_region(sweep, before, first_cell(left));
    }
    for (uint64_t left = row->taken & before->taken; left != 0; left &= left - 1) {
        words could = {0};
        FOR_EACH_WORDS (x, first_cell(left)) {
            could |= exchange_down(materials, stride, upper, lower, widen(&rolls[x]), x, is_first);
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
        const uint64_t near = grid_awake_regions(grid, y) & grid_with_neighbours(grid, warm) &
                              (sweep->number == 0 ? UINT64_MAX : ~sweep->poor[y]);
        const uint64_t regions = regions_with_matter(grid, y, near);
        grid->warm[y] &= regions | ~near;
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
    sweep.phase_key = step_key(step, PURPOSE_PHASE);
    heat_table_fill(&sweep.table, step->rules);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct thermal *it = &step->rules->thermals[id];
        sweep.most_latent[id][0] = (int16_t)(it->below.latent * HEAT_PER_DEGREE);
        sweep.most_latent[id][1] = (int16_t)(it->above.latent * HEAT_PER_DEGREE);
    }
    for (sweep.number = 0; sweep.number < HEAT_SWEEPS; sweep.number++) {
        sweep_rows(&sweep);
    }
}
