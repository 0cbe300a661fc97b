#include "sim/actors/actors.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/actors/lightning.h"
#include "sim/cells/paint.h"
#include "sim/pieces/handling.h"
#include "sim/rules/material_map.h"
#include "sim/sine.h"

static bool is_on_duty(struct duty duty, uint64_t age)
{
    return duty.period == 0 || (int)((age + duty.period - duty.start) % duty.period) < duty.length;
}

static bool is_target(const struct world *world, const struct actor *actor, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    const enum motion motion = world->rules.behaviours[material].motion;
    return actor->target == ANYTHING_LOOSE ? motion == MOTION_LIQUID || motion == MOTION_POWDER
                                           : material == actor->target;
}

static uint8_t pattern_at(const struct actor *actor, int x, int y)
{
    const struct area area = actor->area;
    return area_contains(area, x, y) ? actor->pattern[(y - area.y) * area.width + x - area.x]
                                     : EMPTY;
}

static bool is_vacant(const struct world *world, int x, int y)
{
    return grid_contains(&world->grid, x, y) && grid_material(&world->grid, x, y) == EMPTY;
}

/* How many of `cells` the chance picks in this step. Choosing so many places at random costs far
   less than a roll for each cell. */
static int count_picks(int cells, int chance, uint32_t key)
{
    return (int)(((int64_t)cells * chance + dice_below(key, CERTAIN)) / CERTAIN);
}

static struct point pick(struct area area, uint32_t key, int n)
{
    /* What the column leaves of the roll picks the row, which saves a division. */
    const uint32_t roll = dice_mix(key, (uint32_t)n);
    return (struct point){(int16_t)(area.x + dice_below(roll, area.width)),
                          (int16_t)(area.y + dice_below(roll * (uint32_t)area.width, area.height))};
}

static void sprinkle(struct world *world, struct actor *actor, uint32_t key)
{
    for (int n = count_picks(area_size(actor->area), actor->chance, key); n > 0; n--) {
        const struct point at = pick(actor->area, key, n);
        if (is_target(world, actor, at.x, at.y)) {
            world_put(world, at.x, at.y, actor->material);
        }
    }
}

static void stock(struct world *world, struct actor *actor, uint32_t key)
{
    if (creatures_count(&world->creatures, actor->material) < actor->size) {
        sprinkle(world, actor, key);
    }
}

static void soak(struct world *world, struct actor *actor, uint32_t key)
{
    for (int n = count_picks(area_size(actor->area), actor->chance, key); n > 0; n--) {
        const struct point at = pick(actor->area, key, n);
        if (is_target(world, actor, at.x, at.y) &&
            grid_material(&world->grid, at.x, at.y + 1) == actor->material) {
            world_put(world, at.x, at.y, EMPTY);
        }
    }
}

static void rot(struct world *world, struct actor *actor, uint32_t key)
{
    const int picks = count_picks(area_size(actor->area), actor->chance, key);
    for (int n = world->pieces.count > 0 ? picks : 0; n > 0; n--) {
        const struct point at = pick(actor->area, key, n);
        const struct piece *piece = piece_at(world, at.x, at.y);
        if (piece != NULL && is_target(world, actor, at.x, at.y)) {
            world_put(world, at.x, at.y, EMPTY);
        }
    }
}

static void loosen(struct world *world, struct actor *actor, uint32_t key)
{
    (void)key;
    const struct area area = actor->area;
    for (int i = 0; i < area_size(area) && world->pieces.count < actor->size; i++) {
        const struct point at = {(int16_t)(area.x + i % area.width),
                                 (int16_t)(area.y + i / area.width)};
        if (is_target(world, actor, at.x, at.y) && piece_at(world, at.x, at.y) == NULL) {
            struct error error;
            pieces_loosen(world, at, &error);
            return;
        }
    }
}

/* How far right of its area a cloud is. It leaves the world whole before it comes in again. */
static int cloud_shift(const struct world *world, const struct actor *cloud, uint64_t age)
{
    const int lead = cloud->area.x + cloud->area.width;
    return (int)((lead + age / cloud->size) % (world->grid.width + cloud->area.width)) - lead;
}

static void move_cloud(struct world *world, const struct actor *cloud, int shift)
{
    const struct area area = cloud->area;
    const int end = min_int(area.x + area.width, world->grid.width - shift);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = max_int(area.x - 1, -shift); x < end; x++) {
            const uint8_t found = grid_material(&world->grid, x + shift, y);
            const uint8_t wanted = pattern_at(cloud, x, y);
            if (found != wanted && (found == EMPTY || found == pattern_at(cloud, x + 1, y))) {
                world_put(world, x + shift, y, wanted);
            }
        }
    }
}

