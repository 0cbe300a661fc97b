include(wasm/module.cmake)

set(here ${CMAKE_CURRENT_BINARY_DIR})

# Without SIMD, so that every browser can run them.
sandtable_wasm(${here}/decoder.wasm SOURCES wasm/decoder.c wasm/shown_cursors.c wasm/terse.c)
sandtable_wasm(${here}/recording.wasm SOURCES wasm/recording.c)

# A browser without SIMD gets the reference stepper: the same worlds, more slowly.
sandtable_wasm(${here}/world.wasm SIMD SOURCES wasm/world.c wasm/shown_world.c)
sandtable_wasm(${here}/world_plain.wasm SOURCES wasm/world.c wasm/shown_world.c)

# The room's page has no use for the reference: without SIMD it stays on deltas.
sandtable_wasm(${here}/lockstep.wasm SIMD
    SOURCES wasm/lockstep.c wasm/shown_cursors.c wasm/shown_world.c wasm/terse.c)

set(modules decoder.wasm recording.wasm world.wasm world_plain.wasm lockstep.wasm)
list(TRANSFORM modules PREPEND ${here}/)

add_library(web_assets STATIC web_assets.c web_build.c)
target_include_directories(web_assets PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(web_assets PUBLIC base)

set(content_type.css "text/css; charset=utf-8")
set(content_type.html "text/html; charset=utf-8")
set(content_type.js "text/javascript") # a module is always UTF-8
set(content_type.svg "image/svg+xml")
set(content_type.wasm "application/wasm")

set(prepare ${CMAKE_CURRENT_SOURCE_DIR}/prepare.cmake)
file(MAKE_DIRECTORY ${here}/served)
set(asset_list "")

# serve(NAME INPUT [DEPENDENCY...]) embeds what prepare.cmake makes of INPUT, as /static/NAME.
function(serve name input)
    get_filename_component(extension ${name} LAST_EXT)
    string(MAKE_C_IDENTIFIER "asset_${name}" symbol)
    set(served ${here}/served/${name})
    add_custom_command(OUTPUT ${served} ${served}.gz DEPENDS ${input} ${prepare} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${served} -P ${prepare})
    sandtable_embed(web_assets ${served} ${symbol})
    sandtable_embed(web_assets ${served}.gz ${symbol}_gz)
    string(APPEND asset_list "ASSET(\"${name}\", \"${content_type${extension}}\", ${symbol})\n")
    set(asset_list "${asset_list}" PARENT_SCOPE)
endfunction()

# Every page, module and image in this folder is served under its own name, and each page's style
# sheets as one.
foreach(kind css html js svg)
    file(GLOB all_${kind} CONFIGURE_DEPENDS *.${kind})
endforeach()
foreach(file ${all_js} ${all_svg} ${modules})
    get_filename_component(name ${file} NAME)
    serve(${name} ${file})
endforeach()
foreach(page ${all_html})
    get_filename_component(name ${page} NAME_WE)
    serve(${name}.html ${page} ${all_js})
    serve(${name}.css ${page} ${all_css})
endforeach()
file(GENERATE OUTPUT asset_list.inc CONTENT "${asset_list}")
