#include "unit.h"

#include <string.h>

#include "base/memory.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/frame_encoder.h"
#include "sim/state.h"
#include "text/pack.h"

static const struct {
    int width;
    int height;
} sizes[] = {{1, 1}, {1, 200}, {200, 1}, {7, 9}, {33, 17}, {64, 64}, {65, 63}, {612, 384}};

/* Sends `picture` all the way to the decoder, and gives the size of the body before DEFLATE. */
static size_t send_picture(struct frame_decoder *decoder, enum frame_kind kind,
                           const struct picture *picture, struct row_range changed)
{
    struct buffer body = {0};
    struct frame_header header = {
        .kind = kind, .tick = decoder->tick + 1, .checksum = picture_checksum(picture)};
    if (kind == FRAME_DELTA) {
        header.span = 1;
        frame_put_delta_cells(&body, &decoder->picture, picture, changed);
    } else {
        frame_put_keyframe_cells(&body, picture);
    }
    struct buffer frame = {0};
    struct deflater *deflater = deflater_create();
    frame_pack(&frame, deflater, header, buffer_bytes(&body));
    deflater_destroy(deflater);

    struct error error;
    const size_t limit = frame_body_limit(picture->width, picture->height);
    if (!frame_unpack(buffer_bytes(&frame), limit, &header, &body, &error) ||
        !frame_decoder_apply(decoder, &header, buffer_bytes(&body), &error)) {
        fail_msg("%dx%d: %s", picture->width, picture->height, error.message);
    }
    assert_memory_equal(decoder->picture.cells, picture->cells, picture_size(picture));
    const size_t size = body.size;
    buffer_free(&frame);
    buffer_free(&body);
    return size;
}

static size_t send_whole(struct frame_decoder *decoder, enum frame_kind kind,
                         const struct picture *picture)
{
    return send_picture(decoder, kind, picture, (struct row_range){0, picture->height});
}

static int roll(uint32_t *dice, int limit)
{
    *dice = dice_mix(*dice, 0);
    return dice_below(*dice, limit);
}

static void fill_with_noise(uint8_t *cells, int count, int materials, uint32_t *dice)
{
    for (int i = 0; i < count; i++) {
        cells[i] = (uint8_t)roll(dice, materials);
    }
}

/* Rewrites a picture in stretches of every length, each suited to one of the operations. */
static void scramble(struct picture *after, const struct picture *before, uint32_t *dice)
{
    const int size = (int)picture_size(after);
    const int back = (roll(dice, 30) - 10) * after->width;
    for (int at = 0, count = 0; at < size; at += count) {
        count = 1 + roll(dice, size - at) % (2 << roll(dice, 9));
        const enum cell_op op = roll(dice, 4);
        if (op == OP_FILL) {
            memset(&after->cells[at], roll(dice, 3), count);
        } else if (op == OP_LITERAL) {
            fill_with_noise(&after->cells[at], count, 2 << roll(dice, 8), dice);
        } else if (op == OP_SHIFT && at >= back && at - back + count <= size) {
            memcpy(&after->cells[at], &before->cells[at - back], count);
        }
    }
}

TEST(random_pictures_of_awkward_sizes_come_back_as_they_were)
{
    uint32_t dice = 1;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct frame_decoder decoder = frame_decoder_create(sizes[i].width, sizes[i].height);
        struct picture picture = picture_clone(&decoder.picture);
        const int frames = picture_size(&picture) < 10000 ? 400 : 20;
        for (int frame = 0; frame < frames; frame++) {
            scramble(&picture, &decoder.picture, &dice);
            send_whole(&decoder, frame % 8 == 0 ? FRAME_KEYFRAME : FRAME_DELTA, &picture);
        }
        picture_free(&picture);
        frame_decoder_free(&decoder);
    }
}

