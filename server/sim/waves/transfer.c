/* Moves whole cells from the columns that have sunk to those that have risen, and out through the
   outlets. Each move is an exchange with empty space, so no matter is made or lost, whatever the
   calculation has said. */
#include "sim/waves/network.h"

enum {
    FRACTIONS = 64,   /* how finely what columns want is told apart */
    HIGHEST_GAS = 32, /* a rising column lifts no more gas than this */
    JET_SCATTER = 3,  /* percent of the speed */
    SPRAY_SCATTER = 10,
    WIDEST_SWERVE = 4, /* how far beside a fountain a cell may appear */
    LONGEST_SPURT = 9, /* how far from an outlet a cell may appear */
};

static const float slack = 0.2F;        /* cells: without it a level surface would shimmer */
static const float spouting_speed = 30; /* the least with which a cell leaves a nozzle */
static const float spraying_speed = 80; /* a surface that rises faster leaves the rest behind */
static const float most_error = 3;      /* cells that a column may be out by */

/* A column or an outlet, with the cells that it is to gain. */
struct site {
    struct column *column;
    struct channel *outlet; /* or NULL */
    float wanted;
    int cells;
    float eastward; /* the speed of its liquid */
    int top_before;
};

struct transfer {
    struct world *world;
    struct site *sites;
    int count;
    uint32_t key;
};

/* What the calculation lost or made, by its limits or by what else moved cells, is shared out. */
static void restore_volume(struct pool *pool)
{
    float excess = 0;
    float surfaces = 0;
    struct column *end = pool->columns.items + pool->columns.count;
    for (struct column *it = pool->columns.items; it < end; it++) {
        excess += it->depth - (float)cells_in(it);
        surfaces += (float)(cells_in(it) > 0 && !is_full(it));
    }
    for (size_t i = 0; i < pool->channels.count; i++) {
        excess += pool->channels.items[i].spilt;
    }
    for (struct column *it = pool->columns.items; it < end; it++) {
        if (cells_in(it) > 0 && !is_full(it)) {
            it->depth = bounded(it->depth - excess / surfaces, 0, room_in(it));
        }
    }
}

static void list_sites(struct transfer *it, struct pool *pool)
{
    struct site *sites = it->sites;
    for (size_t i = 0; i < pool->columns.count; i++) {
        struct column *column = &pool->columns.items[i];
        const float wanted = bounded(column->depth, 0, room_in(column)) - (float)cells_in(column);
        sites[i] = (struct site){.column = column,
                                 .wanted = wanted - 0.9F * bounded(wanted, -slack, slack),
                                 .top_before = column->top};
    }
    it->count = (int)pool->columns.count;
    for (size_t i = 0; i < pool->channels.count; i++) {
        struct channel *channel = &pool->channels.items[i];
        if (channel->to == NONE) {
            sites[it->count++] = (struct site){
                .column = sites[channel->from].column, .outlet = channel, .wanted = channel->spilt};
        } else {
            sites[channel->from].eastward += channel->speed / 2;
            sites[channel->to].eastward += channel->speed / 2;
        }
    }
}

static int rounded_down(float value)
{
    const int whole = (int)value;
    return whole - ((float)whole > value);
}

/* It is 0 only for a site that wants no more at all: a wide pool wants little in each column. */
static int fraction_of(const struct site *site)
{
    const float rest = site->wanted - (float)site->cells;
    return rest <= 0 ? 0 : clamp_int((int)(rest * FRACTIONS), 1, FRACTIONS - 1);
}

/* Rounds what each site wants so that the gains match the losses: the largest fractions go up. */
static void round_to_cells(struct transfer *it)
{
    int counts[FRACTIONS] = {0};
    int total = 0;
    for (struct site *site = it->sites; site < it->sites + it->count; site++) {
        site->cells = rounded_down(site->wanted);
        site->cells += site->outlet != NULL && site->cells < 0;
        counts[fraction_of(site)]++;
        total += site->cells;
    }
    int least = FRACTIONS;
    while (least > 1 && total + counts[least - 1] <= 0) {
        total += counts[--least];
    }
    /* Those on the line take turns. */
    const int start = dice_below(it->key, it->count);
    for (int n = 0; n < it->count; n++) {
        struct site *site = &it->sites[start + n - (start + n >= it->count ? it->count : 0)];
        const int fraction = fraction_of(site);
        const bool is_chosen = least > 1 && fraction == least - 1 && total < 0;
        site->cells += fraction >= least || is_chosen;
        total += is_chosen;
    }
}

static bool is_in_flight(const struct world *world, int x, int y)
{
    return flight_at(&world->thrown, x, y) != NULL;
}

