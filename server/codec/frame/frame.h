/* Binary frames, as docs/protocol.md defines them: a header, and a body of sections. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sim/picture.h"

enum frame_kind { FRAME_KEYFRAME = 1, FRAME_DELTA, FRAME_SNAPSHOT, FRAME_TURN };
enum frame_section {
    SECTION_CELLS = 1,
    SECTION_NODES,
    SECTION_LINKS,
    SECTION_BIRDS,
    SECTION_WIND,
    SECTION_CURSORS,
    SECTION_WORLD,
    SECTION_COMMANDS,
    SECTION_TURN, /* a whole frame, within a turn that bundles several */
    SECTION_HEAT,
    SECTION_HOLDS,
};

/* The span of a turn that has commands, and of one that has none. */
enum { TICKS_PER_BUSY_TURN = 2, TICKS_PER_QUIET_TURN = 6 };

/* The cells section is a list of these, each starting with the varint `count << OP_BITS | op`. */
enum cell_op { OP_KEEP, OP_FILL, OP_LITERAL, OP_SHIFT };
enum { OP_BITS = 2 };

struct frame_header {
    uint8_t kind;  /* an enum frame_kind, or one that this build does not know */
    bool deflated; /* the body is raw DEFLATE */
    uint64_t tick;
    uint64_t span;
    uint64_t checksum;
};

static inline bool frame_has_picture(const struct frame_header *header)
{
    return header->kind == FRAME_KEYFRAME || header->kind == FRAME_DELTA;
}

void frame_put_header(struct buffer *frame, const struct frame_header *header);

/* Splits a frame into its header and its body, which may still be deflated. Fails with
   "bad_frame". */
bool frame_read_header(struct bytes frame, struct frame_header *header, struct bytes *body,
                       struct error *error);

/* Fails with "bad_frame" unless the body is a list of whole sections. */
bool frame_check_sections(struct bytes body, struct error *error);

/* The contents of the body's first section with this tag; empty if it has none. */
struct bytes frame_section(struct bytes body, enum frame_section wanted);

/* The most bytes that an inflated body may have, for a picture of this size. */
size_t frame_body_limit(int width, int height);
