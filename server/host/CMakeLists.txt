pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET GLOBAL libqrencode)

sandtable_layer(host USES net render room store web_assets PkgConfig::QRENCODE PkgConfig::UV SOURCES
    admin_key.c announce.c clerks.c downloads.c forks.c histogram.c lobby.c metrics.c
    pacer.c pages.c permissions.c pictures.c registry.c room_api.c room_loop.c routes.c runner.c
    saver.c server.c services.c tenancy.c threads.c visits.c
    cluster/cluster.c cluster/errands.c cluster/forwarding.c cluster/hub.c cluster/line.c
    cluster/mirror.c cluster/steward.c cluster/switchboard.c cluster/tether.c)
set_source_files_properties(metrics.c PROPERTIES
    COMPILE_DEFINITIONS SANDTABLE_VERSION="${PROJECT_VERSION}")
