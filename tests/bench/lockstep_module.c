#include "lockstep_module.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "codec/frame/frame.h"
#include "codec/snapshot/snapshot.h"

/* An open file that has no name, and holds the body of the world's snapshot frame. */
static FILE *snapshot_file(const struct world *world)
{
    struct buffer body = {0};
    const size_t mark = section_begin(&body, SECTION_WORLD);
    snapshot_write(&body, world);
    section_end(&body, mark);
    FILE *file = tmpfile();
    const bool is_written =
        file != NULL && fwrite(body.data, body.size, 1, file) == 1 && fseek(file, 0, SEEK_SET) == 0;
    assert(is_written);
    buffer_free(&body);
    return file;
}

double lockstep_module_seconds(struct world *world, int ticks)
{
    FILE *snapshot = snapshot_file(world);
    const uint64_t first_checksum = state_checksum(world);
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world);
    }
    char command[sizeof LOCKSTEP_SCRIPT + sizeof LOCKSTEP_MODULE + 100];
    snprintf(command, sizeof command, "node '%s' '%s' %d %" PRIu64 " %" PRIu64 " </dev/fd/%d",
             LOCKSTEP_SCRIPT, LOCKSTEP_MODULE, ticks, first_checksum, state_checksum(world),
             fileno(snapshot));
    /* NOLINTNEXTLINE(cert-env33-c): the command holds only numbers and the paths of this build. */
    FILE *node = popen(command, "r");
    char line[64];
    const bool has_run =
        node != NULL && fgets(line, sizeof line, node) != NULL && pclose(node) == 0;
    assert(has_run);
    fclose(snapshot);
    return strtod(line, NULL);
}
