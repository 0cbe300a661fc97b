#include "render/thumbnail.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "render/figures.h"
#include "render/png.h"
#include "sim/birds/flock.h"

void thumbnail_source_take(struct thumbnail_source *source, struct world *world)
{
    source->picture = picture_clone(world_picture(world));
    world_heat_picture(world, &source->heat);
    world_figures(world, MAX_BIRDS, &source->figures);
    source->tick = world_tick(world);
    memcpy(source->materials, world_materials(world), sizeof source->materials);
}

void thumbnail_source_destroy(struct thumbnail_source *source)
{
    picture_free(&source->picture);
    heat_picture_free(&source->heat);
    figures_free(&source->figures);
    free(source);
}

static int brightness(const uint32_t *pixel)
{
    const uint8_t *rgba = (const uint8_t *)pixel;
    return rgba[0] + rgba[1] + rgba[2];
}

static int divide_up(int number, int divisor)
{
    return (number + divisor - 1) / divisor;
}

/* Each pixel is the brightest of its square. A mean would lose ropes, birds and rain, and its many
   colours would make a far bigger file. */
static struct surface shrink(const struct surface *large, int factor)
{
    struct surface small = {divide_up(large->width, factor), divide_up(large->height, factor),
                            NULL};
    small.pixels = allocate((size_t)small.width * small.height, PIXEL_SIZE);
    for (int y = 0; y < large->height; y++) {
        const uint32_t *from = &large->pixels[(size_t)y * large->width];
        uint32_t *to = &small.pixels[(size_t)(y / factor) * small.width];
        for (int x = 0; x < large->width; x++) {
            if (brightness(&from[x]) >= brightness(&to[x / factor])) {
                to[x / factor] = from[x];
            }
        }
    }
    return small;
}

bool thumbnail_write_within(struct buffer *png, const struct thumbnail_source *source, int width,
                            struct error *error)
{
    const int height = width * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH;
    const struct picture *picture = &source->picture;
    const struct surface large = {picture->width, picture->height,
                                  allocate(picture_size(picture), PIXEL_SIZE)};
    struct renderer *renderer = renderer_create(source->materials);
    const struct render_input input = thumbnail_source_input(source);
    renderer_draw(renderer, &input, large.pixels);
    renderer_destroy(renderer);
    draw_figures(&large, &source->figures);
    const struct surface small =
        shrink(&large, max_int(divide_up(large.width, width), divide_up(large.height, height)));
    const bool is_encoded = png_encode(png, &small, error);
    free(large.pixels);
    free(small.pixels);
    return is_encoded;
}

bool thumbnail_write(struct buffer *png, const struct thumbnail_source *source, struct error *error)
{
    return thumbnail_write_within(png, source, THUMBNAIL_WIDTH, error);
}
