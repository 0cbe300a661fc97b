#include <math.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "sim/support.h"

enum { MOST = 2000, WINGSPAN = 7, SECOND = TICKS_PER_SECOND };

struct list {
    int count;
    struct bird at[MOST];
};

static void list_birds(const struct world *world, struct list *list)
{
    list->count = world_birds(world, list->at, MOST);
    assert_int_equal(list->count, world_bird_count(world));
}

static void release(struct world *world, int x, int y, int radius, int count)
{
    apply(world, "{'type':'birds','x':%d,'y':%d,'radius':%d,'count':%d}", x, y, radius, count);
}

struct figures {
    double order;   /* the length of the mean heading: 1 if all fly one way */
    double spacing; /* the mean distance to the nearest other bird, a stray counting as 10 */
    double spread;  /* the mean distance from the middle */
    double x;       /* the middle */
    double y;
};

static struct figures figures_of(const struct world *world)
{
    static struct list list;
    list_birds(world, &list);
    struct figures it = {0};
    double heading_x = 0;
    double heading_y = 0;
    for (const struct bird *bird = list.at; bird < list.at + list.count; bird++) {
        it.x += bird->x / (double)list.count;
        it.y += bird->y / (double)list.count;
        heading_x += bird->vx / hypotf(bird->vx, bird->vy);
        heading_y += bird->vy / hypotf(bird->vx, bird->vy);
    }
    it.order = hypot(heading_x, heading_y) / list.count;
    for (const struct bird *bird = list.at; bird < list.at + list.count; bird++) {
        float nearest = INFINITY;
        for (const struct bird *other = list.at; other < list.at + list.count; other++) {
            const float distance = hypotf(other->x - bird->x, other->y - bird->y);
            nearest = other != bird && distance < nearest ? distance : nearest;
        }
        it.spacing += fmin(nearest, 10) / list.count;
        it.spread += hypot(bird->x - it.x, bird->y - it.y) / list.count;
    }
    return it;
}

/* The means over a few seeds of a small flock in an open sky, with `settings` changed. */
static struct figures after_flying(const char *settings)
{
    enum { SEEDS = 4 };
    struct figures mean = {0};
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        struct world *world = empty_world(1000, 1000, seed, NULL);
        apply(world, "{'type':'set'%s}", settings);
        release(world, 500, 500, 26, 60);
        step_times(world, 8 * SECOND);
        const struct figures it = figures_of(world);
        mean.order += it.order / SEEDS;
        mean.spacing += it.spacing / SEEDS;
        mean.spread += it.spread / SEEDS;
        world_destroy(world);
    }
    return mean;
}

TEST(headings_align_unless_alignment_is_off)
{
    assert_true(after_flying("").order > 0.9);
    assert_true(after_flying(",'alignment':0").order < 0.5);
}

TEST(spacing_holds_unless_separation_is_off)
{
    assert_true(after_flying("").spacing > WINGSPAN);
    assert_true(after_flying(",'separation':0").spacing < 1);
}

TEST(the_group_stays_together_unless_cohesion_is_off)
{
    /* Sixty birds that keep their spacing cannot come much under 30. */
    assert_true(after_flying("").spread < 45);
    assert_true(after_flying(",'cohesion':0").spread > 90);
}

/* How far birds from all over the middle of the sky go downwind. */
static double drift(uint32_t seed, int wind, int carry)
{
    struct world *world = empty_world(1000, 1000, seed, NULL);
    apply(world, "{'type':'set','wind':%d,'carry':%d}", wind, carry);
    release(world, 500, 500, 200, 300);
    const double start = figures_of(world).x;
    step_times(world, 4 * SECOND);
    const double distance = (figures_of(world).x - start) * (world->wind.breeze > 0 ? 1 : -1);
    world_destroy(world);
    return distance;
}

TEST(the_flock_drifts_with_the_wind_unless_carry_is_off)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        assert_true(drift(seed, 100, 50) > 60);
        assert_true(fabs(drift(seed, 100, 0)) == fabs(drift(seed, 0, 50)));
    }
}

TEST(no_settings_or_crush_break_the_speed_limits_or_a_thin_wall)
{
    static struct list list;
    for (int weights = 0; weights < 8; weights++) {
        struct world *world = empty_world(64, 64, 1, NULL);
        apply(world, "{'type':'brush','material':'wall','radius':0,'points':[[0,63],[63,0]]}");
        apply(world,
              "{'type':'set','wind':100,'carry':100,'separation':%d,'alignment':%d,"
              "'cohesion':%d}",
              weights % 2 * 100, weights / 2 % 2 * 100, weights / 4 * 100);
        release(world, 10, 10, 0, 300);
        for (int tick = 0; tick < 4 * SECOND; tick++) {
            world_step(world);
            assert_true(birds_are_valid(world));
            list_birds(world, &list);
            for (const struct bird *bird = list.at; bird < list.at + list.count; bird++) {
                assert_in_range(lroundf(hypotf(bird->vx, bird->vy)), BIRD_MIN_SPEED,
                                BIRD_MAX_SPEED);
                assert_in_range((int)bird->x + (int)bird->y, 0, 62);
            }
        }
        world_destroy(world);
    }
}

