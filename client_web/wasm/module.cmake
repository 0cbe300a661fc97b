# WebAssembly is built by clang, whichever compiler builds the server.
find_program(SANDTABLE_WASM_CLANG clang REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# sandtable_wasm(OUTPUT SOURCES file... [OPTIONS flag...]) builds a module that has no imports, and
# exports the functions marked with EXPORT().
function(sandtable_wasm output)
    cmake_parse_arguments(MODULE "" "" "SOURCES;OPTIONS" ${ARGN})
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(sources ${MODULE_SOURCES} ${here}/runtime.c)
    file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/*/*.h
         ${PROJECT_SOURCE_DIR}/server/*/*/*.h ${here}/*.h)

    # xxhash.h alone: the headers beside it belong to the host's C library.
    set(includes ${CMAKE_CURRENT_BINARY_DIR}/wasm_includes)
    configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h ${includes}/xxhash.h COPYONLY)

    add_custom_command(OUTPUT ${output} DEPENDS ${sources} ${headers} VERBATIM
        COMMAND ${SANDTABLE_WASM_CLANG} --target=wasm32-wasi -mexec-model=reactor -std=gnu17 -O2
                -mbulk-memory ${SANDTABLE_C_FLAGS} ${MODULE_OPTIONS}
                -I${PROJECT_SOURCE_DIR}/server -I${includes} ${sources}
                -Wl,--strip-all,--stack-first -o ${output})
endfunction()
