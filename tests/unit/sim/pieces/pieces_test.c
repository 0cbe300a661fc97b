/* Pieces on dry land. Each build is drawn in several shapes, and every other one mirrored. */
#include "codec/snapshot/snapshot.h"
#include "sim/piece_builds.h"

TEST(a_loosened_shape_falls_half_g_t_squared)
{
    static const char *const materials[] = {"stone", "wood", "metal", "glass"};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        const struct build it = begin(64, 200, i);
        const int gravity = 150 + 150 * (int)i;
        apply(it.world, "{'type':'set','gravity':%d}", gravity);
        draw_stroke(it, materials[i], spot(20, 12), spot(40, 15), 3 * (int)i);
        const struct piece *piece = loosen(it, 20, 12);
        const int top = piece->box.y;
        for (int tick = 20; tick <= 40; tick += 20) {
            step_times(it.world, 20);
            const double seconds = (double)tick / SECOND;
            assert_between((piece->box.y - top) / (gravity * seconds * seconds / 2), 0.9, 1.1);
        }
        assert_between(piece->turn, -0.1, 0.1);
        world_destroy(it.world);
    }
}

TEST(a_row_of_slabs_topples_like_dominoes)
{
    static const struct {
        const char *material;
        int radius; /* of the brush; 0 for a rectangle 4 wide */
        int height;
        int spacing;
    } rows[] = {
        {"wood", 0, 30, 16}, {"stone", 0, 40, 26}, {"metal", 2, 34, 18}, {"wood", 3, 50, 28}};
    enum { SLABS = 6, FLOOR = 62 };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct build it = begin(240, FLOOR + 2, i);
        const int top = FLOOR - rows[i].height;
        for (int n = 0, x = 20; n < SLABS; n++, x += rows[i].spacing + n % 3 - 1) {
            draw(it, rows[i].material, x - 2, top, 4, rows[i].height);
            draw_stroke(it, rows[i].material, spot(x, top), spot(x, FLOOR), rows[i].radius);
            draw(it, "wall", 0, FLOOR, 240, 2);
            loosen(it, x, top);
        }
        wait_until_still(it, 3);
        struct piece **slabs = it.world->pieces.all;
        assert_between(slabs[0]->turn, -1, 1);
        press(it, "grab", 20, top + 2);
        press(it, "drag", 20 + rows[i].height / 4, top + 3);
        step_times(it.world, 12);
        apply(it.world, "{'type':'release'}");
        wait_until_still(it, 12);
        assert_int_equal(it.world->pieces.count, SLABS);
        for (int n = 0; n < SLABS; n++) {
            assert_between(slabs[n]->turn * east_of(it), 55, 95);
        }
        world_destroy(it.world);
    }
}

/* A plank from x = 80 - `arm` to 80 + `arm`, on an axle 14 cells above the floor. */
static struct piece *draw_seesaw(struct build it, int arm, int radius)
{
    const int y = it.world->grid.height - 14;
    draw_stroke(it, "wood", spot(80 - arm, y), spot(80 + arm, y), radius);
    struct piece *plank = loosen(it, 80, y);
    press(it, "pin", 80, y);
    return plank;
}

TEST(a_plank_on_an_axle_tips_to_the_heavier_side)
{
    static const char *const loads[][2] = {
        {"wood", "stone"}, {"stone", "metal"}, {"empty", "sand"}, {"wood", "sand"}};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        const struct build it = begin(160, 64, i);
        const int radius = 1 + (int)i % 3;
        const struct piece *plank = draw_seesaw(it, 45 + 5 * (int)i, radius);
        const struct place axle = plank->pose.at;
        for (int side = 0; side < 2; side++) {
            draw(it, loads[i][side], 46 + 61 * side, 42 - radius, 8, 8);
            press(it, "loosen", 46 + 61 * side, 42 - radius);
        }
        step_times(it.world, 3 * SECOND);
        assert_between(plank->turn * east_of(it), 8, 20);
        assert_between(distance_between(plank->pose.at, axle), 0, 0.5);
        world_destroy(it.world);
    }
}

