pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)

sandtable_layer(host USES net render room store web_assets PkgConfig::UV SOURCES
    downloads.c forks.c pacer.c pages.c
    registry.c room_api.c routes.c room_loop.c runner.c saver.c server.c threads.c)
