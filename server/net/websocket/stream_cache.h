/* One stream of one room, as its watchers share it: a keyframe, and a ring of the latest frames. A
   watcher is only a position, so a slow one holds no memory. There is no I/O or clock here. */
#pragma once

#include "net/websocket/shared_message.h"

enum {
    CACHE_MAX_FRAMES = 2048,
    CACHE_MAX_BYTES = 8 << 20, /* of frames, beyond the keyframe's size */
    CACHE_LAG_TICKS = 120,     /* a watcher further behind skips ahead, if that takes fewer bytes */
    CACHE_RECENT_TICKS = 60,   /* joiners share a keyframe up to this old */
    CACHE_ASK_GAP_MS = 200,    /* the least time between two requests for a keyframe */
    CACHE_ASK_AGAIN_MS = 5000, /* a request unanswered for this long counts as lost */
    CACHE_SEEN_VALID_MS = 2500, /* reports are optional, so one holds frames back only this long */
};

/* All zeroes is a cache that nobody watches. */
struct stream_cache {
    struct shared_message *frames[CACHE_MAX_FRAMES];
    size_t oldest;
    size_t count;
    size_t size_bytes;
    struct shared_message *keyframe;
    uint64_t keyframes; /* how many have come */
    size_t watchers;
    bool published; /* the room has been asked for the stream */
    bool wanted;    /* a watcher waits for a keyframe */
    bool asked;     /* and the room is making one */
    int64_t next_ask_ms;
};

enum position_state {
    POSITION_UNSYNCED,  /* needs a keyframe, and may share the one that is there */
    POSITION_WAITING,   /* needs a keyframe that comes after `keyframes_before` */
    POSITION_FOLLOWING, /* needs the frame that builds on `tick` */
};

/* All zeroes for a new connection. It outlives a change of cache, so that ticks never go back. */
struct stream_position {
    enum position_state state;
    bool is_window_full;
    uint64_t tick;          /* of the last frame taken */
    uint64_t keyframe_tick; /* of the last keyframe taken */
    uint64_t keyframes_before;
    int64_t held_until_ms;
    uint64_t seen_tick;
    size_t window_bytes; /* it gets no frames while this much is on the way; 0 for no limit */
};

void stream_cache_join(struct stream_cache *cache, struct stream_position *position);

/* The last to leave empties the cache. True if the room must then be sent MESSAGE_UNWATCH. */
bool stream_cache_leave(struct stream_cache *cache);

/* Takes a MESSAGE_FRAME or MESSAGE_KEYFRAME. */
void stream_cache_add(struct stream_cache *cache, struct message *message);

/* Moves a watcher on, and gives what to send it (which the caller releases) or NULL. Call it only
   when the watcher can be written to: then one that does not read never costs a keyframe. */
struct shared_message *stream_cache_next(struct stream_cache *cache,
                                         struct stream_position *position, int64_t now_ms);

/* The frame that builds on `tick`, or NULL. */
const struct message *stream_cache_frame_after(const struct stream_cache *cache, uint64_t tick);

/* The tick of the latest frame, or 0. */
uint64_t stream_cache_newest_tick(const struct stream_cache *cache);

/* The watcher's picture is wrong: it gets nothing more until a new keyframe. */
void stream_cache_resync(const struct stream_cache *cache, struct stream_position *position);

/* The watcher has applied `tick`. While that shows a backlog on the way, it gets no frames. */
void stream_position_seen(struct stream_position *position, uint64_t tick, int64_t now_ms);

/* True if the room must be sent MESSAGE_WATCH now. While `wanted` is set, call it again at
   `next_ask_ms`. */
bool stream_cache_ask(struct stream_cache *cache, int64_t now_ms);
