#include "codec/log/batch.h"

#include "base/memory.h"

struct batch *batch_create(void)
{
    return batch_hold(allocate(1, sizeof(struct batch)));
}

struct batch *batch_hold(struct batch *batch)
{
    batch->holders++;
    return batch;
}

void batch_release(struct batch *batch)
{
    if (--batch->holders == 0) {
        buffer_free(&batch->page.events);
        buffer_free(&batch->snapshot.bytes);
        buffer_free(&batch->record);
        free(batch->players);
        free(batch);
    }
}

bool batch_has_page(const struct batch *batch)
{
    return batch->page.first_tick <= batch->page.last_tick;
}

bool batch_has_snapshot(const struct batch *batch)
{
    return batch->snapshot.bytes.size > 0;
}

size_t batch_size_bytes(const struct batch *batch)
{
    return sizeof *batch + batch->page.events.size + batch->snapshot.bytes.size +
           batch->record.size + batch->player_count * sizeof *batch->players;
}
