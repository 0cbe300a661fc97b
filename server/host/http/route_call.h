/* A request as its route's handler sees it, and what most handlers do with one. */
#pragma once

#include "host/http/backend.h"
#include "room/access.h"

struct route_call {
    const struct backend *backend;
    struct http_request *request;
    struct http_response *response;
    char subject[PATH_SIZE]; /* what stood for the last * in the route's path */
    struct pass pass;
};

/* Fills in the response, or fails with an error whose code decides the status. */
typedef bool route_handler(struct route_call *call, struct error *error);

/* The room that the path names. */
bool find_room(const struct route_call *call, struct room_listing *listing, struct error *error);

/* Deletes the JSON. Always true. */
bool answer_json(struct route_call *call, int status, cJSON *json);

/* Tags the response by `contents`. Its status is 200, or 304 with no body if the client holds those
   contents already. Always true. */
bool answer_unless_held(struct route_call *call, struct bytes contents);

/* Parses the request's body, of which none counts as {}, and leaves the rest to `handle`. */
bool answer_with_body(struct route_call *call,
                      bool (*handle)(struct route_call *, const cJSON *, struct error *),
                      struct error *error);

/* Leaves `*tick` alone if the query has no such parameter. */
bool query_tick(const struct route_call *call, const char *name, uint64_t *tick,
                struct error *error);

/* The history of the room that the path names. A seek in it fails with "too_costly" once the
   request has had its time, and with "busy" if the server stops. */
struct history *open_history(const struct route_call *call, struct error *error);
