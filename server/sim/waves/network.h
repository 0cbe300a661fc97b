/* The liquids of a world as one step of the waves sees them. Heights are in cells and count
   upwards, so the top edge of row y is at -y. */
#pragma once

#include "sim/plane.h"
#include "sim/state.h"

enum {
    NONE = -1,             /* as an index */
    DEEPEST_INERTIA = 100, /* cells: no more of a column moves with its surface */
    MOST_BAND = 12,    /* a channel between columns further apart in their pool's order is shut */
    WIDEST_PIPE = 24,  /* through a wider mouth, air gets in and the liquid falls out */
    TALLEST_PIPE = 12, /* the same, of an opening in the side */
    FULL_DROP = 12,    /* cells: liquid that drops less lands more gently */
};

/* An unbroken stack of one liquid, or a dry place that it could run to. Grains that sink through it
   and bubbles that rise count as part of it. */
struct column {
    int16_t x;
    int16_t roof;   /* the highest row that it could fill */
    int16_t top;    /* its liquid fills the rows from this one */
    int16_t bottom; /* up to, not including, this one */
    uint8_t liquid;
    bool is_over_mouth; /* it stands in the open lower end of a pipe */
    bool is_layered;    /* another liquid lies on it or under it */
    bool is_aired;      /* it has a surface, however near its roof, for as long as it sinks */
    bool is_nozzle;     /* pressure drives it out of the upper end of a pipe */
    bool is_drowned;    /* it would be one, but for the liquid round it */
    bool is_topped_up;  /* a mouth higher up in its pipe pours onto it */
    int16_t rim;        /* the last row of that pipe */
    uint8_t reach;      /* how many dry columns its liquid may still cross in this step */
    int16_t wetted_top; /* the highest row at which it may */
    float load;         /* what presses on its surface, as a depth of its own liquid */

    float depth; /* its cells, and a fraction */
    float rise;  /* the speed of its surface */
    float eastward_push;
    float downward_push;

    int next_at_x;
    int pool; /* towards the first column of its pool */
    int next_in_pool;
    int first_channel; /* of the pool, in its first column */
    int last_in_pool;  /* likewise */
    int rank;          /* its place in the pool */
};

/* An opening from a column to its eastern neighbour, or an outlet from it into the air. */
struct channel {
    int from;
    int to;          /* NONE for an outlet */
    int8_t side;     /* the way from `from`: -1, 1, or 0 for down */
    int16_t lintel;  /* it spans the rows from this one */
    int16_t sill;    /* up to, not including, this one */
    float speed;     /* away from `from` */
    float spilt;     /* outlets: what has left, and is not yet a cell in the air */
    bool is_plugged; /* it keeps the air out of a full pipe */
    int next_in_pool;
};

struct columns {
    struct column *items;
    size_t count;
    size_t capacity;
};

struct channels {
    struct channel *items;
    size_t count;
    size_t capacity;
};

/* Columns that channels join. They run from west to east, and channels index them. */
struct pool {
    struct columns columns;
    struct channels channels;
};

/* What a pool's calculations need for the time being. */
struct scratch {
    void *memory;
    size_t capacity;
};

/* What the last look found in a strip of regions. */
struct strip {
    struct columns columns;
    struct currents landings;
    struct row_range rows; /* the others were empty, and have not changed since */
    bool has_layers;
    int cells;  /* in the columns */
    int grains; /* about so many of those are sinking through them */
};

struct network {
    struct strip strips[MAX_SIDE / REGION_WIDTH];
    uint64_t stale_strips;
    struct columns columns;
    struct channels channels;
    int *first_at_x; /* of columns */
    int (*first_current_at_x)[CURRENT_KIND_COUNT];
    int *next_current;
    size_t next_current_capacity;
    struct currents before; /* as the step found them */
    struct pool pool;
    struct scratch scratch;
    uint8_t *lifted; /* the materials of the thrown cells, while they are out of the way */
    size_t lifted_capacity;
};

static inline struct column *add_column(struct columns *list, const struct column *column)
{
    if (list->count == list->capacity) {
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *column);
    }
    list->items[list->count] = *column;
    return &list->items[list->count++];
}

static inline void add_channel(struct channels *list, struct channel channel)
{
    if (list->count == list->capacity) {
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof channel);
    }
    list->items[list->count++] = channel;
}

static inline void *scratch_of(struct scratch *scratch, size_t size)
{
    scratch->memory = reserve(scratch->memory, &scratch->capacity, size + 1, 1);
    return scratch->memory;
}

static inline int cells_in(const struct column *column)
{
    return column->bottom - column->top;
}

static inline float room_in(const struct column *column)
{
    return (float)(column->bottom - column->roof);
}

static inline float surface_of(const struct column *column)
{
    return column->depth - (float)column->bottom;
}

/* A full column has no surface, and takes whatever pressure keeps it full. */
static inline bool is_full(const struct column *column)
{
    return !column->is_aired && column->depth > room_in(column) - 0.25F;
}

/* Of a pool's surfaces, with their loads. */
static inline float highest_level(const struct pool *pool)
{
    float highest = -MAX_SIDE;
    for (size_t i = 0; i < pool->columns.count; i++) {
        const struct column *it = &pool->columns.items[i];
        const float level = surface_of(it) + it->load;
        highest = cells_in(it) > 0 && !is_full(it) && level > highest ? level : highest;
    }
    return highest;
}

/* Whether solids lie close to both sides of a cell. */
static inline bool is_in_a_pipe(const struct world *world, int x, int y)
{
    const uint8_t *cell = &world->grid.materials[grid_index(&world->grid, x, y)];
    int west = 0;
    int east = 0;
    while (west <= WIDEST_PIPE && !is_solid(&world->rules, cell[-west])) {
        west++;
    }
    while (west + east <= WIDEST_PIPE && !is_solid(&world->rules, cell[east])) {
        east++;
    }
    return is_solid(&world->rules, cell[-west]) && is_solid(&world->rules, cell[east]);
}

/* columns.c. Finds the wet columns of one strip of regions, unless there are over `most`. */
bool find_columns(const struct world *world, int strip, size_t most, struct strip *found);

/* network.c. Lists the strips' columns, adds dry ones and channels, and groups them into pools. */
void network_join(const struct world *world, struct network *network);

/* The column whose liquid is at a cell, or NULL. */
struct column *network_column_at(const struct network *network, int x, int y);

/* currents.c. The first begins a step's list; the others find what the last step left. */
void currents_begin_step(struct waves *waves, int width);
bool column_resume(const struct network *network, struct column *column);
void channel_resume(const struct network *network, const struct column *from,
                    struct channel *channel);
void currents_add(struct currents *currents, struct current current);
void currents_keep_landing(struct waves *waves, struct current landing);
void currents_keep(struct currents *currents, const struct pool *pool);

/* nozzles.c. Finds them, and shuts the channels by which they would spill. */
void pool_find_nozzles(const struct world *world, struct pool *pool);

/* surge.c. Takes the pool's depths and speeds one step on. */
void pool_surge(const struct world *world, struct pool *pool, struct scratch *scratch);

/* transfer.c. Moves whole cells to match them. */
void pool_transfer(struct world *world, struct pool *pool, struct scratch *scratch);
