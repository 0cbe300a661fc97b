/* sandtable_load: fills rooms on this machine with painters and viewers, and prints what they got
   as one JSON object. --help lists its flags. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "cli/options/flags.h"
#include "guest.h"
#include "measure.h"
#include "text/json.h"

enum {
    MAX_GUESTS = 50000,
    MAX_SECONDS = 600,
    MAX_LISTED = 16,
    MAX_JOINING = 500,
    JOINING_MS = 60000,
    LAST_STROKES_MS = 1000, /* how long the last strokes have to show */
};

struct numbers {
    int list[MAX_LISTED];
    int count;
};

struct load {
    struct numbers ports, painter_ports, pids;
    const char *room;
    int rooms, painters, viewers, verifiers, mode, seen_gap_ms, warm_up_seconds, seconds;

    int epoll;
    struct guest *guests; /* room by room, with a room's painters first */
    int room_size;
    int count;
    struct tally tally;
};

/* How things stood at one time. */
struct reading {
    double ms;
    double own_cpu_seconds;
    double server_cpu_seconds;
    double server_rss_bytes;
    struct tally tally;
};

static bool read_numbers(const char *name, const char *text, int max, struct numbers *numbers,
                         struct error *error)
{
    while (text != NULL) {
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(text, ","), text);
        int64_t value = 0;
        if (numbers->count == MAX_LISTED) {
            return FAIL(error, "usage", "--%s lists more than %d", name, MAX_LISTED);
        }
        if (!flag_integer(name, word, 1, max, &value, error)) {
            return false;
        }
        numbers->list[numbers->count++] = (int)value;
        text = strchr(text, ',') != NULL ? strchr(text, ',') + 1 : NULL;
    }
    return true;
}

static bool read_flags(struct load *load, int argc, char **argv, enum exit_status *status)
{
    const char *ports = NULL;
    const char *painter_ports = NULL;
    const char *pids = NULL;
    const struct flag flags[] = {
        {"ports", "LIST", "of servers on 127.0.0.1, which take guests in turn", .text = &ports},
        {"painter-ports", "LIST", "others for the painters", .text = &painter_ports},
        {"pids", "LIST", "the processes whose time and memory to report", .text = &pids},
        {"room", "NAME", "which must exist", .text = &load->room},
        {"rooms", "N", "uses NAME-0, NAME-1 and so on instead", .number = &load->rooms,
         .max = MAX_GUESTS},
        {"painters", "N", "in each room", .number = &load->painters, .max = 1000},
        {"viewers", "N", "in each room", .number = &load->viewers, .max = MAX_GUESTS},
        {"verifiers", "N", "how many of all the guests check every checksum",
         .number = &load->verifiers, .max = 100},
        {"mode", "MODE", "delta or lockstep", .choice = &load->mode, .choices = stream_modes},
        {"seen", "MS", "how often each guest says what it has seen; 0 for never",
         .number = &load->seen_gap_ms, .max = 60000},
        {"warm-up", "N", "seconds between the last join and the measuring",
         .number = &load->warm_up_seconds, .max = MAX_SECONDS},
        {"seconds", "N", "to measure for", .number = &load->seconds, .min = 1, .max = MAX_SECONDS},
        {0},
    };
    const struct usage usage = {.program = "sandtable_load",
                                .summary = "Fills rooms with painters and viewers.",
                                .flags = flags};
    if (!flags_parse(&usage, argc, argv, status)) {
        return false;
    }
    load->room_size = load->painters + load->viewers;
    const int64_t count = (int64_t)load->room_size * (load->rooms > 0 ? load->rooms : 1);
    load->count = (int)count;
    struct error error;
    if ((ports != NULL || FAIL(&error, "usage", "--ports is required")) &&
        read_numbers("ports", ports, UINT16_MAX, &load->ports, &error) &&
        read_numbers("painter-ports", painter_ports != NULL ? painter_ports : ports, UINT16_MAX,
                     &load->painter_ports, &error) &&
        read_numbers("pids", pids, INT32_MAX, &load->pids, &error) &&
        (load->mode != STREAM_OFF || FAIL(&error, "usage", "--mode must be delta or lockstep")) &&
        ((count > 0 && count <= MAX_GUESTS) ||
         FAIL(&error, "usage", "there must be 1 to %d guests in all", MAX_GUESTS))) {
        return true;
    }
    *status = report_usage(&usage, &error);
    return false;
}

