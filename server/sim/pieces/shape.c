/* Makes, splits and removes pieces, and works out what follows from their cells. */
#include <string.h>

#include "sim/pieces/piece.h"

enum { NO_CELL = -1 };

void pieces_prepare(struct world *world)
{
    struct pieces *it = &world->pieces;
    if (it->work == NULL) {
        it->owners = allocate((size_t)world_cell_count(world), sizeof *it->owners);
        it->width = world->grid.width;
        it->by_tag = allocate(MAX_PIECES + 1, sizeof(struct piece *));
        it->work = allocate(1, sizeof *it->work);
        marks_prepare(&it->work->covered, &world->grid);
        marks_prepare(&it->work->seen, &world->grid);
        for (int id = 0; id < MATERIAL_IDS; id++) {
            it->work->masses[id] =
                can_be_piece(&world->rules, (uint8_t)id) ? mass_of(&world->rules, (uint8_t)id) : 0;
        }
    }
}

static struct area stretched_to(struct area box, struct point point)
{
    if (box.width == 0) {
        return (struct area){point.x, point.y, 1, 1};
    }
    const int x = min_int(box.x, point.x);
    const int y = min_int(box.y, point.y);
    return (struct area){x, y, max_int(box.x + box.width, point.x + 1) - x,
                         max_int(box.y + box.height, point.y + 1) - y};
}

struct area box_round(const struct point *points, size_t count)
{
    struct area box = {0};
    for (size_t i = 0; i < count; i++) {
        box = stretched_to(box, points[i]);
    }
    return box;
}

struct area frame_round(const struct piece_cell *cells, int count)
{
    struct area box = {0};
    for (int i = 0; i < count; i++) {
        box = stretched_to(box, cells[i].home);
    }
    return area_grown(box, FRAME_MARGIN);
}

bool pieces_check_room(const struct pieces *pieces, size_t cell_count, struct area box,
                       struct error *error)
{
    if (cell_count > MAX_PIECE_CELLS || max_int(box.width, box.height) > MAX_PIECE_SIDE) {
        return FAIL(
            error, "too_large",
            "that is too large to come loose: a piece has at most %d cells, and %d to a side",
            MAX_PIECE_CELLS, MAX_PIECE_SIDE);
    }
    return (pieces->count < MAX_PIECES &&
            pieces->area + area_size(area_grown(box, FRAME_MARGIN)) <= MAX_PIECES_AREA) ||
           FAIL(error, "too_many_pieces",
                "the world has as many loose pieces as it can hold: fix or erase some first");
}

/* The index of the cell at each place of the frame, or NO_CELL. free() it. */
static int *index_cells(const struct piece *piece)
{
    const struct area frame = piece->frame;
    int *indices = allocate((size_t)area_size(frame), sizeof *indices);
    memset(indices, NO_CELL, (size_t)area_size(frame) * sizeof *indices);
    for (int i = 0; i < piece->cell_count; i++) {
        const struct point home = piece->cells[i].home;
        indices[(home.y - frame.y) * frame.width + home.x - frame.x] = i;
    }
    return indices;
}

static int place_in_frame(const struct piece *piece, int index)
{
    const struct point home = piece->cells[index].home;
    return (home.y - piece->frame.y) * piece->frame.width + home.x - piece->frame.x;
}

/* Looks east, south and to both lower corners, which finds each link once. */
static void find_thin_links(struct piece *piece, const int *indices, int index, size_t *capacity)
{
    const int row = piece->frame.width;
    const int place = place_in_frame(piece, index);
    const uint8_t *at = &piece->bitmap[place];
    const int steps[] = {1, row, row + 1, row - 1};
    const bool is_thick[] = {
        (at[-row] & at[1 - row]) | (at[row] & at[1 + row]),
        (at[-1] & at[row - 1]) | (at[1] & at[row + 1]),
        at[1] | at[row],
        at[-1] | at[row],
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (at[steps[i]] != 0 && !is_thick[i]) {
            piece->thin_links =
                reserve(piece->thin_links, capacity, (size_t)piece->thin_link_count + 1,
                        sizeof *piece->thin_links);
            piece->thin_links[piece->thin_link_count++] =
                (struct thin_link){index, indices[place + steps[i]]};
        }
    }
}