/* The row of a column's highest cell of liquid, or NONE. Another pool may have moved it a little.
 */
static int highest_cell(const struct world *world, const struct column *column)
{
    for (int y = column->top; y < column->bottom; y++) {
        if (grid_material(&world->grid, column->x, y) == column->liquid &&
            !is_in_flight(world, column->x, y)) {
            return y;
        }
    }
    return NONE;
}

static bool can_shift(const struct world *world, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    return material != EMPTY && !is_solid(&world->rules, material) && !is_in_flight(world, x, y);
}

/* Takes the empty cell in row `hole` to row `end`, and so shifts all between by one. Only the ends
   of each layer need to move for that. */
static void move_hole(struct world *world, int x, int hole, int end)
{
    struct grid *grid = &world->grid;
    const int way = end > hole ? 1 : -1;
    for (int y = hole + way; hole != end; y += way) {
        if (y == end || grid_material(grid, x, y) != grid_material(grid, x, y + way)) {
            grid_exchange(grid, x, hole, x, y);
            hole = y;
        }
    }
}

/* Lifts what lies on a column, and tells whether the cell over its liquid is then empty. */
static bool make_room(struct world *world, const struct column *column)
{
    int y = column->top - 1;
    thrown_forget(&world->thrown, column->x, y); /* the surface has come up to meet it */
    for (int gas = 0; gas < HIGHEST_GAS && can_shift(world, column->x, y); y--) {
        gas += is_air(&world->rules, grid_material(&world->grid, column->x, y));
    }
    if (grid_material(&world->grid, column->x, y) != EMPTY) {
        return false;
    }
    move_hole(world, column->x, y, column->top - 1);
    return true;
}

/* Lowers what lay on a cell that has gone. */
static void close_gap(struct world *world, int x, int hole)
{
    int end = hole;
    while (can_shift(world, x, end - 1) &&
           !is_air(&world->rules, grid_material(&world->grid, x, end - 1))) {
        end--;
    }
    move_hole(world, x, hole, end);
}

/* The nearest empty cell in front of an outlet. Its rows take turns. */
static bool find_spurt(const struct transfer *it, const struct site *site, struct point *place)
{
    const struct channel *outlet = site->outlet;
    const int rows = max_int(outlet->sill - max_int(outlet->lintel, site->column->top), 1);
    const int turn = site->cells + dice_below(it->key, rows);
    for (int row = 0; row < rows; row++) {
        for (int far = 1; far <= LONGEST_SPURT; far++) {
            const int x = site->column->x + far * outlet->side;
            const int y = outlet->sill - 1 + (outlet->side == 0 ? far : -((turn + row) % rows));
            const uint8_t material = grid_material(&it->world->grid, x, y);
            if (material == EMPTY) {
                *place = (struct point){(int16_t)x, (int16_t)y};
                return true;
            }
            if (material >= it->world->rules.first_powder) {
                break;
            }
        }
    }
    return false;
}

static bool is_spouting(const struct world *world, const struct column *column)
{
    const struct flight *above = flight_at(&world->thrown, column->x, column->top - 1);
    return above != NULL &&
           (column->is_nozzle || (above->speed[1] < 0 && column->rise > spouting_speed));
}

/* The nearest empty cell in or beside the jet that rises from a column. */
static bool find_gap_in_jet(const struct transfer *it, const struct site *site, struct point *place)
{
    const struct world *world = it->world;
    const int first_side = ((it->key + (uint32_t)site->cells) & 1U) != 0 ? 1 : -1;
    for (int y = site->column->top - 1; y >= site->column->top - LONGEST_SPURT; y--) {
        if (is_solid(&world->rules, grid_material(&world->grid, site->column->x, y))) {
            return false;
        }
        for (int n = 0; n < 2; n++) {
            const int side = n == 0 ? first_side : -first_side;
            int x = site->column->x;
            while (abs(x - site->column->x) < WIDEST_SWERVE &&
                   is_liquid(&world->rules, grid_material(&world->grid, x, y))) {
                x += side;
            }
            if (grid_material(&world->grid, x, y) == EMPTY) {
                *place = (struct point){(int16_t)x, (int16_t)y};
                return true;
            }
        }
    }
    return false;
}

static void launch(const struct transfer *it, struct point at, float vx, float vy,
                   int scatter_percent)
{
    const uint32_t roll = dice_at(it->key, at.x, at.y);
    const float scatter = longer_axis(vx, vy) * (float)scatter_percent / 10000;
    throw_cell(it->world, at.x, at.y, vx + scatter * (float)dice_around(roll, 100),
               vy + scatter * (float)dice_around(roll << 16, 100) / 2);
    held_add(&it->world->held, &it->world->grid, at.x, at.y);
}

