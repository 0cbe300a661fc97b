# Makes the files that the server serves, in the folder SERVED, and writes them all as the C source
# OUTPUT. MODULES lists the WebAssembly modules. It runs in the client's folder.
cmake_minimum_required(VERSION 3.20)

set(content_type.css "text/css; charset=utf-8")
set(content_type.html "text/html; charset=utf-8")
set(content_type.js "text/javascript") # a module is always UTF-8
set(content_type.svg "image/svg+xml")
set(content_type.wasm "application/wasm")

# Each argument is an option, or NAME=FILE for a script or a style sheet and all that it imports.
function(esbuild)
    execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND ${ESBUILD} --bundle --minify --format=esm --target=safari15 --charset=utf8
                "--define:TRANSLATED_LANGUAGES=\"${language_list}\""
                --sourcemap=external --log-level=warning --outdir=${SERVED} ${ARGN})
endfunction()

# Sets VARIABLE to a link for each chunk that SCRIPT imports, other than on demand. A browser would
# otherwise learn of them a round trip later.
function(preload_links variable metafile script)
    file(READ ${metafile} report)
    # The report's paths are relative, and have no symbolic links.
    file(REAL_PATH . here)
    file(REAL_PATH ${SERVED}/${script} output)
    file(RELATIVE_PATH output ${here} ${output})
    string(JSON imports GET "${report}" outputs ${output} imports)
    string(JSON count LENGTH "${imports}")
    math(EXPR last "${count} - 1")
    foreach(i RANGE ${last})
        string(JSON kind GET "${imports}" ${i} kind)
        string(JSON path GET "${imports}" ${i} path)
        cmake_path(GET path FILENAME name)
        if(kind STREQUAL "import-statement")
            string(APPEND links "<link rel=\"modulepreload\" href=\"static/${name}\">")
        endif()
    endforeach()
    set(${variable} "${links}" PARENT_SCOPE)
endfunction()

# Writes the page NAME, with LINKS in its head, and the notices for browsers that cannot run it.
function(write_page name links)
    file(READ ${name}/${name}.html page)
    file(READ shared/unsupported.html notices)
    string(REPLACE "</head>" "${links}</head>" page "${page}")
    string(REPLACE "</body>" "${notices}</body>" page "${page}")
    file(WRITE ${SERVED}/${name}.html "${page}")
endfunction()

# Sets VARIABLE to the initialiser of a `struct bytes` that holds FILE.
function(c_bytes variable file)
    file(READ ${file} hex HEX)
    file(SIZE ${file} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    set(${variable} "{(const uint8_t *)\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

# A chunk is named by a hash of its contents, so those of the last build must go.
file(REMOVE_RECURSE ${SERVED})
file(COPY ${MODULES} shared/icon.svg room/host/host_panel.html
     DESTINATION ${SERVED} NO_SOURCE_PERMISSIONS)

file(GLOB languages RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/languages languages/*.js)
list(TRANSFORM languages REPLACE "\\.js$" "")
foreach(language ${languages})
    esbuild(language_${language}=languages/${language}.js --format=iife --global-name=sandtableLanguage)
endforeach()
list(JOIN languages "," language_list)
esbuild(language=shared/language/start.js room_first=room/first.js --format=iife)

esbuild(lobby=lobby/lobby.css replay=replay/replay.css room=room/room.css
        host_panel=room/host/host_panel.css)
esbuild(chat=room/chat/chat.css screen=room/screen/screen.css
        speed_controls=room/speed/speed_controls.css workbench=room/select/workbench.css)
esbuild(measuring=room/measuring/measuring.css)
# Pages share no chunk: a little code twice costs a visit less than more requests would.
esbuild(lobby=lobby/main.js replay=replay/main.js)
# A room's page and the replay both fetch it on demand.
esbuild(export=export/export_form.js export_form=export/export_form.css)
esbuild(groups=groups/main.js)
esbuild(groups=groups/groups.css)
# Only browsers that cannot inflate by themselves fetch it.
esbuild(pako=${PAKO})
# What import() names becomes a chunk that is fetched on demand. esbuild makes a chunk for each set
# of importers, so all are made to import the whole page, which then comes in one request.
esbuild(room=room/main.js --inject:room/main.js --splitting --metafile=${SERVED}.json)

preload_links(links ${SERVED}.json room.js)
write_page(room "${links}")
write_page(groups "")
write_page(lobby "")
write_page(replay "")

file(GLOB names RELATIVE ${SERVED} ${SERVED}/*)
list(FILTER names EXCLUDE REGEX "\\.map$")
execute_process(COMMAND gzip -9 -n -k ${names} WORKING_DIRECTORY ${SERVED}
                COMMAND_ERROR_IS_FATAL ANY)
foreach(name ${names})
    cmake_path(GET name EXTENSION LAST_ONLY extension)
    c_bytes(contents ${SERVED}/${name})
    c_bytes(gzipped ${SERVED}/${name}.gz)
    string(APPEND rows "{\"${name}\", \"${content_type${extension}}\", ${contents}, ${gzipped}},\n")
endforeach()
list(LENGTH names count)
file(WRITE ${OUTPUT} "#include \"web_assets.h\"
const struct web_asset web_assets[] = {\n${rows}};
const size_t web_asset_count = ${count};
")
