add_executable(sandtable_load
    guest.c main.c painter.c verifier.c websocket.c ../eight_painters.c ../measure.c)
target_include_directories(sandtable_load PRIVATE ..)
target_link_libraries(sandtable_load PRIVATE cli codec text m)
target_compile_definitions(sandtable_load PRIVATE _GNU_SOURCE)
