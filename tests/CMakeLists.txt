add_subdirectory(unit)
add_subdirectory(bench)
add_subdirectory(platforms)
add_subdirectory(e2e)
