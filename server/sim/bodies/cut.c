/* Cutting and erasing. */
#include <string.h>

#include "base/numbers.h"
#include "sim/area.h"
#include "sim/bodies/springs.h"
#include "sim/state.h"

struct line {
    struct place from;
    struct place to;
};

static float distance_to_line(struct place place, struct line line)
{
    const float dx = line.to.x - line.from.x;
    const float dy = line.to.y - line.from.y;
    const float square = dx * dx + dy * dy;
    const float along = (place.x - line.from.x) * dx + (place.y - line.from.y) * dy;
    const float share = square > 0 ? bounded(along, 0, square) / square : 0;
    return distance_between(place, place_between(line.from, line.to, share));
}

static bool is_left_of(struct place place, struct line line)
{
    return (line.to.x - line.from.x) * (place.y - line.from.y) <
           (line.to.y - line.from.y) * (place.x - line.from.x);
}

static bool straddles(struct line a, struct line b)
{
    return is_left_of(a.from, b) != is_left_of(a.to, b);
}

static bool has_end_near(struct line a, struct line b, float reach)
{
    return distance_to_line(a.from, b) <= reach || distance_to_line(a.to, b) <= reach;
}

static void mark_springs(const struct bodies *bodies, struct line blade, float reach,
                         struct losses *losses)
{
    for (int i = 0; i < bodies->spring_count; i++) {
        const struct line it = {node_place(&bodies->nodes[bodies->springs[i].from]),
                                node_place(&bodies->nodes[bodies->springs[i].to])};
        losses->springs[i] |= (straddles(it, blade) && straddles(blade, it)) ||
                              has_end_near(it, blade, reach) || has_end_near(blade, it, reach);
    }
}

void bodies_cut(struct world *world, struct point from, struct point to)
{
    struct losses losses = {0};
    mark_springs(&world->bodies, (struct line){place_of(from), place_of(to)}, 0.5F, &losses);
    bodies_remove(world, &losses);
}

static void mark_path(const struct bodies *bodies, const struct point *points, int count,
                      int radius, struct losses *losses)
{
    const float reach = (float)radius + 0.5F;
    for (int end = count > 1 ? 1 : 0; end < count; end++) {
        const struct line path = {place_of(points[max_int(end - 1, 0)]), place_of(points[end])};
        mark_springs(bodies, path, reach, losses);
        for (int i = 0; i < bodies->node_count; i++) {
            losses->nodes[i] |= distance_to_line(node_place(&bodies->nodes[i]), path) <= reach;
        }
    }
}

bool bodies_meet_path(const struct bodies *bodies, const struct point *points, int count,
                      int radius)
{
    struct losses losses = {0};
    mark_path(bodies, points, count, radius, &losses);
    return memchr(losses.nodes, true, sizeof losses.nodes) != NULL ||
           memchr(losses.springs, true, sizeof losses.springs) != NULL;
}

void bodies_erase_brush(struct world *world, const struct brush_command *brush)
{
    const struct bodies *bodies = &world->bodies;
    if (brush->paint.material != EMPTY || bodies->node_count == 0) {
        return;
    }
    struct losses losses = {0};
    mark_path(bodies, brush->points, brush->point_count, brush->radius, &losses);
    bodies_remove(world, &losses);
}

void bodies_erase_rect(struct world *world, const struct rect_command *rect)
{
    const struct bodies *bodies = &world->bodies;
    const struct area area = {rect->corner.x, rect->corner.y, rect->width, rect->height};
    if (rect->paint.material != EMPTY || bodies->node_count == 0 || area_size(area) == 0) {
        return;
    }
    struct losses losses = {0};
    for (int i = 0; i < bodies->node_count; i++) {
        const struct node *node = &bodies->nodes[i];
        losses.nodes[i] = area_contains(area, cell_of(node->x), cell_of(node->y));
    }
    /* A spring that only passes through crosses a diagonal. */
    const float left = (float)area.x - 0.5F;
    const float top = (float)area.y - 0.5F;
    const float right = left + (float)area.width;
    const float bottom = top + (float)area.height;
    mark_springs(bodies, (struct line){{left, top}, {right, bottom}}, 0, &losses);
    mark_springs(bodies, (struct line){{left, bottom}, {right, top}}, 0, &losses);
    bodies_remove(world, &losses);
}
