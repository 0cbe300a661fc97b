#include "net/relay/relay.h"

#include <ctype.h>
#include <inttypes.h>
#include <nats/nats.h>
#include <openssl/crypto.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "net/log.h"
#include "net/relay/fragments.h"

enum {
    MAX_URLS = 16,
    SUBJECT_SIZE = 64,
    RECONNECT_MS = 250,
    PING_MS = 1000,
    UNANSWERED_PINGS = 3,
    TIMEOUT_MS = 2000,
    DRAIN_MS = 500,
    /* Small fragments let other nodes' packets pass between those of a big one. */
    MAX_FRAGMENT_BYTES = 256 << 10,
};

/* Each has a thread of the library's. */
struct receiver {
    struct relay *relay;
    natsSubscription *subscription;
    struct assembler assembler;
};

struct relay {
    struct relay_user user;
    natsConnection *connection;
    struct receiver receivers[2];
    atomic_bool is_connected;
    atomic_bool is_closing;
    atomic_bool has_logged_unreadable;

    uv_mutex_t sending; /* one packet's fragments must not mingle with another's */
    uint64_t sent_packets;
};

/* At exit nats.c 3.4 frees a list of OpenSSL's, which OpenSSL would then free again. Only the first
   user of OpenSSL in a process can ask it not to tidy up. */
__attribute__((constructor)) static void prevent_double_free(void)
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}

static void name_subject(char subject[SUBJECT_SIZE], const struct relay *relay, uint64_t node)
{
    snprintf(subject, SUBJECT_SIZE, "sandtable.%" PRIx64 ".%" PRIu64, relay->user.cluster, node);
}

static void on_fragment(natsConnection *connection, natsSubscription *subscription,
                        natsMsg *fragment, void *context)
{
    (void)connection;
    (void)subscription;
    struct receiver *receiver = context;
    struct relay *relay = receiver->relay;
    const struct bytes bytes = {(const uint8_t *)natsMsg_GetData(fragment),
                                (size_t)natsMsg_GetDataLength(fragment)};
    if (!assembler_take(&receiver->assembler, bytes, nats_Now(), relay->user.on_packet,
                        relay->user.context) &&
        !atomic_exchange(&relay->has_logged_unreadable, true)) {
        log_line(LOG_LEVEL_WARNING, "NATS carries packets that this release cannot read");
    }
    natsMsg_Destroy(fragment);
}

static void on_change(natsConnection *connection, void *context)
{
    struct relay *relay = context;
    const natsConnStatus status = natsConnection_Status(connection);
    const bool is_connected = status == NATS_CONN_STATUS_CONNECTED;
    const bool is_news = atomic_exchange(&relay->is_connected, is_connected) != is_connected;
    if (relay->is_closing) {
        return;
    }
    if (status == NATS_CONN_STATUS_CLOSED) {
        log_line(LOG_LEVEL_ERROR, "NATS has turned this node away for good: check its "
                                  "credentials, and restart it");
    } else if (is_news) {
        log_line(is_connected ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR, "%s",
                 is_connected ? "NATS is back" : "NATS cannot be reached");
    }
}

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *context)
{
    (void)connection;
    (void)subscription;
    (void)context;
    log_line(LOG_LEVEL_WARNING, "NATS: %s", natsStatus_GetText(status));
}

/* The library's details may quote a URL, password and all. Those of TLS do not. */
static bool check(natsStatus status, const char *doing, struct error *error)
{
    const char *detail = status == NATS_SSL_ERROR ? nats_GetLastError(NULL) : NULL;
    return status == NATS_OK || FAIL(error, "relay_failed", "NATS, %s: %s", doing,
                                     detail != NULL ? detail : natsStatus_GetText(status));
}

