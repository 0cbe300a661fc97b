/* Draws a world for a file: its picture and its figures, enlarged, and the heat view's legend. */
#pragma once

#include "render/renderer.h"
#include "sim/world.h"

struct world_renderer;

/* For worlds with this one's size and materials. Each cell becomes `scale` × `scale` pixels. */
struct world_renderer *world_renderer_create(struct world *world, int scale, enum view view);
void world_renderer_destroy(struct world_renderer *renderer);

/* The surface is the renderer's own, and holds until the next drawing. */
const struct surface *world_renderer_draw(struct world_renderer *renderer, struct world *world);
