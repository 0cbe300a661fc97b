/* Trees for scenes. Places and heights are in cells. */
#pragma once

#include "sim/scenes/canvas.h"

/* Each stands on the cell (x, y). */
void draw_oak(struct canvas *canvas, int x, int y, int height);
void draw_pine(struct canvas *canvas, int x, int y, int height);
