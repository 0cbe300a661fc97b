/* The key `displace`. */
#include "sim/support.h"

static void assert_result(const char *pack, const char *material, const char *under,
                          const char *result)
{
    struct world *world = empty_world(4, 4, 1, pack);
    fill(world, under, 0, 0, 4, 4);
    apply(world, "{'type':'rect','material':'%s','x':0,'y':0,'w':4,'h':4,'displace':true}",
          material);
    assert_int_equal(count_of(world, result), 16);
    world_destroy(world);
}

TEST(firmer_paint_displaces_fluids)
{
    assert_result(NULL, "wall", "water", "wall");
    assert_result(NULL, "sand", "oil", "sand");
    assert_result(NULL, "water", "smoke", "water");
    assert_result(NULL, "wall", "sand", "sand");
    assert_result(NULL, "water", "oil", "oil");
    assert_result(NULL, "smoke", "steam", "steam");
}

TEST(fire_does_to_a_cell_what_its_touch_would)
{
    assert_result(NULL, "fire", "wood", "fire");
    assert_result(NULL, "fire", "coal", "ember");
    assert_result(NULL, "fire", "stone", "stone");
    assert_result(NULL, "fire", "water", "water");
    assert_result("{'base':'standard','materials':[{'name':'stone','reactions':[{'touched_by':'#"
                  "hot','becomes':'lava'}]}]}",
                  "fire", "stone", "lava");
}

TEST(classic_rules_ignore_it)
{
    assert_result("{'base':'classic'}", "wall", "water", "water");
    assert_result("{'base':'classic'}", "fire", "wood", "wood");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(firmer_paint_displaces_fluids),
        cmocka_unit_test(fire_does_to_a_cell_what_its_touch_would),
        cmocka_unit_test(classic_rules_ignore_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
