#include "cli/options/serve_flags.h"

#include <string.h>

#include "base/memory.h"
#include "cli/options/data_folder.h"
#include "cli/options/service_urls.h"
#include "net/log.h"
#include "room/room.h"

static const char *const room_maker_names[] = {
    [MAKERS_ANYONE] = "anyone", [MAKERS_ADMIN] = "admin", NULL};

/* What the flags say in other terms than the server's. */
struct wishes {
    int frame_rate;
    int keep_seconds;
    int log_level;
};

static struct server_options serve_defaults(void)
{
    return (struct server_options){
        .net = {.listen = "127.0.0.1:8080",
                .wait_seconds = DEFAULT_WAIT_SECONDS,
                .resyncs_per_minute = 120,
                .quotas = {.connections = 20000,
                           .sockets = 200,
                           .cells = 3 * MAX_SIDE * MAX_SIDE,
                           .requests_per_minute = 60000,
                           .rooms_per_hour = 600,
                           .work_seconds_per_minute = 30,
                           .written_megabytes_per_second = 4}},
        .capacity = {.rooms = 10000,
                     .running_rooms = 1000,
                     .running_cells = 8 * MAX_SIDE * MAX_SIDE,
                     .side = MAX_SIDE,
                     .seek_seconds = 20},
        .max_unsaved_seconds = DEFAULT_UNSAVED_SECONDS,
        .player_limits = {DEFAULT_MAX_PLAYERS, DEFAULT_MAX_COMMANDS, DEFAULT_MAX_PAINT,
                          DEFAULT_MAX_UNDOS},
        .store = {.folder = default_data_folder(),
                  .max_room_megabytes = 2000,
                  .max_megabytes = 20000},
    };
}

static bool grant(const struct wishes *wishes, struct server_options *options, struct error *error)
{
    if (TICKS_PER_SECOND % wishes->frame_rate != 0) {
        return FAIL(error, "usage", "--frame-rate is %d, and must divide %d, as 15, 20 and 30 do",
                    wishes->frame_rate, TICKS_PER_SECOND);
    }
    options->ticks_per_frame = TICKS_PER_SECOND / wishes->frame_rate;
    options->store.keep_ticks = (uint64_t)wishes->keep_seconds * TICKS_PER_SECOND;
    log_set_level((enum log_level)wishes->log_level);
    return true;
}

static bool check(const struct server_options *options, struct error *error)
{
    const char *key = options->admin_key;
    if (key != NULL && (key[0] == '\0' || strlen(key) > MAX_KEY_BYTES)) {
        return FAIL(error, "usage", "--admin-key must have 1 to %d bytes", MAX_KEY_BYTES);
    }
    const struct relay_options *relay = &options->relay;
    return check_data_folder(options->store.folder, error) &&
           check_store_url(options->store.url, error) && check_nats_urls(relay->urls, error) &&
           (relay->urls == NULL || options->store.url != NULL ||
            FAIL(error, "usage",
                 "--nats needs --store, since a cluster's rooms are in PostgreSQL")) &&
           ((relay->certificate == NULL) == (relay->key == NULL) ||
            FAIL(error, "usage", "--nats-cert and --nats-key go together: give both, or neither"));
}

static struct flag *append(struct flag *end, const struct flag *flags, size_t count)
{
    memcpy(end, flags, count * sizeof *flags);
    return end + count;
}

static struct flag *add_setup_flags(struct flag *end, struct server_options *options,
                                    struct wishes *wishes)
{
    const struct flag flags[] = {
        {"listen", "HOST:PORT", "0.0.0.0:8080 lets other machines in; port 0 picks one",
         .text = &options->net.listen, .heading = "Network"},
        {"tls-cert", "FILE", "serves HTTPS, with this PEM certificate chain",
         .text = &options->net.tls_certificate},
        {"tls-key", "FILE", "the certificate's private key", .text = &options->net.tls_key},
        {"trusted-proxy", "LIST", "addresses or networks whose X-Forwarded-For is believed",
         .text = &options->net.trusted_proxies},
        {"allow-origin", "LIST", "other sites whose pages may connect, such as https://example.org",
         .text = &options->net.allowed_origins},
        {"frame-rate", "N", "delta frames a second; fewer take less bandwidth",
         .number = &wishes->frame_rate, .min = 1, .max = TICKS_PER_SECOND},

        {"admin-key", "KEY",
         "makes its holder a host in every room; without it, the first start makes one",
         .text = &options->admin_key, .heading = "Access"},
        {"room-makers", "WHO", "who may make and fork rooms: anyone or admin",
         .choice = &options->room_makers, .choices = room_maker_names},

        {"data", "DIR", "where rooms are saved", .text = &options->store.folder,
         .heading = "Saving"},
        {"keep-history", "TIME", "how much of each room's play to keep, such as 12h",
         .seconds = &wishes->keep_seconds, .zero_word = "all"},
        {"max-unsaved", "TIME", "how long play goes on while the disk fails",
         .seconds = &options->max_unsaved_seconds},

        {"store", "URL",
         "saves rooms in PostgreSQL instead: postgres://USER:PASSWORD@HOST/DATABASE",
         .text = &options->store.url, .heading = "A cluster"},
        {"nats", "URLS", "shares rooms with that store's other servers: nats://HOST or tls://HOST",
         .text = &options->relay.urls},
        {"nats-creds", "FILE", "a NATS credentials file, if the URL has no password",
         .text = &options->relay.credentials},
        {"nats-ca", "FILE", "the PEM certificates by which to trust NATS",
         .text = &options->relay.authority},
        {"nats-cert", "FILE", "a PEM certificate chain to show NATS",
         .text = &options->relay.certificate},
        {"nats-key", "FILE", "its private key", .text = &options->relay.key},

        {"log-level", "LEVEL", "the least that is logged: debug, info, warning or error",
         .choice = &wishes->log_level, .choices = log_level_names, .heading = "Watching it"},
    };
    return append(end, flags, COUNT_OF(flags));
}

