#include "codec/log/log.h"

#include <string.h>

#include "base/memory.h"
#include "codec/command_bytes.h"
#include "codec/snapshot/snapshot.h"
#include "sim/chaos.h"
#include "text/command_json.h"

static const char *const lines[] = {
    "{'type':'brush','material':'sand','radius':3,'points':[[-32767,32767],[32767,-32767],[4,5]]}",
    "{'type':'brush','material':'sand','radius':3,'points':[[4,5],[9,9]]}",
    "{'type':'brush','material':'sand','radius':3,'replace':true,'points':[[9,9]]}",
    "{'type':'rect','material':'water','x':-3,'y':2,'w':32767,'h':4,'density':7}",
    "{'type':'set','fall':3,'gravity':2000,'paused':false,'carry':0}",
    "{'type':'birds','x':10,'y':10,'radius':6,'count':5}",
    "{'type':'spring','from':[6,5],'to':[24,5],'rest':12.5}",
    "{'type':'rope','from':[4,6],'to':[30,6],'nodes':5,'pinned':'none'}",
    "{'type':'cloth','from':[2,2],'to':[20,20],'pinned':'top'}",
    "{'type':'jelly','from':[12,2],'to':[28,14],'spacing':6}",
    "{'type':'grab','x':6,'y':5,'hand':255}",
    "{'type':'drag','x':-6,'y':15,'hand':255}",
    "{'type':'release','hand':255}",
    "{'type':'pin','x':6,'y':5,'radius':128}",
    "{'type':'cut','from':[0,9],'to':[31,9]}",
};

static struct command parse_command(const char *line, const struct rules *rules)
{
    struct error error;
    struct command command;
    memset(&command, 0, sizeof command);
    char *text = with_double_quotes(line);
    cJSON *json = json_parse_object(bytes_of_string(text), &error);
    assert_true(command_from_json(json, rules, &command, &error));
    cJSON_Delete(json);
    free(text);
    return command;
}

static struct event event_of(size_t i, const struct rules *rules)
{
    static const int64_t numbers[] = {1, 2, MAX_LOGGED_NUMBER, 0, 0};
    /* Players 1 and 65 share what the page remembers of a sender. */
    return (struct event){EVENT_COMMAND,
                          100 + i / 2,
                          i % 4 == 3 ? 65 : 1,
                          .seq = numbers[i % COUNT_OF(numbers)],
                          .stroke = i % 3 == 2 ? NO_STROKE : numbers[i / 4],
                          .command = parse_command(lines[i], rules)};
}

static struct page page_of_every_command(const struct rules *rules)
{
    struct page_writer *writer = page_writer_create(100);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct event event = event_of(i, rules);
        page_writer_add(writer, &event);
    }
    const struct page page = page_writer_finish(writer, 120);
    page_writer_destroy(writer);
    return page;
}

TEST(every_command_reads_back_as_it_was_written)
{
    struct rules *rules = rules_of(NULL);
    struct page page = page_of_every_command(rules);
    struct page_reader *reader = page_reader_create(&page);
    struct event read;
    struct error error;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct event written = event_of(i, rules);
        assert_int_equal(page_reader_next(reader, &read, &error), READ_OK);
        assert_true(read.tick == written.tick && read.player == written.player);
        assert_true(read.seq == written.seq && read.stroke == written.stroke);
        assert_memory_equal(&read.command, &written.command, sizeof read.command);
    }
    assert_int_equal(page_reader_next(reader, &read, &error), READ_END);
    page_reader_destroy(reader);
    buffer_free(&page.events);
    free(rules);
}

TEST(a_brush_that_continues_its_stroke_takes_six_bytes)
{
    struct rules *rules = rules_of(NULL);
    struct page_writer *writer = page_writer_create(0);
    struct event event = {EVENT_COMMAND, 0, 7, .seq = 5000, .stroke = 4000};
    event.command = parse_command(lines[0], rules);
    page_writer_add(writer, &event);
    const size_t before = page_writer_size(writer);
    event.seq++;
    event.command = parse_command(lines[1], rules);
    page_writer_add(writer, &event);
    assert_int_equal(page_writer_size(writer) - before, 6);
    page_writer_destroy(writer);
    free(rules);
}

TEST(a_command_from_a_later_release_asks_for_an_upgrade)
{
    struct command command;
    struct error error;
    struct reader in = {.rest = {(const uint8_t[]){63}, 1}};
    assert_false(command_read(&in, &command, &(struct trail){0}, &error));
    assert_error(&error, "too_new", "upgrade");
}

/* Gives whether the whole page was read. */
static bool apply_page(struct world *world, const struct page *page)
{
    struct page_reader *reader = page_reader_create(page);
    struct event event;
    struct error error;
    enum reading reading = READ_OK;
    while ((reading = page_reader_next(reader, &event, &error)) == READ_OK) {
        if (event.kind == EVENT_COMMAND) {
            world_apply(world, &event.command, event.tick, &error);
        }
    }
    page_reader_destroy(reader);
    return reading == READ_END;
}

/* A snapshot's reader admits only sound worlds, which makes it the judge. */
TEST(a_garbled_page_is_refused_or_leaves_a_sound_world)
{
    struct chaos chaos = {.seed = 1};
    struct rules *rules = rules_of(NULL);
    int refusals = 0;
    enum { ROUNDS = 400 };
    for (int round = 0; round < ROUNDS; round++) {
        struct error error;
        struct world *world = world_allocate(32, 24, 1, rules);
        struct page page = page_of_every_command(rules);
        page.events.data[round % page.events.size] = (uint8_t)draw(&chaos, 0, UINT8_MAX);
        refusals += !apply_page(world, &page);
        world_step(world);
        struct buffer snapshot = {0};
        snapshot_write(&snapshot, world);
        struct world *copy = snapshot_read(buffer_bytes(&snapshot), &error);
        assert_non_null(copy);
        world_destroy(copy);
        world_destroy(world);
        buffer_free(&snapshot);
        buffer_free(&page.events);
    }
    assert_in_range(refusals, 1, ROUNDS - 1);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_reads_back_as_it_was_written),
        cmocka_unit_test(a_brush_that_continues_its_stroke_takes_six_bytes),
        cmocka_unit_test(a_command_from_a_later_release_asks_for_an_upgrade),
        cmocka_unit_test(a_garbled_page_is_refused_or_leaves_a_sound_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
