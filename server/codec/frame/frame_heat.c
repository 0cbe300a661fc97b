#include "codec/frame/frame_heat.h"

#include <string.h>

#include "codec/frame/frame_cells.h"
#include "codec/frame/frame_encoder.h"
#include "sim/rules/thermal.h"

static bool are_equal(const struct heat_layer *one, const struct heat_layer *other)
{
    return one->ambient == other->ambient &&
           memcmp(one->mildest, other->mildest, sizeof one->mildest) == 0 &&
           memcmp(one->blocks.cells, other->blocks.cells, picture_size(&one->blocks)) == 0;
}

void frame_put_heat(struct buffer *body, const struct heat_layer *before,
                    const struct heat_layer *after)
{
    if (are_equal(before, after)) {
        return;
    }
    const size_t mark = section_begin(body, SECTION_HEAT);
    put_signed(body, after->ambient);
    for (int id = EMPTY + 1; id < MATERIAL_IDS; id++) {
        if (after->mildest[id] != 0) {
            put_u8(body, (uint8_t)id);
            put_u8(body, after->mildest[id]);
        }
    }
    put_u8(body, EMPTY);
    frame_put_delta_cells(body, &before->blocks, &after->blocks,
                          (struct row_range){0, after->blocks.height});
    section_end(body, mark);
}

bool frame_apply_heat(const struct heat_layer *before, struct heat_layer *after,
                      struct bytes contents, struct error *error)
{
    struct reader reader = {.rest = contents};
    after->ambient = get_signed(&reader);
    memset(after->mildest, 0, sizeof after->mildest);
    for (uint8_t id = get_u8(&reader); id != EMPTY; id = get_u8(&reader)) {
        after->mildest[id] = get_u8(&reader);
    }
    if (reader.failed || after->ambient < MIN_TEMPERATURE || after->ambient > MAX_TEMPERATURE) {
        return FAIL(error, "bad_frame", "the heat section is cut short, or has a bad ambient");
    }
    return frame_check_sections(reader.rest, error) &&
           frame_apply_cells(before != NULL ? &before->blocks : NULL, &after->blocks, reader.rest,
                             error);
}
