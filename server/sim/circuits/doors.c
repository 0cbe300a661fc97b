/* A live door draws back into the cells by its wire, and comes out again when those go dead. */
#include "sim/circuits/part.h"

/* In a step it moves this many cells, or this share of those that have yet to move. */
enum { LEAST_STRIDE = 4, STRIDE_SHARE = 8 };

static size_t stride_of(size_t cells)
{
    return (size_t)min_int(max_int((int)cells / STRIDE_SHARE, LEAST_STRIDE), (int)cells);
}

struct open_door *doors_add(struct circuits *circuits, struct point hinge)
{
    circuits->doors = reserve(circuits->doors, &circuits->door_capacity, circuits->door_count + 1,
                              sizeof *circuits->doors);
    circuits->doors[circuits->door_count] = (struct open_door){.hinge = hinge};
    return &circuits->doors[circuits->door_count++];
}

/* The list for the cells that a door puts away, or NULL if so many more cannot be kept. */
static struct cell_list *store_of(struct circuits *circuits, struct point hinge, size_t more)
{
    struct open_door *found = NULL;
    for (size_t i = 0; i < circuits->door_count; i++) {
        struct open_door *door = &circuits->doors[i];
        more += door->cells.count;
        found = compare_cells(&door->hinge, &hinge) == 0 ? door : found;
    }
    circuits->index->work_left -= (int)circuits->door_count;
    if (more > MAX_CIRCUIT_CELLS || (found == NULL && circuits->door_count == MAX_OPEN_DOORS)) {
        return NULL;
    }
    return &(found != NULL ? found : doors_add(circuits, hinge))->cells;
}

static void reach_round(struct world *world, const struct part *door, struct point from,
                        struct cell_list *cells)
{
    for (int i = 0; i < SIDES_AND_CORNERS; i++) {
        if (part_at(world, beside(from, ways[i])) == door) {
            reach(world, cells, beside(from, ways[i]));
        }
    }
}

void door_open(struct world *world, const struct part *door)
{
    struct cell_list *cells = &world->circuits.index->queue;
    cells->count = 0;
    for (size_t i = 0; i < door->rim.count; i++) {
        reach_round(world, door, door->rim.items[i], cells);
    }
    const size_t staying = cells->count;
    for (size_t next = 0; next < cells->count; next++) {
        reach_round(world, door, cells->items[next], cells);
    }
    unmark_all(&world->marks, cells);
    const size_t stride = stride_of(cells->count - staying);
    const bool can_move = stride > 0 && piece_at(world, cells->items->x, cells->items->y) == NULL;
    struct cell_list *store = can_move ? store_of(&world->circuits, cells->items[0], stride) : NULL;
    for (size_t i = 1; i <= stride && store != NULL; i++) {
        const struct point cell = cells->items[cells->count - i];
        world_put(world, cell.x, cell.y, EMPTY);
        cell_list_add(store, cell.x, cell.y);
    }
}

/* Moves the loose matter at a cell to the nearest air, if that is near enough. */
static bool clear_way(struct world *world, struct point cell)
{
    if (is_air(&world->rules, material_at(world, cell))) {
        return true;
    }
    struct cell_list reached = {0};
    struct cell_list air = {0};
    reach(world, &reached, cell);
    find_air(world, &reached, world->grid.height, 1, &air);
    if (air.count > 0) {
        grid_exchange(&world->grid, cell.x, cell.y, air.items->x, air.items->y);
    }
    free(reached.items);
    free(air.items);
    return air.count > 0;
}

/* It waits for a piece, or for matter with nowhere to go. Ground that was drawn in its way stays.
 */
static void close_further(struct world *world, struct open_door *door, uint8_t material)
{
    for (size_t left = stride_of(door->cells.count); left > 0; left--) {
        const struct point cell = door->cells.items[door->cells.count - 1];
        const bool is_taken = is_solid(&world->rules, material_at(world, cell));
        if (is_taken ? piece_at(world, cell.x, cell.y) != NULL : !clear_way(world, cell)) {
            return;
        }
        if (!is_taken) {
            world_put(world, cell.x, cell.y, material);
        }
        door->cells.count--;
    }
}

/* A door that has lost its hinge is gone. */
void doors_close(struct world *world)
{
    struct circuits *circuits = &world->circuits;
    size_t kept = 0;
    for (size_t i = 0; i < circuits->door_count; i++) {
        struct open_door door = circuits->doors[i];
        const uint8_t material = material_at(world, door.hinge);
        const struct electrics *is = electrics_of(&world->rules, material);
        if (is->action == ACTION_OPEN && material != is->when_on && circuits->index != NULL) {
            close_further(world, &door, material);
        }
        if (is->action == ACTION_OPEN && door.cells.count > 0) {
            circuits->doors[kept++] = door;
        } else {
            free(door.cells.items);
        }
    }
    circuits->door_count = kept;
}
