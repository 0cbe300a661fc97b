/* Ropes and springs that are tied to pieces, and what hands do to pieces. */
#include "sim/builds.h"
#include "sim/state_bytes.h"

static void join(struct build it, const char *type, struct point from, struct point to)
{
    apply(it.world, "{'type':'%s','from':[%d,%d],'to':[%d,%d]}", type, left_of(it, from.x, 1),
          from.y, left_of(it, to.x, 1), to.y);
}

static struct piece *loosen(struct build it, int x, int y)
{
    apply(it.world, "{'type':'loosen','x':%d,'y':%d}", left_of(it, x, 1), y);
    struct piece *piece = piece_at(it.world, left_of(it, x, 1), y);
    assert_non_null(piece);
    return piece;
}

static void move_hand(struct build it, const char *type, int hand, int x, int y)
{
    apply(it.world, "{'type':'%s','hand':%d,'x':%d,'y':%d}", type, hand, left_of(it, x, 1), y);
}

static float span_of(const struct world *world)
{
    const struct node *first = &world->bodies.nodes[0];
    const struct node *last = &world->bodies.nodes[world->bodies.node_count - 1];
    return distance_between((struct place){first->x, first->y}, (struct place){last->x, last->y});
}

/* A block that hangs from (60, 10), and is at rest. */
static struct piece *hang(struct build it, const char *type, const char *material, int side)
{
    draw(it, material, 60 - side / 2, 40, side, side);
    join(it, type, (struct point){60, 10}, (struct point){61, 39});
    struct piece *block = loosen(it, 60, 41);
    STEP_UNTIL(it, piece_is_asleep(block), MINUTE);
    return block;
}

TEST(a_block_on_a_rope_swings_and_knocks_a_stack_over)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(240, 150, i);
        draw_path(it, i < 2 ? "metal" : "stone", (struct point[]){{30, 48}, {38, 55}, {28, 58}}, 3,
                  6);
        join(it, "rope", (struct point){110, 20}, (struct point){33, 53});
        const float length = span_of(it.world);
        loosen(it, 33, 53);
        draw(it, "wall", 120, 125, 50, 4);
        const struct piece *top = NULL;
        for (int level = 0; level < 4; level++) {
            draw(it, "wood", 128 + level % 2, 114 - 11 * level, 12, 10);
            top = loosen(it, 133, 118 - 11 * level);
        }
        for (int tick = 0; tick < 4 * SECOND; tick++) {
            world_step(it.world);
            assert_between(span_of(it.world), 0.7 * length, 1.08 * length);
            assert_true(tick > SECOND / 2 || top->pose.at.y < 92);
        }
        assert_between(top->pose.at.y, 110, 150);
        world_destroy(it.world);
    }
}

TEST(a_rope_holds_a_chip_of_wood_or_a_great_block_of_metal_at_rest)
{
    const struct {
        const char *material;
        int side;
    } blocks[] = {{"wood", 3}, {"wood", 12}, {"stone", 20}, {"metal", 50}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const struct build it = begin(120, 120, i);
        hang(it, "rope", blocks[i].material, blocks[i].side);
        assert_between(span_of(it.world), 28, 32);
        world_destroy(it.world);
    }
}

TEST(a_block_on_a_spring_bounces_and_settles_where_its_weight_puts_it)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(120, 120, i);
        draw(it, "stone", 50, 40, 20, 20);
        join(it, "spring", (struct point){58, 10}, (struct point){61, 40});
        const struct piece *block = loosen(it, 60, 50);
        STEP_UNTIL(it, span_of(it.world) > 60, SECOND);
        STEP_UNTIL(it, span_of(it.world) < 42, 2 * SECOND);
        STEP_UNTIL(it, piece_is_asleep(block), MINUTE);
        assert_between(span_of(it.world), 48, 52); /* 30, and a mass of 4 × 300 ÷ 60 */
        world_destroy(it.world);
    }
}

TEST(a_block_falls_when_its_rope_is_cut_or_unpinned_or_its_knot_is_destroyed)
{
    const char *const commands[] = {
        "{'type':'cut','from':[40,25],'to':[80,25]}",
        "{'type':'cut','from':[40,36],'to':[80,36]}",
        "{'type':'pin','x':60,'y':10,'pinned':false}",
        "{'type':'rect','material':'sand','x':56,'y':38,'w':10,'h':6,'replace':true}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct build it = begin(120, 100, 0);
        const struct piece *block = hang(it, "rope", "metal", 16);
        apply(it.world, "%s", commands[i]);
        STEP_UNTIL(it, block->pose.at.y > 85, 2 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_rope_can_be_tied_to_a_loose_piece_and_lift_it)
{
    const struct build it = begin(120, 120, 1);
    draw(it, "stone", 50, 104, 16, 16);
    const struct piece *block = loosen(it, 58, 110);
    STEP_UNTIL(it, piece_is_asleep(block), 2 * SECOND);
    join(it, "rope", (struct point){58, 70}, (struct point){58, 110});
    move_hand(it, "grab", 0, 58, 70);
    for (int y = 70; y >= 10; y--) {
        move_hand(it, "drag", 0, 58, y);
        world_step(it.world);
    }
    step_times(it.world, SECOND);
    assert_between(block->pose.at.y, 45, 58);
    world_destroy(it.world);
}

TEST(one_block_hangs_from_another_and_both_resume_from_a_snapshot)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(160, 140, i);
        draw(it, "stone", 50, 30, 14, 14);
        draw(it, "metal", 20, 55, 12, 12);
        join(it, "rope", (struct point){80, 10}, (struct point){60, 32});
        join(it, "rope", (struct point){52, 42}, (struct point){28, 57});
        assert_resumes(it.world, 5);
        const struct piece *upper = loosen(it, 55, 35);
        const struct piece *lower = loosen(it, 25, 60);
        for (int round = 0; round < 3; round++) {
            assert_resumes(it.world, 37);
        }
        STEP_UNTIL(it, piece_is_asleep(upper) && piece_is_asleep(lower), MINUTE);
        assert_between(upper->pose.at.y, 42, 52);
        assert_between(lower->pose.at.y, 82, 96);
        assert_resumes(it.world, 5);
        world_destroy(it.world);
    }
}

