#include "host/http/routes.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "host/cluster/cluster.h"
#include "host/http/downloads.h"
#include "host/http/forks.h"
#include "host/http/glances.h"
#include "host/http/group_archive.h"
#include "host/http/group_orders.h"
#include "host/http/groups.h"
#include "host/http/join_codes.h"
#include "host/http/lessons.h"
#include "host/http/lobby.h"
#include "host/http/materials.h"
#include "host/http/metrics.h"
#include "host/http/pages.h"
#include "host/http/permissions.h"
#include "host/http/pictures.h"
#include "host/http/room_api.h"

/* Pictures and uploads are slow too. */
enum effort { QUICK, SLOW, PICTURE, UPLOAD };

static const struct route {
    enum http_method method;
    enum effort effort;
    enum needs needs;
    const char *path; /* a * stands for one segment */
    route_handler *handle;
} routes[] = {
    {HTTP_GET, QUICK, ANYONE, "/", get_lobby_page},
    {HTTP_GET, QUICK, ANYONE, "/healthz", get_health},
    {HTTP_GET, QUICK, ANYONE, "/metrics", get_metrics},
    {HTTP_GET, QUICK, ANYONE, "/r/*", get_room_page},
    {HTTP_GET, QUICK, ANYONE, "/r/*/", redirect_to_room_page},
    {HTTP_GET, QUICK, ANYONE, "/r/*/replay", get_room_replay_page},
    {HTTP_GET, QUICK, ANYONE, "/r/*/groups", get_groups_page},
    {HTTP_GET, QUICK, ANYONE, "/replay", get_replay_page},
    /* Pages name their files by a relative URL, so that they work under any prefix. */
    {HTTP_GET, QUICK, ANYONE, "/static/*", get_static_file},
    {HTTP_GET, QUICK, ANYONE, "/r/static/*", get_static_file},
    {HTTP_GET, QUICK, ANYONE, "/r/*/static/*", get_static_file},
    {HTTP_GET, SLOW, ANYONE, "/api/lobby", list_busiest_rooms},
    {HTTP_GET, QUICK, ANYONE, "/api/scenes", list_scenes},
    {HTTP_GET, PICTURE, ANYONE, "/api/scenes/*/preview.png", get_scene_preview},
    {HTTP_GET, QUICK, ANYONE, "/api/packs/*", get_base_pack},
    {HTTP_GET, SLOW, ANYONE, "/api/qr.png", get_qr_code},
    {HTTP_POST, SLOW, ANYONE, "/api/qr.png", post_qr_code},
    {HTTP_GET, QUICK, ANYONE, "/api/access", get_server_access},
    {HTTP_GET, SLOW, ANYONE, "/api/rooms", list_rooms},
    {HTTP_POST, SLOW, MAKER, "/api/rooms", create_room},
    {HTTP_GET, QUICK, GUEST, "/api/rooms/*", get_room},
    {HTTP_DELETE, SLOW, HOST, "/api/rooms/*", delete_room_and_groups},
    {HTTP_GET, QUICK, HOST, "/api/rooms/*/access", get_room_access},
    {HTTP_POST, SLOW, HOST, "/api/rooms/*/access", change_access_with_groups},
    {HTTP_GET, SLOW, GUEST, "/api/rooms/*/materials", get_room_materials},
    {HTTP_PUT, SLOW, HOST, "/api/rooms/*/materials", put_room_materials},
    {HTTP_GET, PICTURE, GUEST, "/api/rooms/*/image.png", get_room_image},
    {HTTP_GET, PICTURE, GUEST, "/api/rooms/*/thumbnail.png", get_room_thumbnail},
    {HTTP_GET, SLOW, GUEST, "/api/rooms/*/recording", get_recording},
    {HTTP_GET, SLOW, GUEST, "/api/rooms/*/readings.csv", get_readings},
    {HTTP_GET, SLOW, HOST, "/api/rooms/*/lesson", get_lesson},
    {HTTP_POST, SLOW, GUEST_AND_MAKER, "/api/rooms/*/fork", fork_room},
    {HTTP_POST, UPLOAD, MAKER, "/api/forks", fork_upload},
    {HTTP_POST, SLOW, HOST_AND_MAKER, "/api/rooms/*/groups", create_groups},
    {HTTP_GET, SLOW, HOST, "/api/rooms/*/groups", list_groups},
    {HTTP_DELETE, SLOW, HOST, "/api/rooms/*/groups", delete_groups},
    {HTTP_POST, SLOW, HOST, "/api/rooms/*/groups/all", order_groups},
    {HTTP_POST, SLOW, HOST, "/api/rooms/*/groups/start", hand_out_world},
    {HTTP_GET, SLOW, HOST, "/api/rooms/*/groups/overview", get_groups_overview},
    {HTTP_GET, SLOW, HOST, "/api/rooms/*/groups/recordings", get_group_recordings},
    {HTTP_GET, PICTURE, HOST, "/api/rooms/*/glance", get_glance},
    {HTTP_POST, SLOW, ANYONE, "/api/join", join_by_code},
};

