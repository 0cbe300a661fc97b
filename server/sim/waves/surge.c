/* The shallow-water equations, on a network. Pressure is found implicitly, so deep water and full
   pipes need no short steps. A column's surface has inertia too, so a tall one cannot collapse
   faster than it would fall. Speeding up keeps energy, which gives a jet its √(2gh); slowing down
   keeps only momentum, as in a breaking wave. */
#include "sim/waves/heads.h"

enum { MOST_SUBSTEPS = 8, USUAL_SPREAD = 3 };

static const float deepest_inertia = 100; /* cells: no more of a column moves with its surface */
static const float breaking = 4;          /* how soon a slope breaks; fitted to a dam break */
static const float smoothing = 0.2F; /* the share of a step in the surface that a step evens out */
static const float steepest_smoothed = 1.5F;
static const float thinnest_flow = 0.7F;  /* cells: a thinner sheet clings to the ground */
static const float least_drag = 0.2F;     /* a second */
static const float bed_friction = 0.012F; /* times speed over depth */
static const float pipe_friction = 0.003F;
static const float viscous_drag = 0.6F;   /* a second, at a `flow` of 50 */
static const float layer_drag = 3;        /* one liquid feels another's weight a step late */
static const float least_outflow = 0.05F; /* cells a second: below it, air gets into a pipe */
static const float creeping_speed = 10;   /* a slower pool eases towards its level */

/* What flowed into a column in the last sub-step. */
struct inflow {
    float volume;   /* cells a second */
    float eastward; /* its mean velocity */
    float speed;    /* its mean speed, whichever way */
    float rise;     /* that of the surfaces that it came from */
    float drop;     /* from those surfaces to its own */
};

/* A channel's speed downstream will be `coasting`, and `response` for each cell by which the head
   falls. Only part of it may lie under the surface there. The rest meets the air, and what passes
   through that part lands on the surface, and need not lift it. */
struct passage {
    int upstream;
    int downstream; /* NONE for an outlet */
    float height;   /* of the liquid in it */
    float submerged_share;
    float air_head; /* the other part's, times its share */
    float coasting;
    float response;
};

struct surge {
    const struct world *world;
    struct column *columns;
    struct channel *channels;
    int column_count;
    int channel_count;
    struct head_equation *equations;
    struct inflow *inflows;
    struct passage *passages;
    float gravity;
    float drag;
    float stickiness; /* how many times the usual friction `spread` asks for */
    float fastest; /* channel, as the step began */
    float highest; /* surface, likewise */
    float seconds; /* of a sub-step */
};

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

/* The column that a channel's liquid comes from. */
static int upstream_of(const struct surge *it, const struct channel *channel)
{
    if (channel->to == NONE || channel->speed > 0) {
        return channel->from;
    }
    const bool falls_east =
        surface_of(&it->columns[channel->from]) > surface_of(&it->columns[channel->to]);
    return channel->speed == 0 && falls_east ? channel->from : channel->to;
}

static float wet_height(const struct column *column, const struct channel *channel)
{
    return smaller(surface_of(column), (float)-channel->lintel) + (float)channel->sill;
}

static void measure_passage(const struct surge *it, const struct channel *channel,
                            struct passage *passage)
{
    passage->upstream = upstream_of(it, channel);
    passage->downstream = passage->upstream == channel->from ? channel->to : channel->from;
    passage->height = wet_height(&it->columns[passage->upstream], channel);
    if (passage->height < (channel->side == 0 ? 0.1F : thinnest_flow)) {
        passage->height = 0;
        return;
    }
    float submerged = 0;
    if (passage->downstream != NONE) {
        const struct column *column = &it->columns[passage->downstream];
        const bool meets_air = column->load == 0 && !is_full(column);
        submerged = bounded(meets_air ? wet_height(column, channel) : MAX_SIDE, 0, passage->height);
    }
    /* A jet leaves at the pressure of its middle. */
    const bool is_jet = channel->to == NONE && channel->side != 0;
    const float beyond = is_jet ? passage->height / 2 : submerged;
    passage->submerged_share = submerged / passage->height;
    passage->air_head = (1 - passage->submerged_share) * (beyond - (float)channel->sill);
}

