#include "net/websocket/stream_cache.h"

#include <stdlib.h>

enum {
    CHEAP_BYTES = 64 << 10, /* catching up on this much is never worth a keyframe */
    CAUGHT_UP_TICKS = 30,
    /* Spaces out big keyframes, which take a room about 20 ms a megabyte to make. */
    KEYFRAME_BYTES_PER_MS = 8 << 10,
};

static struct packet *frame_at(const struct feed *feed, size_t index)
{
    return feed->frames[(feed->oldest + index) % FEED_MAX_FRAMES];
}

static uint64_t tick_at(const struct feed *feed, size_t index)
{
    return frame_at(feed, index)->message->tick;
}

static size_t keyframe_bytes(const struct feed *feed)
{
    return feed->keyframe == NULL ? 0 : feed->keyframe->message->size;
}

/* The index of the first frame after `tick`, or the count. Most watchers are near the end. */
static size_t index_after(const struct feed *feed, uint64_t tick)
{
    size_t index = feed->count;
    while (index > 0 && tick_at(feed, index - 1) > tick) {
        index--;
    }
    return index;
}

static size_t bytes_between(const struct feed *feed, size_t first, size_t end)
{
    size_t size_bytes = 0;
    for (size_t i = first; i < end; i++) {
        size_bytes += frame_at(feed, i)->message->size;
    }
    return size_bytes;
}

static bool builds_on(const struct packet *frame, uint64_t tick)
{
    return frame->message->tick - frame->message->span == tick;
}

static void drop_oldest(struct feed *feed)
{
    struct packet *frame = frame_at(feed, 0);
    feed->size_bytes -= frame->message->size;
    feed->oldest = (feed->oldest + 1) % FEED_MAX_FRAMES;
    feed->count--;
    packet_release(frame);
}

/* The ring's length is what decides who is too far behind. Old frames stay while they weigh less
   than a keyframe: or else a link that needs longer than the lag allowed to carry one keyframe
   would never carry anything else. They also stay for a keyframe that is being made. */
static bool oldest_is_spent(const struct feed *feed)
{
    if (feed->size_bytes > FEED_MAX_BYTES + keyframe_bytes(feed)) {
        return true;
    }
    return !feed->asked && feed->size_bytes > keyframe_bytes(feed) &&
           tick_at(feed, feed->count - 1) - tick_at(feed, 0) > FEED_LAG_TICKS;
}

static void add_frame(struct feed *feed, struct packet *frame)
{
    if (feed->count == FEED_MAX_FRAMES) {
        drop_oldest(feed);
    }
    feed->frames[(feed->oldest + feed->count++) % FEED_MAX_FRAMES] = frame;
    feed->size_bytes += frame->message->size;
    while (feed->count > 1 && oldest_is_spent(feed)) {
        drop_oldest(feed);
    }
}

static void set_keyframe(struct feed *feed, struct packet *keyframe)
{
    packet_release(feed->keyframe);
    feed->keyframe = keyframe;
    if (feed->asked) {
        feed->next_ask_ms -= FEED_ASK_AGAIN_MS - FEED_ASK_GAP_MS;
        feed->next_ask_ms += (int64_t)(keyframe_bytes(feed) / KEYFRAME_BYTES_PER_MS);
    }
    feed->asked = false;
    feed->wanted = false;
}

void feed_add(struct feed *feed, struct message *message)
{
    if (!feed->published) {
        free(message);
    } else if (message->kind == MESSAGE_KEYFRAME) {
        set_keyframe(feed, packet_create(message));
        feed->keyframes++;
    } else {
        add_frame(feed, packet_create(message));
    }
}

void feed_join(struct feed *feed, struct position *position)
{
    feed->watchers++;
    position->state = POSITION_ADRIFT;
    position->held_until_ms = 0;
}

bool feed_leave(struct feed *feed)
{
    if (--feed->watchers > 0) {
        return false;
    }
    while (feed->count > 0) {
        drop_oldest(feed);
    }
    set_keyframe(feed, NULL);
    bool was_published = feed->published;
    feed->published = false;
    return was_published;
}

