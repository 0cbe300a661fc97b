/* The commands that make and change bodies, and bodies in snapshots. */
#include <math.h>
#include <stdlib.h>

#include "codec/snapshot/snapshot.h"
#include "sim/bodies/springs.h"
#include "sim/commands/format.h"
#include "sim/dice.h"
#include "sim/support.h"
#include "text/command_json.h"

static bool try_command(struct world *world, const char *text, struct error *error)
{
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), error);
    struct command command;
    const bool is_applied = command_from_json(json, &world->rules, &command, error) &&
                            world_apply(world, &command, 0, error);
    cJSON_Delete(json);
    free(quoted);
    return is_applied;
}

/* Five nodes, at x = 10, 30, 50, 70 and 90. */
static struct world *with_rope(void)
{
    struct world *world = empty_world(100, 100, 1, NULL);
    apply(world, "{'type':'rope','from':[10,20],'to':[90,20],'nodes':5}");
    return world;
}

static void assert_rests_at(const struct world *world, int index, int x, int y)
{
    const struct node *it = &world->bodies.nodes[index];
    assert_true(it->x == (float)x && it->y == (float)y && it->vx == 0 && it->vy == 0);
}

static void assert_counts(const struct world *world, int nodes, int springs)
{
    assert_int_equal(world->bodies.node_count, nodes);
    assert_int_equal(world->bodies.spring_count, springs);
}

TEST(nodes_are_evenly_spaced_in_order_of_creation_and_within_the_world)
{
    struct world *world = with_rope();
    apply(world, "{'type':'spring','from':[-500,5],'to':[7,32767]}");
    apply(world, "{'type':'cloth','from':[40,70],'to':[60,60],'spacing':10,'pinned':'both'}");
    apply(world, "{'type':'jelly','from':[200,0],'to':[300,50]}");
    assert_counts(world, 13, 12);
    static const int expected[][3] = {
        {10, 20, 1}, {30, 20, 0}, {50, 20, 0}, {70, 20, 0}, {90, 20, 1}, {0, 5, 1},  {7, 99, 0},
        {40, 60, 1}, {50, 60, 0}, {60, 60, 1}, {40, 70, 0}, {50, 70, 0}, {60, 70, 0}};
    for (int i = 0; i < 13; i++) {
        assert_rests_at(world, i, expected[i][0], expected[i][1]);
        assert_int_equal(world->bodies.nodes[i].is_pinned, expected[i][2]);
    }
    world_destroy(world);
}

TEST(two_hands_pull_on_one_rope_and_a_released_node_leaves_at_rest)
{
    struct world *world = with_rope();
    apply(world, "{'type':'grab','x':39,'y':20,'hand':3}");
    apply(world, "{'type':'grab','x':39,'y':20,'hand':255}");
    apply(world, "{'type':'grab','x':70,'y':60,'hand':4}");
    apply(world, "{'type':'drag','x':23,'y':77,'hand':3}");
    apply(world, "{'type':'drag','x':61,'y':3,'hand':255}");
    apply(world, "{'type':'drag','x':0,'y':0,'hand':4}");
    assert_rests_at(world, 3, 70, 20);
    step_times(world, 30);
    apply(world, "{'type':'release','hand':3}");
    assert_rests_at(world, 1, 23, 77);
    world_step(world);
    assert_true(world->bodies.nodes[1].y < 70);
    assert_rests_at(world, 2, 61, 3);
    world_destroy(world);
}

TEST(a_pin_holds_a_node_until_it_is_taken_out)
{
    struct world *world = with_rope();
    apply(world, "{'type':'pin','x':52,'y':22}");
    apply(world, "{'type':'pin','x':90,'y':20,'pinned':false}");
    step_times(world, 20);
    assert_rests_at(world, 2, 50, 20);
    assert_true(world->bodies.nodes[4].y > 25);
    world_destroy(world);
}

