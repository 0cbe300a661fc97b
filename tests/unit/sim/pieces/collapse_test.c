/* What comes loose, and what then breaks. Builds vary in size, and every other one is mirrored. */
#include "sim/builds.h"
#include "sim/pieces/pieces.h"

static int pieces_in(struct build it)
{
    return it.world->pieces.count;
}

static void touch(struct build it, const char *type, int x, int y)
{
    apply(it.world, "{'type':'%s','x':%d,'y':%d}", type, left_of(it, x, 1), y);
}

static void blast(struct build it, int x, int y, int radius)
{
    apply(it.world, "{'type':'blast','x':%d,'y':%d,'radius':%d}", left_of(it, x, 1), y, radius);
}

static const struct piece *draw_loose(struct build it, const char *material, int x, int y,
                                      int width, int height)
{
    draw(it, material, x, y, width, height);
    touch(it, "loosen", x, y);
    return piece_at(it.world, left_of(it, x, 1), y);
}

static int count_above(struct build it, const char *material, int row)
{
    return count_in(it.world, material, 0, 0, it.world->grid.width, row);
}

TEST(what_is_drawn_stays_in_the_air_and_erasing_does_not_drop_it)
{
    const struct build it = begin(64, 64, 0);
    draw(it, "wood", 5, 5, 20, 4);
    draw(it, "stone", 40, 10, 6, 54);
    draw(it, "empty", 40, 40, 6, 10);
    draw(it, "water", 12, 5, 2, 4);
    step_times(it.world, SECOND);
    assert_int_equal(pieces_in(it), 0);
    assert_int_equal(count_above(it, "wood", 9), 18 * 4);
    assert_int_equal(count_above(it, "stone", 40), 6 * 30);
    world_destroy(it.world);
}

TEST(of_a_shape_in_the_air_the_largest_part_stays)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(96, 64, i);
        const int side = 8 + 2 * (int)i;
        draw(it, "stone", 10, 10, 30, side);
        draw(it, "wood", 40, 12, 12, 1 + (int)i);
        draw(it, "metal", 52, 10, side, side);
        draw(it, "fire", 44, 12, 3, 1 + (int)i);
        STEP_UNTIL(it, count_above(it, "metal", 30) == 0, 10 * SECOND);
        step_times(it.world, 3 * SECOND);
        assert_int_equal(count_within(it, "stone", 10, 10, 30, side), 30 * side);
        assert_int_equal(count_of(it.world, "metal"), side * side);
        world_destroy(it.world);
    }
}

static struct build bridge(size_t number, int span, int radius)
{
    const struct build it = begin(span + 40, 90, number);
    const struct point deck[] = {{17, 30}, {(int16_t)(span / 2), 28}, {(int16_t)(span + 22), 31}};
    draw_path(it, "wood", deck, 3, radius);
    draw(it, number % 3 == 0 ? "wall" : "stone", 0, 24, 20, 66);
    draw(it, number % 3 == 0 ? "wall" : "stone", span + 20, 24, 20, 66);
    draw(it, "metal", span / 2 + 8, 18, 14, 11);
    return it;
}

/* As the page paints it, over the deck or only onto it. */
static void light(struct build it, int x, bool displaces)
{
    apply(it.world,
          "{'type':'brush','material':'fire','points':[[%d,29]],'radius':6,'density':100,"
          "'displace':%s}",
          left_of(it, x, 1), displaces ? "true" : "false");
}

TEST(a_bridge_that_is_burnt_at_both_ends_falls_with_its_load)
{
    for (size_t i = 0; i < 6; i++) {
        const int span = 100 + 16 * (int)i;
        const struct build it = bridge(i, span, 1 + (int)i / 2);
        light(it, 26, i >= 3);
        light(it, span + 14, i >= 3);
        STEP_UNTIL(it, count_above(it, "metal", 50) == 0, 10 * SECOND);
        assert_int_equal(count_of(it.world, "metal"), 14 * 11);
        assert_true(count_of(it.world, "wood") > span / 2);
        assert_int_equal(count_above(it, "wood", 34), 0);
        world_destroy(it.world);
    }
}

