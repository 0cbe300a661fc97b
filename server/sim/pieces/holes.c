#include "sim/pieces/holes.h"

/* Powder so deep is a heap, whatever is under it. */
enum { DEEP_HEAP = 32 };

static const struct point around[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                      {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

/* Ash and gravel that are falling have air under them. */
static bool lies_on_heap(const struct world *world, struct point cell)
{
    const struct rules *rules = &world->rules;
    for (int depth = 0; depth < DEEP_HEAP; depth++) {
        const uint8_t below = grid_material(&world->grid, cell.x, cell.y + 1 + depth);
        if (rules->bears_load[below] || is_anchor(rules, below)) {
            return depth > 0;
        }
        if (below < rules->first_powder) {
            return false;
        }
    }
    return true;
}

struct base base_with_cell(const struct world *world, struct base base, struct point cell)
{
    return cell.y < base.row ? base
                             : lower_base(base, (struct base){cell.y, lies_on_heap(world, cell)});
}

/* A gap that has been filled since, or that is in a piece, is none. */
void holes_begin(struct world *world)
{
    struct pieces *pieces = &world->pieces;
    for (size_t i = 0; i < pieces->gaps.count; i++) {
        const struct point at = pieces->gaps.items[i];
        if (*owner_at(pieces, at.x, at.y) == 0 &&
            !world->rules.bears_load[grid_material(&world->grid, at.x, at.y)]) {
            mark(&pieces->work->covered, at.x, at.y);
        }
    }
}

/* Moves a cell from the marks to the list, if it is marked. */
static bool take_marked(const struct world *world, struct cell_marks *marks, int x, int y,
                        struct cell_list *list)
{
    if (!grid_contains(&world->grid, x, y) || !is_marked(marks, x, y)) {
        return false;
    }
    unmark(marks, x, y);
    cell_list_add(list, x, y);
    return true;
}

/* Lists the marked cells that are joined to a seed, and clears their marks. */
static void take_joined(const struct world *world, struct cell_marks *marks, struct point seed,
                        struct cell_list *list)
{
    list->count = 0;
    take_marked(world, marks, seed.x, seed.y, list);
    for (size_t next = 0; next < list->count; next++) {
        const struct point from = list->items[next];
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            take_marked(world, marks, from.x + around[i].x, from.y + around[i].y, list);
        }
    }
}

static void look_round_gap(struct world *world, struct point gap, struct hole *hole)
{
    struct cell_marks *seen = &world->pieces.work->seen;
    hole->base = base_with_cell(world, hole->base, gap);
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const int x = gap.x + around[i].x;
        const int y = gap.y + around[i].y;
        const uint8_t material = grid_material(&world->grid, x, y);
        hole->touches_anchor |= is_anchor(&world->rules, material);
        if (world->rules.bears_load[material] && !is_marked(seen, x, y) &&
            piece_at(world, x, y) == NULL) {
            mark(seen, x, y);
            cell_list_add(&hole->rim, x, y);
        }
    }
}

bool hole_take(struct world *world, struct point gap, struct hole *hole)
{
    take_joined(world, &world->pieces.work->covered, gap, &hole->gaps);
    hole->rim.count = 0;
    hole->touches_anchor = false;
    hole->base = no_base;
    for (size_t i = 0; i < hole->gaps.count; i++) {
        look_round_gap(world, hole->gaps.items[i], hole);
    }
    unmark_all(&world->pieces.work->seen, &hole->rim);
    return hole->gaps.count > 0;
}

bool hole_may_have_cut(struct world *world, struct hole *hole)
{
    struct cell_marks *seen = &world->pieces.work->seen;
    if (hole->rim.count == 0) {
        return false;
    }
    if (hole->touches_anchor || hole->base.is_on_heap) {
        return true;
    }
    for (size_t i = 0; i < hole->rim.count; i++) {
        mark(seen, hole->rim.items[i].x, hole->rim.items[i].y);
    }
    take_joined(world, seen, hole->rim.items[0], &hole->stack);
    unmark_all(seen, &hole->rim);
    return hole->stack.count < hole->rim.count;
}

void holes_end(struct world *world, struct hole *hole)
{
    struct cell_list *gaps = &world->pieces.gaps;
    const size_t count = gaps->count;
    gaps->count = 0;
    for (size_t i = 0; i < count; i++) {
        take_marked(world, &world->pieces.work->covered, gaps->items[i].x, gaps->items[i].y, gaps);
    }
    free(hole->gaps.items);
    free(hole->rim.items);
    free(hole->stack.items);
}
