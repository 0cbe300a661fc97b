/* Lays out a .sandrec file as its ticks go by. Not part of the WebAssembly build. */
#pragma once

#include "codec/log/log.h"
#include "sim/world.h"

/* Its owner takes the finished bytes out of `out` whenever it likes. */
struct recording_writer {
    struct buffer out;
    struct page_writer *page;
    uint64_t page_start;
    uint64_t next_snapshot_tick; /* when recording_follow() takes one */
    uint64_t last_tick;
};

/* The first snapshot must be of `first_tick`. */
struct recording_writer recording_writer_create(uint64_t first_tick, uint64_t last_tick);
void recording_writer_free(struct recording_writer *writer);

void recording_add_event(struct recording_writer *writer, const struct event *event);

/* Snapshots come in order of tick, each before the end of the page that covers it. */
void recording_add_snapshot(struct recording_writer *writer, uint64_t tick, bool is_restore,
                            struct bytes snapshot);
void recording_add_world(struct recording_writer *writer, const struct world *world,
                         bool is_restore);

/* Ends the tick of a world that is being stepped, after a snapshot and a check if they are due. */
bool recording_follow(struct recording_writer *writer, const struct world *world,
                      struct error *error);

bool recording_page_is_due(const struct recording_writer *writer, uint64_t tick);

/* Writes the page if it is due, and after the last tick, the file's end. Fails with "too_large". */
bool recording_end_tick(struct recording_writer *writer, uint64_t tick, struct error *error);
