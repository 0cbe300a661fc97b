#include "unit.h"

#include "base/memory.h"
#include "render/heat_view.h"
#include "render/renderer.h"

/* A square of stone in the middle of empty space. The sides are no multiple of a block of light. */
enum { WIDTH = 203, HEIGHT = 131, LEFT = 90, TOP = 55, SIDE = 20, STONE = 1, GREY = 0x606060 };
enum { INSIDE = (TOP + 10) * WIDTH + LEFT + 10, BESIDE = INSIDE + 14, FAR_AWAY = 0 };

static uint32_t pixels[WIDTH * HEIGHT];

static void draw(enum view view, int ambient, int degrees)
{
    static const struct material materials[MATERIAL_IDS] = {
        [STONE] = {.colors = {GREY}, .color_count = 1}};
    struct picture picture = picture_create(WIDTH, HEIGHT);
    struct heat_picture heat = {.ambient = ambient * TENTHS_PER_DEGREE};
    for (int y = TOP; y < TOP + SIDE; y++) {
        memset(&picture.cells[y * WIDTH + LEFT], STONE, SIDE);
        int16_t *tenths = heat_picture_warm_row(&heat, &picture, y);
        for (int x = 0; x < WIDTH; x++) {
            const bool is_stone = picture.cells[y * WIDTH + x] == STONE;
            tenths[x] = (int16_t)((is_stone ? degrees : ambient) * TENTHS_PER_DEGREE);
        }
    }
    struct renderer *renderer = renderer_create(materials);
    renderer_draw(renderer, &(struct render_input){&picture, &heat, .view = view}, pixels);
    renderer_destroy(renderer);
    heat_picture_free(&heat);
    picture_free(&picture);
}

static int channel(uint32_t pixel, int index)
{
    return ((const uint8_t *)&pixel)[index];
}

/* Relative luminance, with a square for sRGB's curve. */
static int luminance(uint32_t pixel)
{
    const int red = channel(pixel, 0);
    const int green = channel(pixel, 1);
    const int blue = channel(pixel, 2);
    return 21 * red * red + 72 * green * green + 7 * blue * blue;
}

TEST(matter_below_red_heat_looks_as_it_does_cold)
{
    draw(VIEW_MATERIALS, 20, 450);
    assert_int_equal(pixels[INSIDE], pixel_of(GREY));
    assert_int_equal(pixels[BESIDE], pixel_of(0));
}

TEST(hot_matter_glows_from_red_to_white)
{
    draw(VIEW_MATERIALS, 20, 800);
    assert_true(channel(pixels[INSIDE], 0) > 4 * channel(pixels[INSIDE], 1));
    for (int degrees = 1100; degrees <= 2600; degrees += 500) {
        const int before = luminance(pixels[INSIDE]);
        draw(VIEW_MATERIALS, 20, degrees);
        assert_true(luminance(pixels[INSIDE]) > before);
    }
    assert_int_equal(pixels[INSIDE], pixel_of(0xffffff));
}

TEST(light_fades_with_distance)
{
    draw(VIEW_MATERIALS, 20, 1200);
    assert_true(luminance(pixels[BESIDE]) > luminance(pixels[BESIDE + 15]));
    assert_true(luminance(pixels[BESIDE + 15]) > 0);
    assert_int_equal(pixels[FAR_AWAY], pixel_of(0));
}

TEST(a_cold_lamp_sheds_a_warm_white_light_that_fades)
{
    static const struct material materials[MATERIAL_IDS] = {
        [STONE] = {.colors = {GREY}, .color_count = 1, .texture = TEXTURE_SHINE}};
    struct picture picture = picture_create(WIDTH, HEIGHT);
    for (int y = TOP; y < TOP + SIDE; y++) {
        memset(&picture.cells[y * WIDTH + LEFT], STONE, SIDE);
    }
    struct renderer *renderer = renderer_create(materials);
    const struct render_input input = {.picture = &picture, .heat = &(struct heat_picture){0}};
    renderer_draw(renderer, &input, pixels);
    renderer_destroy(renderer);
    picture_free(&picture);

    const int red = channel(pixels[BESIDE], 0);
    assert_in_range(channel(pixels[BESIDE], 1), red * 3 / 4, red);
    assert_in_range(channel(pixels[BESIDE], 2), red / 2, red * 3 / 4);
    assert_true(luminance(pixels[BESIDE]) > luminance(pixels[BESIDE + 15]));
    assert_true(luminance(pixels[BESIDE + 15]) > 0);
    assert_int_equal(pixels[FAR_AWAY], pixel_of(0));
}

TEST(a_red_hot_ambient_does_not_make_empty_space_glow)
{
    draw(VIEW_MATERIALS, 1000, 1000);
    assert_int_equal(pixels[BESIDE], pixel_of(0));
}

TEST(the_heat_view_is_lighter_for_each_stop_and_shows_the_coldest_shapes)
{
    draw(VIEW_HEAT, 20, MIN_TEMPERATURE);
    int before = luminance(pixels[BESIDE]);
    for (int i = 0; i < HEAT_STOPS; i++) {
        draw(VIEW_HEAT, 20, heat_scale[i].degrees);
        assert_int_equal(pixels[INSIDE], pixel_of(heat_scale[i].color));
        assert_true(luminance(pixels[INSIDE]) > before + before / 10);
        before = luminance(pixels[INSIDE]);
    }
    draw(VIEW_HEAT, 20, MAX_TEMPERATURE);
    assert_int_equal(luminance(pixels[INSIDE]), before);
}

static int stops_in_legend(int width, int height)
{
    const struct surface surface = {width, height, allocate((size_t)width * height, PIXEL_SIZE)};
    draw_heat_legend(&surface);
    int found = 0;
    for (int i = 0; i < width * height && found < HEAT_STOPS; i++) {
        found += surface.pixels[i] == pixel_of(heat_scale[found].color);
    }
    free(surface.pixels);
    return found;
}

TEST(the_legend_has_every_stop_in_order_if_there_is_room)
{
    assert_int_equal(stops_in_legend(1920, 1080), HEAT_STOPS);
    assert_int_equal(stops_in_legend(134, 72), HEAT_STOPS);
    assert_int_equal(stops_in_legend(133, 72), 0);
    assert_int_equal(stops_in_legend(1920, 71), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matter_below_red_heat_looks_as_it_does_cold),
        cmocka_unit_test(hot_matter_glows_from_red_to_white),
        cmocka_unit_test(light_fades_with_distance),
        cmocka_unit_test(a_cold_lamp_sheds_a_warm_white_light_that_fades),
        cmocka_unit_test(a_red_hot_ambient_does_not_make_empty_space_glow),
        cmocka_unit_test(the_heat_view_is_lighter_for_each_stop_and_shows_the_coldest_shapes),
        cmocka_unit_test(the_legend_has_every_stop_in_order_if_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
