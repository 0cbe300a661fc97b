/* Finds a pocket: first its chamber, and then the narrow places that lead off that. Those that
   come out into other air are its necks, and the rest are only corners. */
#include "sim/pressure/pocket.h"

enum {
    WIDEST_NECK = 10,
    MOST_MOUTH_CELLS = 32, /* with more, the necks hold nothing back */
    SPARE_VOLUME = 32,     /* added to every pocket's, so that a mere bubble has little force */
};

static bool is_hemmed_in(const struct rules *rules, const uint8_t *cell, ptrdiff_t stride)
{
    int width = 0;
    for (ptrdiff_t way = -stride; way <= stride; way += 2 * stride) {
        for (const uint8_t *next = cell + way; !is_solid(rules, *next); next += way) {
            if (++width == WIDEST_NECK) {
                return false;
            }
        }
    }
    return true;
}

static bool is_narrow(const struct world *world, struct point at)
{
    const uint8_t *cell = &world->grid.materials[grid_index(&world->grid, at.x, at.y)];
    return is_hemmed_in(&world->rules, cell, 1) ||
           is_hemmed_in(&world->rules, cell, world->grid.stride);
}

static bool is_air_at(const struct world *world, struct point at)
{
    return is_air(&world->rules, material_at(world, at));
}

static bool is_new_air(const struct world *world, struct point at)
{
    return is_air_at(world, at) && !is_marked(&world->marks, at.x, at.y);
}

/* The row of the first solid cell from (x, y) on. */
static int solid_row(const struct world *world, int x, int y, int way)
{
    while (!is_solid(&world->rules, grid_material(&world->grid, x, y))) {
        y += way;
    }
    return y;
}

/* Takes the highest air under the roof, and roomy air rather than narrow. */
static bool move_anchor(const struct world *world, struct point *anchor)
{
    const int roof = solid_row(world, anchor->x, anchor->y, -1);
    const int lowest = anchor->y;
    bool has_air = false;
    for (struct point at = {anchor->x, (int16_t)(roof + 1)}; roof >= 0 && at.y <= lowest; at.y++) {
        if (is_air_at(world, at) && !is_narrow(world, at)) {
            *anchor = at;
            return true;
        }
        if (is_air_at(world, at) && !has_air) {
            *anchor = at;
            has_air = true;
        }
    }
    return has_air;
}

/* It goes depth first and upwards, so a way to the sky is soon found. False if there is one. */
static bool fill_chamber(struct world *world, struct point anchor)
{
    struct cell_list *stack = &world->pressure.edge;
    visit(world, anchor);
    cell_list_add(stack, anchor.x, anchor.y);
    while (stack->count > 0) {
        const struct point from = stack->items[--stack->count];
        if (from.y == 0 || world->pressure.cells.count > MAX_POCKET_CELLS) {
            return false;
        }
        for (size_t i = 0; i < COUNT_OF(four_sides); i++) {
            const struct point at = beside(from, four_sides[i]);
            if (is_new_air(world, at) && !is_narrow(world, at)) {
                visit(world, at);
                cell_list_add(stack, at.x, at.y);
            }
        }
    }
    return true;
}

/* Lists as the edge those narrow cells that open into other air. False if too many do. */
static bool fill_narrows(struct world *world)
{
    struct pressure *it = &world->pressure;
    for (size_t next = 0; next < it->cells.count; next++) {
        const struct point from = it->cells.items[next];
        bool is_mouth = from.y == 0;
        for (size_t i = 0; i < COUNT_OF(four_sides); i++) {
            const struct point at = beside(from, four_sides[i]);
            if (!is_new_air(world, at)) {
                continue;
            }
            if (is_narrow(world, at)) {
                visit(world, at);
            } else {
                is_mouth = true;
            }
        }
        if (is_mouth) {
            cell_list_add(&it->edge, from.x, from.y);
        }
        if (it->edge.count > MOST_MOUTH_CELLS || it->cells.count > MAX_POCKET_CELLS) {
            return false;
        }
    }
    return true;
}

