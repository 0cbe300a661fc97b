#include "room/players/players.h"

#include <string.h>

#include "base/memory.h"
#include "base/search.h"

enum {
    REMEMBERED_PLAYERS = 20000, /* or twice the limit, if that is more */
    MAX_LEFTOVER_COMMANDS = 2 * MAX_WAITING_COMMANDS,
};

const char *const role_names[] = {
    [ROLE_PAINTER] = "painter", [ROLE_HOST] = "host", [ROLE_VIEWER] = "viewer", NULL};

static void drop_commands(struct player *player)
{
    while (player->first_waiting != NULL) {
        struct waiting_command *command = player->first_waiting;
        player->first_waiting = command->next;
        free(command);
    }
    player->waiting_count = 0;
    player->seq = player->taken_seq;
}

void players_free(struct players *players)
{
    for (size_t i = 0; i < players->known_count; i++) {
        drop_commands(players->known[i]);
        free(players->known[i]);
    }
    free(players->known);
    free(players->hints);
    free(players->present);
    free(players->by_connection);
    free(players->changed);
}

void players_note_change(struct players *players, struct player *player)
{
    if (!player->has_changed) {
        player->has_changed = true;
        players->changed = reserve(players->changed, &players->changed_capacity,
                                   players->changed_count + 1, sizeof *players->changed);
        players->changed[players->changed_count++] = player->number;
    }
}

static struct saved_player take_change(struct player *player)
{
    /* A waiting command is lost in a crash, so its seq must be free to be sent again. */
    struct saved_player saved = {.number = player->number,
                                 .is_present = player->is_in_log,
                                 .awaits_saved = player->awaits_saved,
                                 .role = (int)player->role,
                                 .profile = player->profile,
                                 .seq = player->taken_seq};
    memcpy(saved.name, player->name, sizeof saved.name);
    memcpy(saved.token_hash, player->token.bytes, sizeof saved.token_hash);
    player->has_changed = player->awaits_saved = false;
    return saved;
}

struct saved_player *players_take_changes(struct players *players, size_t *count)
{
    *count = players->changed_count;
    players->changed_count = 0;
    struct saved_player *saved = *count > 0 ? allocate(*count, sizeof *saved) : NULL;
    for (size_t i = 0; i < *count; i++) {
        const int number = players->changed[i];
        struct player *player = players_find_number(players, number);
        saved[i] = player != NULL ? take_change(player)
                                  : (struct saved_player){.number = number, .is_forgotten = true};
    }
    return saved;
}

static void forget_one(struct players *players)
{
    for (size_t i = 0; i < players->known_count; i++) {
        struct player **slot = &players->known[i];
        if ((*slot)->connection == 0 && (*slot)->waiting_count == 0 &&
            !(*slot)->profile.is_banned) {
            players_note_change(players, *slot);
            free(*slot);
            const size_t later = --players->known_count - i;
            memmove(slot, slot + 1, later * sizeof(struct player *));
            memmove(&players->hints[i], &players->hints[i + 1], later * sizeof *players->hints);
            return;
        }
    }
}

static uint16_t hint_of(const struct key_hash *token)
{
    return (uint16_t)(token->bytes[0] | token->bytes[1] << 8);
}

static struct player *append(struct players *players, int number, const struct key_hash *token,
                             uint64_t identity)
{
    struct player *player = allocate(1, sizeof *player);
    *player = (struct player){.number = number, .token = *token, .profile.identity = identity};
    const size_t place = players->known_count++;
    players->known =
        reserve(players->known, &players->known_capacity, place + 1, sizeof(struct player *));
    players->hints =
        reserve(players->hints, &players->hint_capacity, place + 1, sizeof *players->hints);
    players->known[place] = player;
    players->hints[place] = (struct lookup_hint){hint_of(token), (uint16_t)identity};
    players->last_number = number;
    return player;
}

struct player *players_add(struct players *players, const struct key_hash *token, uint64_t identity)
{
    if (players->known_count >= REMEMBERED_PLAYERS &&
        players->known_count >= 2 * (size_t)players->limit) {
        forget_one(players);
    }
    return append(players, players->last_number + 1, token, identity);
}

struct player *players_add_saved(struct players *players, const struct saved_player *saved)
{
    struct key_hash token;
    memcpy(token.bytes, saved->token_hash, sizeof token.bytes);
    struct player *player = append(players, saved->number, &token, saved->profile.identity);
    players->has_had_address_bans |= saved->profile.is_address_banned;
    player->role = saved->role == ROLE_HOST || saved->role == ROLE_PAINTER ? (enum role)saved->role
                                                                           : ROLE_VIEWER;
    player->profile = saved->profile;
    player->seq = player->taken_seq = saved->seq;
    player->is_in_log = saved->is_present;
    memcpy(player->name, saved->name, sizeof player->name);
    return player;
}

