pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)

sandtable_layer(store USES codec PkgConfig::SQLITE PkgConfig::UV SOURCES
    compression.c database.c history.c store.c tables.c tables_write.c
    copy/copy.c copy/damage.c copy/mend.c copy/rows.c copy/scan.c
    sqlite/driver.c sqlite/folder.c sqlite/schema.c sqlite/soundness.c sqlite/sqlite.c)

if(SANDTABLE_CLUSTER AND PQ_FOUND)
    target_sources(store PRIVATE
        postgres/copy_ends.c postgres/driver.c postgres/leases.c postgres/pool.c
        postgres/postgres.c postgres/schema.c postgres/session.c postgres/writes.c)
    target_link_libraries(store PRIVATE PkgConfig::PQ)
else()
    target_sources(store PRIVATE postgres/absent.c)
endif()
