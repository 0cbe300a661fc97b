#include "text/pack.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "sim/support.h"

static void assert_refused(const char *text, const char *cause)
{
    struct error error;
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), &error);
    assert_non_null(json);
    assert_null(pack_compile(json, &error));
    assert_error(&error, "bad_pack", cause);
    cJSON_Delete(json);
    free(quoted);
}

TEST(a_pack_adds_materials_and_overrides_only_the_keys_given)
{
    struct rules *rules = rules_of("{'materials':[{'name':'sand','slide':40,"
                                   "'variants':{'red_sand':'#d04040'}},"
                                   "{'name':'oil','colors':['#102030'],'motion':'liquid',"
                                   "'density':800}]}");
    const int sand = rules_find(rules, "sand");
    const int red_sand = rules_find(rules, "red_sand");
    assert_int_equal(rules->behaviours[sand].motion, MOTION_POWDER);
    assert_int_equal(rules->behaviours[sand].slide, 40);
    assert_true(slump_together(rules, (uint8_t)sand, (uint8_t)red_sand));
    assert_int_equal(rules->materials[red_sand].colors[0], 0xD04040);
    assert_in_range(rules_find(rules, "oil"), 1, rules_find(rules, "water") - 1);
    free(rules);
}

static int version_of(const char *pack)
{
    struct rules *rules = rules_of(pack);
    const int version = rules->version;
    free(rules);
    return version;
}

TEST(a_pack_lies_over_classic_unless_it_names_its_base)
{
    assert_int_equal(version_of(NULL), RULES_STANDARD);
    assert_int_equal(version_of("{'materials':[]}"), RULES_CLASSIC);
    assert_int_equal(version_of("{'base':'classic'}"), RULES_CLASSIC);
    assert_int_equal(version_of("{'Base':'Standard','materials':[]}"), RULES_STANDARD);
    assert_refused("{'base':'standrad'}", "did you mean \"standard\"");
    assert_refused("{'base':2}", "\"base\"");
    assert_refused("{}", "materials");
}

static void assert_keys_refused(const char *name, const char *keys, const char *cause)
{
    char pack[256];
    snprintf(pack, sizeof pack, "{'base':'standard','materials':[{'name':'%s',%s}]}", name, keys);
    assert_refused(pack, cause);
}

