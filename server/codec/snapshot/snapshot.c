#include "codec/snapshot/snapshot.h"

#include <string.h>

#include "base/hash.h"

#include "sim/rules/rules.h"

/* The later is written only where it is needed, so that older builds read all others. */
enum { PLAIN_VERSION = 1, VERSION_WITH_SOURCE = 2, SEAL_SIZE = 8 };

void snapshot_write(struct buffer *snapshot, const struct world *world)
{
    const size_t start = snapshot->size;
    const struct bytes source = world_rules(world)->source;
    put_varint(snapshot, source.size > 0 ? VERSION_WITH_SOURCE : PLAIN_VERSION);
    put_varint(snapshot, world_tick(world));
    if (source.size > 0) {
        put_varint(snapshot, source.size);
        put_bytes(snapshot, source.data, source.size);
    }
    state_write(snapshot, world);
    put_u64(snapshot, bytes_hash((struct bytes){&snapshot->data[start], snapshot->size - start}));
}

/* Takes the checksum off the end of `in`. Most damage leaves a valid world, but not the same. */
static bool check_seal(struct reader *in, struct bytes snapshot, struct error *error)
{
    if (in->rest.size >= SEAL_SIZE) {
        in->rest.size -= SEAL_SIZE;
        struct reader seal = {.rest = {&in->rest.data[in->rest.size], SEAL_SIZE}};
        if (get_u64(&seal) ==
            bytes_hash((struct bytes){snapshot.data, snapshot.size - SEAL_SIZE})) {
            return true;
        }
    }
    return FAIL(error, "bad_snapshot", "the snapshot is damaged or cut short: its checksum fails");
}

struct world *snapshot_read(struct bytes snapshot, struct error *error)
{
    struct reader in = {.rest = snapshot};
    int version = 0;
    if (!snapshot_read_version(&in, "format", VERSION_WITH_SOURCE, &version, error) ||
        !check_seal(&in, snapshot, error)) {
        return NULL;
    }
    const uint64_t tick = get_varint(&in);
    const struct bytes source = get_bytes(&in, version == PLAIN_VERSION ? 0 : get_varint(&in));
    struct world *world = state_read(&in, error);
    if (world != NULL) {
        world_set_tick(world, tick);
        world_set_rules_source(world, source);
    }
    return world;
}
