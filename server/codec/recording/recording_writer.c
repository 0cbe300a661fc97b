#include "codec/recording/recording_writer.h"

#include <inttypes.h>

#include "codec/log/cadence.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/snapshot/snapshot.h"

enum { FULL_PAGE_SIZE = 256 << 10 };

struct recording_writer recording_writer_create(uint64_t first_tick, uint64_t last_tick)
{
    struct recording_writer writer = {.page = page_writer_create(first_tick),
                                      .page_start = first_tick,
                                      .next_snapshot_tick = first_tick,
                                      .last_tick = last_tick};
    signature_write(&writer.out);
    return writer;
}

void recording_writer_free(struct recording_writer *writer)
{
    buffer_free(&writer->out);
    page_writer_destroy(writer->page);
}

void recording_add_event(struct recording_writer *writer, const struct event *event)
{
    page_writer_add(writer->page, event);
}

void recording_add_snapshot(struct recording_writer *writer, uint64_t tick, bool is_restore,
                            struct bytes snapshot)
{
    chunk_pack(&writer->out, is_restore ? CHUNK_RESTORE : CHUNK_SNAPSHOT, tick, tick, snapshot);
    writer->next_snapshot_tick = tick + SNAPSHOT_TICKS;
}

void recording_add_world(struct recording_writer *writer, const struct world *world,
                         bool is_restore)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    recording_add_snapshot(writer, world_tick(world), is_restore, buffer_bytes(&snapshot));
    buffer_free(&snapshot);
}

bool recording_follow(struct recording_writer *writer, const struct world *world,
                      struct error *error)
{
    const uint64_t tick = world_tick(world);
    if (tick >= writer->next_snapshot_tick) {
        recording_add_world(writer, world, false);
    }
    if (tick % CHECK_TICKS == 0 || tick == writer->last_tick) {
        const struct event check = {EVENT_CHECK, tick, .state_checksum = state_checksum(world)};
        recording_add_event(writer, &check);
    }
    return recording_end_tick(writer, tick, error);
}

bool recording_page_is_due(const struct recording_writer *writer, uint64_t tick)
{
    return tick == writer->last_tick || tick + 1 - writer->page_start >= MAX_PAGE_TICKS ||
           page_writer_size(writer->page) >= FULL_PAGE_SIZE;
}

bool recording_end_tick(struct recording_writer *writer, uint64_t tick, struct error *error)
{
    if (page_writer_size(writer->page) > MAX_CHUNK_SIZE) {
        return FAIL(error, "too_large", "tick %" PRIu64 " has over %d MiB of commands", tick,
                    MAX_CHUNK_SIZE >> 20);
    }
    if (recording_page_is_due(writer, tick)) {
        struct page page = page_writer_finish(writer->page, tick);
        chunk_pack(&writer->out, CHUNK_PAGE, page.first_tick, tick, buffer_bytes(&page.events));
        buffer_free(&page.events);
        writer->page_start = tick + 1;
    }
    if (tick == writer->last_tick) {
        chunk_pack(&writer->out, CHUNK_END, tick, tick, (struct bytes){0});
    }
    return true;
}
