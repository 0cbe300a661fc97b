/* One step of the birds. Tile by tile, each squad samples its neighbours, looks out for harm,
   steers and moves. All see the others as the step found them, so none gains by going first. */
#include <string.h>

#include "base/numbers.h"
#include "sim/birds/squad.h"
#include "sim/birds/tiles.h"
#include "sim/state.h"

enum {
    LOOK_AHEAD = 17, /* cells, as are the next two */
    WING_ROOM = 5,
    FEAR_RADIUS = TILE_SIZE * 3 / 2,
    SWERVING = 600, /* cells/s², as are the next three */
    FLEEING = 1800,
    SURFACING = 400,
    HOMING = 170,
    STEPS_A_SEED = 120 * TICKS_PER_SECOND, /* for each bird, on average */
    MOST_SOWERS = 240,                     /* a larger flock drops no more than this many would */
    SEED_SPACING = 8,                      /* cells, as is the next */
    ROOT_DEPTH = 40,
};

struct arrow {
    float x;
    float y;
};

/* The sorted birds of a tile and the eight round it, as three runs. */
struct neighbours {
    int first[3];
    int count[3];
};

static struct neighbours neighbours_of(const struct tiles *tiles, int column, int row)
{
    struct neighbours it = {0};
    for (int y = max_int(row - 1, 0); y <= min_int(row + 1, tiles->rows - 1); y++) {
        const int32_t *first_bird = &tiles->first_bird[(ptrdiff_t)y * tiles->columns];
        const int run = y - row + 1;
        it.first[run] = first_bird[max_int(column - 1, 0)];
        it.count[run] = first_bird[min_int(column + 2, tiles->columns)] - it.first[run];
    }
    return it;
}

/* Takes all of a few neighbours, and of many an even spread from a seeded start. */
static void sample(struct squad *squad, const struct neighbours *near)
{
    enum { PARTS = 256 };
    const int above = near->count[0];
    const int not_below = above + near->count[1];
    const int total = not_below + near->count[2];
    const int count = min_int(total, MAX_SAMPLES);
    const int stride = max_int(total * (PARTS / MAX_SAMPLES), PARTS);
    const int start = dice_below(dice_mix(squad->key, (uint32_t)squad->first), stride);
    const int offsets[3] = {near->first[0], near->first[1] - above, near->first[2] - not_below};
    for (int i = 0; i < count; i++) {
        const int place = (int)((unsigned)(start + i * stride) / PARTS);
        squad->samples[i] = place + offsets[(place >= above) + (place >= not_below)];
    }
    squad->sample_count = count;
    squad->share = (float)stride / PARTS;
}

/* More than any cell's firmness outside the grid, which not even a bird within a wall may leave. */
static inline int firmness_at(const struct world *world, float x, float y)
{
    const struct grid *grid = &world->grid;
    if (x < 0 || y < 0 || (int)x >= grid->width || (int)y >= grid->height) {
        return SIGHT_FIRMNESS + 1;
    }
    return world->birds.tiles->sights[grid_material(grid, (int)x, (int)y)] & SIGHT_FIRMNESS;
}

/* How many cells of air lie along a heading: LOOK_AHEAD or more if the way is open. It tries every
   other cell, and in the next step the ones between. */
static int clearance(const struct world *world, struct arrow from, struct arrow heading)
{
    int distance = 1 + (int)(world->age % 2);
    while (distance < LOOK_AHEAD && firmness_at(world, from.x + heading.x * (float)distance,
                                                from.y + heading.y * (float)distance) == 0) {
        distance += 2;
    }
    return distance;
}

static struct arrow direction_of(float x, float y)
{
    const float scale = 1 / __builtin_sqrtf(x * x + y * y + 0.01F);
    return (struct arrow){x * scale, y * scale};
}

/* Moves a bird away from what it is skimming along. */
static struct arrow keep_off(const struct world *world, struct arrow place, struct arrow right)
{
    const struct arrow tip = {right.x * WING_ROOM, right.y * WING_ROOM};
    const int side = (firmness_at(world, place.x - tip.x, place.y - tip.y) > 0) -
                     (firmness_at(world, place.x + tip.x, place.y + tip.y) > 0);
    const float force = (float)(side * SWERVING) / 2;
    return (struct arrow){right.x * force, right.y * force};
}

