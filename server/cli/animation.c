#include "cli/animation.h"

#include "base/memory.h"
#include "cli/files.h"
#include "cli/video.h"
#include "render/gif.h"
#include "render/world_renderer.h"

/* One file's place in the film. */
struct reel {
    int frames_per_second;
    uint64_t frame;
    uint64_t tick; /* which that frame shows; UINT64_MAX if there is none */
};

struct film {
    struct film_options options;
    struct world_renderer *renderer;
    struct reel gif_reel;
    struct gif *gif;
    struct buffer gif_bytes;
    struct file_stream gif_file;
    struct reel video_reel;
    struct video video;
};

static struct reel reel_create(const char *path, int frames_per_second, uint64_t first_tick)
{
    return (struct reel){frames_per_second, .tick = path != NULL ? first_tick : UINT64_MAX};
}

/* Whatever the speed, the last frame shows the last tick. */
static void reel_advance(struct reel *reel, const struct film_options *options)
{
    const double ticks =
        (double)++reel->frame * options->speed * TICKS_PER_SECOND / reel->frames_per_second;
    const uint64_t tick = options->first_tick + (uint64_t)ticks;
    if (reel->tick == options->last_tick) {
        reel->tick = UINT64_MAX;
    } else {
        reel->tick = tick < options->last_tick ? tick : options->last_tick;
    }
}

struct film *film_create(const struct film_options *options, struct world *world)
{
    struct film *film = allocate(1, sizeof *film);
    film->options = *options;
    film->renderer = world_renderer_create(world, options->scale);
    film->gif_reel = reel_create(options->gif, GIF_FRAMES_PER_SECOND, options->first_tick);
    film->gif = gif_create(&film->gif_bytes);
    film->gif_file.path = options->gif;
    film->video_reel = reel_create(options->video, VIDEO_FRAMES_PER_SECOND, options->first_tick);
    film->video.path = options->video;
    return film;
}

uint64_t film_next_tick(const struct film *film)
{
    const uint64_t gif = film->gif_reel.tick;
    return gif < film->video_reel.tick ? gif : film->video_reel.tick;
}

bool film_shoot(struct film *film, struct world *world, struct error *error)
{
    const uint64_t tick = world_tick(world);
    if (film_next_tick(film) != tick) {
        return true;
    }
    const struct surface *frame = world_renderer_draw(film->renderer, world);
    for (; film->video_reel.tick == tick; reel_advance(&film->video_reel, &film->options)) {
        if (!video_add_frame(&film->video, frame, error)) {
            return false;
        }
    }
    for (; film->gif_reel.tick == tick; reel_advance(&film->gif_reel, &film->options)) {
        if (!gif_add_frame(film->gif, frame, error) ||
            !file_stream_drain(&film->gif_file, &film->gif_bytes, error)) {
            return false;
        }
    }
    return true;
}

bool film_finish(struct film *film, struct error *error)
{
    bool is_well =
        gif_finish(film->gif, error) && file_stream_drain(&film->gif_file, &film->gif_bytes, error);
    is_well &= file_stream_close(&film->gif_file, error);
    is_well &= video_finish(&film->video, error);
    buffer_free(&film->gif_bytes);
    world_renderer_destroy(film->renderer);
    free(film);
    return is_well;
}
