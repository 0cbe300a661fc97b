/* What the world, its snapshots and its commands' readers do with bodies. */
#pragma once

#include "base/error.h"
#include "sim/bodies/bodies.h"
#include "sim/plane.h"
#include "sim/systems.h"

enum {
    SUBSTEPS = 8,
    SUBSTEPS_PER_SECOND = 60 * SUBSTEPS,
    MAX_NODE_SPEED = 6000, /* along each axis */
    MAX_STIFFNESS = 1000000 * ONE,
    MAX_DAMPING = 100000 * ONE,
    MAX_MASS = 1000 * ONE,
    MAX_REST = MAX_COORDINATE * ONE,
    MAX_ROPE_NODES = 256,
    MIN_SPACING = 2,
    MAX_REACH = 128,
};

/* The most that the stiffnesses at a node may add up to, for each unit of its mass. No vibration
   then turns by more than a radian in a sub-step. Euler's method fails at two, and sooner for a
   body that is folded or whirled about. */
enum { MAX_STIFFNESS_PER_MASS = SUBSTEPS_PER_SECOND * SUBSTEPS_PER_SECOND / 2 };

/* A node of mass 1 weighs as much as cells whose densities add up to this. */
enum { DENSITY_PER_NODE_MASS = 250000 };

static inline float from_thousandths(int value)
{
    return (float)value / ONE;
}

static inline struct place node_place(const struct node *node)
{
    return (struct place){node->x, node->y};
}

/* bodies.c */
void bodies_free(struct bodies *bodies);
void bodies_add_node(struct bodies *bodies, struct node node);
void bodies_add_spring(struct bodies *bodies, struct spring spring);

struct losses {
    bool nodes[MAX_NODES];
    bool springs[MAX_SPRINGS];
};

/* Takes these out, with the lost nodes' springs, and then all loose nodes but balls. */
void bodies_remove(struct world *world, const struct losses *losses);

/* Whether commands and steps could have left the world's bodies as they are. */
bool bodies_are_valid(const struct world *world);

/* What looking at every node and spring adds to world_command_cost(). */
int64_t bodies_search_cost(const struct world *world);

/* build.c, for spring, rope, cloth and jelly. Fails with "unstable". */
bool body_check_stable(enum spring_kind kind, const struct body_command *body, struct error *error);

/* The body is stable. Fails with "too_many_bodies". */
bool body_build(struct world *world, enum spring_kind kind, const struct body_command *body,
                struct error *error);

/* hands.c */
void bodies_grab(struct world *world, const struct touch_command *grab);
void bodies_drag(struct world *world, const struct touch_command *drag);
void bodies_release(struct world *world, const struct touch_command *release);
void bodies_pin(struct world *world, const struct touch_command *pin);

/* cut.c. The last two do nothing unless they paint `empty`. */
void bodies_cut(struct world *world, struct point from, struct point to);
void bodies_erase_brush(struct world *world, const struct brush_command *brush);
void bodies_erase_rect(struct world *world, const struct rect_command *rect);

/* motion.c */
void bodies_step(struct world *world);

extern const struct system bodies_system;
extern const struct system slings_system;
extern const struct state_section bodies_section;

/* Whether a brush's shape touches any node or spring. */
bool bodies_meet_path(const struct bodies *bodies, const struct point *points, int count,
                      int radius);

/* A node that is tied to a piece does not count: a hand there takes the piece. */
bool bodies_have_node_near(const struct world *world, const struct touch_command *touch);
