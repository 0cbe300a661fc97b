/* Finds places for the loose matter that a piece pushes aside, and lets liquid close in behind it.

   Matter goes only through more loose matter, along the piece's outline, and so never gets into a
   hull. It fills the lowest openings that it finds there: first those that the piece has left, and
   then along the surface. */
#include "sim/pieces/piece.h"

enum { HIGHEST_LIFT = 96, WIDEST_SEARCH = 20000, LARGEST_CARRIED_DROP = 8, HIGHEST_HOLLOW = 4 };

static const struct point sides[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};

struct search {
    struct world *world;
    struct piece_work *work;
    const struct piece *piece;
    int mirror; /* -1 or 1, by the dice */
};

static struct search begin_search(struct world *world, const struct piece *piece)
{
    const uint32_t key = dice_key(world->seed, world->age, PURPOSE_PIECE);
    const uint32_t roll = dice_at(key, piece->box.x, piece->box.y);
    return (struct search){world, world->pieces.work, piece, (roll & 1U) != 0 ? 1 : -1};
}

static void end_search(const struct search *it)
{
    unmark_all(&it->work->seen, &it->work->visited);
    it->work->visited.count = 0;
}

static inline struct point beside(const struct search *it, struct point at, size_t side)
{
    return (struct point){(int16_t)(at.x + sides[side].x * it->mirror),
                          (int16_t)(at.y + sides[side].y)};
}

static uint8_t material_at(const struct search *it, struct point at)
{
    return grid_material(&it->world->grid, at.x, at.y);
}

static inline bool is_loose(const struct search *it, struct point at)
{
    return material_at(it, at) != EMPTY && !is_solid(&it->world->rules, material_at(it, at));
}

static inline bool is_covered(const struct search *it, int x, int y)
{
    return grid_contains(&it->world->grid, x, y) && is_marked(&it->work->covered, x, y);
}

/* Whether a cell is new to the search, which it is then no longer. */
static inline bool visit(const struct search *it, struct point at)
{
    if (is_marked(&it->work->seen, at.x, at.y)) {
        return false;
    }
    mark(&it->work->seen, at.x, at.y);
    cell_list_add(&it->work->visited, at.x, at.y);
    return true;
}

/* Whether a cell will be empty once the piece has moved. */
static inline bool is_opening(const struct search *it, struct point at)
{
    return !is_loose(it, at) &&
           (material_at(it, at) == EMPTY || piece_at(it->world, at.x, at.y) == it->piece) &&
           !is_covered(it, at.x, at.y);
}

static bool is_by_the_piece(const struct search *it, struct point at)
{
    const struct grid *grid = &it->world->grid;
    const int first = max_int(at.x - 1, 0);
    const int last = min_int(at.x + 1, grid->width - 1);
    bool is_by = false;
    for (int y = max_int(at.y - 1, 0); y <= min_int(at.y + 1, grid->height - 1); y++) {
        const uint16_t *owners = owner_at(&it->world->pieces, 0, y);
        const uint16_t tag = it->piece->tag;
        is_by |= (owners[first] == tag) | (owners[at.x] == tag) | (owners[last] == tag) |
                 is_any_marked(&it->work->covered, first, y, last - first + 1);
    }
    return is_by;
}

/* A cell that the piece is about to cover has the piece's old place beside it, and that may be on
   the other side of a thin hull. */
static void offer_openings(const struct search *it, struct point from)
{
    const bool is_overrun = is_covered(it, from.x, from.y);
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const struct point at = beside(it, from, side);
        if (is_opening(it, at) && (!is_overrun || material_at(it, at) == EMPTY) && visit(it, at)) {
            cell_list_add(&it->work->openings, at.x, at.y);
        }
    }
}

/* Visits a cell, which is to be displaced if it is loose and the piece will cover it. */
static bool reach(const struct search *it, struct point at)
{
    const bool is_new = visit(it, at);
    if (is_new && is_loose(it, at) && is_covered(it, at.x, at.y)) {
        cell_list_add(&it->work->displaced, at.x, at.y);
    }
    return is_new;
}

