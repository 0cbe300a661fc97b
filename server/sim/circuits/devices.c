/* What fans, pumps, conveyors and motors do while they are live. Each takes its direction from
   where its wire comes in, so that it works however it is turned or mirrored. */
#include "sim/circuits/part.h"
#include "sim/pieces/piece.h"

enum {
    FAN_REACH = 140,
    FAN_DEPTH = 3,         /* of the grains that a draught gets into */
    LONGEST_SEARCH = 8192, /* for air, in cells */
    TALLEST_CARGO = 24,
    TALLEST_BUMP = 2, /* that cargo rides over */
    MOTOR_REACH = 24, /* from a motor's middle to the circle that a piece sweeps */
};

static bool is_loose(const struct world *world, struct point cell)
{
    const uint8_t material = material_at(world, cell);
    return !is_air(&world->rules, material) && !is_solid(&world->rules, material);
}

static uint32_t roll_at(const struct world *world, struct point cell)
{
    return dice_at(dice_key(world->seed, world->age, PURPOSE_DEVICE), cell.x, cell.y);
}

/* -1 or 1: leftwards if its wires come in on its right. */
static int side_of(const struct part *device)
{
    float lead = 0;
    for (size_t i = 0; i < device->terminal_count; i++) {
        lead += device->middle.x - device->terminals[i].middle.x;
    }
    return lead < 0 ? -1 : 1;
}

/* The nearest of the eight ways to that in which its wires press on it. */
static struct point facing_of(const struct world *world, const struct part *device)
{
    int x = 0;
    int y = 0;
    for (size_t n = 0; n < device->rim.count; n++) {
        for (int i = 0; i < SIDES; i++) {
            if (part_at(world, beside(device->rim.items[n], ways[i])) == device) {
                x += ways[i].x;
                y += ways[i].y;
            }
        }
    }
    const int least = max_int(__builtin_abs(x), __builtin_abs(y)) * 2 / 3;
    const struct point way = {(int16_t)((x > least) - (x < -least)),
                              (int16_t)((y > least) - (y < -least))};
    return x == 0 && y == 0 ? ways[0] : way;
}

/* Brings a loose cell a share of the way up to a speed, along a way of length 1. */
static void hasten(struct world *world, struct point cell, struct place way, float speed,
                   float share)
{
    const struct flight *flight = flight_at(&world->thrown, cell.x, cell.y);
    if (flight != NULL) {
        const struct place own = {(float)flight->speed[0], (float)flight->speed[1]};
        speed -= dot(own, way) / SPEED_UNITS;
    }
    if (speed > 0) {
        throw_cell(world, cell.x, cell.y, way.x * speed * share, way.y * speed * share);
    }
}

/* One line of a draught, which weakens with distance. */
static void blow_from(struct world *world, struct point cell, struct point step, float strength)
{
    const struct rules *rules = &world->rules;
    const struct place way = times(place_of(step), 1 / length_of(place_of(step)));
    for (int distance = 0, depth = 0; distance < FAN_REACH && depth < FAN_DEPTH; distance++) {
        cell = beside(cell, step);
        world->circuits.index->work_left--;
        const uint8_t material = material_at(world, cell);
        const float speed = strength * (1 - (float)distance / FAN_REACH);
        if (is_solid(rules, material)) {
            struct piece *piece = piece_at(world, cell.x, cell.y);
            if (piece != NULL && distance > 0) {
                piece_push(piece, place_of(cell), times(way, speed * 40));
            }
            return;
        }
        if (is_liquid(rules, material) && is_loose(world, beside(cell, ways[3]))) {
            waves_push(&world->waves, cell.x, cell.y, way.x * speed / 4, way.y * speed / 4);
            return;
        }
        if (material != EMPTY) {
            hasten(world, cell, way, speed, is_air(rules, material) ? 0.5F : 0.3F);
            depth += !is_air(rules, material);
        }
    }
}

