/* The vector kernel: reference.c's sweeps, a vector of cells at a time and only where the grid is
   awake. It is compiled once for each instruction set, with KERNEL as that set's name. */
#include "sim/flow.h"
#include "sim/level.h"
#include "sim/react.h"
#include "sim/slump.h"
#include "sim/vector_row.h"
#include "sim/vector_sieve.h"

#define STEERING_LANES (LANE_COUNT / 4)
#include "sim/bodies/steering.h"
#include "sim/vector_wind.h"

static void react(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_REACT);
    struct finds finds;
    struct sieve sieve;
    sieve_begin(&sieve);
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        finds.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes hidden = load(&row.hidden[x]);
            const lanes watches = is_small_less(splat(HIDDEN_WATCHES - 1), hidden);
            add_find(&finds, x, bits(watches | (lanes)(hidden == LIFE_OVER)));
        }
        if (finds.count > 0) {
            sift(&sieve, step, y, &finds);
            apply_to_finds(step, react_cell, key, &finds, y, first_side(key, y));
        }
    }
}

/* Of the movers that are heavy enough for the cells at `there`, those that go in this step. */
static inline lanes drops_now(const struct tables *tables, struct row row, ptrdiff_t there,
                              lanes movers, lanes rolls)
{
    const lanes targets = load(&row.materials[there]);
    const lanes is_air = is_less(targets, tables->first_liquid);
    return (is_zero(targets) | ~has_moved(row, there)) &
           is_small_less(rolls, of_class(tables->pace, movers)) &
           (is_air | is_small_less(rolls, splat(SINKING_PACE)));
}

static void fall(const struct step *step, struct tables tables, uint32_t key)
{
    for (int y = step->grid->height - 2; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        if (row.awake == 0) {
            continue;
        }
        const uint8_t *rolls = noise_row(step->noise, key, y);
        uint64_t restless = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const ptrdiff_t below = x + row.stride;
            const lanes movers = load(&row.materials[x]);
            const lanes could = is_less(load(&row.materials[below]), weight_of(&tables, movers));
            if (any(could)) {
                const lanes now = drops_now(&tables, row, below, movers, load(&rolls[x]));
                swap_cells(row, x, below, could & now);
                restless |= region_of(x);
            }
        }
        stir_rows(step->grid, y, y + 1, restless);
    }
}

static void slide_row(const struct step *step, const struct tables *tables, uint32_t grip,
                      const uint8_t *rolls, const struct finds *grains, int y, int side)
{
    const struct row row = row_of(step->grid, y);
    const uint8_t *grips = noise_row(step->noise, grip, y);
    uint64_t restless = 0;
    for (int n = 0; n < grains->count; n++) {
        const int x = nth_towards(grains, side, n).x;
        const ptrdiff_t target = x + row.stride + side;
        const lanes movers = load(&row.materials[x]);
        const lanes weight = weight_of(tables, movers);
        const lanes could = is_less(load(&row.materials[x + side]), weight) &
                            is_less(load(&row.materials[target]), weight) & ~has_moved(row, x) &
                            is_small_less(load(&grips[x]), of_class(tables->slide, movers));
        if (any(could)) {
            const lanes roll = load(&rolls[x]);
            const lanes above = load(&row.materials[x - row.stride]);
            const lanes is_loose =
                is_less(above, tables->first_powder) | is_small_less(roll, splat(BURIED_PACE));
            const lanes now = is_loose & drops_now(tables, row, target, movers, roll);
            swap_cells(row, x, target, could & now);
            restless |= region_of(x);
        }
    }
    stir_rows(step->grid, y, y + 1, restless);
}

static inline lanes share_classes(lanes a, lanes b)
{
    return is_zero((a ^ b) & (uint8_t)-CLASS_SIZE);
}

/* The lighter of the next cell on `side` and, if that has moved, the one in sight. A cell with no
   heap behind it counts as covered. */
static inline lanes cover_of(struct row row, int x, int side, int sight)
{
    const lanes far = load(&row.materials[x + side * sight]) | ~has_moved(row, x + side);
    const lanes is_backed = share_classes(load(&row.materials[x]), load(&row.materials[x - side]));
    return lesser(load(&row.materials[x + side]), far) | ~is_backed;
}

/* The cells of a row that may move sideways, by the rule that would move them. */
struct movers {
    struct finds grains;
    struct finds faces;
    struct finds liquids;
};

