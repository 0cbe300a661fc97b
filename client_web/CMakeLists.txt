include(wasm/module.cmake)

set(here ${CMAKE_CURRENT_BINARY_DIR})

# Without SIMD, so that every browser can run them.
sandtable_wasm(${here}/decoder.wasm SOURCES wasm/decoder.c wasm/shown_cursors.c wasm/short_errors.c)
sandtable_wasm(${here}/recording.wasm SOURCES wasm/recording.c)
sandtable_wasm(${here}/gif.wasm SOURCES wasm/gif.c wasm/short_errors.c)

# A browser without SIMD gets the reference stepper: the same worlds, more slowly.
sandtable_wasm(${here}/world.wasm SIMD SOURCES wasm/world.c wasm/shown_world.c)
sandtable_wasm(${here}/world_plain.wasm SOURCES wasm/world.c wasm/shown_world.c)

# The room's page has no use for the reference: without SIMD it stays on deltas.
sandtable_wasm(${here}/lockstep.wasm SIMD
    SOURCES wasm/lockstep.c wasm/shown_cursors.c wasm/shown_world.c wasm/short_errors.c)

set(modules decoder.wasm gif.wasm recording.wasm world.wasm world_plain.wasm lockstep.wasm)
list(TRANSFORM modules PREPEND ${here}/)

find_program(SANDTABLE_ESBUILD esbuild REQUIRED)
find_file(SANDTABLE_PAKO pako.esm.mjs PATHS /usr/share/nodejs/pako/dist REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.css *.html *.js *.svg)
add_custom_command(OUTPUT asset_table.c DEPENDS bundle.cmake ${sources} ${modules} VERBATIM
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${SANDTABLE_ESBUILD} "-DMODULES=${modules}"
            -DPAKO=${SANDTABLE_PAKO} -DSERVED=${here}/served -DOUTPUT=${here}/asset_table.c -P bundle.cmake)

add_library(web_assets STATIC web_assets.c ${here}/asset_table.c)
target_include_directories(web_assets PUBLIC .)
target_link_libraries(web_assets PUBLIC base)

# shared/constants.js is kept among the sources, so that tsc and Node need no build, and a cross
# build runs no program of its own making. The tests do not build while it is out of date.
set(constants ${CMAKE_CURRENT_SOURCE_DIR}/shared/constants.js)
add_executable(print_constants EXCLUDE_FROM_ALL constants.c)
target_link_libraries(print_constants PRIVATE room render)
add_custom_target(client_constants COMMAND print_constants > ${constants})
if(SANDTABLE_TESTS)
    add_custom_command(OUTPUT constants.checked DEPENDS print_constants ${constants} VERBATIM
        COMMENT "Checking shared/constants.js, which the target client_constants renews"
        COMMAND print_constants | diff -u ${constants} -
        COMMAND ${CMAKE_COMMAND} -E touch constants.checked)
    add_custom_target(check_client_constants ALL DEPENDS constants.checked)
endif()
