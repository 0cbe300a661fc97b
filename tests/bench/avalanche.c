#include "avalanche.h"

#include "measure.h"
#include "sim/state.h"

struct world *avalanche_create(void)
{
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    const uint8_t mix[] = {material_named(world, "sand"), material_named(world, "water"), EMPTY,
                           EMPTY};
    for (int y = 0; y < SCENE_HEIGHT / 2; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            world_put(world, x, y, mix[dice_below(dice_at(DEFAULT_SEED, x, y), sizeof mix)]);
        }
    }
    return world;
}
