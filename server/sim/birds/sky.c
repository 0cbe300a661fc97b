#include "sim/birds/sky.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { SURVEYED = 1 << 7 };

static bool makes(const struct outcome *outcome, int material)
{
    return outcome->chance > 0 && outcome->material == material;
}

/* Birds fear fire, and whatever the rule table lets set something else on fire. */
static void mark_heat(struct sky *sky, const struct rules *rules)
{
    const int fire = rules->uses[USE_BIRDS_FEAR];
    if (fire == NO_MATERIAL) {
        return;
    }
    sky->sights[fire] |= SIGHT_HEAT;
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        sky->sights[it->self] |= makes(&it->other_becomes, fire) ? SIGHT_HEAT : 0;
        sky->sights[it->other] |= makes(&it->self_becomes, fire) ? SIGHT_HEAT : 0;
    }
    /* Open air and the world's border are everywhere: there would be nowhere to flee to. */
    sky->sights[EMPTY] = 0;
    sky->sights[rules->wall] = SIGHT_FIRMNESS;
}

static void mark_sown(struct sky *sky, const struct rules *rules)
{
    const int seed = rules->uses[USE_BIRDS_SOW];
    /* A pack may make of `seed` something that would hang in the air. */
    if (seed == NO_MATERIAL || rules->behaviours[seed].motion != MOTION_POWDER) {
        sky->seed = NO_MATERIAL;
        return;
    }
    sky->seed = seed;
    sky->sights[seed] |= SIGHT_SOWN;
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        sky->sights[it->grows] |= it->self == seed && it->grows != EMPTY ? SIGHT_SOWN : 0;
    }
}

struct sky *sky_create(const struct grid *grid, const struct rules *rules)
{
    struct sky *sky = allocate(1, sizeof *sky);
    sky->columns = (grid->width + TILE_SIZE - 1) / TILE_SIZE;
    sky->rows = (grid->height + TILE_SIZE - 1) / TILE_SIZE;
    const size_t tiles = (size_t)sky->columns * (size_t)sky->rows;
    sky->first_bird = allocate(tiles + 2, sizeof *sky->first_bird);
    sky->surveys = allocate(tiles, 1);
    for (int id = rules->first_liquid; id < MATERIAL_IDS; id++) {
        const bool is_solid = rules->behaviours[id].motion == MOTION_SOLID;
        sky->sights[id] = is_solid ? SIGHT_FIRMNESS : SIGHT_MATTER;
    }
    mark_heat(sky, rules);
    mark_sown(sky, rules);
    return sky;
}

void sky_destroy(struct sky *sky)
{
    if (sky != NULL) {
        free(sky->first_bird);
        free(sky->surveys);
        free(sky);
    }
}

static int tile_of(const struct bird_columns *birds, int i, int columns)
{
    return (int)((unsigned)(int)birds->y[i] / TILE_SIZE * (unsigned)columns +
                 (unsigned)(int)birds->x[i] / TILE_SIZE);
}

/* A counting sort. Tallies start two places on, and each pass moves their meaning back by one. */
void sky_begin_step(struct sky *sky, struct birds *birds)
{
    const int columns = sky->columns;
    const int count = birds->count;
    const size_t tiles = (size_t)columns * (size_t)sky->rows;
    int32_t *first = sky->first_bird;
    memset(sky->surveys, 0, tiles);
    memset(first, 0, (tiles + 2) * sizeof *first);
    for (int i = 0; i < count; i++) {
        first[tile_of(&birds->all, i, columns) + 2]++;
    }
    int32_t total = 0;
    for (size_t tile = 2; tile < tiles + 2; tile++) {
        total += first[tile];
        first[tile] = total;
    }
    for (int i = 0; i < count; i++) {
        copy_bird(&birds->sorted, first[tile_of(&birds->all, i, columns) + 1]++, &birds->all, i);
    }
}

/* A tile that overhangs the right edge takes in some of the grid's border, which is only wall. */
static uint8_t survey(const struct sky *sky, const struct grid *grid, int column, int row)
{
    static const uint8_t open_air[TILE_SIZE] = {EMPTY};
    uint8_t seen = SURVEYED;
    for (int y = row * TILE_SIZE; y < min_int((row + 1) * TILE_SIZE, grid->height); y++) {
        const uint8_t *cells = &grid->materials[grid_index(grid, column * TILE_SIZE, y)];
        if (memcmp(cells, open_air, TILE_SIZE) != 0) {
            for (int x = 0; x < TILE_SIZE; x++) {
                seen |= sky->sights[cells[x]];
            }
        }
    }
    return seen;
}

struct surroundings sky_look_round(struct sky *sky, const struct grid *grid, int column, int row)
{
    struct surroundings it = {
        .is_clear = column > 0 && row > 0 && (column + 2) * TILE_SIZE <= grid->width &&
                    (row + 2) * TILE_SIZE <= grid->height,
    };
    for (int y = max_int(row - 1, 0); y <= min_int(row + 1, sky->rows - 1); y++) {
        for (int x = max_int(column - 1, 0); x <= min_int(column + 1, sky->columns - 1); x++) {
            uint8_t *seen = &sky->surveys[y * sky->columns + x];
            if (*seen == 0) {
                *seen = survey(sky, grid, x, y);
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
