#include "host/cluster/cluster.h"

#include "base/memory.h"
#include "host/cluster/multiplexer.h"
#include "host/cluster/packets.h"
#include "host/cluster/registry_sync.h"
#include "host/support/threads.h"

enum { INBOX_LIMIT_BYTES = 4 << 20 };

static const uint64_t heartbeat_ns = HEARTBEAT_MS * UINT64_C(1000000);

struct cluster_inbox {
    struct message_list from_net;
    struct message_list from_rooms;
    struct message_list from_nodes; /* each holds envelopes, and their sender as its connection */
    bool is_filled;
    bool is_stopping;
};

struct cluster {
    struct peers peers;
    struct registry *registry;
    struct registry_sync *sync;
    struct net *net;
    struct relay *relay;
    struct rpc *rpc;
    uv_thread_t thread;
    struct message_list for_net; /* the thread's own */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    struct cluster_inbox inbox;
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

static struct cluster_inbox await_inbox(struct cluster *cluster, uint64_t deadline_ns)
{
    uv_mutex_lock(&cluster->lock);
    const uint64_t now_ns = uv_hrtime();
    if (!cluster->inbox.is_filled && now_ns < deadline_ns) {
        (void)uv_cond_timedwait(&cluster->wake, &cluster->lock, deadline_ns - now_ns);
    }
    const struct cluster_inbox inbox = cluster->inbox;
    cluster->inbox = (struct cluster_inbox){.is_stopping = inbox.is_stopping};
    uv_mutex_unlock(&cluster->lock);
    return inbox;
}

static void dispatch(struct multiplexer *multiplexer, struct cluster_inbox *inbox)
{
    for (struct message *it = NULL; (it = message_list_take(&inbox->from_nodes)) != NULL;
         free(it)) {
        multiplexer_from_node(multiplexer, it->connection, message_bytes(it));
    }
    while (inbox->from_rooms.first != NULL) {
        multiplexer_from_room(multiplexer, message_list_take(&inbox->from_rooms));
    }
    while (inbox->from_net.first != NULL) {
        multiplexer_from_net(multiplexer, message_list_take(&inbox->from_net));
    }
}

static void run(void *context)
{
    struct cluster *cluster = context;
    const struct node_ports ports = {cluster, to_net, to_room, to_node, ownership_of};
    struct multiplexer *multiplexer =
        multiplexer_create(registry_resources(cluster->registry)->store->leases->node, &ports);
    uint64_t next_heartbeat_ns = uv_hrtime() + heartbeat_ns;
    for (struct cluster_inbox inbox = {0}; !inbox.is_stopping;) {
        inbox = await_inbox(cluster, next_heartbeat_ns);
        dispatch(multiplexer, &inbox);
        if (uv_hrtime() >= next_heartbeat_ns) {
            multiplexer_heartbeat(multiplexer);
            next_heartbeat_ns = uv_hrtime() + heartbeat_ns;
        }
        multiplexer_flush(multiplexer);
        net_send(cluster->net, &cluster->for_net);
    }
    multiplexer_destroy(multiplexer);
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
    const bool keeps_up = list->size_bytes < INBOX_LIMIT_BYTES;
    uv_mutex_unlock(&cluster->lock);
    uv_cond_signal(&cluster->wake);
    message_list_free(messages);
    return keeps_up;
}

bool cluster_from_net(struct cluster *cluster, struct message *message)
{
    struct message_list one = {0};
    message_list_add(&one, message);
    return hand_over(cluster, &cluster->inbox.from_net, &one);
}

static void send_from_rooms(struct peers *peers, struct message_list *messages)
{
    struct cluster *cluster = (struct cluster *)peers;
    hand_over(cluster, &cluster->inbox.from_rooms, messages);
}

static void publish_changes(struct peers *peers)
{
    const struct cluster *cluster = (struct cluster *)peers;
    rpc_refresh_all(cluster->rpc, registry_sync_refresh(cluster->sync));
}

static void ask_to_save(struct peers *peers, uint64_t owner, const char *room)
{
    rpc_save_room(((struct cluster *)peers)->rpc, owner, room);
}

static void on_packet(void *context, uint64_t sender, struct bytes packet)
{
    struct cluster *cluster = context;
    struct reader reader = {.rest = packet};
    const enum packet_kind kind = get_u8(&reader);
    if (kind == PACKET_ENVELOPES) {
        struct message_list one = {0};
        message_list_add(&one,
                         message_create("", &(struct message){.connection = sender}, reader.rest));
        hand_over(cluster, &cluster->inbox.from_nodes, &one);
    } else if (kind == PACKET_REPORT) {
        registry_sync_take_reports(cluster->sync, sender, reader.rest);
    } else {
        rpc_receive(cluster->rpc, sender, kind, reader.rest);
    }
}

struct cluster *cluster_open(const struct relay_options *options, struct registry *registry,
                             struct registry_sync *sync, struct request_handler handler,
                             struct error *error)
{
    struct cluster *cluster = allocate(1, sizeof *cluster);
    cluster->peers = (struct peers){send_from_rooms, publish_changes, ask_to_save};
    cluster->registry = registry;
    cluster->sync = sync;
    cluster->net = registry_resources(registry)->net;
    cluster->rpc = rpc_create(registry, sync, handler);
    must_succeed(uv_mutex_init(&cluster->lock));
    must_succeed(uv_cond_init(&cluster->wake));
    const struct leases *leases = registry_resources(registry)->store->leases;
    cluster->relay = relay_open(
        options, &(struct relay_user){leases->cluster, leases->node, on_packet, cluster}, error);
    if (cluster->relay == NULL) {
        cluster_destroy(cluster);
        return NULL;
    }
    registry_set_peers(registry, &cluster->peers);
    rpc_start(cluster->rpc, cluster->relay);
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
    rpc_destroy(cluster->rpc);
    message_list_free(&cluster->inbox.from_nodes);
    uv_cond_destroy(&cluster->wake);
    uv_mutex_destroy(&cluster->lock);
    free(cluster);
}

struct relay *cluster_relay(const struct cluster *cluster)
{
    return cluster->relay;
}

struct rpc *cluster_rpc(const struct cluster *cluster)
{
    return cluster->rpc;
}
