#include "room/moderation/paint_budget.h"

#include "room/players/identity.h"
#include "room/players/leaky_bucket.h"

bool has_budget(const struct room_context *context, const struct player *player)
{
    return context->record.restrictions.budget_cells > 0 && player_role(player) == ROLE_PAINTER;
}

int64_t paint_left(const struct room_context *context, const struct player *player)
{
    const struct restrictions *restrictions = &context->record.restrictions;
    return restrictions->budget_cells - leaky_bucket_level(&player->profile.paint,
                                                           restrictions->refill_cells,
                                                           world_tick(context->world));
}

void spend_paint(const struct room_context *context, const struct players *players,
                 struct player *player, int64_t cells)
{
    leaky_bucket_add(&player->profile.paint, context->record.restrictions.refill_cells,
                     world_tick(context->world), cells);
    for (size_t i = 0; cells > 0 && i < players->present_count; i++) {
        struct player *other = players->present[i].player;
        if (is_same_person(other, player)) {
            other->profile.paint = player->profile.paint;
        }
    }
}

void settle_paint(const struct room_context *context, struct players *players, bool is_reset)
{
    for (size_t i = 0; i < players->known_count; i++) {
        struct player *player = players->known[i];
        if (player->profile.paint.sixtieths > 0) {
            if (is_reset) {
                player->profile.paint.sixtieths = 0;
            }
            spend_paint(context, players, player, 0);
            players_note_change(players, player);
        }
    }
}
