/* Signed requests, many at once over kept connections. Each is tried again, after a growing pause,
 * for as long as its failure may pass. They move only inside client_work. */
#ifndef HAIL_S3_CLIENT_H
#define HAIL_S3_CLIENT_H

#include <curl/curl.h>

#include "s3/address.h"
#include "s3/credentials.h"
#include "s3/document.h"
#include "s3/s3.h"
#include "s3/spool.h"

enum { MAX_CONNECTIONS = 32 };

typedef struct call call;

typedef struct client {
    address address;
    credentials credentials;
    double timeout;
    traffic *traffic;
    CURLM *multi;
    call *calls; /* those that were started and have not been freed */
    bool was_answered;
    char reason[MAX_REASON + 1]; /* for the last failure */
} client;

/* For a reply that is part of a share. */
typedef struct receiver {
    /* Before each attempt. */
    void (*prepare)(call *c);
    /* Like libcurl's write callback. It gives a reason when it refuses the bytes. */
    size_t (*take)(call *c, const char *bytes, size_t size);
    bool (*has_all)(const call *c);
} receiver;

typedef enum { CALL_UNSTARTED, CALL_WAITING, CALL_RUNNING, CALL_SUCCEEDED, CALL_FAILED } call_state;

struct call {
    /* The request. libcurl before 8.3 signs the query as it is given, so that must be encoded and
     * sorted, with = after every name. The call frees the URL. */
    const char *method;
    char *url;
    const char *headers[2];
    const spool *body;
    const char *expected_root; /* of the reply, if that is XML */
    const receiver *receiver;
    bool may_be_slow; /* the server may work for minutes, and send only white space meanwhile */

    /* The outcome. */
    call_state state;
    long status;
    document document;
    unsigned attempts;
    char reason[MAX_REASON + 1];

    client *client;
    call *next;
    CURL *easy;
    struct curl_slist *header_list;
    uint64_t body_sent;
    char *text;
    size_t text_size;
    bool is_paused;
    double due;              /* when the next attempt starts */
    double wasted;           /* seconds in pauses, and in attempts that stalled */
    double running, stalled; /* seconds of this attempt, and since its last progress */
    curl_off_t moved;        /* bytes at its last progress */
    bool has_stalled;
};

/* It must be closed even if this fails. */
bool client_open(client *c, const char *name, double timeout, traffic *t);
void client_close(client *c);

/* Moves every call on, and waits a moment at most. It stops waiting if `fd`, which may be -1, can
 * be read. */
void client_work(client *c, int fd);
bool client_is_busy(const client *c);

/* The call must stay in place until it is freed. */
void call_start(client *owner, call *c);
bool call_has_ended(const call *c);

/* Tells whether it succeeded. If not, the client has its reason. */
bool call_await(call *c);

/* After a receiver has paused it. It counts as a new call. */
void call_resume(call *c);

/* Of the reply, or NULL. It lasts until the next is asked for. */
const char *call_header(const call *c, const char *name);
bool call_was_refused_with(const call *c, const char *code);

/* Stops it if need be, and leaves it zeroed. */
void call_free(call *c);

#endif
