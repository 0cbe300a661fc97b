/* Splits pieces along a line or into shards, and crumbles the smallest parts. */
#include "sim/pieces/handling.h"
#include "sim/pieces/piece.h"

enum { MOST_SHARDS = 24, CELLS_PER_SHARD = 30, LEAST_TO_SHATTER = 12 };

static const float shard_scatter = 45; /* cells a second */

struct line {
    struct parting parting;
    struct place from;
    struct place along;
};

static bool is_across(const struct parting *parting, const struct piece_cell *a,
                      const struct piece_cell *b)
{
    const struct line *it = (const struct line *)parting;
    const struct place one = minus(place_of(a->at), it->from);
    const struct place other = minus(place_of(b->at), it->from);
    const float length = length_of(it->along);
    const float middle = dot(plus(one, other), it->along) / 2;
    return (cross(it->along, one) > 0) != (cross(it->along, other) > 0) && middle >= -length &&
           middle <= length * (length + 1);
}

static struct line line_between(struct point from, struct point to)
{
    return (struct line){{is_across}, place_of(from), minus(place_of(to), place_of(from))};
}

/* The piece at each cell of the line in turn, from `*step` on. NULL at the end. */
static struct piece *next_on_line(const struct world *world, const struct line *line, int *step)
{
    const int steps = (int)longer_axis(line->along.x, line->along.y);
    struct piece *piece = NULL;
    for (; *step <= 2 * steps && piece == NULL && steps > 0 && world->pieces.count > 0; ++*step) {
        const struct place at =
            plus(line->from, times(line->along, (float)*step / (float)(2 * steps)));
        piece = piece_at(world, nearest_whole(at.x), nearest_whole(at.y));
    }
    return piece;
}

bool pieces_meet_line(const struct world *world, struct point from, struct point to)
{
    const struct line line = line_between(from, to);
    return next_on_line(world, &line, &(int){0}) != NULL;
}

void pieces_cut(struct world *world, struct point from, struct point to)
{
    const struct line line = line_between(from, to);
    bool is_met[MAX_PIECES + 1] = {false};
    int step = 0;
    for (struct piece *it = NULL; (it = next_on_line(world, &line, &step)) != NULL;) {
        is_met[it->tag] = true;
    }
    for (int i = world->pieces.count - 1; i >= 0; i--) {
        if (is_met[world->pieces.all[i]->tag]) {
            piece_reshape(world, world->pieces.all[i], &line.parting);
        }
    }
}

/* Each brittle cell goes with the nearest of some seeds, and all the others stay together. */
struct shards {
    struct parting parting;
    const struct world *world;
    struct point seeds[MOST_SHARDS];
    int count;
};

static int shard_of(const struct shards *it, const struct piece_cell *cell)
{
    const uint8_t material = grid_material(&it->world->grid, cell->at.x, cell->at.y);
    int nearest = -1;
    int least = INT32_MAX;
    for (int i = 0; i < it->count && it->world->rules.mechanics[material].shatters_at > 0; i++) {
        const int dx = cell->home.x - it->seeds[i].x;
        const int dy = cell->home.y - it->seeds[i].y;
        nearest = dx * dx + dy * dy < least ? i : nearest;
        least = min_int(dx * dx + dy * dy, least);
    }
    return nearest;
}

static bool are_in_two_shards(const struct parting *parting, const struct piece_cell *a,
                              const struct piece_cell *b)
{
    return shard_of((const struct shards *)parting, a) !=
           shard_of((const struct shards *)parting, b);
}

void piece_shatter(struct world *world, struct piece *piece)
{
    if (piece->cell_count < LEAST_TO_SHATTER) {
        return;
    }
    const struct place blow = piece->motion.blow_at;
    const uint32_t key =
        dice_at(dice_key(world->seed, world->age, PURPOSE_PIECE), piece->box.x, piece->box.y);
    struct shards shards = {{are_in_two_shards},
                            world,
                            .count = min_int(2 + piece->cell_count / CELLS_PER_SHARD, MOST_SHARDS)};
    /* The nearer of two draws makes the shards smaller near the blow. */
    for (int i = 0; i < shards.count; i++) {
        const struct piece_cell *a =
            &piece->cells[dice_below(dice_mix(key, 2U * i), piece->cell_count)];
        const struct piece_cell *b =
            &piece->cells[dice_below(dice_mix(key, 2U * i + 1), piece->cell_count)];
        const bool is_nearer =
            distance_between(place_of(a->at), blow) < distance_between(place_of(b->at), blow);
        shards.seeds[i] = is_nearer ? a->home : b->home;
    }
    const struct place centre = piece->pose.at;
    const float radius = piece->radius;
    const int first_new = world->pieces.count;
    piece_reshape(world, piece, &shards.parting);
    for (int i = first_new; i < world->pieces.count; i++) {
        struct piece *shard = world->pieces.all[i];
        const uint32_t roll = dice_at(key, shard->box.x, shard->box.y);
        const struct place away = {2 * (shard->pose.at.x - centre.x) / radius +
                                       (float)dice_around(roll, 50) / 100,
                                   -(float)dice_below(roll << 16, 100) / 100};
        piece_push(shard, plus(shard->pose.at, (struct place){0, 1}),
                   times(away, shard_scatter * shard->mass));
    }
}

static bool is_fleeting(const struct rules *rules, uint8_t material)
{
    return is_solid(rules, material) && rules->behaviours[material].life != LIFE_ENDLESS &&
           !rules->bears_load[material];
}

/* A solid that would only linger, as fire and cracked glass do, ends at once: in the air it would
   catch what falls. NULL if the material does not crumble. */
static const struct outcome *crumb_of(const struct rules *rules, uint8_t material)
{
    const struct outcome *rubble = &rules->mechanics[material].breaks_into;
    if (is_fleeting(rules, material)) {
        return &rules->behaviours[material].leaves;
    }
    if (rubble->chance == 0) {
        return NULL;
    }
    return is_fleeting(rules, rubble->material) ? &rules->behaviours[rubble->material].leaves
                                                : rubble;
}

/* Unlike a blast, it takes no chances: each cell leaves its crumb. */
bool crumble(struct world *world, const struct point *cells, size_t count)
{
    const struct rules *rules = &world->rules;
    const struct heat_field heat = world_heat(world);
    bool can = count <= LARGEST_CRUMB;
    for (size_t i = 0; can && i < count; i++) {
        can = crumb_of(rules, grid_material(&world->grid, cells[i].x, cells[i].y)) != NULL;
    }
    for (size_t i = 0; can && i < count; i++) {
        const struct point at = cells[i];
        const struct outcome *crumb = crumb_of(rules, grid_material(&world->grid, at.x, at.y));
        put_new_cell(&heat, at.x, at.y, crumb->material,
                     hidden_with_life(rules->hidden[crumb->material], crumb->life & HIDDEN_LIFE),
                     temperature_at(&heat, at.x, at.y));
    }
    return can;
}
