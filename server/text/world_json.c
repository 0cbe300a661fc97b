#include "text/world_json.h"

#include <stdio.h>

#include "sim/rules/rules.h"

const char *const texture_names[] = {"grain", "smooth", "streak", "flicker", NULL};

static cJSON *color_to_json(uint32_t color)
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

cJSON *materials_to_json(const struct world *world)
{
    const struct material *materials = world_materials(world);
    cJSON *list = cJSON_CreateArray();
    for (int order = 0; order < MATERIAL_IDS; order++) {
        for (int id = 0; id < MATERIAL_IDS; id++) {
            if (materials[id].order == order && materials[id].name[0] != '\0') {
                cJSON_AddItemToArray(list, material_to_json(&materials[id], id));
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
