#include "room/journal/log_writer.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "codec/log/cadence.h"
#include "codec/snapshot/snapshot.h"
#include "room/players/rate_limits.h"
#include "sim/figures.h"

enum {
    /* Leaves the disk most of the half second within which `saved` follows an ack. */
    BUSY_PAGE_TICKS = TICKS_PER_SECOND / 5,
    QUIET_PAGE_TICKS = 5 * TICKS_PER_SECOND,
    STILL_SNAPSHOT_TICKS = 300 * TICKS_PER_SECOND,

    /* Of the 2 s in which a room is to reopen, this leaves enough to read the largest world. */
    MAX_REPLAY_COST_NS = 1250000000,
};

/* An interim snapshot only shortens the replay after a crash, and the next one supersedes it. So a
   costly room's history grows no faster for them. */
enum snapshot_kind { NO_SNAPSHOT, INTERIM_SNAPSHOT, LASTING_SNAPSHOT };

/* Checks and snapshots read the whole world, so a huge one has them less often. */
static uint64_t scaled_for_size(const struct log_writer *log, uint64_t ticks)
{
    return ticks * (uint64_t)(1 + log->context->record.width * log->context->record.height /
                                      HUGE_WORLD_CELLS);
}

static void end_page_soon(struct log_writer *log)
{
    const uint64_t soon = log->tick + ticks_at_pace(log->context, BUSY_PAGE_TICKS);
    if (log->due_tick > soon) {
        log->due_tick = soon;
    }
}

static void charge_event(struct log_writer *log, const struct event *event, size_t bytes)
{
    const struct write_meter *meter = log->context->policy.write_meter;
    const struct player *player = players_find_number(log->players, event->player);
    const char *address = player != NULL ? player->address : log->payer;
    if (meter != NULL) {
        meter->charge(meter, WRITE_LOG, address, (int64_t)bytes);
    }
    if (event->kind == EVENT_RESTORE) {
        memcpy(log->restorer, address, ADDRESS_SIZE);
    }
}

/* A snapshot that only makes loading quicker can wait until its payer has the allowance. */
static bool can_afford_snapshot(const struct log_writer *log)
{
    struct error ignored;
    return check_writes(log->context, snapshot_kind_of(&log->context->record), log->payer,
                        &ignored);
}

static void write_event(struct log_writer *log, struct event event)
{
    event.tick = log->tick;
    const size_t size = page_writer_size(log->page);
    page_writer_add(log->page, &event);
    charge_event(log, &event, page_writer_size(log->page) - size);
    log->has_commands |= event.kind == EVENT_COMMAND;
    log->has_restore |= event.kind == EVENT_RESTORE;
}

static void note_presence(struct log_writer *log, const struct event *name)
{
    struct player *player = players_find_number(log->players, name->player);
    if (player != NULL) {
        player->is_in_log = name->name[0] != '\0';
        players_note_change(log->players, player);
        const struct player *payer =
            log->players->present_count > 0 ? log->players->present[0].player : player;
        memcpy(log->payer, payer->address, ADDRESS_SIZE);
    }
}

void log_writer_add(struct log_writer *log, const struct event *event)
{
    if (log->tick == 0) {
        /* The page may yet have to end before the next tick. */
        log->early_events =
            reserve(log->early_events, &log->early_capacity, log->early_count + 1, sizeof *event);
        log->early_events[log->early_count++] = *event;
        return;
    }
    write_event(log, *event);
    if (event->kind == EVENT_NAME) {
        note_presence(log, event);
    }
}

void log_writer_note_record(struct log_writer *log)
{
    log->has_new_record = true;
}

static bool has_changes(const struct log_writer *log)
{
    return log->players->changed_count > 0 || log->has_new_record;
}

static void write_names(struct log_writer *log)
{
    for (size_t i = 0; i < log->players->present_count; i++) {
        const struct player *player = log->players->present[i].player;
        if (player->is_in_log) {
            struct event event = {.kind = EVENT_NAME, .player = player->number};
            memcpy(event.name, player->name, sizeof event.name);
            write_event(log, event);
        }
    }
}

void log_writer_begin_tick(struct log_writer *log)
{
    log->tick = world_tick(log->context->world) + 1;
    if (log->tick == log->snapshot_tick + 1) {
        write_names(log);
    }
    for (size_t i = 0; i < log->early_count; i++) {
        log_writer_add(log, &log->early_events[i]);
    }
    log->early_count = 0;
}

static void take_snapshot(struct log_writer *log, struct batch *batch, enum snapshot_kind kind)
{
    struct stored_snapshot *snapshot = &batch->snapshot;
    batch->superseded_tick = log->snapshot_tick != log->lasting_tick ? log->snapshot_tick : 0;
    snapshot->tick = log->snapshot_tick = world_tick(log->context->world);
    snapshot->is_restore = log->has_restore;
    snapshot_write(&snapshot->bytes, log->context->world);
    log->replay_cost_ns = 0;
    if (kind == LASTING_SNAPSHOT) {
        memcpy(batch->payer, log->has_restore ? log->restorer : log->payer, ADDRESS_SIZE);
        log->lasting_tick = log->look_tick = snapshot->tick;
        log->picture_checksum = picture_checksum(world_picture(log->context->world));
        log->has_commands = log->has_restore = false;
    }
}

static void end_page(struct log_writer *log, struct page *page, bool must_check)
{
    const uint64_t tick = world_tick(log->context->world);
    if (must_check || tick >= log->check_tick + scaled_for_size(log, CHECK_TICKS)) {
        const struct event check = {.kind = EVENT_CHECK,
                                    .tick = tick,
                                    .state_checksum = state_checksum(log->context->world)};
        page_writer_add(log->page, &check);
        log->check_tick = tick;
    }
    *page = page_writer_finish(log->page, tick);
    log->page_tick = tick + 1;
    log->due_tick = tick + QUIET_PAGE_TICKS;
}

