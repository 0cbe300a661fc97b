/* Which code answers which HTTP request. */
#pragma once

#include "host/rooms/registry.h"
#include "room/access.h"

struct route_call {
    struct registry *registry;
    struct http_request *request;
    struct http_response *response;
    char subject[PATH_SIZE]; /* what stood for the last * in the route's path */
    struct pass pass;
};

/* Fills in the response, or fails with an error whose code decides the status. */
typedef bool handler(struct route_call *call, struct error *error);

/* Whether answering may take a while, and so must not be done on the network's thread. */
bool route_is_slow(const struct http_request *request);

bool route_is_upload(const struct http_request *request);

/* Makes the response, or the next piece of one that streams. */
void route_answer(struct registry *registry, struct http_request *request);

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
   request has had its time. */
struct history *open_history(const struct route_call *call, struct error *error);

/* downloads.c and forks.c */
handler get_recording, fork_room, fork_upload;

/* lobby.c and pictures.c */
handler list_scenes, list_busiest_rooms;
handler get_room_image, get_room_thumbnail, get_scene_preview, get_qr_code, post_qr_code;

/* metrics.c */
handler get_health, get_metrics;

/* pages.c */
handler get_lobby_page, get_room_page, redirect_to_room_page;
handler get_replay_page, get_room_replay_page, get_static_file;

/* permissions.c */
handler get_server_access, get_room_access, change_room_access;

/* What a route asks of its caller. GUEST and HOST are of the room that the path names. */
enum needs { ANYONE = 0, GUEST = 1, HOST = 2, MAKER = 4, GUEST_AND_MAKER = GUEST | MAKER };

/* Also fills in the call's pass. */
bool check_permission(struct route_call *call, enum needs needs, struct error *error);

/* Whether a list may show the room to this caller, who may have asked for it by name. */
bool is_listed_for(const struct route_call *call, const struct room_record *record, bool is_named);

/* A new random key. */
void key_invent(char key[KEY_TEXT_SIZE]);

/* Puts a new host key and a new invite in the change. */
void plan_new_keys(struct access_change *change, char host_key[KEY_TEXT_SIZE]);

/* Adds "invite_key", if the room is invite-only and its invite was made with this key. */
void add_invite(cJSON *json, const struct room_record *record, const char *key);

/* Leaves `*visibility` alone if the object has none. */
bool read_visibility(const cJSON *json, enum visibility *visibility, struct error *error);

/* room_api.c */
handler list_rooms, create_room, get_room, delete_room;

cJSON *listing_to_json(const struct room_listing *listing);

/* The room that the path names. */
bool find_room(const struct route_call *call, struct room_listing *listing, struct error *error);

/* Fills in the record's name, title and scene, or their defaults, and its visibility if given. */
bool read_names(const cJSON *json, struct room_record *record, struct error *error);

/* Takes the world, adds a room for it, and answers with that room and a new host key. */
bool open_room(struct route_call *call, const struct room_record *record, struct world *world,
               struct error *error);

/* Makes the room that every server starts with. */
bool create_main_room(struct registry *registry, struct error *error);
