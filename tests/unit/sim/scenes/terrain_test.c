#include "sim/scenes/terrain.h"

#include "base/memory.h"
#include "sim/support.h"

enum { SEEDS = 1000 };

static struct terrain generate(struct terrain_options options)
{
    struct terrain terrain;
    struct error error;
    assert_true(terrain_generate(&options, &terrain, &error));
    return terrain;
}

static int count_kind(struct terrain terrain, enum feature_kind kind)
{
    int count = 0;
    for (int i = 0; i < terrain.count; i++) {
        count += terrain.features[i].kind == kind;
    }
    return count;
}

/* Marks the features' cells, and gives how many stay open. */
static int mark_features(struct terrain terrain, struct area world, bool *taken)
{
    int open = area_size(world);
    for (int i = 0; i < terrain.count; i++) {
        const struct area area = terrain.features[i].area;
        assert_true(area.width > 0 && area.height > 0);
        for (int y = area.y; y < area.y + area.height; y++) {
            for (int x = area.x; x < area.x + area.width; x++, open--) {
                assert_true(area_contains(world, x, y) && !taken[y * world.width + x]);
                taken[y * world.width + x] = true;
            }
        }
    }
    return open;
}

static int count_reachable(struct area world, bool *taken)
{
    static const int sides[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int *queue = allocate((size_t)area_size(world), sizeof *queue);
    int count = 1;
    while (taken[queue[0]]) {
        queue[0]++;
    }
    taken[queue[0]] = true;
    for (int next = 0; next < count; next++) {
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const int x = queue[next] % world.width + sides[i][0];
            const int y = queue[next] / world.width + sides[i][1];
            if (area_contains(world, x, y) && !taken[y * world.width + x]) {
                taken[y * world.width + x] = true;
                queue[count++] = y * world.width + x;
            }
        }
    }
    free(queue);
    return count;
}

TEST(nothing_overlaps_and_all_open_space_is_connected)
{
    static const struct terrain_options shapes[] = {
        {64, 64, 0, 2, 2}, {161, 90, 0, 2, 2}, {28, 14, 0, 1, 1},
        {84, 42, 0, 3, 3}, {150, 31, 0, 5, 1}, {40, 99, 0, 1, 3},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct terrain_options options = shapes[i];
        const struct area world = {0, 0, options.width, options.height};
        for (; options.seed < SEEDS; options.seed++) {
            const struct terrain terrain = generate(options);
            bool *taken = allocate((size_t)area_size(world), sizeof *taken);
            const int open = mark_features(terrain, world, taken);
            assert_int_equal(count_reachable(world, taken), open);
            const int regions = options.regions_across * options.regions_down;
            assert_int_equal(count_kind(terrain, FEATURE_ANCHOR), regions);
            assert_int_equal(count_kind(terrain, FEATURE_SPOUT), regions);
            free(taken);
            free(terrain.features);
        }
    }
}

TEST(anchors_keep_from_the_edges_and_seven_in_ten_neighbours_are_blocks)
{
    int blocks = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct terrain terrain = generate((struct terrain_options){560, 280, .seed = seed});
        blocks += count_kind(terrain, FEATURE_BLOCK);
        for (int i = 0; i < terrain.count; i++) {
            const struct area area = terrain.features[i].area;
            if (terrain.features[i].kind == FEATURE_ANCHOR) {
                assert_true(area.width == 40 && area.height == 20);
                assert_true(area.x % 40 == 0 && area.y % 20 == 0);
                assert_in_range(area.x % 280, 80, 160);
                assert_in_range(area.y % 140, 40, 80);
            }
        }
        free(terrain.features);
    }
    assert_in_range(blocks * 100 / (SEEDS * 4 * 4), 68, 71);
}

TEST(with_fewer_than_two_pits_one_goes_in_the_middle)
{
    int middles = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct terrain terrain = generate((struct terrain_options){640, 360, .seed = seed});
        const struct feature last = terrain.features[terrain.count - 1];
        const bool has_middle = last.kind == FEATURE_PIT && area_contains(last.area, 320, 180);
        assert_int_equal(has_middle, count_kind(terrain, FEATURE_PIT) - has_middle < 2);
        middles += has_middle;
        free(terrain.features);
    }
    assert_in_range(middles, 1, SEEDS - 1);
}

TEST(regions_too_small_for_their_blocks_are_refused)
{
    struct terrain terrain;
    struct error error;
    assert_false(terrain_generate(&(struct terrain_options){64, 64, 1, 3, 2}, &terrain, &error));
    assert_error(&error, "out_of_range", "3x2 regions do not fit a world of 64x64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps_and_all_open_space_is_connected),
        cmocka_unit_test(anchors_keep_from_the_edges_and_seven_in_ten_neighbours_are_blocks),
        cmocka_unit_test(with_fewer_than_two_pits_one_goes_in_the_middle),
        cmocka_unit_test(regions_too_small_for_their_blocks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
