/* Draws figures over a picture that renderer_draw() has drawn. */
#pragma once

#include "render/surface.h"
#include "sim/figures.h"
#include "sim/picture.h"

/* All but the wind. */
void draw_figures(const struct surface *surface, const struct figures *figures);

/* Streaks that drift with the wind through the picture's empty cells. The wind is taken as it will
   be `ticks_later`, so that they can keep moving between frames. */
void draw_wind(const struct surface *surface, const struct picture *picture,
               const struct figure_wind *wind, int ticks_later);
