/* Pieces in liquids. Each build is drawn in several shapes, and every other one mirrored. */
#include "sim/piece_builds.h"

enum { WIDTH = 160, HEIGHT = 100, SURFACE = 50 };

static struct build begin_pool(size_t number)
{
    const struct build it = begin(WIDTH, HEIGHT, number);
    draw(it, "water", 0, SURFACE, WIDTH, HEIGHT - SURFACE);
    return it;
}

/* The share of a piece that lies under the level of the pool's ends. */
static double draft_of(struct build it, const struct piece *piece)
{
    const int ends = count_within(it, "water", 0, 0, 5, HEIGHT) +
                     count_within(it, "water", WIDTH - 5, 0, 5, HEIGHT);
    double under = 0;
    for (int i = 0; i < piece->cell_count; i++) {
        under += fmin(fmax(piece->cells[i].at.y + 1 - (HEIGHT - ends / 10.0), 0), 1);
    }
    return under / piece->cell_count;
}

TEST(wood_and_ice_float_at_their_drafts_and_stone_sinks)
{
    static const struct {
        const char *material;
        double draft;
    } kinds[] = {{"wood", 0.6}, {"ice", 0.92}, {"stone", 1}};
    for (size_t i = 0; i < 3 * COUNT_OF(kinds); i++) {
        const struct build it = begin_pool(i);
        const int shape = (int)i / 3;
        if (shape == 0) {
            draw(it, kinds[i % 3].material, 65, 35, 30, 12);
        } else {
            draw_stroke(it, kinds[i % 3].material, spot(70, 36), spot(95, 33), 4 * shape);
        }
        const struct piece *piece = loosen(it, 70, 36);
        step_times(it.world, 5 * SECOND);
        assert_between(draft_of(it, piece), kinds[i % 3].draft - 0.1, kinds[i % 3].draft + 0.1);
        assert_int_equal(bottom_of(piece) == HEIGHT, kinds[i % 3].draft == 1);
        world_destroy(it.world);
    }
}

struct hull {
    const char *material;
    int width;
    int height;
    int thickness;
    int flare; /* how much narrower its bottom is at each end */
};

/* Just above a pool that is deep enough to sink it. */
static struct piece *launch(struct build it, struct hull hull)
{
    const int top = it.world->grid.height / 2 - 2 - hull.height;
    const int left = (it.world->grid.width - hull.width) / 2;
    const int right = left + hull.width;
    draw(it, "water", 0, it.world->grid.height / 2, it.world->grid.width, it.world->grid.height);
    for (int n = 0; n < hull.thickness; n++) {
        const struct point outline[] = {
            spot(left + n, top), spot(left + n + hull.flare, top + hull.height - n),
            spot(right - n - hull.flare, top + hull.height - n - (hull.flare > 0)),
            spot(right - n, top)};
        draw_path(it, hull.material, outline, 4, 0);
    }
    return loosen(it, left, top);
}

/* The cells of a material that have the hull to both sides and below. */
static int count_aboard(struct build it, const struct piece *hull, const char *material)
{
    const struct area box = hull->box;
    int count = 0;
    for (int y = box.y; y < bottom_of(hull); y++) {
        int first = box.x + box.width;
        int last = box.x;
        for (int x = box.x; x < box.x + box.width; x++) {
            first = piece_at(it.world, x, y) == hull ? min_int(first, x) : first;
            last = piece_at(it.world, x, y) == hull ? x : last;
        }
        for (int x = first; x < last; x++) {
            int below = y;
            while (below < bottom_of(hull) && piece_at(it.world, x, below) != hull) {
                below++;
            }
            count += below < bottom_of(hull) ? count_in(it.world, material, x, y, 1, 1) : 0;
        }
    }
    return count;
}

/* The empty cells right under a piece's bottom. */
static int count_air_under(struct build it, const struct piece *piece)
{
    int count = 0;
    for (int x = piece->box.x + piece->box.width / 4; x < piece->box.x + piece->box.width * 3 / 4;
         x++) {
        int y = bottom_of(piece);
        while (piece_at(it.world, x, y - 1) != piece) {
            y--;
        }
        count += grid_material(&it.world->grid, x, y) == EMPTY;
    }
    return count;
}

