/* What a blast does to the cells, nodes and birds that it has reached. */
#include "sim/blasts/front.h"
#include "sim/bodies/springs.h"

enum {
    BEARING_STEPS = 8,     /* a cell is thrown the way that the blast came over this many steps */
    FIREBALL_PERCENT = 40, /* of the volume: the first air that it reaches, wherever that is */

    RAY_PERCENT = 35,     /* by which the speed varies with the bearing, in the open */
    RAYS = 5,             /* in an eighth of a turn, roughly */
    LUCK_PERCENT = 30,    /* and from cell to cell */
    SCATTER_PERCENT = 12, /* of a cell's speed, across its way */
};

/* A fall from a height h reaches a speed in proportion to √h, so with this a blast of any size
   throws things a few times as far as it reaches. */
static const float speed_per_root_reach = 36;
static const float least_speed = 45; /* in cells a second: a weaker push moves nothing */

/* Past this, a longer barrel adds nothing. */
static const float most_confinement = 2.5F;

/* What lies further out leaves faster, up to where the blast is spent. Otherwise the inner cells
   would run into the outer ones, and all would fly as one thin shell. */
static const float inner_share = 0.45F;
static const float outer_gain = 1.5F;

/* Matter goes less straight outwards than towards the open air, which is what digs a crater. */
static const float outward_share = 0.5F;
static const float venting_share = 1.1F;

struct shape {
    struct place centre;
    struct place vent; /* the mean bearing of the air that it reached: short if that is all round */
    float reach;
    float open_reach;  /* what it would be with nothing solid in the way */
    float confinement; /* the one over the other */
    float speed;       /* at the source */
};

static struct place bearing(struct place from, struct place to)
{
    const float length = distance_between(from, to);
    return length > 0 ? (struct place){(to.x - from.x) / length, (to.y - from.y) / length}
                      : (struct place){0, 0};
}

static struct place centre_of(const struct cell_list *cells)
{
    int64_t x = 0;
    int64_t y = 0;
    for (size_t i = 0; i < cells->count; i++) {
        x += cells->items[i].x;
        y += cells->items[i].y;
    }
    return (struct place){(float)x / (float)cells->count, (float)y / (float)cells->count};
}

/* By how much a charge is longer than a lump of as many cells. */
static float elongation_of(const struct cell_list *cells, struct place centre)
{
    float longest = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const float length = 2 * distance_between(centre, place_of(cells->items[i]));
        longest = length > longest ? length : longest;
    }
    return bounded(longest - 1.5F * __builtin_sqrtf((float)cells->count), 0, longest);
}

static struct shape shape_of(const struct world *world, const struct blast *blast,
                             const struct reached_list *reached)
{
    struct shape it = {.centre = centre_of(blast->source)};
    float air = 0;
    for (size_t nth = 0; nth < reached->count; nth++) {
        const struct reached *cell = &reached->items[nth];
        if (cell->distance > 0 && grid_material(&world->grid, cell->at.x, cell->at.y) == EMPTY) {
            const struct place way = bearing(it.centre, place_of(cell->at));
            it.vent = (struct place){it.vent.x + way.x, it.vent.y + way.y};
            air++;
        }
    }
    it.vent = air > 0 ? (struct place){it.vent.x / air, it.vent.y / air} : (struct place){0, -1};
    it.reach = 1 + (float)reached->items[reached->count - 1].distance / STRAIGHT_STEP;
    it.open_reach = 1 + __builtin_sqrtf((float)blast->volume * 7 / 22);
    const float length = it.reach + elongation_of(blast->source, it.centre);
    it.confinement = bounded(length / it.open_reach, 1, most_confinement);
    it.speed = speed_per_root_reach * __builtin_sqrtf(it.open_reach * it.confinement);
    return it;
}

