#include "host/http/group_archive.h"

#include <stdio.h>
#include <time.h>

#include "base/memory.h"
#include "codec/recording/recorder.h"
#include "host/http/group_list.h"
#include "host/support/zip_writer.h"

enum { LEAST_PART_BYTES = 64 << 10, MOST_STEPS_A_PART = 256 };

struct archive_download {
    struct http_source source;
    const struct http_request *request;
    struct registry *registry;
    struct group_list *list;
    int begun_count;
    struct history *history; /* of the group that is being sent */
    struct recorder *recorder;
    struct zip_writer zip;
};

static void close_group(struct archive_download *it)
{
    recorder_destroy(it->recorder);
    if (it->history != NULL) {
        it->history->close(it->history);
    }
    it->recorder = NULL;
    it->history = NULL;
}

static bool begin_group(struct archive_download *it, struct buffer *part, struct error *error)
{
    const struct room_record *group = &it->list->groups[it->begun_count++].record;
    it->history = registry_open_history(it->registry, group->name, error);
    if (it->history == NULL) {
        return false;
    }
    char name[ZIP_NAME_SIZE];
    snprintf(name, sizeof name, "group-%02d.sandrec", group->group.number);
    zip_begin_file(&it->zip, part, name);
    it->recorder =
        recorder_create(it->history, it->history->first_tick, it->history->last_tick, error);
    return it->recorder != NULL;
}

static bool continue_group(struct archive_download *it, struct buffer *part, struct error *error)
{
    const size_t start = part->size;
    const enum reading reading = recorder_next(it->recorder, part, error);
    if (reading == READ_END) {
        zip_end_file(&it->zip, part);
        close_group(it);
        return true;
    }
    return reading == READ_OK &&
           zip_note_contents(&it->zip, (struct bytes){part->data + start, part->size - start},
                             error);
}

static bool read_part(struct http_source *source, struct buffer *part, bool *is_last,
                      struct error *error)
{
    struct archive_download *it = (struct archive_download *)source;
    bool is_read = true;
    *is_last = false;
    for (int steps = 0;
         is_read && !*is_last && part->size < LEAST_PART_BYTES && steps < MOST_STEPS_A_PART;
         steps++) {
        if (it->recorder != NULL) {
            is_read = continue_group(it, part, error);
        } else if (it->begun_count < it->list->count) {
            is_read = begin_group(it, part, error);
        } else {
            zip_finish(&it->zip, part);
            *is_last = true;
        }
    }
    return is_read;
}

static void close_download(struct http_source *source)
{
    struct archive_download *it = (struct archive_download *)source;
    close_group(it);
    zip_writer_free(&it->zip);
    quota_add(it->request->quotas, QUOTA_DOWNLOADS, it->request->address, -1);
    free(it->list);
    free(it);
}

bool get_group_recordings(struct route_call *call, struct error *error)
{
    const struct http_request *request = call->request;
    struct group_list *list = group_list_require(call, error);
    if (list == NULL || !quota_take(request->quotas, QUOTA_DOWNLOADS, request->address, 1, error)) {
        free(list);
        return false;
    }
    struct archive_download *download = allocate(1, sizeof *download);
    *download = (struct archive_download){.source = {read_part, close_download},
                                          .request = request,
                                          .registry = call->backend->registry,
                                          .list = list,
                                          .zip = zip_writer_at(time(NULL))};
    struct http_response *response = call->response;
    response->source = &download->source;
    if (!http_continue(response, error)) {
        return false;
    }
    char disposition[sizeof "attachment; filename=\"-groups.zip\"" + PATH_SIZE];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s-groups.zip\"",
             call->subject);
    response->status = 200;
    response->content_type = "application/zip";
    http_add_header(response, "content-disposition", disposition);
    http_add_header(response, "cache-control", "no-store");
    return true;
}
