#include "room/context/restrictions.h"

#include <string.h>

#include "sim/rules/material_map.h"
#include "text/material_json.h"

static const char *const newcomer_roles[] = {"painter", "viewer", NULL};

static cJSON *region_to_json(struct area region)
{
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "x", region.x);
    json_add_integer(json, "y", region.y);
    json_add_integer(json, "w", region.width);
    json_add_integer(json, "h", region.height);
    return json;
}

void restrictions_add_to_json(cJSON *json, const struct restrictions *restrictions,
                              const struct rules *rules)
{
    cJSON_AddBoolToObject(json, "frozen", restrictions->is_frozen);
    cJSON_AddStringToObject(json, "newcomers", newcomer_roles[restrictions->do_newcomers_watch]);
    cJSON *barred = cJSON_AddArrayToObject(json, "barred");
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (restrictions->is_barred[id]) {
            cJSON_AddItemToArray(barred, rules != NULL
                                             ? cJSON_CreateString(rules->materials[id].name)
                                             : cJSON_CreateNumber(id));
        }
    }
    cJSON_AddBoolToObject(json, "bodies", !restrictions->are_bodies_barred);
    cJSON_AddBoolToObject(json, "birds", !restrictions->are_birds_barred);
    cJSON_AddBoolToObject(json, "heat", !restrictions->is_heat_barred);
    cJSON_AddBoolToObject(json, "force", !restrictions->is_force_barred);
    cJSON_AddBoolToObject(json, "chat", restrictions->has_chat);
    cJSON_AddBoolToObject(json, "controls", restrictions->has_controls);
    cJSON *regions = cJSON_AddArrayToObject(json, "regions");
    for (int i = 0; i < restrictions->region_count; i++) {
        cJSON_AddItemToArray(regions, region_to_json(restrictions->regions[i]));
    }
    json_add_integer(json, "budget", restrictions->budget_cells);
    json_add_integer(json, "refill", restrictions->refill_cells);
}

static bool read_material(const cJSON *json, const struct rules *rules, uint8_t *id,
                          struct error *error)
{
    if (rules != NULL && cJSON_IsString(json)) {
        return material_by_name(rules, json->valuestring, id, error);
    }
    *id = (uint8_t)json->valueint;
    return (rules == NULL && cJSON_IsNumber(json)) ||
           FAIL(error, "wrong_type", "a material must be given by its name, in quotes");
}

static bool read_barred(const cJSON *list, const struct rules *rules,
                        struct restrictions *restrictions, struct error *error)
{
    if (!cJSON_IsArray(list)) {
        return list == NULL ||
               FAIL(error, "wrong_type", "\"barred\" must be a list, like [\"fire\", \"acid\"]");
    }
    memset(restrictions->is_barred, 0, sizeof restrictions->is_barred);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        uint8_t id = 0;
        if (!read_material(item, rules, &id, error)) {
            return FAIL_AT(error, "\"barred\"");
        }
        restrictions->is_barred[id] = true;
    }
    return true;
}

static bool read_measure(const cJSON *json, const char *key, int min, int *value,
                         struct error *error)
{
    return json_require(json, key, error) && json_int(json, key, min, MAX_COORDINATE, value, error);
}

static bool read_regions(const cJSON *list, struct restrictions *restrictions, struct error *error)
{
    if (!cJSON_IsArray(list)) {
        return list == NULL ||
               FAIL(error, "wrong_type",
                    "\"regions\" must be a list, like [{\"x\":0,\"y\":0,\"w\":80,\"h\":40}]");
    }
    if (cJSON_GetArraySize(list) > MAX_REGIONS) {
        return FAIL(error, "out_of_range", "\"regions\" has %d regions, and may have at most %d",
                    cJSON_GetArraySize(list), MAX_REGIONS);
    }
    restrictions->region_count = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        struct area *region = &restrictions->regions[restrictions->region_count++];
        if (!read_measure(item, "x", -MAX_COORDINATE, &region->x, error) ||
            !read_measure(item, "y", -MAX_COORDINATE, &region->y, error) ||
            !read_measure(item, "w", 1, &region->width, error) ||
            !read_measure(item, "h", 1, &region->height, error)) {
            return FAIL_AT(error, "\"regions\": region %d", restrictions->region_count);
        }
    }
    return true;
}

static bool read_bar(const cJSON *json, const char *key, bool *is_barred, struct error *error)
{
    bool is_allowed = !*is_barred;
    const bool is_read = json_bool(json, key, &is_allowed, error);
    *is_barred = !is_allowed;
    return is_read;
}

bool restrictions_from_json(const cJSON *json, const struct rules *rules,
                            struct restrictions *restrictions, struct error *error)
{
    int newcomers = restrictions->do_newcomers_watch;
    const bool is_read =
        json_bool(json, "frozen", &restrictions->is_frozen, error) &&
        json_choice(json, "newcomers", newcomer_roles, &newcomers, error) &&
        read_barred(json_member(json, "barred"), rules, restrictions, error) &&
        read_bar(json, "bodies", &restrictions->are_bodies_barred, error) &&
        read_bar(json, "birds", &restrictions->are_birds_barred, error) &&
        read_bar(json, "heat", &restrictions->is_heat_barred, error) &&
        read_bar(json, "force", &restrictions->is_force_barred, error) &&
        json_bool(json, "chat", &restrictions->has_chat, error) &&
        json_bool(json, "controls", &restrictions->has_controls, error) &&
        read_regions(json_member(json, "regions"), restrictions, error) &&
        json_int(json, "budget", 0, MAX_BUDGET_CELLS, &restrictions->budget_cells, error) &&
        json_int(json, "refill", 0, MAX_REFILL_CELLS, &restrictions->refill_cells, error);
    restrictions->do_newcomers_watch = newcomers != 0;
    return is_read;
}

void restrictions_convert(struct restrictions *restrictions, const struct rules *old,
                          const struct rules *rules)
{
    const struct material_map map = material_map_between(old, rules);
    bool is_barred[MATERIAL_IDS] = {false};
    for (int id = 0; id < MATERIAL_IDS; id++) {
        is_barred[map.ids[id]] |= restrictions->is_barred[id] && map.is_kept[id];
    }
    memcpy(restrictions->is_barred, is_barred, sizeof is_barred);
}