static int status_of(const struct error *error)
{
    static const struct {
        const char *code;
        int status;
    } statuses[] = {
        {"key_needed", 401},   {"bad_key", 403},      {"not_found", 404},
        {"unknown_room", 404}, {"bad_method", 405},   {"name_taken", 409},
        {"server_fault", 500}, {"server_full", 503},  {"not_saving", 503},
        {"store_failed", 503}, {"history_gone", 410}, {"busy", 503},
        {"too_large", 413},    {"rate_limited", 429}, {"too_many_connections", 429},
        {"room_moved", 503},   {"relay_failed", 503}, {"cannot_convert", 409},
        {"has_groups", 409},   {"no_groups", 409},    {"is_group", 409},
        {"unknown_code", 404},
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (strcmp(error->code, statuses[i].code) == 0) {
            return statuses[i].status;
        }
    }
    return 400;
}

static bool path_matches(const char *pattern, const char *path, char subject[PATH_SIZE])
{
    for (; *pattern != '\0'; pattern++) {
        const size_t length = *pattern == '*' ? strcspn(path, "/") : *pattern == *path;
        if (length == 0) {
            return false;
        }
        if (*pattern == '*') {
            memcpy(subject, path, length);
            subject[length] = '\0';
        }
        path += length;
    }
    return *path == '\0';
}

static const struct route *find_route(const struct http_request *request, char subject[PATH_SIZE])
{
    for (const struct route *it = routes; it < routes + COUNT_OF(routes); it++) {
        if (it->method == request->method && path_matches(it->path, request->path, subject)) {
            return it;
        }
    }
    return NULL;
}

static bool refuse(struct route_call *call, struct error *error)
{
    static const char *const methods[] = {[HTTP_GET] = "GET, HEAD",
                                          [HTTP_POST] = "POST",
                                          [HTTP_DELETE] = "DELETE",
                                          [HTTP_PUT] = "PUT"};
    char allowed[sizeof "GET, HEAD, POST, DELETE, PUT"] = "";
    for (const struct route *it = routes; it < routes + COUNT_OF(routes); it++) {
        const size_t length = strlen(allowed);
        if (path_matches(it->path, call->request->path, call->subject)) {
            snprintf(&allowed[length], sizeof allowed - length, "%s%s", length > 0 ? ", " : "",
                     methods[it->method]);
        }
    }
    if (allowed[0] == '\0') {
        return FAIL(error, "not_found", "there is nothing at this address");
    }
    http_add_header(call->response, "allow", allowed);
    return FAIL(error, "bad_method", "this address takes only %s", allowed);
}

/* A request that turns out to need a room which another node runs is answered there. */
static bool forward(const struct route_call *call, struct error *error)
{
    struct room_listing room;
    return strcmp(error->code, "room_moved") == 0 && !call->request->is_forwarded &&
           find_room(call, &room, error) && room.ownership.owner != 0 &&
           rpc_forward_request(cluster_rpc(call->backend->cluster), room.ownership.owner,
                               call->request, error);
}

static bool follow(const struct route *route, struct route_call *call, struct error *error)
{
    if (route == NULL) {
        return refuse(call, error);
    }
    return check_permission(call, route->needs, error) &&
           (route->handle(call, error) || forward(call, error));
}

bool route_is_slow(const struct http_request *request)
{
    char subject[PATH_SIZE];
    const struct route *route = find_route(request, subject);
    return route != NULL && route->effort != QUICK;
}

bool route_is_picture(const struct http_request *request)
{
    char subject[PATH_SIZE];
    const struct route *route = find_route(request, subject);
    return route != NULL && route->effort == PICTURE;
}

bool route_is_upload(const struct http_request *request)
{
    char subject[PATH_SIZE];
    const struct route *route = find_route(request, subject);
    return route != NULL && route->effort == UPLOAD;
}

void route_answer(const struct backend *backend, struct http_request *request)
{
    struct route_call call = {
        .backend = backend, .request = request, .response = &request->response};
    const struct route *route = find_route(request, call.subject);
    struct error error;
    const bool is_answered = request->response.source != NULL
                                 ? http_continue(&request->response, &error)
                                 : follow(route, &call, &error);
    if (!is_answered) {
        http_set_error(&request->response, status_of(&error), &error);
    }
}
