pkg_check_modules(LWS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets)

sandtable_layer(net USES codec text PkgConfig::LWS pthread SOURCES
    admission/address.c websocket/subscriptions.c websocket/client.c websocket/client_input.c websocket/turn_bundles.c dispatch.c http/exchange.c websocket/stream_cache.c admission/admission.c http/headers.c
    http/http.c listener.c log.c net.c admission/origin.c websocket/shared_message.c relay/fragments.c admission/quotas.c map.c)
target_compile_definitions(net PRIVATE _GNU_SOURCE)

if(SANDTABLE_CLUSTER)
    pkg_check_modules(NATS IMPORTED_TARGET GLOBAL libnats libcrypto)
endif()
if(SANDTABLE_CLUSTER AND NATS_FOUND)
    target_sources(net PRIVATE relay/relay.c)
    target_link_libraries(net PRIVATE PkgConfig::NATS)
else()
    target_sources(net PRIVATE relay/relay_absent.c)
endif()
