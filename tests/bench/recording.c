/* The size of an hour's recording. */
#include <assert.h>

#include "codec/recording/recording_writer.h"
#include "eight_painters.h"
#include "rows.h"

enum { HOUR = 3600 * TICKS_PER_SECOND, COMMANDS_PER_STROKE = 45, TARGET_MEGABYTES = 10 };

static void paint(struct world *world, struct recording_writer *writer, int64_t *seqs)
{
    struct event event = {EVENT_COMMAND, .tick = world_tick(world) + 1};
    for (int painter = 0; painter < PAINTER_COUNT; painter++) {
        if (eight_painters_command(world, painter, event.tick, &event.command)) {
            event.player = painter + 1;
            event.seq = ++seqs[painter];
            event.stroke = event.seq - event.seq % COMMANDS_PER_STROKE;
            apply_command(world, &event.command, event.tick);
            recording_add_event(writer, &event);
        }
    }
}

struct sample measure_recording(void)
{
    struct world *world = eight_painters_create();
    struct recording_writer writer = recording_writer_create(0, HOUR);
    int64_t seqs[PAINTER_COUNT] = {0};
    for (int tick = 0; tick <= HOUR; tick++) {
        if (tick > 0) {
            paint(world, &writer, seqs);
            world_step(world);
        }
        struct error error;
        const bool is_recorded = recording_follow(&writer, world, &error);
        assert(is_recorded);
    }
    const struct sample sample = {(double)writer.out.size / 1e6, TARGET_MEGABYTES};
    recording_writer_free(&writer);
    world_destroy(world);
    return sample;
}