TEST(mistakes_about_heat_are_refused_with_their_cause)
{
    static const char *const mistakes[][2] = {
        {"'temperature':3001", "temperature"},
        {"'temperature':-274", "-273"},
        {"'conductivity':101", "conductivity"},
        {"'cooling':-1", "cooling"},
        {"'holds_temperature':'yes'", "holds_temperature"},
        {"'holds_temperature':true", "cannot change"},
        {"'when_above':35", "must be like"},
        {"'when_above':{'becomes':'steam'}", "temperature"},
        {"'when_below':{'temperature':5}", "becomes"},
        {"'when_above':{'temperature':90,'becomes':'staem'}", "did you mean \"steam\""},
        {"'when_above':{'temperature':90,'becomes':'steam','latent':601}", "latent"},
        {"'when_above':{'temperature':90,'becomes':'steam','latnet':6}", "latnet"},
        {"'when_above':{'temperature':90,'becomes':{'material':'fire','life':'inherit'}}",
         "inherit"},
        {"'when_below':{'temperature':101,'becomes':'ice'}", "must not be over"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_keys_refused("water", mistakes[i][0], mistakes[i][1]);
    }
    assert_keys_refused("wall", "'conductivity':5", "wall");
    assert_refused("{'materials':[{'name':'sand','conductivity':5}]}", "\"base\": \"standard\"");
}

TEST(a_standard_pack_says_how_materials_take_force)
{
    struct rules *rules =
        rules_of("{'base':'standard','uses':{'fireball':'flash'},'materials':["
                 "{'name':'brick','toughness':7,'density':10,'breaks_into':'clay'},"
                 "{'name':'gunpowder','strength':60},{'name':'stone','motion':'liquid'},"
                 "{'name':'cake','motion':'solid','colors':['#fff'],'tags':'soft'},"
                 "{'name':'slab','motion':'solid','colors':['#fff']}]}");
    const struct mechanics *brick = &rules->mechanics[rules_find(rules, "brick")];
    assert_int_equal(brick->toughness, 7);
    assert_int_equal(brick->density, 10);
    assert_int_equal(brick->breaks_into.material, rules_find(rules, "clay"));
    assert_int_equal(rules->mechanics[rules_find(rules, "gunpowder")].strength, 60);
    assert_int_equal(rules->mechanics[rules_find(rules, "cake")].toughness, 10);
    assert_int_equal(rules->mechanics[rules_find(rules, "slab")].toughness, UNBREAKABLE);
    assert_int_equal(rules->mechanics[rules_find(rules, "slab")].density, 2500);
    assert_int_equal(rules->mechanics[rules_find(rules, "red_wall")].toughness, UNBREAKABLE);
    assert_int_equal(rules->uses[USE_FIREBALL], rules_find(rules, "flash"));
    free(rules);
}

TEST(mistakes_about_force_are_refused_with_their_cause)
{
    static const char *const mistakes[][3] = {
        {"dynamite", "'strength':101", "strength"},
        {"dynamite", "'strength':'high'", "strength"},
        {"stone", "'toughness':-1", "toughness"},
        {"stone", "'breaks_into':'gravle'", "did you mean \"gravel\""},
        {"stone", "'breaks_into':{'material':'fire','life':'inherit'}", "inherit"},
        {"sand", "'toughness':5", "only to solids"},
        {"water", "'breaks_into':'steam'", "only to solids"},
        {"wall", "'toughness':5", "wall"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_keys_refused(mistakes[i][0], mistakes[i][1], mistakes[i][2]);
    }
    assert_refused("{'materials':[{'name':'stone','toughness':5}]}", "\"base\": \"standard\"");
}

TEST(mistakes_about_circuits_are_refused_with_their_cause)
{
    static const char *const mistakes[][3] = {
        {"sand", "'circuit':{'role':'wire'}", "only to solids"},
        {"wall", "'circuit':{'role':'wire'}", "other than wall"},
        {"stone", "'circuit':'wire'", "must be like"},
        {"stone", "'circuit':{'role':'nand'}", "role"},
        {"stone", "'circuit':{'role':'and'}", "when_on"},
        {"stone", "'circuit':{'role':'wire','when_on':'water'}", "must be a solid"},
        {"stone", "'circuit':{'role':'wire','when_on':'lamp'}", "without a \"circuit\""},
        {"stone", "'circuit':{'role':'wire','when_on':'lamp_on'}", "already"},
        {"stone", "'circuit':{'role':'gap','when_pressed':'brick'}", "with a \"circuit\""},
        {"stone", "'circuit':{'role':'wire','delay':3}", "only to gates"},
        {"stone", "'circuit':{'role':'or','when_on':'brick','delay':61}", "delay"},
        {"stone", "'circuit':{'role':'gap','when_on':'brick','action':'pump'}", "what conducts"},
        {"stone", "'circuit':{'role':'touch_sensor','when_on':'brick','senses':'#moist'}", "moist"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_keys_refused(mistakes[i][0], mistakes[i][1], mistakes[i][2]);
    }
    assert_refused("{'materials':[{'name':'stone','circuit':{'role':'wire'}}]}", "standard");
}

TEST(a_standard_pack_says_what_bodies_and_birds_go_by)
{
    struct rules *rules = rules_of("{'base':'standard',"
                                   "'uses':{'birds_sow':'acorn','birds_fear':null}}");
    assert_int_equal(rules->uses[USE_BIRDS_SOW], rules_find(rules, "acorn"));
    assert_int_equal(rules->uses[USE_BIRDS_FEAR], NO_MATERIAL);
    assert_int_equal(rules->uses[USE_BODIES_FRAIL_AS], rules_find(rules, "wood"));
    assert_int_equal(rules->uses[USE_BODIES_FLOAT_IN], rules_find(rules, "water"));
    free(rules);
    assert_refused("{'base':'standard','uses':{'birds_sow':'acron'}}", "did you mean \"acorn\"");
    assert_refused("{'base':'standard','uses':{'birds_sew':'acorn'}}", "birds_sow");
    assert_refused("{'base':'standard','uses':['acorn']}", "must be like");
    assert_refused("{'base':'classic','uses':{'birds_sow':'acorn'}}", "standard");
}

TEST(a_snapshot_keeps_the_rules_version_and_the_uses)
{
    const char *packs[] = {"{'base':'classic'}",
                           "{'base':'standard','uses':{'birds_sow':'acorn','birds_fear':null}}"};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        struct error error;
        struct world *world = empty_world(8, 8, 1, packs[i]);
        struct buffer snapshot = {0};
        snapshot_write(&snapshot, world);
        struct world *copy = snapshot_read(buffer_bytes(&snapshot), &error);
        assert_int_equal(copy->rules.version, RULES_CLASSIC + i);
        assert_memory_equal(copy->rules.uses, world->rules.uses, sizeof copy->rules.uses);
        world_destroy(copy);
        world_destroy(world);
        buffer_free(&snapshot);
    }
}

TEST(variants_add_to_those_there_are_and_null_takes_them_away)
{
    struct rules *rules = rules_of("{'materials':[{'name':'sand','variants':{'gold':'#ffd700'}},"
                                   "{'name':'wall','variants':null}]}");
    assert_string_equal(rules->materials[rules_find(rules, "gold")].variant_of, "sand");
    assert_true(rules_find(rules, "red_sand") > 0);
    assert_int_equal(rules_find(rules, "red_wall"), -1);
    free(rules);
}

TEST(another_motion_starts_from_its_own_usual_numbers)
{
    struct rules *rules = rules_of("{'materials':[{'name':'lava','motion':'powder'},"
                                   "{'name':'snow','motion':'Powder'}]}");
    const struct behaviour *sand = &rules->behaviours[rules_find(rules, "sand")];
    assert_true(moves_alike(&rules->behaviours[rules_find(rules, "lava")], sand));
    assert_false(moves_alike(&rules->behaviours[rules_find(rules, "snow")], sand));
    free(rules);
}

TEST(the_default_pack_leaves_room_for_a_new_motion_of_every_kind)
{
    free(rules_of("{'materials':[{'name':'fog','motion':'gas','colors':['#888888'],'speed':5,"
                  "'density':9},{'name':'tar','motion':'liquid','colors':['#111111'],'flow':2},"
                  "{'name':'down','motion':'powder','colors':['#ffffff'],'speed':10},"
                  "{'name':'jade','motion':'solid','colors':['#00aa66']}]}"));
}

TEST(letter_case_makes_no_difference)
{
    struct world *plain =
        empty_world(1, 1, 1,
                    "{'materials':[{'name':'sand','reactions':["
                    "{'touches':'#liquid','sides':'below','becomes':'water'}]}]}");
    struct world *loud = empty_world(1, 1, 1,
                                     "{'Materials':[{'NAME':'Sand','Reactions':["
                                     "{'Touches':'#Liquid','Sides':'BELOW','Becomes':'WATER'}]}]}");
    assert_int_equal(state_checksum(plain), state_checksum(loud));
    world_destroy(plain);
    world_destroy(loud);
}

TEST(a_bad_material_is_refused_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"7", "material 1 must be an object with a \"name\""},
        {"{'name':'sand'},{'name':'SAND'}", "material 2: \"SAND\" is in the pack twice"},
        {"{'name':'goo'}", "material \"goo\": \"motion\" is missing"},
        {"{'name':'goo','motion':'liqid'}", "did you mean \"liquid\"?"},
        {"{'name':'goo','motion':'none'}", "the choices are gas, liquid, powder, solid"},
        {"{'name':'goo','motion':'gas'}", "\"colors\" must list 1 to 4 colours"},
        {"{'name':'a b','motion':'gas','colors':['#000000']}", "must be 1 to 31 of a-z"},
        {"{'name':'sand','colors':['red']}", "colour 1: a colour must be written like"},
        {"{'name':'sand','colours':[]}", "did you mean \"colors\"?"},
        {"{'name':'sand','flow':5}", "\"flow\" does not apply to its motion"},
        {"{'name':'wall','pour':5}", "\"pour\" does not apply to its motion"},
        {"{'name':'sand','life':1301}", "\"life\" is 1301, and must be from 0 to 1300"},
        {"{'name':'sand','variants':{'water':'#000000'}}", "\"water\" is taken"},
        {"{'name':'wall','motion':'powder'}", "only its looks can be changed"},
        {"{'name':'sand','reactions':[{'touches':'watr','becomes':'empty'}]}",
         "material \"sand\": reaction 1: unknown material \"watr\" (did you mean \"water\"?)"},
        {"{'name':'sand','reactions':[{'touches':'#odd','becomes':'empty'}]}", "the tag \"odd\""},
        {"{'name':'sand','reactions':[{'touches':'water'}]}", "it needs \"becomes\""},
        {"{'name':'sand','reactions':[{'becomes':'water'}]}", "either \"touches\" or"},
        {"{'name':'sand','reactions':[{'touches':'wall','other_becomes':'sand'}]}",
         "nothing may change \"wall\""},
        {"{'name':'sand','reactions':[{'touches':'water','sides':'left'}]}", "unknown side"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{'materials':[%s]}", cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
    assert_refused("{}", "a pack is {\"materials\": [...]}");
}

TEST(too_many_different_motions_are_refused_with_a_way_out)
{
    char text[2048] = "{'materials':[{'name':'sand'}";
    size_t length = sizeof "{'materials':[{'name':'sand'}" - 1;
    for (int i = 1; i <= CLASS_COUNT; i++) {
        length +=
            (size_t)snprintf(&text[length], sizeof text - length,
                             ",{'name':'g%d','motion':'gas','colors':['#000000'],'speed':%d}%s", i,
                             i, i == CLASS_COUNT ? "]}" : "");
    }
    assert_refused(text, "too many different motions");
}

TEST(each_of_64_materials_may_react_with_all_the_others)
{
    char pack[64 * 160] = "{'base':'standard','materials':[";
    for (int i = 0; i < 64; i++) {
        snprintf(pack + strlen(pack), sizeof pack - strlen(pack),
                 "{'name':'m%d','colors':['#123'],'motion':'powder','speed':%d,'tags':'own',"
                 "'reactions':[{'touches':'#own','becomes':'sand'}]}%s",
                 i, i + 1, i < 63 ? "," : "]}");
    }
    struct rules *rules = rules_of(pack);
    assert_true(rules->reaction_count > 64 * 64);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_adds_materials_and_overrides_only_the_keys_given),
        cmocka_unit_test(a_pack_lies_over_classic_unless_it_names_its_base),
        cmocka_unit_test(mistakes_about_heat_are_refused_with_their_cause),
        cmocka_unit_test(a_standard_pack_says_how_materials_take_force),
        cmocka_unit_test(mistakes_about_force_are_refused_with_their_cause),
        cmocka_unit_test(mistakes_about_circuits_are_refused_with_their_cause),
        cmocka_unit_test(a_standard_pack_says_what_bodies_and_birds_go_by),
        cmocka_unit_test(a_snapshot_keeps_the_rules_version_and_the_uses),
        cmocka_unit_test(variants_add_to_those_there_are_and_null_takes_them_away),
        cmocka_unit_test(another_motion_starts_from_its_own_usual_numbers),
        cmocka_unit_test(the_default_pack_leaves_room_for_a_new_motion_of_every_kind),
        cmocka_unit_test(letter_case_makes_no_difference),
        cmocka_unit_test(a_bad_material_is_refused_with_its_place_and_cause),
        cmocka_unit_test(too_many_different_motions_are_refused_with_a_way_out),
        cmocka_unit_test(each_of_64_materials_may_react_with_all_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
