pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

sandtable_layer(room USES codec text PkgConfig::SODIUM SOURCES
    access.c backlog.c checkpoints.c cursors.c delta_stream.c hands.c input.c joining.c journal.c keys.c
    live_history.c loading.c notices.c players.c rebuild.c request.c restores.c room.c survey.c
    turn.c turn_stream.c
    conduct.c house_rules.c identity.c inquiry.c meter.c moderation.c pace.c roster.c)
