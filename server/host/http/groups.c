#include "host/http/groups.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codec/snapshot/snapshot.h"
#include "host/http/forks.h"
#include "host/http/group_list.h"
#include "host/http/group_orders.h"
#include "host/http/join_codes.h"
#include "host/http/permissions.h"
#include "host/http/room_api.h"

static cJSON *group_to_json(const struct room_listing *group, bool with_status)
{
    char code[JOIN_CODE_SIZE];
    join_code_of(&group->record, code);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", group->record.name);
    json_add_integer(json, "number", group->record.group.number);
    cJSON_AddStringToObject(json, "code", code);
    add_invite(json, &group->record, "");
    if (with_status) {
        json_add_integer(json, "tick", (int64_t)group->status.tick);
        json_add_integer(json, "players", group->status.players);
        cJSON_AddBoolToObject(json, "frozen", group->record.restrictions.is_frozen);
        cJSON_AddBoolToObject(json, "chat", group->record.restrictions.has_chat);
        cJSON_AddBoolToObject(json, "controls", group->record.restrictions.has_controls);
    }
    return json;
}

static bool answer_list(struct route_call *call, int status, bool with_status, struct error *error)
{
    struct group_list *list = group_list_find(call, error);
    if (list == NULL) {
        return false;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON *groups = cJSON_AddArrayToObject(json, "groups");
    for (int i = 0; i < list->count; i++) {
        cJSON_AddItemToArray(groups, group_to_json(&list->groups[i], with_status));
    }
    if (list->count > 0) {
        trust_address_with_codes(call, list->parent.id);
    }
    struct error ignored; /* the next request tries again */
    pass_on_host_key(call, list, call->request->bearer, &ignored);
    free(list);
    return answer_json(call, status, json);
}

bool list_groups(struct route_call *call, struct error *error)
{
    return answer_list(call, 200, false, error);
}

bool get_groups_overview(struct route_call *call, struct error *error)
{
    return answer_list(call, 200, true, error);
}

/* Of two requests at once, even on two nodes, the second finds its first name taken. */
static void name_group(struct room_record *group, const struct room_record *parent, int number)
{
    snprintf(group->name, sizeof group->name, "group-%d-%012" PRIx64, number,
             short_hash(parent->name, &parent->invite) >> 16);
    const int start = snprintf(group->title, sizeof group->title, "%d · ", number);
    size_t length = strnlen(parent->title, sizeof group->title - 1 - (size_t)start);
    while ((parent->title[length] & 0xc0) == 0x80) {
        length--; /* not within a character */
    }
    memcpy(&group->title[start], parent->title, length);
    group->title[(size_t)start + length] = '\0';
}

static struct room_record record_of_group(const struct room_listing *parent, int number)
{
    struct room_record group = parent->record;
    name_group(&group, &parent->record, number);
    group.group = (struct membership){.number = number, .parent_id = parent->id};
    memcpy(group.group.parent, parent->record.name, sizeof group.group.parent);
    group.restrictions.has_controls = true;
    struct access_change change = {.has_visibility = true, .visibility = VISIBILITY_INVITE};
    plan_group_invite(&change);
    access_change_apply(&change, &group);
    return group;
}

/* Groups are of no use unless they can all run at once. */
static bool check_fit(const struct route_call *call, const struct room_record *room, int count,
                      struct error *error)
{
    struct registry *registry = call->backend->registry;
    const struct capacity *capacity = registry_capacity(registry);
    if (registry_count(registry) + (size_t)count > (size_t)capacity->rooms) {
        return FAIL(error, "server_full", "the server holds at most %d rooms", capacity->rooms);
    }
    const int64_t cells = (int64_t)count * room->width * room->height;
    const struct http_request *request = call->request;
    const int64_t held = quota_used(request->quotas, QUOTA_CELLS, request->address);
    return (count <= capacity->running_rooms && cells <= capacity->running_cells &&
            quota_check(request->quotas, QUOTA_CELLS, request->address, cells - held, error)) ||
           FAIL(error, "out_of_range",
                "this server cannot run %d worlds of this size at once: make fewer groups", count);
}

static bool check_unsplit(const struct group_list *list, struct error *error)
{
    if (room_is_group(&list->parent.record)) {
        return FAIL(error, "is_group", "a group cannot be split again");
    }
    return list->count == 0 ||
           FAIL(error, "has_groups", "this room has groups already: delete them first");
}

/* All of them, or none. */
static bool add_groups(const struct route_call *call, const struct room_listing *parent, int count,
                       struct bytes snapshot, struct error *error)
{
    struct registry *registry = call->backend->registry;
    int made = 0;
    for (; made < count; made++) {
        const struct room_record group = record_of_group(parent, made + 1);
        struct world *world = snapshot_read(snapshot, error);
        if (world == NULL || !registry_add(registry, &group, world, payer_of(call), error)) {
            break;
        }
    }
    for (int number = made; made < count && number > 0; number--) {
        struct error ignored; /* what is left is listed, and can be deleted */
        const struct room_record group = record_of_group(parent, number);
        registry_delete(registry, group.name, &ignored);
    }
    return made == count;
}

static bool split(const struct route_call *call, const struct group_list *list, int count,
                  struct error *error)
{
    const struct http_request *request = call->request;
    if (!check_unsplit(list, error) || !check_fit(call, &list->parent.record, count, error) ||
        !check_allowance(call, &list->parent.record, error) ||
        !quota_take(request->quotas, QUOTA_NEW_ROOMS, request->address, count, error)) {
        return false;
    }
    struct buffer snapshot = {0};
    const bool is_split = write_fresh_copy(call, &snapshot, error) &&
                          add_groups(call, &list->parent, count, buffer_bytes(&snapshot), error);
    buffer_free(&snapshot);
    if (!is_split) {
        quota_add(request->quotas, QUOTA_NEW_ROOMS, request->address, -count);
    }
    return is_split;
}

static bool create_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    static const char *const keys[] = {"count", NULL};
    int count = 0;
    if (!json_only_keys(json, keys, error) || !json_require(json, "count", error) ||
        !json_int(json, "count", 1, MAX_GROUPS, &count, error)) {
        return false;
    }
    struct group_list *list = group_list_find(call, error);
    const bool is_split = list != NULL && split(call, list, count, error);
    free(list);
    return is_split && answer_list(call, 201, false, error);
}

