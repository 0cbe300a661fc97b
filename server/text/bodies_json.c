#include "text/bodies_json.h"

#include <stdio.h>

#include "base/memory.h"
#include "sim/birds/flock.h"
#include "sim/bodies/bodies.h"
#include "sim/pieces/pieces.h"

/* Nine digits tell any two floats apart. */
static void add_motion(cJSON *list, float x, float y, float vx, float vy)
{
    char text[4 * sizeof "-1.23456789e-38," + 2];
    snprintf(text, sizeof text, "[%.9g,%.9g,%.9g,%.9g]", x, y, vx, vy);
    cJSON_AddItemToArray(list, cJSON_CreateRaw(text));
}

static void add_nodes(cJSON *list, const struct bodies *bodies)
{
    for (int i = 0; i < bodies->node_count; i++) {
        const struct node *it = &bodies->nodes[i];
        add_motion(list, it->x, it->y, it->vx, it->vy);
    }
}

static void add_birds(cJSON *list, const struct world *world)
{
    struct bird *birds = allocate((size_t)world_bird_count(world) + 1, sizeof *birds);
    const int count = world_birds(world, birds, MAX_BIRDS);
    for (int i = 0; i < count; i++) {
        add_motion(list, birds[i].x, birds[i].y, birds[i].vx, birds[i].vy);
    }
    free(birds);
}

static void add_pieces(cJSON *list, const struct pieces *pieces)
{
    for (int i = 0; i < pieces->count; i++) {
        const struct piece *it = pieces->all[i];
        const float moves = piece_is_asleep(it) ? 0 : 1;
        char text[7 * sizeof "-1.23456789e-38," + 2];
        snprintf(text, sizeof text, "[%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%d]", it->pose.at.x,
                 it->pose.at.y, it->velocity.x * moves, it->velocity.y * moves, it->turn,
                 it->spin * moves * degrees_per_radian, it->cell_count);
        cJSON_AddItemToArray(list, cJSON_CreateRaw(text));
    }
}

cJSON *bodies_to_json(const struct world *world)
{
    cJSON *json = cJSON_CreateObject();
    add_nodes(cJSON_AddArrayToObject(json, "nodes"), world_bodies(world));
    add_birds(cJSON_AddArrayToObject(json, "birds"), world);
    add_pieces(cJSON_AddArrayToObject(json, "pieces"), world_pieces(world));
    return json;
}
