# WebAssembly is built by clang, whichever compiler builds the server.
find_program(SANDTABLE_WASM_CLANG clang REQUIRED)

# sandtable_wasm(OUTPUT SOURCES file... [CORE] [SIMD]) builds a module that has no imports, and
# exports the functions marked with EXPORT(). CORE adds sim, codec and render, of which the linker
# keeps what is used. Their worlds step with the vector kernel if SIMD is given, and otherwise with
# the reference.
function(sandtable_wasm output)
    cmake_parse_arguments(MODULE "CORE;SIMD" "" "SOURCES" ${ARGN})
    if(MODULE_SIMD)
        set(simd -msimd128)
    endif()
    if(MODULE_CORE)
        set(core CORE)
        if(MODULE_SIMD)
            list(APPEND core KERNEL simd128)
        endif()
    endif()
    # A step keeps whole rows on the stack. With the stack first in memory, an overflow traps.
    sandtable_cross_build(${output} ${core} SMALL
        COMPILER ${SANDTABLE_WASM_CLANG} --target=wasm32-wasi -mbulk-memory ${simd}
        SOURCES ${MODULE_SOURCES} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime.c
        LINK -mexec-model=reactor -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=524288)
endfunction()
