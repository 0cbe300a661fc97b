/* Two nodes on one PostgreSQL. A lease is made to run out by moving its end. */
#include <string.h>

#include "store/postgres/postgres.h"
#include "test_store.h"
#include "unit.h"

static struct test_store fixture;
static struct store *other;

static void open_both(void)
{
    fixture = test_store_open((struct store_options){0});
    other = store_open(&(struct store_options){.url = test_store_url()}, &error);
    assert_non_null(other);
    /* Nothing renews the first lease here, and connecting can take longer than it lasts. */
    test_store_ask(&fixture, "UPDATE nodes SET expires = now() + interval '1 h' WHERE id = 1");
}

static void close_both(void)
{
    other->close(other);
    test_store_close(&fixture);
}

static void end_first_lease(void)
{
    test_store_ask(&fixture, "UPDATE nodes SET expires = now() - interval '1 s' WHERE id = 1");
}

TEST(a_room_has_one_owner_until_it_is_released)
{
    open_both();
    const struct ownership refused = claim(&fixture, other);
    assert_int_equal(refused.owner, fixture.store->leases->node);
    assert_int_equal(refused.epoch, fixture.epoch);

    assert_true(fixture.store->leases->release(fixture.store, fixture.room, fixture.epoch, &error));
    const struct ownership next = claim(&fixture, other);
    assert_int_equal(next.owner, other->leases->node);
    assert_true(next.epoch > fixture.epoch);

    assert_true(fixture.store->leases->release(fixture.store, fixture.room, fixture.epoch, &error));
    assert_int_equal(claim(&fixture, fixture.store).epoch, next.epoch);
    close_both();
}

TEST(an_owner_whose_lease_ran_out_cannot_write_and_spoils_no_other_write)
{
    open_both();
    end_first_lease();
    const struct ownership next = claim(&fixture, other);
    assert_int_equal(next.owner, other->leases->node);
    struct store_write writes[] = {
        {.room_id = fixture.room, .batch = batch_of(1, 5, false), .epoch = next.epoch},
        {.room_id = fixture.room, .batch = batch_of(1, 9, false), .epoch = fixture.epoch},
    };
    assert_true(fixture.store->write(fixture.store, writes, 2, &error));
    assert_true(!writes[0].is_refused && writes[1].is_refused);
    assert_int_equal(test_store_ask(&fixture, "SELECT last_tick FROM rooms"), 5);
    assert_int_equal(test_store_ask(&fixture, "SELECT max(last_tick) FROM pages"), 5);
    batch_release(writes[0].batch);
    batch_release(writes[1].batch);
    close_both();
}

TEST(an_owner_frozen_within_a_write_does_not_block_its_heir)
{
    open_both();
    struct database *frozen = test_store_connect(&fixture, fixture.store->leases->node);
    assert_true(database_begin(frozen, &error));
    assert_int_equal(ask(frozen, "UPDATE rooms SET last_tick = 9 RETURNING last_tick"), 9);
    end_first_lease();
    assert_int_equal(claim(&fixture, other).owner, other->leases->node);
    assert_false(database_end(frozen, true, &error));
    assert_int_equal(test_store_ask(&fixture, "SELECT last_tick FROM rooms"), 0);
    database_close(frozen);
    close_both();
}

TEST(after_an_outage_the_first_node_back_leaves_the_others_time_to_return)
{
    open_both();
    assert_true(other->leases->renew(other, &error));
    test_store_ask(&fixture, "UPDATE nodes SET expires = now() - interval '1 s'");
    for (int i = 0; i < LEASE_MS / RENEWAL_MS; i++) {
        assert_int_equal(claim(&fixture, other).epoch, fixture.epoch);
    }
    assert_int_equal(claim(&fixture, other).owner, other->leases->node);
    close_both();
}

static struct database *begin_as(uint64_t node)
{
    struct database *database = postgres_open_session(test_store_url(), node, &error);
    assert_true(database != NULL && database_begin(database, &error));
    return database;
}

/* One is idle, and as node 0 is left to PostgreSQL's time-out. The other is within a pipeline. */
TEST(orphaned_transactions_fail_at_most_one_write)
{
    fixture = test_store_open((struct store_options){0});
    struct database *idle = begin_as(0);
    struct database *cut = begin_as(fixture.store->leases->node);
    assert_true(database_execute(idle, "LOCK pages", &error));
    assert_true(query_run(query_of(cut, "UPDATE rooms SET last_tick = 9"), &error));
    while (test_store_ask(
               &fixture,
               "SELECT count(*) FROM rooms JOIN pg_stat_activity ON backend_xid = rooms.xmax") ==
           0) {
    }
    struct store_write write = {
        .room_id = fixture.room, .batch = batch_of(1, 5, false), .epoch = fixture.epoch};
    if (!fixture.store->write(fixture.store, &write, 1, &error)) {
        assert_true(fixture.store->write(fixture.store, &write, 1, &error));
    }
    assert_false(database_end(idle, true, &error));
    assert_false(database_end(cut, true, &error));
    assert_int_equal(test_store_ask(&fixture, "SELECT last_tick FROM rooms"), 5);
    batch_release(write.batch);
    database_close(idle);
    database_close(cut);
    test_store_close(&fixture);
}

