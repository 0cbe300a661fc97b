/* Craters, plumes, cannons and chains of charges. */
#include <string.h>

#include "base/memory.h"
#include "sim/thermometer.h"

static void blast(struct world *world, int x, int y, int radius)
{
    apply(world, "{'type':'blast','x':%d,'y':%d,'radius':%d}", x, y, radius);
}

static void stroke(struct world *world, const char *material, int radius, struct point from,
                   struct point to)
{
    apply(world,
          "{'type':'brush','material':'%s','radius':%d,'density':100,'replace':true,"
          "'points':[[%d,%d],[%d,%d]]}",
          material, radius, from.x, from.y, to.x, to.y);
}

enum { WIDTH = 240, HEIGHT = 170, SURFACE = 120, MIDDLE = WIDTH / 2 };

/* It is lit by a fuse that comes down from the air, and has just gone off. */
static struct world *mined(const char *bed, uint32_t seed)
{
    struct world *world = empty_world(WIDTH, HEIGHT, seed, NULL);
    fill(world, bed, 0, SURFACE, WIDTH, HEIGHT - SURFACE);
    fill(world, "dynamite", MIDDLE - 4, SURFACE + 8, 8, 8);
    fill(world, "fuse", MIDDLE - 1, SURFACE - 3, 2, 11);
    fill(world, "burning_fuse", MIDDLE - 1, SURFACE - 4, 2, 1);
    while (count_of(world, "dynamite") > 0) {
        assert_in_range(world_tick(world), 0, 100);
        world_step(world);
    }
    return world;
}

static int depth_at(const struct world *world, const char *material, int x)
{
    return count_in(world, material, x, 0, 1, HEIGHT);
}

TEST(dynamite_under_sand_throws_hundreds_of_grains_and_leaves_a_crater_with_a_rim)
{
    int lead_of_left = 0;
    for (uint32_t seed = 0; seed < 8; seed++) {
        struct world *world = mined("sand", seed);
        const int sand = count_of(world, "sand");
        step_times(world, 20);
        assert_true(count_in(world, "sand", 0, 0, WIDTH, SURFACE - 10) > 400);
        let_finish(world, 600);
        assert_int_equal(world->thrown.count, 0);
        assert_int_equal(count_of(world, "sand"), sand);
        assert_true(depth_at(world, "sand", MIDDLE) < HEIGHT - SURFACE - 8);
        assert_true(count_in(world, "sand", MIDDLE - 70, 0, 50, SURFACE - 1) > 20);
        assert_true(count_in(world, "sand", MIDDLE + 20, 0, 50, SURFACE - 1) > 20);
        lead_of_left += 2 * count_in(world, "sand", 0, 0, MIDDLE, HEIGHT) - sand;
        world_destroy(world);
    }
    assert_between(lead_of_left / 8.0, -50, 50);
}

TEST(dynamite_under_water_raises_a_plume_and_a_wave)
{
    struct world *world = mined("water", 1);
    step_times(world, 20);
    assert_true(count_in(world, "water", 0, 0, WIDTH, SURFACE - 20) > 200);
    int least = HEIGHT;
    int most = 0;
    for (int tick = 0; tick < 300; tick++) {
        world_step(world);
        least = min_int(least, depth_at(world, "water", 5));
        most = max_int(most, depth_at(world, "water", 5));
    }
    assert_true(most - least >= 5);
    world_destroy(world);
}

/* The barrel has a kink in it, and rises by `rise` in 10. Gives how far past the muzzle the middle
   grain of the shot comes to lie. */
static int cannon_range(const char *barrel, int rise, int powder, int side)
{
    enum { FIELD = 1400, SKY = 400, LENGTH = 50, BREECH = 25 };
    struct world *world = empty_world(FIELD, SKY, (uint32_t)barrel[0], NULL);
    struct point line[LENGTH + 12];
    for (int i = 0; i < (int)COUNT_OF(line); i++) {
        const int x = side > 0 ? BREECH + i : FIELD - 1 - BREECH - i;
        line[i] = (struct point){(int16_t)x, (int16_t)(SKY - 30 - i * rise / 10 - (i > 30))};
    }
    stroke(world, barrel, 7, line[0], line[30]);
    stroke(world, barrel, 7, line[30], line[LENGTH]);
    stroke(world, "empty", 3, line[0], line[30]);
    stroke(world, "empty", 3, line[30], line[LENGTH + 11]);
    stroke(world, "gravel", 3, line[powder], line[powder + 7]);
    stroke(world, "gunpowder", 3, line[0], line[powder]);
    const struct point tip = {(int16_t)(line[0].x - 14 * side), line[0].y};
    stroke(world, "fuse", 0, tip, (struct point){(int16_t)(line[0].x - 3 * side), tip.y});
    fill(world, "fire", tip.x, tip.y, 1, 1);
    const int shot = count_of(world, "gravel");
    const int walls = count_of(world, barrel);
    step_times(world, 400);
    assert_int_equal(count_of(world, "gunpowder"), 0);
    assert_int_equal(count_of(world, "gravel"), shot);
    assert_int_equal(count_of(world, barrel), walls);
    int x = line[0].x - BREECH * side;
    for (int passed = 0; passed < shot / 2; x += side) {
        passed += count_in(world, "gravel", x, 0, 1, SKY);
    }
    world_destroy(world);
    return (x - line[LENGTH].x) * side;
}