static void set_bird(struct world *world, float x, float y, float vx, float vy)
{
    const struct bird_columns *it = &world->birds.all;
    it->x[0] = x;
    it->y[0] = y;
    it->vx[0] = vx;
    it->vy[0] = vy;
}

/* How near a bird comes to a tall slab that it flies straight at. */
static float nearest_approach(const char *material, const char *pack)
{
    struct world *world = empty_world(400, 400, 1, pack);
    fill(world, material, 240, 0, 8, 400);
    release(world, 0, 0, 0, 1);
    set_bird(world, 200, 200, 40, 0);
    float nearest = INFINITY;
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        world_step(world);
        nearest = fminf(nearest, 240 - world->birds.all.x[0]);
    }
    world_destroy(world);
    return nearest;
}

TEST(a_bird_turns_before_a_wall_and_sooner_before_whatever_starts_fires)
{
    const char *pack = "{'materials':[{'name':'stove','motion':'solid','colors':['#ff0000'],"
                       "'reactions':[{'touches':'wood','other_becomes':'fire'}]}]}";
    assert_in_range(nearest_approach("stone", NULL), 2, 12);
    assert_in_range(nearest_approach("torch", NULL), 13, 30);
    assert_in_range(nearest_approach("stove", pack), 13, 30);
}

TEST(a_buried_bird_gets_out)
{
    struct world *world = empty_world(100, 100, 1, NULL);
    release(world, 50, 85, 8, 20);
    fill(world, "sand", 0, 60, 100, 40);
    step_times(world, 3 * SECOND);
    assert_int_equal(world_bird_count(world), 20);
    for (int i = 0; i < 20; i++) {
        assert_true(world->birds.all.y[i] < 60);
    }
    world_destroy(world);
}

static int seeds_sown_over(const char *ground, const char *pack)
{
    struct world *world = empty_world(96, 64, 1, pack);
    fill(world, ground, 0, 56, 96, 8);
    release(world, 48, 24, 20, 120);
    step_times(world, 30 * SECOND);
    const int seeds = count_of(world, "seed");
    world_destroy(world);
    return seeds;
}

TEST(seeds_fall_far_apart_and_only_on_dry_ground)
{
    assert_in_range(seeds_sown_over("stone", NULL), 3, 14);
    assert_int_equal(seeds_sown_over("water", NULL), 0);
    const char *pack = "{'materials':[{'name':'seed','motion':'solid','colors':['#ff0000']}]}";
    assert_int_equal(seeds_sown_over("stone", pack), 0);
}

TEST(birds_start_within_their_disc_and_the_world_and_in_the_air)
{
    static struct list list;
    struct world *world = empty_world(100, 100, 1, NULL);
    fill(world, "stone", 0, 0, 100, 10);
    release(world, -32767, 32767, 32767, 10);
    assert_int_equal(world_bird_count(world), 0);
    release(world, 0, 20, 30, 500);
    list_birds(world, &list);
    assert_int_equal(list.count, 500);
    for (const struct bird *bird = list.at; bird < list.at + list.count; bird++) {
        assert_true(bird->x >= 0 && bird->y >= 10);
        assert_true(hypotf(floorf(bird->x), floorf(bird->y) - 20) <= 30);
    }
    world_destroy(world);
}

TEST(birds_past_the_limit_are_refused_whole)
{
    struct error error;
    struct world *world = empty_world(64, 64, 1, NULL);
    release(world, 32, 32, 0, MAX_BIRDS - 1);
    const struct command two = {COMMAND_BIRDS, .birds = {{5, 5}, 3, 2}};
    assert_false(world_apply(world, &two, 0, &error));
    assert_error(&error, "too_many_birds", "at most 200000 birds, and this one has 199999");
    release(world, 32, 32, 0, 1);
    world_step(world);
    assert_int_equal(world_bird_count(world), MAX_BIRDS);
    assert_true(birds_are_valid(world));
    world_destroy(world);
}

TEST(an_eraser_removes_just_the_birds_that_it_covers)
{
    static struct list before;
    static struct list after;
    struct world *world = empty_world(100, 100, 1, NULL);
    release(world, 50, 50, 50, 1000);
    step_times(world, 5);
    list_birds(world, &before);
    apply(world, "{'type':'rect','material':'smoke','x':0,'y':0,'w':100,'h':100}");
    apply(world, "{'type':'rect','material':'empty','x':-5,'y':0,'w':35,'h':100}");
    apply(world, "{'type':'brush','material':'empty','radius':10,'points':[[60,50]]}");
    list_birds(world, &after);
    int kept = 0;
    for (const struct bird *bird = before.at; bird < before.at + before.count; bird++) {
        if (bird->x >= 30 && hypotf(floorf(bird->x) - 60, floorf(bird->y) - 50) > 10) {
            assert_true(after.at[kept].x == bird->x && after.at[kept].y == bird->y);
            kept++;
        }
    }
    assert_int_equal(after.count, kept);
    assert_in_range(kept, 500, 900);
    world_destroy(world);
}

