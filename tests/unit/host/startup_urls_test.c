#include "host/startup_urls.h"

#include "base/error.h"
#include "unit.h"

enum { TEXT_SIZE = 512 };

static uv_interface_address_t interface(const char *name, const char *host, bool is_internal)
{
    uv_interface_address_t it = {.name = (char *)name, .is_internal = is_internal};
    assert_true(uv_ip4_addr(host, 0, &it.address.address4) == 0 ||
                uv_ip6_addr(host, 0, &it.address.address6) == 0);
    return it;
}

/* The machine has the first `count` of these interfaces. */
static void assert_announces(const char *url, int count, const char *expected)
{
    const uv_interface_address_t interfaces[] = {
        interface("lo", "127.0.0.1", true),    interface("eth0", "169.254.3.4", false),
        interface("wlan0", "fe80::1", false),  interface("wlan0", "192.168.1.20", false),
        interface("wlan0", "fd00::20", false),
    };
    char text[TEXT_SIZE] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    print_startup_urls_of(out, url, interfaces, count);
    fclose(out);
    assert_string_equal(text, expected);
}

TEST(every_address_means_those_that_others_can_reach)
{
    assert_announces("http://0.0.0.0:80/", 5,
                     "others on your network can open http://192.168.1.20:80/ (wlan0)\n");
    assert_announces("http://[::]:80/", 5,
                     "others on your network can open http://192.168.1.20:80/ (wlan0)\n"
                     "others on your network can open http://[fd00::20]:80/ (wlan0)\n");
    assert_announces("http://0.0.0.0:80/", 3, "no network address was found to share\n");
}

TEST(one_address_is_shared_as_it_is_unless_it_is_loopback)
{
    assert_announces("https://10.0.0.7:443/", 5,
                     "others on your network can open https://10.0.0.7:443/\n");
    assert_announces("https://[::1]:81/", 5,
                     "only this machine can open it; to let others in, add --listen 0.0.0.0:81\n");
}

TEST(the_scheme_is_kept)
{
    assert_announces("https://0.0.0.0:443/", 5,
                     "others on your network can open https://192.168.1.20:443/ (wlan0)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_address_means_those_that_others_can_reach),
        cmocka_unit_test(one_address_is_shared_as_it_is_unless_it_is_loopback),
        cmocka_unit_test(the_scheme_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
