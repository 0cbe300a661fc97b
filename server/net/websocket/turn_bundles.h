/* What a crowd changes. Its cost is the number of messages, so those who only watch the turns get
   several in one. There is no I/O or clock here. */
#pragma once

#include "net/websocket/stream_cache.h"

/* How many ticks of turns may gather for a client that last drew `idle_ms` ago. */
uint64_t crowd_gap_ticks(size_t client_count, int64_t idle_ms);

/* Takes `first`, which feed_next() gave. If it is a turn and more follow it, moves the watcher past
   those too, and gives one turn that holds them all. Otherwise gives `first` back. */
struct packet *crowd_bundle(const struct feed *feed, struct position *position,
                            struct packet *first);

/* How long the loop rests before it looks at the sockets again. poll() visits every one of them
   each time, so in a crowd it must not run once for each message that comes. */
struct rest {
    int least_us; /* even if rooms have something to send */
    int most_us;
};

struct rest crowd_rest(size_t client_count);
