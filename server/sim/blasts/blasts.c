/* Sets off the explosives that were lit. */
#include "sim/blasts/front.h"
#include "sim/commands/footprint.h"
#include "sim/heat/heat.h"

enum {
    VOLUME_PER_CELL = 40, /* of an explosive of the greatest strength */

    /* What one step may spend, in cells. Past it, explosives burn with no blast. */
    STEP_VOLUME = 60000,
    BLAST_OVERHEAD = 64,
    BIRDS_PER_CELL = 16,
};

static const struct blast_front *spread(struct world *world, const struct blast *blast)
{
    struct blasts *it = &world->blasts;
    if (it->front == NULL) {
        it->front = allocate(1, sizeof *it->front);
    }
    blast_spread(world, blast, it->front);
    return it->front;
}

static void explode(struct world *world, struct blast blast)
{
    blast_act(world, &blast, spread(world, &blast));
}

static struct blast blast_from_cell(struct world *world, int x, int y, int radius, uint64_t clock)
{
    struct cell_list *source = &world->blasts.source;
    source->count = 0;
    cell_list_add(source, x, y);
    return (struct blast){source, blast_volume(radius), 100,
                          dice_key(world->seed, clock, PURPOSE_BLAST)};
}

void blast_at(struct world *world, int x, int y, int radius, uint64_t clock)
{
    explode(world, blast_from_cell(world, x, y, radius, clock));
}

void blast_trace(struct world *world, int x, int y, int radius, uint64_t clock,
                 struct run_visitor *visitor)
{
    const struct blast blast = blast_from_cell(world, x, y, radius, clock);
    const struct reached_list *reached = &spread(world, &blast)->reached;
    for (size_t i = 0; i < reached->count; i++) {
        const struct point at = reached->items[i].at;
        unmark(&world->marks, at.x, at.y);
        if (!reached->items[i].stops) {
            visitor->visit(visitor, at.y, at.x, at.x);
        }
    }
}

bool light_explosive(struct world *world, int x, int y)
{
    const struct rules *rules = &world->rules;
    const struct outcome *when_hot =
        &rules->thermals[grid_material(&world->grid, x, y)].above.becomes;
    if (when_hot->chance == 0 || when_hot->material != rules->uses[USE_FIREBALL]) {
        return false;
    }
    heat_set_temperature(world, x, y, MAX_TEMPERATURE);
    return true;
}

static const struct point sides[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

static bool is_packed(const struct world *world, struct point at)
{
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (grid_material(&world->grid, at.x + sides[i].x, at.y + sides[i].y) == EMPTY) {
            return false;
        }
    }
    return true;
}

/* A lump of explosive goes off at once, and a thin trail of it only burns along: the shock passes
   from the lit cell, and then from those with no air beside them. */
static void detonate(struct world *world, struct charge charge, size_t most_cells)
{
    struct cell_list *source = &world->blasts.source;
    source->count = 0;
    cell_list_add(source, charge.at.x, charge.at.y);
    for (size_t next = 0; next < source->count && source->count < most_cells; next++) {
        const struct point from = source->items[next];
        const bool passes_on = next == 0 || is_packed(world, from);
        for (size_t i = 0; i < COUNT_OF(sides) && passes_on; i++) {
            const int x = from.x + sides[i].x;
            const int y = from.y + sides[i].y;
            if (grid_material(&world->grid, x, y) == charge.explosive) {
                world_put(world, x, y, (uint8_t)world->rules.uses[USE_FIREBALL]);
                cell_list_add(source, x, y);
            }
        }
    }
}

/* The kernels find the same charges, but not in the same order. */
static int compare_charges(const void *one, const void *other)
{
    const struct charge *a = one;
    const struct charge *b = other;
    const int order = compare_cells(&a->at, &b->at);
    return order != 0 ? order : a->explosive - b->explosive;
}

static void set_off_charges(struct world *world)
{
    struct blasts *it = &world->blasts;
    struct charges *charges = &it->charges;
    if (charges->count == 0) {
        return;
    }
    qsort(charges->items, charges->count, sizeof *charges->items, compare_charges);
    const uint32_t key = dice_key(world->seed, world->age, PURPOSE_BLAST);
    const int overhead =
        BLAST_OVERHEAD + (world->birds.count + world->bodies.node_count) / BIRDS_PER_CELL;
    int budget = STEP_VOLUME;
    for (size_t n = 0; n < charges->count && budget > 0; n++) {
        const struct charge charge = charges->items[(key & 1U) != 0 ? n : charges->count - 1 - n];
        const int strength = world->rules.mechanics[charge.explosive].strength;
        if (strength > 0 && charge.explosive != world->rules.uses[USE_FIREBALL] &&
            charge.explosive != world->rules.wall) {
            const int hundredths = strength * VOLUME_PER_CELL;
            detonate(world, charge, (size_t)(blast_volume(MAX_BLAST_RADIUS) * 100 / hundredths));
            const int volume = (int)it->source.count * hundredths / 100 + 1;
            explode(world,
                    (struct blast){&it->source, volume, strength, dice_mix(key, (uint32_t)n)});
            budget -= volume + (int)it->source.count + overhead;
        }
    }
    charges->count = 0;
}

static void destroy_blasts(struct world *world)
{
    struct blasts *it = &world->blasts;
    free(it->charges.items);
    free(it->source.items);
    if (it->front != NULL) {
        free(it->front->reached.items);
        for (int i = 0; i < DISTANCE_BUCKETS; i++) {
            free(it->front->waiting[i].items);
        }
        free(it->front);
    }
}

const struct system blasts_system = {
    .since_version = RULES_STANDARD,
    .step = set_off_charges,
    .destroy = destroy_blasts,
};
