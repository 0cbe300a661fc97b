/* A world that steps through a log and draws itself, for world.js. Inflating takes a browser a
   promise, which C cannot wait for. So the history here holds one page and one snapshot, and the
   caller puts each in place before the tick that needs it. */
#include <inttypes.h>

#include "base/memory.h"
#include "codec/log/playback.h"
#include "codec/readings/readings.h"
#include "codec/snapshot/snapshot.h"
#include "export.h"
#include "shown.h"
#include "sim/rules/rules.h"

static struct page held_page;
static struct stored_snapshot held_snapshot;
static struct playback *playback;
static struct buffer saved;
static struct error last_error;

struct world *shown_world(void)
{
    return playback_world(playback);
}

static void copy_buffer(struct buffer *copy, const struct buffer *buffer)
{
    copy->size = 0;
    put_bytes(copy, buffer->data, buffer->size);
}

static bool read_page(struct history *history __attribute__((unused)), uint64_t covering_tick,
                      struct page *page, struct error *error)
{
    if (covering_tick < held_page.first_tick || covering_tick > held_page.last_tick) {
        return FAIL(error, "bad_log", "the log lacks tick %" PRIu64, covering_tick);
    }
    page->first_tick = held_page.first_tick;
    page->last_tick = held_page.last_tick;
    copy_buffer(&page->events, &held_page.events);
    return true;
}

/* The playback checks that it is the one that it wants. */
static bool read_snapshot(struct history *history __attribute__((unused)),
                          uint64_t latest_tick __attribute__((unused)),
                          struct stored_snapshot *snapshot,
                          struct error *error __attribute__((unused)))
{
    snapshot->tick = held_snapshot.tick;
    copy_buffer(&snapshot->bytes, &held_snapshot.bytes);
    return true;
}

static struct history held = {
    .last_tick = UINT64_MAX,
    .read_page = read_page,
    .read_snapshot = read_snapshot,
};

/* Both return where the caller writes the `size` bytes. */
EXPORT(uint8_t *, hold_page, (uint64_t first_tick, uint64_t last_tick, size_t size))
{
    held_page.first_tick = first_tick;
    held_page.last_tick = last_tick;
    held_page.events.size = 0;
    return buffer_extend(&held_page.events, size);
}

EXPORT(uint8_t *, hold_snapshot, (uint64_t tick, size_t size))
{
    held_snapshot.tick = tick;
    held_snapshot.bytes.size = 0;
    return buffer_extend(&held_snapshot.bytes, size);
}

/* Starts again from the held snapshot. On failure the world stays as it was. */
EXPORT(bool, jump, (void))
{
    struct playback *fresh = playback_create(&held, NULL);
    if (!playback_seek(fresh, held_snapshot.tick, &last_error)) {
        playback_destroy(fresh);
        return false;
    }
    playback_destroy(playback);
    playback = fresh;
    renew_renderer();
    return true;
}

EXPORT(bool, step, (void))
{
    const uintptr_t before = (uintptr_t)shown_world();
    const bool has_stepped = playback_step(playback, &last_error);
    if ((uintptr_t)shown_world() != before) {
        renew_renderer(); /* a restored world may have other materials */
    }
    return has_stepped;
}

EXPORT(const char *, failure, (void))
{
    return last_error.message;
}

EXPORT(int, rules_version, (void))
{
    return world_rules(shown_world())->version;
}

EXPORT(const char *, material_name, (uint8_t id))
{
    return world_materials(shown_world())[id].name;
}

/* Writes a snapshot at saved_bytes(), and returns its size. */
EXPORT(size_t, save, (void))
{
    saved.size = 0;
    snapshot_write(&saved, playback_world(playback));
    return saved.size;
}

/* The same for the instruments' readings: as CSV, or as a room would send them. */
EXPORT(size_t, save_readings, (bool is_csv))
{
    saved.size = 0;
    if (is_csv) {
        readings_write_csv(&saved, shown_world());
    } else {
        readings_write_json(&saved, shown_world(), 0);
    }
    return saved.size;
}

EXPORT(const uint8_t *, saved_bytes, (void))
{
    return saved.data;
}
