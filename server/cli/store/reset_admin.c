/* sandtable reset-admin: voids an admin's link that is lost or has got out. */
#include <stdio.h>
#include <string.h>

#include "cli/options/data_folder.h"
#include "cli/options/flags.h"
#include "cli/options/service_urls.h"
#include "cli/subcommands.h"
#include "host/admin_key.h"

enum exit_status reset_admin_main(int argc, char **argv)
{
    struct store_options store = {.folder = default_data_folder()};
    const struct flag flags[] = {
        {"data", "DIR", "the server's folder", .text = &store.folder},
        {"store", "URL", "its PostgreSQL, if it has one", .text = &store.url},
        {0},
    };
    const struct usage usage = {
        .subcommand = "reset-admin",
        .summary = "Voids the admin's link, so that the next start gives a new one. Stop the "
                   "server first.",
        .flags = flags,
        .from_environment = true,
    };
    enum exit_status status = EXIT_DONE;
    struct error error;
    if (!flags_parse(&usage, argc, argv, &status)) {
        return status;
    }
    if (check_data_folder(store.folder, &error) && check_store_url(store.url, &error) &&
        admin_key_reset(&store, &error)) {
        puts("the admin's link is void: the next start gives a new one");
        return EXIT_DONE;
    }
    return strcmp(error.code, "usage") == 0 ? report_usage(&usage, &error) : report_failure(&error);
}
