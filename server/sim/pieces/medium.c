/* What loose matter does to a piece: liquids lift it and hold it back, and a load weighs on it.

   Lift follows Archimedes, row by row. A row is under the surface if there is liquid beyond its
   ends, and then all between them that is not liquid is displaced, the air in a hull too. */
#include "sim/pieces/piece.h"

enum {
    SAMPLES = 3,         /* cells beyond a row's end that tell whether it is wet */
    WIDEST_JAM = 96,     /* how far past other pieces to look for them */
    HIGHEST_LOAD = 128,  /* cells */
    WIDEST_LOAD_GAP = 2, /* a load follows a sinking piece a step late */
    WAVE_WIDTH = 10,     /* columns on each side that a plunging piece pushes away */
};

static const float air_spin_drag = 0.05F; /* a second: an axle does not spin for ever */
static const float liquid_drag = 2.5F;    /* a second, for a piece as dense as the liquid */
static const float form_drag = 0.4F;      /* times its speed over its radius */
static const float added_mass = 0.4F;     /* of the displaced liquid, which moves with it */
static const float tossing_speed = 35;    /* cells a second: a faster rise throws the load */
static const float bobbing_drag = 1.4F;   /* times its rate of bobbing; at 2 it would not bob */
static const float slamming_drag = 0.5F;  /* times its speed and its waterline, over its mass */
static const float plunging_speed = 40;   /* cells a second: a faster one sends out a wave */

/* One end of a row. */
struct shore {
    bool is_known; /* false against a wall or a heap */
    float density; /* of the liquid there, times the share of the samples that have it */
    int flow;
};

struct row {
    int first;
    int last;
    struct shore west;
    struct shore east;
};

/* Masses times gravity would be forces. */
struct forces {
    const struct piece *piece;
    struct place net; /* as a mass, downwards and eastwards */
    float moment;
    float carried; /* the mass and inertia of the load */
    float carried_inertia;
    float displaced;
    int least_flow;
    const struct row *top_wet_row; /* or NULL */
    int top_wet_y;
    float waterline; /* the mass that it would displace by sinking one cell more */
};

static void add_force(struct forces *it, int x, int y, struct place force)
{
    it->net = plus(it->net, force);
    it->moment += cross(minus((struct place){(float)x, (float)y}, it->piece->drawn.at), force);
}

/* Liquid that lies over the piece may be only a puddle on it, so what counts is further out. */
static struct shore look_beyond(const struct world *world, struct area box, const int *bottoms,
                                int x, int y, int side)
{
    const struct rules *rules = &world->rules;
    do {
        x += side;
    } while (area_contains(box, x, y) && bottoms[x - box.x] > y &&
             is_liquid(rules, grid_material(&world->grid, x, y)));
    const uint16_t *owners = owner_at(&world->pieces, 0, y);
    const int end = clamp_int(x + side * WIDEST_JAM, -1, world->grid.width);
    while (x != end && owners[x] != 0) {
        x += side;
    }
    struct shore it = {.flow = 100};
    int count = 0;
    for (; count < SAMPLES; count++, x += side) {
        const uint8_t material = grid_material(&world->grid, x, y);
        if (material >= rules->first_powder) {
            break;
        }
        if (is_liquid(rules, material) && !is_air(rules, grid_material(&world->grid, x, y + 1)) &&
            !is_air(rules, grid_material(&world->grid, x, min_int(y + 2, world->grid.height))) &&
            flight_at(&world->thrown, x, y) == NULL) {
            it.density += (float)mass_of(rules, material);
            it.flow = rules->behaviours[material].flow;
        }
    }
    it.is_known = count > 0;
    it.density /= (float)max_int(count, 1);
    return it;
}

/* A row of the box may have no cell. Ends that tell nothing go by the other end, or the row above.
 */
static struct row *find_rows(const struct world *world, const struct piece *piece)
{
    const struct area box = piece->box;
    struct row *rows = allocate((size_t)box.height, sizeof *rows);
    for (int i = 0; i < box.height; i++) {
        rows[i] = (struct row){.first = MAX_SIDE, .last = -1};
    }
    int *bottoms = allocate((size_t)box.width, sizeof *bottoms);
    for (int i = 0; i < piece->cell_count; i++) {
        const struct point at = piece->cells[i].at;
        struct row *row = &rows[at.y - box.y];
        bottoms[at.x - box.x] = max_int(bottoms[at.x - box.x], at.y);
        row->first = min_int(row->first, at.x);
        row->last = max_int(row->last, at.x);
    }
    struct shore above = {.flow = 100};
    for (int i = 0; i < box.height; i++) {
        struct row *row = &rows[i];
        if (row->first <= row->last) {
            const struct shore west = look_beyond(world, box, bottoms, row->first, box.y + i, -1);
            const struct shore east = look_beyond(world, box, bottoms, row->last, box.y + i, 1);
            row->west = west.is_known ? west : east.is_known ? east : above;
            row->east = east.is_known ? east : row->west;
            above = row->west;
        }
    }
    free(bottoms);
    return rows;
}

