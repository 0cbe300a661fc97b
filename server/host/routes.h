/* Which code answers which HTTP request. */
#pragma once

#include "host/registry.h"

struct exchange {
    struct registry *registry;
    struct http_request *request;
    struct http_response *response;
    char subject[PATH_SIZE]; /* what stood for the last * in the route's path */
};

/* Fills in the response, or fails with an error whose code decides the status. */
typedef bool handler(struct exchange *exchange, struct error *error);

/* Whether answering may take a while, and so must not be done on the network's thread. */
bool route_is_slow(const struct http_request *request);

bool route_is_upload(const struct http_request *request);

/* Makes the response, or the next piece of one that streams. */
void route_answer(struct registry *registry, struct http_request *request);

/* Deletes the JSON. Always true. */
bool answer_json(struct exchange *exchange, int status, cJSON *json);

/* Tags the response by `contents`. Its status is 200, or 304 with no body if the client holds those
   contents already. Always true. */
bool answer_unless_held(struct exchange *exchange, struct bytes contents);

/* Parses the request's body, of which none counts as {}, and leaves the rest to `handle`. */
bool answer_with_body(struct exchange *exchange,
                      bool (*handle)(struct exchange *, const cJSON *, struct error *),
                      struct error *error);

/* Leaves `*tick` alone if the query has no such parameter. */
bool query_tick(const struct exchange *exchange, const char *name, uint64_t *tick,
                struct error *error);

/* downloads.c and forks.c */
handler get_recording, fork_room, fork_upload;

/* lobby.c and pictures.c */
handler list_scenes, list_busiest_rooms;
handler get_room_image, get_room_thumbnail, get_scene_preview, get_qr_code;

/* pages.c */
handler get_lobby_page, get_room_page, redirect_to_room_page;
handler get_replay_page, get_room_replay_page, get_static_file;

/* room_api.c */
handler list_rooms, create_room, get_room, delete_room;

cJSON *listing_to_json(const struct room_listing *listing);

/* The room that the path names. */
bool find_room(const struct exchange *exchange, struct room_listing *listing, struct error *error);

/* Fills in the record's name, title and scene, or their defaults. */
bool read_names(const cJSON *json, struct room_record *record, struct error *error);

/* Takes the world, adds a room for it, and answers with that room and a new host key. */
bool open_room(struct exchange *exchange, const struct room_record *record, struct world *world,
               struct error *error);

/* Makes the room that every server starts with. */
bool create_main_room(struct registry *registry, struct error *error);

/* A new random key. */
void key_invent(char key[KEY_TEXT_SIZE]);
