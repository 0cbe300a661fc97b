#include "render/gif.h"

#include <limits.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "render/lzw.h"

enum { PALETTE_SIZE = 256, CHANNELS = 3, UNCHANGED = 0, CACHE_BITS = 12, FIRST_TOLERANCE = 24 };
enum { HAS_TRANSPARENT_INDEX = 0x01, STAYS_UNDER_NEXT = 0x04, HAS_OWN_PALETTE = 0x80 };

/* Each frame has its own, of only the pixels that changed. So colours are often exact. */
struct palette {
    uint8_t colors[PALETTE_SIZE][CHANNELS];
    int count;
    int tolerance; /* colours within this squared distance share a place */
    bool has_overflowed;
    struct {
        uint32_t pixel;
        uint8_t index;
    } cache[1 << CACHE_BITS];
};

struct gif {
    struct buffer *out;
    struct palette palette;
    uint32_t *shown; /* starts as zeroes, which no opaque pixel is */
    uint8_t *indices;
    int64_t frame_count;
};

struct gif *gif_create(struct buffer *out)
{
    struct gif *gif = allocate(1, sizeof *gif);
    gif->out = out;
    return gif;
}

static int distance_between(const uint8_t *one, const uint8_t *other)
{
    int sum = 0;
    for (int i = 0; i < CHANNELS; i++) {
        sum += (one[i] - other[i]) * (one[i] - other[i]);
    }
    return sum;
}

static uint8_t place_color(struct palette *palette, uint32_t pixel)
{
    uint8_t color[PIXEL_SIZE];
    memcpy(color, &pixel, sizeof color);
    int nearest = 0;
    int least = INT_MAX;
    for (int i = UNCHANGED + 1; i < palette->count && least > 0; i++) {
        const int distance = distance_between(palette->colors[i], color);
        if (distance < least) {
            nearest = i;
            least = distance;
        }
    }
    if (least > palette->tolerance && palette->count == PALETTE_SIZE) {
        palette->has_overflowed = true;
    } else if (least > palette->tolerance) {
        nearest = palette->count++;
        memcpy(palette->colors[nearest], color, CHANNELS);
    }
    return (uint8_t)nearest;
}

static uint8_t index_of(struct palette *palette, uint32_t pixel)
{
    const uint32_t slot = pixel * 0x9E3779B1U >> (32 - CACHE_BITS);
    if (palette->cache[slot].pixel != pixel) {
        palette->cache[slot].pixel = pixel;
        palette->cache[slot].index = place_color(palette, pixel);
    }
    return palette->cache[slot].index;
}

/* False if the palette is too small at this tolerance. */
static bool index_changes(struct gif *gif, const struct surface *frame, int tolerance)
{
    struct palette *palette = &gif->palette;
    *palette = (struct palette){.count = UNCHANGED + 1, .tolerance = tolerance};
    for (size_t i = 0; i < (size_t)frame->width * frame->height && !palette->has_overflowed; i++) {
        const uint32_t pixel = frame->pixels[i];
        gif->indices[i] = pixel == gif->shown[i] ? UNCHANGED : index_of(palette, pixel);
    }
    return !palette->has_overflowed;
}

static void put_u16(struct buffer *out, int value)
{
    put_u8(out, (uint8_t)value);
    put_u8(out, (uint8_t)(value >> 8));
}

static void start(struct gif *gif, const struct surface *frame)
{
    static const char loop_for_ever[] = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
    gif->shown = allocate((size_t)frame->width * frame->height, PIXEL_SIZE);
    gif->indices = allocate((size_t)frame->width * frame->height, 1);
    put_bytes(gif->out, "GIF89a", 6);
    put_u16(gif->out, frame->width);
    put_u16(gif->out, frame->height);
    put_bytes(gif->out, "\x70\0\0", 3); /* 8 bits a channel, no shared palette, square pixels */
    put_bytes(gif->out, loop_for_ever, sizeof loop_for_ever);
}

/* GIF counts in hundredths of a second, so delays differ a little and add up to the true time. */
static int delay_of(int64_t frame)
{
    return (int)((frame + 1) * 100 / GIF_FRAMES_PER_SECOND - frame * 100 / GIF_FRAMES_PER_SECOND);
}

static void put_frame_control(struct buffer *out, int delay)
{
    put_bytes(out, "\x21\xF9\x04", 3);
    put_u8(out, STAYS_UNDER_NEXT | HAS_TRANSPARENT_INDEX);
    put_u16(out, delay);
    put_u8(out, UNCHANGED);
    put_u8(out, 0);
}

static void put_image(struct gif *gif, const struct surface *frame)
{
    int depth = 2;
    while (1 << depth < gif->palette.count) {
        depth++;
    }
    put_u8(gif->out, ',');
    put_u32(gif->out, 0); /* left and top */
    put_u16(gif->out, frame->width);
    put_u16(gif->out, frame->height);
    put_u8(gif->out, (uint8_t)(HAS_OWN_PALETTE | (depth - 1)));
    put_bytes(gif->out, gif->palette.colors, (size_t)CHANNELS << depth);
    lzw_compress(gif->out, (struct bytes){gif->indices, (size_t)frame->width * frame->height},
                 depth);
}

void gif_add_frame(struct gif *gif, const struct surface *frame)
{
    if (gif->frame_count == 0) {
        start(gif, frame);
    }
    /* Glow makes thousands of colours, and those met first must not take every place. */
    int tolerance = 0;
    while (!index_changes(gif, frame, tolerance)) {
        tolerance = max_int(tolerance * 2, FIRST_TOLERANCE);
    }
    memcpy(gif->shown, frame->pixels, (size_t)frame->width * frame->height * PIXEL_SIZE);
    put_frame_control(gif->out, delay_of(gif->frame_count++));
    put_image(gif, frame);
}

void gif_finish(struct gif *gif)
{
    if (gif->frame_count > 0) {
        put_u8(gif->out, ';');
    }
    free(gif->shown);
    free(gif->indices);
    free(gif);
}
