/* Writes a room's log, and decides when a page ends and when a snapshot is due. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "codec/log/cadence.h"
#include "codec/snapshot/snapshot.h"
#include "room/context/text_messages.h"
#include "sim/state.h"

enum {
    /* Leaves the disk most of the half second within which `saved` follows an ack. */
    BUSY_PAGE_TICKS = TICKS_PER_SECOND / 5,
    QUIET_PAGE_TICKS = 5 * TICKS_PER_SECOND,
    STILL_SNAPSHOT_TICKS = 300 * TICKS_PER_SECOND,
};

/* Checks and snapshots read the whole world, so a huge one has them less often. */
static uint64_t stretched(const struct room *room, uint64_t ticks)
{
    return ticks * (uint64_t)(1 + room->record.width * room->record.height / HUGE_WORLD_CELLS);
}

static void hurry(struct journal *journal)
{
    if (journal->due_tick > journal->tick + BUSY_PAGE_TICKS) {
        journal->due_tick = journal->tick + BUSY_PAGE_TICKS;
    }
}

static void write_event(struct room *room, struct event event)
{
    struct journal *journal = &room->journal;
    event.tick = journal->tick;
    page_writer_add(journal->writer, &event);
    restores_note(&room->restores, &event);
    turn_streams_note(room, &event);
    journal->has_commands |= event.kind == EVENT_COMMAND;
}

static void note_presence(struct room *room, const struct event *name)
{
    struct player *player = players_find_number(&room->players, name->player);
    if (player != NULL) {
        player->is_in_log = name->name[0] != '\0';
        players_note_change(&room->players, player);
    }
}

void journal_add(struct room *room, const struct event *event)
{
    struct journal *journal = &room->journal;
    if (journal->tick == 0) {
        /* The page may yet have to end before the next tick. */
        journal->early_events = reserve(journal->early_events, &journal->early_capacity,
                                        journal->early_count + 1, sizeof *event);
        journal->early_events[journal->early_count++] = *event;
        return;
    }
    write_event(room, *event);
    if (event->kind == EVENT_NAME) {
        note_presence(room, event);
    }
}

void journal_note_record(struct room *room)
{
    room->journal.has_new_record = true;
}

static bool has_news(const struct room *room)
{
    return room->players.changed_count > 0 || room->journal.has_new_record;
}

static void write_names(struct room *room)
{
    for (size_t i = 0; i < room->players.present_count; i++) {
        const struct player *player = room->players.seats[i].player;
        if (player->is_in_log) {
            struct event event = {.kind = EVENT_NAME, .player = player->number};
            memcpy(event.name, player->name, sizeof event.name);
            write_event(room, event);
        }
    }
}

void journal_begin_tick(struct room *room)
{
    struct journal *journal = &room->journal;
    journal->tick = world_tick(room->world) + 1;
    if (journal->tick == journal->snapshot_tick + 1) {
        write_names(room);
    }
    for (size_t i = 0; i < journal->early_count; i++) {
        journal_add(room, &journal->early_events[i]);
    }
    journal->early_count = 0;
}

void journal_restore(struct room *room, int player, const struct restore *restore,
                     struct world *world)
{
    assert(room->journal.tick == world_tick(room->world));
    const bool has_set =
        memcmp(world->settings, room->world->settings, sizeof world->settings) != 0;
    world->tick = room->journal.tick;
    world_destroy(room->world);
    room->world = world;
    room->deltas.is_owed = room->deltas.has_new_world = true;
    room->may_have_stray_hands = true;
    room->journal.has_restore = true;
    write_event(room, (struct event){.kind = EVENT_RESTORE, .player = player, .restore = *restore});
    struct player *asker = players_find_number(&room->players, player);
    if (asker != NULL) {
        asker->awaits_saved = true;
        players_note_change(&room->players, asker);
    }
    if (has_set) {
        announce_settings(room);
    }
}

static void take_snapshot(struct room *room, struct stored_snapshot *snapshot)
{
    struct journal *journal = &room->journal;
    snapshot->tick = journal->snapshot_tick = journal->look_tick = world_tick(room->world);
    snapshot->is_restore = journal->has_restore;
    snapshot_write(&snapshot->bytes, room->world);
    journal->picture_checksum = picture_checksum(world_picture(room->world));
    journal->has_commands = journal->has_restore = false;
}

