#include "host/rooms/room_tracker.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "host/support/threads.h"

struct room_tracker {
    uint64_t node;
    struct room_inbox *inbox;
    atomic_ullong first_tick;

    /* It guards the rest, and is taken before the inbox's. Static functions are called with it. */
    uv_mutex_t lock;
    struct room_listing listing; /* but for `is_loaded` and `is_loading` */
    bool is_running;
    bool is_held;
    bool is_lost; /* it is held, but another node has taken it over */
};

struct room_tracker *room_tracker_create(uint64_t node, struct room_inbox *inbox,
                                         const struct stored_room *stored,
                                         const struct room_record *record)
{
    struct room_tracker *tracker = allocate(1, sizeof *tracker);
    tracker->node = node;
    tracker->inbox = inbox;
    tracker->first_tick = stored->first_tick;
    tracker->listing = (struct room_listing){.id = stored->id,
                                             .record = *record,
                                             .status.tick = stored->last_tick,
                                             .ownership = stored->ownership};
    must_succeed(uv_mutex_init(&tracker->lock));
    return tracker;
}

void room_tracker_destroy(struct room_tracker *tracker)
{
    uv_mutex_destroy(&tracker->lock);
    free(tracker);
}

static bool is_elsewhere(const struct room_tracker *tracker)
{
    const uint64_t owner = tracker->listing.ownership.owner;
    return owner != 0 && owner != tracker->node;
}

static void set_lost(struct room_tracker *tracker, bool is_lost)
{
    tracker->is_lost = is_lost;
    room_inbox_suspend(tracker->inbox, is_lost);
}

static void take_ownership(struct room_tracker *tracker, struct ownership ownership)
{
    struct room_listing *listing = &tracker->listing;
    if (ownership.epoch > listing->ownership.epoch) {
        set_lost(tracker, tracker->is_held);
        listing->status.players = 0;
        listing->status.tick = 0;
    }
    listing->ownership = ownership;
}

static void take_stored(struct room_tracker *tracker, const struct stored_room *stored,
                        const struct room_record *record)
{
    struct room_listing *listing = &tracker->listing;
    take_ownership(tracker, stored->ownership);
    if (stored->last_tick > listing->status.tick) {
        listing->status.tick = stored->last_tick;
    }
    listing->record = *record;
    tracker->first_tick = stored->first_tick;
}

struct room_listing room_tracker_listing(struct room_tracker *tracker)
{
    uv_mutex_lock(&tracker->lock);
    struct room_listing listing = tracker->listing;
    listing.status.is_loaded = is_elsewhere(tracker) || room_inbox_has_thread(tracker->inbox);
    listing.status.is_loading =
        listing.status.is_loaded && !is_elsewhere(tracker) && !tracker->is_running;
    uv_mutex_unlock(&tracker->lock);
    return listing;
}

uint64_t room_tracker_first_tick(const struct room_tracker *tracker)
{
    return tracker->first_tick;
}

void room_tracker_set_first_tick(struct room_tracker *tracker, uint64_t tick)
{
    tracker->first_tick = tick;
}

void room_tracker_set_running(struct room_tracker *tracker, bool is_running)
{
    uv_mutex_lock(&tracker->lock);
    tracker->is_running = is_running;
    uv_mutex_unlock(&tracker->lock);
}

void room_tracker_update(struct room_tracker *tracker, struct room *room)
{
    uv_mutex_lock(&tracker->lock);
    if (!tracker->is_lost) {
        tracker->listing.record = *room_record(room);
        tracker->listing.status.tick = world_tick(room_world(room));
        tracker->listing.status.players = room_player_count(room);
    }
    uv_mutex_unlock(&tracker->lock);
}

struct claim_status room_tracker_claim_status(struct room_tracker *tracker)
{
    uv_mutex_lock(&tracker->lock);
    const struct claim_status status = {tracker->listing.ownership, tracker->is_held,
                                        is_elsewhere(tracker)};
    uv_mutex_unlock(&tracker->lock);
    return status;
}

bool room_tracker_take_claim(struct room_tracker *tracker, const struct stored_room *stored,
                             const struct room_record *record)
{
    uv_mutex_lock(&tracker->lock);
    if (stored->ownership.epoch >= tracker->listing.ownership.epoch) {
        take_stored(tracker, stored, record);
        tracker->is_held = stored->ownership.owner == tracker->node;
    }
    const bool is_held = tracker->is_held;
    if (is_held) {
        tracker->listing.status.tick = stored->last_tick;
    }
    uv_mutex_unlock(&tracker->lock);
    return is_held;
}

void room_tracker_lose_claim(struct room_tracker *tracker)
{
    uv_mutex_lock(&tracker->lock);
    set_lost(tracker, tracker->is_held);
    uv_mutex_unlock(&tracker->lock);
}

bool room_tracker_give_up_claim(struct room_tracker *tracker)
{
    uv_mutex_lock(&tracker->lock);
    const bool was_lost = tracker->is_lost;
    tracker->is_held = false;
    set_lost(tracker, false);
    uv_mutex_unlock(&tracker->lock);
    return !was_lost;
}

void room_tracker_note_release(struct room_tracker *tracker, struct ownership released)
{
    uv_mutex_lock(&tracker->lock);
    if (released.epoch > tracker->listing.ownership.epoch) {
        tracker->listing.ownership = released;
    }
    uv_mutex_unlock(&tracker->lock);
}

/* Of a room that it owns, a node knows more than the store. */
void room_tracker_take_stored(struct room_tracker *tracker, const struct stored_room *stored,
                              const struct room_record *record)
{
    uv_mutex_lock(&tracker->lock);
    const uint64_t epoch = tracker->listing.ownership.epoch;
    if (stored->ownership.epoch > epoch ||
        (stored->ownership.epoch == epoch && is_elsewhere(tracker))) {
        take_stored(tracker, stored, record);
    }
    uv_mutex_unlock(&tracker->lock);
}

bool room_tracker_make_report(struct room_tracker *tracker, struct room_report *report)
{
    uv_mutex_lock(&tracker->lock);
    const struct room_listing *it = &tracker->listing;
    *report = (struct room_report){it->ownership.epoch, it->status.tick, it->status.players};
    const bool is_owner = tracker->is_held && !tracker->is_lost;
    uv_mutex_unlock(&tracker->lock);
    return is_owner;
}

bool room_tracker_take_report(struct room_tracker *tracker, uint64_t sender,
                              const struct room_report *report)
{
    uv_mutex_lock(&tracker->lock);
    const bool has_moved = report->epoch > tracker->listing.ownership.epoch;
    if (has_moved) {
        take_ownership(tracker, (struct ownership){sender, report->epoch});
    }
    if (report->epoch == tracker->listing.ownership.epoch && is_elsewhere(tracker)) {
        tracker->listing.status.tick = report->tick;
        tracker->listing.status.players = report->players;
    }
    uv_mutex_unlock(&tracker->lock);
    return has_moved;
}
