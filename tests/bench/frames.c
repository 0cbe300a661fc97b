#include <assert.h>

#include "avalanche.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/frame_encoder.h"
#include "codec/frame/frame_figures.h"
#include "codec/snapshot/snapshot.h"
#include "eight_painters.h"
#include "rows.h"

/* A world, the frames that it publishes, and a viewer who verifies each. */
struct broadcast {
    struct world *world;
    struct deflater *deflater;
    struct frame_decoder viewer;
    struct figures figures;
    struct buffer body;
    struct buffer frame;
};

/* Totals over the frames so far. */
struct costs {
    double step_seconds;
    double encode_seconds;
    double deflate_seconds;
    double bytes;
};

static void publish(struct broadcast *broadcast, enum frame_kind kind, struct costs *costs)
{
    struct frame_header header = {.kind = kind, .tick = world_tick(broadcast->world)};
    struct frame_decoder *viewer = &broadcast->viewer;
    broadcast->body.size = 0;
    broadcast->frame.size = 0;

    const double start = cpu_seconds();
    const struct picture *picture = world_picture(broadcast->world);
    if (kind == FRAME_DELTA) {
        header.span = header.tick - viewer->tick;
        frame_put_delta_cells(&broadcast->body, &viewer->picture, picture,
                              world_take_changed_rows(broadcast->world));
    } else {
        frame_put_keyframe_cells(&broadcast->body, picture);
    }
    world_figures(broadcast->world, MAX_FRAME_BIRDS, &broadcast->figures);
    frame_put_figures(&broadcast->body,
                      kind == FRAME_DELTA ? &viewer->figures : &(struct figures){0},
                      &broadcast->figures, header.span);
    header.checksum = picture_checksum(picture);
    const double encoded = cpu_seconds();
    frame_pack(&broadcast->frame, broadcast->deflater, header, buffer_bytes(&broadcast->body));
    costs->deflate_seconds += cpu_seconds() - encoded;
    costs->encode_seconds += encoded - start;
    costs->bytes += (double)broadcast->frame.size;

    struct error error;
    const bool is_verified =
        frame_unpack(buffer_bytes(&broadcast->frame),
                     frame_body_limit(picture->width, picture->height), &header, &broadcast->body,
                     &error) &&
        frame_decoder_apply(viewer, &header, buffer_bytes(&broadcast->body), &error);
    assert(is_verified);
}

/* Takes over the world. The keyframe that the viewer starts from is not counted. */
static struct costs run_broadcast(struct world *world, void (*step)(struct world *world),
                                  enum frame_kind kind, int frames)
{
    const struct picture *picture = world_picture(world);
    struct broadcast broadcast = {
        .world = world,
        .deflater = deflater_create(),
        .viewer = frame_decoder_create(picture->width, picture->height),
    };
    publish(&broadcast, FRAME_KEYFRAME, &(struct costs){0});
    struct costs costs = {0};
    for (int frame = 0; frame < frames; frame++) {
        const double start = cpu_seconds();
        for (int tick = 0; tick < TICKS_PER_FRAME; tick++) {
            step(world);
        }
        costs.step_seconds += cpu_seconds() - start;
        publish(&broadcast, kind, &costs);
    }
    buffer_free(&broadcast.frame);
    buffer_free(&broadcast.body);
    figures_free(&broadcast.figures);
    frame_decoder_free(&broadcast.viewer);
    deflater_destroy(broadcast.deflater);
    world_destroy(world);
    return costs;
}

enum { AVALANCHE_FRAMES = SCENE_TICKS / TICKS_PER_FRAME };

static struct costs run_avalanche(void)
{
    return run_broadcast(avalanche_create(), world_step, FRAME_DELTA, AVALANCHE_FRAMES);
}

static struct sample against_stepping(double seconds, struct costs costs)
{
    return (struct sample){seconds * 1e6 / AVALANCHE_FRAMES,
                           costs.step_seconds * 1e6 / AVALANCHE_FRAMES};
}

struct sample measure_encoding(void)
{
    const struct costs costs = run_avalanche();
    return against_stepping(costs.encode_seconds, costs);
}

struct sample measure_deflating(void)
{
    const struct costs costs = run_avalanche();
    return against_stepping(costs.deflate_seconds, costs);
}

struct sample measure_large_tick(void)
{
    const struct costs costs = run_broadcast(avalanche_of_size(LARGE_WIDTH, LARGE_HEIGHT),
                                             world_step, FRAME_DELTA, AVALANCHE_FRAMES);
    const double seconds = costs.step_seconds + costs.encode_seconds + costs.deflate_seconds;
    return (struct sample){seconds * 1e3 / SCENE_TICKS, 1e3 / TICKS_PER_SECOND};
}

static double painters_kilobytes_per_second(enum frame_kind kind)
{
    /* The ledges fill up first, so that what is measured is the room's steady state. */
    enum { WARM_UP_SECONDS = 30, SECONDS = 20 };
    struct world *world = eight_painters_create();
    for (int tick = 0; tick < WARM_UP_SECONDS * TICKS_PER_SECOND; tick++) {
        eight_painters_step(world);
    }
    const struct costs costs =
        run_broadcast(world, eight_painters_step, kind, SECONDS * FRAMES_PER_SECOND);
    return costs.bytes / 1000 / SECONDS;
}

struct sample measure_painters(void)
{
    return (struct sample){painters_kilobytes_per_second(FRAME_DELTA),
                           painters_kilobytes_per_second(FRAME_KEYFRAME)};
}

static double scene_kilobytes_per_second(const char *scene, enum frame_kind kind)
{
    enum { SECONDS = 20 };
    const int frames = SECONDS * FRAMES_PER_SECOND;
    return run_broadcast(create_scene(scene), world_step, kind, frames).bytes / 1000 / SECONDS;
}

static struct sample measure_scene(const char *scene)
{
    return (struct sample){scene_kilobytes_per_second(scene, FRAME_DELTA),
                           scene_kilobytes_per_second(scene, FRAME_KEYFRAME)};
}

struct sample measure_springs_stream(void)
{
    return measure_scene("springs");
}

struct sample measure_flock_stream(void)
{
    return measure_scene("flock");
}

struct sample measure_ecosystem_stream(void)
{
    return measure_scene("ecosystem");
}

struct sample measure_cold_stream(void)
{
    const struct costs classic =
        run_broadcast(classic_avalanche_create(), world_step, FRAME_DELTA, AVALANCHE_FRAMES);
    return (struct sample){run_avalanche().bytes / 1000, classic.bytes / 1000};
}

/* Compressed, as a joiner gets it when the avalanche has fallen. Takes over the world. */
static double snapshot_kilobytes(struct world *world)
{
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        world_step(world);
    }
    struct buffer snapshot = {0};
    struct buffer frame = {0};
    struct deflater *deflater = deflater_create();
    snapshot_write(&snapshot, world);
    frame_pack(&frame, deflater, (struct frame_header){.kind = FRAME_SNAPSHOT},
               buffer_bytes(&snapshot));
    const double size = (double)frame.size / 1000;
    deflater_destroy(deflater);
    buffer_free(&frame);
    buffer_free(&snapshot);
    world_destroy(world);
    return size;
}

struct sample measure_cold_snapshot(void)
{
    return (struct sample){snapshot_kilobytes(avalanche_create()),
                           snapshot_kilobytes(classic_avalanche_create())};
}
