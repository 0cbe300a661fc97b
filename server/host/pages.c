/* The web client's pages and files. */
#include <stdio.h>
#include <string.h>

#include "host/routes.h"
#include "web_assets.h"

#define CONTENT_POLICY                                                                       \
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; " \
    "object-src 'none'; base-uri 'none'; form-action 'self'"

/* A site that frames a page can trick people into pressing its controls. The clean view has none.
 */
static const char *content_policy(const struct http_request *request, const char *name)
{
    const char *view = http_query(request, "view");
    const bool is_clean =
        strcmp(name, "room.html") == 0 && view != NULL && strcmp(view, "clean") == 0;
    return is_clean ? CONTENT_POLICY : CONTENT_POLICY "; frame-ancestors 'self'";
}

static bool answer_asset(struct exchange *exchange, int status, const char *name,
                         struct error *error)
{
    struct web_asset asset;
    if (!web_asset_find(name, &asset)) {
        return FAIL(error, "not_found", "the web client has no such file");
    }
    struct http_response *response = exchange->response;
    response->status = status;
    response->content_type = asset.content_type;
    http_add_header(response, "cache-control", "no-cache");
    http_add_header(response, "vary", "accept-encoding");
    /* Only documents heed it, and it weighs as much as a small module. */
    if (strstr(name, ".html") != NULL || strstr(name, ".svg") != NULL) {
        http_add_header(response, "content-security-policy",
                        content_policy(exchange->request, name));
        http_add_header(response, "referrer-policy", "same-origin");
    }
    const struct bytes body = exchange->request->takes_gzip ? asset.gzipped : asset.contents;
    if (exchange->request->takes_gzip) {
        http_add_header(response, "content-encoding", "gzip");
    }
    put_bytes(&response->body, body.data, body.size);
    return status != 200 || answer_unless_held(exchange, body);
}

bool get_lobby_page(struct exchange *exchange, struct error *error)
{
    return answer_asset(exchange, 200, "lobby.html", error);
}

/* A room that is not there gets the page all the same, which says so to a person. */
static bool answer_page_of_room(struct exchange *exchange, const char *name, struct error *error)
{
    struct room_listing listing;
    const bool exists = registry_find(exchange->registry, exchange->subject, &listing);
    return answer_asset(exchange, exists ? 200 : 404, name, error);
}

bool get_room_page(struct exchange *exchange, struct error *error)
{
    return answer_page_of_room(exchange, "room.html", error);
}

bool get_room_replay_page(struct exchange *exchange, struct error *error)
{
    return answer_page_of_room(exchange, "replay.html", error);
}

bool get_replay_page(struct exchange *exchange, struct error *error)
{
    return answer_asset(exchange, 200, "replay.html", error);
}

bool redirect_to_room_page(struct exchange *exchange, struct error *error)
{
    if (!room_name_is_valid(exchange->subject)) {
        return fail_unknown_room(exchange->subject, error);
    }
    char location[sizeof "../" + PATH_SIZE];
    snprintf(location, sizeof location, "../%s", exchange->subject);
    exchange->response->status = 302;
    http_add_header(exchange->response, "location", location);
    return true;
}

bool get_static_file(struct exchange *exchange, struct error *error)
{
    return answer_asset(exchange, 200, exchange->subject, error);
}
