/* What the subcommands that copy or check a store have in common. */
#pragma once

#include "cli/options/flags.h"
#include "store/copy/copy.h"

/* The flags that name a server's store, as `serve` has them. */
#define SOURCE_FLAGS(place)                                                   \
    {"data", "DIR", "the server's folder", .text = &(place).folder},          \
    {                                                                         \
        "store", "URL", "its PostgreSQL, if it has one", .text = &(place).url \
    }

/* Options with the default folder as their source. Damage is told on standard output. */
struct copy_options default_copy_options(void);

/* Fails with "usage" unless --to names a folder. */
bool check_target_folder(const char *folder, struct error *error);

/* Checks the flags' values, and then does as store_copy(). */
bool copy_rooms(const struct copy_options *options, struct copy_totals *totals,
                struct error *error);

/* Says how many rooms a new folder has been given, and from where. */
void print_copied(const struct copy_options *options, const struct copy_totals *totals);

enum exit_status report_copy_error(const struct usage *usage, const struct error *error);
