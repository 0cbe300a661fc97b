pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET GLOBAL libqrencode)

# Includes point one way: from this folder to http, cluster, rooms, pacing and support, in that order.
sandtable_layer(host USES net render room store web_assets PkgConfig::QRENCODE PkgConfig::UV m SOURCES
    admin_key.c server.c startup_urls.c
    cluster/channel.c cluster/client_ends.c cluster/cluster.c cluster/forwarded_http.c
    cluster/lease_renewal.c cluster/local_node.c cluster/multiplexer.c cluster/owner_ends.c
    cluster/registry_sync.c cluster/rpc.c
    http/downloads.c http/forks.c http/lessons.c http/lobby.c http/materials.c http/metrics.c http/pages.c
    http/permissions.c http/picture_cache.c http/pictures.c http/request_workers.c http/room_api.c
    http/route_call.c http/routes.c
    http/glances.c http/group_archive.c http/group_list.c http/group_orders.c http/groups.c
    http/join_codes.c
    pacing/governor.c pacing/load_policy.c pacing/room_pacer.c pacing/tick_schedule.c
    rooms/claims.c rooms/hosted_room.c rooms/pending_saves.c rooms/registry.c rooms/resources.c
    rooms/room_inbox.c rooms/room_loop.c rooms/room_thread.c rooms/room_tracker.c rooms/saver.c
    rooms/room_space.c rooms/write_limits.c
    support/histogram.c support/threads.c support/work_clock.c support/zip_writer.c)
set_source_files_properties(http/metrics.c PROPERTIES
    COMPILE_DEFINITIONS SANDTABLE_VERSION="${PROJECT_VERSION}")
