/* Where a piece touches the ground and other pieces.

   Each cell of its edge is a point at its exact place, not at its place in the grid. How deep that
   lies in an obstacle is the obstacle's share of the four cells round it. The way out comes from
   sixteen cells, so that a slope is smooth and not a flight of stairs. */
#include <string.h>

#include "sim/pieces/piece.h"

enum { DIRECTIONS = 8 };
enum { TOUCHING_GAP = 2 }; /* cells between two pieces' boxes, which are rounded */
enum meeting { MEETS_SOLID, MEETS_POWDER, NEARS_SOLID, MEETS_NOTHING };

/* The height of a column of water that a powder bears, under a piece and beside it. */
static const float bearing_below = 500;
static const float bearing_beside = 30;

/* A rectangle of bytes, in which those from `least` up are in the way. */
struct obstacle {
    const uint8_t *bytes;
    struct area area;
    struct area box; /* round those */
    uint8_t least;
};

/* A point among four cells of an obstacle. */
struct probe {
    const uint8_t *corner; /* the upper left of them */
    struct place within;
    float depth;
};

static inline struct probe probe_at(const struct obstacle *it, struct place place)
{
    const float x = place.x - (float)it->area.x;
    const float y = place.y - (float)it->area.y;
    if (!(x >= 1 && y >= 1 && x < (float)(it->area.width - 2) &&
          y < (float)(it->area.height - 2))) {
        return (struct probe){0};
    }
    const uint8_t *corner = &it->bytes[(int)y * it->area.width + (int)x];
    const uint8_t *below = corner + it->area.width;
    if ((corner[0] | corner[1] | below[0] | below[1]) == 0) {
        return (struct probe){0};
    }
    const struct place within = {x - (float)(int)x, y - (float)(int)y};
    const float upper =
        (corner[0] >= it->least ? 1 - within.x : 0) + (corner[1] >= it->least ? within.x : 0);
    const float lower =
        (below[0] >= it->least ? 1 - within.x : 0) + (below[1] >= it->least ? within.x : 0);
    return (struct probe){corner, within, upper + (lower - upper) * within.y};
}

static bool touches(const struct probe *probe)
{
    return probe->corner != NULL && probe->depth > 0.001F;
}

/* Away from the nearby cells that are in the way, the nearer the more. It has length 1, or 0. */
static struct place way_out(const struct obstacle *it, const struct probe *probe)
{
    const float x = probe->within.x;
    const float y = probe->within.y;
    const float smooth_x[] = {1 - x, 2 - x, 1 + x, x};
    const float smooth_y[] = {1 - y, 2 - y, 1 + y, y};
    const float slope_x[] = {1 - x, x, x - 1, -x};
    const float slope_y[] = {1 - y, y, y - 1, -y};
    struct place way = {0, 0};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            if (probe->corner[(row - 1) * it->area.width + column - 1] >= it->least) {
                way.x += slope_x[column] * smooth_y[row];
                way.y += slope_y[row] * smooth_x[column];
            }
        }
    }
    const float length = length_of(way);
    return length > 0.1F ? times(way, 1 / length) : (struct place){0, 0};
}

static struct obstacle ground_of(const struct surroundings *around, enum footing least)
{
    return (struct obstacle){around->footings, around->area, around->area, (uint8_t)least};
}

static struct obstacle obstacle_of(const struct piece *piece)
{
    return (struct obstacle){piece->bitmap, piece->frame, home_box(piece), 1};
}

/* The piece's pose as the other one sees it, among its own homes. */
static struct pose seen_from(const struct piece *other, const struct pose *pose)
{
    const struct place way = turned_back(&other->pose, (struct place){pose->cos, pose->sin});
    return (struct pose){
        plus(other->centre, turned_back(&other->pose, minus(pose->at, other->pose.at))), way.x,
        way.y};
}

static inline struct place edge_place(const struct piece *piece, const struct pose *pose, int n)
{
    const struct arms *arms = &piece->arms[(unsigned)n / ARMS];
    return plus(pose->at, turned(pose, (struct place){arms->x[(unsigned)n % ARMS],
                                                      arms->y[(unsigned)n % ARMS]}));
}

enum { BATCH = 32 };
typedef float arm_lanes __attribute__((vector_size(ARMS * sizeof(float))));
typedef uint32_t arm_bits __attribute__((vector_size(ARMS * sizeof(uint32_t))));

/* A bit for each of a batch of the edge's points that is near enough to the obstacle's box to touch
   it. Between two pieces few are. */
