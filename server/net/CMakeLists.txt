pkg_check_modules(LWS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets)

sandtable_layer(net USES codec text PkgConfig::LWS pthread SOURCES
    address.c audience.c client.c client_input.c crowd.c events.c exchange.c feed.c gate.c headers.c
    http.c listener.c log.c net.c origin.c packet.c pieces.c quotas.c table.c)
target_compile_definitions(net PRIVATE _GNU_SOURCE)

if(SANDTABLE_CLUSTER)
    pkg_check_modules(NATS IMPORTED_TARGET GLOBAL libnats libcrypto)
endif()
if(SANDTABLE_CLUSTER AND NATS_FOUND)
    target_sources(net PRIVATE relay.c)
    target_link_libraries(net PRIVATE PkgConfig::NATS)
else()
    target_sources(net PRIVATE relay_absent.c)
endif()
