#include "sim/cells/slump.h"

#include <stdlib.h>

#include "base/numbers.h"

enum {
    SLUMP_PACE = 25,     /* percent, for each cell behind the face */
    MAX_PATH = 160,      /* cells that a squeezed cell runs in all */
    MAX_PLUNGE = 16,     /* of those, beside falling grains: it must not outrun a stream */
    RUN_PER_SPREAD = 12, /* of those, over level liquid, for each unit of "spread" */
};

struct grid_point {
    int x;
    int y;
};

/* One side of a cell that a heap may give way through. */
struct face {
    const struct step *step;
    struct grid_point at;
    int side;
    uint8_t material;
    int range; /* how far in front of it a liquid may come out */
};

/* A squeezed cell on its way down the slope. */
struct runner {
    struct grid_point at;
    int level_run_left;
    int plunge_left;
};

static bool is_powder(const struct face *face)
{
    return face->material >= face->step->rules->first_powder;
}

/* Powders that move alike make one heap, whatever their colours. A liquid keeps to itself. */
static inline bool is_akin(const struct face *face, int x, int y)
{
    const uint8_t other = grid_material(face->step->grid, x, y);
    return is_powder(face) ? slump_together(face->step->rules, face->material, other)
                           : other == face->material;
}

static bool is_empty(const struct face *face, int x, int y)
{
    return grid_material(face->step->grid, x, y) == EMPTY;
}

static bool is_air_at(const struct face *face, int x, int y)
{
    return is_air(face->step->rules, grid_material(face->step->grid, x, y));
}

/* A powder passes air, and any liquid or powder on the move. A liquid passes only itself. */
static inline bool is_open(const struct face *face, int x, int y)
{
    const struct grid *grid = face->step->grid;
    if (!is_powder(face)) {
        return is_empty(face, x, y) || (grid_has_moved(grid, x, y) && is_akin(face, x, y));
    }
    return is_air_at(face, x, y) ||
           (grid_has_moved(grid, x, y) &&
            face->step->rules->behaviours[grid_material(grid, x, y)].weight > 0);
}

static inline bool can_slide_from(const struct face *face, struct grid_point at)
{
    const struct step *step = face->step;
    const int slide = step->rules->behaviours[face->material].slide * step->slide / 100;
    return is_open(face, at.x + face->side, at.y + 1) &&
           (!is_powder(face) || slide == 100 ||
            noise_row(step->noise, grip_key(step, face->side), at.y)[at.x] < slide);
}

/* Takes the runner one cell on, unless it comes to rest or loses touch with the heap. From there
   it falls like any other cell. */
static bool advance(const struct face *face, struct runner *it)
{
    const int x = it->at.x;
    const int y = it->at.y;
    if (is_open(face, x, y + 1)) {
        const int inner = x - face->side;
        it->at.y++;
        it->plunge_left -= is_open(face, inner, y + 1);
        return it->plunge_left >= 0 && (is_akin(face, inner, y + 1) || is_akin(face, inner, y));
    }
    if (!is_open(face, x + face->side, y)) {
        return false;
    }
    const bool slides = can_slide_from(face, it->at);
    it->at = (struct grid_point){x + face->side, slides ? y + 1 : y};
    return slides || it->level_run_left-- > 0;
}

/* A liquid comes out within range of its face, or else on top of more of
   itself. That is pressure passing through a body of liquid, whose edge never outruns "spread". */
static bool is_in_range(const struct face *face, struct grid_point at)
{
    return is_powder(face) || is_akin(face, at.x, at.y + 1) ||
           (abs(at.x - face->at.x) <= face->range && at.y <= face->at.y + 1);
}

static bool is_stranded(const struct face *face, struct grid_point at)
{
    const int inner = at.x - face->side;
    return !is_in_range(face, at) && !is_akin(face, inner, at.y) && !is_akin(face, inner, at.y + 1);
}

/* Never in place of a gas, which would be thrown back up the whole slope. */
static bool can_land(const struct face *face, struct grid_point at)
{
    return is_empty(face, at.x, at.y) && is_in_range(face, at);
}

/* Follows the slope outwards from `start`, and gives the last place on the way to land on. */
static struct grid_point run_down(const struct face *face, struct grid_point start, uint32_t roll)
{
    const int flow = face->step->rules->behaviours[face->material].flow;
    const int longest = RUN_PER_SPREAD * face->step->spread * flow / 100;
    struct runner runner = {start, dice_below(roll, longest), is_powder(face) ? MAX_PLUNGE : 0};
    struct grid_point end = start;
    for (int n = 0; n < MAX_PATH && advance(face, &runner) && !is_stranded(face, runner.at); n++) {
        if (can_land(face, runner.at)) {
            end = runner.at;
        }
    }
    return end;
}

/* Finds the nearest air in front of the face, with nothing but open cells before it. */
static inline bool find_outlet(const struct face *face, struct grid_point *outlet)
{
    for (int far = 1; far <= SLUMP_REACH; far++) {
        *outlet = (struct grid_point){face->at.x + far * face->side, face->at.y};
        if (!is_open(face, outlet->x, outlet->y)) {
            return false;
        }
        if (is_air_at(face, outlet->x, outlet->y)) {
            return true;
        }
    }
    return false;
}

static void squeeze_out(const struct face *face, uint32_t roll)
{
    struct grid *grid = face->step->grid;
    const int y = face->at.y;
    for (int depth = 0; depth < SLUMP_DEPTH; depth++) {
        const int x = face->at.x - depth * face->side;
        if (!is_akin(face, x, y) || !is_akin(face, x, y - 1)) {
            return;
        }
        const uint32_t own_roll = dice_mix(roll, (uint32_t)depth);
        struct grid_point outlet;
        if (!grid_has_moved(grid, x, y) && dice_below(own_roll, 100) < SLUMP_PACE &&
            find_outlet(face, &outlet)) {
            const struct grid_point to = run_down(face, outlet, own_roll << 16);
            if (can_land(face, to)) {
                grid_swap(grid, x, y, to.x, to.y);
            }
        }
    }
}

/* A face must have a heap behind it. Any such face is too steep for a liquid. For a powder, both
   it and what falls past it must be steeper than a pile, or slumps would feed each other. */
static bool is_too_steep(const struct face *face, struct grid_point *outlet)
{
    return is_akin(face, face->at.x - face->side, face->at.y) && find_outlet(face, outlet) &&
           (!is_powder(face) ||
            (is_air_at(face, outlet->x, outlet->y + 1) && can_slide_from(face, face->at)));
}

void slump_cell(const struct step *step, uint32_t key, int x, int y)
{
    const uint8_t material = grid_material(step->grid, x, y);
    const struct behaviour *it = &step->rules->behaviours[material];
    const int liquid_pace = step->spread > 0 && step->levelled == LEVELS_ALL ? it->flow : 0;
    const int pace = it->motion == MOTION_LIQUID ? liquid_pace : it->pace;
    const uint32_t roll = dice_at(key, x, y);
    if (grid_has_moved(step->grid, x, y) || dice_below(roll, 100) >= pace) {
        return;
    }
    struct face face = {step, {x, y}, (roll & 1U) != 0 ? 1 : -1, material, 0};
    for (int tries = 0; tries < 2; tries++, face.side = -face.side) {
        struct grid_point outlet;
        if (is_too_steep(&face, &outlet)) {
            /* As far as it could flow, or just past a thicker curtain of itself. */
            face.range = max_int(step->spread, abs(outlet.x - x));
            squeeze_out(&face, roll);
            return;
        }
    }
}
