/* The circuits' section of a snapshot. docs/formats.md has the layout. */
#include "sim/cells/cell_bytes.h"
#include "sim/circuits/part.h"

static void write_circuits(struct buffer *out, const struct world *world)
{
    const struct circuits *it = &world->circuits;
    if (it->delays.count > 0 || it->door_count > 0) {
        put_varint(out, it->delays.count);
    }
    for (size_t i = 0; i < it->delays.count; i++) {
        put_cell(out, it->delays.items[i].gate);
        put_u64(out, it->delays.items[i].answers);
    }
    for (size_t i = 0; i < it->door_count; i++) {
        const struct open_door *door = &it->doors[i];
        put_cell(out, door->hinge);
        put_varint(out, door->cells.count);
        for (size_t n = 0; n < door->cells.count; n++) {
            put_cell(out, door->cells.items[n]);
        }
    }
}

static void read_delays(struct reader *in, const struct grid *grid, struct delay_lines *lines)
{
    for (int left = get_at_most(in, MAX_CIRCUIT_CELLS); left > 0 && !in->failed; left--) {
        struct delay_line line = {.gate = get_cell(in, grid)};
        line.answers = get_u64(in);
        in->failed |= lines->count > 0 &&
                      compare_cells(&lines->items[lines->count - 1].gate, &line.gate) >= 0;
        lines->items = reserve(lines->items, &lines->capacity, lines->count + 1, sizeof line);
        lines->items[lines->count++] = line;
    }
}

static void read_circuits(struct reader *in, struct world *world)
{
    struct circuits *it = &world->circuits;
    read_delays(in, &world->grid, &it->delays);
    int room = MAX_CIRCUIT_CELLS;
    while (in->rest.size > 0 && !in->failed && it->door_count < MAX_OPEN_DOORS) {
        struct open_door *door = doors_add(it, get_cell(in, &world->grid));
        const int count = get_at_most(in, room);
        in->failed |= count == 0;
        room -= count;
        for (int i = 0; i < count && !in->failed; i++) {
            const struct point cell = get_cell(in, &world->grid);
            cell_list_add(&door->cells, cell.x, cell.y);
        }
    }
    in->failed |= it->delays.count == 0 && it->door_count == 0;
}

const struct state_section circuits_section = {11, "circuits", write_circuits, read_circuits};
