/* A step of the pieces: wake, find contacts, solve, move, and fall asleep. */
#include "base/hash.h"
#include "sim/pieces/piece.h"

enum {
    CONTACT_MARGIN = 5, /* cells round its box that a piece's exact outline may touch */
    WAKING_MARGIN = 2,  /* a change this near wakes it */
    DOZING_STEPS = 12,  /* which it then stays awake for, unless it moves */
    RESTING_PERIOD = 4, /* until it sleeps, one that lies still takes one step of so many */
};

/* In cells. */
static const float longest_stride = 0.4F; /* between looks for something in the way */
static const float most_overlap = 0.45F;  /* at a half, a cell would pass a diagonal wall */
static const float calm_distance = 0.5F;

/* In cells a second. */
static const float resting_speed = 0.3F;
static const float waking_speed = 8;
static const float digging_speed = 60; /* a faster piece ploughs into a powder */

const struct pieces *world_pieces(const struct world *world)
{
    return &world->pieces;
}

struct piece *piece_at(const struct world *world, int x, int y)
{
    const struct pieces *it = &world->pieces;
    return it->count > 0 && grid_contains(&world->grid, x, y) &&
                   is_solid(&world->rules, grid_material(&world->grid, x, y)) &&
                   *owner_at(it, x, y) <= MAX_PIECES
               ? it->by_tag[*owner_at(it, x, y)]
               : NULL;
}

static struct area watched_by(const struct world *world, const struct piece *piece)
{
    return area_within(area_grown(piece->box, WAKING_MARGIN), world->grid.width,
                       world->grid.height);
}

static uint64_t fingerprint_of(const struct world *world, const struct piece *piece)
{
    const struct area area = watched_by(world, piece);
    uint64_t hash = (uint64_t)world->settings[SETTING_GRAVITY];
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = &world->grid.materials[grid_index(&world->grid, area.x, y)];
        hash = hash_extended(hash, (struct bytes){row, (size_t)area.width});
    }
    return hash;
}

/* Where no region has been restless the fingerprint holds, so kernels that sleep differently agree.
 */
static bool is_disturbed(const struct world *world, const struct piece *piece)
{
    const struct area area = watched_by(world, piece);
    uint64_t recent = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        recent |= world->grid.recent[y];
    }
    return (recent & regions_between(area.x, area.x + area.width - 1)) != 0 &&
           fingerprint_of(world, piece) != piece->fingerprint;
}

/* Goes backwards, as a piece may be removed, and its parts are added at the end. */
static void notice_changes(struct world *world)
{
    for (int i = world->pieces.count - 1; i >= 0; i--) {
        struct piece *piece = world->pieces.all[i];
        if (piece_is_asleep(piece) && is_disturbed(world, piece)) {
            piece->calm_steps = CALM_STEPS - DOZING_STEPS;
        }
        if (!piece_is_asleep(piece) && piece_has_changed(world, piece)) {
            piece_reshape(world, piece, NULL);
        }
    }
}

static void activate(struct piece_work *work, struct piece *piece)
{
    if (!piece_is_asleep(piece) && !piece->motion.is_active) {
        piece->motion.is_active = true;
        work->active[work->active_count++] = piece;
    }
}

static bool lies_still(const struct piece *piece)
{
    return piece->grip_count > 0 &&
           length_of(piece->velocity) + __builtin_fabsf(piece->spin) * piece->radius <
               resting_speed;
}

/* What a hand, an axle or a rope holds takes every step. */
static void activate_pieces(struct world *world)
{
    struct pieces *it = &world->pieces;
    it->work->active_count = 0;
    for (int i = 0; i < it->count; i++) {
        if (world->age % RESTING_PERIOD == 0 || !lies_still(it->all[i])) {
            activate(it->work, it->all[i]);
        }
    }
    for (int i = 0; i < it->joint_count; i++) {
        activate(it->work, it->joints[i].piece);
    }
    for (int i = 0; i < it->work->knot_count; i++) {
        activate(it->work, it->work->knots[i].piece);
    }
}

/* A piece is no calmer than what it lies on, takes the steps that that takes, and is woken by
   a blow. */
