#include <lws_config.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/loop/poll_pause.h"
#include "test_server.h"
#include "unit.h"

static const char close_1001[] = "\x03\xe9";
static const char close_1012[] = "\x03\xf4";

struct member {
    int peer;
    uint64_t connection;
};

static void say(struct test_server *server, enum message_kind kind, uint64_t connection,
                const char *text)
{
    room_send(server, (struct message){.kind = kind, .connection = connection, .code = CLOSE_GONE},
              bytes_of_string(text));
}

static struct member enter(struct test_server *server, enum stream stream)
{
    struct member member = {.peer = websocket_open(server)};
    websocket_send(member.peer, "hello");
    member.connection = room_expect(server, MESSAGE_HELLO, "hello");
    room_send(server,
              (struct message){
                  .kind = MESSAGE_WELCOME, .connection = member.connection, .stream = stream},
              bytes_of_string("welcome"));
    websocket_expect(member.peer, OPCODE_TEXT, "welcome");
    return member;
}

static void answer_watch(struct test_server *server, uint64_t tick, struct bytes keyframe)
{
    room_expect(server, MESSAGE_WATCH, NULL);
    room_send(server, (struct message){.kind = MESSAGE_KEYFRAME, .tick = tick}, keyframe);
}

static struct buffer pattern(size_t size)
{
    struct buffer buffer = {0};
    for (uint32_t i = 0; buffer.size < size; i++) {
        put_u32(&buffer, i);
    }
    return buffer;
}

SERVER_TEST(a_stream_is_watched_only_while_someone_wants_it)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_DELTAS);
    answer_watch(server, 10, bytes_of_string("key"));
    room_send(server, (struct message){.kind = MESSAGE_FRAME, .tick = 12, .span = 2},
              bytes_of_string("delta"));
    websocket_expect(member.peer, OPCODE_BINARY, "key");
    websocket_expect(member.peer, OPCODE_BINARY, "delta");

    websocket_send(member.peer, "{\"type\":\"seen\",\"tick\":12}");
    websocket_send(member.peer, "{\"type\":\"stream\",\"mode\":\"off\"}");
    room_expect(server, MESSAGE_UNWATCH, NULL);
    websocket_send(member.peer, "{\"type\":\"stream\",\"mode\":\"delta\"}");
    answer_watch(server, 20, bytes_of_string("again"));
    websocket_expect(member.peer, OPCODE_BINARY, "again");
    websocket_send(member.peer, "{\"type\":\"r\\u0065sync\"}");
    answer_watch(server, 20, bytes_of_string("fresh"));
    websocket_expect(member.peer, OPCODE_BINARY, "fresh");

    close(member.peer);
    room_expect(server, MESSAGE_UNWATCH, NULL);
    assert_int_equal(room_expect(server, MESSAGE_LEAVE, NULL), member.connection);
}

SERVER_TEST(every_other_text_reaches_the_room_as_it_is)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_OFF);
    static char longest[(16 << 10) + 1];
    memset(longest, 'x', sizeof longest - 1);
    const char *const texts[] = {"", "{\"type\":\"seen\"", "{\"type\":\"a\",\"b\":\"resync\"}",
                                 longest, "last"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        websocket_send(member.peer, texts[i]);
        room_expect(server, MESSAGE_INPUT, texts[i]);
    }
    close(member.peer);
}

static void publish_turn(struct test_server *server, uint64_t tick, uint64_t span, const char *text)
{
    const struct message fields = {
        .kind = MESSAGE_FRAME, .stream = STREAM_TURNS, .tick = tick, .span = span};
    room_send(server, fields, bytes_of_string(text));
}

/* A text goes before any frame that is due, so a second shows that none was. */
static void expect_no_frame(struct test_server *server, struct member member)
{
    for (int i = 0; i < 2; i++) {
        say(server, MESSAGE_TEXT, member.connection, "text");
        websocket_expect(member.peer, OPCODE_TEXT, "text");
    }
}

static void send_input(struct test_server *server, struct member member, const char *text)
{
    websocket_send(member.peer, text);
    room_expect(server, MESSAGE_INPUT, text);
}