static void make_batch(struct log_writer *log, enum snapshot_kind kind)
{
    const bool with_snapshot = kind != NO_SNAPSHOT;
    const uint64_t tick = world_tick(log->context->world);
    const bool has_page = log->page_tick <= tick;
    if (!has_page && !with_snapshot && !has_changes(log)) {
        return;
    }
    struct batch *batch = batch_create();
    batch->number = log->batch_count++;
    batch->page = (struct page){.first_tick = tick + 1, .last_tick = tick};
    if (has_page) {
        end_page(log, &batch->page, with_snapshot);
    }
    if (with_snapshot) {
        take_snapshot(log, batch, kind);
    }
    if (log->has_new_record) {
        log->has_new_record = false;
        room_record_write(&batch->record, &log->context->record);
    }
    batch->players = players_take_changes(log->players, &batch->player_count);
    unsaved_add(&log->unsaved, batch);
}

static bool seems_still(struct log_writer *log)
{
    struct figures figures = {0};
    world_figures(log->context->world, 1, &figures);
    const bool has_figures = figures.node_count > 0 || figures.bird_count > 0;
    figures_free(&figures);
    return !log->has_commands && !has_figures &&
           log->picture_checksum == picture_checksum(world_picture(log->context->world));
}

/* While nothing can be saved, memory is better spent on commands. */
static bool wants_lasting_snapshot(struct log_writer *log)
{
    if (log->tick < log->look_tick + scaled_for_size(log, SNAPSHOT_TICKS) ||
        log->unsaved.saving != SAVING_OK || !can_afford_snapshot(log)) {
        return false;
    }
    log->look_tick = log->tick;
    return log->tick >= log->lasting_tick + scaled_for_size(log, STILL_SNAPSHOT_TICKS) ||
           !seems_still(log);
}

/* They come no faster than the store takes them. */
static bool wants_interim_snapshot(const struct log_writer *log)
{
    return log->replay_cost_ns >= MAX_REPLAY_COST_NS && log->unsaved.saving == SAVING_OK &&
           !unsaved_has_snapshot(&log->unsaved) && can_afford_snapshot(log);
}

static enum snapshot_kind snapshot_due(struct log_writer *log)
{
    if (log->has_restore || wants_lasting_snapshot(log)) {
        return LASTING_SNAPSHOT;
    }
    return wants_interim_snapshot(log) ? INTERIM_SNAPSHOT : NO_SNAPSHOT;
}

void log_writer_end_tick(struct log_writer *log, bool is_last)
{
    if (has_changes(log)) {
        end_page_soon(log);
    }
    const enum snapshot_kind kind = snapshot_due(log);
    const bool is_due = log->tick >= log->due_tick && log->unsaved.saving != SAVING_REFUSING;
    if (kind != NO_SNAPSHOT || is_due || is_last) {
        make_batch(log, kind);
    }
    log->tick = 0;
    unsaved_review(&log->unsaved);
}

void log_writer_flush(struct log_writer *log)
{
    assert(log->tick == 0);
    make_batch(log, NO_SNAPSHOT);
}

void log_writer_flush_with_snapshot(struct log_writer *log)
{
    const bool has_ticked = log->snapshot_tick < world_tick(log->context->world);
    /* An interim snapshot is free only because it does not stay. */
    const bool has_interim = log->snapshot_tick != log->lasting_tick;
    const bool is_wanted = has_interim || (has_ticked && can_afford_snapshot(log));
    make_batch(log, is_wanted ? LASTING_SNAPSHOT : NO_SNAPSHOT);
}

static void open_log(struct log_writer *log, uint64_t first_tick)
{
    log->page = page_writer_create(first_tick);
    log->page_tick = first_tick;
    log->due_tick = first_tick + QUIET_PAGE_TICKS;
}

void log_writer_resume(struct log_writer *log, uint64_t snapshot_tick)
{
    open_log(log, world_tick(log->context->world) + 1);
    log->snapshot_tick = log->lasting_tick = log->look_tick = snapshot_tick;
    log->unsaved.has_saved = true;
}

void log_writer_start(struct log_writer *log)
{
    open_log(log, world_tick(log->context->world));
    make_batch(log, LASTING_SNAPSHOT);
}

/* It is logged as a rewind to the present, which every reader knows, and no undo reaches across. */
void log_writer_start_afresh(struct log_writer *log)
{
    const uint64_t tick = world_tick(log->context->world);
    unsaved_take_back(&log->unsaved, log->players);
    page_writer_destroy(log->page);
    open_log(log, tick);
    const struct restore restore = {
        .cause = RESTORE_REWIND, .from_tick = tick, .stroke = NO_STROKE};
    page_writer_add(log->page,
                    &(struct event){.kind = EVENT_RESTORE, .tick = tick, .restore = restore});
    log->has_restore = log->has_new_record = true;
    for (size_t i = 0; i < log->players->known_count; i++) {
        players_note_change(log->players, log->players->known[i]);
    }
    log->restorer[0] = '\0'; /* nobody pays for it */
    make_batch(log, LASTING_SNAPSHOT);
    struct batch *batch = log->unsaved.batches[0];
    batch->is_fresh_start = true;
    memcpy(batch->room_name, log->context->record.name, sizeof batch->room_name);
}

void log_writer_free(struct log_writer *log)
{
    page_writer_destroy(log->page);
    free(log->early_events);
    unsaved_free(&log->unsaved);
}
