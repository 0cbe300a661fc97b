/* Pieces: solids that have come loose, and move as rigid bodies.

   A piece's matter stays in the grid, where it burns, melts and is drawn on like any other. The
   piece only lists which cells are its own, and carries them to new places as its pose changes. */
#pragma once

#include "base/error.h"
#include "sim/area.h"
#include "sim/cells/cell_list.h"
#include "sim/plane.h"
#include "sim/systems.h"

enum {
    MAX_PIECES = 4096,
    MAX_PIECE_CELLS = 1000000,
    MAX_PIECE_SIDE = 1536,
    MAX_PIECES_AREA = 16 << 20, /* of the rectangles round all of them, as they were drawn */
    MAX_JOINTS = 4096,
    MAX_GAPS = 1 << 16,               /* that wait for a search */
    SEARCH_PERIOD = 8,                /* steps: the holes of a fire share one search */
    SEARCH_BUDGET = 30000,            /* cells a step that those may visit, at most on average */
    SEARCH_BURST = 4 * SEARCH_BUDGET, /* past so many at once, further holes wait */
    MOST_SEARCHED = SEARCH_BURST + MAX_PIECE_CELLS,
    MAX_PIECE_SPEED = 600, /* cells a second along each axis, and at its tip by turning */
    MAX_GRIPS = 16,
    CALM_STEPS = 40, /* a piece that keeps its place for so long falls asleep */
};

static const float degrees_per_radian = 57.29578F;

/* Where a centre of mass is, and how far it has turned clockwise. */
struct pose {
    struct place at;
    float cos;
    float sin;
};

struct piece_cell {
    struct point home; /* where it lay when it came loose: its place in the piece's shape */
    struct point at;   /* where it is in the grid */
};

/* From the centre of mass to the homes of some cells, laid out for vectors. */
enum { ARMS = 4 };

struct arms {
    float x[ARMS];
    float y[ARMS];
};

/* Two cells that are all that joins the shape there, by their indices. */
struct thin_link {
    int from;
    int to;
};

/* What a contact gave a piece as the last step ended. It is the first guess for the next, without
   which a heavy block would crush a light one. */
struct piece_grip {
    struct place at;
    struct place impulse;
};

/* A piece during one step. */
struct piece_motion {
    bool is_active;
    bool digs; /* it presses on a powder harder than that can bear */
    float inverse_mass;
    float inverse_inertia;
    struct place acceleration;
    float spin_acceleration;
    struct place drag; /* a second, along each axis */
    float spin_drag;
    struct place shift; /* so far */
    float rotation;
    float hardest_blow; /* how far past the speed that shatters it, or 0 */
    struct place blow_at;
};

struct piece {
    /* These decide the future. */
    struct piece_cell *cells; /* row by row of their homes */
    int cell_count;
    struct place centre; /* of mass, among the homes */
    float mass;          /* the sum of its cells' densities */
    float inertia;
    struct pose pose;
    struct place velocity; /* cells a second */
    float spin;            /* radians a second */
    float turn;            /* degrees since it came loose */
    struct pose drawn;     /* the pose that its cells are at, to a whole cell */
    struct pose calm_pose; /* near which it has stayed for `calm_steps` */
    int calm_steps;
    uint64_t fingerprint; /* while it sleeps: of the cells in and around it */
    struct piece_grip grips[MAX_GRIPS];
    int grip_count;

    /* These follow from the above. */
    struct area frame; /* round the homes, with a margin */
    uint8_t *bitmap;   /* of the frame: 1 where it has a cell */
    int *edge;         /* the indices of the cells that have a side free */
    int edge_count;
    struct arms *arms; /* to those cells */
    bool is_block;     /* it fills most of its rectangle, and has no deep hollow */
    struct thin_link *thin_links;
    int thin_link_count;
    float radius;
    struct area box; /* round its cells in the grid */
    struct cell_list
        seals;    /* gaps that turning has opened in a thin wall, which nothing may pass */
    uint16_t tag; /* its mark in `owners` */
    struct piece_motion motion;
};

/* Snapshots store these numbers: add to the end only. */
enum joint_kind { JOINT_AXLE, JOINT_HAND, JOINT_KIND_COUNT };

/* Holds one cell of a piece to a place. It goes when that cell does. */
struct joint {
    enum joint_kind kind;
    struct piece *piece;
    struct point home;
    struct place target;
    int holder; /* the hand */
};

struct piece_work;

/* All zeroes is a world without pieces. */
struct pieces {
    /* These decide the future. */
    struct piece **all; /* oldest first */
    int count;
    struct joint *joints;
    int joint_count;
    struct cell_list gaps; /* where the world has destroyed a solid that may have held others */
    int search_debt;       /* cells that searches have visited beyond their budget */

    size_t capacity;
    size_t joint_capacity;
    int64_t area;
    uint16_t *owners; /* by cell: a piece's tag, or 0. NULL until it is first needed. */
    int width;
    struct piece **by_tag;
    struct piece_work *work;
};

static inline bool piece_is_asleep(const struct piece *piece)
{
    return piece->calm_steps >= CALM_STEPS;
}

/* The world's own, which hold until it next changes. */
const struct pieces *world_pieces(const struct world *world);

/* The piece whose solid cell is at any place, or NULL. */
struct piece *piece_at(const struct world *world, int x, int y);

/* Gives a piece momentum at a place: a mass as mass_of() counts it, times cells a second. */
void piece_push(struct piece *piece, struct place at, struct place impulse);

/* The velocity of the part of a piece that is at a place. */
struct place piece_velocity_at(const struct piece *piece, struct place at);

/* Has the solids that were just destroyed wait as gaps, for the next search. */
void pieces_note_gaps(struct world *world);

/* Frees what the gaps have cut off, as far as this step's budget goes. */
void pieces_follow_gaps(struct world *world);

extern const struct system pieces_system;
extern const struct system collapse_system;
extern const struct state_section pieces_section;
