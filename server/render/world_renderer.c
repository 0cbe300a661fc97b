#include "render/world_renderer.h"

#include <string.h>

#include "base/memory.h"
#include "render/figures.h"
#include "render/heat_view.h"
#include "sim/birds/flock.h"

struct world_renderer {
    struct renderer *cell_renderer;
    struct material materials[MATERIAL_IDS]; /* that it was made for */
    struct heat_picture heat;
    struct figures figures;
    struct surface cells;
    struct surface enlarged;
    int scale;
    enum view view;
};

static struct surface surface_create(int width, int height)
{
    return (struct surface){width, height, allocate((size_t)width * height, PIXEL_SIZE)};
}

struct world_renderer *world_renderer_create(struct world *world, int scale, enum view view)
{
    const struct picture *picture = world_picture(world);
    struct world_renderer *renderer = allocate(1, sizeof *renderer);
    renderer->cells = surface_create(picture->width, picture->height);
    renderer->enlarged = surface_create(picture->width * scale, picture->height * scale);
    renderer->scale = scale;
    renderer->view = view;
    return renderer;
}

void world_renderer_destroy(struct world_renderer *renderer)
{
    if (renderer != NULL) {
        renderer_destroy(renderer->cell_renderer);
        heat_picture_free(&renderer->heat);
        figures_free(&renderer->figures);
        free(renderer->cells.pixels);
        free(renderer->enlarged.pixels);
        free(renderer);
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

/* A history may change its materials. */
static void follow_materials(struct world_renderer *renderer, const struct material *materials)
{
    if (memcmp(renderer->materials, materials, sizeof renderer->materials) != 0) {
        memcpy(renderer->materials, materials, sizeof renderer->materials);
        renderer_destroy(renderer->cell_renderer);
        renderer->cell_renderer = renderer_create(materials);
    }
}

const struct surface *world_renderer_draw(struct world_renderer *renderer, struct world *world)
{
    follow_materials(renderer, world_materials(world));
    world_heat_picture(world, &renderer->heat);
    const struct render_input input = {world_picture(world), &renderer->heat, world_tick(world),
                                       renderer->view};
    renderer_draw(renderer->cell_renderer, &input, renderer->cells.pixels);
    world_figures(world, MAX_BIRDS, &renderer->figures);
    draw_figures(&renderer->cells, &renderer->figures);
    const struct surface *result = &renderer->cells;
    if (renderer->scale > 1) {
        enlarge(&renderer->cells, renderer->scale, renderer->enlarged.pixels);
        result = &renderer->enlarged;
    }
    if (renderer->view == VIEW_HEAT) {
        draw_heat_legend(result);
    }
    return result;
}