static void disturb_neighbour(struct piece_work *work, const struct contact *it)
{
    struct piece *other = it->other;
    const bool bears_it = it->normal.y > 0.3F;
    if (bears_it) {
        other->calm_steps = min_int(other->calm_steps, it->piece->calm_steps);
    }
    if (piece_is_asleep(other) &&
        -dot(piece_velocity_at(it->piece, it->at), it->normal) > waking_speed) {
        other->calm_steps = CALM_STEPS - DOZING_STEPS;
    }
    if (bears_it || !lies_still(it->piece)) {
        activate(work, other);
    }
}

static void gather_forces(struct world *world)
{
    struct piece_work *work = world->pieces.work;
    work->contacts.count = 0;
    work->drift.is_indexed = false;
    for (int i = 0; i < work->active_count; i++) {
        struct piece *piece = work->active[i];
        const size_t first = work->contacts.count;
        survey(world, piece, CONTACT_MARGIN, &work->surroundings);
        piece_feel_medium(world, piece, work->surroundings.has_loose_matter);
        find_contacts(world, piece, &work->surroundings, &work->contacts);
        for (size_t n = first; n < work->contacts.count; n++) {
            if (work->contacts.items[n].other != NULL) {
                disturb_neighbour(work, &work->contacts.items[n]);
            }
        }
    }
}

/* With no room for its cells, it goes back to where it had some. */
static bool draw_or_stop(struct world *world, struct piece *piece, struct pose before)
{
    if (!piece_needs_drawing(piece) || piece_draw(world, piece)) {
        return true;
    }
    piece->pose = before;
    piece->velocity = times(piece->velocity, 0.5F);
    piece->spin /= 2;
    return false;
}

/* Whether a pose is free. Sliding over a rough surface would jam at every bump that the solver has
   not seen, so a first stride may give way to it. */
static bool fit(const struct piece *piece, struct pose *pose, const struct surroundings *around,
                float allowed, bool gives_way)
{
    const struct overlap it = deepest_overlap(piece, pose, around);
    if (it.depth <= allowed || !gives_way) {
        return it.depth <= allowed;
    }
    pose->at = plus(pose->at, times(it.way_out, it.depth - allowed + 0.1F));
    return deepest_overlap(piece, pose, around).depth <= allowed;
}

/* Among loose matter a piece is drawn at every cell of its way, or a hull would swallow what it
   passed. A solid block has no deep hollow, and may go by half its thickness. */
static int strides_per_drawing(const struct piece *piece)
{
    return piece->is_block ? min_int(home_box(piece).width, home_box(piece).height) : 1;
}

/* It stops at what is in its way, and the next step finds that as a contact. */
static void move(struct world *world, struct piece *piece)
{
    struct surroundings *around = &world->pieces.work->surroundings;
    const struct piece_motion *motion = &piece->motion;
    const float distance =
        length_of(motion->shift) + __builtin_fabsf(motion->rotation) * piece->radius;
    const struct pose start = piece->pose;
    piece->pose = pose_after(start, motion->shift, motion->rotation);
    if (distance < longest_stride / 4 && !piece_needs_drawing(piece)) {
        piece->turn += motion->rotation * degrees_per_radian;
        return;
    }
    piece->pose = start;
    piece->motion.digs |= distance * TICKS_PER_SECOND > digging_speed;
    survey(world, piece, CONTACT_MARGIN + (int)distance, around);
    const bool is_clear = !around->has_footing && around->neighbour_count == 0;
    const int strides =
        is_clear && !around->has_loose_matter ? 1 : 1 + (int)(distance / longest_stride);
    const float allowed =
        is_clear ? 1
                 : bounded(deepest_overlap(piece, &start, around).depth + 0.02F, most_overlap, 2);
    const int spacing = around->has_loose_matter ? strides_per_drawing(piece) : strides;
    int taken = 0;
    for (bool is_free = true; is_free && taken < strides;) {
        const struct pose before = piece->pose;
        int reached = taken;
        while (is_free && reached < min_int(taken + spacing, strides)) {
            const float share = (float)(reached + 1) / (float)strides;
            struct pose next =
                pose_after(start, times(motion->shift, share), motion->rotation * share);
            is_free = is_clear || fit(piece, &next, around, allowed, reached == 0);
            piece->pose = is_free ? next : piece->pose;
            reached += is_free;
        }
        if (!draw_or_stop(world, piece, before)) {
            break;
        }
        taken = reached;
    }
    piece->turn += motion->rotation * degrees_per_radian * (float)taken / (float)strides;
}

