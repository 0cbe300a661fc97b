/* One creature: shared by the files of this folder, and by nothing else. */
#pragma once

#include "sim/state.h"

enum {
    WAYS = 8,
    EIGHTH_TURN = 8,
    HALF_TURN = 4 * EIGHTH_TURN,
    HEADINGS = 8 * EIGHTH_TURN,
    MOVE_EFFORT = 100 * TICKS_PER_SECOND,
    MOST_VIGOUR = 120,
    MOVES_A_POSE = 3,
    MOVES_A_ROUND = 12 * MOVES_A_POSE, /* which suits any number of poses */
    LONGEST_WAIT = 255,
    HEAVIEST_LOAD = 1023,
};

/* Clockwise from the right. The even ones are sides. */
static const struct point compass[WAYS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                           {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
enum { WAY_RIGHT = 0, WAY_DOWN = 2, WAY_LEFT = 4, WAY_UP = 6 };

/* A creature while it takes its turn. */
struct turn {
    struct world *world;
    struct creature *self;
    const struct habits *habits;
    uint32_t dice;
};

/* What a move may push aside. */
enum passage { THROUGH_MEDIUM = 1, THROUGH_AIR = 2, THROUGH_LIQUID = 4 };

/* From 0 up to, not including, `limit`. Roll at most once in an expression. */
static inline int roll_below(struct turn *it, int limit)
{
    it->dice = dice_mix(it->dice, 0);
    return dice_below(it->dice, limit);
}

static inline struct point shifted(struct point from, int dx, int dy)
{
    return (struct point){(int16_t)(from.x + dx), (int16_t)(from.y + dy)};
}

static inline struct point towards(struct point from, int way)
{
    return shifted(from, compass[way].x, compass[way].y);
}

static inline int cells_apart(struct point a, struct point b)
{
    return max_int(abs(a.x - b.x), abs(a.y - b.y));
}

/* At any place: all outside the grid is wall. */
static inline uint8_t found_at(const struct world *world, struct point at)
{
    return grid_contains(&world->grid, at.x, at.y) ? grid_material(&world->grid, at.x, at.y)
                                                   : world->rules.wall;
}

static inline int way_of(const struct creature *creature)
{
    return (creature->heading + EIGHTH_TURN / 2) % HEADINGS / EIGHTH_TURN;
}

static inline void veer(struct creature *creature, int by)
{
    creature->heading = (creature->heading + by + HEADINGS) % HEADINGS;
}

static inline bool suits_habits(const struct creature *creature, const struct habits *habits)
{
    return creature->cell_count >= (habits->pose_count > 0 ? habits->length : 1) &&
           creature->cell_count <= habits->length;
}

static inline void creatures_add(struct creatures *it, const struct creature *creature)
{
    it->all = reserve(it->all, &it->capacity, (size_t)it->count + 1, sizeof *creature);
    it->all[it->count++] = *creature;
}

/* body.c */

/* Whether a creature may take a cell's place: not wall's, a creature's, a circuit's or a piece's.
 */
bool is_movable(const struct world *world, struct point at);
bool can_pass(const struct turn *it, struct point at, enum passage passage);
bool touches(const struct turn *it, enum passage passage);

/* The cells of its present pose, were it at a place. */
void pose_cells(const struct turn *it, struct point at, struct point *cells);

/* Whether no thin wall lies between it and the cells of a pose. */
bool can_reach(const struct turn *it, const struct point *cells, enum passage passage);

/* Each of these moves it by one cell, or gives false. */
bool advance(struct turn *it, int way, enum passage passage);
bool fall(struct turn *it);

/* A chain's tail becomes its head. */
void turn_back(struct turn *it);

/* hatching.c */

/* Deals with every cell of a creature's material that is not among the world's marks. */
void hatch_strays(struct world *world, uint32_t key);

/* roaming.c */
void roam(struct turn *it);
void flop(struct turn *it);

/* walking.c */
bool has_foothold(const struct turn *it);
void walk(struct turn *it, enum passage passage);

/* digging.c */

/* Gives whether digging took up its move. */
bool dig(struct turn *it);
void unload(struct turn *it);
