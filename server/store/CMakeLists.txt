pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
find_package(Threads REQUIRED)

sandtable_layer(store USES codec PkgConfig::SQLITE Threads::Threads SOURCES
    database.c folder.c history.c packing.c sqlite_driver.c sqlite_schema.c sqlite_store.c store.c
    tables.c tables_write.c)

if(SANDTABLE_CLUSTER)
    pkg_check_modules(PQ IMPORTED_TARGET GLOBAL libpq>=14)
endif()
if(SANDTABLE_CLUSTER AND PQ_FOUND)
    target_sources(store PRIVATE postgres_driver.c postgres_leases.c postgres_move.c postgres_pool.c
                                 postgres_schema.c postgres_store.c)
    target_link_libraries(store PRIVATE PkgConfig::PQ)
else()
    target_sources(store PRIVATE postgres_absent.c)
endif()
