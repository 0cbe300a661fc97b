#include "net/websocket/subscriptions.h"

#include <stdio.h>

#include "base/memory.h"
#include "codec/frame/frame.h"
#include "net/websocket/turn_bundles.h"

static struct client *member_at(lws_dll2_t *link)
{
    return lws_container_of(link, struct client, in_audience);
}

/* The feed that a client watches, or NULL. */
static struct feed *feed_of(const struct client *client)
{
    bool watches = client->audience != NULL && client->stream != STREAM_OFF;
    return watches ? &client->audience->feeds[client->stream] : NULL;
}

static void tell_of_stream(struct audience *audience, enum message_kind kind, enum stream stream)
{
    tell_room(audience->net, audience->room, &(struct message){.kind = kind, .stream = stream},
              (struct bytes){0});
}

/* Asks for the keyframes that are wanted and due, and comes back when the next one is. */
static void ask_for_keyframes(lws_sorted_usec_list_t *timer)
{
    struct audience *audience = lws_container_of(timer, struct audience, ask_timer);
    int64_t now = now_ms();
    int64_t next_ms = INT64_MAX;
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        struct feed *feed = &audience->feeds[stream];
        if (feed_ask(feed, now)) {
            tell_of_stream(audience, MESSAGE_WATCH, stream);
        }
        if (feed->wanted && feed->next_ask_ms < next_ms) {
            next_ms = feed->next_ask_ms;
        }
    }
    if (next_ms != INT64_MAX) {
        lws_sul_schedule(audience->net->context, 0, timer, ask_for_keyframes,
                         (next_ms - now) * LWS_US_PER_MS);
    }
}

static bool lets_turns_gather(const struct client *client, uint64_t newest_tick)
{
    return client->position.state == POSITION_FOLLOWING && newest_tick < client->due_tick;
}

static struct packet *pace_turns(struct client *client, struct packet *frame, int64_t now)
{
    uint64_t gap = crowd_gap_ticks(client->net->all_clients.count, now - client->drew_at_ms);
    if (gap > TICKS_PER_BUSY_TURN && frame->message->kind == MESSAGE_KEYFRAME) {
        gap = client->connection % gap; /* so that those who share it are not all due together */
    } else if (gap > TICKS_PER_BUSY_TURN) {
        frame = crowd_bundle(feed_of(client), &client->position, frame);
    }
    client->due_tick = client->position.tick + gap;
    return frame;
}

struct packet *audience_next_frame(struct client *client)
{
    struct feed *feed = feed_of(client);
    if (feed == NULL || lets_turns_gather(client, feed_newest_tick(feed))) {
        return NULL;
    }
    int64_t now = now_ms();
    bool was_wanted = feed->wanted;
    struct packet *frame = feed_next(feed, &client->position, now);
    if (feed->wanted && !was_wanted) {
        ask_for_keyframes(&client->audience->ask_timer);
    }
    return frame != NULL && client->stream == STREAM_TURNS ? pace_turns(client, frame, now) : frame;
}

void audience_note_drawing(struct client *client)
{
    client->drew_at_ms = now_ms();
    client->due_tick = 0;
}

static void start_watching(struct client *client)
{
    struct feed *feed = feed_of(client);
    if (feed != NULL) {
        feed_join(feed, &client->position);
        client->due_tick = 0;
        lws_callback_on_writable(client->wsi);
    }
}

static void stop_watching(struct client *client)
{
    struct feed *feed = feed_of(client);
    if (feed != NULL && feed_leave(feed)) {
        tell_of_stream(client->audience, MESSAGE_UNWATCH, client->stream);
    }
}

void audience_switch(struct client *client, enum stream stream)
{
    client->chose_stream = true;
    if (stream == client->stream) {
        audience_resync(client);
        return;
    }
    stop_watching(client);
    client->stream = stream;
    start_watching(client);
}

void audience_resync(struct client *client)
{
    struct feed *feed = feed_of(client);
    if (feed != NULL) {
        feed_resync(feed, &client->position);
        lws_callback_on_writable(client->wsi);
    }
}

static void join(struct client *client, enum stream stream)
{
    struct audience *audience = map_find(&client->net->audiences, client->room);
    if (audience == NULL) {
        audience = allocate(1, sizeof *audience);
        snprintf(audience->room, sizeof audience->room, "%s", client->room);
        audience->net = client->net;
        map_add(&client->net->audiences, audience);
    }
    client->audience = audience;
    lws_dll2_add_tail(&client->in_audience, &audience->members);
    if (!client->chose_stream) {
        client->stream = stream;
    }
    start_watching(client);
}

void audience_leave(struct client *client)
{
    struct audience *audience = client->audience;
    if (audience == NULL) {
        return;
    }
    stop_watching(client);
    lws_dll2_remove(&client->in_audience);
    client->audience = NULL;
    if (audience->members.count == 0) {
        lws_sul_cancel(&audience->ask_timer);
        map_remove(&client->net->audiences, audience);
        free(audience);
    }
}

static void deliver_to(struct client *client, struct packet *packet)
{
    const struct message *message = packet->message;
    if (message->size > 0) {
        client_send(client, packet);
    }
    if (message->kind == MESSAGE_CLOSE) {
        client_close(client, message->code);
    } else if (message->kind == MESSAGE_WELCOME && client->state == CLIENT_GREETED &&
               client->audience == NULL) {
        join(client, message->stream);
    }
}

static void deliver_text(struct net *net, struct packet *packet)
{
    const struct message *message = packet->message;
    if (message->connection != 0) {
        struct client *client = map_find(&net->clients, &message->connection);
        if (client != NULL) {
            deliver_to(client, packet);
        }
        return;
    }
    struct audience *audience = map_find(&net->audiences, message->room);
    /* A member may leave here, and the last takes the audience with it. */
    lws_dll2_t *next = audience == NULL ? NULL : audience->members.head;
    while (next != NULL) {
        struct client *client = member_at(next);
        next = next->next;
        deliver_to(client, packet);
    }
}

static void deliver_frame(struct audience *audience, struct message *message)
{
    enum stream stream = message->stream;
    bool is_keyframe = message->kind == MESSAGE_KEYFRAME;
    uint64_t tick = message->tick;
    feed_add(&audience->feeds[stream], message);
    for (lws_dll2_t *link = audience->members.head; link != NULL; link = link->next) {
        struct client *client = member_at(link);
        bool waits = client->position.state == POSITION_WAITING;
        if (client->stream == stream && waits == is_keyframe && !lets_turns_gather(client, tick)) {
            lws_callback_on_writable(client->wsi);
        }
    }
}

void audience_deliver(struct net *net, struct message *message)
{
    if (message->kind != MESSAGE_FRAME && message->kind != MESSAGE_KEYFRAME) {
        struct packet *packet = packet_create(message);
        deliver_text(net, packet);
        packet_release(packet);
        return;
    }
    struct audience *audience = map_find(&net->audiences, message->room);
    if (audience == NULL) {
        free(message);
    } else {
        deliver_frame(audience, message);
    }
}
