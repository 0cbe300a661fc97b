/* The real room under a seeded clock, network and disk, all of which misbehave. Each test is named
   by its seed. `room_simulation_test FIRST LAST` runs other seeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "checked_room.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "guest_commands.h"
#include "sim/commands/format.h"
#include "sim/dice.h"
#include "sim/systems.h"

enum { USUAL_SEEDS = 4, STEPS = 5000, CENSUS_STEPS = 50, MOST_TAGS = 64 };

#define HONEY "{\"name\":\"honey\",\"colors\":[\"#e8a317\"],\"motion\":\"liquid\",\"flow\":10}"

static const char *const packs[] = {
    "{\"base\":\"classic\",\"materials\":[" HONEY "]}",
    "{\"base\":\"standard\"}",
    "{\"base\":\"standard\",\"materials\":[" HONEY "]}",
    "{\"base\":\"standard\",\"materials\":[{\"name\":\"oil\",\"speed\":60}]}",
};

/* A client's end of the network. */
struct line {
    struct frame_decoder decoder;
    uint64_t watch_tick;
    struct message *keyframe;
    struct message_list frames;
    int stalled_steps;
    bool is_cut; /* and the server has yet to notice */
    int stroke;
};

struct simulation {
    struct checked_room *checked;
    struct line lines[CLIENT_COUNT];
    uint32_t seed;
    uint32_t roll_count;
    int disk_stalled_steps;
    int disk_failing_steps;
    int jobs_stalled_steps;
    int return_count;
};

/* What the seeds have reached between them, with a bit for each type and each tag. */
static uint64_t acked_commands;
static uint64_t sections_filled;

static uint32_t next_roll(struct simulation *it)
{
    return dice_mix(dice_mix(it->seed, 0), ++it->roll_count);
}

static int roll(struct simulation *it, int limit)
{
    return dice_below(next_roll(it), limit);
}

static bool one_in(struct simulation *it, int count)
{
    return roll(it, count) == 0;
}

/* Counts down a spell of trouble, or now and then starts one. */
static bool is_troubled(struct simulation *it, int *steps_left, int rarity, int longest)
{
    if (*steps_left == 0 && one_in(it, rarity)) {
        *steps_left = roll(it, longest);
    }
    return *steps_left > 0 && (*steps_left)-- > 0;
}

static void clear_line(struct line *line)
{
    free(line->keyframe);
    line->keyframe = NULL;
    message_list_free(&line->frames);
    line->decoder.has_keyframe = line->is_cut = false;
}

static void watch(struct simulation *it, int client)
{
    clear_line(&it->lines[client]);
    it->lines[client].watch_tick = checked_room_now(it->checked);
    test_room_signal(&it->checked->test, MESSAGE_WATCH, 0);
}

static void relay_frames(struct simulation *it)
{
    checked_room_listen(it->checked);
    for (int client = 0; client < CLIENT_COUNT; client++) {
        if (it->return_count < it->checked->return_count &&
            it->checked->clients[client].connection != 0) {
            watch(it, client);
        }
    }
    it->return_count = it->checked->return_count;
    struct message *message = NULL;
    while ((message = message_list_take(&it->checked->test.heard)) != NULL) {
        for (int client = 0; client < CLIENT_COUNT; client++) {
            struct line *line = &it->lines[client];
            if (it->checked->clients[client].connection == 0 || message->tick < line->watch_tick) {
                continue;
            }
            if (message->kind == MESSAGE_FRAME) {
                message_list_add(&line->frames,
                                 message_create("test", message, message_bytes(message)));
            } else if (message->kind == MESSAGE_KEYFRAME && line->keyframe == NULL) {
                line->keyframe = message_create("test", message, message_bytes(message));
            }
        }
        free(message);
    }
}

static void decode(struct line *line, const struct message *frame)
{
    struct frame_header header;
    struct buffer body = {0};
    struct error error;
    if (!frame_unpack(message_bytes(frame), frame_body_limit(TEST_ROOM_SIDE, TEST_ROOM_SIDE),
                      &header, &body, &error) ||
        !frame_decoder_apply(&line->decoder, &header, buffer_bytes(&body), &error)) {
        fail_msg("%s", error.message);
    }
    buffer_free(&body);
}

