#include "room/context/restrictions.h"

#include <string.h>

#include "sim/rules/rules.h"
#include "text/command_json.h"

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

void house_rules_add_to_json(cJSON *json, const struct house_rules *rules,
                             const struct rules *table)
{
    cJSON_AddBoolToObject(json, "frozen", rules->is_frozen);
    cJSON_AddStringToObject(json, "newcomers", newcomer_roles[rules->do_newcomers_watch]);
    cJSON *barred = cJSON_AddArrayToObject(json, "barred");
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules->is_barred[id]) {
            cJSON_AddItemToArray(barred, table != NULL
                                             ? cJSON_CreateString(table->materials[id].name)
                                             : cJSON_CreateNumber(id));
        }
    }
    cJSON_AddBoolToObject(json, "bodies", !rules->are_bodies_barred);
    cJSON_AddBoolToObject(json, "birds", !rules->are_birds_barred);
    cJSON *regions = cJSON_AddArrayToObject(json, "regions");
    for (int i = 0; i < rules->region_count; i++) {
        cJSON_AddItemToArray(regions, region_to_json(rules->regions[i]));
    }
    json_add_integer(json, "budget", rules->budget_cells);
    json_add_integer(json, "refill", rules->refill_cells);
}

static bool read_material(const cJSON *json, const struct rules *table, uint8_t *id,
                          struct error *error)
{
    if (table != NULL && cJSON_IsString(json)) {
        return material_by_name(table, json->valuestring, id, error);
    }
    *id = (uint8_t)json->valueint;
    return (table == NULL && cJSON_IsNumber(json)) ||
           FAIL(error, "wrong_type", "a material must be given by its name, in quotes");
}

static bool read_barred(const cJSON *list, const struct rules *table, struct house_rules *rules,
                        struct error *error)
{
    if (!cJSON_IsArray(list)) {
        return list == NULL ||
               FAIL(error, "wrong_type", "\"barred\" must be a list, like [\"fire\", \"acid\"]");
    }
    memset(rules->is_barred, 0, sizeof rules->is_barred);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        uint8_t id = 0;
        if (!read_material(item, table, &id, error)) {
            return FAIL_AT(error, "\"barred\"");
        }
        rules->is_barred[id] = true;
    }
    return true;
}

static bool read_measure(const cJSON *json, const char *key, int min, int *value,
                         struct error *error)
{
    return json_require(json, key, error) && json_int(json, key, min, MAX_COORDINATE, value, error);
}

static bool read_regions(const cJSON *list, struct house_rules *rules, struct error *error)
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
    rules->region_count = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        struct area *region = &rules->regions[rules->region_count++];
        if (!read_measure(item, "x", -MAX_COORDINATE, &region->x, error) ||
            !read_measure(item, "y", -MAX_COORDINATE, &region->y, error) ||
            !read_measure(item, "w", 1, &region->width, error) ||
            !read_measure(item, "h", 1, &region->height, error)) {
            return FAIL_AT(error, "\"regions\": region %d", rules->region_count);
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

bool house_rules_from_json(const cJSON *json, const struct rules *table, struct house_rules *rules,
                           struct error *error)
{
    int newcomers = rules->do_newcomers_watch;
    const bool is_read =
        json_bool(json, "frozen", &rules->is_frozen, error) &&
        json_choice(json, "newcomers", newcomer_roles, &newcomers, error) &&
        read_barred(json_member(json, "barred"), table, rules, error) &&
        read_bar(json, "bodies", &rules->are_bodies_barred, error) &&
        read_bar(json, "birds", &rules->are_birds_barred, error) &&
        read_regions(json_member(json, "regions"), rules, error) &&
        json_int(json, "budget", 0, MAX_BUDGET_CELLS, &rules->budget_cells, error) &&
        json_int(json, "refill", 0, MAX_REFILL_CELLS, &rules->refill_cells, error);
    rules->do_newcomers_watch = newcomers != 0;
    return is_read;
}
