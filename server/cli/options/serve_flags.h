/* What `sandtable serve` can be told. */
#pragma once

#include "cli/options/flags.h"
#include "host/server.h"

/* Fills in the options from the defaults, the environment and the flags. False if the program
   should end with `*status`: the help or a complaint has then been printed. */
bool read_serve_flags(int argc, char **argv, struct server_options *options,
                      enum exit_status *status);
