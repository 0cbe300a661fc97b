#include "room/context/keys.h"

#include <sodium.h>
#include <string.h>

#include "base/bytes.h"

struct key_hash key_hash_of(const char *key)
{
    struct key_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)key, strlen(key), NULL, 0);
    return hash;
}

struct pass pass_of(const char *key)
{
    return key[0] != '\0' ? (struct pass){true, key_hash_of(key)} : (struct pass){0};
}

bool key_hashes_match(const struct key_hash *a, const struct key_hash *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

void key_derive(char key[KEY_TEXT_SIZE], const struct secret *secret, uint64_t number)
{
    uint8_t bytes[KEY_BYTES];
    crypto_kdf_derive_from_key(bytes, sizeof bytes, number, "sandtabl", secret->bytes);
    sodium_bin2hex(key, KEY_TEXT_SIZE, bytes, sizeof bytes);
}

uint64_t short_hash(const char *text, const struct key_hash *key)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)text, strlen(text), key->bytes);
    return get_u64(&(struct reader){.rest = {hash, sizeof hash}});
}
