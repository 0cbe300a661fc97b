/* Copying any store into a new one of either kind. Backing up, migrating, salvaging and checking
   are all this, with different options. */
#pragma once

#include "store/copy/options.h"

/* Copies the source as of one moment, without changing it, and reads the copy back. Unless all of
   that works, there is no copy. */
bool store_copy(const struct copy_options *options, struct copy_totals *totals,
                struct error *error);
