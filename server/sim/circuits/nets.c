/* Joins the conductors into nets, as disjoint sets. */
#include "sim/circuits/part.h"

enum { MOST_CROSSING_TERMINALS = 16 };

static int root_of(struct part *const *parts, int number)
{
    while (parts[number]->net != number) {
        number = parts[number]->net = parts[parts[number]->net]->net;
    }
    return number;
}

static int net_at(const struct world *world, struct point cell)
{
    return root_of(world->circuits.index->parts, part_at(world, cell)->number);
}

static void join(const struct world *world, struct point one, struct point other)
{
    const int net = net_at(world, one);
    world->circuits.index->parts[net_at(world, other)]->net = net;
}

/* The cosine of the angle between two terminals, as seen from the middle of their part. */
static float alignment(const struct part *part, size_t one, size_t other)
{
    const struct place middle = part->middle;
    const struct place a = part->terminals[one].middle;
    const struct place b = part->terminals[other].middle;
    return ((a.x - middle.x) * (b.x - middle.x) + (a.y - middle.y) * (b.y - middle.y)) /
           (distance_between(a, middle) * distance_between(b, middle) + 0.01F);
}

static size_t opposite_of(const struct part *part, size_t terminal)
{
    size_t opposite = terminal;
    for (size_t i = 0; i < part->terminal_count; i++) {
        if (alignment(part, terminal, i) < alignment(part, terminal, opposite)) {
            opposite = i;
        }
    }
    return opposite;
}

/* Each wire goes on as the one that lies most nearly across from it. */
static void cross(const struct world *world, const struct part *part)
{
    for (size_t i = 0; i < part->terminal_count && part->terminal_count <= MOST_CROSSING_TERMINALS;
         i++) {
        const size_t opposite = opposite_of(part, i);
        if (opposite_of(part, opposite) == i) {
            join(world, part->terminals[i].cell, part->terminals[opposite].cell);
        }
    }
}

void nets_find(const struct world *world)
{
    const struct part_index *index = world->circuits.index;
    for (int i = 0; i < index->count; i++) {
        index->parts[i]->net = i;
    }
    for (int i = 0; i < index->count; i++) {
        const struct part *part = index->parts[i];
        for (size_t n = 0; n < part->rim.count && conducts(part->is->role); n++) {
            join(world, part->cells.items[0], part->rim.items[n]);
        }
        if (part->is->role == ROLE_CROSSING) {
            cross(world, part);
        }
    }
    for (int i = 0; i < index->count; i++) {
        struct part *part = index->parts[i];
        part->net = root_of(index->parts, i);
        for (size_t n = 0; n < part->terminal_count; n++) {
            part->terminals[n].net = net_at(world, part->terminals[n].cell);
        }
    }
}