static void gather_inflows(struct surge *it)
{
    for (int i = 0; i < it->column_count; i++) {
        it->inflows[i] = (struct inflow){0};
    }
    for (int i = 0; i < it->channel_count; i++) {
        struct channel *channel = &it->channels[i];
        struct passage *passage = &it->passages[i];
        measure_passage(it, channel, passage);
        if (passage->height == 0) {
            channel->speed = 0;
        } else if (passage->downstream != NONE) {
            struct inflow *in = &it->inflows[passage->downstream];
            const float volume = passage->height * __builtin_fabsf(channel->speed);
            in->volume += volume;
            in->eastward += volume * channel->speed;
            in->speed += volume * __builtin_fabsf(channel->speed);
            if (!it->columns[passage->downstream].is_nozzle) {
                in->drop += volume * passage->height * (1 - passage->submerged_share);
            }
            in->rise += volume * it->columns[passage->upstream].rise;
        }
    }
    for (struct inflow *in = it->inflows; in < it->inflows + it->column_count; in++) {
        const float inverse = 1 / (in->volume + 1e-3F);
        in->eastward *= inverse;
        in->speed *= inverse;
        in->rise *= inverse;
        in->drop *= inverse;
    }
}

/* The front of a steep wave breaks. There the liquid tumbles, and has no upward momentum to keep.
 */
static float unbroken_share(const struct inflow *in)
{
    return 1 / (1 + breaking * in->drop * in->drop);
}

/* A surface's speed will be `storage` times its head, less `supply`. */
static void begin_equation(const struct surge *it, int index)
{
    const struct column *column = &it->columns[index];
    struct head_equation *equation = &it->equations[index];
    equation->band = 0;
    equation->head = surface_of(column) + column->load;
    if (is_full(column)) {
        equation->storage = 0;
        equation->supply = (column->depth - room_in(column)) / (2 * it->seconds);
        return;
    }
    const struct inflow *in = &it->inflows[index];
    const float inertia =
        smaller(column->depth + column->load, deepest_inertia) * unbroken_share(in);
    const float arrived = in->volume * it->seconds;
    const float rise =
        column->rise + (in->rise - column->rise) * arrived / (arrived + column->depth + 0.1F);
    const float entering = column->is_nozzle ? it->fastest : in->speed;
    const float speeding_up = rise > entering + 1 ? (rise - entering * entering / rise) / 2 : 0;
    const float pull = it->gravity * it->seconds;
    const float inverse = 1 / (inertia + (pull + speeding_up) * it->seconds);
    equation->storage = pull * inverse;
    equation->supply = (pull * equation->head - inertia * rise) * inverse;
}

static void plan_passage(const struct surge *it, const struct channel *channel,
                         struct passage *passage)
{
    const struct column *upstream = &it->columns[passage->upstream];
    const struct inflow *in = &it->inflows[passage->upstream];
    const float eastward = (float)(passage->upstream == channel->from ? channel->side : -1);
    const float arriving = channel->side == 0 ? in->speed : larger(in->eastward * eastward, 0);
    /* A channel that has just been wetted has the speed of what wetted it. */
    const float speed = channel->speed == 0 ? arriving : __builtin_fabsf(channel->speed);
    const float depth = channel->to == NONE
                            ? upstream->depth
                            : (upstream->depth + it->columns[passage->downstream].depth) / 2;
    const float mixing = speed > arriving ? (speed + arriving) / 2 : in->volume / (depth + 0.1F);
    const float drag =
        it->drag + (is_full(upstream) ? pipe_friction * speed / passage->height
                                      : least_drag + bed_friction * speed / passage->height +
                                            (upstream->is_layered ? layer_drag : 0));
    const float kept = 1 / (1 + (mixing + drag * it->stickiness) * it->seconds);
    passage->response = it->gravity * it->seconds * kept;
    passage->coasting =
        (speed + mixing * arriving * it->seconds) * kept - passage->response * passage->air_head;
}

static void add_to_equations(struct surge *it, const struct channel *channel,
                             const struct passage *passage)
{
    const float share = passage->submerged_share;
    const float conductance = passage->height * passage->response;
    const float volume = passage->height * passage->coasting;
    struct head_equation *upstream = &it->equations[passage->upstream];
    upstream->supply -= volume;
    upstream->storage += conductance * (1 - share);
    if (channel->to != NONE) {
        struct head_equation *downstream = &it->equations[passage->downstream];
        downstream->supply += volume * share;
        downstream->storage -= conductance * share * (1 - share);
        couple(&it->equations[channel->from], channel->to - channel->from, conductance * share);
    }
}

