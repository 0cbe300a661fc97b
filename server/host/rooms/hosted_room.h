/* A stored room, and while it is wanted, a thread of its own that loads and runs it: a heavy room
   slows only itself, and an empty one has no thread and no world. Any thread may call these. */
#pragma once

#include "host/rooms/resources.h"

struct runner;

struct runner *runner_create(struct services *services, const struct stored_room *stored,
                             const struct room_record *record);

/* Has the room saved and unloaded for good, and does not wait. Nobody else may be using it. */
void runner_stop(struct runner *runner);

/* Stops it, waits for that, and frees it. False if the last of its history could not be saved. */
bool runner_destroy(struct runner *runner);

/* Takes a message for the room. False if many are waiting, and the sender should hold off. */
bool runner_post(struct runner *runner, struct message *message);

/* Calls `visit` on the room's thread, between ticks, and waits for that. It must be brief. Fails if
   the room cannot be loaded, and with "room_moved" if another node runs it. */
bool runner_visit(struct runner *runner, void (*visit)(struct room *room, void *context),
                  void *context, struct error *error);

/* Likewise, for a visit that leaves a new record in a batch. The listing has that record on return.
   It waits a few seconds for the disk, and `is_saved` tells whether that was enough. */
bool runner_amend(struct runner *runner, void (*amend)(struct room *room, void *context),
                  void *context, bool *is_saved, struct error *error);

/* The whole history up to now, or NULL. It does not load the room. */
struct history *runner_open_history(struct runner *runner, struct error *error);

/* If the room is loaded, has all of it saved, and waits a few seconds for that. */
void runner_settle(struct runner *runner);

struct room_status {
    uint64_t tick;
    int players;
    bool is_loaded; /* on any node */
};

struct room_listing {
    struct room_record record;
    struct room_status status;
    struct ownership ownership;
};

struct room_listing runner_listing(struct runner *runner);

/* The rest is for a store with leases. */

/* Takes in the room as the store has it, unless that is old news. */
void runner_adopt(struct runner *runner, const struct stored_room *stored,
                  const struct room_record *record);

struct room_report {
    uint64_t epoch;
    uint64_t tick;
    int players;
};

/* False unless this node runs the room. */
bool runner_make_report(struct runner *runner, struct room_report *report);

/* True if it tells of a new owner, which a node that is cut off from the store learns only so. */
bool runner_hear_report(struct runner *runner, uint64_t sender, const struct room_report *report);
