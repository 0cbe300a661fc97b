#include "export.h"

#include <stdio.h>

bool export_error(struct st_error *out, const struct error *error)
{
    if (out != NULL) {
        out->code = error->code;
        snprintf(out->message, sizeof out->message, "%s", error->message);
    }
    return false;
}

struct st_picture export_picture(const struct picture *picture, uint64_t tick)
{
    return (struct st_picture){picture->width, picture->height, tick, picture->cells};
}

uint64_t st_picture_checksum(const struct st_picture *picture)
{
    return picture_checksum(
        &(const struct picture){picture->width, picture->height, (uint8_t *)picture->cells});
}
