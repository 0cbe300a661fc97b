#include "codec/snapshot/snapshot.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "sim/chaos.h"

enum { SEAL_SIZE = 8 };

static struct buffer snapshot_of(struct world *world)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    world_destroy(world);
    return snapshot;
}

/* Makes the checksum fit again, so that the checks behind it are reached. */
static void reseal(struct buffer *snapshot)
{
    snapshot->size -= SEAL_SIZE;
    put_u64(snapshot, XXH3_64bits(snapshot->data, snapshot->size));
}

TEST(a_loaded_world_goes_on_exactly_as_the_original)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct world *original = random_world(seed, 150, 40);
        for (uint32_t tick = 0; tick < seed * 7; tick++) {
            step_eventfully(original);
        }
        struct error error;
        struct buffer snapshot = {0};
        put_u8(&snapshot, 0xAA); /* a snapshot may follow other bytes */
        snapshot_write(&snapshot, original);
        struct world *loaded =
            snapshot_read((struct bytes){snapshot.data + 1, snapshot.size - 1}, &error);
        if (loaded == NULL) {
            fail_msg("seed %u: %s", seed, error.message);
        }
        assert_int_equal(world_tick(loaded), world_tick(original));
        assert_int_equal(picture_checksum(world_picture(loaded)),
                         picture_checksum(world_picture(original)));
        assert_same_future(original, loaded, 200);
        world_destroy(original);
        world_destroy(loaded);
        buffer_free(&snapshot);
    }
}

TEST(slow_motion_keeps_its_beat_through_a_snapshot_and_a_move_in_the_log)
{
    struct error error;
    struct world *world = random_world(1, 40, 40);
    world->settings[SETTING_PAUSED] = 0;
    world->settings[SETTING_SLOW] = 5;
    const uint64_t age = world->age;
    for (int tick = 0; tick < 13; tick++) {
        world_step(world);
    }
    struct buffer snapshot = snapshot_of(world);
    world = snapshot_read(buffer_bytes(&snapshot), &error);
    world_set_tick(world, 1000);
    world_step(world);
    assert_int_equal(world->age, age + 2);
    world_step(world);
    assert_int_equal(world->age, age + 3);
    world_destroy(world);
    buffer_free(&snapshot);
}

TEST(the_state_checksum_covers_what_the_picture_does_not_show)
{
    struct world *world = world_of_art("s\n", NULL);
    uint64_t before = state_checksum(world);
    apply(world, "{'type':'set','wind':1}");
    assert_int_not_equal(state_checksum(world), before);
    apply(world, "{'type':'set','wind':0}");
    assert_int_equal(state_checksum(world), before);
    world_step(world);
    assert_int_not_equal(state_checksum(world), before);
    before = state_checksum(world);
    world->grid.hidden[0] ^= 2;
    assert_int_not_equal(state_checksum(world), before);
    world_destroy(world);
}

TEST(a_snapshot_cut_short_or_with_any_bit_flipped_is_refused)
{
    struct error error;
    struct buffer snapshot = snapshot_of(random_world(1, 9, 7));
    for (size_t i = 0; i < snapshot.size; i++) {
        assert_null(snapshot_read((struct bytes){snapshot.data, i}, &error));
        assert_error(&error, "bad_snapshot", "the snapshot is");
        for (int bit = 0; bit < 8; bit++) {
            snapshot.data[i] ^= 1U << bit;
            assert_null(snapshot_read(buffer_bytes(&snapshot), &error));
            snapshot.data[i] ^= 1U << bit;
        }
    }
    buffer_free(&snapshot);
}

TEST(a_miswritten_snapshot_is_refused_or_gives_a_sound_world)
{
    struct buffer snapshot = snapshot_of(random_world(1, 9, 7));
    struct chaos chaos = {0};
    int refused = 0;
    for (size_t i = 0; i < snapshot.size - SEAL_SIZE; i++) {
        const uint8_t original = snapshot.data[i];
        snapshot.data[i] = (uint8_t)draw(&chaos, 0, UINT8_MAX);
        reseal(&snapshot);
        struct error error;
        struct world *world = snapshot_read(buffer_bytes(&snapshot), &error);
        struct world *twin = snapshot_read(buffer_bytes(&snapshot), &error);
        if (world != NULL) {
            twin->kernel = &reference_kernel;
            assert_same_future(world, twin, 10);
        }
        refused += world == NULL;
        world_destroy(world);
        world_destroy(twin);
        snapshot.data[i] = original;
    }
    assert_in_range(refused, 2 * 9 * 7, snapshot.size - 100);
    buffer_free(&snapshot);
}

TEST(a_snapshot_from_a_later_release_asks_for_an_upgrade)
{
    struct error error;
    struct buffer snapshot = snapshot_of(empty_world(2, 2, 1, NULL));
    snapshot.data[0] = 3;
    assert_null(snapshot_read(buffer_bytes(&snapshot), &error));
    assert_error(&error, "too_new", "format version 3, and this build knows up to 2: upgrade");
    buffer_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_goes_on_exactly_as_the_original),
        cmocka_unit_test(slow_motion_keeps_its_beat_through_a_snapshot_and_a_move_in_the_log),
        cmocka_unit_test(the_state_checksum_covers_what_the_picture_does_not_show),
        cmocka_unit_test(a_snapshot_cut_short_or_with_any_bit_flipped_is_refused),
        cmocka_unit_test(a_miswritten_snapshot_is_refused_or_gives_a_sound_world),
        cmocka_unit_test(a_snapshot_from_a_later_release_asks_for_an_upgrade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
