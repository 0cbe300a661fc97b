/* sandtable serve: hosts rooms until it is told to stop. */
#include <string.h>

#include "cli/options/serve_flags.h"
#include "cli/subcommands.h"

enum exit_status serve_main(int argc, char **argv)
{
    struct server_options options;
    enum exit_status status = EXIT_DONE;
    struct error error;
    if (!read_serve_flags(argc, argv, &options, &status) || server_run(&options, &error)) {
        return status;
    }
    return strcmp(error.code, "usage") == 0
               ? report_usage(&(struct usage){.subcommand = "serve"}, &error)
               : report_failure(&error);
}
