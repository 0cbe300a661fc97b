#include "host/http/room_api.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "host/http/permissions.h"
#include "text/pack.h"
#include "text/visible_text.h"

cJSON *listing_to_json(const struct room_listing *listing)
{
    cJSON *json = room_record_to_json(&listing->record);
    json_add_integer(json, "tick", (int64_t)listing->status.tick);
    json_add_integer(json, "players", listing->status.players);
    cJSON_AddBoolToObject(json, "loaded", listing->status.is_loaded);
    return json;
}

bool list_rooms(struct route_call *call, struct error *error)
{
    (void)error;
    size_t count = 0;
    struct room_listing *listings = registry_list(call->backend->registry, &count);
    cJSON *json = cJSON_CreateObject();
    cJSON *rooms = cJSON_AddArrayToObject(json, "rooms");
    for (size_t i = 0; i < count; i++) {
        if (is_listed_for(call, &listings[i].record, false)) {
            cJSON_AddItemToArray(rooms, listing_to_json(&listings[i]));
        }
    }
    free(listings);
    return answer_json(call, 200, json);
}

bool get_room(struct route_call *call, struct error *error)
{
    struct room_listing listing;
    return find_room(call, &listing, error) && answer_json(call, 200, listing_to_json(&listing));
}

/* Ten letters and digits, without those that people misread. */
static void invent_name(char name[ROOM_NAME_SIZE])
{
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz23456789";
    memset(name, 0, ROOM_NAME_SIZE);
    for (int i = 0; i < 10; i++) {
        name[i] = letters[randombytes_uniform(sizeof letters - 1)];
    }
}

bool read_names(const cJSON *json, struct room_record *record, struct error *error)
{
    const char *name = NULL;
    if (!json_string(json, "name", SIZE_MAX, &name, error)) {
        return false;
    }
    if (name == NULL) {
        invent_name(record->name);
    } else if (room_name_is_valid(name)) {
        snprintf(record->name, sizeof record->name, "%s", name);
    } else {
        return FAIL(error, "bad_name",
                    "\"name\" must be 1 to %d of a-z, 0-9 and -; \"title\" is "
                    "for free text",
                    ROOM_NAME_SIZE - 1);
    }
    const char *title = record->name;
    const char *scene = "empty";
    if (!json_string(json, "title", sizeof record->title - 1, &title, error) ||
        !json_string(json, "scene", sizeof record->scene - 1, &scene, error) ||
        !read_visibility(json, &record->visibility, error)) {
        return false;
    }
    title = text_is_visible(title) ? title : record->name;
    memcpy(record->title, title, strlen(title) + 1);
    memcpy(record->scene, scene, strlen(scene) + 1);
    return true;
}

