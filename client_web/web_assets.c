#include "web_assets.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

bool web_asset_find(const char *name, struct web_asset *asset)
{
    for (size_t i = 0; i < web_asset_count; i++) {
        if (strcmp(name, web_assets[i].name) == 0) {
            *asset = web_assets[i];
            return true;
        }
    }
    return false;
}

/* The modules are among the files, so this also changes with the way that worlds step. */
uint64_t web_assets_build(void)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < web_asset_count; i++) {
        const struct bytes contents = web_assets[i].contents;
        hash = XXH3_64bits_withSeed(contents.data, contents.size, hash);
    }
    return hash;
}
