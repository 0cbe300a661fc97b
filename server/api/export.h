/* From the inner types to the public ones. */
#pragma once

#include <sandtable/sandtable.h>

#include "base/error.h"
#include "sim/picture.h"

/* Copies `error` to `out`, unless that is NULL. Always false. */
bool export_error(struct st_error *out, const struct error *error);

struct st_picture export_picture(const struct picture *picture, uint64_t tick);
