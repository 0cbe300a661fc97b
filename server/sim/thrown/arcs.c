/* Moves thrown cells along their arcs, one cell and one axis at a time, so that no wall is too
   thin. Every collision loses energy, so every flight ends. */
#include "sim/state.h"

enum { ACROSS, DOWN };

/* Speeds are in SPEED_UNITS. */
enum {
    RESTING_SPEED = 25 * SPEED_UNITS,   /* a slower cell stays where it lands */
    FLOATING_SPEED = 5 * SPEED_UNITS,   /* without gravity, a slower one stops in the air */
    KNOCKING_SPEED = 70 * SPEED_UNITS,  /* a slower one does not move what it hits */
    SPLASHING_SPEED = 90 * SPEED_UNITS, /* a slower drop joins a pool without a splash */
    LONGEST_PUSH = 24,                  /* cells in a row that one can set moving */
    DEEPEST_QUEUE = 256,                /* cells that wait for the one ahead to move first */
    GAS_DRAG = 16,                      /* a gas loses one part in this of its speed a step */
    SPLASH_PERCENT = 30,
    BUMPING_SPEED = 100 * SPEED_UNITS, /* a slower cell is stopped by a bump */
    BUMPING_DRAG = 12,                 /* a faster one loses one part in this of its speed */
    LONGEST_STAIR = 8,                 /* cells: a slope with longer steps counts as flat */
    GRAZING_DRAG = 64, /* a cell loses one part in this of its speed at each step of a slope */
};

/* A cell has run into the next one along an axis. */
struct impact {
    int index;
    int axis;
    int way; /* -1 or 1 */
    uint32_t roll;
};

static uint8_t material_of(const struct world *world, const struct flight *flight)
{
    return grid_material(&world->grid, flight->cell[ACROSS], flight->cell[DOWN]);
}

static void land(struct thrown *thrown, const struct flight *flight)
{
    thrown_forget(thrown, flight->cell[ACROSS], flight->cell[DOWN]);
}

static int limited(int speed)
{
    return clamp_int(speed, -MAX_FLIGHT_SPEED * SPEED_UNITS, MAX_FLIGHT_SPEED * SPEED_UNITS);
}

static void accelerate(struct world *world, struct flight *it)
{
    const uint8_t material = material_of(world, it);
    const bool is_gas = is_air(&world->rules, material);
    const int gravity = is_gas ? 0 : world->settings[SETTING_GRAVITY];
    const int least = is_gas ? RESTING_SPEED : gravity == 0 ? FLOATING_SPEED : 0;
    if (material == EMPTY || is_solid(&world->rules, material) ||
        abs(it->speed[ACROSS]) + abs(it->speed[DOWN]) < least) {
        land(&world->thrown, it);
        return;
    }
    /* Half of the step's gain counts towards its way, which makes the arc exact. */
    it->offset[ACROSS] += it->speed[ACROSS];
    it->offset[DOWN] += it->speed[DOWN] + gravity / 2;
    it->speed[DOWN] = limited(it->speed[DOWN] + gravity);
    for (int axis = ACROSS; axis <= DOWN && is_gas; axis++) {
        it->speed[axis] -= it->speed[axis] / GAS_DRAG;
    }
    it->state = FLIGHT_WAITING;
}

/* The cell goes on together with the row of slower ones in flight ahead of it. */
static void share_speed(const struct world *world, struct flight *it, struct impact impact)
{
    const int axis = impact.axis;
    struct flight *row[LONGEST_PUSH + 1] = {it};
    int length = 1;
    int64_t mass = mass_of(&world->rules, material_of(world, it));
    int64_t momentum = mass * it->speed[axis];
    for (; length <= LONGEST_PUSH; length++) {
        const int x = it->cell[ACROSS] + (axis == ACROSS ? length * impact.way : 0);
        const int y = it->cell[DOWN] + (axis == DOWN ? length * impact.way : 0);
        const uint8_t ahead = grid_material(&world->grid, x, y);
        row[length] = is_solid(&world->rules, ahead) ? NULL : flight_at(&world->thrown, x, y);
        if (row[length] == NULL || (momentum - mass * row[length]->speed[axis]) * impact.way <= 0) {
            break;
        }
        mass += mass_of(&world->rules, ahead);
        momentum += (int64_t)mass_of(&world->rules, ahead) * row[length]->speed[axis];
    }
    const int shared = (int)(momentum / mass);
    for (int i = 0; i < length; i++) {
        row[i]->speed[axis] = shared;
    }
}

