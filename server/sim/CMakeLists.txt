# Found by name, so that a new command, system or scene needs no listing here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources kernel/vector.c)
sandtable_layer(sim USES base SOURCES ${sources})

# Compiles kernel/vector.c for one instruction set. kernel/kernels.c picks among them at run time.
function(sandtable_kernel name)
    add_library(${name}_kernel OBJECT kernel/vector.c)
    target_include_directories(${name}_kernel PRIVATE $<TARGET_PROPERTY:sim,INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name}_kernel PRIVATE KERNEL=${name})
    target_compile_options(${name}_kernel PRIVATE ${ARGN})
    target_sources(sim PRIVATE $<TARGET_OBJECTS:${name}_kernel>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    sandtable_kernel(avx512 -mavx512vl -mavx512bw -mavx512vbmi -mbmi -mbmi2)
    sandtable_kernel(avx2 -mavx2)
    sandtable_kernel(sse4 -msse4.1)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    sandtable_kernel(neon)
endif()