TEST(a_bridge_holds_by_one_end_and_with_collapse_off)
{
    struct build it = bridge(0, 160, 2);
    light(it, 26, true);
    step_times(it.world, SECOND);
    assert_int_equal(count_within(it, "wood", 24, 0, 4, 50), 0);
    assert_int_equal(count_above(it, "metal", 29), 14 * 11);
    world_destroy(it.world);

    it = bridge(1, 60, 2);
    apply(it.world, "{'type':'set','collapse':false}");
    light(it, 26, true);
    light(it, 74, true);
    STEP_UNTIL(it, count_of(it.world, "wood") == 0, 20 * SECOND);
    assert_int_equal(pieces_in(it), 0);
    assert_int_equal(count_above(it, "metal", 29), 14 * 11);
    touch(it, "loosen", 40, 20);
    STEP_UNTIL(it, count_above(it, "metal", 50) == 0, 2 * SECOND);
    world_destroy(it.world);
}

TEST(a_tower_with_a_charge_at_its_foot_comes_down)
{
    static const struct {
        const char *tower;
        const char *ground;
        int width;
        bool has_dynamite;
    } builds[] = {{"stone", "wall", 10, true},  {"stone", "stone", 16, false},
                  {"stone", "sand", 12, false}, {"wood", "dirt", 8, false},
                  {"brick", "wall", 14, true},  {"stone", "sand", 9, true}};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        const struct build it = begin(128, 128, i);
        const int width = builds[i].width;
        draw(it, builds[i].ground, 0, 100, 128, 28);
        draw(it, builds[i].tower, 50, 20, width, 80);
        draw(it, "metal", 50, 18, width, 2);
        if (builds[i].has_dynamite) {
            draw(it, "dynamite", 50, 92, width, 8);
            draw(it, "fire", 48, 98, 2, 2);
        } else {
            blast(it, 49 + width / 2, 95, width + 4);
        }
        step_times(it.world, 4 * SECOND);
        assert_int_equal(count_above(it, "metal", 24), 0);
        assert_int_equal(count_of(it.world, "metal"), 2 * width);
        world_destroy(it.world);
    }
}

TEST(acid_and_melting_cut_things_loose)
{
    static const char *const props[] = {"stone", "ice", "wax", "dirt"};
    for (size_t i = 0; i < COUNT_OF(props); i++) {
        const struct build it = begin(64, 64, i);
        draw(it, props[i], 28, 50, 3 + (int)i, 14);
        draw(it, "glass", 24, 40, 14, 10);
        if (i % 3 == 0) {
            draw(it, "acid", 0, 52, 28, 12);
        } else {
            apply(it.world, "{'type':'set','ambient':90}");
        }
        STEP_UNTIL(it, count_above(it, "glass", 44) == 0, MINUTE);
        world_destroy(it.world);
    }
}

TEST(a_piece_burns_melts_dissolves_and_is_erased)
{
    static const char *const ends[][2] = {
        {"wood", "fire"}, {"wax", "heater"}, {"stone", "acid"}, {"metal", "empty"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const struct build it = begin(32, 48, i);
        draw(it, "wall", 0, 40, 32, 8);
        draw_loose(it, ends[i][0], 10, 20, 10, 8);
        step_times(it.world, SECOND);
        assert_int_equal(pieces_in(it), 1);
        if (i == 3) {
            draw(it, "empty", 0, 0, 32, 40);
        } else {
            draw(it, ends[i][1], 0, i == 1 ? 40 : 22, 32, i == 1 ? 8 : 11);
        }
        STEP_UNTIL(it, pieces_in(it) == 0, MINUTE);
        assert_int_equal(count_of(it.world, ends[i][0]), 0);
        world_destroy(it.world);
    }
}

TEST(a_piece_splits_where_it_is_cut_or_erased)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(96, 32, i);
        draw_loose(it, "stone", 10, 26, 60, 6);
        step_times(it.world, SECOND);
        apply(it.world, "{'type':'cut','from':[%d,20],'to':[%d,33]}", left_of(it, 22, 1),
              left_of(it, 27, 1));
        assert_int_equal(pieces_in(it), 2);
        draw(it, "empty", 50, 0, 2, 32);
        step_times(it.world, SECOND);
        assert_int_equal(pieces_in(it), 3);
        assert_int_equal(count_of(it.world, "stone"), 58 * 6);
        world_destroy(it.world);
    }
}