static float density_at(const struct row *row, int x)
{
    const float share =
        bounded(((float)(x - row->first) + 0.5F) / (float)(row->last - row->first + 1), 0, 1);
    return row->west.density + (row->east.density - row->west.density) * share;
}

/* Lifts the stretch from `first` up to the piece's next cell, and gives where that is. Where liquid
   has got in, only air still displaces any. */
static int lift_hollow(const struct world *world, struct forces *it, const struct row *row, int y,
                       int first)
{
    bool is_flooded = false;
    bool has_ground = false;
    int end = first;
    for (; *owner_at(&world->pieces, end, y) != it->piece->tag; end++) {
        const uint8_t material = grid_material(&world->grid, end, y);
        is_flooded |= is_liquid(&world->rules, material);
        has_ground |= is_solid(&world->rules, material) && *owner_at(&world->pieces, end, y) == 0;
    }
    for (int x = first; x < end && !has_ground; x++) {
        if (!is_flooded || is_air(&world->rules, grid_material(&world->grid, x, y))) {
            add_force(it, x, y, (struct place){0, -density_at(row, x)});
            it->displaced += density_at(row, x);
        }
    }
    return end;
}

/* Its cells are where its pose is only to the nearest cell, and this makes up the difference.
   Without it lift would come in steps, and nothing would come to rest afloat. */
static void lift_waterline(struct forces *it, const struct row *row, int y)
{
    const struct piece *piece = it->piece;
    const float tilt = piece->drawn.cos * piece->pose.sin - piece->drawn.sin * piece->pose.cos;
    for (int x = row->first; x <= row->last; x++) {
        const float lower =
            piece->pose.at.y - piece->drawn.at.y + tilt * ((float)x - piece->drawn.at.x);
        add_force(it, x, y, (struct place){0, -density_at(row, x) * bounded(lower, -1, 1)});
        it->waterline += density_at(row, x);
    }
}

/* Whether the surface is level with a piece's top row. */
static bool is_awash(const struct world *world, const struct row *row, int y)
{
    return is_air(&world->rules, grid_material(&world->grid, row->first - 1, y - 1)) ||
           is_air(&world->rules, grid_material(&world->grid, row->last + 1, y - 1));
}

static void lift(const struct world *world, struct forces *it, const struct row *rows)
{
    const struct area box = it->piece->box;
    float thrust = 0; /* the pressure on its west side, less that on its east */
    for (int i = 0; i < box.height; i++) {
        const struct row *row = &rows[i];
        const int y = box.y + i;
        const bool is_wet = row->west.density + row->east.density > 0;
        for (int x = row->first; x <= row->last && is_wet; x++) {
            if (*owner_at(&world->pieces, x, y) != it->piece->tag) {
                x = lift_hollow(world, it, row, y, x);
            }
            add_force(it, x, y, (struct place){0, -density_at(row, x)});
            it->displaced += density_at(row, x);
        }
        if (is_wet) {
            thrust += row->west.density - row->east.density;
            add_force(it, row->first, y, (struct place){thrust, 0});
            it->least_flow = min_int(it->least_flow, min_int(row->west.flow, row->east.flow));
        }
        if (is_wet && it->top_wet_row == NULL) {
            it->top_wet_row = row;
            it->top_wet_y = y;
            if (i > 0 || is_awash(world, row, y)) {
                lift_waterline(it, row, y);
            }
        }
    }
}

