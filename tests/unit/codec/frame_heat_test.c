#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_encoder.h"
#include "codec/frame/frame_heat.h"

enum { WIDTH = 41, HEIGHT = 23, COPPER = 1, WOOD = 2, LAVA = 3, AMBIENT = 200 };

/* A server's side of the stream, and a client's. */
static struct picture picture;
static struct heat_picture heat;
static struct heat_layer sent;
static struct frame_decoder decoder;
static struct buffer body;

static void paint(uint8_t material, int left, int top, int side, int tenths)
{
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            picture.cells[y * WIDTH + x] = material;
            heat_picture_warm_row(&heat, &picture, y)[x] = (int16_t)tenths;
        }
    }
}

static int start(void **state)
{
    (void)state;
    picture = picture_create(WIDTH, HEIGHT);
    heat_picture_clear(&heat, AMBIENT);
    paint(EMPTY, 0, 0, HEIGHT, AMBIENT);
    paint(EMPTY, WIDTH - HEIGHT, 0, HEIGHT, AMBIENT);
    sent = heat_layer_create(WIDTH, HEIGHT);
    decoder = frame_decoder_create(WIDTH, HEIGHT);
    return 0;
}

static int finish(void **state)
{
    (void)state;
    picture_free(&picture);
    heat_picture_free(&heat);
    heat_layer_free(&sent);
    frame_decoder_free(&decoder);
    buffer_free(&body);
    return 0;
}

static bool apply(enum frame_kind kind, struct error *error)
{
    const struct frame_header header = {.kind = kind, .checksum = picture_checksum(&picture)};
    return frame_decoder_apply(&decoder, &header, buffer_bytes(&body), error);
}

/* Returns the size of the heat section. */
static size_t send(bool samples_heat)
{
    body.size = 0;
    frame_put_delta_cells(&body, &decoder.picture, &picture, (struct row_range){0, HEIGHT});
    if (samples_heat) {
        struct heat_layer next = heat_layer_create(WIDTH, HEIGHT);
        heat_layer_sample(&next, &picture, &heat);
        frame_put_heat(&body, &sent, &next);
        heat_layer_free(&sent);
        sent = next;
    }
    assert_true(apply(decoder.has_keyframe ? FRAME_DELTA : FRAME_KEYFRAME, &(struct error){0}));
    return frame_section(buffer_bytes(&body), SECTION_HEAT).size;
}

static int estimate(int x, int y)
{
    return heat_layer_estimate(&decoder.heat, &decoder.picture, x, y);
}

TEST(a_cold_or_unchanged_world_sends_no_heat)
{
    paint(WOOD, 4, 4, 8, AMBIENT);
    assert_int_equal(send(true), 0);
    paint(WOOD, 4, 4, 8, 600);
    assert_true(send(true) > 0);
    assert_int_equal(send(true), 0);
    assert_int_equal(estimate(5, 5), 600);
    paint(WOOD, 4, 4, 8, AMBIENT);
    assert_true(send(true) > 0);
    assert_int_equal(estimate(5, 5), AMBIENT);
}

TEST(every_temperature_arrives_within_half_a_level)
{
    for (int tenths = -2730; tenths <= 30000; tenths += 7) {
        paint(COPPER, WIDTH - 3, HEIGHT - 3, 3, tenths);
        send(true);
        const int tolerance = tenths >= -400 && tenths <= 1200 ? 10 : tenths < 16000 ? 100 : 250;
        assert_true(abs(estimate(WIDTH - 1, HEIGHT - 1) - tenths) <= tolerance);
    }
}

TEST(heat_stays_with_its_material_and_follows_it_between_samples)
{
    paint(WOOD, 0, 0, 12, AMBIENT);
    paint(LAVA, 2, 2, 5, 12000);
    send(true);
    assert_int_equal(estimate(6, 6), 12000);
    assert_int_equal(estimate(7, 6), AMBIENT);
    paint(LAVA, 30, 18, 2, 12000);
    send(false);
    assert_int_equal(estimate(30, 18), 12000);
    assert_int_equal(estimate(29, 18), AMBIENT);
}

TEST(what_is_drawn_is_what_pointing_tells)
{
    for (int i = 0; i < 20; i++) {
        paint((uint8_t)(COPPER + i % 3), 2 * i, i, 3, 900 * i - 500);
    }
    send(true);
    struct heat_picture expanded = {0};
    heat_layer_expand(&decoder.heat, &picture, &expanded);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(expanded.tenths[i], estimate(i % WIDTH, i / WIDTH));
    }
    heat_picture_free(&expanded);
}

TEST(a_keyframe_forgets_the_heat_before_it)
{
    paint(COPPER, 0, 0, 8, 5000);
    send(true);
    body.size = 0;
    frame_put_keyframe_cells(&body, &picture);
    assert_true(apply(FRAME_KEYFRAME, &(struct error){0}));
    assert_int_equal(estimate(1, 1), AMBIENT);
}

TEST(a_bad_section_is_refused_and_changes_nothing)
{
    static const uint8_t bad[][8] = {
        {SECTION_HEAT, 2, 40, COPPER},                          /* no end to the list */
        {SECTION_HEAT, 3, 0xfe, 0x7f, 0},                       /* an ambient of 8,191 */
        {SECTION_HEAT, 4, 40, 0, SECTION_CELLS, 9},             /* blocks cut short */
        {SECTION_HEAT, 6, 40, 0, SECTION_CELLS, 2, 0xfc, 0x7f}, /* too many blocks */
    };
    paint(COPPER, 0, 0, 8, 5000);
    send(true);
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        struct error error;
        body.size = 0;
        put_bytes(&body, bad[i], 2 + (size_t)bad[i][1]);
        assert_false(apply(FRAME_DELTA, &error));
        assert_string_equal(error.code, "bad_frame");
        assert_int_equal(estimate(1, 1), 5000);
    }
}

#define STREAM_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(a_cold_or_unchanged_world_sends_no_heat),
        STREAM_TEST(every_temperature_arrives_within_half_a_level),
        STREAM_TEST(heat_stays_with_its_material_and_follows_it_between_samples),
        STREAM_TEST(what_is_drawn_is_what_pointing_tells),
        STREAM_TEST(a_keyframe_forgets_the_heat_before_it),
        STREAM_TEST(a_bad_section_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
