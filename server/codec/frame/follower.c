#include "codec/frame/follower.h"

#include <inttypes.h>

#include "codec/snapshot/snapshot.h"

void follower_free(struct follower *follower)
{
    world_destroy(follower->world);
    buffer_free(&follower->body);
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

static bool take_snapshot(struct follower *follower, const struct frame_header *header,
                          struct bytes body, struct error *error)
{
    struct cursors cursors = {0};
    struct world *world = snapshot_read(frame_section(body, SECTION_WORLD), error);
    if (world == NULL || !verify(world, header, error) ||
        !frame_apply_cursors(&cursors, body, world_picture(world), error)) {
        world_destroy(world);
        return false;
    }
    follower_free(follower);
    *follower = (struct follower){.world = world, .cursors = cursors, .last = *header};
    return true;
}

static bool check_follows(const struct follower *follower, const struct frame_header *header,
                          struct error *error)
{
    if (header->span == 0 || header->span > header->tick) {
        return FAIL(error, "bad_frame", "this turn of tick %" PRIu64 " cannot span %" PRIu64,
                    header->tick, header->span);
    }
    if (follower->world == NULL || follower->is_lost) {
        return FAIL(error, "gap", "a turn came where a snapshot is needed");
    }
    const uint64_t base = header->tick - header->span;
    return (base == world_tick(follower->world) && base == follower->last.tick) ||
           FAIL(error, "gap", "the turn builds on tick %" PRIu64 ", and the world is at %" PRIu64,
                base, world_tick(follower->world));
}

static bool take_turn(struct follower *follower, const struct frame_header *header,
                      struct bytes body, struct error *error)
{
    if (!check_follows(follower, header, error) ||
        !frame_apply_cursors(&follower->cursors, body, world_picture(follower->world), error)) {
        return false;
    }
    follower->last = *header;
    follower->body.size = 0;
    put_bytes(&follower->body, body.data, body.size);
    turn_reader_begin(&follower->commands, buffer_bytes(&follower->body));
    return true;
}

bool follower_take(struct follower *follower, const struct frame_header *header, struct bytes body,
                   struct error *error)
{
    return frame_check_sections(body, error) &&
           (header->kind == FRAME_SNAPSHOT ? take_snapshot : take_turn)(follower, header, body,
                                                                        error);
}

bool follower_can_step(const struct follower *follower)
{
    return follower->world != NULL && !follower->is_lost &&
           world_tick(follower->world) < follower->last.tick;
}

static bool play_tick(struct follower *follower, struct error *error)
{
    const struct frame_header *turn = &follower->last;
    const uint64_t tick = world_tick(follower->world) + 1;
    const uint64_t offset = turn->span - 1 - (turn->tick - tick);
    while (follower->commands.has_next && follower->commands.offset == offset) {
        struct command command;
        struct error refusal; /* the server applied it, so the checksum will tell of a refusal */
        if (!turn_reader_next(&follower->commands, &command, error)) {
            return false;
        }
        (void)world_apply(follower->world, &command, tick, &refusal);
    }
    world_step(follower->world);
    if (tick < turn->tick) {
        return true;
    }
    return follower->commands.has_next
               ? FAIL(error, "bad_frame", "the turn has a command after its last tick")
               : verify(follower->world, turn, error);
}

bool follower_step(struct follower *follower, struct error *error)
{
    if (!follower_can_step(follower)) {
        return FAIL(error, "gap", "there is no turn to step through");
    }
    follower->is_lost = !play_tick(follower, error);
    return !follower->is_lost;
}
