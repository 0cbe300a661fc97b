/* How a creature's cells move. */
#include <string.h>

#include "sim/creatures/creature.h"

static int index_among(const struct point *cells, int count, struct point at)
{
    for (int i = 0; i < count; i++) {
        if (cells[i].x == at.x && cells[i].y == at.y) {
            return i;
        }
    }
    return -1;
}

static bool is_own(const struct creature *self, struct point at)
{
    return index_among(self->cells, self->cell_count, at) >= 0;
}

bool is_movable(const struct world *world, struct point at)
{
    const uint8_t material = found_at(world, at);
    return !is_solid(&world->rules, material) ||
           (world->rules.thermals[material].kind != HEAT_NONE &&
            world->rules.follower[material] == FOLLOWER_NONE &&
            piece_at(world, at.x, at.y) == NULL);
}

bool can_pass(const struct turn *it, struct point at, enum passage passage)
{
    const struct rules *rules = &it->world->rules;
    const uint8_t material = found_at(it->world, at);
    return ((passage & THROUGH_AIR) != 0 && is_air(rules, material)) ||
           ((passage & THROUGH_LIQUID) != 0 && is_liquid(rules, material)) ||
           ((passage & THROUGH_MEDIUM) != 0 && set_has(&it->habits->medium, material) &&
            is_movable(it->world, at));
}

bool touches(const struct turn *it, enum passage passage)
{
    for (int i = 0; i < it->self->cell_count; i++) {
        for (int way = 0; way < WAYS; way += 2) {
            if (can_pass(it, towards(it->self->cells[i], way), passage)) {
                return true;
            }
        }
    }
    return false;
}

void pose_cells(const struct turn *it, struct point at, struct point *cells)
{
    const struct creature *self = it->self;
    const bool faces_left = (self->heading + HALF_TURN / 2) % HEADINGS >= HALF_TURN;
    const uint32_t pose = it->habits->poses[self->moves / MOVES_A_POSE % it->habits->pose_count];
    for (uint32_t left = pose; left != 0; left &= left - 1) {
        const int bit = __builtin_ctz(left);
        const int along = bit % POSE_WIDTH - (POSE_WIDTH - 1) / 2;
        *cells++ = shifted(at, faces_left ? -along : along, bit / POSE_WIDTH - 1);
    }
}

/* Takes up as many other cells as it has, if all give way. What was there goes to those it left. */
static bool move_to(struct turn *it, const struct point *cells, enum passage passage)
{
    struct creature *self = it->self;
    const int count = self->cell_count;
    for (int i = 0; i < count; i++) {
        if (!can_pass(it, cells[i], passage) && !is_own(self, cells[i])) {
            return false;
        }
    }
    const struct point *left = self->cells;
    for (int i = 0; i < count; i++) {
        if (is_own(self, cells[i])) {
            continue;
        }
        while (index_among(cells, count, *left) >= 0) {
            left++;
        }
        grid_exchange(&it->world->grid, left->x, left->y, cells[i].x, cells[i].y);
        left++;
    }
    memcpy(self->cells, cells, (size_t)count * sizeof *cells);
    return true;
}

/* Nothing slips through a thin diagonal wall. */
static bool has_gap(const struct turn *it, int way, enum passage passage)
{
    for (int side = -1; side <= 1 && way % 2 == 1; side += 2) {
        const struct point at = towards(it->self->at, (way + side) % WAYS);
        if (can_pass(it, at, passage) || is_own(it->self, at)) {
            return true;
        }
    }
    return way % 2 == 0;
}

static bool lead_chain(struct turn *it, struct point to, enum passage passage)
{
    struct creature *self = it->self;
    if (!can_pass(it, to, passage)) {
        return false;
    }
    if (self->cell_count < it->habits->length) {
        world_put(it->world, to.x, to.y, self->material);
        self->cell_count++;
    } else {
        const struct point tail = self->cells[self->cell_count - 1];
        grid_exchange(&it->world->grid, tail.x, tail.y, to.x, to.y);
    }
    memmove(self->cells + 1, self->cells, (size_t)(self->cell_count - 1) * sizeof to);
    self->cells[0] = to;
    return true;
}

bool can_reach(const struct turn *it, const struct point *cells, enum passage passage)
{
    enum { ACROSS = POSE_WIDTH / 2 + 1, DOWN = 3, WIDTH = 2 * ACROSS + 1, HEIGHT = 2 * DOWN + 1 };
    const struct point from = it->self->at;
    const struct area near = {from.x - ACROSS, from.y - DOWN, WIDTH, HEIGHT};
    bool is_reached[HEIGHT][WIDTH] = {[DOWN][ACROSS] = true};
    struct point queue[WIDTH * HEIGHT] = {from};
    for (int next = 0, count = 1; next < count; next++) {
        for (int way = 0; way < WAYS; way += 2) {
            const struct point at = towards(queue[next], way);
            if (area_contains(near, at.x, at.y) && !is_reached[at.y - near.y][at.x - near.x] &&
                (can_pass(it, at, passage) || found_at(it->world, at) == it->self->material)) {
                is_reached[at.y - near.y][at.x - near.x] = true;
                queue[count++] = at;
            }
        }
    }
    for (int i = 0; i < it->self->cell_count; i++) {
        if (!area_contains(near, cells[i].x, cells[i].y) ||
            !is_reached[cells[i].y - near.y][cells[i].x - near.x]) {
            return false;
        }
    }
    return true;
}

static bool take_pose(struct turn *it, struct point at, enum passage passage)
{
    struct point cells[MAX_CREATURE_CELLS] = {0};
    pose_cells(it, at, cells);
    return can_reach(it, cells, passage) && move_to(it, cells, passage);
}

bool advance(struct turn *it, int way, enum passage passage)
{
    const struct point to = towards(it->self->at, way);
    if (!grid_contains(&it->world->grid, to.x, to.y) || !has_gap(it, way, passage) ||
        !(it->habits->pose_count > 0 ? take_pose : lead_chain)(it, to, passage)) {
        return false;
    }
    it->self->at = to;
    return true;
}

bool fall(struct turn *it)
{
    struct creature *self = it->self;
    struct point cells[MAX_CREATURE_CELLS] = {0};
    for (int i = 0; i < self->cell_count; i++) {
        cells[i] = towards(self->cells[i], WAY_DOWN);
    }
    if (self->at.y + 1 == it->world->grid.height ||
        !move_to(it, cells, THROUGH_AIR | THROUGH_LIQUID)) {
        return false;
    }
    self->at.y++;
    return true;
}

void turn_back(struct turn *it)
{
    struct creature *self = it->self;
    veer(self, HALF_TURN);
    if (it->habits->pose_count > 0) {
        return;
    }
    for (int i = 0, last = self->cell_count - 1; i < last; i++, last--) {
        const struct point cell = self->cells[i];
        self->cells[i] = self->cells[last];
        self->cells[last] = cell;
    }
    self->at = self->cells[0];
}
