/* Writes one GIF, from frames that JavaScript puts in this module's memory. */
#include "render/gif.h"

#include "base/memory.h"
#include "export.h"

static struct gif *gif;
static struct surface frame;
static struct buffer written;

/* Returns the place for each frame's pixels. */
EXPORT(uint32_t *, begin, (int width, int height))
{
    gif = gif_create(&written);
    frame = (struct surface){width, height, allocate((size_t)width * height, PIXEL_SIZE)};
    return frame.pixels;
}

/* Returns how many bytes it has put at output(), as finish() does. */
EXPORT(size_t, add_frame, (void))
{
    written.size = 0;
    gif_add_frame(gif, &frame);
    return written.size;
}

EXPORT(size_t, finish, (void))
{
    written.size = 0;
    gif_finish(gif);
    return written.size;
}

EXPORT(const uint8_t *, output, (void))
{
    return written.data;
}
