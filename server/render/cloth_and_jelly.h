#pragma once

#include "render/surface.h"
#include "sim/figures.h"

/* Draws cloth and jelly: their links, and the inside of every ring of four links of cloth or
   three of jelly. So a cut opens a hole, with nothing more to send. */
void draw_cloth_and_jelly(const struct surface *surface, const struct figures *figures);
