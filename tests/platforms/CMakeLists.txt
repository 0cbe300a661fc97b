# One program, built for every platform. e2e/cli/platforms.test.js compares their reports.

# The core cannot read JSON, so the default pack is compiled here and built in.
add_executable(write_rules write_rules.c)
target_link_libraries(write_rules PRIVATE codec text)
set(here ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${here}/rules.bin DEPENDS write_rules VERBATIM
    COMMAND write_rules ${here}/rules.bin)

add_executable(everything main.c everything.c)
target_link_libraries(everything PRIVATE codec)
sandtable_embed(everything ${here}/rules.bin default_rule_table)
set(shared everything.c ${here}/default_rule_table.c)

sandtable_wasm(${here}/simd.wasm SIMD SOURCES module.c ${shared})
add_custom_target(quick_platforms ALL DEPENDS ${here}/simd.wasm)

# x86 chooses among its kernels at run time, so the other compiler gets a build of the whole project.
set(other_compiler gcc)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(other_compiler clang)
endif()
add_custom_target(other_compiler_platform VERBATIM
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${here}/other_compiler --log-level=WARNING
            -G ${CMAKE_GENERATOR} -DCMAKE_C_COMPILER=${other_compiler} -DSANDTABLE_TESTS=ON
    COMMAND ${CMAKE_COMMAND} --build ${here}/other_compiler --target everything)
sandtable_wasm(${here}/plain.wasm SOURCES module.c ${shared})
sandtable_cross_core(aarch64_core COMPILER aarch64-linux-gnu-gcc -O2 KERNEL neon)
sandtable_cross_program(${here}/aarch64 CORE aarch64_core SOURCES main.c ${shared} LINK -static)
add_custom_target(all_platforms DEPENDS ${here}/plain.wasm ${here}/aarch64)

# The targets share a generated source, which only one of them may make.
add_dependencies(quick_platforms everything)
add_dependencies(all_platforms quick_platforms other_compiler_platform)
