/* Surveys what lies round a piece: the ground, firm powder, loose matter and other pieces. */
#include <string.h>

#include "sim/pieces/piece.h"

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
