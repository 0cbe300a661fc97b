#include "sim/pieces/joining.h"

#include "sim/pieces/piece.h"

/* How far a cell's home may lie from where the piece's turn would put it. */
enum { FURTHEST_NUDGE = 3 };

bool may_join_piece(const struct world *world, uint8_t material)
{
    const struct rules *rules = &world->rules;
    return world->pieces.count > 0 && can_be_piece(rules, material) &&
           (rules->behaviours[material].life == LIFE_ENDLESS || rules->bears_load[material]);
}

void drawing_note(struct drawing *drawing, const struct world *world, int x, int y, bool is_new)
{
    if (drawing->piece == NULL) {
        drawing->piece = piece_at(world, x, y);
        drawing->touched = (struct point){(int16_t)x, (int16_t)y};
    }
    if (is_new && *owner_at(&world->pieces, x, y) == 0 && drawing->cells.count <= MAX_PIECE_CELLS) {
        cell_list_add(&drawing->cells, x, y);
    }
}

static void mark_drawn(struct world *world, const struct drawing *drawing, bool is_on)
{
    for (size_t i = 0; i < drawing->cells.count; i++) {
        const struct point cell = drawing->cells.items[i];
        (is_on ? mark : unmark)(&world->pieces.work->seen, cell.x, cell.y);
    }
}

void drawing_note_hollow(struct drawing *drawing, struct world *world)
{
    static const struct point sides[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    if (drawing->piece != NULL || drawing->cells.count == 0) {
        return;
    }
    mark_drawn(world, drawing, true);
    bool is_enclosed = true;
    for (size_t i = 0; i < drawing->cells.count * COUNT_OF(sides) && is_enclosed; i++) {
        const struct point cell = drawing->cells.items[i / COUNT_OF(sides)];
        const int x = cell.x + sides[i % COUNT_OF(sides)].x;
        const int y = cell.y + sides[i % COUNT_OF(sides)].y;
        if (!grid_contains(&world->grid, x, y) || !is_marked(&world->pieces.work->seen, x, y)) {
            drawing_note(drawing, world, x, y, false);
            is_enclosed = drawing->piece != NULL && drawing->piece == piece_at(world, x, y);
        }
    }
    mark_drawn(world, drawing, false);
    drawing->piece = is_enclosed ? drawing->piece : NULL;
}

static void take_neighbours(struct world *world, struct point from, struct cell_list *joined)
{
    struct cell_marks *waiting = &world->pieces.work->seen;
    for (int i = 0; i < 9; i++) {
        const int x = from.x + i % 3 - 1;
        const int y = from.y + i / 3 - 1;
        if (grid_contains(&world->grid, x, y) && is_marked(waiting, x, y)) {
            unmark(waiting, x, y);
            cell_list_add(joined, x, y);
        }
    }
}

/* From the piece outwards. */
static struct cell_list find_joined(struct world *world, const struct drawing *drawing)
{
    struct cell_list joined = {0};
    mark_drawn(world, drawing, true);
    for (int i = 0; i < drawing->piece->cell_count; i++) {
        take_neighbours(world, drawing->piece->cells[i].at, &joined);
    }
    for (size_t next = 0; next < joined.count; next++) {
        take_neighbours(world, joined.items[next], &joined);
    }
    mark_drawn(world, drawing, false);
    return joined;
}

/* Where each cell would lie among the homes, going by the one that was touched. free() it. */
static struct point *turn_back(const struct drawing *drawing, const struct cell_list *cells)
{
    const struct piece_cell *known = drawing->piece->cells;
    while (compare_cells(&known->at, &drawing->touched) != 0) {
        known++;
    }
    struct point *homes = allocate(cells->count, sizeof *homes);
    for (size_t i = 0; i < cells->count; i++) {
        const struct place arm = turned_back(&drawing->piece->drawn,
                                             minus(place_of(cells->items[i]), place_of(known->at)));
        homes[i] = (struct point){(int16_t)(known->home.x + nearest_whole(arm.x)),
                                  (int16_t)(known->home.y + nearest_whole(arm.y))};
    }
    return homes;
}

/* Round the old homes and the new, with room for nudges and for a look beside each. */
static struct area frame_for(const struct piece *piece, const struct point *homes, size_t count)
{
    const struct area old = piece->frame;
    const struct area new = area_grown(box_round(homes, count), FURTHEST_NUDGE + 1);
    const int x = min_int(old.x, new.x);
    const int y = min_int(old.y, new.y);
    return (struct area){x, y, max_int(old.x + old.width, new.x + new.width) - x,
                         max_int(old.y + old.height, new.y + new.height) - y};
}

static bool can_grow_to(const struct pieces *pieces, size_t cell_count, struct area frame)
{
    struct error error;
    return pieces_check_room(pieces, cell_count, frame, &error) &&
           min_int(frame.x, frame.y) >= LEAST_HOME &&
           max_int(frame.x + frame.width, frame.y + frame.height) <= MOST_HOME;
}

/* A grid that is turned does not fit on itself, so this finds the nearest home that is free and
   touches a taken one, and takes it. */
static bool claim_home(uint8_t *taken, struct area frame, struct point *home)
{
    for (int distance = 0; distance <= FURTHEST_NUDGE; distance++) {
        for (int n = 0; n < 2 * (2 * distance + 1); n++) {
            const int dy = n / 2 - distance;
            const int dx = (distance - abs(dy)) * (n % 2 == 0 ? 1 : -1);
            uint8_t *at = &taken[(home->y + dy - frame.y) * frame.width + home->x + dx - frame.x];
            bool touches = false;
            for (int i = 0; i < 9; i++) {
                touches |= at[(i / 3 - 1) * frame.width + i % 3 - 1] != 0;
            }
            if (*at == 0 && touches) {
                *at = 1;
                *home = (struct point){(int16_t)(home->x + dx), (int16_t)(home->y + dy)};
                return true;
            }
        }
    }
    return false;
}

static void settle_in(struct world *world, struct piece *piece, const struct cell_list *cells,
                      struct point *homes, struct area frame)
{
    uint8_t *taken = allocate((size_t)area_size(frame), 1);
    for (int i = 0; i < piece->cell_count; i++) {
        const struct point home = piece->cells[i].home;
        taken[(home.y - frame.y) * frame.width + home.x - frame.x] = 1;
    }
    struct piece_cell *added = allocate(cells->count, sizeof *added);
    int count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (claim_home(taken, frame, &homes[i])) {
            added[count++] = (struct piece_cell){homes[i], cells->items[i]};
        } else {
            world_put(world, cells->items[i].x, cells->items[i].y, EMPTY); /* or it would jam it */
        }
    }
    piece_add_cells(world, piece, added, count);
    free(added);
    free(taken);
}

static void join(struct world *world, const struct drawing *drawing)
{
    const struct cell_list joined = find_joined(world, drawing);
    if (joined.count > 0) {
        struct point *homes = turn_back(drawing, &joined);
        const struct area frame = frame_for(drawing->piece, homes, joined.count);
        if (can_grow_to(&world->pieces, (size_t)drawing->piece->cell_count + joined.count, frame)) {
            settle_in(world, drawing->piece, &joined, homes, frame);
        }
        free(homes);
    }
    free(joined.items);
}

void drawing_finish(struct drawing *drawing, struct world *world)
{
    if (drawing->piece != NULL && drawing->cells.count <= MAX_PIECE_CELLS) {
        join(world, drawing);
    }
    free(drawing->cells.items);
}
