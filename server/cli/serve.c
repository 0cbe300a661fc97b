/* sandtable serve: hosts rooms until it is told to stop. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/data_folder.h"
#include "cli/flags.h"
#include "host/server.h"
#include "room/room.h"

struct arguments {
    const char *max_per_address;
    const char *frame_rate;
    const char *keep_history;
    const char *max_unsaved;
};

/* Reads a duration such as 90s, 45m, 12h or 30d. */
static bool read_seconds(const char *name, const char *text, int *seconds, struct error *error)
{
    static const char units[] = "smhd";
    static const int unit_seconds[] = {1, 60, 60 * 60, 24 * 60 * 60};
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    const char *unit = strlen(end) == 1 ? strchr(units, tolower((unsigned char)*end)) : NULL;
    if (unit == NULL || count < 1 || count > INT32_MAX / unit_seconds[unit - units]) {
        return FAIL(error, "usage",
                    "--%s is \"%s\", and must be a time such as 90s, 45m, 12h or 30d", name, text);
    }
    *seconds = (int)count * unit_seconds[unit - units];
    return true;
}

static bool read_saving(const struct arguments *given, struct server_options *options,
                        struct error *error)
{
    int keep_seconds = 0;
    const bool is_read =
        check_data_folder(options->store.folder, error) &&
        read_seconds("max-unsaved", given->max_unsaved, &options->max_unsaved_seconds, error) &&
        (strcmp(given->keep_history, "all") == 0 ||
         read_seconds("keep-history", given->keep_history, &keep_seconds, error));
    options->store.keep_ticks = (uint64_t)keep_seconds * TICKS_PER_SECOND;
    return is_read;
}

static bool read_arguments(const struct arguments *given, struct server_options *options,
                           struct error *error)
{
    int64_t per_address = 0;
    int64_t rate = 0;
    if (!flag_integer("max-per-address", given->max_per_address, 0, INT32_MAX, &per_address,
                      error) ||
        !flag_integer("frame-rate", given->frame_rate, 1, TICKS_PER_SECOND, &rate, error)) {
        return false;
    }
    if (TICKS_PER_SECOND % rate != 0) {
        return FAIL(error, "usage", "--frame-rate is %s, and must divide %d, as 15, 20 and 30 do",
                    given->frame_rate, TICKS_PER_SECOND);
    }
    options->max_per_address = (int)per_address;
    options->ticks_per_frame = (int)(TICKS_PER_SECOND / rate);
    const char *key = options->admin_key;
    return key == NULL || (key[0] != '\0' && strlen(key) <= MAX_KEY_BYTES) ||
           FAIL(error, "usage", "--admin-key must have 1 to %d bytes", MAX_KEY_BYTES);
}

enum exit_status serve_main(int argc, char **argv)
{
    struct server_options options = {.listen = "127.0.0.1:8080",
                                     .store.folder = default_data_folder()};
    struct arguments given = {
        .max_per_address = "200", .frame_rate = "30", .keep_history = "all", .max_unsaved = "5m"};
    const struct flag flags[] = {
        {"listen", "HOST:PORT", "0.0.0.0:8080 lets other machines in; port 0 picks one",
         &options.listen},
        {"data", "DIR", "where rooms are saved", &options.store.folder},
        {"admin-key", "KEY", "makes its holder a host in every room", &options.admin_key},
        {"max-per-address", "N", "WebSockets from one address; 0 for no limit",
         &given.max_per_address},
        {"frame-rate", "N", "delta frames a second", &given.frame_rate},
        {"keep-history", "TIME", "how much of each room's play to keep, such as 12h",
         &given.keep_history},
        {"max-unsaved", "TIME", "how long play goes on while the disk fails", &given.max_unsaved},
        {0},
    };
    const struct usage usage = {
        .subcommand = "serve",
        .summary = "Hosts rooms that people draw in together, until SIGTERM or Ctrl+C.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (read_arguments(&given, &options, &error) && read_saving(&given, &options, &error) &&
        server_run(&options, &error)) {
        return EXIT_DONE;
    }
    return strcmp(error.code, "usage") == 0 ? report_usage(&usage, &error) : report_failure(&error);
}