SERVER_TEST(among_many_only_a_message_with_a_seq_of_its_own_hurries_the_turns)
{
    struct test_server *server = *state;
    int others[300]; /* enough that turns gather for 3 ticks */
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        others[i] = enter(server, STREAM_OFF).peer;
    }
    const struct member member = enter(server, STREAM_TURNS);
    room_expect(server, MESSAGE_WATCH, NULL);
    room_send(server,
              (struct message){.kind = MESSAGE_KEYFRAME, .stream = STREAM_TURNS, .tick = 10},
              bytes_of_string("key"));
    websocket_expect(member.peer, OPCODE_BINARY, "key");
    publish_turn(server, 13, 3, "due");
    websocket_expect(member.peer, OPCODE_BINARY, "due");
    publish_turn(server, 14, 1, "early");
    expect_no_frame(server, member);

    send_input(server, member, "{\"type\":\"cursor\",\"tool\":\"seq\"}");
    send_input(server, member, "{\"type\":\"cursor\",\"within\":{\"seq\":1}}");
    send_input(server, member, "{\"type\":\"cursor\",\"seq\":null}");
    expect_no_frame(server, member);

    send_input(server, member, "{\"type\":\"clear\",\"s\\u0065q\":1}");
    publish_turn(server, 15, 1, "next");
    websocket_expect(member.peer, OPCODE_BINARY, "early");
    websocket_expect(member.peer, OPCODE_BINARY, "next");

    close(member.peer);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        close(others[i]);
    }
}

static void send_numbered(struct test_server *server, int peer, int count)
{
    char text[16];
    for (int i = 0; i < count; i++) {
        snprintf(text, sizeof text, "%d", i);
        websocket_send(peer, text);
    }
    for (int i = 0; i < count; i++) {
        snprintf(text, sizeof text, "%d", i);
        room_expect(server, MESSAGE_INPUT, text);
    }
}

static int64_t clock_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

SERVER_TEST(a_flood_is_slowed_and_loses_nothing)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_OFF);
    int64_t start_ms = clock_ms(CLOCK_MONOTONIC);
    send_numbered(server, member.peer, 2400);
    assert_true(clock_ms(CLOCK_MONOTONIC) - start_ms >= 390);
    close(member.peer);
}

SERVER_TEST(a_room_that_is_behind_slows_its_senders_and_loses_nothing)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_OFF);
    server->room_is_behind = true;
    int64_t start_ms = clock_ms(CLOCK_MONOTONIC);
    send_numbered(server, member.peer, 5);
    assert_true(clock_ms(CLOCK_MONOTONIC) - start_ms >= 190);
    close(member.peer);
}

SERVER_TEST(a_huge_keyframe_arrives_whole)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_DELTAS);
    struct buffer keyframe = pattern(4 << 20);
    answer_watch(server, 10, buffer_bytes(&keyframe));
    struct buffer got = {0};
    assert_int_equal(websocket_read(member.peer, &got), OPCODE_BINARY);
    assert_int_equal(got.size, keyframe.size);
    assert_memory_equal(got.data, keyframe.data, got.size);
    buffer_free(&got);
    buffer_free(&keyframe);
    close(member.peer);
}

SERVER_TEST(a_stalled_client_delays_nobody_and_resumes_from_a_keyframe)
{
    struct test_server *server = *state;
    struct member stalled = enter(server, STREAM_DELTAS);
    answer_watch(server, 0, bytes_of_string("key"));
    struct member reading = enter(server, STREAM_DELTAS);
    websocket_expect(stalled.peer, OPCODE_BINARY, "key");
    websocket_expect(reading.peer, OPCODE_BINARY, "key");
    struct buffer frame = pattern(20000);
    struct buffer got = {0};
    for (uint64_t tick = 2; tick <= 600; tick += 2) {
        room_send(server, (struct message){.kind = MESSAGE_FRAME, .tick = tick, .span = 2},
                  buffer_bytes(&frame));
        assert_int_equal(websocket_read(reading.peer, &got), OPCODE_BINARY);
    }

    /* A text overtakes the frames, so what comes before it is what the kernel hid. */
    say(server, MESSAGE_TEXT, 0, "news");
    websocket_expect(reading.peer, OPCODE_TEXT, "news");
    size_t hidden_bytes = 0;
    while (websocket_read(stalled.peer, &got) == OPCODE_BINARY) {
        assert_int_equal(got.size, frame.size);
        assert_memory_equal(got.data, frame.data, got.size);
        hidden_bytes += got.size;
    }
    assert_in_range(hidden_bytes, 1, 400 << 10);
    answer_watch(server, 600, bytes_of_string("fresh"));
    websocket_expect(stalled.peer, OPCODE_BINARY, "fresh");
    buffer_free(&got);
    buffer_free(&frame);
    close(stalled.peer);
    close(reading.peer);
}

