#define XXH_INLINE_ALL
#include <xxhash.h>

#include "web_assets.h"

#define ASSET(name, content_type, symbol, ...) extern const struct bytes symbol;
#include "asset_list.inc"
#undef ASSET

/* The modules are among the files, so this also changes with the way that worlds step. */
uint64_t web_assets_build(void)
{
    uint64_t hash = 0;
#define ASSET(name, content_type, symbol, ...) \
    hash = XXH3_64bits_withSeed((symbol).data, (symbol).size, hash);
#include "asset_list.inc"
#undef ASSET
    return hash;
}
