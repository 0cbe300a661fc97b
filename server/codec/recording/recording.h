/* Reads a .sandrec file as a history. docs/formats.md has the layout. */
#pragma once

#include "codec/log/history.h"
#include "codec/recording/chunk.h"

/* Fills `out` with exactly the chunk's `size` inflated bytes. One that cannot answer at once may
   fail with a code of its own, which reaches whoever is playing. */
typedef bool chunk_inflater(void *context, const struct chunk *chunk, uint8_t *out,
                            struct error *error);

/* In order of tick. */
struct chunk_list {
    struct chunk *chunks;
    size_t count;
    size_t capacity;
};

/* What ended the reading of a file. The history stops with the last whole page before it. */
enum recording_flaw { FLAW_NONE, FLAW_CUT_SHORT, FLAW_DAMAGED, FLAW_EXTRA_BYTES };

struct recording {
    struct history history; /* closing it frees the recording */
    struct chunk_list pages;
    struct chunk_list snapshots; /* restores too */
    struct chunk lesson;         /* a lesson file's title and rules; all zeroes in any other */
    enum recording_flaw flaw;
    struct error flaw_report; /* what the flaw is, and where */
    chunk_inflater *inflate;
    void *context;
};

/* Lists the chunks and verifies their checksums, inflating none. `file` must outlive the recording.
   NULL on failure: "not_a_recording", "too_new", or else "damaged" or "cut_short" if the flaw
   comes before the first picture. */
struct recording *recording_open(struct bytes file, chunk_inflater *inflate, void *context,
                                 struct error *error);

/* The last chunk that starts at or before `tick`, or NULL. */
const struct chunk *chunk_list_find(const struct chunk_list *list, uint64_t tick);