/* Two cells in flight go on together along the axis, and glance off each other across it. */
static void collide(const struct world *world, struct flight *it, struct flight *other,
                    struct impact impact)
{
    const int axis = impact.axis;
    const int closing = (it->speed[axis] - other->speed[axis]) * impact.way;
    if (closing <= 0) {
        return;
    }
    const int64_t mass = mass_of(&world->rules, material_of(world, it));
    const int64_t other_mass = mass_of(&world->rules, material_of(world, other));
    const int64_t glance = dice_around(impact.roll, closing / 3);
    const int64_t total = mass + other_mass;
    share_speed(world, it, impact);
    it->speed[!axis] = limited(it->speed[!axis] + (int)(glance * other_mass / total));
    other->speed[!axis] = limited(other->speed[!axis] - (int)(glance * mass / total));
}

/* Shares the cell's momentum with the row of loose cells ahead, if there is air beyond them. */
static bool push_row(struct world *world, struct impact impact)
{
    const struct rules *rules = &world->rules;
    const struct flight it = world->thrown.flights[impact.index];
    const int dx = impact.axis == ACROSS ? impact.way : 0;
    const int dy = impact.way - dx;
    const int64_t mass = mass_of(rules, material_of(world, &it));
    int64_t total = mass;
    int length = 0;
    for (;; length++) {
        const uint8_t ahead = grid_material(&world->grid, it.cell[ACROSS] + (length + 1) * dx,
                                            it.cell[DOWN] + (length + 1) * dy);
        if (is_air(rules, ahead)) {
            break;
        }
        if (is_solid(rules, ahead) || length == LONGEST_PUSH) {
            return false;
        }
        total += mass_of(rules, ahead);
    }
    const int shared = (int)(mass * it.speed[impact.axis] / total);
    world->thrown.flights[impact.index].speed[impact.axis] = shared;
    for (int n = 1; n <= length; n++) {
        const float gain = (float)abs(shared) / SPEED_UNITS;
        throw_cell(world, it.cell[ACROSS] + n * dx, it.cell[DOWN] + n * dy, gain * (float)dx,
                   gain * (float)dy);
    }
    return true;
}

/* Friction takes speed along the surface in proportion to the blow, and roughness gives some back
   at random. A liquid slips further along a wall than a powder, and scatters wider. */
static void bounce(struct flight *it, struct impact impact, bool is_wet)
{
    const int blow = abs(it->speed[impact.axis]);
    const int grip = impact.axis == DOWN && impact.way > 0 ? blow : blow / (is_wet ? 3 : 2);
    int *along = &it->speed[!impact.axis];
    *along -= clamp_int(*along, -grip, grip);
    *along = limited(*along + dice_around(impact.roll, is_wet ? blow / 3 : blow / 5));
    it->speed[impact.axis] = -impact.way * dice_below(dice_mix(impact.roll, 0), blow / 4);
}

/* What falls into a pool gives it a push, and may knock a drop out of it. */
static void plunge(struct world *world, struct impact impact)
{
    const struct flight it = world->thrown.flights[impact.index];
    const int x = it.cell[ACROSS];
    const int y = it.cell[DOWN];
    land(&world->thrown, &it);
    waves_push(&world->waves, x, y + 1, (float)it.speed[ACROSS] / SPEED_UNITS,
               (float)it.speed[DOWN] / SPEED_UNITS);
    const int side = (impact.roll & 1U) != 0 ? 1 : -1;
    if (it.speed[DOWN] > SPLASHING_SPEED && dice_below(impact.roll, 100) < SPLASH_PERCENT &&
        is_air(&world->rules, grid_material(&world->grid, x + side, y)) &&
        is_liquid(&world->rules, grid_material(&world->grid, x + side, y + 1))) {
        const int half = it.speed[DOWN] / SPEED_UNITS / 2;
        throw_cell(world, x + side, y + 1,
                   (float)(side * dice_below(dice_mix(impact.roll, 1), half / 2)),
                   (float)-dice_below(dice_mix(impact.roll, 2), half));
    }
}

