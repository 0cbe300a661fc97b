#include <string.h>

#include "unit.h"

#include "codec/frame/frame.h"
#include "net/websocket/turn_bundles.h"

enum { HOUR_MS = 3600000 };

static void publish(struct stream_cache *cache, enum frame_kind kind, uint64_t tick,
                    size_t body_bytes)
{
    struct buffer frame = {0};
    const struct frame_header header = {
        .kind = kind, .tick = tick, .span = kind == FRAME_TURN ? 2 : 0, .checksum = tick * 7};
    frame_put_header(&frame, &header);
    memset(buffer_extend(&frame, body_bytes), 0, body_bytes);
    const struct message fields = {.kind = MESSAGE_FRAME, .tick = tick, .span = 2};
    stream_cache_add(cache, message_create("room", &fields, buffer_bytes(&frame)));
    buffer_free(&frame);
}

/* Takes what the watcher gets next, and checks that it holds the turns that its header claims. */
static void expect(struct stream_cache *cache, struct stream_position *position,
                   enum frame_kind kind, uint64_t tick, int bundled)
{
    uint64_t reached = position->tick;
    struct shared_message *shared =
        bundle_turns(cache, position, stream_cache_next(cache, position, 0));
    struct frame_header header;
    struct reader body = {0};
    struct error error;
    assert_true(frame_read_header(message_bytes(shared->message), &header, &body.rest, &error));
    assert_int_equal(header.kind, kind);
    assert_int_equal(header.tick, tick);
    assert_int_equal(header.span, kind == FRAME_TURN ? tick - reached : 0);
    assert_int_equal(header.checksum, tick * 7);
    assert_int_equal(position->tick, tick);
    uint8_t tag = 0;
    for (struct bytes turn; get_section(&body, &tag, &turn) && tag == SECTION_TURN; bundled--) {
        const struct message *original = stream_cache_frame_after(cache, reached);
        assert_int_equal(turn.size, original->size);
        assert_memory_equal(turn.data, original->data, turn.size);
        reached = original->tick;
    }
    assert_int_equal(bundled, 0);
    shared_message_release(shared);
}

TEST(a_bundle_ends_before_a_snapshot_a_big_turn_or_a_gap)
{
    struct stream_cache cache = {.published = true, .asked = true, .watchers = 1};
    struct stream_position position = {.state = POSITION_FOLLOWING};
    for (uint64_t tick = 2; tick <= 20; tick += 2) {
        publish(&cache, tick == 8 ? FRAME_SNAPSHOT : FRAME_TURN, tick, tick == 14 ? 20000 : 200);
    }
    publish(&cache, FRAME_TURN, 24, 200);
    expect(&cache, &position, FRAME_TURN, 6, 3);
    expect(&cache, &position, FRAME_SNAPSHOT, 8, 0);
    expect(&cache, &position, FRAME_TURN, 12, 2);
    expect(&cache, &position, FRAME_TURN, 14, 0);
    expect(&cache, &position, FRAME_TURN, 20, 3);
    stream_cache_leave(&cache);
}

TEST(only_those_who_watch_among_many_wait_for_turns)
{
    assert_in_range(bundle_gap_ticks(299, HOUR_MS), 0, TICKS_PER_BUSY_TURN);
    assert_int_equal(bundle_gap_ticks(600, HOUR_MS), 6);
    assert_int_equal(bundle_gap_ticks(20000, HOUR_MS), 12);
    assert_int_equal(bundle_gap_ticks(20000, 5000), 0);
    assert_int_equal(bundle_gap_ticks(20000, 8000), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundle_ends_before_a_snapshot_a_big_turn_or_a_gap),
        cmocka_unit_test(only_those_who_watch_among_many_wait_for_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