static bool add_guest(struct load *load, int index, struct error *error)
{
    const int place = index % load->room_size;
    const bool paints = place < load->painters;
    /* Evenly spread, and the last among them. */
    const bool verifies =
        (index + 1) * load->verifiers / load->count != index * load->verifiers / load->count;
    struct guest *guest = &load->guests[index];
    *guest = (struct guest){
        .tally = &load->tally,
        .mode = stream_modes[load->mode],
        .paints = paints,
        .verifies = verifies,
        .is_observer = place == load->room_size - 1, /* whom the server writes to last */
        .seen_gap_ms = load->seen_gap_ms,
        .painter = {.number = place, .seed = (uint32_t)index},
    };
    char room[ROOM_NAME_SIZE];
    snprintf(room, sizeof room, load->rooms > 0 ? "%s-%d" : "%s", load->room,
             index / load->room_size);
    const struct numbers *ports = guest->paints ? &load->painter_ports : &load->ports;
    const int port = ports->list[index % ports->count];
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = guest};
    return (websocket_open(&guest->websocket, port, room) &&
            epoll_ctl(load->epoll, EPOLL_CTL_ADD, guest->websocket.socket, &event) == 0) ||
           FAIL(error, "cannot_connect", "guest %d cannot connect to port %d: %s", index + 1, port,
                strerror(errno));
}

/* Naps instead of waiting in epoll. Or else the server would pay for waking this process, as it
   never does for a client on another machine. */
static void serve_guests(struct load *load)
{
    struct epoll_event events[256];
    const int count = epoll_wait(load->epoll, events, COUNT_OF(events), 0);
    for (int i = 0; i < count; i++) {
        guest_read(events[i].data.ptr);
    }
    const double now_ms = clock_ms();
    for (int first = 0; first < load->count; first += load->room_size) {
        for (int i = 0; i < load->painters; i++) {
            guest_paint(&load->guests[first + i], now_ms);
        }
    }
    if (count < (int)COUNT_OF(events)) {
        usleep(500);
    }
}

static void serve_for(struct load *load, double ms)
{
    for (const double end_ms = clock_ms() + ms; clock_ms() < end_ms;) {
        serve_guests(load);
    }
}