TEST(a_metal_hull_floats_dry_sits_lower_under_sand_and_sinks_when_holed)
{
    static const struct hull hulls[] = {
        {"metal", 100, 44, 2, 0}, {"metal", 120, 46, 2, 12}, {"metal", 70, 28, 1, 6}};
    for (size_t i = 0; i < COUNT_OF(hulls); i++) {
        const struct build it = begin(200, 140, i);
        const struct piece *hull = launch(it, hulls[i]);
        const int water = count_of(it.world, "water");
        for (int tick = 0; tick < 6 * SECOND; tick++) {
            world_step(it.world);
            assert_between(tick < 20 ? 0 : count_air_under(it, hull), 0, 4);
        }
        assert_between(hull->turn, -8, 8);
        assert_int_equal(count_aboard(it, hull, "water"), 0);

        const float unladen = hull->pose.at.y;
        const int middle = (int)(it.is_mirrored ? 199 - hull->pose.at.x : hull->pose.at.x);
        draw(it, "sand", middle - hulls[i].width / 4, bottom_of(hull) - 14, hulls[i].width / 2, 6);
        step_times(it.world, 4 * SECOND);
        assert_between(hull->pose.at.y - unladen, 1.5, 7);
        assert_int_equal(count_aboard(it, hull, "water"), 0);
        assert_int_equal(count_aboard(it, hull, "sand"), hulls[i].width / 2 * 6);
        assert_int_equal(count_of(it.world, "water") + count_of(it.world, "rust"), water);

        draw(it, "empty", middle + hulls[i].width / 3, bottom_of(hull) - 6, 5, 7);
        STEP_UNTIL(it, bottom_of(hull) >= 136, 30 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_hull_one_cell_thick_stays_tight_as_it_rolls)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(WIDTH, HEIGHT, i);
        struct piece *hull = launch(it, (struct hull){"stone", 50 + 7 * (int)i, 36, 1, 3 * (int)i});
        float furthest = 0;
        for (int tick = 0; tick < 5 * SECOND; tick++) {
            if (tick % 100 == 60) {
                piece_push(hull, place_of(hull->cells[0].at), (struct place){0, hull->mass * 35});
            }
            world_step(it.world);
            furthest = fmaxf(furthest, fabsf(hull->turn));
        }
        assert_between(furthest, 5, 45);
        assert_int_equal(count_aboard(it, hull, "water"), 0);
        world_destroy(it.world);
    }
}

TEST(a_paddle_wheel_under_a_spout_keeps_turning)
{
    static const struct {
        const char *material;
        int paddles;
        int length;
        int radius;
    } wheels[] = {{"wood", 4, 24, 1}, {"wood", 8, 30, 1}, {"metal", 6, 26, 2}};
    for (size_t i = 0; i < COUNT_OF(wheels); i++) {
        const struct build it = begin(96, 96, i);
        for (int n = 0; n < wheels[i].paddles; n++) {
            const double angle = 6.283 * n / wheels[i].paddles + 0.1 * (n % 3);
            const struct point tip = spot(48 + (int)(wheels[i].length * cos(angle)),
                                          50 + (int)(wheels[i].length * sin(angle)));
            draw_stroke(it, wheels[i].material, spot(48, 50), tip, wheels[i].radius);
        }
        draw(it, "pit", 0, 94, 96, 2);
        const struct piece *wheel = loosen(it, 48, 50);
        press(it, "pin", 48, 50);
        for (int turns = 1; turns <= 2; turns++) {
            for (int tick = 0; wheel->turn * east_of(it) < 360.0F * (float)turns; tick++) {
                assert_between(tick, 0, 30 * SECOND);
                draw(it, "water", 62, 4, 4, 1);
                world_step(it.world);
            }
        }
        world_destroy(it.world);
    }
}

static int depth_at(struct build it, int x)
{
    return count_within(it, "water", x, 0, 1, HEIGHT);
}

TEST(a_falling_piece_splashes_and_sends_out_a_wave)
{
    for (size_t i = 0; i < 3; i++) {
        const struct build it = begin_pool(i);
        draw_stroke(it, i == 0 ? "wood" : "stone", spot(50, 10), spot(60, 11), 7 - (int)i);
        loosen(it, 50, 10);
        int spray = 0;
        int crest = 0;
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            world_step(it.world);
            spray = max_int(spray, count_within(it, "water", 0, 0, WIDTH, SURFACE - 10));
            crest = max_int(crest, depth_at(it, 120) - (HEIGHT - SURFACE));
        }
        assert_between(spray, 15, 300);
        assert_between(crest, 3, 15);
        wait_until_still(it, 30);
        assert_int_equal(count_of(it.world, "water"), WIDTH * (HEIGHT - SURFACE));
        world_destroy(it.world);
    }
}