static void forget_outline(struct pieces *pieces, struct piece *piece)
{
    pieces->area -= area_size(piece->frame);
    free(piece->bitmap);
    free(piece->edge);
    free(piece->arms);
    free(piece->thin_links);
    piece->thin_links = NULL;
    piece->edge_count = piece->thin_link_count = 0;
}

static void measure_edge(struct piece *piece)
{
    piece->arms = allocate((size_t)piece->edge_count / ARMS + 1, sizeof *piece->arms);
    piece->radius = 1;
    for (int n = 0; n < piece->edge_count; n++) {
        const struct place arm = minus(place_of(piece->cells[piece->edge[n]].home), piece->centre);
        piece->arms[n / ARMS].x[n % ARMS] = arm.x;
        piece->arms[n / ARMS].y[n % ARMS] = arm.y;
        piece->radius = larger(length_of(arm), piece->radius);
    }
    const struct area shape = home_box(piece);
    piece->is_block = 4 * piece->cell_count >= 3 * area_size(shape) &&
                      piece->thin_link_count == 0 &&
                      piece->edge_count <= 2 * (shape.width + shape.height);
}

static void find_outline(struct world *world, struct piece *piece)
{
    piece->frame = frame_round(piece->cells, piece->cell_count);
    world->pieces.area += area_size(piece->frame);
    piece->bitmap = allocate((size_t)area_size(piece->frame), 1);
    piece->edge = allocate((size_t)piece->cell_count, sizeof *piece->edge);
    for (int i = 0; i < piece->cell_count; i++) {
        piece->bitmap[place_in_frame(piece, i)] = 1;
        *owner_at(&world->pieces, piece->cells[i].at.x, piece->cells[i].at.y) = piece->tag;
    }
    int *indices = index_cells(piece);
    size_t link_capacity = 0;
    for (int i = 0; i < piece->cell_count; i++) {
        const uint8_t *at = &piece->bitmap[place_in_frame(piece, i)];
        if ((at[-1] & at[1] & at[-piece->frame.width] & at[piece->frame.width]) == 0) {
            piece->edge[piece->edge_count++] = i;
            find_thin_links(piece, indices, i, &link_capacity);
        }
    }
    free(indices);
    measure_edge(piece);
    piece_note_places(piece);
}

static int mass_of_cell(const struct world *world, const struct piece_cell *cell)
{
    return world->pieces.work->masses[grid_material(&world->grid, cell->at.x, cell->at.y)];
}

/* Its centre of mass shifts, and all of it stays where it is and moves as it did. */
static void weigh(const struct world *world, struct piece *piece)
{
    int64_t mass = 0;
    int64_t x = 0;
    int64_t y = 0;
    for (const struct piece_cell *it = piece->cells; it < piece->cells + piece->cell_count; it++) {
        const int64_t own = mass_of_cell(world, it);
        mass += own;
        x += own * it->home.x;
        y += own * it->home.y;
    }
    const struct place centre = {(float)x / (float)mass, (float)y / (float)mass};
    piece->mass = (float)mass;
    piece->inertia = piece->mass / 6; /* each cell's own */
    for (const struct piece_cell *it = piece->cells; it < piece->cells + piece->cell_count; it++) {
        const struct place arm = minus(place_of(it->home), centre);
        piece->inertia += (float)mass_of_cell(world, it) * dot(arm, arm);
    }
    const struct place at = placed(piece, &piece->pose, centre);
    piece->velocity = piece_velocity_at(piece, at);
    piece->drawn.at = placed(piece, &piece->drawn, centre);
    piece->pose.at = at;
    piece->centre = centre;
    piece_push(piece, at, (struct place){0, 0});
}

void piece_adopt(struct world *world, struct piece *piece)
{
    struct pieces *it = &world->pieces;
    piece->tag = (uint16_t)(it->count + 1);
    while (it->by_tag[piece->tag] != NULL) {
        piece->tag = piece->tag % MAX_PIECES + 1;
    }
    it->by_tag[piece->tag] = piece;
    it->all = reserve(it->all, &it->capacity, (size_t)it->count + 1, sizeof(struct piece *));
    it->all[it->count++] = piece;
    find_outline(world, piece);
}

