/* The parts of the S3 provider that need no server. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/challenge.h"
#include "s3/multipart.h"
#include "s3/refusal.h"
#include "support/test.h"

static const struct {
    const char *name, *profile, *bucket_url, *prefix;
} good_names[] = {
    {"s3:https://s3.example.com/bucket", NULL, "https://s3.example.com/bucket", ""},
    {"s3:HTTPS://S3.Example.com:443/b/x/y//", NULL, "https://s3.example.com/b", "x/y/"},
    {"s3:me@example.com@http://[::1]:90/b/a%40 b", "me@example.com", "http://[::1]:90/b", "a@ b/"}};

START_TEST(names_are_taken_apart) {
    address a;
    const char *fault = address_parse(&a, good_names[_i].name);
    EXPECT(fault == NULL, "%s", fault);
    ck_assert_pstr_eq(a.profile, good_names[_i].profile);
    ck_assert_str_eq(a.bucket_url, good_names[_i].bucket_url);
    ck_assert_str_eq(a.prefix, good_names[_i].prefix);
    address_free(&a);
}
END_TEST

static const char *const bad_names[][2] = {{"s3:", "no default host"},
                                           {"s3://bucket/prefix", "no default host"},
                                           {"s3:work@bucket", "no key"},
                                           {"s3:https:///bucket/prefix", "no default host"},
                                           {"s3:file:///bucket", "no default host"},
                                           {"s3:https://h/b/a%0Ab", "no default host"},
                                           {"s3:https://bucket.example.com/", "after the host"},
                                           {"s3:https://h/b/../c", "empty, . or .."},
                                           {"s3:https://h/b/%2E/c", "empty, . or .."},
                                           {"s3:https://h/b%3F/c", "bucket's name"},
                                           {"s3:@https://h/b", "profile's name"},
                                           {"s3:https://id:secret@h/b", "no key"},
                                           {"s3:https://h/b?X-Amz-Signature=1", "no key"}};

START_TEST(bad_names_are_explained) {
    const char *fault = s3_name_fault(bad_names[_i][0]);
    EXPECT(fault != NULL && strstr(fault, bad_names[_i][1]) != NULL, "%s", bad_names[_i][0]);
}
END_TEST

#define KEYS "aws_access_key_id = ID\naws_secret_access_key = a/b+c=\n"

/* Each gives those keys, or else a reason with these words. */
static const char *const files[][2] = {
    {"[default]\naws_session_token = other\n[work]\n" KEYS "[later]\nregion = other", NULL},
    {"\xEF\xBB\xBF[ work ] ; mine\r\n# old\r\n\tAWS_ACCESS_KEY_ID=ID \r\n"
     "aws_secret_access_key: \"a/b+c=\" # new",
     NULL},
    {"[work]\r" KEYS "[work]\n" KEYS "aws_session_token =\n", NULL},
    {"[profile work]\n" KEYS, "has no line [work]"},
    {"[work]\naws_access_key_id = ID\n", "has no aws_secret_access_key"},
    {"[work]\n" KEYS "aws_access_key_id = OTHER\n", "line 4 of"},
    {"[work]\n" KEYS "rest/of/secret\n", "is not NAME = VALUE"},
    {"[work]\n" KEYS "aws_session_token = a secret\n", "aws_session_token has a space"},
    {"[work]\n" KEYS "region = a:b\n", "a region has"}};

START_TEST(profiles_are_read_as_people_write_them) {
    char path[] = "/tmp/gf2n-credentials-XXXXXX";
    const int fd = mkstemp(path);
    EXPECT(fd >= 0 && dprintf(fd, "%s", files[_i][0]) > 0 && close(fd) == 0, "cannot write");
    setenv("AWS_SHARED_CREDENTIALS_FILE", path, 1);
    setenv("AWS_SECRET_ACCESS_KEY", "other", 1);
    setenv("AWS_SESSION_TOKEN", "other", 1);
    setenv("AWS_REGION", "here", 1);
    credentials c;
    char reason[MAX_REASON + 1] = "";
    const bool loaded = credentials_load(&c, "work", reason);
    unlink(path);
    EXPECT(loaded == (files[_i][1] == NULL), "%s", reason);
    if (loaded) {
        ck_assert_str_eq(c.of[KEY_ID], "ID");
        ck_assert_str_eq(c.of[SECRET_KEY], "a/b+c=");
        ck_assert_ptr_null(c.of[SESSION_TOKEN]);
        ck_assert_str_eq(c.of[REGION], "here");
    } else {
        EXPECT(strstr(reason, files[_i][1]) && !strstr(reason, "of/secret") &&
                   !strstr(reason, "a/b"),
               "%s", reason);
    }
    credentials_free(&c);
}
END_TEST

