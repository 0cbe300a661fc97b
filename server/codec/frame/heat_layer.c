#include "codec/frame/heat_layer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "sim/rules/thermal.h"

enum { SIDE = HEAT_BLOCK_SIDE };

/* From each of these levels on, a level is `step` degrees above the last. */
static const struct band {
    int level;
    int degrees;
    int step;
} bands[] = {{200, 1600, 50}, {140, 400, 20}, {105, 120, 8}, {25, -40, 2}, {1, -280, 10}};

static int tenths_of_level(const struct heat_layer *layer, int level)
{
    if (level == 0) {
        return layer->ambient * TENTHS_PER_DEGREE;
    }
    const struct band *band = bands;
    while (level < band->level) {
        band++;
    }
    const int degrees = band->degrees + (level - band->level) * band->step;
    return clamp_int(degrees, MIN_TEMPERATURE, MAX_TEMPERATURE) * TENTHS_PER_DEGREE;
}

static int nearest_level(int tenths)
{
    const struct band *band = bands;
    while (tenths < band->degrees * TENTHS_PER_DEGREE) {
        band++;
    }
    const int step = band->step * TENTHS_PER_DEGREE;
    return band->level + (tenths - band->degrees * TENTHS_PER_DEGREE + step / 2) / step;
}

static uint8_t level_of(int tenths, int ambient)
{
    const int level = nearest_level(tenths);
    return level == nearest_level(ambient) ? 0 : (uint8_t)level;
}

struct heat_layer heat_layer_create(int width, int height)
{
    return (struct heat_layer){
        .ambient = USUAL_AMBIENT,
        .blocks = picture_create((width + SIDE - 1) / SIDE, (height + SIDE - 1) / SIDE * 2),
    };
}

void heat_layer_copy(struct heat_layer *copy, const struct heat_layer *layer)
{
    copy->ambient = layer->ambient;
    memcpy(copy->mildest, layer->mildest, sizeof copy->mildest);
    memcpy(copy->blocks.cells, layer->blocks.cells, picture_size(&copy->blocks));
}

void heat_layer_free(struct heat_layer *layer)
{
    picture_free(&layer->blocks);
}

void heat_layer_clear(struct heat_layer *layer)
{
    *layer = (struct heat_layer){.ambient = USUAL_AMBIENT, .blocks = layer->blocks};
    memset(layer->blocks.cells, 0, picture_size(&layer->blocks));
}

static uint8_t *levels_of(const struct heat_layer *layer)
{
    return &layer->blocks.cells[picture_size(&layer->blocks) / 2];
}

/* The cells of a block that are off the ambient, by material. */
struct tally {
    struct share {
        uint8_t material;
        int cells;
        int sum;
    } shares[SIDE * SIDE];
    int count;
};

static void add_to_tally(struct tally *tally, uint8_t material, int tenths)
{
    int i = 0;
    while (i < tally->count && tally->shares[i].material != material) {
        i++;
    }
    if (i == tally->count) {
        tally->shares[tally->count++] = (struct share){.material = material};
    }
    tally->shares[i].cells++;
    tally->shares[i].sum += tenths;
}

static struct share largest_share(const struct picture *picture, const struct heat_picture *heat,
                                  int left, int top)
{
    struct tally tally;
    tally.count = 0;
    for (int y = top; y < min_int(top + SIDE, picture->height); y++) {
        const int16_t *tenths = heat_picture_row(heat, picture, y);
        for (int x = left; tenths != NULL && x < min_int(left + SIDE, picture->width); x++) {
            if (tenths[x] != heat->ambient) {
                add_to_tally(&tally, picture->cells[y * picture->width + x], tenths[x]);
            }
        }
    }
    struct share largest = {0};
    for (int i = 0; i < tally.count; i++) {
        largest = tally.shares[i].cells > largest.cells ? tally.shares[i] : largest;
    }
    return largest;
}

static void find_mildest(struct heat_layer *layer, const struct picture *picture,
                         const struct heat_picture *heat)
{
    int offsets[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_IDS; id++) {
        offsets[id] = INT_MAX;
    }
    for (int y = 0; y < picture->height; y++) {
        const int16_t *tenths = heat_picture_row(heat, picture, y);
        const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
        for (int x = 0; x < picture->width; x++) {
            const int offset = tenths != NULL ? tenths[x] - heat->ambient : 0;
            if (abs(offset) < abs(offsets[cells[x]])) {
                offsets[cells[x]] = offset;
            }
        }
    }
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (offsets[id] != INT_MAX) {
            layer->mildest[id] = level_of(heat->ambient + offsets[id], heat->ambient);
        }
    }
}