static void read_frames(struct line *line)
{
    if (!line->decoder.has_keyframe && line->keyframe != NULL) {
        decode(line, line->keyframe);
    }
    while (line->decoder.has_keyframe && line->frames.first != NULL) {
        struct message *frame = message_list_take(&line->frames);
        if (frame->tick > line->decoder.tick) {
            decode(line, frame);
        }
        free(frame);
    }
}

static void paint(struct simulation *it, int client)
{
    char members[GUEST_COMMAND_SIZE];
    spell_guest_command(members, room_world(it->checked->test.room), next_roll(it));
    it->lines[client].stroke += one_in(it, 4);
    if (one_in(it, 8)) {
        checked_room_say(it->checked, client, "%s", members);
    } else {
        checked_room_say(it->checked, client, "%s,'stroke':%d", members, it->lines[client].stroke);
    }
}

static void use_host_powers(struct simulation *it)
{
    static const char *const scenes[] = {"empty",    "garden",  "flow",
                                         "workshop", "heating", "floating"};
    const int now = (int)checked_room_now(it->checked);
    const int recently = now - roll(it, now < 600 ? now + 1 : 600);
    const int choice = roll(it, 10);
    if (choice < 4) {
        checked_room_say(it->checked, HOST, "'type':'revert','player':%d,'tick':%d",
                         1 + roll(it, CLIENT_COUNT), recently);
    } else if (choice < 6) {
        checked_room_say(it->checked, HOST, "'type':'rewind','tick':%d", roll(it, now + 1));
    } else if (choice < 7) {
        checked_room_say(it->checked, HOST, "'type':'scene','scene':'%s','seed':%d",
                         scenes[now % COUNT_OF(scenes)], now);
    } else {
        checked_room_say(it->checked, HOST, "'type':'set','paused':%s",
                         choice == 7 ? "true" : "false");
    }
}

static void use_line(struct simulation *it, int client)
{
    read_frames(&it->lines[client]);
    if (one_in(it, 12)) {
        paint(it, client);
    }
    while (one_in(it, 250)) {
        checked_room_say(it->checked, client, "'type':'undo'");
    }
    if (client == HOST && one_in(it, 250)) {
        use_host_powers(it);
    }
    if (one_in(it, 1000)) {
        watch(it, client);
    }
    it->lines[client].is_cut = one_in(it, 500);
}

/* The oracle learns from answers, so the server notices a cut line only once it has sent them. */
static void step_client(struct simulation *it, int client)
{
    const struct client *who = &it->checked->clients[client];
    struct line *line = &it->lines[client];
    if (who->connection == 0) {
        if (one_in(it, 40)) {
            checked_room_join(it->checked, client);
            watch(it, client);
        }
    } else if (line->is_cut) {
        if (oracle_is_answered(&it->checked->oracle, who->player)) {
            checked_room_leave(it->checked, client);
        }
    } else if (!is_troubled(it, &line->stalled_steps, 400, 200)) {
        use_line(it, client);
    }
}

static void step_server(struct simulation *it)
{
    struct checked_room *checked = it->checked;
    const int done_count = checked->done_count;
    if (room_wants_ticks(checked->test.room)) {
        room_tick(checked->test.room);
        checked_room_listen(checked);
    }
    if (one_in(it, 500)) {
        checked_room_change_materials(checked, packs[roll(it, COUNT_OF(packs))]);
    }
    if (checked->done_count > done_count && one_in(it, 6)) {
        checked_room_check(checked);
    }
    if (!is_troubled(it, &it->jobs_stalled_steps, 300, 150)) {
        while (!one_in(it, 3) && checked_room_run_job(checked)) {
        }
    }
    if (is_troubled(it, &it->disk_failing_steps, 1200, 400)) {
        disk_fail(&checked->disk, checked->test.room);
    } else if (is_troubled(it, &it->disk_stalled_steps, 400, 120)) {
        disk_collect(&checked->disk, checked->test.room);
    } else {
        disk_write(&checked->disk, checked->test.room, (size_t)roll(it, 3));
    }
    relay_frames(it);
    if (one_in(it, 1200)) {
        checked_room_crash(checked);
        checked_room_check(checked);
    }
}

