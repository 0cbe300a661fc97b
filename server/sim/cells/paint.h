/* Brushes, rectangles and stamps. A cell's roll depends on `clock`, its place and the material
   alone. */
#pragma once

#include "sim/commands/footprint.h"
#include "sim/state.h"

void paint_brush(struct world *world, const struct brush_command *brush, uint64_t clock);
void paint_rect(struct world *world, const struct rect_command *rect, uint64_t clock);
void paint_stamp(struct world *world, const struct stamp_command *stamp);

/* Visits what each segment covers of a world's rows. The runs may reach past its sides. */
void brush_trace(const struct brush_command *brush, int height, struct run_visitor *visitor);
