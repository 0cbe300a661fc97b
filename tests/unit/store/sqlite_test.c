/* What is particular to SQLite's store. */
#include <string.h>

#include "store/sqlite/sqlite.h"
#include "test_store.h"
#include "unit.h"

TEST(migration_takes_the_missing_steps_or_none)
{
    const char *steps[] = {"CREATE TABLE a (x); INSERT INTO a VALUES (1)", NULL, NULL, NULL};
    struct database *database = sqlite_open(":memory:", SQLITE_OPEN_READWRITE, &error);
    assert_true(sqlite_migrate(database, steps, &error));

    steps[1] = "UPDATE a SET x = x + 1";
    steps[2] = "DROP TABLE missing";
    assert_false(sqlite_migrate(database, steps, &error));
    assert_non_null(strstr(error.message, "schema version 3"));
    assert_int_equal(ask(database, "SELECT x FROM a"), 1);
    assert_int_equal(ask(database, "PRAGMA user_version"), 1);

    steps[2] = "UPDATE a SET x = x * 10";
    assert_true(sqlite_migrate(database, steps, &error) && sqlite_migrate(database, steps, &error));
    assert_int_equal(ask(database, "SELECT x FROM a"), 20);

    steps[2] = NULL;
    assert_false(sqlite_migrate(database, steps, &error));
    assert_string_equal(error.code, "too_new");
    database_close(database);
}

TEST(another_programs_database_is_left_alone)
{
    struct database *database = sqlite_open(":memory:", SQLITE_OPEN_READWRITE, &error);
    ask(database, "CREATE TABLE recipes (name)");
    assert_false(sqlite_migrate(database, sqlite_steps, &error));
    assert_int_equal(ask(database, "SELECT count(*) FROM sqlite_schema"), 1);
    database_close(database);
}

TEST(a_filling_store_refuses_rooms_and_then_writes_until_a_room_is_deleted)
{
    struct test_store fixture = test_store_open((struct store_options){.max_megabytes = 1});
    for (int i = 0; i < 15; i++) {
        assert_true(write_noise(&fixture, false));
    }
    assert_false(add_room(&fixture));
    assert_string_equal(error.code, "server_full");
    for (int i = 15; write_noise(&fixture, false); i++) {
        assert_true(i < 20);
    }
    assert_non_null(strstr(error.message, "--max-data"));
    assert_true(fixture.store->delete_room(fixture.store, fixture.room, &error));
    assert_true(add_room(&fixture));
    assert_true(write_noise(&fixture, false));
    test_store_close(&fixture);
}

TEST(a_deleted_room_gives_its_space_back)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    const int64_t empty_size = test_store_ask(&fixture, "PRAGMA page_count");
    play(&fixture, 2 * HOUR, 0);
    assert_true(fixture.store->delete_room(fixture.store, fixture.room, &error));
    assert_int_equal(test_store_ask(&fixture, "PRAGMA page_count"), empty_size);
    test_store_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(migration_takes_the_missing_steps_or_none),
        cmocka_unit_test(another_programs_database_is_left_alone),
        cmocka_unit_test(a_filling_store_refuses_rooms_and_then_writes_until_a_room_is_deleted),
        cmocka_unit_test(a_deleted_room_gives_its_space_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
