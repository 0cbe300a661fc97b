/* Sequential impulses, in sub-steps. Contacts are found once a step; their depths follow the
   pieces' shifts. A sleeping piece is as fixed as the ground. */
#include "sim/pieces/piece.h"

enum { SUBSTEPS = 4, ROUNDS = 2 };

static const float substep = 1.0F / (SUBSTEPS * TICKS_PER_SECOND); /* seconds */
static const float resting_depth = 0.12F; /* cells: a contact that has depth is found again */
static const float overlap_correction =
    0.05F; /* in each sub-step; with more a stack would bounce */
static const float joint_correction = 0.2F;
static const float fastest_correction = 15; /* cells a second */
static const float grip_reach = 3; /* cells that a contact may move in a step, and be the same */
static const float balanced_within = 1.5F; /* cells */
static const float grip_kept = 0.85F;      /* with all of it a stack would sway */
static const float friction = 0.5F;
static const float restitution = 0.2F;
static const float least_bounce = 40;     /* cells a second */
static const float hand_rate = 18;        /* a hand closes its distance so many times a second */
static const float hand_strength = 12000; /* cells/s², whatever the piece weighs */
static const float hand_spin_drag = 4;

static bool is_moving(const struct piece *piece)
{
    return piece != NULL && piece->motion.is_active;
}

static struct place velocity_of(const struct piece *piece, struct place arm)
{
    return is_moving(piece)
               ? plus(piece->velocity, times((struct place){-arm.y, arm.x}, piece->spin))
               : (struct place){0, 0};
}

static struct place shift_of(const struct piece *piece, struct place arm)
{
    return is_moving(piece) ? plus(piece->motion.shift,
                                   times((struct place){-arm.y, arm.x}, piece->motion.rotation))
                            : (struct place){0, 0};
}

/* The speed along `way` that an impulse of 1 along it gives. */
static float yield_of(const struct piece *piece, struct place arm, struct place way)
{
    const float lever = cross(arm, way);
    return is_moving(piece)
               ? piece->motion.inverse_mass + lever * lever * piece->motion.inverse_inertia
               : 0;
}

static void give(struct piece *piece, struct place arm, struct place impulse)
{
    if (is_moving(piece)) {
        piece->velocity = plus(piece->velocity, times(impulse, piece->motion.inverse_mass));
        piece->spin += cross(arm, impulse) * piece->motion.inverse_inertia;
    }
}

static struct place along(const struct contact *it)
{
    return (struct place){-it->normal.y, it->normal.x};
}

static inline struct place relative_velocity(const struct contact *it)
{
    return minus(velocity_of(it->piece, it->arm), velocity_of(it->other, it->other_arm));
}

static inline void exchange(const struct contact *it, struct place impulse)
{
    give(it->piece, it->arm, impulse);
    give(it->other, it->other_arm, times(impulse, -1));
}

/* Starts from the nearest grip that pushed much the same way, and uses it up. */
static void resume_grip(struct contact *it)
{
    struct piece *piece = it->piece;
    struct piece_grip *nearest = NULL;
    float least = grip_reach * grip_reach;
    for (struct piece_grip *grip = piece->grips; grip < piece->grips + piece->grip_count; grip++) {
        const struct place off = minus(grip->at, it->at);
        const float push = dot(grip->impulse, it->normal);
        if (dot(off, off) < least && push > __builtin_fabsf(dot(grip->impulse, along(it)))) {
            nearest = grip;
            least = dot(off, off);
        }
    }
    if (nearest != NULL) {
        it->impulse = dot(nearest->impulse, it->normal);
        it->sliding_impulse = it->is_tether ? 0 : dot(nearest->impulse, along(it));
        *nearest = piece->grips[--piece->grip_count];
    }
}

static struct place impulse_of(const struct contact *it)
{
    return plus(times(it->normal, it->impulse), times(along(it), it->sliding_impulse));
}

/* A blow is over by the next step. */
static void keep_grip(const struct contact *it)
{
    struct piece *piece = it->piece;
    if (it->impulse > 0 && it->approach < least_bounce && piece->grip_count < MAX_GRIPS) {
        piece->grips[piece->grip_count++] =
            (struct piece_grip){it->at, times(impulse_of(it), grip_kept)};
    }
}

