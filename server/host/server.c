#include "host/server.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "base/memory.h"
#include "host/admin_key.h"
#include "host/cluster/cluster.h"
#include "host/cluster/lease_renewal.h"
#include "host/http/request_workers.h"
#include "host/http/room_api.h"
#include "host/http/routes.h"
#include "host/startup_urls.h"
#include "host/support/threads.h"
#include "net/log.h"
#include "web_assets.h"

struct server {
    struct net *net;
    struct backend backend;
    uv_thread_t net_thread;
    uv_loop_t loop;
    uv_signal_t signals[2];
    struct request_workers *workers;
    struct registry_sync *sync; /* NULL unless the store has leases */
};

static bool has_room(void *context, const char *name)
{
    const struct server *server = context;
    struct room_listing listing;
    return registry_find(server->backend.registry, name, &listing);
}

static bool on_message(void *context, struct message *message)
{
    const struct server *server = context;
    return server->backend.cluster != NULL ? cluster_from_net(server->backend.cluster, message)
                                           : registry_post(server->backend.registry, message);
}

static void on_request(void *context, struct http_request *request)
{
    struct server *server = context;
    if (route_is_slow(request)) {
        request_workers_submit(server->workers, request);
    } else {
        route_answer(&server->backend, request);
        net_respond(server->net, request);
    }
}

/* Ends the loop. A second signal ends the process at once. */
static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->loop->data;
    log_line(LOG_LEVEL_INFO, "stopping, on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
}

static void open_loop(struct server *server)
{
    static const int stop_signals[] = {SIGTERM, SIGINT};
    must_succeed(uv_loop_init(&server->loop));
    server->loop.data = server;
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        must_succeed(uv_signal_init(&server->loop, &server->signals[i]));
        must_succeed(uv_signal_start(&server->signals[i], on_signal, stop_signals[i]));
    }
}

static void run_network(void *net)
{
    net_run(net);
}

static void answer_forwarded(void *backend, struct http_request *request)
{
    route_answer(backend, request);
}

static bool join_cluster(struct server *server, const struct relay_options *options,
                         struct error *error)
{
    if (options->urls != NULL) {
        const struct request_handler handler = {answer_forwarded, &server->backend};
        server->backend.cluster =
            cluster_open(options, server->backend.registry, server->sync, handler, error);
    }
    return options->urls == NULL || server->backend.cluster != NULL;
}

/* It comes last, since until then no other node starts, to make `main` or an admin's key too. */
static bool take_lease(struct server *server, const char *folder, struct error *error)
{
    struct backend *backend = &server->backend;
    struct store *store = registry_resources(backend->registry)->store;
    const struct leases *leases = store->leases;
    if (leases == NULL) {
        log_line(LOG_LEVEL_INFO, "saving rooms in %s", folder);
        return true;
    }
    log_line(LOG_LEVEL_INFO, "saving rooms in PostgreSQL, as node %" PRIu64, leases->node);
    struct relay *relay = backend->cluster != NULL ? cluster_relay(backend->cluster) : NULL;
    backend->lease_renewal = lease_renewal_start(store, server->sync, relay, error);
    return backend->lease_renewal != NULL;
}

/* Saves the rooms and lets go of them, and only then sends their clients to find a new owner. */
static bool stop_rooms(struct server *server, struct error *error)
{
    if (server->backend.cluster != NULL) {
        rpc_stop(cluster_rpc(server->backend.cluster));
    }
    if (server->backend.lease_renewal != NULL) {
        lease_renewal_stop_syncing(server->backend.lease_renewal);
    }
    const bool is_saved = registry_stop(server->backend.registry, error);
    if (server->backend.cluster != NULL) {
        rpc_refresh_all(cluster_rpc(server->backend.cluster), 0);
        cluster_stop(server->backend.cluster);
    }
    return is_saved;
}

static bool serve(struct server *server, const struct admin_key *admin, const char *folder,
                  struct error *error)
{
    open_loop(server);
    server->workers = request_workers_start(&server->backend, server->net);
    must_succeed(uv_thread_create(&server->net_thread, run_network, server->net));
    printf("listening on %s\n", net_url(server->net));
    print_startup_urls(stdout, net_url(server->net));
    admin_key_print(admin, net_url(server->net), folder);
    fflush(stdout);
    uv_run(&server->loop, UV_RUN_DEFAULT);

    registry_interrupt(server->backend.registry);
    request_workers_stop(server->workers);
    const bool is_saved = stop_rooms(server, error);
    net_stop(server->net);
    uv_thread_join(&server->net_thread);
    uv_loop_close(&server->loop);
    request_workers_destroy(server->workers);
    return is_saved;
}

static bool listen_and_serve(const struct server_options *options, struct registry *registry,
                             struct store *store, const struct admin_key *admin,
                             struct error *error)
{
    struct server server = {.backend.registry = registry,
                            .sync = store->leases != NULL ? registry_sync_create(registry) : NULL};
    struct net_options net_options = options->net;
    net_options.handlers =
        (struct net_handlers){&server, has_room, on_message, on_request, route_is_upload};
    net_options.node = store->leases != NULL ? store->leases->node : 0;
    net_options.quotas.stored_bytes = store->max_bytes;
    server.net = net_create(&net_options, error);
    if (server.net != NULL) {
        registry_connect(registry, server.net);
    }
    const char *folder = options->store.folder;
    bool is_done = false;
    if (server.net != NULL && create_main_room(registry, error) &&
        join_cluster(&server, &options->relay, error) &&
        admin_key_keep(admin, net_url(server.net), folder, store, error) &&
        take_lease(&server, folder, error)) {
        is_done = serve(&server, admin, folder, error);
    } else {
        stop_rooms(&server, error);
    }
    net_destroy(server.net);
    if (server.backend.lease_renewal != NULL) {
        lease_renewal_stop(server.backend.lease_renewal);
    }
    if (server.backend.cluster != NULL) {
        cluster_destroy(server.backend.cluster);
    }
    if (server.sync != NULL) {
        registry_sync_destroy(server.sync);
    }
    return is_done;
}

bool server_run(const struct server_options *options, struct error *error)
{
    if (sodium_init() < 0) {
        return FAIL(error, "server_fault", "the system gives no random numbers");
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files is one more way for a disk to fail */
    struct store *store = store_open(&options->store, error);
    if (store == NULL) {
        return false;
    }
    struct admin_key admin;
    const bool has_admin = admin_key_find(&admin, options->admin_key, store, error);
    const struct room_policy policy = {
        .admin_key = admin.hash,
        .only_admin_makes_rooms = options->room_makers == MAKERS_ADMIN,
        .build = web_assets_build(),
        .ticks_per_frame = options->ticks_per_frame,
        .max_unsaved_seconds = options->max_unsaved_seconds,
        .limits = options->player_limits,
    };
    struct registry *registry =
        has_admin ? registry_open(&policy, &options->capacity, store, error) : NULL;
    const bool is_done =
        registry != NULL && listen_and_serve(options, registry, store, &admin, error);
    if (registry != NULL) {
        registry_destroy(registry);
    }
    store->close(store);
    return is_done;
}
