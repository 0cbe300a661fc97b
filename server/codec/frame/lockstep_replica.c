#include "codec/frame/lockstep_replica.h"

#include <inttypes.h>

#include "codec/snapshot/snapshot.h"

void replica_free(struct lockstep_replica *replica)
{
    world_destroy(replica->world);
    buffer_free(&replica->body);
}

static bool verify(const struct world *world, const struct frame_header *header,
                   struct error *error)
{
    const uint64_t checksum = state_checksum(world);
    return (checksum == header->checksum && world_tick(world) == header->tick) ||
           FAIL(error, "checksum_mismatch",
                "tick %" PRIu64 " has the state checksum %016" PRIx64
                ", and the frame says %016" PRIx64,
                world_tick(world), checksum, header->checksum);
}

static bool take_snapshot(struct lockstep_replica *replica, const struct frame_header *header,
                          struct bytes body, struct error *error)
{
    struct cursors cursors = {0};
    struct world *world = snapshot_read(frame_section(body, SECTION_WORLD), error);
    if (world == NULL || !verify(world, header, error) ||
        !frame_apply_cursors(&cursors, body, world_picture(world), error)) {
        world_destroy(world);
        return false;
    }
    replica_free(replica);
    *replica = (struct lockstep_replica){.world = world, .cursors = cursors, .last = *header};
    return true;
}

static bool check_follows(const struct lockstep_replica *replica, const struct frame_header *header,
                          struct error *error)
{
    if (header->span == 0 || header->span > header->tick) {
        return FAIL(error, "bad_frame", "this turn of tick %" PRIu64 " cannot span %" PRIu64,
                    header->tick, header->span);
    }
    if (replica->world == NULL || replica->is_lost) {
        return FAIL(error, "gap", "a turn came where a snapshot is needed");
    }
    const uint64_t base = header->tick - header->span;
    return (base == world_tick(replica->world) && base == replica->last.tick) ||
           FAIL(error, "gap", "the turn builds on tick %" PRIu64 ", and the world is at %" PRIu64,
                base, world_tick(replica->world));
}

static bool take_turn(struct lockstep_replica *replica, const struct frame_header *header,
                      struct bytes body, struct error *error)
{
    if (!check_follows(replica, header, error) ||
        !frame_apply_cursors(&replica->cursors, body, world_picture(replica->world), error)) {
        return false;
    }
    replica->last = *header;
    replica->body.size = 0;
    put_bytes(&replica->body, body.data, body.size);
    turn_reader_begin(&replica->commands, buffer_bytes(&replica->body));
    return true;
}

bool replica_take(struct lockstep_replica *replica, const struct frame_header *header,
                  struct bytes body, struct error *error)
{
    return frame_check_sections(body, error) &&
           (header->kind == FRAME_SNAPSHOT ? take_snapshot : take_turn)(replica, header, body,
                                                                        error);
}

bool replica_can_step(const struct lockstep_replica *replica)
{
    return replica->world != NULL && !replica->is_lost &&
           world_tick(replica->world) < replica->last.tick;
}

static bool play_tick(struct lockstep_replica *replica, struct error *error)
{
    const struct frame_header *turn = &replica->last;
    const uint64_t tick = world_tick(replica->world) + 1;
    const uint64_t offset = turn->span - 1 - (turn->tick - tick);
    while (replica->commands.has_next && replica->commands.offset == offset) {
        struct command command;
        struct error refusal; /* the server applied it, so the checksum will tell of a refusal */
        if (!turn_reader_next(&replica->commands, &command, error)) {
            return false;
        }
        (void)world_apply(replica->world, &command, tick, &refusal);
    }
    world_step(replica->world);
    if (tick < turn->tick) {
        return true;
    }
    return replica->commands.has_next
               ? FAIL(error, "bad_frame", "the turn has a command after its last tick")
               : verify(replica->world, turn, error);
}

bool replica_step(struct lockstep_replica *replica, struct error *error)
{
    if (!replica_can_step(replica)) {
        return FAIL(error, "gap", "there is no turn to step through");
    }
    replica->is_lost = !play_tick(replica, error);
    return !replica->is_lost;
}
