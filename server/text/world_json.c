#include "text/world_json.h"

#include <stdio.h>

#include "sim/rules/displacement.h"
#include "sim/rules/rules.h"

const char *const texture_names[] = {"grain", "smooth", "streak", "flicker", "shine", NULL};

cJSON *color_to_json(uint32_t color)
{
    char text[sizeof "#rrggbb"];
    snprintf(text, sizeof text, "#%06x", (unsigned)color & 0xFFFFFFU);
    return cJSON_CreateString(text);
}

static cJSON *material_to_json(const struct material *material, int id)
{
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "id", id);
    cJSON_AddStringToObject(json, "name", material->name);
    cJSON_AddItemToObject(json, "color", color_to_json(material->colors[0]));
    cJSON *colors = cJSON_AddArrayToObject(json, "colors");
    for (int i = 0; i < material->color_count; i++) {
        cJSON_AddItemToArray(colors, color_to_json(material->colors[i]));
    }
    cJSON_AddStringToObject(json, "texture", texture_names[material->texture]);
    cJSON_AddStringToObject(json, "group", material->group);
    cJSON_AddStringToObject(json, "description", material->description);
    if (material->variant_of[0] != '\0') {
        cJSON_AddStringToObject(json, "variant_of", material->variant_of);
    }
    return json;
}

/* So that a client can preview `displace`. */
static void add_displacement(cJSON *json, const struct rules *rules, uint8_t paint)
{
    json_add_integer(json, "displaces_below", displaced_below(rules, paint));
    cJSON *list = NULL;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (outcome_under(rules, paint, (uint8_t)id, 0) != NULL) {
            list = list != NULL ? list : cJSON_AddArrayToObject(json, "sets_off");
            cJSON_AddItemToArray(list, cJSON_CreateNumber(id));
        }
    }
}

/* So that a client can press switches, and fit parts to wires. */
static void add_circuit(cJSON *json, const struct electrics *part)
{
    if (part->role != ROLE_NONE) {
        const char *kind = part->when_pressed != EMPTY   ? "switch"
                           : part->role == ROLE_WIRE     ? "wire"
                           : part->role == ROLE_CROSSING ? "crossing"
                           : part->role == ROLE_OUTPUT   ? "output"
                           : is_gate(part->role)         ? "gate"
                                                         : "part";
        cJSON_AddStringToObject(json, "circuit", kind);
    }
}

cJSON *materials_to_json(const struct world *world)
{
    const struct material *materials = world_materials(world);
    cJSON *list = cJSON_CreateArray();
    for (int order = 0; order < MATERIAL_IDS; order++) {
        for (int id = 0; id < MATERIAL_IDS; id++) {
            if (materials[id].order == order && materials[id].name[0] != '\0') {
                cJSON *json = material_to_json(&materials[id], id);
                add_displacement(json, world_rules(world), (uint8_t)id);
                add_circuit(json, electrics_of(world_rules(world), (uint8_t)id));
                const struct thermal *thermal = &world_rules(world)->thermals[id];
                if (thermal->has_temperature) {
                    json_add_integer(json, "temperature", thermal->temperature);
                }
                cJSON_AddItemToArray(list, json);
            }
        }
    }
    return list;
}

cJSON *settings_to_json(const struct world *world)
{
    cJSON *json = cJSON_CreateObject();
    for (enum setting i = 0; i < SETTING_COUNT; i++) {
        if (setting_specs[i].rules_version > world_rules(world)->version) {
            continue;
        }
        if (setting_specs[i].is_switch) {
            cJSON_AddBoolToObject(json, setting_specs[i].name, world_setting(world, i) != 0);
        } else if (i != SETTING_STEPS) { /* it would be out of date within a tick */
            json_add_integer(json, setting_specs[i].name, world_setting(world, i));
        }
    }
    return json;
}
