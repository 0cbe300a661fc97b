#include "unit.h"

#include <string.h>

#include <sandtable/sandtable.h>

#include "codec/frame/frame_deflate.h"
#include "codec/frame/frame_encoder.h"
#include "sim/rules/material.h"

#define RECT(more) "{\"type\":\"rect\",\"x\":0,\"y\":0,\"w\":30,\"h\":8," more "}"
#define SPRINKLE "\"material\":\"sand\",\"density\":50"

static uint64_t checksum_of(struct st_world *world)
{
    const struct st_picture picture = st_world_picture(world);
    return st_picture_checksum(&picture);
}

static uint64_t sprinkled_checksum(struct st_world_options options)
{
    struct st_world *world = st_world_create(&options, NULL);
    assert_true(st_world_apply(world, RECT(SPRINKLE), NULL));
    const uint64_t checksum = checksum_of(world);
    st_world_destroy(world);
    return checksum;
}

TEST(zeroes_mean_the_defaults_and_seed_zero_can_still_be_had)
{
    const uint64_t usual = sprinkled_checksum((struct st_world_options){0});
    const struct st_world_options spelt_out = {640, 360, .seed = 1, .scene = "empty"};
    assert_int_equal(sprinkled_checksum(spelt_out), usual);
    assert_int_not_equal(sprinkled_checksum((struct st_world_options){.allow_seed_zero = true}),
                         usual);
}

static void assert_not_created(struct st_world_options options, const char *code)
{
    struct st_error error;
    assert_null(st_world_create(&options, &error));
    assert_string_equal(error.code, code);
    assert_null(st_world_create(&options, NULL));
}

TEST(bad_options_are_refused_by_name)
{
    assert_not_created((struct st_world_options){.width = -1}, "out_of_range");
    assert_not_created((struct st_world_options){.height = 4097}, "out_of_range");
    assert_not_created((struct st_world_options){.scene = "nowhere"}, "unknown_scene");
    assert_not_created((struct st_world_options){.materials = "{"}, "bad_json");
    assert_not_created((struct st_world_options){.materials = "{\"materials\":3}"}, "bad_pack");
    struct st_error error;
    assert_null(st_decoder_create(0, 10, &error));
    assert_string_equal(error.code, "out_of_range");
}

TEST(a_pack_adds_materials_that_are_found_by_name)
{
    const struct st_world_options options = {
        .materials = "{\"materials\":[{\"name\":\"cocoa\",\"colors\":[\"#553311\"],"
                     "\"motion\":\"powder\"}]}",
    };
    struct st_world *world = st_world_create(&options, NULL);
    assert_true(st_world_apply(world, RECT("\"material\":\"cocoa\""), NULL));
    assert_int_equal(st_world_picture(world).cells[0], st_world_material(world, "Cocoa"));
    assert_int_equal(st_world_material(world, "empty"), 0);
    assert_int_equal(st_world_material(world, "marzipan"), -1);
    st_world_destroy(world);
}

TEST(a_command_without_a_tick_is_for_the_next_once_stepping_has_begun)
{
    struct st_world *live = st_world_create(NULL, NULL);
    const uint64_t empty = checksum_of(live);
    st_world_step(live, 5);
    assert_true(st_world_apply(live, RECT(SPRINKLE), NULL));
    assert_int_equal(checksum_of(live), empty);
    st_world_step(live, 2);
    assert_int_not_equal(checksum_of(live), empty);
    assert_int_equal(st_world_picture(live).tick, 7);

    struct st_world *scripted = st_world_create(NULL, NULL);
    assert_true(st_world_apply(scripted, RECT(SPRINKLE ",\"tick\":6"), NULL));
    assert_true(st_world_apply(scripted, RECT(SPRINKLE ",\"tick\":8"), NULL));
    st_world_step(scripted, 7);
    assert_int_equal(checksum_of(live), checksum_of(scripted));
    st_world_destroy(scripted);
    st_world_destroy(live);
}

TEST(a_refused_command_changes_nothing)
{
    struct st_world *world = st_world_create(NULL, NULL);
    const uint64_t empty = checksum_of(world);
    st_world_step(world, 3);
    struct st_error error;
    assert_false(st_world_apply(world, RECT(SPRINKLE ",\"tick\":3"), &error));
    assert_string_equal(error.code, "stale_tick");
    assert_false(st_world_apply(world, RECT("\"material\":\"snad\",\"tick\":4"), &error));
    assert_string_equal(error.code, "unknown_material");
    assert_non_null(strstr(error.message, "snad"));
    assert_false(st_world_apply(world, "", NULL));
    st_world_step(world, 3);
    assert_int_equal(checksum_of(world), empty);
    st_world_destroy(world);
}

