/* Swimming, flying and burrowing: all are a heading that wanders, and is drawn to something. */
#include "sim/creatures/creature.h"

enum {
    SIGHT = 40,      /* in cells */
    GLANCES = 24,    /* cells that it looks at for what it seeks, in a move */
    PATIENCE = 120,  /* moves after which it gives up a goal, on average */
    COMPANIONS = 6,  /* creatures that it looks at for one to follow, in a move */
    SCHOOL_GAP = 14, /* nearer than this it swims alongside, and not closer */
    HOP_MOVES = 4,
    STEEPEST = 6, /* of a fish's headings from the level */
};

static void steer(struct creature *self, int dx, int dy, int by)
{
    const struct point ahead = compass[way_of(self)];
    const int across = ahead.x * dy - ahead.y * dx;
    if (across != 0 || ahead.x * dx + ahead.y * dy < 0) {
        veer(self, across < 0 ? -by : by);
    }
}

/* Creatures that school keep nearly level, and so turn round at once and not in a loop. */
static void head_for(struct turn *it, int dx, int dy, int by)
{
    struct creature *self = it->self;
    if (it->habits->schools && compass[way_of(self)].x * dx < 0 && roll_below(it, 16) < by) {
        self->heading = (HEADINGS + HALF_TURN - self->heading) % HEADINGS;
    }
    steer(self, dx, dy, by);
}

static void keep_level(struct creature *self)
{
    const int slope = (self->heading + HALF_TURN / 2) % HALF_TURN - HALF_TURN / 2;
    const int eased = self->moves % 2 == 0 ? slope * 3 / 4 : slope;
    veer(self, clamp_int(eased, -STEEPEST, STEEPEST) - slope);
}

static void follow_school(struct turn *it)
{
    const struct creatures *creatures = &it->world->creatures;
    struct creature *self = it->self;
    for (int i = 0; i < COMPANIONS; i++) {
        const struct creature *other = &creatures->all[roll_below(it, creatures->count)];
        const int distance = cells_apart(self->at, other->at);
        if (other == self || other->material != self->material || distance > SIGHT) {
            continue;
        }
        if (distance > SCHOOL_GAP && roll_below(it, 3) == 0) {
            steer(self, other->at.x - self->at.x, other->at.y - self->at.y, 2);
        } else if (roll_below(it, 2) == 0) {
            head_for(it, compass[way_of(other)].x, compass[way_of(other)].y, 1);
        }
        return;
    }
}

static void look_for_goal(struct turn *it)
{
    struct creature *self = it->self;
    for (int i = 0; i < GLANCES && !self->has_goal; i++) {
        const int dx = roll_below(it, 2 * SIGHT + 1) - SIGHT;
        const struct point at = shifted(self->at, dx, roll_below(it, 2 * SIGHT + 1) - SIGHT);
        if (grid_contains(&it->world->grid, at.x, at.y) &&
            set_has(&it->habits->seeks, found_at(it->world, at))) {
            self->has_goal = true;
            self->goal = at;
        }
    }
}

/* It stays a moment where it arrives. */
static void pursue_goal(struct turn *it)
{
    struct creature *self = it->self;
    const bool has_arrived = cells_apart(self->at, self->goal) <= 2;
    head_for(it, self->goal.x - self->at.x, self->goal.y - self->at.y, 5);
    if (has_arrived) {
        self->rest = TICKS_PER_SECOND / 2 + roll_below(it, TICKS_PER_SECOND);
    }
    self->has_goal = !has_arrived && roll_below(it, PATIENCE) != 0 &&
                     set_has(&it->habits->seeks, found_at(it->world, self->goal));
}

/* What flies stays within sight of the ground. */
static bool is_too_high(const struct turn *it)
{
    for (int depth = SIGHT / 2; depth > POSE_HEIGHT; depth--) {
        if (!is_air(&it->world->rules, found_at(it->world, shifted(it->self->at, 0, depth)))) {
            return false;
        }
    }
    return true;
}

static void choose_heading(struct turn *it)
{
    struct creature *self = it->self;
    if (roll_below(it, 100) < it->habits->wander) {
        veer(self, roll_below(it, 2 * EIGHTH_TURN + 1) - EIGHTH_TURN);
    }
    look_for_goal(it);
    if (self->has_goal) {
        pursue_goal(it);
    } else if (it->habits->schools) {
        follow_school(it);
        keep_level(self);
    } else if (is_too_high(it)) {
        steer(self, 0, 1, 2);
    }
}

void roam(struct turn *it)
{
    static const int swerves[] = {0, 1, -1, 2, -2};
    struct creature *self = it->self;
    choose_heading(it);
    /* A heading between two ways takes each in turn, by chance. */
    const int way = (self->heading + roll_below(it, EIGHTH_TURN)) / EIGHTH_TURN;
    const int side = roll_below(it, 2) * 2 - 1;
    for (size_t i = 0; i < COUNT_OF(swerves); i++) {
        if (advance(it, (way + swerves[i] * side + WAYS) % WAYS, THROUGH_MEDIUM)) {
            veer(self, swerves[i] * side * EIGHTH_TURN / 2);
            if (abs(swerves[i]) < 2 || roll_below(it, 2) == 0) {
                return;
            }
            break;
        }
    }
    turn_back(it);
}

void flop(struct turn *it)
{
    struct creature *self = it->self;
    if (self->spell == 0 && roll_below(it, 8) == 0) {
        self->heading = roll_below(it, 2) * HALF_TURN;
        self->spell = HOP_MOVES;
    }
    if (self->spell > 0) {
        const enum passage passage = THROUGH_AIR | THROUGH_LIQUID;
        const int slant = compass[way_of(self)].x > 0 ? WAY_UP + 1 : WAY_UP - 1;
        const bool has_risen = advance(it, slant, passage) || advance(it, WAY_UP, passage);
        self->spell = has_risen ? self->spell - 1 : 0;
    }
}
