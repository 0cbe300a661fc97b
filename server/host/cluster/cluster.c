#include "host/cluster/cluster.h"

#include "base/memory.h"
#include "host/cluster/multiplexer.h"
#include "host/cluster/packets.h"
#include "host/cluster/registry_sync.h"
#include "host/support/threads.h"

enum { INBOX_LIMIT_BYTES = 4 << 20 };

static const uint64_t beat_ns = BEAT_MS * UINT64_C(1000000);

struct inbox {
    struct message_list from_net;
    struct message_list from_rooms;
    struct message_list from_nodes; /* each holds letters, and their sender as its connection */
    bool is_filled;
    bool is_stopping;
};

struct cluster {
    struct registry *registry;
    struct net *net;
    struct relay *relay;
    struct errands *errands;
    uv_thread_t thread;
    struct message_list for_net; /* the thread's own */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    struct inbox inbox;
};

static void to_net(void *context, struct message *message)
{
    message_list_add(&((struct cluster *)context)->for_net, message);
}

static bool to_room(void *context, struct message *message)
{
    return registry_post(((struct cluster *)context)->registry, message);
}

static void to_node(void *context, uint64_t node, struct bytes packet)
{
    relay_send(((struct cluster *)context)->relay, node, packet);
}

static struct ownership ownership_of(void *context, const char *room)
{
    struct room_listing listing = {0};
    registry_find(((struct cluster *)context)->registry, room, &listing);
    return listing.ownership;
}

static struct inbox await_inbox(struct cluster *cluster, uint64_t deadline_ns)
{
    uv_mutex_lock(&cluster->lock);
    const uint64_t now_ns = uv_hrtime();
    if (!cluster->inbox.is_filled && now_ns < deadline_ns) {
        (void)uv_cond_timedwait(&cluster->wake, &cluster->lock, deadline_ns - now_ns);
    }
    const struct inbox inbox = cluster->inbox;
    cluster->inbox = (struct inbox){.is_stopping = inbox.is_stopping};
    uv_mutex_unlock(&cluster->lock);
    return inbox;
}

static void sort(struct switchboard *board, struct inbox *inbox)
{
    for (struct message *it = NULL; (it = message_list_take(&inbox->from_nodes)) != NULL;
         free(it)) {
        switchboard_from_node(board, it->connection, message_bytes(it));
    }
    while (inbox->from_rooms.first != NULL) {
        switchboard_from_room(board, message_list_take(&inbox->from_rooms));
    }
    while (inbox->from_net.first != NULL) {
        switchboard_from_net(board, message_list_take(&inbox->from_net));
    }
}

static void run(void *context)
{
    struct cluster *cluster = context;
    const struct switchboard_ports ports = {cluster, to_net, to_room, to_node, ownership_of};
    struct switchboard *board =
        switchboard_create(registry_services(cluster->registry)->store->leases->node, &ports);
    uint64_t next_beat_ns = uv_hrtime() + beat_ns;
    for (struct inbox inbox = {0}; !inbox.is_stopping;) {
        inbox = await_inbox(cluster, next_beat_ns);
        sort(board, &inbox);
        if (uv_hrtime() >= next_beat_ns) {
            switchboard_beat(board);
            next_beat_ns = uv_hrtime() + beat_ns;
        }
        switchboard_flush(board);
        net_send(cluster->net, &cluster->for_net);
    }
    switchboard_destroy(board);
    net_send(cluster->net, &cluster->for_net);
}

/* Moves the messages to one of the inbox's lists. False if that is long. */
static bool hand_over(struct cluster *cluster, struct message_list *list,
                      struct message_list *messages)
{
    uv_mutex_lock(&cluster->lock);
    if (!cluster->inbox.is_stopping) {
        message_list_move(list, messages);
        cluster->inbox.is_filled = true;
    }
    const bool has_room = list->size_bytes < INBOX_LIMIT_BYTES;
    uv_mutex_unlock(&cluster->lock);
    uv_cond_signal(&cluster->wake);
    message_list_free(messages);
    return has_room;
}

bool cluster_from_net(struct cluster *cluster, struct message *message)
{
    struct message_list one = {0};
    message_list_add(&one, message);
    return hand_over(cluster, &cluster->inbox.from_net, &one);
}

void cluster_from_rooms(struct cluster *cluster, struct message_list *messages)
{
    hand_over(cluster, &cluster->inbox.from_rooms, messages);
}

static void on_packet(void *context, uint64_t sender, struct bytes packet)
{
    struct cluster *cluster = context;
    struct reader reader = {.rest = packet};
    const enum packet_kind kind = get_u8(&reader);
    if (kind == PACKET_LETTERS) {
        struct message_list one = {0};
        message_list_add(&one,
                         message_create("", &(struct message){.connection = sender}, reader.rest));
        hand_over(cluster, &cluster->inbox.from_nodes, &one);
    } else if (kind == PACKET_REPORT) {
        mirror_hear_report(cluster->registry, sender, reader.rest);
    } else {
        errands_hear(cluster->errands, sender, kind, reader.rest);
    }
}

struct cluster *cluster_open(const struct relay_options *options, struct registry *registry,
                             struct net *net, struct error *error)
{
    struct cluster *cluster = allocate(1, sizeof *cluster);
    cluster->registry = registry;
    cluster->net = net;
    cluster->errands = errands_create(registry);
    must_succeed(uv_mutex_init(&cluster->lock));
    must_succeed(uv_cond_init(&cluster->wake));
    const struct leases *leases = registry_services(registry)->store->leases;
    cluster->relay = relay_open(
        options, &(struct relay_user){leases->cluster, leases->node, on_packet, cluster}, error);
    if (cluster->relay == NULL) {
        cluster_destroy(cluster);
        return NULL;
    }
    registry_join(registry, cluster);
    errands_start(cluster->errands, cluster->relay);
    must_succeed(uv_thread_create(&cluster->thread, run, cluster));
    return cluster;
}

void cluster_stop(struct cluster *cluster)
{
    uv_mutex_lock(&cluster->lock);
    cluster->inbox.is_filled = cluster->inbox.is_stopping = true;
    uv_mutex_unlock(&cluster->lock);
    uv_cond_signal(&cluster->wake);
    uv_thread_join(&cluster->thread);
}

void cluster_destroy(struct cluster *cluster)
{
    if (cluster->relay != NULL) {
        relay_close(cluster->relay);
    }
    errands_destroy(cluster->errands);
    message_list_free(&cluster->inbox.from_nodes);
    uv_cond_destroy(&cluster->wake);
    uv_mutex_destroy(&cluster->lock);
    free(cluster);
}

struct relay *cluster_relay(const struct cluster *cluster)
{
    return cluster->relay;
}

struct errands *cluster_errands(const struct cluster *cluster)
{
    return cluster->errands;
}
