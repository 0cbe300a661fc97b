#include "cli/store/copying.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/data_folder.h"
#include "cli/options/service_urls.h"
#include "room/context/record.h"

static bool is_record_sound(struct bytes text)
{
    struct room_record record;
    struct error ignored;
    return room_record_read(text, &record, &ignored);
}

/* The room may have been private, so only the admin gets in. */
static void make_record(struct buffer *text, const char *name, int width, int height)
{
    struct room_record record = {
        .scene = "empty", .width = width, .height = height, .visibility = VISIBILITY_INVITE};
    snprintf(record.name, sizeof record.name, "%s", name);
    snprintf(record.title, sizeof record.title, "%s", name);
    room_record_write(text, &record);
}

static void print_damage(const char *sentence)
{
    puts(sentence);
    fflush(stdout);
}

struct copy_options default_copy_options(void)
{
    return (struct copy_options){.from.folder = default_data_folder(),
                                 .is_record_sound = is_record_sound,
                                 .make_record = make_record,
                                 .on_damage = print_damage};
}

bool check_target_folder(const char *folder, struct error *error)
{
    return (folder != NULL && folder[0] != '\0') ||
           FAIL(error, "usage", "--to must name a folder for the copy");
}

bool copy_rooms(const struct copy_options *options, struct copy_totals *totals, struct error *error)
{
    const bool has_target = options->to.url != NULL || options->to.folder != NULL;
    if (!(options->from.url != NULL || check_data_folder(options->from.folder, error)) ||
        !check_store_url(options->from.url, error) || !check_store_url(options->to.url, error)) {
        return false;
    }
    return store_copy(options, totals, error) ||
           (has_target && FAIL_AT(error, "nothing was copied"));
}

void print_copied(const struct copy_options *options, const struct copy_totals *totals)
{
    printf("%d %s copied from %s to %s, and verified\n", totals->rooms,
           totals->rooms == 1 ? "room was" : "rooms were",
           options->from.url != NULL ? "PostgreSQL" : options->from.folder, options->to.folder);
}

enum exit_status report_copy_error(const struct usage *usage, const struct error *error)
{
    return strcmp(error->code, "usage") == 0 ? report_usage(usage, error) : report_failure(error);
}
