#include "measure.h"

#include <assert.h>
#include <stdio.h>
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

static cJSON *pack_over(const char *base)
{
    cJSON *pack = cJSON_CreateObject();
    cJSON_AddStringToObject(pack, "base", base);
    return pack;
}

/* It deletes the pack. */
static struct world *create_with(cJSON *pack, const char *scene, int width, int height)
{
    struct error error;
    struct rules *rules = pack_compile(pack, &error);
    cJSON_Delete(pack);
    assert(rules != NULL);
    const struct world_options options = {
        .width = width, .height = height, .seed = DEFAULT_SEED, .scene = scene, .rules = rules};
    struct world *world = world_create(&options, &error);
    assert(world != NULL);
    free(rules);
    return world;
}

struct world *create_world(int width, int height)
{
    return create_with(pack_over("standard"), NULL, width, height);
}

struct world *create_classic_world(int width, int height)
{
    return create_with(pack_over("classic"), NULL, width, height);
}

struct world *create_scene(const char *scene)
{
    return create_with(pack_over("standard"), scene, DEFAULT_WIDTH, DEFAULT_HEIGHT);
}

struct world *create_mixed_world(int width, int height)
{
    cJSON *pack = pack_over("standard");
    cJSON *materials = cJSON_AddArrayToObject(pack, "materials");
    for (int i = 0; i < 64; i++) {
        char text[128];
        snprintf(
            text, sizeof text,
            "{\"name\":\"extra%d\",\"colors\":[\"#808080\"],\"motion\":\"powder\",\"slide\":%d}", i,
            i);
        cJSON_AddItemToArray(materials, cJSON_Parse(text));
    }
    struct world *world = create_with(pack, NULL, width, height);
    assert(world_rules(world)->motions.has_mixed_classes);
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
