sandtable_layer(base SOURCES bytes.c error.c hash.c memory.c message.c plain_text.c suggest.c)

# sandtable_embed(TARGET FILE SYMBOL) compiles FILE into TARGET as `const struct bytes SYMBOL`.
function(sandtable_embed target file symbol)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    add_custom_command(OUTPUT ${output} DEPENDS ${file} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -DSYMBOL=${symbol} -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
