/* Finds what the world has cut off from what held it.

   From each gap that a destroyed solid has left, a search goes through the solids that touch it,
   downwards first, until it comes to wall, to the world's edge or to what is known to be held. A
   part that comes to none of those is free. It falls if the shape that it belonged to was held, or
   lay on a heap; of a shape that hung in the air, the largest part stays. */
#include "sim/pieces/piece.h"

/* While it runs, a search labels cells in `owners`, with numbers above any piece's tag. */
enum { FIRST_LABEL = MAX_PIECES + 1, MOST_PARTS = UINT16_MAX - FIRST_LABEL };

/* Joined solids, or one gap. */
struct part {
    size_t first; /* of its cells in `visited` */
    size_t end;
    bool is_gap;
    bool is_held;
    bool lies_on_powder;
    int shape;   /* towards the part that stands for all that were joined before */
    int largest; /* of that part: the largest free one of the shape, or -1 if all are to fall */
};

struct collapse {
    struct world *world;
    struct cell_list *visited;
    struct cell_list *stack;
    struct part *parts;
    size_t capacity;
    int count;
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

static struct part *begin_part(struct collapse *it, struct point at)
{
    it->parts = reserve(it->parts, &it->capacity, (size_t)it->count + 1, sizeof *it->parts);
    it->parts[it->count] =
        (struct part){.first = it->visited->count, .end = it->visited->count, .shape = it->count};
    it->count++;
    label(it, at.x, at.y);
    return &it->parts[it->count - 1];
}

/* The last of these is looked at first. */
static const struct point around[] = {{0, -1}, {-1, -1}, {1, -1}, {-1, 0},
                                      {1, 0},  {-1, 1},  {1, 1},  {0, 1}};

static void search_from(struct collapse *it, struct point seed)
{
    const struct world *world = it->world;
    struct part *part = begin_part(it, seed);
    int lowest = -1;
    it->stack->count = 0;
    cell_list_add(it->stack, seed.x, seed.y);
    while (it->stack->count > 0 && !part->is_held) {
        const struct point from = it->stack->items[--it->stack->count];
        const uint8_t below = grid_material(&world->grid, from.x, from.y + 1);
        part->lies_on_powder &= from.y <= lowest;
        lowest = max_int(lowest, from.y);
        part->lies_on_powder |=
            from.y == lowest && world->rules.behaviours[below].motion == MOTION_POWDER;
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            const int x = from.x + around[i].x;
            const int y = from.y + around[i].y;
            const uint8_t material = grid_material(&world->grid, x, y);
            if (!world->rules.bears_load[material]) {
                part->is_held |= is_anchor(&world->rules, material);
                continue;
            }
            const int owner = *owner_at(&world->pieces, x, y);
            if (owner == 0) {
                label(it, x, y);
                cell_list_add(it->stack, x, y);
            } else if (owner >= FIRST_LABEL) {
                /* Only a search that ended early leaves solids beside its own unlabelled. */
                part->is_held |= &it->parts[owner - FIRST_LABEL] != part;
            }
        }
        part->is_held |= part->end - part->first > MAX_PIECE_CELLS;
    }
}

/* Searches from a gap, and notes which parts and other gaps it joined. */
static void look_round(struct collapse *it, struct point gap)
{
    const struct world *world = it->world;
    if (*owner_at(&world->pieces, gap.x, gap.y) != 0 ||
        world->rules.bears_load[grid_material(&world->grid, gap.x, gap.y)]) {
        return;
    }
    const int index = it->count;
    begin_part(it, gap)->is_gap = true;
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const struct point at = {(int16_t)(gap.x + around[i].x), (int16_t)(gap.y + around[i].y)};
        const uint8_t material = grid_material(&world->grid, at.x, at.y);
        if (is_anchor(&world->rules, material)) {
            it->parts[index].is_held = true;
            continue;
        }
        const uint16_t *owner = owner_at(&world->pieces, at.x, at.y);
        if (*owner == 0 && world->rules.bears_load[material]) {
            search_from(it, at);
        }
        if (*owner >= FIRST_LABEL) {
            const int shape = shape_of(it, *owner - FIRST_LABEL);
            it->parts[shape].shape = shape_of(it, index);
        }
    }
}

static size_t size_of(const struct part *part)
{
    return part->is_gap ? 0 : part->end - part->first;
}

static void choose_what_stays(struct collapse *it)
{
    for (int i = 0; i < it->count; i++) {
        it->parts[i].largest = i;
    }
    for (int i = 0; i < it->count; i++) {
        const struct part *part = &it->parts[i];
        int *largest = &it->parts[shape_of(it, i)].largest;
        if (part->is_held) {
            *largest = -1;
        } else if (*largest >= 0 && size_of(part) > size_of(&it->parts[*largest])) {
            *largest = i;
        }
    }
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
static void note_gaps(struct world *world)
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
    note_gaps(world);
    gaps->count = world->settings[SETTING_COLLAPSE] ? gaps->count : 0;
    if (gaps->count == 0 || pieces->search_debt >= SEARCH_BUDGET) {
        return;
    }
    pieces_prepare(world);
    struct collapse it = {
        .world = world, .visited = &pieces->work->visited, .stack = &pieces->work->openings};
    size_t done = 0;
    while (done < gaps->count && it.count + (int)COUNT_OF(around) < MOST_PARTS &&
           it.visited->count < (size_t)4 * MAX_PIECE_CELLS) {
        look_round(&it, gaps->items[done++]);
    }
    pieces->search_debt += (int)it.visited->count;
    for (size_t i = 0; i < it.visited->count; i++) {
        *owner_at(pieces, it.visited->items[i].x, it.visited->items[i].y) = 0;
    }
    choose_what_stays(&it);
    const size_t waiting = gaps->count - done;
    for (int i = 0; i < it.count; i++) {
        const struct part *part = &it.parts[i];
        if (!part->is_gap && !part->is_held &&
            (it.parts[shape_of(&it, i)].largest != i || part->lies_on_powder)) {
            set_free(&it, part);
        }
    }
    for (size_t i = 0; i < waiting; i++) {
        gaps->items[i] = gaps->items[done + i];
    }
    gaps->count = waiting;
    world->destroyed.count = 0; /* crumbs held nothing */
    it.visited->count = 0;
    free(it.parts);
}

static void step_collapse(struct world *world)
{
    pieces_follow_gaps(world);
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
