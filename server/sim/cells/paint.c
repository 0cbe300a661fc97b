#include "sim/cells/paint.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/heat/heat.h"
#include "sim/pieces/joining.h"
#include "sim/rules/displacement.h"

/* The columns from `first` to `last` of one row. None when first > last. */
struct span {
    int first;
    int last;
};

static const struct span no_span = {INT32_MAX / 2, INT32_MIN / 2};

struct painter {
    struct run_visitor visitor;
    struct world *world;
    struct paint paint;
    bool displaces;
    int covers_below; /* it takes the place of every id below this */
    bool covers_wire;
    const struct habits *habits; /* of a creature that displaces, or NULL */
    uint32_t key;
    struct optional_number temperature;
    struct optional_velocity velocity;
    bool burns; /* it is a solid that does not last, as fire is */
    bool may_join_piece;
    struct drawing drawing;
};

static struct painter painter_of(struct world *world, struct paint paint, bool displaces,
                                 uint64_t clock)
{
    const bool covers_all = paint.replace || paint.material == EMPTY;
    const int yielding = displaces ? displaced_below(&world->rules, paint.material) : EMPTY + 1;
    const bool burns = is_solid(&world->rules, paint.material) &&
                       world->rules.behaviours[paint.material].life != LIFE_ENDLESS &&
                       !world->rules.bears_load[paint.material];
    return (struct painter){
        .world = world,
        .paint = paint,
        .displaces = displaces && !covers_all,
        .covers_below = covers_all ? MATERIAL_IDS : yielding,
        .covers_wire = displaces && electrics_of(&world->rules, paint.material)->role > ROLE_WIRE,
        .habits = displaces && is_creature(&world->rules, paint.material)
                      ? &world->rules.habits[paint.material]
                      : NULL,
        .key = dice_mix(dice_key(world->seed, clock, PURPOSE_PAINT), paint.material),
        .burns = burns,
        .may_join_piece = may_join_piece(world, paint.material),
    };
}

/* A cell's roll is the same for every segment of a brush, so a path is no denser where it crosses
 * itself. */
static bool is_hit(const struct painter *it, int x, int y)
{
    return it->paint.density == 100 || dice_below(dice_at(it->key, x, y), 100) < it->paint.density;
}

/* The parts of a circuit displace its wire, so that one can be dabbed on where it is wanted. A
   creature displaces the ground that it lives in. */
static bool covers(const struct painter *it, uint8_t cell)
{
    return cell < it->covers_below ||
           (it->habits != NULL && it->world->rules.bears_load[cell] &&
            set_has(&it->habits->medium, cell)) ||
           (it->covers_wire && electrics_of(&it->world->rules, cell)->role == ROLE_WIRE);
}

/* What the paint sets off in a cell, or NULL. */
static const struct outcome *reaction_at(const struct painter *it, int x, int y)
{
    const uint8_t cell = grid_material(&it->world->grid, x, y);
    return it->displaces
               ? outcome_under(&it->world->rules, it->paint.material, cell, dice_at(it->key, x, y))
               : NULL;
}

/* There is no life to inherit from paint, so such a cell starts with its material's own. An
   explosive is only lit, as blasts take place within a step. */
static void put_outcome(struct world *world, int x, int y, const struct outcome *outcome)
{
    if (outcome->material == world->rules.uses[USE_FIREBALL] && light_explosive(world, x, y)) {
        return;
    }
    const struct heat_field heat = world_heat(world);
    world_note_loss(world, x, y, outcome->material);
    put_new_cell(
        &heat, x, y, outcome->material,
        hidden_with_life(world->rules.hidden[outcome->material], outcome->life & HIDDEN_LIFE),
        temperature_at(&heat, x, y));
}

static void paint_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct painter *it = (struct painter *)visitor;
    struct world *world = it->world;
    const bool erases_birds = it->paint.material == EMPTY && world->birds.count > 0;
    last = min_int(last, world->grid.width - 1);
    for (int x = max_int(first, 0); x <= last; x++) {
        const struct outcome *outcome = reaction_at(it, x, y);
        const uint8_t cell = grid_material(&world->grid, x, y);
        const bool lands = covers(it, cell) && is_hit(it, x, y);
        if (it->may_join_piece) {
            drawing_note(&it->drawing, world, x, y, lands && cell != it->paint.material);
        }
        if (outcome != NULL && is_hit(it, x, y)) {
            put_outcome(world, x, y, outcome);
        } else if (lands) {
            if (it->burns) {
                world_note_loss(world, x, y, it->paint.material);
            }
            world_put(world, x, y, it->paint.material);
            if (it->temperature.is_given) {
                heat_set_temperature(world, x, y, it->temperature.value);
            }
            if (it->velocity.is_given) {
                throw_cell(world, x, y, it->velocity.value.x, it->velocity.value.y);
            }
            if (erases_birds) {
                birds_mark_erased(world, x, y);
            }
        }
    }
}

