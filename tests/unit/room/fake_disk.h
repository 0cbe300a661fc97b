/* A disk in memory, for one room. */
#pragma once

#include "room/journal.h"
#include "room/room.h"

/* All zeroes is an empty disk. */
struct disk {
    struct archive archive;
    struct batch **batches; /* those written, and then those on their way */
    size_t written_count;
    size_t count;
    size_t capacity;
};

void disk_free(struct disk *disk);

/* Takes the room's batches, and writes none. */
void disk_collect(struct disk *disk, struct room *room);

/* Collects, writes up to `limit` batches, and tells the room. */
void disk_write(struct disk *disk, struct room *room, size_t limit);

/* Collects, and tells the room that writing failed. */
void disk_fail(struct disk *disk, struct room *room);

/* Loses what was on its way, and loads a room from the rest. */
struct room *disk_load(struct disk *disk, const struct room_record *record,
                       const struct room_policy *policy, const struct secret *secret);

/* All that has been written. */
struct history *disk_open_history(struct disk *disk);
