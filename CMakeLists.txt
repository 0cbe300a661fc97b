cmake_minimum_required(VERSION 3.20)
project(sandtable VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A deterministic, multiplayer falling-sand world")

option(SANDTABLE_TESTS "Build the tests and benchmarks (needs cmocka)" OFF)
option(SANDTABLE_FUZZ "Build the fuzzers too (needs the tests, clang and the address sanitizer)" OFF)
set(SANDTABLE_CLUSTER AUTO CACHE STRING "Use libpq and nats.c: ON, OFF, or AUTO for each that is found")
set_property(CACHE SANDTABLE_CLUSTER PROPERTY STRINGS AUTO ON OFF)
option(SANDTABLE_WERROR "Treat compiler warnings as errors" OFF)
set(SANDTABLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(SANDTABLE_WASM_FROM "" CACHE PATH "Another build folder, whose WebAssembly modules are copied")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions mark bugs, and stay on in every build.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and would make worlds differ between machines.
set(SANDTABLE_C_FLAGS -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wformat=2 -Wvla
    -Wstrict-prototypes -Wmissing-prototypes)
if(SANDTABLE_WERROR)
    list(APPEND SANDTABLE_C_FLAGS -Werror)
endif()
add_compile_options(${SANDTABLE_C_FLAGS})
if(SANDTABLE_SANITIZE)
    add_compile_options(-fsanitize=${SANDTABLE_SANITIZE} -fno-sanitize-recover=all -g1
                        -fno-omit-frame-pointer)
    add_compile_definitions(SANITIZED)
    add_link_options(-fsanitize=${SANDTABLE_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

if(SANDTABLE_CLUSTER)
    pkg_check_modules(PQ IMPORTED_TARGET GLOBAL libpq>=14)
    pkg_check_modules(NATS IMPORTED_TARGET GLOBAL libnats libcrypto)
    set(missing)
    if(NOT PQ_FOUND)
        list(APPEND missing "libpq-dev (14 or later)")
    endif()
    if(NOT NATS_FOUND)
        list(APPEND missing libnats-dev libssl-dev)
    endif()
    string(TOUPPER ${SANDTABLE_CLUSTER} cluster)
    if(missing AND NOT cluster STREQUAL "AUTO")
        list(JOIN missing ", " missing)
        message(FATAL_ERROR "SANDTABLE_CLUSTER is ${SANDTABLE_CLUSTER}, and needs these packages: "
                            "${missing}. Install them, or pass -DSANDTABLE_CLUSTER=AUTO.")
    endif()
endif()
pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)

add_subdirectory(server)
add_subdirectory(client_web)
add_subdirectory(deploy/debian)
if(SANDTABLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
