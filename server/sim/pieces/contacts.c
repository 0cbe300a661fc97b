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

static void note_neighbour(struct surroundings *it, struct piece *other)
{
    for (int i = it->neighbour_count - 1; i >= 0; i--) {
        if (it->neighbours[i] == other) {
            return;
        }
    }
    if (it->neighbour_count < MOST_NEIGHBOURS) {
        it->neighbours[it->neighbour_count++] = other;
    }
}

/* A powder is footing if it rests on something other than the piece itself. */
static bool is_powder_firm(const struct world *world, const struct piece *piece,
                           const struct surroundings *it, int x, int y)
{
    if (flight_at(&world->thrown, x, y) != NULL) {
        return false;
    }
    const uint8_t below = grid_material(&world->grid, x, y + 1);
    if (is_solid(&world->rules, below)) {
        return piece_at(world, x, y + 1) != piece;
    }
    return y + 1 == it->area.y + it->area.height ? below >= world->rules.first_powder
                                                 : footing_at(it, x, y + 1) != FOOTING_NONE;
}

static void survey_cell(const struct world *world, const struct piece *piece,
                        struct surroundings *it, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    const int owner = *owner_at(&world->pieces, x, y);
    enum footing footing = FOOTING_NONE;
    if (!is_solid(&world->rules, material)) {
        it->has_loose_matter |= material != EMPTY;
        if (material >= world->rules.first_powder && is_powder_firm(world, piece, it, x, y)) {
            footing = FOOTING_POWDER;
        }
    } else if (owner == 0) {
        footing = FOOTING_SOLID;
    } else if (owner != piece->tag) {
        note_neighbour(it, world->pieces.by_tag[owner]);
    }
    it->footings[(y - it->area.y) * it->area.width + x - it->area.x] = (uint8_t)footing;
    it->has_footing |= footing != FOOTING_NONE;
}

/* Eight cells of a row. A mask has -1 or 0 in each. */
enum { STRETCH = 8 };
typedef int16_t stretch __attribute__((vector_size(2 * STRETCH)));
typedef uint8_t stretch_bytes __attribute__((vector_size(2 * STRETCH)));
typedef uint64_t stretch_halves __attribute__((vector_size(2 * STRETCH)));

/* These two shuffle whole vectors. For WebAssembly, clang 14 never finishes converting short ones.
 */
static inline stretch load_stretch(const uint8_t *cells)
{
    uint64_t eight = 0;
    memcpy(&eight, cells, sizeof eight);
    return (stretch)__builtin_shufflevector((stretch_bytes)(stretch_halves){eight, 0},
                                            (stretch_bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                            5, 21, 6, 22, 7, 23);
}

/* The lowest bit of each cell's byte. */
static inline uint64_t cells_of(stretch mask)
{
    const stretch_bytes bytes = (stretch_bytes)(mask & 1);
    return ((stretch_halves)__builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
                                                    20, 22, 24, 26, 28, 30))[0];
}

/* Takes a strip of that width from the bottom up. Only powders, and pieces other than the last two
   that it met, need a closer look. */
static void survey_strip(const struct world *world, const struct piece *piece,
                         struct surroundings *it, int x, struct area inside)
{
    const stretch none = {0};
    const stretch first_powder = none + world->rules.first_powder;
    const stretch first_solid = none + world->rules.first_solid;
    const stretch own = none + (int16_t)piece->tag;
    stretch met[2] = {own, own};
    stretch has_loose_matter = none;
    uint64_t has_ground = 0;
    int y = inside.y + inside.height - 1;
    const ptrdiff_t strides[] = {world->grid.stride, world->pieces.width, it->area.width};
    const uint8_t *cells = &world->grid.materials[grid_index(&world->grid, x, inside.y)];
    const uint16_t *tags = owner_at(&world->pieces, x, inside.y);
    uint8_t *footings = &it->footings[(inside.y - it->area.y) * it->area.width + x - it->area.x];
    for (ptrdiff_t row = inside.height - 1; row >= 0; row--, y--) {
        stretch owners;
        memcpy(&owners, &tags[row * strides[1]], sizeof owners);
        const stretch materials = load_stretch(&cells[row * strides[0]]);
        const stretch is_loose = materials < first_solid;
        const stretch is_known =
            (owners == 0) | (owners == own) | (owners == met[0]) | (owners == met[1]);
        const uint64_t ground = cells_of(~is_loose & (owners == 0)) * FOOTING_SOLID;
        memcpy(&footings[row * strides[2]], &ground, sizeof ground);
        has_ground |= ground;
        has_loose_matter |= materials & is_loose;
        for (uint64_t left = cells_of((materials >= first_powder) & (is_loose | ~is_known));
             left != 0; left &= left - 1) {
            const int lane = __builtin_ctzll(left) / 8;
            const int16_t tag = (int16_t)tags[row * strides[1] + lane];
            survey_cell(world, piece, it, x + lane, y);
            if (tag != 0 && tag != met[0][0] &&
                is_solid(&world->rules, cells[row * strides[0] + lane])) {
                met[1] = met[0];
                met[0] = none + tag;
            }
        }
    }
    it->has_footing |= has_ground != 0;
    it->has_loose_matter |= cells_of(has_loose_matter != 0) != 0;
}

void survey(const struct world *world, const struct piece *piece, int margin,
            struct surroundings *found)
{
    found->area = area_grown(piece->box, margin);
    found->footings = reserve(found->footings, &found->capacity, (size_t)area_size(found->area), 1);
    const struct area inside = area_within(found->area, world->grid.width, world->grid.height);
    found->has_footing = area_size(inside) < area_size(found->area);
    found->has_loose_matter = false;
    found->neighbour_count = 0;
    if (found->has_footing) {
        memset(found->footings, FOOTING_SOLID, (size_t)area_size(found->area));
    }
    const int end = inside.x + inside.width;
    if (inside.width >= STRETCH) {
        for (int x = inside.x; x < end; x += STRETCH) {
            survey_strip(world, piece, found, min_int(x, end - STRETCH), inside);
        }
        return;
    }
    for (int y = inside.y + inside.height - 1; y >= inside.y; y--) {
        for (int x = inside.x; x < end; x++) {
            survey_cell(world, piece, found, x, y);
        }
    }
}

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