static void drift(struct world *world, struct actor *cloud, uint32_t key)
{
    const struct area area = cloud->area;
    const int shift = cloud_shift(world, cloud, world->age);
    if (world->age % cloud->size == 0) {
        /* The step that takes it round also wipes its last column off the right edge. */
        const bool has_wrapped = shift == -(area.x + area.width);
        move_cloud(world, cloud, has_wrapped ? world->grid.width - area.x : shift);
    }
    if (!is_on_duty(cloud->duty, world->age)) {
        return;
    }
    const struct area underside = {area.x + shift, area.y + area.height, area.width, 1};
    for (int n = count_picks(area.width, cloud->chance, key); n > 0; n--) {
        const struct point at = pick(underside, key, n);
        if (is_vacant(world, at.x, at.y)) {
            world_put(world, at.x, at.y, cloud->material);
        }
    }
}

static bool has_grown(const struct world *world, const struct actor *actor, int x, int y)
{
    const uint8_t wanted = pattern_at(actor, x, y);
    return wanted != EMPTY && grid_material(&world->grid, x, y) == wanted;
}

/* Soil that is damp is still soil. */
static bool is_or_dries_to(const struct rules *rules, uint8_t material, uint8_t ground)
{
    const struct outcome *dried = &rules->thermals[material].above.becomes;
    return material == ground || (dried->chance > 0 && dried->material == ground);
}

static bool has_foothold(const struct world *world, const struct actor *actor, int x, int y)
{
    /* Corners count, since a thin branch is joined by nothing else. */
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (has_grown(world, actor, x + dx, y + dy)) {
                return true;
            }
        }
    }
    return is_or_dries_to(&world->rules, grid_material(&world->grid, x, y + 1), actor->material);
}

static void regrow(struct world *world, struct actor *actor, uint32_t key)
{
    for (int n = count_picks(area_size(actor->area), actor->chance, key); n > 0; n--) {
        const struct point at = pick(actor->area, key, n);
        const uint8_t wanted = pattern_at(actor, at.x, at.y);
        if (is_target(world, actor, at.x, at.y)) {
            actor->wait = actor->size;
            return;
        }
        if (wanted != EMPTY && is_vacant(world, at.x, at.y) &&
            has_foothold(world, actor, at.x, at.y)) {
            world_put(world, at.x, at.y, wanted);
        }
    }
}

static uint64_t fingerprint_of(const struct grid *grid, struct area area)
{
    uint64_t hash = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = &grid->materials[grid_index(grid, area.x, y)];
        hash = hash_extended(hash, (struct bytes){row, (size_t)area.width});
        hash ^= hash >> 32;
    }
    return hash;
}

static void restore_pattern(struct world *world, const struct actor *actor)
{
    const struct area area = actor->area;
    if (actor->target == ANYTHING_LOOSE) {
        pieces_erase_within(world, area);
    }
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (is_vacant(world, x, y) || is_target(world, actor, x, y)) {
                world_put(world, x, y, pattern_at(actor, x, y));
            }
        }
    }
}

static void refill(struct world *world, struct actor *actor, uint32_t key)
{
    (void)key;
    const uint64_t now = fingerprint_of(&world->grid, actor->area);
    actor->still_steps =
        now == actor->fingerprint ? min_int(actor->still_steps + 1, REFILL_STILL_STEPS) : 0;
    actor->fingerprint = now;
    if (actor->still_steps == REFILL_STILL_STEPS && actor->wait == 0) {
        restore_pattern(world, actor);
        actor->still_steps = 0;
        actor->wait = REFILL_CYCLE_STEPS + 1;
    }
}

static void rebuild(struct world *world, struct actor *actor, uint32_t key)
{
    (void)key;
    restore_pattern(world, actor);
}

static struct point on_figure_of_eight(struct area area, uint64_t age)
{
    const uint32_t angle = (uint32_t)(age % LAP_STEPS) * FULL_TURN / LAP_STEPS;
    return (struct point){(int16_t)(area.x + area.width / 2 + sine(angle, area.width / 2)),
                          (int16_t)(area.y + area.height / 2 + sine(2 * angle, area.height / 2))};
}

static void brush(struct world *world, struct actor *actor, uint32_t key)
{
    (void)key;
    const struct brush_command stroke = {
        .paint = {.material = actor->material, .density = (uint8_t)(actor->chance * 100 / CERTAIN)},
        .radius = actor->size,
        .point_count = 2,
        .points = {on_figure_of_eight(actor->area, world->age),
                   on_figure_of_eight(actor->area, world->age + 1)},
    };
    paint_brush(world, &stroke, world->age);
}

static void strike(struct world *world, struct actor *actor, uint32_t key)
{
    lightning_strike(world, actor, key);
}

