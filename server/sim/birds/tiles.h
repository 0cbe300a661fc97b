/* The world as birds see it: square tiles, each with its birds and a summary of its cells. All of
   it is worked out afresh in each step, and only where there are birds. */
#pragma once

#include "sim/birds/birds.h"
#include "sim/cells/grid.h"
#include "sim/rules/rules.h"

/* A bird senses as far as a tile is wide, so all that it senses is in 3x3 tiles. */
enum { TILE_SIZE = 24 };

/* What a material is to a bird. It is stopped by whatever is firmer than the cell that it is in, so
   a buried bird digs itself out, but not through a wall. */
enum {
    SIGHT_MATTER = 1 << 0, /* liquids, powders and solids */
    SIGHT_SOLID = 1 << 1,
    SIGHT_FIRMNESS = SIGHT_MATTER | SIGHT_SOLID,
    SIGHT_HEAT = 1 << 2,
    SIGHT_SOWN = 1 << 3, /* a seed, or what grows from one */
};

struct tiles {
    int columns;
    int rows;
    int32_t *first_bird;  /* by tile and one more: where its birds start among the sorted */
    uint8_t *tile_sights; /* by tile: the sights of its cells, once they have been looked at */
    uint8_t sights[MATERIAL_IDS];
    int seed; /* what birds drop, or NO_MATERIAL */
};

/* What lies in a tile and the eight round it. */
struct surroundings {
    bool is_clear; /* nothing but air, and no edge of the world */
    int hot_tiles;
    float heat_x; /* the middle of the hot tiles */
    float heat_y;
};

struct tiles *tiles_create(const struct grid *grid, const struct rules *rules);
void tiles_destroy(struct tiles *tiles);

/* Fills `birds->sorted`, tile by tile and otherwise in order, and forgets the last step's cells. */
void tiles_begin_step(struct tiles *tiles, struct birds *birds);

struct surroundings tiles_look_round(struct tiles *tiles, const struct grid *grid, int column,
                                     int row);
