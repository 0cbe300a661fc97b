pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

sandtable_layer(room USES codec text PkgConfig::SODIUM SOURCES
    access.c journal/unsaved_batches.c undo/checkpoints.c streams/cursors.c streams/delta_stream.c players/hand_owners.c input.c joining.c journal/log_writer.c context/keys.c
    journal/live_history.c loading.c context/text_messages.c players/players.c undo/rebuild.c players/restore_request.c undo/restore_queue.c room.c undo/removal_plan.c
    turn.c streams/turn_stream.c
    moderation/permissions.c context/restrictions.c players/identity.c moderation/who_drew.c players/leaky_bucket.c host_actions.c players/rate_limits.c moderation/roster.c)