/* A narrow opening through which liquid leaves a full column is plugged by it. Any other lets in
   the air, and the column has a surface again. */
static void face_the_air(const struct surge *it, struct column *column, struct channel *channel,
                         float outflow)
{
    const int height = channel->sill - channel->lintel;
    channel->is_plugged = outflow > least_outflow &&
                          (height <= TALLEST_PIPE ||
                           is_in_a_pipe(it->world, column->x, channel->lintel + height / 2));
    /* The dip that a fast inflow makes beside it does not break a siphon. */
    const bool is_only_a_dip = outflow < -creeping_speed && it->highest > 2 - (float)channel->lintel;
    if (!channel->is_plugged && channel->side != 0 && !is_only_a_dip) {
        column->depth = smaller(column->depth, room_in(column) - 0.3F);
    }
}

static bool has_air_at(const struct column *column, const struct channel *channel)
{
    return !is_full(column) && surface_of(column) < (float)-channel->lintel - 0.5F;
}

static void let_in_air(struct surge *it, struct channel *channel)
{
    struct column *from = &it->columns[channel->from];
    channel->is_plugged = false;
    if (channel->to == NONE) {
        if (is_full(from) || channel->side == 0) {
            face_the_air(it, from, channel, channel->speed);
        }
    } else if (is_full(from) && has_air_at(&it->columns[channel->to], channel)) {
        face_the_air(it, from, channel, channel->speed);
    } else if (is_full(&it->columns[channel->to]) && has_air_at(from, channel)) {
        face_the_air(it, &it->columns[channel->to], channel, -channel->speed);
    }
}

static void flow(struct surge *it, struct channel *channel, const struct passage *passage)
{
    const bool is_outlet = channel->to == NONE;
    const float fall =
        it->equations[passage->upstream].head -
        (is_outlet ? 0 : passage->submerged_share * it->equations[passage->downstream].head);
    const float speed = bounded(passage->coasting + passage->response * fall,
                                is_outlet ? 0 : -MAX_WAVE_SPEED, MAX_WAVE_SPEED);
    const float volume = passage->height * speed;
    channel->speed = passage->upstream == channel->from ? speed : -speed;
    it->columns[passage->upstream].rise -= volume;
    it->columns[passage->upstream].depth -= volume * it->seconds;
    if (is_outlet) {
        channel->spilt += volume * it->seconds;
    } else {
        it->columns[passage->downstream].rise += volume * passage->submerged_share;
        it->columns[passage->downstream].depth += volume * it->seconds;
    }
}

static void take_substep(struct surge *it)
{
    gather_inflows(it);
    for (int i = 0; i < it->column_count; i++) {
        begin_equation(it, i);
        it->columns[i].rise = 0;
    }
    for (int i = 0; i < it->channel_count; i++) {
        if (it->passages[i].height > 0) {
            plan_passage(it, &it->channels[i], &it->passages[i]);
            add_to_equations(it, &it->channels[i], &it->passages[i]);
        }
    }
    solve_heads(it->equations, it->column_count);
    for (int i = 0; i < it->channel_count; i++) {
        if (it->passages[i].height > 0) {
            flow(it, &it->channels[i], &it->passages[i]);
        }
    }
    for (int i = 0; i < it->column_count; i++) {
        struct column *column = &it->columns[i];
        column->rise *= column->rise > 0 ? unbroken_share(&it->inflows[i]) : 1;
        column->depth = bounded(column->depth, 0, room_in(column) + 1);
        column->rise = is_full(column) || column->depth == 0
                           ? 0
                           : bounded(column->rise, -MAX_WAVE_SPEED, MAX_WAVE_SPEED);
    }
    for (int i = 0; i < it->channel_count; i++) {
        let_in_air(it, &it->channels[i]);
    }
}

