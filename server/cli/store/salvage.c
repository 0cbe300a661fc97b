/* sandtable salvage: copies what is left of a damaged store into a sound one. */
#include <stdio.h>

#include "cli/store/copying.h"
#include "cli/subcommands.h"

enum exit_status salvage_main(int argc, char **argv)
{
    struct copy_options options = default_copy_options();
    const struct flag flags[] = {
        SOURCE_FLAGS(options.from),
        {"to", "DIR", "a new folder for the copy, which `serve --data` can use as it is",
         .text = &options.to.folder},
        {0},
    };
    const struct usage usage = {
        .subcommand = "salvage",
        .summary = "Copies all that damage has spared into a sound store, and says what is lost. "
                   "The damaged one stays as it is.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct copy_totals totals;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    options.accepts_loss = true;
    if (!check_target_folder(options.to.folder, &error) || !copy_rooms(&options, &totals, &error)) {
        return report_copy_error(&usage, &error);
    }
    print_copied(&options, &totals);
    puts("to use them, stop the server and start it with that folder as --data, and no --store");
    return EXIT_DONE;
}
