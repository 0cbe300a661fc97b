#include "unit.h"

#include "base/memory.h"
#include "render/figures.h"

enum { SIDE = 40, CELLS = SIDE * SIDE };

static uint32_t pixels[CELLS];
static const struct surface surface = {SIDE, SIDE, pixels};

static void draw(struct figures figures)
{
    memset(pixels, 0, sizeof pixels);
    draw_figures(&surface, &figures);
}

static bool is_drawn(int x, int y)
{
    return pixels[y * SIDE + x] != 0;
}

/* A square with the first `link_count` of its sides and diagonals. */
static void draw_square(enum figure_kind kind, size_t link_count, int16_t low, int16_t high)
{
    struct figure_node nodes[] = {
        {.x = low, .y = low, .kind = kind, .is_pinned = true},
        {.x = high, .y = low, .kind = kind, .is_ball = true},
        {.x = low, .y = high, .kind = kind, .is_held = true},
        {.x = high, .y = high, .kind = kind},
    };
    struct figure_link links[] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {0, 3}, {1, 2}};
    draw((struct figures){
        .nodes = nodes, .node_count = COUNT_OF(nodes), .links = links, .link_count = link_count});
}

TEST(a_sheet_is_filled_until_it_is_cut)
{
    draw_square(FIGURE_CLOTH, 4, 5, 35);
    assert_true(is_drawn(20, 12) && is_drawn(20, 28) && !is_drawn(20, 37));
    draw_square(FIGURE_CLOTH, 3, 5, 35);
    assert_true(is_drawn(20, 5) && !is_drawn(20, 12));
    draw_square(FIGURE_JELLY, 6, 5, 35);
    assert_true(is_drawn(20, 12) && is_drawn(20, 28) && !is_drawn(20, 37));
    draw_square(FIGURE_ROPE, 4, 5, 35);
    assert_true(is_drawn(20, 5) && !is_drawn(20, 12));
}

TEST(a_figure_at_the_edge_does_not_wrap_round)
{
    for (int kind = 0; kind < FIGURE_KINDS; kind++) {
        draw_square(kind, 6, 0, 0);
        for (int y = 0; y < SIDE; y++) {
            assert_false(is_drawn(SIDE - 1, y));
        }
        assert_true(is_drawn(0, 0));
    }
}

static void draw_bird(uint8_t heading, uint8_t wing)
{
    struct figure_bird bird = {20, 20, heading, wing};
    draw((struct figures){.birds = &bird, .bird_count = 1});
}

TEST(a_bird_faces_its_heading_and_beats_its_wings)
{
    draw_bird(0, 0);
    const uint32_t beak = pixels[20 * SIDE + 22];
    assert_int_not_equal(beak, pixels[20 * SIDE + 18]);
    assert_true(is_drawn(17, 18) && !is_drawn(21, 17));
    draw_bird(0, WING_POSES - 1);
    assert_true(!is_drawn(17, 18) && is_drawn(21, 17));
    draw_bird(HEADINGS / 4, 0);
    assert_int_equal(pixels[22 * SIDE + 20], beak);
}

static int streak_pixels(int strength, uint8_t material)
{
    static uint8_t cells[CELLS];
    memset(cells, material, sizeof cells);
    memset(pixels, 0, sizeof pixels);
    const struct figure_wind wind = {.strength = strength, .seed = 1, .age = 500};
    draw_wind(&surface, &(struct picture){SIDE, SIDE, cells}, &wind, 0);
    int count = 0;
    for (int i = 0; i < CELLS; i++) {
        count += pixels[i] != 0;
    }
    return count;
}

TEST(streaks_show_only_in_moving_air)
{
    assert_true(streak_pixels(100, 0) > 0);
    assert_int_equal(streak_pixels(0, 0), 0);
    assert_int_equal(streak_pixels(100, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_is_filled_until_it_is_cut),
        cmocka_unit_test(a_figure_at_the_edge_does_not_wrap_round),
        cmocka_unit_test(a_bird_faces_its_heading_and_beats_its_wings),
        cmocka_unit_test(streaks_show_only_in_moving_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
