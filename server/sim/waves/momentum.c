/* The shallow-water equations, on a network. Pressure is found implicitly, so deep water and full
   pipes need no short steps. A column's surface has inertia too, so a tall one cannot collapse
   faster than it would fall. Speeding up keeps energy, which gives a jet its √(2gh); slowing down
   keeps only momentum, as in a breaking wave. */
#include "sim/waves/surge.h"

static const float breaking = 4;          /* how soon a slope breaks; fitted to a dam break */
static const float least_drag = 0.2F;     /* a second */
static const float bed_friction = 0.012F; /* times speed over depth */
static const float pipe_friction = 0.003F;
static const float layer_drag = 3; /* one liquid feels another's weight a step late */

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
        smaller(column->depth + column->load, DEEPEST_INERTIA) * unbroken_share(in);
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

void surge_flow(struct surge *it)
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
    it->has_full_column = false;
    for (int i = 0; i < it->column_count; i++) {
        struct column *column = &it->columns[i];
        column->rise *= column->rise > 0 ? unbroken_share(&it->inflows[i]) : 1;
        column->depth = bounded(column->depth, 0, room_in(column) + 1);
        column->is_aired &= column->rise < 0;
        it->has_full_column |= is_full(column);
        column->rise = is_full(column) || column->depth == 0
                           ? 0
                           : bounded(column->rise, -MAX_WAVE_SPEED, MAX_WAVE_SPEED);
    }
}
