#include "host/http/route_call.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "host/support/work_clock.h"

bool find_room(const struct route_call *call, struct room_listing *listing, struct error *error)
{
    return registry_find(call->backend->registry, call->subject, listing) ||
           fail_unknown_room(call->subject, error);
}

bool answer_json(struct route_call *call, int status, cJSON *json)
{
    call->response->status = status;
    call->response->content_type = "application/json";
    http_add_header(call->response, "cache-control", "no-store");
    json_put(&call->response->body, json);
    return true;
}

bool answer_unless_held(struct route_call *call, struct bytes contents)
{
    struct http_response *response = call->response;
    char tag[sizeof "\"0123456789abcdef\""];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", XXH3_64bits(contents.data, contents.size));
    http_add_header(response, "etag", tag);
    response->status = 200;
    if (strstr(call->request->held_tags, tag) != NULL) {
        response->status = 304;
        response->body.size = 0;
    }
    return true;
}

bool answer_with_body(struct route_call *call,
                      bool (*handle)(struct route_call *, const cJSON *, struct error *),
                      struct error *error)
{
    const struct bytes body = buffer_bytes(&call->request->body);
    cJSON *json = body.size > 0 ? json_parse_object(body, error) : cJSON_CreateObject();
    const bool is_answered = json != NULL && handle(call, json, error);
    cJSON_Delete(json);
    return is_answered;
}

static bool may_seek_on(const void *context, struct error *error)
{
    const struct capacity *capacity = &((const struct resources *)context)->capacity;
    if (!resources_may_seek_on(context, error)) {
        return false;
    }
    return work_clock_ms() < (int64_t)capacity->seek_seconds * 1000 ||
           FAIL(error, "too_costly",
                "reaching that moment takes over %d s, the server's --max-seek: download the "
                "whole recording, and open it on the replay page",
                capacity->seek_seconds);
}

struct history *open_history(const struct route_call *call, struct error *error)
{
    struct history *history = registry_open_history(call->backend->registry, call->subject, error);
    if (history != NULL) {
        history->may_seek_on = may_seek_on;
        history->seek_context = registry_resources(call->backend->registry);
    }
    return history;
}

bool query_tick(const struct route_call *call, const char *name, uint64_t *tick,
                struct error *error)
{
    const char *text = http_query(call->request, name);
    if (text == NULL || text[0] == '\0') {
        return true;
    }
    if (text[strspn(text, "0123456789")] != '\0') {
        return FAIL(error, "wrong_type", "\"%s\" must be a tick: a whole number, 60 to a second",
                    name);
    }
    *tick = strtoull(text, NULL, 10);
    return true;
}
