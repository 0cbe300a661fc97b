/* vector.c's sweep in which powders slide, heaps slump and liquids flow. The last two are scalar
   rules, so vectors first sift out the cells for which they would do nothing. */
#pragma once

#include "sim/cells/flow.h"
#include "sim/cells/slump.h"
#include "sim/kernel/vector_row.h"

/* No slide to one side helps or hinders another, so all are found before any is made. */
static void slide_row(const struct step *step, const struct tables *tables, const uint8_t *grips,
                      const uint8_t *rolls, const struct finds *grains, int y, int side)
{
    const struct row row = row_of(step->grid, y);
    mask could[MAX_SIDE / LANE_COUNT];
    int places[MAX_SIDE / LANE_COUNT];
    int count = 0;
    for (int n = 0; n < grains->count; n++) {
        const int x = grains->items[n].x;
        const lanes movers = load(&row.materials[x]);
        const lanes weight = weight_of(tables, movers);
        could[count] = is_less(load(&row.materials[x + side]), weight) &
                       is_less(load(&row.materials[x + row.stride + side]), weight) &
                       ~has_moved(row, x) &
                       is_small_less(load(&grips[x]), NUMBER_OF(tables, slide, movers));
        if (any(could[count])) {
            places[count++] = x;
        }
    }
    uint64_t restless = 0;
    for (int n = 0; n < count; n++) {
        const int x = places[n];
        const ptrdiff_t target = x + row.stride + side;
        const lanes roll = load(&rolls[x]);
        const lanes above = load(&row.materials[x - row.stride]);
        const mask is_loose =
            is_less(above, tables->first_powder) | is_small_less(roll, splat(BURIED_PACE));
        const uint8_t *under = &row.materials[x + row.stride];
        const lanes footing =
            lesser(lesser(load(under), load(under - side)),
                   lesser(load(under + row.stride), load(under + row.stride - side)));
        const mask is_unsettled =
            has_moved(row, x + row.stride) | has_moved(row, x + row.stride - side);
        const mask is_unhindered = ~(is_less(footing, tables->first_powder) | is_unsettled) |
                                   is_less(load(&row.materials[target]), tables->first_liquid) |
                                   is_small_less(roll, tables->wet_slide_pace);
        const lanes chance = drop_chance(tables, row, target, load(&row.materials[x]), splat(0));
        const mask now = is_loose & is_unhindered & is_small_less(roll, chance);
        swap_cells(row, x, side, 1, could[n] & now);
        restless |= region_of(x);
    }
    stir_rows(step->grid, y, y + 1, restless);
}

/* Whether a cell with a heap behind it has less than `limit` on `side`: in the next cell or, if
   that has moved, in the one in sight. */
static inline mask is_exposed(const struct tables *tables, struct row row, int x, int side,
                              int sight, lanes limit)
{
    const uint8_t *at = &row.materials[x];
    return slump_with(tables, load(at), load(at - side)) &
           (is_less(load(at + side), limit) |
            (has_moved(row, x + side) & is_less(load(&row.materials[x + side * sight]), limit)));
}

/* The cells of a row that may move sideways, by the rule that would move them. */
struct movers {
    struct finds grains;
    struct finds faces;
    struct finds liquids;
};

static inline void find_movers(const struct tables *tables, struct row row, int sight,
                               struct movers *found)
{
    found->grains.count = 0;
    found->faces.count = 0;
    found->liquids.count = 0;
    FOR_EACH_AWAKE_VECTOR (x, row) {
        const lanes materials = load(&row.materials[x]);
        const lanes weight = only(~has_moved(row, x), weight_of(tables, materials));
        if (!any_lane(weight)) {
            continue;
        }
        const lanes beside = lesser(load(&row.materials[x - 1]), load(&row.materials[x + 1]));
        const uint64_t has_way = bits(is_less(beside, weight));
        const uint64_t liquid = bits(is_less(materials, tables->first_powder));
        add_find(&found->grains, x, has_way & ~liquid);
        add_find(&found->liquids, x, has_way & liquid);

        const mask is_buried = slump_with(tables, materials, load(&row.materials[x - row.stride]));
        const mask is_sinking = is_less(load(&row.materials[x + row.stride]), weight);
        const lanes air = lesser(weight, tables->first_liquid);
        const mask is_face =
            is_exposed(tables, row, x, -1, sight, air) | is_exposed(tables, row, x, 1, sight, air);
        add_find(&found->faces, x, bits(is_buried & is_face & ~is_sinking));
    }
}

