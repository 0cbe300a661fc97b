#include "base/bytes.h"

#include <string.h>

#include "base/memory.h"
#include "unit.h"

static struct reader reader_of(const char *data, size_t size)
{
    return (struct reader){.rest = {(const uint8_t *)data, size}};
}

TEST(fields_are_little_endian)
{
    struct buffer buffer = {0};
    put_u32(&buffer, 0x04030201U);
    put_varint(&buffer, 300);
    put_signed(&buffer, -2);
    put_string(&buffer, "hi");
    put_u64(&buffer, UINT64_C(0x8877665544332211));
    const char expected[] = "\1\2\3\4\xAC\2\3\2hi\x11\x22\x33\x44\x55\x66\x77\x88";
    assert_int_equal(buffer.size, sizeof expected - 1);
    assert_memory_equal(buffer.data, expected, buffer.size);
    buffer_free(&buffer);
}

TEST(numbers_come_back_at_every_size)
{
    static const int32_t signs[] = {0, -1, 1, -64, 64, INT32_MIN, INT32_MAX};
    struct buffer buffer = {0};
    for (int bits = 0; bits <= 53; bits++) {
        put_varint(&buffer, (UINT64_C(1) << bits) - 1);
        put_signed(&buffer, signs[bits % COUNT_OF(signs)]);
    }
    struct reader reader = {.rest = buffer_bytes(&buffer)};
    for (int bits = 0; bits <= 53; bits++) {
        assert_int_equal(get_varint(&reader), (UINT64_C(1) << bits) - 1);
        assert_int_equal(get_signed(&reader), signs[bits % COUNT_OF(signs)]);
    }
    assert_false(reader.failed);
    assert_int_equal(reader.rest.size, 0);
    buffer_free(&buffer);
}

TEST(a_varint_that_is_cut_short_or_too_large_fails)
{
    static const char *const bad[] = {"", "\x80", "\x80\x80\x80\x80\x80\x80\x80\x10",
                                      "\x80\x80\x80\x80\x80\x80\x80\x80\1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        struct reader reader = reader_of(bad[i], strlen(bad[i]));
        assert_int_equal(get_varint(&reader), 0);
        assert_true(reader.failed);
    }
}

TEST(a_failed_reader_yields_zeroes_for_good)
{
    struct reader reader = reader_of("\7\1\1", 3);
    assert_int_equal(get_at_most(&reader, 6), 0);
    assert_int_equal(get_u8(&reader), 0);
    assert_true(reader.failed);
}

TEST(a_string_too_long_for_its_place_fails)
{
    char text[3];
    struct reader reader = reader_of("\2hi\3hey", 7);
    get_string(&reader, text, sizeof text);
    assert_string_equal(text, "hi");
    get_string(&reader, text, sizeof text);
    assert_string_equal(text, "");
    assert_true(reader.failed);
}

TEST(sections_come_back_and_empty_ones_are_left_out)
{
    struct buffer buffer = {0};
    section_end(&buffer, section_begin(&buffer, 1));
    const size_t mark = section_begin(&buffer, 2);
    memset(buffer_extend(&buffer, 200), 9, 200);
    section_end(&buffer, mark);

    uint8_t tag = 0;
    struct bytes contents;
    struct reader reader = {.rest = buffer_bytes(&buffer)};
    assert_true(get_section(&reader, &tag, &contents));
    assert_int_equal(tag, 2);
    assert_int_equal(contents.size, 200);
    assert_int_equal(contents.data[0] + contents.data[199], 18);
    assert_false(get_section(&reader, &tag, &contents));
    assert_false(reader.failed);

    reader.rest = (struct bytes){buffer.data, buffer.size - 1};
    assert_false(get_section(&reader, &tag, &contents));
    assert_true(reader.failed);
    buffer_free(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_little_endian),
        cmocka_unit_test(numbers_come_back_at_every_size),
        cmocka_unit_test(a_varint_that_is_cut_short_or_too_large_fails),
        cmocka_unit_test(a_failed_reader_yields_zeroes_for_good),
        cmocka_unit_test(a_string_too_long_for_its_place_fails),
        cmocka_unit_test(sections_come_back_and_empty_ones_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
