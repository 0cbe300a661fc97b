#include "unit.h"

#include "base/memory.h"
#include "net/websocket/stream_cache.h"

enum { SPAN = 2, FRAME_MS = 33, KILOBYTE = 1024, MEGABYTE = 1024 * 1024 };

/* A room that publishes 30 frames a second, and makes a keyframe only when told to. */
struct story {
    struct stream_cache cache;
    int64_t now_ms;
    uint64_t tick;
    size_t frame_bytes;
    size_t keyframe_bytes;
    int asks;
    struct stream_position first; /* a watcher that is there from the start */
};

static void publish(struct story *story, enum message_kind kind, uint64_t tick, size_t size)
{
    struct message *message = allocate(1, sizeof *message);
    *message = (struct message){.kind = kind, .tick = tick, .size = size};
    message->span = kind == MESSAGE_FRAME ? SPAN : 0;
    stream_cache_add(&story->cache, message); /* which weighs messages, and never reads them */
}

static void ask(struct story *story)
{
    story->asks += stream_cache_ask(&story->cache, story->now_ms);
}

static void answer(struct story *story)
{
    publish(story, MESSAGE_KEYFRAME, story->tick, story->keyframe_bytes);
}

static void run_frames(struct story *story, int count)
{
    for (int i = 0; i < count; i++) {
        story->tick += SPAN;
        story->now_ms += FRAME_MS;
        publish(story, MESSAGE_FRAME, story->tick, story->frame_bytes);
        ask(story);
    }
}

/* What the watcher is sent next; all zeroes for nothing. */
static struct message take(struct story *story, struct stream_position *position)
{
    struct shared_message *shared = stream_cache_next(&story->cache, position, story->now_ms);
    struct message fields = shared == NULL ? (struct message){0} : *shared->message;
    shared_message_release(shared);
    ask(story);
    return fields;
}

static void expect(struct story *story, struct stream_position *position, enum message_kind kind,
                   uint64_t tick)
{
    struct message fields = take(story, position);
    assert_int_equal(fields.kind, kind);
    assert_int_equal(fields.tick, tick);
}

static void expect_nothing(struct story *story, struct stream_position *position)
{
    assert_int_equal(take(story, position).size, 0);
}

static void catch_up(struct story *story, struct stream_position *position)
{
    while (position->tick < story->tick) {
        expect(story, position, MESSAGE_FRAME, position->tick + SPAN);
    }
    expect_nothing(story, position);
}

static struct stream_position join(struct story *story)
{
    struct stream_position position = {0};
    stream_cache_join(&story->cache, &position);
    return position;
}

static void begin(struct story *story, size_t frame_bytes, size_t keyframe_bytes)
{
    *story =
        (struct story){.tick = 100, .frame_bytes = frame_bytes, .keyframe_bytes = keyframe_bytes};
    story->first = join(story);
    expect_nothing(story, &story->first);
    assert_int_equal(story->asks, 1);
    answer(story);
    expect(story, &story->first, MESSAGE_KEYFRAME, 100);
    story->asks = 0;
}

static void end(struct story *story)
{
    while (story->cache.watchers > 0) {
        bool is_last = story->cache.watchers == 1;
        assert_int_equal(stream_cache_leave(&story->cache), is_last);
    }
    assert_int_equal(story->cache.size_bytes, 0);
}

TEST(a_joiner_shares_a_recent_keyframe)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 20);
    struct stream_position joiner = join(&story);
    expect(&story, &joiner, MESSAGE_KEYFRAME, 100);
    catch_up(&story, &joiner);
    assert_int_equal(story.asks, 0);
    end(&story);
}

TEST(a_keyframe_is_not_shared_when_catching_up_would_cost_more)
{
    struct story story;
    begin(&story, 50 * KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 20);
    struct stream_position joiner = join(&story);
    expect_nothing(&story, &joiner);
    assert_int_equal(story.asks, 1);
    end(&story);
}