/* Writes one batch, and frees it. */
static struct store_write write_numbered(struct batch *batch, int64_t number)
{
    batch->number = number;
    struct store_write write = {.room_id = fixture.room, .batch = batch, .epoch = fixture.epoch};
    assert_true(fixture.store->write(fixture.store, &write, 1, &error));
    batch_release(batch);
    return write;
}

static struct batch *fresh_start_at(uint64_t tick)
{
    struct batch *batch = batch_of(tick, tick, true);
    batch->is_fresh_start = true;
    memcpy(batch->room_name, "test", sizeof "test");
    put_bytes(&batch->record, "{}", 2);
    return batch;
}

TEST(a_store_that_lacks_a_batch_a_claim_or_the_room_takes_only_a_fresh_start)
{
    const char *const losses[] = {"UPDATE rooms SET next_batch = 0",
                                  "UPDATE rooms SET epoch = epoch - 1, owner = NULL",
                                  "WITH lost AS (DELETE FROM pages) DELETE FROM rooms"};
    for (int i = 0; i < 3; i++) {
        fixture = test_store_open((struct store_options){0});
        assert_false(write_numbered(batch_of(1, 5, false), 0).is_ahead);
        test_store_ask(&fixture, losses[i]);
        assert_true(write_numbered(batch_of(6, 9, false), 1).is_ahead);
        assert_int_equal(test_store_ask(&fixture, "SELECT count(*) FROM pages WHERE last_tick > 5"),
                         0);

        const struct store_write start = write_numbered(fresh_start_at(1000), 2);
        assert_true(!start.is_ahead && !start.is_refused);
        assert_int_equal(start.first_tick, i == 2 ? 1000 : 0);
        assert_false(write_numbered(batch_of(1001, 1005, false), 3).is_ahead);
        assert_int_equal(
            test_store_ask(&fixture, "SELECT sum(last_tick - first_tick + 1)::bigint FROM pages"),
            1006 - start.first_tick);
        assert_int_equal(test_store_ask(&fixture, "SELECT owner FROM rooms"),
                         fixture.store->leases->node);
        test_store_close(&fixture);
    }
}

TEST(a_fresh_start_gives_way_to_a_claim_made_since_the_failover)
{
    fixture = test_store_open((struct store_options){0});
    test_store_ask(&fixture, "UPDATE rooms SET epoch = setval('epochs', 1), owner = NULL");
    other = store_open(&(struct store_options){.url = test_store_url()}, &error);
    assert_true(claim(&fixture, other).epoch > fixture.epoch);
    assert_true(write_numbered(fresh_start_at(1000), 2).is_refused);
    assert_int_equal(test_store_ask(&fixture, "SELECT last_tick FROM rooms"), 0);
    close_both();
}

static bool note_name(void *names, const struct stored_room *room, struct error *failure)
{
    (void)failure;
    put_u8(names, room->name != NULL ? room->name[0] : '-');
    return true;
}

static void assert_changes(struct store_news *news, const char *initials)
{
    struct buffer names = {0};
    assert_true(other->leases->list_changes(other, news, note_name, &names, &error));
    put_u8(&names, 0);
    assert_string_equal((char *)names.data, initials);
    buffer_free(&names);
}

TEST(a_change_is_listed_even_if_it_commits_after_a_later_one)
{
    open_both();
    struct store_news news = {0};
    assert_changes(&news, "t");
    play(&fixture, MINUTE, 0);
    assert_changes(&news, "");

    struct database *slow = test_store_connect(&fixture, 0);
    assert_true(database_begin(slow, &error));
    ask(slow,
        "INSERT INTO rooms (name, record, first_tick, last_tick) VALUES ('slow', '{}', 0, 0)");
    assert_true(fixture.store->delete_room(fixture.store, fixture.room, &error));
    assert_changes(&news, "-");
    assert_true(database_end(slow, true, &error));
    assert_changes(&news, "-s");
    database_close(slow);
    close_both();
}

TEST(a_later_releases_tables_are_refused)
{
    fixture = test_store_open((struct store_options){0});
    test_store_ask(&fixture, "UPDATE cluster SET version = version + 1");
    assert_null(store_open(&(struct store_options){.url = test_store_url()}, &error));
    assert_string_equal(error.code, "too_new");
    test_store_close(&fixture);
}

int main(void)
{
    if (test_store_url() == NULL) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_has_one_owner_until_it_is_released),
        cmocka_unit_test(an_owner_whose_lease_ran_out_cannot_write_and_spoils_no_other_write),
        cmocka_unit_test(an_owner_frozen_within_a_write_does_not_block_its_heir),
        cmocka_unit_test(after_an_outage_the_first_node_back_leaves_the_others_time_to_return),
        cmocka_unit_test(orphaned_transactions_fail_at_most_one_write),
        cmocka_unit_test(a_store_that_lacks_a_batch_a_claim_or_the_room_takes_only_a_fresh_start),
        cmocka_unit_test(a_fresh_start_gives_way_to_a_claim_made_since_the_failover),
        cmocka_unit_test(a_change_is_listed_even_if_it_commits_after_a_later_one),
        cmocka_unit_test(a_later_releases_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
