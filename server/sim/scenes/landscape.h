/* What the outdoor scenes share. */
#pragma once

#include "sim/scenes/canvas.h"

/* Smooth noise from -amplitude to amplitude, which swings about once in `length`. Both are in
   thousandths of the scale, and the result in cells. */
int ripple(const struct canvas *canvas, int layer, int x, int length, int amplitude);

/* In cells, down to the row before `end`. */
void draw_column(struct canvas *canvas, uint8_t material, int x, int top, int end);

/* Has whatever now lives in the area grow back after a fire. */
void add_regrowth(struct canvas *canvas, struct area area);

/* Puts `count` creatures in place of `medium` within the area, and a new one for each that dies. */
void canvas_stock(struct canvas *canvas, struct area area, const char *creature, const char *medium,
                  int count);

/* Has puddles soak away into dirt, however wet it is already. */
void drain_dirt(struct canvas *canvas, struct area area, int steps);

/* Stars in the top tenth of the world, and a moon near `moon_x` thousandths. */
void draw_night_sky(struct canvas *canvas, int moon_x);