/* Whether a grain might slide from each cell, as slump.c asks it of a powder's face. */
static inline mask may_slip(const struct tables *tables, struct row row, const uint8_t *grips,
                            int x, int side)
{
    const ptrdiff_t target = x + row.stride + side;
    return (is_less(load(&row.materials[target]), tables->first_liquid) | has_moved(row, target)) &
           is_small_less(load(&grips[x]), NUMBER_OF(tables, slide, load(&row.materials[x])));
}

/* Drops the faces of powder that cannot give way. No slump opens a cell of the row below to a
   powder, so that stays true while the others slump. */
static void sift_faces(const struct tables *tables, struct row row, const uint8_t *const grips[2],
                       struct finds *faces)
{
    const ptrdiff_t count = faces->count;
    faces->count = 0;
    for (int n = 0; n < count; n++) {
        const int x = faces->items[n].x;
        const mask liquid = is_less(load(&row.materials[x]), tables->first_powder);
        const mask may_slump =
            liquid | may_slip(tables, row, grips[0], x, -1) | may_slip(tables, row, grips[1], x, 1);
        add_find(faces, x, faces->items[n].cells & bits(may_slump & ~has_moved(row, x)));
    }
}

/* Whether a liquid might be pressed to `side`, or see a drop there. Only powders and solids count
   as in the way, and a way that is still open after a few cells might lead to a drop. */
static inline mask may_run(const struct tables *tables, struct row row, int x, ptrdiff_t side)
{
    const uint8_t *at = &row.materials[x];
    const uint8_t *below = at + row.stride;
    const mask is_pressed = ~is_zero(weight_of(tables, load(at - row.stride)));
    const mask from_second = is_less(load(at + 2 * side), tables->first_powder) &
                             (is_less(load(below + 2 * side), load(at)) |
                              is_less(load(at + 3 * side), tables->first_powder));
    return is_less(load(at + side), tables->first_powder) &
           (is_pressed | is_less(load(below + side), load(at)) | from_second);
}

/* Drops the liquids that have nowhere to go. Flowing moves no powder and only fills the row below,
   so that stays true while the others flow. */
static void sift_liquids(const struct tables *tables, struct row row, struct finds *liquids)
{
    const ptrdiff_t count = liquids->count;
    liquids->count = 0;
    for (int n = 0; n < count; n++) {
        const int x = liquids->items[n].x;
        const mask may_flow = may_run(tables, row, x, -1) | may_run(tables, row, x, 1);
        add_find(liquids, x, liquids->items[n].cells & bits(may_flow & ~has_moved(row, x)));
    }
}

SWEEP move_sideways(const struct step *step, struct tables tables)
{
    const uint32_t side_key = step_key(step, PURPOSE_SIDE);
    const uint32_t slump_key = step_key(step, PURPOSE_SLUMP);
    const uint32_t flow_key = step_key(step, PURPOSE_FLOW);
    const uint32_t roll_key = fall_key(step, 0);
    const uint32_t grip_keys[2] = {grip_key(step, -1), grip_key(step, 1)};
    struct movers found;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        find_movers(&tables, row_of(step->grid, y), slump_sight(slump_key, y), &found);
        if (found.grains.count + found.faces.count + found.liquids.count == 0) {
            continue;
        }
        const int side = first_side(side_key, y);
        const uint8_t *rolls = noise_row(step->noise, roll_key, y);
        const uint8_t *const grips[2] = {noise_row(step->noise, grip_keys[0], y),
                                         noise_row(step->noise, grip_keys[1], y)};
        slide_row(step, &tables, grips[side > 0], rolls, &found.grains, y, side);
        slide_row(step, &tables, grips[side < 0], rolls, &found.grains, y, -side);
        sift_faces(&tables, row_of(step->grid, y), grips, &found.faces);
        apply_to_finds(step, slump_cell, slump_key, &found.faces, y, side);
        sift_liquids(&tables, row_of(step->grid, y), &found.liquids);
        apply_to_finds(step, flow_cell, flow_key, &found.liquids, y, side);
    }
}
