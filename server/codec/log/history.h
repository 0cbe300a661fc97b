/* Read access to a log and its snapshots, wherever they lie: in a file, a database or memory. One
   thread uses a history at a time. What it gives is inflated. */
#pragma once

#include "codec/log/log.h"

struct stored_snapshot {
    uint64_t tick; /* it holds the world at the end of this tick */
    bool is_restore;
    struct buffer bytes;
};

struct history {
    uint64_t first_tick; /* there is a snapshot of this tick */
    uint64_t last_tick;

    /* Both replace what the buffer held, and take a tick within the range above. */
    bool (*read_page)(struct history *history, uint64_t covering_tick, struct page *page,
                      struct error *error);
    bool (*read_snapshot)(struct history *history, uint64_t latest_tick,
                          struct stored_snapshot *snapshot, struct error *error);

    void (*close)(struct history *history);

    /* Optional, and set by the history's user: asked before each step of a seek, and may end it. */
    bool (*may_seek_on)(const void *context, struct error *error);
    const void *seek_context;

    /* Optional, and set by its user too. With it, a store passes over a damaged snapshot that the
       log can rebuild, as if it had been thinned, and reports it here. */
    void (*on_damage)(const struct error *error);
};
