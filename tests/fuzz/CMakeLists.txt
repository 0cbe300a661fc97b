set(SANDTABLE_FUZZ_SECONDS 7 CACHE STRING "How long each fuzzer runs as a test")

add_library(fuzz_support STATIC fuzz.c fuzz_room.c fuzz_world.c)
target_link_libraries(fuzz_support PUBLIC room sim_test_support)
target_compile_definitions(fuzz_support PRIVATE ROOT="${PROJECT_SOURCE_DIR}/")

# Every *_fuzz.c is a program, which works in a folder of its own. Its corpus lasts between runs.
file(GLOB programs CONFIGURE_DEPENDS *_fuzz.c)
foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_files)
    file(MAKE_DIRECTORY ${folder}/corpus)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME ${name} WORKING_DIRECTORY ${folder}
             COMMAND ${name} -seed=1 -max_total_time=${SANDTABLE_FUZZ_SECONDS} -timeout=60 corpus)
endforeach()
target_link_libraries(relay_fuzz PRIVATE host)