struct piece *piece_create(struct world *world, struct cell_list *cells)
{
    cell_list_sort(cells);
    struct piece *piece = allocate(1, sizeof *piece);
    piece->cells = allocate(cells->count, sizeof *piece->cells);
    piece->cell_count = (int)cells->count;
    for (size_t i = 0; i < cells->count; i++) {
        piece->cells[i] = (struct piece_cell){cells->items[i], cells->items[i]};
    }
    piece->pose = piece->drawn = (struct pose){.cos = 1};
    piece->radius = 1;
    weigh(world, piece);
    piece_adopt(world, piece);
    return piece;
}

void piece_free(struct piece *piece)
{
    void *parts[] = {piece->cells,      piece->bitmap,      piece->edge, piece->arms,
                     piece->thin_links, piece->seals.items, piece};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free(parts[i]);
    }
}

/* Each of its joints goes to the piece that has the cell now, among itself and those from `first`.
 */
static void hand_on_joints(struct pieces *pieces, const struct piece *piece, bool stays, int first)
{
    int kept = 0;
    for (int i = 0; i < pieces->joint_count; i++) {
        struct joint it = pieces->joints[i];
        bool has_piece =
            it.piece != piece || (stays && piece_has_home(piece, it.home.x, it.home.y));
        for (int other = first; other < pieces->count && !has_piece; other++) {
            it.piece = pieces->all[other];
            has_piece = piece_has_home(it.piece, it.home.x, it.home.y);
        }
        if (has_piece) {
            pieces->joints[kept++] = it;
        }
    }
    pieces->joint_count = kept;
}

static void disown_cells(struct pieces *pieces, const struct piece *piece)
{
    for (int i = 0; i < piece->cell_count; i++) {
        *owner_at(pieces, piece->cells[i].at.x, piece->cells[i].at.y) = 0;
    }
}

static void take_off_list(struct pieces *pieces, struct piece *piece)
{
    int kept = 0;
    for (int i = 0; i < pieces->count; i++) {
        if (pieces->all[i] != piece) {
            pieces->all[kept++] = pieces->all[i];
        }
    }
    pieces->count = kept;
    pieces->by_tag[piece->tag] = NULL;
    pieces->area -= area_size(piece->frame);
    piece_free(piece);
}

void piece_remove(struct world *world, struct piece *piece)
{
    disown_cells(&world->pieces, piece);
    hand_on_joints(&world->pieces, piece, false, world->pieces.count);
    for (int y = piece->box.y; y < piece->box.y + piece->box.height; y++) {
        grid_stir(&world->grid, y,
                  regions_between(piece->box.x,
                                  piece->box.x + piece->box.width - 1)); /* its seals are gone */
    }
    take_off_list(&world->pieces, piece);
}

static bool is_left(const struct world *world, const struct piece_cell *cell)
{
    return mass_of_cell(world, cell) > 0;
}

bool piece_has_changed(const struct world *world, const struct piece *piece)
{
    int64_t mass = 0;
    for (const struct piece_cell *it = piece->cells; it < piece->cells + piece->cell_count; it++) {
        if (!is_left(world, it)) {
            return true;
        }
        mass += mass_of_cell(world, it);
    }
    return (float)mass != piece->mass;
}

/* The cells of a piece, part after part. */
struct parts {
    struct piece_cell *cells;
    int *ends; /* of each part */
    int part_count;
};

static int compare_homes(const void *one, const void *other)
{
    return compare_cells(&((const struct piece_cell *)one)->home,
                         &((const struct piece_cell *)other)->home);
}

void piece_add_cells(struct world *world, struct piece *piece, const struct piece_cell *cells,
                     int count)
{
    size_t capacity = (size_t)piece->cell_count;
    piece->cells = reserve(piece->cells, &capacity, capacity + (size_t)count, sizeof *cells);
    memcpy(&piece->cells[piece->cell_count], cells, (size_t)count * sizeof *cells);
    piece->cell_count += count;
    qsort(piece->cells, (size_t)piece->cell_count, sizeof *cells, compare_homes);
    forget_outline(&world->pieces, piece);
    weigh(world, piece);
    find_outline(world, piece);
}

/* Lists the indices of the cells that are joined to a seed, takes them out of `waiting`, and gives
   their count. */
