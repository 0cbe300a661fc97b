#include "verifier.h"

#include "base/memory.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"

enum { MAX_BODY_BYTES = 1 << 27 };

struct verifier {
    struct frame_decoder decoder;
    struct lockstep_replica replica;
    struct buffer body;
};

struct verifier *verifier_create(int width, int height)
{
    struct verifier *verifier = allocate(1, sizeof *verifier);
    verifier->decoder = frame_decoder_create(width, height);
    return verifier;
}

static bool take_single(struct verifier *verifier, struct bytes frame, struct error *error)
{
    struct frame_header header;
    if (!frame_unpack(frame, MAX_BODY_BYTES, &header, &verifier->body, error)) {
        return false;
    }
    const struct bytes body = buffer_bytes(&verifier->body);
    if (frame_has_picture(&header)) {
        return frame_decoder_apply(&verifier->decoder, &header, body, error);
    }
    bool is_right = replica_take(&verifier->replica, &header, body, error);
    while (is_right && replica_can_step(&verifier->replica)) {
        is_right = replica_step(&verifier->replica, error);
    }
    return is_right;
}

bool verifier_take(struct verifier *verifier, struct bytes frame, struct error *error)
{
    struct frame_header header;
    struct reader body = {0};
    if (!frame_read_header(frame, &header, &body.rest, error)) {
        return false;
    }
    if (header.deflated || frame_section(body.rest, SECTION_TURN).size == 0) {
        return take_single(verifier, frame, error);
    }
    uint8_t tag = 0;
    for (struct bytes turn; get_section(&body, &tag, &turn);) {
        if (!take_single(verifier, turn, error)) {
            return false;
        }
    }
    const struct frame_header *last = &verifier->replica.last;
    return (last->tick == header.tick && last->checksum == header.checksum) ||
           FAIL(error, "bad_frame", "a bundle does not end as its last turn does");
}
