#include "oracle.h"

#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "sim/conversion.h"
#include "sim/state.h"
#include "test_room.h"
#include "text/command_json.h"

/* A request's turn comes in the next tick, or the one after if a restore claims that. */
enum { UNDO_REACH = 30 * TICKS_PER_SECOND, LONGEST_WAIT = 2 };

enum { KNOWN_WORLD_TICKS = 100 };

/* Calls each one `it`. */
#define EACH_ENTRY(oracle)                     \
    for (struct entry *it = (oracle)->entries; \
         it != NULL && it < (oracle)->entries + (oracle)->count; it++)

static bool has_type(const cJSON *json, const char *type)
{
    return strcmp(text_at(json, "type"), type) == 0;
}

static enum entry_kind kind_of(const cJSON *json)
{
    static const char *const types[ENTRY_COMMAND] = {"undo", "revert", "rewind", "scene",
                                                     "materials"};
    enum entry_kind kind = 0;
    while (kind < ENTRY_COMMAND && !has_type(json, types[kind])) {
        kind++;
    }
    return kind;
}

static bool is_barrier(const struct entry *entry)
{
    return entry->kind == ENTRY_REWIND || entry->kind == ENTRY_SCENE;
}

static bool is_change(const struct entry *entry)
{
    return entry->kind == ENTRY_CHANGE;
}

static bool is_command(const struct entry *entry)
{
    return entry->kind == ENTRY_COMMAND;
}

static bool uses_hand(const cJSON *json)
{
    return has_type(json, "grab") || has_type(json, "drag") || has_type(json, "release");
}

static bool stands(const struct entry *entry, int player)
{
    return entry->player == player && entry->tick > 0 && entry->removed_tick == 0 &&
           is_command(entry);
}

void oracle_free(struct oracle *oracle)
{
    oracle_cut(oracle, 0);
    free(oracle->entries);
    oracle_forget_worlds(oracle);
    free(oracle->known);
}

void oracle_add(struct oracle *oracle, int player, cJSON *json, uint64_t now)
{
    oracle->entries =
        reserve(oracle->entries, &oracle->capacity, oracle->count + 1, sizeof *oracle->entries);
    oracle->entries[oracle->count++] = (struct entry){.serial = ++oracle->last_serial,
                                                      .player = player,
                                                      .seq = number_at(json, "seq"),
                                                      .json = json,
                                                      .kind = kind_of(json),
                                                      .sent_tick = now};
}

/* It is no player's, so nobody can take it back. */
static void add_rooms_own(struct oracle *oracle, cJSON *json, uint64_t tick)
{
    cJSON_AddNumberToObject(json, "seq", 0);
    oracle_add(oracle, 0, json, tick);
    oracle->entries[oracle->count - 1].tick = tick;
    oracle->entries[oracle->count - 1].is_answered = true;
}

void oracle_change_materials(struct oracle *oracle, const char *pack, uint64_t tick)
{
    cJSON *json = cJSON_Parse("{\"type\":\"materials\"}");
    cJSON_AddStringToObject(json, "pack", pack);
    add_rooms_own(oracle, json, tick);
}

void oracle_release(struct oracle *oracle, cJSON *released)
{
    cJSON_ReplaceItemInObject(released, "type", cJSON_CreateString("release"));
    add_rooms_own(oracle, released, (uint64_t)number_at(released, "tick"));
}

void oracle_withdraw(struct oracle *oracle, int player, int64_t seq)
{
    size_t kept = 0;
    EACH_ENTRY(oracle)
    {
        if (it->player == player && it->seq > seq && !it->is_answered) {
            cJSON_Delete(it->json);
        } else {
            oracle->entries[kept++] = *it;
        }
    }
    oracle->count = kept;
}

static const struct entry *last_barrier(const struct oracle *oracle, uint64_t tick)
{
    const struct entry *last = NULL;
    EACH_ENTRY(oracle)
    {
        if (it->tick > (last != NULL ? last->tick : 0) && it->tick <= tick && is_barrier(it)) {
            last = it;
        }
    }
    return last;
}

static const struct entry *last_command(const struct oracle *oracle, const struct entry *undo)
{
    const struct entry *last = NULL;
    EACH_ENTRY(oracle)
    {
        last = it->seq < undo->seq && stands(it, undo->player) ? it : last;
    }
    return last;
}

static bool share_stroke(const struct entry *a, const struct entry *b)
{
    return a == b ||
           cJSON_Compare(json_member(a->json, "stroke"), json_member(b->json, "stroke"), true);
}

/* Takes back what the request means, or if `tick` is 0, only looks. Gives the tick that it reaches
   back to, or UINT64_MAX if there is nothing. */
