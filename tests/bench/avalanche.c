#include "avalanche.h"

#include "measure.h"
#include "sim/state.h"

struct world *avalanche_in(struct world *world)
{
    const int width = world->grid.width;
    const int height = world->grid.height;
    const uint8_t mix[] = {material_named(world, "sand"), material_named(world, "water"), EMPTY,
                           EMPTY};
    for (int y = 0; y < height / 2; y++) {
        for (int x = 0; x < width; x++) {
            world_put(world, x, y, mix[dice_below(dice_at(DEFAULT_SEED, x, y), sizeof mix)]);
        }
    }
    return world;
}

struct world *avalanche_of_size(int width, int height)
{
    return avalanche_in(create_world(width, height));
}

struct world *classic_avalanche_create(void)
{
    return avalanche_in(create_classic_world(SCENE_WIDTH, SCENE_HEIGHT));
}

struct world *avalanche_create(void)
{
    return avalanche_of_size(SCENE_WIDTH, SCENE_HEIGHT);
}
