/* Follows a stream of frames, and holds only pictures whose checksum it has verified. */
#pragma once

#include "codec/frame/frame_cursors.h"
#include "codec/frame/heat_layer.h"
#include "sim/figures.h"

struct frame_decoder {
    struct picture picture; /* the last verified picture */
    struct figures figures; /* what is drawn over it */
    struct heat_layer heat; /* roughly how warm it is */
    struct cursors cursors; /* where players point */
    uint64_t tick;          /* its tick */
    uint64_t checksum;      /* its checksum */
    bool has_keyframe;
    struct picture scratch;
    struct figures scratch_figures;
    struct heat_layer scratch_heat;
};

struct frame_decoder frame_decoder_create(int width, int height);
void frame_decoder_free(struct frame_decoder *decoder);

/* Applies a frame, given its inflated body; a frame of an unknown kind is skipped. On failure the
   decoder is unchanged and the error's code is "bad_frame", "gap" or "checksum_mismatch". */
bool frame_decoder_apply(struct frame_decoder *decoder, const struct frame_header *header,
                         struct bytes body, struct error *error);
