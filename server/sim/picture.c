#include "sim/picture.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

struct picture picture_create(int width, int height)
{
    return (struct picture){width, height, allocate((size_t)height, (size_t)width)};
}

struct picture picture_clone(const struct picture *picture)
{
    const struct picture clone = picture_create(picture->width, picture->height);
    memcpy(clone.cells, picture->cells, picture_size(picture));
    return clone;
}

void picture_free(struct picture *picture)
{
    free(picture->cells);
    *picture = (struct picture){0};
}

uint64_t picture_checksum(const struct picture *picture)
{
    return bytes_hash((struct bytes){picture->cells, picture_size(picture)});
}