static bool has_joint(const struct pieces *pieces, const struct piece *piece)
{
    for (int i = 0; i < pieces->joint_count; i++) {
        if (pieces->joints[i].piece == piece) {
            return true;
        }
    }
    return false;
}

static float distance_moved(const struct piece *piece, const struct pose *from)
{
    return distance_between(piece->pose.at, from->at) + turn_between(piece, &piece->pose, from);
}

/* On an axle it keeps its spin while it dozes, so that a trickle can start a heavy wheel. */
static void settle(struct world *world, struct piece *piece, const struct pose *before)
{
    const bool is_gliding =
        piece->grip_count == 0 && distance_moved(piece, before) * CALM_STEPS > calm_distance;
    if (distance_moved(piece, &piece->calm_pose) > calm_distance) {
        piece_wake(piece);
    } else if (!is_gliding && ++piece->calm_steps == CALM_STEPS &&
               !has_joint(&world->pieces, piece)) {
        piece->velocity = (struct place){0, 0};
        piece->spin = 0;
    }
}

/* The steps that a piece sits out count too, but it falls asleep only in one that it takes. */
static void rest(struct pieces *pieces)
{
    for (int i = 0; i < pieces->count; i++) {
        struct piece *it = pieces->all[i];
        it->calm_steps += !it->motion.is_active && it->calm_steps < CALM_STEPS - 1;
    }
}

/* Those in front move first, as far as one order can tell: most of all the lowest of what falls. */
static int compare_heights(const void *one, const void *other)
{
    const struct piece *a = *(struct piece *const *)one;
    const struct piece *b = *(struct piece *const *)other;
    const int lower = b->box.y + b->box.height - a->box.y - a->box.height;
    return lower != 0 ? lower : compare_cells(&a->cells[0].at, &b->cells[0].at);
}

static void move_all(struct world *world)
{
    struct piece_work *work = world->pieces.work;
    qsort(work->active, (size_t)work->active_count, sizeof(struct piece *), compare_heights);
    for (int i = 0; i < work->active_count; i++) {
        const struct pose before = work->active[i]->pose;
        move(world, work->active[i]);
        settle(world, work->active[i], &before);
    }
    tethers_follow(world);
    for (int i = 0; i < work->active_count; i++) {
        struct piece *piece = work->active[i];
        piece->motion.is_active = false;
        if (piece->motion.hardest_blow > 0) {
            piece_shatter(world, piece);
        } else if (piece_is_asleep(piece)) {
            piece->fingerprint = fingerprint_of(world, piece);
        }
    }
}

static void seal(struct world *world)
{
    struct pieces *pieces = &world->pieces;
    for (int i = 0; i < pieces->count; i++) {
        const struct cell_list *seals = &pieces->all[i]->seals;
        for (size_t n = 0; n < seals->count; n++) {
            held_block(&world->held, &world->grid, &world->rules, seals->items[n].x,
                       seals->items[n].y);
        }
    }
}

static void step_pieces(struct world *world)
{
    if (world->pieces.count > 0) {
        notice_changes(world);
        tethers_find(world);
        activate_pieces(world);
        gather_forces(world);
        tethers_pull(world);
        pieces_solve(world);
        rest(&world->pieces);
        move_all(world);
        seal(world);
    }
}

static void destroy_pieces(struct world *world)
{
    struct pieces *it = &world->pieces;
    for (int i = 0; i < it->count; i++) {
        piece_free(it->all[i]);
    }
    if (it->work != NULL) {
        const struct piece_work *work = it->work;
        void *lists[] = {work->surroundings.footings, work->contacts.items, work->targets.items,
                         work->covered.bits,          work->visited.items,  work->seen.bits,
                         work->displaced.items,       work->openings.items, work->vacated.items,
                         work->lifted.items,          work->drift.links,    work->unexplored.items};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            free(lists[i]);
        }
    }
    void *lists[] = {it->all, it->joints, it->gaps.items, it->owners, it->by_tag, it->work};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free(lists[i]);
    }
}

const struct system pieces_system = {
    .since_version = RULES_STANDARD,
    .step = step_pieces,
    .destroy = destroy_pieces,
    .section = &pieces_section,
};
