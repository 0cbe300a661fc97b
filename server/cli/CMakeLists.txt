sandtable_layer(cli USES host SOURCES
    io/files.c replay.c run.c serve.c
    export/animation.c export/outputs.c io/progress.c export/video.c
    options/data_folder.c options/flag_values.c options/flags.c options/serve_flags.c
    options/service_urls.c
    store/backup.c store/check.c store/copying.c store/migrate.c store/reset_admin.c
    store/salvage.c)

add_executable(sandtable main.c)
target_link_libraries(sandtable PRIVATE cli)
target_compile_definitions(sandtable PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
set_target_properties(sandtable PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS sandtable)
