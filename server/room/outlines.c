#include "room/outlines.h"

#include "room/moderation/permissions.h"
#include "room/players/leaky_bucket.h"
#include "room/players/rate_limits.h"
#include "sim/cells/cell_marks.h"
#include "sim/commands/footprint.h"
#include "text/command_json.h"

enum {
    MAX_RUNS = 4096,
    /* Work is counted as a command's cost is. The room's allowance is about a tenth of its time. */
    ROOM_WORK_PER_SECOND = 16 << 20,
    PLAYER_WORK_PER_SECOND = ROOM_WORK_PER_SECOND / 4,
    WORK_PER_CELL = 8,
};

struct shape {
    struct run_visitor visitor;
    struct cell_marks marks;
    int64_t cell_count;
    int left;
    int right;
    struct row_range rows;
};

static void mark_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct shape *shape = (struct shape *)visitor;
    for (int x = first; x <= last; x++) {
        mark(&shape->marks, x, y);
    }
    shape->cell_count += last - first + 1;
    shape->left = min_int(shape->left, first);
    shape->right = max_int(shape->right, last);
    shape->rows =
        (struct row_range){min_int(shape->rows.first, y), max_int(shape->rows.end, y + 1)};
}

/* Runs with at most `gap` cells between them are given as one. NULL if there are too many. */
static cJSON *runs_of(const struct shape *shape, int gap)
{
    cJSON *runs = cJSON_CreateArray();
    int count = 0;
    for (int y = shape->rows.first; y < shape->rows.end && count <= MAX_RUNS; y++) {
        for (int first = shape->left; first <= shape->right; first++) {
            if (!is_marked(&shape->marks, first, y)) {
                continue;
            }
            int last = first;
            for (int x = first; x <= min_int(shape->right, last + gap + 1); x++) {
                last = is_marked(&shape->marks, x, y) ? x : last;
            }
            cJSON_AddItemToArray(runs, cJSON_CreateIntArray((int[]){y, first, last}, 3));
            count++;
            first = last;
        }
    }
    if (count > MAX_RUNS) {
        cJSON_Delete(runs);
        return NULL;
    }
    return runs;
}

/* Adds `runs` to the answer, and gives the work that it took. */
static int64_t add_runs(cJSON *answer, struct room_context *context, const struct command *command)
{
    const int width = context->record.width;
    const int height = context->record.height;
    const size_t size = (size_t)width * (size_t)height / 8 + 1;
    struct shape shape = {
        {mark_run}, {allocate(size, 1), width}, .left = width, .rows = {height, 0}};
    world_footprint(context->world, command, &shape.visitor);
    cJSON *runs = runs_of(&shape, 0);
    cJSON_AddItemToObject(answer, "runs", runs != NULL ? runs : runs_of(&shape, width));
    free(shape.marks.bits);
    const int64_t box_size = (shape.right - shape.left + 1L) * (shape.rows.end - shape.rows.first);
    return (int64_t)size / WORK_PER_CELL + (shape.cell_count > 0
                                                ? WORK_PER_CELL * shape.cell_count + box_size
                                                : world_command_cost(context->world, command));
}

static bool read_command(const struct room_context *context, const cJSON *json,
                         struct command *command, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "of", NULL};
    const cJSON *of = json_member(json, "of");
    return json_only_keys(json, keys, error) && json_require(json, "of", error) &&
           (cJSON_IsObject(of) || FAIL(error, "wrong_type", "\"of\" must be a command")) &&
           command_from_json(of, world_rules(context->world), command, error) &&
           (command->type == COMMAND_LOOSEN || command->type == COMMAND_FIX ||
            FAIL(error, "out_of_range", "\"of\" must be a loosen or a fix"));
}

bool answer_outline(struct room *room, const struct player_input *input, struct error *error)
{
    struct room_context *context = &room->context;
    struct player *player = input->sender;
    struct command command;
    if (!read_command(context, input->json, &command, error) ||
        !pay_for_command(context, player, 0, error)) {
        return false;
    }
    const uint64_t now = world_tick(context->world);
    cJSON *answer = text_answer("outline", input->seq);
    if (!check_command(context, player, &command, &(struct error){0})) {
        cJSON_AddArrayToObject(answer, "runs");
    } else if (leaky_bucket_level(&room->outlines, ROOM_WORK_PER_SECOND, now) <
                   ROOM_WORK_PER_SECOND &&
               leaky_bucket_level(&player->outlines, PLAYER_WORK_PER_SECOND, now) <
                   PLAYER_WORK_PER_SECOND) {
        const int64_t work = add_runs(answer, context, &command);
        leaky_bucket_add(&room->outlines, ROOM_WORK_PER_SECOND, now, work);
        leaky_bucket_add(&player->outlines, PLAYER_WORK_PER_SECOND, now, work);
    }
    send_to_player(context, player, answer);
    return true;
}
