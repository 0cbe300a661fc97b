#include "host/http/lobby.h"

#include <string.h>

#include "base/memory.h"
#include "host/http/permissions.h"
#include "host/http/room_api.h"
#include "sim/scenes/scene.h"
#include "text/list_sizes.h"
#include "text/text_search.h"

enum { PAGE_ROOMS = 12 };

static cJSON *scene_to_json(const struct scene *scene)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", scene->name);
    cJSON_AddStringToObject(json, "description", scene->description);
    cJSON_AddStringToObject(json, "hint", scene->hint);
    cJSON_AddStringToObject(json, "group", scene_group_names[scene->group]);
    cJSON_AddBoolToObject(json, "needs_heat", scene->needs_heat);
    return json;
}

bool list_scenes(struct route_call *call, struct error *error)
{
    (void)error;
    cJSON *json = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(json, "scenes");
    for (enum scene_group group = SCENES_WORLDS; group <= SCENES_BASICS; group++) {
        for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
            if (scene->group == group) {
                cJSON_AddItemToArray(list, scene_to_json(scene));
            }
        }
    }
    return answer_json(call, 200, json);
}

static bool is_among(const char *name, const char *names)
{
    for (const char *at = names; (at = strstr(at, name)) != NULL; at++) {
        const char after = at[strlen(name)];
        if ((at == names || at[-1] == ',') && (after == ',' || after == '\0')) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const struct route_call *call, const struct room_record *room,
                      const char *folded_search)
{
    const char *names = http_query(call->request, "names");
    return is_listed_for(call, room, names != NULL) &&
           (text_holds(room->title, folded_search) || text_holds(room->name, folded_search)) &&
           (names == NULL || is_among(room->name, names));
}

/* The listings lie oldest first, so the higher address is the newer room. */
static int busiest_then_newest(const void *a, const void *b)
{
    const struct room_listing *first = *(const struct room_listing *const *)a;
    const struct room_listing *second = *(const struct room_listing *const *)b;
    const int lead = second->status.players - first->status.players;
    return lead != 0 ? lead : (second > first) - (second < first);
}

static bool read_limit(const struct http_request *request, size_t *limit, struct error *error)
{
    const char *text = http_query(request, "limit");
    char *end = NULL;
    *limit = text != NULL ? strtoul(text, &end, 10) : PAGE_ROOMS;
    return (*limit >= 1 && *limit <= MAX_PAGE_ROOMS && (end == NULL || *end == '\0')) ||
           FAIL(error, "out_of_range", "\"limit\" must be from 1 to %d", MAX_PAGE_ROOMS);
}

bool list_busiest_rooms(struct route_call *call, struct error *error)
{
    size_t limit = 0;
    if (!read_limit(call->request, &limit, error)) {
        return false;
    }
    size_t count = 0;
    struct room_listing *all = registry_list(call->backend->registry, &count);
    const struct room_listing **wanted = allocate(count + 1, sizeof(struct room_listing *));
    const char *search = http_query(call->request, "search");
    char *folded = text_fold(search != NULL ? search : "");
    size_t matches = 0;
    int64_t players = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_wanted(call, &all[i].record, folded)) {
            wanted[matches++] = &all[i];
            players += all[i].status.players;
        }
    }
    qsort(wanted, matches, sizeof(struct room_listing *), busiest_then_newest);
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "total", (int64_t)matches);
    json_add_integer(json, "players", players);
    cJSON *rooms = cJSON_AddArrayToObject(json, "rooms");
    for (size_t i = 0; i < matches && i < limit; i++) {
        cJSON_AddItemToArray(rooms, listing_to_json(wanted[i]));
    }
    free(folded);
    free(wanted);
    free(all);
    return answer_json(call, 200, json);
}
