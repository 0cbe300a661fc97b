# The core is base, sim, codec and render, less the files that call a library. It needs only libc
# and xxhash.h, so any C compiler can build it, beside the one that builds the server.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Sets VARIABLE to the core's sources. With a KERNEL defined, add sim/vector.c.
function(sandtable_core_sources variable)
    foreach(layer base sim codec render)
        get_target_property(folder ${layer} SOURCE_DIR)
        get_target_property(names ${layer} SOURCES)
        list(FILTER names INCLUDE REGEX "\\.c$")
        list(REMOVE_ITEM names
            chunk_deflate.c frame_deflate.c gif.c png.c recorder.c recording_writer.c thumbnail.c)
        list(TRANSFORM names PREPEND ${folder}/)
        list(APPEND sources ${names})
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# sandtable_cross_build(OUTPUT COMPILER word... SOURCES file... [CORE] [KERNEL name] [SMALL]
# [LINK flag...]) compiles and links with another compiler than CMake's own. CORE adds the core, and
# KERNEL its vector kernel, under the name by which sim/kernels.c knows it on that machine. SMALL
# optimises for size, but in the files that the time is spent in.
function(sandtable_cross_build output)
    cmake_parse_arguments(BUILD "CORE;SMALL" "KERNEL" "COMPILER;SOURCES;LINK" ${ARGN})
    if(BUILD_CORE)
        sandtable_core_sources(core)
    endif()
    if(BUILD_KERNEL)
        list(APPEND core ${PROJECT_SOURCE_DIR}/server/sim/vector.c)
        list(APPEND BUILD_COMPILER -DKERNEL=${BUILD_KERNEL})
    endif()

    # xxhash.h alone: the headers beside it belong to the host's C library.
    set(folder ${output}.parts)
    configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h ${folder}/xxhash.h COPYONLY)

    foreach(source ${core} ${BUILD_SOURCES})
        get_filename_component(source ${source} ABSOLUTE)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${name} name)
        set(object ${folder}/${name}.o)
        set(level -O2)
        if(BUILD_SMALL AND NOT source MATCHES "/(flight|reference|renderer|vector)\\.c$")
            set(level -Os)
        endif()
        add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
            COMMAND ${BUILD_COMPILER} -std=gnu17 ${level} ${SANDTABLE_C_FLAGS}
                    -I${PROJECT_SOURCE_DIR}/server -I${folder} -MD -MF ${object}.d
                    -c ${source} -o ${object})
        list(APPEND objects ${object})
    endforeach()
    add_custom_command(OUTPUT ${output} DEPENDS ${objects} VERBATIM
        COMMAND ${BUILD_COMPILER} -O2 ${objects} ${BUILD_LINK} -o ${output})
endfunction()