/* The place that lies so far from a cell along an axis, and so far across it. */
static struct point place_from(const struct flight *it, int axis, int along, int across)
{
    return (struct point){(int16_t)(it->cell[ACROSS] + (axis == ACROSS ? along : across)),
                          (int16_t)(it->cell[DOWN] + (axis == DOWN ? along : across))};
}

/* A piece that the cell has hit gets the momentum that it takes to stop the cell against it. */
static void push_piece(struct world *world, const struct flight *it, struct impact impact)
{
    const struct point at = place_from(it, impact.axis, impact.way, 0);
    struct piece *piece = piece_at(world, at.x, at.y);
    if (piece == NULL) {
        return;
    }
    const struct place velocity = piece_velocity_at(piece, place_of(at));
    const float closing = (float)it->speed[impact.axis] / SPEED_UNITS -
                          (impact.axis == ACROSS ? velocity.x : velocity.y);
    const float mass = (float)mass_of(&world->rules, material_of(world, it));
    const float impulse = closing * mass * piece->mass / (mass + piece->mass);
    if (closing * (float)impact.way * SPEED_UNITS > RESTING_SPEED) {
        piece_push(piece, place_of(at),
                   impact.axis == ACROSS ? (struct place){impulse, 0} : (struct place){0, impulse});
    }
}

static void hit_what_rests(struct world *world, struct impact impact, uint8_t ahead)
{
    const struct rules *rules = &world->rules;
    struct flight *it = &world->thrown.flights[impact.index];
    const bool is_landing = impact.axis == DOWN && impact.way > 0;
    if (it->speed[impact.axis] * impact.way > KNOCKING_SPEED && push_row(world, impact)) {
        return;
    }
    if (is_landing && is_liquid(rules, ahead)) {
        plunge(world, impact);
        return;
    }
    /* Under others that come down on it, a cell would be driven into the ground for ever. */
    const bool is_buried = it->speed[DOWN] > abs(it->speed[ACROSS]) && it->cell[DOWN] > 0 &&
                           flight_at(&world->thrown, it->cell[ACROSS], it->cell[DOWN] - 1) != NULL;
    push_piece(world, it, impact);
    bounce(it, impact, is_liquid(rules, material_of(world, it)));
    if (is_landing &&
        (is_buried || abs(it->speed[ACROSS]) + abs(it->speed[DOWN]) < RESTING_SPEED)) {
        land(&world->thrown, it);
    }
}

/* The axis along which the cell leaves its place first, or -1 if it has arrived. */
static int next_axis(const struct flight *it)
{
    const int across = abs(it->offset[ACROSS]) - HALF_A_CELL;
    const int down = abs(it->offset[DOWN]) - HALF_A_CELL;
    if (across <= 0 || down <= 0) {
        return across > 0 ? ACROSS : down > 0 ? DOWN : -1;
    }
    return (int64_t)across * abs(it->speed[DOWN]) > (int64_t)down * abs(it->speed[ACROSS]) ? ACROSS
                                                                                           : DOWN;
}

static void move_flight(struct world *world, int index, int from_x, int from_y)
{
    struct thrown *thrown = &world->thrown;
    const struct flight *it = &thrown->flights[index];
    grid_exchange(&world->grid, from_x, from_y, it->cell[ACROSS], it->cell[DOWN]);
    thrown->slots[from_y * thrown->width + from_x] = 0;
    thrown->slots[it->cell[DOWN] * thrown->width + it->cell[ACROSS]] = (uint16_t)(index + 1);
}

