#include "host/server.h"

#include <sodium.h>
#include <stdio.h>

#include "base/memory.h"
#include "host/admin_key.h"
#include "host/routes.h"
#include "host/threads.h"
#include "net/log.h"
#include "web_assets.h"

enum { MAX_SLOW_REQUESTS = 256 };

struct server {
    struct net *net;
    struct registry *registry;
    uv_thread_t net_thread;
    uv_loop_t loop;
    uv_signal_t signals[2];
    uv_async_t has_requests;

    uv_mutex_t lock; /* guards the rest */
    struct http_request *first_request;
    struct http_request **requests_end;
    int slow_requests; /* waiting or being answered */
    bool is_stopping;
};

static bool has_room(void *context, const char *name)
{
    const struct server *server = context;
    struct room_listing listing;
    return registry_find(server->registry, name, &listing);
}

static bool on_message(void *context, struct message *message)
{
    const struct server *server = context;
    return registry_post(server->registry, message);
}

static bool queue_request(struct server *server, struct http_request *request)
{
    uv_mutex_lock(&server->lock);
    const bool is_queued = !server->is_stopping && server->slow_requests < MAX_SLOW_REQUESTS;
    if (is_queued) {
        server->slow_requests++;
        request->next = NULL;
        *server->requests_end = request;
        server->requests_end = &request->next;
        uv_async_send(&server->has_requests);
    }
    uv_mutex_unlock(&server->lock);
    return is_queued;
}

static void answer_busy(struct http_request *request)
{
    const struct error error = {"busy", "the server is busy or stopping: try again shortly"};
    http_set_error(&request->response, 503, &error);
}

static void on_request(void *context, struct http_request *request)
{
    struct server *server = context;
    if (!route_is_slow(request)) {
        route_answer(server->registry, request);
    } else if (queue_request(server, request)) {
        return;
    } else {
        answer_busy(request);
    }
    net_respond(server->net, request);
}

/* A queue of big pictures could outlast the time that a supervisor allows for stopping. */
static void answer_slowly(uv_work_t *work)
{
    struct server *server = work->loop->data;
    uv_mutex_lock(&server->lock);
    const bool is_stopping = server->is_stopping;
    uv_mutex_unlock(&server->lock);
    if (is_stopping) {
        answer_busy(work->data);
    } else {
        route_answer(server->registry, work->data);
    }
    net_respond(server->net, work->data);
}

static void after_answering(uv_work_t *work, int status)
{
    (void)status;
    struct server *server = work->loop->data;
    uv_mutex_lock(&server->lock);
    server->slow_requests--;
    uv_mutex_unlock(&server->lock);
    free(work);
}

static void start_answering(uv_async_t *async)
{
    struct server *server = async->loop->data;
    uv_mutex_lock(&server->lock);
    while (server->first_request != NULL) {
        uv_work_t *work = allocate(1, sizeof *work);
        work->data = server->first_request;
        server->first_request = server->first_request->next;
        must_succeed(uv_queue_work(&server->loop, work, answer_slowly, after_answering));
    }
    server->requests_end = &server->first_request;
    uv_mutex_unlock(&server->lock);
}

/* The loop ends once the requests in hand are answered. A second signal ends the process at once.
 */
static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->loop->data;
    log_line(LOG_LEVEL_INFO, "stopping, on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    uv_mutex_lock(&server->lock);
    server->is_stopping = true;
    uv_mutex_unlock(&server->lock);
    start_answering(&server->has_requests);
    uv_close((uv_handle_t *)&server->has_requests, NULL);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
}

static void open_loop(struct server *server)
{
    static const int stop_signals[] = {SIGTERM, SIGINT};
    must_succeed(uv_mutex_init(&server->lock));
    must_succeed(uv_loop_init(&server->loop));
    server->loop.data = server;
    server->requests_end = &server->first_request;
    must_succeed(uv_async_init(&server->loop, &server->has_requests, start_answering));
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        must_succeed(uv_signal_init(&server->loop, &server->signals[i]));
        must_succeed(uv_signal_start(&server->signals[i], on_signal, stop_signals[i]));
    }
}

static void run_network(void *net)
{
    net_run(net);
}

static bool serve(struct server *server, const struct admin_key *admin, const char *folder,
                  struct error *error)
{
    open_loop(server);
    must_succeed(uv_thread_create(&server->net_thread, run_network, server->net));
    printf("listening on %s\n", net_url(server->net));
    admin_key_announce(admin, net_url(server->net), folder);
    fflush(stdout);
    uv_run(&server->loop, UV_RUN_DEFAULT);

    const bool is_saved = registry_stop(server->registry, error);
    net_stop(server->net);
    uv_thread_join(&server->net_thread);
    uv_loop_close(&server->loop);
    uv_mutex_destroy(&server->lock);
    return is_saved;
}

static bool listen_and_serve(const struct server_options *options, struct registry *registry,
                             struct store *store, const struct admin_key *admin,
                             struct error *error)
{
    struct server server = {.registry = registry};
    const struct net_options net_options = {
        .listen = options->listen,
        .max_per_address = options->max_per_address,
        .handlers = {&server, has_room, on_message, on_request, route_is_upload},
    };
    server.net = net_create(&net_options, error);
    registry_connect(registry, server.net);
    bool is_done = false;
    if (server.net != NULL && create_main_room(registry, error) &&
        admin_key_keep(admin, net_url(server.net), options->store.folder, store, error)) {
        log_line(LOG_LEVEL_INFO, "saving rooms in %s", options->store.folder);
        is_done = serve(&server, admin, options->store.folder, error);
    } else {
        registry_stop(registry, error);
    }
    if (server.net != NULL) {
        net_destroy(server.net);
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
    struct store *store = store_open_folder(&options->store, error);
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
    };
    struct registry *registry = has_admin ? registry_open(&policy, store, error) : NULL;
    const bool is_done =
        registry != NULL && listen_and_serve(options, registry, store, &admin, error);
    if (registry != NULL) {
        registry_destroy(registry);
    }
    store->close(store);
    return is_done;
}
