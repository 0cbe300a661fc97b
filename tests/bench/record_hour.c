/* Writes an hour's recording of eight painters to standard output, for seeking.js. */
#include <stdio.h>

#include "codec/recording/recording_writer.h"
#include "eight_painters.h"

enum { HOUR_TICKS = 3600 * TICKS_PER_SECOND };

static void name_painters(struct recording_writer *writer, uint64_t tick)
{
    for (int player = 1; player <= PAINTER_COUNT; player++) {
        struct event event = {EVENT_NAME, tick, .player = player};
        (void)snprintf(event.name, sizeof event.name, "Painter %d", player);
        recording_add_event(writer, &event);
    }
}

static void step(struct recording_writer *writer, struct world *world)
{
    static int64_t seqs[PAINTER_COUNT];
    struct event event = {EVENT_COMMAND, world_tick(world) + 1, .stroke = NO_STROKE};
    for (int painter = 0; painter < PAINTER_COUNT; painter++) {
        if (eight_painters_command(world, painter, event.tick, &event.command)) {
            event.player = painter + 1;
            event.seq = ++seqs[painter];
            recording_add_event(writer, &event);
        }
    }
    eight_painters_step(world);
}

int main(void)
{
    struct world *world = eight_painters_create();
    struct recording_writer writer = recording_writer_create(0, HOUR_TICKS);
    struct error error;
    for (uint64_t tick = 0; tick <= HOUR_TICKS; tick++) {
        if (tick > 0) {
            step(&writer, world);
        }
        if (tick >= writer.next_snapshot_tick) {
            name_painters(&writer, tick);
        }
        if (!recording_follow(&writer, world, &error)) {
            (void)fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    const bool is_written = fwrite(writer.out.data, writer.out.size, 1, stdout) == 1;
    recording_writer_free(&writer);
    world_destroy(world);
    return is_written && fflush(stdout) == 0 ? 0 : 1;
}
