#include "unit.h"

#include <spng.h>
#include <string.h>

#include "base/memory.h"
#include "render/png.h"
#include "render/renderer.h"
#include "sim/dice.h"

/* After `empty`, one material for each texture that sheds no light. A colour's red tells its
   material, and its blue which of the material's colours it is. */
enum { FIRST_TEXTURED = 1, MATERIAL_COUNT = FIRST_TEXTURED + TEXTURE_SHINE, GREEN = 0x77 };
enum { WIDTH = 203, HEIGHT = 131, CELLS = WIDTH * HEIGHT };

struct rgba {
    uint8_t red, green, blue, alpha;
};

static const struct material *test_materials(void)
{
    static struct material materials[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_COUNT; id++) {
        materials[id].texture = id == EMPTY ? TEXTURE_GRAIN : (enum texture)(id - FIRST_TEXTURED);
        materials[id].color_count = MAX_COLORS;
        for (int i = 0; i < MAX_COLORS; i++) {
            materials[id].colors[i] = (uint32_t)(id << 16 | GREEN << 8 | i);
        }
    }
    return materials;
}

static struct rgba *draw(const struct picture *picture, uint64_t tick)
{
    void *pixels = allocate(picture_size(picture), PIXEL_SIZE);
    struct renderer *renderer = renderer_create(test_materials());
    renderer_draw(renderer,
                  &(struct render_input){picture, &(struct heat_picture){0}, .tick = tick}, pixels);
    renderer_destroy(renderer);
    return pixels;
}

static struct rgba *draw_filled(int id, uint64_t tick)
{
    struct picture picture = picture_create(WIDTH, HEIGHT);
    memset(picture.cells, id, CELLS);
    struct rgba *pixels = draw(&picture, tick);
    picture_free(&picture);
    return pixels;
}

/* Mostly empty, so that it has whole empty blocks as well as mixed ones. */
static struct picture scattered_picture(void)
{
    const struct picture picture = picture_create(WIDTH, HEIGHT);
    for (uint32_t i = 0; i < CELLS; i++) {
        const int id = dice_below(dice_mix(1, i), 4 * MATERIAL_COUNT);
        picture.cells[i] = (uint8_t)(id < MATERIAL_COUNT ? id : EMPTY);
    }
    return picture;
}

TEST(a_pixel_has_a_colour_of_its_material_whatever_its_neighbours)
{
    struct picture picture = scattered_picture();
    struct rgba *pixels = draw(&picture, 0);
    for (int id = 0; id < MATERIAL_COUNT; id++) {
        struct rgba *filled = draw_filled(id, 0);
        for (int i = 0; i < CELLS; i++) {
            if (picture.cells[i] == id) {
                const struct rgba expected = {(uint8_t)id, GREEN, filled[i].blue, UINT8_MAX};
                assert_memory_equal(&pixels[i], &expected, PIXEL_SIZE);
            }
        }
        free(filled);
    }
    free(pixels);
    picture_free(&picture);
}

TEST(every_texture_uses_all_its_colours_and_the_background_only_its_first)
{
    for (int id = 0; id < MATERIAL_COUNT; id++) {
        struct rgba *pixels = draw_filled(id, 0);
        unsigned used = 0;
        for (int i = 0; i < CELLS; i++) {
            used |= 1U << pixels[i].blue;
        }
        assert_int_equal(used, id == EMPTY ? 1 : (1 << MAX_COLORS) - 1);
        free(pixels);
    }
}

TEST(only_flicker_changes_with_the_tick)
{
    for (int id = 0; id < MATERIAL_COUNT; id++) {
        struct rgba *before = draw_filled(id, 0);
        struct rgba *after = draw_filled(id, 10);
        assert_int_equal(memcmp(before, after, CELLS * sizeof *before) != 0,
                         id == FIRST_TEXTURED + TEXTURE_FLICKER);
        free(before);
        free(after);
    }
}

static int changes_along_rows(enum texture texture)
{
    struct rgba *pixels = draw_filled(FIRST_TEXTURED + (int)texture, 0);
    int changes = 0;
    for (int i = 1; i < CELLS; i++) {
        changes += pixels[i].blue != pixels[i - 1].blue;
    }
    free(pixels);
    return changes;
}

TEST(smooth_and_streak_are_calmer_than_grain)
{
    assert_true(2 * changes_along_rows(TEXTURE_SMOOTH) < changes_along_rows(TEXTURE_GRAIN));
    assert_true(2 * changes_along_rows(TEXTURE_STREAK) < changes_along_rows(TEXTURE_GRAIN));
}

TEST(a_png_holds_the_rendered_pixels)
{
    enum { TICK = 50 };
    struct picture picture = scattered_picture();
    struct buffer png = {0};
    struct error error;
    const struct render_input input = {&picture, &(struct heat_picture){0}, .tick = TICK};
    assert_true(png_write(&png, &input, &(struct figures){0}, test_materials(), &error));

    static struct rgba decoded[CELLS];
    struct spng_ihdr header;
    spng_ctx *context = spng_ctx_new(0);
    assert_int_equal(spng_set_png_buffer(context, png.data, png.size), SPNG_OK);
    assert_int_equal(spng_get_ihdr(context, &header), SPNG_OK);
    assert_int_equal(header.width, WIDTH);
    assert_int_equal(header.height, HEIGHT);
    assert_int_equal(spng_decode_image(context, decoded, sizeof decoded, SPNG_FMT_RGBA8, 0),
                     SPNG_OK);
    struct rgba *pixels = draw(&picture, TICK);
    assert_memory_equal(decoded, pixels, sizeof decoded);

    free(pixels);
    spng_ctx_free(context);
    buffer_free(&png);
    picture_free(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_has_a_colour_of_its_material_whatever_its_neighbours),
        cmocka_unit_test(every_texture_uses_all_its_colours_and_the_background_only_its_first),
        cmocka_unit_test(only_flicker_changes_with_the_tick),
        cmocka_unit_test(smooth_and_streak_are_calmer_than_grain),
        cmocka_unit_test(a_png_holds_the_rendered_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
