/* A walker digs a stretch of tunnel, carries the soil out, and heaps it in the open.

   A tunnel stops short of any other hollow. So a nest is a tree: it cuts nothing loose, lets no
   pond in, and stops growing when its ground is full. */
#include "sim/creatures/creature.h"

enum {
    WALL_THICKNESS = 3,
    SHORTEST_TUNNEL = 10,
    LONGEST_TUNNEL = 36,
    BITE_STEPS = 8,
    /* One move in so many tries to begin a tunnel. */
    ODDS_IN_A_NEST = 12,
    ODDS_IN_THE_OPEN = 250,
};

static bool is_soil(const struct turn *it, struct point at)
{
    return set_has(&it->habits->digs, found_at(it->world, at)) && is_movable(it->world, at);
}

static bool is_in_the_open(const struct turn *it, struct point at)
{
    for (int far = 1; far <= 6; far++) {
        if (is_soil(it, shifted(at, 0, -far)) || is_soil(it, shifted(at, -far, -far / 2 - 1)) ||
            is_soil(it, shifted(at, far, -far / 2 - 1))) {
            return false;
        }
    }
    return true;
}

static bool is_ground_ahead(const struct turn *it, int way)
{
    const int far = WALL_THICKNESS + (way % 2 == 0 ? 2 : 1);
    const struct point middle = shifted(it->self->at, compass[way].x * far, compass[way].y * far);
    for (int dy = -WALL_THICKNESS; dy <= WALL_THICKNESS; dy++) {
        for (int dx = -WALL_THICKNESS; dx <= WALL_THICKNESS; dx++) {
            if (abs(dx) + abs(dy) <= WALL_THICKNESS + 1 &&
                !is_solid(&it->world->rules, found_at(it->world, shifted(middle, dx, dy)))) {
                return false;
            }
        }
    }
    return true;
}

static void take_up(struct turn *it, struct point at)
{
    if (is_soil(it, at) && it->self->load < HEAVIEST_LOAD) {
        it->self->load_material = found_at(it->world, at);
        it->self->load++;
        world_put(it->world, at.x, at.y, EMPTY);
    }
}

/* The tunnel is wide enough for two to pass. */
static bool bite(struct turn *it, int way)
{
    const struct point ahead = towards(it->self->at, way);
    if (!(is_soil(it, ahead) || is_soil(it, towards(ahead, way))) || !is_ground_ahead(it, way)) {
        return false;
    }
    take_up(it, ahead);
    for (int side = 0; side < WAYS; side += 2) {
        take_up(it, towards(ahead, side));
    }
    it->self->rest = BITE_STEPS;
    return advance(it, way, THROUGH_MEDIUM);
}

/* Tunnels run level or downwards. */
static bool dig_on(struct turn *it)
{
    struct creature *self = it->self;
    const int ahead = way_of(self);
    const int side = roll_below(it, 2) * 2 - 1;
    const int bend = roll_below(it, 4) == 0 ? side : 0;
    const int ways[] = {ahead + bend, ahead - side, ahead + side, ahead};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const int way = (ways[i] + WAYS) % WAYS;
        if (way <= WAY_LEFT && bite(it, way)) {
            self->heading = way * EIGHTH_TURN;
            self->spell--;
            return true;
        }
    }
    self->spell = 0;
    return false;
}

bool dig(struct turn *it)
{
    struct creature *self = it->self;
    if (self->spell > 0) {
        return dig_on(it);
    }
    if (self->load > 0 ||
        roll_below(it, is_in_the_open(it, self->at) ? ODDS_IN_THE_OPEN : ODDS_IN_A_NEST) != 0) {
        return false;
    }
    const int way = roll_below(it, WAY_LEFT + 1);
    if (!bite(it, way)) {
        return false;
    }
    self->heading = way * EIGHTH_TURN;
    self->spell = SHORTEST_TUNNEL + roll_below(it, LONGEST_TUNNEL - SHORTEST_TUNNEL);
    return true;
}

/* A cell lies only on a wide base, so a heap slopes gently and never covers a hole. */
static bool can_heap_at(const struct turn *it, struct point at)
{
    for (int dx = -2; dx <= 2; dx++) {
        if (!it->world->rules.bears_load[found_at(it->world, shifted(at, dx, 1))]) {
            return false;
        }
    }
    return found_at(it->world, at) == EMPTY && is_in_the_open(it, at);
}

void unload(struct turn *it)
{
    struct creature *self = it->self;
    for (int way = 0; way < WAYS && self->load > 0 && self->spell == 0; way++) {
        const struct point at = towards(self->cells[self->cell_count - 1], way);
        if (can_heap_at(it, at)) {
            world_put(it->world, at.x, at.y, self->load_material);
            self->load--;
        }
    }
}
