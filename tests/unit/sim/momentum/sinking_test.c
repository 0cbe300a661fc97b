/* How things look as they sink through water. */
#include "sim/builds.h"
#include "sim/cells/cell_list.h"

static int pairs_of_sand(const struct world *world, int dx, int dy)
{
    const uint8_t sand = id_of(world, "sand");
    int pairs = 0;
    for (int y = 45; y < world->grid.height; y++) {
        for (int x = 0; x < world->grid.width; x++) {
            pairs += grid_material(&world->grid, x, y) == sand &&
                     grid_material(&world->grid, x + dx, y + dy) == sand;
        }
    }
    return pairs;
}

TEST(sinking_sand_lies_in_no_dashes)
{
    for (int i = 0; i < 3; i++) {
        const struct build it = begin(120, 160, (size_t)i);
        draw(it, "water", 0, 40, 120, 120);
        draw(it, "sand", 20, 5, 30 + 20 * i, 30 - 5 * i);
        step_times(it.world, 120);
        const double level = pairs_of_sand(it.world, 1, 0);
        assert_between(level / pairs_of_sand(it.world, 0, 1), 0.8, 1.25);
        world_destroy(it.world);
    }
}

/* Filling what touches the floor with wall leaves the stone that hangs. */
static void cover_grounded(struct world *world)
{
    struct cell_list queue = {0};
    for (int x = 0; x < world->grid.width; x++) {
        cell_list_add(&queue, x, world->grid.height - 1);
    }
    for (size_t next = 0; next < queue.count; next++) {
        const struct point at = queue.items[next];
        const uint8_t material = grid_material(&world->grid, at.x, at.y);
        if (material >= world->rules.first_powder && material != world->rules.wall) {
            world_put(world, at.x, at.y, world->rules.wall);
            for (int n = 0; n < 9; n++) {
                cell_list_add(&queue, at.x + n % 3 - 1, at.y + n / 3 - 1);
            }
        }
    }
    free(queue.items);
}

TEST(lava_that_falls_into_water_leaves_no_stone_hanging)
{
    static const struct {
        int radius;
        int density;
        int depth;
    } pours[] = {{8, 100, 50}, {12, 15, 40}, {3, 100, 12}, {10, 40, 25}};
    for (size_t i = 0; i < COUNT_OF(pours); i++) {
        const struct build it = begin(128, 90, i);
        draw(it, "water", 0, 90 - pours[i].depth, 128, pours[i].depth);
        apply(it.world,
              "{'type':'brush','material':'lava','points':[[60,14],[68,16]],'radius':%d,"
              "'density':%d}",
              pours[i].radius, pours[i].density);
        const int poured = count_of(it.world, "lava");
        STEP_UNTIL(it, count_of(it.world, "lava") == 0, 2 * MINUTE);
        assert_int_equal(count_of(it.world, "stone") + count_of(it.world, "gravel"), poured);
        step_times(it.world, 4 * SECOND);
        cover_grounded(it.world);
        assert_int_equal(count_of(it.world, "stone"), 0);
        world_destroy(it.world);
    }
}

TEST(water_on_a_pool_of_lava_makes_a_crust_of_stone)
{
    const struct build it = begin(64, 64, 0);
    draw(it, "lava", 0, 50, 64, 14);
    draw(it, "water", 0, 35, 64, 15);
    step_times(it.world, SECOND);
    assert_between(count_of(it.world, "stone"), 60, 64 * 14);
    assert_between(count_of(it.world, "gravel"), 0, 6);
    world_destroy(it.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sinking_sand_lies_in_no_dashes),
        cmocka_unit_test(lava_that_falls_into_water_leaves_no_stone_hanging),
        cmocka_unit_test(water_on_a_pool_of_lava_makes_a_crust_of_stone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
