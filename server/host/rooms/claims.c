#include "host/rooms/claims.h"

#include <uv.h>

#include "net/log.h"

enum { CLAIM_PAUSE_MS = 100, CLAIM_TRIES = (LEASE_MS + 3 * RENEWAL_MS) / CLAIM_PAUSE_MS };

static bool take_answer(void *context, const struct stored_room *stored, struct error *error)
{
    const struct room_parts *parts = context;
    struct room_record record;
    if (!room_record_read(stored->record, &record, error)) {
        return false;
    }
    if (room_tracker_take_claim(parts->tracker, stored, &record)) {
        pending_saves_set_epoch(parts->saves, stored->ownership.epoch);
    }
    return true;
}

/* Without NATS, the only other owner to expect is this server before a crash, so it is outwaited.
 */
bool claim_take(struct room_parts *parts, struct error *error)
{
    struct store *store = parts->resources->store;
    for (int tries = 0; store->leases != NULL; tries++, uv_sleep(CLAIM_PAUSE_MS)) {
        if (!store->leases->claim(store, parts->id, take_answer, parts, error)) {
            return FAIL_AT(error, "the room cannot be loaded");
        }
        const struct claim_status claim = room_tracker_claim_status(parts->tracker);
        if (claim.is_held) {
            break;
        }
        if (claim.is_elsewhere && parts->resources->peers != NULL) {
            return FAIL(error, "room_moved", "the room is moving to another server");
        }
        if (tries == CLAIM_TRIES || room_inbox_is_stopping(parts->inbox)) {
            return FAIL(error, "busy", "%s",
                        claim.is_elsewhere ? "another server runs this room: to share rooms, "
                                             "servers need --nats as well as --store"
                                           : "this server has lost its lease: try again shortly");
        }
    }
    return true;
}

/* The players' pages send what was unsaved again, to the next owner. */
static void drop_lost_room(const struct room_parts *parts, const char *name)
{
    log_line(LOG_LEVEL_WARNING, "room \"%s\" was taken over, as this node's lease had run out",
             name);
    pending_saves_drop(parts->saves);
    const struct error error = {"room_moved", "the room is moving to another server"};
    resources_send_one(parts->resources, closing_message(name, 0, CLOSE_RESTARTING, &error));
}

void claim_release(struct room_parts *parts)
{
    struct store *store = parts->resources->store;
    if (store->leases == NULL) {
        return;
    }
    const struct room_listing listing = room_tracker_listing(parts->tracker);
    const uint64_t epoch = pending_saves_epoch(parts->saves);
    const bool is_stopping = room_inbox_is_stopping(parts->inbox);
    struct error ignored; /* the room then stays this node's, which will load it for any other */
    const struct ownership released = {0, epoch + 1};
    if (!room_tracker_give_up_claim(parts->tracker)) {
        drop_lost_room(parts, listing.record.name);
    } else if (store->leases->release(store, parts->id, epoch, &ignored)) {
        room_tracker_note_release(parts->tracker, released);
    }
    /* Whoever stops a room has the last word with its clients. */
    if (!is_stopping) {
        resources_tell_ownership(parts->resources, listing.record.name, released);
    }
}
