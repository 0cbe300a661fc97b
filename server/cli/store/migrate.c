/* sandtable migrate: copies a data folder into PostgreSQL, or PostgreSQL into a data folder. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/store/copying.h"
#include "cli/subcommands.h"

static void tell_of_room(const struct stored_room *room)
{
    printf("room \"%s\": ticks %" PRIu64 " to %" PRIu64 " verified\n", room->name, room->first_tick,
           room->last_tick);
    fflush(stdout);
}

/* --store is the target, unless --to names another. */
static bool choose_direction(struct copy_options *options, struct error *error)
{
    if (options->to.url == NULL) {
        return FAIL(error, "usage", "--store must name the database to %s",
                    options->to.folder != NULL ? "leave" : "fill");
    }
    if (options->to.folder == NULL) {
        return true;
    }
    options->from.url = options->to.url;
    options->to.url = NULL;
    return check_target_folder(options->to.folder, error);
}

enum exit_status migrate_main(int argc, char **argv)
{
    struct copy_options options = default_copy_options();
    const struct flag flags[] = {
        {"data", "DIR", "the server's folder, which keeps its rooms", .text = &options.from.folder},
        {"store", "URL", "the database: postgres://USER:PASSWORD@HOST/DATABASE",
         .text = &options.to.url},
        {"to", "DIR", "go the other way: from --store into this new folder",
         .text = &options.to.folder},
        {0},
    };
    const struct usage usage = {
        .subcommand = "migrate",
        .summary = "Copies every room into a PostgreSQL that has none, or back into SQLite, and "
                   "plays each history there to verify it. Stop the server first.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct copy_totals totals;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    options.is_move = true;
    options.on_played = tell_of_room;
    if (!choose_direction(&options, &error) || !copy_rooms(&options, &totals, &error)) {
        return report_copy_error(&usage, &error);
    }
    puts(options.to.url != NULL
             ? "all is in PostgreSQL: start the server with this --store"
             : "all is in SQLite: start the server with that folder as --data, and no --store");
    return EXIT_DONE;
}
