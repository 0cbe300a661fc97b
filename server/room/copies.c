#include "room/copies.h"

#include "room/players/leaky_bucket.h"
#include "room/players/rate_limits.h"
#include "text/part_json.h"

enum {
    PLAYER_CELLS_PER_SECOND = MAX_PART_CELLS,
    ROOM_CELLS_PER_SECOND = 8 * MAX_PART_CELLS,
    LEAST_CELLS = 1 << 13, /* even a small copy looks through the pieces for axles */
};

static bool read_number(const cJSON *json, const char *key, int min, int max, int *value,
                        struct error *error)
{
    return json_require(json, key, error) && json_int(json, key, min, max, value, error);
}

static bool read_area(const struct room_context *context, const cJSON *json, struct area *area,
                      struct error *error)
{
    static const char *const keys[] = {"type", "seq", "x", "y", "w", "h", NULL};
    const int width = context->record.width;
    const int height = context->record.height;
    return json_only_keys(json, keys, error) &&
           read_number(json, "x", 0, width - 1, &area->x, error) &&
           read_number(json, "y", 0, height - 1, &area->y, error) &&
           read_number(json, "w", 1, width - area->x, &area->width, error) &&
           read_number(json, "h", 1, height - area->y, &area->height, error);
}

static bool check_size(struct area area, struct error *error)
{
    return (max_int(area.width, area.height) <= MAX_PART_SIDE &&
            area_size(area) <= MAX_PART_CELLS) ||
           FAIL(error, "too_large", "a part has at most %d cells, and %d to a side", MAX_PART_CELLS,
                MAX_PART_SIDE);
}

static bool pay_for_copy(struct room *room, struct player *player, struct area area,
                         struct error *error)
{
    const uint64_t now = world_tick(room->context.world);
    if (leaky_bucket_level(&room->copies, ROOM_CELLS_PER_SECOND, now) >= ROOM_CELLS_PER_SECOND ||
        leaky_bucket_level(&player->copies, PLAYER_CELLS_PER_SECOND, now) >=
            PLAYER_CELLS_PER_SECOND) {
        return FAIL(error, "too_fast", "that is a lot of copying: try again in a second");
    }
    const int cells = max_int(area_size(area), LEAST_CELLS);
    leaky_bucket_add(&room->copies, ROOM_CELLS_PER_SECOND, now, cells);
    leaky_bucket_add(&player->copies, PLAYER_CELLS_PER_SECOND, now, cells);
    return true;
}

bool answer_copy(struct room *room, const struct player_input *input, struct error *error)
{
    struct room_context *context = &room->context;
    struct area area = {0};
    if (!read_area(context, input->json, &area, error) || !check_size(area, error) ||
        !pay_for_command(context, input->sender, 0, error) ||
        !pay_for_copy(room, input->sender, area, error)) {
        return false;
    }
    cJSON *part = part_to_json(context->world, area);
    if (part == NULL) {
        return FAIL(error, "too_large",
                    "that holds too many loose pieces and temperatures to copy");
    }
    cJSON *answer = text_answer("copy", input->seq);
    cJSON_AddItemToObject(answer, "part", part);
    send_to_player(context, input->sender, answer);
    return true;
}
