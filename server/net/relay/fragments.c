#include "net/relay/fragments.h"

#include "base/memory.h"

enum { FRAGMENT_LIFE_MS = 10000 };

struct fragment {
    struct fragment *next;
    uint64_t sender;
    uint64_t serial;
    int64_t grown_ms;
    struct buffer bytes;
};

bool splitter_next(struct splitter *splitter, struct buffer *piece)
{
    piece->size = 0;
    put_u8(piece, RELAY_VERSION);
    put_varint(piece, splitter->sender);
    put_varint(piece, splitter->serial);
    put_varint(piece, splitter->packet.size);
    put_varint(piece, splitter->offset);
    const size_t left = splitter->packet.size - splitter->offset;
    if (left == 0 || piece->size >= splitter->piece_bytes) {
        return false;
    }
    const size_t space = splitter->piece_bytes - piece->size;
    const size_t size = left < space ? left : space;
    put_bytes(piece, &splitter->packet.data[splitter->offset], size);
    splitter->offset += size;
    return true;
}

static void free_fragment(struct fragment *fragment)
{
    if (fragment != NULL) {
        buffer_free(&fragment->bytes);
        free(fragment);
    }
}

/* Takes out the sender's fragment, if it has one, and drops those that nobody will finish. */
static struct fragment *take_fragment(struct assembler *assembler, uint64_t sender, int64_t now_ms)
{
    struct fragment *found = NULL;
    for (struct fragment **link = &assembler->fragments; *link != NULL;) {
        struct fragment *it = *link;
        if (it->sender == sender) {
            *link = it->next;
            found = it;
        } else if (now_ms - it->grown_ms > FRAGMENT_LIFE_MS) {
            *link = it->next;
            free_fragment(it);
        } else {
            link = &it->next;
        }
    }
    return found;
}

bool assembler_take(struct assembler *assembler, struct bytes piece, int64_t now_ms,
                    void (*on_packet)(void *context, uint64_t sender, struct bytes packet),
                    void *context)
{
    struct reader reader = {.rest = piece};
    const uint8_t version = get_u8(&reader);
    const uint64_t sender = get_varint(&reader);
    const uint64_t serial = get_varint(&reader);
    const size_t size = (size_t)get_at_most(&reader, MAX_PACKET_BYTES);
    const size_t offset = (size_t)get_at_most(&reader, MAX_PACKET_BYTES);
    if (reader.failed || version != RELAY_VERSION || sender == 0 ||
        offset + reader.rest.size > size) {
        return false;
    }
    struct fragment *it = take_fragment(assembler, sender, now_ms);
    if (it != NULL && (it->serial != serial || it->bytes.size != offset)) {
        free_fragment(it);
        it = NULL;
    }
    if (it == NULL && reader.rest.size == size) {
        on_packet(context, sender, reader.rest);
    } else if (it != NULL || offset == 0) {
        it = it != NULL ? it : allocate(1, sizeof *it);
        *it = (struct fragment){assembler->fragments, sender, serial, now_ms, it->bytes};
        put_bytes(&it->bytes, reader.rest.data, reader.rest.size);
        if (it->bytes.size < size) {
            assembler->fragments = it;
            return true;
        }
        on_packet(context, sender, buffer_bytes(&it->bytes));
    }
    free_fragment(it);
    return true;
}

void assembler_free(struct assembler *assembler)
{
    while (assembler->fragments != NULL) {
        struct fragment *first = assembler->fragments;
        assembler->fragments = first->next;
        free_fragment(first);
    }
}
