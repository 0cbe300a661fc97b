#include "cli/export/animation.h"

#include "base/memory.h"
#include "cli/export/video.h"
#include "cli/io/files.h"
#include "render/gif.h"
#include "render/world_renderer.h"

/* One file's place in the animation. */
struct frame_clock {
    int frames_per_second;
    uint64_t frame;
    uint64_t tick; /* which that frame shows; UINT64_MAX if there is none */
};

struct animation {
    struct animation_options options;
    struct world_renderer *renderer;
    struct frame_clock gif_clock;
    struct gif *gif;
    struct buffer gif_bytes;
    struct file_stream gif_file;
    struct frame_clock video_clock;
    struct video video;
};

static struct frame_clock frame_clock_create(const char *path, int frames_per_second,
                                             uint64_t first_tick)
{
    return (struct frame_clock){frames_per_second, .tick = path != NULL ? first_tick : UINT64_MAX};
}

/* Whatever the speed, the last frame shows the last tick. */
static void frame_clock_advance(struct frame_clock *clock, const struct animation_options *options)
{
    const double ticks =
        (double)++clock->frame * options->speed * TICKS_PER_SECOND / clock->frames_per_second;
    const uint64_t tick = options->first_tick + (uint64_t)ticks;
    if (clock->tick == options->last_tick) {
        clock->tick = UINT64_MAX;
    } else {
        clock->tick = tick < options->last_tick ? tick : options->last_tick;
    }
}

struct animation *animation_create(const struct animation_options *options, struct world *world)
{
    struct animation *animation = allocate(1, sizeof *animation);
    animation->options = *options;
    animation->renderer = world_renderer_create(world, options->scale, options->view);
    animation->gif_clock =
        frame_clock_create(options->gif, GIF_FRAMES_PER_SECOND, options->first_tick);
    animation->gif = gif_create(&animation->gif_bytes);
    animation->gif_file.path = options->gif;
    animation->video_clock =
        frame_clock_create(options->video, VIDEO_FRAMES_PER_SECOND, options->first_tick);
    animation->video.path = options->video;
    return animation;
}

uint64_t animation_next_tick(const struct animation *animation)
{
    const uint64_t gif = animation->gif_clock.tick;
    return gif < animation->video_clock.tick ? gif : animation->video_clock.tick;
}

bool animation_add_frames(struct animation *animation, struct world *world, struct error *error)
{
    const uint64_t tick = world_tick(world);
    if (animation_next_tick(animation) != tick) {
        return true;
    }
    const struct surface *frame = world_renderer_draw(animation->renderer, world);
    for (; animation->video_clock.tick == tick;
         frame_clock_advance(&animation->video_clock, &animation->options)) {
        if (!video_add_frame(&animation->video, frame, error)) {
            return false;
        }
    }
    for (; animation->gif_clock.tick == tick;
         frame_clock_advance(&animation->gif_clock, &animation->options)) {
        gif_add_frame(animation->gif, frame);
        if (!file_stream_drain(&animation->gif_file, &animation->gif_bytes, error)) {
            return false;
        }
    }
    return true;
}

bool animation_finish(struct animation *animation, struct error *error)
{
    gif_finish(animation->gif);
    bool is_well = file_stream_drain(&animation->gif_file, &animation->gif_bytes, error);
    is_well &= file_stream_close(&animation->gif_file, error);
    is_well &= video_finish(&animation->video, error);
    buffer_free(&animation->gif_bytes);
    world_renderer_destroy(animation->renderer);
    free(animation);
    return is_well;
}
