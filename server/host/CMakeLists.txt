pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)

sandtable_layer(host USES net render room web_assets PkgConfig::UV SOURCES
    pacer.c pages.c registry.c room_api.c routes.c runner.c server.c threads.c)
