/* Sets off the explosives that were lit. */
#include "sim/blasts/front.h"
#include "sim/commands/footprint.h"
#include "sim/heat/heat.h"

enum {
    VOLUME_PER_CELL = 40, /* of an explosive of the greatest strength */

    /* Powder is covered under so many loose cells, or under a roof so near. */
    LEAST_COVER = 4,
    HIGHEST_ROOF = 12,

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

static bool is_covered(const struct world *world, struct point at)
{
    for (int up = 1, loose = 0; up <= HIGHEST_ROOF; up++) {
        const uint8_t above = grid_material(&world->grid, at.x, at.y - up);
        loose += !is_air(&world->rules, above) || above == world->rules.uses[USE_FIREBALL];
        if (is_solid(&world->rules, above) || loose == LEAST_COVER) {
            return true;
        }
    }
    return false;
}

/* The kernels find the same charges, but not in the same order. */
static int compare_charges(const void *one, const void *other)
{
    const struct charge *a = one;
    const struct charge *b = other;
    const int order = compare_cells(&a->at, &b->at);
    return order != 0 ? order : a->explosive - b->explosive;
}

/* Cells that were lit together make one blast. */
static bool spend_charge(struct charges *charges, int x, int y, uint8_t explosive)
{
    const struct charge wanted = {{(int16_t)x, (int16_t)y}, explosive, false};
    struct charge *it =
        bsearch(&wanted, charges->items, charges->count, sizeof wanted, compare_charges);
    if (it == NULL || it->is_spent) {
        return false;
    }
    it->is_spent = true;
    return true;
}

/* A solid or a heap goes off at once, and a trail of powder burns along: the shock passes through
   loose cells only where they are covered. */
static void detonate(struct world *world, struct charge charge, size_t most_cells)
{
    const uint8_t fireball = (uint8_t)world->rules.uses[USE_FIREBALL];
    struct cell_list *source = &world->blasts.source;
    source->count = 0;
    cell_list_add(source, charge.at.x, charge.at.y);
    for (size_t next = 0; next < source->count && source->count < most_cells; next++) {
        const struct point from = source->items[next];
        const bool passes_on = is_solid(&world->rules, charge.explosive) || is_covered(world, from);
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const int x = from.x + sides[i].x;
            const int y = from.y + sides[i].y;
            const uint8_t material = grid_material(&world->grid, x, y);
            if ((material == charge.explosive && passes_on) ||
                (material == fireball &&
                 spend_charge(&world->blasts.charges, x, y, charge.explosive))) {
                world_note_loss(world, x, y, fireball);
                world_put(world, x, y, fireball);
                cell_list_add(source, x, y);
            }
        }
    }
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
            charge.explosive != world->rules.wall &&
            spend_charge(charges, charge.at.x, charge.at.y, charge.explosive)) {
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