static struct buffer keyframe_of(struct st_picture picture)
{
    struct buffer body = {0};
    struct buffer frame = {0};
    struct deflater *deflater = deflater_create();
    frame_put_keyframe_cells(
        &body, &(struct picture){picture.width, picture.height, (uint8_t *)picture.cells});
    const struct frame_header header = {FRAME_KEYFRAME, .tick = picture.tick,
                                        .checksum = st_picture_checksum(&picture)};
    frame_pack(&frame, deflater, header, buffer_bytes(&body));
    deflater_destroy(deflater);
    buffer_free(&body);
    return frame;
}

TEST(a_decoder_takes_a_good_frame_refuses_a_cut_one_and_skips_other_kinds)
{
    struct st_world *world = st_world_create(NULL, NULL);
    assert_true(st_world_apply(world, RECT(SPRINKLE), NULL));
    st_world_step(world, 9);
    const struct st_picture sent = st_world_picture(world);
    struct buffer frame = keyframe_of(sent);
    struct st_decoder *decoder = st_decoder_create(sent.width, sent.height, NULL);

    struct st_error error;
    assert_false(st_decoder_apply(decoder, frame.data, frame.size - 1, &error));
    assert_string_equal(error.code, "bad_frame");
    assert_true(st_decoder_apply(decoder, frame.data, frame.size, &error));
    frame.data[0] = 200;
    assert_true(st_decoder_apply(decoder, frame.data, frame.size - 1, &error));

    const struct st_picture received = st_decoder_picture(decoder);
    assert_int_equal(received.tick, 9);
    assert_memory_equal(received.cells, sent.cells, (size_t)sent.width * sent.height);
    st_decoder_destroy(decoder);
    buffer_free(&frame);
    st_world_destroy(world);
}

TEST(a_world_tells_its_temperatures_in_tenths)
{
    int16_t tenths[10][40];
    struct st_world *world =
        st_world_create(&(struct st_world_options){.width = 40, .height = 10}, NULL);
    assert_true(st_world_apply(world, RECT("\"material\":\"stone\",\"temperature\":-35"), NULL));
    st_world_temperatures(world, &tenths[0][0]);
    assert_int_equal(tenths[7][29], -350);
    assert_int_equal(tenths[7][30], 200);
    assert_int_equal(tenths[9][39], 200);
    st_world_destroy(world);
}

TEST(a_decoder_estimates_temperatures_from_the_heat_section)
{
    enum { STONE = 5, LEVEL_OF_400 = 140 };
    const struct picture picture = {2, 1, (uint8_t[]){EMPTY, STONE}};
    struct buffer frame = {0};
    frame_put_header(&frame, &(struct frame_header){.kind = FRAME_KEYFRAME,
                                                    .checksum = picture_checksum(&picture)});
    frame_put_keyframe_cells(&frame, &picture);
    put_bytes(&frame, (uint8_t[]){SECTION_HEAT, 4, 9 /* -5 */, STONE, LEVEL_OF_400, 0}, 6);
    struct st_decoder *decoder = st_decoder_create(2, 1, NULL);
    assert_true(st_decoder_apply(decoder, frame.data, frame.size, NULL));
    int16_t tenths[2];
    st_decoder_temperatures(decoder, tenths);
    assert_int_equal(tenths[0], -50);
    assert_int_equal(tenths[1], 4000);
    st_decoder_destroy(decoder);
    buffer_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroes_mean_the_defaults_and_seed_zero_can_still_be_had),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(a_pack_adds_materials_that_are_found_by_name),
        cmocka_unit_test(a_command_without_a_tick_is_for_the_next_once_stepping_has_begun),
        cmocka_unit_test(a_refused_command_changes_nothing),
        cmocka_unit_test(a_decoder_takes_a_good_frame_refuses_a_cut_one_and_skips_other_kinds),
        cmocka_unit_test(a_world_tells_its_temperatures_in_tenths),
        cmocka_unit_test(a_decoder_estimates_temperatures_from_the_heat_section),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
