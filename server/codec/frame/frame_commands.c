#include "codec/frame/frame_commands.h"

#include <string.h>

/* The section's first byte. */
enum { KEEPS_TRAILS, CLEARS_TRAILS };

void turn_writer_free(struct turn_writer *writer)
{
    buffer_free(&writer->commands);
}

void turn_writer_add(struct turn_writer *writer, uint64_t offset, int player,
                     const struct command *command)
{
    if (writer->commands.size == 0) {
        put_u8(&writer->commands, writer->has_trails ? KEEPS_TRAILS : CLEARS_TRAILS);
        writer->has_trails = true;
    }
    const int sender = player % TURN_TRAILS;
    put_varint(&writer->commands, (offset - writer->offset) * TURN_TRAILS + (uint64_t)sender);
    writer->offset = offset;
    command_write(&writer->commands, command, &writer->trails[sender]);
}

void turn_writer_finish(struct turn_writer *writer, struct buffer *body)
{
    const size_t mark = section_begin(body, SECTION_COMMANDS);
    put_bytes(body, writer->commands.data, writer->commands.size);
    section_end(body, mark);
    writer->commands.size = 0;
    writer->offset = 0;
}

void turn_writer_restart(struct turn_writer *writer)
{
    *writer = (struct turn_writer){.commands = writer->commands};
    writer->commands.size = 0;
}

/* A number that is cut short leaves the reader failed, and the command after it says so. */
static void look_ahead(struct turn_reader *reader)
{
    reader->has_next = reader->in.rest.size > 0;
    if (reader->has_next) {
        const uint64_t head = get_varint(&reader->in);
        reader->offset += head / TURN_TRAILS;
        reader->sender = (int)(head % TURN_TRAILS);
    }
}

void turn_reader_begin(struct turn_reader *reader, struct bytes body)
{
    reader->in = (struct reader){.rest = frame_section(body, SECTION_COMMANDS)};
    reader->offset = 0;
    if (reader->in.rest.size > 0 && get_u8(&reader->in) == CLEARS_TRAILS) {
        memset(reader->trails, 0, sizeof reader->trails);
    }
    look_ahead(reader);
}

bool turn_reader_next(struct turn_reader *reader, struct command *command, struct error *error)
{
    const bool is_read = command_read(&reader->in, command, &reader->trails[reader->sender], error);
    look_ahead(reader);
    return is_read;
}
