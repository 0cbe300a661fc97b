#include "sim/slump.h"

enum {
    SLUMP_PACE = 25,     /* percent, for each cell behind the face */
    MAX_PATH = 160,      /* cells that a squeezed cell runs in all */
    MAX_PLUNGE = 16,     /* of those, beside falling cells: it must not outrun a stream */
    RUN_PER_SPREAD = 12, /* of those, on the level, for each unit of the "spread" setting */
};

struct place {
    int x;
    int y;
};

/* A cell on its way down the slope. */
struct runner {
    uint8_t material;
    int side;
    int level_run_left;
    int plunge_left;
    struct place at;
};

/* Powders that move alike make one heap, whatever their colours. A liquid keeps to itself. */
static bool is_akin(const struct step *step, uint8_t material, int x, int y)
{
    const uint8_t other = grid_material(step->grid, x, y);
    return material >= step->rules->first_powder ? share_class(material, other) : other == material;
}

static bool is_slippery(const struct step *step, uint8_t material, struct place at, int side)
{
    const int slide = step->rules->behaviours[material].slide * step->slide / 100;
    return material < step->rules->first_powder || slide == 100 ||
           noise_row(step->noise, grip_key(step, side), at.y)[at.x] < slide;
}

/* A path leads through what is falling too, or the first trickle would screen the whole face. */
static bool is_open(const struct step *step, uint8_t material, int x, int y)
{
    return grid_material(step->grid, x, y) == EMPTY ||
           (is_akin(step, material, x, y) && grid_has_moved(step->grid, x, y));
}

/* Takes the runner one cell on, unless it comes to rest or loses touch with the heap. From there
   it falls like any other cell. */
static bool advance(const struct step *step, struct runner *it)
{
    const int x = it->at.x;
    const int y = it->at.y;
    if (is_open(step, it->material, x, y + 1)) {
        it->at.y++;
        it->plunge_left -= is_open(step, it->material, x - it->side, y + 1);
        return it->plunge_left >= 0 && (is_akin(step, it->material, x - it->side, y + 1) ||
                                        is_akin(step, it->material, x - it->side, y));
    }
    if (!is_open(step, it->material, x + it->side, y)) {
        return false;
    }
    const bool slides = is_open(step, it->material, x + it->side, y + 1) &&
                        is_slippery(step, it->material, it->at, it->side);
    it->at = (struct place){x + it->side, slides ? y + 1 : y};
    return slides || it->level_run_left-- > 0;
}

/* Follows the slope outwards from the empty cell `start`, and gives the last empty one passed. */
static struct place run_down(const struct step *step, uint8_t material, struct place start,
                             int side, uint32_t roll)
{
    const int most = RUN_PER_SPREAD * step->spread * step->rules->behaviours[material].flow / 100;
    struct runner runner = {material, side, dice_below(roll, most), MAX_PLUNGE, start};
    struct place end = start;
    for (int n = 0; n < MAX_PATH && advance(step, &runner); n++) {
        if (grid_material(step->grid, runner.at.x, runner.at.y) == EMPTY) {
            end = runner.at;
        }
    }
    return end;
}

bool slump(const struct step *step, uint32_t roll, int x, int y, int side)
{
    struct grid *grid = step->grid;
    const uint8_t face = grid_material(grid, x, y);
    const struct place outside = {x + side, y};
    int depth = 0;
    for (; depth < SLUMP_DEPTH && grid_material(grid, outside.x, y) == EMPTY &&
           is_akin(step, face, x, y) && is_akin(step, face, x, y - 1);
         depth++, x -= side) {
        const uint32_t own_roll = dice_mix(roll, (uint32_t)depth);
        if (!grid_has_moved(grid, x, y) && dice_below(own_roll, 100) < SLUMP_PACE) {
            const struct place to = run_down(step, face, outside, side, own_roll << 16);
            grid_swap(grid, x, y, to.x, to.y);
        }
    }
    return depth > 0;
}

static bool is_steep(const struct step *step, int x, int y, int side)
{
    const struct grid *grid = step->grid;
    return grid_material(grid, x + side, y) == EMPTY &&
           grid_material(grid, x + side, y + 1) == EMPTY &&
           is_slippery(step, grid_material(grid, x, y), (struct place){x, y}, side);
}

void slump_grain(const struct step *step, uint32_t key, int x, int y)
{
    const uint32_t roll = dice_at(key, x, y);
    const int first = (roll & 1U) != 0 ? 1 : -1;
    const int side = is_steep(step, x, y, first) ? first : -first;
    if (grid_has_moved(step->grid, x, y) || !is_steep(step, x, y, side)) {
        return;
    }
    grid_stir(step->grid, y, region_of(x));
    if (dice_below(roll, 100) < step->rules->behaviours[grid_material(step->grid, x, y)].pace) {
        slump(step, roll, x, y, side);
    }
}
