#include "fuzz.h"

#include <stdio.h>
#include <string.h>

#include "codec/snapshot/snapshot.h"
#include "sim/figures.h"
#include "text/pack.h"

enum { NAME_SIZE = 512, MAX_PAGE_BYTES = 1 << 17 };

/* NOLINTBEGIN(readability-*): libFuzzer sets these names and types. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    if (strcmp((*argv)[*argc - 1], "corpus") == 0) {
        plant_seeds();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_input((struct bytes){data, size});
    return 0;
}
/* NOLINTEND(readability-*) */

void plant(struct bytes seed)
{
    static int count;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "corpus/seed-%d", ++count);
    FILE *file = fopen(name, "wb");
    assert(file != NULL);
    fwrite(seed.data, 1, seed.size, file);
    fclose(file);
}

void read_examples(const char *page, void (*take)(struct bytes example))
{
    static char text[MAX_PAGE_BYTES];
    char name[NAME_SIZE];
    snprintf(name, sizeof name, DOCS "%s", page);
    FILE *file = fopen(name, "rb");
    assert(file != NULL);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    int count = 0;
    for (const char *start = strchr(text, '{'); start != NULL; start = strchr(start + 1, '{')) {
        const char *end = NULL;
        cJSON *json = cJSON_ParseWithOpts(start, &end, false);
        if (json != NULL) {
            take((struct bytes){(const uint8_t *)start, (size_t)(end - start)});
            start = end - 1;
            count++;
        }
        cJSON_Delete(json);
    }
    assert(count > 0);
}

const struct rules *default_rules(void)
{
    static struct rules *rules;
    struct error error;
    if (rules == NULL) {
        rules = pack_compile(NULL, &error);
    }
    return rules;
}

struct world *blank_world(const struct rules *rules)
{
    struct error error;
    return world_create(&(struct world_options){FUZZ_WIDTH, FUZZ_HEIGHT, .rules = rules}, &error);
}

struct world *lively_world(uint32_t seed)
{
    static const struct command figures[] = {
        {COMMAND_BIRDS, .birds = {{12, 4}, .radius = 3, .count = 3}},
        {COMMAND_ROPE, .body = {{2, 2}, {20, 2}, 300 * ONE, ONE, ONE, .node_count = 3}},
    };
    struct error error;
    struct world *world = random_world(seed, FUZZ_WIDTH, FUZZ_HEIGHT);
    const bool is_lively =
        world_apply(world, &figures[0], 0, &error) && world_apply(world, &figures[1], 0, &error);
    assert(is_lively);
    return world;
}

void exercise(struct world *world)
{
    world_step(world);
    world_step(world);
    struct figures figures = {0};
    world_figures(world, 1, &figures);
    figures_free(&figures);
    world_set_tick(world, 0); /* it may have passed the last that can be written */

    struct error error;
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    struct world *copy = snapshot_read(buffer_bytes(&snapshot), &error);
    if (copy == NULL) {
        fprintf(stderr, "%s\n", error.message);
    }
    assert(copy != NULL && state_checksum(copy) == state_checksum(world));
    world_destroy(copy);
    buffer_free(&snapshot);
}
