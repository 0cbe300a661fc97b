/* Command-line flags, described once for parsing, for the environment and for --help. */
#pragma once

#include "cli/io/exit_status.h"
#include "cli/options/flag_values.h"

enum { MAX_FLAGS = 64 };

struct usage {
    const char *subcommand;
    const char *program; /* set instead by a program of its own, as in the benchmarks */
    const char *summary;
    const struct flag *flags; /* ends with a flag that has no name */
    const char **file;        /* takes the one FILE that is required, unless it is NULL */
    void (*print_more)(void); /* adds to the help, unless it is NULL */
    bool from_environment;    /* --admin-key is also SANDTABLE_ADMIN_KEY */
};

/* Sets the flags' values. False if the program should end with `*status`: the help or a complaint
   has then been printed. */
bool flags_parse(const struct usage *usage, int argc, char **argv, enum exit_status *status);

/* These print the error to standard error, and return EXIT_USAGE and EXIT_FAILED. */
enum exit_status report_usage(const struct usage *usage, const struct error *error);
enum exit_status report_failure(const struct error *error);