static void paint_at_random(struct world *world, uint32_t *dice)
{
    static const char *const names[] = {"sand", "water", "sand", "water", "wall", "empty"};
    const struct grid *grid = &world->grid;
    struct command command = {.type = COMMAND_RECT};
    command.rect.paint.material = rules_find(&world->rules, names[roll(dice, COUNT_OF(names))]);
    command.rect.paint.density = 1 + roll(dice, 100);
    command.rect.corner.x = roll(dice, grid->width);
    command.rect.corner.y = roll(dice, grid->height);
    command.rect.width = 1 + roll(dice, grid->width);
    command.rect.height = 1 + roll(dice, grid->height) / 4;
    struct error error;
    assert_true(world_apply(world, &command, world_tick(world) + 1, &error));
}

TEST(a_viewer_follows_a_running_world_from_its_changed_rows)
{
    uint32_t dice = 2;
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct world *world = world_allocate(sizes[i].width, sizes[i].height, dice, rules);
        struct frame_decoder decoder = frame_decoder_create(sizes[i].width, sizes[i].height);
        for (int frame = 0; frame < 120; frame++) {
            if (roll(&dice, 6) == 0) {
                paint_at_random(world, &dice);
            }
            for (int ticks = roll(&dice, 4); ticks > 0; ticks--) {
                world_step(world);
            }
            send_picture(&decoder, frame % 50 == 0 ? FRAME_KEYFRAME : FRAME_DELTA,
                         world_picture(world), world_take_changed_rows(world));
        }
        frame_decoder_free(&decoder);
        world_destroy(world);
    }
    free(rules);
}

TEST(one_changed_cell_costs_a_few_bytes_wherever_it_is)
{
    struct frame_decoder decoder = frame_decoder_create(33, 17);
    struct picture picture = picture_clone(&decoder.picture);
    assert_int_equal(send_whole(&decoder, FRAME_KEYFRAME, &picture), 0);
    for (size_t i = 0; i < picture_size(&picture); i++) {
        picture.cells[i] = 1 + i % 7;
        assert_in_range(send_whole(&decoder, FRAME_DELTA, &picture), 4, 6);
        assert_int_equal(send_whole(&decoder, FRAME_DELTA, &picture), 0);
    }
    picture_free(&picture);
    frame_decoder_free(&decoder);
}

TEST(noise_that_falls_or_rises_whole_costs_a_few_bytes)
{
    enum { WIDTH = 100, CLOUD = 40 * WIDTH };
    static const int moves[] = {1, 2, 6, 18, -1, -6};
    uint32_t dice = 3;
    struct frame_decoder decoder = frame_decoder_create(WIDTH, 120);
    struct picture picture = picture_clone(&decoder.picture);
    int top = 20 * WIDTH;
    fill_with_noise(&picture.cells[top], CLOUD, 4, &dice);
    assert_true(send_whole(&decoder, FRAME_KEYFRAME, &picture) > CLOUD / 2);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        memset(picture.cells, 0, picture_size(&picture));
        memcpy(&picture.cells[top + moves[i] * WIDTH], &decoder.picture.cells[top], CLOUD);
        top += moves[i] * WIDTH;
        assert_in_range(send_whole(&decoder, FRAME_DELTA, &picture), 1, 16);
    }
    picture_free(&picture);
    frame_decoder_free(&decoder);
}

TEST(the_largest_picture_fits_the_body_limit_even_as_noise)
{
    uint32_t dice = 4;
    struct frame_decoder decoder = frame_decoder_create(MAX_SIDE, MAX_SIDE);
    struct picture picture = picture_clone(&decoder.picture);
    fill_with_noise(picture.cells, (int)picture_size(&picture), 4, &dice);
    assert_in_range(send_whole(&decoder, FRAME_KEYFRAME, &picture), picture_size(&picture) / 2,
                    picture_size(&picture) + 16);
    memset(picture.cells, 9, picture_size(&picture));
    assert_in_range(send_whole(&decoder, FRAME_DELTA, &picture), 1, 16);
    picture_free(&picture);
    frame_decoder_free(&decoder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pictures_of_awkward_sizes_come_back_as_they_were),
        cmocka_unit_test(a_viewer_follows_a_running_world_from_its_changed_rows),
        cmocka_unit_test(one_changed_cell_costs_a_few_bytes_wherever_it_is),
        cmocka_unit_test(noise_that_falls_or_rises_whole_costs_a_few_bytes),
        cmocka_unit_test(the_largest_picture_fits_the_body_limit_even_as_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
