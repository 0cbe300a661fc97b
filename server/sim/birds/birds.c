/* Keeping the list of birds: adding to it, erasing from it, checking it and showing it. */
#include "sim/birds/birds.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/birds/tiles.h"
#include "sim/sine.h"
#include "sim/state.h"

enum { GLIDING_SPEED = 48 };

static void *widen(void *column, int count, int capacity)
{
    _Static_assert(sizeof(float) == sizeof(int32_t), "all columns are equally wide");
    void *wider = allocate((size_t)capacity + SQUAD_SIZE, sizeof(float));
    if (count > 0) {
        memcpy(wider, column, (size_t)count * sizeof(float));
    }
    free(column);
    return wider;
}

static void widen_columns(struct bird_columns *it, int count, int capacity)
{
    it->x = widen(it->x, count, capacity);
    it->y = widen(it->y, count, capacity);
    it->vx = widen(it->vx, count, capacity);
    it->vy = widen(it->vy, count, capacity);
    it->number = widen(it->number, count, capacity);
}

static void free_columns(struct bird_columns *it)
{
    free(it->x);
    free(it->y);
    free(it->vx);
    free(it->vy);
    free(it->number);
}

void birds_reserve(struct birds *birds, int count)
{
    if (count > birds->capacity) {
        birds->capacity = clamp_int(2 * birds->capacity, count, MAX_BIRDS);
        widen_columns(&birds->all, birds->count, birds->capacity);
        widen_columns(&birds->sorted, 0, birds->capacity);
    }
}

void birds_free(struct birds *birds)
{
    free_columns(&birds->all);
    free_columns(&birds->sorted);
    tiles_destroy(birds->tiles);
    *birds = (struct birds){0};
}

/* Each comparison is false for a NaN. */
static bool bird_is_valid(const struct world *world, int i)
{
    const struct bird_columns *it = &world->birds.all;
    const float top_speed = BIRD_MAX_SPEED + 1; /* clamping is exact only to within rounding */
    return it->x[i] >= 0 && it->x[i] < (float)world->grid.width && it->y[i] >= 0 &&
           it->y[i] < (float)world->grid.height &&
           it->vx[i] * it->vx[i] + it->vy[i] * it->vy[i] <= top_speed * top_speed &&
           it->number[i] >= 0 && it->number[i] < world->birds.count;
}

bool birds_are_valid(const struct world *world)
{
    const struct birds *birds = &world->birds;
    bool *is_taken = allocate((size_t)birds->count + 1, sizeof *is_taken);
    int i = 0;
    while (i < birds->count && bird_is_valid(world, i) && !is_taken[birds->all.number[i]]) {
        is_taken[birds->all.number[i++]] = true;
    }
    free(is_taken);
    return i == birds->count;
}

static bool in_disc(const struct birds_command *disc, int x, int y)
{
    const int64_t dx = x - disc->at.x;
    const int64_t dy = y - disc->at.y;
    return dx * dx + dy * dy <= (int64_t)disc->radius * disc->radius;
}

/* Looks for a cell of the disc that is within the grid and, if it can, in the air. `cell` comes in
   as one that is at least within the grid. */
static struct point find_place(const struct world *world, const struct birds_command *disc,
                               struct point cell, uint32_t key)
{
    const int left = max_int(disc->at.x - disc->radius, 0);
    const int top = max_int(disc->at.y - disc->radius, 0);
    const int width = min_int(disc->at.x + disc->radius + 1, world->grid.width) - left;
    const int height = min_int(disc->at.y + disc->radius + 1, world->grid.height) - top;
    for (int attempt = 0; attempt < PLACING_TRIES; attempt++) {
        const int x = left + dice_below(dice_at(key, attempt, 1), width);
        const int y = top + dice_below(dice_at(key, attempt, 2), height);
        if (in_disc(disc, x, y)) {
            cell = (struct point){(int16_t)x, (int16_t)y};
            if (grid_material(&world->grid, x, y) < world->rules.first_liquid) {
                break;
            }
        }
    }
    return cell;
}

/* Birds released together leave a quarter of the compass out, from `gap` backwards. With no way
   favoured, a crowd would often burst into two flocks. */
static void add_bird(struct birds *birds, struct point cell, int gap, uint32_t key)
{
    enum { PARTS = 256, SPEED = (BIRD_MIN_SPEED + BIRD_MAX_SPEED) / 2 * PARTS };
    const int heading = gap + dice_below(dice_mix(key, 0), FULL_TURN * 3 / 4);
    const int i = birds->count++;
    birds->all.x[i] = (float)(cell.x * PARTS + dice_below(dice_mix(key, 1), PARTS)) / PARTS;
    birds->all.y[i] = (float)(cell.y * PARTS + dice_below(dice_mix(key, 2), PARTS)) / PARTS;
    birds->all.vx[i] = (float)sine(heading + FULL_TURN / 4, SPEED) / PARTS;
    birds->all.vy[i] = (float)sine(heading, SPEED) / PARTS;
    birds->all.number[i] = i;
}

