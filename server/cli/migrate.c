/* sandtable migrate: copies a data folder into PostgreSQL. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/data_folder.h"
#include "cli/flags.h"
#include "cli/service_urls.h"
#include "cli/subcommands.h"
#include "store/store.h"

static void tell_of_room(const struct stored_room *room)
{
    printf("room \"%s\": ticks %" PRIu64 " to %" PRIu64 " verified\n", room->name, room->first_tick,
           room->last_tick);
    fflush(stdout);
}

enum exit_status migrate_main(int argc, char **argv)
{
    struct store_options store = {.folder = default_data_folder()};
    const struct flag flags[] = {
        {"data", "DIR", "the server's folder, which keeps its rooms", .text = &store.folder},
        {"store", "URL", "a database with no rooms: postgres://USER:PASSWORD@HOST/DATABASE",
         .text = &store.url},
        {0},
    };
    const struct usage usage = {
        .subcommand = "migrate",
        .summary = "Copies every room into PostgreSQL, and plays each history there to verify it. "
                   "Stop the server first.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (check_data_folder(store.folder, &error) &&
        (store.url != NULL || FAIL(&error, "usage", "--store must name the database to fill")) &&
        check_store_url(store.url, &error) &&
        (store_move(&store, tell_of_room, &error) || FAIL_AT(&error, "nothing was copied"))) {
        puts("all is in PostgreSQL: start the server with this --store");
        return EXIT_DONE;
    }
    return strcmp(error.code, "usage") == 0 ? report_usage(&usage, &error) : report_failure(&error);
}
