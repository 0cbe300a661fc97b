#include "net/relay/fragments.h"
#include "unit.h"

enum { PIECE_BYTES = 40 };

static const char text[] = "Long enough to need several pieces of forty bytes, each with a header, "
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
    return (struct splitter){sender, serial, bytes_of_string(text), PIECE_BYTES, 0};
}

static bool carry(struct splitter *splitter, bool is_lost)
{
    struct buffer piece = {0};
    const bool has_piece = splitter_next(splitter, &piece);
    assert_true(piece.size <= PIECE_BYTES);
    assert_true(!has_piece || is_lost ||
                assembler_take(&assembler, buffer_bytes(&piece), 0, on_packet, NULL));
    buffer_free(&piece);
    return has_piece;
}

TEST(the_pieces_of_two_senders_may_mingle)
{
    struct splitter first = splitter_of(1, 1);
    struct splitter second = splitter_of(2, 1);
    while (carry(&first, false) && carry(&second, false)) {
    }
    assert_true(arrivals[1] == 1 && arrivals[2] == 1);
    assert_null(assembler.fragments);
}

/* Every way to lose some pieces of two packets in a row, each of which has four. */
TEST(a_packet_arrives_only_with_all_of_its_own_pieces)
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

TEST(a_piece_of_another_version_is_refused)
{
    struct splitter splitter = splitter_of(1, 1);
    struct buffer piece = {0};
    splitter_next(&splitter, &piece);
    piece.data[0]++;
    assert_false(assembler_take(&assembler, buffer_bytes(&piece), 0, on_packet, NULL));
    buffer_free(&piece);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_of_two_senders_may_mingle),
        cmocka_unit_test(a_packet_arrives_only_with_all_of_its_own_pieces),
        cmocka_unit_test(a_piece_of_another_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
