/* The rules of flocking. Each kernel includes this, with STEERING_LANES as the number of birds that
   it steers at once: 1 for the reference. A lane is one bird, and lanes never meet, so every width
   does the same sums in the same order. */
#pragma once

#include <string.h>

#include "sim/birds/squad.h"
#include "sim/birds/tiles.h"
#include "sim/world.h"

enum {
    SENSE_RADIUS = TILE_SIZE,
    CROWDING_RADIUS = 12,
    MAX_STEERING = 300, /* cells/s², as are the next two */
    MAX_WHIM = 60,
    THRUST = 2, /* for each cell/s that a bird is off the speed that it wants */
    CRUISING_SPEED = 40,
    DIVING_GAIN = 14, /* what it wants more in a dive, and less in a climb */
};

typedef float floats __attribute__((vector_size(4 * STEERING_LANES)));
typedef uint32_t float_bits __attribute__((vector_size(4 * STEERING_LANES)));

struct arrows {
    floats x;
    floats y;
};

static inline struct arrows arrows_at(const float *x, const float *y, int first)
{
    struct arrows it;
    memcpy(&it.x, &x[first], sizeof it.x);
    memcpy(&it.y, &y[first], sizeof it.y);
    return it;
}

static inline floats floats_where(float_bits is_kept, floats value)
{
    return (floats)(is_kept & (float_bits)value);
}

static inline floats floats_at_least(floats value, float least)
{
    const float_bits is_below = (float_bits)(value < least);
    return (floats)(((float_bits)((floats){0} + least) & is_below) |
                    ((float_bits)value & ~is_below));
}

static inline floats arrows_length(struct arrows it)
{
    floats length = it.x * it.x + it.y * it.y;
    for (int lane = 0; lane < STEERING_LANES; lane++) {
        length[lane] = __builtin_sqrtf(length[lane]);
    }
    return length;
}

static inline struct arrows arrows_at_most(struct arrows it, float longest)
{
    const floats scale = longest / floats_at_least(arrows_length(it), longest);
    return (struct arrows){it.x * scale, it.y * scale};
}

/* A bird falls in behind others far more readily than it catches them up. That draws a flock out
   into skeins, where an even pull would round it into a ball. */
static inline struct arrows mostly_sideways(struct arrows pull, struct arrows velocity)
{
    const float ignored = 0.8F;
    const floats along = ignored * (pull.x * velocity.x + pull.y * velocity.y) /
                         (velocity.x * velocity.x + velocity.y * velocity.y + 1);
    return (struct arrows){pull.x - along * velocity.x, pull.y - along * velocity.y};
}

/* Separation, alignment and cohesion, weighted and added up. Birds ahead attract twice as much. */
static inline struct arrows flocking_force(const struct squad *squad, struct arrows place,
                                           struct arrows velocity)
{
    const float softening = 0.25F; /* keeps the push between two that touch finite */
    const float push_at_radius = 1 / (CROWDING_RADIUS * CROWDING_RADIUS + softening);
    const struct bird_columns others = *squad->before;
    floats seen = {0};
    struct arrows crowd = {0};
    struct arrows heading = {0};
    struct arrows company = {0};
    for (int i = 0; i < squad->sample_count; i++) {
        const int other = squad->samples[i];
        const floats dx = others.x[other] - place.x;
        const floats dy = others.y[other] - place.y;
        const floats square = dx * dx + dy * dy;
        const float_bits is_seen =
            (float_bits)((square > 0) & (square < (float)(SENSE_RADIUS * SENSE_RADIUS)));
        const floats counts = floats_where(is_seen, (floats){0} + 1);
        const floats push = floats_at_least(1 / (square + softening) - push_at_radius, 0);
        seen += counts;
        crowd.x += dx * push;
        crowd.y += dy * push;
        heading.x += others.vx[other] * counts;
        heading.y += others.vy[other] * counts;
        const float_bits is_ahead = (float_bits)(dx * velocity.x + dy * velocity.y > 0);
        const floats draws = counts + floats_where(is_ahead, counts);
        company.x += dx * draws;
        company.y += dy * draws;
    }
    const struct arrows middle = mostly_sideways(company, velocity);
    const floats each = 1 / floats_at_least(seen, 1);
    const floats align = squad->alignment * each;
    const floats cohere = squad->cohesion * each;
    const float separate = squad->separation * squad->share;
    return (struct arrows){
        (heading.x - velocity.x * seen) * align + middle.x * cohere - crowd.x * separate,
        (heading.y - velocity.y * seen) * align + middle.y * cohere - crowd.y * separate,
    };
}

/* A little of each bird's own mind, which also parts two that are in exactly one place. */
static inline struct arrows whim_force(const struct squad *squad, int first)
{
    float_bits roll;
    memcpy(&roll, &squad->before->number[first], sizeof roll);
    roll = (roll + squad->key) * 0x6D2B79F5U;
    roll = (roll ^ roll >> 15) * 0x2C1B3C6DU;
    roll ^= roll >> 14;
    /* Under the exponent of 2, 23 random bits are a number from 2 to 4. */
    const floats x = (floats)(roll >> 9 | 0x40000000U) - 3;
    const floats y = (floats)(roll << 16 >> 9 | 0x40000000U) - 3;
    return (struct arrows){x * (float)MAX_WHIM, y * (float)MAX_WHIM};
}

/* Eases the speed towards what the bird wants, and holds it within the limits. */
static inline struct arrows paced(struct arrows velocity)
{
    /* One whose forces have stopped it dead sets off to the right. */
    velocity.x += floats_where((float_bits)(arrows_length(velocity) < 0.001F), (floats){0} + 1);
    const floats speed = arrows_length(velocity);
    const struct arrows heading = {velocity.x / speed, velocity.y / speed};
    const floats wanted = (float)CRUISING_SPEED + heading.y * (float)DIVING_GAIN;
    const floats eased = speed + (wanted - speed) * ((float)THRUST / TICKS_PER_SECOND);
    const floats held = -floats_at_least(-floats_at_least(eased, BIRD_MIN_SPEED), -BIRD_MAX_SPEED);
    return (struct arrows){heading.x * held, heading.y * held};
}

static void steer_squad(const struct squad *squad)
{
    const struct bird_columns *before = squad->before;
    const float seconds = 1.0F / TICKS_PER_SECOND;
    for (int done = 0; done < squad->count; done += STEERING_LANES) {
        const int first = squad->first + done;
        struct arrows velocity = arrows_at(before->vx, before->vy, first);
        struct arrows force =
            flocking_force(squad, arrows_at(before->x, before->y, first), velocity);
        const struct arrows whim = whim_force(squad, first);
        force.x += whim.x + squad->pull_x;
        force.y += whim.y + squad->pull_y;
        force = arrows_at_most(force, MAX_STEERING);
        /* Dodging comes on top of the limit, so that no crowd can press a bird into harm. */
        const struct arrows dodge = arrows_at(squad->dodge_x, squad->dodge_y, done);
        velocity.x += (force.x + dodge.x) * seconds;
        velocity.y += (force.y + dodge.y) * seconds;
        velocity = paced(velocity);
        memcpy(&squad->after->vx[first], &velocity.x, sizeof velocity.x);
        memcpy(&squad->after->vy[first], &velocity.y, sizeof velocity.y);
    }
}
