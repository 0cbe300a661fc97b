/* Properties that hold in every world, tried on seeded random ones. */
#include <string.h>

#include "base/memory.h"
#include "sim/chaos.h"

struct trial {
    int width;
    int height;
    uint32_t seeds;
    int ticks;
};

static const struct trial trials[] = {
    {1, 1, 8, 40},        {1, 40, 8, 100},   {70, 1, 8, 100},   {33, 17, 40, 200},
    {63, 24, 16, 200},    {64, 24, 16, 200}, {65, 24, 16, 200}, {330, 20, 16, 340},
    {MAX_SIDE, 6, 2, 40}, {612, 384, 2, 24},
};

typedef void property(uint32_t seed, struct trial trial);

static void check(property *holds)
{
    uint32_t seed = 0;
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        for (uint32_t n = 0; n < trials[i].seeds; n += SEED_STRIDE) {
            holds(seed + n, trials[i]);
        }
        seed += trials[i].seeds;
    }
}

static void kernels_agree(uint32_t seed, struct trial trial)
{
    const struct kernel *kernels[MAX_KERNELS];
    const int count = kernels_available(kernels);
    struct world *worlds[MAX_KERNELS] = {NULL};
    for (int i = 0; i < count; i++) {
        worlds[i] = random_world(seed, trial.width, trial.height);
        worlds[i]->kernel = kernels[i];
    }
    assert_ptr_equal(kernels[count - 1], &reference_kernel);
    assert_same_futures(worlds, count, trial.ticks);
    for (int i = 0; i < count; i++) {
        world_destroy(worlds[i]);
    }
}

TEST(every_vector_kernel_equals_the_reference)
{
    check(kernels_agree);
}

/* Oil in random wood has too many pools to level at the usual rate, and the fire keeps every sweep
   busy. */
static struct world *burning_sponge(const struct kernel *kernel)
{
    struct world *world = empty_world(330, 150, 1, NULL);
    world->kernel = kernel;
    apply(world, "{'type':'rect','material':'wood','x':0,'y':20,'w':330,'h':130,'density':45}");
    apply(world, "{'type':'rect','material':'oil','x':0,'y':20,'w':330,'h':130,'density':70}");
    fill(world, "fire", 0, 19, 100, 1);
    return world;
}

TEST(the_kernels_agree_on_a_burning_sponge)
{
    const struct kernel *kernels[MAX_KERNELS];
    kernels_available(kernels);
    struct world *vector = burning_sponge(kernels[0]);
    struct world *reference = burning_sponge(&reference_kernel);
    assert_same_future(vector, reference, 130);
    assert_true(count_of(vector, "ash") > 0);
    world_destroy(vector);
    world_destroy(reference);
}

static void sleep_is_harmless(uint32_t seed, struct trial trial)
{
    struct world *sleeper = random_world(seed + 1000, trial.width, trial.height);
    struct world *wakeful = random_world(seed + 1000, trial.width, trial.height);
    for (int tick = 0; tick < 2 * trial.ticks; tick++) {
        grid_stir_all(&wakeful->grid);
        assert_same_future(sleeper, wakeful, 1);
    }
    world_destroy(sleeper);
    world_destroy(wakeful);
}

TEST(sleeping_changes_nothing)
{
    check(sleep_is_harmless);
}

/* Keeps a picture up to date from the changed rows alone, as an encoder does. */
static void changed_rows_suffice(uint32_t seed, struct trial trial)
{
    struct world *world = random_world(seed, trial.width, trial.height);
    struct picture copy = picture_create(trial.width, trial.height);
    const size_t width = (size_t)trial.width;
    for (int tick = 0; tick < trial.ticks; tick++) {
        step_eventfully(world);
        if (tick % (int)(seed % 3 + 1) != 0) {
            continue;
        }
        const struct row_range rows = world_take_changed_rows(world);
        const uint8_t *cells = world_picture(world)->cells;
        for (int y = 0; y < trial.height; y++) {
            if (y >= rows.first && y < rows.end) {
                memcpy(&copy.cells[y * width], &cells[y * width], width);
            }
            const uint8_t *truth = &world->grid.materials[grid_index(&world->grid, 0, y)];
            if (memcmp(&copy.cells[y * width], truth, width) != 0) {
                fail_msg("seed %u: a change in row %d went unreported at tick %d", seed, y, tick);
            }
        }
    }
    picture_free(&copy);
    world_destroy(world);
}

TEST(changed_rows_cover_every_change)
{
    check(changed_rows_suffice);
}

static void matter_is_conserved(uint32_t seed, struct trial trial)
{
    struct world *world = random_world(2 * seed, trial.width, trial.height);
    apply(world, "{'type':'set','ambient':20}");
    for (int y = 0; y < trial.height; y++) {
        for (int x = 0; x < trial.width; x++) {
            /* Nothing is left that acts or shatters, or is hot or cold enough to change another. */
            const uint8_t material = grid_material(&world->grid, x, y);
            const bool acts = world->rules.hidden[material] != 0 ||
                              world->rules.thermals[material].has_temperature ||
                              world->rules.mechanics[material].shatters_at > 0;
            world_put(world, x, y, acts ? EMPTY : material);
        }
    }
    const int sand = count_of(world, "sand");
    const int water = count_of(world, "water");
    step_times(world, 2 * trial.ticks);
    if (count_of(world, "sand") != sand || count_of(world, "water") != water) {
        fail_msg("seed %u: sand or water was made or lost", 2 * seed);
    }
    world_destroy(world);
}

TEST(sand_and_water_are_conserved)
{
    check(matter_is_conserved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_kernel_equals_the_reference),
        cmocka_unit_test(the_kernels_agree_on_a_burning_sponge),
        cmocka_unit_test(sleeping_changes_nothing),
        cmocka_unit_test(changed_rows_cover_every_change),
        cmocka_unit_test(sand_and_water_are_conserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