TEST(a_cannon_shoots_100_cells_and_further_with_more_powder)
{
    static const char *const barrels[] = {"wall", "metal", "stone", "brick"};
    for (int rise = 0; rise <= 10; rise += 5) {
        int near_sum = 0;
        int far_sum = 0;
        for (size_t i = 0; i < COUNT_OF(barrels); i++) {
            const int side = i % 2 == 0 ? 1 : -1;
            const int near = cannon_range(barrels[i], rise, 10, side);
            const int far = cannon_range(barrels[i], rise, 24, side);
            print_message("%s, rising %d in 10: %d and %d cells\n", barrels[i], rise, near, far);
            assert_true(near >= 100 && far >= 100);
            near_sum += near;
            far_sum += far;
        }
        assert_true(far_sum > near_sum * 11 / 10);
    }
}

TEST(a_trail_of_gunpowder_burns_along_to_its_end)
{
    for (int depth = 1; depth <= 2; depth++) {
        struct world *world = empty_world(200, 40, 1, NULL);
        fill(world, "gunpowder", 0, 40 - depth, 200, depth);
        fill(world, "fire", 0, 39, 1, 1);
        step_times(world, 5);
        assert_in_range(count_of(world, "gunpowder"), 100 * depth, 198 * depth);
        step_times(world, 300);
        assert_int_equal(count_of(world, "gunpowder"), 0);
        world_destroy(world);
    }
}

TEST(a_blast_sets_off_the_charges_that_it_reaches_in_any_bed_but_not_behind_a_wall)
{
    static const char *const beds[] = {"empty", "sand", "water", "dirt"};
    for (size_t i = 0; i < COUNT_OF(beds); i++) {
        struct world *world = empty_world(128, 64, 1, NULL);
        fill(world, beds[i], 0, 20, 128, 44);
        for (int x = 10; x < 120; x += 16) {
            fill(world, "dynamite", x, 40, 6, 6);
        }
        fill(world, "wall", 100, 0, 1, 64);
        blast(world, 6, 42, 8);
        step_times(world, 30);
        assert_int_equal(count_of(world, "dynamite"), 36);
        world_destroy(world);
    }
}

TEST(fire_painted_over_a_whole_charge_sets_it_off)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    fill(world, "stone", 0, 40, 64, 24);
    fill(world, "dynamite", 30, 36, 4, 4);
    apply(world, "{'type':'rect','material':'fire','x':28,'y':34,'w':8,'h':8,'displace':true}");
    step_times(world, 2);
    assert_int_equal(count_of(world, "dynamite"), 0);
    assert_true(count_of(world, "gravel") > 30);
    world_destroy(world);
}

TEST(a_thin_diagonal_wall_shelters_what_lies_behind_it)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    stroke(world, "wall", 0, (struct point){0, 63}, (struct point){63, 0});
    fill(world, "glass", 34, 34, 10, 10);
    fill(world, "sand", 40, 63, 20, 1);
    blast(world, 28, 28, 128);
    assert_int_equal(count_of(world, "glass"), 100);
    assert_int_equal(world->thrown.count, 0);
    assert_int_equal(count_in(world, "blast", 32, 32, 32, 32), 0);
    assert_true(count_of(world, "blast") > 1000);
    world_destroy(world);
}

TEST(nodes_and_birds_are_driven_away_unless_a_wall_shelters_them)
{
    for (int is_sheltered = 0; is_sheltered <= 1; is_sheltered++) {
        struct world *world = empty_world(128, 64, 1, NULL);
        fill(world, is_sheltered ? "wall" : "empty", 60, 0, 1, 64);
        apply(world, "{'type':'rope','from':[70,25],'to':[70,40],'pinned':'none'}");
        apply(world, "{'type':'birds','x':70,'y':32,'radius':4,'count':20}");
        float speeds[20];
        memcpy(speeds, world->birds.all.vx, sizeof speeds);
        blast(world, 50, 32, 40);
        for (int i = 0; i < world->bodies.node_count; i++) {
            const float speed = world->bodies.nodes[i].vx;
            assert_true(is_sheltered ? speed == 0 : speed > 50);
        }
        for (int i = 0; i < 20; i++) {
            const float speed = world->birds.all.vx[i];
            assert_true(is_sheltered ? speed == speeds[i] : speed > 50);
        }
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            dynamite_under_sand_throws_hundreds_of_grains_and_leaves_a_crater_with_a_rim),
        cmocka_unit_test(dynamite_under_water_raises_a_plume_and_a_wave),
        cmocka_unit_test(a_cannon_shoots_100_cells_and_further_with_more_powder),
        cmocka_unit_test(a_trail_of_gunpowder_burns_along_to_its_end),
        cmocka_unit_test(
            a_blast_sets_off_the_charges_that_it_reaches_in_any_bed_but_not_behind_a_wall),
        cmocka_unit_test(fire_painted_over_a_whole_charge_sets_it_off),
        cmocka_unit_test(a_thin_diagonal_wall_shelters_what_lies_behind_it),
        cmocka_unit_test(nodes_and_birds_are_driven_away_unless_a_wall_shelters_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