static uint64_t take_back(struct oracle *oracle, const struct entry *request, uint64_t tick)
{
    const bool is_undo = request->kind == ENTRY_UNDO;
    const struct entry *last = last_command(oracle, request);
    const int player = is_undo ? request->player : number_at(request->json, "player");
    uint64_t reach = UINT64_MAX;
    EACH_ENTRY(oracle)
    {
        if (stands(it, player) &&
            (is_undo ? last != NULL && it->seq <= last->seq && share_stroke(it, last)
                     : it->tick >= (uint64_t)number_at(request->json, "tick"))) {
            it->removed_tick = tick;
            reach = it->tick < reach ? it->tick : reach;
        }
    }
    return reach;
}

static void note_done(struct oracle *oracle, struct entry *request, uint64_t tick)
{
    request->tick = tick;
    if (request->kind == ENTRY_UNDO) {
        const struct entry *last = last_command(oracle, request);
        assert_true(last != NULL && last->tick + UNDO_REACH > request->sent_tick);
    }
    if (!is_barrier(request)) {
        const struct entry *barrier = last_barrier(oracle, tick);
        assert_in_range(take_back(oracle, request, tick), barrier != NULL ? barrier->tick : 0,
                        tick);
    }
}

static void check_refused_undo(struct oracle *oracle, const struct entry *undo, const char *code)
{
    const struct entry *last = last_command(oracle, undo);
    const struct entry *barrier = last_barrier(oracle, UINT64_MAX);
    if (strcmp(code, "nothing_to_undo") == 0) {
        assert_true(last == NULL || last->tick + UNDO_REACH < undo->sent_tick + LONGEST_WAIT);
    } else if (strcmp(code, "crosses_restore") == 0) {
        assert_true(barrier != NULL && take_back(oracle, undo, 0) < barrier->tick);
    }
}

void oracle_answer(struct oracle *oracle, int player, const cJSON *answer)
{
    const int64_t seq = number_at(answer, "seq");
    const bool is_ack = has_type(answer, "ack");
    int answered = 0;
    EACH_ENTRY(oracle)
    {
        if (it->is_answered || it->player != player ||
            !(is_ack ? it->seq <= seq && is_command(it) : it->seq == seq)) {
            continue;
        }
        it->is_answered = true;
        answered++;
        if (is_ack) {
            it->tick = (uint64_t)number_at(answer, "tick");
            if (uses_hand(it->json)) {
                cJSON_AddNumberToObject(it->json, "hand", number_at(answer, "hand"));
            }
        } else if (has_type(answer, "done")) {
            note_done(oracle, it, (uint64_t)number_at(answer, "tick"));
        } else if (it->kind == ENTRY_UNDO) {
            check_refused_undo(oracle, it, text_at(answer, "code"));
        }
    }
    assert_true(answered > 0);
}

bool oracle_is_answered(const struct oracle *oracle, int player)
{
    EACH_ENTRY(oracle)
    {
        if (!it->is_answered && (player == 0 || it->player == player)) {
            return false;
        }
    }
    return true;
}

int64_t oracle_last_seq(const struct oracle *oracle, int player)
{
    int64_t seq = 0;
    EACH_ENTRY(oracle)
    {
        seq = it->player == player && it->tick > 0 ? it->seq : seq;
    }
    return seq;
}

void oracle_cut(struct oracle *oracle, uint64_t tick)
{
    size_t kept = 0;
    EACH_ENTRY(oracle)
    {
        it->removed_tick = it->removed_tick > tick ? 0 : it->removed_tick;
        if (it->tick > 0 && it->tick <= tick) {
            oracle->entries[kept++] = *it;
        } else {
            cJSON_Delete(it->json);
        }
    }
    oracle->count = kept;
}

/* A tick goes by player, and the room lets go for one after that player's own commands. */
static int64_t place_in_tick(const struct entry *entry)
{
    const bool is_release = entry->player == 0 && !is_change(entry);
    return is_release ? ((int64_t)number_at(entry->json, "player") << 32) + INT32_MAX
                      : ((int64_t)entry->player << 32) + entry->seq;
}

static int compare_turns(const void *first, const void *second)
{
    const struct entry *a = first;
    const struct entry *b = second;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (place_in_tick(a) > place_in_tick(b)) - (place_in_tick(a) < place_in_tick(b));
}

/* Those that were in force at `tick`. */
static const struct rules *rules_at(const struct oracle *oracle, uint64_t tick)
{
    for (;;) {
        const struct entry *last = NULL;
        EACH_ENTRY(oracle)
        {
            if (it->tick > (last != NULL ? last->tick : 0) && it->tick <= tick &&
                (is_change(it) || it->kind == ENTRY_REWIND)) {
                last = it;
            }
        }
        if (last == NULL || is_change(last)) {
            return last != NULL ? test_rules(text_at(last->json, "pack")) : oracle->options.rules;
        }
        tick = (uint64_t)number_at(last->json, "tick");
    }
}