static uint32_t near_points(const struct piece *piece, const struct pose *pose,
                            const struct obstacle *obstacle, int first)
{
    const float reach = 1.75F; /* a point's own cell, and its rim */
    const struct area box = obstacle->box;
    const struct place half = {(float)(box.width - 1) / 2, (float)(box.height - 1) / 2};
    const struct place at = minus(pose->at, plus((struct place){(float)box.x, (float)box.y}, half));
    const int count = min_int(piece->edge_count - first, BATCH);
    arm_bits near = {0};
    arm_bits bits = {1, 2, 4, 8};
    for (int n = first; n < first + count; n += ARMS, bits <<= ARMS) {
        arm_lanes arms[2];
        memcpy(arms, &piece->arms[n / ARMS], sizeof arms);
        const arm_lanes x = at.x + arms[0] * pose->cos - arms[1] * pose->sin;
        const arm_lanes y = at.y + arms[0] * pose->sin + arms[1] * pose->cos;
        near |= bits & (arm_bits)((x * x < (half.x + reach) * (half.x + reach)) &
                                  (y * y < (half.y + reach) * (half.y + reach)));
    }
    return (near[0] | near[1] | near[2] | near[3]) & UINT32_MAX >> (BATCH - count);
}

/* `frame` is the pose of the obstacle. */
static void overlap_with(const struct piece *piece, const struct pose *pose,
                         const struct obstacle *obstacle, const struct pose *frame,
                         struct overlap *deepest)
{
    struct probe worst = {.depth = deepest->depth};
    for (int first = 0; first < piece->edge_count; first += BATCH) {
        for (uint32_t left = near_points(piece, pose, obstacle, first); left != 0;
             left &= left - 1) {
            const int n = first + __builtin_ctz(left);
            const struct probe probe = probe_at(obstacle, edge_place(piece, pose, n));
            worst = probe.depth > worst.depth ? probe : worst;
        }
    }
    if (worst.corner != NULL) {
        *deepest = (struct overlap){worst.depth, turned(frame, way_out(obstacle, &worst))};
    }
}

static bool are_within(struct area a, struct area b, int gap)
{
    return max_int(a.x - b.x - b.width, b.x - a.x - a.width) <= gap &&
           max_int(a.y - b.y - b.height, b.y - a.y - a.height) <= gap;
}

struct overlap deepest_overlap(const struct piece *piece, const struct pose *pose,
                               const struct surroundings *around)
{
    struct overlap deepest = {0};
    if (around->has_footing) {
        const struct obstacle ground =
            ground_of(around, piece->motion.digs ? FOOTING_SOLID : FOOTING_POWDER);
        overlap_with(piece, pose, &ground, &(struct pose){.cos = 1}, &deepest);
    }
    const float ahead =
        distance_between(pose->at, piece->drawn.at) + turn_between(piece, pose, &piece->drawn);
    for (int i = 0; i < around->neighbour_count; i++) {
        const struct piece *other = around->neighbours[i];
        if (!are_within(piece->box, other->box, TOUCHING_GAP + (int)bounded(ahead, 0, MAX_SIDE))) {
            continue;
        }
        const struct pose seen = seen_from(other, pose);
        const struct obstacle obstacle = obstacle_of(other);
        overlap_with(piece, &seen, &obstacle, &other->pose, &deepest);
    }
    return deepest;
}

bool find_ground_between(const struct surroundings *around, struct place from, struct place to,
                         struct point *cell)
{
    enum { STEPS = 4 };
    const struct obstacle ground = ground_of(around, FOOTING_SOLID);
    for (int n = 1; n < STEPS; n++) {
        const struct probe probe =
            probe_at(&ground, plus(from, times(minus(to, from), (float)n / STEPS)));
        for (int i = 0; i < 4 && probe.depth >= 0.5F; i++) {
            const int index =
                (int)(probe.corner - ground.bytes) + i / 2 * ground.area.width + i % 2;
            if (ground.bytes[index] == FOOTING_SOLID) {
                *cell = (struct point){(int16_t)(ground.area.x + index % ground.area.width),
                                       (int16_t)(ground.area.y + index / ground.area.width)};
                return true;
            }
        }
    }
    return false;
}

/* Points that push much the same way. Its two ends and its deepest point stand for all of them. */
struct patch {
    int count;
    struct contact first;
    struct contact last;
    struct contact deepest;
};

static int direction_of(struct place normal)
{
    const bool is_diagonal = __builtin_fabsf(normal.x) > 0.38F && __builtin_fabsf(normal.y) > 0.38F;
    if (is_diagonal) {
        return 4 + (normal.x > 0) + 2 * (normal.y > 0);
    }
    return __builtin_fabsf(normal.x) > 0.38F ? normal.x > 0 : 2 + (normal.y > 0);
}

static void add_to_patch(struct patch *patch, const struct contact *it)
{
    patch->count++;
    const struct place normal = patch->deepest.normal;
    if (cross(normal, minus(it->at, patch->first.at)) < 0) {
        patch->first = *it;
    }
    if (cross(normal, minus(it->at, patch->last.at)) > 0) {
        patch->last = *it;
    }
    if (it->depth > patch->deepest.depth) {
        patch->deepest = *it;
    }
}

static void keep_patch(const struct patch *patch, struct contacts *found)
{
    const struct contact *kept[3] = {&patch->first};
    int count = 1;
    if (patch->count > 1) {
        kept[count++] = &patch->last;
    }
    if (patch->deepest.depth > patch->first.depth + 0.05F &&
        patch->deepest.depth > patch->last.depth + 0.05F) {
        kept[count++] = &patch->deepest;
    }
    found->items = reserve(found->items, &found->capacity, found->count + 3, sizeof *found->items);
    for (int i = 0; i < count; i++) {
        found->items[found->count] = *kept[i];
        found->items[found->count++].bearing *= (float)patch->count / (float)count;
    }
}

