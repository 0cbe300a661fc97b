#include "unit.h"

#include <string.h>

#include "codec/frame/frame_figures.h"
#include "sim/dice.h"

#define BYTES(...) \
    ((struct bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

static const struct picture picture = {.width = 50, .height = 40};

static void scatter(struct figures *figures, uint32_t key)
{
    const int nodes = 2 + dice_below(dice_mix(key, 0), 40);
    figures_resize_nodes(figures, (size_t)nodes, (size_t)nodes - 1);
    figures_resize_birds(figures, (size_t)dice_below(dice_mix(key, 1), 40));
    for (int i = 0; i < nodes; i++) {
        const uint32_t roll = dice_at(key, i, 1);
        figures->nodes[i] = (struct figure_node){(int16_t)(roll % 50), (int16_t)(roll / 50 % 40),
                                                 roll >> 12 & 3,       roll >> 14 & 3,
                                                 roll >> 16 & 1,       roll >> 17 & 1,
                                                 roll >> 18 & 1};
        if (i > 0) {
            figures->links[i - 1] = (struct figure_link){(int16_t)dice_below(roll, i), (int16_t)i};
        }
    }
    for (size_t i = 0; i < figures->bird_count; i++) {
        const uint32_t roll = dice_at(key, (int)i, 2);
        figures->birds[i] = (struct figure_bird){(int16_t)(roll % 50), (int16_t)(roll / 50 % 40),
                                                 roll >> 12 & 15, roll >> 16 & 3};
    }
    figures->wind = (struct figure_wind){1 + (int)(key % 100), key, key * 3ULL, key % 2};
}

static void assert_same(const struct figures *got, const struct figures *wanted)
{
    assert_int_equal(got->node_count, wanted->node_count);
    assert_int_equal(got->link_count, wanted->link_count);
    assert_int_equal(got->bird_count, wanted->bird_count);
    for (size_t i = 0; i < got->node_count; i++) {
        assert_memory_equal(&got->nodes[i], &wanted->nodes[i],
                            offsetof(struct figure_node, is_held) + 1);
    }
    assert_memory_equal(got->links, wanted->links, got->link_count * sizeof *got->links);
    assert_memory_equal(got->birds, wanted->birds, got->bird_count * sizeof *got->birds);
    assert_memory_equal(&got->wind, &wanted->wind, offsetof(struct figure_wind, is_paused) + 1);
}

/* Sends `after` to one who holds `held`, and gives the size. */
static size_t send(struct figures *held, const struct figures *after, uint64_t span)
{
    struct buffer body = {0};
    struct error error;
    frame_put_figures(&body, held, after, span);
    assert_true(frame_apply_figures(held, buffer_bytes(&body), span, &picture, &error));
    assert_same(held, after);
    const size_t size = body.size;
    buffer_free(&body);
    return size;
}

TEST(any_figures_arrive_as_they_were_sent)
{
    struct figures held = {0};
    struct figures next = {0};
    for (uint32_t key = 0; key < 200; key++) {
        scatter(&next, key);
        send(&held, &next, key % 3);
    }
    send(&held, &(struct figures){0}, 1);
    figures_free(&held);
    figures_free(&next);
}

TEST(only_what_changed_is_sent)
{
    struct figures held = {0};
    struct figures next = {0};
    scatter(&next, 2);
    send(&held, &next, 0);
    next.wind.age += 7;
    assert_int_equal(send(&held, &next, 7), 0);

    next.wind.age += 2;
    next.nodes[1].y = (int16_t)(next.nodes[1].y ^ 1);
    enum { TAG_LENGTH_COUNT_AND_COLUMNS = 4 };
    assert_int_equal(send(&held, &next, 2), TAG_LENGTH_COUNT_AND_COLUMNS + next.node_count);
    figures_free(&held);
    figures_free(&next);
}

static bool is_accepted(struct bytes body)
{
    struct figures figures = {0};
    struct error error;
    const bool is_applied = frame_apply_figures(&figures, body, 0, &picture, &error);
    figures_free(&figures);
    if (!is_applied) {
        assert_string_equal(error.code, "bad_frame");
    }
    return is_applied;
}

TEST(figures_out_of_bounds_are_refused)
{
    assert_true(is_accepted(BYTES(SECTION_NODES, 3, 1, 1, 2 * 49)));
    assert_false(is_accepted(BYTES(SECTION_NODES, 3, 1, 1, 2 * 50)));
    assert_false(is_accepted(BYTES(SECTION_NODES, 3, 1, 1, 1))); /* x is -1 */
    assert_false(is_accepted(BYTES(SECTION_NODES, 3, 1, 4, 2 * FIGURE_KINDS)));
    assert_false(is_accepted(BYTES(SECTION_BIRDS, 3, 1, 2, 2 * 40)));
    assert_false(is_accepted(BYTES(SECTION_BIRDS, 3, 1, 8, 2 * WING_POSES)));
    assert_true(is_accepted(BYTES(SECTION_BIRDS, 3, 0xD0, 0x0F, 0)));  /* 2,000 */
    assert_false(is_accepted(BYTES(SECTION_BIRDS, 3, 0xD1, 0x0F, 0))); /* 2,001 */
    assert_true(is_accepted(BYTES(SECTION_NODES, 2, 2, 0, SECTION_LINKS, 3, 1, 2, 2 * 1)));
    assert_false(is_accepted(BYTES(SECTION_NODES, 2, 2, 0, SECTION_LINKS, 3, 1, 2, 2 * 2)));
    assert_false(is_accepted(BYTES(SECTION_NODES, 2, 2, 0, SECTION_LINKS, 2, 1, 0)));
    assert_true(is_accepted(BYTES(SECTION_WIND, 7, 100, 0, 0, 0, 0, 0, 0)));
    assert_false(is_accepted(BYTES(SECTION_WIND, 7, 101, 0, 0, 0, 0, 0, 0)));
}

TEST(malformed_sections_are_refused)
{
    assert_false(is_accepted(BYTES(SECTION_NODES, 3, 2, 1, 0)));    /* a row short */
    assert_false(is_accepted(BYTES(SECTION_NODES, 4, 1, 1, 0, 0))); /* a byte over */
    assert_false(is_accepted(BYTES(SECTION_BIRDS, 2, 0, 16)));      /* a fifth column */
    assert_false(is_accepted(BYTES(SECTION_BIRDS, 2, 0, 0, SECTION_BIRDS, 2, 0, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_figures_arrive_as_they_were_sent),
        cmocka_unit_test(only_what_changed_is_sent),
        cmocka_unit_test(figures_out_of_bounds_are_refused),
        cmocka_unit_test(malformed_sections_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
