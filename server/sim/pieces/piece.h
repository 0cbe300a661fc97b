/* What the files of pieces/ share. */
#pragma once

#include "sim/state.h"

enum { FRAME_MARGIN = 4, LARGEST_CRUMB = 4 };

/* What is drawn onto a piece may have its home outside the world. */
enum { LEAST_HOME = -MAX_PIECE_SIDE, MOST_HOME = MAX_SIDE + MAX_PIECE_SIDE };

static inline struct place plus(struct place a, struct place b)
{
    return (struct place){a.x + b.x, a.y + b.y};
}

static inline struct place minus(struct place a, struct place b)
{
    return (struct place){a.x - b.x, a.y - b.y};
}

static inline struct place times(struct place a, float factor)
{
    return (struct place){a.x * factor, a.y * factor};
}

static inline float dot(struct place a, struct place b)
{
    return a.x * b.x + a.y * b.y;
}

/* Above 0 if `b` lies clockwise of `a`. */
static inline float cross(struct place a, struct place b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float length_of(struct place a)
{
    return __builtin_sqrtf(dot(a, a));
}

/* Halves go away from zero, so that no side is favoured. */
static inline int nearest_whole(float value)
{
    return (int)(value < 0 ? value - 0.5F : value + 0.5F);
}

static inline struct place turned(const struct pose *pose, struct place a)
{
    return (struct place){a.x * pose->cos - a.y * pose->sin, a.x * pose->sin + a.y * pose->cos};
}

static inline struct place turned_back(const struct pose *pose, struct place a)
{
    return (struct place){a.x * pose->cos + a.y * pose->sin, a.y * pose->cos - a.x * pose->sin};
}

/* Where a pose puts a place among the homes. */
static inline struct place placed(const struct piece *piece, const struct pose *pose,
                                  struct place home)
{
    return plus(pose->at, turned(pose, minus(home, piece->centre)));
}

/* The pose after a shift, and a turn of under a radian. */
static inline struct pose pose_after(struct pose pose, struct place shift, float angle)
{
    const float square = angle * angle;
    const struct place way = turned(
        &pose, (struct place){1 - square / 2 + square * square / 24, angle * (1 - square / 6)});
    const float length = length_of(way);
    return (struct pose){plus(pose.at, shift), way.x / length, way.y / length};
}

/* How far apart two poses put a piece's furthest cell, by turning alone. */
static inline float turn_between(const struct piece *piece, const struct pose *a,
                                 const struct pose *b)
{
    return piece->radius * length_of((struct place){a->cos - b->cos, a->sin - b->sin});
}

static inline struct area home_box(const struct piece *piece)
{
    return area_grown(piece->frame, -FRAME_MARGIN);
}

static inline bool piece_has_home(const struct piece *piece, int x, int y)
{
    const struct area frame = piece->frame;
    return area_contains(frame, x, y) &&
           piece->bitmap[(y - frame.y) * frame.width + x - frame.x] != 0;
}

static inline uint16_t *owner_at(const struct pieces *pieces, int x, int y)
{
    return &pieces->owners[y * pieces->width + x];
}

/* Wall, in any colour: what holds other solids up, and is never part of a piece. */
static inline bool is_anchor(const struct rules *rules, uint8_t material)
{
    return is_solid(rules, material) && rules->thermals[material].kind == HEAT_NONE;
}

static inline bool can_be_piece(const struct rules *rules, uint8_t material)
{
    return is_solid(rules, material) && !is_anchor(rules, material) &&
           !is_creature(rules, material);
}

static inline void piece_wake(struct piece *piece)
{
    piece->calm_steps = 0;
    piece->calm_pose = piece->pose;
}

/* What lies round one piece, but for other pieces' cells. */
enum footing { FOOTING_NONE, FOOTING_POWDER, FOOTING_SOLID };

enum { MOST_NEIGHBOURS = 64 };

struct surroundings {
    struct area area;
    uint8_t *footings; /* by cell of the area */
    size_t capacity;
    bool has_footing;
    bool has_loose_matter;
    struct piece *neighbours[MOST_NEIGHBOURS];
    int neighbour_count;
};

struct contact {
    struct piece *piece;
    struct piece *other; /* NULL for the ground */
    struct place at;
    struct place normal; /* the way that it pushes `piece` */
    float depth;
    float bearing;    /* the greatest force, for a powder; otherwise 0 */
    uint8_t material; /* of `piece`, there */
    bool is_tether;   /* a taut rope, which neither rubs nor bounces */

    /* The solver's. */
    struct place arm;
    struct place other_arm;
    float mass;
    float sliding_mass;
    float impulse;
    float sliding_impulse;
    float approach;
};

struct contacts {
    struct contact *items;
    size_t count;
    size_t capacity;
};

/* A cell that is out of the grid for a moment. */
struct lifted_cell {
    struct point to;
    uint8_t material;
    uint8_t hidden;
    int16_t heat;
};

struct lifted_cells {
    struct lifted_cell *items;
    size_t count;
    size_t capacity;
};

/* The waves' currents by column: first the head of each column's chain, then each one's next. */
struct drift {
    int *links;
    size_t capacity;
    bool is_indexed; /* in this step */
};

/* A node, and the cell of a piece that it is tied to. */
struct knot {
    struct node *node;
    struct piece *piece;
    const struct piece_cell *cell;
};

/* Working memory; it holds no state of the world. */
struct piece_work {
    int masses[MATERIAL_IDS]; /* of a cell; 0 if it cannot be part of a piece */
    struct surroundings surroundings;
    struct contacts contacts;
    struct piece *active[MAX_PIECES];
    int active_count;
    struct knot knots[MAX_NODES];
    int knot_count;
    struct cell_list targets; /* where a piece's cells are going; these are in `covered` */
    struct cell_marks covered;
    struct cell_list visited; /* by a search; these are in `seen` */
    struct cell_marks seen;
    struct cell_list unexplored;
    struct cell_list displaced;
    struct cell_list openings;
    struct cell_list vacated;
    struct lifted_cells lifted;
    struct drift drift;
};

/* shape.c */
void pieces_prepare(struct world *world);

/* Why cells in this rectangle cannot be one more piece: "too_large" or "too_many_pieces". */
bool pieces_check_room(const struct pieces *pieces, size_t cell_count, struct area box,
                       struct error *error);
struct area frame_round(const struct piece_cell *cells, int count);
struct area box_round(const struct point *points, size_t count);

/* Makes a piece at rest of cells that are in the grid, solid and nobody's. It sorts them. */
struct piece *piece_create(struct world *world, struct cell_list *cells);

/* Adds a piece of which the state is filled in, and works out the rest. */
void piece_adopt(struct world *world, struct piece *piece);

/* They are in the grid, solid and nobody's, and their homes are free. */
void piece_add_cells(struct world *world, struct piece *piece, const struct piece_cell *cells,
                     int count);

/* Its cells stay in the grid, as ground. */
void piece_remove(struct world *world, struct piece *piece);
void piece_free(struct piece *piece);

/* Whether two cells that lie side by side in a piece are to part. */
struct parting {
    bool (*parts)(const struct parting *parting, const struct piece_cell *a,
                  const struct piece_cell *b);
};

/* Drops the cells that are no longer solid, weighs the rest, and splits them where they are no
   longer joined, or where `parting` says. The largest part stays this piece, which may be removed.
   New ones go at the end of the list. */
void piece_reshape(struct world *world, struct piece *piece, const struct parting *parting);
bool piece_has_changed(const struct world *world, const struct piece *piece);

/* surroundings.c */
void survey(const struct world *world, const struct piece *piece, int margin,
            struct surroundings *found);

/* contacts.c */
void find_contacts(const struct world *world, struct piece *piece,
                   const struct surroundings *around, struct contacts *found);

struct overlap {
    float depth; /* from 0 to 1 */
    struct place way_out;
};

/* Whether solid ground lies between two places that are close, and if so a cell of it. */
bool find_ground_between(const struct surroundings *around, struct place from, struct place to,
                         struct point *cell);

/* How deep a pose would put the piece in what is round it. */
struct overlap deepest_overlap(const struct piece *piece, const struct pose *pose,
                               const struct surroundings *around);

static inline enum footing footing_at(const struct surroundings *around, int x, int y)
{
    const struct area area = around->area;
    return area_contains(area, x, y) ? around->footings[(y - area.y) * area.width + x - area.x]
                                     : FOOTING_NONE;
}

/* drift.c. The velocity of the liquid at any place. */
struct place drift_at(struct world *world, int x, int y);

/* medium.c. Begins the piece's `motion`: its weight and load, and the lift and drag of liquids. */
void piece_feel_medium(struct world *world, struct piece *piece, bool has_loose_matter);

/* solver.c. Works out the active pieces' velocities, and how far each would move. */
void pieces_solve(struct world *world);

/* raster.c. Carries its cells to its pose, unless there is no room for them or for what they would
   push aside. It needs the surroundings. */
bool piece_draw(struct world *world, struct piece *piece);
bool piece_needs_drawing(const struct piece *piece);
struct pose pose_to_whole_cell(const struct piece *piece);
void piece_note_places(struct piece *piece);

/* displace.c. The first lifts the loose cells under `covered` out of the grid, each with a place to
   go to, or changes nothing. The second lets liquid follow a piece into the places that it has
   left. */
bool plan_displacement(struct world *world, const struct piece *piece);
void fill_wake(struct world *world, const struct piece *piece);
void lift_cell(struct world *world, struct point from, struct point to);

/* breaking.c */
void piece_shatter(struct world *world, struct piece *piece);

/* Turns a few cells into what they break into, if they all can be. */
bool crumble(struct world *world, const struct point *cells, size_t count);

/* tethers.c, in a step's order. No piece may change its shape between them. */
void tethers_find(struct world *world);
void tethers_pull(struct world *world);
void tethers_follow(struct world *world);

/* handling.c. The first takes a place where one of the piece's cells is. */
const struct piece_cell *piece_cell_at(const struct piece *piece, struct point at);
void joints_add(struct pieces *pieces, struct joint joint);
