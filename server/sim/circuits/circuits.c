/* A step of the circuits: sensors read, nets take power, devices act, and gates work out what they
   will give in the next step. */
#include "sim/circuits/part.h"

enum { DEVICE_BUDGET = 400000 }; /* cells that the devices may look at in a step */

/* Whether a cell can go from one form to the other with its heat left as it is. */
static bool take_heat_alike(const struct thermal *a, const struct thermal *b)
{
    return !a->has_temperature && !b->has_temperature && a->kind == b->kind &&
           coldest_of(a) == coldest_of(b) && hottest_of(a) == hottest_of(b);
}

static void show(struct world *world, struct part *part, bool is_on)
{
    const struct rules *rules = &world->rules;
    if (part->is->when_on == EMPTY || (is_on == part->is_on && !part->is_uneven)) {
        return;
    }
    part->is_on = is_on;
    part->is_uneven = false;
    const uint8_t form = is_on ? part->is->when_on : part->first_form;
    const struct heat_field heat = world_heat(world);
    const bool keeps_heat =
        take_heat_alike(&rules->thermals[part->first_form], &rules->thermals[part->is->when_on]);
    for (size_t i = 0; i < part->cells.count; i++) {
        const struct point cell = part->cells.items[i];
        if (material_at(world, cell) == form) {
            continue;
        }
        if (keeps_heat) {
            grid_store(&world->grid, cell.x, cell.y, form, rules->hidden[form]);
        } else {
            put_new_cell(&heat, cell.x, cell.y, form, rules->hidden[form],
                         temperature_at(&heat, cell.x, cell.y));
        }
    }
}

/* A sensor powers all that touches it, and a gate only its outputs. */
static void give_power(struct world *world, struct part *part)
{
    struct part **parts = world->circuits.index->parts;
    const struct electrics *is = part->is;
    if (is->role == ROLE_SOURCE) {
        parts[part->net]->net_is_live = true;
    } else if (is_sensor(is->role)) {
        show(world, part, sensor_reading(world, part) >= (part->is_on ? is->off_below : is->on_at));
    }
    for (size_t i = 0; i < part->terminal_count && part->is_on; i++) {
        if (is_sensor(is->role) || (is_gate(is->role) && part->terminals[i].has_output)) {
            parts[part->terminals[i].net]->net_is_live = true;
        }
    }
}

static bool answer_of(const struct part_index *index, const struct part *gate)
{
    int inputs = 0;
    int live = 0;
    for (size_t i = 0; i < gate->terminal_count; i++) {
        if (!gate->terminals[i].has_output) {
            inputs++;
            live += index->parts[gate->terminals[i].net]->net_is_live;
        }
    }
    switch (gate->is->role) {
    case ROLE_AND:
        return live > 0 && live == inputs;
    case ROLE_OR:
        return live > 0;
    case ROLE_NOT:
        return live == 0;
    default:
        return live % 2 == 1;
    }
}

static int compare_delays(const void *cell, const void *line)
{
    return compare_cells(cell, &((const struct delay_line *)line)->gate);
}

/* Takes in a gate's answer, and gives the one that is due. A line is kept only while its answers
   differ from what the gate shows. */
static bool delayed(struct circuits *circuits, const struct part *gate, bool answer)
{
    const struct delay_lines *lines = &circuits->delays;
    const struct delay_line *line =
        gate->is->delay > 1 && lines->count > 0
            ? bsearch(gate->cells.items, lines->items, lines->count, sizeof *line, compare_delays)
            : NULL;
    const uint64_t all = (UINT64_C(1) << gate->is->delay) - 1;
    const uint64_t steady = gate->is_on ? all : 0;
    const uint64_t answers = ((line != NULL ? line->answers : steady) << 1 | answer) & all;
    if (answers != 0 && answers != all) {
        struct delay_lines *next = &circuits->index->next_delays;
        next->items = reserve(next->items, &next->capacity, next->count + 1, sizeof *next->items);
        next->items[next->count++] = (struct delay_line){gate->cells.items[0], answers};
    }
    return answers >> (gate->is->delay - 1) != 0;
}

static void step_parts(struct world *world, struct part_index *index)
{
    struct circuits *circuits = &world->circuits;
    for (int i = 0; i < index->count; i++) {
        index->parts[i]->net_is_live = false;
    }
    for (int i = 0; i < index->count; i++) {
        give_power(world, index->parts[i]);
    }
    index->next_delays.count = 0;
    for (int i = 0; i < index->count; i++) {
        struct part *part = index->parts[i];
        if (conducts(part->is->role)) {
            show(world, part, index->parts[part->net]->net_is_live);
        } else if (is_gate(part->is->role)) {
            show(world, part, delayed(circuits, part, answer_of(index, part)));
        }
    }
    const struct delay_lines spent = circuits->delays;
    circuits->delays = index->next_delays;
    index->next_delays = spent;

    index->work_left = DEVICE_BUDGET;
    for (int i = 0; i < index->count && index->work_left > 0; i++) {
        if (index->parts[i]->is_on && index->parts[i]->is->action != ACTION_NONE) {
            device_act(world, index->parts[i]);
        }
    }
}

static void step_circuits(struct world *world)
{
    struct circuits *circuits = &world->circuits;
    struct followed_cells *followed = &world->grid.followed[FOLLOWER_CIRCUITS];
    if (followed->count == 0 || followed->count > MAX_CIRCUIT_CELLS) {
        parts_free(world);
        followed->changes.count = 0;
        followed->needs_search = followed->count > 0;
        circuits->delays.count = 0;
    } else {
        if (parts_update(world)) {
            nets_find(world);
        }
        step_parts(world, circuits->index);
    }
    doors_close(world);
}

void circuits_press(struct world *world, struct point at)
{
    const struct rules *rules = &world->rules;
    const uint8_t pressed =
        grid_contains(&world->grid, at.x, at.y) ? rules->part_of[material_at(world, at)] : EMPTY;
    const uint8_t becomes = rules->electrics[pressed].when_pressed;
    if (becomes == EMPTY) {
        return;
    }
    const struct heat_field heat = world_heat(world);
    struct cell_list cells = {0};
    marks_prepare(&world->marks, &world->grid);
    reach(world, &cells, at);
    for (size_t next = 0; next < cells.count; next++) {
        const struct point from = cells.items[next];
        put_new_cell(&heat, from.x, from.y, becomes, rules->hidden[becomes],
                     temperature_at(&heat, from.x, from.y));
        for (int i = 0; i < SIDES_AND_CORNERS; i++) {
            const uint8_t other = rules->part_of[material_at(world, beside(from, ways[i]))];
            if (other == pressed || other == becomes) {
                reach(world, &cells, beside(from, ways[i]));
            }
        }
    }
    unmark_all(&world->marks, &cells);
    free(cells.items);
}

static void destroy_circuits(struct world *world)
{
    parts_free(world);
    for (size_t i = 0; i < world->circuits.door_count; i++) {
        free(world->circuits.doors[i].cells.items);
    }
    free(world->circuits.doors);
    free(world->circuits.delays.items);
}

const struct system circuits_system = {
    .since_version = RULES_STANDARD,
    .step = step_circuits,
    .destroy = destroy_circuits,
    .section = &circuits_section,
};
