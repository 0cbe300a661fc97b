#include "room/undo/run_length.h"

#include <string.h>

#include "sim/dice.h"
#include "unit.h"

/* Gives the encoded size. */
static size_t assert_round_trip(const struct buffer *plain)
{
    struct buffer encoded = {0};
    struct buffer back = {0};
    run_length_encode(&encoded, buffer_bytes(plain));
    run_length_decode(&back, buffer_bytes(&encoded));
    assert_int_equal(back.size, plain->size);
    assert_memory_equal(back.data, plain->data, plain->size);
    const size_t size = encoded.size;
    buffer_free(&encoded);
    buffer_free(&back);
    return size;
}

TEST(runs_of_any_length_and_place_come_back)
{
    for (uint32_t seed = 0; seed < 2000; seed++) {
        struct buffer plain = {0};
        for (int run = 0; run < (int)seed % 9; run++) {
            const size_t length = (size_t)dice_below(dice_at(seed, run, 0), 70);
            memset(buffer_extend(&plain, length), dice_below(dice_at(seed, run, 1), 3), length);
        }
        assert_round_trip(&plain);
        buffer_free(&plain);
    }
}

TEST(a_long_run_takes_a_few_bytes_and_noise_grows_by_a_few)
{
    enum { SIZE = 100001 };
    struct buffer plain = {0};
    memset(buffer_extend(&plain, SIZE), 7, SIZE);
    assert_in_range(assert_round_trip(&plain), 1, 8);
    for (uint32_t i = 0; i < SIZE; i++) {
        plain.data[i] = (uint8_t)dice_mix(1, i);
    }
    assert_in_range(assert_round_trip(&plain), SIZE, SIZE + 8);
    buffer_free(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_of_any_length_and_place_come_back),
        cmocka_unit_test(a_long_run_takes_a_few_bytes_and_noise_grows_by_a_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