/* Flies as far as there is air, and gives the axis that is blocked, or -1. */
static int glide(struct world *world, int index)
{
    struct thrown *thrown = &world->thrown;
    struct flight *it = &thrown->flights[index];
    const int from_x = it->cell[ACROSS];
    const int from_y = it->cell[DOWN];
    int axis = next_axis(it);
    for (; axis >= 0; axis = next_axis(it)) {
        const int way = it->offset[axis] > 0 ? 1 : -1;
        const int x = it->cell[ACROSS] + (axis == ACROSS ? way : 0);
        const int y = it->cell[DOWN] + (axis == DOWN ? way : 0);
        const uint8_t ahead = grid_material(&world->grid, x, y);
        if (ahead != EMPTY && (!is_air(&world->rules, ahead) || flight_at(thrown, x, y) != NULL)) {
            break;
        }
        it->cell[axis] = (int16_t)(it->cell[axis] + way);
        it->offset[axis] -= way * PLACE_UNITS;
    }
    if (it->cell[ACROSS] != from_x || it->cell[DOWN] != from_y) {
        move_flight(world, index, from_x, from_y);
    }
    return axis;
}

static bool is_solid_at(const struct world *world, struct point at)
{
    return is_solid(&world->rules, grid_material(&world->grid, at.x, at.y));
}

/* A slanting wall is a flight of stairs. Is the solid ahead only a step of one that the cell is
   flying along? A landing never is, so that whatever falls comes to rest. */
static bool is_grazing(const struct world *world, const struct flight *it, struct impact impact)
{
    const int blow = abs(it->speed[impact.axis]);
    const int along = abs(it->speed[!impact.axis]);
    const int side = it->speed[!impact.axis] > 0 ? 1 : -1;
    if ((impact.axis == DOWN && impact.way > 0) || blow + along < KNOCKING_SPEED ||
        along * LONGEST_STAIR < blow) {
        return false;
    }
    for (int n = 1; n <= LONGEST_STAIR && (n - 2) * blow < along; n++) {
        if (is_solid_at(world, place_from(it, impact.axis, 0, n * side))) {
            return false;
        }
        if (!is_solid_at(world, place_from(it, impact.axis, impact.way, n * side))) {
            return true;
        }
    }
    return false;
}

/* The side on which a fast cell gets past a bump of one cell, or 0. */
static int way_round_bump(const struct world *world, const struct flight *it, struct impact impact)
{
    if ((impact.axis == DOWN && impact.way > 0) || abs(it->speed[impact.axis]) < BUMPING_SPEED) {
        return 0;
    }
    int way = 0;
    for (int side = -1; side <= 1; side += 2) {
        const bool is_open = !is_solid_at(world, place_from(it, impact.axis, 0, side)) &&
                             !is_solid_at(world, place_from(it, impact.axis, impact.way, side));
        way += is_open ? side : 0;
    }
    return way;
}

/* Moves by a cell to one side, or waits if another is in the way. */
static void step_aside(struct world *world, struct impact impact, int side, int drag)
{
    struct flight *it = &world->thrown.flights[impact.index];
    const int across = !impact.axis;
    const struct point from = place_from(it, impact.axis, 0, 0);
    const struct point to = place_from(it, impact.axis, 0, side);
    it->speed[ACROSS] -= it->speed[ACROSS] / drag;
    it->speed[DOWN] -= it->speed[DOWN] / drag;
    if (is_air(&world->rules, grid_material(&world->grid, to.x, to.y)) &&
        flight_at(&world->thrown, to.x, to.y) == NULL) {
        it->cell[across] = (int16_t)(it->cell[across] + side);
        it->offset[across] = side * max_int(side * it->offset[across] - PLACE_UNITS, -HALF_A_CELL);
        move_flight(world, impact.index, from.x, from.y);
    } else {
        it->offset[impact.axis] = impact.way * HALF_A_CELL;
    }
}

static bool slips_past(struct world *world, struct impact impact)
{
    const struct flight *it = &world->thrown.flights[impact.index];
    if (is_grazing(world, it, impact)) {
        step_aside(world, impact, it->speed[!impact.axis] > 0 ? 1 : -1, GRAZING_DRAG);
        return true;
    }
    const int side = way_round_bump(world, it, impact);
    if (side != 0) {
        step_aside(world, impact, side, BUMPING_DRAG);
    }
    return side != 0;
}

