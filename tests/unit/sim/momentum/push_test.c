/* The command `push`, and what it and `blast` tell a room. */
#include "sim/commands/footprint.h"
#include "sim/support.h"

TEST(it_sets_the_speed_of_loose_cells_and_leaves_solids)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    fill(world, "sand", 10, 63, 1, 1);
    fill(world, "water", 11, 63, 1, 1);
    fill(world, "stone", 12, 63, 1, 1);
    fill(world, "sand", 30, 63, 1, 1);
    for (int i = 0; i < 3; i++) {
        apply(world, "{'type':'push','points':[[9,63],[13,63],[9,63]],'velocity':[40,-90]}");
    }
    assert_int_equal(world->thrown.count, 2);
    for (int x = 10; x <= 11; x++) {
        assert_int_equal(flight_at(&world->thrown, x, 63)->speed[0], 40 * SPEED_UNITS);
        assert_int_equal(flight_at(&world->thrown, x, 63)->speed[1], -90 * SPEED_UNITS);
    }
    step_times(world, 15);
    assert_int_equal(count_in(world, "sand", 15, 40, 10, 15), 1);
    world_destroy(world);
}

TEST(it_moves_the_free_nodes_under_it)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    apply(world, "{'type':'rope','from':[10,10],'to':[50,10],'nodes':5}");
    apply(world, "{'type':'push','points':[[10,10],[20,10]],'velocity':[0,-70]}");
    for (int i = 0; i < 5; i++) {
        assert_int_equal((int)world->bodies.nodes[i].vy, i == 1 ? -70 : 0);
    }
    world_destroy(world);
}

TEST(it_says_when_nothing_is_loose_and_asking_changes_nothing)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    const struct command push =
        command_of(world, "{'type':'push','points':[[0,0],[-9,70]],'velocity':[9,0]}");
    struct error error;
    fill(world, "stone", 0, 0, 2, 2);
    assert_false(world_check_effect(world, &push, 1, &error));
    assert_error(&error, "unchanged", "nothing loose");
    fill(world, "sand", 0, 0, 1, 1);
    assert_true(world_check_effect(world, &push, 1, &error));
    assert_int_equal(world->thrown.count, 0);
    world_destroy(world);
}

static int64_t cost_of(const struct world *world, const char *text)
{
    const struct command command = command_of(world, "%s", text);
    return world_command_cost(world, &command);
}

TEST(throwing_costs_more_than_painting)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    const int64_t dab = cost_of(world, "{'type':'brush','material':'sand','points':[[9,9]]}");
    assert_true(cost_of(world, "{'type':'push','points':[[9,9]],'velocity':[9,0]}") > 10 * dab);
    assert_true(cost_of(world, "{'type':'brush','material':'sand','points':[[9,9]],"
                               "'velocity':[9,0]}") > 10 * dab);
    assert_true(cost_of(world, "{'type':'rect','material':'sand','x':0,'y':0,'w':9,'h':9,"
                               "'velocity':[9,0]}") > 10 * dab);
    world_destroy(world);
}

enum { SIDE = 64 };

struct covered {
    struct run_visitor visitor;
    bool cells[SIDE][SIDE];
};

static void note_run(struct run_visitor *visitor, int y, int first, int last)
{
    for (int x = first; x <= last; x++) {
        ((struct covered *)visitor)->cells[y][x] = true;
    }
}

TEST(a_blasts_footprint_is_what_it_then_breaks)
{
    struct world *world = empty_world(SIDE, SIDE, 1, NULL);
    fill(world, "wall", 0, 0, SIDE, SIDE);
    fill(world, "glass", 0, 28, SIDE, 4);
    const struct command blast = command_of(world, "{'type':'blast','x':1,'y':30,'radius':8}");
    struct covered covered = {.visitor = {note_run}};
    world_footprint(world, &blast, &covered.visitor);
    struct error error;
    assert_true(world_apply(world, &blast, world_tick(world) + 1, &error));
    assert_true(covered.cells[30][15]);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int whole =
                count_in(world, "wall", x, y, 1, 1) + count_in(world, "glass", x, y, 1, 1);
            assert_int_equal(covered.cells[y][x], whole == 0);
        }
    }
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sets_the_speed_of_loose_cells_and_leaves_solids),
        cmocka_unit_test(it_moves_the_free_nodes_under_it),
        cmocka_unit_test(it_says_when_nothing_is_loose_and_asking_changes_nothing),
        cmocka_unit_test(throwing_costs_more_than_painting),
        cmocka_unit_test(a_blasts_footprint_is_what_it_then_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
