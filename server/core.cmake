# The core is base, sim, codec and render, less the files that call a library. It needs only libc
# and xxhash.h, so any C compiler can build it, beside the one that builds the server.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# xxhash.h alone: the headers beside it belong to the host's C library.
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h ${PROJECT_BINARY_DIR}/cross/xxhash.h COPYONLY)

# Sets VARIABLE to the core's sources, without sim/kernel/vector.c.
function(sandtable_core_sources variable)
    foreach(layer base sim codec render)
        get_target_property(folder ${layer} SOURCE_DIR)
        get_target_property(names ${layer} SOURCES)
        list(FILTER names INCLUDE REGEX "\\.c$")
        list(FILTER names EXCLUDE REGEX "(_deflate|png|recorder|recording_writer|thumbnail)\\.c$")
        list(TRANSFORM names PREPEND ${folder}/)
        list(APPEND sources ${names})
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Sets VARIABLE to the flags that weigh speed against size, for the source that NAME stands for.
function(sandtable_cross_level variable compiler name)
    set(cold "^client_web_|^server_(base_[^h]|codec_|sim_(actors|commands|instruments|rules)_)|_(bytes|figures|handling|heat_legend)_c$")
    set(not_cold "actors|frame_cells|heat_layer|render_figures|runtime|short_errors|sort")
    if(name MATCHES "_(flight|glow|heat_bytes|light|reference|reference_heat|renderer|thrown_bytes|vector)_c$")
        set(level -O2) # the time is spent in these
    elseif(NOT compiler MATCHES "wasm32")
        set(level "")
    elseif(name MATCHES "${cold}" AND NOT name MATCHES "_(${not_cold})_c$")
        set(level -Oz -flto)
    else()
        set(level -fno-vectorize -fno-slp-vectorize)
    endif()
    set(${variable} ${level} PARENT_SCOPE)
endfunction()

# Sets VARIABLE to the objects that COMPILER makes of the sources, in FOLDER.
function(sandtable_cross_compile variable folder compiler)
    file(MAKE_DIRECTORY ${folder})
    foreach(source ${ARGN})
        get_filename_component(source ${source} ABSOLUTE)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${name} name)
        set(object ${folder}/${name}.o)
        sandtable_cross_level(level "${compiler}" ${name})
        add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
            COMMAND ${compiler} -std=gnu17 ${level} ${SANDTABLE_C_FLAGS}
                    -I${PROJECT_SOURCE_DIR}/server -I${PROJECT_BINARY_DIR}/cross
                    -MD -MF ${object}.d -c ${source} -o ${object})
        list(APPEND objects ${object})
    endforeach()
    set(${variable} ${objects} PARENT_SCOPE)
endfunction()

# sandtable_cross_core(TARGET COMPILER word... [KERNEL name]) compiles the core with another
# compiler than CMake's own. KERNEL adds the vector kernel, under the name by which sim/kernel/kernels.c
# knows it on that machine.
function(sandtable_cross_core target)
    cmake_parse_arguments(CORE "" "KERNEL" "COMPILER" ${ARGN})
    sandtable_core_sources(sources)
    if(CORE_KERNEL)
        list(APPEND sources ${PROJECT_SOURCE_DIR}/server/sim/kernel/vector.c)
        list(APPEND CORE_COMPILER -DKERNEL=${CORE_KERNEL})
    endif()
    sandtable_cross_compile(objects ${CMAKE_CURRENT_BINARY_DIR}/${target}.parts "${CORE_COMPILER}"
        ${sources})
    add_custom_target(${target} DEPENDS ${objects})
    set_target_properties(${target} PROPERTIES COMPILER "${CORE_COMPILER}" OBJECTS "${objects}")
endfunction()

# sandtable_cross_program(OUTPUT CORE target SOURCES file... [LINK flag...]) compiles the sources as
# that core was, and links them with it.
function(sandtable_cross_program output)
    cmake_parse_arguments(PROGRAM "" "CORE" "SOURCES;LINK" ${ARGN})
    get_target_property(compiler ${PROGRAM_CORE} COMPILER)
    get_target_property(core ${PROGRAM_CORE} OBJECTS)
    sandtable_cross_compile(objects ${output}.parts "${compiler}" ${PROGRAM_SOURCES})
    add_custom_command(OUTPUT ${output} DEPENDS ${PROGRAM_CORE} ${core} ${objects} VERBATIM
        COMMAND ${compiler} ${objects} ${core} ${PROGRAM_LINK} -o ${output})
endfunction()
