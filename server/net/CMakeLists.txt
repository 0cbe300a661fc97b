pkg_check_modules(LWS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets)

sandtable_layer(net USES text PkgConfig::LWS pthread SOURCES
    audience.c client.c client_input.c events.c exchange.c feed.c http.c listener.c log.c net.c
    packet.c table.c)
target_compile_definitions(net PRIVATE _GNU_SOURCE)
