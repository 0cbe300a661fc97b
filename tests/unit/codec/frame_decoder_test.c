/* These frames are spelt out byte by byte, so they pin the format and not just the encoder. */
#include "unit.h"

#include <string.h>

#include "base/memory.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"

enum { WIDTH = 4, HEIGHT = 3, CELLS = WIDTH * HEIGHT, TICK = 10, LIMIT = 200000 };

#define BYTES(...) \
    ((struct bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define CELLS_SECTION(...) BYTES(1, sizeof((uint8_t[]){__VA_ARGS__}), __VA_ARGS__)
#define KEEP(count) ((count) << 2)
#define FILL(count, material) ((count) << 2 | 1), (material)
#define LITERAL(count, ...) ((count) << 2 | 2), __VA_ARGS__
#define SHIFT(count, rows) ((count) << 2 | 3), (uint8_t)(rows)

static const char start[] = "abcdefghijkl";

/* A decoder that holds `start` at TICK, and the frame that is being tried on it. */
static struct frame_decoder decoder;
static struct buffer frame;

static uint64_t checksum_of(const char *cells)
{
    return picture_checksum(&(struct picture){WIDTH, HEIGHT, (uint8_t *)cells});
}

static struct frame_header keyframe_of(const char *cells)
{
    return (struct frame_header){FRAME_KEYFRAME, .tick = TICK, .checksum = checksum_of(cells)};
}

static struct frame_header delta_to(const char *cells)
{
    return (struct frame_header){FRAME_DELTA, .tick = TICK + 2, .span = 2,
                                 .checksum = checksum_of(cells)};
}

static struct bytes plain(struct frame_header header, struct bytes body)
{
    frame.size = 0;
    frame_put_header(&frame, &header);
    put_bytes(&frame, body.data, body.size);
    return buffer_bytes(&frame);
}

/* A delta to `start` with an unknown section of zeroes, which makes its body `size` bytes. */
static struct bytes deflated(size_t size)
{
    struct buffer body = {0};
    const size_t mark = section_begin(&body, 99);
    memset(buffer_extend(&body, size - 4), 0, size - 4);
    section_end(&body, mark);
    assert_int_equal(body.size, size);
    struct deflater *deflater = deflater_create();
    frame.size = 0;
    frame_pack(&frame, deflater, delta_to(start), buffer_bytes(&body));
    assert_int_equal(frame.data[1], 1);
    deflater_destroy(deflater);
    buffer_free(&body);
    return buffer_bytes(&frame);
}

/* Gives "ok" or the error's code, and checks that a refusal leaves the decoder as it was. */
static const char *receive(struct bytes bytes)
{
    const struct frame_decoder before = decoder;
    uint8_t cells[CELLS];
    memcpy(cells, decoder.picture.cells, CELLS);
    struct frame_header header;
    struct buffer body = {0};
    struct error error;
    const bool is_applied = frame_unpack(bytes, LIMIT, &header, &body, &error) &&
                            frame_decoder_apply(&decoder, &header, buffer_bytes(&body), &error);
    buffer_free(&body);
    if (is_applied) {
        return "ok";
    }
    assert_memory_equal(decoder.picture.cells, cells, CELLS);
    assert_int_equal(decoder.tick, before.tick);
    assert_int_equal(decoder.checksum, before.checksum);
    assert_int_equal(decoder.has_keyframe, before.has_keyframe);
    return error.code;
}

static void restart(void)
{
    frame_decoder_free(&decoder);
    decoder = frame_decoder_create(WIDTH, HEIGHT);
    memcpy(decoder.picture.cells, start, CELLS);
    decoder.tick = TICK;
    decoder.checksum = checksum_of(start);
    decoder.has_keyframe = true;
}

static void assert_builds(struct frame_header (*header_for)(const char *), struct bytes body,
                          const char *cells)
{
    restart();
    assert_string_equal(receive(plain(header_for(cells), body)), "ok");
    assert_memory_equal(decoder.picture.cells, cells, CELLS);
    assert_int_equal(decoder.tick, header_for(cells).tick);
    assert_int_equal(decoder.checksum, checksum_of(cells));
}

TEST(a_header_has_the_documented_bytes)
{
    const struct frame_header header = {FRAME_DELTA, true, 300, 2, 0x0807060504030201};
    const struct bytes expected = BYTES(2, 1, 0xAC, 0x02, 2, 1, 2, 3, 4, 5, 6, 7, 8);
    assert_int_equal(plain(header, (struct bytes){0}).size, expected.size);
    assert_memory_equal(frame.data, expected.data, expected.size);
}

TEST(runs_cross_row_ends_and_the_rest_stays)
{
    assert_builds(delta_to, CELLS_SECTION(KEEP(2), FILL(3, '#'), LITERAL(2, 'X', 'Y')),
                  "ab###XYhijkl");
    assert_builds(delta_to, (struct bytes){0}, start);
}

TEST(a_shift_reads_the_previous_picture)
{
    assert_builds(delta_to, CELLS_SECTION(FILL(4, '.'), SHIFT(8, 1)), "....abcdefgh");
    assert_builds(delta_to, CELLS_SECTION(SHIFT(4, -2), SHIFT(4, 0), SHIFT(4, 2)), "ijklefghabcd");
}

TEST(a_keyframe_builds_on_an_empty_picture_and_may_repeat_the_tick)
{
    assert_builds(keyframe_of, CELLS_SECTION(KEEP(2), FILL(2, '#'), SHIFT(4, 1)),
                  "\0\0##\0\0\0\0\0\0\0\0");
}

TEST(unknown_sections_and_kinds_are_skipped)
{
    assert_builds(delta_to, BYTES(77, 2, 1, 1, 1, 2, FILL(1, '#'), 78, 0), "#bcdefghijkl");
    restart();
    const struct frame_header header = {.kind = 200, .tick = 99};
    assert_string_equal(receive(plain(header, BYTES(0xFF, 0xFF))), "ok");
    assert_int_equal(decoder.tick, TICK);
}

TEST(invalid_bodies_are_refused)
{
    const struct bytes bodies[] = {
        CELLS_SECTION(KEEP(0)),
        CELLS_SECTION(FILL(0, '#')),
        CELLS_SECTION(KEEP(0) | OP_LITERAL),
        CELLS_SECTION(SHIFT(0, 0)),
        CELLS_SECTION(KEEP(13)),
        CELLS_SECTION(FILL(12, '#'), FILL(1, '#')),
        CELLS_SECTION(KEEP(11), LITERAL(2, 'X', 'Y')),
        CELLS_SECTION(KEEP(8), SHIFT(5, 1)),
        CELLS_SECTION(KEEP(3), SHIFT(1, 1)), /* a source one cell before the first */
        CELLS_SECTION(SHIFT(9, -1)),         /* and one past the last */
        CELLS_SECTION(SHIFT(1, -128)),
        CELLS_SECTION(KEEP(1) | OP_FILL),
        CELLS_SECTION(KEEP(1) | OP_SHIFT),
        CELLS_SECTION(LITERAL(2, 'X')),
        CELLS_SECTION(0x84),                         /* an unfinished varint */
        CELLS_SECTION(0x84, 0x80, 0x80, 0x80, 0x40), /* a count of 2^32 + 1 */
        BYTES(1),
        BYTES(1, 2, KEEP(1)),
        BYTES(77, 5, 0),
        BYTES(1, 1, KEEP(1), 1, 1, KEEP(1)),
    };
    restart();
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_string_equal(receive(plain(delta_to(start), bodies[i])), "bad_frame");
        assert_string_equal(receive(plain(keyframe_of(start), bodies[i])), "bad_frame");
    }
}

TEST(invalid_headers_are_refused)
{
    restart();
    for (int bit = 1; bit < 8; bit++) {
        plain(delta_to(start), (struct bytes){0});
        frame.data[1] = 1 << bit;
        assert_string_equal(receive(buffer_bytes(&frame)), "bad_frame");
    }
    const struct bytes tick_of_2_to_the_53 =
        BYTES(1, 0, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x10, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    assert_string_equal(receive(tick_of_2_to_the_53), "bad_frame");
    const struct frame_header keyframe_with_a_span = {FRAME_KEYFRAME, .tick = TICK, .span = 1};
    assert_string_equal(receive(plain(keyframe_with_a_span, (struct bytes){0})), "bad_frame");
    const struct frame_header before_tick_0 = {FRAME_DELTA, .tick = 1, .span = 2};
    assert_string_equal(receive(plain(before_tick_0, (struct bytes){0})), "bad_frame");
}

TEST(a_delta_that_builds_on_another_tick_is_a_gap)
{
    restart();
    struct frame_header header = delta_to(start);
    for (header.span = 1; header.span <= 3; header.span += 2) {
        assert_string_equal(receive(plain(header, (struct bytes){0})), "gap");
    }
    decoder.has_keyframe = false;
    assert_string_equal(receive(plain(delta_to(start), (struct bytes){0})), "gap");
}

TEST(a_wrong_picture_is_never_taken_and_the_stream_can_go_on)
{
    restart();
    assert_string_equal(receive(plain(delta_to(start), CELLS_SECTION(FILL(12, '#')))),
                        "checksum_mismatch");
    assert_string_equal(receive(plain(delta_to(start), (struct bytes){0})), "ok");
}

TEST(a_frame_with_any_bit_flipped_never_gives_a_wrong_picture)
{
    const char *cells = "a##XabcdijkZ";
    const struct bytes body =
        CELLS_SECTION(KEEP(1), FILL(2, '#'), LITERAL(1, 'X'), SHIFT(4, 1), KEEP(3), FILL(1, 'Z'));
    assert_builds(delta_to, body, cells);
    for (size_t bit = 8; bit < frame.size * 8; bit++) {
        restart();
        plain(delta_to(cells), body);
        frame.data[bit / 8] ^= 1 << bit % 8;
        if (strcmp(receive(buffer_bytes(&frame)), "ok") == 0) {
            assert_memory_equal(decoder.picture.cells, cells, CELLS);
        }
    }
}

static void assert_refused_when_cut(struct bytes whole)
{
    restart();
    for (size_t size = 0; size < whole.size; size++) {
        assert_string_not_equal(receive((struct bytes){whole.data, size}), "ok");
    }
    assert_string_equal(receive(whole), "ok");
}

TEST(a_frame_cut_at_any_byte_is_refused)
{
    assert_refused_when_cut(plain(delta_to("a##defghijkl"), CELLS_SECTION(KEEP(1), FILL(2, '#'))));
    assert_refused_when_cut(deflated(LIMIT / 2));
}

TEST(a_body_must_be_exactly_one_deflate_stream)
{
    restart();
    struct frame_header header = delta_to(start);
    header.deflated = true;
    assert_string_equal(receive(plain(header, BYTES(0xFF, 0xFF, 0xFF))), "bad_frame");
    deflated(LIMIT / 2);
    put_u8(&frame, 0);
    assert_string_equal(receive(buffer_bytes(&frame)), "bad_frame");
}

TEST(a_body_may_inflate_to_the_limit_and_no_further)
{
    restart();
    assert_string_equal(receive(deflated(LIMIT + 1)), "bad_frame");
    assert_string_equal(receive(deflated(LIMIT)), "ok");
}

static int release(void **unused __attribute__((unused)))
{
    frame_decoder_free(&decoder);
    buffer_free(&frame);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_has_the_documented_bytes),
        cmocka_unit_test(runs_cross_row_ends_and_the_rest_stays),
        cmocka_unit_test(a_shift_reads_the_previous_picture),
        cmocka_unit_test(a_keyframe_builds_on_an_empty_picture_and_may_repeat_the_tick),
        cmocka_unit_test(unknown_sections_and_kinds_are_skipped),
        cmocka_unit_test(invalid_bodies_are_refused),
        cmocka_unit_test(invalid_headers_are_refused),
        cmocka_unit_test(a_delta_that_builds_on_another_tick_is_a_gap),
        cmocka_unit_test(a_wrong_picture_is_never_taken_and_the_stream_can_go_on),
        cmocka_unit_test(a_frame_with_any_bit_flipped_never_gives_a_wrong_picture),
        cmocka_unit_test(a_frame_cut_at_any_byte_is_refused),
        cmocka_unit_test(a_body_must_be_exactly_one_deflate_stream),
        cmocka_unit_test(a_body_may_inflate_to_the_limit_and_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