/* Turns a bird whose way is blocked to the more open side, and the harder the nearer it is. */
static struct arrow swerve(const struct world *world, int i)
{
    const struct bird_columns *birds = &world->birds.sorted;
    const struct arrow place = {birds->x[i], birds->y[i]};
    if (firmness_at(world, place.x, place.y) > 0) {
        return (struct arrow){0, place.y > LOOK_AHEAD ? -SURFACING : 0};
    }
    const struct arrow ahead = direction_of(birds->vx[i], birds->vy[i]);
    const int room = clearance(world, place, ahead);
    const struct arrow right = {-ahead.y, ahead.x};
    if (room >= LOOK_AHEAD) {
        return keep_off(world, place, right);
    }
    const int lead = clearance(world, place, direction_of(ahead.x + right.x, ahead.y + right.y)) -
                     clearance(world, place, direction_of(ahead.x - right.x, ahead.y - right.y));
    const bool goes_right = lead != 0 ? lead > 0 : birds->number[i] % 2 == 0;
    const float force =
        (float)((goes_right ? SWERVING : -SWERVING) * (2 * LOOK_AHEAD - room)) / (2 * LOOK_AHEAD);
    return (struct arrow){right.x * force, right.y * force};
}

/* Fear fades with distance from the heat, or the tiles would show as a square hole in a flock. */
static struct arrow flee(float x, float y)
{
    const struct arrow away = direction_of(x, y);
    const float nearness = 1 - (x * away.x + y * away.y) / FEAR_RADIUS;
    const float force = nearness > 0 ? nearness * FLEEING : 0;
    return (struct arrow){away.x * force, away.y * force};
}

static void look_out(const struct world *world, const struct surroundings *around,
                     struct squad *squad)
{
    memset(squad->dodge_x, 0, sizeof squad->dodge_x);
    memset(squad->dodge_y, 0, sizeof squad->dodge_y);
    for (int lane = 0; !around->is_clear && lane < squad->count; lane++) {
        const struct arrow force = swerve(world, squad->first + lane);
        squad->dodge_x[lane] = force.x;
        squad->dodge_y[lane] = force.y;
    }
    for (int lane = 0; around->hot_tiles > 0 && lane < squad->count; lane++) {
        const int i = squad->first + lane;
        const struct arrow force =
            flee(squad->before->x[i] - around->heat_x, squad->before->y[i] - around->heat_y);
        squad->dodge_x[lane] += force.x;
        squad->dodge_y[lane] += force.y;
    }
}

/* Moves one way at a time, so as not to slip through a diagonal wall, and bounces off a bump. */
static void move(const struct world *world, const struct squad *squad, bool is_clear)
{
    const float seconds = 1.0F / TICKS_PER_SECOND;
    const struct bird_columns before = *squad->before;
    const struct bird_columns after = *squad->after;
    for (int i = squad->first; i < squad->first + squad->count; i++) {
        float x = before.x[i] + after.vx[i] * seconds;
        float y = before.y[i] + after.vy[i] * seconds;
        if (!is_clear) {
            const int within = firmness_at(world, before.x[i], before.y[i]);
            if (firmness_at(world, x, before.y[i]) > within) {
                x = before.x[i];
                after.vx[i] = -after.vx[i];
            }
            if (firmness_at(world, x, y) > within) {
                y = before.y[i];
                after.vy[i] = -after.vy[i];
            }
        }
        after.x[i] = x;
        after.y[i] = y;
        after.number[i] = before.number[i];
    }
}

/* Draws birds in from the world's edges, or a flock would end up doing laps along them. */
static float homing(int place, int size, int margin)
{
    const int depth = max_int(margin - place, 0) - max_int(place - (size - margin), 0);
    return (float)(HOMING * clamp_int(depth, -margin, margin)) / (float)margin;
}

static struct arrow pull_at(const struct world *world, int x, int y)
{
    const struct grid *grid = &world->grid;
    const int margin = min_int(min_int(grid->width, grid->height) / 3 + 1, 5 * TILE_SIZE);
    struct arrow pull = {homing(x, grid->width, margin), homing(y, grid->height, margin)};
    if (world->wind.strength > 0) {
        const struct wind_velocity wind = wind_at(&world->wind, (float)x, (float)y);
        const float carry = (float)world->settings[SETTING_CARRY] * 0.02F;
        pull.x += wind.x * carry;
        pull.y += wind.y * carry;
    }
    return pull;
}

