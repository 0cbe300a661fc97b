/* The form is a list of stretches: a count of bytes, those bytes, and a count of further copies of
   the last of them. */
#include "room/undo/run_length.h"

#include <string.h>

enum { BLOCK = 16 };

/* Whether a whole block from `at` on repeats the byte before it. */
static bool is_run(struct bytes plain, size_t at)
{
    return at + BLOCK <= plain.size && memcmp(&plain.data[at - 1], &plain.data[at], BLOCK) == 0;
}

void run_length_encode(struct buffer *out, struct bytes plain)
{
    for (size_t first = 0; first < plain.size;) {
        size_t run = first + 1;
        while (run < plain.size && !is_run(plain, run)) {
            run = run + BLOCK < plain.size ? run + BLOCK : plain.size;
        }
        size_t end = run;
        while (is_run(plain, end)) {
            end += BLOCK;
        }
        put_varint(out, run - first);
        put_bytes(out, &plain.data[first], run - first);
        put_varint(out, end - run);
        first = end;
    }
}

void run_length_decode(struct buffer *out, struct bytes encoded)
{
    for (struct reader in = {.rest = encoded}; in.rest.size > 0;) {
        const struct bytes stretch = get_bytes(&in, get_varint(&in));
        const size_t copies = get_varint(&in);
        put_bytes(out, stretch.data, stretch.size);
        memset(buffer_extend(out, copies), stretch.data[stretch.size - 1], copies);
    }
}
