/* The abilities of the rule table that go beyond sand and water. */
#include <stdlib.h>

#include "sim/support.h"

static const char pack[] =
    "{'materials':["
    "{'name':'oil','colors':['#333333'],'motion':'liquid','density':800},"
    "{'name':'mist','colors':['#333333'],'motion':'gas','drift':0},"
    "{'name':'ash','colors':['#333333'],'motion':'powder'},"
    "{'name':'ember','colors':['#333333'],'motion':'solid','life':46,'leaves':'ash',"
    " 'gives_off':'mist'},"
    "{'name':'tinder','colors':['#333333'],'motion':'solid',"
    " 'reactions':[{'touched_by':'ember','becomes':'ember'}]},"
    "{'name':'flash','colors':['#333333'],'motion':'solid','life':12},"
    "{'name':'cord','colors':['#333333'],'motion':'solid',"
    " 'reactions':[{'touches':'flash','becomes':{'material':'flash','life':'inherit'}}]},"
    "{'name':'reed','colors':['#333333'],'motion':'solid','reactions':[{'touches':'water',"
    " 'sides':'beside','grows':'reed','height':200,'other_becomes':'empty'}]}]}";

static struct world *plain_world(int width, int height, uint32_t seed)
{
    struct rules *rules = plain_rules_of(pack);
    struct world *world = world_allocate(width, height, seed, rules);
    free(rules);
    return world;
}

static void assert_becomes(const char *before, int ticks, const char *after)
{
    struct world *world = world_of_art(before, pack);
    step_times(world, ticks);
    assert_art(world, after);
    world_destroy(world);
}

TEST(a_rare_reaction_keeps_its_rate_and_its_region_awake)
{
    struct world *world =
        empty_world(2000, 2, 1,
                    "{'base':'standard','materials':[{'name':'metal','reactions':"
                    "[{'touches':'glass','sides':'below','chance':0.1,'becomes':'brick'}]}]}");
    fill(world, "metal", 0, 0, 2000, 1);
    fill(world, "glass", 0, 1, 2000, 1);
    step_times(world, 693); /* its half-life */
    assert_in_range(count_of(world, "metal"), 920, 1080);
    world_destroy(world);
}

TEST(liquids_layer_by_density)
{
    assert_becomes("~~~\no~o\n~o~\n", 200, "ooo\n~~~\n~~~\n");
}

TEST(a_gas_rises_through_air_and_liquid)
{
    assert_becomes(".\n.\n~\nm\n", 100, "m\n.\n.\n~\n");
}

TEST(a_pit_swallows_what_touches_it)
{
    assert_becomes("s~s\n...\n...\nppp\n", 10, "...\n...\n...\nppp\n");
}

TEST(a_reaction_spreads_one_cell_in_a_step)
{
    assert_becomes("ttttetttt\n", 2, "tteeeeett\n");
}

TEST(a_reaction_does_not_cross_a_thin_diagonal_wall)
{
    assert_becomes("e#\n#t\n", 5, "e#\n#t\n");
    assert_becomes("e.\n#t\n", 5, "e.\n#e\n");
}

TEST(a_life_ends_in_what_it_leaves_and_gives_off)
{
    assert_becomes(".\ne\n", 200, "m\na\n");
}

TEST(what_is_given_off_seeps_through_ash_but_not_through_a_wall)
{
    assert_becomes(".\na\na\ne\n", 200, "m\na\na\na\n");
    assert_becomes(".\n#\na\ne\n", 200, ".\n#\na\na\n");
    assert_becomes("#.\ne.\n", 200, "#m\na.\n");
}

TEST(an_inherited_life_runs_out)
{
    for (uint32_t seed = 1; seed <= 10; seed++) {
        struct world *world = plain_world(101, 101, seed);
        fill(world, "cord", 0, 0, 101, 101);
        fill(world, "flash", 50, 50, 1, 1);
        settle(world, 20);
        assert_in_range(101 * 101 - count_of(world, "cord"), 5 * 5, 25 * 25);
        world_destroy(world);
    }
}

TEST(a_life_lasts_as_long_as_its_pack_says_on_average)
{
    enum { CELLS = 1000 };
    struct world *world = plain_world(CELLS, 1, 1);
    fill(world, "ember", 0, 0, CELLS, 1);
    int lived = 0;
    for (int tick = 0; tick < 200; tick++) {
        world_step(world);
        lived += count_of(world, "ember");
    }
    assert_in_range(lived / CELLS, 43, 49);
    world_destroy(world);
}

TEST(growth_drinks_one_cell_for_each_that_it_adds)
{
    assert_becomes("...\n...\n...\n~r~\n", 50, "...\n.r.\n.r.\n.r.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_reaction_keeps_its_rate_and_its_region_awake),
        cmocka_unit_test(liquids_layer_by_density),
        cmocka_unit_test(a_gas_rises_through_air_and_liquid),
        cmocka_unit_test(a_pit_swallows_what_touches_it),
        cmocka_unit_test(a_reaction_spreads_one_cell_in_a_step),
        cmocka_unit_test(a_reaction_does_not_cross_a_thin_diagonal_wall),
        cmocka_unit_test(a_life_ends_in_what_it_leaves_and_gives_off),
        cmocka_unit_test(what_is_given_off_seeps_through_ash_but_not_through_a_wall),
        cmocka_unit_test(an_inherited_life_runs_out),
        cmocka_unit_test(a_life_lasts_as_long_as_its_pack_says_on_average),
        cmocka_unit_test(growth_drinks_one_cell_for_each_that_it_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
