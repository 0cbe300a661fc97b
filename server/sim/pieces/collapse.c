/* Finds what the world has cut off from what held it.

   From each hole that destroyed solids have left, a search goes through the solids that touch it,
   downwards first, until it comes to wall, to the world's edge or to what is known to be held. A
   part that comes to none of those is free. It falls if the shape that it belonged to was held, or
   lay on a heap; of a shape that hung in the air, the largest part stays. */
#include "sim/pieces/holes.h"

/* While it runs, a search labels cells in `owners`, with numbers above any piece's tag. */
enum { FIRST_LABEL = MAX_PIECES + 1, MOST_PARTS = UINT16_MAX - FIRST_LABEL };

/* A search first looks straight down after so many cells, and again each time that they double. A
   cell of the search costs as much as so many rows of that. */
enum { FIRST_PLUMB = 16, ROWS_PER_CELL = 8 };

/* Joined solids, or a hole, which has no cells. */
struct part {
    size_t first; /* of its cells in `visited` */
    size_t end;
    bool is_held;
    struct base base;
    int shape; /* towards the part that stands for all that were joined before */

    /* Of that one. */
    int largest; /* the largest free part of the shape, or -1 if all are to fall */
    struct base shape_base;
};

struct collapse {
    struct world *world;
    struct cell_list *visited;
    struct cell_list *stack;
    struct part *parts;
    size_t capacity;
    int count;
    int rows_plumbed;
    bool is_anchor[MATERIAL_IDS];
};

static int shape_of(struct collapse *it, int part)
{
    while (it->parts[part].shape != part) {
        it->parts[part].shape = it->parts[it->parts[part].shape].shape;
        part = it->parts[part].shape;
    }
    return part;
}

static void label(struct collapse *it, int x, int y)
{
    *owner_at(&it->world->pieces, x, y) = (uint16_t)(FIRST_LABEL + it->count - 1);
    cell_list_add(it->visited, x, y);
    it->parts[it->count - 1].end++;
}

static struct part *begin_part(struct collapse *it)
{
    it->parts = reserve(it->parts, &it->capacity, (size_t)it->count + 1, sizeof *it->parts);
    it->parts[it->count] = (struct part){.first = it->visited->count,
                                         .end = it->visited->count,
                                         .base = no_base,
                                         .shape = it->count,
                                         .largest = it->count,
                                         .shape_base = no_base};
    return &it->parts[it->count++];
}

static size_t size_of(const struct part *part)
{
    return part->end - part->first;
}

/* Whether the ground under a cell is solid right down to an anchor, or deeper than any piece. */
static bool stands_on_bedrock(struct collapse *it, struct point at)
{
    const struct world *world = it->world;
    for (int y = at.y + 1; y <= at.y + MAX_PIECE_SIDE; y++, it->rows_plumbed++) {
        const uint8_t material = grid_material(&world->grid, at.x, y);
        if (!world->rules.bears_load[material] || piece_at(world, at.x, y) != NULL) {
            return is_anchor(&world->rules, material);
        }
    }
    return true;
}

static int cost_so_far(const struct collapse *it)
{
    return (int)it->visited->count + it->rows_plumbed / ROWS_PER_CELL;
}

/* The last of these is looked at first. */
static const struct point around[] = {{0, -1}, {-1, -1}, {1, -1}, {-1, 0},
                                      {1, 0},  {-1, 1},  {1, 1},  {0, 1}};

/* Gives a bit for each of `around` that the search may go on to, and notes what holds the cell. It
   has no branch for each, as in rubble none could be foreseen. */
static unsigned look_round_cell(const struct collapse *it, struct point from, bool *is_held)
{
    const struct world *world = it->world;
    const uint8_t *cell = &world->grid.materials[grid_index(&world->grid, from.x, from.y)];
    const uint16_t *owners = owner_at(&world->pieces, from.x, from.y);
    const unsigned older_parts = (unsigned)it->count - 1;
    unsigned unlabelled = 0;
    unsigned holds = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const uint8_t material = cell[grid_index(&world->grid, around[i].x, around[i].y)];
        const int bears = world->rules.bears_load[material];
        /* What bears no load may be outside the world. Then this is the cell's own label. */
        const unsigned owner = owners[(around[i].y * world->pieces.width + around[i].x) & -bears];
        unlabelled |= (unsigned)(owner == 0) << i;
        /* Only a search that ended early leaves solids beside its own unlabelled. */
        holds |= (unsigned)(owner - FIRST_LABEL < older_parts) | it->is_anchor[material];
    }
    *is_held |= holds != 0;
    return unlabelled;
}

static void search_from(struct collapse *it, struct point seed)
{
    const struct world *world = it->world;
    struct part *part = begin_part(it);
    label(it, seed.x, seed.y);
    size_t next_plumb = FIRST_PLUMB;
    it->stack->count = 0;
    cell_list_add(it->stack, seed.x, seed.y);
    while (it->stack->count > 0 && !part->is_held) {
        const struct point from = it->stack->items[--it->stack->count];
        if (size_of(part) >= next_plumb) {
            next_plumb *= 2;
            part->is_held = stands_on_bedrock(it, from);
        }
        part->base = base_with_cell(world, part->base, from);
        for (unsigned left = look_round_cell(it, from, &part->is_held); left != 0;
             left &= left - 1) {
            const struct point way = around[__builtin_ctz(left)];
            label(it, from.x + way.x, from.y + way.y);
            cell_list_add(it->stack, from.x + way.x, from.y + way.y);
        }
        /* What is too large to fall, or to look through, stays put. */
        part->is_held |= size_of(part) > MAX_PIECE_CELLS || cost_so_far(it) > MOST_SEARCHED;
    }
}

