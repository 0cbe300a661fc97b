/* The cost of many clients is the number of messages, so those who only watch the turns get several
   in one. There is no I/O or clock here. */
#pragma once

#include "net/websocket/stream_cache.h"

/* How many ticks of turns may gather for a client that last drew `idle_ms` ago. */
uint64_t bundle_gap_ticks(size_t client_count, int64_t idle_ms);

/* Takes `first`, which stream_cache_next() gave. If it is a turn and more follow it, moves the
   watcher past those too, and gives one turn that holds them all. Otherwise gives `first` back. */
struct shared_message *bundle_turns(const struct stream_cache *cache,
                                    struct stream_position *position, struct shared_message *first);
