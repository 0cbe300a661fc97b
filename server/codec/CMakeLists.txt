pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

sandtable_layer(codec USES sim PkgConfig::DEFLATE SOURCES
    command_bytes.c
    frame/lockstep_replica.c frame/frame.c frame/frame_commands.c frame/frame_cursors.c
    frame/frame_decoder.c frame/frame_deflate.c frame/frame_encoder.c frame/frame_figures.c
    frame/frame_cells.c frame/frame_heat.c frame/heat_layer.c
    log/batch.c log/log.c log/log_cursor.c log/playback.c
    readings/readings.c
    recording/chunk.c recording/chunk_deflate.c recording/recorder.c recording/recording.c
    recording/recording_writer.c
    snapshot/snapshot.c)
