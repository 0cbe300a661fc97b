/* The vector kernel: reference.c's sweeps, a vector of cells at a time and only where the grid is
   awake. It is compiled once for each instruction set, with KERNEL as that set's name. */
#include "sim/flow.h"
#include "sim/lanes.h"
#include "sim/level.h"
#include "sim/react.h"
#include "sim/slump.h"

/* A step's numbers, in the form that lanes need. */
struct tables {
    lanes weight_cap;
    lanes pace;
    lanes slide;
    lanes drift;
    lanes first_liquid;
    lanes first_powder;
};

struct row {
    uint8_t *materials;
    uint8_t *hidden;
    ptrdiff_t stride;
    uint64_t awake;
};

/* A vector in which some cells need a closer look. */
struct find {
    int x;
    uint32_t cells;
};

struct finds {
    int count;
    struct find items[MAX_SIDE / LANE_COUNT];
};

/* Runs the statement after it with `x` at each vector of the row's awake regions. */
#define FOR_EACH_AWAKE_VECTOR(x, row)                                                           \
    for (uint64_t left = (row).awake; left != 0; left &= left - 1)                              \
        for (int x = __builtin_ctzll(left) * REGION_WIDTH, end = (x) + REGION_WIDTH; (x) < end; \
             (x) += LANE_COUNT)

static struct tables tables_of(const struct step *step)
{
    const struct class_tables *classes = &step->rules->classes;
    uint8_t slide[CLASS_COUNT];
    for (int i = 0; i < CLASS_COUNT; i++) {
        slide[i] = (uint8_t)(classes->slide[i] * step->slide / 100);
    }
    return (struct tables){
        .weight_cap = load_table(classes->weight_cap),
        .pace = load_table(classes->pace),
        .slide = load_table(slide),
        .drift = load_table(classes->drift),
        .first_liquid = splat(step->rules->first_liquid),
        .first_powder = splat(step->rules->first_powder),
    };
}

static inline struct row row_of(const struct grid *grid, int y)
{
    const ptrdiff_t start = grid_index(grid, 0, y);
    return (struct row){&grid->materials[start], &grid->hidden[start], grid->stride,
                        grid_awake_regions(grid, y)};
}

static inline lanes of_class(lanes table, lanes materials)
{
    return look_up(table, materials >> 4);
}

static inline lanes weight_of(const struct tables *tables, lanes materials)
{
    return lesser(materials, of_class(tables->weight_cap, materials));
}

static inline lanes has_moved(struct row row, ptrdiff_t at)
{
    return has_top_bit(load(&row.hidden[at]));
}

static inline void swap_bytes(uint8_t *here, uint8_t *there, lanes mask, lanes flags)
{
    const lanes a = load(here);
    const lanes b = load(there);
    const lanes difference = (a ^ b) & mask;
    store(here, (a ^ difference) | flags);
    store(there, (b ^ difference) | flags);
}

/* grid_swap() for the masked lanes of two vectors in different rows. */
static inline void swap_cells(struct row row, ptrdiff_t here, ptrdiff_t there, lanes mask)
{
    swap_bytes(&row.materials[here], &row.materials[there], mask, splat(0));
    swap_bytes(&row.hidden[here], &row.hidden[there], mask, mask & HIDDEN_MOVED);
}

/* Marks a row, and the one that its cells moved into. */
static inline void stir_rows(struct grid *grid, int y, int other_y, uint64_t regions)
{
    if (regions != 0) {
        grid_stir(grid, y, regions);
        grid_stir(grid, other_y, regions);
    }
}

static inline void add_find(struct finds *finds, int x, uint32_t cells)
{
    finds->items[finds->count] = (struct find){x, cells};
    finds->count += cells != 0;
}

static inline struct find nth_towards(const struct finds *finds, int side, int n)
{
    return finds->items[side > 0 ? n : finds->count - 1 - n];
}

static inline void apply_to_finds(const struct step *step, cell_rule *rule, uint32_t key,
                                  const struct finds *finds, int y, int side)
{
    for (int n = 0; n < finds->count; n++) {
        for (struct find find = nth_towards(finds, side, n); find.cells != 0;) {
            const int lane = side > 0 ? __builtin_ctz(find.cells) : 31 - __builtin_clz(find.cells);
            find.cells ^= 1U << lane;
            rule(step, key, find.x + lane, y);
        }
    }
}

static void react(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_REACT);
    struct finds finds;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        finds.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes hidden = load(&row.hidden[x]);
            const lanes watches = is_small_less(splat(HIDDEN_WATCHES - 1), hidden);
            add_find(&finds, x, bits(watches | (lanes)(hidden == LIFE_OVER)));
        }
        if (finds.count > 0) {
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

static void move_sideways(const struct step *step, struct tables tables)
{
    const uint32_t side_key = step_key(step, PURPOSE_SIDE);
    const uint32_t flow_key = step_key(step, PURPOSE_FLOW);
    const uint32_t roll_key = fall_key(step, 0);
    const uint32_t grip_keys[2] = {grip_key(step, -1), grip_key(step, 1)};
    struct finds grains;
    struct finds faces;
    struct finds liquids;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        grains.count = 0;
        faces.count = 0;
        liquids.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes movers = load(&row.materials[x]);
            const lanes beside = lesser(load(&row.materials[x - 1]), load(&row.materials[x + 1]));
            const lanes has_way = is_less(beside, weight_of(&tables, movers)) & ~has_moved(row, x);
            if (any(has_way)) {
                const lanes is_liquid = is_less(movers, tables.first_powder);
                add_find(&grains, x, bits(has_way & ~is_liquid));
                const lanes is_in_a_face =
                    is_zero(beside) & is_zero((movers ^ load(&row.materials[x - row.stride])) >> 4);
                add_find(&faces, x, bits(has_way & ~is_liquid & is_in_a_face));
                add_find(&liquids, x, bits(has_way & is_liquid));
            }
        }
        if (grains.count + liquids.count == 0) {
            continue;
        }
        const int side = first_side(side_key, y);
        const uint8_t *rolls = noise_row(step->noise, roll_key, y);
        slide_row(step, &tables, grip_keys[side > 0], rolls, &grains, y, side);
        slide_row(step, &tables, grip_keys[side < 0], rolls, &grains, y, -side);
        apply_to_finds(step, slump_grain, flow_key, &faces, y, side);
        apply_to_finds(step, flow_cell, flow_key, &liquids, y, side);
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
    }
    if (level_liquids(step, find_calm) || restless.first < restless.end) {
        grow_older(step);
    }
}

#define DEFINE_KERNEL(name) const struct kernel name##_kernel = {#name, step_cells}
#define DEFINE_EXPANDED_KERNEL(name) DEFINE_KERNEL(name)
DEFINE_EXPANDED_KERNEL(KERNEL);
