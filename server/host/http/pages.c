#include "host/http/pages.h"

#include <stdio.h>
#include <string.h>

#include "web_assets.h"

#define POLICY_WITH(sources)                                        \
    "default-src 'self'; " sources "; img-src 'self' data: blob:; " \
    "object-src 'none'; base-uri 'none'; form-action 'self'"
#define POLICY POLICY_WITH("script-src 'self' 'wasm-unsafe-eval'")
/* It does not know 'wasm-unsafe-eval', nor that the server's own WebSocket is 'self'. */
#define SAFARI_15_POLICY POLICY_WITH("script-src 'self' 'unsafe-eval'; connect-src 'self' ws: wss:")
#define NO_FRAMING "; frame-ancestors 'self'"

/* A site that frames a page can trick people into pressing its controls. The clean view has none.
 */
static const char *content_policy(const struct http_request *request, const char *name)
{
    const char *view = http_query(request, "view");
    const bool is_clean =
        strcmp(name, "room.html") == 0 && view != NULL && strcmp(view, "clean") == 0;
    if (request->is_safari_15) {
        return is_clean ? SAFARI_15_POLICY : SAFARI_15_POLICY NO_FRAMING;
    }
    return is_clean ? POLICY : POLICY NO_FRAMING;
}

static bool answer_asset(struct route_call *call, int status, const char *name, struct error *error)
{
    struct web_asset asset;
    if (!web_asset_find(name, &asset)) {
        return FAIL(error, "not_found", "the web client has no such file");
    }
    struct http_response *response = call->response;
    response->status = status;
    response->content_type = asset.content_type;
    http_add_header(response, "cache-control", "no-cache");
    const bool is_document = strstr(name, ".html") != NULL || strstr(name, ".svg") != NULL;
    http_add_header(response, "vary",
                    is_document ? "accept-encoding, user-agent" : "accept-encoding");
    /* Only documents heed it, and it weighs as much as a small module. */
    if (is_document) {
        http_add_header(response, "content-security-policy", content_policy(call->request, name));
        http_add_header(response, "referrer-policy", "same-origin");
    }
    const struct bytes body = call->request->takes_gzip ? asset.gzipped : asset.contents;
    if (call->request->takes_gzip) {
        http_add_header(response, "content-encoding", "gzip");
    }
    put_bytes(&response->body, body.data, body.size);
    return status != 200 || answer_unless_held(call, body);
}

bool get_lobby_page(struct route_call *call, struct error *error)
{
    return answer_asset(call, 200, "lobby.html", error);
}

/* A room that is not there gets the page all the same, which says so to a person. */
static bool answer_page_of_room(struct route_call *call, const char *name, struct error *error)
{
    struct room_listing listing;
    const bool exists = registry_find(call->backend->registry, call->subject, &listing);
    return answer_asset(call, exists ? 200 : 404, name, error);
}

bool get_room_page(struct route_call *call, struct error *error)
{
    return answer_page_of_room(call, "room.html", error);
}

bool get_room_replay_page(struct route_call *call, struct error *error)
{
    return answer_page_of_room(call, "replay.html", error);
}

bool get_groups_page(struct route_call *call, struct error *error)
{
    return answer_page_of_room(call, "groups.html", error);
}

bool get_replay_page(struct route_call *call, struct error *error)
{
    return answer_asset(call, 200, "replay.html", error);
}

bool redirect_to_room_page(struct route_call *call, struct error *error)
{
    if (!room_name_is_valid(call->subject)) {
        return fail_unknown_room(call->subject, error);
    }
    char location[sizeof "../" + PATH_SIZE];
    snprintf(location, sizeof location, "../%s", call->subject);
    call->response->status = 302;
    http_add_header(call->response, "location", location);
    return true;
}

bool get_static_file(struct route_call *call, struct error *error)
{
    return answer_asset(call, 200, call->subject, error);
}
