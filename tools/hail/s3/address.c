#include "s3/address.h"

#include <ctype.h>
#include <curl/curl.h>
#include <sodium.h>
#include <stdlib.h>
#include <strings.h>

#include "protocol/share.h"
#include "s3/s3.h"
#include "s3/words.h"

enum { MAX_KEY = 1024, MAX_PREFIX = MAX_KEY - NAME_SIZE };

#define FORM "s3:https://HOST/BUCKET/PREFIX, or s3:PROFILE@https://HOST/BUCKET/PREFIX"

static const char malformed[] = "an S3 provider is " FORM ", and there is no default host";
static const char may_hold_secret[] =
    "an S3 provider's name may have no key, password, query or fragment. Put the credentials in "
    "the environment or in a profile, and write @, ? and # in a prefix as %40, %3F and %23";

static bool starts_with_scheme(const char *text) {
    return strncasecmp(text, "https://", 8) == 0 || strncasecmp(text, "http://", 7) == 0;
}

/* Of a path that ends in a slash. Servers and proxies disagree on what these mean. */
static bool has_doubtful_part(const char *path) {
    return strstr(path, "//") != NULL || strstr(path, "/./") != NULL ||
           strstr(path, "/../") != NULL;
}

static const char *take_path(address *a, const char *origin, const char *path) {
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/')
        length--;
    if (length == 0)
        return "the bucket goes after the host: " FORM;
    char *whole = formatted("%.*s/", (int)length, path);
    const bool is_doubtful = has_doubtful_part(whole);
    char *slash = strchr(whole + 1, '/');
    a->prefix = formatted("%s", slash + 1);
    *slash = '\0';
    a->bucket_url = formatted("%s%s", origin, whole);
    const bool is_bucket = consists_of(whole + 1, LETTERS_AND_DIGITS "-._");
    free(whole);
    if (is_doubtful)
        return "an S3 provider's path may have no part that is empty, . or ..";
    if (!is_bucket)
        return "a bucket's name has only letters, digits, dots, hyphens and underscores";
    return strlen(a->prefix) > MAX_PREFIX ? "an S3 provider's prefix has at most 944 bytes" : NULL;
}

static const char *take_url(address *a, const char *text) {
    CURLU *url = curl_url();
    require(url != NULL ? GF2N_OK : GF2N_ERR_MEMORY);
    char *scheme = NULL;
    char *host = NULL;
    char *port = NULL;
    char *path = NULL;
    const char *fault = malformed;
    if (strstr(text, "://")[3] != '/' &&
        curl_url_set(url, CURLUPART_URL, text, CURLU_ALLOW_SPACE | CURLU_PATH_AS_IS) == CURLUE_OK &&
        curl_url_get(url, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
        curl_url_get(url, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
        curl_url_get(url, CURLUPART_PATH, &path, CURLU_URLDECODE) == CURLUE_OK) {
        curl_url_get(url, CURLUPART_PORT, &port, CURLU_NO_DEFAULT_PORT);
        char *origin = formatted("%s://%s%s%s", scheme, host, port ? ":" : "", port ? port : "");
        for (char *c = origin; *c != '\0'; c++)
            *c = (char)tolower((unsigned char)*c);
        fault = take_path(a, origin, path);
        free(origin);
    }
    curl_free(scheme);
    curl_free(host);
    curl_free(port);
    curl_free(path);
    curl_url_cleanup(url);
    return fault;
}

const char *address_parse(address *a, const char *name) {
    *a = (address){0};
    const char *url = name + strlen(S3_PREFIX);
    const char *at = strrchr(url, '@'); /* a profile is often named by a mail address */
    if (at != NULL && starts_with_scheme(at + 1)) {
        a->profile = formatted("%.*s", (int)(at - url), url);
        url = at + 1;
        if (strpbrk(a->profile, ":/") != NULL)
            return may_hold_secret;
        if (!consists_of(a->profile, LETTERS_AND_DIGITS "-._+@ "))
            return "a profile's name has only letters, digits, spaces and -._+@";
    }
    if (strpbrk(url, "@?#") != NULL)
        return may_hold_secret;
    return starts_with_scheme(url) ? take_url(a, url) : malformed;
}

void address_free(address *a) {
    free(a->profile);
    free(a->bucket_url);
    free(a->prefix);
}

const char *s3_name_fault(const char *name) {
    address a;
    const char *fault = address_parse(&a, name);
    address_free(&a);
    return fault;
}

void address_identify(const address *a, listing *l) {
    uint8_t hash[16];
    char *place = formatted("%s/%s", strstr(a->bucket_url, "://"), a->prefix);
    crypto_generichash(hash, sizeof hash, (const uint8_t *)place, strlen(place), NULL, 0);
    free(place);
    l->device = load_le(hash, 8);
    l->inode = load_le(hash + 8, 8);
}

char *address_key(const address *a, const uint8_t id[ID_SIZE], unsigned column) {
    char name[NAME_SIZE];
    share_name(name, id, column);
    return formatted("%s%s", a->prefix, name);
}

char *address_url(const address *a, const uint8_t id[ID_SIZE], unsigned column, const char *query) {
    char *key = address_key(a, id, column);
    char *path = uri_encoded(key, "/");
    char *url = formatted("%s/%s%s%s", a->bucket_url, path, *query != '\0' ? "?" : "", query);
    free(path);
    free(key);
    return url;
}
