/* The physics of springs, and how nodes meet cells. */
#include <math.h>

#include "sim/bodies/springs.h"
#include "sim/support.h"

static void check_between(const char *name, double value, double low, double high)
{
    if (!(value >= low && value <= high)) {
        fail_msg("%s is %g, not %g to %g", name, value, low, high);
    }
}

#define assert_between(value, low, high) check_between(#value, value, low, high)

static const struct node *node(const struct world *world, int index)
{
    assert_true(index < world->bodies.node_count);
    return &world->bodies.nodes[index];
}

static double top_speed(const struct world *world)
{
    double most = 0;
    for (int i = 0; i < world->bodies.node_count; i++) {
        most = fmax(most, hypotf(node(world, i)->vx, node(world, i)->vy));
    }
    return most;
}

/* A ball of mass 1, 60 cells from its rest at x = 180. */
static struct world *oscillator(double stiffness, double damping)
{
    struct world *world = empty_world(320, 100, 1, NULL);
    apply(world, "{'type':'set','gravity':0}");
    apply(world,
          "{'type':'spring','from':[60,50],'to':[240,50],'rest':120,'stiffness':%g,"
          "'damping':%g,'mass':1}",
          stiffness, damping);
    return world;
}

static double amplitude(const struct world *world, double stiffness)
{
    return hypot(node(world, 1)->x - 180., node(world, 1)->vx / sqrt(stiffness));
}

/* A ball, node 1, that its spring leaves alone. */
static void drop_ball(struct world *world, int x, int y, double mass)
{
    apply(world, "{'type':'spring','from':[0,0],'to':[%d,%d],'stiffness':0,'damping':0,'mass':%g}",
          x, y, mass);
}

TEST(an_undamped_spring_keeps_its_period_and_its_amplitude)
{
    struct world *world = oscillator(300, 0);
    int swings = 0;
    double last_crossing = 0;
    for (int tick = 0; tick < 3600; tick++) {
        const double before = node(world, 1)->x - 180.;
        world_step(world);
        const double after = node(world, 1)->x - 180.;
        if (before > 0 && after <= 0) {
            swings++;
            last_crossing = (tick + before / (before - after)) / 60;
        }
        assert_between(amplitude(world, 300) / 60, 0.98, 1.02);
    }
    assert_between(last_crossing / (swings - 0.75) / (2 * M_PI / sqrt(300)), 0.999, 1.001);
    world_destroy(world);
}

TEST(damping_makes_the_swing_decay_exponentially)
{
    struct world *world = oscillator(250, 2.5);
    int peaks = 0;
    for (int tick = 1; tick <= 240; tick++) {
        const float speed = node(world, 1)->vx;
        world_step(world);
        if (speed * node(world, 1)->vx < 0) {
            peaks++;
            assert_between(amplitude(world, 250) / (60 * exp(-2.5 * tick / 60 / 2)), 0.97, 1.03);
        }
    }
    assert_int_equal(peaks, 20);
    world_destroy(world);
}

TEST(heavy_damping_creeps_home_without_overshoot)
{
    for (int damping = 40; damping <= 100000; damping *= 5) {
        struct world *world = oscillator(250, damping);
        for (int tick = 0; tick < 300; tick++) {
            const float before = node(world, 1)->x;
            world_step(world);
            assert_between(node(world, 1)->x, 180, before);
        }
        assert_between(node(world, 1)->x - 180 - 60 * exp(-250. * 5 / damping), -0.2, 0.2);
        world_destroy(world);
    }
}

TEST(a_rope_comes_to_rest_stretched_by_its_own_weight)
{
    struct world *world = empty_world(200, 200, 1, NULL);
    apply(world, "{'type':'rope','from':[50,10],'to':[140,10],'nodes':10,'pinned':'start',"
                 "'stiffness':800,'mass':0.2,'damping':6}");
    step_times(world, 3600);
    assert_between(top_speed(world), 0, 0.02);
    const double stretch = 45 * 0.2 * 300 / 800;
    assert_between(node(world, 9)->y - (100 + stretch), -0.02, 0.02);
    assert_between(node(world, 9)->x, 49.9, 50.1);
    world_destroy(world);
}

TEST(a_ball_bounces_at_three_tenths_of_its_speed_and_rests_on_walls_and_piles)
{
    for (int i = 0; i < 2; i++) {
        struct world *world = empty_world(40, 200, 1, NULL);
        fill(world, i == 0 ? "wall" : "sand", 0, 191, 40, 9);
        drop_ball(world, 20, 10, 1);
        while (node(world, 1)->vy >= 0 && world->tick < 100) {
            world_step(world);
        }
        float peak = 190;
        for (int tick = 0; tick < 200; tick++) {
            world_step(world);
            peak = fminf(peak, node(world, 1)->y);
        }
        assert_between(sqrt((190. - peak) / 180), 0.29, 0.31);
        assert_between(node(world, 1)->y, 190, 190);
        assert_between(top_speed(world), 0, 0);
        world_destroy(world);
    }
}

TEST(no_pull_takes_a_node_through_a_thin_diagonal_wall)
{
    struct world *world = empty_world(200, 200, 1, NULL);
    apply(world, "{'type':'brush','material':'wall','radius':0,'points':[[0,199],[199,0]]}");
    for (int i = 0; i < 20; i++) {
        apply(world, "{'type':'spring','from':[190,%d],'to':[%d,9],'rest':0,'stiffness':100000}",
              190 - 7 * i, 5 + 9 * i);
    }
    apply(world, "{'type':'grab','x':5,'y':9}");
    apply(world, "{'type':'drag','x':32767,'y':32767}");
    for (int tick = 0; tick < 100; tick++) {
        world_step(world);
        for (int i = 1; i < 40; i += 2) {
            assert_in_range(cell_of(node(world, i)->x) + cell_of(node(world, i)->y), 100, 198);
        }
    }
    world_destroy(world);
}

