/* Responses that come piece by piece. The test is their handler. */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "rig.h"
#include "unit.h"

enum { PATIENCE_MS = 20000 };

/* Gives its words one at a time, and fails at "!". */
struct words {
    struct http_source source;
    const char *const *next;
    _Atomic bool is_closed;
};

static bool read_word(struct http_source *source, struct buffer *piece, bool *is_last,
                      struct error *error)
{
    struct words *words = (struct words *)source;
    const char *word = *words->next++;
    put_bytes(piece, word, strlen(word));
    *is_last = *words->next == NULL;
    return strcmp(word, "!") != 0 || FAIL(error, "server_fault", "the disk failed");
}

static void close_words(struct http_source *source)
{
    ((struct words *)source)->is_closed = true;
}

static void answer(struct rig *rig, struct http_request *request)
{
    struct error error;
    if (!http_continue(&request->response, &error)) {
        http_set_error(&request->response, 500, &error);
    }
    net_respond(rig->net, request);
}

static struct http_request *ask(struct rig *rig, int peer, const char *line, struct words *words)
{
    char text[200];
    snprintf(text, sizeof text, "%s\r\nHost: here\r\n\r\n", line);
    peer_write(peer, bytes_of_string(text));
    struct http_request *request = await_request(rig);
    words->source = (struct http_source){read_word, close_words};
    request->response.status = 200;
    request->response.source = &words->source;
    return request;
}

static void expect(int peer, const char *text)
{
    char found[64] = "";
    peer_read(peer, (uint8_t *)found, strlen(text));
    assert_string_equal(found, text);
}

static void expect_end(int peer)
{
    char more;
    assert_int_equal(read(peer, &more, 1), 0);
    close(peer);
}

static void await_closing(const struct words *words)
{
    for (int waited_ms = 0; !words->is_closed; waited_ms++) {
        assert_true(waited_ms < PATIENCE_MS);
        poll(NULL, 0, 1);
    }
}

RIG_TEST(pieces_go_out_as_chunks_and_the_connection_serves_again)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    for (int i = 0; i < 2; i++) {
        struct words words = {.next = (const char *const[]){"sand", "and some water", NULL}};
        answer(rig, ask(rig, peer, "GET / HTTP/1.1", &words));
        assert_int_equal(peer_read_head(peer), 200);
        expect(peer, "4\r\nsand\r\n");
        answer(rig, await_request(rig));
        expect(peer, "e\r\nand some water\r\n0\r\n\r\n");
        assert_true(words.is_closed);
    }
    close(peer);
}

RIG_TEST(an_old_client_gets_no_chunks)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    answer(rig, ask(rig, peer, "GET / HTTP/1.0", &words));
    answer(rig, await_request(rig));
    assert_int_equal(peer_read_head(peer), 200);
    expect(peer, "sandstone");
    expect_end(peer);
}

RIG_TEST(a_failure_midway_leaves_out_the_last_chunk)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    struct words words = {.next = (const char *const[]){"sand", "!", "never", NULL}};
    answer(rig, ask(rig, peer, "GET / HTTP/1.1", &words));
    answer(rig, await_request(rig));
    assert_int_equal(peer_read_head(peer), 200);
    expect(peer, "4\r\nsand\r\n");
    expect_end(peer);
    assert_true(words.is_closed);
}

RIG_TEST(head_reads_no_further_than_the_first_piece)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    answer(rig, ask(rig, peer, "HEAD / HTTP/1.1\r\nConnection: close", &words));
    assert_int_equal(peer_read_head(peer), 200);
    expect_end(peer);
    assert_true(words.is_closed);
    assert_string_equal(*words.next, "stone");
}

RIG_TEST(a_client_that_does_not_read_is_made_no_more_and_its_leaving_frees_the_source)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    struct http_request *request = ask(rig, peer, "GET / HTTP/1.1", &words);
    const size_t more_than_sockets_hold = 32 << 20;
    memset(buffer_extend(&request->response.body, more_than_sockets_hold), 0,
           more_than_sockets_hold);
    answer(rig, request);
    assert_int_equal(peer_read_head(peer), 200);
    close(peer);
    await_closing(&words);
    assert_null(rig->request);
}

RIG_TEST(a_query_is_decoded_and_names_match_whole)
{
    struct rig *rig = *state;
    const int peer = peer_connect(net_url(rig->net));
    peer_write(peer, bytes_of_string("GET /a?total=9&&to=7&bare&title=R%26D+%3D%20%C3%A9&to=8&x= "
                                     "HTTP/1.1\r\nHost: here\r\n\r\n"));
    struct http_request *request = await_request(rig);
    assert_string_equal(request->path, "/a");
    assert_string_equal(http_query(request, "to"), "7");
    assert_string_equal(http_query(request, "title"), "R&D = é");
    assert_string_equal(http_query(request, "x"), "");
    assert_null(http_query(request, "t"));
    http_request_free(request);
    close(peer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(pieces_go_out_as_chunks_and_the_connection_serves_again),
        rig_test(an_old_client_gets_no_chunks),
        rig_test(a_failure_midway_leaves_out_the_last_chunk),
        rig_test(head_reads_no_further_than_the_first_piece),
        rig_test(a_client_that_does_not_read_is_made_no_more_and_its_leaving_frees_the_source),
        rig_test(a_query_is_decoded_and_names_match_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