static void finish_painting(struct painter *it)
{
    birds_erase_marked(it->world);
    drawing_finish(&it->drawing, it->world);
    pieces_note_gaps(it->world);
}

static void rect_trace(const struct rect_command *rect, int height, struct run_visitor *visitor)
{
    const int end = min_int(rect->corner.y + rect->height, height);
    for (int y = max_int(rect->corner.y, 0); y < end; y++) {
        visitor->visit(visitor, y, rect->corner.x, rect->corner.x + rect->width - 1);
    }
}

void paint_rect(struct world *world, const struct rect_command *rect, uint64_t clock)
{
    struct painter it = painter_of(world, rect->paint, rect->displace.is_on, clock);
    it.temperature = rect->temperature;
    it.velocity = rect->velocity;
    it.visitor.visit = paint_run;
    rect_trace(rect, world->grid.height, &it.visitor);
    finish_painting(&it);
}

void paint_brush(struct world *world, const struct brush_command *brush, uint64_t clock)
{
    struct painter it = painter_of(world, brush->paint, brush->displace.is_on, clock);
    it.temperature = brush->temperature;
    it.velocity = brush->velocity;
    it.visitor.visit = paint_run;
    path_trace(brush->points, brush->point_count, brush->radius, world->grid.height, &it.visitor);
    finish_painting(&it);
}

/* What a stamp puts in one of its cells, or NO_MATERIAL. */
static int stamped_at(const struct world *world, const struct stamp_command *stamp, int column,
                      int row)
{
    const int x = stamp->corner.x + column;
    const int y = stamp->corner.y + row;
    if (stamp->cells[row][column] == 0 || !grid_contains(&world->grid, x, y)) {
        return NO_MATERIAL;
    }
    const uint8_t material = stamp->materials[stamp->cells[row][column] - 1];
    const bool lands =
        stamp->replace || material == EMPTY || grid_material(&world->grid, x, y) == EMPTY;
    return lands ? material : NO_MATERIAL;
}

void paint_stamp(struct world *world, const struct stamp_command *stamp)
{
    struct drawing drawing = {0};
    for (int row = 0; row < stamp->height; row++) {
        for (int column = 0; column < stamp->width; column++) {
            const int x = stamp->corner.x + column;
            const int y = stamp->corner.y + row;
            const int entry = stamp->cells[row][column];
            const int material = stamped_at(world, stamp, column, row);
            if (entry != 0 && grid_contains(&world->grid, x, y) &&
                may_join_piece(world, stamp->materials[entry - 1])) {
                drawing_note(&drawing, world, x, y,
                             material != NO_MATERIAL &&
                                 material != grid_material(&world->grid, x, y));
            }
            if (material != NO_MATERIAL) {
                world_put(world, x, y, (uint8_t)material);
            }
        }
    }
    drawing_finish(&drawing, world);
}

bool paint_check_stamp(const struct world *world, const struct stamp_command *stamp,
                       struct error *error)
{
    for (int row = 0; row < stamp->height; row++) {
        for (int column = 0; column < stamp->width; column++) {
            const int material = stamped_at(world, stamp, column, row);
            if (material != NO_MATERIAL &&
                material !=
                    grid_material(&world->grid, stamp->corner.x + column, stamp->corner.y + row)) {
                return true;
            }
        }
    }
    return FAIL(error, "unchanged", "the world looks like that already");
}

/* What paint would do to a cell, in rising order of interest to its painter. */
enum effect { NO_CELL, SAME_ALREADY, IN_THE_WAY, MISSED, CHANGED };

struct survey {
    struct painter painter;
    enum effect effect; /* the highest so far */
    uint8_t material;   /* of the first cell with that */
};

static enum effect effect_at(const struct painter *it, int x, int y)
{
    const uint8_t cell = grid_material(&it->world->grid, x, y);
    if (cell == it->paint.material) {
        return SAME_ALREADY;
    }
    if (!covers(it, cell) && reaction_at(it, x, y) == NULL) {
        return IN_THE_WAY;
    }
    return is_hit(it, x, y) ? CHANGED : MISSED;
}

static void survey_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct survey *it = (struct survey *)visitor;
    struct world *world = it->painter.world;
    const struct grid *grid = &world->grid;
    last = min_int(last, grid->width - 1);
    for (int x = max_int(first, 0); x <= last && it->effect != CHANGED; x++) {
        const enum effect effect = effect_at(&it->painter, x, y);
        if (effect > it->effect) {
            it->effect = effect;
            it->material = grid_material(grid, x, y);
        }
        if (it->painter.paint.material == EMPTY && world->birds.count > 0) {
            birds_mark_erased(world, x, y);
        }
    }
}

