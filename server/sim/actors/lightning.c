#include "sim/actors/lightning.h"

#include "base/numbers.h"

/* Unlike melting wax or steam, what burns passes the fire on to its neighbours. */
static bool spreads(const struct rules *rules, const struct outcome *outcome, int fuel)
{
    const uint8_t lit = outcome->material;
    return outcome->chance > 0 && rules->behaviours[lit].life != LIFE_ENDLESS &&
           (rules->first_reaction[lit][fuel] != 0 || rules->first_reaction[fuel][lit] != 0);
}

/* What `fire` turns `fuel` into, if that burns in its place, or NULL. Asking the table means that
   the materials of a user's pack are struck too, and that those made fireproof are not. */
static const struct outcome *burning(const struct rules *rules, int fire, int fuel)
{
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        if (it->self == fire && it->other == fuel && spreads(rules, &it->other_becomes, fuel)) {
            return &it->other_becomes;
        }
        if (it->self == fuel && it->other == fire && spreads(rules, &it->self_becomes, fuel)) {
            return &it->self_becomes;
        }
    }
    return NULL;
}

/* The first row of a column that is not air, or else the area's last. */
static int skyline(const struct world *world, struct area area, int x)
{
    int y = area.y;
    while (y < area.y + area.height - 1 &&
           grid_material(&world->grid, x, y) < world->rules.first_liquid) {
        y++;
    }
    return y;
}

/* Zigzags up from the cell that was struck, to a cloud or the top of the world. */
static void draw_bolt(struct world *world, const struct actor *actor, uint32_t key, int x, int foot)
{
    enum { KINK_ROWS = 5 };
    for (int y = foot - 1; y >= 0; y--) {
        const int lean = dice_below(dice_at(key, 0, y / KINK_ROWS), 3) - 1;
        x = clamp_int(x + lean, 0, world->grid.width - 1);
        if (grid_material(&world->grid, x, y) == EMPTY) {
            world_put(world, x, y, actor->material);
        } else if (y < actor->area.y &&
                   grid_material(&world->grid, x, y) >= world->rules.first_powder) {
            return;
        }
    }
}

static bool is_fuel(const struct world *world, const struct actor *actor, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    return world->rules.bears_load[material] &&
           burning(&world->rules, actor->target, material) != NULL;
}

/* The nearest cell of the solid fuel that was struck which stands on the ground, as a tree's foot
   does, or else the one that was struck. */
static struct point run_to_earth(struct world *world, const struct actor *actor, int x, int y)
{
    enum { MOST_CELLS = 16384 };
    static const struct point ways[] = {{0, 1}, {-1, 0}, {1, 0}};
    struct cell_list cells = {0};
    marks_prepare(&world->marks, &world->grid);
    mark(&world->marks, x, y);
    cell_list_add(&cells, x, y);
    struct point foot = cells.items[0];
    for (size_t next = 0; next < cells.count && cells.count < MOST_CELLS; next++) {
        const struct point from = cells.items[next];
        if (is_solid(&world->rules, grid_material(&world->grid, from.x, from.y + 1)) &&
            !is_fuel(world, actor, from.x, from.y + 1)) {
            foot = from;
            break;
        }
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const struct point to = {(int16_t)(from.x + ways[i].x), (int16_t)(from.y + ways[i].y)};
            if (is_fuel(world, actor, to.x, to.y) && !is_marked(&world->marks, to.x, to.y)) {
                mark(&world->marks, to.x, to.y);
                cell_list_add(&cells, to.x, to.y);
            }
        }
    }
    unmark_all(&world->marks, &cells);
    free(cells.items);
    return foot;
}

/* Where things can fall it lights the foot, and so fells a tree. */
static void light(struct world *world, const struct actor *actor, int x, int y)
{
    const struct point at = world->rules.version >= pieces_system.since_version
                                ? run_to_earth(world, actor, x, y)
                                : (struct point){(int16_t)x, (int16_t)y};
    const uint8_t lit =
        burning(&world->rules, actor->target, grid_material(&world->grid, at.x, at.y))->material;
    world_note_loss(world, at.x, at.y, lit);
    world_put(world, at.x, at.y, lit);
}

void lightning_strike(struct world *world, const struct actor *actor, uint32_t key)
{
    /* A prime above any width visits every column once. Going one by one instead would nearly
       always strike the first tree past a lake. */
    enum { STRIDE = 7919 };
    const struct area area = actor->area;
    const int first = dice_below(key, area.width);
    for (int n = 0; n < area.width; n++) {
        const int x = area.x + (first + n * STRIDE) % area.width;
        const int y = skyline(world, area, x);
        const uint8_t fuel = grid_material(&world->grid, x, y);
        if (fuel >= world->rules.first_liquid &&
            burning(&world->rules, actor->target, fuel) != NULL) {
            light(world, actor, x, y);
            draw_bolt(world, actor, key, x, y);
            return;
        }
    }
}