START_TEST(a_wrong_region_is_named_and_the_servers_message_is_not) {
    const char xml[] = "<Error><Code>AuthorizationHeaderMalformed</Code><Message>ID</Message>"
                       "<Region>eu-west-1</Region></Error>";
    const credentials c = {{(char[]){"ID"}, (char[]){"secret"}, NULL, (char[]){"us-east-1"}}};
    document d;
    char reason[MAX_REASON + 1];
    ck_assert(document_parse(&d, xml, strlen(xml)) && !explain_refusal(400, &d, &c, reason));
    ck_assert_str_eq(reason, "the server answered 400 AuthorizationHeaderMalformed; check the "
                             "region; it expects the region eu-west-1");
    document_free(&d);
}
END_TEST

static const char *const bad_documents[] = {"<!DOCTYPE a [<!ENTITY b 'c'>]><a><Key>&b;</Key></a>",
                                            "<ListBucketResult><Contents><Key>a</Key></Contents>",
                                            "<a><Key>b<c/>d</Key></a>", " \n"};

START_TEST(doubtful_documents_are_refused_whole) {
    document d;
    ck_assert(!document_parse(&d, bad_documents[_i], strlen(bad_documents[_i])));
    ck_assert(d.root_name == NULL && d.entry_count == 0);
}
END_TEST

START_TEST(parts_keep_to_the_limits_of_s3) {
    uint64_t total = 0;
    for (unsigned part = 0; part < MAX_PARTS; part++) {
        EXPECT(part_size(part) >= 5 << 20 && part_size(part) <= UINT64_C(5) << 30, "part %u", part);
        total += part_size(part);
    }
    ck_assert(MAX_PARTS <= 10000 && total > UINT64_C(7) << 40);
}
END_TEST

START_TEST(a_limited_challenge_keeps_to_its_limit_and_its_odds) {
    enum { TRIALS = 2000, SEGMENT = 100, ROWS = 20 * SEGMENT + 7 };
    static const uint64_t limits[] = {1, 2, 6, 20, 21, 100, 5000};
    challenge c = {.rows = ROWS, .segment_rows = SEGMENT, .samples = 30};
    challenge_limit(&c, limits[_i]);
    unsigned missed_segment = 0;
    unsigned missed_share = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        store_le(c.seed, 4, trial);
        sample_walk walk = {.challenge = &c};
        uint64_t count = 0;
        bool hit_segment = false;
        bool hit_share = false;
        for (uint64_t row = 0, least = 0; next_sample(&walk, &row); least = row + 1, count++) {
            EXPECT(row >= least && row < ROWS, "a row is out of order");
            hit_segment |= row >= SEGMENT - 20 && row < SEGMENT;
            hit_share |= row % 20 == 0;
        }
        EXPECT(count == challenge_count(&c) && count <= limits[_i], "%u samples", (unsigned)count);
        missed_segment += !hit_segment;
        missed_share += !hit_share;
    }
    ck_assert_double_eq_tol((double)missed_segment / TRIALS, chance_to_miss_in_segment(&c, 20),
                            0.03);
    if (c.sparse_rows != 0)
        ck_assert_double_le((double)missed_share / TRIALS, chance_to_miss_in_share(&c, 5) + 0.03);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "s3");
    tcase_add_loop_test(tests, names_are_taken_apart, 0, COUNT(good_names));
    tcase_add_loop_test(tests, bad_names_are_explained, 0, COUNT(bad_names));
    tcase_add_loop_test(tests, profiles_are_read_as_people_write_them, 0, COUNT(files));
    tcase_add_test(tests, a_wrong_region_is_named_and_the_servers_message_is_not);
    tcase_add_loop_test(tests, doubtful_documents_are_refused_whole, 0, COUNT(bad_documents));
    tcase_add_test(tests, parts_keep_to_the_limits_of_s3);
    tcase_add_loop_test(tests, a_limited_challenge_keeps_to_its_limit_and_its_odds, 0, 7);
}
