/* Follows the lockstep stream, for the room's page. The page reads each frame's header, inflates
   its body, and keeps it until its time has come. */
#include "codec/frame/lockstep_replica.h"
#include "export.h"
#include "shown.h"

static struct lockstep_replica replica;
static struct buffer body;
static struct error error;

struct world *shown_world(void)
{
    return replica.world;
}

const struct cursors *shown_cursors(void)
{
    return &replica.cursors;
}

/* Where the caller writes the body of the frame that the next call takes. */
EXPORT(uint8_t *, input, (size_t size))
{
    body.size = 0;
    return buffer_extend(&body, size);
}

EXPORT(bool, load_snapshot, (uint64_t tick, uint64_t checksum))
{
    const struct frame_header header = {.kind = FRAME_SNAPSHOT, .tick = tick, .checksum = checksum};
    const bool is_loaded = replica_take(&replica, &header, buffer_bytes(&body), &error);
    if (is_loaded) {
        renew_renderer();
    }
    return is_loaded;
}

EXPORT(bool, begin_turn, (uint64_t tick, uint64_t span, uint64_t checksum))
{
    const struct frame_header header = {
        .kind = FRAME_TURN, .tick = tick, .span = span, .checksum = checksum};
    return replica_take(&replica, &header, buffer_bytes(&body), &error);
}

EXPORT(bool, step, (void))
{
    return replica_step(&replica, &error);
}

EXPORT(uint64_t, tick, (void))
{
    return replica.world != NULL ? world_tick(replica.world) : 0;
}

EXPORT(const char *, failure, (void))
{
    return error.message;
}

EXPORT(const char *, failure_code, (void))
{
    return error.code;
}
