#include "render/camera.h"

#include "base/memory.h"
#include "render/figures.h"
#include "render/renderer.h"
#include "sim/birds/flock.h"

struct camera {
    struct renderer *renderer;
    struct figures figures;
    struct surface cells;
    struct surface enlarged;
    int scale;
};

static struct surface surface_create(int width, int height)
{
    return (struct surface){width, height, allocate((size_t)width * height, PIXEL_SIZE)};
}

struct camera *camera_create(struct world *world, int scale)
{
    const struct picture *picture = world_picture(world);
    struct camera *camera = allocate(1, sizeof *camera);
    camera->renderer = renderer_create(world_materials(world));
    camera->cells = surface_create(picture->width, picture->height);
    camera->enlarged = surface_create(picture->width * scale, picture->height * scale);
    camera->scale = scale;
    return camera;
}

void camera_destroy(struct camera *camera)
{
    if (camera != NULL) {
        renderer_destroy(camera->renderer);
        figures_free(&camera->figures);
        free(camera->cells.pixels);
        free(camera->enlarged.pixels);
        free(camera);
    }
}

static void enlarge(const struct surface *cells, int scale, uint32_t *out)
{
    for (int y = 0; y < cells->height * scale; y++) {
        const uint32_t *row = &cells->pixels[(size_t)(y / scale) * cells->width];
        for (int x = 0; x < cells->width; x++) {
            for (int i = 0; i < scale; i++) {
                *out++ = row[x];
            }
        }
    }
}

const struct surface *camera_shoot(struct camera *camera, struct world *world)
{
    renderer_draw(camera->renderer, world_picture(world), world_tick(world), camera->cells.pixels);
    world_figures(world, MAX_BIRDS, &camera->figures);
    draw_figures(&camera->cells, &camera->figures);
    if (camera->scale == 1) {
        return &camera->cells;
    }
    enlarge(&camera->cells, camera->scale, camera->enlarged.pixels);
    return &camera->enlarged;
}
