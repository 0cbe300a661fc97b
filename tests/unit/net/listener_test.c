#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/loop/listener.h"
#include "test_server.h"
#include "unit.h"

static void expect_failure(const char *address, const char *code, const char *words)
{
    struct listener listener = {0};
    struct error error;
    assert_false(listener_open(&listener, address, &error));
    assert_string_equal(error.code, code);
    assert_non_null(strstr(error.message, address));
    assert_non_null(strstr(error.message, words));
}

TEST(a_malformed_address_is_a_mistake_of_usage)
{
    const char *const addresses[] = {"",           "8080",         ":8080",     "localhost",
                                     "localhost:", "localhost:-1", "::1:8080",  "localhost:65536",
                                     "[::1]",      "[]:80",        "[::1:8080", "http://a:80"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        expect_failure(addresses[i], "usage", "HOST:PORT");
    }
}

TEST(localhost_listens_on_loopback_and_a_taken_port_is_reported)
{
    static const char start[] = "http://127.0.0.1:";
    struct listener listener = {0};
    struct error error;
    assert_true(listener_open(&listener, "localhost:0", &error));
    assert_memory_equal(listener.url, start, strlen(start));

    char taken[32];
    snprintf(taken, sizeof taken, "127.0.0.1:%ld", strtol(listener.url + strlen(start), NULL, 10));
    expect_failure(taken, "cannot_listen", "already in use");
    close(listener.socket);
}

TEST(the_descriptor_limit_is_raised_and_clients_are_turned_away_below_it)
{
    enum { LOW_LIMIT = 64 };
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = LOW_LIMIT;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
    struct listener listener = {0};
    struct error error;
    assert_true(listener_open(&listener, "127.0.0.1:0", &error));
    assert_true(listener.descriptor_limit > LOW_LIMIT);

    listener.descriptor_limit = LOW_LIMIT;
    int peer = -1;
    do {
        peer = peer_connect(listener.url);
        assert_in_range(peer, 0, LOW_LIMIT - 2);
        poll(&(struct pollfd){.fd = listener.socket, .events = POLLIN}, 1, -1);
    } while (listener_accept(&listener) >= 0);
    assert_int_equal(peer_read_head(peer), 503);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_address_is_a_mistake_of_usage),
        cmocka_unit_test(localhost_listens_on_loopback_and_a_taken_port_is_reported),
        cmocka_unit_test(the_descriptor_limit_is_raised_and_clients_are_turned_away_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