static struct flag *add_limit_flags(struct flag *end, struct server_options *options)
{
    struct quota_options *quotas = &options->net.quotas;
    struct capacity *capacity = &options->capacity;
    const struct flag flags[] = {
        {"max-per-address", "N", "WebSockets; 0 lifts every limit on an address",
         .number = &quotas->sockets, .max = INT32_MAX, .heading = "Limits on one address"},
        {"max-cells-each", "N", "cells of the running rooms that it entered first; 0 for no limit",
         .number = &quotas->cells, .max = INT32_MAX},
        {"max-requests", "N", "HTTP requests a minute; 0 for no limit",
         .number = &quotas->requests_per_minute, .max = INT32_MAX},
        {"max-new-rooms", "N", "new rooms and forks an hour; 0 for no limit",
         .number = &quotas->rooms_per_hour, .max = INT32_MAX},
        {"max-work", "TIME", "processor time a minute, for pictures, recordings and new rooms",
         .seconds = &quotas->work_seconds_per_minute, .zero_word = "none"},
        {"max-writes", "MB", "what it has the server save, a second; 0 for no limit",
         .number = &quotas->written_megabytes_per_second, .max = INT32_MAX},

        {"max-connections", "N", "connections of any kind; 0 for no limit",
         .number = &quotas->connections, .max = INT32_MAX, .heading = "Limits on the server"},
        {"max-rooms", "N", "rooms stored", .number = &capacity->rooms, .min = 1, .max = INT32_MAX},
        {"max-running", "N", "rooms that people are in", .number = &capacity->running_rooms,
         .min = 1, .max = INT32_MAX},
        {"max-cells", "N", "cells of all the rooms that people are in",
         .number = &capacity->running_cells, .min = 1, .max = INT32_MAX},
        {"max-side", "N", "the width and height of a new room", .number = &capacity->side, .min = 1,
         .max = MAX_SIDE},
        {"max-data", "MB", "the SQLite database; 0 for no limit",
         .number = &options->store.max_megabytes, .max = INT32_MAX},
        {"max-room-data", "MB", "one room's history, whose oldest part then goes; 0 for no limit",
         .number = &options->store.max_room_megabytes, .max = INT32_MAX},
        {"max-seek", "TIME", "processor time to reach the tick of a fork or a clip",
         .seconds = &capacity->seek_seconds},
        {"max-wait", "TIME", "for a client's hello, or its request",
         .seconds = &options->net.wait_seconds},

        {"max-players", "N", "players in one room; 1000 more may be hosts",
         .number = &options->player_limits.players_per_room, .min = 1, .max = MAX_PLAYERS,
         .heading = "Limits on players"},
        {"max-commands", "N", "commands a second from one player",
         .number = &options->player_limits.commands_per_second, .min = 1, .max = INT32_MAX},
        {"max-paint", "N", "cells that one player may paint in a second",
         .number = &options->player_limits.cells_per_second, .min = 1, .max = INT32_MAX},
        {"max-undos", "N", "undos a minute by one player",
         .number = &options->player_limits.undos_per_minute, .min = 1, .max = INT32_MAX},
        {"max-resyncs", "N", "fresh keyframes a minute for one connection",
         .number = &options->net.resyncs_per_minute, .min = 1, .max = INT32_MAX},
    };
    return append(end, flags, COUNT_OF(flags));
}

bool read_serve_flags(int argc, char **argv, struct server_options *options,
                      enum exit_status *status)
{
    *options = serve_defaults();
    struct wishes wishes = {.frame_rate = 30, .log_level = LOG_LEVEL_INFO};
    struct flag flags[MAX_FLAGS + 1] = {0};
    add_limit_flags(add_setup_flags(flags, options, &wishes), options);
    const struct usage usage = {
        .subcommand = "serve",
        .summary = "Hosts rooms that people draw in together, until SIGTERM or Ctrl+C.",
        .flags = flags,
        .from_environment = true,
    };
    struct error error;
    if (!flags_parse(&usage, argc, argv, status)) {
        return false;
    }
    if (!grant(&wishes, options, &error) || !check(options, &error)) {
        *status = report_usage(&usage, &error);
        return false;
    }
    return true;
}
