/* A blast presses on each cell of a piece that it comes up against. */
#include "sim/blasts/front.h"
#include "sim/pieces/piece.h"

/* As a mass, the gas that strikes one cell. */
static const float striking_mass = 14000;

struct strike {
    struct place impulse;
    struct place at; /* times the impulses, added up */
    float total;
};

void blast_throw_pieces(struct world *world, const struct blast *blast,
                        const struct blast_front *front, float speed)
{
    pieces_follow_gaps(world);
    if (world->pieces.count == 0) {
        return;
    }
    const struct reached *all = front->reached.items;
    struct strike *strikes = allocate(MAX_PIECES + 1, sizeof *strikes);
    for (size_t nth = 0; nth < front->reached.count; nth++) {
        const struct reached *cell = &all[nth];
        struct piece *piece = cell->stops ? piece_at(world, cell->at.x, cell->at.y) : NULL;
        const struct place way =
            minus(place_of(cell->at), place_of(all[all[all[cell->from].from].from].at));
        if (piece != NULL && dot(way, way) > 0) {
            const float size = striking_mass * speed * (float)cell->left / (float)blast->volume;
            struct strike *it = &strikes[piece->tag];
            it->impulse = plus(it->impulse, times(way, size / length_of(way)));
            it->at = plus(it->at, times(place_of(cell->at), size));
            it->total += size;
        }
    }
    /* Nothing flies faster than the blast that throws it. */
    for (int i = 0; i < world->pieces.count; i++) {
        struct piece *piece = world->pieces.all[i];
        const struct strike *it = &strikes[piece->tag];
        if (it->total > 0) {
            const float most = piece->mass * speed;
            piece_push(piece, times(it->at, 1 / it->total),
                       times(it->impulse, most / (most + it->total)));
        }
    }
    free(strikes);
}
