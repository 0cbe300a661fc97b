/* Brushes, rectangles and stamps. A cell's roll depends on `clock`, its place and the material
   alone. */
#pragma once

#include "sim/commands/footprint.h"
#include "sim/state.h"

void paint_brush(struct world *world, const struct brush_command *brush, uint64_t clock);
void paint_rect(struct world *world, const struct rect_command *rect, uint64_t clock);
void paint_stamp(struct world *world, const struct stamp_command *stamp);

/* Their `check_effect`, as far as cells and birds go. */
bool paint_check_brush(struct world *world, const struct brush_command *brush, uint64_t clock,
                       struct error *error);
bool paint_check_rect(struct world *world, const struct rect_command *rect, uint64_t clock,
                      struct error *error);
bool paint_check_stamp(const struct world *world, const struct stamp_command *stamp,
                       struct error *error);

/* Visits what a brush covers of a world's rows, segment by segment. The runs may reach past its
   sides. */
void path_trace(const struct point *points, int count, int radius, int height,
                struct run_visitor *visitor);

/* Roughly how many cells that visits. */
int64_t path_cost(const struct world *world, const struct point *points, int count, int radius);