TEST(a_light_ball_floats_and_a_heavy_one_sinks)
{
    struct world *world = empty_world(40, 100, 1, NULL);
    fill(world, "water", 0, 50, 40, 50);
    drop_ball(world, 10, 95, 0.2);
    drop_ball(world, 30, 40, 1);
    step_times(world, 600);
    assert_between(node(world, 1)->y, 49, 52);
    assert_between(node(world, 3)->y, 99, 99);
    assert_between(top_speed(world), 0, 0.01);
    world_destroy(world);
}

static struct world *bridge(const char *pack)
{
    struct world *world = empty_world(200, 200, 1, pack);
    apply(world, "{'type':'rope','from':[20,60],'to':[180,60],'nodes':11,'stiffness':800}");
    step_times(world, 400);
    return world;
}

TEST(falling_sand_drags_a_classic_rope_down_and_it_springs_back)
{
    struct world *world = bridge("{'base':'classic'}");
    const float rest = node(world, 5)->y;
    for (int tick = 0; tick < 180; tick++) {
        apply(world, "{'type':'rect','material':'sand','x':80,'y':0,'w':40,'h':1,'density':30}");
        world_step(world);
    }
    assert_between(node(world, 5)->y - rest, 3, 20);
    step_times(world, 500);
    assert_between(node(world, 5)->y - rest, -0.1, 0.1);
    world_destroy(world);
}

TEST(fire_and_acid_cut_a_rope_between_its_nodes_and_water_does_not)
{
    static const char *const materials[] = {"water", "fire", "acid", "lava"};
    for (int i = 0; i < 4; i++) {
        struct world *world = bridge(NULL);
        fill(world, materials[i], 107, 60, 2, 25);
        step_times(world, 3);
        assert_int_equal(world->bodies.spring_count, i == 0 ? 10 : 9);
        world_destroy(world);
    }
}

TEST(wind_blows_a_hanging_rope_its_own_way)
{
    struct world *world = empty_world(200, 120, 1, NULL);
    apply(world, "{'type':'rope','from':[100,10],'to':[100,100],'nodes':10,'pinned':'start'}");
    apply(world, "{'type':'set','wind':100}");
    double lean = 0;
    for (int tick = 0; tick < 900; tick++) {
        world_step(world);
        lean += (node(world, 9)->x - 100.) / 900;
    }
    assert_between(world->wind.breeze > 0 ? lean : -lean, 8, 60);
    world_destroy(world);
}

TEST(dropped_jelly_keeps_its_shape)
{
    struct world *world = empty_world(200, 360, 1, NULL);
    apply(world, "{'type':'jelly','from':[60,10],'to':[124,74]}");
    step_times(world, 600);
    for (int i = 0; i < world->bodies.spring_count; i++) {
        const struct spring *it = &world->bodies.springs[i];
        const float length =
            distance_between(node_place(node(world, it->from)), node_place(node(world, it->to)));
        assert_between(length / it->rest, 0.95, 1.05);
    }
    assert_between(node(world, 80)->y, 358, 359);
    assert_between(top_speed(world), 0, 1);
    world_destroy(world);
}

/* The cap on speed would hide an instability from a check of ranges, but not from this. */
TEST(the_stiffest_bodies_calm_down_after_a_wild_pull)
{
    static const char *const types[] = {"spring", "rope", "cloth", "jelly"};
    for (int i = 0; i < 8; i++) {
        struct world *world = empty_world(300, 300, 1, NULL);
        apply(world, "{'type':'set','gravity':%d}", i < 4 ? 0 : 2000);
        apply(world,
              "{'type':'%s','from':[20,20],'to':[70,60],'stiffness':%d,'mass':1,'damping':2}",
              types[i % 4], MAX_STIFFNESS_PER_MASS >> i % 4);
        apply(world, "{'type':'grab','x':70,'y':60}");
        for (int tick = 0; tick < 30; tick++) {
            apply(world, "{'type':'drag','x':%d,'y':%d}", tick % 2 * 299, tick % 3 * 149);
            world_step(world);
        }
        apply(world, "{'type':'release'}");
        step_times(world, 900);
        assert_between(top_speed(world), 0, 10);
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undamped_spring_keeps_its_period_and_its_amplitude),
        cmocka_unit_test(damping_makes_the_swing_decay_exponentially),
        cmocka_unit_test(heavy_damping_creeps_home_without_overshoot),
        cmocka_unit_test(a_rope_comes_to_rest_stretched_by_its_own_weight),
        cmocka_unit_test(a_ball_bounces_at_three_tenths_of_its_speed_and_rests_on_walls_and_piles),
        cmocka_unit_test(no_pull_takes_a_node_through_a_thin_diagonal_wall),
        cmocka_unit_test(a_light_ball_floats_and_a_heavy_one_sinks),
        cmocka_unit_test(falling_sand_drags_a_classic_rope_down_and_it_springs_back),
        cmocka_unit_test(fire_and_acid_cut_a_rope_between_its_nodes_and_water_does_not),
        cmocka_unit_test(wind_blows_a_hanging_rope_its_own_way),
        cmocka_unit_test(dropped_jelly_keeps_its_shape),
        cmocka_unit_test(the_stiffest_bodies_calm_down_after_a_wild_pull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
