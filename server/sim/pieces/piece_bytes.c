/* The pieces' section of a snapshot. docs/formats.md has the layout. */
#include <string.h>

#include "sim/pieces/piece.h"

enum { NUMBER_COUNT = 20 };

/* A piece's floats, in the order of their bytes, each with the most that it can be. */
struct numbers {
    struct {
        float *value;
        float most;
    } all[NUMBER_COUNT];
};

static struct numbers numbers_of(struct piece *it)
{
    const float far = 4 * MAX_SIDE;
    return (struct numbers){{
        {&it->centre.x, MOST_HOME},
        {&it->centre.y, MOST_HOME},
        {&it->mass, 1e11F},
        {&it->inertia, 1e18F},
        {&it->pose.at.x, far},
        {&it->pose.at.y, far},
        {&it->pose.cos, 2},
        {&it->pose.sin, 2},
        {&it->velocity.x, MAX_PIECE_SPEED},
        {&it->velocity.y, MAX_PIECE_SPEED},
        {&it->spin, 30},
        {&it->turn, 1e12F},
        {&it->drawn.at.x, far},
        {&it->drawn.at.y, far},
        {&it->drawn.cos, 2},
        {&it->drawn.sin, 2},
        {&it->calm_pose.at.x, far},
        {&it->calm_pose.at.y, far},
        {&it->calm_pose.cos, 2},
        {&it->calm_pose.sin, 2},
    }};
}

static void put_float(struct buffer *out, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_u32(out, bits);
}

static float get_float(struct reader *in, float most)
{
    const uint32_t bits = get_u32(in);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    in->failed |= !(value >= -most && value <= most);
    return value;
}

static void put_place(struct buffer *out, struct place place)
{
    put_float(out, place.x);
    put_float(out, place.y);
}

static struct place get_place(struct reader *in, float most)
{
    const float x = get_float(in, most);
    return (struct place){x, get_float(in, most)};
}

static void put_point(struct buffer *out, struct point point)
{
    put_varint(out, (uint64_t)point.x);
    put_varint(out, (uint64_t)point.y);
}

static struct point get_point(struct reader *in, const struct grid *grid)
{
    const int x = get_at_most(in, grid->width - 1);
    return (struct point){(int16_t)x, (int16_t)get_at_most(in, grid->height - 1)};
}

static void put_home(struct buffer *out, struct point home)
{
    put_varint(out, (uint64_t)(home.x - LEAST_HOME));
    put_varint(out, (uint64_t)(home.y - LEAST_HOME));
}

static struct point get_home(struct reader *in)
{
    const int x = LEAST_HOME + get_at_most(in, MOST_HOME - LEAST_HOME);
    const int y = LEAST_HOME + get_at_most(in, MOST_HOME - LEAST_HOME);
    return (struct point){(int16_t)x, (int16_t)y};
}

/* The ways in which a row of homes may run through the grid. */
static const struct point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static struct piece_cell nth_of_run(struct piece_cell first, int way, int n)
{
    return (struct piece_cell){
        {(int16_t)(first.home.x + n), first.home.y},
        {(int16_t)(first.at.x + n * ways[way].x), (int16_t)(first.at.y + n * ways[way].y)}};
}

/* Writes the longest run that starts at the first of the cells, and gives its length. */
static int put_run(struct buffer *out, const struct piece_cell *cells, int count)
{
    int best_way = 0;
    int longest = 1;
    for (int way = 0; way < (int)COUNT_OF(ways) && longest == 1; way++) {
        for (; longest < count; longest++, best_way = way) {
            const struct piece_cell next = nth_of_run(cells[0], way, longest);
            if (memcmp(&next, &cells[longest], sizeof next) != 0) {
                break;
            }
        }
    }
    put_varint(out, (uint64_t)(longest - 1) * COUNT_OF(ways) + (uint64_t)best_way);
    put_home(out, cells[0].home);
    put_point(out, cells[0].at);
    return longest;
}

static void put_piece(struct buffer *out, struct piece *it)
{
    const struct numbers numbers = numbers_of(it);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        put_float(out, *numbers.all[i].value);
    }
    put_varint(out, (uint64_t)it->calm_steps);
    if (piece_is_asleep(it)) {
        put_u64(out, it->fingerprint);
    }
    put_varint(out, (uint64_t)it->grip_count);
    for (int i = 0; i < it->grip_count; i++) {
        put_place(out, it->grips[i].at);
        put_place(out, it->grips[i].impulse);
    }
    put_varint(out, (uint64_t)it->cell_count);
    for (int i = 0; i < it->cell_count;) {
        i += put_run(out, &it->cells[i], it->cell_count - i);
    }
}

