pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET GLOBAL libqrencode)

sandtable_layer(host USES net render room store web_assets PkgConfig::QRENCODE PkgConfig::UV SOURCES
    admin_key.c startup_urls.c http/request_workers.c http/downloads.c http/forks.c support/histogram.c http/lobby.c http/metrics.c
    rooms/tick_schedule.c http/pages.c http/permissions.c http/pictures.c rooms/registry.c http/room_api.c rooms/room_loop.c http/routes.c rooms/hosted_room.c
    rooms/saver.c server.c rooms/resources.c rooms/claims.c support/threads.c rooms/visits.c
    cluster/cluster.c cluster/rpc.c cluster/forwarded_http.c cluster/owner_ends.c cluster/channel.c
    cluster/registry_sync.c cluster/lease_renewal.c cluster/multiplexer.c cluster/client_ends.c)
set_source_files_properties(http/metrics.c PROPERTIES
    COMPILE_DEFINITIONS SANDTABLE_VERSION="${PROJECT_VERSION}")