/* It stalls within a frame that no socket can hold. Between smaller ones, the kernel finds room for
   another whenever its timers say, which looks like reading. */
SERVER_TEST(a_stalled_client_costs_no_keyframe)
{
    struct test_server *server = *state;
    struct member stalled = enter(server, STREAM_DELTAS);
    answer_watch(server, 0, bytes_of_string("key"));
    struct member reading = enter(server, STREAM_DELTAS);
    websocket_expect(stalled.peer, OPCODE_BINARY, "key");
    websocket_expect(reading.peer, OPCODE_BINARY, "key");
    struct buffer frame = pattern(1 << 20);
    struct buffer got = {0};
    for (uint64_t tick = 2; tick <= 600; tick += 2) {
        room_send(server, (struct message){.kind = MESSAGE_FRAME, .tick = tick, .span = 2},
                  (struct bytes){frame.data, tick == 2 ? frame.size : 20000});
        assert_int_equal(websocket_read(reading.peer, &got), OPCODE_BINARY);
    }
    websocket_send(reading.peer, "no keyframe was asked for before this");
    room_expect(server, MESSAGE_INPUT, NULL);
    buffer_free(&got);
    buffer_free(&frame);
    close(stalled.peer);
    close(reading.peer);
}

SERVER_TEST(a_client_that_leaves_its_texts_unread_is_closed)
{
    struct test_server *server = *state;
    struct member member = enter(server, STREAM_OFF);
    struct buffer text = pattern(10000);
    for (int i = 0; i < 300; i++) {
        room_send(server, (struct message){.kind = MESSAGE_TEXT}, buffer_bytes(&text));
    }
    room_expect(server, MESSAGE_LEAVE, NULL);
    while (websocket_read(member.peer, &text) == OPCODE_TEXT) {
    }
    assert_int_equal(text.data[0] << 8 | text.data[1], CLOSE_TRY_LATER);
    buffer_free(&text);
    close(member.peer);
}

SERVER_TEST(closing_a_room_gives_everyone_the_reason_first)
{
    struct test_server *server = *state;
    struct member members[] = {enter(server, STREAM_OFF), enter(server, STREAM_OFF)};
    say(server, MESSAGE_CLOSE, 0, "deleted");
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        websocket_expect(members[i].peer, OPCODE_TEXT, "deleted");
        websocket_expect(members[i].peer, OPCODE_CLOSE, close_1001);
        room_expect(server, MESSAGE_LEAVE, NULL);
        close(members[i].peer);
    }
}

SERVER_TEST(stopping_sends_what_was_given_and_does_not_wait_for_a_stalled_client)
{
    struct test_server *server = *state;
    struct member stalled = enter(server, STREAM_DELTAS);
    struct buffer keyframe = pattern(4 << 20);
    answer_watch(server, 10, buffer_bytes(&keyframe));
    buffer_free(&keyframe);
    uint8_t first = 0;
    peer_read(stalled.peer, &first, 1); /* and it stays open while the server is torn down */

    struct member member = enter(server, STREAM_OFF);
    say(server, MESSAGE_TEXT, member.connection, "goodbye");
    net_stop(server->net);
    websocket_expect(member.peer, OPCODE_TEXT, "goodbye");
    websocket_expect(member.peer, OPCODE_CLOSE, close_1012);
    close(member.peer);
}

