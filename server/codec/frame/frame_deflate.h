/* Frames with DEFLATE. Not part of the WebAssembly build: a browser inflates for itself. */
#pragma once

#include "codec/frame/frame.h"

/* A compressor's working memory, for one thread at a time. */
struct deflater;

struct deflater *deflater_create(void);
void deflater_destroy(struct deflater *deflater);

/* Appends a whole frame. Its body is deflated if that makes it smaller. */
void frame_pack(struct buffer *frame, struct deflater *deflater, struct frame_header header,
                struct bytes body);

/* Splits a frame, and replaces the contents of `body` with its inflated body, which may have at
   most `body_limit` bytes. */
bool frame_unpack(struct bytes frame, size_t body_limit, struct frame_header *header,
                  struct buffer *body, struct error *error);
