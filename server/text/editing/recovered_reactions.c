/* A table has a row for each pair of materials that react, and nothing of the tags and reactions
   that those came from. They are found by trial: the pack so far is compiled, and its rows are
   held against the table's. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "sim/dice.h"
#include "text/editing/recovery.h"
#include "text/pack.h"

/* Those that classic reacts to. `organic` does all that `soluble` does, so it is tried first. */
static const char *const tags[] = {"hot",     "molten",  "wet",  "frozen",
                                   "organic", "soluble", "soft", "soil"};

/* A row counts for both of its materials, by their ids in the table, and for TOTAL. */
enum { TOTAL = MATERIAL_IDS };

struct trial {
    int false_rows[MATERIAL_IDS + 1]; /* the pack's, that the table lacks */
    int true_rows[MATERIAL_IDS + 1];
    bool is_explained[MAX_REACTIONS]; /* by the table's rows */
};

static bool does_the_same(const struct rules *rules, const struct reaction *it,
                          const struct rules *others, const struct reaction *other)
{
    return it->sides == other->sides && it->chance == other->chance &&
           it->stalk_height == other->stalk_height &&
           strcmp(rules->materials[it->grows].name, others->materials[other->grows].name) == 0 &&
           outcomes_match(rules, it->self_becomes, others, other->self_becomes) &&
           outcomes_match(rules, it->other_becomes, others, other->other_becomes);
}

/* The table's first unexplained row for a pair that does as `like` of table `others`, or -1. */
static int find_row(const struct rules *rules, const struct trial *trial, int self, int other,
                    const struct rules *others, const struct reaction *like)
{
    for (int i = rules->first_reaction[self][other] - 1;
         i >= 0 && i < rules->reaction_count && rules->reactions[i].self == self &&
         rules->reactions[i].other == other;
         i++) {
        if (!trial->is_explained[i] && does_the_same(rules, &rules->reactions[i], others, like)) {
            return i;
        }
    }
    return -1;
}

/* False if the pack does not compile. */
static bool try_pack(const struct recovery *it, struct trial *trial)
{
    struct error error;
    struct rules *tried = pack_compile(it->pack, &error);
    *trial = (struct trial){0};
    if (tried == NULL) {
        return false;
    }
    int ids[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const int found = rules_find(it->rules, tried->materials[id].name);
        ids[id] = found != NO_MATERIAL ? found : EMPTY;
    }
    for (int i = 0; i < tried->reaction_count; i++) {
        const struct reaction *row = &tried->reactions[i];
        const int found = find_row(it->rules, trial, ids[row->self], ids[row->other], tried, row);
        int *counts = found >= 0 ? trial->true_rows : trial->false_rows;
        counts[ids[row->self]]++;
        counts[ids[row->other]]++;
        counts[TOTAL]++;
        if (found >= 0) {
            trial->is_explained[found] = true;
        }
    }
    free(tried);
    return true;
}

/* A copy of the material's tags or reactions so far, as a list. */
static cJSON *copy_list(const struct recovery *it, int id, const char *key)
{
    const cJSON *own = json_member(own_entry(it, id), key);
    const cJSON *value = own != NULL ? own : json_member(base_entry(it, id), key);
    if (cJSON_IsArray(value)) {
        return cJSON_Duplicate(value, true);
    }
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, cJSON_Duplicate(value, true));
    return list;
}

/* Takes each item out of the list if that does away with false rows. */
static void prune(struct recovery *it, int id, const char *key, bool may_lose, struct trial *best)
{
    cJSON *entry = own_entry(it, id);
    for (int i = 0; best->false_rows[id] > 0; i++) {
        cJSON *list = copy_list(it, id, key);
        if (i >= cJSON_GetArraySize(list)) {
            cJSON_Delete(list);
            return;
        }
        cJSON_DeleteItemFromArray(list, i);
        cJSON *before = cJSON_DetachItemFromObject(entry, key);
        cJSON_AddItemToObject(entry, key, list);
        struct trial trial;
        if (try_pack(it, &trial) && trial.false_rows[TOTAL] < best->false_rows[TOTAL] &&
            (may_lose || trial.true_rows[TOTAL] == best->true_rows[TOTAL])) {
            *best = trial;
            cJSON_Delete(before);
            i--;
        } else {
            cJSON_DeleteItemFromObject(entry, key);
            cJSON_AddItemToObject(entry, key, before);
        }
    }
}