/* Searches from a hole's rim, and notes which parts it joined. */
static void look_round(struct collapse *it, const struct hole *hole)
{
    const int index = it->count;
    struct part *part = begin_part(it);
    part->is_held = hole->touches_anchor;
    part->base = hole->base;
    for (size_t i = 0; i < hole->rim.count && it->count < MOST_PARTS; i++) {
        const struct point at = hole->rim.items[i];
        const uint16_t *owner = owner_at(&it->world->pieces, at.x, at.y);
        if (*owner == 0) {
            search_from(it, at);
        }
        const int shape = shape_of(it, *owner - FIRST_LABEL);
        it->parts[shape].shape = shape_of(it, index);
    }
}

/* Gives how many gaps it has dealt with. */
static int search_holes(struct collapse *it)
{
    const struct cell_list *gaps = &it->world->pieces.gaps;
    struct hole hole = {0};
    size_t done = 0;
    holes_begin(it->world);
    for (size_t i = 0; i < gaps->count && it->count < MOST_PARTS && cost_so_far(it) < SEARCH_BURST;
         i++) {
        if (hole_take(it->world, gaps->items[i], &hole) && hole_may_have_cut(it->world, &hole)) {
            look_round(it, &hole);
        }
        done += hole.gaps.count;
    }
    holes_end(it->world, &hole);
    return (int)done;
}

static void choose_what_stays(struct collapse *it)
{
    for (int i = 0; i < it->count; i++) {
        const struct part *part = &it->parts[i];
        struct part *shape = &it->parts[shape_of(it, i)];
        shape->shape_base = lower_base(shape->shape_base, part->base);
        if (part->is_held) {
            shape->largest = -1;
        } else if (shape->largest >= 0 && size_of(part) > size_of(&it->parts[shape->largest])) {
            shape->largest = i;
        }
    }
}

static bool is_to_fall(struct collapse *it, int part)
{
    const struct part *shape = &it->parts[shape_of(it, part)];
    return size_of(&it->parts[part]) > 0 && !it->parts[part].is_held &&
           (shape->largest != part || shape->shape_base.is_on_heap);
}

static void set_free(struct collapse *it, const struct part *part)
{
    struct cell_list cells = {.items = &it->visited->items[part->first], .count = size_of(part)};
    struct error error;
    if (!crumble(it->world, cells.items, cells.count) &&
        pieces_check_room(&it->world->pieces, cells.count, box_round(cells.items, cells.count),
                          &error)) {
        piece_create(it->world, &cells);
    }
}

/* The kernels destroy the same cells, but not in the same order. */
void pieces_note_gaps(struct world *world)
{
    struct cell_list *destroyed = &world->destroyed;
    struct cell_list *gaps = &world->pieces.gaps;
    cell_list_sort(destroyed);
    for (size_t i = 0; i < destroyed->count && gaps->count < MAX_GAPS; i++) {
        cell_list_add(gaps, destroyed->items[i].x, destroyed->items[i].y);
    }
    destroyed->count = 0;
}

void pieces_follow_gaps(struct world *world)
{
    struct pieces *pieces = &world->pieces;
    struct cell_list *gaps = &pieces->gaps;
    pieces_note_gaps(world);
    gaps->count = world->settings[SETTING_COLLAPSE] ? gaps->count : 0;
    if (gaps->count == 0 || pieces->search_debt >= SEARCH_BUDGET) {
        return;
    }
    pieces_prepare(world);
    struct collapse it = {
        .world = world, .visited = &pieces->work->visited, .stack = &pieces->work->openings};
    for (int id = 0; id < MATERIAL_IDS; id++) {
        it.is_anchor[id] = is_anchor(&world->rules, (uint8_t)id);
    }
    pieces->search_debt += search_holes(&it);
    pieces->search_debt += cost_so_far(&it);
    for (size_t i = 0; i < it.visited->count; i++) {
        *owner_at(pieces, it.visited->items[i].x, it.visited->items[i].y) = 0;
    }
    choose_what_stays(&it);
    for (int i = 0; i < it.count; i++) {
        if (is_to_fall(&it, i)) {
            set_free(&it, &it.parts[i]);
        }
    }
    it.visited->count = 0;
    free(it.parts);
}

static void step_collapse(struct world *world)
{
    pieces_note_gaps(world);
    if (world->age % SEARCH_PERIOD == 0 || world->pieces.gaps.count > MAX_GAPS / SEARCH_PERIOD) {
        pieces_follow_gaps(world);
    }
    world->pieces.search_debt = max_int(world->pieces.search_debt - SEARCH_BUDGET, 0);
}

static void destroy_collapse(struct world *world)
{
    free(world->destroyed.items);
}

/* Its gaps are in the pieces' section. */
const struct system collapse_system = {
    .since_version = RULES_STANDARD,
    .step = step_collapse,
    .destroy = destroy_collapse,
};
