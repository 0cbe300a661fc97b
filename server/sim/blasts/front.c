/* Dijkstra's search, with a ring of buckets for a queue, as steps have only a few lengths. */
#include "sim/blasts/front.h"

_Static_assert(DIAGONAL_STEP + MOST_ROUGHNESS < DISTANCE_BUCKETS, "no step laps the ring");

/* Breaking a solid uses up a cell of volume for each so much of its toughness. */
enum { TOUGHNESS_PER_CELL = 16 };

static void add(struct reached_list *list, struct reached item)
{
    if (list->count == list->capacity) {
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof item);
    }
    list->items[list->count++] = item;
}

static bool is_solid_at(const struct world *world, int x, int y)
{
    return is_solid(&world->rules, grid_material(&world->grid, x, y));
}

/* Gives how many it queued. A corner is passed only beside a gap, as thin diagonal walls hold. */
static int queue_neighbours(struct world *world, struct blast_front *front, int index, uint32_t key)
{
    static const struct point steps[] = {{0, -1}, {1, 0},   {-1, 0}, {0, 1},
                                         {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    const struct reached it = front->reached.items[index];
    const uint32_t roll = dice_at(key, it.at.x, it.at.y);
    const int mirror = (roll & 1U) != 0 ? 1 : -1;
    const int start = it.distance + dice_below(roll, MOST_ROUGHNESS + 1);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int x = it.at.x + steps[i].x * mirror;
        const int y = it.at.y + steps[i].y;
        const bool is_corner = x != it.at.x && y != it.at.y;
        if (!grid_contains(&world->grid, x, y) || is_marked(&world->marks, x, y) ||
            (is_corner && is_solid_at(world, x, it.at.y) && is_solid_at(world, it.at.x, y))) {
            continue;
        }
        const int distance = start + (is_corner ? DIAGONAL_STEP : STRAIGHT_STEP);
        add(&front->waiting[distance % DISTANCE_BUCKETS],
            (struct reached){.at = {(int16_t)x, (int16_t)y}, .from = index, .distance = distance});
        count++;
    }
    return count;
}

/* The volume that a cell takes, or 0 if it stops the blast. */
static int volume_taken(const struct world *world, const struct blast *blast, struct point at,
                        int left)
{
    const uint8_t material = grid_material(&world->grid, at.x, at.y);
    if (!is_solid(&world->rules, material)) {
        return 1;
    }
    const int toughness = world->rules.mechanics[material].toughness;
    return blast->strength * left > toughness * blast->volume ? 1 + toughness / TOUGHNESS_PER_CELL
                                                              : 0;
}

void blast_spread(struct world *world, const struct blast *blast, struct blast_front *front)
{
    marks_prepare(&world->marks, &world->grid);
    front->reached.count = 0;
    int waiting = (int)blast->source->count;
    for (size_t i = 0; i < blast->source->count; i++) {
        add(&front->waiting[0], (struct reached){.at = blast->source->items[i], .from = -1});
    }
    /* All cells at one distance have the same power, whichever comes first. */
    for (int distance = 0, left = blast->volume; waiting > 0; distance++) {
        struct reached_list *bucket = &front->waiting[distance % DISTANCE_BUCKETS];
        const int left_before = left;
        for (size_t i = 0; i < bucket->count && left_before > 0; i++) {
            struct reached it = bucket->items[i];
            if (is_marked(&world->marks, it.at.x, it.at.y)) {
                continue;
            }
            const int index = (int)front->reached.count;
            const int taken = volume_taken(world, blast, it.at, left_before);
            it.from = it.from < 0 ? index : it.from;
            it.left = left_before;
            it.stops = taken == 0;
            mark(&world->marks, it.at.x, it.at.y);
            add(&front->reached, it);
            left -= taken;
            waiting += it.stops ? 0 : queue_neighbours(world, front, index, blast->key);
        }
        waiting -= (int)bucket->count;
        bucket->count = 0;
    }
}