/* Goes through the loose matter that is joined to the cells visited from `next` on. */
static void explore_outline(const struct search *it, size_t next)
{
    struct piece_work *work = it->work;
    for (; next < work->visited.count; next++) {
        const struct point from = work->visited.items[next];
        if (!is_loose(it, from)) {
            continue;
        }
        if (!is_covered(it, from.x, from.y)) {
            offer_openings(it, from);
        }
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            const struct point at = beside(it, from, side);
            if (is_loose(it, at) && !is_marked(&work->seen, at.x, at.y) &&
                is_by_the_piece(it, at)) {
                reach(it, at);
            }
        }
    }
}

/* Goes on from those anywhere, upwards first, until it finds an opening. */
static void explore_further(const struct search *it, size_t first)
{
    struct piece_work *work = it->work;
    struct cell_list *stack = &work->unexplored;
    stack->count = 0;
    for (size_t i = first; i < work->visited.count && work->openings.count == 0; i++) {
        const struct point at = work->visited.items[i];
        if (!is_opening(it, at)) {
            offer_openings(it, at);
            cell_list_add(stack, at.x, at.y);
        }
    }
    const size_t end = work->visited.count + WIDEST_SEARCH;
    while (stack->count > 0 && work->openings.count == 0 && work->visited.count < end) {
        const struct point from = stack->items[--stack->count];
        offer_openings(it, from);
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            const struct point at = beside(it, from, side);
            const bool is_passable =
                is_loose(it, at) || (material_at(it, at) == EMPTY && is_covered(it, at.x, at.y));
            if (is_passable && reach(it, at)) {
                cell_list_add(stack, at.x, at.y);
            }
        }
    }
}

/* Takes the lowest of a list, or the highest if `way` is -1. Of equals it takes the oldest. */
static struct point take_best(struct cell_list *list, int way)
{
    size_t best = 0;
    for (size_t i = 1; i < list->count; i++) {
        best = list->items[i].y * way > list->items[best].y * way ? i : best;
    }
    const struct point it = list->items[best];
    list->count--;
    for (size_t i = best; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
    }
    return it;
}

/* A load of powder rises as it lies. */
static bool lift_to_top(const struct search *it, struct point from)
{
    if (material_at(it, from) < it->world->rules.first_powder) {
        return false;
    }
    for (struct point at = {from.x, (int16_t)(from.y - 1)}; at.y >= from.y - HIGHEST_LIFT; at.y--) {
        if (is_solid(&it->world->rules, material_at(it, at))) {
            return false;
        }
        if (is_opening(it, at) && visit(it, at)) {
            lift_cell(it->world, from, at);
            return true;
        }
    }
    return false;
}

/* What is shut in a hole of the piece goes along with it, to the nearest place that it leaves. Much
   liquid does not, or it would pass a piston. */
static void offer_nearest_vacated(const struct search *it, struct point from)
{
    const struct piece_cell *nearest = NULL;
    int least = INT32_MAX;
    for (int n = 0; n < it->piece->edge_count; n++) {
        const struct piece_cell *cell = &it->piece->cells[it->piece->edge[n]];
        const int distance = abs(cell->at.x - from.x) + abs(cell->at.y - from.y);
        if (distance < least && !is_covered(it, cell->at.x, cell->at.y) &&
            !is_marked(&it->work->seen, cell->at.x, cell->at.y)) {
            nearest = cell;
            least = distance;
        }
    }
    if (nearest != NULL && visit(it, nearest->at)) {
        cell_list_add(&it->work->openings, nearest->at.x, nearest->at.y);
    }
}

/* A chip beside a piston makes no rubble, and nor does the cup that a plug sits in. */
static bool are_rubble(const struct piece *piece, const struct piece *other)
{
    return other != NULL && other != piece && other->is_block &&
           4 * other->cell_count >= piece->cell_count;
}

/* Whether the matter visited from `first` on lies between two blocks. */
static bool is_in_rubble(const struct search *it, size_t first)
{
    for (size_t i = first; i < it->work->visited.count && it->piece->is_block; i++) {
        const struct point from = it->work->visited.items[i];
        for (size_t side = 0; side < COUNT_OF(sides) && is_loose(it, from); side++) {
            const struct point at = beside(it, from, side);
            if (are_rubble(it->piece, piece_at(it->world, at.x, at.y))) {
                return true;
            }
        }
    }
    return false;
}

