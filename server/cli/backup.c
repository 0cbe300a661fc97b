/* sandtable backup: copies a data folder's rooms, even while a server is using it. */
#include <string.h>

#include "cli/data_folder.h"
#include "cli/flags.h"
#include "cli/subcommands.h"
#include "store/store.h"

enum exit_status backup_main(int argc, char **argv)
{
    const char *folder = default_data_folder();
    const char *target = NULL;
    const struct flag flags[] = {
        {"data", "DIR", "the server's folder", .text = &folder},
        {"to", "DIR", "a new folder for the copy, which `serve --data` can use as it is",
         .text = &target},
        {0},
    };
    const struct usage usage = {
        .subcommand = "backup",
        .summary = "Copies every room, as of one moment. The server need not stop.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (check_data_folder(folder, &error) &&
        ((target != NULL && target[0] != '\0') ||
         FAIL(&error, "usage", "--to must name a folder for the copy")) &&
        store_back_up(folder, target, &error)) {
        return EXIT_DONE;
    }
    return strcmp(error.code, "usage") == 0 ? report_usage(&usage, &error) : report_failure(&error);
}