static bool check_survey(const struct survey *survey, struct error *error)
{
    const char *name = survey->painter.world->rules.materials[survey->material].name;
    switch (birds_spare_marked(survey->painter.world) ? CHANGED : survey->effect) {
    case NO_CELL:
        return FAIL(error, "unchanged", "that lies outside the world");
    case SAME_ALREADY:
        return FAIL(error, "unchanged", "that is %s already", name);
    case IN_THE_WAY:
        return FAIL(error, "in_the_way", "%s is in the way", name);
    case MISSED:
        return FAIL(error, "unchanged", "it pours thinly: hold for longer, or use a larger brush");
    case CHANGED:
        break;
    }
    return true;
}

bool paint_check_brush(struct world *world, const struct brush_command *brush, uint64_t clock,
                       struct error *error)
{
    struct survey it = {.painter = painter_of(world, brush->paint, brush->displace.is_on, clock)};
    it.painter.visitor.visit = survey_run;
    path_trace(brush->points, brush->point_count, brush->radius, world->grid.height,
               &it.painter.visitor);
    return check_survey(&it, error);
}

bool paint_check_rect(struct world *world, const struct rect_command *rect, uint64_t clock,
                      struct error *error)
{
    struct survey it = {.painter = painter_of(world, rect->paint, rect->displace.is_on, clock)};
    it.painter.visitor.visit = survey_run;
    rect_trace(rect, world->grid.height, &it.painter.visitor);
    return check_survey(&it, error);
}

/* A straight stretch of a brush's path. What it covers in any one row is a single span. */
struct segment {
    struct point from;
    struct point to;
};

/* Rounds numerator / denominator to the nearest integer, halves away from zero. */
static int divide_rounding(int64_t numerator, int denominator)
{
    const int64_t half = numerator < 0 ? -denominator : denominator;
    return (int)((2 * numerator + half) / (2 * (int64_t)denominator));
}

/* Fills `line`, whose first entry is row `top`, with the columns of the segment's own cells. */
static void trace(struct segment segment, struct span *line, int top, int bottom)
{
    const int dx = segment.to.x - segment.from.x;
    const int dy = segment.to.y - segment.from.y;
    const int steps = max_int(max_int(abs(dx), abs(dy)), 1);
    for (int y = top; y <= bottom; y++) {
        line[y - top] = no_span;
    }
    for (int i = 0; i <= steps; i++) {
        const int y = segment.from.y + divide_rounding((int64_t)dy * i, steps);
        if (y >= top && y <= bottom) {
            const int x = segment.from.x + divide_rounding((int64_t)dx * i, steps);
            struct span *span = &line[y - top];
            *span = (struct span){min_int(span->first, x), max_int(span->last, x)};
        }
    }
}

/* reach[d] is how far the brush's disc reaches sideways, d rows from its centre. */
static void measure_disc(int radius, int *reach)
{
    for (int d = 0, across = radius; d <= radius; d++) {
        while (across * across + d * d > radius * radius) {
            across--;
        }
        reach[d] = across;
    }
}

static void cover_segment(struct segment segment, int radius, const int *reach, int last_row,
                          struct run_visitor *visitor)
{
    const int top = max_int(min_int(segment.from.y, segment.to.y), -radius);
    const int bottom = min_int(max_int(segment.from.y, segment.to.y), last_row + radius);
    if (top > bottom) {
        return;
    }
    struct span *line = allocate((size_t)(bottom - top) + 1, sizeof *line);
    trace(segment, line, top, bottom);
    for (int y = max_int(top - radius, 0); y <= min_int(bottom + radius, last_row); y++) {
        struct span covered = no_span;
        for (int row = max_int(y - radius, top); row <= min_int(y + radius, bottom); row++) {
            covered.first = min_int(covered.first, line[row - top].first - reach[abs(row - y)]);
            covered.last = max_int(covered.last, line[row - top].last + reach[abs(row - y)]);
        }
        visitor->visit(visitor, y, covered.first, covered.last);
    }
    free(line);
}

void path_trace(const struct point *points, int count, int radius, int height,
                struct run_visitor *visitor)
{
    int reach[MAX_BRUSH_RADIUS + 1] = {0};
    measure_disc(radius, reach);
    for (int i = count > 1 ? 1 : 0; i < count; i++) {
        const struct segment segment = {points[max_int(i - 1, 0)], points[i]};
        cover_segment(segment, radius, reach, height - 1, visitor);
    }
}

int64_t path_cost(const struct world *world, const struct point *points, int count, int radius)
{
    const int64_t cells = (int64_t)world->grid.width * world->grid.height;
    const int64_t across = 2 * radius + 1;
    int64_t cost = 0;
    for (int i = 0; i < count; i++) {
        const struct point from = points[max_int(i - 1, 0)];
        const int length = abs(points[i].x - from.x) + abs(points[i].y - from.y);
        const int64_t area = (length + across) * across;
        cost += length + (area < cells ? area : cells);
    }
    return cost;
}
