/* Whose word on a room is believed, and what the room's thread gets to see of a takeover. */
#include "host/rooms/room_tracker.h"

#include "unit.h"

enum { HERE = 1, THERE };

static const struct room_record record = {.name = "a"};
static const struct room_sleep no_sleep = {.until_ns = 1};

static struct room_inbox *inbox;
static struct room_tracker *tracker;

/* This node holds the room in epoch 5, at tick 100. */
static int set_up(void **state)
{
    (void)state;
    inbox = room_inbox_create();
    tracker = room_tracker_create(HERE, inbox, &(struct stored_room){0}, &record);
    const struct stored_room claimed = {.last_tick = 100, .ownership = {HERE, 5}};
    return room_tracker_take_claim(tracker, &claimed, &record) ? 0 : 1;
}

static int tear_down(void **state)
{
    (void)state;
    room_tracker_destroy(tracker);
    room_inbox_destroy(inbox);
    return 0;
}

/* Whether it asks for a thread. */
static bool post(enum message_kind kind)
{
    bool is_full = false;
    struct message *message =
        message_create("a", &(struct message){.kind = kind}, (struct bytes){0});
    return room_inbox_add_message(inbox, message, &is_full);
}

TEST(news_of_this_epoch_or_an_earlier_one_changes_nothing)
{
    const struct stored_room stored = {.last_tick = 900, .ownership = {HERE, 5}};
    room_tracker_take_stored(tracker, &stored, &record);
    assert_false(room_tracker_take_report(tracker, THERE, &(struct room_report){4, 900, 3}));
    struct room_report report;
    assert_true(room_tracker_make_report(tracker, &report));
    assert_true(report.epoch == 5 && report.tick == 100 && report.players == 0);
    assert_true(room_tracker_give_up_claim(tracker));
}

TEST(a_node_knows_of_its_own_release_before_it_reads_the_store)
{
    assert_true(room_tracker_give_up_claim(tracker));
    room_tracker_note_release(tracker, (struct ownership){0, 6});
    const struct stored_room lagging = {.last_tick = 40, .ownership = {HERE, 5}};
    assert_false(room_tracker_take_claim(tracker, &lagging, &(struct room_record){.name = "old"}));
    const struct room_listing listing = room_tracker_listing(tracker);
    assert_true(listing.ownership.owner == 0 && listing.ownership.epoch == 6);
    assert_int_equal(listing.status.tick, 100);
    assert_string_equal(listing.record.name, "a");
}

TEST(after_a_takeover_messages_wait_for_the_next_load)
{
    assert_true(room_tracker_take_report(tracker, THERE, &(struct room_report){6, 900, 3}));
    const struct room_status status = room_tracker_listing(tracker).status;
    assert_true(status.is_loaded && status.tick == 900 && status.players == 3);
    assert_false(room_tracker_make_report(tracker, &(struct room_report){0}));

    post(MESSAGE_HELLO);
    struct room_arrivals arrivals;
    assert_false(room_inbox_wait(inbox, no_sleep, &arrivals));
    assert_false(room_tracker_give_up_claim(tracker));
    assert_true(room_inbox_wait(inbox, no_sleep, &arrivals));
    assert_non_null(arrivals.messages.first);
    message_list_free(&arrivals.messages);
}

TEST(a_room_gets_one_thread_which_stays_while_anyone_waits)
{
    assert_false(post(MESSAGE_LEAVE));
    assert_true(post(MESSAGE_HELLO));
    assert_false(post(MESSAGE_HELLO));
    assert_false(room_inbox_end_thread(inbox));
    assert_true(room_tracker_listing(tracker).status.is_loaded);

    struct room_arrivals arrivals;
    assert_true(room_inbox_wait(inbox, no_sleep, &arrivals));
    message_list_free(&arrivals.messages);
    assert_true(room_inbox_end_thread(inbox));
    assert_false(room_tracker_listing(tracker).status.is_loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(news_of_this_epoch_or_an_earlier_one_changes_nothing,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_node_knows_of_its_own_release_before_it_reads_the_store,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(after_a_takeover_messages_wait_for_the_next_load, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_room_gets_one_thread_which_stays_while_anyone_waits,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
