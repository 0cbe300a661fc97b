add_executable(sandtable_bench
    avalanche.c classic_scan.c eight_painters.c flock.c frames.c main.c measure.c recording.c
    live_room.c reopening.c stepping.c streams.c undo.c)
target_link_libraries(sandtable_bench PRIVATE store codec room text)

add_executable(record_hour eight_painters.c measure.c record_hour.c)
target_link_libraries(record_hour PRIVATE codec text)