/* What the pack took from the base's materials. True rows that go too are put back later. */
static void prune_base(struct recovery *it, struct trial *best)
{
    static const struct {
        const char *key;
        bool may_lose;
    } passes[] = {{"reactions", false}, {"tags", false}, {"reactions", true}};
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        for (int id = 0; id < MATERIAL_IDS; id++) {
            if (is_plain(it->rules, id)) {
                prune(it, id, passes[i].key, passes[i].may_lose, best);
            }
        }
    }
}

static bool is_added(const struct recovery *it, int id)
{
    return is_plain(it->rules, id) && base_entry(it, id) == NULL;
}

/* Added materials have no reactions yet, and so do not disturb each other's trials. */
static void try_tag(struct recovery *it, const char *tag, struct trial *best)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (is_added(it, id)) {
            cJSON *list = copy_list(it, id, "tags");
            cJSON_InsertItemInArray(list, 0, cJSON_CreateString(tag));
            json_set(own_entry(it, id), "tags", list);
        }
    }
    struct trial trial;
    try_pack(it, &trial);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (is_added(it, id) && (trial.false_rows[id] > best->false_rows[id] ||
                                 trial.true_rows[id] <= best->true_rows[id])) {
            cJSON *list = cJSON_GetObjectItem(own_entry(it, id), "tags");
            cJSON_DeleteItemFromArray(list, 0);
            if (list->child == NULL) {
                cJSON_DeleteItemFromObject(own_entry(it, id), "tags");
            }
        }
    }
    try_pack(it, best);
}

static int plain_of(const struct rules *rules, int id)
{
    const int parent = rules_find(rules, rules->materials[id].variant_of);
    return parent != NO_MATERIAL && is_plain(rules, parent) ? parent : id;
}

static int index_of_name(const cJSON *names, const char *name)
{
    int index = 0;
    for (const cJSON *it = names->child; it != NULL; it = it->next, index++) {
        if (strcmp(it->valuestring, name) == 0) {
            return index;
        }
    }
    return -1;
}

/* With an empty list under `key`, for those that it reacts with. */
static cJSON *reaction_to_json(const struct rules *rules, struct reaction it, const char *key)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddArrayToObject(json, key);
    cJSON *sides = it.sides != SIDE_ALL ? cJSON_AddArrayToObject(json, "sides") : NULL;
    for (int bit = 0; sides != NULL && bit < SIDE_COUNT; bit++) {
        if ((it.sides >> bit & 1) != 0) {
            cJSON_AddItemToArray(sides, cJSON_CreateString(side_names[bit]));
        }
    }
    if (it.chance != CERTAIN) {
        cJSON_AddItemToObject(json, "chance", chance_to_json(it.chance));
    }
    if (it.self_becomes.chance > 0) {
        cJSON_AddItemToObject(json, "becomes", outcome_to_json(rules, it.self_becomes));
    }
    if (it.other_becomes.chance > 0) {
        cJSON_AddItemToObject(json, "other_becomes", outcome_to_json(rules, it.other_becomes));
    }
    if (it.grows != EMPTY) {
        cJSON_AddStringToObject(json, "grows", rules->materials[it.grows].name);
        cJSON_AddNumberToObject(json, "height", it.stalk_height);
    }
    return json;
}

static bool differ_only_in_names(const cJSON *reaction, const cJSON *other)
{
    const cJSON *a = reaction->child;
    const cJSON *b = other->child;
    while (a != NULL && b != NULL && strcmp(a->string, b->string) == 0 &&
           (a == reaction->child || cJSON_Compare(a, b, true))) {
        a = a->next;
        b = b->next;
    }
    return a == NULL && b == NULL;
}

/* Takes the reaction. It joins one like it, unless that would put a pair's rows out of order. */
static void add_reaction(cJSON *list, cJSON *reaction, const char *partner)
{
    cJSON *like = NULL;
    for (cJSON *it = list->child; it != NULL; it = it->next) {
        if (index_of_name(it->child, partner) >= 0) {
            like = NULL;
        } else if (like == NULL && differ_only_in_names(it, reaction)) {
            like = it;
        }
    }
    if (like == NULL) {
        cJSON_AddItemToArray(list, like = reaction);
    } else {
        cJSON_Delete(reaction);
    }
    cJSON_AddItemToArray(like->child, cJSON_CreateString(partner));
}

