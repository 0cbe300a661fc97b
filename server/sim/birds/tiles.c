#include "sim/birds/tiles.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { LOOKED_AT = 1 << 7 };

static bool makes(const struct outcome *outcome, int material)
{
    return outcome->chance > 0 && outcome->material == material;
}

/* Birds fear fire, and whatever the rule table lets set something else on fire. */
static void mark_heat(struct tiles *tiles, const struct rules *rules)
{
    const int fire = rules->uses[USE_BIRDS_FEAR];
    if (fire == NO_MATERIAL) {
        return;
    }
    tiles->sights[fire] |= SIGHT_HEAT;
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        tiles->sights[it->self] |= makes(&it->other_becomes, fire) ? SIGHT_HEAT : 0;
        tiles->sights[it->other] |= makes(&it->self_becomes, fire) ? SIGHT_HEAT : 0;
    }
    /* Open air and the world's border are everywhere: there would be nowhere to flee to. */
    tiles->sights[EMPTY] = 0;
    tiles->sights[rules->wall] = SIGHT_FIRMNESS;
}

static void mark_sown(struct tiles *tiles, const struct rules *rules)
{
    const int seed = rules->uses[USE_BIRDS_SOW];
    /* A pack may make of `seed` something that would hang in the air. */
    if (seed == NO_MATERIAL || rules->behaviours[seed].motion != MOTION_POWDER) {
        tiles->seed = NO_MATERIAL;
        return;
    }
    tiles->seed = seed;
    tiles->sights[seed] |= SIGHT_SOWN;
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        tiles->sights[it->grows] |= it->self == seed && it->grows != EMPTY ? SIGHT_SOWN : 0;
    }
}

struct tiles *tiles_create(const struct grid *grid, const struct rules *rules)
{
    struct tiles *tiles = allocate(1, sizeof *tiles);
    tiles->columns = (grid->width + TILE_SIZE - 1) / TILE_SIZE;
    tiles->rows = (grid->height + TILE_SIZE - 1) / TILE_SIZE;
    const size_t tile_count = (size_t)tiles->columns * (size_t)tiles->rows;
    tiles->first_bird = allocate(tile_count + 2, sizeof *tiles->first_bird);
    tiles->tile_sights = allocate(tile_count, 1);
    for (int id = rules->first_liquid; id < MATERIAL_IDS; id++) {
        const bool is_solid = rules->behaviours[id].motion == MOTION_SOLID;
        tiles->sights[id] = is_solid ? SIGHT_FIRMNESS : SIGHT_MATTER;
    }
    mark_heat(tiles, rules);
    mark_sown(tiles, rules);
    return tiles;
}

void tiles_destroy(struct tiles *tiles)
{
    if (tiles != NULL) {
        free(tiles->first_bird);
        free(tiles->tile_sights);
        free(tiles);
    }
}

static int tile_of(const struct bird_columns *birds, int i, int columns)
{
    return (int)((unsigned)(int)birds->y[i] / TILE_SIZE * (unsigned)columns +
                 (unsigned)(int)birds->x[i] / TILE_SIZE);
}

/* A counting sort. Tallies start two places on, and each pass moves their meaning back by one. */
void tiles_begin_step(struct tiles *tiles, struct birds *birds)
{
    const int columns = tiles->columns;
    const int count = birds->count;
    const size_t tile_count = (size_t)columns * (size_t)tiles->rows;
    int32_t *first = tiles->first_bird;
    memset(tiles->tile_sights, 0, tile_count);
    memset(first, 0, (tile_count + 2) * sizeof *first);
    for (int i = 0; i < count; i++) {
        first[tile_of(&birds->all, i, columns) + 2]++;
    }
    int32_t total = 0;
    for (size_t tile = 2; tile < tile_count + 2; tile++) {
        total += first[tile];
        first[tile] = total;
    }
    for (int i = 0; i < count; i++) {
        copy_bird(&birds->sorted, first[tile_of(&birds->all, i, columns) + 1]++, &birds->all, i);
    }
}

/* A tile that overhangs the right edge takes in some of the grid's border, which is only wall. */
static uint8_t look_at_tile(const struct tiles *tiles, const struct grid *grid, int column, int row)
{
    static const uint8_t open_air[TILE_SIZE] = {EMPTY};
    uint8_t seen = LOOKED_AT;
    for (int y = row * TILE_SIZE; y < min_int((row + 1) * TILE_SIZE, grid->height); y++) {
        const uint8_t *cells = &grid->materials[grid_index(grid, column * TILE_SIZE, y)];
        if (memcmp(cells, open_air, TILE_SIZE) != 0) {
            for (int x = 0; x < TILE_SIZE; x++) {
                seen |= tiles->sights[cells[x]];
            }
        }
    }
    return seen;
}

struct surroundings tiles_look_round(struct tiles *tiles, const struct grid *grid, int column,
                                     int row)
{
    struct surroundings it = {
        .is_clear = column > 0 && row > 0 && (column + 2) * TILE_SIZE <= grid->width &&
                    (row + 2) * TILE_SIZE <= grid->height,
    };
    for (int y = max_int(row - 1, 0); y <= min_int(row + 1, tiles->rows - 1); y++) {
        for (int x = max_int(column - 1, 0); x <= min_int(column + 1, tiles->columns - 1); x++) {
            uint8_t *seen = &tiles->tile_sights[y * tiles->columns + x];
            if (*seen == 0) {
                *seen = look_at_tile(tiles, grid, x, y);
            }
            it.is_clear &= (*seen & SIGHT_MATTER) == 0;
            if ((*seen & SIGHT_HEAT) != 0) {
                it.hot_tiles++;
                it.heat_x += ((float)x + 0.5F) * TILE_SIZE;
                it.heat_y += ((float)y + 0.5F) * TILE_SIZE;
            }
        }
    }
    if (it.hot_tiles > 0) {
        it.heat_x /= (float)it.hot_tiles;
        it.heat_y /= (float)it.hot_tiles;
    }
    return it;
}
