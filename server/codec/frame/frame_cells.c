#include "codec/frame/frame_cells.h"

#include <inttypes.h>
#include <string.h>

/* A walk over the picture that a frame builds. */
struct walk {
    const struct picture *before; /* NULL for a keyframe, which builds on an all-empty picture */
    struct picture *after;
    size_t at;
};

/* Takes the next `count` cells from the previous picture, `rows` above. */
static bool copy_cells(const struct walk *walk, size_t count, int rows, struct error *error)
{
    const int64_t source = (int64_t)walk->at - (int64_t)rows * walk->after->width;
    if (source < 0 || (size_t)source + count > picture_size(walk->after)) {
        return FAIL(error, "bad_frame", "a shift by %d rows at cell %zu reads outside the picture",
                    rows, walk->at);
    }
    uint8_t *cells = &walk->after->cells[walk->at];
    if (walk->before != NULL) {
        memcpy(cells, &walk->before->cells[source], count);
    } else {
        memset(cells, 0, count);
    }
    return true;
}

static bool apply_operation(struct walk *walk, struct reader *reader, struct error *error)
{
    static const uint8_t operand_sizes[] = {[OP_KEEP] = 0, [OP_FILL] = 1, [OP_SHIFT] = 1};
    const uint64_t head = get_varint(reader);
    const enum cell_op op = head & ((1U << OP_BITS) - 1);
    const uint64_t count = head >> OP_BITS;
    const struct bytes operand = get_bytes(reader, op == OP_LITERAL ? count : operand_sizes[op]);
    if (reader->failed) {
        return FAIL(error, "bad_frame", "the operation at cell %zu is cut short", walk->at);
    }
    const size_t left = picture_size(walk->after) - walk->at;
    if (count == 0 || count > left) {
        return FAIL(error, "bad_frame", "a run of %" PRIu64 " at cell %zu, with %zu cells left",
                    count, walk->at, left);
    }
    uint8_t *cells = &walk->after->cells[walk->at];
    if (op == OP_FILL) {
        memset(cells, operand.data[0], count);
    } else if (op == OP_LITERAL) {
        memcpy(cells, operand.data, count);
    } else if (!copy_cells(walk, count, op == OP_SHIFT ? (int8_t)operand.data[0] : 0, error)) {
        return false;
    }
    walk->at += count;
    return true;
}

static bool apply_operations(struct walk walk, struct bytes operations, struct error *error)
{
    for (struct reader reader = {.rest = operations}; reader.rest.size > 0;) {
        if (!apply_operation(&walk, &reader, error)) {
            return false;
        }
    }
    return copy_cells(&walk, picture_size(walk.after) - walk.at, 0, error);
}

/* Leaves `*cells` all zeroes if the body has no such section. */
static bool find_cells(struct bytes body, struct bytes *cells, struct error *error)
{
    struct reader reader = {.rest = body};
    struct bytes contents;
    int found = 0;
    *cells = (struct bytes){0};
    for (uint8_t tag = 0; get_section(&reader, &tag, &contents);) {
        if (tag == SECTION_CELLS) {
            *cells = contents;
            found++;
        }
    }
    return found <= 1 || FAIL(error, "bad_frame", "the frame has %d cells sections", found);
}

bool frame_apply_cells(const struct picture *before, struct picture *after, struct bytes body,
                       struct error *error)
{
    struct bytes cells;
    return find_cells(body, &cells, error) &&
           apply_operations((struct walk){.before = before, .after = after}, cells, error);
}
