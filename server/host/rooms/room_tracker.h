/* What this node knows of a room without asking its thread: its record, how far it has come, and
   which node owns it. News comes from the room itself, the store and other nodes, and that of the
   highest epoch wins. Any thread may call these. */
#pragma once

#include "host/rooms/room_inbox.h"
#include "room/room.h"
#include "store/store.h"

struct room_status {
    uint64_t tick;
    int players;
    bool is_loaded;  /* on any node */
    bool is_loading; /* of those: it does not run yet, so the store has all of it */
};

struct room_listing {
    int64_t id; /* in the store */
    struct room_record record;
    struct room_status status;
    struct ownership ownership;
};

/* What an owner tells the other nodes of a room. */
struct room_report {
    uint64_t epoch;
    uint64_t tick;
    int players;
};

struct room_tracker;

/* `node` is this one, or 0 if the store has no leases. From when another node takes the room over
   until the claim is given up, `inbox` is suspended. */
struct room_tracker *room_tracker_create(uint64_t node, struct room_inbox *inbox,
                                         const struct stored_room *stored,
                                         const struct room_record *record);
void room_tracker_destroy(struct room_tracker *tracker);

struct room_listing room_tracker_listing(struct room_tracker *tracker);

/* Where the stored history starts. */
uint64_t room_tracker_first_tick(const struct room_tracker *tracker);
void room_tracker_set_first_tick(struct room_tracker *tracker, uint64_t tick);

/* For the room's thread. A room that has been taken over is not believed. */
void room_tracker_set_running(struct room_tracker *tracker, bool is_running);
void room_tracker_update(struct room_tracker *tracker, struct room *room);

/* The rest is for a store with leases. */

struct claim_status {
    struct ownership ownership;
    bool is_held;      /* this node has claimed the room, and not yet given it up */
    bool is_elsewhere; /* another node owns it */
};

struct claim_status room_tracker_claim_status(struct room_tracker *tracker);

/* Takes in the store's answer to a claim. Whether the room is now held. */
bool room_tracker_take_claim(struct room_tracker *tracker, const struct stored_room *stored,
                             const struct room_record *record);

/* This node's claim, if it has one, turns out to have been overtaken by another's. */
void room_tracker_lose_claim(struct room_tracker *tracker);

/* False if it had been lost. */
bool room_tracker_give_up_claim(struct room_tracker *tracker);

/* The store has taken the release. Should it then fail over before this node next reads it, this
   is how the node knows that the store is behind, and that its own record is the newer. */
void room_tracker_note_release(struct room_tracker *tracker, struct ownership released);

/* Takes in the room as the store has it, unless that is old news. */
void room_tracker_take_stored(struct room_tracker *tracker, const struct stored_room *stored,
                              const struct room_record *record);

/* False unless this node runs the room. */
bool room_tracker_make_report(struct room_tracker *tracker, struct room_report *report);

/* True if it tells of a new owner, which a node that is cut off from the store learns only so. */
bool room_tracker_take_report(struct room_tracker *tracker, uint64_t sender,
                              const struct room_report *report);