static struct world *change_materials(struct world *old, const struct entry *change)
{
    struct error error;
    struct world *world = world_convert(old, test_rules(text_at(change->json, "pack")), &error);
    assert_non_null(world);
    world->tick = change->tick;
    world_destroy(old);
    return world;
}

/* What stood, as seen at some tick, since the last rewind or scene before that. */
struct script {
    const struct entry *barrier; /* NULL if there was none */
    struct entry *entries;
    size_t count;
};

static uint64_t start_of(const struct script *script)
{
    return script->barrier != NULL ? script->barrier->tick : 0;
}

static struct script script_at(const struct oracle *oracle, uint64_t tick)
{
    struct script script = {last_barrier(oracle, tick),
                            allocate(oracle->count + 1, sizeof(struct entry)), 0};
    EACH_ENTRY(oracle)
    {
        if (it->tick > start_of(&script) && it->tick <= tick && (is_command(it) || is_change(it)) &&
            (it->removed_tick == 0 || it->removed_tick > tick)) {
            script.entries[script.count++] = *it;
        }
    }
    qsort(script.entries, script.count, sizeof *script.entries, compare_turns);
    return script;
}

static uint64_t fingerprint_until(const struct script *script, uint64_t tick)
{
    uint64_t fingerprint = script->barrier != NULL ? script->barrier->serial : 0;
    for (size_t i = 0; i < script->count && script->entries[i].tick <= tick; i++) {
        fingerprint = fingerprint * UINT64_C(0x9e3779b97f4a7c15) + script->entries[i].serial;
    }
    return fingerprint;
}

void oracle_forget_worlds(struct oracle *oracle)
{
    while (oracle->known_count > 0) {
        buffer_free(&oracle->known[--oracle->known_count].snapshot);
    }
}

static void remember(struct oracle *oracle, const struct script *script, const struct world *world)
{
    oracle->known = reserve(oracle->known, &oracle->known_capacity, oracle->known_count + 1,
                            sizeof *oracle->known);
    struct known_world *it = &oracle->known[oracle->known_count++];
    *it = (struct known_world){world->tick, .fingerprint = fingerprint_until(script, world->tick)};
    snapshot_write(&it->snapshot, world);
}

/* The latest known world that the script passes through by `tick`, or NULL. */
static struct world *recall(const struct oracle *oracle, const struct script *script, uint64_t tick)
{
    const struct known_world *best = NULL;
    for (size_t i = 0; i < oracle->known_count; i++) {
        const struct known_world *it = &oracle->known[i];
        if (it->tick > (best != NULL ? best->tick : start_of(script)) && it->tick <= tick &&
            it->fingerprint == fingerprint_until(script, it->tick)) {
            best = it;
        }
    }
    struct error error;
    return best != NULL ? snapshot_read(buffer_bytes(&best->snapshot), &error) : NULL;
}

static void apply(struct world *world, const struct entry *entry)
{
    struct command command;
    struct error error;
    if (!command_from_json(entry->json, world_rules(world), &command, &error)) {
        fail_msg("tick %d: %s", (int)entry->tick, error.message);
    }
    (void)world_apply(world, &command, entry->tick, &error);
}

/* Takes the world. */
static struct world *run_script(struct oracle *oracle, const struct script *script,
                                struct world *world, uint64_t last_tick)
{
    const struct entry *next = script->entries;
    const struct entry *end = next + script->count;
    while (next < end && next->tick <= world->tick) {
        next++;
    }
    for (uint64_t tick = world->tick + 1; tick <= last_tick; tick++) {
        if (next < end && next->tick == tick && is_change(next)) {
            world = change_materials(world, next++);
            continue;
        }
        while (next < end && next->tick == tick) {
            apply(world, next++);
        }
        world_step(world);
        if (tick % KNOWN_WORLD_TICKS == 0) {
            remember(oracle, script, world);
        }
    }
    return world;
}

static struct world *new_world(const struct oracle *oracle, const struct entry *scene)
{
    struct world_options options = oracle->options;
    if (scene != NULL) {
        options.rules = rules_at(oracle, scene->tick);
        options.scene = text_at(scene->json, "scene");
        options.seed = (uint32_t)number_at(scene->json, "seed");
    }
    struct error error;
    return world_create(&options, &error);
}

/* NOLINTNEXTLINE(misc-no-recursion): a rewind is defined by the world that it returns to. */
struct world *oracle_world(struct oracle *oracle, uint64_t tick)
{
    const struct script script = script_at(oracle, tick);
    const struct entry *barrier = script.barrier;
    struct world *world = recall(oracle, &script, tick);
    if (world == NULL) {
        world = barrier != NULL && barrier->kind == ENTRY_REWIND
                    ? oracle_world(oracle, (uint64_t)number_at(barrier->json, "tick"))
                    : new_world(oracle, barrier);
        world->tick = start_of(&script);
    }
    world = run_script(oracle, &script, world, tick);
    free(script.entries);
    return world;
}
