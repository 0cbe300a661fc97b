/* Material packs. One that compiles must run, with each of its materials beside others, and serve
   for a room's change of materials. */
#include "fuzz_world.h"
#include "text/editing/edited_pack.h"
#include "text/editing/recovered_pack.h"
#include "text/pack.h"

/* Adds the keys that `json` has, at any depth, to those of `seen`. True if any was new. */
/* NOLINTNEXTLINE(misc-no-recursion): JSON nests. */
static bool note_keys(const cJSON *json, cJSON *seen)
{
    bool has_new = false;
    for (const cJSON *it = json->child; it != NULL; it = it->next) {
        if (it->string != NULL && !cJSON_HasObjectItem(seen, it->string)) {
            cJSON_AddNullToObject(seen, it->string);
            has_new = true;
        }
        has_new |= note_keys(it, seen);
    }
    return has_new;
}

/* Takes the value. */
static void plant_pack(const char *base, const char *key, cJSON *value)
{
    cJSON *pack = cJSON_CreateObject();
    cJSON_AddStringToObject(pack, "base", base);
    cJSON_AddItemToObject(pack, key, value);
    char *text = cJSON_PrintUnformatted(pack);
    plant(bytes_of_string(text));
    free(text);
    cJSON_Delete(pack);
}

/* Each of its materials that is the first to use some key, as a pack over itself. */
static void plant_base(const char *name)
{
    struct error error;
    cJSON *base = json_parse_object(*base_pack_named(name)->text, &error);
    cJSON *seen = cJSON_CreateObject();
    const cJSON *material = NULL;
    cJSON_ArrayForEach (material, json_member(base, "materials")) {
        if (note_keys(material, seen)) {
            cJSON *list = cJSON_CreateArray();
            cJSON_AddItemToArray(list, cJSON_Duplicate(material, true));
            plant_pack(name, "materials", list);
        }
    }
    plant_pack(name, "uses", cJSON_DetachItemFromObject(base, "uses"));
    cJSON_Delete(seen);
    cJSON_Delete(base);
}

void plant_seeds(void)
{
    read_examples("docs/materials.md", plant);
    read_examples("docs/circuits.md", plant);
    read_examples("docs/life.md", plant);
    plant_base("standard");
    plant_base("classic");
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

static void change_to(const struct rules *rules)
{
    struct world *world = lively_world();
    exercise_under(rules, world);
    world_destroy(world);
}

/* As a host does who upgrades a room, or takes it back. */
static void move_to_other_base(const cJSON *pack, const struct rules *rules)
{
    const bool is_classic = rules->version == RULES_CLASSIC;
    cJSON *present = is_classic ? pack_recover(rules) : cJSON_Duplicate(pack, true);
    json_lower_keys(present);
    cJSON *given = cJSON_CreateObject();
    cJSON_AddStringToObject(given, "base", is_classic ? "standard" : "classic");
    struct error error;
    struct edited_pack edit = {0};
    (void)pack_edit(present, given, &edit, &error);
    edited_pack_free(&edit);
    cJSON_Delete(given);
    cJSON_Delete(present);
}

void try_input(struct bytes input)
{
    struct error error;
    cJSON *json = json_parse_object(input, &error);
    struct rules *rules = json != NULL ? pack_compile(json, &error) : NULL;
    if (rules != NULL) {
        run_pack(rules);
        change_to(rules);
        move_to_other_base(json, rules);
    }
    free(rules);
    cJSON_Delete(json);
}
