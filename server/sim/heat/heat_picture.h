/* How warm a world looks: a temperature for each cell of its picture. It is taken from a world, or
   estimated from the heat layer of frames. */
#pragma once

#include <stdbool.h>

#include "sim/picture.h"

enum { TENTHS_PER_DEGREE = 10 };

/* It starts as all zeroes. */
struct heat_picture {
    int ambient;     /* in tenths of a degree Celsius */
    bool is_warm;    /* if not, every cell is at the ambient, and the arrays mean nothing */
    bool *warm_rows; /* likewise for each row */
    int16_t *tenths; /* row by row */
    size_t row_capacity;
    size_t cell_capacity;
};

void heat_picture_free(struct heat_picture *heat);

/* Puts every cell at the ambient. */
void heat_picture_clear(struct heat_picture *heat, int ambient_tenths);

/* Marks a row as warm, and returns its temperatures, all of which the caller must set. */
int16_t *heat_picture_warm_row(struct heat_picture *heat, const struct picture *picture, int y);

/* NULL if the whole row is at the ambient. */
static inline const int16_t *heat_picture_row(const struct heat_picture *heat,
                                              const struct picture *picture, int y)
{
    return heat->is_warm && heat->warm_rows[y] ? &heat->tenths[(size_t)y * picture->width] : NULL;
}

struct world;

/* Replaces `heat` with the world's. That of a cold world takes no memory, and next to no time. */
void world_heat_picture(struct world *world, struct heat_picture *heat);
