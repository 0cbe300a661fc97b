/* The `fill` and `stamp` commands, from JSON through the log's bytes to the cells. */
#include <stdlib.h>

#include "codec/command_bytes.h"
#include "sim/support.h"
#include "text/command_json.h"

static bool parse(const struct world *world, const char *text, struct command *command,
                  struct error *error)
{
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), error);
    const bool is_read = command_from_json(json, world_rules(world), command, error);
    cJSON_Delete(json);
    free(quoted);
    return is_read;
}

/* Applies the command as the log gives it back, which must refuse every part of it. */
static void apply_logged(struct world *world, const char *text)
{
    struct error error;
    struct command command;
    struct buffer bytes = {0};
    assert_true(parse(world, text, &command, &error));
    command_write(&bytes, &command, &(struct trail){0});
    for (size_t size = 1; size <= bytes.size; size++) {
        struct reader in = {.rest = {bytes.data, size}};
        assert_int_equal(command_read(&in, &command, &(struct trail){0}, &error),
                         size == bytes.size);
    }
    assert_true(world_apply(world, &command, 1, &error));
    buffer_free(&bytes);
}

TEST(a_fill_winds_through_its_region_and_no_diagonal_gap)
{
    struct world *world = world_of_art("..#...#.\n"
                                       "#.#.#.#.\n"
                                       "#...#..#\n"
                                       ".###.#s.\n",
                                       NULL);
    apply_logged(world, "{'type':'fill','material':'water','x':3,'y':1}");
    assert_art(world, "~~#~~~#.\n"
                      "#~#~#~#.\n"
                      "#~~~#~~#\n"
                      ".###.#s.\n");
    world_destroy(world);
}

TEST(a_fill_changes_any_material_but_only_within_its_reach)
{
    struct world *world = world_of_art("#####\n#####\n##.##\n#####\n#####\n", NULL);
    apply_logged(world, "{'type':'fill','material':'sand','x':2,'y':1,'reach':1}");
    apply_logged(world, "{'type':'fill','material':'wall','x':0,'y':0}");
    apply_logged(world, "{'type':'fill','material':'sand','x':-1,'y':0}");
    apply_logged(world, "{'type':'fill','material':'empty','x':2,'y':4,'reach':0}");
    assert_art(world, "#sss#\n#sss#\n#s.s#\n#####\n##.##\n");
    world_destroy(world);
}

TEST(a_fill_is_bounded_and_costs_at_least_what_it_covers)
{
    enum { SIDE = 2 * MAX_FILL_REACH + 1 };
    struct error error;
    struct command command;
    struct world *world = empty_world(SIDE + 20, SIDE + 20, 1, NULL);
    assert_true(
        parse(world, "{'type':'fill','material':'wall','x':650,'y':650}", &command, &error));
    assert_true(world_command_cost(world, &command) >= (int64_t)SIDE * SIDE);
    assert_true(world_apply(world, &command, 1, &error));
    assert_int_equal(count_of(world, "wall"), SIDE * SIDE);
    world_destroy(world);
}

TEST(a_whole_fill_goes_any_distance_and_is_charged_for_the_world)
{
    const char *text = "{'type':'fill','material':'wall','x':0,'y':0,'whole':true}";
    struct error error;
    struct command command;
    struct world *world = empty_world(MAX_SIDE, 8, 1, NULL);
    assert_true(parse(world, text, &command, &error));
    assert_true(world_command_cost(world, &command) >= (int64_t)8 * MAX_SIDE * 8);
    apply_logged(world, text);
    assert_int_equal(count_of(world, "wall"), MAX_SIDE * 8);
    world_destroy(world);
}

TEST(a_stamp_is_clipped_and_covers_occupied_cells_only_if_told_to)
{
    struct world *world = world_of_art("~~..\n~~..\n....\n", NULL);
    apply_logged(world, "{'type':'stamp','x':-1,'y':-1,'materials':['wall','sand','empty'],"
                        "'rows':['000000','000001','.2.1','','0000']}");
    assert_art(world, "~~##\n.~s.\n....\n");
    apply_logged(world, "{'type':'stamp','x':0,'y':0,'materials':['sand'],'replace':true,"
                        "'rows':['.00','','0000']}");
    assert_art(world, "~ss#\n.~s.\nssss\n");
    world_destroy(world);
}

TEST(bad_fills_and_stamps_are_refused_with_the_cause)
{
    static const char *const cases[][3] = {
        {"{'type':'fill','material':'sand','x':1}", "missing_field", "\"y\""},
        {"{'type':'fill','material':'sand','x':1,'y':1,'reach':641}", "out_of_range", "640"},
        {"{'type':'stamp','materials':['snad'],'rows':['0']}", "unknown_material", "snad"},
        {"{'type':'stamp','materials':['sand'],'rows':[0]}", "wrong_type", "list of strings"},
        {"{'type':'stamp','materials':[],'rows':['0']}", "out_of_range", "1 to 36"},
        {"{'type':'stamp','materials':['sand'],'rows':['0','01']}", "out_of_range",
         "row 2: cell 2"},
        {"{'type':'stamp','materials':['sand'],'rows':['000000000000000000000000000000000']}",
         "out_of_range", "33 cells"},
    };
    struct world *world = empty_world(2, 1, 1, NULL);
    struct error error;
    struct command command;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(parse(world, cases[i][0], &command, &error));
        assert_error(&error, cases[i][1], cases[i][2]);
    }
    command = (struct command){.type = COMMAND_STAMP,
                               .stamp = {.material_count = 1, .materials = {SPARE_ID}}};
    assert_false(world_apply(world, &command, 1, &error));
    command = (struct command){.type = COMMAND_FILL, .fill = {.material = SPARE_ID}};
    assert_false(world_apply(world, &command, 1, &error));
    assert_art(world, "..\n");
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_winds_through_its_region_and_no_diagonal_gap),
        cmocka_unit_test(a_fill_changes_any_material_but_only_within_its_reach),
        cmocka_unit_test(a_fill_is_bounded_and_costs_at_least_what_it_covers),
        cmocka_unit_test(a_whole_fill_goes_any_distance_and_is_charged_for_the_world),
        cmocka_unit_test(a_stamp_is_clipped_and_covers_occupied_cells_only_if_told_to),
        cmocka_unit_test(bad_fills_and_stamps_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
