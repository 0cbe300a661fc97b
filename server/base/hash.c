#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t bytes_hash(struct bytes bytes)
{
    return XXH3_64bits(bytes.data, bytes.size);
}

uint64_t hash_extended(uint64_t hash, struct bytes last)
{
    return (hash ^ bytes_hash(last)) * XXH_PRIME64_1;
}
