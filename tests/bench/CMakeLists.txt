add_executable(sandtable_bench
    avalanche.c circuits.c classic_scan.c eight_painters.c flock.c frames.c main.c measure.c recording.c
    live_room.c lockstep_module.c reopening.c joining.c stepping.c streams.c undo.c undo_crowd.c)
target_link_libraries(sandtable_bench PRIVATE store codec room text)
target_compile_definitions(sandtable_bench PRIVATE
    LOCKSTEP_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/lockstep_module.js"
    LOCKSTEP_MODULE="${PROJECT_BINARY_DIR}/client_web/lockstep.wasm")
add_dependencies(sandtable_bench web_assets)

add_executable(record_hour eight_painters.c measure.c record_hour.c)
target_link_libraries(record_hour PRIVATE codec text)

add_subdirectory(load)
