#include "host/http/downloads.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "codec/recording/recorder.h"
#include "net/log.h"

enum { LEAST_PART_BYTES = 64 << 10, PART_MS = 50 };

/* Each holds a snapshot and a reader of the store, for as long as its client takes. */
struct download {
    struct http_source source;
    const struct http_request *request;
    struct history *history;
    struct recorder *recorder;
};

/* A still room's pages are tiny, so time bounds a part too: other requests share these threads. */
static bool read_part(struct http_source *source, struct buffer *part, bool *is_last,
                      struct error *error)
{
    const struct download *download = (struct download *)source;
    const uint64_t deadline_ns = uv_hrtime() + PART_MS * UINT64_C(1000000);
    enum reading reading = READ_OK;
    do {
        reading = recorder_next(download->recorder, part, error);
    } while (reading == READ_OK && part->size < LEAST_PART_BYTES && uv_hrtime() < deadline_ns);
    if (reading == READ_FAILED && strcmp(error->code, "history_gone") != 0 &&
        strcmp(error->code, "too_costly") != 0 && strcmp(error->code, "busy") != 0) {
        log_line(LOG_LEVEL_WARNING, "a download has failed: %s", error->message);
        error->code = "server_fault";
    }
    *is_last = reading == READ_END;
    return reading != READ_FAILED;
}

static void close_download(struct http_source *source)
{
    struct download *download = (struct download *)source;
    recorder_destroy(download->recorder);
    if (download->history != NULL) {
        download->history->close(download->history);
    }
    quota_add(download->request->quotas, QUOTA_DOWNLOADS, download->request->address, -1);
    free(download);
}

static bool start_recorder(const struct route_call *call, struct download *download,
                           struct error *error)
{
    struct history *history = open_history(call, error);
    download->history = history;
    if (history == NULL) {
        return false;
    }
    uint64_t from = history->first_tick;
    uint64_t to = history->last_tick;
    if (!query_tick(call, "from", &from, error) || !query_tick(call, "to", &to, error)) {
        return false;
    }
    from = from > history->first_tick ? from : history->first_tick;
    to = to < history->last_tick ? to : history->last_tick;
    download->recorder = recorder_create(history, from, to, error);
    return download->recorder != NULL;
}

bool get_recording(struct route_call *call, struct error *error)
{
    struct http_response *response = call->response;
    const struct http_request *request = call->request;
    if (!quota_take(request->quotas, QUOTA_DOWNLOADS, request->address, 1, error)) {
        return false;
    }
    struct download *download = allocate(1, sizeof *download);
    download->request = request;
    download->source = (struct http_source){read_part, close_download};
    response->source = &download->source;
    if (!start_recorder(call, download, error) || !http_continue(response, error)) {
        return false;
    }
    char disposition[sizeof "attachment; filename=\".sandrec\"" + PATH_SIZE];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s.sandrec\"", call->subject);
    response->status = 200;
    response->content_type = "application/octet-stream";
    http_add_header(response, "content-disposition", disposition);
    http_add_header(response, "cache-control", "no-store");
    return true;
}