static void fly_tile(struct world *world, struct squad *squad, int column, int row)
{
    struct tiles *tiles = world->birds.tiles;
    const int32_t *first_bird = &tiles->first_bird[row * tiles->columns + column];
    const struct neighbours near = neighbours_of(tiles, column, row);
    const struct surroundings around = tiles_look_round(tiles, &world->grid, column, row);
    const struct arrow pull =
        pull_at(world, column * TILE_SIZE + TILE_SIZE / 2, row * TILE_SIZE + TILE_SIZE / 2);
    squad->pull_x = pull.x;
    squad->pull_y = pull.y;
    for (squad->first = first_bird[0]; squad->first < first_bird[1]; squad->first += SQUAD_SIZE) {
        squad->count = min_int(first_bird[1] - squad->first, SQUAD_SIZE);
        sample(squad, &near);
        look_out(world, &around, squad);
        world->kernel->steer(squad);
        move(world, squad, around.is_clear);
    }
}

/* Whether a seed dropped from a cell would land on dry ground, and not near another or a plant. So
   seeds never fill a lake or pile up, however long the birds fly. */
static bool is_worth_sowing(const struct world *world, int x, int y)
{
    const struct grid *grid = &world->grid;
    while (grid_material(grid, x, y) < world->rules.first_liquid) {
        y++; /* the border is wall, so this ends */
    }
    const uint8_t *sights = world->birds.tiles->sights;
    bool is_worth = true;
    /* Ground has no air beneath it, as a tree's crown does. */
    for (int deep = y; deep < min_int(y + ROOT_DEPTH, grid->height); deep++) {
        is_worth &= grid_material(grid, x, deep) >= world->rules.first_powder;
    }
    for (int near_y = y - SEED_SPACING; near_y <= y + SEED_SPACING; near_y++) {
        for (int near_x = x - SEED_SPACING; near_x <= x + SEED_SPACING; near_x++) {
            is_worth &= !grid_contains(grid, near_x, near_y) ||
                        (sights[grid_material(grid, near_x, near_y)] & SIGHT_SOWN) == 0;
        }
    }
    return is_worth;
}

static void sow(struct world *world, uint32_t key)
{
    const struct birds *birds = &world->birds;
    if (birds->tiles->seed < 0 ||
        dice_below(dice_mix(key, 0), STEPS_A_SEED) >= min_int(birds->count, MOST_SOWERS)) {
        return;
    }
    const int sower = dice_below(dice_mix(key, 1), birds->count);
    const int x = (int)birds->all.x[sower];
    const int y = (int)birds->all.y[sower];
    if (grid_material(&world->grid, x, y) == EMPTY && is_worth_sowing(world, x, y)) {
        world_put(world, x, y, (uint8_t)birds->tiles->seed);
    }
}

void birds_fly(struct world *world)
{
    struct birds *birds = &world->birds;
    if (birds->count == 0) {
        return;
    }
    if (birds->tiles == NULL) {
        birds->tiles = tiles_create(&world->grid, &world->rules);
    }
    tiles_begin_step(birds->tiles, birds);
    struct squad squad = {
        .before = &birds->sorted,
        .after = &birds->all,
        .separation = (float)world->settings[SETTING_SEPARATION] * 70,
        .alignment = (float)world->settings[SETTING_ALIGNMENT] * 0.44F,
        .cohesion = (float)world->settings[SETTING_COHESION] * 0.2F,
        .key = dice_key(world->seed, world->age, PURPOSE_FLOCK),
    };
    /* The first bird not yet flown names the next tile, so that empty ones cost nothing. */
    for (int i = 0; i < birds->count;) {
        const int column = (int)birds->sorted.x[i] / TILE_SIZE;
        const int row = (int)birds->sorted.y[i] / TILE_SIZE;
        fly_tile(world, &squad, column, row);
        i = birds->tiles->first_bird[row * birds->tiles->columns + column + 1];
    }
    sow(world, dice_key(world->seed, world->age, PURPOSE_SOW));
}
