/* One copy of xxHash for those who hash a block of bytes. */
#pragma once

#include "base/bytes.h"

/* XXH3-64, with seed 0. */
uint64_t bytes_hash(struct bytes bytes);

/* The hash of some blocks, from that of all but the last. */
uint64_t hash_extended(uint64_t hash, struct bytes last);