/* Only the lowest of the pocket's cells in a shaft lists it. */
static void list_shaft(const struct world *world, struct pocket *pocket, struct point at)
{
    int floor = at.y + 1;
    for (; !is_solid(&world->rules, grid_material(&world->grid, at.x, floor)); floor++) {
        if (is_marked(&world->marks, at.x, floor)) {
            return;
        }
    }
    int top = at.y;
    while (!is_solid(&world->rules, grid_material(&world->grid, at.x, top - 1))) {
        top--;
    }
    add_shaft(pocket, (struct shaft){at.x, (int16_t)top, (int16_t)(at.y + 1), (int16_t)floor});
}

static int measure(const struct world *world, struct pocket *pocket)
{
    const struct cell_list *cells = &world->pressure.cells;
    int gas = 0;
    bool has_roof = false;
    for (size_t nth = 0; nth < cells->count; nth++) {
        const struct point *at = &cells->items[nth];
        gas += expansion_at(world, *at);
        has_roof |= is_solid(&world->rules, grid_material(&world->grid, at->x, at->y - 1));
        list_shaft(world, pocket, *at);
    }
    const int volume = (int)cells->count + SPARE_VOLUME;
    return has_roof ? (gas * PRESSURE_UNITS + volume - 1) / volume : 0;
}

static struct point way_out_of(const struct world *world, struct point mouth)
{
    struct point way = {0, mouth.y == 0 ? -1 : 0};
    for (size_t i = 0; i < COUNT_OF(four_sides); i++) {
        if (is_new_air(world, beside(mouth, four_sides[i]))) {
            way = beside(way, four_sides[i]);
        }
    }
    return way;
}

/* A draught points to the neck's cells near it that are listed already, as those are nearer to the
   mouth, and away from those that are not. */
static struct point way_along(const struct world *world, struct point at)
{
    struct point way = {0, 0};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const struct point near = {(int16_t)(at.x + dx), (int16_t)(at.y + dy)};
            const int sign = !is_air_at(world, near) ? 0 : is_new_air(world, near) ? 1 : -1;
            way = beside(way, (struct point){(int16_t)(dx * sign), (int16_t)(dy * sign)});
        }
    }
    return way;
}

/* Goes back from the mouths to the chamber, and unmarks the necks as it goes. */
static void list_draughts(struct world *world, struct pocket *pocket)
{
    const struct cell_list *mouths = &world->pressure.edge;
    for (size_t nth = 0; nth < mouths->count; nth++) {
        const struct point *at = &mouths->items[nth];
        add_draught(pocket, (struct draught){.at = *at, .way = way_out_of(world, *at)});
    }
    for (size_t nth = 0; nth < mouths->count; nth++) {
        const struct point *at = &mouths->items[nth];
        unmark(&world->marks, at->x, at->y);
    }
    for (size_t next = 0; next < pocket->draught_count; next++) {
        for (size_t i = 0; i < COUNT_OF(four_sides); i++) {
            const struct point at = beside(pocket->draughts[next].at, four_sides[i]);
            if (!is_air_at(world, at) || !is_marked(&world->marks, at.x, at.y)) {
                continue;
            }
            if (!is_narrow(world, at)) {
                pocket->draughts[next].is_inlet = true;
            } else if (pocket->draught_count < MAX_NECK_CELLS) {
                add_draught(pocket, (struct draught){.at = at, .way = way_along(world, at)});
                unmark(&world->marks, at.x, at.y);
            }
        }
    }
}

struct survey pocket_survey(struct world *world, struct pocket *pocket)
{
    pocket->shaft_count = pocket->draught_count = 0;
    if (!move_anchor(world, &pocket->anchor)) {
        return (struct survey){0};
    }
    marks_prepare(&world->marks, &world->grid);
    const bool has_chamber = !is_narrow(world, pocket->anchor);
    if (!has_chamber) {
        visit(world, pocket->anchor);
    }
    int pressure = 0;
    if ((!has_chamber || fill_chamber(world, pocket->anchor)) && fill_narrows(world) &&
        (has_chamber || world->pressure.edge.count == 0)) {
        pressure = measure(world, pocket);
        if (world->pressure.edge.count > 0) {
            list_draughts(world, pocket);
        }
    }
    return (struct survey){pressure, end_search(world)};
}
