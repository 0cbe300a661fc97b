sandtable_layer(cli USES host SOURCES
    backup.c data_folder.c files.c animation.c flag_values.c flags.c migrate.c outputs.c progress.c
    replay.c reset_admin.c run.c serve.c serve_flags.c service_urls.c video.c)

add_executable(sandtable main.c)
target_link_libraries(sandtable PRIVATE cli)
target_compile_definitions(sandtable PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
set_target_properties(sandtable PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS sandtable)