TEST(late_joiners_share_one_request_and_its_slow_answer)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 40);
    uint64_t asked_at = story.tick;
    struct stream_position joiners[100];
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        joiners[i] = join(&story);
        expect_nothing(&story, &joiners[i]);
        run_frames(&story, 1);
    }
    publish(&story, MESSAGE_KEYFRAME, asked_at, story.keyframe_bytes);
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        expect(&story, &joiners[i], MESSAGE_KEYFRAME, asked_at);
        catch_up(&story, &joiners[i]);
    }
    assert_int_equal(story.asks, 1);
    end(&story);
}

TEST(a_resync_never_takes_a_watcher_back_in_time)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 40);
    struct stream_position joiner = join(&story);
    expect_nothing(&story, &joiner);
    uint64_t asked_at = story.tick;
    run_frames(&story, 10);
    catch_up(&story, &story.first);
    stream_cache_resync(&story.cache, &story.first);

    publish(&story, MESSAGE_KEYFRAME, asked_at, story.keyframe_bytes);
    expect_nothing(&story, &story.first);
    assert_int_equal(story.asks, 2);
    answer(&story);
    expect(&story, &story.first, MESSAGE_KEYFRAME, story.tick);
    end(&story);
}

TEST(ceaseless_resyncs_cost_a_room_five_keyframes_a_second)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    for (; story.now_ms <= 1000; story.now_ms++) {
        stream_cache_resync(&story.cache, &story.first);
        take(&story, &story.first);
        if (story.cache.asked) {
            answer(&story);
        }
    }
    assert_int_equal(story.asks, 5);
    end(&story);
}

TEST(switching_off_and_on_does_not_get_round_that_bound)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    for (; story.now_ms <= 1000; story.now_ms++) {
        stream_cache_leave(&story.cache);
        stream_cache_join(&story.cache, &story.first);
        take(&story, &story.first);
    }
    assert_int_equal(story.asks, 5);
    end(&story);
}

TEST(a_lost_request_is_made_again)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 10);
    stream_cache_resync(&story.cache, &story.first);
    expect_nothing(&story, &story.first);
    run_frames(&story, CACHE_ASK_AGAIN_MS / FRAME_MS);
    assert_int_equal(story.asks, 1);
    run_frames(&story, 1);
    assert_int_equal(story.asks, 2);
    end(&story);
}

TEST(a_stalled_watcher_costs_nothing_and_then_skips_to_a_keyframe)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 10000);
    assert_int_equal(story.asks, 0);
    assert_int_equal(story.cache.count, CACHE_LAG_TICKS / SPAN + 1);

    expect_nothing(&story, &story.first);
    assert_int_equal(story.asks, 1);
    answer(&story);
    expect(&story, &story.first, MESSAGE_KEYFRAME, story.tick);
    end(&story);
}

TEST(the_ring_is_bounded_in_bytes_and_in_count)
{
    struct story story;
    begin(&story, MEGABYTE, MEGABYTE);
    run_frames(&story, 50);
    assert_int_equal(story.cache.size_bytes, CACHE_MAX_BYTES + MEGABYTE);
    end(&story);

    begin(&story, 12, MEGABYTE);
    run_frames(&story, 3 * CACHE_MAX_FRAMES);
    assert_int_equal(story.cache.count, CACHE_MAX_FRAMES);
    end(&story);
}

TEST(a_link_that_takes_twenty_seconds_over_a_keyframe_still_catches_up)
{
    struct story story;
    begin(&story, 2 * KILOBYTE, 4 * MEGABYTE);
    run_frames(&story, 600);
    catch_up(&story, &story.first);
    assert_int_equal(story.asks, 0);
    end(&story);
}

TEST(a_gap_in_the_frames_brings_a_keyframe)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    story.tick += SPAN;
    run_frames(&story, 10);
    expect_nothing(&story, &story.first);
    assert_int_equal(story.asks, 1);
    end(&story);
}

