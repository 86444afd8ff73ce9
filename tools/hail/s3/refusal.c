#include "s3/refusal.h"

#include "s3/words.h"

enum { MAX_WORD = 48 };

static const struct {
    const char *code;
    bool may_pass;
    const char *advice;
} known[] = {{"BadDigest", true, ""},
             {"IncompleteBody", true, ""},
             {"OperationAborted", true, ""},
             {"RequestTimeout", true, ""},
             {"SlowDown", true, ""},
             {"XAmzContentSHA256Mismatch", true, ""},
             {"AccessDenied", false, "; check what the key is allowed to do"},
             {"AuthorizationHeaderMalformed", false, "; check the region"},
             {"EntityTooSmall", false, ""},
             {"ExpiredToken", false, "; renew the session token"},
             {"InvalidAccessKeyId", false, "; the server does not know the key"},
             {"InvalidObjectState", false, "; the share is archived, and must be restored first"},
             {"InvalidPart", false, ""},
             {"NoSuchBucket", false, "; create the bucket first"},
             {"NoSuchUpload", false, "; the upload was aborted"},
             {"RequestTimeTooSkewed", false, "; set this machine's clock"},
             {"SignatureDoesNotMatch", false, "; check the secret key and the region"}};

static const char *word_if_safe(const char *text, const credentials *c) {
    return consists_of(text, REGION_CHARACTERS) && strlen(text) <= MAX_WORD &&
                   !credentials_appear_in(c, text)
               ? text
               : "";
}

bool explain_refusal(long status, const document *d, const credentials *c,
                     char reason[MAX_REASON + 1]) {
    const bool is_error = document_is(d, "Error");
    const char *code = is_error ? word_if_safe(text_of(&d->root, FIELD_CODE), c) : "";
    const char *region = is_error ? word_if_safe(text_of(&d->root, FIELD_REGION), c) : "";
    const char *advice = status / 100 == 2 && !is_error ? ", but not as S3 would" : "";
    bool may_pass =
        status / 100 == 2 || status == 408 || status == 429 || (status / 100 == 5 && status != 501);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(code, known[i].code) == 0) {
            may_pass = known[i].may_pass;
            advice = known[i].advice;
        }
    }
    if (status / 100 == 3) {
        may_pass = false;
        advice = "; redirects are not followed, so give the host of the bucket's own region";
    }
    if (strcmp(region, c->of[REGION]) == 0)
        region = "";
    give_reason(reason, "the server answered %ld%s%s%s%s%s", status, *code != '\0' ? " " : "", code,
                advice, *region != '\0' ? "; it expects the region " : "", region);
    return may_pass;
}
