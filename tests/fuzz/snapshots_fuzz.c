/* Snapshots. The input lacks the closing checksum, which is added as a forger would add it. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "codec/snapshot/snapshot.h"
#include "fuzz.h"

void plant_seeds(void)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct world *world = lively_world(seed);
        struct buffer snapshot = {0};
        snapshot_write(&snapshot, world);
        plant((struct bytes){snapshot.data, snapshot.size - sizeof(uint64_t)});
        buffer_free(&snapshot);
        world_destroy(world);
    }
}

void try_input(struct bytes input)
{
    struct error error;
    struct buffer sealed = {0};
    put_bytes(&sealed, input.data, input.size);
    put_u64(&sealed, XXH3_64bits(input.data, input.size));
    struct world *world = snapshot_read(buffer_bytes(&sealed), &error);
    if (world != NULL) {
        exercise(world);
    }
    world_destroy(world);
    buffer_free(&sealed);
}
