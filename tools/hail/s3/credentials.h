/* An account's keys: from the environment, or from one profile of the AWS credentials file. The two
 * are never mixed, and no reason quotes either. */
#ifndef HAIL_S3_CREDENTIALS_H
#define HAIL_S3_CREDENTIALS_H

#include "protocol/wire.h"

enum { KEY_ID, SECRET_KEY, SESSION_TOKEN, REGION, SETTING_COUNT };

#define REGION_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

typedef struct credentials {
    char *of[SETTING_COUNT]; /* only the token may be NULL */
} credentials;

/* `profile` is NULL for the environment. They must be freed even if this fails. */
bool credentials_load(credentials *c, const char *profile, char reason[MAX_REASON + 1]);
void credentials_free(credentials *c);

/* Whether the text has a key or the token in it. */
bool credentials_appear_in(const credentials *c, const char *text);

#endif
