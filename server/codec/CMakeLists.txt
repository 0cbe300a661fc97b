pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

sandtable_layer(codec USES sim PkgConfig::DEFLATE SOURCES
    actor_table.c batch.c bird_table.c body_table.c chunk.c chunk_deflate.c command_bytes.c
    follower.c frame.c frame_commands.c frame_cursors.c
    frame_decoder.c frame_deflate.c frame_encoder.c frame_figures.c
    log.c log_cursor.c playback.c recorder.c recording.c recording_writer.c
    rule_table.c snapshot.c squeeze.c)
