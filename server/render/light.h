/* Light is worked out on a grid of blocks: what each block gives off is blurred twice, into a
   tight halo and a wide wash. Nothing casts a shadow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sim/picture.h"

enum { LIGHT_BLOCK = 4 }; /* cells on a side */

/* It starts as all zeroes. */
struct light {
    int columns;
    int rows;
    bool is_on;                /* something gives off light */
    struct row_range emitting; /* the rows of blocks in which it does */
    size_t stride;
    int *grids;
    size_t capacity;
    uint16_t *levels; /* of one row of cells */
    size_t level_capacity;
};

void light_free(struct light *light);

/* Puts out all light. That takes no time, so a picture in which nothing shines costs nothing. */
void light_clear(struct light *light, const struct picture *picture);

/* What each block that row `y` of cells crosses gives off, for the caller to add to. */
int *light_emission(struct light *light, int y);

/* Call it once, when all emission is added and the light is on. */
void light_spread(struct light *light);

/* False if row `y` of cells is sure to be dark. */
bool light_reaches(const struct light *light, int y);

/* The light in row `y` of cells, at the middle of each block from -1 to `columns`. Its fullest is
   2 × LIGHT_BLOCK × OPAQUE. */
const uint16_t *light_levels(const struct light *light, int y);
