#include <inttypes.h>

#include "base/memory.h"
#include "command_schedule.h"
#include "export.h"
#include "sim/rules/rules.h"
#include "text/command_json.h"
#include "text/pack.h"

struct st_world {
    struct world *inner;
    struct command_schedule schedule;
};

static struct rules *compile_rules(const char *materials, struct error *error)
{
    if (materials == NULL) {
        return pack_compile(NULL, error);
    }
    cJSON *pack = json_parse_object(bytes_of_string(materials), error);
    struct rules *rules = pack != NULL ? pack_compile(pack, error) : NULL;
    cJSON_Delete(pack);
    return rules;
}

static struct world *create_inner(const struct st_world_options *given, struct error *error)
{
    struct rules *rules = compile_rules(given->materials, error);
    const struct world_options options = {
        .width = given->width != 0 ? given->width : DEFAULT_WIDTH,
        .height = given->height != 0 ? given->height : DEFAULT_HEIGHT,
        .seed = given->seed != 0 || given->allow_seed_zero ? given->seed : DEFAULT_SEED,
        .scene = given->scene,
        .rules = rules,
    };
    struct world *inner = rules != NULL ? world_create(&options, error) : NULL;
    free(rules);
    return inner;
}

struct st_world *st_world_create(const struct st_world_options *options, struct st_error *error)
{
    static const struct st_world_options defaults = {0};
    struct error cause;
    struct world *inner = create_inner(options != NULL ? options : &defaults, &cause);
    if (inner == NULL) {
        export_error(error, &cause);
        return NULL;
    }
    struct st_world *world = allocate(1, sizeof *world);
    world->inner = inner;
    return world;
}

void st_world_destroy(struct st_world *world)
{
    if (world != NULL) {
        schedule_free(&world->schedule);
        world_destroy(world->inner);
        free(world);
    }
}

/* Leaves `*tick` alone if the command names none. */
static bool read_command(const struct world *inner, struct bytes text, struct command *command,
                         int64_t *tick, struct error *error)
{
    cJSON *json = json_parse_object(text, error);
    const bool is_read = json != NULL &&
                         json_int64(json, "tick", 0, JSON_MAX_INTEGER, tick, error) &&
                         command_from_json(json, world_rules(inner), command, error);
    cJSON_Delete(json);
    return is_read;
}

static bool take_command(struct st_world *world, struct bytes text, struct error *error)
{
    const int64_t now = (int64_t)world_tick(world->inner);
    const int64_t earliest = now == 0 ? 0 : now + 1;
    int64_t tick = earliest;
    struct command command;
    if (!read_command(world->inner, text, &command, &tick, error)) {
        return false;
    }
    if (tick < earliest) {
        return FAIL(error, "stale_tick", "\"tick\" is %" PRId64 ", and the next is %" PRId64, tick,
                    earliest);
    }
    if (tick == 0) {
        return world_apply(world->inner, &command, 0, error);
    }
    schedule_add(&world->schedule, (uint64_t)tick, text);
    return true;
}

bool st_world_apply(struct st_world *world, const char *command, struct st_error *error)
{
    struct error cause;
    return take_command(world, bytes_of_string(command), &cause) || export_error(error, &cause);
}

/* Each was checked when it was given. One that no longer fits the world does nothing. */
static void apply_due_commands(struct st_world *world)
{
    const uint64_t tick = world_tick(world->inner) + 1;
    for (struct buffer text; schedule_take(&world->schedule, tick, &text); buffer_free(&text)) {
        struct command command;
        struct error ignored;
        if (read_command(world->inner, buffer_bytes(&text), &command, &(int64_t){0}, &ignored)) {
            world_apply(world->inner, &command, tick, &ignored);
        }
    }
}

void st_world_step(struct st_world *world, uint64_t ticks)
{
    for (; ticks > 0; ticks--) {
        apply_due_commands(world);
        world_step(world->inner);
    }
}

struct st_picture st_world_picture(struct st_world *world)
{
    return export_picture(world_picture(world->inner), world_tick(world->inner));
}

void st_world_temperatures(struct st_world *world, int16_t *tenths)
{
    const struct picture *picture = world_picture(world->inner);
    for (int y = 0; y < picture->height; y++) {
        world_temperatures(world->inner, 0, y, picture->width, &tenths[(size_t)y * picture->width]);
    }
}

int st_world_material(const struct st_world *world, const char *name)
{
    return rules_find(world_rules(world->inner), name);
}
