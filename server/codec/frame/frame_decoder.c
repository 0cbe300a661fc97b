#include "codec/frame/frame_decoder.h"

#include <inttypes.h>

#include "codec/frame/frame_cells.h"
#include "codec/frame/frame_figures.h"
#include "codec/frame/frame_heat.h"

struct frame_decoder frame_decoder_create(int width, int height)
{
    return (struct frame_decoder){
        .picture = picture_create(width, height),
        .heat = heat_layer_create(width, height),
        .scratch = picture_create(width, height),
        .scratch_heat = heat_layer_create(width, height),
    };
}

void frame_decoder_free(struct frame_decoder *decoder)
{
    picture_free(&decoder->picture);
    picture_free(&decoder->scratch);
    heat_layer_free(&decoder->heat);
    heat_layer_free(&decoder->scratch_heat);
    figures_free(&decoder->figures);
    figures_free(&decoder->scratch_figures);
}

static bool check_follows(const struct frame_decoder *decoder, const struct frame_header *header,
                          struct error *error)
{
    if (header->span > (header->kind == FRAME_KEYFRAME ? 0 : header->tick)) {
        return FAIL(error, "bad_frame", "this frame of tick %" PRIu64 " cannot span %" PRIu64,
                    header->tick, header->span);
    }
    if (header->kind == FRAME_KEYFRAME) {
        return true;
    }
    if (!decoder->has_keyframe) {
        return FAIL(error, "gap", "a delta came before any keyframe");
    }
    const uint64_t base = header->tick - header->span;
    return base == decoder->tick ||
           FAIL(error, "gap",
                "the delta builds on tick %" PRIu64 ", and the picture is of %" PRIu64, base,
                decoder->tick);
}

static bool build_figures(struct frame_decoder *decoder, const struct frame_header *header,
                          struct bytes body, struct error *error)
{
    const struct figures none = {0};
    struct figures *figures = &decoder->scratch_figures;
    figures_copy(figures, header->kind == FRAME_DELTA ? &decoder->figures : &none);
    return frame_apply_figures(figures, body, header->span, &decoder->picture, error);
}

static bool build_heat(struct frame_decoder *decoder, bool is_delta, struct bytes body,
                       struct error *error)
{
    const struct bytes contents = frame_section(body, SECTION_HEAT);
    if (contents.size > 0) {
        return frame_apply_heat(is_delta ? &decoder->heat : NULL, &decoder->scratch_heat, contents,
                                error);
    }
    if (is_delta) {
        heat_layer_copy(&decoder->scratch_heat, &decoder->heat);
    } else {
        heat_layer_clear(&decoder->scratch_heat);
    }
    return true;
}

bool frame_decoder_apply(struct frame_decoder *decoder, const struct frame_header *header,
                         struct bytes body, struct error *error)
{
    if (!frame_has_picture(header)) {
        return true;
    }
    const bool is_delta = header->kind == FRAME_DELTA;
    struct cursors cursors = is_delta ? decoder->cursors : (struct cursors){0};
    if (!check_follows(decoder, header, error) || !frame_check_sections(body, error) ||
        !frame_apply_cells(is_delta ? &decoder->picture : NULL, &decoder->scratch, body, error) ||
        !build_heat(decoder, is_delta, body, error) ||
        !build_figures(decoder, header, body, error) ||
        !frame_apply_cursors(&cursors, body, &decoder->picture, error)) {
        return false;
    }
    const struct picture built = decoder->scratch;
    const uint64_t checksum = picture_checksum(&built);
    if (checksum != header->checksum) {
        return FAIL(error, "checksum_mismatch",
                    "tick %" PRIu64 " has checksum %016" PRIx64 ", and the frame says %016" PRIx64,
                    header->tick, checksum, header->checksum);
    }
    *decoder = (struct frame_decoder){
        .picture = built,
        .figures = decoder->scratch_figures,
        .heat = decoder->scratch_heat,
        .cursors = cursors,
        .tick = header->tick,
        .checksum = checksum,
        .has_keyframe = true,
        .scratch = decoder->picture,
        .scratch_figures = decoder->figures,
        .scratch_heat = decoder->heat,
    };
    return true;
}
