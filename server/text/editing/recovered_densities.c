#include <string.h>

#include "base/numbers.h"
#include "text/editing/recovery.h"

/* For a density that nothing bounds from above. Over standard it will be a mass too. */
enum { ROOM_ABOVE = 1000, ROOM_ABOVE_GASES = 10 };

struct range {
    int least;
    int most;
};

/* The materials of one motion, from the least dense. */
struct fluids {
    int ids[MATERIAL_IDS];
    bool is_settled[MATERIAL_IDS]; /* by place: it keeps its usual density */
    int count;
};

static bool moves_as_in_base(const struct recovery *it, int id)
{
    const char *motion = cJSON_GetStringValue(json_member(base_entry(it, id), "motion"));
    return motion != NULL && strcmp(motion, motion_names[it->rules->behaviours[id].motion]) == 0;
}

int usual_density_of(const struct recovery *it, int id)
{
    const cJSON *given = json_member(base_entry(it, id), "density");
    return given != NULL && moves_as_in_base(it, id)
               ? given->valueint
               : usual_entry(it->rules->behaviours[id].motion)->density;
}

/* Of two equally dense fluids, the earlier in the pack has the lower id. */
static int least_gap(const struct recovery *it, int lower, int higher)
{
    return it->rules->materials[lower].order > it->rules->materials[higher].order;
}

/* Settles the best run whose usual densities are in order. The base's own count for most. */
static void settle_most(const struct recovery *it, struct fluids *fluids)
{
    int scores[MATERIAL_IDS];
    int before[MATERIAL_IDS];
    int last = -1;
    for (int i = 0; i < fluids->count; i++) {
        const int id = fluids->ids[i];
        before[i] = -1;
        for (int j = 0; j < i; j++) {
            const int lower = fluids->ids[j];
            if (it->densities[lower] + least_gap(it, lower, id) <= it->densities[id] &&
                (before[i] < 0 || scores[j] > scores[before[i]])) {
                before[i] = j;
            }
        }
        scores[i] =
            (before[i] < 0 ? 0 : scores[before[i]]) + (moves_as_in_base(it, id) ? MATERIAL_IDS : 1);
        last = last < 0 || scores[i] > scores[last] ? i : last;
    }
    for (; last >= 0; last = before[last]) {
        fluids->is_settled[last] = true;
    }
}

/* Narrows a liquid's range, as far as it can, to where the base's powders keep their densities. */
static struct range suit_powders(const struct recovery *it, int liquid, struct range range)
{
    for (int id = it->rules->first_powder; id < it->rules->first_solid; id++) {
        if (is_plain(it->rules, id) && moves_as_in_base(it, id) &&
            it->densities[id] > range.least && it->densities[id] <= range.most) {
            if (liquid < it->rules->behaviours[id].weight) {
                range.most = it->densities[id] - 1;
            } else {
                range.least = it->densities[id];
            }
        }
    }
    return range;
}

static void space_out(struct recovery *it, const struct fluids *fluids, int place)
{
    const int id = fluids->ids[place];
    int next = place;
    while (next < fluids->count && !fluids->is_settled[next]) {
        next++;
    }
    struct range range = {0};
    if (place > 0) {
        const int lower = fluids->ids[place - 1];
        range.least = it->densities[lower] + least_gap(it, lower, id);
    }
    range.most =
        next < fluids->count
            ? it->densities[fluids->ids[next]] - least_gap(it, id, fluids->ids[next])
            : range.least + (is_air(it->rules, (uint8_t)id) ? ROOM_ABOVE_GASES : ROOM_ABOVE);
    if (is_liquid(it->rules, (uint8_t)id)) {
        range = suit_powders(it, id, range);
    }
    it->densities[id] = range.least + max_int(range.most - range.least, 0) / (next - place + 1);
}

static void recover_fluids(struct recovery *it, enum motion motion)
{
    struct fluids fluids = {0};
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (is_plain(it->rules, id) && it->rules->behaviours[id].motion == motion) {
            fluids.ids[fluids.count++] = id;
        }
    }
    settle_most(it, &fluids);
    for (int place = 0; place < fluids.count; place++) {
        if (!fluids.is_settled[place]) {
            space_out(it, &fluids, place);
        }
    }
}

static void recover_powder(struct recovery *it, int powder)
{
    struct range range = {0, MAX_DENSITY};
    for (int id = it->rules->first_liquid; id < it->rules->first_powder; id++) {
        if (is_plain(it->rules, id) && id < it->rules->behaviours[powder].weight) {
            range.least = it->densities[id] + 1;
        } else if (is_plain(it->rules, id)) {
            range.most = min_int(range.most, it->densities[id]);
        }
    }
    if (it->densities[powder] < range.least || it->densities[powder] > range.most) {
        const int most = range.most == MAX_DENSITY ? range.least + ROOM_ABOVE : range.most;
        it->densities[powder] = (range.least + most) / 2;
    }
}

void recover_densities(struct recovery *it)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        it->densities[id] = is_plain(it->rules, id) ? usual_density_of(it, id) : 0;
    }
    recover_fluids(it, MOTION_GAS);
    recover_fluids(it, MOTION_LIQUID);
    for (int id = it->rules->first_powder; id < it->rules->first_solid; id++) {
        if (is_plain(it->rules, id)) {
            recover_powder(it, id);
        }
    }
}
