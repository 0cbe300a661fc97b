/* Writing and reading little-endian fields. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A view of bytes that someone else owns. */
struct bytes {
    const uint8_t *data;
    size_t size;
};

struct bytes bytes_of_string(const char *text);

/* Bytes that grow as they are written. All zeroes is an empty buffer; `size = 0` reuses one. */
struct buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
};

void buffer_free(struct buffer *buffer);
struct bytes buffer_bytes(const struct buffer *buffer);

/* Adds `size` bytes for the caller to fill, and returns the first. */
uint8_t *buffer_extend(struct buffer *buffer, size_t size);

void put_bytes(struct buffer *buffer, const void *data, size_t size);
void put_u8(struct buffer *buffer, uint8_t value);
void put_u32(struct buffer *buffer, uint32_t value);
void put_u64(struct buffer *buffer, uint64_t value);
void put_varint(struct buffer *buffer, uint64_t value);   /* unsigned LEB128, below 2^53 */
void put_signed(struct buffer *buffer, int32_t value);    /* a zigzag varint */
void put_string(struct buffer *buffer, const char *text); /* a varint length, then the bytes */

/* A section is a tag, a varint length and that many bytes. section_begin() returns the mark that
   section_end() takes once the contents are written. A section left empty is taken out again. */
size_t section_begin(struct buffer *buffer, uint8_t tag);
void section_end(struct buffer *buffer, size_t mark);

/* Reading past the end, or a number out of range, yields zeroes and sets `failed` for good. So a
   parser reads a group of fields and checks once. */
struct reader {
    struct bytes rest;
    bool failed;
};

struct bytes get_bytes(struct reader *reader, uint64_t size);
uint8_t get_u8(struct reader *reader);
uint32_t get_u32(struct reader *reader);
uint64_t get_u64(struct reader *reader);
uint64_t get_varint(struct reader *reader);
int get_at_most(struct reader *reader, int limit); /* a varint from 0 to `limit` */
int32_t get_signed(struct reader *reader);
void get_string(struct reader *reader, char *text, size_t text_size);

/* Reads the next section. False at the end of the input, and on failure. */
bool get_section(struct reader *reader, uint8_t *tag, struct bytes *contents);
