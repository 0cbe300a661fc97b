add_executable(golden_recordings_test recordings_test.c coverage.c)
target_link_libraries(golden_recordings_test PRIVATE cli sim_test_support)
add_test(NAME golden_recordings_test COMMAND golden_recordings_test
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/fixtures/recordings)
set_tests_properties(golden_recordings_test PROPERTIES LABELS unit)