static inline void find_movers(const struct tables *tables, struct row row, int sight,
                               struct movers *found)
{
    found->grains.count = 0;
    found->faces.count = 0;
    found->liquids.count = 0;
    FOR_EACH_AWAKE_VECTOR (x, row) {
        const lanes materials = load(&row.materials[x]);
        const lanes weight = weight_of(tables, materials) & ~has_moved(row, x);
        if (!any(weight)) {
            continue;
        }
        const lanes beside = lesser(load(&row.materials[x - 1]), load(&row.materials[x + 1]));
        const uint32_t has_way = bits(is_less(beside, weight));
        const uint32_t is_liquid = bits(is_less(materials, tables->first_powder));
        add_find(&found->grains, x, has_way & ~is_liquid);
        add_find(&found->liquids, x, has_way & is_liquid);

        const lanes is_buried = share_classes(materials, load(&row.materials[x - row.stride]));
        const lanes is_sinking = is_less(load(&row.materials[x + row.stride]), weight);
        const lanes cover = lesser(cover_of(row, x, -1, sight), cover_of(row, x, 1, sight));
        const lanes is_exposed = is_less(cover, lesser(weight, tables->first_liquid));
        add_find(&found->faces, x, bits(is_buried & is_exposed & ~is_sinking));
    }
}

static void move_sideways(const struct step *step, struct tables tables)
{
    const uint32_t side_key = step_key(step, PURPOSE_SIDE);
    const uint32_t slump_key = step_key(step, PURPOSE_SLUMP);
    const uint32_t flow_key = step_key(step, PURPOSE_FLOW);
    const uint32_t roll_key = fall_key(step, 0);
    const uint32_t grip_keys[2] = {grip_key(step, -1), grip_key(step, 1)};
    struct movers found;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        find_movers(&tables, row_of(step->grid, y), slump_sight(slump_key, y), &found);
        if (found.grains.count + found.faces.count + found.liquids.count == 0) {
            continue;
        }
        const int side = first_side(side_key, y);
        const uint8_t *rolls = noise_row(step->noise, roll_key, y);
        slide_row(step, &tables, grip_keys[side > 0], rolls, &found.grains, y, side);
        slide_row(step, &tables, grip_keys[side < 0], rolls, &found.grains, y, -side);
        apply_to_finds(step, slump_cell, slump_key, &found.faces, y, side);
        apply_to_finds(step, flow_cell, flow_key, &found.liquids, y, side);
    }
}

static inline lanes is_gas(const struct tables *tables, lanes materials)
{
    return is_less(materials - 1, tables->first_liquid - 1);
}

static void rise_row(const struct step *step, const struct tables *tables, const uint8_t *rolls,
                     const struct finds *airborne, int y)
{
    const struct row row = row_of(step->grid, y);
    uint64_t could_rise = 0;
    uint64_t could_drift = 0;
    for (int n = 0; n < airborne->count; n++) {
        const int x = airborne->items[n].x;
        const lanes gas = load(&row.materials[x]);
        const lanes above = load(&row.materials[x - row.stride]);
        const lanes is_denser_gas = is_less(gas, above) & is_less(above, tables->first_liquid);
        const lanes could = is_gas(tables, gas) & (is_zero(above) | is_denser_gas);
        const lanes beside = lesser(load(&row.materials[x - 1]), load(&row.materials[x + 1]));
        const lanes now = is_small_less(load(&rolls[x]), of_class(tables->pace, gas));
        swap_cells(row, x, x - row.stride, could & now & ~has_moved(row, x));
        could_rise |= any(could) ? region_of(x) : 0;
        could_drift |= any(is_gas(tables, gas) & is_zero(beside)) ? region_of(x) : 0;
    }
    stir_rows(step->grid, y, y - 1, could_rise);
    grid_stir(step->grid, y, could_drift);
}

/* Drifts the pairs in the vector at `x`, and tells whether any moved. */
static inline bool drift_pairs(const struct tables *tables, struct row row, const uint8_t *rolls,
                               int x)
{
    const lanes materials = load(&row.materials[x]);
    const lanes hidden = load(&row.hidden[x]);
    const lanes partners = swap_pairs(materials);
    const lanes goes = (is_gas(tables, materials) | has_top_bit(hidden)) & is_zero(partners) &
                       is_small_less(load(&rolls[x]), of_class(tables->drift, materials));
    const lanes swapped = goes | swap_pairs(goes);
    store(&row.materials[x], choose(swapped, partners, materials));
    store(&row.hidden[x], choose(swapped, swap_pairs(hidden) | HIDDEN_MOVED, hidden));
    return any(goes);
}

static void drift_row(const struct step *step, const struct tables *tables, uint32_t key,
                      const struct finds *airborne, int y)
{
    const struct row row = row_of(step->grid, y);
    const uint8_t *rolls = noise_row(step->noise, key, y);
    const int shift = first_side(key, y) > 0 ? 0 : 1;
    uint64_t restless = 0;
    for (int n = 0; n < airborne->count; n++) {
        const struct find find = airborne->items[n];
        bool has_drifted = drift_pairs(tables, row, rolls, find.x - shift);
        /* Odd pairs leave this vector's last cell to the next, which may not be on the list. */
        const int next = find.x + LANE_COUNT;
        const bool is_next_listed = n + 1 < airborne->count && airborne->items[n + 1].x == next;
        if (shift != 0 && find.cells >> (LANE_COUNT - 1) != 0 && !is_next_listed &&
            next < step->grid->width) {
            has_drifted |= drift_pairs(tables, row, rolls, next - shift);
        }
        restless |= has_drifted ? region_of(find.x) : 0;
    }
    grid_stir(step->grid, y, restless);
}