/* Whether the keyframe is recent, and cheap to catch up from. */
static bool keyframe_is_worth_sharing(const struct feed *feed)
{
    uint64_t tick = feed->keyframe->message->tick;
    size_t first = index_after(feed, tick);
    if (first == feed->count) {
        return true;
    }
    if (!builds_on(frame_at(feed, first), tick) ||
        tick_at(feed, feed->count - 1) - tick > FEED_RECENT_TICKS) {
        return false;
    }
    return bytes_between(feed, first, feed->count) <= CHEAP_BYTES + keyframe_bytes(feed);
}

static bool keyframe_suits(const struct feed *feed, const struct position *position)
{
    if (feed->keyframe == NULL || feed->keyframe->message->tick < position->tick) {
        return false;
    }
    /* Whoever waited takes the answer however old it is, since the next would take as long. */
    return position->state == POSITION_WAITING ? feed->keyframes > position->keyframes_before
                                               : keyframe_is_worth_sharing(feed);
}

static struct packet *next_keyframe(struct feed *feed, struct position *position)
{
    if (!keyframe_suits(feed, position)) {
        feed_resync(feed, position);
        feed->wanted = true;
        return NULL;
    }
    position->state = POSITION_FOLLOWING;
    position->tick = feed->keyframe->message->tick;
    position->keyframe_tick = position->tick;
    return packet_hold(feed->keyframe);
}

/* The ticks that a keyframe skipped are not on the way. */
static uint64_t applied_tick(const struct position *position)
{
    return position->seen_tick > position->keyframe_tick ? position->seen_tick
                                                         : position->keyframe_tick;
}

static bool fills_window(const struct feed *feed, const struct position *position, size_t next)
{
    return position->window_bytes > 0 &&
           bytes_between(feed, index_after(feed, applied_tick(position)), next) >=
               position->window_bytes;
}

struct packet *feed_next(struct feed *feed, struct position *position, int64_t now_ms)
{
    if (position->state != POSITION_FOLLOWING) {
        return next_keyframe(feed, position);
    }
    size_t index = index_after(feed, position->tick);
    if (index == feed->count || now_ms < position->held_until_ms) {
        return NULL;
    }
    position->is_window_full = fills_window(feed, position, index);
    if (position->is_window_full) {
        return NULL;
    }
    struct packet *frame = frame_at(feed, index);
    if (!builds_on(frame, position->tick)) {
        position->state = POSITION_ADRIFT;
        return next_keyframe(feed, position);
    }
    position->tick = frame->message->tick;
    return packet_hold(frame);
}

const struct message *feed_frame_after(const struct feed *feed, uint64_t tick)
{
    size_t index = index_after(feed, tick);
    bool is_there = index < feed->count && builds_on(frame_at(feed, index), tick);
    return is_there ? frame_at(feed, index)->message : NULL;
}

uint64_t feed_newest_tick(const struct feed *feed)
{
    return feed->count > 0 ? tick_at(feed, feed->count - 1) : 0;
}

void feed_resync(const struct feed *feed, struct position *position)
{
    if (position->state != POSITION_WAITING) {
        position->state = POSITION_WAITING;
        position->keyframes_before = feed->keyframes;
    }
    position->held_until_ms = 0;
}

void position_seen(struct position *position, uint64_t tick, int64_t now_ms)
{
    position->seen_tick = tick;
    uint64_t applied = applied_tick(position);
    uint64_t allowed = now_ms < position->held_until_ms ? CAUGHT_UP_TICKS : FEED_LAG_TICKS;
    bool behind = position->state == POSITION_FOLLOWING && applied + allowed < position->tick;
    position->held_until_ms = behind ? now_ms + FEED_SEEN_VALID_MS : 0;
}

bool feed_ask(struct feed *feed, int64_t now_ms)
{
    if (!feed->wanted || now_ms < feed->next_ask_ms) {
        return false;
    }
    feed->published = true;
    feed->asked = true;
    feed->next_ask_ms = now_ms + FEED_ASK_AGAIN_MS;
    return true;
}
