#include "room/moderation/roster.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/players/identity.h"
#include "room/players/rate_limits.h"
#include "text/list_sizes.h"
#include "text/text_search.h"

/* One player, or all of a person's. */
struct row {
    uint64_t person;
    int number;                 /* the highest */
    const struct player *shown; /* the newest that is here, or else the newest */
    bool is_banned;
    bool is_address_banned;
};

static struct row row_of(const struct player *player)
{
    return (struct row){person_id(player), player->number, player, player->profile.is_banned,
                        player->profile.is_address_banned};
}

static void add_newer_tab(struct row *row, const struct player *tab)
{
    row->number = tab->number;
    if (tab->connection != 0 || row->shown->connection == 0) {
        row->shown = tab;
    }
    row->is_banned |= tab->profile.is_banned;
    row->is_address_banned |= tab->profile.is_address_banned;
}

static void describe_row(cJSON *json, struct row row)
{
    const struct player *player = row.shown;
    json_add_integer(json, "player", row.number);
    add_person_id(json, player);
    cJSON_AddStringToObject(json, "name", player->name);
    cJSON_AddStringToObject(json, "role", role_names[player_role(player)]);
    cJSON_AddBoolToObject(json, "chosen", player->profile.is_chosen);
    cJSON_AddBoolToObject(json, "muted", player->profile.is_muted);
    cJSON_AddBoolToObject(json, "present", player->connection != 0);
    cJSON_AddBoolToObject(json, "owner", player->profile.is_owner);
    cJSON_AddBoolToObject(json, "banned", row.is_banned);
    cJSON_AddBoolToObject(json, "address_banned", row.is_address_banned);
}

void describe_player(cJSON *json, const struct player *player)
{
    describe_row(json, row_of(player));
}

void describe_person(cJSON *json, const struct players *players, const struct player *player)
{
    size_t place = 0;
    struct row row = row_of(next_tab(players, player, &place));
    for (const struct player *tab; (tab = next_tab(players, player, &place));) {
        add_newer_tab(&row, tab);
    }
    describe_row(json, row);
}

static int compare_numbers(const void *first, const void *second)
{
    return ((const struct row *)first)->number - ((const struct row *)second)->number;
}

static int compare_people(const void *first, const void *second)
{
    const struct row *a = first;
    const struct row *b = second;
    if (a->person == b->person) {
        return compare_numbers(a, b);
    }
    return a->person < b->person ? -1 : 1;
}

/* Leaves one row for each person, in order of number, and gives their count. */
static size_t merge_tabs(struct row *rows, size_t count)
{
    qsort(rows, count, sizeof *rows, compare_people);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && rows[i].person != 0 && rows[i].person == rows[kept - 1].person) {
            add_newer_tab(&rows[kept - 1], rows[i].shown);
        } else {
            rows[kept++] = rows[i];
        }
    }
    qsort(rows, kept, sizeof *rows, compare_numbers);
    return kept;
}

bool roster_answer(struct room_context *context, const struct players *players,
                   const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "search", "banned", "before", "people", NULL};
    const char *search = "";
    bool wants_banned = false;
    bool wants_people = false;
    int before = INT_MAX;
    if (!json_only_keys(input->json, keys, error) ||
        !json_string(input->json, "search", PLAYER_NAME_SIZE - 1, &search, error) ||
        !json_bool(input->json, "banned", &wants_banned, error) ||
        !json_bool(input->json, "people", &wants_people, error) ||
        !json_int(input->json, "before", 1, INT_MAX, &before, error) ||
        !check_question(context, input->sender, error)) {
        return false;
    }
    pay_for_question(context, input->sender, (int64_t)players->known_count);
    struct row *rows = allocate(players->known_count, sizeof *rows);
    for (size_t i = 0; i < players->known_count; i++) {
        rows[i] = row_of(players->known[i]);
    }
    const size_t count =
        wants_people ? merge_tabs(rows, players->known_count) : players->known_count;
    cJSON *json = text_answer("roster", input->seq);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    char *folded = text_fold(search);
    int total = 0;
    int in_range = 0;
    for (size_t i = count; i-- > 0;) {
        if ((wants_banned && !rows[i].is_banned) || !text_holds(rows[i].shown->name, folded)) {
            continue;
        }
        total++;
        if (rows[i].number < before && ++in_range <= ROSTER_PAGE_PLAYERS) {
            cJSON *entry = cJSON_CreateObject();
            describe_row(entry, rows[i]);
            cJSON_AddItemToArray(list, entry);
        }
    }
    free(folded);
    free(rows);
    json_add_integer(json, "total", total);
    cJSON_AddBoolToObject(json, "more", in_range > ROSTER_PAGE_PLAYERS);
    send_text(context, input->sender->connection, json);
    return true;
}
