/* Cuts a packet into fragments that NATS will carry, and joins them again. A fragment is:

       u8      RELAY_VERSION, which covers all that nodes say to each other
       varint  sender, the packet's serial number, its size, and this fragment's offset in it
       bytes */
#pragma once

#include "base/bytes.h"

enum { RELAY_VERSION = 1, MAX_PACKET_BYTES = 256 << 20 };

struct splitter {
    uint64_t sender;
    uint64_t serial;
    struct bytes packet;
    size_t fragment_bytes; /* at most, with the header */
    size_t offset;
};

/* Replaces what `fragment` held. False once there are no more. */
bool splitter_next(struct splitter *splitter, struct buffer *fragment);

/* All zeroes is one that holds nothing. */
struct assembler {
    struct partial_packet *partials; /* at most one of each sender */
};

/* Calls `on_packet` if the fragment completes one. A packet that lacks a fragment is dropped. False
   if this is no fragment, or one of another version. */
bool assembler_take(struct assembler *assembler, struct bytes fragment, int64_t now_ms,
                    void (*on_packet)(void *context, uint64_t sender, struct bytes packet),
                    void *context);

void assembler_free(struct assembler *assembler);
