#include "net/websocket/stream_cache.h"

#include <stdlib.h>

enum {
    CHEAP_BYTES = 64 << 10, /* catching up on this much is never worth a keyframe */
    CAUGHT_UP_TICKS = 30,
    /* Spaces out big keyframes, which take a room about 20 ms a megabyte to make. */
    KEYFRAME_BYTES_PER_MS = 8 << 10,
};

static struct shared_message *frame_at(const struct stream_cache *cache, size_t index)
{
    return cache->frames[(cache->oldest + index) % CACHE_MAX_FRAMES];
}

static uint64_t tick_at(const struct stream_cache *cache, size_t index)
{
    return frame_at(cache, index)->message->tick;
}

static size_t keyframe_bytes(const struct stream_cache *cache)
{
    return cache->keyframe == NULL ? 0 : cache->keyframe->message->size;
}

/* The index of the first frame after `tick`, or the count. Most watchers are near the end. */
static size_t index_after(const struct stream_cache *cache, uint64_t tick)
{
    size_t index = cache->count;
    while (index > 0 && tick_at(cache, index - 1) > tick) {
        index--;
    }
    return index;
}

static size_t bytes_between(const struct stream_cache *cache, size_t first, size_t end)
{
    size_t size_bytes = 0;
    for (size_t i = first; i < end; i++) {
        size_bytes += frame_at(cache, i)->message->size;
    }
    return size_bytes;
}

static bool builds_on(const struct shared_message *frame, uint64_t tick)
{
    return frame->message->tick - frame->message->span == tick;
}

static void drop_oldest(struct stream_cache *cache)
{
    struct shared_message *frame = frame_at(cache, 0);
    cache->size_bytes -= frame->message->size;
    cache->oldest = (cache->oldest + 1) % CACHE_MAX_FRAMES;
    cache->count--;
    shared_message_release(frame);
}

/* The ring's length is what decides who is too far behind. Old frames stay while they weigh less
   than a keyframe: or else a link that needs longer than the lag allowed to carry one keyframe
   would never carry anything else. They also stay for a keyframe that is being made. */
static bool oldest_is_spent(const struct stream_cache *cache)
{
    if (cache->size_bytes > CACHE_MAX_BYTES + keyframe_bytes(cache)) {
        return true;
    }
    return !cache->asked && cache->size_bytes > keyframe_bytes(cache) &&
           tick_at(cache, cache->count - 1) - tick_at(cache, 0) > CACHE_LAG_TICKS;
}

static void add_frame(struct stream_cache *cache, struct shared_message *frame)
{
    if (cache->count == CACHE_MAX_FRAMES) {
        drop_oldest(cache);
    }
    cache->frames[(cache->oldest + cache->count++) % CACHE_MAX_FRAMES] = frame;
    cache->size_bytes += frame->message->size;
    while (cache->count > 1 && oldest_is_spent(cache)) {
        drop_oldest(cache);
    }
}

static void set_keyframe(struct stream_cache *cache, struct shared_message *keyframe)
{
    shared_message_release(cache->keyframe);
    cache->keyframe = keyframe;
    if (cache->asked) {
        cache->next_ask_ms -= CACHE_ASK_AGAIN_MS - CACHE_ASK_GAP_MS;
        cache->next_ask_ms += (int64_t)(keyframe_bytes(cache) / KEYFRAME_BYTES_PER_MS);
    }
    cache->asked = false;
    cache->wanted = false;
}

void stream_cache_add(struct stream_cache *cache, struct message *message)
{
    if (!cache->published) {
        free(message);
    } else if (message->kind == MESSAGE_KEYFRAME) {
        set_keyframe(cache, shared_message_create(message));
        cache->keyframes++;
    } else {
        add_frame(cache, shared_message_create(message));
    }
}

void stream_cache_join(struct stream_cache *cache, struct stream_position *position)
{
    cache->watchers++;
    position->state = POSITION_UNSYNCED;
    position->held_until_ms = 0;
}

bool stream_cache_leave(struct stream_cache *cache)
{
    if (--cache->watchers > 0) {
        return false;
    }
    while (cache->count > 0) {
        drop_oldest(cache);
    }
    set_keyframe(cache, NULL);
    bool was_published = cache->published;
    cache->published = false;
    return was_published;
}