/* The mast's homes lie above the top of the world. */
TEST(a_solid_that_is_drawn_onto_a_piece_joins_it_and_one_beside_it_does_not)
{
    const struct build it = begin(96, 96, 0);
    const struct piece *raft = draw_loose(it, "wood", 30, 0, 30, 6);
    step_times(it.world, 2 * SECOND);
    const struct area box = raft->box;
    draw(it, "stone", box.x - 4, box.y, 4, 4);
    assert_int_equal(raft->cell_count, 30 * 6);
    apply(it.world, "{'type':'brush','material':'metal','points':[[45,%d],[45,60]],'radius':1}",
          box.y + 1);
    const int metal = count_of(it.world, "metal");
    assert_int_equal(raft->cell_count, 30 * 6 + metal);
    assert_resumes(it.world, 20);
    apply(it.world, "{'type':'push','points':[[45,70]],'radius':40,'velocity':[0,-150]}");
    step_times(it.world, 15);
    assert_int_equal(count_in(it.world, "metal", 0, 75, 96, 21), 0);
    assert_int_equal(count_of(it.world, "metal"), metal);
    assert_int_equal(count_within(it, "stone", box.x - 4, box.y, 4, 4), 16);
    world_destroy(it.world);
}

TEST(a_solid_joins_a_piece_at_any_angle)
{
    for (int ticks = 3; ticks < 40; ticks += 4) {
        const struct build it = begin(128, 128, 0);
        apply(it.world, "{'type':'set','gravity':0}");
        struct piece *plank = (struct piece *)draw_loose(it, "wood", 50, 60, 28, 8);
        plank->spin = 3;
        step_times(it.world, ticks);
        apply(it.world,
              "{'type':'brush','material':'stone','points':[[64,64],[70,35]],'radius':%d}",
              ticks % 3);
        const int stone = count_of(it.world, "stone");
        assert_true(stone > 12);
        draw(it, "empty", plank->cells[0].at.x, plank->cells[0].at.y, 1, 1); /* has it look again */
        step_times(it.world, 10);
        assert_int_equal(pieces_in(it), 1);
        assert_int_equal(plank->cell_count, 28 * 8 + stone - 1);
        world_destroy(it.world);
    }
}

TEST(glass_and_ice_shatter_on_a_hard_landing_and_not_on_a_soft_one)
{
    static const struct {
        const char *material;
        const char *ground;
        int drop;
        bool shatters;
    } falls[] = {{"glass", "wall", 120, true}, {"ice", "stone", 140, true},
                 {"glass", "stone", 90, true}, {"glass", "wall", 8, false},
                 {"ice", "stone", 12, false},  {"ice", "water", 120, false},
                 {"stone", "wall", 140, false}};
    for (size_t i = 0; i < COUNT_OF(falls); i++) {
        const struct build it = begin(96, 220, i);
        const int width = 14 + 2 * (int)i;
        apply(it.world, "{'type':'set','ambient':-1}");
        draw(it, falls[i].ground, 0, 160, 96, 60);
        draw_loose(it, falls[i].material, 30, 148 - falls[i].drop, width, 12);
        step_times(it.world, 2 * SECOND);
        assert_int_equal(pieces_in(it) > 2, falls[i].shatters);
        assert_int_equal(it.world->pieces.all[0]->cell_count < width * 12, falls[i].shatters);
        if (falls[i].shatters) {
            assert_int_equal(count_of(it.world, falls[i].material) + count_of(it.world, "sand") +
                                 count_of(it.world, "snow"),
                             width * 12);
        }
        world_destroy(it.world);
    }
}

TEST(fix_makes_a_piece_ground_where_it_is)
{
    const struct build it = begin(64, 128, 0);
    const struct piece *block = draw_loose(it, "stone", 20, 5, 10, 10);
    step_times(it.world, 20);
    const struct area box = block->box;
    assert_true(box.y > 10);
    touch(it, "fix", box.x + 5, box.y + 5);
    step_times(it.world, SECOND);
    assert_int_equal(pieces_in(it), 0);
    assert_int_equal(count_within(it, "stone", box.x, box.y, 10, 10), 100);
    struct error error;
    const struct command again = command_of(it.world, "{'type':'fix','x':25,'y':%d}", box.y);
    assert_false(world_check_effect(it.world, &again, 0, &error));
    assert_error(&error, "unchanged", "not loose");
    world_destroy(it.world);
}

TEST(push_sets_the_speed_of_the_part_of_a_piece_that_is_under_it)
{
    const struct build it = begin(64, 64, 0);
    const struct piece *plank = draw_loose(it, "metal", 10, 30, 41, 5);
    for (int i = 0; i < 3; i++) {
        apply(it.world, "{'type':'push','points':[[46,32]],'radius':2,'velocity':[30,-90]}");
    }
    const struct place end = piece_velocity_at(plank, (struct place){46, 32});
    assert_between(end.x, 29, 31);
    assert_between(end.y, -91, -89);
    assert_true(plank->spin < -1);
    world_destroy(it.world);
}

