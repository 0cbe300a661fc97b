#include "sim/cells/levelling.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

/* Liquid soaked through a sponge makes countless tiny pools, which cost much and move little. So a
   world with more runs than its size warrants is levelled less often. */
enum { LEVEL_PERIOD = 4, SPONGE_PERIOD = 32, FEWEST_SPONGE_RUNS = 2048, CELLS_PER_RUN = 128 };

/* Cells of one calm liquid, side by side. Runs that touch form a pool, whose root is its first
   and so its highest run. */
struct run {
    int parent;
    int16_t y;
    int16_t first;
    int16_t end;
    int16_t lowest_opening; /* of a root; 0 while it has none */
    uint8_t liquid;
};

/* A surface cell that a pool can give up, or an opening that it can fill. */
struct site {
    int pool;
    int medium_pool; /* where there are waves, a lighter liquid stays within its own pool */
    uint8_t medium;  /* what is exchanged for the liquid: empty space, or a lighter liquid */
    int16_t rank;    /* surfaces from the highest, openings from the lowest */
    int16_t depth;   /* cells from the end of its stretch: working inwards keeps surfaces smooth */
    uint32_t roll;
    int16_t x;
    int16_t y;
};

struct sites {
    struct site *items;
    size_t count;
    size_t capacity;
};

struct levelling {
    bool is_needed; /* cells may have changed since the last look */
    uint32_t key;
    struct run *runs;
    size_t run_count;
    size_t run_capacity;
    int row_ends[MAX_SIDE]; /* where each row's runs end */
    struct sites surfaces;
    struct sites openings;
    struct calm_stretches calm;
};

struct levelling *levelling_create(void)
{
    return allocate(1, sizeof(struct levelling));
}

void levelling_destroy(struct levelling *levelling)
{
    free(levelling->runs);
    free(levelling->surfaces.items);
    free(levelling->openings.items);
    free(levelling);
}

void levelling_wake(struct levelling *levelling)
{
    levelling->is_needed = true;
}

static int pool_of(struct run *runs, int run)
{
    while (runs[run].parent != run) {
        runs[run].parent = runs[runs[run].parent].parent;
        run = runs[run].parent;
    }
    return run;
}

static void add_runs(const struct step *step, int y)
{
    struct levelling *it = step->levelling;
    const struct calm_stretches *calm = &it->calm;
    const int start = (int)it->run_count;
    it->run_count += (size_t)calm->count;
    it->runs = reserve(it->runs, &it->run_capacity, it->run_count, sizeof *it->runs);
    for (int i = 0; i < calm->count; i++) {
        it->runs[start + i] = (struct run){
            .parent = start + i,
            .y = (int16_t)y,
            .first = calm->firsts[i],
            .end = calm->ends[i],
            .liquid = grid_material(step->grid, calm->firsts[i], y),
        };
    }
}

/* Joins the runs of one row, from `lower` to `end`, with those of the row above, from `upper`. */
static void join_rows(struct run *runs, int upper, int lower, int end)
{
    for (const int upper_end = lower; upper < upper_end && lower < end;) {
        const struct run *a = &runs[upper];
        const struct run *b = &runs[lower];
        if (a->liquid == b->liquid && a->first < b->end && b->first < a->end) {
            const int one = pool_of(runs, upper);
            const int other = pool_of(runs, lower);
            runs[max_int(one, other)].parent = min_int(one, other);
        }
        if (a->end < b->end) {
            upper++;
        } else {
            lower++;
        }
    }
}

/* Gives up on a sponge whose turn it is not. */
static bool find_runs(const struct step *step, calm_finder *find_calm)
{
    struct levelling *it = step->levelling;
    const int most = FEWEST_SPONGE_RUNS + step->grid->width * step->grid->height / CELLS_PER_RUN;
    it->run_count = 0;
    for (int y = 0; y < step->grid->height; y++) {
        find_calm(step, y, &it->calm);
        add_runs(step, y);
        it->row_ends[y] = (int)it->run_count;
        if (it->row_ends[y] > most && step->age % SPONGE_PERIOD != 0) {
            return false;
        }
    }
    return true;
}

