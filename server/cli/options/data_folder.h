#pragma once

#include "base/error.h"

/* What --data defaults to: this user's place for programs' data. NULL if the user has no home. */
const char *default_data_folder(void);

/* Fails with "usage" if --data is empty, or has neither a value nor a default. */
bool check_data_folder(const char *folder, struct error *error);