/* Columns of one cell cannot carry ripples of a few cells, which would stand like a comb. */
static void smooth_surfaces(struct surge *it, float share)
{
    for (int i = 0; i < it->channel_count; i++) {
        const struct channel *channel = &it->channels[i];
        it->passages[i].height = 0;
        if (channel->to != NONE) {
            const struct column *west = &it->columns[channel->from];
            const struct column *east = &it->columns[channel->to];
            const float opening = (float)(channel->sill - channel->lintel) - 0.25F;
            const float west_height = surface_of(west) + (float)channel->sill;
            const float east_height = surface_of(east) + (float)channel->sill;
            if (smaller(west_height, east_height) > thinnest_flow &&
                larger(west_height, east_height) < opening) {
                it->passages[i].height =
                    share * bounded(west_height + west->load - east_height - east->load,
                                    -steepest_smoothed, steepest_smoothed);
            }
        }
    }
    for (int i = 0; i < it->channel_count; i++) {
        if (it->passages[i].height != 0) {
            it->columns[it->channels[i].from].depth -= it->passages[i].height;
            it->columns[it->channels[i].to].depth += it->passages[i].height;
        }
    }
}

/* Thin sheets and thick liquids would take for ever to find their level by flowing. */
static void ease_to_level(struct surge *it, float most)
{
    float sum = 0;
    float count = 0;
    for (const struct column *c = it->columns; c < it->columns + it->column_count; c++) {
        if (cells_in(c) > 0 && !is_full(c)) {
            sum += surface_of(c) + c->load;
            count++;
        }
    }
    for (struct column *c = it->columns; c < it->columns + it->column_count && count > 0; c++) {
        const float change = sum / count - c->load - surface_of(c);
        if (is_full(c) ? cells_in(c) < c->bottom - c->roof
                       : cells_in(c) > 0 || c->depth + change > 0.9F) {
            c->depth = larger(c->depth + bounded(change, -most, most), 0);
        }
    }
}

/* Gives the highest speed of any channel. */
static float take_pushes(struct surge *it)
{
    float fastest = 0;
    for (struct channel *c = it->channels; c < it->channels + it->channel_count; c++) {
        const struct column *from = &it->columns[c->from];
        if (c->to != NONE) {
            const struct column *to = &it->columns[c->to];
            c->speed += (from->eastward_push + to->eastward_push) / (from->depth + to->depth + 2);
            c->speed = bounded(c->speed, -MAX_WAVE_SPEED, MAX_WAVE_SPEED);
        }
        fastest = larger(fastest, __builtin_fabsf(c->speed));
    }
    for (struct column *c = it->columns; c < it->columns + it->column_count; c++) {
        c->rise -= c->downward_push / (smaller(c->depth, deepest_inertia) + 1);
    }
    return fastest;
}

void pool_surge(const struct world *world, struct pool *pool, struct scratch *scratch)
{
    const size_t columns = pool->columns.count;
    const float flow_share =
        (float)world->rules.behaviours[pool->columns.items[0].liquid].flow / 100;
    const float thickness = 1 / flow_share - 1;
    const float runniness = (float)world->settings[SETTING_SPREAD] / USUAL_SPREAD;
    struct surge it = {
        .world = world,
        .columns = pool->columns.items,
        .channels = pool->channels.items,
        .column_count = (int)columns,
        .channel_count = (int)pool->channels.count,
        .gravity = (float)world->settings[SETTING_GRAVITY],
        .drag = viscous_drag * thickness * thickness,
        .stickiness = 1 / (runniness * __builtin_sqrtf(runniness)),
    };
    it.equations = scratch_of(scratch, columns * (sizeof *it.equations + sizeof *it.inflows) +
                                           pool->channels.count * sizeof *it.passages);
    it.inflows = (struct inflow *)(it.equations + columns);
    it.passages = (struct passage *)(it.inflows + columns);

    /* Liquid must not cross more than a column in a sub-step. */
    it.highest = highest_level(pool);
    it.fastest = take_pushes(&it);
    const int substeps = min_int(1 + (int)(it.fastest / TICKS_PER_SECOND), MOST_SUBSTEPS);
    it.seconds = 1 / (float)(TICKS_PER_SECOND * substeps);
    for (int i = 0; i < substeps; i++) {
        take_substep(&it);
    }
    smooth_surfaces(&it, smoothing * flow_share);
    if (it.fastest < creeping_speed) {
        ease_to_level(&it, (0.004F + 0.012F * flow_share) * runniness);
    }
}