TEST(cuts_and_erasers_take_what_they_cover_and_no_more)
{
    static const struct {
        const char *command;
        int nodes;
        int springs;
    } cases[] = {
        {"{'type':'cut','from':[40,-32767],'to':[40,32767]}", 5, 3},
        {"{'type':'cut','from':[40,0],'to':[40,19]}", 5, 4},
        {"{'type':'cut','from':[20,20],'to':[20,20]}", 4, 3},
        {"{'type':'cut','from':[0,20],'to':[99,20]}", 0, 0},
        {"{'type':'brush','material':'empty','radius':3,'points':[[50,23]]}", 4, 2},
        {"{'type':'brush','material':'empty','radius':3,'points':[[0,24],[99,24]]}", 5, 4},
        {"{'type':'brush','material':'sand','radius':9,'points':[[50,20]]}", 5, 4},
        {"{'type':'rect','material':'empty','x':35,'y':20,'w':3,'h':1}", 5, 3},
        {"{'type':'rect','material':'empty','x':0,'y':21,'w':99,'h':9}", 5, 4},
        {"{'type':'rect','material':'empty','x':40,'y':0,'w':0,'h':99}", 5, 4},
        {"{'type':'rect','material':'empty','x':0,'y':0,'w':100,'h':100}", 0, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct world *world = with_rope();
        apply(world, "%s", cases[i].command);
        assert_counts(world, cases[i].nodes, cases[i].springs);
        world_destroy(world);
    }
}

TEST(a_hand_keeps_its_node_when_others_go_and_a_ball_outlives_its_spring)
{
    struct world *world = with_rope();
    apply(world, "{'type':'spring','from':[5,50],'to':[5,70]}");
    apply(world, "{'type':'grab','x':10,'y':20,'hand':1}");
    apply(world, "{'type':'grab','x':5,'y':70,'hand':2}");
    apply(world, "{'type':'rect','material':'empty','x':0,'y':0,'w':100,'h':60}");
    assert_counts(world, 1, 0);
    apply(world, "{'type':'drag','x':80,'y':80,'hand':2}");
    apply(world, "{'type':'drag','x':9,'y':9,'hand':1}");
    assert_rests_at(world, 0, 80, 80);
    world_destroy(world);
}

TEST(a_refused_command_says_why_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"{'type':'rope','to':[1,1]}", "missing_field", "\"from\""},
        {"{'type':'cut','from':[1,1],'to':[1]}", "wrong_type", "\"to\": a point"},
        {"{'type':'rope','from':[1,1],'to':[9,9],'nodes':1}", "out_of_range", "2 to 256"},
        {"{'type':'rope','from':[1,1],'to':[9,9],'pinned':'top'}", "out_of_range", "both"},
        {"{'type':'spring','from':[1,1],'to':[9,9],'mass':0}", "out_of_range", "0.001 to 1000"},
        {"{'type':'rope','from':[1,1],'to':[9,9],'stiffness':11521}", "unstable", "here 11520"},
        {"{'type':'jelly','from':[1,1],'to':[9,1]}", "out_of_range", "opposite corners"},
        {"{'type':'drag','x':1,'y':1,'hand':256}", "out_of_range", "\"hand\""},
        {"{'type':'jelly','from':[0,0],'to':[98,98],'spacing':2}", "too_many_bodies",
         "needs 2500 nodes and 9702 springs"},
    };
    struct world *world = with_rope();
    const uint64_t before = state_checksum(world);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct error error;
        assert_false(try_command(world, cases[i][0], &error));
        assert_error(&error, cases[i][1], cases[i][2]);
    }
    assert_int_equal(state_checksum(world), before);
    world_destroy(world);
}

TEST(a_world_takes_nodes_up_to_its_limit_and_erasing_them_costs_more)
{
    struct error error;
    struct world *world = empty_world(100, 100, 1, NULL);
    const struct command eraser = {.type = COMMAND_BRUSH, .brush = {.point_count = 1}};
    const int64_t cost = world_command_cost(world, &eraser);
    for (int i = 0; i < MAX_NODES / MAX_ROPE_NODES; i++) {
        apply(world, "{'type':'rope','from':[0,0],'to':[99,99],'nodes':256}");
    }
    assert_false(try_command(world, "{'type':'spring','from':[1,1],'to':[9,9]}", &error));
    assert_error(&error, "too_many_bodies", "room for 0 of its 4096 nodes");
    assert_true(world_command_cost(world, &eraser) > cost + MAX_NODES);
    world_destroy(world);
}

static void spoil(struct bodies *bodies, int way)
{
    switch (way) {
    case 0:
        bodies->nodes[1].x = NAN;
        break;
    case 1:
        bodies->nodes[1].y = 99.5F;
        break;
    case 2:
        bodies->nodes[1].vx = INFINITY;
        break;
    case 3:
        bodies->nodes[1].mass = 1;
        break;
    case 4:
        bodies->springs[0].to = 5;
        break;
    case 5:
        bodies->springs[0].rest = -1;
        break;
    case 6:
        bodies->hands[0] = (struct hand){.is_holding = true, .node = 5};
        break;
    default:
        bodies->hands[0] = (struct hand){.is_holding = true, .target = {100, 0}};
    }
}

TEST(a_snapshot_with_bodies_that_are_not_valid_is_refused)
{
    for (int way = 0; way < 8; way++) {
        struct error error;
        struct world *world = with_rope();
        spoil(&world->bodies, way);
        assert_null(reloaded(world, &error));
        assert_error(&error, "bad_snapshot", "bodies");
        world_destroy(world);
    }
}

