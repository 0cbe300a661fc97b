#include "text/part_json.h"

#include <assert.h>

#include "base/memory.h"
#include "sim/pieces/pieces.h"
#include "sim/rules/rules.h"

enum { SLOTS = 4 * MAX_PART_KINDS, USUAL_TEMPERATURE = INT16_MIN };

/* What one character of the rows stands for. */
struct kind {
    uint8_t material;
    bool is_axle;
    uint16_t piece;
    int16_t temperature;
};

struct legend {
    struct world *world;
    cJSON *json;
    int count;
    struct legend_slot {
        uint64_t key; /* 0 while it is free */
        char sign[3];
    } slots[SLOTS];
};

/* Letters, and after those the characters from U+0100, in UTF-8. */
static void write_sign(char *sign, int number)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const int beyond = number - (int)(sizeof plain - 1);
    if (beyond < 0) {
        sign[0] = plain[number];
    } else {
        sign[0] = (char)(0xc4 + beyond / 64);
        sign[1] = (char)(0x80 + beyond % 64);
    }
}

static cJSON *kind_to_json(const struct world *world, struct kind kind)
{
    const char *name = world_materials(world)[kind.material].name;
    if (kind.piece == 0 && kind.temperature == USUAL_TEMPERATURE) {
        return cJSON_CreateString(name);
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "material", name);
    if (kind.piece != 0) {
        json_add_integer(json, "piece", kind.piece);
    }
    if (kind.is_axle) {
        cJSON_AddTrueToObject(json, "axle");
    }
    if (kind.temperature != USUAL_TEMPERATURE) {
        json_add_integer(json, "temperature", kind.temperature);
    }
    return json;
}

/* NULL if the legend is full. */
static const char *sign_for(struct legend *legend, struct kind kind)
{
    const uint64_t key = kind.material | (uint64_t)kind.is_axle << 8 | (uint64_t)kind.piece << 16 |
                         (uint64_t)(uint16_t)kind.temperature << 32;
    size_t index = (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 48) % SLOTS;
    while (legend->slots[index].key != 0 && legend->slots[index].key != key) {
        index = (index + 1) % SLOTS;
    }
    struct legend_slot *slot = &legend->slots[index];
    if (slot->key == 0) {
        if (legend->count == MAX_PART_KINDS) {
            return NULL;
        }
        slot->key = key;
        write_sign(slot->sign, legend->count++);
        cJSON_AddItemToObject(legend->json, slot->sign, kind_to_json(legend->world, kind));
    }
    return slot->sign;
}

/* Other matter is left to start afresh, or every warm cell would be a kind of its own. */
static int16_t held_temperature(const struct world *world, uint8_t material, int x, int y)
{
    const struct thermal *thermal = &world_rules(world)->thermals[material];
    if (thermal->kind != HEAT_HELD) {
        return USUAL_TEMPERATURE;
    }
    int16_t tenths = 0;
    world_temperatures(world, x, y, 1, &tenths);
    const bool is_usual = thermal->has_temperature && tenths / 10 == thermal->temperature;
    return (int16_t)(is_usual ? USUAL_TEMPERATURE : tenths / 10);
}

/* A switch for each cell of the area. */
static bool *find_axles(const struct pieces *pieces, struct area area)
{
    bool *axles = allocate((size_t)area_size(area), sizeof *axles);
    for (int i = 0; i < pieces->joint_count; i++) {
        const struct joint *joint = &pieces->joints[i];
        if (joint->kind != JOINT_AXLE || !areas_crowd(joint->piece->box, area, 0)) {
            continue;
        }
        for (int n = 0; n < joint->piece->cell_count; n++) {
            const struct piece_cell cell = joint->piece->cells[n];
            if (cell.home.x == joint->home.x && cell.home.y == joint->home.y &&
                area_contains(area, cell.at.x, cell.at.y)) {
                axles[(cell.at.y - area.y) * area.width + cell.at.x - area.x] = true;
            }
        }
    }
    return axles;
}

/* Leaves out the empty cells at the row's end. NULL if the legend is full. */
static cJSON *row_to_json(struct legend *legend, struct area row, const uint8_t *cells,
                          const bool *axles)
{
    char text[2 * MAX_PART_SIDE + 1];
    size_t length = 0;
    size_t kept_length = 0;
    for (int i = 0; i < row.width; i++) {
        if (cells[i] == EMPTY) {
            text[length++] = '.';
            continue;
        }
        const struct piece *piece = piece_at(legend->world, row.x + i, row.y);
        const struct kind kind = {cells[i], piece != NULL && axles[i],
                                  piece != NULL ? piece->tag : 0,
                                  held_temperature(legend->world, cells[i], row.x + i, row.y)};
        const char *sign = sign_for(legend, kind);
        if (sign == NULL) {
            return NULL;
        }
        while (*sign != '\0') {
            text[length++] = *sign++;
        }
        kept_length = length;
    }
    text[kept_length] = '\0';
    return cJSON_CreateString(text);
}

static bool add_cells(cJSON *part, struct world *world, struct area area)
{
    const struct picture *picture = world_picture(world);
    struct legend *legend = allocate(1, sizeof *legend);
    legend->world = world;
    legend->json = cJSON_AddObjectToObject(part, "legend");
    cJSON *rows = cJSON_AddArrayToObject(part, "rows");
    bool *axles = find_axles(world_pieces(world), area);
    bool fits = true;
    for (int i = 0; i < area.height && fits; i++) {
        const struct area row = {area.x, area.y + i, area.width, 1};
        const uint8_t *cells = &picture->cells[row.y * picture->width + row.x];
        fits = cJSON_AddItemToArray(
            rows, row_to_json(legend, row, cells, &axles[(ptrdiff_t)i * area.width]));
    }
    free(axles);
    free(legend);
    return fits;
}

cJSON *part_to_json(struct world *world, struct area area)
{
    assert(area.width <= MAX_PART_SIDE);
    cJSON *part = cJSON_CreateObject();
    json_add_integer(part, "sandtable_part", PART_VERSION);
    if (!add_cells(part, world, area)) {
        cJSON_Delete(part);
        return NULL;
    }
    return part;
}