/* What lies on one cell. Liquid that is under the surface round the piece weighs nothing. */
static void carry_column(struct world *world, struct forces *it, const struct row *rows,
                         struct point cell)
{
    const struct piece *piece = it->piece;
    const struct place velocity = piece_velocity_at(piece, place_of(cell));
    int gap = 0;
    for (int y = cell.y - 1; y >= cell.y - HIGHEST_LOAD && gap <= WIDEST_LOAD_GAP; y--) {
        const uint8_t material = grid_material(&world->grid, cell.x, y);
        if (is_solid(&world->rules, material)) {
            return;
        }
        if (is_air(&world->rules, material) || flight_at(&world->thrown, cell.x, y) != NULL) {
            gap++;
            continue;
        }
        const struct row *row = &rows[max_int(y - piece->box.y, 0)];
        const bool is_wet = is_liquid(&world->rules, material);
        if (is_wet && row->west.density > 0 && row->east.density > 0) {
            return;
        }
        const float mass = (float)mass_of(&world->rules, material);
        const float arm = (float)cell.x - piece->drawn.at.x;
        add_force(
            it, cell.x, y,
            (struct place){0, bounded(mass - (is_wet ? density_at(row, cell.x) : 0), 0, mass)});
        it->carried += mass;
        it->carried_inertia += mass * arm * arm;
        if (velocity.y < -tossing_speed && it->displaced == 0) {
            throw_cell(world, cell.x, y, velocity.x, velocity.y);
        }
    }
}

static void carry_load(struct world *world, struct forces *it, const struct row *rows)
{
    for (int i = 0; i < it->piece->cell_count; i++) {
        const struct point at = it->piece->cells[i].at;
        if (!is_solid(&world->rules, grid_material(&world->grid, at.x, at.y - 1))) {
            carry_column(world, it, rows, at);
        }
    }
}

static struct place drift_beside(struct world *world, const struct forces *it)
{
    const struct row *row = it->top_wet_row;
    return times(plus(drift_at(world, row->first - SAMPLES, it->top_wet_y),
                      drift_at(world, row->last + SAMPLES - 1, it->top_wet_y)),
                 0.5F);
}

/* The momentum that the surface takes from a piece goes outwards, half to each side. */
static void send_wave(struct world *world, const struct forces *it, float momentum)
{
    const struct row *row = it->top_wet_row;
    const float push = momentum / (row->west.density + row->east.density) / WAVE_WIDTH;
    for (int n = 1; n <= WAVE_WIDTH; n++) {
        if (row->first - n >= 0) {
            waves_push(&world->waves, row->first - n, it->top_wet_y + SAMPLES, -push, 0);
        }
        if (row->last + n < world->grid.width) {
            waves_push(&world->waves, row->last + n, it->top_wet_y + SAMPLES, push, 0);
        }
    }
}

/* Drag pulls its velocity towards the liquid's. At the surface it also makes waves as it goes up
   and down, which is why a boat that is launched does not swamp itself. */
static void hold_back(struct world *world, const struct forces *it, struct piece_motion *motion)
{
    const struct piece *piece = it->piece;
    const struct place drift = drift_beside(world, it);
    const struct place velocity = minus(piece->velocity, drift);
    const float thickness = 100 / (float)max_int(it->least_flow, 2);
    const float drag = it->displaced * motion->inverse_mass *
                       (liquid_drag * thickness + form_drag * length_of(velocity) / piece->radius);
    const float stiffness = it->waterline * motion->inverse_mass;
    const float surface_drag =
        bobbing_drag * __builtin_sqrtf(stiffness * (float)world->settings[SETTING_GRAVITY]) +
        slamming_drag * stiffness * __builtin_fabsf(velocity.y);
    motion->drag = (struct place){drag, drag + surface_drag};
    motion->spin_drag += 2 * drag + surface_drag / 2;
    motion->acceleration = plus(motion->acceleration,
                                (struct place){drift.x * motion->drag.x, drift.y * motion->drag.y});
    if (velocity.y > plunging_speed && surface_drag > 0) {
        const float lost = surface_drag / (TICKS_PER_SECOND + surface_drag);
        send_wave(world, it, lost * velocity.y / motion->inverse_mass);
    }
}

void piece_feel_medium(struct world *world, struct piece *piece, bool has_loose_matter)
{
    struct forces it = {.piece = piece, .net = {0, piece->mass}, .least_flow = 100};
    struct row *rows = has_loose_matter ? find_rows(world, piece) : NULL;
    if (rows != NULL) {
        lift(world, &it, rows);
        carry_load(world, &it, rows);
    }
    const float gravity = (float)world->settings[SETTING_GRAVITY];
    const float mass = piece->mass + it.carried + added_mass * it.displaced;
    const float inertia =
        piece->inertia * (1 + added_mass * it.displaced / piece->mass) + it.carried_inertia;
    piece->motion = (struct piece_motion){
        .is_active = true,
        .inverse_mass = 1 / mass,
        .inverse_inertia = 1 / inertia,
        .acceleration = times(it.net, gravity / mass),
        .spin_acceleration = it.moment * gravity / inertia,
        .spin_drag = air_spin_drag,
    };
    if (it.top_wet_row != NULL) {
        hold_back(world, &it, &piece->motion);
    }
    free(rows);
}