/* Half of all rolls are one of the two limits. */
static int roll(uint32_t *dice, int low, int high)
{
    *dice = dice_mix(*dice, 1);
    const int between = low + dice_below(*dice, high - low + 1);
    return *dice % 4 == 0 ? low : *dice % 4 == 1 ? high : between;
}

static struct point roll_point(uint32_t *dice)
{
    const int reach = roll(dice, 0, 9) == 5 ? MAX_COORDINATE : 50;
    const int x = roll(dice, -reach, reach - 50) + 50;
    return (struct point){(int16_t)x, (int16_t)(roll(dice, -reach, reach - 50) + 50)};
}

static struct command roll_command(uint32_t *dice)
{
    *dice = dice_mix(*dice, 2);
    struct command it = {.type = COMMAND_SPRING + *dice % (COMMAND_CUT - COMMAND_SPRING + 1)};
    const struct point from = roll_point(dice);
    const struct point to = roll_point(dice);
    if (it.type == COMMAND_CUT) {
        field_set_point(&cut_format.fields[0], &it, 0, from);
        field_set_point(&cut_format.fields[1], &it, 0, to);
    } else if (it.type >= COMMAND_GRAB) {
        it.touch = (struct touch_command){roll(dice, 0, 2), from, MAX_REACH, to.x % 2 == 0};
    } else {
        it.body = (struct body_command){.from = from, .to = to, .spacing = 12};
        it.body.mass = roll(dice, 1, MAX_MASS);
        const int64_t most =
            (int64_t)it.body.mass * MAX_STIFFNESS_PER_MASS >> (it.type - COMMAND_SPRING);
        it.body.stiffness = roll(dice, 0, most < MAX_STIFFNESS ? (int)most : MAX_STIFFNESS);
        it.body.damping = roll(dice, 0, 1) * roll(dice, 0, MAX_DAMPING);
        it.body.rest = roll(dice, 0, MAX_REST);
        it.body.node_count = roll(dice, 2, 30);
        it.body.pinned = (enum pinning)roll(dice, PINNED_BOTH, PINNED_NONE);
    }
    return it;
}

static void meddle(struct world *world, uint32_t dice)
{
    static const char *const materials[] = {"sand", "water", "wall", "acid", "empty", "fire"};
    struct error error;
    const struct command command = roll_command(&dice);
    assert_true(world_apply(world, &command, 0, &error));
    const struct point at = roll_point(&dice);
    const int gravity = roll(&dice, 0, 2000);
    apply(world, "{'type':'set','gravity':%d,'wind':%d}", gravity, roll(&dice, 0, 100));
    apply(world, "{'type':'brush','material':'%s','radius':3,'points':[[%d,%d]]}",
          materials[dice % 6], at.x, at.y);
    step_times(world, 3);
}

/* Loading checks that every number is within its limits, and so not NaN. */
TEST(random_commands_at_their_limits_leave_bodies_valid_and_a_loaded_world_in_step)
{
    int nodes = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        struct error error;
        struct world *world = empty_world(seed == 0 ? 1 : 48, seed < 2 ? 1 : 48, seed, NULL);
        for (uint32_t i = 0; i < 80; i++) {
            meddle(world, dice_mix(seed, i));
            assert_true(bodies_are_valid(world));
        }
        struct world *loaded = reloaded(world, &error);
        assert_non_null(loaded);
        for (uint32_t i = 80; i < 100; i++) {
            meddle(world, dice_mix(seed, i));
            meddle(loaded, dice_mix(seed, i));
        }
        assert_int_equal(state_checksum(loaded), state_checksum(world));
        nodes += world->bodies.node_count;
        world_destroy(loaded);
        world_destroy(world);
    }
    assert_true(nodes > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_evenly_spaced_in_order_of_creation_and_within_the_world),
        cmocka_unit_test(two_hands_pull_on_one_rope_and_a_released_node_leaves_at_rest),
        cmocka_unit_test(a_pin_holds_a_node_until_it_is_taken_out),
        cmocka_unit_test(cuts_and_erasers_take_what_they_cover_and_no_more),
        cmocka_unit_test(a_hand_keeps_its_node_when_others_go_and_a_ball_outlives_its_spring),
        cmocka_unit_test(a_refused_command_says_why_and_changes_nothing),
        cmocka_unit_test(a_world_takes_nodes_up_to_its_limit_and_erasing_them_costs_more),
        cmocka_unit_test(a_snapshot_with_bodies_that_are_not_valid_is_refused),
        cmocka_unit_test(
            random_commands_at_their_limits_leave_bodies_valid_and_a_loaded_world_in_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
