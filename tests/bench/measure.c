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

struct world *create_world(int width, int height)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    assert(rules != NULL);
    const struct world_options options = {
        .width = width, .height = height, .seed = DEFAULT_SEED, .rules = rules};
    struct world *world = world_create(&options, &error);
    assert(world != NULL);
    free(rules);
    return world;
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
