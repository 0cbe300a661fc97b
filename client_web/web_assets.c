#include "web_assets.h"

#include <string.h>

#include "base/memory.h"

/* CMake writes asset_list.inc: one ASSET() for each file that it embeds. */
#define ASSET(name, content_type, symbol) extern const struct bytes symbol, symbol##_gz;
#include "asset_list.inc"
#undef ASSET

static const struct {
    const char *name;
    const char *content_type;
    const struct bytes *contents;
    const struct bytes *gzipped;
} assets[] = {
#define ASSET(name, content_type, symbol) {name, content_type, &(symbol), &symbol##_gz},
#include "asset_list.inc"
#undef ASSET
};

bool web_asset_find(const char *name, struct web_asset *asset)
{
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        if (strcmp(name, assets[i].name) == 0) {
            *asset =
                (struct web_asset){assets[i].content_type, *assets[i].contents, *assets[i].gzipped};
            return true;
        }
    }
    return false;
}