/* Drops of one liquid pass through each other, as streams do that cross. */
static void overtake(struct world *world, struct flight *it, struct flight *other, int axis,
                     int way)
{
    struct thrown *thrown = &world->thrown;
    uint16_t *slot = &thrown->slots[it->cell[DOWN] * thrown->width + it->cell[ACROSS]];
    uint16_t *other_slot = &thrown->slots[other->cell[DOWN] * thrown->width + other->cell[ACROSS]];
    const uint16_t own = *slot;
    *slot = *other_slot;
    *other_slot = own;
    grid_exchange(&world->grid, it->cell[ACROSS], it->cell[DOWN], other->cell[ACROSS],
                  other->cell[DOWN]);
    other->cell[axis] = it->cell[axis];
    it->cell[axis] = (int16_t)(it->cell[axis] + way);
    it->offset[axis] -= way * PLACE_UNITS;
}

/* Takes a cell to the end of its step's way, unless it meets one that has still to move, and
   `may_wait`. Then it gives that one's index, and otherwise -1. */
static int travel(struct world *world, int index, uint32_t key, bool may_wait)
{
    struct thrown *thrown = &world->thrown;
    while (thrown->flights[index].state == FLIGHT_MOVING) {
        const int axis = glide(world, index);
        struct flight *it = &thrown->flights[index];
        if (axis < 0) {
            it->state = FLIGHT_MOVED;
            break;
        }
        const int way = it->offset[axis] > 0 ? 1 : -1;
        const int x = it->cell[ACROSS] + (axis == ACROSS ? way : 0);
        const int y = it->cell[DOWN] + (axis == DOWN ? way : 0);
        const uint8_t ahead = grid_material(&world->grid, x, y);
        struct flight *other = is_solid(&world->rules, ahead) ? NULL : flight_at(thrown, x, y);
        if (other != NULL && other->state == FLIGHT_WAITING && may_wait) {
            return (int)(other - thrown->flights);
        }
        if (other != NULL && ahead == material_of(world, it) && is_liquid(&world->rules, ahead)) {
            overtake(world, it, other, axis, way);
            continue;
        }
        const struct impact impact = {index, axis, way, dice_at(key + (uint32_t)axis, x, y)};
        if (is_solid(&world->rules, ahead) && slips_past(world, impact)) {
            continue;
        }
        it->offset[axis] = way * HALF_A_CELL;
        if (other != NULL) {
            collide(world, it, other, impact);
        } else {
            hit_what_rests(world, impact, ahead);
        }
    }
    return -1;
}

/* Those ahead go first, so a lump that was thrown as one stays one. */
static void travel_in_turn(struct world *world, int first, uint32_t key)
{
    int queue[DEEPEST_QUEUE];
    int count = 0;
    for (queue[count++] = first; count > 0;) {
        world->thrown.flights[queue[count - 1]].state = FLIGHT_MOVING;
        const int ahead = travel(world, queue[count - 1], key, count < DEEPEST_QUEUE);
        if (ahead >= 0) {
            queue[count++] = ahead;
        } else {
            count--;
        }
    }
}

static void drop_landed(struct world *world)
{
    struct thrown *thrown = &world->thrown;
    int kept = 0;
    for (int i = 0; i < thrown->count; i++) {
        const struct flight it = thrown->flights[i];
        if (it.state != FLIGHT_OVER) {
            thrown->flights[kept++] = it;
            thrown->slots[it.cell[DOWN] * thrown->width + it.cell[ACROSS]] = (uint16_t)kept;
            held_add(&world->held, &world->grid, it.cell[ACROSS], it.cell[DOWN]);
        } else {
            grid_stir(&world->grid, it.cell[DOWN], region_of(it.cell[ACROSS]));
        }
    }
    thrown->count = kept;
}

void thrown_fly(struct world *world)
{
    struct thrown *thrown = &world->thrown;
    const uint32_t key = dice_key(world->seed, world->age, PURPOSE_THROW);
    const int count = thrown->count;
    for (int i = 0; i < count; i++) {
        if (thrown->flights[i].state != FLIGHT_OVER) {
            accelerate(world, &thrown->flights[i]);
        }
    }
    /* Lists are filled from the left, so always going one way would favour a side. */
    for (int n = 0; n < count; n++) {
        const int i = (key & 1U) != 0 ? n : count - 1 - n;
        if (thrown->flights[i].state == FLIGHT_WAITING) {
            travel_in_turn(world, i, key);
        }
    }
    drop_landed(world);
}