static void blow(struct world *world, const struct part *fan)
{
    const struct point way = facing_of(world, fan);
    for (size_t i = 0; i < fan->cells.count; i++) {
        blow_from(world, fan->cells.items[i], way, (float)fan->is->speed);
    }
}

void find_air(struct world *world, struct cell_list *reached, int end, size_t wanted,
              struct cell_list *found)
{
    int *work_left = &world->circuits.index->work_left;
    for (size_t next = 0; next < reached->count && next<LONGEST_SEARCH && * work_left> 0 &&
                          found->count < 2 * wanted;
         next++, --*work_left) {
        const struct point from = reached->items[next];
        for (int i = 0; i < SIDES && !is_air(&world->rules, material_at(world, from)); i++) {
            const struct point cell = beside(from, ways[i]);
            const uint8_t material = material_at(world, cell);
            if (cell.y >= end || is_solid(&world->rules, material) ||
                is_marked(&world->marks, cell.x, cell.y)) {
                continue;
            }
            reach(world, reached, cell);
            if (is_air(&world->rules, material)) {
                cell_list_add(found, cell.x, cell.y);
                cell_list_add(found, from.x, from.y);
            }
        }
    }
    unmark_all(&world->marks, reached);
}

/* Lists the liquid against a pump's lower half, and begins a search from the top of it. Both start
   at a cell of the dice's choosing, so that no side is favoured. */
static void find_mouths(struct world *world, const struct part *pump, struct cell_list *inlets,
                        struct cell_list *tops)
{
    const size_t count = pump->cells.count;
    const uint32_t roll = roll_at(world, pump->cells.items[0]);
    for (size_t n = 0; n < count; n++) {
        const struct point cell =
            pump->cells.items[(roll / 2 + (roll % 2 == 0 ? n : count - n)) % count];
        if (cell.y <= pump->cells.items[0].y + 1) {
            reach(world, tops, cell);
        }
        for (int i = 1; i < SIDES; i++) {
            const struct point other = beside(cell, ways[i]);
            if ((float)other.y >= pump->middle.y &&
                is_liquid(&world->rules, material_at(world, other))) {
                cell_list_add(inlets, other.x, other.y);
            }
        }
    }
}

/* What it takes in comes out where the liquid over it ends, as if it had pushed all that along. */
static void pump(struct world *world, const struct part *pump)
{
    struct cell_list inlets = {0};
    struct cell_list reached = {0};
    struct cell_list air = {0};
    find_mouths(world, pump, &inlets, &reached);
    const size_t rate =
        (size_t)min_int((int)inlets.count, (int)__builtin_sqrtf((float)pump->cells.count) / 4 + 1);
    find_air(world, &reached, (int)pump->middle.y, rate, &air);
    for (size_t i = 0; i < rate && 2 * i < air.count; i++) {
        const struct point from = inlets.items[i];
        const struct point to = air.items[2 * i];
        const struct point before = air.items[2 * i + 1];
        const struct place way = part_at(world, before) == pump
                                     ? place_of(ways[0])
                                     : minus(place_of(to), place_of(before));
        const float scatter = (float)(dice_below(roll_at(world, to), 41) - 20) / 160;
        const struct place velocity = times(
            plus(way, (struct place){way.y * scatter, way.x * scatter}), (float)pump->is->speed);
        if (is_liquid(&world->rules, material_at(world, from))) {
            grid_exchange(&world->grid, from.x, from.y, to.x, to.y);
            thrown_forget(&world->thrown, from.x, from.y);
            thrown_forget(&world->thrown, to.x, to.y);
            throw_cell(world, to.x, to.y, velocity.x, velocity.y);
        }
    }
    free(inlets.items);
    free(reached.items);
    free(air.items);
}

