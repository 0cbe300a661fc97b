#include "render/gif.h"

#include <cgif.h>
#include <limits.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { PALETTE_SIZE = 256, CHANNELS = 3, UNCHANGED = 0, CACHE_BITS = 12, FIRST_TOLERANCE = 24 };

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
    CGIF *encoder; /* made with the first frame */
    struct palette palette;
    uint32_t *shown; /* starts as zeroes, which no opaque pixel is */
    uint8_t *indices;
    int64_t frame_count;
};

static int append(void *out, const uint8_t *data, size_t size)
{
    put_bytes(out, data, size);
    return 0;
}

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

static void start(struct gif *gif, const struct surface *frame)
{
    gif->shown = allocate((size_t)frame->width * frame->height, PIXEL_SIZE);
    gif->indices = allocate((size_t)frame->width * frame->height, 1);
    gif->encoder = cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES /* newer versions would merge frames that are alike */
        .genFlags = CGIF_GEN_KEEP_IDENT_FRAMES,
#endif
        .width = (uint16_t)frame->width,
        .height = (uint16_t)frame->height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = append,
        .pContext = gif->out,
    });
    if (gif->encoder == NULL) {
        abort();
    }
}

/* GIF counts in hundredths of a second, so delays differ a little and add up to the true time. */
static uint16_t delay_of(int64_t frame)
{
    return (uint16_t)((frame + 1) * 100 / GIF_FRAMES_PER_SECOND -
                      frame * 100 / GIF_FRAMES_PER_SECOND);
}

static bool check(int status, struct error *error)
{
    return status == CGIF_OK || FAIL(error, "gif_failed", "cannot encode the GIF (%d)", status);
}

bool gif_add_frame(struct gif *gif, const struct surface *frame, struct error *error)
{
    if (gif->encoder == NULL) {
        start(gif, frame);
    }
    /* Glow makes thousands of colours, and those met first must not take every place. */
    int tolerance = 0;
    while (!index_changes(gif, frame, tolerance)) {
        tolerance = max_int(tolerance * 2, FIRST_TOLERANCE);
    }
    memcpy(gif->shown, frame->pixels, (size_t)frame->width * frame->height * PIXEL_SIZE);
    CGIF_FrameConfig config = {
        .pLocalPalette = gif->palette.colors[0],
        .numLocalPaletteEntries = (uint16_t)gif->palette.count,
        .pImageData = gif->indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | CGIF_FRAME_ATTR_HAS_SET_TRANS,
        .transIndex = UNCHANGED,
        .delay = delay_of(gif->frame_count++),
    };
    return check(cgif_addframe(gif->encoder, &config), error);
}

bool gif_finish(struct gif *gif, struct error *error)
{
    const int status = gif->encoder != NULL ? cgif_close(gif->encoder) : CGIF_OK;
    free(gif->shown);
    free(gif->indices);
    free(gif);
    return check(status, error);
}