void heat_layer_sample(struct heat_layer *layer, const struct picture *picture,
                       const struct heat_picture *heat)
{
    heat_layer_clear(layer);
    layer->ambient = heat->ambient / TENTHS_PER_DEGREE;
    if (!heat->is_warm) {
        return;
    }
    find_mildest(layer, picture, heat);
    uint8_t *materials = layer->blocks.cells;
    uint8_t *levels = levels_of(layer);
    for (int top = 0; top < picture->height; top += SIDE) {
        for (int left = 0; left < picture->width; left += SIDE, materials++, levels++) {
            const struct share share = largest_share(picture, heat, left, top);
            *levels = share.cells > 0 ? level_of(share.sum / share.cells, heat->ambient) : 0;
            *materials = *levels != 0 ? share.material : EMPTY;
        }
    }
}

/* The four blocks whose centres surround a square of cells: upper left and right, then lower. */
struct corners {
    uint8_t materials[4];
    int tenths[4];
    bool is_warm;
};

static struct corners corners_around(const struct heat_layer *layer, int x, int y)
{
    const struct picture *blocks = &layer->blocks;
    struct corners corners = {0};
    for (int i = 0; i < 4; i++) {
        const int column = clamp_int((x + SIDE / 2) / SIDE - 1 + i % 2, 0, blocks->width - 1);
        const int row = clamp_int((y + SIDE / 2) / SIDE - 1 + i / 2, 0, blocks->height / 2 - 1);
        const int at = row * blocks->width + column;
        if (blocks->cells[at] != EMPTY) {
            corners.materials[i] = blocks->cells[at];
            corners.tenths[i] = tenths_of_level(layer, levels_of(layer)[at]);
            corners.is_warm = true;
        }
    }
    return corners;
}

/* Blends the corners that are of the cell's material. If none is, it has moved, or is outnumbered,
   and is at least as far from the ambient as the mildest of its kind. */
static int blend_corners(const struct corners *corners, uint8_t material, int x, int y, int mildest)
{
    const int right = (x + SIDE / 2) % SIDE * 2 + 1;
    const int down = (y + SIDE / 2) % SIDE * 2 + 1;
    const int left = 2 * SIDE - right;
    const int up = 2 * SIDE - down;
    const int weights[] = {left * up, right * up, left * down, right * down};
    int sum = 0;
    int total = 0;
    for (int i = 0; i < 4; i++) {
        const int weight = corners->materials[i] == material ? weights[i] : 0;
        sum += weight * corners->tenths[i];
        total += weight;
    }
    return total > 0 && material != EMPTY ? sum / total : mildest;
}

int heat_layer_estimate(const struct heat_layer *layer, const struct picture *picture, int x, int y)
{
    const struct corners corners = corners_around(layer, x, y);
    const uint8_t material = picture->cells[y * picture->width + x];
    return blend_corners(&corners, material, x, y,
                         tenths_of_level(layer, layer->mildest[material]));
}

static bool is_all_zero(const uint8_t *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* The cells from (left, top) that share their corners. The square may hang over the edges. */
static void expand_square(const struct heat_layer *layer, const struct picture *picture, int left,
                          int top, int16_t *tenths)
{
    const struct corners corners = corners_around(layer, left, top);
    for (int y = max_int(top, 0); corners.is_warm && y < min_int(top + SIDE, picture->height);
         y++) {
        for (int x = max_int(left, 0); x < min_int(left + SIDE, picture->width); x++) {
            const int at = y * picture->width + x;
            tenths[at] = (int16_t)blend_corners(&corners, picture->cells[at], x, y, tenths[at]);
        }
    }
}

void heat_layer_expand(const struct heat_layer *layer, const struct picture *picture,
                       struct heat_picture *heat)
{
    heat_picture_clear(heat, layer->ambient * TENTHS_PER_DEGREE);
    if (is_all_zero(layer->mildest, MATERIAL_IDS) &&
        is_all_zero(layer->blocks.cells, picture_size(&layer->blocks) / 2)) {
        return;
    }
    int16_t mildest[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_IDS; id++) {
        mildest[id] = (int16_t)tenths_of_level(layer, layer->mildest[id]);
    }
    for (int y = 0; y < picture->height; y++) {
        int16_t *tenths = heat_picture_warm_row(heat, picture, y);
        const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
        for (int x = 0; x < picture->width; x++) {
            tenths[x] = mildest[cells[x]];
        }
    }
    for (int top = -SIDE / 2; top < picture->height; top += SIDE) {
        for (int left = -SIDE / 2; left < picture->width; left += SIDE) {
            expand_square(layer, picture, left, top, heat->tenths);
        }
    }
}
