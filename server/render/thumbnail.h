/* A small PNG of a world. Not part of the WebAssembly build. */
#pragma once

#include "base/bytes.h"
#include "sim/figures.h"
#include "sim/world.h"

enum { THUMBNAIL_WIDTH = 400, THUMBNAIL_HEIGHT = 225 };

/* A copy of all that shows of a world. It is quick to take, and any thread can then draw it. */
struct portrait {
    struct picture picture;
    struct figures figures;
    uint64_t tick;
    struct material materials[MATERIAL_IDS];
};

/* Fills a portrait that came from allocate(). */
void portrait_take(struct portrait *portrait, struct world *world);
void portrait_destroy(struct portrait *portrait);

/* Appends the portrait, shrunk by the least whole factor that makes it fit the size above. */
bool thumbnail_write(struct buffer *png, const struct portrait *portrait, struct error *error);
