/* Ropes, cloth and jelly hold up powders. */
#include "codec/snapshot/snapshot.h"
#include "sim/builds.h"
#include "sim/state_bytes.h"

enum { WIDTH = 140, HEIGHT = 150, FLOOR = 130 };

static struct build sling(size_t number)
{
    const struct build it = begin(WIDTH, HEIGHT, number);
    const bool is_rope = number % 4 < 2;
    apply(it.world, "{'type':'%s','from':[%d,45],'to':[%d,%d],'pinned':'both'}",
          is_rope ? "rope" : "cloth", left_of(it, 14, 1), left_of(it, 123, 1), is_rope ? 51 : 62);
    step_times(it.world, 3 * SECOND);
    return it;
}

static void pour(struct build it, const char *material)
{
    draw_path(it, material, (struct point[]){{60, 20}, {76, 23}}, 2, 11);
}

static float lowest_node(const struct world *world)
{
    float lowest = 0;
    for (int i = 0; i < world->bodies.node_count; i++) {
        lowest = bounded(world->bodies.nodes[i].y, lowest, HEIGHT);
    }
    return lowest;
}

static int held_up(struct build it, const char *material)
{
    return count_within(it, material, 0, 0, WIDTH, FLOOR);
}

TEST(a_rope_or_a_cloth_holds_a_heap_sags_under_it_and_drops_it_when_cut)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = sling(i);
        int sand = 0;
        for (int heap = 0; heap < 2; heap++) {
            const float before = lowest_node(it.world);
            pour(it, "sand");
            sand = count_of(it.world, "sand");
            step_times(it.world, 4 * SECOND);
            settle(it.world, 20 * SECOND);
            assert_between(held_up(it, "sand"), 0.9 * sand, sand);
            assert_between(lowest_node(it.world) - before, 2, 20);
        }
        step_times(it.world, 5 * SECOND);
        settle(it.world, 3);

        apply(it.world, "{'type':'cut','from':[68,0],'to':[72,149]}");
        step_times(it.world, 6 * SECOND);
        assert_between(count_within(it, "sand", 0, 0, WIDTH, 105), 0, 0.1 * sand);
        assert_int_equal(count_of(it.world, "sand"), sand);
        world_destroy(it.world);
    }
}

TEST(water_runs_through_a_rope_and_a_cloth)
{
    for (size_t i = 1; i < 3; i++) {
        const struct build it = sling(i);
        pour(it, "water");
        STEP_UNTIL(it, held_up(it, "water") == 0, 5 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_rope_that_is_raised_takes_its_heap_along)
{
    const struct build it = sling(0);
    pour(it, "sand");
    step_times(it.world, 4 * SECOND);
    const float before = lowest_node(it.world);
    apply(it.world, "{'type':'grab','hand':0,'x':14,'y':45}");
    apply(it.world, "{'type':'grab','hand':1,'x':123,'y':51}");
    for (int rise = 1; rise <= 25; rise++) {
        apply(it.world, "{'type':'drag','hand':0,'x':14,'y':%d}", 45 - rise);
        apply(it.world, "{'type':'drag','hand':1,'x':123,'y':%d}", 51 - rise);
        step_times(it.world, 2);
    }
    step_times(it.world, 3 * SECOND);
    assert_between(before - lowest_node(it.world), 20, 28);
    assert_true(held_up(it, "sand") > 0.85 * count_of(it.world, "sand"));
    world_destroy(it.world);
}

TEST(jelly_carries_a_heap_and_is_pressed_down)
{
    const struct build it = begin(WIDTH, 90, 0);
    apply(it.world, "{'type':'jelly','from':[30,50],'to':[110,89]}");
    step_times(it.world, 3 * SECOND);
    const struct node *middle = &it.world->bodies.nodes[5];
    const float before = middle->y;
    pour(it, "sand");
    step_times(it.world, 4 * SECOND);
    assert_true(count_within(it, "sand", 0, 0, WIDTH, 53) > 0.9 * count_of(it.world, "sand"));
    assert_between(middle->y - before, 0.1, 5);
    world_destroy(it.world);
}

TEST(a_loaded_sling_resumes_from_a_snapshot_on_the_reference_kernel)
{
    const struct build it = sling(2);
    pour(it, "sand");
    step_times(it.world, SECOND);
    struct world *copy = copy_of(it.world);
    copy->kernel = &reference_kernel;
    step_times(it.world, 2 * SECOND);
    step_times(copy, 2 * SECOND);
    assert_int_equal(state_checksum(copy), state_checksum(it.world));
    world_destroy(copy);
    world_destroy(it.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_or_a_cloth_holds_a_heap_sags_under_it_and_drops_it_when_cut),
        cmocka_unit_test(water_runs_through_a_rope_and_a_cloth),
        cmocka_unit_test(a_rope_that_is_raised_takes_its_heap_along),
        cmocka_unit_test(jelly_carries_a_heap_and_is_pressed_down),
        cmocka_unit_test(a_loaded_sling_resumes_from_a_snapshot_on_the_reference_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
