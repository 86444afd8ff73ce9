#include "owner/verdict.h"

#include <stdio.h>

#include "owner/matching.h"
#include "system/message.h"

verdict verdict_on(const roster *r, const provider *p) {
    if (p->failed)
        return VERDICT_UNREACHABLE;
    bool has_share = false;
    bool all_verified = true;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (s->provider != p)
            continue;
        if (s->damaged)
            return VERDICT_DAMAGED;
        has_share = true;
        all_verified &= s->verified;
    }
    if (!has_share)
        return VERDICT_MISSING;
    return all_verified ? VERDICT_OK : VERDICT_UNVERIFIED;
}

const char *verdict_word(verdict v) {
    static const char *const words[] = {"ok", "unverified", "damaged", "missing", "unreachable"};
    return words[v];
}

void print_verdict(const char *word, const provider *p) {
    print_subject(stdout);
    printf("%s ", word);
    print_as_text(stdout, p->name);
    putchar('\n');
    fflush(stdout); /* to stay in order with the messages */
}

column_set unblemished_columns(const roster *r) {
    column_set columns = 0;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++)
        if (!s->damaged && !s->provider->failed)
            columns |= only_column(s->column);
    return columns;
}

unsigned count_separate_shares(const roster *r) {
    column_set held[MAX_PROVIDERS] = {0};
    for (const share *s = r->shares; s < r->shares + r->share_count; s++)
        if (!s->damaged && !s->provider->failed)
            held[roster_holder(r, s)] |= only_column(s->column);
    return count_columns(separate_columns(held));
}

bool is_spread_out(const roster *r) {
    const unsigned separate = count_separate_shares(r);
    return separate == r->record.shape.columns ||
           complain("only %u of the %u shares can count on a provider of their own. For each of "
                    "the rest, give repair --onto and a provider that holds no share of this file",
                    separate, r->record.shape.columns);
}

bool has_enough_shares(const roster *r) {
    const unsigned found = count_columns(roster_claimed(r));
    const shape *s = &r->record.shape;
    return found >= s->data_columns ||
           complain("the file cannot be recovered from these providers: it needs %u of its %u "
                    "shares, and %u could be reached",
                    s->data_columns, s->columns, found);
}
