/* Liquid that leaves a pool through the air, as thrown cells. */
#include "sim/waves/transfer.h"

enum {
    JET_SCATTER = 3, /* percent of the speed */
    SPRAY_SCATTER = 10,
    WIDEST_SWERVE = 4, /* how far beside a fountain a cell may appear */
    LONGEST_SPURT = 9, /* how far from an outlet a cell may appear */
};

static const float spouting_speed = 30; /* the least with which a cell leaves a nozzle */
static const float spraying_speed = 80; /* a surface that rises faster leaves the rest behind */

bool find_spurt(const struct transfer *it, const struct site *site, struct point *place)
{
    const struct channel *outlet = site->outlet;
    const int rows = max_int(outlet->sill - max_int(outlet->lintel, site->column->top), 1);
    const int turn = site->cells + dice_below(it->key, rows);
    for (int row = 0; row < rows; row++) {
        for (int far = 1; far <= LONGEST_SPURT; far++) {
            const int x = site->column->x + far * outlet->side;
            const int y = outlet->sill - 1 + (outlet->side == 0 ? far : -((turn + row) % rows));
            const uint8_t material = grid_material(&it->world->grid, x, y);
            if (material == EMPTY) {
                *place = (struct point){(int16_t)x, (int16_t)y};
                return true;
            }
            if (material >= it->world->rules.first_powder) {
                break;
            }
        }
    }
    return false;
}

bool is_spouting(const struct world *world, const struct column *column)
{
    const struct flight *above = flight_at(&world->thrown, column->x, column->top - 1);
    return above != NULL &&
           (column->is_nozzle || (above->speed[1] < 0 && column->rise > spouting_speed));
}

bool find_gap_in_jet(const struct transfer *it, const struct site *site, struct point *place)
{
    const struct world *world = it->world;
    const int first_side = ((it->key + (uint32_t)site->cells) & 1U) != 0 ? 1 : -1;
    for (int y = site->column->top - 1; y >= site->column->top - LONGEST_SPURT; y--) {
        if (is_solid(&world->rules, grid_material(&world->grid, site->column->x, y))) {
            return false;
        }
        for (int n = 0; n < 2; n++) {
            const int side = n == 0 ? first_side : -first_side;
            int x = site->column->x;
            while (abs(x - site->column->x) < WIDEST_SWERVE &&
                   is_liquid(&world->rules, grid_material(&world->grid, x, y))) {
                x += side;
            }
            if (grid_material(&world->grid, x, y) == EMPTY) {
                *place = (struct point){(int16_t)x, (int16_t)y};
                return true;
            }
        }
    }
    return false;
}

static void launch(const struct transfer *it, struct point at, float vx, float vy,
                   int scatter_percent)
{
    const uint32_t roll = dice_at(it->key, at.x, at.y);
    const float scatter = longer_axis(vx, vy) * (float)scatter_percent / 10000;
    throw_cell(it->world, at.x, at.y, vx + scatter * (float)dice_around(roll, 100),
               vy + scatter * (float)dice_around(roll << 16, 100) / 2);
    held_add(&it->world->held, &it->world->grid, at.x, at.y);
}

void launch_from_site(const struct transfer *it, const struct site *site, struct point at)
{
    const struct channel *outlet = site->outlet;
    const struct column *column = site->column;
    if (outlet != NULL) {
        launch(it, at, outlet->speed * (float)outlet->side, outlet->side == 0 ? outlet->speed : 0,
               JET_SCATTER);
    } else {
        launch(it, at, (float)(at.x - column->x) * column->rise / 40, -column->rise, SPRAY_SCATTER);
    }
}

/* All that has come out of a nozzle flies on by itself, and so do the newest cells of any surface
   that rises fast enough. */
void spray(const struct transfer *it, const struct site *site)
{
    struct column *column = site->column;
    const int risen =
        column->rise > spraying_speed ? 1 + (int)(column->rise / TICKS_PER_SECOND) : 0;
    const int end =
        column->is_nozzle ? column->rim : min_int(site->top_before, column->top + risen);
    for (; column->top < end && cells_in(column) > 1; column->top++) {
        launch(it, (struct point){column->x, column->top}, column->is_nozzle ? 0 : site->eastward,
               -bounded(column->rise, spouting_speed, MAX_WAVE_SPEED), SPRAY_SCATTER);
        column->depth--;
    }
}
