#include "net/relay/fragments.h"

#include "base/memory.h"

enum { PARTIAL_LIFE_MS = 10000 };

struct partial_packet {
    struct partial_packet *next;
    uint64_t sender;
    uint64_t serial;
    int64_t grown_ms;
    struct buffer bytes;
};

bool splitter_next(struct splitter *splitter, struct buffer *fragment)
{
    fragment->size = 0;
    put_u8(fragment, RELAY_VERSION);
    put_varint(fragment, splitter->sender);
    put_varint(fragment, splitter->serial);
    put_varint(fragment, splitter->packet.size);
    put_varint(fragment, splitter->offset);
    const size_t left = splitter->packet.size - splitter->offset;
    if (left == 0 || fragment->size >= splitter->fragment_bytes) {
        return false;
    }
    const size_t space = splitter->fragment_bytes - fragment->size;
    const size_t size = left < space ? left : space;
    put_bytes(fragment, &splitter->packet.data[splitter->offset], size);
    splitter->offset += size;
    return true;
}

static void free_partial(struct partial_packet *partial)
{
    if (partial != NULL) {
        buffer_free(&partial->bytes);
        free(partial);
    }
}

/* Takes out the sender's partial packet, if it has one, and drops those that nobody will finish. */
static struct partial_packet *take_partial(struct assembler *assembler, uint64_t sender,
                                           int64_t now_ms)
{
    struct partial_packet *found = NULL;
    for (struct partial_packet **link = &assembler->partials; *link != NULL;) {
        struct partial_packet *it = *link;
        if (it->sender == sender) {
            *link = it->next;
            found = it;
        } else if (now_ms - it->grown_ms > PARTIAL_LIFE_MS) {
            *link = it->next;
            free_partial(it);
        } else {
            link = &it->next;
        }
    }
    return found;
}

bool assembler_take(struct assembler *assembler, struct bytes fragment, int64_t now_ms,
                    void (*on_packet)(void *context, uint64_t sender, struct bytes packet),
                    void *context)
{
    struct reader reader = {.rest = fragment};
    const uint8_t version = get_u8(&reader);
    const uint64_t sender = get_varint(&reader);
    const uint64_t serial = get_varint(&reader);
    const size_t size = (size_t)get_at_most(&reader, MAX_PACKET_BYTES);
    const size_t offset = (size_t)get_at_most(&reader, MAX_PACKET_BYTES);
    if (reader.failed || version != RELAY_VERSION || sender == 0 ||
        offset + reader.rest.size > size) {
        return false;
    }
    struct partial_packet *it = take_partial(assembler, sender, now_ms);
    if (it != NULL && (it->serial != serial || it->bytes.size != offset)) {
        free_partial(it);
        it = NULL;
    }
    if (it == NULL && reader.rest.size == size) {
        on_packet(context, sender, reader.rest);
    } else if (it != NULL || offset == 0) {
        it = it != NULL ? it : allocate(1, sizeof *it);
        *it = (struct partial_packet){assembler->partials, sender, serial, now_ms, it->bytes};
        put_bytes(&it->bytes, reader.rest.data, reader.rest.size);
        if (it->bytes.size < size) {
            assembler->partials = it;
            return true;
        }
        on_packet(context, sender, buffer_bytes(&it->bytes));
    }
    free_partial(it);
    return true;
}

void assembler_free(struct assembler *assembler)
{
    while (assembler->partials != NULL) {
        struct partial_packet *first = assembler->partials;
        assembler->partials = first->next;
        free_partial(first);
    }
}
