/* Whole files. An error names the path and the system's reason. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Appends the file to `contents`, unless it is larger than `limit_mib`. */
bool file_read(const char *path, int limit_mib, struct buffer *contents, struct error *error);

bool file_write(const char *path, struct bytes contents, struct error *error);
