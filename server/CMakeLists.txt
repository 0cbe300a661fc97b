# sandtable_layer(NAME SOURCES file... [USES target...]) makes the current folder a library.
# Its headers are included as "NAME/file.h", through a link that only its users can see, so an
# include against the direction of USES does not compile.
function(sandtable_layer name)
    cmake_parse_arguments(LAYER "" "" "SOURCES;USES" ${ARGN})
    set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    add_library(${name} STATIC ${LAYER_SOURCES})
    target_include_directories(${name} PUBLIC ${headers})
    target_link_libraries(${name} PUBLIC ${LAYER_USES})
endfunction()

include(core.cmake)

foreach(layer base sim codec render text api room store net host cli)
    add_subdirectory(${layer})
endforeach()

# The fuzzers steer by counters in the layers that parse. These cost the other sanitized tests
# little, where libFuzzer's full tracing, or counters in the stepper, would need a build apart.
if(SANDTABLE_FUZZ)
    set(counters -fsanitize-coverage=inline-8bit-counters,pc-table)
    foreach(layer base codec text room net host)
        target_compile_options(${layer} PRIVATE ${counters})
    endforeach()
    file(GLOB_RECURSE readers sim/*_bytes.c)
    set_source_files_properties(${readers} DIRECTORY sim PROPERTIES COMPILE_OPTIONS ${counters})
endif()