static void throw_reached(struct world *world, const struct blast *blast, const struct shape *shape,
                          const struct reached *all, const struct reached *cell, uint32_t roll)
{
    const struct reached *earlier = cell;
    for (int i = 0; i < BEARING_STEPS; i++) {
        earlier = &all[earlier->from];
    }
    const struct place outward = bearing(place_of(earlier->at), place_of(cell->at));
    const float share_left = (float)cell->left / (float)blast->volume;
    const float openness = (most_confinement - shape->confinement) / (most_confinement - 1);
    /* In a barrel all of the shot leaves together. */
    const float way_out =
        openness * bounded((float)cell->distance / STRAIGHT_STEP / shape->open_reach, 0, 0.7F) +
        (1 - openness) * 0.35F;
    const float speed =
        shape->speed * __builtin_sqrtf(share_left) * (inner_share + outer_gain * way_out);
    if (speed <= least_speed) {
        return;
    }
    /* Neighbours share their luck, or collisions would soon even it out. So ejecta form rays. */
    const struct place ray = bearing(shape->centre, place_of(cell->at));
    const uint32_t ray_roll = dice_at(blast->key, (int)(ray.x * RAYS), (int)(ray.y * RAYS));
    const float luck = (float)dice_around(ray_roll, RAY_PERCENT) * openness +
                       (float)dice_around(roll, LUCK_PERCENT);
    const float along = speed * (1 + luck / 100);
    const float across = speed * (float)dice_around(dice_mix(roll, 1), SCATTER_PERCENT) / 100;
    const struct place way = {outward.x * outward_share + shape->vent.x * venting_share,
                              outward.y * outward_share + shape->vent.y * venting_share};
    throw_cell(world, cell->at.x, cell->at.y, along * way.x - across * way.y,
               along * way.y + across * way.x);
}

/* `air` counts the cells of air that it has passed. */
static void act_on_cell(struct world *world, const struct blast *blast, const struct shape *shape,
                        const struct reached *all, const struct reached *cell, int *air)
{
    const struct rules *rules = &world->rules;
    const int x = cell->at.x;
    const int y = cell->at.y;
    const uint32_t roll = dice_at(blast->key + 1, x, y);
    if (is_solid(rules, grid_material(&world->grid, x, y))) {
        world_break(world, x, y, roll);
    }
    if (!is_air(rules, grid_material(&world->grid, x, y))) {
        throw_reached(world, blast, shape, all, cell, dice_mix(roll, 0));
        return;
    }
    const int air_percent = (*air)++ * 100 / blast->volume;
    const int left_percent = cell->left * 100 / blast->volume;
    const int raggedness = dice_below(roll << 8, FIREBALL_PERCENT);
    if (rules->uses[USE_FIREBALL] != NO_MATERIAL &&
        air_percent < FIREBALL_PERCENT / 2 + raggedness && left_percent >= raggedness) {
        world_put(world, x, y, (uint8_t)rules->uses[USE_FIREBALL]);
    }
}

/* The velocity that the blast gives to something at a place, if it came there. */
static bool kick_at(const struct world *world, const struct shape *shape, struct place place, int x,
                    int y, struct place *kick)
{
    if (!is_marked(&world->marks, x, y)) {
        return false;
    }
    const float fade = bounded(1 - distance_between(shape->centre, place) / shape->reach, 0.2F, 1);
    const struct place way = bearing(shape->centre, place);
    *kick = (struct place){way.x * shape->speed * fade, way.y * shape->speed * fade};
    return true;
}

static void kick_nodes(struct world *world, const struct shape *shape)
{
    for (int i = 0; i < world->bodies.node_count; i++) {
        struct node *it = &world->bodies.nodes[i];
        struct place kick;
        if (!it->is_pinned &&
            kick_at(world, shape, node_place(it), cell_of(it->x), cell_of(it->y), &kick)) {
            it->vx = bounded(it->vx + kick.x, -MAX_NODE_SPEED, MAX_NODE_SPEED);
            it->vy = bounded(it->vy + kick.y, -MAX_NODE_SPEED, MAX_NODE_SPEED);
        }
    }
}

/* A bird has a top speed, so it is only turned away and hurried. */
static void kick_birds(struct world *world, const struct shape *shape)
{
    const struct bird_columns *all = &world->birds.all;
    for (int i = 0; i < world->birds.count; i++) {
        const struct place place = {all->x[i], all->y[i]};
        struct place kick;
        if (kick_at(world, shape, place, (int)place.x, (int)place.y, &kick)) {
            const struct place way = bearing((struct place){0, 0}, kick);
            all->vx[i] = way.x * BIRD_MAX_SPEED;
            all->vy[i] = way.y * BIRD_MAX_SPEED;
        }
    }
}

void blast_act(struct world *world, const struct blast *blast, const struct blast_front *front)
{
    const struct reached *all = front->reached.items;
    const struct shape shape = shape_of(world, blast, &front->reached);
    if (shape.speed > 2 * least_speed) {
        kick_nodes(world, &shape);
        kick_birds(world, &shape);
    }
    int air = 0;
    for (size_t nth = 0; nth < front->reached.count; nth++) {
        const struct reached *cell = &all[nth];
        unmark(&world->marks, cell->at.x, cell->at.y);
        if (!light_explosive(world, cell->at.x, cell->at.y) && !cell->stops) {
            act_on_cell(world, blast, &shape, all, cell, &air);
        }
    }
    blast_throw_pieces(world, blast, front, shape.speed);
}
