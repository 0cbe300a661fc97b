pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

sandtable_layer(room USES codec text PkgConfig::SODIUM SOURCES
    access.c copies.c host_actions.c input.c joining.c journal.c loading.c orders.c outlines.c
    restoring.c room.c state.c turn.c
    context/context.c context/entry.c context/keys.c context/record.c context/restrictions.c
    context/membership.c context/text_messages.c
    journal/live_history.c journal/log_writer.c journal/unsaved_batches.c
    moderation/bans.c moderation/chat.c moderation/paint_budget.c moderation/permission_messages.c
    moderation/permissions.c moderation/roster.c moderation/who_drew.c
    players/hand_owners.c players/identity.c players/leaky_bucket.c players/player_list.c
    players/players.c players/rate_limits.c players/replies.c players/restore_request.c
    players/tick_shares.c
    streams/cursors.c streams/delta_stream.c streams/reading_feed.c streams/turn_stream.c
    undo/authors.c undo/checkpoints.c undo/duration.c undo/rebuild.c undo/removal_plan.c
    undo/restore_queue.c undo/run_length.c)