TEST(a_blast_throws_pieces_away_and_light_ones_further)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(400, 100, i);
        const struct piece *light = draw_loose(it, "brick", 178, 90, 10, 10);
        const struct piece *heavy = draw_loose(it, "copper", 212, 90, 10, 10);
        const float starts[] = {light->pose.at.x, heavy->pose.at.x};
        const float side = it.is_mirrored ? -1 : 1;
        blast(it, 200, 97, 24);
        step_times(it.world, 2 * SECOND);
        const float heavy_way = (heavy->pose.at.x - starts[1]) * side;
        assert_true(heavy_way > 1);
        assert_true((starts[0] - light->pose.at.x) * side > heavy_way + 10);
        world_destroy(it.world);
    }
}

TEST(solids_have_real_densities)
{
    static const struct {
        const char *material;
        int density;
    } known[] = {{"wood", 600},   {"ice", 917},     {"stone", 2500}, {"metal", 7800},
                 {"glass", 2500}, {"copper", 8900}, {"brick", 1900}, {"leaf", 300}};
    struct rules *rules = rules_of(NULL);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        assert_int_equal(mass_of(rules, (uint8_t)rules_find(rules, known[i].material)),
                         known[i].density);
    }
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules->bears_load[id]) {
            assert_in_range(mass_of(rules, (uint8_t)id), 100, 9000);
        }
    }
    free(rules);
}

static void assert_loosen_refused(struct build it, int x, int y, const char *code, const char *why)
{
    struct error error;
    const int before = pieces_in(it);
    const struct command loosen = command_of(it.world, "{'type':'loosen','x':%d,'y':%d}", x, y);
    assert_false(world_check_effect(it.world, &loosen, 0, &error));
    assert_error(&error, code, why);
    assert_false(world_apply(it.world, &loosen, 0, &error));
    assert_error(&error, code, why);
    assert_int_equal(pieces_in(it), before);
}

TEST(what_is_too_large_is_refused_and_stays_put_when_cut_off)
{
    _Static_assert(MAX_PIECE_CELLS > 1280 * 720 && MAX_PIECE_SIDE > 1280, "a whole room fits");
    const struct build it = begin(MAX_PIECE_SIDE + 20, 32, 0);
    draw(it, "wood", 0, 5, 4, 2);
    draw(it, "stone", 4, 5, MAX_PIECE_SIDE + 1, 2);
    assert_loosen_refused(it, 9, 5, "too_large", "1536 to a side");
    draw(it, "fire", 0, 5, 4, 2);
    step_times(it.world, SECOND);
    assert_int_equal(count_above(it, "stone", 7), 2 * (MAX_PIECE_SIDE + 1));
    draw(it, "empty", 4, 5, 1, 2);
    touch(it, "loosen", 9, 5);
    assert_int_equal(pieces_in(it), 1);
    world_destroy(it.world);
}

TEST(one_piece_too_many_is_refused_and_debris_then_stays_put)
{
    const struct build it = begin(256, 96, 0);
    apply(it.world, "{'type':'set','gravity':0}");
    for (int i = 0; i < MAX_PIECES; i++) {
        draw_loose(it, "metal", i % 128 * 2, i / 128 * 2, 1, 1);
    }
    draw(it, "wood", 20, 90, 2, 6);
    draw(it, "stone", 16, 80, 10, 10);
    assert_loosen_refused(it, 20, 85, "too_many_pieces", "fix or erase some");
    draw(it, "fire", 20, 90, 2, 6);
    step_times(it.world, 2);
    assert_null(piece_at(it.world, 20, 85));
    assert_int_equal(count_within(it, "stone", 16, 80, 10, 10), 100);
    world_destroy(it.world);
}

/* What a step's searches have visited, of which the world keeps count as a debt. */
static int search_cost(struct world *world)
{
    const int before = world->pieces.search_debt;
    pieces_follow_gaps(world);
    return world->pieces.search_debt - before;
}

TEST(nibbling_at_a_surface_needs_no_search)
{
    const struct build it = begin(256, 256, 0);
    draw(it, "wood", 0, 10, 256, 246);
    for (int x = 5; x < 250; x += 5) {
        draw(it, "fire", x, 10, 2, 2);
    }
    assert_int_equal(search_cost(it.world), 49 * 4);
    world_destroy(it.world);
}