static void move_in_the_air(const struct step *step, struct tables tables)
{
    const uint32_t rise_key = step_key(step, PURPOSE_RISE);
    const uint32_t drift_key = step_key(step, PURPOSE_DRIFT);
    struct finds airborne;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        airborne.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes materials = load(&row.materials[x]);
            const lanes flutters = ~is_zero(of_class(tables.drift, materials)) & has_moved(row, x);
            add_find(&airborne, x, bits(is_gas(&tables, materials) | flutters));
        }
        if (airborne.count > 0) {
            rise_row(step, &tables, noise_row(step->noise, rise_key, y), &airborne, y);
            drift_row(step, &tables, drift_key, &airborne, y);
        }
    }
}

/* Every cell of each patch that holds one of `cells`. */
static inline uint32_t whole_patches(uint32_t cells)
{
    const uint32_t patch = (1U << PATCH_WIDTH) - 1;
    return ((cells & patch) != 0 ? patch : 0) | ((cells & ~patch) != 0 ? ~patch : 0);
}

/* Appends the x of each set bit to `list`, and gives its new end. */
static inline int16_t *list_cells(int16_t *list, int x, uint32_t cells)
{
    for (; cells != 0; cells &= cells - 1) {
        *list++ = (int16_t)(x + __builtin_ctz(cells));
    }
    return list;
}

static void find_calm(const struct step *step, int y, struct calm_stretches *found)
{
    const struct row row = row_of(step->grid, y);
    const lanes first = splat(step->rules->first_liquid);
    const lanes powder = splat(step->rules->first_powder);
    const int width = step->grid->width;
    int16_t *firsts = found->firsts;
    int16_t *ends = found->ends;
    uint32_t carry = 0;
    for (int x = 0; x <= width; x += LANE_COUNT) {
        const lanes materials = load(&row.materials[x]);
        uint32_t calm = bits(is_less(materials - first, powder - first) & ~has_moved(row, x));
        if ((calm | carry) == 0) {
            continue;
        }
        calm &= ~whole_patches(bits(~is_less(materials, powder) & has_moved(row, x)));
        const uint32_t before = (calm << 1 | carry) & UINT32_MAX >> (32 - LANE_COUNT);
        const uint32_t goes_on =
            calm & before & bits((lanes)(materials == load(&row.materials[x - 1])));
        firsts = list_cells(firsts, x, calm & ~goes_on);
        ends = list_cells(ends, x, before & ~goes_on);
        carry = calm >> (LANE_COUNT - 1);
    }
    found->count = (int)(ends - found->ends);
}

static void grow_older(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_LIFE);
    const lanes paces = load_table(life_paces);
    for (int y = 0; y < step->grid->height; y++) {
        const struct row row = row_of(step->grid, y);
        if (row.awake == 0) {
            continue;
        }
        const uint8_t *rolls = noise_row(step->noise, key, y);
        uint64_t restless = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            lanes hidden = load(&row.hidden[x]) & (uint8_t)~HIDDEN_MOVED;
            const lanes life = hidden & HIDDEN_LIFE;
            if (any(life)) {
                /* A lane of a mask is -1. */
                hidden += is_small_less(splat(LIFE_OVER), life) &
                          is_small_less(load(&rolls[x]), look_up(paces, life >> 2));
                restless |= region_of(x);
            }
            store(&row.hidden[x], hidden);
        }
        grid_stir(step->grid, y, restless);
    }
}

static void step_cells(const struct step *step)
{
    const struct row_range restless = grid_restless_rows(step->grid);
    grid_begin_step(step->grid);
    if (restless.first < restless.end) {
        const struct tables tables = tables_of(step);
        levelling_wake(step->levelling);
        react(step);
        for (int round = 0; round < step->fall; round++) {
            fall(step, tables, fall_key(step, round));
        }
        move_sideways(step, tables);
        move_in_the_air(step, tables);
        if (step->wind->strength > 0) {
            blow(step, tables);
        }
    }
    if (level_liquids(step, find_calm) || restless.first < restless.end) {
        grow_older(step);
    }
}

#define DEFINE_KERNEL(name) const struct kernel name##_kernel = {#name, step_cells, steer_squad}
#define DEFINE_EXPANDED_KERNEL(name) DEFINE_KERNEL(name)
DEFINE_EXPANDED_KERNEL(KERNEL);
