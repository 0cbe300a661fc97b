# WebAssembly is built by clang, whichever compiler builds the server.
find_program(SANDTABLE_WASM_CLANG clang REQUIRED)

set(wasm_compiler ${SANDTABLE_WASM_CLANG} --target=wasm32-wasi -Os
    -mbulk-memory -mnontrapping-fptoint -msign-ext -DXXH_NO_INLINE_HINTS=1)
sandtable_cross_core(wasm_plain COMPILER ${wasm_compiler})
# With SIMD, xxHash 0.8.2 and later take clang's arm_neon.h for a port of NEON, which it is not.
sandtable_cross_core(wasm_simd COMPILER ${wasm_compiler} -msimd128 -DXXH_VECTOR=0 -D__ARM_NEON_H
    KERNEL simd128)

# sandtable_wasm(OUTPUT [SIMD] SOURCES file...) builds a module that has no imports, and exports the
# functions marked with EXPORT(). The linker keeps what they use of the core. Worlds step with the
# vector kernel if SIMD is given, and otherwise with the reference.
function(sandtable_wasm output)
    if(SANDTABLE_WASM_FROM)
        file(RELATIVE_PATH name ${PROJECT_BINARY_DIR} ${output})
        add_custom_command(OUTPUT ${output} DEPENDS ${SANDTABLE_WASM_FROM}/${name} VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy ${SANDTABLE_WASM_FROM}/${name} ${output})
        return()
    endif()
    cmake_parse_arguments(MODULE "SIMD" "" "SOURCES" ${ARGN})
    set(core wasm_plain)
    if(MODULE_SIMD)
        set(core wasm_simd)
    endif()
    # A step keeps whole rows on the stack. With the stack first in memory, an overflow traps.
    sandtable_cross_program(${output} CORE ${core}
        SOURCES ${MODULE_SOURCES} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime.c
                ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sort.c
        LINK -O2 -mexec-model=reactor
             -Wl,--wrap=__wasi_fd_close,--wrap=__wasi_fd_seek,--wrap=__wasi_fd_write
             -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=524288)
endfunction()
