#include "sim/pieces/handling.h"

#include <assert.h>

#include "sim/pieces/piece.h"

/* Lists the joined cells in `visited`, or one more than a piece can have. */
static void find_joined(struct world *world, struct point seed)
{
    struct piece_work *work = world->pieces.work;
    struct cell_list *cells = &work->visited;
    mark(&work->seen, seed.x, seed.y);
    cell_list_add(cells, seed.x, seed.y);
    for (size_t next = 0; next < cells->count && cells->count <= MAX_PIECE_CELLS; next++) {
        for (int i = 0; i < 9; i++) {
            const int x = cells->items[next].x + i % 3 - 1;
            const int y = cells->items[next].y + i / 3 - 1;
            if (can_be_piece(&world->rules, grid_material(&world->grid, x, y)) &&
                *owner_at(&world->pieces, x, y) == 0 && !is_marked(&work->seen, x, y)) {
                mark(&work->seen, x, y);
                cell_list_add(cells, x, y);
            }
        }
    }
    unmark_all(&work->seen, cells);
}

static bool check_solid(const struct world *world, struct point at, struct error *error)
{
    if (!grid_contains(&world->grid, at.x, at.y)) {
        return FAIL(error, "unchanged", "that lies outside the world");
    }
    const uint8_t material = grid_material(&world->grid, at.x, at.y);
    if (!can_be_piece(&world->rules, material)) {
        return FAIL(error, "unchanged", "%s",
                    is_creature(&world->rules, material) ? "a creature moves by itself"
                    : is_solid(&world->rules, material)  ? "wall always stays put"
                                                         : "there is nothing solid there");
    }
    return piece_at(world, at.x, at.y) == NULL || FAIL(error, "unchanged", "that is loose already");
}

bool is_fixed_solid(const struct world *world, struct point at)
{
    return grid_contains(&world->grid, at.x, at.y) &&
           can_be_piece(&world->rules, grid_material(&world->grid, at.x, at.y)) &&
           piece_at(world, at.x, at.y) == NULL;
}

/* Leaves the cells in `visited`. */
static bool find_loosening(struct world *world, struct point at, struct error *error)
{
    pieces_prepare(world);
    find_joined(world, at);
    const struct cell_list *cells = &world->pieces.work->visited;
    return pieces_check_room(&world->pieces, cells->count, box_round(cells->items, cells->count),
                             error);
}

bool pieces_trace_loosening(struct world *world, struct point at, struct run_visitor *visitor,
                            struct error *error)
{
    if (!check_solid(world, at, error)) {
        return false;
    }
    const bool fits = find_loosening(world, at, error);
    struct cell_list *cells = &world->pieces.work->visited;
    for (size_t i = 0; i < cells->count && fits && visitor != NULL; i++) {
        visitor->visit(visitor, cells->items[i].y, cells->items[i].x, cells->items[i].x);
    }
    cells->count = 0;
    return fits;
}

bool pieces_loosen(struct world *world, struct point at, struct error *error)
{
    if (!check_solid(world, at, error)) {
        return true;
    }
    const bool fits = find_loosening(world, at, error);
    if (fits) {
        piece_create(world, &world->pieces.work->visited);
    }
    world->pieces.work->visited.count = 0;
    return fits;
}

void pieces_fix(struct world *world, struct piece *piece)
{
    piece_remove(world, piece);
}

void pieces_erase_within(struct world *world, struct area area)
{
    for (int i = world->pieces.count - 1; i >= 0; i--) {
        struct piece *piece = world->pieces.all[i];
        if (!areas_crowd(piece->box, area, 0)) {
            continue;
        }
        for (int n = 0; n < piece->cell_count; n++) {
            world_put(world, piece->cells[n].at.x, piece->cells[n].at.y, EMPTY);
        }
        piece_remove(world, piece);
    }
}

void pieces_forget_erased(struct world *world, struct area area)
{
    for (int i = world->pieces.count - 1; i >= 0; i--) {
        struct piece *piece = world->pieces.all[i];
        const struct area box = piece->box;
        if (area_contains(area, box.x, box.y) &&
            area_contains(area, box.x + box.width - 1, box.y + box.height - 1)) {
            piece_remove(world, piece);
        }
    }
}