static bool read_record(const cJSON *json, struct room_record *record, struct error *error)
{
    static const char *const keys[] = {"name",  "title",     "width",      "height", "seed",
                                       "scene", "materials", "visibility", "paused", NULL};
    int64_t seed = randombytes_random();
    *record = (struct room_record){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    const bool is_read = json_only_keys(json, keys, error) && read_names(json, record, error) &&
                         json_int(json, "width", 1, MAX_SIDE, &record->width, error) &&
                         json_int(json, "height", 1, MAX_SIDE, &record->height, error) &&
                         json_int64(json, "seed", 0, UINT32_MAX, &seed, error);
    record->seed = (uint32_t)seed;
    return is_read;
}

static struct world *make_world(const struct room_record *record, const cJSON *pack,
                                struct error *error)
{
    struct rules *rules = pack_compile(pack, error);
    if (rules == NULL) {
        error_prefix(error, "\"materials\"");
        return NULL;
    }
    const struct world_options options = {.width = record->width,
                                          .height = record->height,
                                          .seed = record->seed,
                                          .scene = record->scene,
                                          .rules = rules};
    struct world *world = world_create(&options, error);
    free(rules);
    return world;
}

bool create_main_room(struct registry *registry, struct error *error)
{
    const struct room_record record = {.name = "main",
                                       .title = "Sandtable",
                                       .scene = "ecosystem",
                                       .width = DEFAULT_WIDTH,
                                       .height = DEFAULT_HEIGHT,
                                       .seed = DEFAULT_SEED};
    struct room_listing listing;
    if (registry_find(registry, record.name, &listing)) {
        return true;
    }
    struct world *world = make_world(&record, NULL, error);
    return world != NULL && registry_add(registry, &record, world, "", error);
}

static bool check_size(const struct route_call *call, const struct room_record *record,
                       struct error *error)
{
    const int side = registry_capacity(call->backend->registry)->side;
    return (record->width <= side && record->height <= side) ||
           FAIL(error, "out_of_range", "the world is %dx%d, and this server's --max-side is %d",
                record->width, record->height, side);
}

const char *payer_of(const struct route_call *call)
{
    return pass_is_admin(&call->pass, registry_policy(call->backend->registry))
               ? ""
               : call->request->address;
}

bool check_allowance(const struct route_call *call, const struct room_record *record,
                     struct error *error)
{
    const struct write_meter *meter = registry_policy(call->backend->registry)->write_meter;
    return meter == NULL || meter->check(meter, snapshot_kind_of(record), payer_of(call), error);
}

/* Takes the world. Only a room that is made counts against its maker's address. */
static bool add_room(const struct route_call *call, const struct room_record *record,
                     struct world *world, struct error *error)
{
    const struct http_request *request = call->request;
    if (!check_size(call, record, error) || !check_allowance(call, record, error) ||
        !quota_take(request->quotas, QUOTA_NEW_ROOMS, request->address, 1, error)) {
        world_destroy(world);
        return false;
    }
    const bool is_added =
        registry_add(call->backend->registry, record, world, payer_of(call), error);
    if (!is_added) {
        quota_add(request->quotas, QUOTA_NEW_ROOMS, request->address, -1);
    }
    return is_added;
}

bool open_room(struct route_call *call, const struct room_record *record, struct world *world,
               struct error *error)
{
    struct room_listing listing = {.record = *record};
    char key[KEY_TEXT_SIZE];
    struct access_change keys = {0};
    plan_new_keys(&keys, key);
    access_change_apply(&keys, &listing.record);
    if (!add_room(call, &listing.record, world, error)) {
        return false;
    }
    cJSON *answer = listing_to_json(&listing);
    cJSON_AddStringToObject(answer, "host_key", key);
    add_invite(answer, &listing.record, key);
    return answer_json(call, 201, answer);
}

bool set_paused(struct world *world, bool is_paused, struct error *error)
{
    const struct command command = {
        .type = COMMAND_SET,
        .set = {.given = 1U << SETTING_PAUSED, .values[SETTING_PAUSED] = is_paused}};
    return world_apply(world, &command, 0, error);
}

static bool create_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    struct room_record record;
    bool is_paused = false;
    if (!read_record(json, &record, error) || !json_bool(json, "paused", &is_paused, error)) {
        return false;
    }
    const struct http_request *request = call->request;
    if (!check_size(call, &record, error) || !check_allowance(call, &record, error) ||
        !quota_check(request->quotas, QUOTA_NEW_ROOMS, request->address, 1, error)) {
        return false; /* before the work of making a world */
    }
    struct world *world = make_world(&record, json_member(json, "materials"), error);
    if (world != NULL && is_paused && !set_paused(world, true, error)) {
        world_destroy(world);
        return false;
    }
    return world != NULL && open_room(call, &record, world, error);
}

bool create_room(struct route_call *call, struct error *error)
{
    return answer_with_body(call, create_from_json, error);
}

bool delete_room(struct route_call *call, struct error *error)
{
    if (!registry_delete(call->backend->registry, call->subject, error)) {
        return false;
    }
    call->response->status = 204;
    return true;
}
