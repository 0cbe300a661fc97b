#include "sim/cells/paint.h"

#include "base/memory.h"
#include "base/numbers.h"

/* The columns from `first` to `last` of one row. None when first > last. */
struct span {
    int first;
    int last;
};

static const struct span no_span = {INT32_MAX / 2, INT32_MIN / 2};

static uint32_t paint_key(const struct world *world, struct paint paint, uint64_t clock)
{
    return dice_mix(dice_key(world->seed, clock, PURPOSE_PAINT), paint.material);
}

static void paint_span(struct world *world, struct paint paint, uint32_t key, int y,
                       struct span span)
{
    const bool covers = paint.replace || paint.material == EMPTY;
    const bool erases_birds = paint.material == EMPTY && world->birds.count > 0;
    const int last = min_int(span.last, world->grid.width - 1);
    for (int x = max_int(span.first, 0); x <= last; x++) {
        if ((covers || grid_material(&world->grid, x, y) == EMPTY) &&
            (paint.density == 100 || dice_below(dice_at(key, x, y), 100) < paint.density)) {
            world_put(world, x, y, paint.material);
            if (erases_birds) {
                birds_mark_erased(world, x, y);
            }
        }
    }
}

void paint_rect(struct world *world, const struct rect_command *rect, uint64_t clock)
{
    const uint32_t key = paint_key(world, rect->paint, clock);
    const struct span span = {rect->corner.x, rect->corner.x + rect->width - 1};
    const int end = min_int(rect->corner.y + rect->height, world->grid.height);
    for (int y = max_int(rect->corner.y, 0); y < end; y++) {
        paint_span(world, rect->paint, key, y, span);
    }
    birds_erase_marked(world);
}

void paint_stamp(struct world *world, const struct stamp_command *stamp)
{
    for (int row = 0; row < stamp->height; row++) {
        for (int column = 0; column < stamp->width; column++) {
            const int x = stamp->corner.x + column;
            const int y = stamp->corner.y + row;
            if (stamp->cells[row][column] == 0 || !grid_contains(&world->grid, x, y)) {
                continue;
            }
            const uint8_t material = stamp->materials[stamp->cells[row][column] - 1];
            if (stamp->replace || material == EMPTY || grid_material(&world->grid, x, y) == EMPTY) {
                world_put(world, x, y, material);
            }
        }
    }
}

/* A straight stretch of a brush's path. What it covers in any one row is a single span. */
struct segment {
    struct point from;
    struct point to;
};

/* Rounds numerator / denominator to the nearest integer, halves away from zero. */
static int divide_rounding(int64_t numerator, int denominator)
{
    const int64_t half = numerator < 0 ? -denominator : denominator;
    return (int)((2 * numerator + half) / (2 * (int64_t)denominator));
}

/* Fills `line`, whose first entry is row `top`, with the columns of the segment's own cells. */
static void trace(struct segment segment, struct span *line, int top, int bottom)
{
    const int dx = segment.to.x - segment.from.x;
    const int dy = segment.to.y - segment.from.y;
    const int steps = max_int(max_int(abs(dx), abs(dy)), 1);
    for (int y = top; y <= bottom; y++) {
        line[y - top] = no_span;
    }
    for (int i = 0; i <= steps; i++) {
        const int y = segment.from.y + divide_rounding((int64_t)dy * i, steps);
        if (y >= top && y <= bottom) {
            const int x = segment.from.x + divide_rounding((int64_t)dx * i, steps);
            struct span *span = &line[y - top];
            *span = (struct span){min_int(span->first, x), max_int(span->last, x)};
        }
    }
}

/* reach[d] is how far the brush's disc reaches sideways, d rows from its centre. */
static void measure_disc(int radius, int *reach)
{
    for (int d = 0, across = radius; d <= radius; d++) {
        while (across * across + d * d > radius * radius) {
            across--;
        }
        reach[d] = across;
    }
}

static void cover_segment(struct segment segment, int radius, const int *reach, int last_row,
                          struct run_visitor *visitor)
{
    const int top = max_int(min_int(segment.from.y, segment.to.y), -radius);
    const int bottom = min_int(max_int(segment.from.y, segment.to.y), last_row + radius);
    if (top > bottom) {
        return;
    }
    struct span *line = allocate((size_t)(bottom - top) + 1, sizeof *line);
    trace(segment, line, top, bottom);
    for (int y = max_int(top - radius, 0); y <= min_int(bottom + radius, last_row); y++) {
        struct span covered = no_span;
        for (int row = max_int(y - radius, top); row <= min_int(y + radius, bottom); row++) {
            covered.first = min_int(covered.first, line[row - top].first - reach[abs(row - y)]);
            covered.last = max_int(covered.last, line[row - top].last + reach[abs(row - y)]);
        }
        visitor->visit(visitor, y, covered.first, covered.last);
    }
    free(line);
}

void path_trace(const struct point *points, int count, int radius, int height,
                struct run_visitor *visitor)
{
    int reach[MAX_BRUSH_RADIUS + 1] = {0};
    measure_disc(radius, reach);
    for (int i = count > 1 ? 1 : 0; i < count; i++) {
        const struct segment segment = {points[max_int(i - 1, 0)], points[i]};
        cover_segment(segment, radius, reach, height - 1, visitor);
    }
}

int64_t path_cost(const struct world *world, const struct point *points, int count, int radius)
{
    const int64_t cells = (int64_t)world->grid.width * world->grid.height;
    const int64_t across = 2 * radius + 1;
    int64_t cost = 0;
    for (int i = 0; i < count; i++) {
        const struct point from = points[max_int(i - 1, 0)];
        const int length = abs(points[i].x - from.x) + abs(points[i].y - from.y);
        const int64_t area = (length + across) * across;
        cost += length + (area < cells ? area : cells);
    }
    return cost;
}

struct painter {
    struct run_visitor visitor;
    struct world *world;
    struct paint paint;
    uint32_t key;
};

static void paint_run(struct run_visitor *visitor, int y, int first, int last)
{
    const struct painter *it = (struct painter *)visitor;
    paint_span(it->world, it->paint, it->key, y, (struct span){first, last});
}

/* A cell's roll is the same for every segment, so covering it twice changes nothing. */
void paint_brush(struct world *world, const struct brush_command *brush, uint64_t clock)
{
    struct painter it = {{paint_run}, world, brush->paint, paint_key(world, brush->paint, clock)};
    path_trace(brush->points, brush->point_count, brush->radius, world->grid.height, &it.visitor);
    birds_erase_marked(world);
}
