#include "measure.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

#include "sim/rules/rules.h"
#include "text/pack.h"

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static struct world *create_over(const char *base, int width, int height)
{
    struct error error;
    cJSON *pack = cJSON_CreateObject();
    cJSON_AddStringToObject(pack, "base", base);
    struct rules *rules = pack_compile(pack, &error);
    cJSON_Delete(pack);
    assert(rules != NULL);
    const struct world_options options = {
        .width = width, .height = height, .seed = DEFAULT_SEED, .rules = rules};
    struct world *world = world_create(&options, &error);
    assert(world != NULL);
    free(rules);
    return world;
}

struct world *create_world(int width, int height)
{
    return create_over("standard", width, height);
}

struct world *create_classic_world(int width, int height)
{
    return create_over("classic", width, height);
}

uint8_t material_named(const struct world *world, const char *name)
{
    const int id = rules_find(world_rules(world), name);
    assert(id >= 0);
    return (uint8_t)id;
}

void apply_command(struct world *world, const struct command *command, uint64_t tick)
{
    struct error error;
    const bool is_applied = world_apply(world, command, tick, &error);
    assert(is_applied);
}
