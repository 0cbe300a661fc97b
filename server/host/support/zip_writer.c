#include "host/support/zip_writer.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_HEADER = 0x04034b50,
    FILE_TRAILER = 0x08074b50,
    DIRECTORY_ENTRY = 0x02014b50,
    DIRECTORY_END = 0x06054b50,
    FILE_HEADER_AND_TRAILER_BYTES = 30 + 16,
    VERSION = 20,
    HAS_TRAILER = 1 << 3,
    MAX_GIGABYTES = 4,
};

static void put_pair(struct buffer *out, uint16_t first, uint16_t second)
{
    put_u32(out, first | (uint32_t)second << 16);
}

static void put_short(struct buffer *out, uint16_t value)
{
    put_u8(out, (uint8_t)value);
    put_u8(out, (uint8_t)(value >> 8));
}

struct zip_writer zip_writer_at(time_t moment)
{
    struct tm at;
    localtime_r(&moment, &at);
    const uint32_t date = (uint32_t)((at.tm_year - 80) * 512 + (at.tm_mon + 1) * 32 + at.tm_mday);
    const uint32_t time = (uint32_t)(at.tm_hour * 2048 + at.tm_min * 32 + at.tm_sec / 2);
    return (struct zip_writer){.date_and_time = date << 16 | time};
}

void zip_writer_free(struct zip_writer *zip)
{
    buffer_free(&zip->directory);
}

static void put_checksum_and_sizes(const struct zip_writer *zip, struct buffer *out)
{
    put_u32(out, zip->checksum);
    put_u32(out, zip->size);
    put_u32(out, zip->size);
}

/* What a file's header and its entry in the directory have in common. */
static void put_description(const struct zip_writer *zip, struct buffer *out)
{
    put_short(out, VERSION);
    put_pair(out, HAS_TRAILER, 0);
    put_u32(out, zip->date_and_time);
    put_checksum_and_sizes(zip, out);
    put_pair(out, (uint16_t)strlen(zip->name), 0);
}

void zip_begin_file(struct zip_writer *zip, struct buffer *out, const char *name)
{
    snprintf(zip->name, sizeof zip->name, "%s", name);
    zip->size = zip->checksum = 0;
    put_u32(out, FILE_HEADER);
    put_description(zip, out);
    put_bytes(out, zip->name, strlen(zip->name));
}

bool zip_note_contents(struct zip_writer *zip, struct bytes contents, struct error *error)
{
    if ((uint64_t)zip->offset + zip->size + contents.size > MAX_GIGABYTES * UINT64_C(1000000000)) {
        return FAIL(error, "too_large", "a ZIP file holds at most %d GB", MAX_GIGABYTES);
    }
    zip->checksum = libdeflate_crc32(zip->checksum, contents.data, contents.size);
    zip->size += (uint32_t)contents.size;
    return true;
}

void zip_end_file(struct zip_writer *zip, struct buffer *out)
{
    put_u32(out, FILE_TRAILER);
    put_checksum_and_sizes(zip, out);

    struct buffer *entry = &zip->directory;
    put_u32(entry, DIRECTORY_ENTRY);
    put_short(entry, VERSION);
    put_description(zip, entry);
    put_short(entry, 0); /* no comment, one disk, and no attributes */
    put_u64(entry, 0);
    put_u32(entry, zip->offset);
    put_bytes(entry, zip->name, strlen(zip->name));
    zip->offset += FILE_HEADER_AND_TRAILER_BYTES + (uint32_t)strlen(zip->name) + zip->size;
    zip->file_count++;
}

void zip_finish(const struct zip_writer *zip, struct buffer *out)
{
    put_bytes(out, zip->directory.data, zip->directory.size);
    put_u32(out, DIRECTORY_END);
    put_pair(out, 0, 0); /* one disk */
    put_pair(out, zip->file_count, zip->file_count);
    put_u32(out, (uint32_t)zip->directory.size);
    put_u32(out, zip->offset);
    put_short(out, 0); /* no comment */
}
