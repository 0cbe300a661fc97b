#include "room/undo/checkpoints.h"

#include <stdlib.h>

#include "text/pack.h"
#include "unit.h"

enum { SECONDS = TICKS_PER_SECOND, CHEAP_NS = 100000, COSTLY_NS = 1000000 };

static struct world *small_world(void)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    struct world *world = world_create(&(struct world_options){8, 8, .rules = rules}, &error);
    free(rules);
    return world;
}

/* Offers every tick. Gives the longest way from a checkpoint to a stroke that was 5 s old. */
static int play(struct checkpoints *checkpoints, struct world *world, int ticks, uint64_t cost_ns)
{
    int longest = 0;
    while (ticks-- > 0) {
        checkpoints_offer(checkpoints, world);
        world_set_tick(world, world_tick(world) + 1);
        checkpoints_note_cost(checkpoints, world, cost_ns);
        const uint64_t stroke_tick = world_tick(world) - (uint64_t)5 * SECONDS;
        if (ticks < 60 * SECONDS) {
            const int way = (int)(stroke_tick - checkpoints_before(checkpoints, stroke_tick)->tick);
            longest = way > longest ? way : longest;
        }
    }
    return longest;
}

TEST(a_costly_world_has_closer_checkpoints_and_gives_them_back_when_it_is_cheap_again)
{
    struct world *world = small_world();
    struct checkpoints checkpoints = {0};
    assert_in_range(play(&checkpoints, world, 900 * SECONDS, CHEAP_NS), 2 * SECONDS, 4 * SECONDS);
    assert_int_equal(checkpoints.count, 16);

    assert_in_range(play(&checkpoints, world, 180 * SECONDS, COSTLY_NS), 1, 4 * SECONDS / 3);
    assert_int_equal(checkpoints.count, MAX_CHECKPOINTS);

    play(&checkpoints, world, 70 * SECONDS, CHEAP_NS);
    assert_int_equal(checkpoints.count, 16);
    checkpoints_free(&checkpoints);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_costly_world_has_closer_checkpoints_and_gives_them_back_when_it_is_cheap_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