TEST(a_weight_dropped_on_a_seesaw_throws_sand_from_its_other_end)
{
    for (size_t i = 0; i < 3; i++) {
        const struct build it = begin(160, 160, i);
        const int arm = 40 + 8 * (int)i;
        draw_seesaw(it, arm, 1 + (int)i);
        draw(it, "sand", 84 - arm, 138 - (int)i, 14, 6);
        step_times(it.world, SECOND);
        draw_stroke(it, "metal", spot(66 + arm, 30), spot(70 + arm, 31), 6 + (int)i);
        loosen(it, 66 + arm, 30);
        STEP_UNTIL(it, count_within(it, "sand", 0, 0, 160, 110) >= 25, 2 * SECOND);
        assert_int_equal(count_of(it.world, "sand"), 14 * 6);
        world_destroy(it.world);
    }
}

static void drop_bricks(struct build it, int count, int radius)
{
    for (int n = 0; n < count; n++) {
        const struct point at = spot(14 + n % 5 * 21 + n / 5 * 3 % 8, 8 + n / 5 * 15);
        const char *material = n % 3 == 0 ? "wood" : "stone";
        if (radius == 0) {
            draw(it, material, at.x - 4, at.y - 3, 11 + n % 4, 6);
        } else {
            draw_stroke(it, material, at, spot(at.x + 8, at.y + n % 5 - 2), radius);
        }
        loosen(it, at.x, at.y);
    }
}

TEST(forty_bricks_in_a_heap_keep_their_cells_and_come_to_rest)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(128, 170, i);
        draw_stroke(it, "wall", spot(0, 140), spot(50, 172), 3 * (int)i);
        drop_bricks(it, 40, i == 0 ? 0 : 1 + (int)i);
        const struct census before = census_of(it);
        wait_until_still(it, 30);
        assert_same_cells(it, &before);
        assert_int_equal(it.world->pieces.count, 40);
        assert_int_equal(count_within(it, "stone", 0, 0, 128, 70), 0);
        world_destroy(it.world);
    }
}

TEST(a_stack_rests_without_jitter)
{
    static const char *const materials[] = {"wood", "stone", "metal"};
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(64, 128, i);
        const int height = 5 + 2 * (int)i;
        for (int n = 1; n <= 10; n++) {
            loose_block(it, materials[n * i % 3], 20 + n * 7 % 3, 128 - n * height,
                        16 + 3 * (int)i - n % 2, height);
        }
        wait_until_still(it, 3);
        const struct piece *top = it.world->pieces.all[9];
        assert_between(top->box.y, 128 - 10 * height, 129 - 10 * height);
        assert_between(top->turn, -2, 2);
        world_destroy(it.world);
    }
}

TEST(a_piece_rests_on_sand_and_follows_it_down)
{
    static const char *const materials[] = {"wood", "stone", "metal"};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        const struct build it = begin(64, 96, i);
        draw(it, "sand", 0, 56, 64, 40);
        draw_stroke(it, materials[i], spot(22, 30), spot(40, 32), 3 + (int)i);
        const struct piece *piece = loosen(it, 22, 30);
        const struct census before = census_of(it);
        wait_until_still(it, 5);
        assert_between(bottom_of(piece), 56, 64);
        assert_same_cells(it, &before);

        const int bottom = bottom_of(piece);
        draw(it, "empty", 0, 76, 64, 20);
        wait_until_still(it, 5);
        assert_between(bottom_of(piece) - bottom, 18, 30);
        world_destroy(it.world);
    }
}

TEST(nothing_passes_a_wall_one_cell_thick)
{
    for (size_t i = 0; i < 24; i++) {
        const struct build it = begin(96, 96, i);
        const int slant = 15 * (int)(i % 4);
        draw_stroke(it, "wall", spot(-1, 85 - slant), spot(96, 85), 0);
        draw_stroke(it, "metal", spot(40, 10), spot(40 + 3 * (int)i / 2, 14), (int)i % 3);
        struct piece *piece = loosen(it, 40, 10);
        piece_push(piece, place_of(piece->cells[0].at),
                   (struct place){0, piece->mass * MAX_PIECE_SPEED});
        step_times(it.world, SECOND);
        apply(it.world, "{'type':'grab','x':%d,'y':%d}", piece->cells[0].at.x,
              piece->cells[0].at.y);
        press(it, "drag", 40, 95);
        step_times(it.world, SECOND);
        for (int x = 0; x < 96; x++) {
            for (int y = 95; count_within(it, "wall", x, y, 1, 1) == 0; y--) {
                assert_int_equal(count_within(it, "metal", x, y, 1, 1), 0);
            }
        }
        world_destroy(it.world);
    }
}

