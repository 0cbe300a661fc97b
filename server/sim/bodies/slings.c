#include "sim/bodies/slings.h"

#include <string.h>

#include "base/numbers.h"
#include "sim/bodies/contact.h"
#include "sim/state.h"

enum {
    LONGEST_SLING = 96, /* cells: a longer spring holds nothing, which bounds the cost */
    HIGHEST_HEAP = 256,
    WIDEST_GAP = 2,    /* a heap follows a sinking spring a little late */
    THROWN_SIGHT = 10, /* how far up to look for grains while some are in flight */
};

/* A deep heap arches, so a column of it weighs at most this times the spring's stiffness. */
static const float heaviest_column = 0.1F;
static const float sinking_speed = 30;    /* cells a second: slower than the heap can follow */
static const float heap_friction = 0.06F; /* of its weight, which brings both to a full stop */

/* One cell under a spring. */
struct sling {
    const struct spring *spring;
    float share; /* of the way along it */
};

struct search {
    struct world *world;
    int sight;
    struct sling *slings; /* one for each of the bodies' `sling_cells` */
    size_t capacity;
};

static bool has_powder(const struct world *world, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    return material >= world->rules.first_powder && !is_solid(&world->rules, material);
}

static bool has_powder_near(const struct search *it, int x, int y)
{
    for (int row = y; row >= max_int(y - it->sight, 0); row--) {
        if (has_powder(it->world, x - 1, row) || has_powder(it->world, x, row) ||
            has_powder(it->world, x + 1, row)) {
            return true;
        }
    }
    return false;
}

static void try_cell(struct search *it, const struct spring *spring, float share, int x, int y)
{
    struct world *world = it->world;
    struct cell_list *cells = &world->bodies.sling_cells;
    if (has_powder_near(it, x, y) && !is_marked(&world->marks, x, y)) {
        mark(&world->marks, x, y);
        it->slings = reserve(it->slings, &it->capacity, cells->count + 1, sizeof *it->slings);
        it->slings[cells->count] = (struct sling){spring, share};
        cell_list_add(cells, x, y);
    }
}

bool spring_holds_powder(const struct world *world, const struct spring *spring)
{
    const struct node *from = &world->bodies.nodes[spring->from];
    const struct node *to = &world->bodies.nodes[spring->to];
    return world->rules.version >= slings_system.since_version && spring->kind != SPRING_COIL &&
           longer_axis(to->x - from->x, to->y - from->y) <= LONGEST_SLING;
}

/* One cell in each column, or in each row if it is steep: no grain gets through such a line. */
static void search_spring(struct search *it, const struct spring *spring)
{
    const struct place from = node_place(&it->world->bodies.nodes[spring->from]);
    const struct place to = node_place(&it->world->bodies.nodes[spring->to]);
    const bool is_steep = __builtin_fabsf(to.y - from.y) > __builtin_fabsf(to.x - from.x);
    const float start = is_steep ? from.y : from.x;
    const float end = is_steep ? to.y : to.x;
    try_cell(it, spring, 0, cell_of(from.x), cell_of(from.y));
    try_cell(it, spring, 1, cell_of(to.x), cell_of(to.y));
    const int last = max_int(cell_of(start), cell_of(end));
    for (int i = min_int(cell_of(start), cell_of(end)); i <= last && start != end; i++) {
        const float share = bounded(((float)i - start) / (end - start), 0, 1);
        const struct place at = place_between(from, to, share);
        try_cell(it, spring, share, is_steep ? cell_of(at.x) : i, is_steep ? i : cell_of(at.y));
    }
}

/* What lies on the ground or in a pile carries nothing. */
static bool hangs_free(const struct world *world, struct point at)
{
    return grid_material(&world->grid, at.x, at.y + 1) < world->rules.first_powder ||
           (has_powder(world, at.x, at.y + 1) && cell_is_falling(world, at.x, at.y + 1));
}

