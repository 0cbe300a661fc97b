/* Finds structs by their first member, in logarithmic time whatever the keys. */
#pragma once

struct table {
    int (*compare)(const void *, const void *);
    void *root;
};

/* An empty table of structs that begin with a char array, or with a uint64_t. */
struct table table_by_name(void);
struct table table_by_number(void);

void *table_find(const struct table *table, const void *key);
void table_add(struct table *table, void *item);
void table_remove(struct table *table, const void *item);
