/* Draws a piece into the grid. It is turned by three shears, which give each cell a place of its
   own, so none is made or lost. A cell whose place is taken by another solid moves to the nearest
   free one. */
#include "sim/pieces/piece.h"

enum { FURTHEST_DETOUR = 6, WIDEST_SPLASH = 4, WIDEST_SEAL = 2 };

/* In cells. Both are a little over what rounding would need, so that a piece does not flicker. */
static const float least_shift = 0.6F;
static const float least_turn = 0.4F;
static const float splashing_speed = 50; /* cells a second */

/* The cell nearest to its centre, about which it is sheared. */
static struct place pivot_of(const struct piece *piece)
{
    return (struct place){(float)nearest_whole(piece->centre.x),
                          (float)nearest_whole(piece->centre.y)};
}

struct pose pose_to_whole_cell(const struct piece *piece)
{
    const struct place exact = placed(piece, &piece->pose, pivot_of(piece));
    const struct place whole = {(float)nearest_whole(exact.x), (float)nearest_whole(exact.y)};
    return (struct pose){plus(piece->pose.at, minus(whole, exact)), piece->pose.cos,
                         piece->pose.sin};
}

bool piece_needs_drawing(const struct piece *piece)
{
    const struct place off = minus(piece->pose.at, piece->drawn.at);
    return longer_axis(off.x, off.y) > least_shift ||
           turn_between(piece, &piece->pose, &piece->drawn) > least_turn;
}

static void list_targets(const struct piece *piece, struct cell_list *targets)
{
    /* Whole quarter turns are exact, and leave at most an eighth for the shears. */
    const struct pose *pose = &piece->pose;
    const bool is_upright = __builtin_fabsf(pose->cos) >= __builtin_fabsf(pose->sin);
    const int cos = is_upright ? (pose->cos > 0 ? 1 : -1) : 0;
    const int sin = is_upright ? 0 : (pose->sin > 0 ? 1 : -1);
    const float rest_cos = pose->cos * (float)cos + pose->sin * (float)sin;
    const float down = pose->sin * (float)cos - pose->cos * (float)sin;
    const float across = -down / (1 + rest_cos);

    const struct place pivot = pivot_of(piece);
    const struct place origin = placed(piece, pose, pivot);
    const int origin_x = nearest_whole(origin.x);
    const int origin_y = nearest_whole(origin.y);
    targets->count = 0;
    for (int i = 0; i < piece->cell_count; i++) {
        const int home_x = piece->cells[i].home.x - (int)pivot.x;
        const int home_y = piece->cells[i].home.y - (int)pivot.y;
        int x = home_x * cos - home_y * sin;
        int y = home_x * sin + home_y * cos;
        x += nearest_whole(across * (float)y);
        y += nearest_whole(down * (float)x);
        x += nearest_whole(across * (float)y);
        cell_list_add(targets, origin_x + x, origin_y + y);
    }
}

static bool is_taken(const struct world *world, const struct piece *piece, int x, int y)
{
    if (!grid_contains(&world->grid, x, y)) {
        return true;
    }
    const uint8_t material = grid_material(&world->grid, x, y);
    if (material < world->rules.first_powder) {
        return false;
    }
    return is_solid(&world->rules, material)
               ? *owner_at(&world->pieces, x, y) != piece->tag
               : !piece->motion.digs &&
                     footing_at(&world->pieces.work->surroundings, x, y) != FOOTING_NONE;
}

static int count_taken(const struct world *world, const struct piece *piece, struct point shift)
{
    const struct point *targets = world->pieces.work->targets.items;
    int count = 0;
    for (int n = 0; n < piece->edge_count; n++) {
        const struct point at = targets[piece->edge[n]];
        count += is_taken(world, piece, at.x + shift.x, at.y + shift.y);
    }
    return count;
}

