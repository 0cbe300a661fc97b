/* /api/rooms: making, listing and deleting rooms. */
#pragma once

#include "host/http/route_call.h"

route_handler list_rooms, create_room, get_room, delete_room;

cJSON *listing_to_json(const struct room_listing *listing);

/* Fills in the record's name, title and scene, or their defaults, and its visibility if given. */
bool read_names(const cJSON *json, struct room_record *record, struct error *error);

/* Of a world that is in no room yet. */
bool set_paused(struct world *world, bool is_paused, struct error *error);

/* Takes the world, adds a room for it, and answers with that room and a new host key. */
bool open_room(struct route_call *call, const struct room_record *record, struct world *world,
               struct error *error);

/* Makes the room that every server starts with. */
bool create_main_room(struct registry *registry, struct error *error);

/* The address that the request's writes count against. */
const char *payer_of(const struct route_call *call);

/* Whether that address may have a snapshot of such a room written. */
bool check_allowance(const struct route_call *call, const struct room_record *record,
                     struct error *error);