TEST(heat_travels_with_a_piece)
{
    const struct build it = begin(64, 160, 0);
    fill_at(it.world, "stone", 20, 4, 10, 10, 600);
    fill(it.world, "stone", 30, 4, 10, 10);
    struct piece *piece = loosen(it, 20, 4);
    piece->spin = 3.14F * 2;
    step_times(it.world, SECOND / 2);
    assert_between(piece->turn, 170, 190);
    assert_between(reading_in(it.world, "stone", 32, 20, 32, 140).mean, 450, 600);
    assert_between(reading_in(it.world, "stone", 0, 20, 28, 140).mean, 19, 100);
    assert_between(temperature_of_cell(it.world, 25, 8), 19, 100);
    world_destroy(it.world);
}

TEST(thrown_sand_knocks_a_slab_over)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(128, 64, i);
        const struct piece *slab = loose_block(it, "wood", 60, 30, 5 + (int)i, 34);
        wait_until_still(it, 2);
        apply(it.world,
              "{'type':'rect','material':'sand','x':%d,'y':28,'w':8,'h':8,'velocity':[%d,0]}",
              left_of(it, 30, 8), 250 * (int)east_of(it));
        STEP_UNTIL(it, slab->turn * east_of(it) > 60, 2 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_snapshot_taken_in_mid_fall_goes_on_exactly_and_no_cell_is_lost)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(128, 110, i);
        draw(it, "water", 0, 80, 128, 30);
        draw(it, "oil", 0, 74, 50, 6);
        draw(it, "sand", 70, 60, 40, 50);
        drop_bricks(it, 15, 3 * (int)i);
        press(it, "pin", 14, 8);
        press(it, "grab", 35, 8);
        press(it, "drag", 60, 100);
        const struct census before = census_of(it);
        for (int round = 0; round < 8; round++) {
            struct world *copy = copy_of(it.world);
            copy->kernel = round % 2 == 0 ? &reference_kernel : copy->kernel;
            step_times(copy, 23);
            step_times(it.world, 23);
            assert_int_equal(state_checksum(copy), state_checksum(it.world));
            assert_same_cells(it, &before);
            world_destroy(copy);
        }
        world_destroy(it.world);
    }
}

TEST(a_piece_that_lies_still_falls_soon_after_its_shelf_goes_in_any_step)
{
    for (int wait = SECOND / 2; wait < SECOND; wait++) {
        const struct build it = begin(40, 60, wait);
        draw(it, "wall", 0, 20, 40, 2);
        const struct piece *block = loose_block(it, "stone", 10, 12, 12, 8);
        step_times(it.world, wait);
        draw(it, "empty", 0, 20, 40, 2);
        STEP_UNTIL(it, bottom_of(block) > 25, 20);
        world_destroy(it.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loosened_shape_falls_half_g_t_squared),
        cmocka_unit_test(a_row_of_slabs_topples_like_dominoes),
        cmocka_unit_test(a_plank_on_an_axle_tips_to_the_heavier_side),
        cmocka_unit_test(a_weight_dropped_on_a_seesaw_throws_sand_from_its_other_end),
        cmocka_unit_test(forty_bricks_in_a_heap_keep_their_cells_and_come_to_rest),
        cmocka_unit_test(a_stack_rests_without_jitter),
        cmocka_unit_test(a_piece_rests_on_sand_and_follows_it_down),
        cmocka_unit_test(nothing_passes_a_wall_one_cell_thick),
        cmocka_unit_test(heat_travels_with_a_piece),
        cmocka_unit_test(thrown_sand_knocks_a_slab_over),
        cmocka_unit_test(a_snapshot_taken_in_mid_fall_goes_on_exactly_and_no_cell_is_lost),
        cmocka_unit_test(a_piece_that_lies_still_falls_soon_after_its_shelf_goes_in_any_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