static void join_pools(const struct step *step)
{
    struct levelling *it = step->levelling;
    for (int y = 1; y < step->grid->height; y++) {
        join_rows(it->runs, y > 1 ? it->row_ends[y - 2] : 0, it->row_ends[y - 1], it->row_ends[y]);
    }
}

enum { NO_POOL = -1 };

/* The pool that holds a cell, if that is a calm liquid. */
static int pool_at(struct levelling *it, int x, int y)
{
    int first = y > 0 ? it->row_ends[y - 1] : 0;
    for (int end = it->row_ends[y]; first < end;) {
        const int middle = (first + end) / 2;
        if (x >= it->runs[middle].end) {
            first = middle + 1;
        } else if (x < it->runs[middle].first) {
            end = middle;
        } else {
            return pool_of(it->runs, middle);
        }
    }
    return NO_POOL;
}

/* The medium lies in row `medium_y` of the site's column. */
static void add_site(const struct step *step, struct sites *sites, int pool, uint8_t medium, int x,
                     int y, int medium_y, int depth)
{
    struct levelling *it = step->levelling;
    const int medium_pool = step->levelled == LEVELS_ALL ? 0
                            : medium == EMPTY            ? NO_POOL
                                                         : pool_at(it, x, medium_y);
    if (medium_pool == NO_POOL) {
        return;
    }
    sites->items = reserve(sites->items, &sites->capacity, sites->count + 1, sizeof *sites->items);
    sites->items[sites->count++] = (struct site){
        .pool = pool,
        .medium_pool = medium_pool,
        .medium = medium,
        .rank = (int16_t)(sites == &it->surfaces ? y : -y),
        .depth = (int16_t)depth,
        .roll = dice_at(it->key, x, y),
        .x = (int16_t)x,
        .y = (int16_t)y,
    };
}

static bool is_lighter_liquid(const struct step *step, uint8_t material, uint8_t liquid)
{
    return material >= step->rules->first_liquid && material < liquid;
}

static void offer_opening(const struct step *step, int pool, int x, int y, int depth)
{
    struct run *root = &step->levelling->runs[pool];
    const uint8_t medium = grid_material(step->grid, x, y);
    if (y > root->y && (medium == EMPTY || is_lighter_liquid(step, medium, root->liquid))) {
        add_site(step, &step->levelling->openings, pool, medium, x, y, y, depth);
        root->lowest_opening = (int16_t)max_int(root->lowest_opening, y);
    }
}

/* A surface can always give way to empty space, and to a lighter liquid only if that lies on it. */
static void offer_surface(const struct step *step, int pool, int x, int y, int depth)
{
    struct levelling *it = step->levelling;
    const uint8_t above = grid_material(step->grid, x, y - 1);
    add_site(step, &it->surfaces, pool, EMPTY, x, y, y - 1, depth);
    if (is_lighter_liquid(step, above, it->runs[pool].liquid)) {
        add_site(step, &it->surfaces, pool, above, x, y, y - 1, depth);
    }
}

typedef void site_offer(const struct step *step, int pool, int x, int y, int depth);

/* Moves `x` past whole words of `liquid`, short of `end`: most of a deep pool is passed so. */
static int skip_liquid(const uint8_t *cells, int x, int end, uint8_t liquid)
{
    const uint64_t all_liquid = liquid * UINT64_C(0x0101010101010101);
    while (x + (int)sizeof all_liquid < end &&
           memcmp(&cells[x], &all_liquid, sizeof all_liquid) == 0) {
        x += sizeof all_liquid;
    }
    return x;
}

/* Offers, in row `y`, each column in which the run is not covered by more of its liquid. */
static void offer_uncovered(const struct step *step, const struct run *run, int pool, int y,
                            site_offer *offer)
{
    const uint8_t *above = &step->grid->materials[grid_index(step->grid, 0, run->y - 1)];
    for (int x = run->first; x < run->end; x++) {
        x = skip_liquid(above, x, run->end, run->liquid);
        const int first = x;
        int end = x;
        while (end < run->end && above[end] != run->liquid) {
            end++;
        }
        for (; x < end; x++) {
            offer(step, pool, x, y, min_int(x - first, end - 1 - x));
        }
    }
}