/* Whether the keyframe is recent, and cheap to catch up from. */
static bool keyframe_is_worth_sharing(const struct stream_cache *cache)
{
    uint64_t tick = cache->keyframe->message->tick;
    size_t first = index_after(cache, tick);
    if (first == cache->count) {
        return true;
    }
    if (!builds_on(frame_at(cache, first), tick) ||
        tick_at(cache, cache->count - 1) - tick > CACHE_RECENT_TICKS) {
        return false;
    }
    return bytes_between(cache, first, cache->count) <= CHEAP_BYTES + keyframe_bytes(cache);
}

static bool keyframe_suits(const struct stream_cache *cache, const struct stream_position *position)
{
    if (cache->keyframe == NULL || cache->keyframe->message->tick < position->tick) {
        return false;
    }
    /* Whoever waited takes the answer however old it is, since the next would take as long. */
    return position->state == POSITION_WAITING ? cache->keyframes > position->keyframes_before
                                               : keyframe_is_worth_sharing(cache);
}

static struct shared_message *next_keyframe(struct stream_cache *cache,
                                            struct stream_position *position)
{
    if (!keyframe_suits(cache, position)) {
        stream_cache_resync(cache, position);
        cache->wanted = true;
        return NULL;
    }
    position->state = POSITION_FOLLOWING;
    position->tick = cache->keyframe->message->tick;
    position->keyframe_tick = position->tick;
    return shared_message_hold(cache->keyframe);
}

/* The ticks that a keyframe skipped are not on the way. */
static uint64_t applied_tick(const struct stream_position *position)
{
    return position->seen_tick > position->keyframe_tick ? position->seen_tick
                                                         : position->keyframe_tick;
}

static bool fills_window(const struct stream_cache *cache, const struct stream_position *position,
                         size_t next)
{
    return position->window_bytes > 0 &&
           bytes_between(cache, index_after(cache, applied_tick(position)), next) >=
               position->window_bytes;
}

struct shared_message *stream_cache_next(struct stream_cache *cache,
                                         struct stream_position *position, int64_t now_ms)
{
    if (position->state != POSITION_FOLLOWING) {
        return next_keyframe(cache, position);
    }
    size_t index = index_after(cache, position->tick);
    if (index == cache->count || now_ms < position->held_until_ms) {
        return NULL;
    }
    position->is_window_full = fills_window(cache, position, index);
    if (position->is_window_full) {
        return NULL;
    }
    struct shared_message *frame = frame_at(cache, index);
    if (!builds_on(frame, position->tick)) {
        position->state = POSITION_UNSYNCED;
        return next_keyframe(cache, position);
    }
    position->tick = frame->message->tick;
    return shared_message_hold(frame);
}

const struct message *stream_cache_frame_after(const struct stream_cache *cache, uint64_t tick)
{
    size_t index = index_after(cache, tick);
    bool is_there = index < cache->count && builds_on(frame_at(cache, index), tick);
    return is_there ? frame_at(cache, index)->message : NULL;
}

uint64_t stream_cache_newest_tick(const struct stream_cache *cache)
{
    return cache->count > 0 ? tick_at(cache, cache->count - 1) : 0;
}

void stream_cache_resync(const struct stream_cache *cache, struct stream_position *position)
{
    if (position->state != POSITION_WAITING) {
        position->state = POSITION_WAITING;
        position->keyframes_before = cache->keyframes;
    }
    position->held_until_ms = 0;
}

void stream_position_seen(struct stream_position *position, uint64_t tick, int64_t now_ms)
{
    position->seen_tick = tick;
    uint64_t applied = applied_tick(position);
    uint64_t allowed = now_ms < position->held_until_ms ? CAUGHT_UP_TICKS : CACHE_LAG_TICKS;
    bool behind = position->state == POSITION_FOLLOWING && applied + allowed < position->tick;
    position->held_until_ms = behind ? now_ms + CACHE_SEEN_VALID_MS : 0;
}

bool stream_cache_ask(struct stream_cache *cache, int64_t now_ms)
{
    if (!cache->wanted || now_ms < cache->next_ask_ms) {
        return false;
    }
    cache->published = true;
    cache->asked = true;
    cache->next_ask_ms = now_ms + CACHE_ASK_AGAIN_MS;
    return true;
}