TEST(a_tie_stays_with_its_half_of_a_cut_piece_and_with_a_fixed_one)
{
    const struct build it = begin(120, 120, 0);
    hang(it, "rope", "stone", 20);
    apply(it.world, "{'type':'cut','from':[40,47],'to':[80,47]}");
    step_times(it.world, 2 * SECOND);
    assert_int_equal(it.world->pieces.count, 2);
    assert_between(count_in(it.world, "stone", 0, 0, 120, 60), 80, 180);
    assert_int_equal(count_of(it.world, "stone"), 400);

    const struct node *knot = &it.world->bodies.nodes[it.world->bodies.node_count - 1];
    apply(it.world, "{'type':'fix','x':%d,'y':%d}", knot->tie.x, knot->tie.y);
    apply(it.world, "{'type':'pin','x':60,'y':10,'pinned':false}");
    step_times(it.world, SECOND);
    assert_int_equal(it.world->pieces.count, 1);
    assert_true(knot->is_tied);
    assert_between(knot->y, 38, 44);
    world_destroy(it.world);
}

TEST(two_hands_throw_two_pieces_at_once)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(300, 120, i);
        draw(it, "wood", 20, 110, 10, 10);
        draw(it, "metal", 270, 100, 20, 20);
        const struct piece *pieces[] = {loosen(it, 25, 115), loosen(it, 280, 110)};
        move_hand(it, "grab", 3, 25, 115);
        move_hand(it, "grab", 7, 280, 110);
        for (int tick = 1; tick <= 15; tick++) {
            move_hand(it, "drag", 3, 25 + 2 * tick, 115 - 3 * tick);
            move_hand(it, "drag", 7, 280 - 2 * tick, 110 - 3 * tick);
            world_step(it.world);
        }
        apply(it.world, "{'type':'release','hand':3}");
        apply(it.world, "{'type':'release','hand':7}");
        assert_resumes(it.world, SECOND / 2);
        for (size_t n = 0; n < COUNT_OF(pieces); n++) {
            assert_between(pieces[n]->pose.at.x, 90, 210);
            assert_between(pieces[n]->pose.at.y, 10, 55);
        }
        world_destroy(it.world);
    }
}

TEST(two_hands_carry_one_plank_and_it_swings_from_the_one_that_keeps_hold)
{
    const struct build it = begin(120, 120, 0);
    draw(it, "wood", 30, 116, 60, 4);
    const struct piece *plank = loosen(it, 60, 118);
    move_hand(it, "grab", 0, 32, 117);
    move_hand(it, "grab", 1, 87, 117);
    move_hand(it, "drag", 0, 32, 30);
    move_hand(it, "drag", 1, 87, 30);
    step_times(it.world, SECOND);
    assert_between(plank->pose.at.y, 29, 33);
    assert_between(plank->turn, -3, 3);
    apply(it.world, "{'type':'release','hand':1}");
    STEP_UNTIL(it, plank->turn > 80, 5 * SECOND);
    assert_between(plank->pose.at.y, 54, 62);
    world_destroy(it.world);
}

TEST(a_pin_is_an_axle_until_it_is_taken_out)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(120, 120, i);
        draw(it, "wood", 50, 30, 40, 5);
        const struct piece *plank = loosen(it, 70, 32);
        const int axle = left_of(it, 54, 1);
        apply(it.world, "{'type':'pin','x':%d,'y':32}", axle);
        STEP_UNTIL(it, __builtin_fabsf(plank->turn) > 90, SECOND);
        assert_between(distance_between(plank->pose.at, (struct place){(float)axle, 32}), 15, 16);
        apply(it.world, "{'type':'pin','x':%d,'y':32,'pinned':false}", axle);
        STEP_UNTIL(it, plank->pose.at.y > 95, 2 * SECOND);
        world_destroy(it.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_on_a_rope_swings_and_knocks_a_stack_over),
        cmocka_unit_test(a_rope_holds_a_chip_of_wood_or_a_great_block_of_metal_at_rest),
        cmocka_unit_test(a_block_on_a_spring_bounces_and_settles_where_its_weight_puts_it),
        cmocka_unit_test(a_block_falls_when_its_rope_is_cut_or_unpinned_or_its_knot_is_destroyed),
        cmocka_unit_test(a_rope_can_be_tied_to_a_loose_piece_and_lift_it),
        cmocka_unit_test(one_block_hangs_from_another_and_both_resume_from_a_snapshot),
        cmocka_unit_test(a_tie_stays_with_its_half_of_a_cut_piece_and_with_a_fixed_one),
        cmocka_unit_test(two_hands_throw_two_pieces_at_once),
        cmocka_unit_test(two_hands_carry_one_plank_and_it_swings_from_the_one_that_keeps_hold),
        cmocka_unit_test(a_pin_is_an_axle_until_it_is_taken_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