/* Rounding may put a whole side into a wall. Then one cell further off is the better picture. */
static void shift_clear(const struct world *world, const struct piece *piece)
{
    static const struct point shifts[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    struct point best = {0, 0};
    int fewest = count_taken(world, piece, best) - 2;
    for (size_t i = 0; i < COUNT_OF(shifts) && fewest > 0; i++) {
        const int count = count_taken(world, piece, shifts[i]);
        best = count < fewest ? shifts[i] : best;
        fewest = min_int(count, fewest);
    }
    struct cell_list *targets = &world->pieces.work->targets;
    for (size_t i = 0; i < targets->count && (best.x != 0 || best.y != 0); i++) {
        targets->items[i].x = (int16_t)(targets->items[i].x + best.x);
        targets->items[i].y = (int16_t)(targets->items[i].y + best.y);
    }
}

/* Nor may rounding put a cell beyond a thin wall. One that it would is put in the wall, and so
   makes a detour. */
static void keep_from_crossing(const struct world *world, const struct piece *piece)
{
    const struct piece_work *work = world->pieces.work;
    for (int n = 0; n < piece->edge_count && work->surroundings.has_footing; n++) {
        struct point *target = &work->targets.items[piece->edge[n]];
        const struct place home = place_of(piece->cells[piece->edge[n]].home);
        find_ground_between(&work->surroundings, placed(piece, &piece->pose, home),
                            place_of(*target), target);
    }
}

static bool is_covered(const struct world *world, int x, int y)
{
    return grid_contains(&world->grid, x, y) && is_marked(&world->pieces.work->covered, x, y);
}

/* The nearest free cell that touches the rest of the piece, and so is on its side of any wall. */
static bool find_detour(const struct world *world, const struct piece *piece, struct point *target)
{
    const struct point from = *target;
    const int mirror = (float)from.x < piece->pose.at.x ? -1 : 1;
    for (int distance = 1; distance <= FURTHEST_DETOUR; distance++) {
        for (int n = 0; n < 2 * (2 * distance + 1); n++) {
            const int dy = n / 2 - distance;
            const int x = from.x + (distance - abs(dy)) * (n % 2 == 0 ? -mirror : mirror);
            const int y = from.y + dy;
            if (!is_taken(world, piece, x, y) && !is_covered(world, x, y) &&
                (is_covered(world, x - 1, y) || is_covered(world, x + 1, y) ||
                 is_covered(world, x, y - 1) || is_covered(world, x, y + 1))) {
                *target = (struct point){(int16_t)x, (int16_t)y};
                return true;
            }
        }
    }
    return false;
}

static bool cover_targets(struct world *world, const struct piece *piece)
{
    struct piece_work *work = world->pieces.work;
    struct point *targets = work->targets.items;
    bool has_taken = false;
    for (int i = 0; i < piece->cell_count; i++) {
        if (is_taken(world, piece, targets[i].x, targets[i].y)) {
            has_taken = true;
        } else {
            mark(&work->covered, targets[i].x, targets[i].y);
        }
    }
    for (int i = 0; i < piece->cell_count && has_taken; i++) {
        if (is_taken(world, piece, targets[i].x, targets[i].y)) {
            if (!find_detour(world, piece, &targets[i])) {
                return false;
            }
            mark(&work->covered, targets[i].x, targets[i].y);
        }
    }
    return true;
}

/* Where turning has parted two cells that were all that joined the shape, the places between. */
static void list_gaps(struct point from, struct point to, struct cell_list *gaps)
{
    const int steps = max_int(abs(to.x - from.x), abs(to.y - from.y));
    for (int n = 1; n < steps && steps <= WIDEST_SEAL + 1; n++) {
        cell_list_add(gaps, from.x + (to.x - from.x) * n / steps,
                      from.y + (to.y - from.y) * n / steps);
    }
}

/* The gaps count as targets too, so that they are cleared and nothing is pushed through them. */
static void cover_gaps(struct world *world, const struct piece *piece)
{
    struct piece_work *work = world->pieces.work;
    struct cell_list *targets = &work->targets;
    for (int i = 0; i < piece->thin_link_count; i++) {
        const struct thin_link link = piece->thin_links[i];
        list_gaps(targets->items[link.from], targets->items[link.to], targets);
    }
    size_t kept = (size_t)piece->cell_count;
    for (size_t i = kept; i < targets->count; i++) {
        const struct point at = targets->items[i];
        if (!is_taken(world, piece, at.x, at.y) && !is_covered(world, at.x, at.y)) {
            mark(&work->covered, at.x, at.y);
            targets->items[kept++] = at;
        }
    }
    targets->count = kept;
}

void lift_cell(struct world *world, struct point from, struct point to)
{
    struct lifted_cells *list = &world->pieces.work->lifted;
    struct grid *grid = &world->grid;
    const ptrdiff_t index = grid_index(grid, from.x, from.y);
    if (list->count == list->capacity) {
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    }
    list->items[list->count++] =
        (struct lifted_cell){to, grid->materials[index], grid->hidden[index],
                             (int16_t)(grid_is_warm(grid, from.x, from.y) ? grid->heat[index] : 0)};
}

static void put_down(struct world *world, const struct lifted_cell *it)
{
    const struct heat_field heat = world_heat(world);
    thrown_forget(&world->thrown, it->to.x, it->to.y);
    grid_put(&world->grid, it->to.x, it->to.y, it->material, it->hidden);
    set_heat(&heat, it->to.x, it->to.y, heat.ambient + it->heat);
}

static void vacate(struct world *world, struct point at)
{
    put_down(world, &(struct lifted_cell){.to = at});
    *owner_at(&world->pieces, at.x, at.y) = 0;
}

/* What a fast piece has pushed out into the open flies on, and so does a load that it lifts. */
static void splash(struct world *world, const struct piece *piece, struct point at)
{
    const struct place velocity = piece_velocity_at(piece, place_of(at));
    const float speed = length_of(velocity);
    const uint8_t material = grid_material(&world->grid, at.x, at.y);
    if (speed <= splashing_speed || is_air(&world->rules, material) ||
        !area_contains(area_grown(piece->box, WIDEST_SPLASH), at.x, at.y)) {
        return;
    }
    if (velocity.y < -splashing_speed && !is_liquid(&world->rules, material)) {
        throw_cell(world, at.x, at.y, velocity.x, velocity.y);
    } else if (grid_material(&world->grid, at.x, at.y - 1) == EMPTY) {
        const uint32_t roll = dice_at(dice_key(world->seed, world->age, PURPOSE_PIECE), at.x, at.y);
        const float outward =
            ((float)at.x < piece->pose.at.x ? -speed : speed) * (float)dice_below(roll, 50) / 100;
        throw_cell(world, at.x, at.y, velocity.x + outward,
                   -__builtin_fabsf(velocity.y) * (float)(30 + dice_below(roll << 16, 60)) / 100);
    }
}

static void carry_cells(struct world *world, struct piece *piece)
{
    struct piece_work *work = world->pieces.work;
    const size_t displaced = work->lifted.count;
    work->vacated.count = 0;
    for (int i = 0; i < piece->cell_count; i++) {
        struct piece_cell *cell = &piece->cells[i];
        const struct point to = work->targets.items[i];
        if (to.x == cell->at.x && to.y == cell->at.y) {
            continue;
        }
        lift_cell(world, cell->at, to);
        if (!is_marked(&work->covered, cell->at.x, cell->at.y)) {
            vacate(world, cell->at);
            cell_list_add(&work->vacated, cell->at.x, cell->at.y);
        }
        *owner_at(&world->pieces, to.x, to.y) = piece->tag;
        cell->at = to;
    }
    for (size_t i = (size_t)piece->cell_count; i < work->targets.count; i++) {
        vacate(world, work->targets.items[i]);
    }
    for (size_t i = 0; i < work->lifted.count; i++) {
        put_down(world, &work->lifted.items[i]);
    }
    for (size_t i = 0; i < displaced; i++) {
        splash(world, piece, work->lifted.items[i].to);
    }
}

void piece_note_places(struct piece *piece)
{
    struct point low = piece->cells[0].at;
    struct point high = low;
    for (int i = 1; i < piece->cell_count; i++) {
        const struct point at = piece->cells[i].at;
        low = (struct point){(int16_t)min_int(low.x, at.x), (int16_t)min_int(low.y, at.y)};
        high = (struct point){(int16_t)max_int(high.x, at.x), (int16_t)max_int(high.y, at.y)};
    }
    piece->box = (struct area){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};

    piece->seals.count = 0;
    for (int i = 0; i < piece->thin_link_count; i++) {
        const struct thin_link link = piece->thin_links[i];
        list_gaps(piece->cells[link.from].at, piece->cells[link.to].at, &piece->seals);
    }
}

bool piece_draw(struct world *world, struct piece *piece)
{
    struct piece_work *work = world->pieces.work;
    list_targets(piece, &work->targets);
    shift_clear(world, piece);
    keep_from_crossing(world, piece);
    work->lifted.count = 0;
    bool fits = cover_targets(world, piece);
    if (fits) {
        cover_gaps(world, piece);
        fits = plan_displacement(world, piece);
    }
    if (fits) {
        carry_cells(world, piece);
        piece_note_places(piece);
        piece->drawn = pose_to_whole_cell(piece);
        if (work->surroundings.has_loose_matter) {
            fill_wake(world, piece);
        }
    }
    for (size_t i = 0; i < work->targets.count; i++) {
        const struct point at = work->targets.items[i];
        if (grid_contains(&world->grid, at.x, at.y)) {
            unmark(&work->covered, at.x, at.y);
        }
    }
    return fits;
}