static void end_page(struct room *room, struct page *page, bool must_check)
{
    struct journal *journal = &room->journal;
    const uint64_t tick = world_tick(room->world);
    if (must_check || tick >= journal->check_tick + stretched(room, CHECK_TICKS)) {
        const struct event check = {
            .kind = EVENT_CHECK, .tick = tick, .state_checksum = state_checksum(room->world)};
        page_writer_add(journal->writer, &check);
        journal->check_tick = tick;
    }
    *page = page_writer_finish(journal->writer, tick);
    journal->page_tick = tick + 1;
    journal->due_tick = tick + QUIET_PAGE_TICKS;
}

static void make_batch(struct room *room, bool with_snapshot)
{
    struct journal *journal = &room->journal;
    const uint64_t tick = world_tick(room->world);
    const bool has_page = journal->page_tick <= tick;
    if (!has_page && !with_snapshot && !has_news(room)) {
        return;
    }
    struct batch *batch = batch_create();
    batch->page = (struct page){.first_tick = tick + 1, .last_tick = tick};
    if (has_page) {
        end_page(room, &batch->page, with_snapshot);
    }
    if (with_snapshot) {
        take_snapshot(room, &batch->snapshot);
    }
    if (journal->has_new_record) {
        journal->has_new_record = false;
        room_record_write(&batch->record, &room->record);
    }
    batch->players = players_take_changes(&room->players, &batch->player_count);
    backlog_add(&journal->backlog, batch);
}

static bool seems_still(struct room *room)
{
    const struct journal *journal = &room->journal;
    struct figures figures = {0};
    world_figures(room->world, 1, &figures);
    const bool has_figures = figures.node_count > 0 || figures.bird_count > 0;
    figures_free(&figures);
    return !journal->has_commands && !has_figures &&
           journal->picture_checksum == picture_checksum(world_picture(room->world));
}

/* While nothing can be saved, memory is better spent on commands. */
static bool wants_snapshot(struct room *room)
{
    struct journal *journal = &room->journal;
    if (journal->tick < journal->look_tick + stretched(room, SNAPSHOT_TICKS) ||
        journal->backlog.saving != SAVING_OK) {
        return false;
    }
    journal->look_tick = journal->tick;
    return journal->tick >= journal->snapshot_tick + stretched(room, STILL_SNAPSHOT_TICKS) ||
           !seems_still(room);
}

void journal_end_tick(struct room *room)
{
    struct journal *journal = &room->journal;
    if (has_news(room)) {
        hurry(journal);
    }
    const bool with_snapshot = journal->has_restore || wants_snapshot(room);
    const bool is_due =
        journal->tick >= journal->due_tick && journal->backlog.saving != SAVING_REFUSING;
    if (with_snapshot || is_due || !room_wants_ticks(room)) {
        make_batch(room, with_snapshot);
    }
    journal->tick = 0;
    backlog_review(room);
}

void journal_flush(struct room *room)
{
    assert(room->journal.tick == 0);
    make_batch(room, false);
}

void journal_rest(struct room *room)
{
    make_batch(room, room->journal.snapshot_tick < world_tick(room->world));
}

static void open_log(struct journal *journal, uint64_t first_tick)
{
    journal->writer = page_writer_create(first_tick);
    journal->page_tick = first_tick;
    journal->due_tick = first_tick + QUIET_PAGE_TICKS;
}

void journal_resume(struct room *room, uint64_t snapshot_tick)
{
    struct journal *journal = &room->journal;
    open_log(journal, world_tick(room->world) + 1);
    journal->snapshot_tick = journal->look_tick = snapshot_tick;
    journal->backlog.has_saved = true;
}

void journal_start(struct room *room)
{
    open_log(&room->journal, world_tick(room->world));
    make_batch(room, true);
}

void journal_free(struct journal *journal)
{
    page_writer_destroy(journal->writer);
    free(journal->early_events);
    backlog_free(&journal->backlog);
}
