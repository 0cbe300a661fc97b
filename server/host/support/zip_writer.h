/* Writes a ZIP file a part at a time, without compression. A file's size and checksum follow it. */
#pragma once

#include <time.h>

#include "base/bytes.h"
#include "base/error.h"

enum { ZIP_NAME_SIZE = 32 };

struct zip_writer {
    uint32_t date_and_time; /* as MS-DOS has them */
    uint32_t offset;        /* of the present file's header */
    uint16_t file_count;
    struct buffer directory;
    char name[ZIP_NAME_SIZE]; /* the present file's */
    uint32_t size;
    uint32_t checksum;
};

struct zip_writer zip_writer_at(time_t moment);
void zip_writer_free(struct zip_writer *zip);

void zip_begin_file(struct zip_writer *zip, struct buffer *out, const char *name);

/* For each piece of the file that the caller has put out. Fails with "too_large" near 4 GiB. */
bool zip_note_contents(struct zip_writer *zip, struct bytes contents, struct error *error);

void zip_end_file(struct zip_writer *zip, struct buffer *out);
void zip_finish(const struct zip_writer *zip, struct buffer *out);
