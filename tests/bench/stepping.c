#include "avalanche.h"
#include "classic_scan.h"
#include "rows.h"

static double nanoseconds_per_cell(double seconds)
{
    return seconds * 1e9 / SCENE_TICKS / (SCENE_WIDTH * SCENE_HEIGHT);
}

/* Takes over the world. */
static struct sample measure_stepping(struct world *world)
{
    const double start = cpu_seconds();
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        world_step(world);
    }
    const double seconds = cpu_seconds() - start;
    world_destroy(world);
    return (struct sample){nanoseconds_per_cell(seconds),
                           nanoseconds_per_cell(classic_scan_seconds())};
}

struct sample measure_avalanche(void)
{
    return measure_stepping(avalanche_create());
}