static int compare_number(const void *number, const void *slot)
{
    return *(const int *)number - (*(struct player *const *)slot)->number;
}

struct player *players_find_number(const struct players *players, int number)
{
    if (players->known_count == 0) {
        return NULL;
    }
    struct player **slot = bsearch(&number, players->known, players->known_count,
                                   sizeof(struct player *), compare_number);
    return slot != NULL ? *slot : NULL;
}

static bool is_before(const void *present, const void *connection)
{
    return ((const struct present_player *)present)->connection < *(const uint64_t *)connection;
}

/* Where a connection is in `by_connection`, or would be. */
static size_t place_of(const struct players *players, uint64_t connection)
{
    return count_before(&connection, players->by_connection, players->present_count,
                        sizeof *players->by_connection, is_before);
}

struct player *players_find_connection(const struct players *players, uint64_t connection)
{
    const size_t place = place_of(players, connection);
    const bool is_there =
        place < players->present_count && players->by_connection[place].connection == connection;
    return is_there ? players->by_connection[place].player : NULL;
}

struct player *players_find_token(const struct players *players, const struct key_hash *token)
{
    const uint16_t hint = hint_of(token);
    for (size_t i = players->known_count; i-- > 0;) {
        if (players->hints[i].token == hint && key_hashes_match(&players->known[i]->token, token)) {
            return players->known[i];
        }
    }
    return NULL;
}

struct player *players_next_of(const struct players *players, uint64_t identity, size_t *place)
{
    for (size_t i = *place; identity != 0 && i < players->known_count; i++) {
        if (players->hints[i].identity == (uint16_t)identity &&
            players->known[i]->profile.identity == identity) {
            *place = i + 1;
            return players->known[i];
        }
    }
    return NULL;
}

void players_connect(struct players *players, struct player *player, uint64_t connection)
{
    players->present = reserve(players->present, &players->present_capacity,
                               players->present_count + 1, sizeof *players->present);
    players->by_connection = reserve(players->by_connection, &players->by_connection_capacity,
                                     players->present_count + 1, sizeof *players->by_connection);
    const size_t place = place_of(players, connection);
    struct present_player *sorted = &players->by_connection[place];
    memmove(sorted + 1, sorted, (players->present_count - place) * sizeof *sorted);
    players->present[players->present_count++] = *sorted =
        (struct present_player){connection, player};
    player->connection = connection;
}

static void remove_present(struct present_player *present, size_t count, size_t place)
{
    memmove(&present[place], &present[place + 1], (count - place - 1) * sizeof *present);
}

void players_disconnect(struct players *players, struct player *player)
{
    size_t place = 0;
    while (players->present[place].player != player) {
        place++;
    }
    remove_present(players->present, players->present_count, place);
    remove_present(players->by_connection, players->present_count,
                   place_of(players, player->connection));
    players->present_count--;
    player->connection = 0;
    player->is_watching = false;
}

void players_queue(struct players *players, struct player *player,
                   const struct waiting_command *command)
{
    struct waiting_command *copy = allocate(1, sizeof *copy);
    *copy = *command;
    copy->next = NULL;
    if (player->waiting_count++ > 0) {
        player->last_waiting = player->last_waiting->next = copy;
        return;
    }
    player->first_waiting = player->last_waiting = copy;
    struct player **place = &players->busy;
    while (*place != NULL && (*place)->number < player->number) {
        place = &(*place)->next_busy;
    }
    player->next_busy = *place;
    *place = player;
}

struct waiting_command *player_take_command(struct player *player)
{
    struct waiting_command *command = player->first_waiting;
    if (command != NULL) {
        player->first_waiting = command->next;
        player->waiting_count--;
        player->taken_seq = command->seq;
    }
    return command;
}

void players_limit_leftovers(struct players *players, struct player *player)
{
    int leftovers = 0;
    for (const struct player *it = players->busy; it != NULL; it = it->next_busy) {
        leftovers += it->connection == 0 ? it->waiting_count : 0;
    }
    if (leftovers > MAX_LEFTOVER_COMMANDS) {
        players_drop_commands(players, player);
    }
}

void players_drop_commands(struct players *players, struct player *player)
{
    drop_commands(player);
    players_drop_idle(players);
}

void players_drop_idle(struct players *players)
{
    for (struct player **place = &players->busy; *place != NULL;) {
        if ((*place)->waiting_count == 0) {
            *place = (*place)->next_busy;
        } else {
            place = &(*place)->next_busy;
        }
    }
}
