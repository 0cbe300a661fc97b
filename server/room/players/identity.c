#include "room/players/identity.h"

uint64_t identity_hash(const char *room_name, const char *identity)
{
    const struct key_hash key = key_hash_of(identity);
    return identity[0] != '\0' ? short_hash(room_name, &key) : 0;
}