/* Moves the cell in row `y` of `giver` to a site, if there is room for it. */
static bool deliver(const struct transfer *it, struct column *giver, int y, struct site *site)
{
    struct column *column = site->column;
    struct channel *outlet = site->outlet;
    struct point place = {column->x, (int16_t)(column->top - 1)};
    if (outlet == NULL && column->top <= column->roof) {
        return false;
    }
    const bool spouts = outlet == NULL && is_spouting(it->world, column);
    if (!(outlet != NULL ? find_spurt(it, site, &place)
          : spouts       ? find_gap_in_jet(it, site, &place)
                         : make_room(it->world, column))) {
        return false;
    }
    thrown_forget(&it->world->thrown, place.x, place.y);
    grid_exchange(&it->world->grid, giver->x, y, place.x, place.y);
    close_gap(it->world, giver->x, y);
    giver->top++;
    if (outlet != NULL) {
        outlet->spilt--;
        launch(it, place, outlet->speed * (float)outlet->side,
               outlet->side == 0 ? outlet->speed : 0, JET_SCATTER);
    } else if (spouts) {
        column->depth--;
        launch(it, place, (float)(place.x - column->x) * column->rise / 40, -column->rise,
               SPRAY_SCATTER);
    } else {
        column->top--;
    }
    return true;
}

/* Both go the same way, so a cell does not travel much further than its liquid has. The last may
   go without, so the way is chosen by lot. */
static void move_cells(const struct transfer *it)
{
    const bool is_eastward = (it->key & 2U) != 0;
    for (int gives = 0, takes = 0; gives < it->count && takes < it->count;) {
        struct site *giver = &it->sites[is_eastward ? gives : it->count - 1 - gives];
        struct site *taker = &it->sites[is_eastward ? takes : it->count - 1 - takes];
        const int y = giver->cells < 0 ? highest_cell(it->world, giver->column) : NONE;
        if (y == NONE) {
            gives++;
        } else if (taker->cells > 0 && deliver(it, giver->column, y, taker)) {
            taker->cells--;
            giver->cells++;
        } else {
            takes++;
        }
    }
}

/* All that has come out of a nozzle flies on by itself, and so do the newest cells of any surface
   that rises fast enough. */
static void spray(const struct transfer *it, const struct site *site)
{
    struct column *column = site->column;
    const int risen =
        column->rise > spraying_speed ? 1 + (int)(column->rise / TICKS_PER_SECOND) : 0;
    const int end =
        column->is_nozzle ? column->rim : min_int(site->top_before, column->top + risen);
    for (; column->top < end && cells_in(column) > 1; column->top++) {
        launch(it, (struct point){column->x, column->top}, column->is_nozzle ? 0 : site->eastward,
               -bounded(column->rise, spouting_speed, MAX_WAVE_SPEED), SPRAY_SCATTER);
        column->depth--;
    }
}

static void plug(struct world *world, const struct pool *pool, const struct channel *channel)
{
    const struct column *column = &pool->columns.items[channel->from];
    if (channel->to != NONE && !is_full(column)) {
        column = &pool->columns.items[channel->to];
    }
    for (int y = channel->lintel; y < channel->sill; y++) {
        if (grid_material(&world->grid, column->x, y) == column->liquid) {
            held_add(&world->held, &world->grid, column->x, y);
        }
    }
}

void pool_transfer(struct world *world, struct pool *pool, struct scratch *scratch)
{
    const struct column *first = pool->columns.items;
    struct transfer it = {
        .world = world,
        .sites =
            scratch_of(scratch, (pool->columns.count + pool->channels.count) * sizeof *it.sites),
        .key = dice_at(dice_key(world->seed, world->age, PURPOSE_WAVE), first->x, first->bottom),
    };
    restore_volume(pool);
    list_sites(&it, pool);
    round_to_cells(&it);
    move_cells(&it);
    for (size_t i = 0; i < pool->columns.count; i++) {
        struct column *column = &pool->columns.items[i];
        const float cells = (float)cells_in(column);
        column->depth = bounded(column->depth, cells - most_error, cells + most_error);
        if (column->load == 0) {
            spray(&it, &it.sites[i]);
        }
    }
    for (size_t i = 0; i < pool->channels.count; i++) {
        struct channel *channel = &pool->channels.items[i];
        channel->spilt = bounded(channel->spilt, -1, most_error);
        if (channel->is_plugged) {
            plug(world, pool, channel);
        }
    }
}