SERVER_TEST(a_big_response_arrives_whole_and_the_connection_goes_on)
{
    struct test_server *server = *state;
    int peer = peer_connect(net_url(server->net));
    struct buffer expected = pattern(24 << 20);
    uint8_t *got = allocate(expected.size, 1);
    for (size_t size = expected.size; size > 0; size /= 1000) {
        peer_write(peer, bytes_of_string("GET /a%20b?c=d HTTP/1.1\r\nHost: test\r\n"
                                         "authorization: bearer secret\r\n\r\n"));
        struct http_request *request = await_request(server);
        assert_string_equal(request->path, "/a b");
        assert_string_equal(request->bearer, "secret");
        assert_string_equal(request->address, "127.0.0.1");
        request->response.status = 200;
        put_bytes(&request->response.body, expected.data, size);
        net_respond(server->net, request);
        assert_int_equal(peer_read_head(peer), 200);
        peer_read(peer, got, size);
        assert_int_equal(memcmp(got, expected.data, size), 0);
    }
    free(got);
    buffer_free(&expected);
    close(peer);
}

static void expect_idle(void)
{
    int64_t start_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    assert_in_range(clock_ms(CLOCK_PROCESS_CPUTIME_ID) - start_ms, 0, 60);
}

SERVER_TEST(the_loop_sleeps_while_a_response_is_not_read_and_more_input_waits)
{
    struct test_server *server = *state;
    enum { BODY_BYTES = 1 << 20 };
    int peer = peer_connect(net_url(server->net));
    peer_write(peer, bytes_of_string("GET / HTTP/1.1\r\n\r\nGET"));
    struct http_request *request = await_request(server);
    request->response = (struct http_response){.status = 200, .body = pattern(BODY_BYTES)};
    net_respond(server->net, request);
    assert_int_equal(peer_read_head(peer), 200);
    expect_idle();
#if LWS_LIBRARY_VERSION_NUMBER < 4002000 /* 4.3 hangs up on input in the middle of a response */
    static uint8_t body[BODY_BYTES];
    peer_read(peer, body, sizeof body);
#endif
    close(peer);
}

SERVER_TEST(the_loop_sleeps_while_a_request_waits_whatever_its_client_does)
{
    struct test_server *server = *state;
    const char *const texts[] = {
        "GET / HTTP/1.1\r\n\r\n",
        "GET / HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}more",
        "POST / HTTP/1.1\r\nContent-Length: 0\r\n\r\n",
    };
    struct http_request *requests[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int peer = peer_connect(net_url(server->net));
        peer_write(peer, bytes_of_string(texts[i]));
        requests[i] = await_request(server);
        close(peer);
    }
    expect_idle();
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        requests[i]->response.status = 204;
        net_respond(server->net, requests[i]);
    }
}

TEST(the_loop_pauses_only_among_many_clients)
{
    assert_int_equal(poll_pause_for(100).most_us, 0);
    assert_int_equal(poll_pause_for(5000).least_us, 5000);
    assert_int_equal(poll_pause_for(5000).most_us, 15000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        server_test(a_stream_is_watched_only_while_someone_wants_it),
        server_test(every_other_text_reaches_the_room_as_it_is),
        server_test(among_many_only_a_message_with_a_seq_of_its_own_hurries_the_turns),
        server_test(a_flood_is_slowed_and_loses_nothing),
        server_test(a_room_that_is_behind_slows_its_senders_and_loses_nothing),
        server_test(a_huge_keyframe_arrives_whole),
        server_test(a_stalled_client_delays_nobody_and_resumes_from_a_keyframe),
        server_test(a_stalled_client_costs_no_keyframe),
        server_test(a_client_that_leaves_its_texts_unread_is_closed),
        server_test(closing_a_room_gives_everyone_the_reason_first),
        server_test(stopping_sends_what_was_given_and_does_not_wait_for_a_stalled_client),
        server_test(a_big_response_arrives_whole_and_the_connection_goes_on),
        server_test(the_loop_sleeps_while_a_response_is_not_read_and_more_input_waits),
        server_test(the_loop_sleeps_while_a_request_waits_whatever_its_client_does),
        cmocka_unit_test(the_loop_pauses_only_among_many_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
