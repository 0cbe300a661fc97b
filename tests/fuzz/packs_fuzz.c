/* Material packs. One that compiles must run, with each of its materials beside others. */
#include "fuzz.h"
#include "text/pack.h"

void plant_seeds(void)
{
    read_examples("materials.md", plant);
}

static void run_pack(const struct rules *rules)
{
    struct error error;
    struct world *world = blank_world(rules);
    for (int id = 0, place = 0; id < MATERIAL_IDS; id++) {
        if (rules_has(rules, id)) {
            const struct rect_command cell = {{(uint8_t)id, .density = 100},
                                              {place % FUZZ_WIDTH, place / FUZZ_WIDTH},
                                              1,
                                              .height = 1};
            (void)world_apply(world, &(struct command){COMMAND_RECT, .rect = cell}, 0, &error);
            place++;
        }
    }
    exercise(world);
    world_destroy(world);
}

void try_input(struct bytes input)
{
    struct error error;
    cJSON *json = json_parse_object(input, &error);
    struct rules *rules = json != NULL ? pack_compile(json, &error) : NULL;
    if (rules != NULL) {
        run_pack(rules);
    }
    free(rules);
    cJSON_Delete(json);
}