bool create_groups(struct route_call *call, struct error *error)
{
    return answer_with_body(call, create_from_json, error);
}

bool delete_groups(struct route_call *call, struct error *error)
{
    struct group_list *list = group_list_find(call, error);
    bool is_deleted = list != NULL;
    for (int i = is_deleted ? list->count : 0; is_deleted && i-- > 0;) {
        is_deleted = registry_delete(call->backend->registry, list->groups[i].record.name, error) ||
                     strcmp(error->code, "unknown_room") == 0;
    }
    free(list);
    call->response->status = 204;
    return is_deleted;
}

/* The groups go first, so that a failure leaves none without its room. */
bool delete_room_and_groups(struct route_call *call, struct error *error)
{
    return delete_groups(call, error) && delete_room(call, error);
}

bool change_access_with_groups(struct route_call *call, struct error *error)
{
    if (!change_room_access(call, error)) {
        return false;
    }
    cJSON *answer = json_parse_object(buffer_bytes(&call->response->body), error);
    const char *key = cJSON_GetStringValue(json_member(answer, "host_key"));
    struct group_list *list = key != NULL ? group_list_find(call, error) : NULL;
    if (list != NULL && !pass_on_host_key(call, list, key, error)) {
        call->response->status = 202; /* an error would lose the only copy of the key */
    }
    free(list);
    cJSON_Delete(answer);
    return true;
}
