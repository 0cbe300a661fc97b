#include "base/bytes.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

enum { VARINT_BITS = 53, VARINT_MAX_SIZE = 8 };

struct bytes bytes_of_string(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){buffer->data, buffer->size};
}

inline uint8_t *buffer_extend(struct buffer *buffer, size_t size)
{
    /* Most writes are of a byte or two, so the call is worth sparing. */
    if (buffer->size + size >= buffer->capacity) {
        buffer->data = reserve(buffer->data, &buffer->capacity, buffer->size + size, 1);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void put_bytes(struct buffer *buffer, const void *data, size_t size)
{
    if (size > 0) {
        memcpy(buffer_extend(buffer, size), data, size);
    }
}

static void put_little_endian(struct buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *out = buffer_extend(buffer, size);
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
}

void put_u8(struct buffer *buffer, uint8_t value)
{
    put_little_endian(buffer, value, 1);
}

void put_u32(struct buffer *buffer, uint32_t value)
{
    put_little_endian(buffer, value, 4);
}

void put_u64(struct buffer *buffer, uint64_t value)
{
    put_little_endian(buffer, value, 8);
}

static size_t write_varint(uint8_t out[VARINT_MAX_SIZE], uint64_t value)
{
    assert(value >> VARINT_BITS == 0);
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        out[size++] = (uint8_t)(value | 0x80);
    }
    out[size++] = (uint8_t)value;
    return size;
}

void put_varint(struct buffer *buffer, uint64_t value)
{
    const size_t size = write_varint(buffer_extend(buffer, VARINT_MAX_SIZE), value);
    buffer->size -= VARINT_MAX_SIZE - size;
}

void put_signed(struct buffer *buffer, int32_t value)
{
    const uint32_t doubled = (uint32_t)value << 1;
    put_varint(buffer, value < 0 ? ~doubled : doubled);
}

void put_string(struct buffer *buffer, const char *text)
{
    put_varint(buffer, strlen(text));
    put_bytes(buffer, text, strlen(text));
}

size_t section_begin(struct buffer *buffer, uint8_t tag)
{
    put_u8(buffer, tag);
    return buffer->size;
}

void section_end(struct buffer *buffer, size_t mark)
{
    const size_t size = buffer->size - mark;
    if (size == 0) {
        buffer->size--;
        return;
    }
    uint8_t length[VARINT_MAX_SIZE];
    const size_t length_size = write_varint(length, size);
    buffer_extend(buffer, length_size);
    memmove(buffer->data + mark + length_size, buffer->data + mark, size);
    memcpy(buffer->data + mark, length, length_size);
}

static int give_up(struct reader *reader)
{
    *reader = (struct reader){.failed = true};
    return 0;
}

struct bytes get_bytes(struct reader *reader, uint64_t size)
{
    if (size > reader->rest.size) {
        give_up(reader);
        return (struct bytes){0};
    }
    const struct bytes taken = {reader->rest.data, (size_t)size};
    if (size > 0) {
        reader->rest.data += size;
        reader->rest.size -= taken.size;
    }
    return taken;
}

static uint64_t get_little_endian(struct reader *reader, size_t size)
{
    const struct bytes field = get_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < field.size; i++) {
        value |= (uint64_t)field.data[i] << (8 * i);
    }
    return value;
}

uint8_t get_u8(struct reader *reader)
{
    return (uint8_t)get_little_endian(reader, 1);
}

uint32_t get_u32(struct reader *reader)
{
    return (uint32_t)get_little_endian(reader, 4);
}

uint64_t get_u64(struct reader *reader)
{
    return get_little_endian(reader, 8);
}

uint64_t get_varint(struct reader *reader)
{
    uint64_t value = 0;
    for (int i = 0; i < VARINT_MAX_SIZE; i++) {
        const uint8_t byte = get_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << (7 * i);
        if (reader->failed || value >> VARINT_BITS != 0) {
            break;
        }
        if (byte < 0x80) {
            return value;
        }
    }
    return give_up(reader);
}

int get_at_most(struct reader *reader, int limit)
{
    const uint64_t value = get_varint(reader);
    return value > (uint64_t)limit ? give_up(reader) : (int)value;
}

int32_t get_signed(struct reader *reader)
{
    const uint64_t value = get_varint(reader);
    if (value > UINT32_MAX) {
        return give_up(reader);
    }
    return (int32_t)((value & 1) != 0 ? ~(value >> 1) : value >> 1);
}

void get_string(struct reader *reader, char *text, size_t text_size)
{
    const struct bytes field = get_bytes(reader, get_at_most(reader, (int)text_size - 1));
    if (field.size > 0) {
        memcpy(text, field.data, field.size);
    }
    text[field.size] = '\0';
}

bool get_section(struct reader *reader, uint8_t *tag, struct bytes *contents)
{
    if (reader->rest.size == 0) {
        return false;
    }
    *tag = get_u8(reader);
    *contents = get_bytes(reader, get_varint(reader));
    return !reader->failed;
}