/* Moves the stack on one cell of a belt along by one and up any bump, or throws it off the end. */
static void carry_stack(struct world *world, const struct part *belt, struct point foot, int side)
{
    struct point way = {(int16_t)side, 0};
    while (way.y > -TALLEST_BUMP && part_at(world, beside(foot, way)) == belt) {
        way.y--;
    }
    /* From the very edge of a bump, a grain would slide back. */
    const struct point further = beside(foot, (struct point){(int16_t)(2 * side), way.y});
    if (way.y < 0 && is_air(&world->rules, material_at(world, beside(foot, way))) &&
        is_air(&world->rules, material_at(world, further))) {
        way.x *= 2;
    }
    const bool is_at_the_end = part_at(world, beside(foot, (struct point){way.x, 1})) != belt &&
                               part_at(world, beside(foot, (struct point){way.x, 2})) != belt;
    struct point cell = foot;
    for (int height = 0; height < TALLEST_CARGO && is_loose(world, cell); height++) {
        const struct point to = beside(cell, way);
        if (is_at_the_end) {
            hasten(world, cell, (struct place){(float)side, 0},
                   (float)(belt->is->speed + dice_below(roll_at(world, cell), belt->is->speed)), 1);
        } else if (is_air(&world->rules, material_at(world, to)) &&
                   !is_solid(&world->rules, grid_material(&world->grid, cell.x + side, to.y))) {
            grid_exchange(&world->grid, cell.x, cell.y, to.x, to.y);
        }
        cell.y--;
    }
}

static int compare_columns(const void *one, const void *other)
{
    const struct point *a = one;
    const struct point *b = other;
    return a->x != b->x ? a->x - b->x : a->y - b->y;
}

/* What lies in front moves first. */
static void carry(struct world *world, const struct part *belt)
{
    const int side = side_of(belt);
    const uint64_t speed = (uint64_t)min_int(belt->is->speed, TICKS_PER_SECOND);
    const bool is_due = world->age * speed % TICKS_PER_SECOND < speed;
    struct cell_list *feet = &world->circuits.index->queue;
    feet->count = 0;
    const struct piece *own = piece_at(world, belt->cells.items->x, belt->cells.items->y);
    for (size_t i = 0; i < belt->cells.count; i++) {
        const struct point foot = beside(belt->cells.items[i], ways[0]);
        struct piece *piece = piece_at(world, foot.x, foot.y - (material_at(world, foot) == EMPTY));
        if (piece != NULL && piece != own) {
            const float lag = (float)(side * (int)speed) - piece->velocity.x;
            piece_push(piece, piece->pose.at, (struct place){lag * piece->mass / 4, 0});
        } else if (is_due && is_loose(world, foot)) {
            cell_list_add(feet, foot.x, foot.y);
        }
    }
    if (feet->count > 1) {
        qsort(feet->items, feet->count, sizeof *feet->items, compare_columns);
    }
    for (size_t i = 0; i < feet->count; i++) {
        carry_stack(world, belt, feet->items[side < 0 ? i : feet->count - 1 - i], side);
    }
}

static void turn(struct world *world, const struct part *motor)
{
    const float greatest_change = 0.2F; /* radians a second, in a step */
    const float spin = (float)(side_of(motor) * motor->is->speed) / degrees_per_radian;
    world->circuits.index->work_left -= world->pieces.joint_count;
    for (int i = 0; i < world->pieces.joint_count; i++) {
        const struct joint *joint = &world->pieces.joints[i];
        struct piece *piece = joint->piece;
        if (joint->kind == JOINT_AXLE &&
            distance_between(joint->target, motor->middle) < piece->radius + MOTOR_REACH) {
            piece->spin += bounded(spin - piece->spin, -greatest_change, greatest_change);
            piece_wake(piece);
        }
    }
}

void device_act(struct world *world, const struct part *device)
{
    static void (*const actions[ACTION_COUNT])(struct world *, const struct part *) = {
        [ACTION_BLOW] = blow, [ACTION_PUMP] = pump,      [ACTION_CARRY] = carry,
        [ACTION_TURN] = turn, [ACTION_OPEN] = door_open,
    };
    world->circuits.index->work_left -= (int)device->cells.count;
    actions[device->is->action](world, device);
}