/* How likely it is that the pack gave a material reactions. */
static int claim_of(const struct recovery *it, int id)
{
    if (is_added(it, id)) {
        return 2;
    }
    return json_member(own_entry(it, id), "reactions") != NULL;
}

/* A variant's row is left out if it follows from its plain material's. */
static void add_row(const struct recovery *it, const struct trial *trial,
                    const struct reaction *row, cJSON **lists)
{
    const struct rules *rules = it->rules;
    const int self = plain_of(rules, row->self);
    const int other = plain_of(rules, row->other);
    if ((self != row->self && find_row(rules, trial, self, row->other, rules, row) >= 0) ||
        (other != row->other && find_row(rules, trial, row->self, other, rules, row) >= 0)) {
        return;
    }
    const bool may_turn =
        row->grows == EMPTY && other == row->other && other != EMPTY && other != rules->wall;
    const bool is_tagged = json_member(own_entry(it, self), "tags") != NULL;
    const bool is_passive =
        may_turn && (self != row->self || claim_of(it, other) > claim_of(it, self) ||
                     (is_tagged && is_added(it, other)));
    const struct reaction seen = is_passive ? turned_round(*row) : *row;
    cJSON **list = &lists[seen.self];
    *list = *list != NULL ? *list : cJSON_CreateArray();
    add_reaction(*list, reaction_to_json(rules, seen, is_passive ? "touched_by" : "touches"),
                 rules->materials[seen.other].name);
}

/* The names of the materials that have the tag. */
static cJSON *tagged(const struct recovery *it, const char *tag)
{
    cJSON *names = cJSON_CreateArray();
    for (int id = 0; id < MATERIAL_IDS; id++) {
        cJSON *list = is_plain(it->rules, id) ? copy_list(it, id, "tags") : NULL;
        if (list != NULL && index_of_name(list, tag) >= 0) {
            cJSON_AddItemToArray(names, cJSON_CreateString(it->rules->materials[id].name));
        }
        cJSON_Delete(list);
    }
    return names;
}

/* A tag says in one word what the pack will have said, and takes in another base's materials. */
static void put_tag_for_members(cJSON *names, const char *tag, const cJSON *members)
{
    bool has_all = members->child != NULL;
    for (const cJSON *it = members->child; it != NULL; it = it->next) {
        has_all &= index_of_name(names, it->valuestring) >= 0;
    }
    if (has_all) {
        for (const cJSON *it = members->child; it != NULL; it = it->next) {
            cJSON_DeleteItemFromArray(names, index_of_name(names, it->valuestring));
        }
        char word[MATERIAL_NAME_SIZE];
        snprintf(word, sizeof word, "#%s", tag);
        cJSON_AddItemToArray(names, cJSON_CreateString(word));
    }
}

static void use_tags(const struct recovery *it, cJSON **lists)
{
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        cJSON *members = tagged(it, tags[i]);
        for (int id = 0; id < MATERIAL_IDS; id++) {
            const cJSON *reaction = NULL;
            cJSON_ArrayForEach (reaction, lists[id]) {
                put_tag_for_members(reaction->child, tags[i], members);
            }
        }
        cJSON_Delete(members);
    }
}

static void add_unexplained(struct recovery *it, const struct trial *trial)
{
    cJSON *lists[MATERIAL_IDS] = {NULL};
    for (int i = 0; i < it->rules->reaction_count; i++) {
        if (!trial->is_explained[i]) {
            add_row(it, trial, &it->rules->reactions[i], lists);
        }
    }
    use_tags(it, lists);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (lists[id] != NULL && is_plain(it->rules, id)) {
            cJSON *all = copy_list(it, id, "reactions");
            while (lists[id]->child != NULL) {
                cJSON_AddItemToArray(all, cJSON_DetachItemFromArray(lists[id], 0));
            }
            json_set(own_entry(it, id), "reactions", all);
        }
        cJSON_Delete(lists[id]);
    }
}

void recover_reactions(struct recovery *it)
{
    struct trial best;
    if (!try_pack(it, &best)) {
        return; /* no pack gave this table */
    }
    prune_base(it, &best);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        try_tag(it, tags[i], &best);
    }
    add_unexplained(it, &best);
}
