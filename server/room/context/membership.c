#include "room/context/membership.h"

#include <stdio.h>

void membership_add_to_json(cJSON *json, const struct membership *group)
{
    if (group->number == 0) {
        return;
    }
    json = cJSON_AddObjectToObject(json, "group");
    json_add_integer(json, "number", group->number);
    cJSON_AddStringToObject(json, "parent", group->parent);
    json_add_integer(json, "parent_id", group->parent_id);
    json_add_integer(json, "start_tick", group->start_tick);
    cJSON_AddStringToObject(json, "announcement", group->announcement);
    json_add_integer(json, "announcement_id", group->announcement_id);
}

bool membership_from_json(const cJSON *json, struct membership *group, struct error *error)
{
    json = json_member(json, "group");
    const char *parent = "";
    const char *announcement = "";
    const bool is_read =
        json == NULL ||
        (json_int(json, "number", 1, MAX_GROUPS, &group->number, error) &&
         json_string(json, "parent", sizeof group->parent - 1, &parent, error) &&
         json_int64(json, "parent_id", 0, JSON_MAX_INTEGER, &group->parent_id, error) &&
         json_int64(json, "start_tick", 0, JSON_MAX_INTEGER, &group->start_tick, error) &&
         json_string(json, "announcement", MAX_CHAT_BYTES, &announcement, error) &&
         json_int64(json, "announcement_id", 0, JSON_MAX_INTEGER, &group->announcement_id, error));
    snprintf(group->parent, sizeof group->parent, "%s", parent);
    snprintf(group->announcement, sizeof group->announcement, "%s", announcement);
    return is_read;
}
