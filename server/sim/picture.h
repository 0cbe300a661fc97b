/* What a world looks like: one material id a cell, row by row, with no padding. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_SIDE = 4096 };

struct picture {
    int width;
    int height;
    uint8_t *cells;
};

/* The rows from `first` up to, not including, `end`. None when first >= end. */
struct row_range {
    int first;
    int end;
};

/* An all-empty picture. Both sides are from 1 to MAX_SIDE. */
struct picture picture_create(int width, int height);
struct picture picture_clone(const struct picture *picture);
void picture_free(struct picture *picture);

static inline size_t picture_size(const struct picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

/* XXH3-64 of the cells, with seed 0. */
uint64_t picture_checksum(const struct picture *picture);