/* With the faults over, everyone comes back and must see the oracle's world. */
static void converge(struct simulation *it)
{
    struct checked_room *checked = it->checked;
    for (int client = 0; client < CLIENT_COUNT; client++) {
        if (checked->clients[client].connection == 0) {
            checked_room_join(checked, client);
            watch(it, client);
        }
    }
    checked_room_settle(checked);
    relay_frames(it);
    const uint64_t settled_tick = checked_room_now(checked);
    checked_room_play(checked, 2 * TICKS_PER_SECOND);
    relay_frames(it);
    for (struct line *line = it->lines; line < it->lines + CLIENT_COUNT; line++) {
        read_frames(line);
        assert_true(line->decoder.has_keyframe && line->decoder.tick > settled_tick);
        assert_int_equal(line->decoder.tick, it->lines->decoder.tick);
        assert_int_equal(line->decoder.checksum, it->lines->decoder.checksum);
    }
    oracle_forget_worlds(&checked->oracle);
    struct world *expected = oracle_world(&checked->oracle, it->lines->decoder.tick);
    assert_int_equal(it->lines->decoder.checksum, picture_checksum(world_picture(expected)));
    world_destroy(expected);
    checked_room_crash(checked);
    checked_room_check(checked);
}

static void note_sections(const struct world *world)
{
    for (int tag = 0; tag < MOST_TAGS; tag++) {
        const struct state_section *section = systems_section(world, tag);
        struct buffer contents = {0};
        if (section != NULL) {
            section->write(&contents, world);
        }
        sections_filled |= (uint64_t)(contents.size > 0) << tag;
        buffer_free(&contents);
    }
}

static void note_commands(const struct oracle *oracle)
{
    for (const struct entry *it = oracle->entries; it < oracle->entries + oracle->count; it++) {
        const char *name = text_at(it->json, "type");
        for (int type = 0; it->player != 0 && it->tick > 0 && type < COMMAND_TYPE_COUNT; type++) {
            acked_commands |= (uint64_t)(strcmp(command_formats[type]->name, name) == 0) << type;
        }
    }
}

static void simulate(void **state)
{
    struct simulation it = {.seed = *(uint32_t *)*state};
    it.checked = checked_room_open_with(packs[it.seed % COUNT_OF(packs)],
                                        it.seed % 3 == 1 ? "garden" : "empty");
    for (int client = 0; client < CLIENT_COUNT; client++) {
        it.lines[client].decoder = frame_decoder_create(TEST_ROOM_SIDE, TEST_ROOM_SIDE);
    }
    for (int step = 0; step < STEPS; step++) {
        for (int client = 0; client < CLIENT_COUNT; client++) {
            step_client(&it, client);
        }
        step_server(&it);
        if (step % CENSUS_STEPS == 0) {
            note_sections(room_world(it.checked->test.room));
        }
    }
    converge(&it);
    note_commands(&it.checked->oracle);
    assert_true(it.checked->done_count > 0 && it.checked->saved_tick > 0);
    for (int client = 0; client < CLIENT_COUNT; client++) {
        clear_line(&it.lines[client]);
        frame_decoder_free(&it.lines[client].decoder);
    }
    checked_room_close(it.checked);
}

TEST(the_seeds_have_used_every_command_and_system)
{
    assert_int_equal(acked_commands, (UINT64_C(1) << COMMAND_TYPE_COUNT) - 1);
    struct checked_room *checked = checked_room_open();
    for (int tag = 0; tag < MOST_TAGS; tag++) {
        const struct state_section *section = systems_section(room_world(checked->test.room), tag);
        if (section != NULL && (sections_filled >> tag & 1) == 0) {
            fail_msg("no world had %s", section->name);
        }
    }
    checked_room_close(checked);
}

int main(int argc, char **argv)
{
    const uint32_t first = argc == 3 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1;
    const uint32_t last = argc == 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : USUAL_SEEDS;
    int failures = 0;
    const uint32_t stride = argc == 3 ? 1 : SEED_STRIDE;
    for (uint32_t seed = first; seed <= last && failures == 0; seed += stride) {
        char name[32];
        snprintf(name, sizeof name, "seed %u", seed);
        const struct CMUnitTest tests[] = {
            {.name = name, .test_func = simulate, .initial_state = &seed}};
        failures = cmocka_run_group_tests(tests, NULL, NULL);
    }
    const struct CMUnitTest last_tests[] = {
        cmocka_unit_test(the_seeds_have_used_every_command_and_system)};
    return failures > 0 || argc == 3 ? failures : cmocka_run_group_tests(last_tests, NULL, NULL);
}