static const struct kind {
    void (*act)(struct world *world, struct actor *actor, uint32_t key);
    bool has_pattern;
    bool never_rests; /* it minds its own duty and wait */
    int min_size;
    int max_size;
    bool needs_pieces;
} kinds[ACTOR_KIND_COUNT] = {
    [ACTOR_SPRINKLE] = {.act = sprinkle},
    [ACTOR_SOAK] = {.act = soak},
    [ACTOR_CLOUD] = {.act = drift,
                     .has_pattern = true,
                     .never_rests = true,
                     .min_size = 1,
                     .max_size = MAX_ACTOR_STEPS},
    [ACTOR_LIGHTNING] = {.act = strike},
    [ACTOR_REGROW] = {.act = regrow, .has_pattern = true, .max_size = MAX_ACTOR_STEPS},
    [ACTOR_REFILL] = {.act = refill, .has_pattern = true, .never_rests = true},
    [ACTOR_BRUSH] = {.act = brush, .max_size = MAX_BRUSH_RADIUS},
    [ACTOR_REBUILD] = {.act = rebuild, .has_pattern = true},
    [ACTOR_LOOSEN] = {.act = loosen, .max_size = MAX_PIECES, .needs_pieces = true},
    [ACTOR_ROT] = {.act = rot},
    [ACTOR_STOCK] = {.act = stock, .max_size = MAX_CREATURES},
};

static void actors_act(struct world *world)
{
    const uint32_t key = dice_key(world->seed, world->age, PURPOSE_ACTOR);
    for (int i = 0; i < world->actors.count; i++) {
        struct actor *actor = &world->actors.all[i];
        const struct kind *kind = &kinds[actor->kind];
        if (kind->never_rests || (actor->wait == 0 && is_on_duty(actor->duty, world->age))) {
            kind->act(world, actor, dice_mix(key, (uint32_t)i));
        }
        actor->wait = max_int(actor->wait - 1, 0);
    }
}

void actors_yield(struct actors *actors)
{
    for (int i = 0; i < actors->count; i++) {
        if (actors->all[i].kind == ACTOR_BRUSH) {
            actors->all[i].wait = YIELD_STEPS;
        }
    }
}

static bool is_within(int value, int low, int high)
{
    return value >= low && value <= high;
}

static bool fits_grid(struct area area, const struct grid *grid)
{
    return area.x >= 0 && area.y >= 0 && is_within(area.width, 1, grid->width - area.x) &&
           is_within(area.height, 1, grid->height - area.y);
}

static bool knows_materials(const struct actor *actor, const struct rules *rules)
{
    for (int i = 0; actor->pattern != NULL && i < area_size(actor->area); i++) {
        if (!rules_has(rules, actor->pattern[i])) {
            return false;
        }
    }
    const bool may_be_loose = actor->kind != ACTOR_LIGHTNING;
    return rules_has(rules, actor->material) &&
           (actor->target == ANYTHING_LOOSE ? may_be_loose : rules_has(rules, actor->target));
}

static bool suits_rules(const struct actor *actor, const struct rules *rules)
{
    return !kinds[actor->kind].needs_pieces || rules->version >= pieces_system.since_version;
}

bool actor_is_valid(const struct actor *actor, const struct world *world)
{
    if ((unsigned)actor->kind >= ACTOR_KIND_COUNT || !fits_grid(actor->area, &world->grid)) {
        return false;
    }
    const struct kind *kind = &kinds[actor->kind];
    const struct duty duty = actor->duty;
    return is_within(duty.period, 0, MAX_ACTOR_STEPS) && is_within(duty.start, 0, duty.period) &&
           is_within(duty.length, 0, duty.period) && is_within(actor->chance, 0, CERTAIN) &&
           is_within(actor->size, kind->min_size, kind->max_size) &&
           is_within(actor->wait, 0, MAX_ACTOR_STEPS) &&
           is_within(actor->still_steps, 0, REFILL_STILL_STEPS) &&
           is_within(actor->target, 0, ANYTHING_LOOSE) && suits_rules(actor, &world->rules) &&
           (actor->pattern != NULL) == kind->has_pattern && knows_materials(actor, &world->rules);
}

static void destroy_actors(struct world *world)
{
    for (int i = 0; i < world->actors.count; i++) {
        free(world->actors.all[i].pattern);
    }
}

/* One that has lost a material goes with it. */
static void convert_actors(struct world *world, const struct world *old,
                           const struct material_map *map)
{
    for (int i = 0; i < old->actors.count; i++) {
        const struct actor *was = &old->actors.all[i];
        const bool has_target = was->target != ANYTHING_LOOSE;
        if (!map->is_kept[was->material] || (has_target && !map->is_kept[was->target]) ||
            !suits_rules(was, &world->rules)) {
            continue;
        }
        struct actor *it = &world->actors.all[world->actors.count++];
        *it = *was;
        it->material = map->ids[was->material];
        it->target = has_target ? map->ids[was->target] : ANYTHING_LOOSE;
        if (was->pattern != NULL) {
            it->pattern = allocate((size_t)area_size(it->area), 1);
            for (int cell = 0; cell < area_size(it->area); cell++) {
                it->pattern[cell] = map->ids[was->pattern[cell]];
            }
        }
    }
}

const struct system actors_system = {
    .since_version = RULES_CLASSIC,
    .step = actors_act,
    .destroy = destroy_actors,
    .section = &actors_section,
    .convert = convert_actors,
};
