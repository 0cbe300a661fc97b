#include "host/admin_key.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/http/permissions.h"
#include "store/leases.h"

static const char setting_name[] = "admin_key_hash";

bool admin_key_find(struct admin_key *key, const char *given, struct store *store,
                    struct error *error)
{
    *key = (struct admin_key){0};
    if (given != NULL) {
        key->hash = key_hash_of(given);
        return true;
    }
    struct buffer stored = {0};
    const bool is_read = store->read_setting(store, setting_name, &stored, error);
    if (stored.size == sizeof key->hash.bytes) {
        memcpy(key->hash.bytes, stored.data, stored.size);
    } else {
        key_invent(key->invented);
        key->hash = key_hash_of(key->invented);
    }
    buffer_free(&stored);
    return is_read;
}

static void locate_link(char path[PATH_MAX], const char *folder)
{
    snprintf(path, PATH_MAX, "%s/admin-link.txt", folder);
}

/* A browser will not open the address that stands for all of a machine's. */
static int print_link(int file, const char *url, const char *key)
{
    const bool is_wildcard = strstr(url, "//0.0.0.0:") != NULL || strstr(url, "//[::]:") != NULL;
    return is_wildcard ? dprintf(file, "%.*s://localhost%s#key=%s\n", (int)strcspn(url, ":"), url,
                                 strrchr(url, ':'), key)
                       : dprintf(file, "%s#key=%s\n", url, key);
}

/* Always a new file: one that is there already may be a link, or open to others. */
static bool write_link(const char *path, const char *url, const char *key, struct error *error)
{
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool is_written = (file >= 0 && print_link(file, url, key) > 0 && fsync(file) == 0) ||
                            FAIL(error, "store_failed", "cannot write the admin's link to %s: %s",
                                 path, strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return is_written;
}

bool admin_key_keep(const struct admin_key *key, const char *url, const char *folder,
                    struct store *store, struct error *error)
{
    if (key->invented[0] == '\0') {
        return true;
    }
    char path[PATH_MAX];
    locate_link(path, folder);
    const struct bytes hash = {key->hash.bytes, sizeof key->hash.bytes};
    return (isatty(STDOUT_FILENO) ||
            (store_make_folder(folder, error) && write_link(path, url, key->invented, error))) &&
           store->write_setting(store, setting_name, hash, error);
}

void admin_key_print(const struct admin_key *key, const char *url, const char *folder)
{
    char path[PATH_MAX];
    locate_link(path, folder);
    if (key->invented[0] != '\0' && isatty(STDOUT_FILENO)) {
        fputs("the admin's link, which is shown only this once: ", stdout);
        fflush(stdout);
        print_link(STDOUT_FILENO, url, key->invented);
    } else if (key->invented[0] != '\0') {
        printf("the admin's link is in %s\n", path);
    }
}

static bool pass_over(void *context, const struct stored_room *room, struct error *error)
{
    (void)context;
    (void)room;
    (void)error;
    return true;
}

/* A running node would go on honouring the old key. */
static bool check_alone(struct store *store, struct error *error)
{
    struct store_news news = {0};
    return store->leases == NULL ||
           (store->leases->list_changes(store, &news, pass_over, NULL, error) &&
            (news.peer_count == 0 ||
             FAIL(error, "store_in_use", "that database has running nodes: stop them all first")));
}

bool admin_key_reset(const struct store_options *options, struct error *error)
{
    const char *folder = options->folder;
    if (options->url == NULL && access(folder, F_OK) != 0) {
        return FAIL(error, "store_failed", "cannot find the folder %s: %s", folder,
                    strerror(errno));
    }
    struct store *store = store_open(options, error);
    if (store == NULL) {
        return false;
    }
    const bool is_reset = check_alone(store, error) &&
                          store->write_setting(store, setting_name, bytes_of_string(""), error);
    store->close(store);
    if (is_reset) {
        char path[PATH_MAX];
        locate_link(path, folder);
        unlink(path);
    }
    return is_reset;
}
