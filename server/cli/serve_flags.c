#include "cli/serve_flags.h"

#include <string.h>

#include "cli/data_folder.h"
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
        .listen = "127.0.0.1:8080",
        .max_per_address = 200,
        .max_unsaved_seconds = DEFAULT_UNSAVED_SECONDS,
        .store.folder = default_data_folder(),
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
    return check_data_folder(options->store.folder, error);
}

bool read_serve_flags(int argc, char **argv, struct server_options *options,
                      enum exit_status *status)
{
    *options = serve_defaults();
    struct wishes wishes = {.frame_rate = 30, .log_level = LOG_LEVEL_INFO};
    const struct flag flags[] = {
        {"listen", "HOST:PORT", "0.0.0.0:8080 lets other machines in; port 0 picks one",
         .text = &options->listen, .heading = "Network"},
        {"frame-rate", "N", "delta frames a second; fewer take less bandwidth",
         .number = &wishes.frame_rate, .min = 1, .max = TICKS_PER_SECOND},

        {"admin-key", "KEY",
         "makes its holder a host in every room; without it, the first start makes one",
         .text = &options->admin_key, .heading = "Access"},
        {"room-makers", "WHO", "who may make and fork rooms: anyone or admin",
         .choice = &options->room_makers, .choices = room_maker_names},

        {"data", "DIR", "where rooms are saved", .text = &options->store.folder,
         .heading = "Saving"},
        {"keep-history", "TIME", "how much of each room's play to keep, such as 12h",
         .seconds = &wishes.keep_seconds, .zero_word = "all"},
        {"max-unsaved", "TIME", "how long play goes on while the disk fails",
         .seconds = &options->max_unsaved_seconds},

        {"max-per-address", "N", "WebSockets from one address; 0 for no limit",
         .number = &options->max_per_address, .max = INT32_MAX, .heading = "Limits"},

        {"log-level", "LEVEL", "the least that is logged: debug, info, warning or error",
         .choice = &wishes.log_level, .choices = log_level_names, .heading = "Watching it"},
        {0},
    };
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