struct piece *piece_near(const struct world *world, struct point at, int radius, struct point *cell)
{
    struct piece *nearest = NULL;
    int least = radius * radius + 1;
    for (int dy = -radius; dy <= radius && world->pieces.count > 0; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            struct piece *piece =
                dx * dx + dy * dy < least ? piece_at(world, at.x + dx, at.y + dy) : NULL;
            if (piece != NULL) {
                nearest = piece;
                least = dx * dx + dy * dy;
                *cell = (struct point){(int16_t)(at.x + dx), (int16_t)(at.y + dy)};
            }
        }
    }
    return nearest;
}

void joints_add(struct pieces *pieces, struct joint joint)
{
    if (pieces->joint_count < MAX_JOINTS) {
        pieces->joints = reserve(pieces->joints, &pieces->joint_capacity,
                                 (size_t)pieces->joint_count + 1, sizeof joint);
        pieces->joints[pieces->joint_count++] = joint;
    }
}

/* It searches from a little above the row of homes that the pose points to. */
const struct piece_cell *piece_cell_at(const struct piece *piece, struct point at)
{
    const float row = piece->centre.y - FRAME_MARGIN +
                      turned_back(&piece->drawn, minus(place_of(at), piece->drawn.at)).y;
    int index = 0;
    for (int end = piece->cell_count; end - index > 1;) {
        const int middle = (index + end) / 2;
        *((float)piece->cells[middle].home.y < row ? &index : &end) = middle;
    }
    while (compare_cells(&piece->cells[index].at, &at) != 0) {
        index = (index + 1) % piece->cell_count;
    }
    return &piece->cells[index];
}

static void hold(struct world *world, struct joint joint, struct point cell)
{
    const struct piece_cell *it = piece_cell_at(joint.piece, cell);
    joint.home = it->home;
    joint.target = placed(joint.piece, &joint.piece->pose, place_of(it->home));
    piece_wake(joint.piece);
    joints_add(&world->pieces, joint);
}

/* Those of a kind, with a holder, and on a piece unless that is NULL. */
static void let_go(struct pieces *pieces, enum joint_kind kind, int holder,
                   const struct piece *piece)
{
    int kept = 0;
    for (int i = 0; i < pieces->joint_count; i++) {
        const struct joint it = pieces->joints[i];
        if (it.kind == kind && it.holder == holder && (piece == NULL || it.piece == piece)) {
            piece_wake(it.piece);
        } else {
            pieces->joints[kept++] = it;
        }
    }
    pieces->joint_count = kept;
}

static struct joint *joint_of_hand(const struct pieces *pieces, int hand)
{
    for (int i = 0; i < pieces->joint_count; i++) {
        if (pieces->joints[i].kind == JOINT_HAND && pieces->joints[i].holder == hand) {
            return &pieces->joints[i];
        }
    }
    return NULL;
}

void pieces_grab(struct world *world, int hand, struct piece *piece, struct point cell)
{
    hold(world, (struct joint){.kind = JOINT_HAND, .piece = piece, .holder = hand}, cell);
}

void pieces_drag(struct world *world, int hand, struct point to)
{
    struct joint *joint = joint_of_hand(&world->pieces, hand);
    if (joint != NULL) {
        joint->target = (struct place){(float)clamp_int(to.x, 0, world->grid.width - 1),
                                       (float)clamp_int(to.y, 0, world->grid.height - 1)};
        piece_wake(joint->piece);
    }
}

void pieces_release(struct world *world, int hand)
{
    let_go(&world->pieces, JOINT_HAND, hand, NULL);
}

bool pieces_are_held_by(const struct pieces *pieces, int hand)
{
    return joint_of_hand(pieces, hand) != NULL;
}

/* A piece has one axle, so a second press moves it. */
void pieces_pin(struct world *world, struct piece *piece, struct point cell)
{
    assert(piece != NULL);
    pieces_unpin(world, piece);
    hold(world, (struct joint){.kind = JOINT_AXLE, .piece = piece}, cell);
}

bool piece_has_axle(const struct pieces *pieces, const struct piece *piece)
{
    for (int i = 0; i < pieces->joint_count; i++) {
        if (pieces->joints[i].kind == JOINT_AXLE && pieces->joints[i].piece == piece) {
            return true;
        }
    }
    return false;
}

void pieces_unpin(struct world *world, struct piece *piece)
{
    let_go(&world->pieces, JOINT_AXLE, 0, piece);
}
