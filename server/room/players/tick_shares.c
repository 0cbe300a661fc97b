#include "room/players/tick_shares.h"

#include "base/numbers.h"

enum {
    FULL_SHARES = 8,
    LEAST_SHARE_CELLS = 1 << 15, /* enough for a usual brush, in any crowd */
};

int64_t waiting_command_cost(const struct world *world, const struct waiting_command *command)
{
    return LEAST_COST_CELLS +
           (command->is_request ? 0 : world_command_cost(world, &command->command));
}

/* What is poured needs time to fall away, so commands that come in a lump keep their gaps. Those of
   a player who has left do not, or they could use up the room's space for leftovers for minutes. */
bool has_command_due(const struct player *player, uint64_t tick)
{
    return player->waiting_count > 0 &&
           (player->connection == 0 ||
            tick - player->taken_tick >= (uint64_t)player->first_waiting->gap_ticks);
}

static bool needs_full_share(const struct player *player, const struct world *world)
{
    return has_command_due(player, world_tick(world) + 1) &&
           (player->first_waiting->has_more ||
            waiting_command_cost(world, player->first_waiting) > player->share_cells);
}

void deal_tick_shares(struct players *players, const struct world *world)
{
    int count = 0;
    for (const struct player *it = players->busy; it != NULL; it = it->next_busy) {
        count++;
    }
    struct player *next = NULL; /* whose turn it is */
    for (struct player *it = players->busy; it != NULL; it = it->next_busy) {
        it->share_cells =
            clamp_int(FULL_SHARES * FULL_SHARE_CELLS / count, LEAST_SHARE_CELLS, FULL_SHARE_CELLS);
        if (next == NULL && it->number > players->last_with_full_share) {
            next = it;
        }
    }
    for (int left = FULL_SHARES; left > 0 && count-- > 0; next = next->next_busy) {
        next = next != NULL ? next : players->busy;
        if (needs_full_share(next, world)) {
            next->share_cells = FULL_SHARE_CELLS;
            players->last_with_full_share = next->number;
            left--;
        }
    }
}
