#include "host/http/metrics.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <uv.h>

#include "host/cluster/cluster.h"
#include "host/cluster/lease_renewal.h"

enum { LINE_SIZE = 256 };

static const double second_ns = 1e9;

/* Fails with "not_saving" or "relay_failed" while the store or NATS does. */
static bool check_health(const struct backend *backend, struct error *error)
{
    return saver_check(registry_resources(backend->registry)->saver, error) &&
           (backend->lease_renewal == NULL || lease_renewal_check(backend->lease_renewal, error)) &&
           (backend->cluster == NULL || relay_check(cluster_relay(backend->cluster), error));
}

bool get_health(struct route_call *call, struct error *error)
{
    if (!check_health(call->backend, error)) {
        return false;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "status", "ok");
    return answer_json(call, 200, json);
}

__attribute__((format(printf, 2, 3))) static void put_line(struct buffer *out, const char *format,
                                                           ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    put_bytes(out, line, strlen(line));
    put_u8(out, '\n');
}

static void put_heading(struct buffer *out, const char *name, const char *type, const char *help)
{
    put_line(out, "# HELP %s %s", name, help);
    put_line(out, "# TYPE %s %s", name, type);
}

static void put_gauge(struct buffer *out, const char *name, double value, const char *help)
{
    put_heading(out, name, "gauge", help);
    put_line(out, "%s %.15g", name, value);
}

static void put_counter(struct buffer *out, const char *name, double value, const char *help)
{
    put_heading(out, name, "counter", help);
    put_line(out, "%s %.15g", name, value);
}

static void put_histogram(struct buffer *out, const char *name, const struct histogram *histogram,
                          const char *help)
{
    put_heading(out, name, "histogram", help);
    unsigned long long count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        put_line(out, "%s_bucket{le=\"%g\"} %llu", name, (double)histogram_bounds_ns[i] / second_ns,
                 count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    put_line(out, "%s_bucket{le=\"+Inf\"} %llu", name, count);
    put_line(out, "%s_sum %.15g", name, (double)histogram->sum_ns / second_ns);
    put_line(out, "%s_count %llu", name, count);
}

static void put_rooms(struct buffer *out, struct registry *registry)
{
    const struct resources *resources = registry_resources(registry);
    put_gauge(out, "sandtable_rooms", (double)registry_count(registry), "Rooms, loaded or not.");
    put_gauge(out, "sandtable_loaded_rooms", resources->loaded_rooms, "Rooms in memory.");
    put_gauge(out, "sandtable_loaded_cells", (double)resources->loaded_cells,
              "Cells of the rooms in memory.");
    put_histogram(out, "sandtable_tick_duration_seconds", &resources->tick_durations,
                  "How long a room's tick took, with its commands and frames.");
    put_histogram(out, "sandtable_tick_lag_seconds", &resources->tick_lags,
                  "How long after it was due a tick began.");
}

static void put_pacing(struct buffer *out, const struct resources *resources)
{
    const struct allowance allowance = governor_allowance(resources->governor, uv_hrtime());
    put_gauge(out, "sandtable_round_ticks", allowance.round_ticks,
              "Ticks that rooms must take at a time, with one frame for them.");
    put_gauge(out, "sandtable_room_limit_cores", allowance.room_cores,
              "The most processor time that a room may use, or 0 while there is no limit.");
    put_heading(out, "sandtable_slow_rooms", "gauge", "Rooms that have said they run slowly.");
    put_line(out, "sandtable_slow_rooms{cause=\"room\"} %d",
             resources->slow_rooms[PACE_HEAVY_ROOM]);
    put_line(out, "sandtable_slow_rooms{cause=\"server\"} %d",
             resources->slow_rooms[PACE_BUSY_SERVER]);
}

static void put_network(struct buffer *out, const struct net *net)
{
    const struct net_counts counts = net_count(net);
    put_gauge(out, "sandtable_clients", (double)counts.clients, "Open WebSockets.");
    put_counter(out, "sandtable_sent_bytes_total", (double)counts.sent_bytes,
                "Bytes of WebSocket messages and HTTP responses.");
    put_counter(out, "sandtable_received_bytes_total", (double)counts.received_bytes,
                "Bytes of WebSocket messages.");
    put_counter(out, "sandtable_keyframes_total", (double)counts.keyframes,
                "Keyframes and snapshots sent to clients that joined, fell behind or asked.");
    put_counter(out, "sandtable_resyncs_total", (double)counts.resyncs,
                "Times that a client asked to start afresh.");
    put_counter(out, "sandtable_checksum_mismatches_total", (double)counts.mismatches,
                "Resyncs whose client reported a wrong checksum.");
}

static void put_saving(struct buffer *out, struct saver *saver)
{
    struct error ignored;
    const struct saver_backlog backlog = saver_backlog(saver);
    put_gauge(out, "sandtable_saving", saver_check(saver, &ignored),
              "1 while the disk takes writes, and 0 while it fails or lags far behind.");
    put_gauge(out, "sandtable_unsaved_batches", (double)backlog.batches,
              "Batches of history that wait for the disk.");
    put_gauge(out, "sandtable_unsaved_bytes", (double)backlog.bytes, "The size of those batches.");
    put_gauge(out, "sandtable_saving_lag_seconds", (double)backlog.lag_ns / second_ns,
              "How long the oldest of them has waited.");
}

static void put_cluster(struct buffer *out, const struct backend *backend)
{
    struct error ignored;
    if (backend->lease_renewal != NULL) {
        put_gauge(out, "sandtable_postgres_up",
                  lease_renewal_check(backend->lease_renewal, &ignored),
                  "1 while this node's lease is being renewed.");
        put_gauge(out, "sandtable_nodes", lease_renewal_node_count(backend->lease_renewal),
                  "Nodes that hold a lease.");
    }
    if (backend->cluster != NULL) {
        put_gauge(out, "sandtable_nats_up", relay_check(cluster_relay(backend->cluster), &ignored),
                  "1 while NATS can be reached.");
    }
}

static void put_process(struct buffer *out)
{
    size_t resident_bytes = 0;
    uv_resident_set_memory(&resident_bytes);
    put_gauge(out, "process_resident_memory_bytes", (double)resident_bytes, "Memory in use.");
    put_counter(out, "process_cpu_seconds_total", (double)clock() / CLOCKS_PER_SEC,
                "Processor time, of all threads.");
    put_heading(out, "sandtable_build_info", "gauge", "Always 1.");
    put_line(out, "sandtable_build_info{version=\"%s\"} 1", SANDTABLE_VERSION);
}

bool get_metrics(struct route_call *call, struct error *error)
{
    /* A rule in the proxy would miss some of the ways to spell this path. */
    if (call->request->is_proxied) {
        return FAIL(error, "not_found", "metrics are given only at the server's own port");
    }
    const struct resources *resources = registry_resources(call->backend->registry);
    struct http_response *response = call->response;
    response->status = 200;
    response->content_type = "text/plain; version=0.0.4; charset=utf-8";
    http_add_header(response, "cache-control", "no-store");
    put_rooms(&response->body, call->backend->registry);
    put_pacing(&response->body, resources);
    put_network(&response->body, resources->net);
    put_saving(&response->body, resources->saver);
    put_cluster(&response->body, call->backend);
    put_process(&response->body);
    return true;
}