/* Rubble is not watertight, or blocks would lie on cushions of the liquid between them. */
static void offer_all_vacated(const struct search *it)
{
    for (int i = 0; i < it->piece->cell_count; i++) {
        const struct point at = it->piece->cells[i].at;
        if (!is_covered(it, at.x, at.y) && visit(it, at)) {
            cell_list_add(&it->work->openings, at.x, at.y);
        }
    }
}

static bool is_open_matter(const struct search *it, struct point at)
{
    return is_loose(it, at) && !is_covered(it, at.x, at.y);
}

static bool leads_away(const struct search *it, struct point from)
{
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const struct point at = beside(it, from, side);
        if (is_open_matter(it, at) && !is_marked(&it->work->seen, at.x, at.y)) {
            return true;
        }
    }
    return false;
}

/* A thin wall may step right over some cells, which would then be on its other side. They are those
   along the outline that it cuts off from the rest, and are pushed aside as if it covered them. */
static void cover_what_is_stepped_over(const struct search *it, struct point seed)
{
    struct piece_work *work = it->work;
    const size_t start = work->visited.count;
    visit(it, seed);
    explore_outline(it, start);
    struct cell_list *joined = &work->displaced;
    joined->count = 0;
    for (size_t i = start; i < work->visited.count; i++) {
        const struct point at = work->visited.items[i];
        if (is_open_matter(it, at) && leads_away(it, at)) {
            cell_list_add(joined, at.x, at.y);
        }
    }
    for (size_t next = 0; next < joined->count; next++) {
        const struct point from = joined->items[next];
        if (is_open_matter(it, from) && is_marked(&work->seen, from.x, from.y)) {
            unmark(&work->seen, from.x, from.y);
            for (size_t side = 0; side < COUNT_OF(sides); side++) {
                const struct point at = beside(it, from, side);
                cell_list_add(joined, at.x, at.y);
            }
        }
    }
    while (work->visited.count > start) {
        const struct point at = work->visited.items[--work->visited.count];
        if (joined->count > 0 && is_open_matter(it, at) && is_marked(&work->seen, at.x, at.y)) {
            mark(&work->covered, at.x, at.y);
            cell_list_add(&work->targets, at.x, at.y);
        }
        unmark(&work->seen, at.x, at.y);
    }
}

/* Finds places for all that the piece overruns of the matter that is joined to one cell. */
static bool displace_from(const struct search *it, struct point seed)
{
    struct piece_work *work = it->work;
    if (it->piece->thin_link_count > 0) {
        cover_what_is_stepped_over(it, seed);
    }
    const size_t start = work->visited.count;
    work->openings.count = work->displaced.count = 0;
    visit(it, seed);
    cell_list_add(&work->displaced, seed.x, seed.y);
    explore_outline(it, start);
    for (size_t i = 0; i < work->displaced.count; i++) {
        const struct point from = work->displaced.items[i];
        if (lift_to_top(it, from)) {
            continue;
        }
        if (work->openings.count == 0 && is_in_rubble(it, start)) {
            offer_all_vacated(it);
        }
        if (work->openings.count == 0) {
            explore_further(it, start);
        }
        if (work->openings.count == 0 && (work->visited.count - start <= LARGEST_CARRIED_DROP ||
                                          !is_liquid(&it->world->rules, material_at(it, from)))) {
            offer_nearest_vacated(it, from);
        }
        if (work->openings.count == 0) {
            return false;
        }
        const struct point to = take_best(&work->openings, 1);
        lift_cell(it->world, from, to);
        offer_openings(it, to);
    }
    unmark_all(&work->seen, &work->openings);
    return true;
}

bool plan_displacement(struct world *world, const struct piece *piece)
{
    const struct search it = begin_search(world, piece);
    const struct cell_list *targets = &it.work->targets;
    bool fits = true;
    for (size_t n = 0, count = targets->count; n < count && fits; n++) {
        const struct point at = targets->items[it.mirror > 0 ? n : count - 1 - n];
        if (is_loose(&it, at) && !is_marked(&it.work->seen, at.x, at.y)) {
            fits = displace_from(&it, at);
        }
    }
    end_search(&it);
    return fits;
}

