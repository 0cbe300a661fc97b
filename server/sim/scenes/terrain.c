#include "sim/scenes/terrain.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/dice.h"

enum {
    REGION_BLOCKS = 7, /* the fewest places for blocks along a region's side */
    NEIGHBOUR_PERCENT = 70,
    PIT_PERCENT = 70,
    FEATURES_PER_REGION = 7, /* an anchor, its four neighbours, a pit and a spout */
};

struct layout {
    struct terrain *terrain;
    struct area block; /* the first place of the block grid */
    int pit_count;
};

/* A region in places of the block grid. Its outer ring holds neither block nor pit, which is what
   keeps the open space connected. */
struct region {
    struct area places;
    uint32_t key;
    int first_feature;
};

enum roll { ROLL_ANCHOR_X, ROLL_ANCHOR_Y, ROLL_PIT, ROLL_PIT_X, ROLL_PIT_Y, ROLL_NEIGHBOURS };

static int roll(const struct region *region, int what, int limit)
{
    return dice_below(dice_mix(region->key, (uint32_t)what), limit);
}

static void add(struct layout *layout, enum feature_kind kind, struct area area)
{
    layout->terrain->features[layout->terrain->count++] = (struct feature){kind, area};
    layout->pit_count += kind == FEATURE_PIT;
}

static struct area block_at(const struct layout *layout, const struct region *region, int column,
                            int row)
{
    struct area block = layout->block;
    block.x += (region->places.x + column) * block.width;
    block.y += (region->places.y + row) * block.height;
    return block;
}

static struct area centred_in(struct area outer, int width, int height)
{
    return (struct area){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2,
                         width, height};
}

static struct area pit_in(const struct layout *layout, struct area outer)
{
    return centred_in(outer, layout->block.width, layout->block.height / 2);
}

static bool is_crowded(const struct terrain *terrain, int first_feature, struct area area, int gap)
{
    for (int i = first_feature; i < terrain->count; i++) {
        if (areas_crowd(area, terrain->features[i].area, gap)) {
            return true;
        }
    }
    return false;
}

static void add_pit(struct layout *layout, const struct region *region, int anchor_x, int anchor_y)
{
    const struct area places = region->places;
    const struct area choices[] = {
        block_at(layout, region, 1 + roll(region, ROLL_PIT_X, places.width - 2),
                 1 + roll(region, ROLL_PIT_Y, places.height - 2)),
        block_at(layout, region, places.width - 1 - anchor_x, places.height - 1 - anchor_y),
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!is_crowded(layout->terrain, region->first_feature, choices[i], 1)) {
            add(layout, FEATURE_PIT, pit_in(layout, choices[i]));
            return;
        }
    }
}

static void fill_region(struct layout *layout, const struct region *region)
{
    static const int sides[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int x = 2 + roll(region, ROLL_ANCHOR_X, region->places.width - 4);
    const int y = 2 + roll(region, ROLL_ANCHOR_Y, region->places.height - 4);
    add(layout, FEATURE_ANCHOR, block_at(layout, region, x, y));
    for (int i = 0; i < (int)COUNT_OF(sides); i++) {
        if (roll(region, ROLL_NEIGHBOURS + i, 100) < NEIGHBOUR_PERCENT) {
            add(layout, FEATURE_BLOCK, block_at(layout, region, x + sides[i][0], y + sides[i][1]));
        }
    }
    if (roll(region, ROLL_PIT, 100) < PIT_PERCENT) {
        add_pit(layout, region, x, y);
    }
    /* The ring is free, and from above the anchor the stream has something to splash on. */
    const struct area place = block_at(layout, region, x, 0);
    add(layout, FEATURE_SPOUT,
        centred_in(place, max_int(place.width / 5, 2), max_int(place.height / 4, 1)));
}

/* With an odd number of regions the very middle may be taken: then the nearest free spot serves. */
static void add_middle_pit(struct layout *layout, struct area world)
{
    const struct area middle = pit_in(layout, world);
    const int reach = REGION_BLOCKS * 2;
    struct area best = {0};
    int least = INT32_MAX;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            const struct area pit = {middle.x + across * middle.width / 2,
                                     middle.y + down * middle.height, middle.width, middle.height};
            const int distance = 4 * across * across + down * down;
            if (distance < least && area_contains(world, pit.x, pit.y) &&
                area_contains(world, pit.x + pit.width - 1, pit.y + pit.height - 1) &&
                !is_crowded(layout->terrain, 0, pit, 1)) {
                best = pit;
                least = distance;
            }
        }
    }
    add(layout, FEATURE_PIT, best);
}

bool terrain_generate(const struct terrain_options *options, struct terrain *terrain,
                      struct error *error)
{
    const int across = options->regions_across != 0 ? options->regions_across : DEFAULT_REGIONS;
    const int down = options->regions_down != 0 ? options->regions_down : DEFAULT_REGIONS;
    if (options->width / across < MIN_REGION_WIDTH || options->height / down < MIN_REGION_HEIGHT) {
        return FAIL(error, "out_of_range",
                    "%dx%d regions do not fit a world of %dx%d: each needs %dx%d cells", across,
                    down, options->width, options->height, MIN_REGION_WIDTH, MIN_REGION_HEIGHT);
    }
    const int unit = min_int(options->width / across / 2, options->height / down) / REGION_BLOCKS;
    const int columns = options->width / (2 * unit);
    const int rows = options->height / unit;
    *terrain =
        (struct terrain){.features = allocate((size_t)across * down * FEATURES_PER_REGION + 1,
                                              sizeof(struct feature))};
    struct layout layout = {
        .terrain = terrain,
        .block = {options->width % (2 * unit) / 2, options->height % unit / 2, 2 * unit, unit},
    };
    for (int j = 0; j < down; j++) {
        for (int i = 0; i < across; i++) {
            const int x = i * columns / across;
            const int y = j * rows / down;
            const struct region region = {
                .places = {x, y, (i + 1) * columns / across - x, (j + 1) * rows / down - y},
                .key = dice_at(dice_key(options->seed, 0, PURPOSE_SCENE), i, j),
                .first_feature = terrain->count,
            };
            fill_region(&layout, &region);
        }
    }
    if (layout.pit_count < 2) {
        add_middle_pit(&layout, (struct area){0, 0, options->width, options->height});
    }
    return true;
}
