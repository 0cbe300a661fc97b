/* Draws a pocket's gas to the inlets of its necks, and blows it along them. */
#include "sim/plane.h"
#include "sim/pressure/pocket.h"

enum { DRAWS_PER_INLET = 2, SCATTER_PERCENT = 12 };

static const float least_speed = 130; /* cells a second */
static const float speed_per_root_pressure = 7;

static bool has_clear_line(const struct world *world, struct point from, struct point to)
{
    const int across = abs(to.x - from.x);
    const int down = abs(to.y - from.y);
    for (int x = 0, y = 0; x < across || y < down;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            from.x = (int16_t)(from.x + (to.x > from.x ? 1 : -1));
            x++;
        } else {
            from.y = (int16_t)(from.y + (to.y > from.y ? 1 : -1));
            y++;
        }
        if (is_solid(&world->rules, material_at(world, from))) {
            return false;
        }
    }
    return true;
}

/* It tries a place at random, so the flow is in proportion to the pocket's share of gas. */
static void draw_gas(struct world *world, const struct pocket *pocket, struct point inlet,
                     uint32_t roll)
{
    const struct shaft *shaft = &pocket->shafts[dice_below(roll, (int)pocket->shaft_count)];
    const int depth = dice_below(dice_mix(roll, 0), shaft->surface - shaft->top);
    const struct point from = {shaft->x, (int16_t)(shaft->top + depth)};
    if (material_at(world, inlet) == EMPTY && expansion_at(world, from) > 0 &&
        flight_at(&world->thrown, from.x, from.y) == NULL && has_clear_line(world, from, inlet)) {
        grid_exchange(&world->grid, from.x, from.y, inlet.x, inlet.y);
    }
}

static void blow(struct world *world, const struct draught *draught, float speed, uint32_t roll)
{
    const struct place way = place_of(draught->way);
    const float length = distance_between((struct place){0, 0}, way);
    if (length == 0) {
        return;
    }
    const float along = speed / length * (1 + (float)dice_around(roll, 2 * SCATTER_PERCENT) / 100);
    const float aside = along * (float)dice_around(dice_mix(roll, 0), SCATTER_PERCENT) / 100;
    thrown_forget(&world->thrown, draught->at.x, draught->at.y);
    throw_cell(world, draught->at.x, draught->at.y, way.x * along - way.y * aside,
               way.y * along + way.x * aside);
}

void pocket_vent(struct world *world, const struct pocket *pocket, uint32_t key)
{
    const float speed =
        least_speed + speed_per_root_pressure * __builtin_sqrtf((float)pocket->pressure);
    for (size_t i = 0; i < pocket->draught_count; i++) {
        const struct draught *it = &pocket->draughts[i];
        for (uint32_t n = 0; n < DRAWS_PER_INLET && it->is_inlet; n++) {
            draw_gas(world, pocket, it->at, dice_at(key + 1 + n, it->at.x, it->at.y));
        }
        if (expansion_at(world, it->at) > 0) {
            blow(world, it, speed, dice_at(key, it->at.x, it->at.y));
        }
    }
}
