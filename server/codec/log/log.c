#include "codec/log/log.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "codec/command_bytes.h"

/* An event's first byte holds its kind, and says which of the optional fields follow. */
enum {
    KIND_MASK = 0x0F,
    HAS_TICK = 0x10,   /* else the tick of the event before */
    HAS_SEQ = 0x20,    /* else one more than the sender's last */
    HAS_STROKE = 0x40, /* else the sender's last stroke */
    IS_ALONE = 0x80,   /* part of no stroke */
};

/* Players share these by their numbers' remainders, which at worst costs a few bytes. */
enum { SENDERS = 64 };

struct sender {
    int64_t seq;
    int64_t stroke;
    struct trail trail;
};

/* What writer and reader both know of the page so far. */
struct context {
    uint64_t tick;
    struct sender senders[SENDERS];
};

struct page_writer {
    struct page page;
    struct context context;
};

struct page_reader {
    struct reader in;
    uint64_t last_tick;
    struct context context;
};

static void start_page(struct page_writer *writer, uint64_t first_tick)
{
    *writer = (struct page_writer){.page.first_tick = first_tick, .context.tick = first_tick};
}

struct page_writer *page_writer_create(uint64_t first_tick)
{
    struct page_writer *writer = allocate(1, sizeof *writer);
    start_page(writer, first_tick);
    return writer;
}

void page_writer_destroy(struct page_writer *writer)
{
    if (writer != NULL) {
        buffer_free(&writer->page.events);
        free(writer);
    }
}

static uint8_t command_flags(const struct event *event, const struct sender *sender)
{
    const uint8_t seq = event->seq != sender->seq + 1 ? HAS_SEQ : 0;
    if (event->stroke == NO_STROKE) {
        return seq | IS_ALONE;
    }
    return seq | (event->stroke != sender->stroke ? HAS_STROKE : 0);
}

static void put_command(struct buffer *out, const struct event *event, uint8_t flags,
                        struct sender *sender)
{
    sender->seq = event->seq;
    if ((flags & HAS_SEQ) != 0) {
        put_varint(out, (uint64_t)event->seq);
    }
    if ((flags & HAS_STROKE) != 0) {
        sender->stroke = event->stroke;
        put_varint(out, (uint64_t)event->stroke);
    }
    command_write(out, &event->command, &sender->trail);
}

static void put_restore(struct buffer *out, const struct restore *restore)
{
    put_u8(out, (uint8_t)restore->cause);
    put_varint(out, restore->from_tick);
    put_varint(out, (uint64_t)restore->player);
    put_u64(out, (uint64_t)restore->first_seq);
    put_u64(out, (uint64_t)restore->last_seq);
    put_u64(out, (uint64_t)restore->stroke);
}

void page_writer_add(struct page_writer *writer, const struct event *event)
{
    assert(event->tick >= writer->context.tick && event->player >= 0);
    struct buffer *out = &writer->page.events;
    struct sender *sender = &writer->context.senders[event->player % SENDERS];
    const uint64_t wait = event->tick - writer->context.tick;
    const uint8_t flags = event->kind == EVENT_COMMAND ? command_flags(event, sender) : 0;
    writer->context.tick = event->tick;
    put_u8(out, (uint8_t)(event->kind | flags | (wait > 0 ? HAS_TICK : 0)));
    if (wait > 0) {
        put_varint(out, wait);
    }
    put_varint(out, (uint64_t)event->player);
    switch (event->kind) {
    case EVENT_COMMAND:
        put_command(out, event, flags, sender);
        break;
    case EVENT_RESTORE:
        put_restore(out, &event->restore);
        break;
    case EVENT_CHECK:
        put_u64(out, event->state_checksum);
        break;
    case EVENT_NAME:
        put_string(out, event->name);
        break;
    case EVENT_CURSOR:
        put_point(out, event->cursor, &sender->trail);
        break;
    }
}

size_t page_writer_size(const struct page_writer *writer)
{
    return writer->page.events.size;
}

struct page page_writer_finish(struct page_writer *writer, uint64_t last_tick)
{
    assert(last_tick >= writer->context.tick);
    struct page page = writer->page;
    page.last_tick = last_tick;
    start_page(writer, last_tick + 1);
    return page;
}

struct page_reader *page_reader_create(const struct page *page)
{
    struct page_reader *reader = allocate(1, sizeof *reader);
    reader->in.rest = buffer_bytes(&page->events);
    reader->last_tick = page->last_tick;
    reader->context.tick = page->first_tick;
    return reader;
}

void page_reader_destroy(struct page_reader *reader)
{
    free(reader);
}

static bool get_command(struct reader *in, struct event *event, uint8_t flags,
                        struct sender *sender, struct error *error)
{
    sender->seq = (flags & HAS_SEQ) != 0 ? (int64_t)get_varint(in) : sender->seq + 1;
    in->failed |= sender->seq > MAX_LOGGED_NUMBER;
    if ((flags & HAS_STROKE) != 0) {
        sender->stroke = (int64_t)get_varint(in);
    }
    event->seq = sender->seq;
    event->stroke = (flags & IS_ALONE) != 0 ? NO_STROKE : sender->stroke;
    return command_read(in, &event->command, &sender->trail, error);
}

static bool get_restore(struct reader *in, struct event *event, struct error *error)
{
    struct restore *restore = &event->restore;
    const uint8_t cause = get_u8(in);
    if (cause > RESTORE_MATERIALS) {
        return FAIL(error, "too_new", "a restore (%d) that this build lacks: upgrade Sandtable",
                    cause);
    }
    restore->cause = (enum restore_cause)cause;
    restore->from_tick = get_varint(in);
    restore->player = get_at_most(in, INT32_MAX);
    restore->first_seq = (int64_t)get_u64(in);
    restore->last_seq = (int64_t)get_u64(in);
    restore->stroke = (int64_t)get_u64(in);
    return true;
}

static bool get_fields(struct reader *in, struct event *event, uint8_t head, struct sender *sender,
                       struct error *error)
{
    switch (event->kind) {
    case EVENT_COMMAND:
        return get_command(in, event, head, sender, error);
    case EVENT_RESTORE:
        return get_restore(in, event, error);
    case EVENT_CHECK:
        event->state_checksum = get_u64(in);
        return true;
    case EVENT_NAME:
        get_string(in, event->name, sizeof event->name);
        return true;
    case EVENT_CURSOR:
        event->cursor = get_point(in, &sender->trail);
        return true;
    }
    return FAIL(error, "too_new", "an event (%d) that this build lacks: upgrade Sandtable",
                event->kind);
}

static bool get_event(struct page_reader *reader, struct event *event, struct error *error)
{
    struct reader *in = &reader->in;
    const uint8_t head = get_u8(in);
    event->kind = (enum event_kind)(head & KIND_MASK);
    event->tick = reader->context.tick += (head & HAS_TICK) != 0 ? get_varint(in) : 0;
    event->player = get_at_most(in, INT32_MAX);
    in->failed |= event->tick > reader->last_tick;
    return get_fields(in, event, head, &reader->context.senders[event->player % SENDERS], error) &&
           (!in->failed || FAIL(error, "bad_log", "an event is cut short or out of range"));
}

enum reading page_reader_next(struct page_reader *reader, struct event *event, struct error *error)
{
    if (reader->in.rest.size == 0 && !reader->in.failed) {
        return READ_END;
    }
    if (!get_event(reader, event, error)) {
        reader->in = (struct reader){.failed = true};
        error_prefix(error, "the log at tick %" PRIu64, reader->context.tick);
        return READ_FAILED;
    }
    return READ_OK;
}
