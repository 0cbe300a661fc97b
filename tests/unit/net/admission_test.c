/* Addresses, origins and quotas: what admission is decided by. */
#include <stdio.h>
#include <string.h>

#include "net/admission/address.h"
#include "net/admission/origin.h"
#include "net/admission/quotas.h"
#include "unit.h"

static struct error error;
static int64_t time_ms;

static int64_t read_clock(void)
{
    return time_ms;
}

static const char *client_of(const char *peer, const char *forwarded_for)
{
    static char address[ADDRESS_SIZE];
    struct networks proxies;
    assert_true(networks_parse("127.0.0.1, 172.16.0.0/12,FD00::/8,", &proxies, &error));
    snprintf(address, sizeof address, "%s", peer);
    address_follow(address, forwarded_for, &proxies);
    return address;
}

TEST(the_client_is_the_last_hop_that_is_no_proxy)
{
    assert_string_equal(client_of("192.0.2.9", "192.0.2.1"), "192.0.2.9");
    assert_string_equal(client_of("127.0.0.1", ""), "127.0.0.1");
    assert_string_equal(client_of("127.0.0.1", "192.0.2.1,192.0.2.2, 172.31.9.9"), "192.0.2.2");
    assert_string_equal(client_of("127.0.0.1", "192.0.2.1, 172.32.0.1"), "172.32.0.1");
    assert_string_equal(client_of("127.0.0.1", "192.0.2.1, unknown"), "127.0.0.1");
    assert_string_equal(client_of("fd12::1", "192.0.2.1:4711"), "192.0.2.1");
    assert_string_equal(client_of("fd12::1", " [2001:DB8:0::1]:4711"), "2001:db8::1");
    assert_string_equal(client_of("127.0.0.1", "::ffff:192.0.2.1"), "192.0.2.1");
}

TEST(malformed_lists_are_mistakes_of_usage)
{
    const char *const bad_networks[] = {"proxy", "10.0.0.0/33", "10.0.0.0/",
                                        "::/-1", "10.0.0",      NULL};
    for (const char *const *it = bad_networks; *it != NULL; it++) {
        assert_false(networks_parse(*it, &(struct networks){0}, &error));
        assert_non_null(strstr(error.message, *it));
    }
    assert_true(origins_check("https://a.example/, http://[::1]:3000,*", &error));
    assert_false(origins_check("https://a.example/page", &error));
    assert_false(origins_check("https://*.example", &error));
    assert_false(origins_check("https://", &error));
}

TEST(an_origin_must_match_in_host_and_port)
{
    assert_true(origin_is_allowed("https://a.example", "A.example:443", ""));
    assert_true(origin_is_allowed("http://[::1]:8080", "[::1]:8080", ""));
    assert_true(origin_is_allowed("https://b.example", "a", "http://c, HTTPS://b.example:443/"));
    assert_true(origin_is_allowed("null", "a.example", "*"));
    assert_false(origin_is_allowed("http://a.example:81", "a.example", ""));
    assert_false(origin_is_allowed("http://a.example", "a.example:443", ""));
    assert_false(origin_is_allowed("http://b.example", "a.example", "https://b.example"));
    assert_false(origin_is_allowed("https://b.example.test", "a.example", "https://b.example"));
    assert_false(origin_is_allowed("", "", ""));
}

static struct quotas *strict_quotas(void)
{
    return quotas_create(
        &(struct quota_options){
            .connections = 2, .sockets = 1, .rooms_per_hour = 2, .work_seconds_per_minute = 6},
        read_clock);
}

TEST(an_allowance_comes_back_evenly_and_does_not_pile_up)
{
    struct quotas *quotas = strict_quotas();
    for (int round = 0; round < 2; round++, time_ms += 100000000) {
        assert_true(quota_take(quotas, QUOTA_NEW_ROOMS, "192.0.2.1", 2, &error));
        time_ms += 1799500;
        assert_false(quota_take(quotas, QUOTA_NEW_ROOMS, "192.0.2.1", 1, &error));
        assert_non_null(strstr(error.message, "try again in 1 s"));
        time_ms += 1000;
        assert_true(quota_take(quotas, QUOTA_NEW_ROOMS, "192.0.2.1", 1, &error));
    }
    quotas_destroy(quotas);
}

TEST(an_overdraft_is_waited_out)
{
    struct quotas *quotas = strict_quotas();
    quota_add(quotas, QUOTA_WORK_MS, "192.0.2.1", 18000);
    time_ms += 119000;
    assert_false(quota_check(quotas, QUOTA_WORK_MS, "192.0.2.1", 0, &error));
    time_ms += 2000;
    assert_true(quota_check(quotas, QUOTA_WORK_MS, "192.0.2.1", 0, &error));
    quotas_destroy(quotas);
}

TEST(an_ipv6_customer_counts_as_one_address)
{
    struct quotas *quotas = strict_quotas();
    assert_true(quota_take(quotas, QUOTA_SOCKETS, "2001:db8:0:1::1", 1, &error));
    assert_false(quota_take(quotas, QUOTA_SOCKETS, "2001:db8:0:1:ffff::2", 1, &error));
    assert_int_equal(quota_status(&error), 429);
    assert_true(quota_take(quotas, QUOTA_SOCKETS, "2001:db8:0:2::1", 1, &error));
    quotas_destroy(quotas);
}

TEST(an_address_is_forgotten_once_it_holds_and_owes_nothing)
{
    struct quotas *quotas = strict_quotas();
    assert_true(quota_take(quotas, QUOTA_CONNECTIONS, "192.0.2.1", 1, &error));
    assert_true(quota_take(quotas, QUOTA_CONNECTIONS, "192.0.2.2", 1, &error));
    assert_true(quota_take(quotas, QUOTA_NEW_ROOMS, "192.0.2.3", 1, &error));
    assert_false(quota_take(quotas, QUOTA_CONNECTIONS, "192.0.2.4", 1, &error));
    assert_int_equal(quota_status(&error), 503);
    quota_add(quotas, QUOTA_CONNECTIONS, "192.0.2.2", -1);
    time_ms += 61000;
    assert_true(quota_take(quotas, QUOTA_CONNECTIONS, "192.0.2.1", 1, &error));
    assert_int_equal(quotas_count_addresses(quotas), 2);
    quotas_destroy(quotas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_client_is_the_last_hop_that_is_no_proxy),
        cmocka_unit_test(malformed_lists_are_mistakes_of_usage),
        cmocka_unit_test(an_origin_must_match_in_host_and_port),
        cmocka_unit_test(an_allowance_comes_back_evenly_and_does_not_pile_up),
        cmocka_unit_test(an_overdraft_is_waited_out),
        cmocka_unit_test(an_ipv6_customer_counts_as_one_address),
        cmocka_unit_test(an_address_is_forgotten_once_it_holds_and_owes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
