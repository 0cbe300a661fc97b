#include "codec/frame/frame.h"

enum { FLAG_DEFLATED = 1 };

void frame_put_header(struct buffer *frame, const struct frame_header *header)
{
    put_u8(frame, header->kind);
    put_u8(frame, header->deflated ? FLAG_DEFLATED : 0);
    put_varint(frame, header->tick);
    put_varint(frame, header->span);
    put_u64(frame, header->checksum);
}

bool frame_read_header(struct bytes frame, struct frame_header *header, struct bytes *body,
                       struct error *error)
{
    struct reader reader = {.rest = frame};
    header->kind = get_u8(&reader);
    const uint8_t flags = get_u8(&reader);
    header->deflated = (flags & FLAG_DEFLATED) != 0;
    header->tick = get_varint(&reader);
    header->span = get_varint(&reader);
    header->checksum = get_u64(&reader);
    *body = reader.rest;
    if (reader.failed) {
        return FAIL(error, "bad_frame", "the frame's header is cut short, or has a bad number");
    }
    return (flags & ~FLAG_DEFLATED) == 0 ||
           FAIL(error, "bad_frame", "the frame has unknown flags: 0x%02x", flags);
}

bool frame_check_sections(struct bytes body, struct error *error)
{
    struct reader reader = {.rest = body};
    struct bytes contents;
    for (uint8_t tag = 0; get_section(&reader, &tag, &contents);) {
    }
    return !reader.failed || FAIL(error, "bad_frame", "a section runs past the end of the frame");
}

struct bytes frame_section(struct bytes body, enum frame_section wanted)
{
    struct reader reader = {.rest = body};
    struct bytes contents;
    for (uint8_t tag = 0; get_section(&reader, &tag, &contents);) {
        if (tag == wanted) {
            return contents;
        }
    }
    return (struct bytes){0};
}

size_t frame_body_limit(int width, int height)
{
    /* The longest sensible list gives every cell an operation of its own. */
    enum { BYTES_PER_CELL = 2, OTHER_SECTIONS = 1 << 20 };
    return (size_t)width * (size_t)height * BYTES_PER_CELL + OTHER_SECTIONS;
}
