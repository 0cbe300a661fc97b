/* Two nodes on one PostgreSQL. A lease is made to run out by moving its end. */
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
        cmocka_unit_test(a_change_is_listed_even_if_it_commits_after_a_later_one),
        cmocka_unit_test(a_later_releases_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
