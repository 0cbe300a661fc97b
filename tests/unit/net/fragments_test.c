#include "net/relay/fragments.h"
#include "unit.h"

enum { FRAGMENT_BYTES = 40 };

static const char text[] =
    "Long enough to need several fragments of forty bytes, each with a header, "
    "so that one of them can go missing.";

static struct assembler assembler;
static int arrivals[3];

static void on_packet(void *context, uint64_t sender, struct bytes packet)
{
    (void)context;
    assert_int_equal(packet.size, sizeof text - 1);
    assert_memory_equal(packet.data, text, packet.size);
    arrivals[sender]++;
}

static struct splitter splitter_of(uint64_t sender, uint64_t serial)
{
    return (struct splitter){sender, serial, bytes_of_string(text), FRAGMENT_BYTES, 0};
}

static bool carry(struct splitter *splitter, bool is_lost)
{
    struct buffer fragment = {0};
    const bool has_fragment = splitter_next(splitter, &fragment);
    assert_true(fragment.size <= FRAGMENT_BYTES);
    assert_true(!has_fragment || is_lost ||
                assembler_take(&assembler, buffer_bytes(&fragment), 0, on_packet, NULL));
    buffer_free(&fragment);
    return has_fragment;
}

TEST(the_fragments_of_two_senders_may_mingle)
{
    struct splitter first = splitter_of(1, 1);
    struct splitter second = splitter_of(2, 1);
    while (carry(&first, false) && carry(&second, false)) {
    }
    assert_true(arrivals[1] == 1 && arrivals[2] == 1);
    assert_null(assembler.partials);
}

/* Every way to lose some fragments of two packets in a row, each of which has four. */
TEST(a_packet_arrives_only_with_all_of_its_own_fragments)
{
    for (unsigned losses = 0; losses < 256; losses++) {
        arrivals[1] = 0;
        for (unsigned packet = 0; packet < 2; packet++) {
            struct splitter splitter = splitter_of(1, packet);
            for (unsigned i = 4 * packet; carry(&splitter, (losses >> i & 1) != 0); i++) {
            }
        }
        assert_int_equal(arrivals[1], (losses % 16 == 0) + (losses / 16 == 0));
        assembler_free(&assembler);
    }
}

TEST(a_fragment_of_another_version_is_refused)
{
    struct splitter splitter = splitter_of(1, 1);
    struct buffer fragment = {0};
    splitter_next(&splitter, &fragment);
    fragment.data[0]++;
    assert_false(assembler_take(&assembler, buffer_bytes(&fragment), 0, on_packet, NULL));
    buffer_free(&fragment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fragments_of_two_senders_may_mingle),
        cmocka_unit_test(a_packet_arrives_only_with_all_of_its_own_fragments),
        cmocka_unit_test(a_fragment_of_another_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
