#include <string.h>

#include "host/rooms/write_limits.h"
#include "unit.h"

static const int64_t megabyte = 1000000;
static const char school[] = "192.0.2.1";

static int64_t now_ms;
static struct store store;
static struct write_limits limits;
static struct error refusal;

static int64_t read_clock(void)
{
    return now_ms;
}

static int start(void **state)
{
    (void)state;
    store.max_bytes = 20000 * megabyte;
    store.used_bytes = 0;
    const struct quota_options options = {
        .sockets = 200, .written_megabytes_per_second = 4, .stored_bytes = store.max_bytes};
    limits = write_limits_of(quotas_create(&options, read_clock), &store);
    return 0;
}

static int finish(void **state)
{
    (void)state;
    quotas_destroy(limits.quotas);
    return 0;
}

static bool try_to_write(enum write_kind kind, const char *address, int64_t bytes)
{
    const bool is_allowed = limits.meter.check(&limits.meter, kind, address, &refusal);
    if (is_allowed) {
        limits.meter.charge(&limits.meter, kind, address, bytes);
        store.used_bytes += bytes;
    }
    return is_allowed;
}

static void write_flat_out(enum write_kind first, enum write_kind last, int seconds)
{
    for (int second = 0; second < seconds; second++, now_ms += 1000) {
        for (enum write_kind kind = first; kind <= last; kind++) {
            while (try_to_write(kind, school, megabyte)) {
            }
        }
    }
}

TEST(an_address_writes_at_the_stated_rate_once_its_burst_is_spent)
{
    write_flat_out(WRITE_LOG, WRITE_LARGE_SNAPSHOT, 1);
    const int64_t burst = store.used_bytes;
    write_flat_out(WRITE_LOG, WRITE_LARGE_SNAPSHOT, 100);
    assert_in_range(burst / megabyte, 57, 61);
    assert_in_range((store.used_bytes - burst) / megabyte, 398, 402);
    assert_string_equal(refusal.code, "rate_limited");
}

TEST(large_rooms_spare_the_neighbours_other_addresses_and_the_admin)
{
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, school, 41 * megabyte));
    assert_false(try_to_write(WRITE_LARGE_SNAPSHOT, school, 1));
    assert_int_equal(quota_retry_seconds(&refusal), 11);
    assert_true(try_to_write(WRITE_SNAPSHOT, school, 1));
    assert_true(try_to_write(WRITE_LOG, school, 1));
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, "192.0.2.2", 1));
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, "", 100 * megabyte));
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, "", 1));
}

TEST(a_day_of_writing_does_not_fill_the_store_and_deleting_ends_the_refusals)
{
    write_flat_out(WRITE_LARGE_SNAPSHOT, WRITE_LARGE_SNAPSHOT, 3 * 3600);
    assert_in_range(store.used_bytes / megabyte, 10000, 10100);
    assert_true(try_to_write(WRITE_SNAPSHOT, school, 1));
    write_flat_out(WRITE_LOG, WRITE_LARGE_SNAPSHOT, 21 * 3600);
    assert_in_range(store.used_bytes / megabyte, 17500, 17600);
    assert_string_equal(refusal.code, "server_full");
    assert_non_null(strstr(refusal.message, "its share of this server's space, so"));
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, "192.0.2.2", 1));
    store.used_bytes = 9000 * megabyte;
    assert_true(try_to_write(WRITE_LARGE_SNAPSHOT, school, 1));
}

/* Each pupil draws all the time, and undoes every 7 s, in a world that packs badly. */
TEST(a_class_meets_no_refusal_in_a_double_lesson)
{
    for (int second = 0; second < 2 * 3600; second++, now_ms += 1000) {
        for (int pupil = 0; pupil < 32; pupil++) {
            assert_true(try_to_write(WRITE_LOG, school, 1000));
            assert_true(second % 7 != 0 || try_to_write(WRITE_SNAPSHOT, school, 150000));
        }
    }
}

#define METERED(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        METERED(an_address_writes_at_the_stated_rate_once_its_burst_is_spent),
        METERED(large_rooms_spare_the_neighbours_other_addresses_and_the_admin),
        METERED(a_day_of_writing_does_not_fill_the_store_and_deleting_ends_the_refusals),
        METERED(a_class_meets_no_refusal_in_a_double_lesson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
