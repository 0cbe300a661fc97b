/* A material's own keys: its looks, its motion and its life. */
#include <string.h>

#include "sim/cells/hidden.h"
#include "sim/dice.h"
#include "text/editing/recovery.h"
#include "text/world_json.h"

enum { FINEST_PARTS = 1000000 }; /* of a percent: several fall within each part of CERTAIN */

/* The roundest number that compiles to it. */
cJSON *chance_to_json(int chance)
{
    double percent = 0;
    for (int64_t parts = 1; parts <= FINEST_PARTS; parts *= 10) {
        const int64_t whole = (100 * parts * chance + CERTAIN - 1) / CERTAIN;
        percent = (double)whole / (double)parts;
        if ((int)(percent * CERTAIN / 100) == chance) {
            break;
        }
    }
    return cJSON_CreateNumber(percent);
}

/* The middle of those that compile to it. */
static cJSON *life_to_json(uint8_t life)
{
    int sum = 0;
    int count = 0;
    for (int ticks = 1; ticks <= MAX_LIFE_TICKS; ticks++) {
        if (life_of_ticks(ticks) == life) {
            sum += ticks;
            count++;
        }
    }
    const int middle = count > 0 ? sum / count : 0;
    return life == LIFE_INHERITED ? cJSON_CreateString("inherit") : cJSON_CreateNumber(middle);
}

cJSON *outcome_to_json(const struct rules *rules, struct outcome outcome)
{
    const char *name = rules->materials[outcome.material].name;
    if (outcome.chance == 0) {
        return cJSON_CreateNull();
    }
    if (outcome.chance == CERTAIN && outcome.life == 0) {
        return cJSON_CreateString(name);
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "material", name);
    if (outcome.chance != CERTAIN) {
        cJSON_AddItemToObject(json, "chance", chance_to_json(outcome.chance));
    }
    if (outcome.life != 0) {
        cJSON_AddItemToObject(json, "life", life_to_json(outcome.life));
    }
    return json;
}

bool outcomes_match(const struct rules *rules, struct outcome outcome, const struct rules *others,
                    struct outcome other)
{
    return outcome.chance == other.chance && outcome.life == other.life &&
           strcmp(rules->materials[outcome.material].name,
                  others->materials[other.material].name) == 0;
}

static void add_text(cJSON *json, const char *key, const char *value, const char *usual)
{
    if (strcmp(value, usual) != 0) {
        cJSON_AddStringToObject(json, key, value);
    }
}

static void add_number(cJSON *json, const char *key, int value, int usual)
{
    if (value != usual) {
        cJSON_AddNumberToObject(json, key, value);
    }
}

static void add_looks(cJSON *json, const struct material *it, const struct material *usual)
{
    add_text(json, "group", it->group, usual->group);
    add_text(json, "description", it->description, usual->description);
    add_text(json, "texture", texture_names[it->texture], texture_names[usual->texture]);
    if (it->color_count != usual->color_count ||
        memcmp(it->colors, usual->colors, sizeof it->colors) != 0) {
        cJSON *colors = cJSON_CreateArray();
        for (int i = 0; i < it->color_count; i++) {
            cJSON_AddItemToArray(colors, color_to_json(it->colors[i]));
        }
        json_set(json, "colors", colors);
    }
}

void recover_keys(struct recovery *it, int id, const struct rules *usuals)
{
    const struct rules *rules = it->rules;
    const int found = rules_find(usuals, rules->materials[id].name);
    const int namesake = found != NO_MATERIAL ? found : EMPTY;
    const struct behaviour *own = &rules->behaviours[id];
    const struct behaviour *usual = &usuals->behaviours[namesake];
    cJSON *json = own_entry(it, id);
    add_looks(json, &rules->materials[id], &usuals->materials[namesake]);
    add_number(json, "density", it->densities[id], usual_density_of(it, id));
    add_number(json, "speed", own->pace, usual->pace);
    add_number(json, "slide", own->slide, usual->slide);
    add_number(json, "drift", own->drift, usual->drift);
    add_number(json, "sail", own->sail, usual->sail);
    add_number(json, "flow", own->flow, usual->flow);
    add_number(json, "pour", own->pour, usual->pour);
    if (own->life != usual->life) {
        cJSON_AddItemToObject(json, "life", life_to_json(own->life));
    }
    if (!outcomes_match(rules, own->leaves, usuals, usual->leaves)) {
        cJSON_AddItemToObject(json, "leaves", outcome_to_json(rules, own->leaves));
    }
    if (!outcomes_match(rules, own->gives_off, usuals, usual->gives_off)) {
        cJSON_AddItemToObject(json, "gives_off", outcome_to_json(rules, own->gives_off));
    }
}

/* A variant's first colour is the one that its pack gave. */
static cJSON *variants_of(const struct rules *rules, int parent)
{
    cJSON *variants = cJSON_CreateObject();
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct material *it = &rules->materials[id];
        if (rules_has(rules, id) && strcmp(it->variant_of, rules->materials[parent].name) == 0) {
            cJSON_AddItemToObject(variants, it->name, color_to_json(it->colors[0]));
        }
    }
    return variants;
}

void recover_variants(struct recovery *it, int id)
{
    const cJSON *usual = json_member(base_entry(it, id), "variants");
    cJSON *variants = variants_of(it->rules, id);
    if (usual != NULL && variants->child == NULL) {
        cJSON_AddNullToObject(own_entry(it, id), "variants");
    }
    for (const cJSON *given = usual != NULL ? usual->child : NULL; given != NULL;
         given = given->next) {
        if (cJSON_Compare(given, json_member(variants, given->string), true)) {
            cJSON_DeleteItemFromObject(variants, given->string);
        }
    }
    if (variants->child != NULL) {
        cJSON_AddItemToObject(own_entry(it, id), "variants", variants);
    } else {
        cJSON_Delete(variants);
    }
}
