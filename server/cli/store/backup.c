/* sandtable backup: copies a server's rooms, even while it runs. */
#include <stdio.h>

#include "cli/store/copying.h"
#include "cli/subcommands.h"

enum exit_status backup_main(int argc, char **argv)
{
    struct copy_options options = default_copy_options();
    const struct flag flags[] = {
        SOURCE_FLAGS(options.from),
        {"to", "DIR", "a new folder for the copy, which `serve --data` can use as it is",
         .text = &options.to.folder},
        {0},
    };
    const struct usage usage = {
        .subcommand = "backup",
        .summary =
            "Copies every room, as of one moment, and verifies the copy. The server need not stop.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct copy_totals totals;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (!check_target_folder(options.to.folder, &error) || !copy_rooms(&options, &totals, &error)) {
        return report_copy_error(&usage, &error);
    }
    print_copied(&options, &totals);
    if (totals.damages > 0) {
        puts("the copy lacks nothing, but the store is damaged: serve the copy in its place");
    }
    return EXIT_DONE;
}