static bool join_all(struct load *load, struct error *error)
{
    const double end_ms = clock_ms() + JOINING_MS;
    for (int added = 0; load->tally.joined < load->count; serve_guests(load)) {
        if (load->tally.dropped > 0 || clock_ms() > end_ms) {
            return FAIL(error, "cannot_join", "only %d of %d guests got in, as %s",
                        (int)load->tally.joined, load->count,
                        load->tally.dropped > 0 ? "the server turned one away" : "time ran out");
        }
        while (added < load->count && added - load->tally.joined < MAX_JOINING) {
            if (!add_guest(load, added++, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_usage(struct reading *reading, int pid, struct error *error)
{
    char line[64];
    snprintf(line, sizeof line, "/proc/%d/statm", pid);
    FILE *file = fopen(line, "r");
    const bool has_line = file != NULL && fgets(line, sizeof line, file) != NULL;
    if (file != NULL) {
        fclose(file);
    }
    clockid_t clock = 0;
    struct timespec time;
    if (!has_line || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        return FAIL(error, "no_process", "there is no process %d", pid);
    }
    reading->server_cpu_seconds += (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    reading->server_rss_bytes += strtod(line + strcspn(line, " "), NULL) * getpagesize();
    return true;
}

static bool take_reading(const struct load *load, struct reading *reading, struct error *error)
{
    *reading =
        (struct reading){.ms = clock_ms(), .own_cpu_seconds = cpu_seconds(), .tally = load->tally};
    for (int i = 0; i < load->pids.count; i++) {
        if (!add_usage(reading, load->pids.list[i], error)) {
            return false;
        }
    }
    return true;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* From the sending of each stroke until its room's observer had it. One that never showed counts as
   infinite, which is printed as null. */
static void add_stroke_times(cJSON *json, const struct load *load, double start_ms, double end_ms)
{
    double *times = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (int i = 0; i < load->count; i++) {
        const struct painter *painter = &load->guests[i].painter;
        const struct guest *observer = &load->guests[i - painter->number + load->room_size - 1];
        for (size_t k = 0; k < painter->sent && !load->guests[i].is_observer; k++) {
            const struct moment *stroke = &painter->strokes[k];
            if (stroke->ms >= start_ms && stroke->ms < end_ms) {
                times = reserve(times, &capacity, count + 1, sizeof *times);
                times[count++] = k < painter->acked
                                     ? guest_arrival_ms(observer, stroke->tick) - stroke->ms
                                     : INFINITY;
            }
        }
    }
    json_add_integer(json, "strokes", (int64_t)count);
    if (count > 0) {
        qsort(times, count, sizeof *times, compare_doubles);
        cJSON *stroke_ms = cJSON_AddObjectToObject(json, "stroke_ms");
        cJSON_AddNumberToObject(stroke_ms, "p50", times[count / 2]);
        cJSON_AddNumberToObject(stroke_ms, "p99", times[count * 99 / 100]);
        cJSON_AddNumberToObject(stroke_ms, "max", times[count - 1]);
    }
    free(times);
}

static cJSON *describe(const struct load *load, const struct reading *start,
                       const struct reading *end)
{
    const double seconds = (end->ms - start->ms) / 1000;
    double fewest_ticks = INFINITY;
    for (const struct guest *it = load->guests; it < load->guests + load->count; it++) {
        fewest_ticks = fmin(fewest_ticks, (double)(it->tick - it->start_tick));
    }
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "guests", load->count);
    cJSON_AddNumberToObject(json, "seconds", seconds);
    json_add_integer(json, "frames", end->tally.frames - start->tally.frames);
    json_add_integer(json, "texts", end->tally.texts - start->tally.texts);
    json_add_integer(json, "bytes", end->tally.bytes - start->tally.bytes);
    json_add_integer(json, "skips", end->tally.skips - start->tally.skips);
    json_add_integer(json, "verified", end->tally.verified - start->tally.verified);
    cJSON_AddNumberToObject(json, "slowest_ticks_per_second", fewest_ticks / seconds);
    cJSON_AddNumberToObject(json, "own_cpu_seconds", end->own_cpu_seconds - start->own_cpu_seconds);
    if (load->pids.count > 0) {
        cJSON_AddNumberToObject(json, "server_cpu_seconds",
                                end->server_cpu_seconds - start->server_cpu_seconds);
        cJSON_AddNumberToObject(json, "server_rss_bytes", end->server_rss_bytes);
    }
    return json;
}

static bool run(struct load *load, struct error *error)
{
    const double first_ms = clock_ms();
    if (!join_all(load, error)) {
        return false;
    }
    const double joining_seconds = (clock_ms() - first_ms) / 1000;
    serve_for(load, load->warm_up_seconds * 1000.0);
    for (int i = 0; i < load->count; i++) {
        load->guests[i].start_tick = load->guests[i].tick;
    }
    struct reading start;
    struct reading end;
    if (!take_reading(load, &start, error)) {
        return false;
    }
    serve_for(load, load->seconds * 1000.0);
    if (!take_reading(load, &end, error)) {
        return false;
    }
    cJSON *json = describe(load, &start, &end);
    serve_for(load, LAST_STROKES_MS);
    add_stroke_times(json, load, start.ms, end.ms);
    cJSON_AddNumberToObject(json, "joining_seconds", joining_seconds);
    json_add_integer(json, "dropped", load->tally.dropped);
    struct buffer text = {0};
    json_put(&text, json);
    printf("%.*s\n", (int)text.size, text.data);
    buffer_free(&text);
    return load->tally.faults == 0 ||
           FAIL(error, "faults", "%d frames or commands failed", (int)load->tally.faults);
}

int main(int argc, char **argv)
{
    /* The guests last as long as the process. */
    static struct load load = {
        .room = "main", .painters = 8, .verifiers = 2, .warm_up_seconds = 2, .seconds = 5};
    enum exit_status status = EXIT_DONE;
    if (!read_flags(&load, argc, argv, &status)) {
        return (int)status;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    load.epoll = epoll_create1(0);
    load.guests = allocate((size_t)load.count, sizeof *load.guests);
    struct error error;
    return (int)(run(&load, &error) ? EXIT_DONE : report_failure(&error));
}
