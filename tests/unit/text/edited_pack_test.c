#include <stdlib.h>

#include "base/memory.h"
#include "sim/rules/rule_bytes.h"
#include "sim/support.h"
#include "text/editing/edited_pack.h"
#include "text/pack.h"

static const char kitchen[] =
    "{'materials':["
    "{'name':'honey','colors':['#e8a317'],'motion':'liquid','density':1400,'flow':10,"
    " 'reactions':[{'touched_by':'#hot','chance':20,'becomes':'toffee'}]},"
    "{'name':'toffee','colors':['#9a5a1c'],'motion':'solid','tags':['soluble','soft']},"
    "{'name':'copper','colors':['#b73'],'motion':'powder','tags':'hot'},"
    "{'name':'sand','variants':{'gold_sand':'#ffd700'}}]}";

static cJSON *parse(const char *text)
{
    char *quoted = with_double_quotes(text);
    cJSON *json = cJSON_Parse(quoted);
    assert_non_null(json);
    free(quoted);
    return json;
}

static struct rules *compile(const cJSON *pack)
{
    struct error error;
    struct rules *rules = pack_compile(pack, &error);
    if (rules == NULL) {
        fail_msg("%s", error.message);
    }
    return rules;
}

static cJSON *recover(const char *text)
{
    cJSON *pack = parse(text);
    struct rules *rules = compile(pack);
    assert_int_equal(rules->source.size, 0);
    cJSON *recovered = pack_of_rules(rules);
    struct rules *again = compile(recovered);
    if (!rule_tables_match(rules, again)) {
        fail_msg("%s came back as %s", text, cJSON_PrintUnformatted(recovered));
    }
    free(again);
    free(rules);
    cJSON_Delete(pack);
    return recovered;
}

static void a_recovered_pack_gives_the_same_table(void **state)
{
    (void)state;
    static const char *const packs[] = {
        kitchen,
        "{'materials':[{'name':'water','density':2000,'colors':['#00f']},"
        "{'name':'sand','motion':'liquid','variants':null},{'name':'steam','life':0,'leaves':null}]"
        "}",
        "{'materials':[{'name':'fire','tags':null},{'name':'glass','tags':'soluble'},"
        "{'name':'wood','reactions':[{'touches':'water','chance':0.0001,'becomes':'fungus'}]}]}",
        "{'materials':[{'name':'a','colors':['#000'],'motion':'gas','density':2,'life':1300},"
        "{'name':'b','colors':['#111'],'motion':'gas','density':2,'variants':{'c':'#f00'},"
        " 'reactions':[{'touches':['sand','a','wall','b'],'sides':'below','becomes':'a'},"
        "  {'touched_by':'red_sand','chance':33.3,'other_becomes':{'material':'a','life':9}}]},"
        "{'name':'d','colors':['#222'],'motion':'liquid','density':1550},"
        "{'name':'e','colors':['#222'],'motion':'liquid','density':1700},"
        "{'name':'f','colors':['#333'],'motion':'powder','density':1050,'tags':['wet','soil'],"
        " 'reactions':[{'touched_by':'c','becomes':'d'},{'touches':'d','grows':'f','height':3}]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        cJSON_Delete(recover(packs[i]));
    }
}

static void a_recovered_pack_has_its_tags_and_no_more_than_was_changed(void **state)
{
    (void)state;
    cJSON *pack = recover(kitchen);
    cJSON *expected =
        parse("{'base':'classic','materials':[{'name':'sand','variants':{'gold_sand':'#ffd700'}},"
              "{'name':'honey','colors':['#e8a317'],'motion':'liquid','density':1349,'flow':10,"
              " 'reactions':[{'touched_by':['#hot'],'chance':20,'becomes':'toffee'}]},"
              "{'name':'toffee','colors':['#9a5a1c'],'motion':'solid','tags':['soft','soluble']},"
              "{'name':'copper','colors':['#bb7733'],'motion':'powder','tags':['hot']}]}");
    if (!cJSON_Compare(pack, expected, true)) {
        fail_msg("%s", cJSON_PrintUnformatted(pack));
    }
    cJSON_Delete(expected);
    cJSON_Delete(pack);
}

static struct edited_pack edit(const cJSON *present, const char *text)
{
    struct error error;
    struct edited_pack it = {0};
    cJSON *given = parse(text);
    if (!pack_edit(present, given, &it, &error)) {
        fail_msg("%s", error.message);
    }
    cJSON_Delete(given);
    return it;
}

static void an_upgraded_material_is_not_mistaken_for_its_namesake(void **state)
{
    (void)state;
    cJSON *present = recover(kitchen);
    struct edited_pack up = edit(present, "{'base':'standard'}");
    const int copper = rules_find(up.rules, "copper");
    assert_int_equal(cJSON_GetArraySize(up.dropped), 0);
    assert_int_equal(up.rules->behaviours[copper].motion, MOTION_POWDER);
    assert_int_equal(up.rules->thermals[copper].above.becomes.chance, 0);
    assert_string_equal(up.rules->materials[copper].group, "Custom");

    struct edited_pack down = edit(up.pack, "{'base':'classic'}");
    struct rules *before = compile(present);
    assert_int_equal(cJSON_GetArraySize(down.dropped), 0);
    assert_true(rule_tables_match(down.rules, before));
    free(before);
    edited_pack_free(&down);
    edited_pack_free(&up);
    cJSON_Delete(present);
}

static void the_base_gives_way_to_a_material_that_it_had_another_use_for(void **state)
{
    (void)state;
    cJSON *present =
        recover("{'materials':[{'name':'switch_on','colors':['#000'],'motion':'gas'}]}");
    struct edited_pack up = edit(present, "{'base':'standard'}");
    assert_int_equal(up.rules->behaviours[rules_find(up.rules, "switch_on")].motion, MOTION_GAS);
    assert_int_equal(cJSON_GetArraySize(up.dropped), 1);
    assert_string_equal(json_member(up.dropped->child, "material")->valuestring, "switch");
    edited_pack_free(&up);
    cJSON_Delete(present);
}

static void going_back_lists_what_classic_has_no_place_for(void **state)
{
    (void)state;
    cJSON *present =
        parse("{'base':'standard','uses':{'birds_sow':'acorn'},'materials':["
              "{'name':'heater','colors':['#f00']},"
              "{'name':'lead','colors':['#555'],'motion':'solid','toughness':9,'reactions':["
              "{'touches':'copper','becomes':'ash'},{'touches':'acid','becomes':'ash'}]}]}");
    struct edited_pack down = edit(present, "{'base':'classic'}");
    cJSON *left = parse("{'base':'classic','materials':[{'name':'lead','colors':['#555'],"
                        "'motion':'solid','reactions':[{'touches':'acid','becomes':'ash'}]}]}");
    assert_true(cJSON_Compare(down.pack, left, true));
    assert_true(cJSON_GetArraySize(down.dropped) >= 4);
    cJSON_Delete(left);
    edited_pack_free(&down);
    cJSON_Delete(present);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recovered_pack_gives_the_same_table),
        cmocka_unit_test(a_recovered_pack_has_its_tags_and_no_more_than_was_changed),
        cmocka_unit_test(an_upgraded_material_is_not_mistaken_for_its_namesake),
        cmocka_unit_test(the_base_gives_way_to_a_material_that_it_had_another_use_for),
        cmocka_unit_test(going_back_lists_what_classic_has_no_place_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
