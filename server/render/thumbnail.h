/* A small PNG of a world. Not part of the WebAssembly build. */
#pragma once

#include "base/bytes.h"
#include "render/renderer.h"
#include "sim/figures.h"
#include "sim/world.h"

enum { THUMBNAIL_WIDTH = 400, THUMBNAIL_HEIGHT = 225 };

/* A copy of all that shows of a world. It is quick to take, and any thread can then draw it. */
struct thumbnail_source {
    struct picture picture;
    struct heat_picture heat;
    struct figures figures;
    uint64_t tick;
    struct material materials[MATERIAL_IDS];
};

/* Fills a source that came from allocate(). */
void thumbnail_source_take(struct thumbnail_source *source, struct world *world);
void thumbnail_source_destroy(struct thumbnail_source *source);

static inline struct render_input thumbnail_source_input(const struct thumbnail_source *source)
{
    return (struct render_input){&source->picture, &source->heat, source->tick, VIEW_MATERIALS};
}

/* Appends the PNG, shrunk by the least whole factor that makes it fit the size above. */
bool thumbnail_write(struct buffer *png, const struct thumbnail_source *source,
                     struct error *error);

/* Likewise, for a smaller box of the same shape. */
bool thumbnail_write_within(struct buffer *png, const struct thumbnail_source *source, int width,
                            struct error *error);
