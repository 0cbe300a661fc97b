# libsandtable. Symbols are hidden by default, so it exports what the public header declares.
add_library(api SHARED command_schedule.c decoder.c export.c world.c)
target_include_directories(api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(api PRIVATE codec text)
set_target_properties(api PROPERTIES
    OUTPUT_NAME sandtable VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# The paths are relative to the file itself, so that they hold for any `cmake --install --prefix`.
file(RELATIVE_PATH LIBDIR_TO_INCLUDEDIR
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(sandtable.pc.in sandtable.pc @ONLY)

install(TARGETS api)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/sandtable TYPE INCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sandtable.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# A test builds the example against an installation. This target is for editors and linters.
if(SANDTABLE_TESTS)
    add_executable(api_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/e2e/cli/example.c)
    target_link_libraries(api_example PRIVATE api)
endif()
