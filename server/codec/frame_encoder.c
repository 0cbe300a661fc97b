#include "codec/frame_encoder.h"

#include <string.h>

#include "base/memory.h"

enum { WORD = sizeof(uint64_t) };

struct encoder {
    struct buffer *body;
    const uint8_t *before;
    const uint8_t *after;
    ptrdiff_t width;
    ptrdiff_t size;
    ptrdiff_t written;
};

static void put_op(struct encoder *encoder, enum cell_op op, ptrdiff_t end)
{
    put_varint(encoder->body, (uint64_t)(end - encoder->written) << OP_BITS | op);
    encoder->written = end;
}

static void put_literal(struct encoder *encoder, ptrdiff_t end)
{
    const ptrdiff_t start = encoder->written;
    if (end > start) {
        put_op(encoder, OP_LITERAL, end);
        put_bytes(encoder->body, &encoder->after[start], end - start);
    }
}

static ptrdiff_t match(const uint8_t *a, const uint8_t *b, ptrdiff_t limit)
{
    ptrdiff_t n = 0;
    while (n + WORD <= limit && memcmp(a + n, b + n, WORD) == 0) {
        n += WORD;
    }
    while (n < limit && a[n] == b[n]) {
        n++;
    }
    return n;
}

static void encode(struct buffer *body, const struct picture *before, const struct picture *after)
{
    struct encoder encoder = {
        body, before->cells, after->cells, after->width, (ptrdiff_t)picture_size(after), 0};
    const size_t mark = section_begin(body, SECTION_CELLS);
    for (ptrdiff_t at = 0; at < encoder.size;) {
        const uint8_t *cells = &encoder.after[at];
        ptrdiff_t best = 1 + match(cells + 1, cells, encoder.size - at - 1);
        int shift = -1;
        for (int rows = 2; rows >= 0; rows--) {
            const ptrdiff_t source = at - rows * encoder.width;
            const ptrdiff_t count =
                source < 0 ? 0 : match(cells, &encoder.before[source], encoder.size - at);
            if (count >= best) {
                best = count;
                shift = rows;
            }
        }
        const bool is_rest_kept = shift == 0 && at + best == encoder.size;
        if (best >= WORD || at + best == encoder.size) {
            put_literal(&encoder, at);
            if (!is_rest_kept) {
                put_op(&encoder, shift < 0 ? OP_FILL : shift == 0 ? OP_KEEP : OP_SHIFT, at + best);
            }
            if (shift != 0) {
                put_u8(body, shift < 0 ? *cells : (uint8_t)shift);
            }
        }
        at += best;
    }
    section_end(body, mark);
}

void frame_put_keyframe_cells(struct buffer *body, const struct picture *picture)
{
    struct picture empty = picture_create(picture->width, picture->height);
    encode(body, &empty, picture);
    picture_free(&empty);
}

void frame_put_delta_cells(struct buffer *body, const struct picture *before,
                           const struct picture *after, struct row_range changed)
{
    if (changed.first < changed.end) {
        encode(body, before, after);
    }
}