/* Offers the cells that a run's end could flow to: the next, and more over a bare, dry floor. */
static void offer_shore(const struct step *step, const struct run *run, int pool, int x, int side)
{
    for (int depth = 0; depth < step->spread; depth++, x += side) {
        const uint8_t medium = grid_material(step->grid, x, run->y);
        if (medium >= run->liquid || (medium != EMPTY && depth > 0)) {
            return;
        }
        offer_opening(step, pool, x, run->y, depth);
        if (medium != EMPTY || grid_material(step->grid, x, run->y + 1) <= run->liquid) {
            return;
        }
    }
}

static void find_sites(const struct step *step)
{
    struct levelling *it = step->levelling;
    it->openings.count = 0;
    it->surfaces.count = 0;
    for (int i = 0; i < (int)it->run_count; i++) {
        const struct run *run = &it->runs[i];
        const int pool = pool_of(it->runs, i);
        if (run->y > it->runs[pool].y) {
            offer_uncovered(step, run, pool, run->y - 1, offer_opening);
            offer_shore(step, run, pool, run->first - 1, -1);
            offer_shore(step, run, pool, run->end, 1);
        }
    }
    for (int i = 0; i < (int)it->run_count && it->openings.count > 0; i++) {
        const struct run *run = &it->runs[i];
        const int pool = pool_of(it->runs, i);
        if (run->y < it->runs[pool].lowest_opening) {
            offer_uncovered(step, run, pool, run->y, offer_surface);
        }
    }
}

static int compare_groups(const struct site *a, const struct site *b)
{
    if (a->pool != b->pool) {
        return a->pool - b->pool;
    }
    return a->medium != b->medium ? a->medium - b->medium : a->medium_pool - b->medium_pool;
}

/* Only equal sites tie, so every C library's qsort gives the same order. */
static int compare_sites(const void *one, const void *other)
{
    const struct site *a = one;
    const struct site *b = other;
    const int group = compare_groups(a, b);
    if (group != 0 || a->rank != b->rank) {
        return group != 0 ? group : a->rank - b->rank;
    }
    if (a->depth != b->depth) {
        return a->depth - b->depth;
    }
    return a->roll == b->roll ? a->x - b->x : (a->roll > b->roll) - (a->roll < b->roll);
}

/* How many cells a pool may move at once: more under a greater head, so that it eases to rest. */
static int allowance(const struct step *step, uint8_t liquid, int head)
{
    const int hundredths = step->spread * step->rules->behaviours[liquid].flow * 2 * (head + 2);
    return (hundredths + 99) / 100;
}

static void pour(const struct step *step)
{
    struct levelling *it = step->levelling;
    const struct site *from = it->surfaces.items;
    const struct site *to = it->openings.items;
    const struct site *from_end = from + it->surfaces.count;
    const struct site *to_end = to + it->openings.count;
    const struct site *group = NULL;
    int left = 0;
    while (from < from_end && to < to_end) {
        const int order = compare_groups(from, to);
        const uint8_t liquid = it->runs[from->pool].liquid;
        if (order == 0 && (group == NULL || compare_groups(from, group) != 0)) {
            group = from;
            left = allowance(step, liquid, to->y - from->y);
        }
        if (order < 0 || grid_material(step->grid, from->x, from->y) != liquid) {
            from++;
        } else if (order > 0 || left <= 0 || to->y <= from->y ||
                   grid_material(step->grid, to->x, to->y) != to->medium) {
            to++;
        } else {
            grid_swap(step->grid, from->x, from->y, to->x, to->y);
            left--;
            from++;
            to++;
        }
    }
}

bool level_liquids(const struct step *step, calm_finder *find_calm)
{
    struct levelling *it = step->levelling;
    if (step->age % LEVEL_PERIOD != 0 || step->spread == 0 || !it->is_needed ||
        step->levelled == LEVELS_NOTHING) {
        return false;
    }
    if (!find_runs(step, find_calm)) {
        return false;
    }
    it->is_needed = false;
    it->key = step_key(step, PURPOSE_LEVEL);
    join_pools(step);
    find_sites(step);
    if (it->surfaces.count > 0) {
        qsort(it->surfaces.items, it->surfaces.count, sizeof(struct site), compare_sites);
        qsort(it->openings.items, it->openings.count, sizeof(struct site), compare_sites);
        pour(step);
    }
    return true;
}