static void write_pieces(struct buffer *out, const struct world *world)
{
    const struct pieces *it = &world->pieces;
    if (it->count == 0 && it->gaps.count == 0 && it->search_debt == 0) {
        return;
    }
    put_varint(out, (uint64_t)it->search_debt);
    put_varint(out, it->gaps.count);
    for (size_t i = 0; i < it->gaps.count; i++) {
        put_point(out, it->gaps.items[i]);
    }
    uint16_t index_by_tag[MAX_PIECES + 1];
    put_varint(out, (uint64_t)it->count);
    for (int i = 0; i < it->count; i++) {
        index_by_tag[it->all[i]->tag] = (uint16_t)i;
        put_piece(out, it->all[i]);
    }
    for (int i = 0; i < it->joint_count; i++) {
        const struct joint *joint = &it->joints[i];
        put_varint(out, joint->kind);
        put_varint(out, index_by_tag[joint->piece->tag]);
        put_varint(out, (uint64_t)joint->holder);
        put_home(out, joint->home);
        put_float(out, joint->target.x);
        put_float(out, joint->target.y);
    }
}

/* Homes rise row by row, and no two cells are at one place. It claims each with any tag. */
static void get_cells(struct reader *in, struct world *world, struct piece *it)
{
    const int count = get_at_most(in, min_int(MAX_PIECE_CELLS, world_cell_count(world)));
    it->cells = allocate((size_t)count + 1, sizeof *it->cells);
    while (it->cell_count < count && !in->failed) {
        const int run = get_at_most(in, MAX_PIECE_SIDE * COUNT_OF(ways));
        const struct point home = get_home(in);
        const struct piece_cell first = {home, get_point(in, &world->grid)};
        for (int n = 0; n <= run / (int)COUNT_OF(ways) && !in->failed; n++) {
            const struct piece_cell cell = nth_of_run(first, run % (int)COUNT_OF(ways), n);
            in->failed = it->cell_count == count || cell.home.x > MOST_HOME ||
                         !grid_contains(&world->grid, cell.at.x, cell.at.y) ||
                         *owner_at(&world->pieces, cell.at.x, cell.at.y) != 0 ||
                         (it->cell_count > 0 &&
                          compare_cells(&it->cells[it->cell_count - 1].home, &cell.home) >= 0);
            if (!in->failed) {
                *owner_at(&world->pieces, cell.at.x, cell.at.y) = 1;
                it->cells[it->cell_count++] = cell;
            }
        }
    }
}

static bool is_a_turn(const struct pose *pose)
{
    return __builtin_fabsf(pose->cos * pose->cos + pose->sin * pose->sin - 1) < 0.01F;
}

static bool is_sound(const struct pieces *pieces, const struct piece *it)
{
    struct error error;
    return it->cell_count > 0 && it->mass >= 1 && it->inertia >= it->mass / 8 &&
           is_a_turn(&it->pose) && is_a_turn(&it->drawn) &&
           pieces_check_room(pieces, (size_t)it->cell_count,
                             area_grown(frame_round(it->cells, it->cell_count), -FRAME_MARGIN),
                             &error);
}

static void get_piece(struct reader *in, struct world *world)
{
    struct piece *it = allocate(1, sizeof *it);
    const struct numbers numbers = numbers_of(it);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        *numbers.all[i].value = get_float(in, numbers.all[i].most);
    }
    it->calm_steps = get_at_most(in, CALM_STEPS);
    it->fingerprint = piece_is_asleep(it) ? get_u64(in) : 0;
    it->grip_count = get_at_most(in, MAX_GRIPS);
    for (int i = 0; i < it->grip_count; i++) {
        it->grips[i].at = get_place(in, 8 * MAX_SIDE);
        it->grips[i].impulse = get_place(in, 1e18F);
    }
    get_cells(in, world, it);
    in->failed = in->failed || !is_sound(&world->pieces, it);
    if (in->failed) {
        piece_free(it);
    } else {
        piece_adopt(world, it);
    }
}

static void read_pieces(struct reader *in, struct world *world)
{
    struct pieces *it = &world->pieces;
    pieces_prepare(world);
    it->search_debt = get_at_most(in, 64 * MAX_PIECE_CELLS);
    for (int left = get_at_most(in, MAX_GAPS); left > 0 && !in->failed; left--) {
        const struct point gap = get_point(in, &world->grid);
        cell_list_add(&it->gaps, gap.x, gap.y);
    }
    for (int left = get_at_most(in, MAX_PIECES); left > 0 && !in->failed; left--) {
        get_piece(in, world);
    }
    while (in->rest.size > 0 && !in->failed && it->count > 0 && it->joint_count < MAX_JOINTS) {
        struct joint joint = {.kind = (enum joint_kind)get_at_most(in, JOINT_KIND_COUNT - 1)};
        joint.piece = it->all[get_at_most(in, it->count - 1)];
        joint.holder = get_at_most(in, MAX_HANDS - 1);
        joint.home = get_home(in);
        joint.target.x = get_float(in, 2 * MAX_SIDE);
        joint.target.y = get_float(in, 2 * MAX_SIDE);
        in->failed |= !piece_has_home(joint.piece, joint.home.x, joint.home.y);
        joints_add(it, joint);
    }
}

const struct state_section pieces_section = {10, "pieces", write_pieces, read_pieces};
