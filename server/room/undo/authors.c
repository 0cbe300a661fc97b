#include "room/undo/authors.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/players/identity.h"

static void add_number(struct authors *authors, size_t *capacity, int number)
{
    authors->numbers = reserve(authors->numbers, capacity, authors->count + 1, sizeof number);
    authors->numbers[authors->count++] = number;
}

static int compare_numbers(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

struct authors authors_of(const struct players *players, const struct restore_request *requests,
                          int count)
{
    struct authors authors = {.name = "that player"};
    size_t capacity = 0;
    const struct player *player = players_find_number(players, requests->player);
    if (player != NULL) {
        memcpy(authors.name, player->name, sizeof authors.name);
    }
    if (player == NULL || !requests->is_of_person) {
        add_number(&authors, &capacity, requests->player);
        for (int i = 1; i < count; i++) {
            add_number(&authors, &capacity, requests[i].player);
        }
        qsort(authors.numbers, authors.count, sizeof *authors.numbers, compare_numbers);
        return authors;
    }
    size_t place = 0;
    for (const struct player *tab; (tab = next_tab(players, player, &place));) {
        add_number(&authors, &capacity, tab->number);
    }
    return authors;
}

void authors_free(struct authors *authors)
{
    free(authors->numbers);
}

int authors_find(const struct authors *authors, int player)
{
    const int *found =
        bsearch(&player, authors->numbers, authors->count, sizeof player, compare_numbers);
    return found != NULL ? (int)(found - authors->numbers) : -1;
}