static void prepare_contact(struct contact *it)
{
    it->arm = minus(it->at, it->piece->pose.at);
    it->other_arm = it->other != NULL ? minus(it->at, it->other->pose.at) : it->arm;
    it->mass = 1 / (yield_of(it->piece, it->arm, it->normal) +
                    yield_of(it->other, it->other_arm, it->normal));
    it->sliding_mass = 1 / (yield_of(it->piece, it->arm, along(it)) +
                            yield_of(it->other, it->other_arm, along(it)));
    it->approach = -dot(relative_velocity(it), it->normal);
    resume_grip(it);
}

static float strongest_impulse(const struct contact *it)
{
    return it->bearing > 0 ? it->bearing * substep : 1e30F;
}

static void solve_contact(struct contact *it, bool corrects)
{
    const struct place moved =
        minus(shift_of(it->piece, it->arm), shift_of(it->other, it->other_arm));
    const float gap = resting_depth - it->depth + dot(moved, it->normal);
    const float parting = smaller(-gap / substep * (gap > 0 ? 1 : overlap_correction),
                                  corrects ? fastest_correction : 0);
    const float wanted =
        it->impulse + (parting - dot(relative_velocity(it), it->normal)) * it->mass;
    const float impulse = smaller(larger(wanted, 0), strongest_impulse(it));
    exchange(it, times(it->normal, impulse - it->impulse));
    it->impulse = impulse;
    if (it->is_tether) {
        return;
    }

    const float gripping =
        it->sliding_impulse - dot(relative_velocity(it), along(it)) * it->sliding_mass;
    const float sliding = smaller(larger(gripping, -friction * impulse), friction * impulse);
    exchange(it, times(along(it), sliding - it->sliding_impulse));
    it->sliding_impulse = sliding;
}

static void finish_contact(const struct world *world, const struct contact *it)
{
    struct piece_motion *motion = &it->piece->motion;
    if (it->bearing > 0) {
        motion->digs |= it->impulse >= strongest_impulse(it);
        return;
    }
    if (it->approach < least_bounce || it->is_tether) {
        return;
    }
    const float lacking = restitution * it->approach - dot(relative_velocity(it), it->normal);
    exchange(it, times(it->normal, bounded(lacking, 0, it->approach) * it->mass));

    /* A pebble does not shatter a pane. */
    const int limit = world->rules.mechanics[it->material].shatters_at;
    const float share =
        it->other == NULL ? 1 : bounded(4 * it->other->mass / it->piece->mass, 0, 1);
    const float blow = it->approach * share - (float)limit;
    if (limit > 0 && blow > motion->hardest_blow) {
        motion->hardest_blow = blow;
        motion->blow_at = it->at;
    }
}

static void solve_joint(const struct joint *joint, bool corrects)
{
    struct piece *piece = joint->piece;
    const struct piece_motion *motion = &piece->motion;
    const struct pose pose = pose_after(piece->pose, motion->shift, motion->rotation);
    const struct place arm = turned(&pose, minus(place_of(joint->home), piece->centre));
    const float rate = joint->kind == JOINT_HAND ? hand_rate
                       : corrects                ? joint_correction / substep
                                                 : 0;
    const struct place lacking =
        minus(times(minus(joint->target, plus(pose.at, arm)), rate), velocity_of(piece, arm));

    const float across = motion->inverse_mass + arm.y * arm.y * motion->inverse_inertia;
    const float down = motion->inverse_mass + arm.x * arm.x * motion->inverse_inertia;
    const float mixed = -arm.x * arm.y * motion->inverse_inertia;
    const float determinant =
        motion->inverse_mass * (motion->inverse_mass + dot(arm, arm) * motion->inverse_inertia);
    struct place impulse = {(down * lacking.x - mixed * lacking.y) / determinant,
                            (across * lacking.y - mixed * lacking.x) / determinant};
    if (joint->kind == JOINT_HAND) {
        const float most = hand_strength * substep / (ROUNDS + 1) / motion->inverse_mass;
        impulse = times(impulse, most / bounded(length_of(impulse), most, 1e30F));
    }
    give(piece, arm, impulse);
}

