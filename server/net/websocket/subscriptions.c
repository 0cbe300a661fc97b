#include "net/websocket/subscriptions.h"

#include <stdio.h>

#include "base/memory.h"
#include "codec/frame/frame.h"
#include "net/websocket/turn_bundles.h"

struct room_channel {
    char room[ROOM_NAME_SIZE];
    struct subscriptions *subscriptions;
    lws_dll2_owner_t members;
    lws_sorted_usec_list_t ask_timer;
    struct stream_cache caches[STREAM_COUNT];
};

struct subscriptions subscriptions_of(const struct transport *transport)
{
    return (struct subscriptions){.transport = transport, .channels = map_by_name()};
}

struct subscriber subscriber_of(struct lws *wsi, uint64_t connection)
{
    return (struct subscriber){.wsi = wsi,
                               .connection = connection,
                               .stream = STREAM_OFF,
                               .drew_at_ms = INT32_MIN /* long before the clock began */};
}

static struct subscriber *subscriber_at(lws_dll2_t *link)
{
    return link == NULL ? NULL : lws_container_of(link, struct subscriber, in_channel);
}

struct subscriber *subscriptions_first(const struct subscriptions *subscriptions, const char *room)
{
    const struct room_channel *channel = map_find(&subscriptions->channels, room);
    return channel == NULL ? NULL : subscriber_at(channel->members.head);
}

struct subscriber *subscriber_after(const struct subscriber *subscriber)
{
    return subscriber_at(subscriber->in_channel.next);
}

/* The cache that a subscriber watches, or NULL. */
static struct stream_cache *cache_of(const struct subscriber *subscriber)
{
    bool watches = subscriber->channel != NULL && subscriber->stream != STREAM_OFF;
    return watches ? &subscriber->channel->caches[subscriber->stream] : NULL;
}

static void tell_of_stream(struct room_channel *channel, enum message_kind kind, enum stream stream)
{
    tell_room(channel->subscriptions->transport, channel->room,
              &(struct message){.kind = kind, .stream = stream}, (struct bytes){0});
}

/* Asks for the keyframes that are wanted and due, and comes back when the next one is. */
static void ask_for_keyframes(lws_sorted_usec_list_t *timer)
{
    struct room_channel *channel = lws_container_of(timer, struct room_channel, ask_timer);
    int64_t now = now_ms();
    int64_t next_ms = INT64_MAX;
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        struct stream_cache *cache = &channel->caches[stream];
        if (stream_cache_ask(cache, now)) {
            tell_of_stream(channel, MESSAGE_WATCH, stream);
        }
        if (cache->wanted && cache->next_ask_ms < next_ms) {
            next_ms = cache->next_ask_ms;
        }
    }
    if (next_ms != INT64_MAX) {
        lws_sul_schedule(channel->subscriptions->transport->context, 0, timer, ask_for_keyframes,
                         (next_ms - now) * LWS_US_PER_MS);
    }
}

static bool lets_turns_gather(const struct subscriber *subscriber, uint64_t newest_tick)
{
    return subscriber->position.state == POSITION_FOLLOWING && newest_tick < subscriber->due_tick;
}

static struct shared_message *bundle_and_set_due(struct subscriber *subscriber,
                                                 struct shared_message *frame, size_t client_count,
                                                 int64_t now)
{
    uint64_t gap = bundle_gap_ticks(client_count, now - subscriber->drew_at_ms);
    if (gap > TICKS_PER_BUSY_TURN && frame->message->kind == MESSAGE_KEYFRAME) {
        gap =
            subscriber->connection % gap; /* so that those who share it are not all due together */
    } else if (gap > TICKS_PER_BUSY_TURN) {
        frame = bundle_turns(cache_of(subscriber), &subscriber->position, frame);
    }
    subscriber->due_tick = subscriber->position.tick + gap;
    return frame;
}

struct shared_message *subscriber_next_frame(struct subscriber *subscriber, size_t client_count)
{
    struct stream_cache *cache = cache_of(subscriber);
    if (cache == NULL || lets_turns_gather(subscriber, stream_cache_newest_tick(cache))) {
        return NULL;
    }
    int64_t now = now_ms();
    bool was_wanted = cache->wanted;
    struct shared_message *frame = stream_cache_next(cache, &subscriber->position, now);
    if (cache->wanted && !was_wanted) {
        ask_for_keyframes(&subscriber->channel->ask_timer);
    }
    return frame != NULL && subscriber->stream == STREAM_TURNS
               ? bundle_and_set_due(subscriber, frame, client_count, now)
               : frame;
}