/* In place. A % that starts no escape stands for itself. */
static const char *unescaped(char *text)
{
    char *out = text;
    for (const char *in = text; *in != '\0'; in++) {
        if (in[0] == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return text;
}

/* Moves the credentials out of a URL, as only some releases of the library unescape them. */
static natsStatus take_credentials(natsOptions *settings, char *url)
{
    char *start = strstr(url, "://") + strlen("://");
    char *host = start;
    char *password = strsep(&host, "@");
    if (host == NULL) {
        return NATS_OK;
    }
    const char *user = unescaped(strsep(&password, ":"));
    const natsStatus status = password != NULL
                                  ? natsOptions_SetUserInfo(settings, user, unescaped(password))
                                  : natsOptions_SetToken(settings, user);
    memmove(start, host, strlen(host) + 1);
    return status;
}

static bool set_servers(natsOptions *settings, const char *urls, struct error *error)
{
    char *list = allocate(strlen(urls) + 1, 1);
    memcpy(list, urls, strlen(urls) + 1);
    const char *servers[MAX_URLS];
    int count = 0;
    char *rest = list;
    natsStatus status = NATS_OK;
    while (rest != NULL && count < MAX_URLS && status == NATS_OK) {
        char *url = strsep(&rest, ",");
        status = take_credentials(settings, url);
        servers[count++] = url;
    }
    const bool is_set =
        check(status, "reading --nats", error) &&
        (rest == NULL || FAIL(error, "usage", "--nats lists more than %d servers", MAX_URLS)) &&
        check(natsOptions_SetServers(settings, servers, count), "reading --nats", error);
    free(list);
    return is_set;
}

/* The library would take a tls:// URL for a plain one, unless the server insisted. */
static bool set_security(natsOptions *settings, const struct relay_options *options,
                         struct error *error)
{
    const bool is_secure = strstr(options->urls, "tls://") != NULL || options->authority != NULL ||
                           options->certificate != NULL;
    return check(natsOptions_SetSecure(settings, is_secure), "choosing TLS", error) &&
           (options->authority == NULL ||
            check(natsOptions_LoadCATrustedCertificates(settings, options->authority),
                  "reading --nats-ca", error)) &&
           (options->certificate == NULL ||
            check(natsOptions_LoadCertificatesChain(settings, options->certificate, options->key),
                  "reading --nats-cert and --nats-key", error)) &&
           (options->credentials == NULL ||
            check(natsOptions_SetUserCredentialsFromFiles(settings, options->credentials, NULL),
                  "reading --nats-creds", error));
}

/* These fail only on arguments that are wrong. */
static void set_fixed_options(natsOptions *settings, struct relay *relay)
{
    natsOptions_SetName(settings, "sandtable");
    natsOptions_SetNoEcho(settings, true);
    natsOptions_SetSendAsap(settings, true);
    natsOptions_SetMaxReconnect(settings, -1);
    natsOptions_SetReconnectWait(settings, RECONNECT_MS);
    natsOptions_SetPingInterval(settings, PING_MS);
    natsOptions_SetMaxPingsOut(settings, UNANSWERED_PINGS);
    natsOptions_SetWriteDeadline(settings, TIMEOUT_MS);
    natsOptions_SetDisconnectedCB(settings, on_change, relay);
    natsOptions_SetReconnectedCB(settings, on_change, relay);
    natsOptions_SetClosedCB(settings, on_change, relay);
    natsOptions_SetErrorHandler(settings, on_error, relay);
}

static bool subscribe(struct relay *relay, struct receiver *receiver, uint64_t node,
                      struct error *error)
{
    char subject[SUBJECT_SIZE];
    name_subject(subject, relay, node);
    receiver->relay = relay;
    return check(natsConnection_Subscribe(&receiver->subscription, relay->connection, subject,
                                          on_fragment, receiver),
                 "subscribing", error);
}

struct relay *relay_open(const struct relay_options *options, const struct relay_user *user,
                         struct error *error)
{
    natsOptions *settings = NULL;
    if (!check(natsOptions_Create(&settings), "starting", error)) {
        return NULL;
    }
    struct relay *relay = allocate(1, sizeof *relay);
    relay->user = *user;
    relay->is_connected = true;
    uv_mutex_init(&relay->sending);
    set_fixed_options(settings, relay);
    const bool is_open =
        set_servers(settings, options->urls, error) && set_security(settings, options, error) &&
        check(natsConnection_Connect(&relay->connection, settings), "connecting", error) &&
        subscribe(relay, &relay->receivers[0], user->node, error) &&
        subscribe(relay, &relay->receivers[1], ALL_OTHER_NODES, error) &&
        check(natsConnection_FlushTimeout(relay->connection, TIMEOUT_MS), "subscribing", error);
    natsOptions_Destroy(settings);
    if (!is_open) {
        relay_close(relay);
    }
    return is_open ? relay : NULL;
}

/* The library never frees a message that is still waiting when it shuts down. */
static void unsubscribe(natsSubscription *subscription)
{
    if (subscription != NULL && natsSubscription_DrainTimeout(subscription, DRAIN_MS) == NATS_OK) {
        natsSubscription_WaitForDrainCompletion(subscription, TIMEOUT_MS);
    }
    natsSubscription_Destroy(subscription);
}

void relay_close(struct relay *relay)
{
    relay->is_closing = true;
    for (size_t i = 0; i < COUNT_OF(relay->receivers); i++) {
        unsubscribe(relay->receivers[i].subscription);
    }
    natsConnection_Destroy(relay->connection);
    nats_CloseAndWait(0);
    for (size_t i = 0; i < COUNT_OF(relay->receivers); i++) {
        assembler_free(&relay->receivers[i].assembler);
    }
    uv_mutex_destroy(&relay->sending);
    free(relay);
}

/* While NATS is away the library would keep packets, which by its return nobody wants. */
void relay_send(struct relay *relay, uint64_t node, struct bytes packet)
{
    if (!relay->is_connected) {
        return;
    }
    char subject[SUBJECT_SIZE];
    name_subject(subject, relay, node);
    const int64_t most = natsConnection_GetMaxPayload(relay->connection);
    struct buffer fragment = {0};
    uv_mutex_lock(&relay->sending);
    struct splitter splitter = {.sender = relay->user.node,
                                .serial = ++relay->sent_packets,
                                .packet = packet,
                                .fragment_bytes =
                                    most < MAX_FRAGMENT_BYTES ? most : MAX_FRAGMENT_BYTES};
    while (splitter_next(&splitter, &fragment) &&
           natsConnection_Publish(relay->connection, subject, fragment.data, (int)fragment.size) ==
               NATS_OK) {
    }
    uv_mutex_unlock(&relay->sending);
    buffer_free(&fragment);
}

bool relay_check(struct relay *relay, struct error *error)
{
    return relay->is_connected || FAIL(error, "relay_failed", "NATS cannot be reached");
}