static void solve_all(struct pieces *pieces, bool corrects)
{
    for (int i = 0; i < pieces->joint_count; i++) {
        if (is_moving(pieces->joints[i].piece)) {
            solve_joint(&pieces->joints[i], corrects);
        }
    }
    struct contacts *contacts = &pieces->work->contacts;
    for (size_t i = 0; i < contacts->count; i++) {
        solve_contact(&contacts->items[i], corrects);
    }
}

static void limit_speed(struct piece *piece)
{
    const float fastest_spin = bounded(MAX_PIECE_SPEED / piece->radius, 0, 30);
    piece->velocity.x = bounded(piece->velocity.x, -MAX_PIECE_SPEED, MAX_PIECE_SPEED);
    piece->velocity.y = bounded(piece->velocity.y, -MAX_PIECE_SPEED, MAX_PIECE_SPEED);
    piece->spin = bounded(piece->spin, -fastest_spin, fastest_spin);
}

static void take_substep(struct pieces *pieces)
{
    struct piece_work *work = pieces->work;
    for (int i = 0; i < work->active_count; i++) {
        struct piece *it = work->active[i];
        it->velocity = plus(it->velocity, times(it->motion.acceleration, substep));
        it->velocity.x /= 1 + it->motion.drag.x * substep;
        it->velocity.y /= 1 + it->motion.drag.y * substep;
        it->spin = (it->spin + it->motion.spin_acceleration * substep) /
                   (1 + it->motion.spin_drag * substep);
    }
    /* What held in the last sub-step is the best first guess. */
    for (size_t i = 0; i < work->contacts.count; i++) {
        const struct contact *it = &work->contacts.items[i];
        exchange(it, impulse_of(it));
    }
    for (int round = 0; round < ROUNDS; round++) {
        solve_all(pieces, true);
    }
    for (int i = 0; i < work->active_count; i++) {
        struct piece *it = work->active[i];
        limit_speed(it);
        it->motion.shift = plus(it->motion.shift, times(it->velocity, substep));
        it->motion.rotation += it->spin * substep;
    }
    /* Takes back the speed that was only for mending overlaps. */
    solve_all(pieces, false);
}

/* Nobody can pin a wheel at its exact centre of mass, so its weight acts at an axle that near. */
static void balance(const struct world *world, const struct joint *axle)
{
    struct piece *piece = axle->piece;
    const struct place arm = turned(&piece->pose, minus(place_of(axle->home), piece->centre));
    if (length_of(arm) < balanced_within) {
        piece->motion.spin_acceleration += arm.x * piece->mass * piece->motion.inverse_inertia *
                                           (float)world->settings[SETTING_GRAVITY];
    }
}

void pieces_solve(struct world *world)
{
    struct pieces *pieces = &world->pieces;
    struct piece_work *work = pieces->work;
    for (int i = 0; i < pieces->joint_count; i++) {
        if (pieces->joints[i].kind == JOINT_HAND) {
            pieces->joints[i].piece->motion.spin_drag += hand_spin_drag;
        } else if (pieces->joints[i].kind == JOINT_AXLE && is_moving(pieces->joints[i].piece)) {
            balance(world, &pieces->joints[i]);
        }
    }
    for (size_t i = 0; i < work->contacts.count; i++) {
        prepare_contact(&work->contacts.items[i]);
    }
    for (int i = 0; i < SUBSTEPS; i++) {
        take_substep(pieces);
    }
    for (int i = 0; i < work->active_count; i++) {
        work->active[i]->grip_count = 0;
    }
    for (size_t i = 0; i < work->contacts.count; i++) {
        keep_grip(&work->contacts.items[i]);
        finish_contact(world, &work->contacts.items[i]);
    }
    for (int i = 0; i < work->active_count; i++) {
        limit_speed(work->active[i]);
    }
}

struct place piece_velocity_at(const struct piece *piece, struct place at)
{
    const struct place arm = minus(at, piece->pose.at);
    return plus(piece->velocity, times((struct place){-arm.y, arm.x}, piece->spin));
}

void piece_push(struct piece *piece, struct place at, struct place impulse)
{
    piece->velocity = plus(piece->velocity, times(impulse, 1 / piece->mass));
    piece->spin += cross(minus(at, piece->pose.at), impulse) / piece->inertia;
    limit_speed(piece);
    piece_wake(piece);
}
