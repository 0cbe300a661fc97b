pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
find_package(Threads REQUIRED)

sandtable_layer(store USES codec PkgConfig::SQLITE Threads::Threads SOURCES
    database.c sqlite/folder.c history.c compression.c sqlite/driver.c sqlite/schema.c sqlite/sqlite.c store.c
    tables.c tables_write.c)

if(SANDTABLE_CLUSTER)
    pkg_check_modules(PQ IMPORTED_TARGET GLOBAL libpq>=14)
endif()
if(SANDTABLE_CLUSTER AND PQ_FOUND)
    target_sources(store PRIVATE postgres/driver.c postgres/leases.c postgres/move_from_sqlite.c postgres/pool.c
                                 postgres/schema.c postgres/postgres.c)
    target_link_libraries(store PRIVATE PkgConfig::PQ)
else()
    target_sources(store PRIVATE postgres/absent.c)
endif()
