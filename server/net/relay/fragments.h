/* Cuts a packet into pieces that NATS will carry, and joins them again. A piece is:

       u8      RELAY_VERSION, which covers all that nodes say to each other
       varint  sender, the packet's serial number, its size, and this piece's offset in it
       bytes */
#pragma once

#include "base/bytes.h"

enum { RELAY_VERSION = 1, MAX_PACKET_BYTES = 256 << 20 };

struct splitter {
    uint64_t sender;
    uint64_t serial;
    struct bytes packet;
    size_t piece_bytes; /* at most, with the header */
    size_t offset;
};

/* Replaces what `piece` held. False once there are no more. */
bool splitter_next(struct splitter *splitter, struct buffer *piece);

/* All zeroes is one that holds nothing. */
struct assembler {
    struct fragment *fragments; /* at most one of each sender */
};

/* Calls `on_packet` if the piece completes one. A packet that lacks a piece is dropped. False if
   this is no piece, or one of another version. */
bool assembler_take(struct assembler *assembler, struct bytes piece, int64_t now_ms,
                    void (*on_packet)(void *context, uint64_t sender, struct bytes packet),
                    void *context);

void assembler_free(struct assembler *assembler);