static int take_part(const struct piece *piece, const struct parting *parting, int seed,
                     int *waiting, int *found)
{
    int count = 0;
    waiting[place_in_frame(piece, seed)] = NO_CELL;
    found[count++] = seed;
    for (int next = 0; next < count; next++) {
        const struct piece_cell *from = &piece->cells[found[next]];
        int *middle = &waiting[place_in_frame(piece, found[next])];
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++) {
            int *other = &middle[(i / 3 - 1) * piece->frame.width + i % 3 - 1];
            if (*other != NO_CELL &&
                (parting == NULL || !parting->parts(parting, from, &piece->cells[*other]))) {
                found[count++] = *other;
                *other = NO_CELL;
            }
        }
    }
    return count;
}

static struct parts find_parts(const struct world *world, const struct piece *piece,
                               const struct parting *parting)
{
    const size_t cell_count = (size_t)piece->cell_count;
    struct parts it = {.cells = allocate(cell_count, sizeof *it.cells),
                       .ends = allocate(cell_count, sizeof *it.ends)};
    int *waiting = index_cells(piece);
    int *found = allocate(cell_count, sizeof *found);
    int *part_of = allocate(cell_count, sizeof *part_of);
    for (int i = 0; i < piece->cell_count; i++) {
        if (!is_left(world, &piece->cells[i])) {
            waiting[place_in_frame(piece, i)] = part_of[i] = NO_CELL;
        }
    }
    /* A part's end begins at its start, and moves on as it is filled, so its cells keep their
     * order. */
    for (int i = 0, listed = 0; i < piece->cell_count; i++) {
        if (waiting[place_in_frame(piece, i)] != NO_CELL) {
            const int count = take_part(piece, parting, i, waiting, found);
            for (int n = 0; n < count; n++) {
                part_of[found[n]] = it.part_count;
            }
            it.ends[it.part_count++] = listed;
            listed += count;
        }
        if (part_of[i] != NO_CELL) {
            it.cells[it.ends[part_of[i]]++] = piece->cells[i];
        }
    }
    free(part_of);
    free(found);
    free(waiting);
    return it;
}

static bool crumble_part(struct world *world, const struct piece_cell *cells, int count)
{
    struct point places[LARGEST_CRUMB];
    for (int i = 0; i < count && i < LARGEST_CRUMB; i++) {
        places[i] = cells[i].at;
    }
    return crumble(world, places, (size_t)count);
}

/* With no room for another piece, a part stays where it is. */
static void split_off(struct world *world, const struct piece *whole,
                      const struct piece_cell *cells, int count)
{
    struct error error;
    if (crumble_part(world, cells, count) ||
        !pieces_check_room(&world->pieces, (size_t)count,
                           area_grown(frame_round(cells, count), -FRAME_MARGIN), &error)) {
        return;
    }
    struct piece *part = allocate(1, sizeof *part);
    *part = (struct piece){
        .cells =
            memcpy(allocate((size_t)count, sizeof *cells), cells, (size_t)count * sizeof *cells),
        .cell_count = count,
        .centre = whole->centre,
        .pose = whole->pose,
        .velocity = whole->velocity,
        .spin = whole->spin,
        .turn = whole->turn,
        .drawn = whole->drawn,
        .radius = 1,
    };
    weigh(world, part);
    piece_adopt(world, part);
}

void piece_reshape(struct world *world, struct piece *piece, const struct parting *parting)
{
    struct pieces *pieces = &world->pieces;
    const struct parts parts = find_parts(world, piece, parting);
    const int first_new = pieces->count;
    int largest_start = 0;
    int largest_count = 0;
    for (int i = 0, start = 0; i < parts.part_count; start = parts.ends[i++]) {
        if (parts.ends[i] - start > largest_count) {
            largest_start = start;
            largest_count = parts.ends[i] - start;
        }
    }
    disown_cells(pieces, piece);
    for (int i = 0, start = 0; i < parts.part_count; start = parts.ends[i++]) {
        if (start != largest_start) {
            split_off(world, piece, &parts.cells[start], parts.ends[i] - start);
        }
    }
    const struct piece_cell *largest = &parts.cells[largest_start];
    const bool stays =
        largest_count == piece->cell_count || !crumble_part(world, largest, largest_count);
    if (stays) {
        memcpy(piece->cells, largest, (size_t)largest_count * sizeof *largest);
        piece->cell_count = largest_count;
        forget_outline(pieces, piece);
        weigh(world, piece);
        find_outline(world, piece);
    }
    hand_on_joints(pieces, piece, stays, first_new);
    if (!stays) {
        take_off_list(pieces, piece);
    }
    free(parts.cells);
    free(parts.ends);
}