void subscriber_note_drawing(struct subscriber *subscriber)
{
    subscriber->drew_at_ms = now_ms();
    subscriber->due_tick = 0;
}

void subscriber_note_seen(struct subscriber *subscriber, uint64_t tick)
{
    struct stream_position *position = &subscriber->position;
    const bool was_held = position->held_until_ms != 0 || position->is_window_full;
    stream_position_seen(position, tick, now_ms());
    if (was_held) {
        lws_callback_on_writable(subscriber->wsi);
    }
}

void subscriber_set_window(struct subscriber *subscriber, size_t window_bytes)
{
    subscriber->position.window_bytes = window_bytes;
    lws_callback_on_writable(subscriber->wsi);
}

bool subscriber_awaits_keyframe(const struct subscriber *subscriber)
{
    return subscriber->position.state == POSITION_WAITING;
}

static void start_watching(struct subscriber *subscriber)
{
    struct stream_cache *cache = cache_of(subscriber);
    if (cache != NULL) {
        stream_cache_join(cache, &subscriber->position);
        subscriber->due_tick = 0;
        lws_callback_on_writable(subscriber->wsi);
    }
}

static void stop_watching(struct subscriber *subscriber)
{
    struct stream_cache *cache = cache_of(subscriber);
    if (cache != NULL && stream_cache_leave(cache)) {
        tell_of_stream(subscriber->channel, MESSAGE_UNWATCH, subscriber->stream);
    }
}

void subscriber_switch(struct subscriber *subscriber, enum stream stream)
{
    subscriber->chose_stream = true;
    if (stream == subscriber->stream) {
        subscriber_resync(subscriber);
        return;
    }
    stop_watching(subscriber);
    subscriber->stream = stream;
    start_watching(subscriber);
}

void subscriber_resync(struct subscriber *subscriber)
{
    struct stream_cache *cache = cache_of(subscriber);
    if (cache != NULL) {
        stream_cache_resync(cache, &subscriber->position);
        lws_callback_on_writable(subscriber->wsi);
    }
}

void subscriber_join(struct subscriber *subscriber, struct subscriptions *subscriptions,
                     const char *room, enum stream stream)
{
    struct room_channel *channel = map_find(&subscriptions->channels, room);
    if (channel == NULL) {
        channel = allocate(1, sizeof *channel);
        snprintf(channel->room, sizeof channel->room, "%s", room);
        channel->subscriptions = subscriptions;
        map_add(&subscriptions->channels, channel);
    }
    subscriber->channel = channel;
    lws_dll2_add_tail(&subscriber->in_channel, &channel->members);
    if (!subscriber->chose_stream) {
        subscriber->stream = stream;
    }
    start_watching(subscriber);
}

void subscriber_leave(struct subscriber *subscriber)
{
    struct room_channel *channel = subscriber->channel;
    if (channel == NULL) {
        return;
    }
    stop_watching(subscriber);
    lws_dll2_remove(&subscriber->in_channel);
    subscriber->channel = NULL;
    if (channel->members.count == 0) {
        lws_sul_cancel(&channel->ask_timer);
        map_remove(&channel->subscriptions->channels, channel);
        free(channel);
    }
}

void subscriptions_publish(struct subscriptions *subscriptions, struct message *frame)
{
    struct room_channel *channel = map_find(&subscriptions->channels, frame->room);
    if (channel == NULL) {
        free(frame);
        return;
    }
    const enum stream stream = frame->stream;
    const bool is_keyframe = frame->kind == MESSAGE_KEYFRAME;
    const uint64_t tick = frame->tick;
    stream_cache_add(&channel->caches[stream], frame);
    for (struct subscriber *it = subscriber_at(channel->members.head); it != NULL;
         it = subscriber_after(it)) {
        if (it->stream == stream && subscriber_awaits_keyframe(it) == is_keyframe &&
            !lets_turns_gather(it, tick)) {
            lws_callback_on_writable(it->wsi);
        }
    }
}
