#include "room/players/restore_request.h"

#include <limits.h>
#include <stdio.h>

const char *const restore_request_types[] = {
    [RESTORE_UNDO] = "undo",   [RESTORE_REVERT] = "revert",       [RESTORE_REWIND] = "rewind",
    [RESTORE_SCENE] = "scene", [RESTORE_MATERIALS] = "materials", NULL};

static bool read_tick(const cJSON *json, uint64_t now, struct restore_request *request,
                      struct error *error)
{
    int64_t tick = 0;
    const bool is_read = json_require(json, "tick", error) &&
                         json_int64(json, "tick", 0, (int64_t)now, &tick, error);
    request->tick = (uint64_t)tick;
    return is_read;
}

static bool read_revert(const cJSON *json, uint64_t now, struct restore_request *request,
                        struct error *error)
{
    if (!json_require(json, "player", error) ||
        !json_int(json, "player", 1, INT_MAX, &request->player, error) ||
        !json_bool(json, "person", &request->is_of_person, error)) {
        return false;
    }
    if (json_member(json, "tick") == NULL) {
        request->is_open_ended = true;
        request->tick = now > REVERT_REACH_TICKS ? now - REVERT_REACH_TICKS : 0;
        return true;
    }
    if (!read_tick(json, now, request, error)) {
        return false;
    }
    return request->tick + REVERT_REACH_TICKS >= now ||
           FAIL(error, "out_of_range", "a revert reaches back %d minutes at most",
                REVERT_REACH_MINUTES);
}

static bool read_scene(const cJSON *json, struct restore_request *request, struct error *error)
{
    const char *scene = "";
    int64_t seed = request->seed;
    const bool is_read = json_require(json, "scene", error) &&
                         json_string(json, "scene", SCENE_NAME_SIZE - 1, &scene, error) &&
                         json_int64(json, "seed", 0, UINT32_MAX, &seed, error);
    snprintf(request->scene, sizeof request->scene, "%s", scene);
    request->seed = (uint32_t)seed;
    return is_read;
}

static bool read_keep(const cJSON *json, struct restore_request *request, struct error *error)
{
    static const char *const names[] = {
        [KEEP_NOTHING] = "nothing", [KEEP_SPEED] = "speed", [KEEP_SETTINGS] = "settings", NULL};
    int choice = KEEP_NOTHING;
    const bool is_read = json_choice(json, "keep", names, &choice, error);
    request->keep = (enum kept_settings)choice;
    return is_read;
}

bool restore_request_from_json(const cJSON *json, uint64_t now, struct restore_request *request,
                               struct error *error)
{
    switch (request->cause) {
    case RESTORE_REVERT:
        return read_revert(json, now, request, error);
    case RESTORE_REWIND:
        return (request->is_restart || read_tick(json, now, request, error)) &&
               read_keep(json, request, error);
    case RESTORE_SCENE:
        return read_scene(json, request, error) && read_keep(json, request, error);
    default:
        request->player = request->sender;
        request->stroke = NO_STROKE;
        return json_int64(json, "stroke", 0, MAX_LOGGED_NUMBER, &request->stroke, error) &&
               json_bool(json, "spare_speed", &request->spares_speed, error);
    }
}
