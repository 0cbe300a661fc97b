#include "render/lzw.h"

#include <string.h>

enum { MOST_CODE_BITS = 12, MOST_CODES = 1 << MOST_CODE_BITS, SLOT_BITS = 14, BLOCK_SIZE = 255 };

/* Codes go out lowest bit first, in blocks that each start with their size. */
struct writer {
    struct buffer *out;
    uint32_t bits;
    int bit_count;
    uint8_t block[1 + BLOCK_SIZE];
};

/* A string is a known string's code and one more index. A slot holds that above the new code. */
struct dictionary {
    uint32_t slots[1 << SLOT_BITS];
    uint32_t next_code;
    int code_bits;
};

static void end_block(struct writer *writer)
{
    put_bytes(writer->out, writer->block, 1 + (size_t)writer->block[0]);
    writer->block[0] = 0;
}

static void write_bits(struct writer *writer, uint32_t value, int count)
{
    writer->bits |= value << writer->bit_count;
    for (writer->bit_count += count; writer->bit_count >= 8; writer->bit_count -= 8) {
        writer->block[++writer->block[0]] = (uint8_t)writer->bits;
        writer->bits >>= 8;
        if (writer->block[0] == BLOCK_SIZE) {
            end_block(writer);
        }
    }
}

static void end_data(struct writer *writer)
{
    write_bits(writer, 0, 7);
    if (writer->block[0] > 0) {
        end_block(writer);
    }
    end_block(writer); /* an empty one is the last */
}

static void clear(struct dictionary *dictionary, int depth)
{
    memset(dictionary->slots, 0, sizeof dictionary->slots);
    dictionary->next_code = (1U << depth) + 2; /* after the indices, "clear" and "end" */
    dictionary->code_bits = depth + 1;
}

/* The slot that holds the string, or the empty one where it belongs. */
static uint32_t *find(struct dictionary *dictionary, uint32_t string)
{
    uint32_t slot = string * 0x9E3779B1U >> (32 - SLOT_BITS);
    while (dictionary->slots[slot] != 0 && dictionary->slots[slot] >> MOST_CODE_BITS != string) {
        slot = (slot + 1) % (1U << SLOT_BITS);
    }
    return &dictionary->slots[slot];
}

/* A reader widens its codes at the same moment, whether or not a string is then added. */
static void write_code(struct writer *writer, struct dictionary *dictionary, uint32_t code)
{
    write_bits(writer, code, dictionary->code_bits);
    if (dictionary->next_code == 1U << dictionary->code_bits &&
        dictionary->code_bits < MOST_CODE_BITS) {
        dictionary->code_bits++;
    }
}

void lzw_compress(struct buffer *out, struct bytes indices, int depth)
{
    const uint32_t clear_code = 1U << depth;
    struct writer writer = {.out = out};
    struct dictionary dictionary;
    clear(&dictionary, depth);
    put_u8(out, (uint8_t)depth);
    write_bits(&writer, clear_code, dictionary.code_bits);
    uint32_t code = indices.data[0];
    for (size_t i = 1; i < indices.size; i++) {
        const uint32_t string = code << 8 | indices.data[i];
        uint32_t *slot = find(&dictionary, string);
        if (*slot != 0) {
            code = *slot % MOST_CODES;
            continue;
        }
        write_code(&writer, &dictionary, code);
        if (dictionary.next_code < MOST_CODES) {
            *slot = string << MOST_CODE_BITS | dictionary.next_code++;
        } else {
            write_bits(&writer, clear_code, dictionary.code_bits);
            clear(&dictionary, depth);
        }
        code = indices.data[i];
    }
    write_code(&writer, &dictionary, code);
    write_bits(&writer, clear_code + 1, dictionary.code_bits);
    end_data(&writer);
}