TEST(a_subset_keeps_its_birds_in_their_places)
{
    struct bird before[100];
    struct bird after[100];
    struct world *world = empty_world(300, 300, 1, NULL);
    release(world, 150, 150, 140, 950);
    step_times(world, 10);
    assert_int_equal(world_birds(world, before, 100), 95);
    world_step(world);
    assert_int_equal(world_birds(world, after, 100), 95);
    for (int i = 0; i < 95; i++) {
        assert_true(hypotf(after[i].x - before[i].x, after[i].y - before[i].y) < 1);
        assert_in_range((uint8_t)(after[i].wing - before[i].wing), 12, 18);
    }
    world_destroy(world);
}

TEST(a_bird_flaps_when_slow_and_glides_when_fast)
{
    struct bird bird;
    struct world *world = empty_world(64, 64, 1, NULL);
    release(world, 32, 32, 0, 1);
    set_bird(world, 32, 32, 0, -BIRD_MIN_SPEED);
    world_birds(world, &bird, 1);
    assert_int_equal(bird.effort, 255);
    set_bird(world, 32, 32, BIRD_MAX_SPEED, 0);
    world_birds(world, &bird, 1);
    assert_int_equal(bird.effort, 0);
    world_destroy(world);
}

TEST(every_kernel_flies_a_loaded_flock_alike)
{
    const struct kernel *kernels[MAX_KERNELS];
    const int kernel_count = kernels_available(kernels);
    struct error error;
    struct world *world = empty_world(150, 100, 7, NULL);
    fill(world, "torch", 100, 70, 10, 4);
    fill(world, "water", 20, 10, 20, 20);
    apply(world, "{'type':'set','wind':60}");
    release(world, 75, 50, 60, 701);
    step_times(world, 30);
    struct world *copies[MAX_KERNELS];
    for (int i = 0; i < kernel_count; i++) {
        copies[i] = reloaded(world, &error);
        assert_non_null(copies[i]);
        copies[i]->kernel = kernels[i];
    }
    step_times(world, 200);
    for (int i = 0; i < kernel_count; i++) {
        step_times(copies[i], 200);
        assert_int_equal(state_checksum(copies[i]), state_checksum(world));
        copies[i]->birds.all.vx[700] = nextafterf(copies[i]->birds.all.vx[700], 0);
        assert_int_not_equal(state_checksum(copies[i]), state_checksum(world));
        world_destroy(copies[i]);
    }
    world_destroy(world);
}

TEST(a_snapshot_with_an_impossible_bird_is_refused)
{
    static const float birds[][5] = {
        {NAN, 1, 30, 0, 0},     {64, 1, 30, 0, 0}, {1, -0.5F, 30, 0, 0}, {1, 1, 50, 50, 0},
        {1, 1, 0, INFINITY, 0}, {1, 1, 30, 0, 1},  {1, 1, 30, 0, 2},     {1, 1, 30, 0, -1},
    };
    struct error error;
    struct world *world = empty_world(64, 64, 1, NULL);
    release(world, 32, 32, 5, 2);
    for (size_t i = 0; i < COUNT_OF(birds); i++) {
        set_bird(world, birds[i][0], birds[i][1], birds[i][2], birds[i][3]);
        world->birds.all.number[0] = (int32_t)birds[i][4];
        assert_null(reloaded(world, &error));
        assert_error(&error, "bad_snapshot", "birds");
    }
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headings_align_unless_alignment_is_off),
        cmocka_unit_test(spacing_holds_unless_separation_is_off),
        cmocka_unit_test(the_group_stays_together_unless_cohesion_is_off),
        cmocka_unit_test(the_flock_drifts_with_the_wind_unless_carry_is_off),
        cmocka_unit_test(no_settings_or_crush_break_the_speed_limits_or_a_thin_wall),
        cmocka_unit_test(a_bird_turns_before_a_wall_and_sooner_before_whatever_starts_fires),
        cmocka_unit_test(a_buried_bird_gets_out),
        cmocka_unit_test(seeds_fall_far_apart_and_only_on_dry_ground),
        cmocka_unit_test(birds_start_within_their_disc_and_the_world_and_in_the_air),
        cmocka_unit_test(birds_past_the_limit_are_refused_whole),
        cmocka_unit_test(an_eraser_removes_just_the_birds_that_it_covers),
        cmocka_unit_test(a_subset_keeps_its_birds_in_their_places),
        cmocka_unit_test(a_bird_flaps_when_slow_and_glides_when_fast),
        cmocka_unit_test(every_kernel_flies_a_loaded_flock_alike),
        cmocka_unit_test(a_snapshot_with_an_impossible_bird_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
