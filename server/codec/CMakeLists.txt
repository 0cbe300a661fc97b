pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

sandtable_layer(codec USES sim PkgConfig::DEFLATE SOURCES
    actor_table.c bird_table.c body_table.c command_bytes.c
    frame.c frame_decoder.c frame_deflate.c frame_encoder.c frame_figures.c
    log.c log_cursor.c playback.c rule_table.c snapshot.c)