static bool is_only_powder(const struct obstacle *ground, const struct probe *probe)
{
    const uint8_t *below = probe->corner + ground->area.width;
    return (probe->corner[0] | probe->corner[1] | below[0] | below[1]) == FOOTING_POWDER;
}

/* To the middle of an edge cell's free side, or to its free corner. */
static struct place rim_of(const struct piece *piece, int n)
{
    const struct area frame = piece->frame;
    const struct point home = piece->cells[piece->edge[n]].home;
    const uint8_t *at = &piece->bitmap[(home.y - frame.y) * frame.width + home.x - frame.x];
    return (struct place){(float)(at[-1] - at[1]) / 2,
                          (float)(at[-frame.width] - at[frame.width]) / 2};
}

/* A cell that is only about to touch has a depth below 0. Without those a stack would rattle, as
   each contact came and went. */
static enum meeting meet(const struct piece *piece, const struct pose *pose, int n,
                         const struct obstacle *obstacle, bool is_ground, struct overlap *found)
{
    const struct place place = edge_place(piece, pose, n);
    struct probe probe = probe_at(obstacle, place);
    if (touches(&probe)) {
        *found = (struct overlap){probe.depth, way_out(obstacle, &probe)};
        return is_ground && is_only_powder(obstacle, &probe) ? MEETS_POWDER : MEETS_SOLID;
    }
    const struct place rim = turned(pose, rim_of(piece, n));
    probe = probe_at(obstacle, plus(place, rim));
    if (!touches(&probe) || (is_ground && is_only_powder(obstacle, &probe))) {
        return MEETS_NOTHING;
    }
    const struct place way = way_out(obstacle, &probe);
    *found = (struct overlap){bounded(probe.depth + dot(rim, way), -1, 0), way};
    return NEARS_SOLID;
}

/* The contacts of a piece with one obstacle. */
struct touch {
    const struct world *world;
    struct piece *piece;
    struct piece *other; /* NULL for the ground */
    struct obstacle obstacle;
    struct pose pose; /* the piece's, as the obstacle sees it */
    uint32_t begun;   /* a bit for each patch */
    struct patch patches[MEETS_NOTHING * DIRECTIONS];
};

static void touch_with_point(struct touch *it, int n)
{
    struct piece *piece = it->piece;
    struct overlap overlap = {0};
    const enum meeting meeting =
        meet(piece, &it->pose, n, &it->obstacle, it->other == NULL, &overlap);
    const struct place way = overlap.way_out;
    if (way.x == 0 && way.y == 0) {
        return;
    }
    const struct point cell = piece->cells[piece->edge[n]].at;
    const float gravity = (float)max_int(it->world->settings[SETTING_GRAVITY], 300);
    const float bearing = way.y < -0.5F ? bearing_below : bearing_beside;
    const struct contact contact = {
        .piece = piece,
        .other = it->other,
        .at = edge_place(piece, &piece->pose, n),
        .normal = it->other != NULL ? turned(&it->other->pose, way) : way,
        .depth = overlap.depth,
        .bearing = meeting == MEETS_POWDER ? bearing * 1000 * gravity : 0,
        .material = grid_material(&it->world->grid, cell.x, cell.y),
    };
    const int index = (int)meeting * DIRECTIONS + direction_of(way);
    if ((it->begun >> index & 1U) == 0) {
        it->patches[index] = (struct patch){1, contact, contact, contact};
    } else {
        add_to_patch(&it->patches[index], &contact);
    }
    it->begun |= 1U << index;
}

static void touch(struct touch *it, struct piece *other, struct obstacle obstacle,
                  struct contacts *found)
{
    const struct piece *piece = it->piece;
    it->other = other;
    it->obstacle = obstacle;
    it->pose = other != NULL ? seen_from(other, &piece->pose) : piece->pose;
    it->begun = 0;
    for (int first = 0; first < piece->edge_count; first += BATCH) {
        for (uint32_t left = near_points(piece, &it->pose, &obstacle, first); left != 0;
             left &= left - 1) {
            touch_with_point(it, first + __builtin_ctz(left));
        }
    }
    for (uint32_t left = it->begun; left != 0; left &= left - 1) {
        keep_patch(&it->patches[__builtin_ctz(left)], found);
    }
}

void find_contacts(const struct world *world, struct piece *piece,
                   const struct surroundings *around, struct contacts *found)
{
    struct touch it;
    it.world = world;
    it.piece = piece;
    if (around->has_footing) {
        touch(&it, NULL, ground_of(around, FOOTING_POWDER), found);
    }
    for (int i = 0; i < around->neighbour_count; i++) {
        struct piece *other = around->neighbours[i];
        if (are_within(piece->box, other->box, TOUCHING_GAP)) {
            touch(&it, other, obstacle_of(other), found);
        }
    }
}
