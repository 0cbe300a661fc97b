/* The web client's files, compiled into the binary. */
#pragma once

#include "base/bytes.h"

struct web_asset {
    const char *name;
    const char *content_type;
    struct bytes contents;
    struct bytes gzipped;
};

/* bundle.cmake writes these. */
extern const struct web_asset web_assets[];
extern const size_t web_asset_count;

/* Finds a file by its name, such as "room.js" or "room.html". */
bool web_asset_find(const char *name, struct web_asset *asset);

/* A hash of all the files. A page that was served by another build must be loaded again. */
uint64_t web_assets_build(void);