TEST(deep_ground_is_not_searched_to_its_bottom)
{
    const struct build it = begin(64, 2048, 0);
    draw(it, "stone", 0, 20, 64, 2028);
    draw(it, "wood", 30, 5, 2, 15);
    draw(it, "fire", 30, 15, 2, 2);
    assert_in_range(search_cost(it.world), 1, 300);
    assert_int_equal(pieces_in(it), 1);
    world_destroy(it.world);
}

TEST(searches_keep_to_their_budget_and_still_free_everything)
{
    enum { SLABS = 32, WIDTH = 28, HEIGHT = 200, MOST = SEARCH_BURST + 2 * WIDTH * HEIGHT };
    const struct build it = begin(1024, 256, 0);
    apply(it.world, "{'type':'set','gravity':0}");
    for (int i = 0; i < SLABS; i++) {
        draw(it, "wood", 32 * i + 10, 0, 1, 1);
        draw(it, "brick", 32 * i + 2, 1, WIDTH, HEIGHT);
        draw(it, "fire", 32 * i + 10, 0, 1, 1);
    }
    assert_in_range(search_cost(it.world), SEARCH_BURST, MOST);
    const int freed = pieces_in(it);
    assert_in_range(freed, 1, SLABS - 1);
    step_times(it.world, SEARCH_BURST / SEARCH_BUDGET);
    assert_int_equal(pieces_in(it), freed);
    assert_resumes(it.world, 20);
    assert_int_equal(pieces_in(it), SLABS);
    world_destroy(it.world);
}

TEST(a_stamp_over_a_piece_and_a_fill_of_its_hollow_join_it)
{
    const struct build it = begin(64, 64, 0);
    draw(it, "wood", 10, 10, 20, 20);
    draw(it, "empty", 12, 12, 16, 16);
    apply(it.world, "{'type':'loosen','x':10,'y':10}");
    const struct piece *box = it.world->pieces.all[0];
    apply(it.world, "{'type':'fill','material':'metal','x':20,'y':20}");
    assert_int_equal(box->cell_count, 20 * 20);
    apply(it.world, "{'type':'stamp','x':29,'y':15,'materials':['stone'],'rows':['0000']}");
    assert_int_equal(box->cell_count, 20 * 20 + 3);
    assert_resumes(it.world, 20);
    const int cells = box->cell_count;
    apply(it.world, "{'type':'fill','material':'stone','x':0,'y':0}");
    assert_int_equal(box->cell_count, cells);
    world_destroy(it.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_stays_in_the_air_and_erasing_does_not_drop_it),
        cmocka_unit_test(of_a_shape_in_the_air_the_largest_part_stays),
        cmocka_unit_test(a_bridge_that_is_burnt_at_both_ends_falls_with_its_load),
        cmocka_unit_test(a_bridge_holds_by_one_end_and_with_collapse_off),
        cmocka_unit_test(a_tower_with_a_charge_at_its_foot_comes_down),
        cmocka_unit_test(acid_and_melting_cut_things_loose),
        cmocka_unit_test(a_piece_burns_melts_dissolves_and_is_erased),
        cmocka_unit_test(a_piece_splits_where_it_is_cut_or_erased),
        cmocka_unit_test(a_solid_that_is_drawn_onto_a_piece_joins_it_and_one_beside_it_does_not),
        cmocka_unit_test(a_solid_joins_a_piece_at_any_angle),
        cmocka_unit_test(glass_and_ice_shatter_on_a_hard_landing_and_not_on_a_soft_one),
        cmocka_unit_test(fix_makes_a_piece_ground_where_it_is),
        cmocka_unit_test(push_sets_the_speed_of_the_part_of_a_piece_that_is_under_it),
        cmocka_unit_test(a_blast_throws_pieces_away_and_light_ones_further),
        cmocka_unit_test(solids_have_real_densities),
        cmocka_unit_test(what_is_too_large_is_refused_and_stays_put_when_cut_off),
        cmocka_unit_test(one_piece_too_many_is_refused_and_debris_then_stays_put),
        cmocka_unit_test(nibbling_at_a_surface_needs_no_search),
        cmocka_unit_test(deep_ground_is_not_searched_to_its_bottom),
        cmocka_unit_test(searches_keep_to_their_budget_and_still_free_everything),
        cmocka_unit_test(a_stamp_over_a_piece_and_a_fill_of_its_hollow_join_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