bool birds_release(struct world *world, const struct birds_command *command, uint64_t clock,
                   struct error *error)
{
    struct birds *birds = &world->birds;
    if (command->count > MAX_BIRDS - birds->count) {
        return FAIL(error, "too_many_birds",
                    "a world holds at most %d birds, and this one has %d: no room for %d more",
                    MAX_BIRDS, birds->count, command->count);
    }
    const struct point nearest = {(int16_t)clamp_int(command->at.x, 0, world->grid.width - 1),
                                  (int16_t)clamp_int(command->at.y, 0, world->grid.height - 1)};
    if (!in_disc(command, nearest.x, nearest.y)) {
        return true;
    }
    birds_reserve(birds, birds->count + command->count);
    const uint32_t key =
        dice_at(dice_key(world->seed, clock, PURPOSE_HATCH), command->at.x, command->at.y);
    const int gap = dice_below(key, FULL_TURN);
    for (int i = 0; i < command->count; i++) {
        const uint32_t own = dice_mix(key, (uint32_t)i);
        add_bird(birds, find_place(world, command, nearest, own), gap, own);
    }
    return true;
}

/* Closes the gaps in the birds' numbers, which were below `limit`, and keeps their order. */
static void renumber(struct birds *birds, int limit)
{
    int32_t *new_numbers = allocate((size_t)limit, sizeof *new_numbers);
    for (int i = 0; i < birds->count; i++) {
        new_numbers[birds->all.number[i]] = 1;
    }
    for (int number = 0, next = 0; number < limit; number++) {
        const int is_kept = new_numbers[number];
        new_numbers[number] = next;
        next += is_kept;
    }
    for (int i = 0; i < birds->count; i++) {
        birds->all.number[i] = new_numbers[birds->all.number[i]];
    }
    free(new_numbers);
}

void birds_mark_erased(struct world *world, int x, int y)
{
    struct birds *birds = &world->birds;
    if (birds->erased == NULL) {
        birds->erased = allocate((size_t)world->grid.width * world->grid.height / 8 + 1, 1);
    }
    const int cell = y * world->grid.width + x;
    birds->erased[cell / 8] |= 1U << cell % 8;
}

static bool is_under_eraser(const struct world *world, int bird)
{
    const struct birds *birds = &world->birds;
    const int cell = (int)birds->all.y[bird] * world->grid.width + (int)birds->all.x[bird];
    return (birds->erased[cell / 8] >> cell % 8 & 1) != 0;
}

bool birds_spare_marked(struct world *world)
{
    struct birds *birds = &world->birds;
    bool has_any = false;
    for (int i = 0; birds->erased != NULL && i < birds->count && !has_any; i++) {
        has_any = is_under_eraser(world, i);
    }
    free(birds->erased);
    birds->erased = NULL;
    return has_any;
}

void birds_erase_marked(struct world *world)
{
    struct birds *birds = &world->birds;
    if (birds->erased == NULL) {
        return;
    }
    const int before = birds->count;
    birds->count = 0;
    for (int i = 0; i < before; i++) {
        if (!is_under_eraser(world, i)) {
            copy_bird(&birds->all, birds->count++, &birds->all, i);
        }
    }
    free(birds->erased);
    birds->erased = NULL;
    if (birds->count < before) {
        renumber(birds, before);
    }
}

int world_bird_count(const struct world *world)
{
    return world->birds.count;
}

/* Each bird has a phase and a rate of its own, from 3 to 4 beats a second. */
static uint8_t wing_of(int32_t number, uint64_t age)
{
    const uint32_t own = dice_mix(0, (uint32_t)number);
    const uint32_t rate = (3 * 65536 + (own >> 16)) / TICKS_PER_SECOND;
    return (uint8_t)((own + rate * (uint32_t)age) >> 8);
}

static uint8_t effort_of(float vx, float vy)
{
    const float lack = GLIDING_SPEED - __builtin_sqrtf(vx * vx + vy * vy);
    return (uint8_t)clamp_int((int)(lack * 256 / (GLIDING_SPEED - BIRD_MIN_SPEED)), 0, UINT8_MAX);
}

int world_birds(const struct world *world, struct bird *birds, int limit)
{
    const int count = world->birds.count;
    if (count == 0 || limit <= 0) {
        return 0;
    }
    const int every = (count - 1) / limit + 1;
    const struct bird_columns *it = &world->birds.all;
    for (int i = 0; i < count; i++) {
        if (it->number[i] % every == 0) {
            birds[it->number[i] / every] = (struct bird){
                .x = it->x[i],
                .y = it->y[i],
                .vx = it->vx[i],
                .vy = it->vy[i],
                .wing = wing_of(it->number[i], world->age),
                .effort = effort_of(it->vx[i], it->vy[i]),
            };
        }
    }
    return (count - 1) / every + 1;
}

static void destroy_birds(struct world *world)
{
    birds_free(&world->birds);
}

const struct system birds_system = {
    .since_version = RULES_CLASSIC,
    .step = birds_fly,
    .destroy = destroy_birds,
    .section = &birds_section,
};
