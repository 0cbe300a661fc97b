pkg_check_modules(LWS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets libssl)

sandtable_layer(net USES codec text PkgConfig::LWS PkgConfig::UV SOURCES
    log.c map.c
    admission/address.c admission/admission.c admission/origin.c admission/quotas.c
    connection/transport.c
    http/exchange.c http/head_filter.c http/headers.c http/http.c
    loop/dispatch.c loop/inbox.c loop/listener.c loop/net.c loop/poll_pause.c loop/socket_reads.c
    relay/fragments.c
    websocket/client.c websocket/client_input.c websocket/handshake.c websocket/shared_message.c
    websocket/stream_cache.c websocket/stream_controls.c websocket/subscriptions.c
    websocket/text_queue.c websocket/turn_bundles.c)
target_compile_definitions(net PRIVATE _GNU_SOURCE)

if(SANDTABLE_CLUSTER AND NATS_FOUND)
    target_sources(net PRIVATE relay/relay.c)
    target_link_libraries(net PRIVATE PkgConfig::NATS)
else()
    target_sources(net PRIVATE relay/relay_absent.c)
endif()
