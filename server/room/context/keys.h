/* Keys and tokens. Only their hashes are kept. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    KEY_BYTES = 16,
    KEY_TEXT_SIZE = 2 * KEY_BYTES + 1,
    KEY_HASH_BYTES = 32,
    MAX_KEY_BYTES = 200
};

/* All zeroes matches no key. */
struct key_hash {
    uint8_t bytes[KEY_HASH_BYTES];
};

/* Random bytes, from which a room derives its tokens without asking the system. */
struct secret {
    uint8_t bytes[32];
};

/* A key as someone presents it. All zeroes is none. */
struct pass {
    bool has_key;
    struct key_hash hash;
};

struct key_hash key_hash_of(const char *key);

/* The empty key is none. */
struct pass pass_of(const char *key);

/* Takes the same time wherever the two differ. */
bool key_hashes_match(const struct key_hash *a, const struct key_hash *b);

/* The secret's key of this number. */
void key_derive(char key[KEY_TEXT_SIZE], const struct secret *secret, uint64_t number);

/* A SipHash of the text. */
uint64_t short_hash(const char *text, const struct key_hash *key);