TEST(a_backlog_shown_by_seen_drains_before_the_watcher_skips_ahead)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    run_frames(&story, 50);
    catch_up(&story, &story.first);
    stream_position_seen(&story.first, 100, story.now_ms);
    run_frames(&story, 50);
    catch_up(&story, &story.first);

    uint64_t sent = story.tick;
    for (uint64_t seen = 110; seen < sent - 40; seen += 10) {
        stream_position_seen(&story.first, seen, story.now_ms);
        run_frames(&story, 10);
        expect_nothing(&story, &story.first);
    }
    assert_int_equal(story.asks, 0);

    stream_position_seen(&story.first, sent, story.now_ms);
    expect_nothing(&story, &story.first);
    answer(&story);
    expect(&story, &story.first, MESSAGE_KEYFRAME, story.tick);

    /* A report that crossed the keyframe on its way shows no backlog. */
    stream_position_seen(&story.first, sent, story.now_ms);
    run_frames(&story, 1);
    catch_up(&story, &story.first);
    end(&story);
}

TEST(a_watcher_that_stops_reporting_is_not_held_for_ever)
{
    struct story story;
    begin(&story, 12, MEGABYTE);
    run_frames(&story, 100);
    catch_up(&story, &story.first);
    stream_position_seen(&story.first, 0, story.now_ms);
    run_frames(&story, 1);
    expect_nothing(&story, &story.first);
    story.now_ms += CACHE_SEEN_VALID_MS;
    catch_up(&story, &story.first);
    end(&story);
}

TEST(a_window_bounds_the_bytes_on_the_way)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    const uint64_t start = story.tick;
    story.first.window_bytes = 2 * KILOBYTE;
    run_frames(&story, 10);
    expect(&story, &story.first, MESSAGE_FRAME, start + 2);
    expect(&story, &story.first, MESSAGE_FRAME, start + 4);
    expect_nothing(&story, &story.first);

    stream_position_seen(&story.first, start + 2, story.now_ms);
    expect(&story, &story.first, MESSAGE_FRAME, start + 6);
    expect_nothing(&story, &story.first);

    story.first.window_bytes = 0;
    catch_up(&story, &story.first);
    end(&story);
}

TEST(what_nobody_watches_is_dropped)
{
    struct story story;
    begin(&story, KILOBYTE, 4 * KILOBYTE);
    end(&story);
    run_frames(&story, 5);
    answer(&story);
    assert_int_equal(story.cache.count, 0);
    assert_null(story.cache.keyframe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_shares_a_recent_keyframe),
        cmocka_unit_test(a_keyframe_is_not_shared_when_catching_up_would_cost_more),
        cmocka_unit_test(late_joiners_share_one_request_and_its_slow_answer),
        cmocka_unit_test(a_resync_never_takes_a_watcher_back_in_time),
        cmocka_unit_test(ceaseless_resyncs_cost_a_room_five_keyframes_a_second),
        cmocka_unit_test(switching_off_and_on_does_not_get_round_that_bound),
        cmocka_unit_test(a_lost_request_is_made_again),
        cmocka_unit_test(a_stalled_watcher_costs_nothing_and_then_skips_to_a_keyframe),
        cmocka_unit_test(the_ring_is_bounded_in_bytes_and_in_count),
        cmocka_unit_test(a_link_that_takes_twenty_seconds_over_a_keyframe_still_catches_up),
        cmocka_unit_test(a_gap_in_the_frames_brings_a_keyframe),
        cmocka_unit_test(a_backlog_shown_by_seen_drains_before_the_watcher_skips_ahead),
        cmocka_unit_test(a_watcher_that_stops_reporting_is_not_held_for_ever),
        cmocka_unit_test(a_window_bounds_the_bytes_on_the_way),
        cmocka_unit_test(what_nobody_watches_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