static bool is_wet(const struct search *it, struct point at)
{
    return is_liquid(&it->world->rules, material_at(it, at)) &&
           flight_at(&it->world->thrown, at.x, at.y) == NULL;
}

static bool is_surface(const struct search *it, struct point at)
{
    return is_wet(it, at) && grid_material(&it->world->grid, at.x, at.y - 1) == EMPTY;
}

/* Empty space between liquid and the piece above it. */
static bool is_hollow(const struct search *it, struct point at)
{
    if (material_at(it, at) != EMPTY || is_covered(it, at.x, at.y) ||
        !is_wet(it, (struct point){at.x, (int16_t)(at.y + 1)})) {
        return false;
    }
    int y = at.y - 1;
    while (y > at.y - HIGHEST_HOLLOW && grid_material(&it->world->grid, at.x, y) == EMPTY) {
        y--;
    }
    return is_covered(it, at.x, y);
}

/* Lists the surface of the liquid that is joined to a cell along the outline in `openings`, and the
   hollows under the piece that it touches in `displaced`. */
static void find_hollows(const struct search *it, struct point seed)
{
    struct piece_work *work = it->work;
    work->openings.count = work->displaced.count = 0;
    size_t next = work->visited.count;
    for (visit(it, seed); next < work->visited.count; next++) {
        const struct point from = work->visited.items[next];
        if (material_at(it, from) == EMPTY) {
            cell_list_add(&work->displaced, from.x, from.y);
        } else if (is_surface(it, from)) {
            cell_list_add(&work->openings, from.x, from.y);
        }
        for (int i = 0; i < 9; i++) {
            const struct point at = {(int16_t)(from.x + (i % 3 - 1) * it->mirror),
                                     (int16_t)(from.y + i / 3 - 1)};
            const bool is_past_a_gap =
                !is_solid(&it->world->rules, grid_material(&it->world->grid, at.x, from.y)) ||
                !is_solid(&it->world->rules, grid_material(&it->world->grid, from.x, at.y));
            if (is_past_a_gap &&
                (is_hollow(it, at) || (is_wet(it, at) && !is_marked(&it->work->seen, at.x, at.y) &&
                                       is_by_the_piece(it, at)))) {
                visit(it, at);
            }
        }
    }
}

static void offer_surface_over(const struct search *it, struct point at)
{
    const int highest = at.y - HIGHEST_LIFT;
    while (at.y > highest && is_wet(it, at) && !is_surface(it, at)) {
        at.y--;
    }
    if (is_surface(it, at)) {
        cell_list_add(&it->work->openings, at.x, at.y);
    }
}

/* Peels the surface, from the piece outwards, to fill the hollows that lie below it. */
static void fill_hollows(const struct search *it)
{
    struct piece_work *work = it->work;
    while (work->displaced.count > 0 && work->openings.count > 0) {
        const struct point from = take_best(&work->openings, -1);
        if (!is_surface(it, from)) {
            continue;
        }
        const struct point to = take_best(&work->displaced, 1);
        if (to.y <= from.y) {
            return;
        }
        thrown_forget(&it->world->thrown, to.x, to.y);
        grid_exchange(&it->world->grid, from.x, from.y, to.x, to.y);
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            offer_surface_over(it, beside(it, from, side));
        }
        const struct point above = {to.x, (int16_t)(to.y - 1)};
        if (is_hollow(it, above)) {
            cell_list_add(&work->displaced, above.x, above.y);
        }
    }
}

void fill_wake(struct world *world, const struct piece *piece)
{
    const struct search it = begin_search(world, piece);
    for (size_t i = 0; i < it.work->vacated.count; i++) {
        struct point at = it.work->vacated.items[i];
        for (int n = 1; n < HIGHEST_HOLLOW && grid_material(&world->grid, at.x, at.y + 1) == EMPTY;
             n++) {
            at.y++;
        }
        if (is_hollow(&it, at) && !is_marked(&it.work->seen, at.x, at.y)) {
            find_hollows(&it, at);
            fill_hollows(&it);
        }
    }
    end_search(&it);
}
