/* Finds structs by their first member, in logarithmic time whatever the keys. */
#pragma once

struct map {
    int (*compare)(const void *, const void *);
    void *root;
};

/* An empty map of structs that begin with a char array, or with a uint64_t. */
struct map map_by_name(void);
struct map map_by_number(void);

void *map_find(const struct map *map, const void *key);
void map_add(struct map *map, void *item);
void map_remove(struct map *map, const void *item);
