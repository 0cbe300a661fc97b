pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
find_package(Threads REQUIRED)

sandtable_layer(store USES codec PkgConfig::SQLITE Threads::Threads SOURCES
    database.c folder.c packing.c schema.c sqlite_history.c sqlite_store.c sqlite_write.c)
