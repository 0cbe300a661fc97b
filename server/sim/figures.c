#include "sim/figures.h"

#include "base/memory.h"

void figures_free(struct figures *figures)
{
    free(figures->nodes);
    free(figures->links);
    free(figures->birds);
    free(figures->holds);
    *figures = (struct figures){0};
}

void figures_resize_nodes(struct figures *figures, size_t node_count, size_t link_count)
{
    figures->nodes =
        reserve(figures->nodes, &figures->node_capacity, node_count, sizeof *figures->nodes);
    figures->links =
        reserve(figures->links, &figures->link_capacity, link_count, sizeof *figures->links);
    figures->node_count = node_count;
    figures->link_count = link_count;
}

void figures_resize_birds(struct figures *figures, size_t bird_count)
{
    figures->birds =
        reserve(figures->birds, &figures->bird_capacity, bird_count, sizeof *figures->birds);
    figures->bird_count = bird_count;
}

void figures_resize_holds(struct figures *figures, size_t hold_count)
{
    figures->holds =
        reserve(figures->holds, &figures->hold_capacity, hold_count, sizeof *figures->holds);
    figures->hold_count = hold_count;
}

void figures_copy(struct figures *copy, const struct figures *figures)
{
    figures_resize_nodes(copy, figures->node_count, figures->link_count);
    figures_resize_birds(copy, figures->bird_count);
    figures_resize_holds(copy, figures->hold_count);
    for (size_t i = 0; i < figures->node_count; i++) {
        copy->nodes[i] = figures->nodes[i];
    }
    for (size_t i = 0; i < figures->link_count; i++) {
        copy->links[i] = figures->links[i];
    }
    for (size_t i = 0; i < figures->bird_count; i++) {
        copy->birds[i] = figures->birds[i];
    }
    for (size_t i = 0; i < figures->hold_count; i++) {
        copy->holds[i] = figures->holds[i];
    }
    copy->wind = figures->wind;
}

static int64_t squared_distance(int64_t across, int64_t down)
{
    return across * across + down * down;
}

int figures_nearest_node(const struct figures *figures, int x, int y)
{
    int64_t nearest = INT64_MAX;
    int row = -1;
    for (size_t i = 0; i < figures->node_count; i++) {
        const struct figure_node *node = &figures->nodes[i];
        const int64_t distance = squared_distance(node->x - x, node->y - y);
        if (distance < nearest) {
            nearest = distance;
            row = (int)i;
        }
    }
    return row;
}

bool figures_is_pinned_near(const struct figures *figures, int x, int y, int radius)
{
    const int row = figures_nearest_node(figures, x, y);
    int64_t reach = squared_distance(radius, 0);
    if (row >= 0) {
        const struct figure_node *node = &figures->nodes[row];
        const int64_t distance = squared_distance(node->x - x, node->y - y);
        if (distance <= reach && node->is_pinned) {
            return true;
        }
        reach = distance < reach ? distance : reach;
    }
    for (size_t i = 0; i < figures->hold_count; i++) {
        const struct figure_hold *hold = &figures->holds[i];
        if (!hold->is_hand && squared_distance(hold->x - x, hold->y - y) <= reach) {
            return true;
        }
    }
    return false;
}

int figures_node_cell(const struct figures *figures, int row)
{
    const bool exists = row >= 0 && (size_t)row < figures->node_count;
    return exists ? figures->nodes[row].y << 16 | figures->nodes[row].x : -1;
}
