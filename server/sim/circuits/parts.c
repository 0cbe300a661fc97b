/* The index of parts. It is a function of the grid alone, however the grid came to be so. */
#include "sim/circuits/part.h"

struct part *part_at(const struct world *world, struct point cell)
{
    struct part **row =
        grid_contains(&world->grid, cell.x, cell.y) ? world->circuits.index->rows[cell.y] : NULL;
    return row != NULL ? row[cell.x] : NULL;
}

static void assign(struct world *world, struct point cell, struct part *part)
{
    struct part ***row = &world->circuits.index->rows[cell.y];
    if (*row == NULL) {
        *row = allocate((size_t)world->grid.width, sizeof(struct part *));
    }
    (*row)[cell.x] = part;
}

static void part_free(struct part *part)
{
    free(part->cells.items);
    free(part->rim.items);
    free(part->terminals);
    free(part);
}

/* Its cells are queued, to be traced again. */
static void forget(struct world *world, struct part *part)
{
    struct part_index *index = world->circuits.index;
    for (size_t i = 0; i < part->cells.count; i++) {
        assign(world, part->cells.items[i], NULL);
        cell_list_add(&index->queue, part->cells.items[i].x, part->cells.items[i].y);
    }
    index->parts[part->number] = index->parts[--index->count];
    index->parts[part->number]->number = part->number;
    part_free(part);
}

static struct place middle_of(const struct point *cells, size_t count)
{
    int64_t x = 0;
    int64_t y = 0;
    for (size_t i = 0; i < count; i++) {
        x += cells[i].x;
        y += cells[i].y;
    }
    return (struct place){(float)x / (float)count, (float)y / (float)count};
}

/* Lists its cells, and marks and lists its rim. */
static void trace_cells(struct world *world, struct part *part, struct point seed)
{
    const struct rules *rules = &world->rules;
    assign(world, seed, part);
    cell_list_add(&part->cells, seed.x, seed.y);
    for (size_t next = 0; next < part->cells.count; next++) {
        for (int i = 0; i < SIDES_AND_CORNERS; i++) {
            const struct point cell = beside(part->cells.items[next], ways[i]);
            const uint8_t other = rules->part_of[material_at(world, cell)];
            if (other == part->first_form && part_at(world, cell) == NULL) {
                assign(world, cell, part);
                cell_list_add(&part->cells, cell.x, cell.y);
            } else if (other != part->first_form && conducts(rules->electrics[other].role)) {
                reach(world, &part->rim, cell);
            }
        }
    }
    cell_list_sort(&part->cells);
    cell_list_sort(&part->rim);
}

/* Takes the marks from one stretch of a rim. */
static struct terminal trace_terminal(struct world *world, struct point seed,
                                      struct cell_list *cells)
{
    struct terminal terminal = {.cell = seed};
    cells->count = 0;
    unmark(&world->marks, seed.x, seed.y);
    cell_list_add(cells, seed.x, seed.y);
    for (size_t next = 0; next < cells->count; next++) {
        const struct point from = cells->items[next];
        terminal.has_output |=
            electrics_of(&world->rules, material_at(world, from))->role == ROLE_OUTPUT;
        for (int i = 0; i < SIDES_AND_CORNERS; i++) {
            const struct point cell = beside(from, ways[i]);
            if (grid_contains(&world->grid, cell.x, cell.y) &&
                is_marked(&world->marks, cell.x, cell.y)) {
                unmark(&world->marks, cell.x, cell.y);
                cell_list_add(cells, cell.x, cell.y);
            }
        }
    }
    terminal.middle = middle_of(cells->items, cells->count);
    return terminal;
}

static void trace_terminals(struct world *world, struct part *part)
{
    struct cell_list cells = {0};
    for (size_t i = 0; i < part->rim.count; i++) {
        const struct point seed = part->rim.items[i];
        if (is_marked(&world->marks, seed.x, seed.y)) {
            part->terminals = reserve(part->terminals, &part->terminal_capacity,
                                      part->terminal_count + 1, sizeof *part->terminals);
            part->terminals[part->terminal_count++] = trace_terminal(world, seed, &cells);
        }
    }
    free(cells.items);
}

/* Adds the part at a cell, if there is one that the index lacks. */
static void trace(struct world *world, struct point seed)
{
    const uint8_t first_form = world->rules.part_of[material_at(world, seed)];
    if (first_form == EMPTY || part_at(world, seed) != NULL) {
        return;
    }
    struct part_index *index = world->circuits.index;
    struct part *part = allocate(1, sizeof *part);
    part->is = &world->rules.electrics[first_form];
    part->first_form = first_form;
    trace_cells(world, part, seed);
    trace_terminals(world, part);
    part->middle = middle_of(part->cells.items, part->cells.count);
    part->is_on = material_at(world, part->cells.items[0]) != first_form;
    part->is_uneven = true;
    index->parts =
        reserve(index->parts, &index->capacity, (size_t)index->count + 1, sizeof(struct part *));
    index->parts[index->count++] = part;
}

static void retrace_changes(struct world *world, const struct cell_list *changes)
{
    struct cell_list *queue = &world->circuits.index->queue;
    queue->count = 0;
    for (size_t n = 0; n < changes->count; n++) {
        const struct point cell = changes->items[n];
        cell_list_add(queue, cell.x, cell.y);
        for (int i = 0; i <= SIDES_AND_CORNERS; i++) {
            struct part *part =
                part_at(world, i < SIDES_AND_CORNERS ? beside(cell, ways[i]) : cell);
            if (part != NULL) {
                forget(world, part);
            }
        }
    }
    for (size_t n = 0; n < queue->count; n++) {
        trace(world, queue->items[n]);
    }
}

static void trace_all(struct world *world)
{
    for (int y = 0; y < world->grid.height; y++) {
        for (int x = 0; x < world->grid.width; x++) {
            trace(world, (struct point){(int16_t)x, (int16_t)y});
        }
    }
}

static int compare_parts(const void *one, const void *other)
{
    return compare_cells((*(struct part *const *)one)->cells.items,
                         (*(struct part *const *)other)->cells.items);
}

bool parts_update(struct world *world)
{
    struct followed_cells *followed = &world->grid.followed[FOLLOWER_CIRCUITS];
    if (followed->needs_search) {
        parts_free(world);
    } else if (followed->changes.count == 0) {
        return false;
    }
    if (world->circuits.index == NULL) {
        marks_prepare(&world->marks, &world->grid);
        world->circuits.index = allocate(1, sizeof(struct part_index));
        world->circuits.index->rows = allocate((size_t)world->grid.height, sizeof(struct part **));
    }
    if (followed->needs_search) {
        trace_all(world);
    } else {
        retrace_changes(world, &followed->changes);
    }
    followed->needs_search = false;
    followed->changes.count = 0;

    struct part_index *index = world->circuits.index;
    if (index->count > 1) {
        qsort(index->parts, (size_t)index->count, sizeof(struct part *), compare_parts);
    }
    for (int i = 0; i < index->count; i++) {
        index->parts[i]->number = i;
    }
    return true;
}

void parts_free(struct world *world)
{
    struct part_index *index = world->circuits.index;
    if (index == NULL) {
        return;
    }
    for (int i = 0; i < index->count; i++) {
        part_free(index->parts[i]);
    }
    for (int y = 0; y < world->grid.height; y++) {
        free(index->rows[y]);
    }
    free(index->parts);
    free(index->rows);
    free(index->queue.items);
    free(index->next_delays.items);
    free(index);
    world->circuits.index = NULL;
}
