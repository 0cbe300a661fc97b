/* Brushes, rectangles and stamps. A cell's roll depends on `clock`, its place and the material
   alone. */
#pragma once

#include "sim/state.h"

void paint_brush(struct world *world, const struct brush_command *brush, uint64_t clock);
void paint_rect(struct world *world, const struct rect_command *rect, uint64_t clock);
void paint_stamp(struct world *world, const struct stamp_command *stamp);
