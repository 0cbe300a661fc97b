/* How a room counts what each address has the server write. The host does the counting. An address
   of "" is the admin's or the server's own, and has no limit. */
#pragma once

#include "base/error.h"
#include "room/context/record.h"

/* Each has an allowance of its own, so that who overdoes one leaves their neighbours the others. */
enum write_kind { WRITE_LOG, WRITE_SNAPSHOT, WRITE_LARGE_SNAPSHOT, WRITE_KIND_COUNT };

struct write_meter {
    /* Judges only what went before. Fails with "rate_limited" or "server_full". */
    bool (*check)(const struct write_meter *meter, enum write_kind kind, const char *address,
                  struct error *error);
    /* A negative amount gives back. */
    void (*charge)(const struct write_meter *meter, enum write_kind kind, const char *address,
                   int64_t bytes);
};

static inline enum write_kind snapshot_kind_of(const struct room_record *record)
{
    return room_is_large(record) ? WRITE_LARGE_SNAPSHOT : WRITE_SNAPSHOT;
}
