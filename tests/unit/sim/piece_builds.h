/* Draws pieces, and watches them. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "sim/builds.h"

static inline struct point spot(int x, int y)
{
    return (struct point){(int16_t)x, (int16_t)y};
}

static inline void draw_stroke(struct build it, const char *material, struct point from,
                               struct point to, int radius)
{
    draw_path(it, material, (struct point[]){from, to}, 2, radius);
}

static inline void press(struct build it, const char *type, int x, int y)
{
    apply(it.world, "{'type':'%s','x':%d,'y':%d}", type, left_of(it, x, 1), y);
}

static inline struct piece *loosen(struct build it, int x, int y)
{
    press(it, "loosen", x, y);
    struct piece *piece = piece_at(it.world, left_of(it, x, 1), y);
    assert_non_null(piece);
    return piece;
}

static inline struct piece *loose_block(struct build it, const char *material, int x, int y,
                                        int width, int height)
{
    draw(it, material, x, y, width, height);
    return loosen(it, x, y);
}

/* 1, or -1 in a mirrored build. */
static inline float east_of(struct build it)
{
    return it.is_mirrored ? -1 : 1;
}

static inline int bottom_of(const struct piece *piece)
{
    return piece->box.y + piece->box.height;
}

static inline bool are_all_asleep(struct build it)
{
    const struct pieces *pieces = &it.world->pieces;
    for (int i = 0; i < pieces->count; i++) {
        if (!piece_is_asleep(pieces->all[i])) {
            return false;
        }
    }
    return true;
}

/* Steps for a second, and tells whether no cell changed in any tick of it. */
static inline bool keeps_still(struct build it)
{
    const struct grid *grid = &it.world->grid;
    const size_t size = (size_t)grid_index(grid, grid->width, grid->height - 1);
    uint8_t *before = memcpy(allocate(size, 1), grid->materials, size);
    bool is_same = true;
    for (int tick = 0; tick < SECOND; tick++) {
        world_step(it.world);
        is_same = is_same && memcmp(before, grid->materials, size) == 0;
    }
    free(before);
    return is_same;
}

static inline void wait_until_still(struct build it, int most_seconds)
{
    for (int seconds = 0; !keeps_still(it) || !are_all_asleep(it); seconds++) {
        if (seconds == most_seconds) {
            fail_msg("seed %u: still moving after %d s", world_seed(it.world), seconds);
            return;
        }
    }
}

struct census {
    int cells[MATERIAL_IDS];
};

static inline struct census census_of(struct build it)
{
    struct census census = {{0}};
    for (int y = 0; y < it.world->grid.height; y++) {
        for (int x = 0; x < it.world->grid.width; x++) {
            census.cells[grid_material(&it.world->grid, x, y)]++;
        }
    }
    return census;
}

static inline void assert_same_cells(struct build it, const struct census *before)
{
    const struct census now = census_of(it);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        assert_int_equal(now.cells[id], before->cells[id]);
    }
}