TEST(a_raft_rides_a_wave)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(240, HEIGHT, i);
        draw(it, "water", 0, 75, 240, 25);
        draw_stroke(it, "wood", spot(100, 70), spot(114, 70), 3 + (int)i);
        const struct piece *raft = loosen(it, 100, 70);
        wait_until_still(it, 20);
        const struct place start = raft->pose.at;
        draw(it, "water", 0, 50, 60, 25);
        float rise = 0;
        float drift = 0;
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            world_step(it.world);
            rise = fmaxf(rise, start.y - raft->pose.at.y);
            drift = fmaxf(drift, (raft->pose.at.x - start.x) * east_of(it));
        }
        /* The water under it moves about 30 cells as the step spreads out. */
        assert_between(rise, 6, 25);
        assert_between(drift, 20, 70);
        world_destroy(it.world);
    }
}

TEST(a_river_carries_a_log_away)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(240, 64, i);
        draw(it, "wall", 226, 48, 2, 16);
        draw(it, "pit", 228, 62, 12, 2);
        draw(it, "water", 0, 44, 226, 20);
        const struct piece *log = NULL;
        for (int tick = 0; log == NULL || fabsf(log->pose.at.x - (float)left_of(it, 50, 1)) < 80;
             tick++) {
            assert_between(tick, 0, 12 * SECOND);
            draw(it, "water", 0, 38, 10, 6);
            log = tick == 2 * SECOND ? loose_block(it, "wood", 44, 28, 12, 6 + (int)i) : log;
            world_step(it.world);
        }
        world_destroy(it.world);
    }
}

TEST(fresh_water_rusts_metal_but_never_through)
{
    const struct build it = begin(256, 4, 0);
    draw(it, "water", 0, 0, 256, 3);
    draw(it, "rusty_metal", 0, 3, 256, 1);
    step_times(it.world, 600 * SECOND);
    assert_int_equal(count_of(it.world, "rusty_metal"), 256);
    world_destroy(it.world);
}

enum slot { FIXED_SLOT, SLOT_WITH_CHIP, LOOSE_CUP, LOOSE_BLOCKS };

/* A block that fits a slot full of water, with two weights on it. Gives where its bottom rests. */
static int press_into(enum slot slot, int mirror)
{
    const struct build it = begin(80, 62, mirror);
    const struct piece *block = loose_block(it, "metal", 32, 28, 16, 16);
    draw(it, slot == LOOSE_CUP ? "metal" : "wall", 0, 60, 80, 2);
    for (int x = 24; x <= 48; x += 24) {
        draw(it, "metal", x, 30, 8, 30);
        if (slot == LOOSE_BLOCKS) {
            draw(it, "wall", x == 24 ? 22 : 56, 30, 2, 30);
            loosen(it, x, 40);
        }
    }
    if (slot == LOOSE_CUP) {
        loosen(it, 24, 40);
    } else if (slot == SLOT_WITH_CHIP) {
        loose_block(it, "wood", 38, 45, 3, 3);
    }
    apply(it.world, "{'type':'rect','material':'water','x':32,'y':44,'w':16,'h':16}");
    loose_block(it, "metal", 33, 22, 6, 6);
    loose_block(it, "metal", 41, 22, 6, 6);
    const struct census before = census_of(it);
    step_times(it.world, 5 * SECOND);
    assert_same_cells(it, &before);
    const int bottom = bottom_of(block);
    world_destroy(it.world);
    return bottom;
}

TEST(a_piston_is_watertight_and_rubble_is_not)
{
    for (int mirror = 0; mirror < 2; mirror++) {
        assert_between(press_into(FIXED_SLOT, mirror), 44, 45);
        assert_between(press_into(SLOT_WITH_CHIP, mirror), 44, 45);
        assert_between(press_into(LOOSE_CUP, mirror), 44, 45);
        assert_between(press_into(LOOSE_BLOCKS, mirror), 59, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wood_and_ice_float_at_their_drafts_and_stone_sinks),
        cmocka_unit_test(a_metal_hull_floats_dry_sits_lower_under_sand_and_sinks_when_holed),
        cmocka_unit_test(a_hull_one_cell_thick_stays_tight_as_it_rolls),
        cmocka_unit_test(a_paddle_wheel_under_a_spout_keeps_turning),
        cmocka_unit_test(a_falling_piece_splashes_and_sends_out_a_wave),
        cmocka_unit_test(a_raft_rides_a_wave),
        cmocka_unit_test(a_river_carries_a_log_away),
        cmocka_unit_test(fresh_water_rusts_metal_but_never_through),
        cmocka_unit_test(a_piston_is_watertight_and_rubble_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
