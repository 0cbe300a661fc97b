/* sandtable check: reads a whole store, and tells of any damage. */
#include <stdio.h>

#include "cli/store/copying.h"
#include "cli/subcommands.h"

enum exit_status check_main(int argc, char **argv)
{
    struct copy_options options = default_copy_options();
    const struct flag flags[] = {
        SOURCE_FLAGS(options.from),
        {0},
    };
    const struct usage usage = {
        .subcommand = "check",
        .summary = "Reads every room, and names those that are damaged, with the times. It changes "
                   "nothing, and the server need not stop.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct copy_totals totals;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (!copy_rooms(&options, &totals, &error)) {
        return report_copy_error(&usage, &error);
    }
    if (totals.damages > 0) {
        error_set(
            &error, "store_failed",
            "the store is damaged%s: \"sandtable salvage --to DIR\" copies %s into a sound one",
            totals.losses > 0 ? "" : ", though nothing is lost",
            totals.losses > 0 ? "the rest" : "it");
        return report_failure(&error);
    }
    printf("%s is sound, with %d %s\n",
           options.from.url != NULL ? "the database" : options.from.folder, totals.rooms,
           totals.rooms == 1 ? "room" : "rooms");
    return EXIT_DONE;
}
