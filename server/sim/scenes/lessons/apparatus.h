/* What the lessons are built with. An experiment must keep its proportions, so its places are in
   a frame of 640 by 360, which is scaled as a whole and stands on the middle of the world's floor.
 */
#pragma once

#include "sim/scenes/builders.h"

/* The cells of a part of the frame: at least one each way. */
struct area apparatus_area(const struct canvas *canvas, struct area part);

void draw_part(struct canvas *canvas, const char *material, struct area part);

/* Walls beside and under a part, outside it. */
void draw_vessel(struct canvas *canvas, const char *material, struct area inside);

/* These take cells. */
void draw_area_at(struct canvas *canvas, const char *material, struct area area, int degrees);
void place_thermometer(struct canvas *canvas, const char *name, int x, int y);
void place_counter(struct canvas *canvas, const char *name, const char *material, struct area area);
