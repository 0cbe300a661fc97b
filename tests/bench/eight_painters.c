#include "eight_painters.h"

#include "measure.h"
#include "sim/dice.h"
#include "sim/rules/rules.h"

enum {
    TICKS_PER_COMMAND = 2,
    COMMANDS_PER_LEG = 45, /* a painter heads for a new place every second and a half */
};

const struct fixture eight_painters_fixtures[FIXTURE_COUNT] = {
    {"wall", 60, 180, 120, 4},
    {"wall", 400, 200, 140, 4},
    {"wall", 220, 250, 130, 4},
    {"wall", 480, 290, 100, 4},
    {"pit", 0, DEFAULT_HEIGHT - 2, DEFAULT_WIDTH, 2},
};

struct world *eight_painters_create(void)
{
    struct world *world = create_world(DEFAULT_WIDTH, DEFAULT_HEIGHT);
    for (size_t i = 0; i < FIXTURE_COUNT; i++) {
        const struct fixture *it = &eight_painters_fixtures[i];
        const struct paint paint = {material_named(world, it->material), .density = 100};
        const struct rect_command rect = {
            .paint = paint, .corner = {it->x, it->y}, .width = it->width, .height = it->height};
        apply_command(world, &(struct command){.type = COMMAND_RECT, .rect = rect}, 0);
    }
    return world;
}

/* One coordinate, below `limit`, on straight legs between random places. */
static int16_t wander(uint32_t key, int limit, uint32_t moment)
{
    const uint32_t leg = moment / COMMANDS_PER_LEG;
    const int from = dice_below(dice_mix(key, leg), limit);
    const int to = dice_below(dice_mix(key, leg + 1), limit);
    return (int16_t)(from + (to - from) * (int)(moment % COMMANDS_PER_LEG) / COMMANDS_PER_LEG);
}

struct point eight_painters_place(int painter, uint32_t moment)
{
    return (struct point){
        wander(dice_at(DEFAULT_SEED, painter, 0), DEFAULT_WIDTH, moment),
        wander(dice_at(DEFAULT_SEED, painter, 1), DEFAULT_HEIGHT / 3, moment),
    };
}

bool eight_painters_command(const struct world *world, int painter, uint64_t tick,
                            struct command *command)
{
    if ((tick + painter) % TICKS_PER_COMMAND != 0) {
        return false;
    }
    const uint32_t moment = (uint32_t)(tick / TICKS_PER_COMMAND);
    const uint8_t material = material_named(world, painter < PAINTER_COUNT / 2 ? "sand" : "water");
    command->type = COMMAND_BRUSH;
    command->brush = (struct brush_command){
        .paint = {material, .density = world_rules(world)->behaviours[material].pour},
        .radius = PAINTER_RADIUS,
        .point_count = 2,
        .points = {eight_painters_place(painter, moment),
                   eight_painters_place(painter, moment + 1)},
    };
    return true;
}

void eight_painters_step(struct world *world)
{
    const uint64_t tick = world_tick(world) + 1;
    struct command command;
    for (int painter = 0; painter < PAINTER_COUNT; painter++) {
        if (eight_painters_command(world, painter, tick, &command)) {
            apply_command(world, &command, tick);
        }
    }
    world_step(world);
}
