/* Draws a module's world, and answers questions about its picture. */
#include "export.h"
#include "render/figures.h"
#include "render/heat_view.h"
#include "render/renderer.h"
#include "shown.h"
#include "sim/birds/flock.h"

static struct renderer *renderer;
static struct figures figures;
static struct heat_picture heat;
static struct buffer pixels;

void renew_renderer(void)
{
    renderer_destroy(renderer);
    renderer = renderer_create(world_materials(shown_world()));
}

static const struct picture *picture(void)
{
    return world_picture(shown_world());
}

EXPORT(int, width, (void))
{
    return picture()->width;
}

EXPORT(int, height, (void))
{
    return picture()->height;
}

EXPORT(uint64_t, checksum, (void))
{
    return picture_checksum(picture());
}

EXPORT(const uint32_t *, draw, (enum view view, bool shows_wind))
{
    struct world *world = shown_world();
    const struct picture *cells = picture();
    pixels.size = 0;
    const struct surface surface = {
        cells->width, cells->height,
        (uint32_t *)buffer_extend(&pixels, picture_size(cells) * PIXEL_SIZE)};
    world_figures(world, MAX_BIRDS, &figures);
    world_heat_picture(world, &heat);
    renderer_draw(renderer, &(struct render_input){cells, &heat, world_tick(world), view},
                  surface.pixels);
    if (shows_wind) {
        draw_wind(&surface, cells, &figures.wind, 0);
    }
    draw_figures(&surface, &figures);
    return surface.pixels;
}

/* Adds the heat view's legend to what was drawn last. */
EXPORT(void, draw_legend, (void))
{
    draw_heat_legend(&(struct surface){width(), height(), (uint32_t *)pixels.data});
}

/* The cell must be within the picture. */
EXPORT(int, material_at, (int x, int y))
{
    return picture()->cells[y * width() + x];
}

/* Likewise. In tenths of a degree. */
EXPORT(int, temperature_at, (int x, int y))
{
    int16_t tenths;
    world_temperatures(shown_world(), x, y, 1, &tenths);
    return tenths;
}

EXPORT(int, nearest_node, (int x, int y))
{
    world_figures(shown_world(), 1, &figures);
    return figures_nearest_node(&figures, x, y);
}

EXPORT(int, node_cell, (int row))
{
    world_figures(shown_world(), 1, &figures);
    return figures_node_cell(&figures, row);
}

EXPORT(bool, is_pinned_near, (int x, int y, int radius))
{
    world_figures(shown_world(), 1, &figures);
    return figures_is_pinned_near(&figures, x, y, radius);
}
