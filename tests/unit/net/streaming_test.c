/* Responses that come in parts. The test is their handler. */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "test_server.h"
#include "unit.h"

enum { TIMEOUT_MS = 20000 };

/* Gives its words one at a time, and fails at "!". */
struct words {
    struct http_source source;
    const char *const *next;
    _Atomic bool is_closed;
};

static bool read_word(struct http_source *source, struct buffer *part, bool *is_last,
                      struct error *error)
{
    struct words *words = (struct words *)source;
    const char *word = *words->next++;
    put_bytes(part, word, strlen(word));
    *is_last = *words->next == NULL;
    return strcmp(word, "!") != 0 || FAIL(error, "server_fault", "the disk failed");
}

static void close_words(struct http_source *source)
{
    ((struct words *)source)->is_closed = true;
}

static void answer(struct test_server *server, struct http_request *request)
{
    struct error error;
    if (!http_continue(&request->response, &error)) {
        http_set_error(&request->response, 500, &error);
    }
    net_respond(server->net, request);
}

static struct http_request *ask(struct test_server *server, int peer, const char *line,
                                struct words *words)
{
    char text[200];
    snprintf(text, sizeof text, "%s\r\nHost: here\r\n\r\n", line);
    peer_write(peer, bytes_of_string(text));
    struct http_request *request = await_request(server);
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
        assert_true(waited_ms < TIMEOUT_MS);
        poll(NULL, 0, 1);
    }
}

SERVER_TEST(parts_go_out_as_chunks_and_the_connection_serves_again)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    for (int i = 0; i < 2; i++) {
        struct words words = {.next = (const char *const[]){"sand", "and some water", NULL}};
        answer(server, ask(server, peer, "GET / HTTP/1.1", &words));
        assert_int_equal(peer_read_head(peer), 200);
        expect(peer, "4\r\nsand\r\n");
        answer(server, await_request(server));
        expect(peer, "e\r\nand some water\r\n0\r\n\r\n");
        assert_true(words.is_closed);
    }
    close(peer);
}

SERVER_TEST(an_old_client_gets_no_chunks)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    answer(server, ask(server, peer, "GET / HTTP/1.0", &words));
    answer(server, await_request(server));
    assert_int_equal(peer_read_head(peer), 200);
    expect(peer, "sandstone");
    expect_end(peer);
}

SERVER_TEST(a_failure_midway_leaves_out_the_last_chunk)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    struct words words = {.next = (const char *const[]){"sand", "!", "never", NULL}};
    answer(server, ask(server, peer, "GET / HTTP/1.1", &words));
    answer(server, await_request(server));
    assert_int_equal(peer_read_head(peer), 200);
    expect(peer, "4\r\nsand\r\n");
    expect_end(peer);
    assert_true(words.is_closed);
}

SERVER_TEST(head_reads_no_further_than_the_first_part)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    answer(server, ask(server, peer, "HEAD / HTTP/1.1\r\nConnection: close", &words));
    assert_int_equal(peer_read_head(peer), 200);
    expect_end(peer);
    assert_true(words.is_closed);
    assert_string_equal(*words.next, "stone");
}

SERVER_TEST(a_client_that_does_not_read_is_made_no_more_and_its_leaving_frees_the_source)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    struct words words = {.next = (const char *const[]){"sand", "stone", NULL}};
    struct http_request *request = ask(server, peer, "GET / HTTP/1.1", &words);
    const size_t more_than_sockets_hold = 32 << 20;
    memset(buffer_extend(&request->response.body, more_than_sockets_hold), 0,
           more_than_sockets_hold);
    answer(server, request);
    assert_int_equal(peer_read_head(peer), 200);
    close(peer);
    await_closing(&words);
    assert_null(server->request);
}

SERVER_TEST(a_query_is_decoded_and_names_match_whole)
{
    struct test_server *server = *state;
    const int peer = peer_connect(net_url(server->net));
    peer_write(peer, bytes_of_string("GET /a?total=9&&to=7&bare&title=R%26D+%3D%20%C3%A9&to=8&x= "
                                     "HTTP/1.1\r\nHost: here\r\n\r\n"));
    struct http_request *request = await_request(server);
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
        server_test(parts_go_out_as_chunks_and_the_connection_serves_again),
        server_test(an_old_client_gets_no_chunks),
        server_test(a_failure_midway_leaves_out_the_last_chunk),
        server_test(head_reads_no_further_than_the_first_part),
        server_test(a_client_that_does_not_read_is_made_no_more_and_its_leaving_frees_the_source),
        server_test(a_query_is_decoded_and_names_match_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