static void lift_grain(struct world *world, struct point at)
{
    int top = at.y;
    while (top >= max_int(at.y - HIGHEST_HEAP, 0) &&
           !is_solid(&world->rules, grid_material(&world->grid, at.x, top)) &&
           (has_powder(world, at.x, top) || is_marked(&world->marks, at.x, top))) {
        top--;
    }
    if (grid_material(&world->grid, at.x, top) < world->rules.first_powder) {
        grid_exchange(&world->grid, at.x, at.y, at.x, top);
    }
}

/* In the nodes' unit. */
static float mass_above(const struct world *world, struct point at)
{
    int mass = 0;
    int gap = 0;
    for (int y = at.y - 1; y >= max_int(at.y - HIGHEST_HEAP, 0) && gap <= WIDEST_GAP; y--) {
        const uint8_t material = grid_material(&world->grid, at.x, y);
        if (is_solid(&world->rules, material) || is_marked(&world->marks, at.x, y)) {
            break;
        }
        if (material >= world->rules.first_powder) {
            mass += mass_of(&world->rules, material);
        } else {
            gap++;
        }
    }
    return (float)mass / DENSITY_PER_NODE_MASS;
}

static void press_node(const struct world *world, int index, float weight,
                       struct influence *influences)
{
    const float acceleration = weight / from_thousandths(world->bodies.nodes[index].mass);
    influences[index].ay += acceleration;
    influences[index].drag += acceleration / sinking_speed;
    influences[index].friction += acceleration * heap_friction;
}

static void press(const struct world *world, struct sling sling, float mass,
                  struct influence *influences)
{
    const float full = mass * (float)world->settings[SETTING_GRAVITY];
    const float most = heaviest_column * from_thousandths(sling.spring->stiffness);
    if (full > 0) {
        const float weight = full * most / (full + most);
        press_node(world, sling.spring->from, weight * (1 - sling.share), influences);
        press_node(world, sling.spring->to, weight * sling.share, influences);
    }
}

void slings_take_load(struct world *world, struct influence *influences)
{
    const struct bodies *bodies = &world->bodies;
    const struct cell_list *cells = &bodies->sling_cells;
    struct search it = {.world = world,
                        .sight = world->thrown.count > 0 ? THROWN_SIGHT
                                                         : world->settings[SETTING_FALL] + 1};
    marks_prepare(&world->marks, &world->grid);
    for (int i = 0; i < bodies->spring_count; i++) {
        if (spring_holds_powder(world, &bodies->springs[i])) {
            search_spring(&it, &bodies->springs[i]);
        }
    }
    for (size_t i = 0; it.slings != NULL && i < cells->count; i++) {
        const struct point at = cells->items[i];
        if (hangs_free(world, at)) {
            if (has_powder(world, at.x, at.y)) {
                lift_grain(world, at);
            }
            press(world, it.slings[i], mass_above(world, at), influences);
        }
    }
    unmark_all(&world->marks, cells);
    free(it.slings);
}

static void stir_cells(struct grid *grid, const struct cell_list *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        grid_stir(grid, cells->items[i].y, region_of(cells->items[i].x));
    }
}

/* A heap sleeps for as long as the same cells hold it. */
static void block_slings(struct world *world)
{
    const struct cell_list now = world->bodies.sling_cells;
    const struct cell_list before = world->bodies.last_sling_cells;
    if (now.count != before.count ||
        (now.count > 0 && memcmp(now.items, before.items, now.count * sizeof *now.items) != 0)) {
        stir_cells(&world->grid, &before);
        stir_cells(&world->grid, &now);
    }
    for (size_t i = 0; i < now.count; i++) {
        held_block(&world->held, &world->grid, &world->rules, now.items[i].x, now.items[i].y);
    }
    world->bodies.last_sling_cells = now;
    world->bodies.sling_cells = (struct cell_list){before.items, 0, before.capacity};
}

const struct system slings_system = {.since_version = RULES_STANDARD, .step = block_slings};
