/* A stored room, and while it is wanted, a thread of its own that loads and runs it: a heavy room
   slows only itself, and an empty one has no thread and no world. Any thread may call these. */
#pragma once

#include "host/rooms/resources.h"
#include "host/rooms/room_tracker.h"

struct hosted_room;

typedef void room_action(struct room *room, void *context);

struct hosted_room *hosted_room_create(struct resources *resources,
                                       const struct stored_room *stored,
                                       const struct room_record *record);

/* Has the room saved and unloaded for good, and does not wait. Nobody else may be using it. */
void hosted_room_stop(struct hosted_room *hosted);

/* Stops it, waits for that, and frees it. False if the last of its history could not be saved. */
bool hosted_room_destroy(struct hosted_room *hosted);

struct room_tracker *hosted_room_tracker(const struct hosted_room *hosted);

/* Takes a message for the room. False if many are waiting, and the sender should hold off. */
bool hosted_room_post(struct hosted_room *hosted, struct message *message);

/* Calls `inspect` on the room's thread, between ticks, and waits for that. It must be brief. Fails
   if the room cannot be loaded, and with "room_moved" if another node runs it. */
bool hosted_room_inspect(struct hosted_room *hosted, room_action *inspect, void *context,
                         struct error *error);

/* Likewise, for an action that leaves a new record in a batch. The listing has that record on
   return. It waits a few seconds for the disk, and `is_saved` tells whether that was enough. */
bool hosted_room_change(struct hosted_room *hosted, room_action *change, void *context,
                        bool *is_saved, struct error *error);

/* If the room is loaded, has all of it saved, and waits a few seconds for that. */
void hosted_room_save(struct hosted_room *hosted);

/* The whole history up to now, or NULL. It neither loads the room nor waits for that. */
struct history *hosted_room_open_history(struct hosted_room *hosted, struct error *error);
