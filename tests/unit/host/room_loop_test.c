/* What the rest of a server knows of a room by the time that its players hear from it. */
#include "host/rooms/room_loop.h"

#include <stdlib.h>
#include <string.h>

#include "room/journal.h"
#include "text/pack.h"
#include "unit.h"

static struct room_parts parts;
static struct room_listing listing_when_sent;

static void note_listing(struct peers *peers, struct message_list *messages)
{
    (void)peers;
    listing_when_sent = room_tracker_listing(parts.tracker);
    message_list_free(messages);
}

static void say(struct room *room, enum message_kind kind, const char *text)
{
    struct message *message = message_create("a", &(struct message){.kind = kind, .connection = 1},
                                             (struct bytes){(const uint8_t *)text, strlen(text)});
    room_receive(room, message);
    free(message);
}

TEST(the_listing_has_a_change_before_anyone_hears_of_it)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    const struct world_options options = {.width = 64, .height = 64, .rules = rules};
    const struct room_record record = {.name = "a", .width = 64, .height = 64};
    struct resources resources = {.policy = {.admin_key = key_hash_of("key"), .ticks_per_frame = 2},
                                  .peers = &(struct peers){.send = note_listing}};
    parts = (struct room_parts){.resources = &resources, .inbox = room_inbox_create()};
    parts.tracker = room_tracker_create(0, parts.inbox, &(struct stored_room){0}, &record);
    struct room *room = room_create(&record, &resources.policy, &(struct secret){0},
                                    world_create(&options, &error));

    say(room, MESSAGE_HELLO,
        "{\"type\":\"hello\",\"protocol\":1,\"key\":\"key\",\"mode\":\"off\"}");
    say(room, MESSAGE_INPUT, "{\"type\":\"room\",\"frozen\":true}");
    room_tick(room);
    for (struct batch *it = NULL; (it = journal_take_batch(room)) != NULL;) {
        batch_release(it); /* there is no saver */
    }
    room_loop_send_out(&parts, room);
    assert_true(listing_when_sent.record.restrictions.is_frozen);
    assert_int_equal(listing_when_sent.status.players, 1);
    assert_int_equal(listing_when_sent.status.tick, 1);

    room_destroy(room);
    room_tracker_destroy(parts.tracker);
    room_inbox_destroy(parts.inbox);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listing_has_a_change_before_anyone_hears_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
